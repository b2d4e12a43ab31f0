//! Follows a spaceship that is about to be added to a game, until it first meets something.
//!
//! The game is run twice, with the ship and without it. For as long as the first is just the second
//! plus the ship, they have not met. So a moving obstacle counts, and a near miss does not.

use super::AnalysisError;
use super::assumptions::require_objects;
use super::catalog::OrbitCatalog;
use super::clusters::PointSet;
use super::lookahead::Lookahead;
use super::pick::object_at;
use super::shape::{ShapeStepper, can_list, to_shape};
use super::survey::live_cells_at;
use super::unmarked::unmarked;
use crate::engine::Resources;
use crate::game::{capture, landed};
use crate::pattern::{Board, Cells, Combination, Point, Position, Rect};
use crate::sys::Task;

/// A pattern with a longer period is not taken for a spaceship.
const MAX_PERIOD: u64 = 512;
/// The two runs are compared this often, and then at each generation of the stride that differs.
const STRIDE: u64 = 32;
/// What the ship meets is looked for this far from the first cell that changes.
const NEAR: i64 = 8;

/// Where a spaceship goes.
#[derive(Default)]
pub struct ShipLane {
    /// Every cell that it covers on the way.
    pub cells: Cells,
    /// How many generations it was followed for: up to the first that the meeting changes, if any.
    pub generations: u64,
    pub meeting: Option<Meeting>,
}

/// Where a spaceship first changes the game, or is changed by it.
pub struct Meeting {
    /// The first cell, in reading order, that the meeting changes.
    pub at: Point,
    /// The nearest object at that time, alone on the plane. `None` at the board's edge, or if
    /// there was no time left to look for it.
    pub object: Option<Position>,
}

/// Follows `ship`, which lies at its place on the board, for up to `limit` generations. If `task`
/// stops meanwhile, the lane ends where it had got to. `None` unless it has been shown to be a
/// spaceship, and fits on the board.
pub fn lane(
    position: &Position,
    ship: &Cells,
    limit: u64,
    resources: Resources,
    task: &Task,
) -> Result<Option<ShipLane>, AnalysisError> {
    let mut lane = None;
    match trace(&mut lane, position, ship, limit, resources, task) {
        Ok(()) | Err(AnalysisError::Interrupted(_)) => Ok(lane),
        Err(error) => Err(error),
    }
}

/// Fills in `lane` as it goes, so that an interruption loses nothing.
fn trace(
    lane: &mut Option<ShipLane>,
    position: &Position,
    ship: &Cells,
    limit: u64,
    resources: Resources,
    task: &Task,
) -> Result<(), AnalysisError> {
    if !can_list(ship) || landed(position, ship.clone()).is_err() {
        return Ok(());
    }
    let mut game = unmarked(position, resources, task)?;
    require_objects(&game.rule)?;
    let cells = Position { cells: ship.clone(), ..position.clone() }.cells_under(&game.rule);
    let mut catalog = OrbitCatalog::new(ShapeStepper::new(&game.rule, &game.generation));
    if !catalog
        .object(to_shape(&cells), 0, MAX_PERIOD, task)?
        .is_some_and(|object| object.is_ship())
    {
        return Ok(());
    }
    let alone = Position { cells, board: Board::INFINITE, ..game.clone() };
    if let Some(start) = alone.cells.rect().filter(|_| game.board == Board::INFINITE) {
        // The ship and what meets it each come no faster than light.
        let reach = limit.saturating_add(2).saturating_mul(2 * u64::from(game.rule.reach()));
        game.cells = game.cells.cropped(start.widened(reach.min(1 << 60) as i64));
    }
    follow(lane.insert(ShipLane::default()), &game, &alone, limit, resources, task)
}

