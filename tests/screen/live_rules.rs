//! Writing a rule beside the board, and the game taking up each saved version.

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::programs::{editing, modify};
use crate::{assert_value, generation};

const TABLE: &str = "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n";

/// Puts `text` in the place of all that the editor has.
fn retype<'a>(screen: &'a mut Terminal, text: &str) -> &'a mut Terminal {
    screen.keys("<C-a>").paste(text)
}

#[test]
fn a_new_rule_works_at_once_and_a_change_runs_beside_its_code() {
    for (columns, rows) in [(80, 25), (120, 40)] {
        let sandbox = Sandbox::new();
        let mut screen = sandbox.screen_of_size(columns, rows, &["--board", "torus:40x20"]);
        screen.keys("<A-r>n").sees("working rule");
        screen.keys("<Enter>").sees("neighbors in [2, 3]");
        screen.loses("Pop 0 ");
        screen.keys("<Down><Down><Down><End><Left>, 4<F5>").sees("B3/S234");
        let shown = screen.until("a run", |text| generation(text) > 2);
        assert!(shown.contains("[2, 3, 4]") && shown.contains(['█', '▀', '▄']), "{shown}");
        screen.quit();
        assert_eq!(sandbox.prints(r#"print(ruleOf("My rule"))"#).trim(), "B3/S234");
    }
}

#[test]
fn a_new_rule_cannot_take_a_name_that_is_in_use_and_may_have_several_states() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "torus:40x20"]);
    screen.keys("<A-r>n").sees("working rule");
    screen.keys("maze<Enter>").sees("called maze already");
    screen.keys("<Enter>").sees("working rule");
    screen.keys("Ann's \"best\"<Tab><Down><Enter>").sees("anns-best.rhai");
    screen.keys("<F5>").sees("dying");
    screen.until("a run", |text| generation(text) > 2);
}

#[test]
fn a_bundled_rule_is_edited_as_a_copy_and_stays_live_after_a_restart() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["acorn"]);
    screen.keys("<A-r>e").sees("defineRule(\"My Life\"");
    screen.quit();
    let mut screen = sandbox.screen_of_size(120, 40, &[]);
    screen.keys("<A-r>e").sees("my-life.rhai");
    retype(&mut screen, r#"defineRule("My Life", |alive, n| n == 5);"#);
    screen.keys("<C-s>").sees("Pop 7  B5/S5");
    assert_eq!(sandbox.prints(r#"print(ruleOf("Life"))"#).trim(), "B3/S23");
}

#[test]
fn a_rule_of_the_gallery_and_a_bare_rulestring_are_written_out_to_be_edited() {
    let cases = [
        ("Voter", "gallery/my-voter.rhai", "My Voter", "defineRule(\"My Voter\""),
        ("B36/S125", "rules/my-rule.rhai", "My rule", "neighbors in [1, 2, 5]"),
    ];
    for (rule, file, name, code) in cases {
        let sandbox = Sandbox::new();
        let mut screen = sandbox.screen_of_size(120, 40, &["acorn", "--rule", rule]);
        screen.keys("<A-r>e").sees(code);
        assert!(sandbox.read(&format!("home/scripts/{file}")).contains(code));
        retype(&mut screen, &format!("defineRule({name:?}, |alive, n| n == 5);"));
        screen.keys("<C-s>").sees("Pop 7  B5/S5");
    }
}

#[test]
fn saving_a_program_swaps_in_its_rule_alone_and_an_error_leaves_the_old_one() {
    let sandbox = Sandbox::new();
    let program = |body: &str| {
        let start = "placeGlider(3, 3); writeText(\"ran.txt\", \"\");";
        format!("{start}\ndefineRule(\"Mine\", |alive, n| {body});\nsetRule(\"Mine\");")
    };
    sandbox.write("mine.rhai", program("n == 2"));
    let mut screen = editing(&sandbox, "mine.rhai", (120, 40));
    screen.keys("<F5>").sees("Pop 5  B2/S2");
    std::fs::remove_file(sandbox.path("ran.txt")).unwrap();
    screen.keys("<A-w>1<Enter>").sees("Pop 6");
    modify(&mut screen, "mine.rhai");
    retype(&mut screen, &program("n == 4")).keys("<C-s>").sees("Pop 6  B4/S4");
    retype(&mut screen, &program("n == fuor")).keys("<C-s>").sees("old rule runs on. mine.rhai:2");
    screen.sees("Pop 6  B4/S4");
    sandbox.write("mine.rhai", program("n == 5"));
    screen.sees("Pop 6  B5/S5");
    assert!(!sandbox.path("ran.txt").exists());
}

#[test]
fn a_rule_file_is_taken_up_when_it_is_run_and_again_when_it_is_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("Mine.rule", format!("{TABLE}0,1,0,0,0,1\n"));
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "torus:40x20"]);
    modify(&mut screen, "Mine.rule");
    screen.keys("<F5>").sees("The rule is Mine");
    retype(&mut screen, &format!("{TABLE}0,1,0,0,0,7\n"));
    screen.keys("<C-s>").sees("old rule runs on. Mine.rule:6");
    retype(&mut screen, &format!("{TABLE}0,0,1,0,0,1\n")).keys("<C-s>").sees("the new Mine");
    screen.keys("<Esc>").loses("F5 Run");
    screen.command("setCell(5, 5, 1); generate()");
    assert_value(&mut screen, "isAlive(4, 5) && population() == 2", "true");
}

