//! Rules that use reach, shapes, place, time, chance and blocks play as plain implementations do.

use sha2::{Digest, Sha256};

use crate::closure_grammar::{DEFINITIONS, MODULE, random_rule};
use crate::common::{Ran, Sandbox};

const WIDTH: i64 = 38;
const HEIGHT: i64 = 24;
const GENERATIONS: i64 = 5;
#[cfg(not(target_arch = "aarch64"))]
const INSTRUCTION_SETS: [&str; 3] = ["portable", "avx2", "avx512"];
#[cfg(target_arch = "aarch64")]
const INSTRUCTION_SETS: [&str; 2] = ["portable", "neon"];

/// One cell of a torus.
struct Place<'a> {
    cells: &'a [i64],
    x: i64,
    y: i64,
    generation: i64,
    draws: u32,
}

impl Place<'_> {
    fn at(&self, dx: i64, dy: i64) -> i64 {
        let (x, y) = ((self.x + dx).rem_euclid(WIDTH), (self.y + dy).rem_euclid(HEIGHT));
        self.cells[(y * WIDTH + x) as usize]
    }

    fn around(&self, range: i64) -> impl Iterator<Item = i64> {
        let offsets = (-range..=range).flat_map(move |x| (-range..=range).map(move |y| (x, y)));
        offsets.filter(|&offset| offset != (0, 0)).map(|(dx, dy)| self.at(dx, dy))
    }

    fn count(&self, state: i64) -> i64 {
        self.around(1).filter(|&found| found == state).count() as i64
    }

    /// The cell's next random number under the seed "fox". Saved games depend on this formula.
    fn random(&mut self) -> f64 {
        let mix = |value: u64| {
            let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            value ^ value >> 31
        };
        let seed = u64::from_le_bytes(Sha256::digest("fox")[..8].try_into().unwrap());
        let key = mix(mix(seed.wrapping_add(self.generation as u64)).wrapping_add(self.y as u64));
        let value = self.draws.wrapping_mul(0x9e37_79b9).wrapping_add(self.x as u32);
        let value = value.wrapping_add(key as u32);
        let value = (value ^ value >> 16).wrapping_mul(0x21f0_aaad) ^ (key >> 32) as u32;
        let value = (value ^ value >> 15).wrapping_mul(0x735a_2d97);
        self.draws += 1;
        f64::from(value ^ value >> 15) / 2f64.powi(32)
    }
}

/// A script that plays the rule "R" on a soup, and prints the states before and after.
fn game_of(definition: &str, board: &str) -> String {
    format!(
        r#"{definition};
        fn show() {{
            let all = [];
            for y in 0..{HEIGHT} {{ for x in 0..{WIDTH} {{ all.push(getCell(x, y)) }} }}
            print(all)
        }}
        newGame("{board}:{WIDTH}x{HEIGHT}", "R"); setGameSeed("fox"); seedRandom(1);
        for y in 0..{HEIGHT} {{ for x in 0..{WIDTH} {{
            if states() == 2 || chance(0.7) {{ setCell(x, y, random(states())) }}
        }} }}
        show(); generate({GENERATIONS}); show()"#
    )
}

/// What a script that must succeed prints, and its warnings.
fn run_with(sandbox: &Sandbox, instruction_set: &str, code: &str) -> (String, String) {
    let mut command = sandbox.command(&["script", "-e", code]);
    let output = command.env("FOXLIFE_SIMD", instruction_set).output().unwrap();
    let ran = Ran::from(output);
    (ran.success(), ran.stderr)
}

#[track_caller]
fn assert_plays_as(definition: &str, plain: fn(&mut Place) -> i64) {
    for set in INSTRUCTION_SETS {
        let (printed, warnings) = run_with(&Sandbox::new(), set, &game_of(definition, "torus"));
        assert_eq!(warnings, "");
        let grids: Vec<Vec<i64>> =
            printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let mut cells = grids[0].clone();
        for generation in 0..GENERATIONS {
            let place = |index| {
                let (x, y) = (index % WIDTH, index / WIDTH);
                Place { cells: &cells, x, y, generation, draws: 0 }
            };
            cells = (0..WIDTH * HEIGHT).map(|index| plain(&mut place(index))).collect();
        }
        assert!(cells != grids[0] && cells.iter().any(|&state| state != cells[0]));
        assert!(cells == grids[1], "with {set}");
    }
}

#[test]
fn a_forest_grows_and_burns_by_chance() {
    let rule = r##"defineRule("R", ["ground", #{ name: "tree", color: "green" },
        #{ name: "fire", color: "#ff4000" }], |cell| switch cell.state {
            0 => if chance(0.01) { 1 } else { 0 },
            1 => if cell.count(2) > 0 || chance(0.0001) { 2 } else { 1 },
            _ => 0,
        })"##;
    assert_plays_as(rule, |cell| match cell.at(0, 0) {
        0 => (cell.random() < 0.01).into(),
        1 => 1 + i64::from(cell.count(2) > 0 || cell.random() < 0.0001),
        _ => 0,
    });
}

#[test]
fn a_voter_follows_a_random_neighbor() {
    assert_plays_as(r#"defineRule("R", |alive, neighbors| random(8) < neighbors)"#, |cell| {
        (((cell.random() * 8.0) as i64) < cell.count(1)).into()
    });
}

