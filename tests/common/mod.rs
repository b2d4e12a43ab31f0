//! What the tests share: the binary in a sandbox of its own, and the data that is kept outside.

// Each test file is a crate that uses only some of this, and a helper may fail as a test does.
#![allow(dead_code, clippy::unwrap_used, clippy::panic)]

#[cfg(unix)]
pub mod terminal;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A temporary folder to run foxlife in. Its `home/` is `FOXLIFE_HOME`.
pub struct Sandbox(TempDir);

/// How a run ended.
#[derive(Debug)]
pub struct Ran {
    /// `None` if a signal killed it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and the folders that lead to it.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// Writes a zip archive of these names and contents.
    pub fn write_zip(&self, name: &str, members: &[(&str, impl AsRef<[u8]>)]) -> PathBuf {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (member, content) in members {
            zip.start_file(*member, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(content.as_ref()).unwrap();
        }
        self.write(name, zip.finish().unwrap().into_inner())
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_foxlife"));
        command.args(arguments).current_dir(self.0.path()).env("FOXLIFE_HOME", self.path("home"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        // It may end without reading.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        child.wait_with_output().unwrap().into()
    }

    /// The result of a command that must succeed, with `--json` added.
    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.run(&[arguments, &["--json"]].concat()).success()).unwrap()
    }

    pub fn script(&self, code: &str) -> Ran {
        self.run(&["script", "-e", code])
    }

    /// What a script that must succeed prints.
    #[track_caller]
    pub fn prints(&self, code: &str) -> String {
        self.script(code).success()
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Ran {
    /// Standard output without its last line end, from a run that must have succeeded.
    #[track_caller]
    pub fn success(&self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout.strip_suffix('\n').unwrap_or(&self.stdout).into()
    }

    /// Standard error, from a run that must have ended with `status` and said `words`.
    #[track_caller]
    pub fn failure(&self, status: i32, words: &str) -> String {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        assert!(self.stderr.contains(words), "\"{words}\" is not in: {}", self.stderr);
        self.stderr.clone()
    }
}

/// A path within the project.
pub fn project(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// A path within the data that is kept beside the project.
pub fn shared(relative: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("FOXLIFE_TEST_DATA").map_or(project("../shared"), PathBuf::from);
    required(folder.join(relative))
}

/// A path within Golly's data, such as `Patterns` or `Rules`.
pub fn golly(relative: &str) -> Option<PathBuf> {
    required(Path::new("/usr/share/golly").join(relative))
}

pub fn bgolly() -> Option<Command> {
    program("bgolly").map(Command::new)
}

/// Where a program is on the `PATH`.
pub fn program(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let found =
        std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| path.exists());
    required(found.unwrap_or(name.into()))
}

/// The first Python on the `PATH` that has a library. The system's packages serve only its own
/// Python, which need not come first.
pub fn python_with(library: &str) -> Option<Command> {
    let has_library = |python: &PathBuf| {
        let probe = Command::new(python).args(["-c", &format!("import {library}")]).output();
        probe.is_ok_and(|probe| probe.status.success())
    };
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let mut pythons = std::env::split_paths(&folders).map(|folder| folder.join("python3"));
    pythons.find(has_library).map(Command::new).or_else(|| missing(library))
}

fn required(path: PathBuf) -> Option<PathBuf> {
    if path.exists() { Some(path) } else { missing(&path.to_string_lossy()) }
}

/// `None`, so that the test can skip. Under CI it is a failure.
fn missing<T>(what: &str) -> Option<T> {
    assert!(std::env::var_os("CI").is_none(), "{what} is missing");
    // The test harness hides `eprintln!`, but not this.
    let _ = writeln!(std::io::stderr(), "skipped: {what} is missing");
    None
}
