//! `run`, `convert`, `paths` and the rest, as a shell sees them.

mod common;

use std::io::Read;

use common::Sandbox;
use serde_json::json;

const GLIDER: &str = " O\n  O\nOOO\n";

fn with_glider() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("GLIDER1.DAT", GLIDER);
    sandbox
}

#[test]
fn a_glider_on_the_classic_board_is_back_after_960_generations() {
    let mut result = with_glider().json(&["run", "GLIDER1", "--gens", "960"]);
    assert!(result.as_object_mut().unwrap().remove("engine").unwrap().is_string());
    let bounds = json!({"x": 0, "y": 0, "width": 3, "height": 3});
    assert_eq!(
        result,
        json!({
            "generation": 960, "population": 5, "rule": "B3/S23", "board": "torus:80x24",
            "bounds": bounds
        })
    );
}

#[test]
fn without_a_file_the_board_is_classic_and_empty() {
    let sandbox = Sandbox::new();
    let result = sandbox.json(&["run"]);
    assert_eq!((&result["board"], &result["bounds"]), (&json!("torus:80x24"), &json!(null)));
    assert!(
        sandbox
            .run(&["run", "--gens", "1,000"])
            .success()
            .starts_with("generation  1000\npopulation  0\n")
    );
}

#[test]
fn counts_are_exact_at_any_length() {
    let sandbox = Sandbox::new();
    sandbox.write("old.rle", "#CXRLE Gen=1267650600228229401496703205376\nx = 3, y = 1\n3o!");
    let result = sandbox.json(&["run", "old.rle", "--gens", "2^3"]);
    assert_eq!(result["generation"].to_string(), "1267650600228229401496703205384");
}

#[test]
fn a_name_is_tried_as_written_then_with_dat_then_in_the_library() {
    let sandbox = Sandbox::new();
    let population = || sandbox.json(&["run", "acorn"])["population"].clone();
    assert_eq!(population(), 7);
    sandbox.write("acorn.DAT", "OO");
    assert_eq!(population(), 2);
    sandbox.write("acorn", "O");
    assert_eq!(population(), 1);
}

