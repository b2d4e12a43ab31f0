//! Puts into words the condition of a rule that decides a cell.

use std::ops::RangeInclusive;

use super::graph::Circumstances;
use super::next::RulePhase;
use super::rulestring::{Neighbors, listed_neighbors, print, print_list};
use super::{
    Branch, CellRule, Counts, LargerThanLife, Neighborhood, Question, Rule, Site, Surroundings,
    Table, Transitions, hensel,
};
use crate::sys::counted;

impl Counts {
    /// Why a cell with so many live neighbors lives or dies, as a sentence.
    pub fn reason(self, is_alive: bool, count: u8) -> String {
        let mask = if is_alive { self.survival } else { self.birth };
        let lives = mask >> count & 1 == 1;
        let cause = match (mask >> count, mask & ((1 << count) - 1)) {
            (1.., 0) if is_alive && !lives => " of loneliness",
            (0, 1..) if is_alive => " of overcrowding",
            _ => "",
        };
        let counts = (0..=8).filter(|count| mask >> count & 1 == 1).map(|count| count.to_string());
        let seen = counted(count.into(), "neighbor");
        sentence(is_alive, &seen, lives, cause, &listed(counts.collect(), "or"))
    }
}

impl CellRule {
    /// Whether the cell at this offset is in the neighborhood of the cell `at`.
    pub fn sees(&self, at: &Circumstances, dx: i64, dy: i64) -> bool {
        let is_in_reach = dx.abs().max(dy.abs()) <= self.rule.reach().into();
        is_in_reach
            && match &self.phase {
                RulePhase::Generations(transitions) => {
                    let mask = listed_neighbors(transitions).map_or(u16::MAX, Neighbors::mask);
                    let site = Site::ALL[(3 * dy + dx + 4) as usize];
                    site == Site::Center || mask & site.bit() != 0
                }
                RulePhase::LargerThanLife(phase) => {
                    (dx, dy) == (0, 0) || phase.weight_from((at.x, at.y), dx, dy) != 0
                }
                RulePhase::Table(_) | RulePhase::Graph(_) => true,
            }
    }

    /// The condition that decides a cell, as sentences. A graph has no single one.
    pub fn reason(&self, cell: &impl Surroundings, at: &Circumstances) -> Option<String> {
        let is_inverted = self.rule.has_birth_from_nothing() && self.rule.states() == 2;
        Some(match &self.phase {
            RulePhase::Table(table) => by_table(&self.rule, table, &cell.neighborhood()),
            RulePhase::Graph(_) => return None,
            _ if cell.state_at(0, 0) > 1 => "Dying: it ages, whatever its neighbors are.".into(),
            RulePhase::Generations(transitions) if is_inverted => format!(
                "{} The board shows what differs from the background, so this step is {}.",
                by_arrangement(transitions, &cell.neighborhood()),
                print(transitions, 2)
            ),
            RulePhase::Generations(transitions) => {
                by_arrangement(transitions, &cell.neighborhood())
            }
            RulePhase::LargerThanLife(phase) if is_inverted => format!(
                "{} Under B0, the board may show what differs from the background.",
                by_count(phase, cell, at)
            ),
            RulePhase::LargerThanLife(phase) => by_count(phase, cell, at),
        })
    }
}

fn by_arrangement(transitions: &Transitions, cells: &Neighborhood) -> String {
    let live = Site::ALL.iter().filter(|&&site| cells[site as usize] == 1);
    let arrangement: u16 = live.map(|site| site.bit()).sum();
    let center = arrangement & Site::Center.bit();
    let (is_alive, lives) = (center != 0, transitions.lives(arrangement));
    if let Some(counts) = transitions.counts() {
        return counts.reason(is_alive, (arrangement - center).count_ones() as u8);
    }
    let with_list = |neighbors| Some((neighbors, print_list(transitions, center, neighbors)?));
    let Some((neighbors, list)) = listed_neighbors(transitions).and_then(with_list) else {
        let takes = if lives { "this one, among others" } else { "another" };
        return sentence(is_alive, "neighbors in this arrangement", lives, "", takes);
    };
    let count = (arrangement & neighbors.mask()).count_ones();
    let mut seen = counted(count.into(), "neighbor");
    if neighbors == Neighbors::Moore && !hensel::letters(count).is_empty() {
        seen += &format!(" in the shape {count}{}", hensel::letter(arrangement));
    }
    let mut terms: Vec<String> = Vec::new();
    for character in list.chars() {
        match terms.last_mut().filter(|_| !character.is_ascii_digit()) {
            Some(term) => term.push(character),
            None => terms.push(character.into()),
        }
    }
    sentence(is_alive, &seen, lives, "", &listed(terms, "or"))
}

fn by_count(rule: &LargerThanLife, cell: &impl Surroundings, at: &Circumstances) -> String {
    let (state, count) = (cell.state_at(0, 0), rule.count(cell, (at.x, at.y)));
    let itself = if state == 1 && rule.counts_center { ", itself included" } else { "" };
    let cells = counted(count.unsigned_abs(), "live cell");
    let seen = match &rule.shape {
        shape if shape.has_weights() => format!("a weighted sum of {count}"),
        shape if shape.is_classic() => format!("{cells} within {}{itself}", rule.range),
        _ => format!("{cells} in its neighborhood"),
    };
    let in_words = |span: &RangeInclusive<u32>| match (span.start(), span.end()) {
        (low, high) if low == high => low.to_string(),
        (low, high) => format!("{low} to {high}"),
    };
    let spans = if state == 1 { rule.survival.spans() } else { rule.birth.spans() };
    let takes = listed(spans.iter().map(in_words).collect(), "or");
    sentence(state == 1, &seen, rule.lives(state, count), "", &takes)
}

