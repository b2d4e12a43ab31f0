//! Reads the `@TABLE` section of a rule file, and spells out its variables and symmetries.

use std::collections::BTreeMap;

use super::compile::{SetId, TransitionList};
use super::{LineError, NumberedLine, TOO_LARGE};
use crate::rule::hensel::RING;
use crate::rule::{Site, Table};
use crate::sys::excerpt;

/// How many transitions a table may stand for, once variables and symmetries are spelled out.
const MAX_TRANSITIONS: usize = 2_000_000;

#[derive(Clone, Copy)]
enum TableSymmetry {
    /// This many rotations, and perhaps the mirror image of each.
    Rotations {
        count: usize,
        mirrors: bool,
    },
    Permute,
}

/// The neighbors in the order that a transition lists them, which goes round the cell.
fn parse_neighborhood(name: &str) -> Option<&'static [Site]> {
    use Site::*;
    match name.to_ascii_lowercase().as_str() {
        "moore" => Some(&RING),
        "vonneumann" => Some(&[North, East, South, West]),
        "hexagonal" => Some(&[North, East, SouthEast, South, West, NorthWest]),
        "onedimensional" => Some(&[West, East]),
        _ => None,
    }
}

fn parse_symmetry(name: &str, neighbors: usize) -> Option<TableSymmetry> {
    let (count, mirrors) = match (name, neighbors) {
        ("permute", _) => return Some(TableSymmetry::Permute),
        ("none", _) => (1, false),
        ("reflect" | "reflect_horizontal", 2) => (2, false),
        ("reflect" | "reflect_horizontal", 4 | 8) => (1, true),
        _ => {
            let count = name.strip_prefix("rotate")?;
            (count.trim_end_matches("reflect").parse().ok()?, count.ends_with("reflect"))
        }
    };
    neighbors.is_multiple_of(count).then_some(TableSymmetry::Rotations { count, mirrors })
}

/// What follows `key:` on a line, in any letter case.
fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (name, value) = line.split_once(':')?;
    name.trim_end().eq_ignore_ascii_case(key).then(|| value.trim())
}

/// A number, which as in Golly may have a slip such as `]` after it. A slip that holds a second
/// number, as in `1-3`, would lose that one, and is refused.
fn leading_number(word: &str) -> Option<u16> {
    word.trim_end_matches(|c: char| !c.is_ascii_digit()).parse().ok()
}

pub(super) fn parse(start: usize, lines: &[NumberedLine]) -> Result<Table, LineError> {
    // As in Golly, the last of each setting holds for the whole table.
    let setting = |key: &str| {
        let mut latest_first = lines.iter().rev();
        let found = latest_first.find_map(|&(number, line)| Some((number, value_of(key, line)?)));
        found.ok_or((start, format!("the table has no {key}: line")))
    };
    let (number, states) = setting("n_states")?;
    let states = leading_number(states).filter(|states| (2..=256).contains(states));
    let states = states.ok_or((number, "n_states is from 2 to 256".into()))?;
    let (number, name) = setting("neighborhood")?;
    let known = "the neighborhood is Moore, vonNeumann, hexagonal or oneDimensional";
    let neighbors = parse_neighborhood(name).ok_or((number, known.into()))?;
    let (number, name) = setting("symmetries")?;
    let unknown = || format!("\"{}\" is not a symmetry of this neighborhood", excerpt(name));
    let symmetry = parse_symmetry(&name.to_ascii_lowercase(), neighbors.len());
    let mut parser = TableParser {
        states,
        neighbors: neighbors.len(),
        symmetry: symmetry.ok_or_else(|| (number, unknown()))?,
        variables: BTreeMap::new(),
        transitions: TransitionList::new(states),
        count: 0,
    };
    for &(number, line) in lines {
        parser.read_line(line).map_err(|cause| (number, cause))?;
    }
    parser.transitions.compile(neighbors).ok_or((start, TOO_LARGE.into()))
}

struct TableParser<'a> {
    states: u16,
    neighbors: usize,
    symmetry: TableSymmetry,
    variables: BTreeMap<&'a str, Vec<u8>>,
    transitions: TransitionList,
    count: usize,
}

