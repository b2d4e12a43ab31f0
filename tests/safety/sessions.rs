//! Saving a game and going on from it.

use crate::common::Sandbox;

const DRIFT: &str = r#"defineRule("Drift", 3, |cell| cell.w);"#;

#[test]
fn forty_generations_a_save_and_sixty_more_equal_a_hundred() {
    let sandbox = Sandbox::new();
    let start =
        ["run", "--random", "35", "--seed", "1", "--rule", "B36/S23", "--board", "klein:90x30"];
    let straight = sandbox.run(&[&start[..], &["--gens", "100", "--out", "-"]].concat()).success();
    for file in ["GAME", "game.rle", "game.foxlife"] {
        sandbox.run(&[&start[..], &["--gens", "40", "--out", file]].concat()).success();
        assert_eq!(
            sandbox.run(&["run", file, "--gens", "60", "--out", "-"]).success(),
            straight,
            "{file}"
        );
    }
}

#[test]
fn a_session_rewinds_to_its_start_however_often_it_was_saved() {
    let sandbox = Sandbox::new();
    sandbox.prints(r#"placeGlider(5, 5); generate(8); setCell(40, 9, 1); save("a.foxlife")"#);
    sandbox.run(&["run", "a.foxlife", "--gens", "4", "--out", "b.foxlife"]).success();
    let shown = sandbox.prints(
        r#"load("b.foxlife"); print(generation());
        rewind(); print([generation(), bounds().x, population()])"#,
    );
    assert_eq!(shown, "12\n[0, 5, 5]");
}

#[test]
fn the_stored_table_wins_over_a_changed_script_with_a_notice() {
    let sandbox = Sandbox::new();
    sandbox.write("home/scripts/drift.rhai", DRIFT);
    sandbox.prints(r#"setRule("Drift"); setCell(10, 5, 2); save("a.foxlife")"#);
    let advance = |options: &[&str]| {
        let ran = sandbox.run(&[&["run", "a.foxlife", "--gens", "3"], options].concat());
        (ran.success().contains("x 13,"), ran.stderr.contains("\"Drift\" has changed"))
    };
    assert_eq!(advance(&[]), (true, false));
    let changed = sandbox.write("home/scripts/drift.rhai", DRIFT.replace("cell.w", "cell.e"));
    assert_eq!(advance(&[]), (true, true));
    assert_eq!(advance(&["--rule", "Drift"]), (false, false));
    std::fs::rename(changed, sandbox.path("changed.rhai")).unwrap();
    assert_eq!(advance(&[]), (true, false));
    assert_eq!(advance(&["--script", "changed.rhai"]), (true, true));
}

#[test]
fn a_session_from_a_newer_version_is_refused_by_name_and_never_overwritten() {
    let sandbox = Sandbox::new();
    let newer = "foxlife session 99\nwho knows\n";
    sandbox.write("new.foxlife", newer);
    sandbox
        .run(&["run", "new.foxlife"])
        .failure(1, "new.foxlife:1:1: this session is in format version 99");
    sandbox.run(&["run", "acorn", "--out", "new.foxlife"]).failure(1, "version 99");
    sandbox.script(r#"save("new.foxlife")"#).failure(1, "version 99");
    assert_eq!(sandbox.read("new.foxlife"), newer);
}

#[test]
fn a_damaged_session_is_refused_and_the_game_stays_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.run(&["convert", "acorn", "a.foxlife"]).success();
    let whole = sandbox.read("a.foxlife");
    for damaged in [
        &whole[..whole.len() / 2],
        &whole[20..],
        "",
        &whole.replace("generation 0", "generation 9"),
    ] {
        sandbox.write("a.foxlife", damaged);
        let shown = sandbox.prints(
            r#"placeGlider(1, 1);
            try { load("a.foxlife") } catch (why) { print(why) }
            print(population())"#,
        );
        assert!(shown.starts_with("a.foxlife") && shown.ends_with("\n5"), "{shown}");
    }
}

#[test]
fn a_resumed_game_steps_back_through_its_edits() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["--board", "torus:80x24"]);
    screen.keys("nn").sees("Gen 2");
    screen.command("placeGlider(5, 5); generate(40)").sees("Gen 42  Pop 5");
    screen.quit();
    let mut screen = sandbox.screen(&[]);
    screen.keys("b").sees("Gen 41  Pop 5");
    screen.keys("g-40<Enter>").sees("Gen 1  Pop 0");
    screen.keys("g+100<Enter>").sees("Gen 101  Pop 5");
    screen.keys("g-1e6<Enter>").sees("Gen 0  Pop 0");
}

#[test]
fn a_drawing_that_a_rewind_hides_is_asked_about_and_kept() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["--board", "torus:80x24"]);
    screen.keys("n<Enter>").sees("Gen 1  Pop 1");
    screen.keys("0").sees("Gen 0  Pop 0");
    screen.keys("<C-n>").sees("New game");
    screen.keys("<Enter>").sees("The last is at generation 1");
    screen.keys("c").loses("never saved");
    screen.quit();

    let mut screen = sandbox.screen(&[]);
    screen.keys("g1<Enter>").sees("Gen 1  Pop 1");
    screen.keys("0nn").sees("Gen 2  Pop 0");
    screen.keys("0<C-n>").sees("New game");
    screen.keys("<Enter>").sees("left behind");
    screen.keys("c").loses("never saved");
    screen.quit();
    sandbox.screen(&[]).keys("u").sees("Gen 1  Pop 1");
}
