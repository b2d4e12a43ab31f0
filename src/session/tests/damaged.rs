//! Damages sessions and patterns at random. Whatever still opens must also run and save.

use super::{signed, text_of};
use crate::engine::{EngineError, Resources, Slice};
use crate::game::{Game, GameError, Settings};
use crate::pattern::Reader;
use crate::rule::RuleFiles;
use crate::session::{Opened, Session, ViewState, open_bytes};
use crate::sys::Task;
use crate::sys::test_rng::{TestRng, with_input_shown};

const SESSIONS: [&str; 3] = [
    include_str!("../../../tests/samples/edits.foxlife"),
    include_str!("../../../tests/samples/scripted-rule.foxlife"),
    include_str!("../../../tests/samples/plain.foxlife"),
];
const PATTERNS: [&str; 5] = [
    "#CXRLE Pos=-3,1 Gen=7\nx = 3, y = 3, rule = B03/S2-a3:K14*+1,10\nbo$2bo$3o!",
    "x = 3, y = 3, rule = 345/2/40:T0,12\n.A$pA.B$3A!",
    "x = 3, y = 3, rule = R2,C3,M1,S3..6,B3..4,NC:T30+1,20\n.A$A.B$3A!",
    "x = 3, y = 3, rule = LifeHistory:S9\n.A$F.C$3A!",
    "[M2]\n#R B3/S23\n#G 9\n.*$..*$***$\n4 1 0 0 1\n5 2 0 2 0\n6 0 3 3 0\n7 4 4 0 0",
];

/// Advances by two generations, however many slices that takes.
fn run(opened: &Opened, settings: Settings) -> Result<Game, GameError> {
    let mut game = Game::new(opened.session.present.clone(), settings)?;
    game.apply(opened.action())?;
    let (goal, task) = (game.generation() + 2u8, Task::default());
    while *game.generation() < goal {
        game.advance(&(&goal - game.generation()), &Slice::of(&task))?;
    }
    Ok(game)
}

/// Says whether the bytes opened and ran.
fn open_run_and_save(bytes: &[u8]) -> bool {
    let rules = RuleFiles::default();
    let opened = match open_bytes(bytes, "a", &Reader::new(&rules)) {
        Ok(opened) => opened,
        Err(error) => {
            // A caret under a faulty rule takes lines of its own.
            assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'));
            return false;
        }
    };
    ViewState::default().prefer(&opened.session.preferences);
    let settings = Settings::using(Resources { threads: 1, memory: 16 << 20 });
    let mut game = match run(&opened, settings) {
        Ok(game) => game,
        // Damage can make a board that is sound, but too large for this test's memory.
        Err(GameError::Engine(EngineError::OutOfMemory { .. })) => return false,
        Err(error) => panic!("it opened, but does not run: {error}"),
    };
    let session = Session::of(&mut game, opened.session.preferences);
    assert!(Session::parse(text_of(&session).as_bytes(), "a") == Ok(session));
    // Damaged edits may be refused on the way back, but then the game must not have moved.
    let (present, task) = (game.position().clone(), Task::default());
    if &present.generation - game.first_generation() < 100u8.into() {
        let goal = (&present.generation - 2u8).max(game.first_generation() + 1u8) - 1u8;
        match game.go_to(&goal, &task) {
            Ok(()) => assert_eq!(*game.generation(), goal),
            Err(_) => assert!(*game.position() == present),
        }
    }
    true
}

fn search(mut next: impl FnMut(&mut TestRng) -> Vec<u8>) {
    let (mut rng, rounds) = TestRng::for_fuzzing(600);
    let mut opened = 0;
    for _ in 0..rounds {
        let bytes = next(&mut rng);
        with_input_shown(&bytes, || opened += u64::from(open_run_and_save(&bytes)));
    }
    assert!(opened > rounds / 50, "only {opened} opened and ran");
}

#[test]
fn a_damaged_session_with_a_good_checksum_is_refused_or_runs() {
    search(|rng| {
        let (body, _) = rng.pick(&SESSIONS).rsplit_once("\nend ").unwrap();
        signed(&(rng.damage_text(body) + "\n")).into()
    });
}

#[test]
fn a_damaged_pattern_is_refused_or_runs() {
    search(|rng| {
        let sample = rng.pick(&PATTERNS);
        rng.damage(sample.as_bytes())
    });
}
