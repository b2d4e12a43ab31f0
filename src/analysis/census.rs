//! Counts the objects that a pattern settles into.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::assumptions::require_objects;
use super::catalog::OrbitCatalog;
use super::lookahead::{Lookahead, TimedCells};
use super::settle::first_settled;
use super::shape::shifted;
use super::survey::{contents, unsettled_contents};
use super::unmarked::unmarked;
use super::{AnalysisError, common_name};
use crate::engine::Resources;
use crate::pattern::{Board, Bounds, Position, Rect, Shape};
use crate::sys::{Task, exact};

/// Stands for the apgcode of what could not live on the plane: something that leans on a dead
/// edge, or goes all the way round a torus. It is also the active part of an unsettled pattern.
const UNCLASSIFIED: &str = "unclassified";

/// What a census does with a game that does not settle within the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfUnsettled {
    Fail,
    /// Counts the objects that are there at the start.
    Count,
}

/// The objects of a game, by kind.
#[derive(Clone, Debug)]
pub struct Census {
    /// What was counted: the first settled generation, or else the game as it was given.
    pub position: Position,
    pub is_settled: bool,
    /// The most common first.
    pub rows: Vec<Row>,
}

/// One kind of object in a census, and where each of that kind is.
#[derive(Clone, Debug)]
pub struct Row {
    pub apgcode: String,
    pub name: Option<String>,
    /// The bounds of each in the position. Those across a seam reach off the board.
    pub places: Vec<Bounds>,
}

impl Census {
    pub fn to_json(&self) -> Value {
        let counts = self.rows.iter().map(|row| (row.apgcode.clone(), row.places.len().into()));
        let Position { rule, generation, .. } = &self.position;
        let mut report = json!({
            "rule": rule.to_string(),
            "generation": exact(generation),
            "objects": Map::from_iter(counts),
        });
        if !self.is_settled {
            report["settled"] = false.into();
        }
        report
    }
}

/// The census of what the game settles into within `limit` more generations.
pub fn census(
    position: &Position,
    limit: u64,
    if_unsettled: IfUnsettled,
    resources: Resources,
    task: &Task,
) -> Result<Census, AnalysisError> {
    require_objects(&position.rule)?;
    let (given, position) = (position, &unmarked(position, resources, task)?);
    let (mut catalog, start) = OrbitCatalog::for_game(position);
    let mut runner = Lookahead::new(&start, resources, "Counting objects")?;
    let (board, runner, catalog) = (&position.board, &mut runner, &mut catalog);

    let (time, contents, settled) =
        match first_settled(&start, limit, u64::MAX, runner, catalog, task)? {
            Some((snapshot, proof)) => {
                let contents = contents(&proof, &snapshot, board, runner, catalog, task)?;
                (snapshot.time, contents, Some(proof.describe(&start, snapshot, catalog).position))
            }
            None if if_unsettled == IfUnsettled::Count => {
                let snapshot = TimedCells { time: 0, cells: start.cells.clone() };
                (0, unsettled_contents(&snapshot, board, runner, catalog, task)?, None)
            }
            None => return Err(AnalysisError::Unsettled { limit }),
        };
    let mut places: BTreeMap<&str, Vec<Rect>> = BTreeMap::new();
    for object in &contents.objects {
        let place = place_on(board, &object.at(time));
        places.entry(object.apgcode(&catalog.stepper)).or_default().push(place);
        task.check()?;
    }
    if !contents.unclassified.is_empty() {
        places.insert(UNCLASSIFIED, contents.unclassified.clone());
    }
    let rule = given.rule.plain().to_string();
    let rows = places.into_iter().map(|(apgcode, mut places)| {
        places.sort_by_key(|place| (place.min.y, place.min.x));
        let places =
            places.into_iter().map(|place| catalog.compression.true_bounds(place)).collect();
        Row { name: common_name(&rule, apgcode), apgcode: apgcode.into(), places }
    });
    let mut rows: Vec<Row> = rows.collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.places.len()));
    let is_settled = settled.is_some();
    let position =
        Position { rule: given.rule.clone(), ..settled.unwrap_or_else(|| position.clone()) };
    Ok(Census { position, is_settled, rows })
}

/// The bounds of a shape, brought back from beyond the seams if all of it lies there.
fn place_on(board: &Board, shape: &Shape) -> Rect {
    let rect = shape.rect();
    match board.project(rect.center()) {
        Some(center) if board.area().intersection(&rect).is_none() => {
            shifted(rect, center.x - rect.center().x, center.y - rect.center().y)
        }
        _ => rect,
    }
}
