//! Moving, sizing, zooming, minimizing, cycling, closing and tiling windows.

use crate::common::Sandbox;
use crate::common::terminal::{LEFT_BUTTON, Terminal};
use crate::{assert_cells, empty_board, places_of};

/// The board above the Command window, which has the focus and is 80x10 at (0, 14).
fn with_command_window(sandbox: &Sandbox) -> Terminal {
    let mut screen = empty_board(sandbox);
    screen.keys(":");
    assert_corners(&screen, (0, 14), 79);
    screen
}

/// Waits for a window's close box at `left`, and its zoom box in column `right` of that row.
#[track_caller]
fn assert_corners(screen: &Terminal, left: (usize, usize), right: usize) {
    screen.until(&format!("a title from {left:?} to column {right}"), |text| {
        places_of('■', text).contains(&left) && places_of('≡', text).contains(&(right, left.1))
    });
}

#[test]
fn the_mouse_sizes_and_moves_a_window_and_tile_puts_it_back() {
    let sandbox = Sandbox::new();
    let mut screen = with_command_window(&sandbox);
    screen.drag(LEFT_BUTTON, &[(79, 23), (50, 22), (29, 19)]);
    assert_corners(&screen, (0, 14), 29);
    screen.drag(LEFT_BUTTON, &[(5, 14), (20, 9), (25, 4)]);
    assert_corners(&screen, (20, 4), 49);
    assert_eq!(screen.place_of("·"), (49, 9));
    // The board has gained a title, and the drags across it have drawn nothing.
    assert_corners(&screen, (0, 0), 79);
    screen.keys("6 * 707<Enter>").sees(" 4242\n");
    screen.keys("<C-t>").until("one title", |text| places_of('■', text) == [(0, 14)]);
    screen.sees("Pop 0");
}

#[test]
fn the_arrows_size_and_move_a_window_until_enter_and_esc_puts_it_back() {
    let sandbox = Sandbox::new();
    let mut screen = with_command_window(&sandbox);
    screen.keys("<C-F8>").sees("Arrows size it");
    screen.keys("<S-Left><S-Left><Left><Up><Enter>");
    assert_corners(&screen, (0, 14), 62);
    screen.keys("<C-F7><End><Up><Up><Enter>").loses("Arrows");
    assert_corners(&screen, (17, 12), 79);
    screen.keys("<A-w>m<PageUp><Home>").sees("Arrows move it");
    assert_corners(&screen, (0, 0), 62);
    screen.keys("<Esc>").sees("Command");
    assert_corners(&screen, (17, 12), 79);
}

#[test]
fn each_way_to_zoom_gives_a_window_the_screen_and_takes_it_back() {
    let sandbox = Sandbox::new();
    let mut screen = with_command_window(&sandbox);
    for keys in ["<C-F10>", "<F4>", "<A-w>z"] {
        assert_corners(screen.keys(keys), (0, 0), 79);
        assert_corners(screen.click(79, 0), (0, 14), 79);
    }
}

#[test]
fn a_minimized_window_is_a_title_at_the_bottom_until_a_double_click() {
    let sandbox = Sandbox::new();
    let mut screen = with_command_window(&sandbox);
    screen.keys("6 * 707<Enter>").sees("4242");
    screen.keys("<C-F9>").loses("4242");
    assert_corners(&screen, (0, 23), 22);
    screen.keys("n").sees("Gen 1 ");
    screen.click(5, 23).click(5, 23).sees("4242");
    screen.click(5, 14).click(5, 14).loses("4242");
    screen.keys("<A-w>2").sees("4242");
}

#[test]
fn the_window_menu_lists_what_is_open_and_ticks_the_one_in_focus() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(80, 24, &["--board", "infinite"]);
    screen.sees("Program  Window");
    screen.keys("P").sees("Population");
    screen.keys(":<A-w>").sees("√2 Command");
    screen.keys("3<A-w>").sees("√3 Population");
    for (keys, ticked) in [("<C-F1>", "√1 "), ("<F6>", "√2 "), ("<S-F6>", "√1 "), ("<S-F6>", "√3 ")]
    {
        screen.keys("<Esc>").loses("Tile");
        screen.keys(keys).keys("<A-w>").sees(ticked);
    }
    screen.keys("c").loses("Population");
}

