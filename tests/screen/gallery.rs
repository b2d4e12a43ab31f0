//! Rule > Gallery, whose every item starts a game that runs under a legend.

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::{assert_value, empty_board, generation};

/// Each item's label, and the name of one of its states.
const ITEMS: [(&str, &str); 13] = [
    ("Billiards", "ball"),
    ("Bosco", "alive"),
    ("Cyclic", "color 1"),
    ("Epidemic", "immune"),
    ("Falling sand", "wall"),
    ("Forest", "tree"),
    ("Frost", "vapor"),
    ("Hodgepodge", "healthy"),
    ("Ising", "down"),
    ("Langton's ant", "mark"),
    ("Rock paper scissors", "rock"),
    ("Sandpile", "height 3"),
    ("Voter", "yes"),
];

fn choose(screen: &mut Terminal, index: usize) {
    screen.keys("<A-r>g").sees("Sandpile");
    screen.keys(&format!("{}<Enter>", "<Down>".repeat(index))).loses("Gallery");
}

#[test]
fn every_item_starts_a_running_game_with_a_legend() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    for (index, (label, state)) in ITEMS.into_iter().enumerate() {
        choose(&mut screen, index);
        let text = screen.until(label, |text| {
            text.contains(state) && text.contains("Running") && generation(text) > 0
        });
        // Whatever legend the last game had, the board fits the view without braille.
        assert!(text.contains(":80x44") || text.contains("infinite"), "{text}");
        assert!(!text.chars().any(|c| ('⠁'..='⣿').contains(&c)), "{text}");
    }
}

#[test]
fn an_item_leaves_a_users_rule_of_the_same_name_alone() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.command("defineRule(\"Voter\", |alive, neighbors| !alive && neighbors == 2)");
    choose(&mut screen, ITEMS.len() - 1);
    screen.sees("yes");
    screen.keys(" ").sees("Paused");
    assert_value(&mut screen, "ruleOf(\"Voter\")", "B2/S");
}
