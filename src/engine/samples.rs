//! Seeded random boards, rules and cells, for the tests that compare engines.

use std::time::Duration;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::kernel::image;
use super::{Engine, Slice};
use crate::pattern::{Board, Cells, Count, Edges, Point, Twist};
use crate::rule::{
    Branch, Counts, Decision, Family, LargerThanLife, Question, Rule, Site, Table, Transitions,
};
use crate::sys::Task;

pub struct TestRng(SplitMix64);

impl TestRng {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        (self.0.next_u64() % u64::from(limit)) as u32
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// A finite board of any shape. A sphere takes the lesser side.
    pub fn board(&mut self, width: u32, height: u32) -> Board {
        let klein = |twist, length: u32, rng: &mut Self| Edges::Klein {
            twist,
            shifted: length.is_multiple_of(2) && rng.pick(&[false, true]),
        };
        let edges = match self.below(12) {
            0 => Edges::Wrapped { shift_x: self.below(11) as i32 - 5, shift_y: 0 },
            1 => Edges::Wrapped { shift_x: 0, shift_y: self.below(11) as i32 - 5 },
            2 => klein(Twist::TopAndBottom, width, self),
            3 => klein(Twist::Sides, height, self),
            4 => Edges::Cross,
            5 => {
                let side = width.min(height);
                return Board { edges: Edges::Sphere, ..Board::torus(side, side) };
            }
            6..9 => Edges::Dead,
            _ => Edges::TORUS,
        };
        Board { edges, ..Board::torus(width, height) }
    }

    /// A soup that fills a finite board, in a tree whose leaves start anywhere.
    pub fn soup(&mut self, board: &Board, states: u16) -> Cells {
        let (width, height) = board.size().unwrap();
        let percent = self.pick(&[3, 35, 50, 90]);
        let points = (0..height).flat_map(|y| (0..width).map(move |x| (x.into(), y.into())));
        let mut state = || match self.below(100) < percent {
            true if self.below(2) == 0 => 1 + self.below(u32::from(states) - 1) as u8,
            is_live => u8::from(is_live),
        };
        let cells: Cells = points.map(|(x, y)| (Point::new(x, y), state())).collect();
        cells.centered_on(Point::new(self.below(64).into(), self.below(64).into()))
    }

    /// Life or any other B/S rule, with or without B0.
    pub fn counting_rule(&mut self) -> Rule {
        if self.below(3) == 0 { Rule::life() } else { binary(self.counts(), 2) }
    }

    /// A B/S rule with a few isotropic exceptions, or any two-state rule on the 3x3 neighborhood or
    /// on the hexagonal part of it.
    pub fn map_rule(&mut self) -> Rule {
        if self.below(3) == 0 {
            let life = Transitions::from_counts(Counts::LIFE);
            let base = if self.below(2) == 0 { life } else { self.counts() };
            let flipped = [(); 3].map(|()| self.below(512) as u16);
            let is_flipped = |at| (0..8).any(|symmetry| flipped.contains(&image(at, symmetry)));
            return binary(Transitions::from_fn(|at| base.lives(at) ^ is_flipped(at)), 2);
        }
        let any = Transitions::from_fn(|_| self.below(3) == 0);
        let ignored = self.pick(&[0, 0, Site::NorthEast.bit() | Site::SouthWest.bit()]);
        binary(Transitions::from_fn(|at| any.lives(at & !ignored)), 2)
    }

    pub fn generations_rule(&mut self) -> Rule {
        let (counts, is_plain) = (self.counts(), self.below(3) > 0);
        let lives = |at| at != 0 && if is_plain { counts.lives(at) } else { self.below(3) == 0 };
        binary(Transitions::from_fn(lives), self.pick(&[3, 4, 5, 8, 9, 25, 255, 256]))
    }

