//! Picks out the whole object at a point, even while the game around it goes on.
//!
//! The cells that lie close together there may be only a piece: one block of a gun, or half of a
//! pentadecathlon. So the clusters nearby are run side by side, and joined when they affect each
//! other. If the piece becomes part of something that comes back, that is the object.
//!
//! That misses a machine whose parts are far apart and exchange ships. So if the game has settled,
//! what moves or does not come back is looked up among the objects of the whole game.

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::AnalysisError;
use super::assumptions::require_objects;
use super::catalog::OrbitCatalog;
use super::clusters::PointSet;
use super::lookahead::Lookahead;
use super::settle::first_settled;
use super::shape::{ShapeStepper, are_within, can_list};
use super::survey::{cells_on_board, contents, live_cells_at};
use super::unmarked::unmarked;
use crate::engine::Resources;
use crate::pattern::{Cells, Point, Position, Rect, Shape};
use crate::sys::{Interrupted, Task};

/// A point this close to a live cell counts as on its object, as the middle of a pond does.
const PICK_RADIUS: i64 = 2;
/// How far from the point other pieces are looked for.
const SEARCH_RADIUS: i64 = 96;
/// The most clusters near the point that are run side by side.
const MAX_PIECES: usize = 200;
/// The longest period of an object that can be picked whole.
const MAX_PERIOD: u64 = 256;
/// A piece that dies within so many generations is a spark.
const SPARK_LIFE: u64 = 16;
/// How many of the pieces nearest to a spark are tried as its machine.
const SPARK_TRIES: usize = 4;
/// Following the pieces stops once so many cells have been stepped.
const MAX_WORK: usize = 2_000_000;
/// The whole game is taken apart only if it has at most so many cells, within this distance.
const MAX_SURVEYED_CELLS: u64 = 10_000;
const SURVEYED_DISTANCE: i64 = 1 << 30;

/// The cells of the object, where they are; `None` if nothing lives there. One that lies across
/// a seam comes in one piece, and so partly off the board.
pub fn object_at(
    position: &Position,
    point: Point,
    resources: Resources,
    task: &Task,
) -> Result<Option<Cells>, AnalysisError> {
    require_objects(&position.rule)?;
    let position = &unmarked(position, resources, task)?;
    let Some(point) = position.board.project(point) else { return Ok(None) };
    // Along an endless axis, the point is moved to the origin, where coordinates cannot overflow.
    let far = |side: Option<u32>, at: i64| if side.is_none() { at } else { 0 };
    let (x, y) = (far(position.board.width, point.x), far(position.board.height, point.y));
    let (point, dx, dy) = (Point::new(point.x - x, point.y - y), BigInt::from(x), BigInt::from(y));
    let moved = Position { cells: position.cells.translated(&-&dx, &-&dy), ..position.clone() };
    Ok(shape_at(&moved, point, resources, task)?.map(|shape| shape.to_cells().translated(&dx, &dy)))
}

fn shape_at(
    position: &Position,
    point: Point,
    resources: Resources,
    task: &Task,
) -> Result<Option<Shape>, AnalysisError> {
    let mut catalog = OrbitCatalog::new(ShapeStepper::new(&position.rule, &position.generation));
    let Position { board, cells, .. } = position;
    let near = Rect::between(point, point).widened(16 * SEARCH_RADIUS);
    let cells =
        if board.size().is_some() && can_list(cells) { cells.clone() } else { cells.cropped(near) };
    if !can_list(&cells) {
        return Err(AnalysisError::TooLarge);
    }
    let mut marks = PointSet::default();
    marks.add_cells(&cells);
    // Nearest first, so that each piece is seen on the near side of any seam.
    let mut offsets: Vec<(i64, i64)> = (-SEARCH_RADIUS..=SEARCH_RADIUS)
        .flat_map(|y| (-SEARCH_RADIUS..=SEARCH_RADIUS).map(move |x| (x, y)))
        .collect();
    offsets.sort_by_key(|&(x, y)| x * x + y * y);
    let mut picked = None;
    let mut pieces = Vec::new();
    for (x, y) in offsets {
        if pieces.len() == MAX_PIECES
            || picked.is_none() && x * x + y * y > 2 * PICK_RADIUS * PICK_RADIUS
        {
            break;
        }
        let seed = point.offset(x, y);
        let points =
            marks.take_cluster_at(seed, board, catalog.stepper.interaction_distance(), usize::MAX);
        if !points.is_empty() {
            picked.get_or_insert(seed);
            pieces.push(live_cells_at(board, &cells, points));
        }
    }
    let Some(picked) = picked else { return Ok(None) };

    let shape = enclosing_object(&mut pieces, &catalog.stepper, task)?;
    let mut parts = Vec::new();
    if let Some(cluster) = catalog.object(shape.clone(), 0, MAX_PERIOD, task)? {
        catalog.split(&cluster, &mut parts, task)?;
    }
    let part = parts.iter().find(|part| part.at(0).index_of(picked).is_some());
    if part.is_none_or(|part| part.is_ship())
        && let Some(object) = settled_object(position, picked, resources, &mut catalog, task)?
    {
        return Ok(Some(object));
    }
    Ok(Some(part.map_or(shape, |part| part.at(0))))
}

