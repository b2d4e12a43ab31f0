//! Chooses the family of a rule that is given as an expression graph.

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::larger::larger_than_life;
use super::table::{generations_table, narrowest};
use super::tabulate::{Purpose, tabulate};
use crate::rule::graph::{Circumstances, Graph};
use crate::rule::{Family, Neighborhood, Site, Table, Transitions};

/// How many neighborhoods are tried before a costly proof that a rule is a Generations rule.
const PROBES: usize = 64;
/// The most nodes that are computed to narrow a rule. That cannot be interrupted, and the rule runs
/// without it, so it is given up soon.
const MAX_NARROWING_WORK: usize = 3_000_000;
/// The most nodes that are computed for a table that is asked for, as for a `.rule` file.
const MAX_TABLE_WORK: usize = 200_000_000;

/// The family that does what the graph does, or `None` if it is best run as a graph.
pub fn family_of_graph(graph: &Graph) -> Option<Family> {
    if graph.sees_circumstances() {
        return None;
    } else if graph.reach() > 1 {
        return larger_than_life(graph).map(Family::LargerThanLife);
    } else if graph.states() == 2 {
        return Some(Family::Generations { transitions: transitions(graph), states: 2 });
    } else if let Some(table) = tabulate(graph, Purpose::Running, MAX_NARROWING_WORK) {
        return Some(narrowest(&table));
    }
    let table =
        may_be_generations(graph).then(|| tabulate(graph, Purpose::Tree, MAX_NARROWING_WORK))??;
    Some(narrowest(&table)).filter(|family| matches!(family, Family::Generations { .. }))
}

/// The table that does what the graph does, if there is one of a size that can be stored.
pub fn table_of_graph(graph: &Graph) -> Option<Table> {
    graph.sees_only_neighborhood().then(|| tabulate(graph, Purpose::Tree, MAX_TABLE_WORK))?
}

fn next(graph: &Graph, cells: &Neighborhood) -> u8 {
    graph.next(cells, &Circumstances::default())
}

/// Which arrangements of states 0 and 1 lead to state 1.
fn transitions(graph: &Graph) -> Transitions {
    Transitions::from_fn(|arrangement| {
        next(graph, &Site::ALL.map(|site| u8::from(arrangement & site.bit() != 0))) == 1
    })
}

fn may_be_generations(graph: &Graph) -> bool {
    let ages = |state: u16| {
        let alone = Site::ALL.map(|site| if site == Site::Center { state as u8 } else { 0 });
        u16::from(next(graph, &alone)) == (state + 1) % graph.states()
    };
    if !(2..graph.states()).all(ages) {
        return false;
    }
    let candidate = generations_table(&transitions(graph), graph.states());
    let mut rng = Xoshiro256StarStar::seed_from_u64(0);
    let mut state = || {
        let limit = if rng.next_u32() < u32::MAX / 2 { 2 } else { graph.states() };
        (rng.next_u32() % u32::from(limit)) as u8
    };
    (0..PROBES).all(|_| {
        let cells = Site::ALL.map(|_| state());
        candidate.next(&cells) == next(graph, &cells)
    })
}
