//! The shape of the cells that a rule is meant for.

use super::larger::CellGrid;
use super::{Family, Question, RangeShape, Rule, Site};

impl Rule {
    /// Hexagons are laid out as in Golly, where north-east and south-west are no neighbors. A
    /// triangle whose x + y is even points down.
    pub fn grid(&self) -> CellGrid {
        let by_sites = |sees: &dyn Fn(Site) -> bool| {
            let ignores_corners = !sees(Site::NorthEast) && !sees(Site::SouthWest);
            let is_hexagonal = ignores_corners && sees(Site::SouthEast) && sees(Site::North);
            if is_hexagonal { CellGrid::Hexagonal } else { CellGrid::Square }
        };
        match self.family() {
            Family::Generations { transitions, .. } => {
                by_sites(&|site| transitions.depends_on(site))
            }
            Family::Table(table) => by_sites(&|site| {
                table.decisions().iter().any(|decision| match decision.question {
                    Question::Count(_) => true,
                    Question::State(asked) => asked == site,
                })
            }),
            Family::LargerThanLife(rule) => match &rule.shape {
                RangeShape::Hexagon | RangeShape::Asterisk | RangeShape::Tripod => {
                    CellGrid::Hexagonal
                }
                RangeShape::Triangle => CellGrid::Triangular,
                RangeShape::Custom(table) | RangeShape::Weighted(table) => table.grid,
                _ => CellGrid::Square,
            },
            Family::Graph(graph) if graph.uses_place() && self.has_triangular_suffix() => {
                CellGrid::Triangular
            }
            Family::Graph(graph) => {
                let has_sixth_turn = graph.is_invariant(|(x, y)| (x - y, x));
                match has_sixth_turn && !graph.is_invariant(|(x, y)| (-y, x)) {
                    true => CellGrid::Hexagonal,
                    false => CellGrid::Square,
                }
            }
        }
    }

    /// Whether it is spelled as `B4/S345L` and `B1/S12LE` are.
    fn has_triangular_suffix(&self) -> bool {
        let name = self.to_string();
        self.is_from_notation()
            && name.trim_end_matches(['E', 'V', 'I', 'O', 'B', 'R']).ends_with('L')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_knows_the_shape_of_its_cells() {
        for (text, grid) in [
            ("B3/S23", CellGrid::Square),
            ("B2/S013V", CellGrid::Square),
            ("W110", CellGrid::Square),
            ("B2/S34H", CellGrid::Hexagonal),
            ("R2,C0,S4-6,B5-6,NH", CellGrid::Hexagonal),
            ("R2,C0,S4-6,B5-6,NL", CellGrid::Triangular),
        ] {
            assert_eq!(text.parse::<Rule>().unwrap().grid(), grid, "{text}");
        }
    }
}
