//! Finds a pattern on the board, in any orientation and phase, and replaces it.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::AnalysisError;
use super::identify::identify;
use super::identity::Kind;
use crate::engine::{EngineKind, Resources, Runner};
use crate::game::{GameError, covered, laid_over, landed};
use crate::pattern::{
    Board, Cells, CellsBuilder, Combination, Count, Edges, Orientation, Point, Position, Rect,
    Template,
};
use crate::rule::Rule;
use crate::sys::{Progress, Task};

/// The widest and tallest pattern that can be looked for.
const MAX_SIDE: u64 = 4000;
/// The most cells that it may have, over all the phases that are looked for.
const MAX_CELLS: u64 = 250_000;
/// A pattern with a longer period is looked for only as it is.
const MAX_PERIOD: u64 = 1024;
/// About what a match costs a script, as a map.
const BYTES_PER_MATCH: u64 = 500;
/// About what replacing costs for each cell of a replacement, and for each leaf that it touches.
const BYTES_PER_LISTED_CELL: u64 = 200;
const BYTES_PER_LEAF: u64 = 2000;

#[derive(Debug, thiserror::Error)]
pub enum FindError {
    #[error(transparent)]
    Analysis(#[from] AnalysisError),
    #[error("the pattern to find has no live cells")]
    Empty,
    #[error(
        "the pattern to find is too large: it may be {MAX_SIDE} cells across, and have {MAX_CELLS} \
         cells over all its phases"
    )]
    TooLarge,
    #[error("the pattern to find has no phase {0}")]
    NoSuchPhase(u64),
    #[error("the board has cells beyond 64-bit coordinates; give an area to search")]
    TooFar,
    #[error("{0} matches are too many to list in the memory allowed; give an area to search")]
    TooMany(u64),
    #[error("those are too many cells for the memory allowed; give an area to search")]
    TooManyCells,
    #[error("the replacement does not fit, so nothing was replaced: {0}")]
    Misfit(GameError),
}

/// What a search is narrowed to. The default is everything.
#[derive(Clone, Debug, Default)]
pub struct FindOptions {
    pub orientations: Option<Vec<Orientation>>,
    pub phases: Option<Vec<u64>>,
    /// Where a match's top left must lie.
    pub area: Option<Rect>,
}

/// A place where the pattern stands, once it is advanced by `phase` generations and then turned.
#[derive(Serialize)]
pub struct Match {
    pub x: i64,
    pub y: i64,
    pub orientation: &'static str,
    pub phase: u64,
}

/// One distinct shape of the pattern.
struct PatternVariant {
    orientation: Orientation,
    phase: u64,
    /// The top left of its cells, where advancing and turning have left them.
    corner: Point,
    /// Its cells, from that corner.
    live: Vec<(Point, u8)>,
}

/// The outcome of a search.
pub struct Matches {
    variants: Vec<PatternVariant>,
    /// Each top left, with the index of the variant that stands there, in reading order.
    places: Vec<(Point, usize)>,
}

/// Where `wanted` stands with dead cells around it. Marks such as History's are looked through,
/// unless `wanted` is made of marks alone.
pub fn find(
    position: &Position,
    wanted: &Cells,
    options: &FindOptions,
    resources: Resources,
    task: &Task,
) -> Result<Matches, FindError> {
    let Position { board, rule, cells, .. } = position;
    let unmarking = rule.conversion_to(rule.plain()).filter(|it| !wanted.mapped(it).is_empty());
    let (rule, unmarking) = unmarking.map_or((rule, Vec::new()), |table| (rule.plain(), table));
    let wanted = alone(position, rule, wanted.mapped(&unmarking));
    let mut variants = variants(&wanted, options, resources, task)?;
    // A shape that is larger than a torus would overlap itself.
    variants.retain(|it| it.live.iter().all(|&(at, _)| board.area().contains(at)));
    let templates = Vec::from_iter(variants.iter().map(|it| Template::new(&it.live)));

    if options.area.is_none() && !cells.is_empty() && cells.rect().is_none() {
        return Err(FindError::TooFar);
    }
    let areas = options.area.map_or_else(|| vec![board.area()], |area| covered(area, board));
    let margin = templates.iter().map(Template::side).max().unwrap_or(0);
    let cells = cells.mapped(&unmarking);
    let parts = areas.iter().map(|area| unfolded(&cells, area.widened(margin), board));
    let searched = parts.fold(Cells::default(), |all, part| all.overlaid(&part));
    let found = searched.occurrences(&templates, task).map_err(AnalysisError::from)?;
    if found.count() > resources.memory / BYTES_PER_MATCH {
        return Err(FindError::TooMany(found.count()));
    }
    let mut places = found.list();
    places.retain(|&(at, _)| areas.iter().any(|area| area.contains(at)));
    Ok(Matches { variants, places })
}

