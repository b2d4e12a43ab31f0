//! The rules of the gallery: each goes by its name, and does what its script says.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;

use crate::common::{Sandbox, project};

/// Each rule's name, and how many states it has.
const RULES: [(&str, u16); 13] = [
    ("Billiards", 2),
    ("Bosco", 2),
    ("Cyclic", 12),
    ("Epidemic", 3),
    ("Falling sand", 3),
    ("Forest", 3),
    ("Frost", 3),
    ("Hodgepodge", 101),
    ("Ising", 2),
    ("Langton's ant", 10),
    ("Rock paper scissors", 3),
    ("Sandpile", 8),
    ("Voter", 2),
];

const HELPERS: &str = "
    fn counts() { stateNames().map(|name, state| population(state)) }
    fn grid() {
        let rows = [];
        for y in 0..32 { rows.push([]); for x in 0..40 { rows[y].push(getCell(x, y)) } }
        rows
    }";

/// The states of a 40x32 board, in rows.
type Grid = Vec<Vec<i32>>;

/// The value of `code`, which runs after a script of the gallery has set up a 40x32 board.
fn after_start<T: DeserializeOwned>(file: &str, code: &str) -> T {
    let printed = Sandbox::new().prints(&format!(
        r#"import "gallery/{file}" as script; {HELPERS}
        setGameSeed("monday"); script::setUp(40, 32); print({{ {code} }})"#
    ));
    serde_json::from_str(&printed).unwrap()
}

/// Checks a generation against `next`, which takes a cell's state, its four nearest neighbors on
/// a torus and all eight.
fn assert_step(file: &str, generation: u32, next: impl Fn(i32, &[i32], &[i32]) -> i32) {
    let code = format!("generate({generation}); let before = grid(); generate(); [before, grid()]");
    let [before, after]: [Grid; 2] = after_start(file, &code);
    assert_ne!(before, after);
    for (x, y) in (0..32).flat_map(|y| (0..40).map(move |x| (x, y))) {
        let around = [(0, 31), (1, 0), (0, 1), (39, 0), (1, 31), (1, 1), (39, 1), (39, 31)]
            .map(|(dx, dy)| before[(y + dy) % 32][(x + dx) % 40]);
        assert_eq!(after[y][x], next(before[y][x], &around[..4], &around), "({x}, {y})");
    }
}

/// How many cells differ from the next one in their row.
fn borders(grid: &Grid) -> usize {
    grid.iter().flat_map(|row| row.windows(2)).filter(|pair| pair[0] != pair[1]).count()
}

#[test]
fn every_rule_goes_by_its_name_in_the_shell() {
    assert_eq!(project("scripts/gallery").read_dir().unwrap().count(), RULES.len());
    for (name, states) in RULES {
        let code = "generate(2); print([states(), generation()])";
        let ran = Sandbox::new().run(&["script", "--rule", name, "--random", "40", "-e", code]);
        assert_eq!(ran.success(), format!("[{states}, 2]"), "{name}");
        assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    }
}

#[test]
fn a_users_rule_keeps_a_name_that_the_gallery_has_too() {
    let code = r#"print(ruleOf("Forest"));
        defineRule("Forest", |alive, neighbors| !alive && neighbors == 2); print(ruleOf("Forest"))"#;
    assert_eq!(Sandbox::new().prints(code), "Forest\nB2/S");
}

#[test]
fn a_session_under_a_users_rule_of_such_a_name_opens_without_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.prints(
        r#"defineRule("Forest", 5, |cell| cell.at(2, 0)); setRule("Forest"); save("own.foxlife")"#,
    );
    let ran = sandbox.script(r#"load("own.foxlife"); print(states())"#);
    assert_eq!((&*ran.success(), &*ran.stderr), ("5", ""));
}

#[test]
fn no_billiard_ball_is_lost_and_a_lone_one_flies_along_a_diagonal() {
    let [before, after, width]: [u32; 3] = after_start(
        "billiards",
        "let balls = population(); generate(101); [balls, population(), bounds().width]",
    );
    assert!(before > 50 && after == before && width > 30, "{before} {after} {width}");
    let lone = "clearBoard(); setCell(4, 6, 1); generate(9); cells()";
    assert_eq!(after_start::<Grid>("billiards", lone), [[13, 15]]);
}

#[test]
fn bosco_is_larger_than_life_and_returns_every_166_generations() {
    let code = "let bug = cells(); let returns = [];
        for step in 1..=166 { generate(); if cells() == bug { returns.push(step) } }
        [rule(), returns]";
    let (rule, returns): (String, Vec<u32>) = after_start("bosco", code);
    assert_eq!((&*rule, returns), ("R5,C0,M1,S34..58,B34..45,NM", vec![166]));
}

