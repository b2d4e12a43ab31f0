//! Drawing, selecting, stamping and the clipboard.

use base64::Engine;

use crate::common::Sandbox;
use crate::common::terminal::{LEFT_BUTTON, RIGHT_BUTTON};
use crate::{assert_cells, assert_value, empty_board, generation, places_of};

#[test]
fn a_fast_stroke_has_no_gaps_and_is_one_step_to_undo() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.drag(LEFT_BUTTON, &[(2, 2), (6, 6), (9, 6)]);
    let stroke = [(2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (7, 6), (8, 6), (9, 6)];
    assert_cells(&screen, &stroke);
    assert_cells(screen.drag(LEFT_BUTTON, &[(9, 6), (6, 6)]), &stroke[..4]);
    assert_cells(screen.keys("u"), &stroke);
    assert_cells(screen.keys("u"), &[]);
}

#[test]
fn cells_can_be_drawn_while_the_game_runs() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys("<A-r>oB/S012345678<Enter> ").until("a run", |screen| generation(screen) > 1);
    screen.click(5, 5).keys("<Right><Enter>");
    assert_cells(&screen, &[(5, 5), (6, 5)]);
    screen.sees("Running");
}

#[test]
fn a_click_on_half_blocks_zooms_in_and_the_next_one_draws() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(80, 24, &["--board", "torus:80x24"]);
    screen.click(20, 5).sees("Zoomed in");
    assert_cells(screen.click(20, 5), &[(20, 5)]);
    assert_value(&mut screen, "cells()", "[[20, 8]]");
}

#[test]
fn a_selection_is_turned_mirrored_moved_and_cleared() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.drag(LEFT_BUTTON, &[(10, 10), (12, 10), (12, 11)]).click(30, 20);
    screen.drag(RIGHT_BUTTON, &[(10, 10), (12, 12)]);
    assert_cells(screen.keys("r"), &[(12, 10), (12, 11), (12, 12), (11, 12), (30, 20)]);
    assert_cells(screen.keys("h"), &[(10, 10), (10, 11), (10, 12), (11, 12), (30, 20)]);
    assert_cells(screen.keys("H"), &[(10, 10), (11, 10), (10, 11), (10, 12), (30, 20)]);
    screen.keys("M<C-Right><Enter>");
    assert_cells(&screen, &[(18, 10), (19, 10), (18, 11), (18, 12), (30, 20)]);
    assert_cells(screen.keys("<S-Right><S-Down><Delete>"), &[(18, 12), (30, 20)]);
}

#[test]
fn a_random_fill_stays_within_the_selection() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys("<S-Right><S-Down><C-r>100<Enter>");
    assert_cells(&screen, &[(40, 12), (41, 12), (40, 13), (41, 13)]);
}

#[test]
fn a_stamp_is_turned_and_stepped_before_it_lands() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    let shows = |places: [(usize, usize); 3]| move |screen: &str| places_of('▒', screen) == places;
    screen.paste("3o!").until("a stamp", shows([(40, 12), (41, 12), (42, 12)]));
    screen.keys("r").until("it to turn", shows([(40, 12), (40, 13), (40, 14)]));
    screen.keys("p").until("its next phase", shows([(39, 13), (40, 13), (41, 13)]));
    screen.sees("Pop 0");
    assert_cells(screen.click(3, 3), &[(2, 4), (3, 4), (4, 4)]);
    screen.keys(".<Down><Down><Down><Enter>").sees("Pop 6");
}

#[test]
fn stamps_and_selections_cross_the_seams_of_a_torus() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.paste("2o$2o!").sees("Pasted 4 cells");
    screen.command("setCursor(79, 23)");
    let corners = [(0, 0), (79, 0), (0, 23), (79, 23)];
    screen.until("a wrapped stamp", |screen| places_of('▒', screen) == corners);
    assert_cells(screen.keys("<Enter>"), &corners);
    screen.keys("<S-Right><S-Down><C-x>").sees("Copied 4 cells");
    screen.keys("v").sees("Pasted 4 cells");
    assert_cells(screen.click(5, 5), &[(5, 5), (6, 5), (5, 6), (6, 6)]);
}

#[test]
fn a_stamp_that_overhangs_a_dead_edge_is_refused_and_goes_on_hanging() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["--board", "bounded:80x24"]);
    screen.paste("3o!").sees("Pasted 3 cells");
    screen.click(78, 0).sees("edge");
    assert_cells(screen.keys("<Enter><Left><Enter>"), &[(77, 0), (78, 0), (79, 0)]);
}