/// Some cells alone on the plane, in the game of `position`.
fn alone(position: &Position, rule: &Rule, cells: Cells) -> Position {
    Position { rule: rule.clone(), cells, board: Board::INFINITE, ..position.clone() }
}

/// The cells within `area`, where a torus is surrounded by copies of itself.
fn unfolded(cells: &Cells, area: Rect, board: &Board) -> Cells {
    let shifts = |side: Option<u32>| match side.filter(|_| board.edges == Edges::TORUS) {
        Some(side) => vec![0, i64::from(side), -i64::from(side)],
        None => vec![0],
    };
    let mut all = Cells::default();
    for dy in shifts(board.height) {
        for dx in shifts(board.width) {
            let source = Rect { min: area.min.offset(-dx, -dy), max: area.max.offset(-dx, -dy) };
            all = all.overlaid(&cells.cropped(source).translated(&dx.into(), &dy.into()));
        }
    }
    all
}

/// The distinct shapes to look for. Each is known by its earliest phase, so that a replacement is
/// advanced no more than it must be.
fn variants(
    wanted: &Position,
    options: &FindOptions,
    resources: Resources,
    task: &Task,
) -> Result<Vec<PatternVariant>, FindError> {
    if wanted.cells.is_empty() {
        return Err(FindError::Empty);
    }
    let is_small = |cells: &Cells, count: u64| {
        cells.rect().is_some_and(|rect| rect.width().max(rect.height()) <= MAX_SIDE)
            && cells.population() * count <= MAX_CELLS.into()
    };
    if !is_small(&wanted.cells, 1) {
        return Err(FindError::TooLarge);
    }
    let is_first_only = options.phases.as_ref().is_some_and(|phases| phases == &[0]);
    let period = if is_first_only { 1 } else { period(wanted, resources, task)? };
    // Where odd generations are held inverted, their shapes are other objects in this one.
    let all = (0..period).step_by(if wanted.rule.alternates() { 2 } else { 1 });
    let mut phases = options.phases.clone().unwrap_or_else(|| all.collect());
    phases.sort_unstable();
    if let Some(&phase) = phases.last().filter(|&&phase| phase >= period) {
        return Err(FindError::NoSuchPhase(phase));
    }
    let orientations = options.orientations.as_deref().unwrap_or(&Orientation::ALL);
    let (mut variants, mut seen) = (Vec::new(), FxHashSet::default());
    for (&phase, cells) in phases.iter().zip(advanced(wanted, &phases, resources, task)?) {
        if !is_small(&cells, phases.len() as u64) {
            return Err(FindError::TooLarge);
        }
        for &orientation in orientations {
            let turned = orientation.applied_to(&cells);
            let corner = turned.rect().ok_or(FindError::TooFar)?.min;
            let live = turned.moved_to(Point::ORIGIN).ok_or(FindError::TooFar)?.live();
            if seen.insert(live.clone()) {
                variants.push(PatternVariant { orientation, phase, corner, live });
            }
        }
    }
    Ok(variants)
}

/// The period of an oscillator or a spaceship, and otherwise 1.
fn period(wanted: &Position, resources: Resources, task: &Task) -> Result<u64, AnalysisError> {
    if u16::from(wanted.cells.max_state()) >= wanted.rule.states() {
        return Ok(1);
    }
    match identify(wanted, 2 * MAX_PERIOD, resources, task) {
        Ok(it) if matches!(it.kind, Kind::Oscillator | Kind::Spaceship) => {
            let period = it.period.and_then(|period| u64::try_from(period).ok());
            Ok(period.filter(|&period| period <= MAX_PERIOD).unwrap_or(1))
        }
        Err(stop @ AnalysisError::Interrupted(_)) => Err(stop),
        // Under some rules nothing repeats for certain, or nothing runs on the plane.
        Ok(_) | Err(_) => Ok(1),
    }
}

