//! Gives an object its apgcode, which is the same wherever it is and however it is turned.

use super::orbit::Object;
use super::shape::{Cell, Law, Shape};
use crate::engine::kernel::planes_for;
use crate::pattern::{Count, Point, wechsler_from};
use crate::rule::Family;

/// An object with a longer code than this is only called oversized.
const MAX_CODE_LENGTH: usize = 1280;
/// A phase that is larger than these cannot have so short a code, and is not even tried.
pub const MAX_CODED_CELLS: usize = 5 * MAX_CODE_LENGTH;
const MAX_CODED_SIDE: u64 = 20 * MAX_CODE_LENGTH as u64;

/// The shortest, and then the alphabetically first, spelling of any phase in any orientation.
/// With more than two states, each bit of the state is spelled in turn, the lowest first.
pub fn apgcode(object: &Object, law: &Law) -> String {
    let orbit = &object.orbit;
    let phases = (object.time..).zip(&orbit.phases);
    let phases: Vec<_> =
        phases.filter(|&(time, phase)| !law.is_offbeat(time) && is_codable(phase)).collect();
    let planes = planes_for(law.rule().states());
    let turns = (0..8).filter(|&turn| !phases.is_empty() && survives_turning(object, law, turn));
    let forms = turns
        .flat_map(|turn| phases.iter().map(move |(_, phase)| spell(&turned(phase, turn), planes)));
    let form = shortest(forms);
    let (period, population) = (orbit.period().into(), orbit.phases[0].len().into());
    match form.filter(|form| form.len() <= MAX_CODE_LENGTH) {
        Some(form) => format!("x{}_{form}", class(&period, &population, object.is_ship())),
        None => oversized(&period, &population, object.is_ship()),
    }
}

/// Like an apgcode, but of one phase of any shape and with no class: `x_172` for the R-pentomino.
pub fn outline(shape: &Shape, law: &Law) -> Option<String> {
    let planes = planes_for(law.rule().states());
    let turns = (0..8).filter(|_| is_codable(shape));
    let form = shortest(turns.map(|turn| spell(&turned(shape, turn), planes)))?;
    Some(format!("x_{form}"))
}

fn is_codable(shape: &Shape) -> bool {
    shape.len() <= MAX_CODED_CELLS
        && shape.rect().width().max(shape.rect().height()) <= MAX_CODED_SIDE
}

fn shortest(forms: impl Iterator<Item = String>) -> Option<String> {
    forms.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// What stands for the apgcode of an object that is too large to spell.
pub fn oversized(period: &Count, population: &Count, is_ship: bool) -> String {
    format!("ov_{}", class(period, population, is_ship))
}

fn class(period: &Count, population: &Count, is_ship: bool) -> String {
    match is_ship {
        true => format!("q{period}"),
        false if *period == 1u8.into() => format!("s{population}"),
        false => format!("p{period}"),
    }
}

fn spell(shape: &Shape, planes: usize) -> String {
    let corner = shape.rect().min;
    let layers = (0..planes).map(|plane| {
        let cells = shape.cells().iter().filter(|cell| cell.state >> plane & 1 == 1);
        wechsler_from(corner, &cells.map(|cell| cell.point()).collect::<Vec<_>>())
    });
    layers.collect::<Vec<_>>().join("_")
}

/// One of the eight ways to turn and mirror a shape. Turn 0 leaves it as it is.
pub fn turned(shape: &Shape, turn: u8) -> Shape {
    let cells = shape.cells().iter().map(|&Cell { x, y, state }| {
        let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
        Cell::new(
            Point::new(if turn & 1 == 0 { x } else { -x }, if turn & 2 == 0 { y } else { -y }),
            state,
        )
    });
    cells.collect()
}

/// Under a rule that tells directions apart, the turned object may be another one, or none.
fn survives_turning(object: &Object, law: &Law, turn: u8) -> bool {
    let is_symmetric = match law.rule().family() {
        Family::Binary { transitions, .. } => transitions.counts().is_some(),
        Family::LargerThanLife(_) => true,
        Family::Table(_) => false,
    };
    let at = |time: u64| turned(&object.at(time), turn);
    let mut times = object.time..object.time + object.orbit.period();
    turn == 0 || is_symmetric || times.all(|time| law.step(&at(time), time) == Some(at(time + 1)))
}
