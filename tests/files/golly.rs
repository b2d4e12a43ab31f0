//! Random rules of every family on random boards, compared with bgolly cell for cell.
//!
//! Set `FOXLIFE_ROUNDS` to a number for a longer search.

use std::ops::RangeInclusive;

use crate::common::{self, Sandbox};
use crate::support::{check_all, shape_of};

struct TestRng(u64);

impl TestRng {
    fn roll(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        range.start() + (self.0 >> 33) as usize % (range.end() - range.start() + 1)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0..=choices.len() - 1)]
    }

    fn some_of(&mut self, characters: &str) -> String {
        characters.chars().filter(|_| self.roll(0..=4) < 2).collect()
    }

    /// A list of counts, each with a chance of Hensel's letters.
    fn shapes(&mut self, counts: &str) -> String {
        let letters = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];
        let entry = |count: char| {
            let neighbors = count as usize - '0' as usize;
            let chosen = self.some_of(letters[neighbors.min(8 - neighbors)]);
            let minus = if chosen.is_empty() { "" } else { self.pick(&["", "-"]) };
            format!("{count}{minus}{chosen}")
        };
        counts.chars().map(entry).collect()
    }

    /// The digits of a MAP rule, for any of its three neighborhoods.
    fn map(&mut self) -> String {
        let base64: Vec<char> =
            ('A'..='Z').chain('a'..='z').chain("0123456789+/".chars()).collect();
        (0..self.pick(&[86, 22, 6])).map(|_| self.pick(&base64)).collect()
    }

    /// A suffix, and the size of a soup that fills the board.
    fn board(&mut self) -> (String, usize, usize) {
        let widest = self.pick(&[4, 70, 70]);
        let (w, h) = (self.roll(1..=widest), self.roll(1..=widest.min(20)));
        let shift = format!("{}{}", self.pick(&["+", "-"]), self.roll(1..=25));
        let suffix = match self.roll(0..=14) {
            0 => format!(":T{w},{h}"),
            1 => format!(":P{w},{h}"),
            2 => format!(":T{w}{shift},{h}"),
            3 => format!(":T{w},{h}{shift}"),
            4 => format!(":K{w}*,{h}"),
            5 => format!(":K{w},{h}*"),
            6 => format!(":K{w}*+1,{h}"),
            7 => format!(":K{w},{h}*+1"),
            8 => format!(":C{w},{h}"),
            9 => return (format!(":S{h}"), h, h),
            10 => format!(":{}0,{h}", self.pick(&["T", "P"])),
            11 => format!(":{}{w},0", self.pick(&["T", "P"])),
            _ => String::new(),
        };
        (suffix, w, h)
    }

    fn soup(
        &mut self,
        rule: &str,
        states: usize,
        (suffix, w, h): (String, usize, usize),
    ) -> String {
        // Some soups are smaller than the board, to check where they are put.
        let [w, h] = [w, h].map(|side| side - self.pick(&[0, 0, side / 2]));
        let mut text = format!("x = {w}, y = {h}, rule = {rule}{suffix}\n");
        for _ in 0..h {
            for _ in 0..w {
                let any = self.roll(1..=states - 1);
                match self.pick(&[0, 0, 1, any]) as u8 {
                    0 => text.push('.'),
                    state @ ..=24 => text.push((b'@' + state).into()),
                    state => {
                        text.extend(
                            [b'o' + (state - 1) / 24, b'A' + (state - 1) % 24].map(char::from),
                        );
                    }
                }
            }
            text += "$\n";
        }
        text + "!\n"
    }
}

/// Runs the games that `invent` makes in both programs. Golly then goes on from what we save.
fn compare(algorithm: &str, rounds: u64, invent: impl Fn(&mut TestRng, &Sandbox) -> String + Sync) {
    if common::bgolly().is_none() {
        return;
    }
    let rounds = std::env::var("FOXLIFE_ROUNDS").map_or(rounds, |text| text.parse().unwrap());
    check_all(&Vec::from_iter(0..rounds), |&seed| {
        let (mut rng, sandbox) = (TestRng(seed.wrapping_mul(0x9e3779b97f4a7c15)), Sandbox::new());
        let game = invent(&mut rng, &sandbox);
        sandbox.write("a.rle", &game);
        let end = rng.roll(2..=13);
        let (half, end) = ((end / 2).to_string(), end.to_string());
        let expected = shape_of(&sandbox.bgolly(algorithm, "a.rle", &end, "golly.rle"));
        let header = game.lines().next().unwrap();
        assert!(sandbox.shape("a.rle", &end) == expected, "{header} differs at {end}");
        sandbox.run(&["run", "a.rle", "--gens", &half, "--out", "b.rle"]).success();
        let resumed = shape_of(&sandbox.bgolly(algorithm, "b.rle", &end, "golly.rle"));
        assert!(resumed == expected, "{header} differs when Golly resumes it");
    });
}

