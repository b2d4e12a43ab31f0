//! Runs foxlife under the shell's limits, signals it, and looks at what it has kept.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use portable_pty::CommandBuilder;

use crate::common::terminal::Terminal;
use crate::common::{Ran, Sandbox};

pub const SESSIONS: &str = "home/sessions";
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

impl Sandbox {
    /// Runs a line of shell in which `"$0"` is foxlife.
    pub fn shell(&self, line: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell.args(["-c", line, env!("CARGO_BIN_EXE_foxlife")]);
        shell.current_dir(self.path("")).env("FOXLIFE_HOME", self.path("home"));
        shell.output().unwrap().into()
    }

    /// The same line, to be started on a terminal.
    pub fn screen_shell(&self, line: &str) -> CommandBuilder {
        let mut command = self.screen_command(&[]);
        command.get_argv_mut().splice(..0, ["sh", "-c", line].map(Into::into));
        command.env("TMPDIR", self.path(""));
        command
    }

    /// The names in a folder, in order.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The latest session of each slot, the oldest slot first.
    pub fn autosaves(&self) -> Vec<String> {
        let is_latest = |name: &String| name.ends_with(".foxlife") && !name.contains("previous");
        let names = self.names_in(SESSIONS).into_iter().filter(is_latest);
        names.map(|name| format!("{SESSIONS}/{name}")).collect()
    }

    /// The population of each slot's latest session, from the least.
    pub fn kept_populations(&self) -> Vec<u64> {
        let mut all: Vec<_> =
            self.autosaves().iter().map(|file| self.population_of(file)).collect();
        all.sort();
        all
    }

    pub fn population_of(&self, file: &str) -> u64 {
        self.json(&["run", file])["population"].as_u64().unwrap()
    }
}

pub fn empty_screen(sandbox: &Sandbox) -> Terminal {
    sandbox.screen(&["--board", "torus:80x24"])
}

/// Puts a block of four cells in the place with this number.
pub fn add_block(terminal: &mut Terminal, number: u64) {
    terminal.command(&format!("place(pattern(\"2o$2o!\"), {}, 3)", 5 * number));
    terminal.sees(&format!("Pop {} ", 4 * number));
}

pub fn signal(name: &str, process: u32) {
    let kill = format!("kill -{name} {process}");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[track_caller]
pub fn wait_for(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
