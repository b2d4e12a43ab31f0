//! The screen, used through a real pseudo-terminal.

#![cfg(unix)]
// The helpers here may fail as a test does.
#![allow(clippy::unwrap_used)]

mod archives;
mod classic;
mod command_window;
#[path = "../common/mod.rs"]
mod common;
mod construction;
mod editing;
mod gallery;
mod graphics_terminal;
mod history;
mod input;
mod live_rules;
mod looks;
mod pictures;
mod pixels;
mod plane;
mod programs;
mod scripts;
mod searches;
mod several_games;
mod stalled;
mod stamp_phases;
mod states;
mod terminal;
mod text_editor;
mod trace;
mod walk;
mod why;
mod windows;

use common::Sandbox;
use common::terminal::Terminal;

/// An empty classic board at 80x25, where a character is a cell. The cursor is at (40, 12).
fn empty_board(sandbox: &Sandbox) -> Terminal {
    sandbox.screen(&["--board", "torus:80x24"])
}

/// Waits until a Rhai expression prints as `expected`, by asking in the Command window.
#[track_caller]
fn assert_value(terminal: &mut Terminal, expression: &str, expected: &str) {
    let mark = format!("[{}]", terminal.output().len());
    terminal.keys(":").paste(&format!("`{mark}` + `=${{{expression}}}=`")).keys("<Enter>");
    let screen = terminal.sees(&format!("{mark}="));
    assert!(screen.contains(&format!("{mark}={expected}=")), "expected {expected}:\n{screen}");
    terminal.leave_command_window().loses(&mark);
}

/// Waits until the live cells on an 80x25 screen are these.
#[track_caller]
fn assert_cells(terminal: &Terminal, expected: &[(usize, usize)]) {
    let mut expected = expected.to_vec();
    expected.sort_by_key(|&(x, y)| (y, x));
    terminal.until(&format!("cells at {expected:?}"), |screen| places_of('█', screen) == expected);
}

/// In reading order.
fn places_of(glyph: char, screen: &str) -> Vec<(usize, usize)> {
    let mut places = Vec::new();
    for (y, row) in screen.lines().enumerate() {
        places.extend(row.chars().enumerate().filter(|&(_, c)| c == glyph).map(|(x, _)| (x, y)));
    }
    places
}

/// The number after `Gen` on the status line.
fn generation(screen: &str) -> u64 {
    let status = screen.lines().last().unwrap_or_default();
    status.split_whitespace().nth(1).and_then(|number| number.parse().ok()).unwrap_or(0)
}
