//! Finds the narrowest family that a table belongs to, since narrower rules run faster.

use crate::rule::builder::TableBuilder;
use crate::rule::tree::tree_of;
use crate::rule::{Branch, Family, Question, Site, Table, Transitions};

pub fn narrowest(table: &Table) -> Family {
    let states = table.states();
    let transitions = Transitions::from_fn(|arrangement| {
        table.next(&Site::ALL.map(|site| u8::from(arrangement & site.bit() != 0))) == 1
    });
    if states == 2 || is_generations(table, &transitions) {
        Family::Generations { transitions, states }
    } else {
        Family::Table(minimized(table))
    }
}

pub fn minimized(table: &Table) -> Table {
    let mut builder = TableBuilder::default();
    let root = builder.copy(table);
    builder.finish(table.states(), root)
}

fn is_generations(table: &Table, transitions: &Transitions) -> bool {
    let candidate = generations_table(transitions, table.states());
    // A few probes turn most tables away before the costly proof.
    let agrees = |state: u16| {
        (0..512).step_by(7).all(|arrangement| {
            let mut cells = Site::ALL.map(|site| u8::from(arrangement & site.bit() != 0));
            cells[Site::Center as usize] = state as u8;
            table.next(&cells) == candidate.next(&cells)
        })
    };
    !transitions.lives(0)
        && (0..table.states()).all(agrees)
        && tree_of(table).is_some_and(|tree| Some(tree) == tree_of(&candidate))
}

/// The table of a two-state or Generations rule.
pub fn generations_table(transitions: &Transitions, states: u16) -> Table {
    let mut builder = TableBuilder::default();
    let older = |state: u16| Branch::State(((state + 1) % states) as u8);
    let mut branches: Vec<Branch> = (0..512)
        .map(|arrangement| match transitions.lives(arrangement) {
            true => Branch::State(1),
            false if arrangement & Site::Center.bit() == 0 => Branch::State(0),
            false => older(1),
        })
        .collect();
    for site in Site::ALL.into_iter().rev() {
        let ask = |pair: &[Branch]| {
            let answer = |state: u16| match state {
                2.. if site == Site::Center => older(state),
                _ => pair[usize::from(state == 1)],
            };
            builder.ask(Question::State(site), (0..states).map(answer))
        };
        branches = branches.chunks(2).map(ask).collect();
    }
    builder.finish(states, branches[0])
}