#[test]
fn patterns_flow_through_pipes_with_nothing_else_on_standard_output() {
    let sandbox = Sandbox::new();
    sandbox.write("noisy.rhai", "print(\"noise\")");
    let piped = sandbox.run_with_input(
        &["run", "-", "--from", "dat", "--gens", "4", "--out", "-", "--script", "noisy.rhai"],
        GLIDER,
    );
    assert!(piped.success().ends_with("bo$2bo$3o!") && !piped.stdout.contains("noise"));
    let session =
        sandbox.run_with_input(&["convert", "-", "-", "--format", "session"], &piped.stdout);
    let report = sandbox.run_with_input(&["run", "-", "--json"], session.success()).success();
    assert!(
        report.contains(r#""generation":4,"population":5"#) && report.contains(r#""x":1,"y":1"#),
        "{report}"
    );
    assert_eq!(sandbox.json(&["run", "--script", "noisy.rhai"])["population"], 0);
}

#[test]
fn a_rule_keeps_the_board_unless_it_has_a_suffix_and_nothing_is_ever_cropped() {
    let sandbox = with_glider();
    let game = |options: &[&str]| {
        let result = sandbox.json(&[&["run", "GLIDER1"], options].concat());
        format!("{} {}", result["rule"].as_str().unwrap(), result["board"].as_str().unwrap())
    };
    assert_eq!(game(&["--rule", "highlife"]), "B36/S23 torus:80x24");
    assert_eq!(game(&["--rule", "23/36:P9,9"]), "B36/S23 bounded:9x9");
    assert_eq!(game(&["--board", "klein:8x8"]), "B3/S23 klein:8x8");
    sandbox.run(&["run", "GLIDER1", "--board", "torus:2x2"]).failure(1, "fit");
    sandbox.run(&["run", "wireworld-clock", "--rule", "B3/S23"]).failure(1, "state");
}

#[test]
fn the_seed_that_is_reported_gives_the_same_soup_again() {
    let sandbox = Sandbox::new();
    let first = sandbox.run(&["run", "--random", "30", "--out", "-"]);
    let seed = first.stderr.split("--seed ").nth(1).unwrap().split(' ').next().unwrap();
    let soup =
        |seed| sandbox.run(&["run", "--random", "30", "--seed", seed, "--out", "-"]).success();
    assert_eq!(soup(seed), first.success());
    assert_ne!(soup("another"), first.success());
}

#[test]
fn a_bad_value_ends_with_1_and_a_bad_option_with_2() {
    let sandbox = with_glider();
    let cases = [
        ("run --gens -5", 1, "negative"),
        ("run --gens 1.5", 1, "whole number"),
        ("run --board torus:0x", 1, "torus"),
        ("run --rule B9/S", 1, "B9/S"),
        ("run --rule Nonesuch", 1, "unknown rule"),
        ("run --random 101", 1, "0 to 100"),
        ("run --threads 0", 1, "from 1"),
        ("run --memory lots", 1, "512M"),
        ("run --engine warp", 1, "dense"),
        ("run --engine dense --board infinite", 1, "dense"),
        ("run missing.rle", 1, "missing.rle: there is no such file"),
        ("run .", 1, "folder"),
        ("run --script missing.rhai", 1, "missing.rhai"),
        ("run GLIDER1 --gens 1e30 --engine naive --out a.doc", 1, "extension"),
        ("run GLIDER1 --gens 1e30 --engine naive --out no/a.rle", 1, "no such folder"),
        ("run \u{1b}[2J", 1, "^[[2J"),
        ("run --gens", 2, "--gens"),
        ("run --engine", 2, "--engine"),
        ("run --speed 3", 2, "--speed"),
        ("run GLIDER1 --random 30", 2, "--random"),
        ("run --format rle", 2, "--out"),
        ("run --out - --json", 2, "--json"),
        ("convert GLIDER1", 2, "OUT"),
        ("script", 2, "FILE"),
    ];
    for (line, status, words) in cases {
        let ran = sandbox.run(&line.split(' ').collect::<Vec<_>>());
        assert_eq!((ran.status, ran.stdout.as_str()), (Some(status), ""), "{line}: {}", ran.stderr);
        ran.failure(status, words);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    let soup = ["run", "--random", "50", "--seed", "1", "--board", "torus:2000x2000", "--out", "-"];
    for arguments in [&["script", "-e", "loop { print(1) }"][..], &soup] {
        let mut child = sandbox.command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_run_a_loop_or_a_question_with_130_and_saves_nothing() {
    let sandbox = with_glider();
    for rest in ["", "loop {}", "ask(\"?\")", "sleep(1000)"] {
        sandbox.write("ready.rhai", format!("print(1); {rest}"));
        let arguments = [
            "run",
            "GLIDER1",
            "--script",
            "ready.rhai",
            "--engine",
            "dense",
            "--gens",
            "1e30",
            "--out",
            "a.rle",
        ];
        let mut child = sandbox.command(&arguments).spawn().unwrap();
        let _keyboard = child.stdin.take();
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 2]).unwrap();
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap();
        common::Ran::from(child.wait_with_output().unwrap()).failure(130, "interrupted");
        assert!(!sandbox.path("a.rle").exists());
    }
}

#[cfg(unix)]
#[test]
fn a_long_run_on_a_terminal_shows_a_progress_bar() {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};
    let sandbox = Sandbox::new();
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_foxlife"));
    command.args(["run", "--random", "30", "--engine", "naive", "--gens", "1e6"]);
    command.env("FOXLIFE_HOME", sandbox.path("home"));
    command.env("TERM", "xterm");
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let shown = std::io::BufReader::new(terminal.master.try_clone_reader().unwrap());
    let before_percent: Vec<u8> =
        shown.bytes().map_while(Result::ok).take_while(|&byte| byte != b'%').collect();
    child.kill().unwrap();
    assert!(String::from_utf8_lossy(&before_percent).contains("Generating"));
}

#[test]
fn foxlife_home_holds_every_folder() {
    let sandbox = Sandbox::new();
    let paths = sandbox.json(&["paths"]);
    for name in ["scripts", "programs", "rules", "patterns", "sessions"] {
        assert_eq!(paths[name].as_str(), sandbox.path("home").join(name).to_str());
    }
}

#[test]
fn help_completions_and_the_man_page_know_the_options() {
    let sandbox = Sandbox::new();
    for line in [
        "--help",
        "run --help",
        "completions bash",
        "completions zsh",
        "completions fish",
        "manual",
    ] {
        assert!(
            sandbox.run(&line.split(' ').collect::<Vec<_>>()).success().contains("gens"),
            "{line}"
        );
    }
}

#[test]
fn the_help_of_every_command_has_an_example_of_it() {
    let sandbox = Sandbox::new();
    let help = sandbox.run(&["--help"]).success();
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = names.filter(|&name| name != "help").collect();
    assert_eq!(commands.len(), 12, "{help}");
    for command in commands {
        let help = sandbox.run(&[command, "--help"]).success();
        let examples = help.split_once("Examples:\n").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("foxlife {command}")), "{help}");
    }
}

#[test]
fn a_destination_that_cannot_work_is_refused_before_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("folder/file", "");
    std::fs::create_dir(sandbox.path("taken.DAT")).unwrap();
    for (out, words) in
        [("folder/", "a folder"), ("taken", "taken.DAT"), ("a.png", "foxlife render")]
    {
        let endless = ["run", "glider", "--engine", "tiles", "--gens", "1e15", "--out", out];
        sandbox.run(&endless).failure(1, words);
    }
}

#[test]
fn a_long_run_that_its_format_cannot_hold_is_kept_as_a_session() {
    let sandbox = Sandbox::new();
    sandbox.write("slow.rhai", "onGeneration(|| sleep(0.3))");
    let line = "run brians-brain-ship --script slow.rhai --gens 2 --out a.dat";
    let mut command = sandbox.command(&line.split(' ').collect::<Vec<_>>());
    let ran = common::Ran::from(
        command.envs(["TMPDIR", "TMP"].map(|name| (name, sandbox.path("")))).output().unwrap(),
    );
    let error = ran.failure(1, "The game was saved as ");
    let kept = error.split("saved as ").last().unwrap().trim().trim_end_matches(" instead.");
    assert_eq!(sandbox.json(&["run", kept])["generation"], 2);
}

#[cfg(unix)]
#[test]
fn a_device_gets_rle_unless_a_format_is_named() {
    assert!(Sandbox::new().run(&["convert", "glider", "/dev/stdout"]).success().ends_with("3o!"));
}

#[test]
fn the_watcher_of_a_challenge_cannot_advance_the_game() {
    let code = "challenge(|finished| { generate(); throw `advanced` })";
    Sandbox::new().script(code).failure(1, "a hook cannot call generate");
}
