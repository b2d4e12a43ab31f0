//! Picks out the whole object at a point, even while the game around it goes on.
//!
//! The cells that lie close together there may be only a piece: one block of a gun, or half of a
//! pentadecathlon. So the clusters nearby are run side by side, and joined when they affect each
//! other. If the piece becomes part of something that comes back, that is the object.

use rustc_hash::FxHashSet;

use super::AnalysisError;
use super::census::lift;
use super::clusters::{Marks, fold};
use super::orbit::Catalog;
use super::shape::{Law, Shape, are_within, can_list, widened};
use super::work::{Control, Odometer, pause};
use crate::pattern::{Cells, Point, Position, Rect};

/// A point this close to a live cell counts as on its object, as the middle of a pond does.
const AIM: i64 = 2;
/// How far from the point other pieces are looked for.
const SURROUNDINGS: i64 = 96;
const MAX_PIECES: usize = 200;
/// The longest period that is recognized.
const MAX_PERIOD: u64 = 256;
/// A piece that dies within so many generations is a spark.
const SPARK_LIFE: u64 = 16;
/// How many of the pieces nearest to a spark are tried as its machine.
const SPARK_TRIES: usize = 4;
/// Following the pieces stops once so many cells have been stepped.
const MAX_WORK: usize = 2_000_000;

/// The cells of the object, where they are; `None` if nothing lives there. One that lies across
/// a seam comes in one piece, and so partly off the board.
pub fn object_at(
    position: &Position,
    point: Point,
    control: &mut Control,
) -> Result<Option<Cells>, AnalysisError> {
    let mut catalog = Catalog::new(Law::new(&position.rule, &position.generation));
    let Position { board, cells, .. } = position;
    let Some(point) = fold(board, point) else { return Ok(None) };
    let near = widened(Rect::between(point, point), 16 * SURROUNDINGS);
    let cells =
        if board.size().is_some() && can_list(cells) { cells.clone() } else { cells.cropped(near) };
    if !can_list(&cells) {
        return Err(AnalysisError::TooLarge);
    }
    let mut marks = Marks::default();
    marks.add_cells(&cells);
    // Nearest first, so that each piece is seen on the near side of any seam.
    let mut offsets: Vec<(i64, i64)> = (-SURROUNDINGS..=SURROUNDINGS)
        .flat_map(|y| (-SURROUNDINGS..=SURROUNDINGS).map(move |x| (x, y)))
        .collect();
    offsets.sort_by_key(|&(x, y)| x * x + y * y);
    let mut aim = None;
    let mut pieces = Vec::new();
    for (x, y) in offsets {
        if pieces.len() == MAX_PIECES || aim.is_none() && x * x + y * y > 2 * AIM * AIM {
            break;
        }
        let seed = point.offset(x, y);
        let points = marks.take_cluster_at(seed, board, catalog.law.contact(), usize::MAX);
        if !points.is_empty() {
            aim.get_or_insert(seed);
            pieces.push(lift(board, &cells, points));
        }
    }
    let Some(aim) = aim else { return Ok(None) };
    control.finish(&Odometer::default(), async {
        let shape = whole(&mut pieces, &catalog.law).await;
        let mut parts = Vec::new();
        if let Some(cluster) = catalog.object(shape.clone(), 0, MAX_PERIOD).await {
            catalog.split(&cluster, &mut parts).await;
        }
        let part = parts.iter().map(|part| part.at(0)).find(|part| part.index_of(aim).is_some());
        Ok(Some(part.unwrap_or(shape).to_cells()))
    })
}

/// The object that the first piece belongs to, or else that piece. A spark dies without touching
/// the machine that threw it, so that machine is looked for from the pieces next to it.
async fn whole(pieces: &mut [Shape], law: &Law) -> Shape {
    let first = pieces[0].clone();
    let tries = if is_spark(&first, law) { SPARK_TRIES } else { 1 };
    for nearest in 0..tries.min(pieces.len()) {
        pieces.swap(0, nearest);
        if let Some(found) = machine(pieces, law).await.filter(|found| found.contains(&first)) {
            return found;
        }
    }
    first
}

fn is_spark(piece: &Shape, law: &Law) -> bool {
    let mut ages = 0..SPARK_LIFE;
    ages.try_fold(piece.clone(), |shape, age| law.step(&shape, age)).is_some_and(|s| s.is_empty())
}

/// Pieces that have affected each other.
struct Group {
    start: Shape,
    now: Shape,
}

/// The least group that the first piece is drawn into and that comes back, with its sparks.
async fn machine(pieces: &[Shape], law: &Law) -> Option<Shape> {
    let mut groups: Vec<Group> =
        pieces.iter().map(|piece| Group { start: piece.clone(), now: piece.clone() }).collect();
    let (mut work, mut tried) = (0, FxHashSet::from_iter([pieces[0].len()]));
    for time in 0..MAX_PERIOD {
        let mut next: Vec<Shape> =
            groups.iter().map(|group| law.step(&group.now, time)).collect::<Option<_>>()?;
        let mut rects: Vec<Rect> = groups.iter().map(|group| group.now.rect()).collect();
        let (mut one, mut other) = (0, 1);
        while one < groups.len() {
            if other >= groups.len() {
                (one, other) = (one + 1, one + 2);
                continue;
            }
            if are_within(rects[one], rects[other], law.contact()) {
                let now = Shape::union([&groups[one].now, &groups[other].now]);
                let together = law.step(&now, time)?;
                work += now.len();
                if together != Shape::union([&next[one], &next[other]]) {
                    let joined = groups.remove(other);
                    let start = Shape::union([&groups[one].start, &joined.start]);
                    next.remove(other);
                    rects.remove(other);
                    (next[one], rects[one], groups[one]) =
                        (together, now.rect(), Group { start, now });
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
            && let Some(again) = next_return(start, law, &mut work).await
        {
            let is_thrown = |piece: &&Shape| {
                again.contains(piece) && !start.contains(piece) && is_spark(piece, law)
            };
            return Some(Shape::union(pieces.iter().filter(is_thrown).chain([start])));
        } else if work > MAX_WORK {
            break;
        }
        pause().await;
    }
    None
}

/// The cells when the shape reappears: exactly, as a ship does, or beside what it has made, as a
/// gun does. That must happen twice, since a gun that lacks a part may still fire once.
async fn next_return(start: &Shape, law: &Law, work: &mut usize) -> Option<Shape> {
    let (mut shape, mut returns) = (start.clone(), Vec::new());
    for age in 1..=2 * MAX_PERIOD {
        *work += shape.len();
        let Some(next) = law.step(&shape, age - 1).filter(|_| *work <= MAX_WORK) else { break };
        if next.contains(start) {
            returns.push(2 * age);
        }
        if next.resembles(start) || next.contains(start) && returns.contains(&age) {
            return Some(next);
        } else if age > MAX_PERIOD && returns.is_empty() {
            break;
        }
        shape = next;
        pause().await;
    }
    None
}
