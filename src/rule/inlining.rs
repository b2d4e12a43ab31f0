//! Adds what a rule does to the graph of another, so that one rule can be built on another.
//!
//! The inner rule sees each cell through a map, from the outer rule's states to its own. It keeps
//! its form: a rule that counts neighbors becomes a count, and not a table of arrangements.

use super::graph::{
    BinaryOp, Graph, GraphBuilder, GraphNode, MAX_NODES, MAX_REACH, NodeId, Offset, Weighted,
};
use super::{Branch, Family, LargerThanLife, Question, Rule, Site, Table, Transitions};

/// A set of counts with more separate runs than this is looked up, and not compared with.
const MAX_COMPARED_RUNS: usize = 3;
/// The nearest cells are counted once for each state that matters, if there are at most so many.
const MAX_COUNTED_STATES: usize = 2;

impl Rule {
    /// Why no rule can be built on this one, if that is so.
    pub fn refusal_to_inline(&self) -> Option<String> {
        if i64::from(self.reach()) > MAX_REACH {
            return Some(format!("it sees further than {MAX_REACH} cells"));
        }
        // Its draws would be the same numbers as those of the rule around it.
        self.uses_chance().then(|| "it uses chance".into())
    }

    /// The node for the state that this rule gives a cell, when it takes each state `s` of the
    /// builder's rule for `seen[s]`. `None` if there would be too many nodes. The rule must have
    /// each of those states, and no [`Rule::refusal_to_inline`].
    pub fn inline(&self, builder: &mut GraphBuilder, seen: &[u8]) -> Option<NodeId> {
        let mut inliner = Inliner { rule: self, builder, seen };
        let [even, odd] = match self.family() {
            Family::Generations { transitions, .. } => {
                transitions.phases().map(|phase| inliner.by_arrangement(&phase))
            }
            Family::LargerThanLife(rule) => rule.phases().map(|phase| inliner.by_range(&phase)),
            Family::Table(table) => return inliner.table(table),
            Family::Graph(graph) => return inliner.graph(graph),
        };
        let generation = inliner.builder.add(GraphNode::Generation);
        let lives = inliner.by_parity(generation, even, odd);
        Some(inliner.aged(lives))
    }
}

struct Inliner<'a> {
    rule: &'a Rule,
    builder: &'a mut GraphBuilder,
    seen: &'a [u8],
}

fn weighted(site: Site, weight: i32) -> Weighted {
    Weighted { offset: Offset::of(site), weight }
}

fn neighbors() -> impl Iterator<Item = Site> {
    Site::ALL.into_iter().filter(|&site| site != Site::Center)
}

