//! HashLife as an [`Engine`].

use super::id::RootSquare;
use super::measure::CountedTree;
use super::{HashLife, MAX_LEVELS, convert};
use crate::engine::{Engine, EngineError, EngineKind, Slice};
use crate::pattern::{Bounds, Canvas, Cells, Count, Point};

impl Engine for HashLife {
    fn kind(&self) -> EngineKind {
        if self.prefers_layers() { EngineKind::StreamLife } else { EngineKind::HashLife }
    }

    fn load(&mut self, cells: &Cells, generation: &Count) -> Result<(), EngineError> {
        let (_, level, center) = cells.tree();
        if level > MAX_LEVELS {
            return Err(self.too_deep());
        }
        self.restart();
        if self.rule.align_with(center) {
            self.empty_store();
        }
        self.tree = RootSquare {
            root: self.import(cells).ok_or_else(|| self.out_of_memory())?,
            level,
            center,
        };
        self.phase = usize::from(self.rule.alternates() && generation.bit(0));
        Ok(())
    }

    fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        slice.repeat(generations, |remaining| self.advance_once(remaining, slice))
    }

    fn get(&mut self, point: Point) -> u8 {
        self.store.cell(&self.tree, point)
    }

    fn set(&mut self, point: Point, state: u8) -> bool {
        if self.get(point) == state {
            return true;
        }
        if self.store.is_read_only() || self.store.is_full() {
            return false;
        }
        self.restart();
        let RootSquare { root, level, .. } = self.store.with_cell(self.tree, point, state);
        self.set_root(root, level);
        true
    }

    fn cells(&mut self) -> Cells {
        convert::export(&mut self.store, &self.tree, &mut self.cache)
    }

    fn population(&mut self) -> Count {
        CountedTree::new(&mut self.store, self.tree.root).population(self.tree.root)
    }

    fn bounds(&mut self) -> Option<Bounds> {
        self.store.bounds(&self.tree)
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let RootSquare { root, level, center } = self.tree;
        canvas.draw_tree(&CountedTree::new(&mut self.store, root), root, level, center);
    }
}