/// The cells at each of some generations, which are in ascending order.
fn advanced(
    start: &Position,
    generations: &[u64],
    resources: Resources,
    task: &Task,
) -> Result<Vec<Cells>, AnalysisError> {
    if generations.iter().all(|&generation| generation == 0) {
        return Ok(vec![start.cells.clone(); generations.len()]);
    }
    let mut runner = Runner::new(EngineKind::Auto, start, resources, "Finding the phases")?;
    let at = |&generation: &u64| {
        runner.go_to(&generation.into(), task)?;
        Ok(runner.engine.cells())
    };
    generations.iter().map(at).collect()
}

impl Matches {
    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = Match> {
        self.places.iter().map(|&(Point { x, y }, index)| {
            let PatternVariant { orientation, phase, .. } = self.variants[index];
            Match { x, y, orientation: orientation.name, phase }
        })
    }

    /// The live cells of all the matches. Those of one that crosses a seam lie beyond the edge.
    pub fn cells(&self, resources: Resources, task: &Task) -> Result<Cells, FindError> {
        let shapes = Vec::from_iter(self.variants.iter().map(|variant| variant.live.as_slice()));
        self.laid_out(&shapes, &Board::INFINITE, resources, task)
    }

    /// A copy, at each match, of the shape that stands for its variant.
    fn laid_out(
        &self,
        shapes: &[impl AsRef<[(Point, u8)]>],
        board: &Board,
        resources: Resources,
        task: &Task,
    ) -> Result<Cells, FindError> {
        let mut builder = CellsBuilder::default();
        for (done, &(at, index)) in self.places.iter().enumerate() {
            let progress = || Progress::new("Matching", Some(done as f64 / self.count() as f64));
            task.report(progress).map_err(AnalysisError::from)?;
            for &(by, state) in shapes[index].as_ref() {
                // Wrapping each cell lets the matches span more than one turn of a torus.
                let point = at.offset(by.x, by.y);
                let wrapped = board.resolve(point).filter(|_| board.edges == Edges::TORUS);
                builder.add_run(wrapped.unwrap_or(point), 1, state);
                if builder.block_count() as u64 > resources.memory / BYTES_PER_LEAF {
                    return Err(FindError::TooManyCells);
                }
            }
        }
        Ok(builder.build())
    }

    /// The cells of the position that was searched, with each match replaced. `new` lies relative
    /// to the pattern that was looked for, and is advanced and turned with it.
    pub fn replaced(
        &self,
        position: &Position,
        new: &Cells,
        resources: Resources,
        task: &Task,
    ) -> Result<Cells, FindError> {
        let rule = if new.max_state() <= 1 { position.rule.plain() } else { &position.rule };
        let mut start = alone(position, rule, Cells::default());
        start.cells = landed(&start, new.clone()).map_err(FindError::Misfit)?;
        let used: FxHashSet<usize> = self.places.iter().map(|&(_, index)| index).collect();
        let last = used.iter().map(|&index| self.variants[index].phase).max().unwrap_or(0);
        let phases = advanced(&start, &Vec::from_iter(0..=last), resources, task)?;
        let (mut replacements, mut bytes) = (vec![Vec::new(); self.variants.len()], Count::ZERO);
        for index in used {
            let PatternVariant { orientation, phase, corner, .. } = self.variants[index];
            let turned = orientation.applied_to(&phases[phase as usize]);
            position.board.fit(&turned).map_err(|error| FindError::Misfit(error.into()))?;
            bytes += turned.population() * BYTES_PER_LISTED_CELL;
            if bytes > resources.memory.into() {
                return Err(FindError::TooManyCells);
            }
            let from_corner =
                turned.translated(&(-i128::from(corner.x)).into(), &(-i128::from(corner.y)).into());
            replacements[index] = from_corner.live();
        }
        let shapes = Vec::from_iter(self.variants.iter().map(|variant| &variant.live));
        let removed = self.laid_out(&shapes, &position.board, resources, task)?;
        let added = self.laid_out(&replacements, &position.board, resources, task)?;
        let rest = position.cells.combined(&removed, Combination::Difference);
        let added = landed(position, added).map_err(FindError::Misfit)?;
        Ok(laid_over(&rest, &added, &position.rule))
    }
}
