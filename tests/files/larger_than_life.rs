//! Larger than Life with birth on 0 neighbors, and the rules that Golly refuses.

use crate::common::{Sandbox, project};

const B0: &str = "R2,C0,M0,S5..24,B0..8,NM";

#[test]
fn birth_on_no_neighbors_inverts_the_background() {
    let sandbox = Sandbox::new();
    for board in [":T16,16", ""] {
        sandbox.write("a.rle", format!("x = 3, y = 1, rule = {B0}{board}\n3o!"));
        sandbox.run(&["convert", "a.rle", "a.foxlife"]).success();
        for file in ["a.rle", "a.foxlife"] {
            let report = sandbox.report(file, "1");
            assert!(report["population"] == 3 && report["rule"] == B0, "{report}");
        }
    }
}

#[test]
fn at_range_one_it_steps_as_the_same_rule_in_birth_and_survival_lists() {
    let sandbox = Sandbox::new();
    for (larger, lists) in [
        ("R1,C0,M0,S2..4,B0..2,NM", "B012/S234"),
        ("R1,C0,M1,S3..8,B0..1,NM", "B01/S234567"),
        ("R1,C0,M1,S4..9,B0..3,NM", "B0123/S345678"),
        ("R1,C0,M0,S1..2,B0..1,NN", "B01/S12V"),
        ("R1,C0,M0,S3..9,B0..2,NN", "B012/S34V"),
        ("R1,C0,M0,S7..9,B0..1,NN", "B01/SV"),
    ] {
        for (board, engine) in [("T12,9", "auto"), ("P12,9", "dense"), ("P12,9", "naive")] {
            let [larger, lists] = [larger, lists].map(|rule| {
                let cells = "b2obo$3o2bo$obob2o$2b3o$2o2b2o!";
                sandbox
                    .write("a.rle", format!("#CXRLE Gen=1\nx=6,y=5,rule={rule}:{board}\n{cells}"));
                let ran =
                    sandbox.run(&["run", "a.rle", "--gens", "5", "--engine", engine, "--out", "-"]);
                ran.success().replace(rule, "")
            });
            assert_eq!(larger, lists);
        }
    }
}

#[test]
fn a_stored_session_whose_board_was_filled_goes_on_as_it_began() {
    let sandbox = Sandbox::new();
    let stored = project("tests/samples/larger-than-life-b0-1.foxlife");
    for copy in ["a.foxlife", "a.rle"] {
        sandbox.run(&["convert", stored.to_str().unwrap(), copy]).success();
        assert_eq!(sandbox.report(copy, "0")["population"], 3);
        assert_eq!(sandbox.report(copy, "1")["population"], 253);
    }
}

#[test]
fn saving_a_rule_that_golly_refuses_gets_a_warning() {
    let sandbox = Sandbox::new();
    for (rule, is_refused) in [
        ("R1,C0,M0,S2..9,B3..3,NM", true),
        ("R1,C0,M1,S2..9,B3..9,NM", false),
        ("R2,C0,M0,S2..3,B3..13,NN", true),
        ("R2,C0,M0,S2..12,B3..3,NN", false),
        ("R2,C0,M1,S2..22,B3..3,NC", true),
        ("R2,C0,M1,S2..21,B3..3,NC:P20,20", false),
        ("R2,C3,M0,S2..3,B0..3,NM:T20,20", true),
        ("R2,C0,M0,S2..3,B3..3,NM:K20,20", true),
    ] {
        let ran = sandbox.run(&["convert", "glider", "a.rle", "--rule", rule]);
        ran.success();
        assert_eq!(ran.stderr.contains("Golly refuses"), is_refused, "{rule}");
    }
}

#[test]
fn a_header_holds_any_neighborhood_however_long() {
    let sandbox = Sandbox::new();
    let weights = format!("W{}", "7F0182".repeat(101 * 101).split_at(2 * 101 * 101).0);
    for (range, shape) in [(2, "#"), (2, "*"), (2, "+"), (2, "@E7C56AL"), (50, &weights)] {
        let rule = format!("R{range},C0,S2,4,B3,N{shape}");
        for (end, board) in [(" # a remark", "infinite"), (":T200,100", "torus:200x100")] {
            sandbox.write("a.rle", format!("x = 3, y = 1, rule = {rule}{end}\n3o!"));
            for copy in ["b.rle", "b.mc", "b.foxlife"] {
                sandbox.run(&["convert", "a.rle", copy]).success();
                let report = sandbox.report(copy, "0");
                assert!(report["rule"] == *rule && report["board"] == board, "{copy}: {report}");
            }
        }
    }
}
