//! HashLife: the plane as a quadtree in which equal squares are one, and are computed once.
//!
//! `store` keeps the squares, `jump` works out their futures down to a `base_case`, and `collect`
//! frees those that are no longer wanted. `sizing` splits a number of generations into jumps of
//! powers of two, and `root_jump` makes each. With `streams`, the engine is StreamLife.

mod base_case;
mod batch;
mod bucket;
mod collect;
mod collection;
mod convert;
mod edit;
mod free_ids;
mod hash;
mod id;
mod index;
mod interface;
mod jump;
mod lazy_table;
mod leaf;
mod lookups;
mod maintenance;
mod measure;
mod middles;
mod opening;
mod parallel;
#[cfg(test)]
mod parallel_tests;
mod parts;
mod planes;
mod quad_table;
mod quads;
mod root_jump;
mod shared_index;
mod shared_store;
mod sizing;
mod store;
mod streams;
#[cfg(test)]
mod tests;
mod thread_trial;
mod worker;

pub use base_case::BaseCase;
use convert::ConversionCache;
use id::{EMPTY, RootSquare};
pub use opening::{open, open_streamlife};
use parallel::ParallelJump;
use store::Store;
use streams::Streams;

use super::{Engine, EngineError, Resources};
use crate::pattern::{Cells, Count, Point};

/// The deepest tree, which keeps every walk of one well within a thread's stack.
const MAX_LEVELS: u32 = 2048;

/// The HashLife engine, for the infinite plane.
pub struct HashLife {
    rule: BaseCase,
    store: Store,
    tree: RootSquare,
    cache: ConversionCache,
    /// 1 at an odd generation of a rule that alternates.
    phase: usize,
    /// The logarithm of the longest jump since the cells were loaded.
    longest_jump: u32,
    jump: ParallelJump,
    /// `None` if every jump is plain.
    streams: Option<Streams>,
    /// How many generations were wanted when the last jump finished.
    last_wanted: Count,
    /// Whether the latest collection began because a jump could not go on without it.
    is_short_of_room: bool,
}

impl HashLife {
    pub fn new(rule: impl Into<BaseCase>, resources: Resources) -> Self {
        let rule = rule.into();
        Self {
            store: Store::new(rule.layout(), resources.memory),
            rule,
            tree: RootSquare { root: EMPTY, level: Cells::MIN_LEVEL, center: Point::ORIGIN },
            cache: ConversionCache::default(),
            phase: 0,
            longest_jump: 0,
            jump: ParallelJump::new(resources.threads),
            streams: None,
            last_wanted: Count::ZERO,
            is_short_of_room: false,
        }
    }

    /// Lets the engine turn into StreamLife for as long as that pays.
    pub fn trying_streams(self) -> Self {
        Self { streams: Streams::on_trial(&self.rule), ..self }
    }

    /// Lets layers be tried soon, however they did before. For cells of another pattern.
    pub fn forget_back_off(&mut self) {
        self.streams.iter_mut().for_each(Streams::forget_back_off);
    }

    fn prefers_layers(&self) -> bool {
        self.streams.as_ref().is_some_and(Streams::prefers_layers)
    }

    fn is_layered(&self) -> bool {
        self.streams.as_ref().is_some_and(Streams::is_layered)
    }

    pub fn bytes(&self) -> u64 {
        (self.store.bytes() + self.streams.as_ref().map_or(0, Streams::bytes)) as u64
    }

    /// How many leaves [`Cells::leaves`] would list.
    pub fn leaf_count(&self) -> f64 {
        self.store.blocks(self.tree.root, self.tree.level, &mut Default::default())
    }

    fn out_of_memory(&self) -> EngineError {
        EngineError::OutOfMemory { budget: self.store.budget as u64 }
    }

    fn too_deep(&self) -> EngineError {
        let reason = format!("it reaches 2^{} cells or generations at most", MAX_LEVELS - 2);
        EngineError::Unsuited { engine: self.kind(), reason }
    }
}
