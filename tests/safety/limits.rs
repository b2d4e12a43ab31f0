//! Past a limit in `docs/limits.md` the refusal is clear, and comes within a cap on memory and
//! on processor time. The system kills a process that passes either.

#![cfg(target_os = "linux")]

use std::io::Write;

use crate::common::terminal::Terminal;
use crate::common::{Ran, Sandbox};
use crate::support::add_block;

fn capped(sandbox: &Sandbox, arguments: &str) -> Ran {
    sandbox.shell(&format!("ulimit -v 1000000; ulimit -t 10; exec \"$0\" {arguments}"))
}

/// A macrocell file with a glider in each corner of a square of side 2^`levels`.
fn macrocell(levels: usize) -> String {
    let branch = |level: usize| match level == levels {
        true => format!("{level} {0} {0} {0} {0}\n", level - 3),
        false => format!("{level} {} 0 0 0\n", level - 3),
    };
    "[M2]\n.*$..*$***$\n".to_string() + &(4..=levels).map(branch).collect::<String>()
}

#[test]
fn a_board_is_refused_only_when_it_or_what_is_on_it_is_too_large() {
    let sandbox = Sandbox::new();
    let largest = "--board torus:2000000000x2000000000";
    let glider = capped(&sandbox, &format!("run glider {largest} --gens 100")).success();
    assert!(glider.contains("population  5\n"), "{glider}");
    for (arguments, words) in [
        ("run --board torus:2000000001x5".into(), "at most 2,000,000,000"),
        (format!("run --random 50 {largest}"), "too large"),
        (format!("run glider {largest} --engine dense --gens 1"), "--memory"),
        ("run --random 50 --board torus:60000x60000 --gens 1".into(), "memory"),
        ("run --gens 9^9999999".into(), "100,000 digits"),
    ] {
        capped(&sandbox, &arguments).failure(1, words);
    }
}

#[test]
fn a_file_that_is_too_large_or_would_unpack_to_too_much_is_refused() {
    let sandbox = Sandbox::new();
    for (file, megabytes) in [("a.rle", 513), ("a.foxlife", 513), ("Big.rule", 65), ("a.rhai", 257)]
    {
        let hollow = std::fs::File::create(sandbox.path(file)).unwrap();
        hollow.set_len(megabytes << 20).unwrap();
    }
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    member.write_all(&[b'b'; 1 << 20]).unwrap();
    sandbox.write("a.rle.gz", member.finish().unwrap().repeat(5000));
    sandbox.write("solid.rle", "16000000o64$".repeat(100));
    sandbox.write("sparse.rle", "o64$".repeat(2_000_000));
    for (arguments, words) in [
        ("run a.rle", "a.rle: cannot read it: it holds more than the limit of 512 MiB"),
        ("run a.foxlife", "the limit of 512 MiB"),
        ("run --rule Big", "Big.rule: it holds more than the limit of 64 MiB"),
        ("script a.rhai", "the limit of 256 MiB"),
        ("run a.rle.gz", "once decompressed, it passes the limit of 512 MiB"),
        ("run solid.rle", "too much ground"),
        ("run sparse.rle", "too much ground"),
    ] {
        capped(&sandbox, arguments).failure(1, words);
    }
}

#[test]
fn a_macrocell_file_may_be_as_deep_as_the_limit_and_no_deeper() {
    let sandbox = Sandbox::new();
    sandbox.write("deep.mc", macrocell(2048));
    sandbox.write("deeper.mc", macrocell(100_000));
    capped(&sandbox, "convert deep.mc deep.foxlife").success();
    assert_eq!(sandbox.population_of("deep.foxlife"), 20);
    capped(&sandbox, "convert deep.mc a.rle").failure(1, "Save it as macrocell");
    capped(&sandbox, "run deeper.mc").failure(1, "deeper.mc:2048:1: a level is from 1 to 2048");
}

#[test]
fn a_rule_that_is_too_large_is_refused() {
    let sandbox = Sandbox::new();
    let states = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
    sandbox.write(
        "Vast.rule",
        format!(
            "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\n\
             var a={{{states}}}\nvar b=a\nvar c=a\n0,a,a,b,b,c,c,0,0,1"
        ),
    );
    sandbox.write("Tall.rule", "@TREE\nnum_states=256\nnum_neighbors=8\nnum_nodes=99999999\n");
    for (arguments, words) in [
        ("run --rule Vast", "Vast.rule:8: the rule is too large"),
        ("run --rule Tall", "Tall.rule:1: the rule is too large"),
        ("run --rule 23/3/257", "from 2 to 256"),
        ("run --rule R501,C0,M1,S1..2,B1..2,NM", "from 1 to 500"),
    ] {
        capped(&sandbox, arguments).failure(1, words);
    }
}

#[test]
fn a_script_that_goes_too_deep_or_hoards_is_stopped_within_what_the_system_allows() {
    let sandbox = Sandbox::new();
    let brackets = format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000));
    for (script, words) in [
        ("fn f(n) { f(n + 1) } f(0)", "too deeply"),
        (&brackets, "a.rhai:1"),
        ("let s = \"x\"; loop { s += s }", "allow more with --memory"),
        ("let a = []; loop { a.push(blob(100_000, 1)) }", "allow more with --memory"),
    ] {
        sandbox.write("a.rhai", script);
        capped(&sandbox, "script a.rhai").failure(1, words);
    }
}

#[test]
fn a_thin_soup_is_refused_by_the_limit_that_it_passes() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rhai", "setBoard(\"infinite\"); randomFill(50, \"a\", 0, 0, 1, 30000000)");
    capped(&sandbox, "script a.rhai").failure(1, "--memory");
    capped(&sandbox, "run --board torus:1x30000000 --random 50").failure(1, "--memory");
    capped(&sandbox, "run --board torus:1x70000000 --random 50")
        .failure(1, "the limit is 67108864 cells");
}

#[test]
fn a_picture_too_large_for_the_memory_is_refused() {
    let render = "render acorn --out a.gif --area 0,0,16384,16384 --cell-size 1 --gens 2";
    let ran = Sandbox::new().shell(&format!("ulimit -v 700000; exec \"$0\" {render}"));
    ran.failure(1, "16384x16384 pixels needs more than the memory budget");
}

#[test]
fn memory_that_the_budget_allows_and_the_system_refuses_is_no_abort() {
    capped(&Sandbox::new(), "script --memory 64G -e 'blob(2000000000)'")
        .failure(1, "the system has no more memory");
}

#[test]
fn the_screen_says_that_memory_was_refused_and_keeps_the_game_if_it_has_one() {
    let sandbox = Sandbox::new();
    let line = "ulimit -v 2000000; exec \"$0\" --memory 64G --threads 1 --board torus:80x24";
    let mut playing = Terminal::start(sandbox.screen_shell(line), 100, 25);
    playing.sees("Gen 0");
    add_block(&mut playing, 1);
    assert_eq!(playing.keys(":blob(2000000000)<Enter>").ends(), 1);
    playing.sees("the system has no more memory");
    assert_eq!(sandbox.kept_populations(), [4]);

    sandbox.write("home/scripts/greedy.rhai", "blob(2000000000);");
    let mut starting = Terminal::start(sandbox.screen_shell(line), 100, 25);
    assert_eq!(starting.ends(), 1);
    starting.sees("the system has no more memory");
}
