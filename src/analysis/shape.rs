//! A few cells as a sorted list, and a rule in the form that steps such a list on the plane.

use std::sync::OnceLock;

use crate::engine::kernel::{ByteRule, InstructionSet, Patch, Stepper};
use crate::pattern::{Cells, Count, Point, Rect};
use crate::rule::{Family, Neighborhood, Rule, Site, Symmetry, Transitions};

/// Cells are listed only within this distance of the origin, so that offsets cannot overflow.
const MAX_COORDINATE: i64 = 1 << 60;
/// The most cells that are ever listed one by one.
pub const MAX_LISTED_CELLS: u64 = 4_000_000;
/// The largest rectangle that is stepped under a rule that sees beyond the nearest neighbors.
const MAX_PATCH_CELLS: u64 = 1 << 24;

/// The fields are in this order so that cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub y: i64,
    pub x: i64,
    pub state: u8,
}

impl Cell {
    pub fn new(Point { x, y }: Point, state: u8) -> Self {
        Self { y, x, state }
    }

    pub fn point(self) -> Point {
        Point::new(self.x, self.y)
    }
}

/// Live cells in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape(Vec<Cell>);

impl Shape {
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first cell in reading order, by which shapes are lined up.
    pub fn anchor(&self) -> Point {
        self.0.first().map_or(Point::ORIGIN, |cell| cell.point())
    }

    pub fn shifted(mut self, dx: i64, dy: i64) -> Self {
        for cell in &mut self.0 {
            (cell.x, cell.y) = (cell.x + dx, cell.y + dy);
        }
        self
    }

    /// Whether the two differ at most in where they are.
    pub fn resembles(&self, other: &Shape) -> bool {
        let (from, to) = (self.anchor(), other.anchor());
        let moved =
            |cell: &Cell| Cell::new(cell.point().offset(to.x - from.x, to.y - from.y), cell.state);
        self.len() == other.len() && self.0.iter().map(moved).eq(other.0.iter().copied())
    }

    pub fn index_of(&self, point: Point) -> Option<usize> {
        self.0.binary_search_by_key(&(point.y, point.x), |cell| (cell.y, cell.x)).ok()
    }

    pub fn contains(&self, other: &Shape) -> bool {
        other.0.iter().all(|cell| self.0.binary_search(cell).is_ok())
    }

    /// The indices of the cells that are at most `distance` from `center` along both axes.
    pub fn around(&self, center: Point, distance: i64) -> impl Iterator<Item = usize> {
        (center.y - distance..=center.y + distance).flat_map(move |y| {
            let first = self.0.partition_point(|cell| (cell.y, cell.x) < (y, center.x - distance));
            let is_near = move |&i: &usize| self.0[i].y == y && self.0[i].x <= center.x + distance;
            (first..self.len()).take_while(is_near)
        })
    }

    /// The bounds, which for an empty shape are the cell at the origin.
    pub fn rect(&self) -> Rect {
        let first = Rect::between(self.anchor(), self.anchor());
        self.0
            .iter()
            .fold(first, |rect, cell| rect.union(&Rect::between(cell.point(), cell.point())))
    }

    pub fn to_cells(&self) -> Cells {
        self.0.iter().map(|cell| (cell.point(), cell.state)).collect()
    }

    /// A cell that two of the shapes share is listed twice, so the result equals no real pattern.
    pub fn union<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> Self {
        shapes.into_iter().flat_map(|shape| shape.0.iter().copied()).collect()
    }
}

impl FromIterator<Cell> for Shape {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        Self(cells)
    }
}

/// Whether the cells are few enough, and near enough to the origin, to be made into shapes.
pub fn can_list(cells: &Cells) -> bool {
    let is_near = |rect: Rect| {
        let edges = [rect.min.x, rect.min.y, rect.max.x, rect.max.y];
        edges.iter().all(|edge| (-MAX_COORDINATE..MAX_COORDINATE).contains(edge))
    };
    cells.is_empty()
        || cells.population() <= MAX_LISTED_CELLS.into() && cells.rect().is_some_and(is_near)
}

pub fn shifted(rect: Rect, dx: i64, dy: i64) -> Rect {
    Rect { min: rect.min.offset(dx, dy), max: rect.max.offset(dx, dy) }
}

pub fn widened(rect: Rect, margin: i64) -> Rect {
    Rect { min: rect.min.offset(-margin, -margin), max: rect.max.offset(margin, margin) }
}

/// Whether some cell of one is at most `distance` from some cell of the other.
pub fn are_within(a: Rect, b: Rect, distance: i64) -> bool {
    widened(a, distance).intersection(&b).is_some()
}

/// A rule, and a clock on which time 0 is the generation that the analysis starts from.
#[derive(Clone)]
pub struct ShapeStepper {
    rule: Rule,
    method: Method,
    starts_odd: bool,
    symmetries: OnceLock<Vec<Symmetry>>,
}

#[derive(Clone)]
enum Method {
    /// The steps from an even generation and from an odd one.
    Generations([Transitions; 2]),
    Patch([ByteRule; 2]),
    Table,
}

