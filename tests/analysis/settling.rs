//! `run --until-stable` and `runUntilStable`.

use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::{GLIDER, GUN, R_PENTOMINO, answer, words};

const ACORN: &str = "bo$3bo$2o2b3o!";
const DIEHARD: &str = "6bo$2o$bo3b3o!";
const RABBITS: &str = "o3b3o$3o2bo$bo!";

/// The generation, the period and the population.
fn settling(options: &str, rle: &str) -> Value {
    let report = answer(&format!("run --until-stable {options}"), rle);
    json!([report["generation"], report["period"], report["population"]])
}

#[test]
fn the_famous_patterns_settle_when_they_are_known_to() {
    for (rle, on_the_plane, on_the_torus) in [
        (R_PENTOMINO, [1103, 2, 116], [654, 2, 73]),
        (ACORN, [5206, 2, 633], [324, 2, 35]),
        (DIEHARD, [130, 1, 0], [130, 1, 0]),
        (RABBITS, [17331, 2, 1744], [790, 2, 40]),
        (GLIDER, [0, 4, 5], [0, 960, 5]),
    ] {
        assert_eq!(settling("", rle), json!(on_the_plane), "{rle}");
        assert_eq!(settling("--board torus:80x24", rle), json!(on_the_torus), "{rle}");
    }
    assert_eq!(settling("--board torus:80x24", GUN), json!([812, 2, 70]));
}

#[test]
fn a_gun_is_given_up_with_a_warning_and_no_failure() {
    let ran = Sandbox::new().run_with_input(&words("run - --until-stable --gens 3000"), GUN);
    assert!(ran.success().contains("period      none"));
    assert!(ran.stderr.contains("warning: the game has not settled in 3000 generations"));
    assert_eq!(settling("--gens 3000", GUN), json!([3000, null, 536]));
    assert_eq!(settling("--gens 2^40", GUN), json!([1u64 << 40, null, 183_251_938_004u64]));
}

#[test]
fn a_glider_settles_only_once_it_has_hit_a_block_a_billion_cells_away() {
    let aimed = |distance: u64| format!("bo$2bo$3o{distance}${distance}b2o${distance}b2o!");
    let (near, far) = (settling("", &aimed(20)), aimed(1_000_000_020));
    assert_eq!(settling("--gens 1000", &far), json!([1000, null, 9]));
    let delayed = near[0].as_u64().unwrap() + 4_000_000_000;
    assert_eq!(settling("--gens 1e10", &far), json!([delayed, near[1], near[2]]));
}

#[test]
fn a_script_gets_the_period_or_nothing_and_can_undo_the_run_in_one_step() {
    let code = r#"setBoard("infinite"); place("r-pentomino", 0, 0);
        print([runUntilStable(1000), generation()]);
        print([runUntilStable(), generation()]);
        print([runUntilStable(), generation()]);
        undo(); print(generation());"#;
    assert_eq!(Sandbox::new().prints(code), "[(), 1000]\n[2, 1103]\n[2, 1103]\n1000");
}

#[test]
fn hooks_fire_once_a_generation_and_what_they_change_counts() {
    let code = r#"setBoard("infinite"); place("diehard", 0, 0);
        let fired = 0;
        onGeneration(|| { fired += 1; if fired == 100 { place("r-pentomino", 5000, 0); } });
        print([runUntilStable(), generation(), fired]);"#;
    assert_eq!(Sandbox::new().prints(code), "[2, 1203, 1203]");
    let restless = r#"setCell(0, 0, true); onGeneration(|| setCell(0, 0, true));
        print([runUntilStable(2000), generation()]);"#;
    assert_eq!(Sandbox::new().prints(restless), "[(), 2000]");
}