#[test]
fn a_table_within_a_pattern_is_edited_as_a_rule_file_of_another_name() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", format!("x = 1, y = 1, rule = Mine\no!\n{TABLE}0,1,0,0,0,1\n"));
    let mut screen = sandbox.screen(&["a.rle"]);
    screen.keys("<A-r>e").sees("@RULE MyMine");
    screen.keys("<C-End><Enter>0,0,1,0,0,1<C-s>").sees("the new MyMine");
    assert!(sandbox.read("home/rules/MyMine.rule").ends_with("0,0,1,0,0,1"));
}

#[test]
fn a_rule_of_a_family_is_edited_as_its_notation_or_as_a_rule_built_on_it() {
    let sandbox = Sandbox::new();
    let notation = r#"defineNotation("Zigzag", #{}, |text| if text == "Zig" {
        #{ name: text, next: |cell| cell.at(2, 0) }
    });"#;
    sandbox.write("home/scripts/rules/notations/zig.rhai", notation);
    sandbox.screen(&["glider", "--rule", "Zig"]).keys("<A-r>e").sees("Zigzag");
    let mut screen = sandbox.screen(&["glider", "--rule", "LifeSuper"]);
    screen.keys("<A-r>e").sees("nextUnder");
    screen.sees("Pop 5  My rule");
}

#[test]
fn the_menu_asks_before_a_change_of_rule_drops_walls() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "x = 3, y = 1, rule = B3/S23 History\nF.C!");
    let mut screen = sandbox.screen(&["a.rle"]);
    screen.keys("<A-r>").click_on("HighLife").sees("does not have");
    screen.keys("l").sees("Pop 1  B36/S23");
}

#[test]
fn a_new_version_with_fewer_states_asks_before_it_clears_cells() {
    let sandbox = Sandbox::new();
    let program = |states| format!("defineRule(\"Mine\", {states}, |cell| cell.state);");
    sandbox.write("mine.rhai", program(3) + "setRule(\"Mine\"); setCell(1, 1, 2);");
    let mut screen = editing(&sandbox, "mine.rhai", (80, 25));
    screen.keys("<F5>").sees("Pop 1 ");
    retype(&mut screen, &program(2)).keys("<C-s>").sees("1 cell is");
    screen.keys("<Enter>").sees("old rule runs on");
    screen.sees("Pop 1 ");
}

#[test]
fn a_broken_script_holds_up_no_other_rule_and_saving_an_error_opens_no_dialog() {
    let sandbox = Sandbox::new();
    let rule = |body: &str| format!("defineRule(\"Mine\", |alive, n| {body});");
    sandbox.write("home/scripts/mine.rhai", rule("n == 2"));
    let mut screen = sandbox.screen_of_size(160, 40, &["acorn", "--rule", "Mine"]);
    screen.keys("<A-r>e").sees("defineRule");
    sandbox.write("home/scripts/broken.rhai", "let = 1;");
    screen.sees("< Edit >");
    screen.keys("<Esc>").loses("< Edit >");
    retype(&mut screen, &rule("n == 4")).keys("<C-s>").sees("B4/S4");
    retype(&mut screen, &rule("n == fuor")).keys("<C-s>").sees("old rule runs on");
    retype(&mut screen, &rule("n == 5")).keys("<C-s>").sees("B5/S5");
    retype(&mut screen, &rule("n == 6")).keys("<F5>").sees("B6/S6");
}

#[test]
fn saving_a_program_makes_no_folder_and_skips_what_needs_a_screen() {
    let sandbox = Sandbox::new();
    let rule = |count| format!("defineRule(\"Mine\", |alive, n| n == {count});");
    sandbox.write("mine.rhai", rule(2));
    let mut screen = editing(&sandbox, "mine.rhai", (120, 40));
    screen.keys("<F5>").sees("B2/S2");
    let start = r#"makeFolder("made"); modifyFile("a.txt"); openViewWindow();"#;
    retype(&mut screen, &format!("{start}\n{}", rule(4))).keys("<C-s>").sees("B4/S4");
    assert!(!sandbox.path("made").exists());
}