impl Inliner<'_> {
    /// `value` of the state that the inner rule takes a cell's state for.
    fn of_state(&mut self, state: NodeId, value: impl Fn(u8) -> i64) -> NodeId {
        let table: Vec<i64> = self.seen.iter().map(|&seen| value(seen)).collect();
        match table.iter().copied().eq(0..table.len() as i64) {
            true => state,
            false => self.builder.add(GraphNode::Lookup { table: table.into(), index: state }),
        }
    }

    fn of_cell(&mut self, offset: Offset, value: impl Fn(u8) -> i64) -> NodeId {
        let state = self.builder.add(GraphNode::Cell(offset));
        self.of_state(state, value)
    }

    /// The weighted sum of `value` of each cell in a shape.
    fn total(&mut self, shape: &[Weighted], value: impl Fn(u8) -> i64) -> NodeId {
        let values = (0..).zip(self.seen).map(|(state, &seen)| (state, value(seen)));
        let values: Vec<(i64, i64)> = values.filter(|&(_, value)| value != 0).collect();
        let mut total = self.builder.constant(0);
        if shape.is_empty() {
            return total;
        }
        let by_state = values.len() <= MAX_COUNTED_STATES || shape.len() > Site::ALL.len();
        let terms: Vec<(NodeId, i64)> = if by_state {
            let shape = GraphBuilder::shape(shape.iter().copied());
            let count = |&(state, value): &(i64, i64)| {
                let state = self.builder.constant(state);
                (self.builder.add(GraphNode::Count { shape: shape.clone(), state }), value)
            };
            values.iter().map(count).collect()
        } else {
            let term = |cell: &Weighted| (self.of_cell(cell.offset, &value), cell.weight.into());
            shape.iter().map(term).collect()
        };
        for (term, factor) in terms {
            let term = self.builder.with_constant(BinaryOp::Multiply, term, factor);
            total = self.builder.binary(BinaryOp::Add, total, term);
        }
        total
    }

    /// Whether `holds` is true of a number, which lies from `min` to `max`.
    fn test(
        &mut self,
        number: NodeId,
        [min, max]: [i64; 2],
        holds: impl Fn(i64) -> bool,
    ) -> NodeId {
        let table: Vec<i64> = (min..=max).map(|number| holds(number).into()).collect();
        let runs = table.chunk_by(|a, b| a == b).scan(min, |start, run| {
            *start += run.len() as i64;
            Some((run[0], *start - run.len() as i64..*start))
        });
        let runs: Vec<_> = runs.filter(|(value, _)| *value == 1).collect();
        let builder = &mut *self.builder;
        if runs.len() > MAX_COMPARED_RUNS {
            let index = builder.with_constant(BinaryOp::Subtract, number, min);
            return builder.add(GraphNode::Lookup { table: table.into(), index });
        }
        let mut any = builder.constant(0);
        for (_, run) in runs {
            let is_in = if run.end == run.start + 1 {
                builder.with_constant(BinaryOp::Equal, number, run.start)
            } else {
                let before = builder.constant(run.start - 1);
                let is_after = builder.binary(BinaryOp::Less, before, number);
                let is_before = builder.with_constant(BinaryOp::Less, number, run.end);
                builder.binary(BinaryOp::And, is_after, is_before)
            };
            any = builder.binary(BinaryOp::Or, any, is_in);
        }
        any
    }

    fn by_parity(&mut self, number: NodeId, even: NodeId, odd: NodeId) -> NodeId {
        let is_odd = self.builder.with_constant(BinaryOp::And, number, 1);
        self.builder.select(is_odd, odd, even)
    }

    /// Whether a cell is born or survives, given `lives` of its state and its count.
    fn by_count(
        &mut self,
        count: NodeId,
        range: [i64; 2],
        lives: impl Fn(u8, i64) -> bool,
    ) -> NodeId {
        let [born, survives] = [0, 1].map(|state| self.test(count, range, |n| lives(state, n)));
        let is_alive = self.of_cell(Offset::CENTER, |state| (state == 1).into());
        self.builder.select(is_alive, survives, born)
    }

    /// Whether a cell is born or survives under a rule on the 3x3 neighborhood.
    fn by_arrangement(&mut self, transitions: &Transitions) -> NodeId {
        let is_alive = |state: u8| i64::from(state == 1);
        let sites: Vec<Site> = neighbors().filter(|&site| transitions.depends_on(site)).collect();
        if let Some(by_count) = transitions.by_count(&sites) {
            let shape: Vec<Weighted> = sites.iter().map(|&site| weighted(site, 1)).collect();
            let count = self.total(&shape, is_alive);
            let lives = |state: u8, count: i64| by_count[usize::from(state)][count as usize];
            return self.by_count(count, [0, sites.len() as i64], lives);
        }
        let index = self.total(&Site::ALL.map(|site| weighted(site, site.bit().into())), is_alive);
        let table = (0..512).map(|cells| transitions.lives(cells).into()).collect();
        self.builder.add(GraphNode::Lookup { table, index })
    }

    /// Whether a cell is born or survives under Larger than Life or HROT.
    fn by_range(&mut self, rule: &LargerThanLife) -> NodeId {
        let [even, odd] = [0, 1].map(|x| {
            let cell = |(dx, dy)| {
                let weight = rule.weight_from((x, 0), dx, dy);
                Some(Weighted { offset: Offset::new(dx, dy).filter(|_| weight != 0)?, weight })
            };
            let shape: Vec<Weighted> = rule.offsets().filter_map(cell).collect();
            self.total(&shape, |state| rule.state_weight(state).into())
        });
        let [x, y] = [GraphNode::X, GraphNode::Y].map(|axis| self.builder.add(axis));
        let place = self.builder.binary(BinaryOp::Xor, x, y);
        let count = self.by_parity(place, even, odd);
        let range = [-i64::from(rule.max_deficit()), rule.max_count().into()];
        let own = |state: u8| i64::from(rule.counts_center && state == 1);
        self.by_count(count, range, |state, count| rule.lives(state, count + own(state)))
    }

    /// The next state under a rule whose cells age.
    fn aged(&mut self, lives: NodeId) -> NodeId {
        let rule = self.rule;
        let [if_lives, otherwise] = [true, false]
            .map(|lives| self.of_cell(Offset::CENTER, |state| rule.aged(state, lives).into()));
        self.builder.select(lives, if_lives, otherwise)
    }

    fn table(&mut self, table: &Table) -> Option<NodeId> {
        let around: Vec<Weighted> = neighbors().map(|site| weighted(site, 1)).collect();
        let node = |builder: &mut GraphBuilder, decided: &[NodeId], branch| match branch {
            Branch::State(state) => builder.constant(state.into()),
            Branch::Ask(index) => decided[index as usize],
        };
        let mut decided = Vec::new();
        for decision in table.decisions() {
            let answer = match decision.question {
                Question::State(site) => self.of_cell(Offset::of(site), i64::from),
                Question::Count(counted) => self.total(&around, |state| (state == counted).into()),
            };
            let usual = decision.answers[0];
            let mut next = node(self.builder, &decided, usual);
            for (index, &branch) in (0..).zip(&decision.answers).filter(|(_, it)| **it != usual) {
                let is_answer = self.builder.with_constant(BinaryOp::Equal, answer, index);
                let then = node(self.builder, &decided, branch);
                next = self.builder.select(is_answer, then, next);
            }
            decided.push(next);
            if self.builder.len() > 2 * MAX_NODES {
                return None;
            }
        }
        Some(node(self.builder, &decided, table.root()))
    }

    fn graph(&mut self, graph: &Graph) -> Option<NodeId> {
        let is_unchanged = self.seen.iter().map(|&state| usize::from(state)).eq(0..self.seen.len());
        if graph.is_block() {
            self.builder.note_blocks();
        }
        let mut ids: Vec<NodeId> = Vec::new();
        for node in graph.nodes() {
            ids.push(match node.map_operands(|operand| ids[operand.index()]) {
                node if is_unchanged => self.builder.add_without_fusing(node),
                node @ (GraphNode::Cell(_) | GraphNode::CellAt { .. }) => {
                    let state = self.builder.add(node);
                    self.of_state(state, i64::from)
                }
                GraphNode::Sum(shape) => self.total(&shape, i64::from),
                GraphNode::Count { shape, state } => self.count(&shape, state),
                node @ GraphNode::Lookup { .. } => self.look_up(node),
                // Sums over the nearest cells cannot grow by being joined.
                node if graph.reach() == 1 => self.builder.add(node),
                node => self.builder.add_without_fusing(node),
            });
            if self.builder.len() > 2 * MAX_NODES {
                return None;
            }
        }
        ids.pop()
    }

    /// A look-up that comes to a test for one state is made a comparison, which can join a count.
    fn look_up(&mut self, node: GraphNode) -> NodeId {
        let id = self.builder.add(node);
        let GraphNode::Lookup { table, index } = self.builder.node(id).clone() else { return id };
        let range = self.builder.range(index);
        let is_inside = range.min >= 0 && range.max < table.len() as i64;
        let entries = (0..).zip(table.iter().copied()).filter(|&(_, entry)| entry != 0);
        match entries.collect::<Vec<(i64, i64)>>()[..] {
            [(state, 1)] if is_inside => self.builder.with_constant(BinaryOp::Equal, index, state),
            _ => id,
        }
    }

    /// The count of the cells that are taken for a state, which may be computed.
    fn count(&mut self, shape: &[Weighted], state: NodeId) -> NodeId {
        let range = self.builder.range(state);
        let mut count = self.builder.constant(0);
        for counted in range.min.max(0)..=range.max.min(i64::from(self.rule.states()) - 1) {
            let total = self.total(shape, |seen| (i64::from(seen) == counted).into());
            let is_counted = self.builder.with_constant(BinaryOp::Equal, state, counted);
            count = self.builder.select(is_counted, total, count);
        }
        count
    }
}