#[test]
fn millions_of_cells_are_moved_and_turned_and_come_back_with_undo() {
    let sandbox = Sandbox::new();
    let soup = ["--board", "torus:2048x2048", "--random", "50", "--seed", "a"];
    let population = sandbox.json(&[&["run"], &soup[..]].concat())["population"].to_string();
    let mut screen = sandbox.screen(&soup);
    screen.command("let before = capture()").keys("<C-a>M").sees("drops it");
    screen.keys("r<Right><Down><Enter>").loses("r Turn");
    assert_value(
        &mut screen,
        "[population(), capture() == before]",
        &format!("[{population}, false]"),
    );
    assert_value(screen.keys("u"), "capture() == before", "true");
}

#[test]
fn a_copy_reaches_the_system_clipboard_and_a_second_foxlife() {
    let sandbox = Sandbox::new();
    let mut first = sandbox.screen(&["glider"]);
    first.keys("c").sees("Copied 5 cells");
    let output = first.output();
    let sent = output.split("\x1b]52;c;").nth(1).unwrap().split('\x1b').next().unwrap();
    let rle = String::from_utf8(base64::prelude::BASE64_STANDARD.decode(sent).unwrap()).unwrap();
    let mut second = empty_board(&sandbox);
    second.paste(&rle).sees("Pasted 5 cells");
    assert_value(second.keys("<Enter>"), "capture() == pattern(\"glider\")", "true");
    second.keys("v").sees("Pasted 5 cells");
}

#[test]
fn a_text_picture_is_a_stamp_and_prose_is_never_taken_for_keys() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.paste("quit now and run\n").sees("not a pattern");
    screen.sees("Gen 0  Pop 0");
    screen.paste("\t.O.\n\t..O\n\tOOO\n").sees("Pasted 5 cells");
    assert_cells(screen.click(0, 0), &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
}

#[test]
fn the_pen_draws_the_chosen_state() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["--rule", "WireWorld"]);
    screen.keys("<A-e>s3").click(1, 1).keys("s<Right><Enter>");
    assert_value(&mut screen, "[getCell(1, 1), getCell(2, 1)]", "[3, 1]");
}

#[test]
fn a_name_and_comments_survive_saving() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys("<Enter><A-e>nDot<Tab><Tab>One<Enter>Twö<C-w><C-s>dot.rle<Enter>").sees("Saved");
    assert!(
        sandbox.read("dot.rle").contains("#N Dot\n#C One\n#C Twö\n"),
        "{}",
        sandbox.read("dot.rle")
    );
}

#[test]
fn rle_that_is_pasted_without_brackets_is_not_taken_for_keys() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    for (text, cells) in
        [("#N Glider\rx = 3, y = 3, rule = B3/S23\rbo$2bo$3o!\r", 5), ("b2o$3o$2o!", 7)]
    {
        screen.send(text).sees(&format!("Pasted {cells} cells"));
    }
    screen.keys("<Enter>").sees("Gen 0  Pop 7 ");
    screen.send(&format!("x = 0, y = 0\r{}!", "obo$\r".repeat(3000))).sees("3x3000, too large");
    screen.keys("p").sees("Pasted 6000 cells");
}

#[test]
fn copying_nothing_spares_the_clipboard() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys("<Enter>c<Enter>c").sees("no live cells to copy");
    screen.keys("v").sees("Pasted 1 cell");
}

#[test]
fn a_pasted_grid_keeps_its_margins_and_a_ragged_one_says_where() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.paste("0,1,0\n0,0\n").sees("line 2:4: this row has 2");
    screen.paste("\t\t\r\n\t1\t1\r\n\t\t1\r\n").sees("Pasted 3 cells");
    assert_cells(screen.click(5, 5), &[(6, 6), (7, 6), (7, 7)]);
    screen.send("0 1 0\r1 1 1\r").sees("Pasted 4 cells");
}

#[test]
fn a_grid_opens_on_a_board_of_its_size_and_is_saved_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", "0;0;0;0\n0;1;1;0\n0;0;0;0\n");
    let mut screen = sandbox.screen(&["--board", "torus:4x3"]);
    screen.keys("<C-o>in.csv<Enter>").sees("Restored in.csv: 2 cells");
    screen.keys("<F10>fa").sees("Save the game as");
    screen.keys("<End><Backspace><Backspace><Backspace>json<Enter>").sees("Saved in.json");
    assert_eq!(sandbox.read("in.json"), "[[0,0,0,0],\n [0,1,1,0],\n [0,0,0,0]]\n");
}
