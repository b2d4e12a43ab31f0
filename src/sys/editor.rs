//! The command that runs the user's text editor.

use std::path::Path;
use std::process::Command;

/// The editor of a user who has named none.
pub const DEFAULT_EDITOR: &str = if cfg!(windows) { "notepad" } else { "vi" };

/// The command with which the user edits text in a terminal, if they have named one.
pub fn chosen_editor() -> Option<String> {
    let mut commands = ["VISUAL", "EDITOR"].into_iter().filter_map(|name| std::env::var(name).ok());
    commands.find(|command| !command.trim().is_empty())
}

/// `editor` may hold arguments, such as `code --wait`, so the shell reads it. The file's name is
/// passed beside it and never becomes part of the command.
#[cfg(unix)]
pub fn editor_command(editor: &str, file: &Path) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.arg("-c").arg(format!("{editor} \"$@\"")).arg("sh").arg(file);
    shell
}

/// `editor` may hold arguments or be a batch file, as `code --wait` is, so `cmd` reads it. The
/// file's name comes from a variable, in quotes, so that its `&` and `%` mean nothing to `cmd`.
#[cfg(windows)]
pub fn editor_command(editor: &str, file: &Path) -> Command {
    use std::os::windows::process::CommandExt;

    let quote = if Path::new(editor).is_file() { "\"" } else { "" };
    let mut shell = Command::new("cmd.exe");
    shell.raw_arg(format!(r#"/d /v:off /s /c "{quote}{editor}{quote} "%FOXLIFE_FILE%"""#));
    // Otherwise `cmd` would prefer a program of that name in the current folder.
    shell.env("FOXLIFE_FILE", file).env("NoDefaultCurrentDirectoryInExePath", "1");
    shell
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_editor_may_have_arguments_and_the_file_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a b&c $d;'.rhai");
        std::fs::write(&file, "text").unwrap();
        let editor = if cfg!(windows) { "del /q" } else { "rm -f" };
        assert!(editor_command(editor, &file).status().unwrap().success());
        assert!(!file.exists());
    }
}
