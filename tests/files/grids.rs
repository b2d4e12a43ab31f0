//! Grids between foxlife and NumPy or pandas, and in scripts.

use crate::common::{Ran, Sandbox, python_with};

const GLIDER: &str = "0,0,0,0,0,0\n0,0,1,0,0,0\n0,0,0,1,0,0\n0,1,1,1,0,0\n0,0,0,0,0,0\n";

/// Runs Python in the sandbox, with a function `foxlife` that takes a command line.
fn python(code: &str) {
    const START: &str = "
import json, subprocess, sys
import numpy as np, pandas as pd
def foxlife(line):
    ran = subprocess.run([sys.argv[1], *line.split()], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, ''), (line, ran.stderr)
random = np.random.default_rng(1)
";
    let Some(mut python) = python_with("pandas") else { return };
    let sandbox = Sandbox::new();
    python.args(["-c", &format!("{START}{code}"), env!("CARGO_BIN_EXE_foxlife")]);
    python.current_dir(sandbox.path("")).env("FOXLIFE_HOME", sandbox.path("home"));
    Ran::from(python.output().unwrap()).success();
}

#[test]
fn a_result_lines_up_with_numpys_own_in_every_format() {
    python(
        "
grid = np.pad(random.integers(0, 2, (9, 70)), ((3, 2), (1, 4)))
np.savetxt('start.txt', grid)
for _ in range(5):
    near = sum(np.roll(grid, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)) - grid
    grid = ((near == 3) | (near == 2) & (grid == 1)).astype(int)
for out in ['a.csv', 'a.json', 'a.npy', 'points.csv --format points']:
    foxlife(f'run start.txt --board torus:75x14 --gens 5 --out {out}')
assert np.load('a.npy').dtype == np.uint8
for ours in [np.load('a.npy'), np.loadtxt('a.csv', delimiter=','), json.load(open('a.json')),
             pd.read_csv('a.csv', header=None), pd.read_json('a.json')]:
    assert np.array_equal(ours, grid)
points = pd.read_csv('points.csv')
assert np.array_equal(points[['y', 'x']], np.argwhere(grid)) and set(points.state) == {1}
",
    );
}

#[test]
fn what_numpy_and_pandas_write_reads_as_their_array() {
    python(
        "
def check(name, grid, rule):
    foxlife(f'convert {name} out.npy --rule {rule} --board bounded:7x5')
    assert np.array_equal(np.load('out.npy'), grid), open(name, 'rb').read()
for states, rule in [(2, 'B3/S23'), (100, '//100')]:
    grid = random.integers(0, states, (5, 7))
    for kind in '?' * (states == 2) + 'bBhHiIqQefdg':
        for array in [grid.astype('<' + kind), np.asfortranarray(grid.astype('>' + kind))]:
            np.save('in.npy', array)
            check('in.npy', grid, rule)
    frame = pd.DataFrame(grid)
    texts = [str(grid), repr(grid.astype('u1')), str(grid * 1.0), str(grid.tolist()), str(frame),
             frame.to_csv(), frame.to_csv(header=False, index=False, sep='\\t'),
             frame.astype(float).to_csv(sep=';', decimal=','), frame.to_json(orient='values'),
             frame.add_prefix('c').to_csv(quoting=1), json.dumps(grid.tolist(), indent=2)]
    if states == 2:
        texts += [frame.to_csv(index=False), frame.to_csv(header=False), repr(grid == 1),
                  (frame == 1).to_csv(), frame.where(frame == 1).to_csv()]
    for text in texts:
        open('in.txt', 'w').write(text)
        check('in.txt', grid, rule)
",
    );
}

#[test]
fn a_grids_margins_count_on_a_board_and_an_endless_one_gives_the_bounds() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", GLIDER);
    let on = |board| sandbox.run(&["convert", "a.csv", "-", "--format", "grid", "--board", board]);
    assert_eq!(on("torus:6x5").stdout, GLIDER);
    assert_eq!(on("infinite").stdout, "0,1,0\n0,0,1\n1,1,1\n");
    assert_eq!(on("T4,0").status, Some(1));
    on("torus:5x6").failure(1, "6 cells wide and 5 high, which does not fit on torus:5x6");
    on("torus:100000x100000").failure(1, "is too large");
}

