//! The infinite plane on screen.

use crate::common::Sandbox;
use crate::{assert_value, generation};

fn has_braille(screen: &str) -> bool {
    screen.chars().any(|glyph| ('\u{2801}'..='\u{28ff}').contains(&glyph))
}

#[test]
fn a_pattern_too_large_to_list_is_drawn_edited_and_resumed() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["gosper glider gun"]);
    screen.keys("g2^40<Enter>").sees("Gen 1099511627776  Pop 183251938004");
    screen.keys("f").until("a picture from afar", has_braille);
    screen.command("setCursor(-50, -50)").keys("<Enter>").sees("Pop 183251938005");
    screen.quit();
    let mut resumed = sandbox.screen(&[]);
    resumed.sees("Gen 1099511627776  Pop 183251938005");
    resumed.keys("n").sees("Gen 1099511627777 ");
}

#[test]
fn zooming_out_goes_through_half_blocks_and_braille_and_back() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["block"]);
    screen.sees("████");
    screen.keys("x").until("one column a cell", |screen| screen.matches('█').count() == 4);
    screen.keys("x").until("half blocks", |screen| screen.matches('█').count() < 4);
    screen.keys(&"x".repeat(70)).until("braille", has_braille);
    screen.keys("f").sees("████");
}

#[test]
fn follow_keeps_a_ship_in_view() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["glider"]);
    let far = screen.keys("g4000<Enter>").sees("Gen 4000 ");
    assert!(!far.contains('█'));
    screen.keys("F").sees("██");
    assert!(screen.keys("g8000<Enter>").sees("Gen 8000 ").contains("██"));
}

#[test]
fn the_speed_keeps_doubling() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["gosper glider gun"]);
    assert_value(screen.keys(&"+".repeat(26)), "speed()", "1073741824");
    screen.keys(" ").until("a billion generations", |screen| generation(screen) > 1 << 30);
}

#[test]
fn esc_interrupts_a_long_jump_and_leaves_the_game_whole() {
    let sandbox = Sandbox::new();
    let soup = ["--board", "infinite", "--rule", "B34/S34", "--random", "50", "--seed", "a"];
    let mut screen = sandbox.screen(&soup);
    screen.keys("g1e12<Enter>").sees("Esc Stop");
    screen.keys("<Esc>").sees("Stopped");
    let stopped = screen.sees("Paused");
    let reached = generation(&stopped).to_string();
    let expected = sandbox.json(&[&["run", "--gens", &reached], &soup[..]].concat());
    assert!(stopped.contains(&format!("Pop {} ", expected["population"])), "{stopped}");
}

#[test]
fn the_status_line_says_what_the_game_has_settled_into() {
    let sandbox = Sandbox::new();
    for (pattern, generations, fate) in
        [("diehard", 130, "Died"), ("block", 1, "Still"), ("pulsar", 1, "Period 3")]
    {
        sandbox.screen(&[pattern]).keys(&format!("g{generations}<Enter>")).sees(fate);
    }
}

#[test]
fn the_plot_follows_steps_and_jumps_and_saves_its_data_as_csv() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["r-pentomino"]);
    screen.keys("Png3<Enter>").sees("Gen 3 ");
    screen.keys("<A-v>s<Enter>").sees("Saved life.csv");
    assert_eq!(sandbox.read("life.csv"), "generation,population\n0,5\n1,6\n2,7\n3,9\n");
}

#[test]
fn the_library_finds_the_users_patterns_and_offers_the_plane() {
    let sandbox = Sandbox::new();
    sandbox.write("home/patterns/mine.rle", "#N My own line\n7o!");
    let mut screen = sandbox.screen(&["zoo"]);
    screen.keys("lown line").sees("►My own line");
    screen.sees(", Gen ");
    screen.keys("<Esc>lacorn<Enter>").sees("needs the infinite plane");
    screen.keys("<Enter>").sees("Pop 7  B3/S23  infinite");
}

#[test]
fn a_stamp_comes_wholly_into_view() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["--board", "infinite"]);
    screen.paste("30o$o$o!").sees(&"▒".repeat(60));
}
