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
    let newer = "foxlife session 2\nwho knows\n";
    sandbox.write("new.foxlife", newer);
    sandbox
        .run(&["run", "new.foxlife"])
        .failure(1, "new.foxlife:1:1: this session is in format version 2");
    sandbox.run(&["run", "acorn", "--out", "new.foxlife"]).failure(1, "version 2");
    sandbox.script(r#"save("new.foxlife")"#).failure(1, "version 2");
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