fn follow(
    lane: &mut ShipLane,
    game: &Position,
    ship: &Position,
    limit: u64,
    resources: Resources,
    task: &Task,
) -> Result<(), AnalysisError> {
    let on_board = |cells: &Cells| -> Cells {
        let project = |(at, state)| Some((game.board.project(at)?, state));
        cells.live().into_iter().filter_map(project).collect()
    };
    lane.cells = on_board(&ship.cells);
    let overlap = game.cells.combined(&lane.cells, Combination::Intersection);
    if !overlap.is_empty() {
        lane.meeting = meeting(&overlap, game.clone(), resources, task);
        return Ok(());
    }
    let both = Position { cells: game.cells.overlaid(&lane.cells), ..game.clone() };
    let share = Resources { memory: resources.memory / 3, ..resources };
    let start = |position| Lookahead::new(position, share, "Following the ship");
    let (mut with, mut without, mut alone) = (start(&both)?, start(game)?, start(ship)?);
    let mut stride = STRIDE;
    while lane.generations < limit {
        let steps = stride.min(limit - lane.generations);
        let before = [with.snapshot(), without.snapshot(), alone.snapshot()];
        let mut covered = Cells::default();
        for _ in 0..steps {
            alone.advance(1, task)?;
            covered = covered.overlaid(&alone.cells());
        }
        with.advance(steps, task)?;
        without.advance(steps, task)?;
        let (others, own) = (without.cells(), on_board(&alone.cells()));
        let changed = with.cells().combined(&others.overlaid(&own), Combination::Mismatch);
        // What lies beyond a dead edge is lost from `own`, and from `with` alike.
        let is_lost = own.population() != alone.cells().population();
        if changed.is_empty() && !is_lost {
            lane.cells = lane.cells.overlaid(&on_board(&covered));
            lane.generations += steps;
        } else if steps > 1 {
            stride = 1;
            for (run, snapshot) in [&mut with, &mut without, &mut alone].into_iter().zip(&before) {
                run.restore(snapshot)?;
            }
        } else {
            let [_, others, last] = before;
            let generation = &game.generation + others.time;
            let then = Position { cells: others.cells, generation, ..game.clone() };
            let place = if changed.is_empty() { on_board(&last.cells) } else { changed };
            lane.generations += 1;
            lane.meeting = meeting(&place, then, resources, task);
            break;
        }
    }
    Ok(())
}

/// `game` is without the ship, a generation before the cells in `changed` first differ.
fn meeting(changed: &Cells, game: Position, resources: Resources, task: &Task) -> Option<Meeting> {
    let (at, _) = changed.live().into_iter().min_by_key(|(at, _)| (at.y, at.x))?;
    // The meeting is certain, even if there is no time left to take the object out of the game.
    let mut around = capture(&game.cells, Rect::between(at, at).widened(NEAR), &game.board).live();
    around.sort_by_key(|(other, _)| other.x.abs_diff(at.x).max(other.y.abs_diff(at.y)));
    let nearest = around.first().and_then(|&(point, _)| game.board.project(point));
    let whole = |point| object_at(&game, point, resources, task).ok().flatten();
    let cells = nearest.and_then(|point| lone_object(&game, point, task).or_else(|| whole(point)));
    let object = cells.map(|cells| Position { cells, board: Board::INFINITE, ..game });
    Some(Meeting { at, object })
}

/// The cluster of cells at a point, if it repeats by itself. A glider in a gun's stream does,
/// though it also belongs to the machine.
fn lone_object(game: &Position, point: Point, task: &Task) -> Option<Cells> {
    let mut catalog = OrbitCatalog::new(ShapeStepper::new(&game.rule, &game.generation));
    let (mut near, gap) = (PointSet::default(), catalog.stepper.interaction_distance());
    near.add_cells(&game.cells.cropped(Rect::between(point, point).widened(4 * NEAR)));
    let points = near.take_cluster_at(point, &game.board, gap, usize::MAX);
    let shape = live_cells_at(&game.board, &game.cells, points);
    Some(catalog.object(shape, 0, STRIDE, task).ok()??.at(0).to_cells())
}
