//! Runs the examples in the README and in `docs/`, and checks the output that they show.
//!
//! The blocks of a page run in order, in one folder. What happens depends on a block's language:
//!
//! - `console`: each `$ command` runs in a shell, and must print the lines under it. Every
//!   program in it must succeed, unless `$ echo $?` comes next and shows the status.
//! - `sh`: each line that starts with `foxlife` must succeed, or open the screen.
//! - `rhai`: it must run under `foxlife script`, and print the `text` block that follows, if one
//!   does. A first line such as `// fleet.rhai` also leaves it in the folder under that name.
//!
//! In output, `...` stands for any text. `<!-- not run: why -->` above a block skips it.

#![cfg(unix)]
#![allow(clippy::unwrap_used)]

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use common::terminal::Terminal;
use common::{Sandbox, project};
use portable_pty::CommandBuilder;

const NO_TERMINAL: &str = "the screen needs a terminal";

struct Block {
    line: usize,
    language: String,
    text: String,
    /// What stands between it and the block before.
    lead: String,
}

fn blocks(page: &str) -> Vec<Block> {
    let (mut blocks, mut lead) = (Vec::new(), String::new());
    let mut lines = page.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        let Some((indent, language)) = line.split_once("```").filter(|(a, _)| a.trim().is_empty())
        else {
            lead += line.trim();
            continue;
        };
        let body = lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```");
        let text = body.map(|line| format!("{}\n", line.strip_prefix(indent).unwrap_or(line)));
        let (text, lead) = (text.collect(), std::mem::take(&mut lead));
        blocks.push(Block { line: number, language: language.into(), text, lead });
    }
    blocks
}

impl Block {
    fn is_skipped(&self) -> bool {
        let comment = self.lead.strip_suffix("-->").and_then(|lead| lead.rsplit("<!--").next());
        comment.is_some_and(|comment| comment.trim().starts_with("not run:"))
    }
}

/// Whether `output` is what `shown` says, but for dots and the spaces at the ends of lines.
fn matches(shown: &str, output: &str) -> bool {
    let tidy =
        |text: &str| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    let (shown, output) = (tidy(shown), tidy(output));
    let parts: Vec<_> = shown.split("...").collect();
    let [first, middle @ .., last] = &parts[..] else { return shown == output };
    let rest = middle
        .iter()
        .fold(output.strip_prefix(first), |rest, part| Some(rest?.split_once(part)?.1));
    rest.is_some_and(|rest| rest.ends_with(last))
}

fn search_path() -> String {
    let folder = Path::new(env!("CARGO_BIN_EXE_foxlife")).parent().unwrap();
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap_or_default())
}

/// The status of the first part of a command that failed, or 0, and all that it wrote.
fn shell(sandbox: &Sandbox, command: &str) -> (Option<i32>, String) {
    let output = Command::new("bash")
        .args(["-e", "-o", "pipefail", "-c", &format!("exec 2>&1; {command}")])
        .current_dir(sandbox.path(""))
        .envs([("FOXLIFE_HOME", sandbox.path("home")), ("HOME", sandbox.path(""))])
        .env("PATH", search_path())
        .stdin(Stdio::null())
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stdout).into())
}

fn open_screen(sandbox: &Sandbox, command: &str) {
    let mut builder: CommandBuilder = sandbox.screen_command(&[]);
    *builder.get_argv_mut() = vec!["sh".into(), "-c".into(), command.into()];
    builder.env("PATH", search_path());
    let mut terminal = Terminal::start(builder, 80, 25);
    terminal.sees("Gen ");
    terminal.quit();
}

/// Gives what went wrong, if anything did.
fn run(sandbox: &Sandbox, command: &str, shown: Option<&str>, status: i32) -> Option<String> {
    let (ended, output) = shell(sandbox, command);
    if output.contains(NO_TERMINAL) && shown.is_none_or(str::is_empty) {
        open_screen(sandbox, command);
        return None;
    }
    let is_right = ended == Some(status) && shown.is_none_or(|shown| matches(shown, &output));
    (!is_right).then(|| format!("$ {command}\n{output}status {ended:?}, for {status}\n"))
}

/// Each command of a block, with the output that the page shows for it.
fn commands(
    sandbox: &Sandbox,
    block: &Block,
    next: Option<&Block>,
) -> Vec<(String, Option<String>)> {
    let text = block.text.replace("\\\n", " ");
    match block.language.as_str() {
        "console" => format!("\n{text}")
            .split("\n$ ")
            .skip(1)
            .map(|turn| turn.split_once('\n').unwrap_or((turn, "")))
            .map(|(command, shown)| (command.into(), Some(shown.into())))
            .collect(),
        "sh" => text
            .lines()
            .filter(|line| line.starts_with("foxlife"))
            .map(|line| (line.into(), None))
            .collect(),
        "rhai" => {
            let comment = text.lines().next().and_then(|line| line.strip_prefix("// "));
            let name = comment.filter(|name| name.ends_with(".rhai")).unwrap_or("snippet.rhai");
            sandbox.write(name, &block.text);
            let shown = next.filter(|next| next.language == "text" && next.lead.is_empty());
            vec![(format!("foxlife script {name}"), shown.map(|next| next.text.clone()))]
        }
        _ => Vec::new(),
    }
}

/// How many commands a page has, and the complaints about them.
fn check_page(path: &Path) -> (usize, Vec<String>) {
    let (sandbox, blocks) = (Sandbox::new(), blocks(&fs::read_to_string(path).unwrap()));
    let (mut count, mut complaints) = (0, Vec::new());
    for (index, block) in blocks.iter().enumerate().filter(|(_, block)| !block.is_skipped()) {
        let mut commands = commands(&sandbox, block, blocks.get(index + 1)).into_iter().peekable();
        while let Some((command, shown)) = commands.next() {
            count += 1;
            let status =
                commands.next_if(|(next, _)| next == "echo $?").and_then(|(_, shown)| shown);
            let status = status.map_or(0, |status| status.trim().parse().unwrap());
            let complaint = run(&sandbox, &command, shown.as_deref(), status);
            let place = format!("{}:{}", path.display(), block.line);
            complaints.extend(complaint.map(|complaint| format!("{place}\n{complaint}")));
        }
    }
    (count, complaints)
}

#[test]
fn every_example_in_the_docs_does_what_its_page_shows() {
    let files = ["", "docs"].into_iter().flat_map(|folder| fs::read_dir(project(folder)).unwrap());
    let pages: Vec<PathBuf> = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect();
    let (counts, complaints): (Vec<_>, Vec<_>) = std::thread::scope(|scope| {
        let checks: Vec<_> = pages.iter().map(|page| scope.spawn(|| check_page(page))).collect();
        checks.into_iter().map(|check| check.join().unwrap()).unzip()
    });
    let complaints = complaints.concat();
    assert!(complaints.is_empty(), "these did not do as shown:\n\n{}", complaints.join("\n"));
    assert!(counts.iter().sum::<usize>() > 30, "the examples were not found");
}

#[test]
fn a_page_that_shows_the_wrong_thing_is_caught() {
    let complaints = |page: &str| check_page(&Sandbox::new().write("page.md", page)).1.len();
    assert_eq!(complaints("```rhai\nprint(1234)\n```\n\n```text\n1...4\n```"), 0);
    assert_eq!(complaints("```rhai\nprint(1234)\n```\n\n```text\n1...3\n```"), 1);
    assert_eq!(complaints("```console\n$ echo a\nb\n$ foxlife run nothing\n...\n```"), 2);
    assert_eq!(complaints("```sh\nfoxlife run nothing\n```"), 1);
    assert_eq!(complaints("<!-- not run: no such file -->\n```sh\nfoxlife run nothing\n```"), 0);
}

#[test]
fn a_status_that_the_page_does_not_show_is_caught() {
    let complaints = |turns: &str| {
        check_page(&Sandbox::new().write("page.md", format!("```console\n{turns}\n```"))).1.len()
    };
    assert_eq!(complaints("$ echo words; exit 3\nwords"), 1);
    assert_eq!(complaints("$ echo words; exit 3\nwords\n$ echo $?\n3"), 0);
    assert_eq!(complaints("$ echo words; exit 3\nwords\n$ echo $?\n1"), 1);
    assert_eq!(complaints("$ echo words\nwords\n$ echo $?\n1"), 1);
    assert_eq!(complaints("$ false | cat\n$ false; true"), 2);
}