#[test]
fn two_state_rules_run_as_in_golly() {
    compare("QuickLife", 90, |rng, _| {
        let (counts, suffix) = rng.pick(&[("012345678", ""), ("0123456", "H"), ("01234", "V")]);
        let (birth, survival) = (rng.some_of(counts), rng.some_of(counts));
        let rule = match rng.roll(0..=6) {
            0 => format!("W{}", 2 * rng.roll(0..=127)),
            1 | 2 => format!("MAP{}", rng.map()),
            3 | 4 => format!("B{}/S{}", rng.shapes(&birth), rng.shapes(&survival)),
            _ => format!("B{birth}/S{survival}{suffix}"),
        };
        let board = rng.board();
        rng.soup(&rule, 2, board)
    });
}

#[test]
fn generations_rules_run_as_in_golly() {
    compare("Generations", 40, |rng, _| {
        let (counts, suffix) = rng.pick(&[("012345678", ""), ("0123456", "H"), ("01234", "V")]);
        let (birth, survival) = (rng.some_of(&counts[1..]), rng.some_of(counts));
        let states = rng.pick(&[3, 4, 5, 9, 60, 256]);
        let rule = match rng.roll(0..=3) {
            0 => format!("{}/{}/{states}", rng.shapes(&survival), rng.shapes(&birth)),
            1 => format!("MAPA{}/{states}", &rng.map()[1..]),
            _ => format!("{survival}/{birth}/{states}{suffix}"),
        };
        let board = rng.board();
        rng.soup(&rule, states, board)
    });
}

#[test]
fn larger_than_life_rules_run_as_in_golly() {
    compare("Larger than Life", 30, |rng, _| {
        let (range, states) = (rng.roll(1..=5), rng.pick(&[2, 2, 3, 7]));
        let (w, h) = (rng.roll(4..=40), rng.roll(4..=30));
        let suffix = rng.pick(&["", ":T", ":P"]);
        let mut span = |least: usize| {
            let low = rng.roll(least..=range * range + 1);
            format!("{low}..{}", low + rng.roll(0..=range * range))
        };
        // Golly 3.3 fills the board under B0, where later versions invert the background.
        let (survival, birth) = (span(0), span((suffix.is_empty() || states <= 2).into()));
        let (center, shape) = (rng.roll(0..=1), rng.pick(&['M', 'N', 'C']));
        let rule = format!("R{range},C{states},M{center},S{survival},B{birth},N{shape}");
        let suffix = if suffix.is_empty() { String::new() } else { format!("{suffix}{w},{h}") };
        rng.soup(&rule, states, (suffix, w, h))
    });
}

