//! Snapshots of whole screens, and the colors of their parts.

use vt100::Color::{Default as Plain, Idx, Rgb};

use crate::common::Sandbox;
use crate::common::terminal::Terminal;

const GAME: [&str; 6] = ["--random", "12", "--seed", "fox", "--rule", "B3/S238"];

fn with_variable(sandbox: &Sandbox, name: &str, value: &str) -> Terminal {
    let mut command = sandbox.screen_command(&["gun"]);
    command.env(name, value);
    let screen = Terminal::start(command, 80, 25);
    screen.sees("Gen 0");
    screen
}

#[track_caller]
fn cell_at(screen: &Terminal, text: &str) -> vt100::Cell {
    let (column, row) = screen.place_of(text);
    screen.screen().cell(row, column).unwrap().clone()
}

#[test]
fn the_board_has_a_layout_for_each_size_of_terminal() {
    for (columns, rows) in [(80, 24), (80, 25), (120, 40), (170, 30), (60, 12)] {
        let sandbox = Sandbox::new();
        let screen = sandbox.screen_of_size(columns, rows, &["gun"]);
        let sign = if columns < 80 { "⠛" } else { "Period 30" };
        let text = screen.until(sign, |text| text.contains(sign) && !text.contains("Esc Stop"));
        insta::assert_snapshot!(format!("board_{columns}x{rows}"), text);
    }
}

#[test]
fn each_window_looks_as_it_did() {
    let windows = [
        ("file_menu", "<A-f>", "Export picture"),
        ("edit_menu", "<A-e>", "Random fill"),
        ("board_menu", "<A-g>o", "Wrap edges"),
        ("new_game", "<C-n>", "A random board"),
        ("board_size", "<A-g>os", "Klein bottle"),
        ("alert", "<A-g>ot", "does not fit"),
        ("file_dialog", "<C-o>", "3 cells, B3/S23"),
        ("command_window", "n:6 * 707<Enter>", "4242"),
        ("plot", "Pnnnnnnnn", "Gen 8 "),
        ("ascii", "<A-v>a<C-n>", "A random board"),
    ];
    for (name, keys, sign) in windows {
        let sandbox = Sandbox::new();
        sandbox.write("LINE.DAT", "ooo\n");
        // Otherwise the file dialog would list it only once the first autosave has made it.
        std::fs::create_dir_all(sandbox.path("home")).unwrap();
        let mut screen = sandbox.screen(&GAME);
        let text = screen.keys(keys).sees(sign);
        // What follows Paused comes when it is ready.
        insta::assert_snapshot!(name, text.split("Paused").next().unwrap());
    }
}

#[test]
fn the_library_has_a_search_a_list_and_a_preview() {
    let sandbox = Sandbox::new();
    let text = sandbox.screen(&GAME).keys("lbeehive").sees(" 6 cells, B3/S23, Gen ");
    let steady = text.lines().filter(|row| !row.contains("Gen "));
    insta::assert_snapshot!("library", steady.collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_tutorial_board_has_grid_lines_circles_and_neighbor_counts() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["--board", "torus:80x24"]);
    screen.keys("<A-g>ot<Enter><Left><Enter><Left><Enter>N").sees("will die of loneliness");
    insta::assert_snapshot!("tutorial", screen.sees("Period 2"));
}

#[test]
fn the_colors_are_those_of_dos_as_rgb_or_as_the_terminals_sixteen() {
    let sandbox = Sandbox::new();
    let mut screen = with_variable(&sandbox, "COLORTERM", "truecolor");
    let live = cell_at(&screen, "█");
    assert_eq!((live.fgcolor(), live.bgcolor()), (Rgb(255, 255, 255), Rgb(0, 0, 170)));
    assert_eq!(cell_at(screen.keys("<C-n>"), "Start with").bgcolor(), Rgb(170, 0, 170));
    let mut screen = with_variable(&sandbox, "COLORTERM", "");
    let item = cell_at(screen.keys("<A-f>"), "uit");
    assert_eq!((item.fgcolor(), item.bgcolor()), (Idx(0), Idx(7)));
}

