//! The record of a game, replayed.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::script::verbs::record::commands;

fn any_command() -> impl Strategy<Value = String> {
    let templates = [
        "setCell(X, Y, states() - 1)",
        "toggleCell(X, Y)",
        "setCells([[X, Y], [Y, X], [1, 2]], 1)",
        "placeGlider(X, Y, \"nw\")",
        "place(capture().rotate(90), X, Y)",
        "randomFill(37.5)",
        "randomFill(N, \"a \\\"seed\\\"\\t`${}\\\\\", X, Y, 9, 5)",
        "clearArea(X, Y, N, N)",
        "clearBoard()",
        "generate(N)",
        "generate(N)",
        "generate()",
        "stepBack(N)",
        "goToGeneration(N)",
        "rewind()",
        "undo()",
        "redo()",
        "cropToRule(\"Star Wars\")",
        "cropToRule(\"B36/S23:T30,20\")",
        "setRule(\"WireWorld\")",
        "defineRule(\"Drift\", 3, |cell| if cell.w == 0 { 0 } else { (cell.w + N) % 3 }); \
         cropToRule(\"Drift\")",
        "setBoard(\"infinite\")",
        "cropToBoard(\"klein:24x18\")",
        "cropToBoard(\"T20+3,16\")",
        "setNotes(#{ name: \"\\\"#N\", comments: [\"\\x1b[2J\", \"\\\"##\"] })",
        "load(\"acorn\")",
        "newGame(\"bounded:40x30\")",
        "restore(\"#CXRLE Pos=X,Y Gen=N\\n#C \\\"#\\nx = 3, y = 1, rule = B3/S23\\n3o!\")",
        "onGeneration(5, || setCell(3, 3, 1))",
    ];
    (prop::sample::select(templates.to_vec()), -5..30i64, -5..30i64, 1..40i64).prop_map(
        |(template, x, y, n)| {
            let fill = |word: &str| match word.trim_end_matches(|c: char| !c.is_alphanumeric()) {
                "X" => word.replace('X', &x.to_string()),
                "Y" => word.replace('Y', &y.to_string()),
                "N" => word.replace('N', &n.to_string()),
                _ => word.into(),
            };
            template.split_inclusive(|c: char| !c.is_alphanumeric()).map(fill).collect()
        },
    )
}

fn assert_replays(bench: &Bench) {
    let (script, fresh) = (commands(&bench.document.game().record()), Bench::new());
    fresh.eval(&script);
    assert_eq!(fresh.document.game().position(), bench.document.game().position(), "{script}");
}

proptest! {
    #![proptest_config(Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_record_replays_to_the_same_game(typed in prop::collection::vec(any_command(), 1..25)) {
        let bench = Bench::new();
        for command in typed {
            // The game may refuse it, as it would a user.
            if let Err(error) = bench.runtime.eval(&command) {
                prop_assert!(error.hint.is_none() && !error.message.contains("Syntax"), "{error}");
            }
        }
        assert_replays(&bench);
    }
}

#[test]
fn patterns_of_every_size_replay_from_a_short_script() {
    let bench = Bench::new();
    bench.eval("newGame(\"infinite\"); randomFill(50, 1); place(capture(), 100, -7);");
    bench.eval(
        "let p = pattern(\"block\"); for n in 3..25 { p += p.shift(1 << n, 0); p += p.shift(0, 1 \
         << n); } place(p, 500, 500)",
    );
    assert_eq!(bench.eval("p.population"), (4u64 << 44).to_string());
    assert_eq!(bench.eval("recordedScript().len() < 100_000"), "true");
    assert_replays(&bench);
}

#[test]
fn the_echo_is_what_a_user_would_have_typed_unless_that_is_long() {
    let bench = Bench::new();
    bench.document.game().take_events();
    bench.eval(
        "placeGlider(1, 2); generate(30); randomFill(30, 7); place(capture(), 0, 0); undo(); \
         setRule(\"sand\")",
    );
    let expected = [
        "place(pattern(\"bo$2bo$3o!\"), 1, 2)".into(),
        "generate(30)".into(),
        "randomFill(30, \"7\")".into(),
        format!("place(pattern(/* {} cells */), 0, 0)", bench.eval("population()")),
        "undo()".into(),
        "setRule(\"Sand\")".into(),
    ];
    assert_eq!(echo(&bench.document.game().take_events()), expected);
}
