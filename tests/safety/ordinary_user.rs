//! Permissions bind an ordinary user as they do not bind root, so these drop root if they have it.

use std::os::unix::fs::MetadataExt;

use crate::common::terminal::Terminal;
use crate::common::{Ran, Sandbox, program};
use crate::support::{add_block, signal};

/// The user and group that are called `nobody`.
const NOBODY: u32 = 65534;

struct User {
    sandbox: Sandbox,
    /// What runs a command as this user.
    prefix: String,
}

impl User {
    fn new() -> Option<Self> {
        let sandbox = Sandbox::new();
        // The build folder may be closed to another user.
        sandbox.shell("cp \"$0\" foxlife").success();
        let mut prefix = String::new();
        if sandbox.path("").metadata().unwrap().uid() == 0 {
            program("setpriv")?;
            sandbox.shell(&format!("chown -R {NOBODY}:{NOBODY} .")).success();
            prefix = format!("setpriv --reuid={NOBODY} --regid={NOBODY} --clear-groups");
        }
        Some(Self { sandbox, prefix })
    }

    fn runs(&self, command: &str) -> Ran {
        self.sandbox.shell(&format!("{} {command}", self.prefix))
    }

    fn screen(&self, arguments: &str) -> Terminal {
        let line = format!("exec {} ./foxlife {arguments}", self.prefix);
        let terminal = Terminal::start(self.sandbox.screen_shell(&line), 80, 25);
        terminal.sees("Gen ");
        terminal
    }
}

impl Drop for User {
    fn drop(&mut self) {
        self.sandbox.shell("chmod -R u+rwX .");
    }
}

#[test]
fn a_game_drawn_under_a_read_only_home_is_rescued_and_then_resumed() {
    let Some(user) = User::new() else { return };
    user.screen("acorn").quit();
    user.runs("chmod -R a-w home").success();
    let mut terminal = user.screen("");
    terminal.sees("not being kept");
    terminal.command("clearBoard()").sees("Pop 0 ");
    add_block(&mut terminal, 1);
    signal("HUP", terminal.child.process_id().unwrap());
    assert_eq!(terminal.ends(), 1);
    user.runs("chmod -R u+w home").success();
    let mut terminal = user.screen("");
    terminal.sees("was rescued");
    terminal.sees("Pop 4 ");
    terminal.quit();
    assert_eq!(user.sandbox.kept_populations(), [4, 7]);
}

#[test]
fn a_folder_that_cannot_be_written_is_refused_and_its_file_stays_whole() {
    let Some(user) = User::new() else { return };
    user.runs("mkdir shut").success();
    user.runs("./foxlife convert acorn shut/a.rle").success();
    user.runs("chmod a-w shut").success();
    for command in
        ["convert glider shut/a.rle", "convert glider shut/b.rle", "render glider --out shut/c.png"]
    {
        user.runs(&format!("./foxlife {command}")).failure(1, "shut");
    }
    assert_eq!(user.sandbox.names_in("shut"), ["a.rle"]);
    assert_eq!(user.sandbox.population_of("shut/a.rle"), 7);
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_the_cause() {
    let Some(user) = User::new() else { return };
    user.runs("./foxlife convert acorn a.rle").success();
    user.runs("chmod 0 a.rle").success();
    user.runs("./foxlife run a.rle").failure(1, "a.rle: cannot read it: Permission denied");
}

#[test]
fn with_a_home_that_cannot_be_entered_a_game_can_still_be_played_and_saved() {
    let Some(user) = User::new() else { return };
    user.runs("mkdir -m 0 home").success();
    let mut terminal = user.screen("acorn");
    terminal.sees("not being kept");
    terminal.command(r#"save("a.rle"); setCell(40, 20, 1)"#).sees("Pop 8 ");
    assert_eq!(terminal.keys("<C-q>").ends(), 1);
    assert_eq!(user.sandbox.population_of("a.rle"), 7);
}
