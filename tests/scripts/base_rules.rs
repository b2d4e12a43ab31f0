//! A rule that is built on another with `cell.nextUnder`.

use crate::common::Sandbox;

#[test]
fn a_rule_of_any_family_runs_the_same_within_another() {
    let rules = [
        "B36/S23",
        "B2-a/S12",
        "B2/S34H",
        "B03/S23",
        "345/2/4",
        "WireWorld",
        "LifeHistory",
        "R2,C3,M1,S5..9,B4..6,NN",
        "R1,C0,S2-3,B3,5,NW1291021F1",
        "Sand",
        "Billiards",
    ];
    // The outer rule holds each state one higher, except for 0, so the base sees them mapped.
    let code = r#"
        for base in RULES {
            let count = ruleInfo(base).states.len();
            let seen = [0, 0];
            for state in 1..count { seen.push(state); }
            defineRule("Outer", count + 1, |cell| {
                let next = cell.nextUnder(base, seen);
                if next == 0 { 0 } else { next + 1 }
            });
            let results = [[base, 0], ["Outer", 1]].map(|run| {
                newGame("torus:16x16", run[0]);
                seedRandom("a");
                for y in 0..16 { for x in 0..16 {
                    let state = random(count);
                    if state > 0 { setCell(x, y, state + run[1]); }
                } }
                generate(3);
                let states = [];
                for y in 0..16 { for x in 0..16 { states.push(max(0, getCell(x, y) - run[1])); } }
                states
            });
            if results[0] == results[1] { print(base); }
        }"#;
    let printed = Sandbox::new().prints(&code.replace("RULES", &format!("{rules:?}")));
    assert_eq!(printed.lines().collect::<Vec<_>>(), rules);
}

#[test]
fn a_rule_that_only_asks_another_is_that_rule() {
    let code = r#"
        for base in ["B36/S23", "345/2/4", "R5,C0,M1,S34..58,B34..45,NM"] {
            defineRule("Same", ruleInfo(base).states.len(), |cell| cell.nextUnder(base));
            print(ruleOf("Same") == base);
        }
        defineRule("Probed", |cell| eval("cell.nextUnder(\"HighLife\")"));
        print(ruleOf("Probed"));"#;
    assert_eq!(Sandbox::new().prints(code).trim(), "true\ntrue\ntrue\nB36/S23");
}

#[test]
fn a_base_that_does_not_suit_is_explained() {
    for (arguments, cause) in [
        (r#""Life""#, "give an array"),
        (r#""Life", [0, 1]"#, "each of 3 states, not 2"),
        (r#""Life", [0, 1, 2]"#, "only states 0 to 1, not 2"),
        (r#""Nonesuch", [0, 1, 0]"#, "Nonesuch"),
        (r#""Life:T9,9", [0, 1, 0]"#, "without a board"),
        (r#""R20,C0,M1,S3..5,B3..4,NM", [0, 1, 0]"#, "further than 16"),
    ] {
        let code = format!(r#"defineRule("A", 3, |cell| cell.nextUnder({arguments}))"#);
        Sandbox::new().script(&code).failure(1, cause);
    }
}

#[test]
fn a_rule_with_chance_is_no_base_since_both_would_draw_the_same_numbers() {
    let code = r#"defineRule("Outer", |cell| chance(0.5) && cell.nextUnder("Voter") == 1)"#;
    Sandbox::new().run(&["script", "-e", code]).failure(1, "it uses chance");
}

#[test]
fn the_menu_converts_marks_even_when_a_new_board_crops_the_cells() {
    let code = r#"newGame("infinite", "LifeHistory"); place("2C$2C!", 15, 0);
        setCell(0, 0, 1); setCell(30, 0, 1); changeRule("Life:T20,20"); print(population())"#;
    let ran = Sandbox::new().run_with_input(&["script", "-e", code], "Clear them\n");
    assert_eq!(ran.success(), "4");
}
