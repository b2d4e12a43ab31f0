//! Where the user's scripts, patterns, rules and sessions are kept.

use std::path::PathBuf;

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
