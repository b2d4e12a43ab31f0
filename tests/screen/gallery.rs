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

fn choose(screen: &mut Terminal, label: &str) {
    screen.click_on("Rule").click_on("Gallery").click_on(label).loses("Gallery");
}

#[test]
fn every_item_starts_a_running_game_with_a_legend() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    for (label, state) in ITEMS {
        choose(&mut screen, label);
        screen.until(label, |text| {
            text.contains(state) && text.contains("Running") && generation(text) > 0
        });
    }
}

#[test]
fn an_item_leaves_a_users_rule_of_the_same_name_alone() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.command("defineRule(\"Voter\", |alive, neighbors| !alive && neighbors == 2)");
    screen.click_on("Rule").click_on("Gallery").sees("Sandpile");
    screen.keys("<End><Enter>").sees("yes");
    screen.keys(" ").sees("Paused");
    assert_value(&mut screen, "ruleOf(\"Voter\")", "B2/S");
}
