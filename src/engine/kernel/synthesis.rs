//! Compiles a rule into a [`Circuit`].

use std::cmp::min_by_key;

use super::fitting::{Fitter, KnownWire, TruthTable};
use super::gates::{Gates, Tap, Wire};
use super::{Circuit, planes_for};
use crate::rule::{Branch, Question, Site, Table, Transitions};

/// A table's circuit needs nearly every gate that is built for it. So once this many have been
/// built for each unit of the cost that is allowed, the rest of the table is not worth reading.
const GATES_FOR_A_UNIT_OF_COST: usize = 3;

/// The gates so far, and the bits of the state at each site.
struct Logic {
    gates: Gates,
    sites: [Vec<Wire>; 9],
}

impl Logic {
    fn new(states: u16) -> Self {
        let mut gates = Gates::new();
        let planes = 0..planes_for(states) as u8;
        let sites = Site::ALL
            .map(|site| planes.clone().map(|plane| gates.input(Tap { site, plane })).collect());
        Self { gates, sites }
    }

    fn is_in(&mut self, site: Site, state: u8) -> Wire {
        self.gates.equals(&self.sites[site as usize], state.into())
    }

    fn count(&mut self, sites: &[Site], state: u8) -> Vec<Wire> {
        let wires = sites.iter().map(|&site| self.is_in(site, state)).collect();
        self.gates.count(wires)
    }
}

const NEIGHBORS: [Site; 8] = {
    use Site::*;
    [NorthWest, North, NorthEast, West, East, SouthWest, South, SouthEast]
};

/// The cheapest of several ways to compute a two-state rule.
pub fn from_transitions(transitions: &Transitions) -> Circuit {
    let sites: Vec<Site> =
        NEIGHBORS.into_iter().filter(|&site| transitions.depends_on(site)).collect();
    if let Some(by_count) = transitions.by_count(&sites) {
        let mut logic = Logic::new(2);
        let count = logic.count(&sites, 1);
        let [born, survives] = by_count.map(|lives| {
            logic.gates.pick(&count, &lives.into_iter().map(Wire::constant).collect::<Vec<_>>())
        });
        let center = logic.is_in(Site::Center, 1);
        let lives = logic.gates.select(center, survives, born);
        return Circuit::new(&logic.gates, &[lives]);
    }
    let fitted = [Digits::HighestFirst, Digits::LowestFirst]
        .map(|digits| by_fitting(transitions, &sites, digits));
    let cheaper = |best: Circuit, other: Circuit| min_by_key(best, other, Circuit::cost);
    fitted.into_iter().flatten().fold(by_best_diagram(transitions, sites), cheaper)
}

/// The order in which a circuit decides by the digits of the count.
#[derive(PartialEq)]
enum Digits {
    HighestFirst,
    LowestFirst,
}

fn by_fitting(transitions: &Transitions, sites: &[Site], order: Digits) -> Option<Circuit> {
    let mut logic = Logic::new(2);
    let counted: u16 = sites.iter().map(|site| site.bit()).sum();
    let digit = |(place, wire): (usize, Wire)| KnownWire {
        wire,
        truth: TruthTable::of(|cells| (cells & counted).count_ones() >> place & 1 == 1),
    };
    let digits: Vec<KnownWire> = logic.count(sites, 1).into_iter().enumerate().map(digit).collect();
    let cells = Site::ALL.map(|site| KnownWire {
        wire: logic.is_in(site, 1),
        truth: TruthTable::of(|cells| cells & site.bit() != 0),
    });
    // The fourth digit tells only eight from none, which seldom matters.
    let mut leading = digits[..digits.len().min(3)].to_vec();
    if order == Digits::HighestFirst {
        leading.reverse();
    }
    leading.push(cells[Site::Center as usize]);
    let wanted = TruthTable::of(|cells| transitions.lives(cells));
    let lives = Fitter::fit(&mut logic.gates, wanted, &[&cells[..], &digits].concat(), &leading)?;
    Some(Circuit::new(&logic.gates, &[lives]))
}

/// The size of a decision diagram depends on the order of its questions. So this tries each pair
/// of sites the other way round, and keeps every change that helps.
fn by_best_diagram(transitions: &Transitions, mut order: Vec<Site>) -> Circuit {
    order.push(Site::Center);
    let mut best = by_diagram(transitions, &order).cost();
    for first in 0..order.len() {
        for second in 0..first {
            order.swap(first, second);
            match by_diagram(transitions, &order).cost() {
                cost if cost < best => best = cost,
                _ => order.swap(first, second),
            }
        }
    }
    by_diagram(transitions, &order)
}

fn by_diagram(transitions: &Transitions, order: &[Site]) -> Circuit {
    let mut logic = Logic::new(2);
    let index: Vec<Wire> = order.iter().map(|&site| logic.is_in(site, 1)).collect();
    let arrangements = order.iter().fold(vec![0], |mut arrangements: Vec<u16>, site| {
        let half = arrangements.len();
        arrangements.extend_from_within(..);
        arrangements[half..].iter_mut().for_each(|cells| *cells |= site.bit());
        arrangements
    });
    let values: Vec<Wire> =
        arrangements.iter().map(|&cells| Wire::constant(transitions.lives(cells))).collect();
    let lives = logic.gates.pick(&index, &values);
    Circuit::new(&logic.gates, &[lives])
}

/// Each decision picks, for each bit plane, among the wires of its answers. `None` if the
/// circuit would cost more than `max_cost`, which also bounds the time taken to find that out.
pub fn from_table(table: &Table, max_cost: usize) -> Option<Circuit> {
    let planes = planes_for(table.states());
    let mut logic = Logic::new(table.states());
    let mut decided: Vec<Wire> = Vec::new();
    let wire = |decided: &[Wire], branch: Branch, plane: usize| match branch {
        Branch::State(state) => Wire::constant(state >> plane & 1 == 1),
        Branch::Ask(decision) => decided[decision as usize * planes + plane],
    };
    for decision in table.decisions() {
        let index = match decision.question {
            Question::State(site) => logic.sites[site as usize].clone(),
            Question::Count(state) => logic.count(&NEIGHBORS, state),
        };
        for plane in 0..planes {
            let values: Vec<Wire> =
                decision.answers.iter().map(|&answer| wire(&decided, answer, plane)).collect();
            decided.push(logic.gates.pick(&index, &values));
        }
        if logic.gates.sources().len() > GATES_FOR_A_UNIT_OF_COST * max_cost {
            return None;
        }
    }
    let outputs: Vec<Wire> = (0..planes).map(|plane| wire(&decided, table.root(), plane)).collect();
    Some(Circuit::new(&logic.gates, &outputs)).filter(|circuit| circuit.cost() <= max_cost)
}