#[test]
fn no_color_uses_none_and_still_shows_what_is_chosen_and_what_is_disabled() {
    let sandbox = Sandbox::new();
    let mut screen = with_variable(&sandbox, "NO_COLOR", "1");
    assert_eq!(screen.screen().cursor_position(), (12, 40));
    screen.keys("<A-e>");
    let [chosen, enabled, disabled] = ["opy", "aste", "edo"].map(|text| cell_at(&screen, text));
    assert_eq!((enabled.fgcolor(), enabled.bgcolor()), (Plain, Plain));
    assert!(chosen.inverse() != enabled.inverse() && disabled.dim() && !enabled.dim());
    assert!(!screen.output().contains("8;5;") && !screen.output().contains("8;2;"));
}

#[test]
fn each_theme_gives_the_board_its_own_colors_and_the_last_is_kept() {
    let sandbox = Sandbox::new();
    let mut screen = with_variable(&sandbox, "COLORTERM", "truecolor");
    let themes = [
        ("terminal", '█', Plain),
        ("tutorial", '●', Rgb(0, 0, 0)),
        ("foxpro", '█', Rgb(255, 255, 255)),
        ("amber", '█', Rgb(255, 200, 50)),
        ("blue-yellow", '█', Rgb(255, 255, 85)),
    ];
    for (theme, glyph, color) in themes {
        screen.keys("<A-v>t").click_on(theme).loses("Zoom in");
        screen.until(theme, |_| cell_at(&screen, &glyph.to_string()).fgcolor() == color);
    }
    screen.quit();
    let again = with_variable(&sandbox, "COLORTERM", "truecolor");
    assert_eq!(cell_at(&again, "█").fgcolor(), Rgb(255, 255, 85));
}

#[test]
fn ascii_only_draws_nothing_else() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(80, 24, &["gun"]);
    screen.keys("<A-v>").sees("ASCII only");
    screen.keys("a").loses("ASCII only");
    for (keys, sign) in [("P:", "Population"), ("<Esc>x<A-r>", "HighLife"), ("<Esc>l", "Library")] {
        let text = screen.keys(keys).sees(sign);
        assert!(text.is_ascii(), "{text}");
    }
}

#[test]
fn a_hot_key_or_a_state_that_its_color_would_hide_still_shows() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "Blue.rule",
        "@RULE Blue\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n@COLORS\n1 0 0 255\n",
    );
    let mut screen = with_variable(&sandbox, "COLORTERM", "truecolor");
    screen.command("setRule(\"Blue\")").sees("Blue");
    screen.until("a paler blue", |_| cell_at(&screen, "█").fgcolor() == Rgb(77, 77, 255));
    screen.command("setTheme(\"amber\")").keys("<C-n>").sees("An empty board");
    let key = cell_at(&screen, "empty board");
    assert_eq!((key.fgcolor(), key.underline()), (Rgb(0, 0, 0), true));
}

#[test]
fn a_theme_colors_cells_by_their_age_and_leaves_trails() {
    let sandbox = Sandbox::new();
    let mut screen = with_variable(&sandbox, "COLORTERM", "truecolor");
    let theme = r##"#{ ages: ["#ff0000", "#00ff00"], trails: ["#0000ff"] }"##;
    screen.command(&format!(
        r#"defineTheme("t", {theme}); setTheme("t"); newGame("torus:20x10"); place("3o!", 2, 2)"#
    ));
    screen.keys("n").sees("Gen 1");
    let (column, row) = screen.place_of("█");
    let colors = |column, row| {
        screen.screen().cell(row, column).map(|it| (it.fgcolor(), it.bgcolor())).unwrap()
    };
    assert_eq!(
        [colors(column, row).0, colors(column, row + 1).0],
        [Rgb(255, 0, 0), Rgb(0, 255, 0)]
    );
    assert_eq!(colors(column - 1, row + 1).1, Rgb(0, 0, 255));
    assert_ne!(colors(column - 1, row).1, Rgb(0, 0, 255));
}