/// The answers to the questions that the table asks on its way to the next state.
fn by_table(rule: &Rule, table: &Table, cells: &Neighborhood) -> String {
    const SITES: [&str; 9] = ["nw", "n", "ne", "w", "the cell", "e", "sw", "s", "se"];
    let (mut branch, mut answers) = (table.root(), Vec::new());
    while let Branch::Ask(index) = branch {
        let decision = &table.decisions()[index as usize];
        let answer = decision.question.answer(cells);
        answers.push(match decision.question {
            Question::State(site) => {
                format!("{} is {}", SITES[site as usize], rule.state_label(answer as u8))
            }
            Question::Count(state) => {
                let verb = if answer == 1 { "is" } else { "are" };
                format!("{} {verb} {}", counted(answer as u64, "neighbor"), rule.state_label(state))
            }
        });
        branch = decision.answers[answer];
    }
    match answers.is_empty() {
        true => "The rule gives every cell this state.".into(),
        false => format!("The rule finds that {}.", listed(answers, "and")),
    }
}

fn sentence(is_alive: bool, seen: &str, lives: bool, cause: &str, takes: &str) -> String {
    let (now, event) = if is_alive { ("Alive", "survival") } else { ("Dead", "a birth") };
    let fate = match (is_alive, lives) {
        (false, false) => "stays dead",
        (false, true) => "will be born",
        (true, false) => "will die",
        (true, true) => "survives",
    };
    format!("{now} with {seen}: {fate}{cause}, since {event} takes {takes}.")
}

/// Like "1, 2 or 3".
fn listed(terms: Vec<String>, conjunction: &str) -> String {
    match terms.split_last() {
        None => "what no count gives".into(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::graph::Sample;
    use crate::rule::{Decision, Family};

    fn reason(rule: &str, cells: Neighborhood) -> String {
        let [even, _] = rule.parse::<Rule>().unwrap().cell_rules();
        even.reason(&Sample::of_neighborhood(cells), &Default::default()).unwrap()
    }

    #[test]
    fn each_notation_names_its_own_condition() {
        let (row, pair) = ([1, 1, 1, 0, 0, 0, 0, 0, 0], [0, 1, 1, 0, 1, 0, 0, 0, 0]);
        for (rule, cells, words) in [
            ("B3/S23", row, "Dead with 3 neighbors: will be born, since a birth takes 3."),
            ("B3/S34", pair, "Alive with 2 neighbors: will die of loneliness, since survival"),
            ("B3/S1", pair, "will die of overcrowding, since survival takes 1."),
            ("B3/S2-a3", pair, "in the shape 2a: will die, since survival takes 2-a or 3."),
            ("B2/S34H", row, "Dead with 2 neighbors: will be born, since a birth takes 2."),
            ("B2/S1V", row, "Dead with 1 neighbor: stays dead, since a birth takes 2."),
            ("/2/3", [1, 1, 0, 0, 2, 0, 0, 0, 0], "Dying: it ages"),
            ("W30", row, "in this arrangement: stays dead, since a birth takes another."),
            ("B0/S8", row, "so this step is B12345678/S01234567."),
            ("R2,C0,M1,S3..5,B4..6,NM", pair, "3 live cells within 2, itself included: survives"),
            (
                "R2,C0,S,B1,3-4,N#",
                row,
                "neighborhood: will be born, since a birth takes 1 or 3 to 4.",
            ),
            ("R1,C0,S,B1,NW9A1000111", row, "Dead with a weighted sum of -2: stays dead"),
        ] {
            assert!(reason(rule, cells).contains(words), "{rule}: {}", reason(rule, cells));
        }
    }

    #[test]
    fn the_words_agree_with_the_next_state() {
        let rules =
            ["B36/S23", "B2-a/S12", "B2/S34H", "W110", "B013/S2", "R1,C0,M0,S2..3,B0..2,NN"];
        for step in rules.iter().flat_map(|rule| rule.parse::<Rule>().unwrap().cell_rules()) {
            for arrangement in (0..512).step_by(13) {
                let cells = Site::ALL.map(|site| u8::from(arrangement & site.bit() != 0));
                let words = step.reason(&cells, &Default::default()).unwrap();
                let lives = words.contains("will be born") || words.contains("survives");
                assert_eq!(u8::from(lives), step.next(&cells, &Default::default()), "{words}");
            }
        }
    }

    #[test]
    fn a_table_tells_only_what_it_asks() {
        let by_count = (0..9).map(|count| Branch::State(u8::from(count == 1))).collect();
        let by_state = [Branch::State(0), Branch::State(2), Branch::Ask(0)].into();
        let decisions = vec![
            Decision { question: Question::Count(1), answers: by_count },
            Decision { question: Question::State(Site::Center), answers: by_state },
        ];
        let table = Table::new(3, decisions, Branch::Ask(1)).unwrap();
        let names = ["empty", "head", "wire"].map(String::from).into();
        let rule = Rule::named("Wires", Family::Table(table)).with_appearance(names, Vec::new());
        let reason =
            |cells: Neighborhood| rule.cell_rules()[0].reason(&cells, &Default::default()).unwrap();
        assert_eq!(reason([1; 9]), "The rule finds that the cell is head.");
        assert_eq!(
            reason([1, 0, 0, 0, 2, 0, 0, 0, 0]),
            "The rule finds that the cell is wire and 1 neighbor is head."
        );
    }
}