#[test]
fn a_script_saves_and_loads_cells_under_a_rule_that_no_pattern_file_holds() {
    let printed = Sandbox::new().prints(
        r#"
        defineRule("Noise", 3, |cell| random(3));
        newGame("torus:6x5");
        setRule("Noise");
        generate(1);
        let before = readText(save("before.csv"));
        save("a.npy"); save("a.json"); save("a.txt", "points");
        for name in ["before.csv", "a.npy", "a.json", "a.txt"] {
            generate(1);
            load(name);
            print(`${readText(save("after.csv")) == before} ${rule()} ${board()}`);
        }
        writeText("bad.csv", "0,1,0,0\n0,3,0,0");
        try { load("bad.csv") } catch (cause) { print(`${cause}`.contains("bad.csv:2:3")) }
        print(readText(save("after.csv")) == before && before.contains("2"));
        writeText("pairs.txt", "0 1\n1 0");
        clearBoard();
        setRule("B3/S23");
        load("pairs.txt", "grid");
        print(`${getCell(1, 0)} ${board()}`);
        "#,
    );
    assert_eq!(printed, "true Noise torus:6x5\n".repeat(4) + "true\ntrue\n1 infinite");
}

#[test]
fn text_that_resembles_a_grid_or_its_labels_keeps_its_meaning() {
    let sandbox = Sandbox::new();
    for (name, text, rle) in [
        ("a.cells", "Speed: (1,1)c/4 diagonal\n.O.\n..O\nOOO\n", "bo$2bo$3o!"),
        ("b.cells", "Reference: [1]\n.O.\n..O\nOOO\n", "bo$2bo$3o!"),
        ("c.txt", "Speed: (1,1)c/4 diagonal\nbo$2bo$3o!\n", "bo$2bo$3o!"),
        ("d.txt", "# row,col\n0,0\n0,2\n1,3\n", "obo$3bo!"),
        ("e.txt", "111\n101\n111\n", "3o$obo$3o!"),
        ("f.csv", "0,1,2,3\n1,1,0,0\n0,0,1,0\n", "2o$2bo!"),
        ("g", "|1|\n|1|\n", "3o$3o!"),
    ] {
        sandbox.write(name, text);
        let printed = sandbox.script(&format!(r#"print(readPattern("{name}").rle)"#)).success();
        assert_eq!(printed.trim().lines().last(), Some(rle), "{name}");
    }
}

#[test]
fn a_grid_that_may_be_misread_is_refused_or_gets_a_warning() {
    let sandbox = Sandbox::new();
    let convert = |text: &str, board| {
        sandbox.write("a.csv", text);
        sandbox.run(&["convert", "a.csv", "-", "--format", "grid", "--board", board])
    };
    convert("O,X,O\nO,O,X\nX,X,X\n", "torus:3x3").failure(1, "both O and X");
    convert("2,3,4,5\n0,1,0,0\n1,0,1,0\n", "torus:4x3").failure(1, "a.csv:1:1");
    assert!(convert(",,,\n1,0,1,0\n0,1,0,0\n", "torus:4x3").stderr.contains("blank row"));
    assert_eq!(convert("0,1\n1,0\n1,1\n", "torus:2x3").success().trim(), "0,1\n1,0\n1,1");
    sandbox.write("a.dat", "0.0e+00 1.0e+00 1.0e+00 1.0e+00\n1.0e+00 0.0e+00 1.0e+00 1.0e+00\n");
    assert!(sandbox.run(&["run", "a.dat", "--gens", "0"]).stderr.contains("--from grid"));
    sandbox.run(&["run", "a.dat", "--gens", "0", "--board", "torus:4x2"]).failure(1, "--from grid");
    sandbox.run(&["convert", "glider", "a.npy"]).success();
    sandbox.run(&["convert", "a.npy", "b.rle", "--from", "points"]).failure(1, "np.savetxt");
    sandbox.run(&["convert", "a.npy", "b.rle", "--from", "grid"]).success();
}
