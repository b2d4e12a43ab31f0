//! Takes the cells of one moment apart into objects.

use super::AnalysisError;
use super::catalog::OrbitCatalog;
use super::clusters::PointSet;
use super::lookahead::{Lookahead, TimedCells};
use super::orbit::Object;
use super::settle::Proof;
use super::shape::can_list;

use crate::pattern::{Board, Cell, Cells, Point, Rect, Shape};
use crate::sys::Task;

/// On a board with edges, oscillators of a longer period are unclassified.
const MAX_PERIOD: u64 = 4096;
/// In a pattern that has not settled, an object is what is left alone for so many generations.
const UNSETTLED_WINDOW: u64 = 64;

#[derive(Default)]
pub struct Contents {
    pub objects: Vec<Object>,
    pub unclassified: Vec<Rect>,
}

/// The separate objects of a moment that is proved to have settled.
pub fn contents(
    proof: &Proof,
    snapshot: &TimedCells,
    board: &Board,
    runner: &mut Lookahead,
    catalog: &mut OrbitCatalog,
    task: &Task,
) -> Result<Contents, AnalysisError> {
    let period = match proof {
        Proof::Ash(ash) => {
            return Ok(Contents { objects: ash.objects(catalog, task)?, ..Contents::default() });
        }
        Proof::Cycle(_) if !can_list(&snapshot.cells) => return Err(AnalysisError::TooLarge),
        Proof::Cycle(period) => *period,
    };
    let mut best = survey(snapshot, Some(period), board, runner, catalog, task)?;
    // A ship that is just grazing something is not recognized, so look again when it has passed.
    for delay in [12, 24, 48].into_iter().filter(|&delay| delay < period) {
        if best.unclassified.is_empty() {
            break;
        }
        runner.restore(snapshot)?;
        runner.advance(delay, task)?;
        let later = survey(&runner.snapshot(), Some(period), board, runner, catalog, task)?;
        if later.unclassified.len() < best.unclassified.len() {
            best = later;
        }
    }
    Ok(best)
}

/// The objects that can be told apart in a moment that has not settled.
pub fn unsettled_contents(
    snapshot: &TimedCells,
    board: &Board,
    runner: &mut Lookahead,
    catalog: &mut OrbitCatalog,
    task: &Task,
) -> Result<Contents, AnalysisError> {
    if !can_list(&snapshot.cells) {
        return Err(AnalysisError::TooLarge);
    }
    survey(snapshot, None, board, runner, catalog, task)
}

/// Takes apart a moment that comes round again after `period`, or that has not settled. Ships come
/// first, since their tracks would tie all else together.
fn survey(
    snapshot: &TimedCells,
    period: Option<u64>,
    board: &Board,
    runner: &mut Lookahead,
    catalog: &mut OrbitCatalog,
    task: &Task,
) -> Result<Contents, AnalysisError> {
    let window = match period {
        Some(period) if *board == Board::INFINITE => period,
        Some(period) => period.min(MAX_PERIOD),
        None => UNSETTLED_WINDOW,
    };
    let gap = catalog.stepper.interaction_distance();
    let (objects, rest, mut visited) =
        separate_ships(snapshot, period, window, board, runner, catalog, task)?;
    let mut contents = Contents { objects, ..Contents::default() };
    while let Some(points) = visited.take_cluster(board, gap, usize::MAX) {
        let shape = live_cells_at(board, &rest, points);
        let (place, is_empty) = (shape.rect(), shape.is_empty());
        match catalog.object(shape, snapshot.time, window, task)? {
            Some(object) if period.is_none_or(|all| all.is_multiple_of(object.orbit.period())) => {
                catalog.split(&object, &mut contents.objects, task)?;
            }
            _ if is_empty => {}
            _ => contents.unclassified.push(place),
        }
        task.check()?;
    }
    Ok(contents)
}