/// The object with a cell at `picked`, if the game is small and has settled.
fn settled_object(
    position: &Position,
    picked: Point,
    resources: Resources,
    catalog: &mut OrbitCatalog,
    task: &Task,
) -> Result<Option<Shape>, AnalysisError> {
    let board = &position.board;
    let surveyed = Rect::between(picked, picked).widened(SURVEYED_DISTANCE);
    let position = Position { cells: position.cells.cropped(surveyed), ..position.clone() };
    let Some(picked) = board.project(picked) else { return Ok(None) };
    if position.cells.population() > MAX_SURVEYED_CELLS.into() {
        return Ok(None);
    }
    // A rule that no engine runs on this board still has objects, which the caller has found.
    let Ok(mut runner) = Lookahead::new(&position, resources, "Identifying") else {
        return Ok(None);
    };
    let found = first_settled(&position, 0, 4 * MAX_SURVEYED_CELLS, &mut runner, catalog, task)?;
    let Some((timed, proof)) = found else { return Ok(None) };
    let objects = contents(&proof, &timed, board, &mut runner, catalog, task)?.objects;
    Ok(objects.iter().map(|object| object.at(0)).find(|shape| {
        cells_on_board(&position.cells, board, shape)
            .is_some_and(|on| on.index_of(picked).is_some())
    }))
}

/// The object that the first piece belongs to, or else that piece. A spark dies without touching
/// the machine that threw it, so that machine is looked for from the pieces next to it.
fn enclosing_object(
    pieces: &mut [Shape],
    stepper: &ShapeStepper,
    task: &Task,
) -> Result<Shape, Interrupted> {
    let first = pieces[0].clone();
    let tries = if is_spark(&first, stepper) { SPARK_TRIES } else { 1 };
    for nearest in 0..tries.min(pieces.len()) {
        pieces.swap(0, nearest);
        if let Some(found) =
            periodic_group(pieces, stepper, task)?.filter(|found| found.contains(&first))
        {
            return Ok(found);
        }
    }
    Ok(first)
}

fn is_spark(piece: &Shape, stepper: &ShapeStepper) -> bool {
    let mut ages = 0..SPARK_LIFE;
    ages.try_fold(piece.clone(), |shape, age| stepper.step(&shape, age))
        .is_some_and(|s| s.is_empty())
}

/// Pieces that have affected each other.
struct PieceGroup {
    start: Shape,
    now: Shape,
}

/// The least group that the first piece is drawn into and that comes back, with its sparks.
fn periodic_group(
    pieces: &[Shape],
    stepper: &ShapeStepper,
    task: &Task,
) -> Result<Option<Shape>, Interrupted> {
    let mut groups: Vec<PieceGroup> = pieces
        .iter()
        .map(|piece| PieceGroup { start: piece.clone(), now: piece.clone() })
        .collect();
    let (mut work, mut tried) = (0, FxHashSet::from_iter([pieces[0].len()]));
    for time in 0..MAX_PERIOD {
        let next = groups.iter().map(|group| stepper.step(&group.now, time));
        let Some(mut next) = next.collect::<Option<Vec<Shape>>>() else { break };
        let mut rects: Vec<Rect> = groups.iter().map(|group| group.now.rect()).collect();
        let (mut one, mut other) = (0, 1);
        while one < groups.len() {
            if other >= groups.len() {
                (one, other) = (one + 1, one + 2);
                continue;
            }
            if are_within(rects[one], rects[other], stepper.interaction_distance()) {
                let now = Shape::union([&groups[one].now, &groups[other].now]);
                let Some(together) = stepper.step(&now, time) else { return Ok(None) };
                work += now.len();
                if together != Shape::union([&next[one], &next[other]]) {
                    let joined = groups.remove(other);
                    let start = Shape::union([&groups[one].start, &joined.start]);
                    next.remove(other);
                    rects.remove(other);
                    (next[one], rects[one], groups[one]) =
                        (together, now.rect(), PieceGroup { start, now });
                    other = one;
                }
            }
            other += 1;
        }
        for (group, next) in groups.iter_mut().zip(next) {
            work += next.len();
            group.now = next;
        }
        let start = &groups[0].start;
        if tried.insert(start.len())
            && let Some(again) = next_return(start, stepper, &mut work, task)?
        {
            let is_thrown = |piece: &&Shape| {
                again.contains(piece) && !start.contains(piece) && is_spark(piece, stepper)
            };
            return Ok(Some(Shape::union(pieces.iter().filter(is_thrown).chain([start]))));
        } else if work > MAX_WORK {
            break;
        }
        task.check()?;
    }
    Ok(None)
}

/// The cells when the shape reappears: exactly, as a ship does, or beside what it has made, as a
/// gun does. That must happen twice, since a gun that lacks a part may still fire once.
fn next_return(
    start: &Shape,
    stepper: &ShapeStepper,
    work: &mut usize,
    task: &Task,
) -> Result<Option<Shape>, Interrupted> {
    let (mut shape, mut returns) = (start.clone(), Vec::new());
    for age in 1..=2 * MAX_PERIOD {
        *work += shape.len();
        let Some(next) = stepper.step(&shape, age - 1).filter(|_| *work <= MAX_WORK) else { break };
        if next.contains(start) {
            returns.push(2 * age);
        }
        if next.resembles(start) || next.contains(start) && returns.contains(&age) {
            return Ok(Some(next));
        } else if age > MAX_PERIOD && returns.is_empty() {
            break;
        }
        shape = next;
        task.check()?;
    }
    Ok(None)
}