impl<'a> TableParser<'a> {
    fn read_line(&mut self, line: &'a str) -> Result<(), String> {
        let mut words: Vec<&str> =
            line.split([' ', '\t', ',', '=', '{', '}', ':']).filter(|w| !w.is_empty()).collect();
        if ["n_states", "neighborhood", "symmetries"]
            .iter()
            .any(|key| value_of(key, line).is_some())
        {
            return Ok(());
        }
        match words[..] {
            [var, name, ref members @ ..]
                if var.eq_ignore_ascii_case("var") && !members.is_empty() =>
            {
                let mut values = Vec::new();
                for member in members {
                    let new = self.values(member)?.into_iter().filter(|v| !values.contains(v));
                    values.extend(new.collect::<Vec<u8>>());
                }
                self.variables.insert(name, values);
                return Ok(());
            }
            // Single digits need no commas.
            [digits, ..]
                if !line.contains(',')
                    && digits.trim_end_matches(|c: char| c.is_ascii_punctuation()).len()
                        == self.neighbors + 2 =>
            {
                words = digits.split_inclusive(|_| true).collect();
            }
            _ if line.contains('{') => return Err("a set of states needs a var line".into()),
            _ => {}
        }
        let length = self.neighbors + 2;
        let usage = || format!("a transition lists {length} states: cell, neighbors and outcome");
        self.read_transition(words.get(..length).ok_or_else(usage)?)
    }

    /// The states that a variable or a number stands for.
    fn values(&self, word: &str) -> Result<Vec<u8>, String> {
        let state = leading_number(word).filter(|&state| state < self.states);
        self.variables.get(word).cloned().or(state.map(|state| vec![state as u8])).ok_or_else(
            || format!("\"{}\" is not a variable, or a state below {}", excerpt(word), self.states),
        )
    }

    /// A variable that occurs twice has one value throughout. Where two choices of values match
    /// the same cells, the first wins, so they are tried in Golly's order.
    fn read_transition(&mut self, words: &[&str]) -> Result<(), String> {
        let values: Vec<Vec<u8>> =
            words.iter().map(|w| self.values(w)).collect::<Result<_, _>>()?;
        let is_repeated = |word: &str| words.iter().filter(|&&other| other == word).count() > 1;
        let mut bound: Vec<(&str, usize)> = (words.iter().zip(&values))
            .filter(|(word, values)| values.len() > 1 && is_repeated(word))
            .map(|(word, values)| (*word, values.len()))
            .collect();
        bound.sort_unstable();
        bound.dedup();
        let last = words.len() - 1;
        if values[last].len() > 1 && !is_repeated(words[last]) {
            return Err("the outcome is a state, or a variable that is used before it".into());
        }
        let choices = bound.iter().fold(1, |all: usize, (_, count)| all.saturating_mul(*count));
        self.count_transitions(choices)?;
        for choice in 0..choices {
            let chosen = |index: usize| {
                let Some(place) = bound.iter().position(|(name, _)| *name == words[index]) else {
                    return &values[index][..];
                };
                let stride: usize = bound[..place].iter().map(|(_, count)| count).product();
                &values[index][choice / stride % bound[place].1..][..1]
            };
            let sets = (0..last).map(|index| self.transitions.set_of(chosen(index))).collect();
            self.add_symmetric(sets, chosen(last)[0])?;
        }
        Ok(())
    }

    fn add_symmetric(&mut self, mut sets: Vec<SetId>, outcome: u8) -> Result<(), String> {
        let TableSymmetry::Rotations { count, mirrors } = self.symmetry else {
            sets[1..].sort_unstable();
            self.transitions.add(&sets, outcome);
            while next_permutation(&mut sets[1..]) {
                self.count_transitions(1)?;
                self.transitions.add(&sets, outcome);
            }
            return Ok(());
        };
        for _ in 0..=usize::from(mirrors) {
            self.count_transitions(count - 1)?;
            for _ in 0..count {
                self.transitions.add(&sets, outcome);
                sets[1..].rotate_left(self.neighbors / count);
            }
            sets[2..].reverse();
        }
        Ok(())
    }

    fn count_transitions(&mut self, transitions: usize) -> Result<(), String> {
        self.count = self.count.saturating_add(transitions);
        if self.count > MAX_TRANSITIONS {
            return Err("the rule is too large: it stands for over 2 million transitions".into());
        }
        Ok(())
    }
}

/// Moves to the next distinct order, if there is one.
fn next_permutation(items: &mut [SetId]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = items.iter().rposition(|&item| item > items[pivot]).unwrap_or(pivot);
    items.swap(pivot, larger);
    items[pivot + 1..].reverse();
    true
}
