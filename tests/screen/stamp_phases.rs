//! A stamp that is stepped through its phases stays on its lane.

use crate::assert_value;
use crate::common::Sandbox;

/// Lifts a pattern at the origin, presses keys, drops it, and compares it with `expected`.
fn assert_lands(name: &str, keys: &str, expected: &str) {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["--board", "infinite"]);
    screen.command(&format!("let p = pattern(\"{name}\"); place(p, 0, 0)"));
    screen.keys("<C-a>M").keys(keys).keys("<Enter>");
    screen.command(&format!("let got = cells(); clearBoard(); {expected}"));
    assert_value(&mut screen, "got == cells() && got.len > 4", "true");
}

#[test]
fn an_oscillator_and_a_ship_land_where_running_would_have_put_them() {
    assert_lands("pentadecathlon", "ppppp", "place(p, 0, 0); generate(5)");
    assert_lands("glider", "ppppppppp", "place(p, 0, 0); generate(9)");
}

#[test]
fn a_turned_stamp_keeps_its_lane_too() {
    assert_lands("glider", "rpppppp", "place(p.rotate(90), 0, 0); generate(6)");
    assert_lands("glider", "pppppphh", "place(p, 0, 0); generate(6)");
}