#[test]
fn the_window_menu_works_while_a_script_is_busy() {
    let sandbox = Sandbox::new();
    let mut screen = with_command_window(&sandbox);
    screen.keys("loop {}<Enter>").sees("Esc Stop");
    screen.keys("<F1>").sees("Help: Command window");
    screen.keys("<A-w>").sees("√3 Help: Command window");
    screen.keys("c").loses("Help: ");
    screen.sees("Esc Stop");
}

#[test]
fn help_stays_open_while_the_game_is_played_and_its_letters_do_not_reach_the_board() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["glider"]);
    screen.keys("<F1>").sees("Help: The board");
    screen.keys("n<Delete><F6>n").sees("Gen 1  Pop 5");
    screen.click_on("Conway's rules").sees("Help: Conway's rules");
    screen.keys("<Esc>").loses("Help: ");
    screen.sees("Gen 1  Pop 5");
}

#[test]
fn a_click_on_a_board_that_was_moved_draws_the_cell_under_the_mouse() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["--board", "torus:40x10"]);
    let smaller = format!("<C-F8>{}<S-Up><S-Up><Enter>", "<S-Left>".repeat(3));
    screen.keys(&smaller).keys("<C-F7><End><PageDown><Enter>");
    assert_corners(&screen, (24, 8), 79);
    assert_cells(screen.click(50, 15), &[(50, 15)]);
}

#[test]
fn a_window_that_was_moved_survives_a_terminal_of_one_character() {
    let sandbox = Sandbox::new();
    let mut screen = with_command_window(&sandbox);
    screen.drag(LEFT_BUTTON, &[(79, 23), (29, 19)]).drag(LEFT_BUTTON, &[(5, 14), (50, 16)]);
    assert_corners(&screen, (45, 16), 74);
    screen.resize(1, 1);
    screen.resize(40, 12);
    assert_corners(&screen, (10, 5), 39);
    screen.resize(80, 25);
    assert_corners(&screen, (45, 16), 74);
}

#[test]
fn without_colors_or_unicode_a_window_has_its_controls_and_shows_the_focus() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.screen_command(&["--board", "torus:80x24"]);
    command.env("NO_COLOR", "1");
    let mut screen = Terminal::start(command, 80, 25);
    screen.sees("Gen 0");
    screen.keys("<A-v>a:").sees("Command");
    let text = screen.drag(LEFT_BUTTON, &[(79, 23), (19, 19)]).sees("#     Command      =");
    assert!(text.is_ascii() && places_of('.', &text).contains(&(19, 19)), "{text}");
    let is_bold = |screen: &Terminal| screen.screen().cell(14, 6).unwrap().bold();
    assert!(is_bold(&screen));
    screen.keys("<F6>");
    screen.until("the title to lose the focus", |_| !is_bold(&screen));
}

#[test]
fn a_chart_has_a_window_which_the_next_of_its_title_takes_over() {
    let sandbox = Sandbox::new();
    let charts = r#"plot([0, 1], #{ old: [0, 5] }, #{ title: "Growth" });
        histogram([1, 1, 2]);
        plot([0, 1], #{ fresh: [0, 70] }, #{ title: "Growth", xLabel: "days" });"#;
    sandbox.write("charts.rhai", charts);
    let mut screen = sandbox.screen(&["--script", "charts.rhai"]);
    assert!(screen.sees("value").contains('⣿'));
    let shown = screen.keys("<Esc>").sees("■ fresh");
    assert!(shown.contains("Growth") && shown.contains("70┤") && shown.contains("days"), "{shown}");
    screen.keys("<Esc>").loses("Growth");
}
