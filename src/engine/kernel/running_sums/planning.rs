//! Chooses the tables of partial sums that give a neighborhood's counts in the fewest steps.
//!
//! A count is a sum with a term for each cell of the neighborhood. Let V be the running sums down
//! the columns. A run of cells with one weight is then V at its last cell, less V just above its
//! first. So a solid shape has terms only on its outline. For a checkerboard, V skips every other
//! row. For a shape of thin lines, it is best to start from the cells themselves. All three are
//! tried.
//!
//! ```text
//! . . - . .
//! . - # - .     #  the shape
//! . # # # .     +  its cells where V is added
//! . + # + .     -  where V is subtracted
//! . . + . .
//! ```
//!
//! Terms with one factor that lie in a line are then joined, wherever that pays for another table:
//!
//! - Along a column or a diagonal, a table of running sums gives any stretch in two terms. A
//!   diamond thus takes eight terms at any range.
//! - Along a row, a running sum would take one lane at a time. Instead a table holds the sums of n
//!   entries, which it makes from four sums of n / 4. That grows with the logarithm of the range.
//!
//! Gaussian weights have no runs, but they are a box sum of a box sum along each axis.

use std::collections::BTreeMap;

use super::filter::SumFilter;
use super::formula::{TableEntry, TableFormula};
use crate::rule::{LargerThanLife, RangeShape};

/// Entries of tables, each with its factor.
type Terms = BTreeMap<TableEntry, i32>;

/// Stretches of a row are joined for at most this many lengths, which bounds the tables: two
/// neighborhoods, two spacings and five tables for each length make 40.
const MAX_ROW_LENGTHS: usize = 2;

/// The filter that gives the rule's sums of weights, with `own` more for a cell in state 1.
pub fn plan(rule: &LargerThanLife, own: i32) -> SumFilter {
    let reach = rule.reach() as usize;
    let (tables, counts) = match rule.shape {
        RangeShape::Gaussian => gaussian(reach),
        _ => cheapest(rule, own),
    };
    SumFilter::new(reach, tables.0, counts, rule.state_weights())
}

fn gaussian(range: usize) -> (TableList, [usize; 2]) {
    let mut tables = TableList(vec![TableFormula::Cells { up: 1 }]);
    let table = tables.add(TableFormula::Running { of: 0, right: 0 });
    let term = |(boxes, factor)| (TableEntry { table, up: boxes * (range + 1), right: 0 }, factor);
    let columns = tables.add(TableFormula::sum(&[(0, 1), (1, -2), (2, 1)].map(term)));
    let once = tables.row_sums(columns, range + 1, 1);
    let twice = tables.row_sums(once, range + 1, 1);
    (tables, [twice; 2])
}

/// The tables, and those of them that hold the counts of even cells and of odd ones.
fn cheapest(rule: &LargerThanLife, own: i32) -> (TableList, [usize; 2]) {
    let side = 2 * rule.reach() as usize + 1;
    let mut weights: Vec<_> = rule.offsets().map(|(dx, dy)| rule.weight(dx, dy)).collect();
    weights[side * side / 2] += own;
    let upright: Vec<_> = weights.chunks(side).collect();
    let mut shapes = vec![upright.iter().rev().copied().collect::<Vec<_>>()];
    shapes.extend(rule.uses_place().then_some(upright));

    let sizes = [0, 1, 2].map(|up| differences(&shapes[0], up).count());
    let fewest = sizes.into_iter().min().unwrap_or(0);
    // Where there are far more terms to start with, joining them would take long, and not pay.
    let bases = (0..3).filter(|&up| sizes[up] <= 4 * fewest);
    let plans = bases.map(|up| {
        let mut tables = TableList(vec![TableFormula::Cells { up }]);
        let sums: Vec<_> =
            shapes.iter().map(|rows| tables.joined(differences(rows, up).collect())).collect();
        let first = tables.0.len();
        tables.0.extend(sums.iter().map(sum_of));
        let last = tables.0.len() - 1;
        (tables, [first, last])
    });
    plans.min_by_key(|(tables, _)| tables.cost()).unwrap_or_default()
}

/// The terms that give the weighted sum from the table [`TableFormula::Cells`] with this `step`.
/// The rows of weights come from the bottom up.
fn differences(rows: &[&[i32]], step: usize) -> impl Iterator<Item = (TableEntry, i32)> {
    (0..rows.len() + step).flat_map(move |up| {
        let below = up.checked_sub(step).filter(|_| step > 0).map(|below| rows[below]);
        let here = rows.get(up).copied();
        let columns = if here == below { 0 } else { rows.len() };
        (0..columns).filter_map(move |x| {
            let factor = here.map_or(0, |row| row[x]) - below.map_or(0, |row| row[x]);
            (factor != 0).then_some((TableEntry { table: 0, up, right: x as isize }, factor))
        })
    })
}