#[test]
fn a_cyclic_color_is_eaten_by_the_next() {
    assert_step("cyclic", 5, |state, sides, _| {
        let next = (state + 1) % 12;
        if sides.contains(&next) { next } else { state }
    });
}

#[test]
fn hodgepodge_cells_sicken_and_are_then_well_again() {
    assert_step("hodgepodge", 5, |state, _, around| {
        let ill = around.iter().filter(|&&other| other == 100).count() as i32;
        let infected = around.iter().filter(|other| (1..100).contains(*other)).count() as i32;
        match state {
            0 => infected / 3 + ill / 3,
            100 => 0,
            _ => 100.min((state + around.iter().sum::<i32>()) / (infected + ill + 1) + 28),
        }
    });
}

#[test]
fn an_epidemic_spreads_from_its_first_cases_and_never_from_nothing() {
    let code = "let first = counts(); generate(60); let later = counts();
        clearBoard(); generate(20); [first, later, counts()]";
    let [first, later, cleared]: [[u32; 3]; 3] = after_start("epidemic", code);
    assert!(first[1] < 20 && later[2] > 400, "{first:?} {later:?}");
    assert_eq!(cleared, [1280, 0, 0]);
}

#[test]
fn sand_falls_a_cell_at_a_time_and_none_is_lost() {
    let code = "let first = counts(); generate(200); [first, counts()]";
    let [first, later]: [[u32; 3]; 2] = after_start("falling-sand", code);
    assert!(first == later && first[1] > 100 && first[2] > 10, "{first:?} {later:?}");
    let grain = "clearBoard(); setCell(4, 2, 1); for x in 0..40 { setCell(x, 20, 2) }
        generate(9); let falling = cells()[0]; generate(50); [falling, cells()[0]]";
    assert_eq!(after_start::<Grid>("falling-sand", grain), [[4, 11], [4, 19]]);
}

#[test]
fn fire_runs_through_a_wood_which_then_grows_again() {
    let code = "randomFill([0, 1]); setCell(20, 16, 2); generate(2); let burning = counts();
        generate(23); let burnt = counts(); generate(25); [burning, burnt, counts()]";
    let [burning, burnt, grown]: [[u32; 3]; 3] = after_start("forest", code);
    assert_eq!(burning, [9, 1255, 16]);
    assert!(burnt[1] < 200 && grown[1] > burnt[1], "{burnt:?} {grown:?}");
}

#[test]
fn frost_turns_vapor_into_as_much_ice() {
    let code = "let first = counts(); generate(300); [first, counts()]";
    let [first, later]: [[u32; 3]; 2] = after_start("frost", code);
    assert!(first[0] == later[0] && first[2] == 1 && later[2] > 50, "{first:?} {later:?}");
}

#[test]
fn magnets_voters_and_hand_signs_gather_into_regions() {
    for file in ["ising", "voter", "rock-paper-scissors"] {
        let code = "let first = grid(); generate(100); [first, grid()]";
        let [first, later] = after_start::<[Grid; 2]>(file, code).map(|grid| borders(&grid));
        assert!(later > 0 && later < first * 2 / 3, "{file}: from {first} to {later}");
    }
}

#[test]
fn the_ant_leaves_the_cells_that_a_plain_ant_would() {
    let (mut marks, mut at, mut step) = (BTreeSet::new(), [0, 0], [0, -1]);
    for _ in 0..11_000 {
        let was_marked = marks.remove(&at);
        marks.extend((!was_marked).then_some(at));
        step = if was_marked { [step[1], -step[0]] } else { [-step[1], step[0]] };
        at = [at[0] + step[0], at[1] + step[1]];
    }
    marks.remove(&at);
    let code = "generate(11000);
        [cells().filter(|c| getCell(c[0], c[1]) == 1), cells().filter(|c| getCell(c[0], c[1]) > 1)]";
    let found: [BTreeSet<[i32; 2]>; 2] = after_start("langtons-ant", code);
    assert_eq!(found, [marks, BTreeSet::from([at])]);
}

#[test]
fn a_sandpile_loses_grains_only_over_the_edge_and_comes_to_rest() {
    let grains = |counts: [usize; 8]| (0..8).map(|height| height * counts[height]).sum::<usize>();
    let code = "generate(); let first = counts(); generate(1500); let last = counts();
        clearBoard(); randomFill([0, 0, 0, 0, 0, 0, 0, 1], (), 16, 12, 8, 8); generate(200);
        [first, last, counts()]";
    let [first, last, heap]: [[usize; 8]; 3] = after_start("sandpile", code);
    assert_eq!(grains(first), 6 * 40 * 32 - 2 * (40 + 32));
    assert_eq!(grains(heap), 7 * 64);
    assert_eq!([&last[4..], &heap[4..]], [[0; 4]; 2]);
}
