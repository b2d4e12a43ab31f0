//! The engines for finite boards, chosen by name on the command line.

mod common;

use common::Sandbox;

const ENGINES: [&str; 6] = ["dense", "naive", "scatter", "flat", "live-list", "packed-byte"];

#[test]
fn each_engine_matches_bgolly_cell_for_cell() {
    let games = [
        "B3/S23:T80,24",
        "B3/S23:T71,45",
        "B3/S23:P33,19",
        "B36/S23:P70,41",
        "B0123478/S34678:T31,20",
        "B3/S23:T40+5,30",
        "B3/S23:K40*,27",
        "B3678/S34678:C25,36",
        "B3/S23:S35",
    ];
    let sandbox = Sandbox::new();
    for game in games {
        let Some(mut bgolly) = common::bgolly() else { return };
        let soup = ["run", "--rule", game, "--random", "40", "--seed", game, "--out", "soup.rle"];
        sandbox.run(&soup).success();
        // Of the formats that bgolly writes, only macrocell keeps the position.
        bgolly.args(["-a", "HashLife", "-m", "50", "-i", "50", "-o", "golly.mc", "soup.rle"]);
        assert!(bgolly.current_dir(sandbox.path("")).output().unwrap().status.success());
        assert_ne!(sandbox.json(&["run", "golly.mc"])["population"], 0, "{game}");
        let expected = sandbox.run(&["run", "golly.mc", "--out", "-"]).success();
        for engine in ENGINES {
            let run = ["run", "soup.rle", "--engine", engine, "--gens", "50", "--out", "-"];
            assert_eq!(sandbox.run(&run).success(), expected, "{engine} in {game}");
        }
    }
}

#[test]
fn a_game_that_an_engine_cannot_run_is_an_error() {
    let sandbox = Sandbox::new();
    for engine in ENGINES {
        let run = |board, memory| {
            let game = ["run", "acorn", "--gens", "1", "--board", board];
            sandbox.run(&[&game[..], &["--engine", engine, "--memory", memory]].concat())
        };
        run("infinite", "1G").failure(1, "needs a finite board");
        run("torus:100000x100000", "64M").failure(1, "--memory");
    }
    let hexagonal = ["run", "acorn", "--board", "torus:20x20", "--rule", "B2/S34H", "--gens", "1"];
    sandbox.run(&[&hexagonal[..], &["--engine", "scatter"]].concat()).failure(1, "B/S rule");
}
