//! Writes random rules that use every construct a rule may. None of them can fail for any cell.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// The furthest that one of these rules sees.
pub const REACH: i64 = 3;

/// What the rules import as `m`.
pub const MODULE: &str = "export const OFFSET = 3;
    private fn half(n) { n / 2 }
    fn mix(a, b) { if a > b { return half(a); } half(b) + 1 }";

/// The helpers and captured values that the rules use. `m` must be imported already.
pub const DEFINITIONS: &str = r#"
    fn clip(n, low, high) { if n < low { return low; } if n > high { high } else { n } }
    fn triangle(n) { if n == 0 { 0 } else { n + triangle(n - 1) } }
    fn twice(f, n) { f.call(f.call(n)) }
    const TABLE = [3, 0, -2, 7, 1];
    const GRID = [[1, 2, 0], [5, -1, 4]];
    let scale = 2;
    let weights = #{ a: 1, b: -2, c: 4 };
    let shifted = |n| n + scale;
"#;

/// In a template, each of these stands for a random expression: `$i` an integer, `$b` a boolean,
/// `$f` a float, `$a` an array of three integers, `$k` a small constant, `$s` a state, `$d` an
/// offset and `$h` a shape.
const INTEGERS: &[&str] = &[
    "($i + $i)",
    "($i - $i)",
    "($i * $i % 101)",
    "($i / ($k + 1))",
    "($i % (abs($i) + 1))",
    "({ let d = $i; if d != 0 { $i / d } else { 1 } })",
    "(-($i))",
    "($i & $i)",
    "($i | $i)",
    "($i ^ $i)",
    "($i << $k)",
    "($i >> $k)",
    "(($i % 5) ** 2)",
    "min($i, $i)",
    "max($i, $i)",
    "abs($i)",
    "sign($i)",
    "(if $b { $i } else { $i })",
    "(if $b { $i } else if $b { $i } else { $i })",
    "(switch $i { 0 => $i, 1 | 2 => $i, 3..6 => $i, _ => $i })",
    "(switch $i { 1 if $b => $i, -1 => $i, _ => $k })",
    "(switch $b { true => $i, false => $i })",
    "TABLE[$i % 5]",
    "GRID[$i & 1][abs($i) % 3]",
    "weights.b",
    "weights[[\"a\", \"b\", \"c\"][abs($i) % 3]]",
    "(#{ p: $i, q: $i }).q",
    "$a[abs($i) % 3]",
    "$a.reduce(|sum, item| sum + item, $k)",
    "$a.filter(|item| item > $k).len()",
    "$a.filter(|item| item % 2 == 0).reduce(|sum, item| sum + item, 0)",
    "$a.pop()",
    "({ let list = $a; list.sort(); list[1] })",
    "({ let list = $a; list.sort(|p, q| p % 3 - q % 2); list[0] })",
    "({ let list = $a; list.sort(|p, q| p >= q); list[2] })",
    "clip($i, -2, $k)",
    "triangle($k)",
    "twice(shifted, $i)",
    "shifted.call($i)",
    "m::mix($i, $i)",
    "$f.to_int()",
    "$f.floor().to_int()",
    "$f.round().to_int()",
];
const BOOLEANS: &[&str] = &[
    "($i == $i)",
    "($i != $i)",
    "($i < $i)",
    "($i >= $k)",
    "($i > $i)",
    "($f <= $f)",
    "($f > $i)",
    "($b && $b)",
    "($b || $b)",
    "($b ^ $b)",
    "(!$b)",
    "($i in 1..4)",
    "($i in 2..=$k)",
    "($i in $a)",
    "($i !in TABLE)",
    "({ let list = $a; list.pop() in list })",
    "$a.some(|item| item == $k)",
    "$a.all(|item| item < $k)",
];
const FLOATS: &[&str] = &[
    "($i * 0.37)",
    "($i.to_float() / 3.0)",
    "($f + $f)",
    "($f - $i)",
    "abs($f)",
    "abs($f).sqrt()",
    "max($f, $f)",
    "(if $b { $f } else { 0.5 })",
];
const ARRAYS: &[&str] = &["[$i, $i, $k]", "[$k, $i, $i].map(|item| item * 2 - $k)"];
const STATEMENTS: &[&str] = &[
    "u = $i % 53;",
    "v += $i % 11;",
    "if $b { u += 1; } else { v -= $k; }",
    "if $b { return $s; }",
    "{ const K = $k; let u = $i; v = (v + u * K) % 31; }",
    "for i in 0..3 { u = (u + i * $i) % 47; }",
    "for (item, i) in $a { if item == $k { continue; } v += i; }",
    "for item in $a { if item > $k { break; } u += 1; }",
    "for item in $a { if item == 7 { return $s; } }",
    "{ let i = 0; while i < 3 { v = (v + $i) % 29; i += 1; } }",
    "{ let i = 0; loop { i += 1; if i > 2 || $b { break; } u += i; } }",
    "{ let i = 0; do { i += 1; if i < 3 && $b { continue; } u += i; } while i < 2; }",
    "{ let i = 0; do { i += 1; if $b { break; } v += 1; } until i > 1; }",
    "{ let list = $a; push(list, list.pop() % 7); u += list.len() + list[-1]; }",
    "{ let tally = [0, 0, 0]; tally[abs($i) % 3] += 2; tally.push($i); u += tally[1] + tally[-1] % 5; }",
    "{ let pair = #{ p: 1, q: 2 }; if $b { pair.p = $i % 9; } v += pair.p * pair.q; }",
    "switch $i { 0 => { u += 2; } 1 => { v = $k; } _ => {} }",
];
const SHAPES: &[&str] = &[
    "moore(2)",
    "vonNeumann(3)",
    "hexagonal(1)",
    "circle(2)",
    "[[0, 0, 2], [$d, $d, -3], [$d, $d]]",
];