impl ShapeStepper {
    pub fn new(rule: &Rule, generation: &Count) -> Self {
        let method = match rule.family() {
            Family::Generations { transitions, .. } => Method::Generations(transitions.phases()),
            Family::Table(_) => Method::Table,
            Family::LargerThanLife(_) => match Stepper::phases(rule) {
                [Stepper::Bytes(even), Stepper::Bytes(odd)] => Method::Patch([even, odd]),
                _ => Method::Table,
            },
        };
        Self {
            rule: rule.clone(),
            method,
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
    pub fn blind_corners(&self) -> Vec<Point> {
        let leaves_neighborhood = |corner: &Point| {
            let mut images = self.symmetries().iter().map(|one| one.apply((corner.x, corner.y)));
            images.any(|(x, y)| x.abs().max(y.abs()) > 1)
        };
        let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| Point::new(x, y));
        corners.into_iter().filter(leaves_neighborhood).collect()
    }

    /// How far a cell sees.
    pub fn reach(&self) -> i64 {
        match &self.method {
            Method::Patch([even, _]) => even.reach() as i64,
            _ => 1,
        }
    }

    /// The greatest distance at which two cells can both influence a third.
    pub fn contact(&self) -> i64 {
        2 * self.reach()
    }

    /// The period of the background: 2 under the B0 rules that make it flash, and otherwise 1.
    pub fn beat(&self) -> u64 {
        match &self.method {
            Method::Generations([even, odd]) if even != odd => 2,
            Method::Patch(_) if self.rule.alternates() => 2,
            _ => 1,
        }
    }

    /// Whether a flashing background is alive at this time.
    pub fn is_offbeat(&self, time: u64) -> bool {
        self.beat() == 2 && (time % 2 == 1) != self.starts_odd
    }

    /// What follows `shape` at `time`, or `None` if it is spread too widely to compute.
    pub fn step(&self, shape: &Shape, time: u64) -> Option<Shape> {
        match (&self.method, self.rule.family()) {
            (Method::Patch(phases), _) => {
                step_patch(&phases[usize::from(self.is_offbeat(time))], shape)
            }
            (Method::Generations(phases), _) => {
                let transitions = &phases[usize::from(self.is_offbeat(time))];
                Some(sweep(shape, |cells| {
                    let live = Site::ALL.iter().filter(|&&site| cells[site as usize] == 1);
                    let lives = transitions.lives(live.map(|site| site.bit()).sum());
                    self.rule.aged(cells[Site::Center as usize], lives)
                }))
            }
            (Method::Table, Family::Table(table)) => Some(sweep(shape, |cells| table.next(cells))),
            (Method::Table, _) => None,
        }
    }
}

/// Steps each row that is next to a live cell, from the top. `next` is never asked about an empty
/// neighborhood.
fn sweep(shape: &Shape, next: impl Fn(&Neighborhood) -> u8) -> Shape {
    let mut result = Vec::with_capacity(shape.len() + 8);
    // The cells from the row above `y` on.
    let (mut rest, mut y) = (shape.cells(), i64::MIN);
    while let Some(first) = rest.first() {
        y = y.max(first.y - 1);
        let (above, below_above) = split_row(rest, y - 1);
        let (middle, below_middle) = split_row(below_above, y);
        let (below, _) = split_row(below_middle, y + 1);
        sweep_row([above, middle, below], y, &next, &mut result);
        (rest, y) = (below_above, y + 1);
    }
    Shape(result)
}

/// The leading cells that are in row `y`, and the others.
fn split_row(cells: &[Cell], y: i64) -> (&[Cell], &[Cell]) {
    cells.split_at(cells.iter().take_while(|cell| cell.y == y).count())
}

/// Slides a neighborhood along three rows, a column at a time, and leaps the empty stretches.
fn sweep_row(
    mut rows: [&[Cell]; 3],
    y: i64,
    next: impl Fn(&Neighborhood) -> u8,
    result: &mut Vec<Cell>,
) {
    while let Some(mut x) = rows.iter().filter_map(|row| Some(row.first()?.x)).min() {
        let (mut west, mut middle) = ([0; 3], [0; 3]);
        loop {
            let east = [take(&mut rows[0], x), take(&mut rows[1], x), take(&mut rows[2], x)];
            let ([nw, w, sw], [n, center, s], [ne, e, se]) = (west, middle, east);
            let state = next(&[nw, n, ne, w, center, e, sw, s, se]);
            if state != 0 {
                result.push(Cell { y, x: x - 1, state });
            }
            if middle == [0; 3] && east == [0; 3] {
                break;
            }
            (west, middle, x) = (middle, east, x + 1);
        }
    }
}

/// The state in column `x`, which no cell of the row is left of. That cell leaves the row.
#[inline]
fn take(row: &mut &[Cell], x: i64) -> u8 {
    let mut state = 0;
    // A union of shapes that overlap lists a cell twice.
    while let Some((cell, others)) = row.split_first().filter(|(cell, _)| cell.x == x) {
        (state, *row) = (cell.state, others);
    }
    state
}

fn step_patch(rule: &ByteRule, shape: &Shape) -> Option<Shape> {
    let inner = widened(shape.rect(), rule.reach() as i64);
    let outer = widened(inner, rule.reach() as i64);
    let area = outer.width().checked_mul(outer.height()).filter(|&area| area <= MAX_PATCH_CELLS)?;
    let (width, height) = (inner.width() as usize, inner.height() as usize);
    let source_stride = outer.width() as usize;
    let (mut source, mut target) = (vec![0; area as usize], vec![0; width * height]);
    for cell in shape.cells() {
        let (x, y) = ((cell.x - outer.min.x) as usize, (cell.y - outer.min.y) as usize);
        source[y * source_stride + x] = cell.state;
    }
    let patch = Patch {
        width,
        height,
        source: &source,
        source_stride,
        target: &mut target,
        target_stride: width,
    };
    rule.step(InstructionSet::best(), patch);
    let live = target.iter().enumerate().filter(|&(_, &state)| state != 0);
    let place = |index: usize| inner.min.offset((index % width) as i64, (index / width) as i64);
    Some(live.map(|(index, &state)| Cell::new(place(index), state)).collect())
}
