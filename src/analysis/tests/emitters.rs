//! Telling guns and puffers from whatever else grows.

use serde_json::json;

use super::*;

#[test]
fn a_gun_emits_the_same_in_any_phase_and_among_other_objects() {
    let emits = json!([{ "apgcode": "xq4_153", "name": "glider", "count": 1 }]);
    let gun =
        json!({ "kind": "gun", "period": 30, "dx": 0, "dy": 0, "speed": null, "emits": emits });
    assert_eq!(facts(&later(&alone(GUN), 17))["emitter"], gun);
    let scene = on("infinite", &[(GUN, 0, 0), (PULSAR, -30, 0), (LWSS, -40, -30)]);
    assert_eq!(facts(&scene)["emitter"], gun);
}

#[test]
fn two_guns_emit_twice_as_much() {
    let found = facts(&on("infinite", &[(GUN, 0, 0), (GUN, 60, 0)]));
    assert_eq!(found["emitter"]["emits"][0]["count"], 2);
}

#[test]
fn a_growing_line_is_neither_gun_nor_puffer() {
    let found = describe(&under("W2", "o!"), 200, Resources::default(), &Task::default()).unwrap();
    assert!(found.identity.grows_linearly);
    assert_eq!(found.emitter, None);
}