#[test]
fn draws_are_numbered_as_they_happen() {
    let rule = r#"defineRule("R", 9, |cell| {
        if cell.n > 4 { chance(0); } else if cell.w > 4 { chance(1); random(); }
        cell.at(random(5) - 2, if chance(cell.state / 8.0) { 1 } else { 0 })
    })"#;
    assert_plays_as(rule, |cell| {
        cell.draws = if cell.at(0, -1) > 4 { 1 } else { 2 * u32::from(cell.at(-1, 0) > 4) };
        let dx = (cell.random() * 5.0) as i64 - 2;
        let dy = cell.random() < cell.at(0, 0) as f64 / 8.0;
        cell.at(dx, dy.into())
    });
}

#[test]
fn fourteen_states_chase_each_other() {
    let rule = r#"defineRule("R", 14, |cell| {
        let next = (cell.state + 1) % 14;
        if next in [cell.n, cell.e, cell.s, cell.w] { next } else { cell.state }
    })"#;
    assert_plays_as(rule, |cell| {
        let next = (cell.at(0, 0) + 1) % 14;
        let sides = [cell.at(0, -1), cell.at(1, 0), cell.at(0, 1), cell.at(-1, 0)];
        if sides.contains(&next) { next } else { cell.at(0, 0) }
    });
}

#[test]
fn a_rug_averages_256_states() {
    assert_plays_as(r#"defineRule("R", 256, |cell| (cell.sum() / 8 + 1) % 256)"#, |cell| {
        (cell.around(1).sum::<i64>() / 8 + 1) % 256
    });
}

#[test]
fn a_knight_counts_its_moves() {
    let rule = r#"
        const KNIGHT = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
        defineRule("R", |cell| {
            let count = 0;
            for step in KNIGHT {
                count += cell.at(step[0], step[1]);
            }
            count == 3 || (count == 2 && cell.state == 1)
        })"#;
    assert_plays_as(rule, |cell| {
        let offsets = (-2..=2i64).flat_map(|dx| (-2..=2).map(move |dy| (dx, dy)));
        let moves = offsets.filter(|(dx, dy)| (dx * dy).abs() == 2);
        let count: i64 = moves.map(|(dx, dy)| cell.at(dx, dy)).sum();
        (count == 3 || count == 2 && cell.at(0, 0) == 1).into()
    });
}

#[test]
fn bugs_count_a_large_square_and_are_larger_than_life() {
    let rule = r#"defineRule("R", |cell| {
        let count = cell.count(1, moore(5));
        if cell.state == 1 { count in 33..=57 } else { count in 34..=45 }
    })"#;
    assert_plays_as(rule, |cell| {
        let span = if cell.at(0, 0) == 1 { 33..=57 } else { 34..=45 };
        span.contains(&cell.around(5).sum::<i64>()).into()
    });
    let printed = Sandbox::new().prints(&format!("{rule}; print(ruleOf(\"R\"))"));
    assert!(["R5,C0,M1,S34..58,B34..45,NM", "R5,C0,M0,S33..57,B34..45,NM"].contains(&&*printed));
}

#[test]
fn a_rule_may_know_the_generation_and_its_place() {
    let rule = r#"defineRule("R", |cell| if cell.generation % 2 == 0 { cell.neighbors == 2 }
        else { cell.neighbors in 3..=4 })"#;
    assert_plays_as(rule, |cell| {
        let span = if cell.generation % 2 == 0 { 2..=2 } else { 3..=4 };
        span.contains(&cell.count(1)).into()
    });
    let rule =
        r#"defineRule("R", 5, |cell| abs(cell.w + cell.x + 2 * cell.y + cell.generation) % 5)"#;
    assert_plays_as(rule, |cell| (cell.at(-1, 0) + cell.x + 2 * cell.y + cell.generation) % 5);
}

#[test]
fn billiard_balls_move_in_blocks() {
    let rule = r#"defineBlockRule("R", 2, |block| {
        let balls = block.reduce(|sum, state| sum + state, 0);
        if balls == 1 {
            [block[3], block[2], block[1], block[0]]
        } else if balls == 2 && block[0] == block[3] {
            [block[1], block[0], block[3], block[2]]
        } else {
            block
        }
    })"#;
    assert_plays_as(rule, |cell| {
        let toward_partner = |coordinate: i64| 1 - 2 * ((coordinate + cell.generation) % 2);
        let (dx, dy) = (toward_partner(cell.x), toward_partner(cell.y));
        let (own, beside, opposite) = (cell.at(0, 0), cell.at(dx, 0), cell.at(dx, dy));
        match own + beside + opposite + cell.at(0, dy) {
            1 => opposite,
            2 if own == opposite => beside,
            _ => own,
        }
    });
}

#[test]
fn random_closures_play_alike_with_every_instruction_set() {
    let sandbox = Sandbox::new();
    sandbox.write("m.rhai", MODULE);
    for seed in 300..316 {
        let definition = format!("import \"m\" as m; {DEFINITIONS} {}", random_rule(seed));
        // Blocks do not fit across a twisted edge.
        let boards = if definition.contains("defineBlockRule") { 2 } else { 3 };
        let code = game_of(&definition, ["torus", "bounded", "klein"][seed as usize % boards]);
        let games = INSTRUCTION_SETS.map(|set| run_with(&sandbox, set, &code).0);
        assert!(games.iter().all(|game| *game == games[0]), "{definition}");
    }
}
