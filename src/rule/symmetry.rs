//! The rotations and reflections of the plane that a rule cannot tell from the original.

use std::cell::LazyCell;

use super::tree::{ORDER, TreeNode, tree_of};
use super::{Decision, Family, LargerThanLife, Question, Rule, Site, Table, Transitions};

/// A rotation or a reflection of the grid about the origin, as the rows of its matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry([[i64; 2]; 2]);

/// The smallest rotation of the square grid, and of the two ways to draw a hexagonal grid on it:
/// without the north-east and south-west neighbors, as Golly does, and without the other corners.
const ROTATIONS: [Symmetry; 3] =
    [Symmetry([[0, -1], [1, 0]]), Symmetry([[1, -1], [1, 0]]), Symmetry([[0, -1], [1, 1]])];
/// A reflection that all three grids have.
const TRANSPOSE: Symmetry = Symmetry([[0, 1], [1, 0]]);

impl Symmetry {
    const IDENTITY: Self = Self([[1, 0], [0, 1]]);

    /// Where the cell at `(x, y)` goes.
    pub fn apply(self, (x, y): (i64, i64)) -> (i64, i64) {
        let [[a, b], [c, d]] = self.0;
        (a * x + b * y, c * x + d * y)
    }

    fn then(self, next: Self) -> Self {
        let [(a, c), (b, d)] = [(1, 0), (0, 1)].map(|axis| next.apply(self.apply(axis)));
        Self([[a, b], [c, d]])
    }

    /// Where a site goes, unless that is outside the neighborhood.
    fn image(self, site: Site) -> Option<Site> {
        let (x, y) = self.apply(site.offset());
        (x.abs() <= 1 && y.abs() <= 1).then(|| Site::ALL[(y * 3 + x + 4) as usize])
    }
}

impl Rule {
    /// The symmetries that the rule has, the identity first: the square's 8, the hexagon's 12, or
    /// a subgroup of either. For a large table this is slow, so keep the result. A table that is
    /// too large to compare with its images is given only the identity.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        match self.family() {
            Family::LargerThanLife(rule) => {
                largest_group(|symmetry| preserves_weights(symmetry, rule))
            }
            Family::Graph(graph) => {
                largest_group(|symmetry| graph.is_invariant(|offset| symmetry.apply(offset)))
            }
            Family::Generations { transitions, .. } => {
                largest_group(|symmetry| preserves_transitions(symmetry, transitions))
            }
            Family::Table(table) => {
                let tree = LazyCell::new(|| tree_of(table));
                largest_group(|symmetry| {
                    only_counts(table)
                        || tree.as_ref().is_some_and(|tree| preserves_table(symmetry, table, tree))
                })
            }
        }
    }
}

/// The symmetries that hold, on the grid that has the most. A rule with all of the square's is a
/// rule on the square grid, even if it ignores so many neighbors that it has the hexagon's too.
fn largest_group(holds: impl Fn(Symmetry) -> bool) -> Vec<Symmetry> {
    let mut largest = Vec::new();
    for rotation in ROTATIONS {
        let turn = |last: &Symmetry| Some(last.then(rotation)).filter(|&s| s != Symmetry::IDENTITY);
        let turns = std::iter::successors(Some(Symmetry::IDENTITY), turn);
        let candidates: Vec<_> = turns.flat_map(|turn| [turn, turn.then(TRANSPOSE)]).collect();
        let mut group = vec![Symmetry::IDENTITY];
        for &candidate in &candidates[1..] {
            let is_product = group.iter().any(|a| group.iter().any(|&b| a.then(b) == candidate));
            if is_product || holds(candidate) {
                group.push(candidate);
            }
        }
        if group.len() == candidates.len() {
            return group;
        } else if group.len() > largest.len() {
            largest = group;
        }
    }
    largest
}

/// Whether the transitions have this symmetry. A site that has no image counts as dead, so this
/// also checks that the rule ignores it.
fn preserves_transitions(symmetry: Symmetry, transitions: &Transitions) -> bool {
    (0..512).all(|arrangement| {
        let live = Site::ALL.into_iter().filter(|site| arrangement & site.bit() != 0);
        let moved = live.filter_map(|site| symmetry.image(site)).map(Site::bit).sum();
        transitions.lives(arrangement) == transitions.lives(moved)
    })
}