const CONSTANTS: &[&str] = &["$k", "scale", "m::OFFSET", "u", "v"];
const COUNTED: &[&str] = &["neighbors", "neighbors", "(if alive { 1 } else { 0 })"];
const NEAR: &[&str] = &["cell.state", "cell.n", "cell.se", "cell.neighbors", "cell.at(-1, 0)"];
const FAR: &[&str] = &[
    "cell.at($d, $d)",
    "cell.at(cell.w % 3 - 1, cell.state % 2)",
    "cell.count($s)",
    "cell.count(cell.state)",
    "cell.count($s, $h)",
    "cell.sum()",
    "cell.sum($h)",
];
const PLACE_AND_TIME: &[&str] =
    &["(cell.x % 3)", "((cell.x + cell.y) & 1)", "(cell.generation % 3)"];
const BLOCK: &[&str] = &["block[0]", "block[1]", "block[2]", "block[-1]", "block[block[0] % 4]"];
const CHANCE: &[&str] = &[
    "random(4)",
    "random(abs(u) + 1)",
    "(if chance(0.3) { 1 } else { 0 })",
    "(if chance(v / 8.0) { 2 } else { 0 })",
    "(random() * 5.0).to_int()",
];

struct ClosureWriter {
    rng: SplitMix64,
    states: usize,
    /// The integers that are made of no others.
    leaves: Vec<&'static str>,
}

/// A call that defines the rule "R". Every fourth seed gives one that the prober can compile.
pub fn random_rule(seed: u64) -> String {
    let rng = SplitMix64::seed_from_u64(seed);
    let mut writer = ClosureWriter { rng, states: 2, leaves: CONSTANTS.into() };
    let body = "let u = 1; let v = 2; $t $t $t let next = abs($i + u + v);";
    let (states, leaves, verb, parameters): (&[usize], &[&[&str]], _, _) = match seed % 8 {
        0 => (&[2], &[COUNTED, COUNTED], "defineRule", "alive, neighbors"),
        4 => (&[2, 3], &[NEAR, NEAR], "defineRule", "cell"),
        1 => (&[2, 3, 7], &[BLOCK, BLOCK], "defineBlockRule", "block"),
        5 => (&[2, 4], &[BLOCK, BLOCK, CHANCE], "defineBlockRule", "block"),
        2 => (&[2, 5, 256], &[NEAR, FAR], "defineRule", "cell"),
        6 => (&[2, 3, 14], &[NEAR, FAR, PLACE_AND_TIME], "defineRule", "cell"),
        _ => (&[2, 3, 200], &[NEAR, FAR, PLACE_AND_TIME, CHANCE], "defineRule", "cell"),
    };
    let states = writer.pick(states);
    writer.states = states;
    writer.leaves.extend(leaves.concat());
    let template = match parameters {
        "block" => format!(
            "{} [next % {states}, block[2], block[next % 4], abs($i) % {states}]",
            body.replace("$t", "$u")
        ),
        // Nothing comes from nothing in half of these, so that they can run on an endless board.
        "cell" if writer.pick(&[false, true]) => {
            format!("if cell.state + cell.sum() == 0 {{ return 0; }} {body} next % {states}")
        }
        _ => format!("{body} next % {states}"),
    };
    format!("{verb}(\"R\", {states}, |{parameters}| {{ {} }});", writer.fill(&template, 3))
}

impl ClosureWriter {
    fn below(&mut self, limit: usize) -> usize {
        (self.rng.next_u64() % limit as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// The template with an expression, nested at most so deeply, for each placeholder. `$t` is
    /// a statement, and `$u` is one without `return`.
    fn fill(&mut self, template: &str, depth: u32) -> String {
        let mut parts = template.split('$');
        let mut text = String::from(parts.next().unwrap());
        for part in parts {
            let (kind, rest) = part.split_at(1);
            let is_leaf = depth == 0 || self.below(5) == 0;
            let inner: String = match kind {
                "k" => self.below(5).to_string(),
                "s" => self.below(self.states).to_string(),
                "d" => (self.below(2 * REACH as usize + 1) as i64 - REACH).to_string(),
                "h" => self.pick(SHAPES).into(),
                "a" => self.pick(ARRAYS).into(),
                "t" => self.pick(STATEMENTS).into(),
                "u" => self.pick(STATEMENTS).replace("return $s", "return block"),
                "i" if is_leaf => format!("({})", self.pick(&self.leaves.clone())),
                "i" => self.pick(INTEGERS).into(),
                "b" if is_leaf => "($i > $k)".into(),
                "b" => self.pick(BOOLEANS).into(),
                "f" if is_leaf => "($i * 0.5)".into(),
                _ => self.pick(FLOATS).into(),
            };
            text += &self.fill(&inner, depth.saturating_sub(1));
            text += rest;
        }
        text
    }
}
