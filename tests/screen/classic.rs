//! Open a file, run it, save it, quit, and come back.

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::{assert_cells, empty_board, generation};

const SIZES: [(u16, u16); 3] = [(80, 24), (80, 25), (120, 40)];
const GLIDER: &str = "* Typed in an editor\r\n  x\r\n   x\r\n xxx\r\n";

/// Checks the saved file and the next start against the generation that the game was left at.
fn assert_kept(sandbox: &Sandbox, file: &str, reached: u64, (columns, rows): (u16, u16)) {
    let saved = sandbox.json(&["run", file]);
    assert_eq!(
        (saved["generation"].as_u64(), saved["population"].as_u64()),
        (Some(reached), Some(5))
    );
    let resumed = sandbox.screen_of_size(columns, rows, &[]);
    resumed.sees(&format!("Gen {reached}  Pop 5"));
    resumed.sees("Paused");
}

#[test]
fn the_keyboard_alone_opens_runs_saves_and_resumes() {
    for size in SIZES {
        let sandbox = Sandbox::new();
        sandbox.write("MINE.DAT", GLIDER);
        let mut screen = sandbox.screen_of_size(size.0, size.1, &[]);
        screen.keys("<F10>fo").sees("Game to restore:");
        screen.keys("mine<Enter>").sees("Restored MINE.DAT: 5 cells");
        screen.keys(" ").until("some generations", |screen| generation(screen) > 2);
        screen.keys(" <C-s>").sees("MINE.DAT holds generation 0");
        screen.keys("r");
        let reached = generation(&screen.sees("Saved MINE.DAT"));
        screen.keys("q").ends();
        assert_kept(&sandbox, "MINE.DAT", reached, size);
    }
}

fn choose(screen: &mut Terminal, item: &str) {
    screen.click_on("F10 Menu").click_on(item);
}

#[test]
fn the_mouse_alone_opens_runs_saves_and_resumes() {
    for size in SIZES {
        let sandbox = Sandbox::new();
        sandbox.write("web.rle", "#N Glider\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\n");
        let mut screen = sandbox.screen_of_size(size.0, size.1, &[]);
        choose(&mut screen, "Open...");
        screen.click_on("web.rle").sees("5 cells, B3/S23");
        screen.click_on("« Open »").sees("Restored web.rle");
        screen.click_on("Space Run").until("some generations", |screen| generation(screen) > 2);
        // At 80 columns, the hint for Space soon gives way to "Period 4".
        choose(&mut screen, "Game");
        screen.click_on("Run/Pause").sees("Paused");
        choose(&mut screen, "Save  ");
        screen.click_on("« Replace »");
        let reached = generation(&screen.sees("Saved web.rle"));
        choose(&mut screen, "Quit");
        assert_eq!(screen.ends(), 0);
        assert_kept(&sandbox, "web.rle", reached, size);
    }
}

#[test]
fn the_first_start_shows_a_random_board_paused_with_a_hint() {
    let sandbox = Sandbox::new();
    let screen = sandbox.screen(&[]);
    screen.sees("Space runs the game");
    screen.until("a random board", |screen| {
        screen.contains("torus:80x24  Paused") && screen.matches('█').count() > 150
    });
}

#[test]
fn at_80x25_each_cell_of_the_classic_board_is_one_character() {
    let sandbox = Sandbox::new();
    sandbox.write("CORNERS.DAT", format!("x{0:78}x{1}x{0:78}x\n", "", "\n".repeat(23)));
    assert_cells(&sandbox.screen(&["CORNERS"]), &[(0, 0), (79, 0), (0, 23), (79, 23)]);
}

#[test]
fn a_bad_file_is_named_with_its_line_and_the_game_stays() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.rle", "#C fine\nx = 3, y = 1, rule = B9/S\n3o!\n");
    let mut screen = sandbox.screen(&["gun"]);
    screen.keys("nn<C-o>bad.rle<Enter>").sees("« OK »");
    screen.sees("bad.rle:2");
    screen.keys("<Enter>n").sees("Gen 3  Pop");
}