    /// A table that asks both kinds of question, and may be too large to bit-slice.
    pub fn table_rule(&mut self) -> Rule {
        let states: u16 = self.pick(&[2, 3, 4, 5, 7, 16, 29, 256]);
        let count = self.pick(&[1, 4, 12, 60]);
        let mut decision = |index: u32| {
            let (question, answers) = match self.below(3) {
                0 => (Question::Count(self.below(states.min(4).into()) as u8), 9),
                _ => (Question::State(self.pick(&Site::ALL)), states),
            };
            let mut answer = |_| match self.below(3) {
                1.. if index > 0 => Branch::Ask(index - 1 - self.below(index.min(6))),
                _ => Branch::State(self.below(states.into()) as u8),
            };
            Decision { question, answers: (0..answers).map(&mut answer).collect() }
        };
        let decisions = (0..count).map(&mut decision).collect();
        let table = Table::new(states, decisions, Branch::Ask(count - 1)).unwrap();
        Rule::named("table", Family::Table(table))
    }

    /// Larger than Life or HROT. A cell sees at most 5 cells far.
    pub fn larger_rule(&mut self) -> Rule {
        let letter = char::from(self.pick(b"MMMNNNCCC2BD+X*#HA3LLG@@WWW"));
        let range = 1 + self.below(if letter == 'L' { 2 } else { 5 });
        let mut rule = self.counting_in(letter, range);
        let (max, spans) =
            (rule.max_count(), if rule.counts_center { 1 } else { 1 + self.below(3) });
        let mut span = |_| {
            let least = self.below(max / 3 + 2);
            least..=least + self.below(max / 3 / spans + 1)
        };
        (rule.survival, rule.birth) =
            ((0..spans).map(&mut span).collect(), (0..spans).map(&mut span).collect());
        Rule::named("larger", Family::LargerThanLife(rule))
    }

    /// A rule with the neighborhood that `letter` names, and with empty lists of counts.
    pub fn counting_in(&mut self, letter: char, range: u32) -> LargerThanLife {
        let (states, cells) = (self.pick(&[2, 2, 3, 6, 256]), (2 * range + 1).pow(2));
        let mut shape = String::from(letter);
        if letter == '@' {
            shape += &self.hex_digits(cells / 4);
        } else if letter == 'W' {
            let digits = cells * self.pick(&[1, 1, 2]);
            shape += &self.hex_digits(digits);
            if self.below(3) == 0 {
                shape += &format!(",{}{}", self.pick(&[0, 0, 1]), self.hex_digits(states - 1));
            }
        }
        if "@W".contains(letter) {
            shape += self.pick(&["", "H", "L"]);
        }
        let rule: Rule = format!("R{range},C{states},S,B,N{shape}").parse().unwrap();
        let Family::LargerThanLife(rule) = rule.family().clone() else { unreachable!() };
        LargerThanLife { counts_center: rule.shape.is_classic() && self.below(2) == 0, ..rule }
    }

    /// Random digits, which may come in long runs.
    fn hex_digits(&mut self, count: u32) -> String {
        let (run, limit, mut digit) = (self.pick(&[1, 1, 8, 40]), self.pick(&[3, 10, 16, 16]), 1);
        let next = |_| {
            digit = if self.below(run) == 0 { self.below(limit) } else { digit };
            char::from_digit(digit, 16).unwrap()
        };
        (0..count).map(next).collect()
    }

    fn counts(&mut self) -> Transitions {
        let (birth, survival) = (self.below(512) as u16, self.below(512) as u16);
        Transitions::from_counts(Counts { birth, survival })
    }
}

fn binary(transitions: Transitions, states: u16) -> Rule {
    Rule::named("binary", Family::Generations { transitions, states })
}

/// Advances in slices that are over at once, so that the engine stops wherever it can.
pub fn advance(engine: &mut dyn Engine, generations: u32) {
    let (mut left, slice) =
        (Count::from(generations), Slice::new(Duration::ZERO, &Task::default()));
    while left != Count::ZERO {
        left -= engine.advance(&left, &slice).unwrap();
    }
}
