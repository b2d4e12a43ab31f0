//! Steps the small shapes that analysis follows, and measures how near they come to each other.

use std::sync::OnceLock;

use crate::engine::PatchStepper;
use crate::pattern::{Cell, Cells, Count, Point, Rect, Shape};
use crate::rule::{CellRule, Rule, Symmetry};

/// Cells are listed only within this distance of the origin, so that offsets cannot overflow.
const MAX_COORDINATE: i64 = 1 << 60;
/// The most cells that are ever listed one by one.
pub const MAX_LISTED_CELLS: u64 = 4_000_000;

/// Whether the cells are few enough, and near enough to the origin, to be made into shapes.
pub fn can_list(cells: &Cells) -> bool {
    let is_near = |rect: Rect| {
        let edges = [rect.min.x, rect.min.y, rect.max.x, rect.max.y];
        edges.iter().all(|edge| (-MAX_COORDINATE..MAX_COORDINATE).contains(edge))
    };
    cells.is_empty()
        || cells.population() <= MAX_LISTED_CELLS.into() && cells.rect().is_some_and(is_near)
}

/// The cells as a list. They must be few enough: see [`can_list`].
pub fn to_shape(cells: &Cells) -> Shape {
    cells.live().into_iter().map(|(point, state)| Cell::new(point, state)).collect()
}

/// The population past which a pattern that starts with `population` is taken to grow for ever.
pub fn explosion_threshold(population: u64) -> u64 {
    population.saturating_mul(16).max(MAX_LISTED_CELLS / 4)
}

/// The rectangle moved by an offset.
pub fn shifted(rect: Rect, dx: i64, dy: i64) -> Rect {
    Rect { min: rect.min.offset(dx, dy), max: rect.max.offset(dx, dy) }
}

/// Whether some cell of one is at most `distance` from some cell of the other.
pub fn are_within(a: Rect, b: Rect, distance: i64) -> bool {
    a.widened(distance).intersection(&b).is_some()
}

/// Steps shapes on the plane under one rule. Times count from the generation that it was made for.
#[derive(Clone)]
pub struct ShapeStepper {
    rule: Rule,
    /// The step from an even generation, and from an odd one.
    cell_rules: [CellRule; 2],
    /// Steps in place of `cell_rules` under a rule that sees beyond the nearest neighbors.
    patch_stepper: Option<PatchStepper>,
    background_period: u64,
    starts_odd: bool,
    symmetries: OnceLock<Vec<Symmetry>>,
}

impl ShapeStepper {
    pub fn new(rule: &Rule, generation: &Count) -> Self {
        Self {
            rule: rule.clone(),
            cell_rules: rule.cell_rules(),
            patch_stepper: PatchStepper::new(rule),
            background_period: rule.background_period(),
            starts_odd: generation.bit(0),
            symmetries: OnceLock::new(),
        }
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn symmetries(&self) -> &[Symmetry] {
        self.symmetries.get_or_init(|| self.rule.symmetries())
    }

    /// The two diagonal offsets that are not neighbors, if the rule's grid is hexagonal.
    pub fn excluded_corners(&self) -> Vec<Point> {
        let leaves_neighborhood = |corner: &Point| {
            let mut images = self.symmetries().iter().map(|one| one.apply((corner.x, corner.y)));
            images.any(|(x, y)| x.abs().max(y.abs()) > 1)
        };
        let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| Point::new(x, y));
        corners.into_iter().filter(leaves_neighborhood).collect()
    }

    /// How far a cell sees.
    pub fn reach(&self) -> i64 {
        self.rule.reach().into()
    }

    /// The greatest distance at which two cells can both influence a third.
    pub fn interaction_distance(&self) -> i64 {
        2 * self.reach()
    }

    /// The period of the background: 2 under the B0 rules that make it flash, and otherwise 1.
    pub fn background_period(&self) -> u64 {
        self.background_period
    }

    /// Whether the background alternates, and is alive at this time.
    pub fn is_background_alive(&self, time: u64) -> bool {
        self.background_period() == 2 && (time % 2 == 1) != self.starts_odd
    }

    /// What follows `shape` at `time`, or `None` if it is spread too widely to compute.
    pub fn step(&self, shape: &Shape, time: u64) -> Option<Shape> {
        let phase = usize::from(self.is_background_alive(time));
        match &self.patch_stepper {
            Some(stepper) => stepper.step(shape, phase),
            None => shape.next(&self.cell_rules[phase]),
        }
    }
}
