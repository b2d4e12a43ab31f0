//! Counts the objects that a pattern settles into.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::clusters::{Marks, fold};
use super::orbit::{Catalog, Object};
use super::settle::{Proof, Settled, first_settled};
use super::shape::{Cell, Law, Shape, can_list, shifted};
use super::work::{Control, Moment, Odometer, Runner, pause};
use super::{AnalysisError, common_name};
use crate::engine::EngineError;
use crate::pattern::{Board, Cells, Point, Position, Rect};
use crate::sys::exact;

/// Stands for the apgcode of what could not live on the plane: something that leans on a dead
/// edge, or goes all the way round a torus.
const UNCLASSIFIED: &str = "unclassified";
/// On a finite board, oscillators of a longer period are unclassified too.
const MAX_PERIOD: u64 = 4096;

#[derive(Clone, Debug)]
pub struct Census {
    pub settled: Settled,
    /// The most common first.
    pub rows: Vec<Row>,
}

/// One kind of object.
#[derive(Clone, Debug)]
pub struct Row {
    pub apgcode: String,
    pub name: Option<String>,
    /// The bounds of each in the settled position. Those across a seam reach off the board.
    pub places: Vec<Rect>,
}

impl Census {
    pub fn to_json(&self) -> Value {
        let counts = self.rows.iter().map(|row| (row.apgcode.clone(), row.places.len().into()));
        let Position { rule, generation, .. } = &self.settled.position;
        json!({
            "rule": rule.to_string(),
            "generation": exact(generation),
            "objects": Map::from_iter(counts),
        })
    }
}

/// The census of what the game settles into within `limit` more generations.
pub fn census(
    position: &Position,
    limit: u64,
    control: &mut Control,
) -> Result<Census, AnalysisError> {
    let odometer = Odometer::default();
    let mut runner = Runner::new(position, control.resources, &odometer)?;
    let mut catalog = Catalog::new(Law::new(&position.rule, &position.generation));
    control.finish(&odometer, async {
        let found = first_settled(position, limit, u64::MAX, &mut runner, &mut catalog).await?;
        let (moment, proof) = found.ok_or(AnalysisError::Unsettled { limit })?;
        let contents =
            contents(&proof, &moment, &position.board, &mut runner, &mut catalog).await?;
        let mut places: BTreeMap<&str, Vec<Rect>> = BTreeMap::new();
        for object in &contents.objects {
            let place = place_on(&position.board, &object.at(moment.time));
            places.entry(object.apgcode(&catalog.law)).or_default().push(place);
            pause().await;
        }
        if !contents.unclassified.is_empty() {
            places.insert(UNCLASSIFIED, contents.unclassified.clone());
        }
        let rule = position.rule.to_string();
        let rows = places.into_iter().map(|(apgcode, mut places)| {
            places.sort_by_key(|place| (place.min.y, place.min.x));
            Row { name: common_name(&rule, apgcode), apgcode: apgcode.into(), places }
        });
        let mut rows: Vec<Row> = rows.collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.places.len()));
        Ok(Census { settled: proof.describe(position, moment, &catalog.law), rows })
    })
}

/// The bounds of a shape, brought back from beyond the seams if all of it lies there.
fn place_on(board: &Board, shape: &Shape) -> Rect {
    let rect = shape.rect();
    match fold(board, rect.center()) {
        Some(center) if board.area().intersection(&rect).is_none() => {
            shifted(rect, center.x - rect.center().x, center.y - rect.center().y)
        }
        _ => rect,
    }
}

#[derive(Default)]
pub struct Contents {
    pub objects: Vec<Object>,
    pub unclassified: Vec<Rect>,
}

