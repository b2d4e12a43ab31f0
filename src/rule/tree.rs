//! Golly's rule trees, which ask about every site in one order. Two tables are the same rule
//! exactly when they give the same tree.

use rustc_hash::FxHashMap;

use super::builder::{MAX_ANSWERS, TableBuilder};
use super::{Branch, Question, Site, Table};

/// The order in which a tree asks. One for four neighbors leaves out the corners.
pub(super) const ORDER: [Site; 9] = {
    use Site::*;
    [NorthWest, NorthEast, SouthWest, SouthEast, North, West, East, South, Center]
};

/// No sensible rule asks more questions of one cell, and the limit bounds the recursion.
const MAX_DEPTH: usize = 1024;

/// A node at depth 1 lists states, and one above it lists earlier nodes. The last is the root.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct TreeNode {
    pub depth: usize,
    pub children: Vec<u32>,
}

/// The nodes of the tree for eight neighbors, or `None` if there would be too many.
pub(super) fn tree_of(table: &Table) -> Option<Vec<TreeNode>> {
    let mut builder = TreeBuilder { states: table.states(), ..TreeBuilder::default() };
    let root = builder.remainders.copy(table);
    builder.build_node(root, ORDER.len())?;
    Some(builder.nodes)
}

/// Builds a tree by fixing one site's state at a time. A *remainder* is the part of the table that
/// is still to be asked.
#[derive(Default)]
struct TreeBuilder {
    states: u16,
    remainders: TableBuilder,
    /// For each remainder, the sites that it may still ask about.
    sites: Vec<u16>,
    restricted: FxHashMap<(u32, Site, u8), Branch>,
    built: FxHashMap<(Branch, usize), u32>,
    nodes: Vec<TreeNode>,
    known: FxHashMap<TreeNode, u32>,
    work: usize,
}

impl TreeBuilder {
    fn build_node(&mut self, remainder: Branch, depth: usize) -> Option<u32> {
        if depth == 0 {
            let Branch::State(state) = remainder else { return None };
            return Some(state.into());
        } else if let Some(&node) = self.built.get(&(remainder, depth)) {
            return Some(node);
        }
        self.count_work(self.states.into())?;
        let mut children = Vec::new();
        for state in 0..self.states {
            let rest = self.restrict(remainder, ORDER[ORDER.len() - depth], state as u8, 0)?;
            children.push(self.build_node(rest, depth - 1)?);
        }
        let node = *self.known.entry(TreeNode { depth, children }).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() as u32 - 1
        });
        self.built.insert((remainder, depth), node);
        Some(node)
    }

    /// What remains of `branch` once `site` is known to be in `state`. A question about a count
    /// goes on to count only the neighbors that are not fixed yet, so it loses an answer.
    fn restrict(
        &mut self,
        branch: Branch,
        site: Site,
        state: u8,
        nesting: usize,
    ) -> Option<Branch> {
        let Branch::Ask(index) = branch else { return Some(branch) };
        if self.sites_of(index) & site.bit() == 0 {
            return Some(branch);
        } else if nesting > MAX_DEPTH {
            return None;
        }
        let decision = &self.remainders.decisions()[index as usize];
        let question = decision.question;
        if question == Question::State(site) {
            return self.restrict(decision.answers[usize::from(state)], site, state, nesting + 1);
        } else if let Some(&rest) = self.restricted.get(&(index, site, state)) {
            return Some(rest);
        }
        let mut answers = match question {
            Question::Count(counted) if site != Site::Center => decision.answers
                [usize::from(counted == state)..][..decision.answers.len() - 1]
                .to_vec(),
            _ => decision.answers.to_vec(),
        };
        self.count_work(answers.len())?;
        for answer in &mut answers {
            *answer = self.restrict(*answer, site, state, nesting + 1)?;
        }
        let rest = self.remainders.ask(question, answers);
        self.restricted.insert((index, site, state), rest);
        Some(rest)
    }

    fn sites_of(&mut self, index: u32) -> u16 {
        for decision in &self.remainders.decisions()[self.sites.len()..] {
            let own = match decision.question {
                Question::State(site) => site.bit(),
                Question::Count(_) => !Site::Center.bit(),
            };
            self.sites.push(decision.answers.iter().fold(own, |sites, answer| match *answer {
                Branch::Ask(next) => sites | self.sites[next as usize],
                Branch::State(_) => sites,
            }));
        }
        self.sites[index as usize]
    }

    fn count_work(&mut self, answers: usize) -> Option<()> {
        self.work += answers;
        (self.work <= 4 * MAX_ANSWERS).then_some(())
    }
}
