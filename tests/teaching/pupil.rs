//! Someone taking a lesson on a terminal of 80x24.

use crate::common::Sandbox;
use crate::common::terminal::Terminal;

/// The panel has the columns from this one on.
const PANEL: usize = 43;

pub struct Pupil {
    pub terminal: Terminal,
    pub sandbox: Sandbox,
}

impl Pupil {
    #[track_caller]
    pub fn in_lesson(number: u8) -> Self {
        Self::at_home(Sandbox::new(), number)
    }

    #[track_caller]
    pub fn at_home(sandbox: Sandbox, number: u8) -> Self {
        let mut terminal = sandbox.screen_of_size(80, 24, &["block"]);
        terminal.keys(&format!("<A-s>l{number}")).sees("< Leave >");
        // The board and the theme, whose cells are round, come after the panel.
        terminal.until("the lesson's board", |screen| {
            screen.contains("bounded:10x10  Paused") && !screen.contains('█')
        });
        Self { terminal, sandbox }
    }

    pub fn presses(&mut self, keys: &str) -> &mut Self {
        self.terminal.keys(keys);
        self
    }

    /// Waits for some words in the panel, wherever its lines break.
    #[track_caller]
    pub fn reads(&mut self, words: &str) -> &mut Self {
        self.terminal.until(words, |screen| {
            let rows = screen.lines().map(|row| row.chars().skip(PANEL).collect::<String>());
            let panel = rows.collect::<Vec<_>>().join(" ");
            panel.split_whitespace().collect::<Vec<_>>().join(" ").contains(words)
        });
        self
    }

    /// Clicks on cells of the 10x10 board.
    pub fn toggles(&mut self, cells: &[(u16, u16)]) -> &mut Self {
        let (left, top) = self.terminal.place_of("┌───┬");
        for (x, y) in cells {
            self.terminal.click(left + 2 + 4 * x, top + 1 + 2 * y);
        }
        self
    }

    /// Replaces the code in the dialog, which is opened first, and runs it.
    #[track_caller]
    pub fn submits(&mut self, code: &str) -> &mut Self {
        self.terminal.keys("w").sees("< Start over >");
        self.corrects(code)
    }

    pub fn corrects(&mut self, code: &str) -> &mut Self {
        self.terminal.keys(&"<C-u>".repeat(60)).paste(code).keys("<C-w>");
        self
    }

    pub fn view(&self) -> String {
        middle_of(&self.terminal.text())
    }
}

/// A screen without its menu bar, or the status line, which may change while nobody acts.
pub fn middle_of(screen: &str) -> String {
    let rows: Vec<_> = screen.lines().collect();
    rows[1..rows.len() - 1].join("\n")
}
