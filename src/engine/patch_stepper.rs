//! Steps one small shape under a rule that sees far, by drawing it in a rectangle of bytes.

use super::kernel::{ByteRule, CompiledRule, InstructionSet, Patch};
use crate::pattern::{Cell, Rect, Shape};
use crate::rule::Rule;

/// The largest rectangle that is stepped.
const MAX_PATCH_CELLS: u64 = 1 << 24;

/// Does for a rule that sees beyond the nearest neighbors what [`Shape::next`] does for the rest.
#[derive(Clone)]
pub struct PatchStepper([ByteRule; 2]);

impl PatchStepper {
    /// `None` if the rule's reach is 1, or if it depends on a cell's circumstances.
    pub fn new(rule: &Rule) -> Option<Self> {
        match (rule.reach() > 1 && !rule.sees_circumstances()).then(|| CompiledRule::new(rule))? {
            CompiledRule::Bytes([even, odd]) => Some(Self([even, odd])),
            _ => None,
        }
    }

    /// What follows `shape` on the plane, or `None` if it is spread too widely. `phase` is 0 in an
    /// even generation and 1 in an odd one.
    pub fn step(&self, shape: &Shape, phase: usize) -> Option<Shape> {
        let (rule, Rect { min, max }) = (&self.0[phase], shape.rect());
        let widened = |by: i64| Rect { min: min.offset(-by, -by), max: max.offset(by, by) };
        let (inner, outer) = (widened(rule.reach() as i64), widened(2 * rule.reach() as i64));
        let area =
            outer.width().checked_mul(outer.height()).filter(|&area| area <= MAX_PATCH_CELLS)?;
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
            corner: Default::default(),
        };
        rule.step(InstructionSet::best(), patch);
        let live = target.iter().enumerate().filter(|&(_, &state)| state != 0);
        let place = |index: usize| inner.min.offset((index % width) as i64, (index / width) as i64);
        Some(live.map(|(index, &state)| Cell::new(place(index), state)).collect())
    }
}
