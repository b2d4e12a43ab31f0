//! Pattern algebra, paste modes, running part of the board, and finding and replacing.

use crate::common::Sandbox;

fn prints(code: &str) -> String {
    Sandbox::new().prints(code)
}

const ORIENTATIONS: &str = r#"["identity", "rotate90", "rotate180", "rotate270", "flipX", "flipY",
    "transpose", "antitranspose"]"#;

#[test]
fn algebra_goes_by_offsets_and_keeps_states() {
    let code = r#"let a = pattern("AB!"); let b = pattern("CD!").shift(1, 0);
        print([a - b, a & b, a ^ b, b - a].map(|p| [p.x, p.toGrid()[0]]))"#;
    assert_eq!(prints(code), "[[0, [1]], [1, [2]], [0, [1, 0, 4]], [2, [4]]]");
}

#[test]
fn the_eight_orientations_differ_and_have_one_canonical_form() {
    let code = format!(
        r#"let shapes = #{{}}; let forms = #{{}};
        for name in {ORIENTATIONS} {{
            let turned = pattern("acorn").shift(7, -90).oriented(name);
            shapes[turned.rle] = 1;
            forms[turned.canonical().rle] = 1;
        }}
        print([shapes.len(), forms.len(), pattern("3o$o!").oriented("transpose") == pattern("2o$o$o!")])"#
    );
    assert_eq!(prints(&code), "[8, 1, true]");
}