#[test]
fn rule_tables_run_as_in_golly_with_every_neighborhood_and_symmetry() {
    let kinds: Vec<(&str, usize, &str)> = [
        ("vonNeumann", 4, "none rotate4 rotate4reflect reflect_horizontal permute"),
        (
            "Moore",
            8,
            "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
        ),
        ("hexagonal", 6, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
        ("oneDimensional", 2, "none reflect permute"),
    ]
    .into_iter()
    .flat_map(|(name, size, symmetries)| symmetries.split(' ').map(move |s| (name, size, s)))
    .collect();
    compare("RuleLoader", 80, |rng, sandbox| {
        let (neighborhood, size, symmetry) = rng.pick(&kinds);
        let mut text = format!(
            "@RULE Dice\n@TABLE\nn_states:4\nneighborhood:{neighborhood}\nsymmetries:{symmetry}\n\
             var q={{3,1,2}}\nvar p={{0,2,1}}\n"
        );
        (0..=size).for_each(|site| text += &format!("var any{site}={{0,q}}\n"));
        text += &format!("{}0\n", "0,".repeat(size + 1));
        for _ in 0..10 {
            let any: Vec<String> = (0..=size).map(|site| format!("any{site}")).collect();
            let inputs: Vec<&str> =
                any.iter().map(|any| rng.pick(&[any, any, any, "0", "1", "p", "q"])).collect();
            let variable = rng.pick(&["p", "q"]);
            let is_bound = inputs.contains(&variable) && rng.pick(&[true, false]);
            let outcome = if is_bound { variable } else { rng.pick(&["0", "1", "2", "3"]) };
            text += &format!("{},{outcome}\n", inputs.join(","));
        }
        sandbox.write("Dice.rule", text);
        let board = rng.board();
        rng.soup("Dice", 4, board)
    });
}

#[test]
fn our_lifehistory_and_wireworld_run_as_gollys_do() {
    let Some(rules) = common::golly("Rules") else { return };
    for (seed, (rule, states)) in (0..).zip([("LifeHistory", 7), ("WireWorld", 4)].repeat(2)) {
        let (ours, gollys) = (Sandbox::new(), Sandbox::new());
        // Without the wall, LifeHistory's other states have room to meet.
        let soup =
            TestRng(seed).soup(rule, states - usize::from(seed == 0), (String::new(), 90, 90));
        ours.write("a.rle", &soup);
        gollys.write("a.rle", &soup);
        let file = format!("{rule}.rule");
        std::fs::copy(rules.join(&file), gollys.path(&file)).unwrap();
        let expected = shape_of(&gollys.bgolly("RuleLoader", "a.rle", "4", "out.rle"));
        assert!(ours.shape("a.rle", "4") == expected, "{rule}");
    }
}

#[test]
fn golly_reads_what_we_write_in_the_same_place_and_we_read_its_macrocell() {
    if common::bgolly().is_none() {
        return;
    }
    let games = [
        ("HashLife", "B36/S23", 2, "b.rle b.rle.gz b.mc b.mc.gz b.lif"),
        ("HashLife", "B3/S23:K151*,90", 2, "b.rle b.mc b.lif"),
        ("HashLife", "B3/S23", 2, "b.l106 b.cells"),
        ("Generations", "345/2/40:T151,90", 40, "b.rle b.mc"),
    ];
    check_all(&games, |&(algorithm, rule, states, saves)| {
        let sandbox = Sandbox::new();
        let soup = TestRng(7).soup(rule, states, (String::new(), 140, 80));
        sandbox.write("a.rle", format!("#CXRLE Pos=-71,-43\n#N Name\n#C Comment\n{soup}"));
        let expected = sandbox.report("a.rle", "9");
        for save in saves.split(' ') {
            sandbox.run(&["convert", "a.rle", save]).success();
            sandbox.bgolly(algorithm, save, "9", "golly.mc");
            assert!(sandbox.shape("golly.mc", "0") == sandbox.shape("a.rle", "9"), "{save}");
            let report = sandbox.report("golly.mc", "0");
            // Golly has no way to read a position from plaintext.
            assert!(report["bounds"] == expected["bounds"] || save == "b.cells", "{save}");
            assert_eq!(
                [&report["rule"], &report["board"]],
                [&expected["rule"], &expected["board"]]
            );
        }
    });
}

#[test]
fn golly_runs_a_scripted_rule_from_the_file_that_we_save_beside_it() {
    if common::bgolly().is_none() {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write(
        "rule.rhai",
        r#"defineRule("Odd one", 4, |cell|
            if cell.count(2) == 1 { cell.ne }
            else if cell.neighbors == 3 { 1 + cell.w % 3 }
            else { cell.s });"#,
    );
    sandbox.write("a.rle", TestRng(3).soup("//4", 4, (":T40,30".into(), 40, 30)));
    for save in ["b.rle", "b.mc"] {
        let scripted = ["run", "a.rle", "--script", "rule.rhai", "--rule", "Odd one", "--gens"];
        sandbox.run(&[&scripted[..], &["3", "--out", save]].concat()).success();
        let expected =
            shape_of(&sandbox.run(&[&scripted[..], &["12", "--out", "-"]].concat()).success());
        assert!(expected.len() > 50);
        assert!(
            shape_of(&sandbox.bgolly("RuleLoader", save, "12", "golly.rle")) == expected,
            "{save}"
        );
        assert!(sandbox.shape(save, "9") == expected, "{save}");
        std::fs::remove_file(sandbox.path("Odd_one.rule")).unwrap();
    }
}
