//! Where the user's scripts, patterns, rules and sessions are kept.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// The user's folders. None of them need exist until something is written there.
#[derive(Clone, Debug)]
pub struct Folders {
    config: PathBuf,
    data: PathBuf,
}

impl Folders {
    /// `FOXLIFE_HOME` if it is set, else the platform's folders.
    pub fn locate() -> Self {
        if let Some(home) = std::env::var_os("FOXLIFE_HOME").filter(|home| !home.is_empty()) {
            return Self::under(home.into());
        }
        match ProjectDirs::from("", "", "foxlife") {
            Some(dirs) => Self { config: dirs.config_dir().into(), data: dirs.data_dir().into() },
            // With no home there is nothing of the user's to load. A shared folder such as /tmp
            // would let someone else supply scripts, so point at one that only root can make.
            None => Self::under("/nonexistent/foxlife".into()),
        }
    }

    /// Every folder under one root.
    pub fn under(home: PathBuf) -> Self {
        let home = std::path::absolute(&home).unwrap_or(home);
        Self { config: home.clone(), data: home }
    }

    /// Scripts that are loaded at every start.
    pub fn scripts(&self) -> PathBuf {
        self.config.join("scripts")
    }

    /// Scripts that run when asked.
    pub fn programs(&self) -> PathBuf {
        self.config.join("programs")
    }

    /// Golly `.rule` files.
    pub fn rules(&self) -> PathBuf {
        self.config.join("rules")
    }

    pub fn patterns(&self) -> PathBuf {
        self.data.join("patterns")
    }

    /// Autosaved sessions, the recent files and the Command window's history.
    pub fn sessions(&self) -> PathBuf {
        self.data.join("sessions")
    }

    pub fn by_name(&self) -> [(&'static str, PathBuf); 5] {
        [
            ("scripts", self.scripts()),
            ("programs", self.programs()),
            ("rules", self.rules()),
            ("patterns", self.patterns()),
            ("sessions", self.sessions()),
        ]
    }
}

/// Closes a folder to other users, if it can. On Windows, a user's folders are closed already.
pub fn make_folder_private(folder: &Path) {
    #[cfg(unix)]
    let _ = std::fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    #[cfg(windows)]
    let _ = folder;
}

/// Whether this is a plain file that the user owns and nobody else can write to. In a shared
/// folder, any other file may have been put there by someone else.
#[cfg(unix)]
pub fn is_private_file(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let user = rustix::process::geteuid().as_raw();
    path.symlink_metadata().is_ok_and(|found| {
        found.is_file() && found.uid() == user && found.nlink() == 1 && found.mode() & 0o022 == 0
    })
}

/// Whether this is a plain file. On Windows, each user has a private temporary folder.
#[cfg(windows)]
pub fn is_private_file(path: &Path) -> bool {
    path.is_file()
}