/// The separate objects of a moment that is proved to have settled.
pub async fn contents(
    proof: &Proof,
    moment: &Moment,
    board: &Board,
    runner: &mut Runner,
    catalog: &mut Catalog,
) -> Result<Contents, AnalysisError> {
    let period = match proof {
        Proof::Ash(ash) => {
            return Ok(Contents { objects: ash.objects(catalog).await, ..Contents::default() });
        }
        Proof::Cycle(_) if !can_list(&moment.cells) => return Err(AnalysisError::TooLarge),
        Proof::Cycle(period) => *period,
    };
    let mut best = survey(moment, period, board, runner, catalog).await?;
    // A ship that is just grazing something is not recognized, so look again when it has passed.
    for delay in [12, 24, 48].into_iter().filter(|&delay| delay < period) {
        if best.unclassified.is_empty() {
            break;
        }
        runner.restore(moment)?;
        runner.advance(delay).await?;
        let later = survey(&runner.moment(), period, board, runner, catalog).await?;
        if later.unclassified.len() < best.unclassified.len() {
            best = later;
        }
    }
    Ok(best)
}

/// Takes a cycle apart. Ships come first, since their tracks would tie all else together.
async fn survey(
    moment: &Moment,
    period: u64,
    board: &Board,
    runner: &mut Runner,
    catalog: &mut Catalog,
) -> Result<Contents, EngineError> {
    let window = period.min(MAX_PERIOD);
    let gap = catalog.law.contact();
    let mut ships = Vec::new();
    let mut live = Marks::default();
    live.add_cells(&moment.cells);
    while let Some(points) = live.take_cluster(board, gap, usize::MAX) {
        let shape = lift(board, &moment.cells, points);
        ships.extend(
            catalog.object(shape, moment.time, window.min(256)).await.filter(Object::is_ship),
        );
        pause().await;
    }
    let mut visited = loop {
        if let Some(visited) = visited_without(&mut ships, moment, window, board, runner).await? {
            break visited;
        }
    };
    let mut rest = moment.cells.clone();
    let mut contents = Contents::default();
    for ship in &ships {
        erase(&mut rest, board, &ship.at(moment.time));
        catalog.split(ship, &mut contents.objects).await;
    }
    while let Some(points) = visited.take_cluster(board, gap, usize::MAX) {
        let shape = lift(board, &rest, points);
        let (place, is_empty) = (shape.rect(), shape.is_empty());
        match catalog.object(shape, moment.time, window).await {
            Some(object) if period.is_multiple_of(object.orbit.period()) => {
                catalog.split(&object, &mut contents.objects).await;
            }
            _ if is_empty => {}
            _ => contents.unclassified.push(place),
        }
        pause().await;
    }
    Ok(contents)
}

/// Where anything but the ships lives during the window. If some of them turn out not to fly
/// freely, it drops those instead, and must be asked again.
async fn visited_without(
    ships: &mut Vec<Object>,
    moment: &Moment,
    window: u64,
    board: &Board,
    runner: &mut Runner,
) -> Result<Option<Marks>, EngineError> {
    runner.restore(moment)?;
    let (mut visited, count) = (Marks::default(), ships.len());
    for _ in 0..window {
        let Moment { time, mut cells } = runner.moment();
        ships.retain(|ship| erase(&mut cells, board, &ship.at(time)));
        visited.add_cells(&cells);
        runner.advance(1).await?;
    }
    Ok((ships.len() == count).then_some(visited))
}

/// Removes a shape, and says whether all of it was there.
pub fn erase(cells: &mut Cells, board: &Board, shape: &Shape) -> bool {
    shape.cells().iter().all(|cell| {
        let point = fold(board, cell.point()).filter(|&point| cells.get(point) == cell.state);
        point.map(|point| cells.set(point, 0)).is_some()
    })
}

/// The live cells that are seen at these points, which may lie beyond the seams.
pub fn lift(board: &Board, cells: &Cells, points: Vec<Point>) -> Shape {
    let seen = points
        .into_iter()
        .filter_map(|point| Some(Cell::new(point, cells.get(fold(board, point)?))));
    seen.filter(|cell| cell.state != 0).collect()
}