#[test]
fn unsaved_work_is_replaced_only_after_asking() {
    let sandbox = Sandbox::new();
    sandbox.write("MINE.DAT", GLIDER);
    let mut screen = empty_board(&sandbox);
    screen.keys("<Enter><C-o>MINE<Enter>").sees("never saved");
    screen.keys("c");
    assert_cells(&screen, &[(40, 12)]);
    screen.keys("<C-o>MINE<Enter>s").sees("Save the game as:");
    screen.keys("dot<Enter>").sees("Restored MINE.DAT");
    assert_eq!(sandbox.json(&["run", "dot.DAT"])["population"], 1);
}

#[test]
fn saving_over_another_file_asks_first() {
    let sandbox = Sandbox::new();
    sandbox.write("MINE.DAT", GLIDER);
    let mut screen = empty_board(&sandbox);
    screen.keys("<C-s>MINE<Enter>").sees("MINE.DAT already exists");
    screen.keys("n<Esc>n").sees("Gen 1 ");
    assert_eq!(sandbox.read("MINE.DAT"), GLIDER);
}

#[test]
fn a_recent_file_opens_from_the_menu_of_a_later_start() {
    let sandbox = Sandbox::new();
    sandbox.write("R&D.DAT", GLIDER);
    sandbox.screen(&["R&D.DAT"]).quit();
    let mut screen = empty_board(&sandbox);
    screen.keys("<A-f>r").click_on("R&D.DAT").sees("Restored R&D.DAT: 5 cells");
}

#[test]
fn a_wrong_rule_is_explained_and_can_be_corrected() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys("<A-r>oB9/S23<Enter>").loses("Other rule");
    screen.sees("B9/S23");
    screen.keys("<Enter>").sees("Other rule");
    screen.keys("23/36<Enter>").sees("B36/S23  torus");
}

#[test]
fn the_rule_dialog_offers_an_example_of_each_family() {
    let sandbox = Sandbox::new();
    let notation = r#"defineNotation("Zigzag", #{ example: "Zig", summary: "Mine." }, |text| {
        if text == "Zig" { #{ name: text, next: |cell| cell.at(2, 0) } }
    });"#;
    sandbox.write("home/scripts/rules/notations/zig.rhai", notation);
    sandbox.write("zig.rle", "x = 1, y = 1, rule = Zig\no!");
    let mut screen = empty_board(&sandbox);
    screen.keys("<A-r>o").sees("Generations");
    screen.keys("<Tab>z<Enter>").sees("Mine.");
    screen.keys("<Enter>").sees("Zig  torus");
    screen.keys("<A-f>o").click_on("zig.rle").sees("1 cell, Zig");
}

#[test]
fn shrinking_the_board_asks_before_cells_are_lost() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["gun"]);
    screen.keys("<A-g>os12<Tab>8<Tab><Down><Enter>").sees("does not fit on bounded:12x8");
    screen.keys("<Enter>").sees("Pop 48  B3/S23  torus:80x24");
    screen.keys("<A-g>ot").sees("does not fit");
    screen.keys("e").sees("Pop 0  B3/S23  bounded:10x10");
    screen.keys("u").sees("Pop 48  B3/S23  torus:80x24");
}

#[test]
fn save_never_writes_over_the_dat_file_beside_a_file_without_an_extension() {
    let sandbox = Sandbox::new();
    sandbox.write("mine", "x = 3, y = 1\n3o!");
    sandbox.write("mine.DAT", "OO\n");
    sandbox.screen(&["mine"]).keys("<C-s>").sees("Save the game as");
    assert_eq!(sandbox.read("mine.DAT"), "OO\n");
}

#[test]
fn save_asks_once_before_it_replaces_a_files_generation_zero() {
    let sandbox = Sandbox::new();
    sandbox.write("row.rle", "x = 3, y = 1\n3o!");
    let mut screen = sandbox.screen(&["row.rle"]);
    screen.keys("n<C-s>").sees("row.rle holds generation 0");
    screen.keys("<Esc>n").sees("Gen 2 ");
    assert_eq!(sandbox.read("row.rle"), "x = 3, y = 1\n3o!");
    screen.keys("<C-s>r").sees("Saved row.rle");
    screen.keys("n<C-s>").until("a save", |_| sandbox.read("row.rle").contains("Gen=3"));
}