fn sum_of(terms: &Terms) -> TableFormula {
    TableFormula::sum(&terms.iter().map(|(&entry, &factor)| (entry, factor)).collect::<Vec<_>>())
}

/// Terms of the first table that have one factor, and lie in a line at equal steps.
#[derive(Clone, Copy)]
struct TermLine {
    first: TableEntry,
    step: (usize, isize),
    length: usize,
    factor: i32,
}

impl TermLine {
    /// The entry so many steps from the first.
    fn entry(&self, steps: usize) -> TableEntry {
        let TableEntry { table, up, right } = self.first;
        let (up, right) = (up + steps * self.step.0, right + steps as isize * self.step.1);
        TableEntry { table, up, right }
    }

    /// All lines of three or more terms, with steps of so many rows up and columns to the right.
    fn all(terms: &Terms, step: (usize, isize)) -> Vec<Self> {
        let (mut left, mut lines) = (terms.clone(), Vec::new());
        while let Some((first, factor)) = left.pop_first().filter(|(first, _)| first.table == 0) {
            let mut line = Self { first, step, length: 1, factor };
            while left.get(&line.entry(line.length)) == Some(&factor) {
                left.remove(&line.entry(line.length));
                line.length += 1;
            }
            lines.extend((line.length >= 3).then_some(line));
        }
        lines
    }
}

/// The tables of a plan so far.
#[derive(Clone, Default)]
struct TableList(Vec<TableFormula>);

impl TableList {
    fn cost(&self) -> usize {
        self.0.iter().map(TableFormula::cost).sum()
    }

    /// The index of the table with this formula, which is added if it is new.
    fn add(&mut self, formula: TableFormula) -> usize {
        self.0.iter().position(|known| *known == formula).unwrap_or_else(|| {
            self.0.push(formula);
            self.0.len() - 1
        })
    }

    /// The table of the sums of `length` entries of the table `of`, `spacing` apart along a row.
    fn row_sums(&mut self, of: usize, length: usize, spacing: usize) -> usize {
        let term = |table, index: usize| {
            (TableEntry { table, up: 0, right: (index * spacing) as isize }, 1)
        };
        let (mut terms, part) = (Vec::new(), if length > 8 { length / 4 } else { 0 });
        if part > 0 {
            let parts = self.row_sums(of, part, spacing);
            terms.extend((0..4).map(|index| term(parts, index * part)));
        }
        terms.extend((4 * part..length).map(|index| term(of, index)));
        self.add(TableFormula::sum(&terms))
    }

    /// The same sum as `terms`, which are of the first table, with its lines joined.
    fn joined(&mut self, mut terms: Terms) -> Terms {
        for step in [(0, 1), (0, 2)] {
            let mut by_length = BTreeMap::<usize, Vec<_>>::new();
            for line in TermLine::all(&terms, step) {
                by_length.entry(line.length).or_default().push(line);
            }
            let mut groups: Vec<_> = by_length.into_values().collect();
            groups.sort_by_key(|lines| lines.len() * (lines[0].length - 1));
            for lines in groups.iter().rev().take(MAX_ROW_LENGTHS) {
                self.join_if_cheaper(&mut terms, lines);
            }
        }
        for step in [(1, 0), (1, 1), (1, -1)] {
            let lines = TermLine::all(&terms, step);
            self.join_if_cheaper(&mut terms, &lines);
        }
        terms
    }

    fn join_if_cheaper(&mut self, terms: &mut Terms, lines: &[TermLine]) {
        let (mut tables, mut joined) = (self.clone(), terms.clone());
        for line in lines {
            (0..line.length).for_each(|steps| _ = joined.remove(&line.entry(steps)));
            let mut add = |table, steps, factor| {
                *joined.entry(TableEntry { table, ..line.entry(steps) }).or_default() += factor;
            };
            match line.step {
                (0, spacing) => {
                    add(tables.row_sums(0, line.length, spacing as usize), 0, line.factor);
                }
                (_, right) => {
                    let table = tables.add(TableFormula::Running { of: 0, right });
                    add(table, 0, line.factor);
                    add(table, line.length, -line.factor);
                }
            }
        }
        joined.retain(|_, factor| *factor != 0);
        if tables.cost() + sum_of(&joined).cost() < self.cost() + sum_of(terms).cost() {
            (*self, *terms) = (tables, joined);
        }
    }
}