/// The ships that fly freely for `window` generations, the other live cells, and the places where
/// anything but those ships lives in that time. `period` is that of the moment, if it has one.
pub fn separate_ships(
    snapshot: &TimedCells,
    period: Option<u64>,
    window: u64,
    board: &Board,
    runner: &mut Lookahead,
    catalog: &mut OrbitCatalog,
    task: &Task,
) -> Result<(Vec<Object>, Cells, PointSet), AnalysisError> {
    let gap = catalog.stepper.interaction_distance();
    let mut ships = Vec::new();
    let mut live = PointSet::default();
    // A ship that flew freely on the plane would never come round again.
    if period.is_none() || *board != Board::INFINITE {
        live.add_cells(&snapshot.cells);
    }
    while let Some(points) = live.take_cluster(board, gap, usize::MAX) {
        let shape = live_cells_at(board, &snapshot.cells, points);
        let object = catalog.object(shape, snapshot.time, window.min(256), task)?;
        ships.extend(object.filter(|object| {
            object.is_ship()
                && period.is_none_or(|period| stays_on_course(object, snapshot, period, board))
        }));
        task.check()?;
    }
    let visited = loop {
        if let Some(visited) = visited_without(&mut ships, snapshot, window, board, runner, task)? {
            break visited;
        }
    };
    let mut rest = snapshot.cells.clone();
    let mut objects = Vec::new();
    for ship in &ships {
        erase(&mut rest, board, &ship.at(snapshot.time));
        catalog.split(ship, &mut objects, task)?;
    }
    Ok((objects, rest, visited))
}

/// Whether a ship is on course each time that the board comes round, until it is back where it
/// began. One that passes from one part of a machine to another is not, and belongs to the machine.
fn stays_on_course(ship: &Object, snapshot: &TimedCells, period: u64, board: &Board) -> bool {
    let mut places = (0..).map(|laps| {
        let shape = ship.at(snapshot.time + laps * period);
        cells_on_board(&snapshot.cells, board, &shape)
    });
    let Some(Some(first)) = places.next() else { return false };
    places.map_while(|place| place).any(|place| place == first)
}

/// Where on the board a shape lies, if all of it is there.
pub fn cells_on_board(cells: &Cells, board: &Board, shape: &Shape) -> Option<Shape> {
    let find = |cell: &Cell| {
        let point = board.project(cell.point()).filter(|&point| cells.get(point) == cell.state)?;
        Some(Cell::new(point, cell.state))
    };
    shape.cells().iter().map(find).collect()
}

/// Where anything but the ships lives during the window. If some of them turn out not to fly
/// freely, it drops those instead, and must be asked again.
fn visited_without(
    ships: &mut Vec<Object>,
    snapshot: &TimedCells,
    window: u64,
    board: &Board,
    runner: &mut Lookahead,
    task: &Task,
) -> Result<Option<PointSet>, AnalysisError> {
    runner.restore(snapshot)?;
    let (mut visited, count) = (PointSet::default(), ships.len());
    for _ in 0..window {
        let TimedCells { time, cells } = runner.snapshot();
        let mut others = PointSet::default();
        others.add_cells(&cells);
        ships.retain(|ship| {
            let place = cells_on_board(&cells, board, &ship.at(time));
            place.iter().flat_map(Shape::cells).for_each(|cell| others.remove(cell.point()));
            place.is_some()
        });
        visited.add_set(&others);
        runner.advance(1, task)?;
    }
    Ok((ships.len() == count).then_some(visited))
}

/// Removes a shape, and says whether all of it was there.
pub fn erase(cells: &mut Cells, board: &Board, shape: &Shape) -> bool {
    shape.cells().iter().all(|cell| {
        let point = board.project(cell.point()).filter(|&point| cells.get(point) == cell.state);
        point.map(|point| cells.set(point, 0)).is_some()
    })
}

/// The live cells that are seen at these points, which may lie beyond the seams.
pub fn live_cells_at(board: &Board, cells: &Cells, points: Vec<Point>) -> Shape {
    let seen = points
        .into_iter()
        .filter_map(|point| Some(Cell::new(point, cells.get(board.project(point)?))));
    seen.filter(|cell| cell.state != 0).collect()
}