#[test]
fn each_paste_mode_works_across_a_seam_and_is_one_step() {
    for (mode, expected) in [
        ("or", "[1, 2, 1, 2, 1]"),
        ("xor", "[1, 0, 1, 2, 1]"),
        ("and", "[1, 1, 0, 0, 1]"),
        ("copy", "[1, 2, 0, 2, 1]"),
    ] {
        let code = format!(
            r#"newGame("torus:8x8", "/2/3"); place("3A.A!", 6, 0);
            let row = || [6, 7, 0, 1, 2].map(|x| getCell(x, 0));
            place("B.B!", 7, 0, "{mode}"); print(row.call()); undo(); print(row.call())"#
        );
        assert_eq!(prints(&code), format!("{expected}\n[1, 1, 1, 0, 1]"), "{mode}");
    }
    Sandbox::new().script(r#"place("o!", 0, 0, "nor")"#).failure(1, "no paste mode \"nor\"");
}

#[test]
fn part_of_the_board_runs_alone_and_the_generation_stays() {
    let code = r#"newGame("torus:20x20"); place("glider", 17, 17); place("3o!", 8, 8);
        advanceArea(16, 16, 6, 6, 12); print([find("glider")[0].x, isAlive(8, 8), generation()]);
        advanceOutside(0, 0, 4, 4, 1); print([find("glider")[0].x, isAlive(8, 8), generation()]);"#;
    assert_eq!(prints(code), "[0, true, 0]\n[0, false, 0]");
}

#[test]
fn the_generation_is_renumbered_until_that_is_undone() {
    let code = r#"place("glider", 0, 0); generate(4); setGeneration(100); generate(4);
        print([generation(), bounds().x]); rewind(); print([generation(), bounds().x]);
        undo(); undo(); undo(); print(generation())"#;
    assert_eq!(prints(code), "[104, 2]\n[100, 1]\n4");
    let odd = r#"newGame("infinite", "B03/S23"); setGeneration(1)"#;
    Sandbox::new().script(odd).failure(1, "only by an even number");
}

#[test]
fn every_orientation_and_phase_is_found_once_and_replaced_alike() {
    let code = format!(
        r#"let ship = pattern("lwss"); let bigger = pattern("mwss"); let count = 0;
        for board in ["infinite", "torus:30x30"] {{ for name in {ORIENTATIONS} {{ for phase in 0..4 {{
            newGame(board);
            place(ship.evolve(phase).oriented(name), 28, 29);
            let found = find(ship); let it = found[0];
            let shape = ship.evolve(it.phase).oriented(it.orientation);
            if [found.len(), it.x, it.y] != [1, 28, 29] || shape != capture(28, 29, 9, 9) {{ throw found; }}
            count += replaceAll(ship, bigger);
            if capture(24, 25, 16, 16) != bigger.evolve(it.phase).oriented(it.orientation) {{ throw it; }}
        }} }} }}
        print(count)"#
    );
    assert_eq!(prints(&code), "64");
}

#[test]
fn a_match_needs_its_ring_and_a_search_can_be_narrowed() {
    let code = r#"newGame("torus:20x20"); place("block", 0, 0); setCell(19, 19, 1);
        place("block", 10, 0); place("3o!", 5, 10); place("o$o$o!", 12, 10);
        let xs = |matches| matches.map(|it| it.x);
        print(xs.call(find("block")));
        print(xs.call(find("3o!")));
        print(xs.call(find("3o!", #{ orientation: "identity", phase: 0 })));
        print(xs.call(find("3o!", #{ area: #{ x: 10, y: 5, width: 9, height: 9 } })));"#;
    assert_eq!(prints(code), "[10]\n[5, 12]\n[5]\n[12]");
}

#[test]
fn finding_looks_through_history_and_tells_other_states_apart() {
    let code = r#"newGame("infinite", "LifeHistory"); place("glider", 0, 0); generate(41);
        print([find("glider").len(), find(capture()).len()]);
        newGame("infinite", "WireWorld"); place("3C!", 0, 0); place("ABC!", 0, 5);
        print(find("CBA!").map(|it| it.y));"#;
    assert_eq!(prints(code), "[1, 1]\n[5]");
}

#[test]
fn a_replacement_that_does_not_fit_changes_nothing() {
    let code = r#"newGame("bounded:10x10"); place("block", 0, 0); place("block", 8, 8);
        try { replaceAll("block", "beehive"); } catch (error) { print(error); }
        print(find("block").len());
        try { find("!"); } catch (error) { print(error); }"#;
    let printed = prints(code);
    assert!(printed.starts_with("the replacement does not fit"), "{printed}");
    assert!(printed.ends_with("\n2\nthe pattern to find has no live cells"), "{printed}");
}

#[test]
fn a_replacement_may_not_lap_a_torus_or_outgrow_the_memory() {
    let code =
        r#"newGame("torus:20x20"); place("block", 5, 5); replaceAll("block", "gosper glider gun")"#;
    Sandbox::new().script(code).failure(1, "the replacement does not fit");
    let code = r#"newGame("infinite"); randomFill(50, "a", 0, 0, 2000, 2000); let soup = capture();
        clearBoard(); place("block", 0, 0); replaceAll("block", soup)"#;
    Sandbox::new().run(&["script", "--memory", "128M", "-e", code]).failure(1, "too many cells");
}

#[test]
fn a_trail_neither_meets_a_pasted_cell_nor_covers_a_live_one() {
    let code = r#"newGame("infinite", "LifeHistory"); place("BA!", 0, 0); place("2o!", 0, 0, "xor");
        print([getCell(0, 0), getCell(1, 0)]);
        clearBoard(); place("glider", 0, 0); place("block", 10, 10); advanceArea(0, 0, 3, 3, 100);
        print([find("block").len(), find("glider").len()]);"#;
    assert_eq!(prints(code), "[1, 0]\n[1, 1]");
}

#[test]
fn construction_replays_exactly() {
    let sandbox = Sandbox::new();
    let built = sandbox.prints(
        r#"newGame("torus:40x40"); randomFill(30, "a"); generate(200); replaceAll("block", "boat");
        place("acorn", 38, 38, "xor"); advanceArea(30, 30, 20, 20, 7); setGeneration(5); generate(3);
        place("pulsar", 5, 5, "copy"); writeText("again.rhai", recordedScript()); print([generation(), cells()])"#,
    );
    let again = sandbox.read("again.rhai") + "print([generation(), cells()])";
    assert_eq!(sandbox.prints(&again), built);
}

#[test]
fn a_repeated_square_is_searched_once() {
    let sandbox = Sandbox::new();
    // 2^60 blocks, and then a glider beside them.
    let levels = (4..34).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    sandbox.write("blocks.mc", format!("[M2]\n$.**$.**$\n{}", String::from_iter(levels)));
    let code = r#"load("blocks.mc"); place("glider", 1 << 40, 0); print(find("glider").len());
        print(find("block", #{ area: #{ x: 0, y: 0, width: 80, height: 80 } }).len()); find("block")"#;
    let ran = sandbox.script(code);
    ran.failure(1, "1152921504606846976 matches are too many");
    assert_eq!(ran.stdout, "1\n100\n");
}

#[test]
fn the_command_finds_a_file_a_name_or_an_apgcode() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "#CXRLE Pos=0,0\nx = 8, y = 2\n2o4b2o$2o4b2o!");
    sandbox.write("b.cells", "OO\nOO\n");
    for what in ["b.cells", "block", "xs4_33"] {
        let report = sandbox.json(&["find", "a.rle", what]);
        let second = serde_json::json!({ "x": 6, "y": 0, "orientation": "identity", "phase": 0 });
        assert_eq!((&report["count"], &report["matches"][1]), (&2.into(), &second));
    }
    sandbox.run(&["find", "a.rle", "block", "--orientation", "up"]).failure(1, "rotate90");
}

#[test]
fn a_lane_ends_just_when_the_ship_first_changes_the_game() {
    // The obstacles move and blink, and some lanes graze them or miss.
    let code = r#"let met = 0; let ship = pattern("bo$2bo$3o!");
        for other in [pattern("blinker"), pattern("block"), ship.flipX()] { for x in 8..34 {
            let obstacle = other.shift(x, 19);
            newGame("infinite");
            place(obstacle, x, 19);
            let it = lane(ship, 100);
            let agrees = |n| (ship + obstacle).evolve(n) == ship.evolve(n) + obstacle.evolve(n);
            let last = if it.meets == () { 100 } else { met += 1; it.generations - 1 };
            if !agrees.call(last) || it.meets != () && agrees.call(last + 1) { throw `${x}: ${it}`; }
        } }
        print([met > 20, met < 70, lane("block", 9)])"#;
    assert_eq!(prints(code), "[true, true, ()]");
}

#[test]
fn a_lane_crosses_a_seam_sees_through_trails_and_ends_at_a_dead_edge() {
    let code = r#"let ship = pattern("bo$2bo$3o!").shift(15, 15);
        newGame("torus:20x20", "LifeHistory");
        place("4B$4B$4B$4B!", 0, 0);
        place("block", 7, 7);
        print(identify(lane(ship, 200).object).name);
        newGame("bounded:20x20", "Life");
        let it = lane(ship, 200);
        print([it.generations, it.object, it.meets != ()])"#;
    assert_eq!(prints(code), "block\n[9, (), true]");
}

#[test]
fn the_matched_cells_are_those_of_the_matches_alone() {
    let code = r#"newGame("infinite"); place("glider", 5, 5); place("block", 20, 20);
        let cells = matchedCells(pattern("glider").flipX());
        print([cells.x, cells.y, cells.population])"#;
    assert_eq!(prints(code), "[5, 5, 5]");
}

#[test]
fn a_lane_crosses_a_twisted_seam_and_there_is_none_off_the_board_or_for_an_explosion() {
    let code = r#"let ship = pattern("bo$2bo$3o!");
        newGame("klein:20x20");
        print(lane(ship.shift(5, 5), 200).meets == ());
        newGame("bounded:20x20");
        print(lane(ship.shift(-1, 5), 200) == ());
        newGame("infinite", "B1357/S1357");
        print(lane(ship, 1024, 0.1) == ())"#;
    assert_eq!(prints(code), "true\ntrue\ntrue");
}

#[test]
fn a_lane_into_a_stream_meets_a_glider_and_not_the_gun() {
    let code = r#"newGame("infinite"); place("gosper glider gun", 0, 0); generate(300);
        let lanes = [];
        for x in 70..76 { lanes.push(lane(pattern("bo$2bo$3o!").flipX().shift(x, 10), 200)); }
        let names = lanes.filter(|it| it.meets != ()).map(|it| identify(it.object).name);
        print(names.len() > 0 && names.all(|name| name == "glider"))"#;
    assert_eq!(prints(code), "true");
}
