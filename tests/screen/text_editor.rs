//! The editor's keys as a terminal sends them, and its items in the Edit menu.

use crate::common::Sandbox;
use crate::common::terminal::Terminal;

const TEXT: &str = "if one {\n    two(one);\n}\n";

fn editing(sandbox: &Sandbox, text: &str) -> Terminal {
    sandbox.write("a.rhai", text);
    let mut screen = sandbox.screen_of_size(120, 40, &["block"]);
    screen.keys(":").paste("modifyFile(\"a.rhai\")").keys("<Enter>").sees(" 1:1");
    screen
}

fn save(screen: &mut Terminal) {
    screen.sees("a.rhai *");
    screen.keys("<C-s>").loses("a.rhai *");
}

#[test]
fn the_keys_edit_the_text_and_not_the_board() {
    let sandbox = Sandbox::new();
    let mut screen = editing(&sandbox, TEXT);
    screen.keys("<C-r>one").sees("1 of 2");
    screen.keys("<Tab>").paste("森").click_on("< All >").sees("Replaced 2");
    screen.keys("<C-g>2<Enter><C-x><C-v><C-v><C-v><C-z><C-z><C-y><Up>").send("\x1f");
    save(&mut screen);
    assert_eq!(sandbox.read("a.rhai"), "if 森 {\n    two(森);\n    // two(森);\n}\n");
    screen.sees("Pop 4");
}

#[test]
fn a_paste_without_brackets_is_neither_indented_nor_completed() {
    let sandbox = Sandbox::new();
    let mut screen = editing(&sandbox, "");
    screen.send("if a {\r\tpop\t1\r}\r").sees("4:1");
    save(&mut screen);
    assert_eq!(sandbox.read("a.rhai"), "if a {\n\tpop\t1\n}\n");
}

#[test]
fn every_item_of_the_text_menu_does_its_work() {
    let sandbox = Sandbox::new();
    let mut screen = editing(&sandbox, TEXT);
    for (before, letter, sign) in [
        ("", 'p', "  Find"),
        ("one", 'n', "2 of 2"),
        ("<Esc>", 'p', "one: 1 of 2"),
        ("", 'f', "  Find"),
        ("<Esc>", 'r', "  With"),
        ("<Tab>", 'a', "Replaced 2"),
        ("<C-z>", 'g', "1 to 4"),
        ("3<Enter>", 'b', " 1:8"),
        ("", 'i', " 1     if one"),
        ("", 'o', " 1 if one"),
        ("", 'm', "No problem is marked"),
        ("", 't', "// if one"),
        ("<C-End>clearBo", 'c', "clearBoard()"),
    ] {
        screen.keys(before).keys("<A-e>").sees("Select all");
        screen.keys("x").sees("Toggle comment");
        screen.keys(&letter.to_string()).loses("Toggle comment");
        screen.sees(sign);
    }
}