/// Whether every cell gives its neighbors the weights that its image gives theirs.
fn preserves_weights(symmetry: Symmetry, rule: &LargerThanLife) -> bool {
    if rule.shape.is_classic() {
        return Site::ALL.into_iter().all(|site| symmetry.image(site).is_some());
    }
    let places = [(0, 0), (1, 0), (0, 1), (1, 1)];
    places[..if rule.uses_place() { places.len() } else { 1 }].iter().all(|&place| {
        rule.offsets().all(|(dx, dy)| {
            let (weight, (x, y)) = (rule.weight_from(place, dx, dy), symmetry.apply((dx, dy)));
            weight == 0 || weight == rule.weight_from(symmetry.apply(place), x, y)
        })
    })
}

/// Whether the table never asks about one neighbor in particular.
fn only_counts(table: &Table) -> bool {
    let mut questions = table.decisions().iter().map(|decision| decision.question);
    questions.all(|question| matches!(question, Question::Count(_) | Question::State(Site::Center)))
}

/// Whether a table has this symmetry. `tree` must be the table's own.
fn preserves_table(symmetry: Symmetry, table: &Table, tree: &[TreeNode]) -> bool {
    let has_image_or_is_ignored = |node: &TreeNode| {
        symmetry.image(ORDER[ORDER.len() - node.depth]).is_some()
            || node.children.iter().all(|&child| child == node.children[0])
    };
    let moved = |decision: &Decision| match decision.question {
        Question::State(site) => Decision {
            question: Question::State(symmetry.image(site).unwrap_or(site)),
            answers: decision.answers.clone(),
        },
        Question::Count(_) => decision.clone(),
    };
    tree.iter().all(has_image_or_is_ignored) && {
        let decisions = table.decisions().iter().map(moved).collect();
        let image = Table::new_unchecked(table.states(), decisions, table.root());
        tree_of(&image).as_deref() == Some(tree)
    }
}

#[cfg(test)]
mod tests {
    use super::super::narrow::generations_table;
    use super::*;

    /// How many symmetries a two-state rule has. As a table of three states it has the same.
    fn order(transitions: Transitions) -> usize {
        let binary = Rule::named("", Family::Generations { transitions, states: 2 });
        let table = Rule::named("", Family::Table(generations_table(&transitions, 3)));
        assert_eq!(binary.symmetries(), table.symmetries());
        binary.symmetries().len()
    }

    fn parsed(text: &str) -> Transitions {
        match text.parse::<Rule>().unwrap().family() {
            Family::Generations { transitions, .. } => *transitions,
            _ => unreachable!(),
        }
    }

    #[test]
    fn a_rule_has_the_symmetries_of_its_grid() {
        let rules = ["B3/S23", "B2-a/S12", "B2/S013V", "B/S012345678", "B2/S34H"];
        assert_eq!(rules.map(|rule| order(parsed(rule))), [8, 8, 8, 8, 12]);
        let upside_down = |cells: u16| cells >> 6 | cells & 0o070 | (cells & 7) << 6;
        let hexagonal = parsed("B2/S34H");
        assert_eq!(order(Transitions::from_fn(|cells| hexagonal.lives(upside_down(cells)))), 12);
    }

    #[test]
    fn an_extra_birth_leaves_only_the_symmetries_that_it_has_itself() {
        let with_birth = |rule: &str, sites: &[Site]| {
            let (rule, birth) = (parsed(rule), sites.iter().map(|site| site.bit()).sum::<u16>());
            order(Transitions::from_fn(|cells| rule.lives(cells) || cells == birth))
        };
        assert_eq!(with_birth("B3/S23", &[Site::North, Site::South]), 4);
        assert_eq!(with_birth("B3/S23", &[Site::North]), 2);
        assert_eq!(with_birth("B3/S23", &[Site::North, Site::NorthEast]), 1);
        assert_eq!(with_birth("B2/S34H", &[Site::North]), 1);
    }
}
