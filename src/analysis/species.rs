//! Gives an object its apgcode, which is the same wherever it is and however it is turned.

use super::orbit::Object;
use super::shape::ShapeStepper;
use crate::pattern::{Count, Shape, apgcode_class, canonical_form};

/// An object with a longer code than this is only called oversized.
const MAX_CODE_LENGTH: usize = 1280;
/// A phase that is larger than these cannot have so short a code, and is not even tried.
pub const MAX_CODED_CELLS: usize = 5 * MAX_CODE_LENGTH;
const MAX_CODED_SIDE: u64 = 20 * MAX_CODE_LENGTH as u64;

impl Object {
    /// The object's class and its canonical form, such as `xq4_153`. It is computed once.
    pub fn apgcode(&self, stepper: &ShapeStepper) -> &str {
        self.orbit.apgcode.get_or_init(|| apgcode(self, stepper))
    }
}

fn apgcode(object: &Object, stepper: &ShapeStepper) -> String {
    let orbit = &object.orbit;
    let phases = (object.time..).zip(&orbit.phases);
    let form = form_of(
        phases.filter(|&(time, _)| !stepper.is_background_alive(time)).map(|(_, one)| one),
        stepper,
    );
    let (period, population) = (orbit.period().into(), orbit.phases[0].len().into());
    match form.filter(|form| form.len() <= MAX_CODE_LENGTH) {
        Some(form) => format!("x{}_{form}", apgcode_class(&period, &population, object.is_ship())),
        None => oversized(&period, &population, object.is_ship()),
    }
}

/// Like an apgcode, but of one phase of any shape and with no class: `x_172` for the R-pentomino.
pub fn outline(shape: &Shape, stepper: &ShapeStepper) -> Option<String> {
    Some(format!("x_{}", form_of([shape].into_iter(), stepper)?))
}

/// What stands for the apgcode of an object that is too large to spell.
pub fn oversized(period: &Count, population: &Count, is_ship: bool) -> String {
    format!("ov_{}", apgcode_class(period, population, is_ship))
}

/// The canonical form of those phases that are small enough to spell, if any is.
fn form_of<'a>(phases: impl Iterator<Item = &'a Shape>, stepper: &ShapeStepper) -> Option<String> {
    let phases = phases.filter(|phase| is_codable(phase));
    canonical_form(phases, stepper.rule().states(), stepper.symmetries())
}

fn is_codable(shape: &Shape) -> bool {
    shape.len() <= MAX_CODED_CELLS
        && shape.rect().width().max(shape.rect().height()) <= MAX_CODED_SIDE
}
