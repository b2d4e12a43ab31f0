//! StreamLife, after Adam P. Goucher: HashLife that keeps opposed streams of ships in two layers.
//!
//! A self-constructing pattern stores its recipe as a long stream of gliders, which flies out and
//! comes back close by. Every stretch of one stream passes every stretch of the other, so plain
//! HashLife meets a number of squares that grows as the square of the length. Alone, a stream has
//! only as many as its length.
//!
//! So the cells are split into two `layers`, with the ships that fly backward along their axis in
//! one. The game is always their union, and it is exact however they are split. A `layered_jump`
//! steps each layer alone only in squares where `lanes` proves that they cannot meet; the proof is
//! at the head of that file. After each jump the union becomes the engine's tree, so drawing,
//! counting and edits know nothing of layers. For `auto`, a `survey` and a `trial` decide whether
//! jumps are layered at all.

#[cfg(test)]
mod fallback_tests;
mod lanes;
mod layered_jump;
mod layers;
mod notes;
mod ships;
mod sorting;
mod squares;
mod survey;
#[cfg(test)]
mod tests;
mod trial;

use num_traits::ToPrimitive;

use layered_jump::{LayerCaches, LayeredJump};
use layers::{Layers, TIMELESS, recall, remember, root_record};
use trial::LayerTrial;

use super::base_case::BaseCase;
use super::id::{EMPTY, Id, RootSquare};
use super::jump::{Jump, JumpPause, JumpSize};
use super::store::{BranchNode, Store};
use crate::engine::Slice;
use crate::engine::window::WindowRule;
use crate::pattern::Count;

/// Why layers cannot be used under a rule, if they cannot.
pub fn refusal_of_layers(rule: &WindowRule) -> Option<&'static str> {
    Some(match () {
        () if rule.planes() > 1 => "it needs a rule with two states",
        () if rule.alternates() => {
            "the rule differs in odd and even generations, as B0 without S8 does"
        }
        () if rule.source().uses_place() => "it needs a rule that is the same in every place",
        () => return None,
    })
}

/// What HashLife needs for layered jumps.
pub struct Streams {
    rule: WindowRule,
    /// `None` if every jump is layered.
    trial: Option<LayerTrial>,
    caches: LayerCaches,
    /// The layered jump that is under way.
    step: Option<JumpSize>,
    /// The record of the layers that the tree is split into, or [`EMPTY`] if it is not at hand.
    root_record: Id,
    /// The result of the jump that has just finished, and its level.
    finished: Option<(Layers, u32)>,
    /// See [`LayeredJump::max_lanes_level`].
    max_lanes_level: u32,
    /// How many branches have been added since the last collection.
    added: usize,
}

impl Streams {
    /// Makes every jump layered. The rule must pass [`refusal_of_layers`].
    pub fn always(rule: WindowRule) -> Self {
        Self {
            rule,
            trial: None,
            caches: LayerCaches::default(),
            step: None,
            root_record: EMPTY,
            finished: None,
            max_lanes_level: u32::MAX,
            added: 0,
        }
    }

    /// Makes jumps layered while that pays. `None` if the rule does not allow it.
    pub fn on_trial(base_case: &BaseCase) -> Option<Self> {
        let BaseCase::Windows(rule) = base_case else { return None };
        let streams = || Self { trial: Some(LayerTrial::default()), ..Self::always(rule.clone()) };
        refusal_of_layers(rule).is_none().then(streams)
    }

    /// Whether layers are the present choice, though a jump may be plain for comparison.
    pub fn prefers_layers(&self) -> bool {
        self.trial.as_ref().is_none_or(LayerTrial::prefers_layers)
    }

    /// Whether the jump that is under way, or else the next, is layered.
    pub fn is_layered(&self) -> bool {
        self.trial.as_ref().is_none_or(LayerTrial::is_layered)
    }

    /// The layered jump that is under way.
    pub fn step(&self) -> Option<JumpSize> {
        self.step
    }

    /// The memory that is used outside the store.
    pub fn bytes(&self) -> usize {
        self.caches.lanes.bytes() + self.caches.sorter.bytes()
    }

    /// Begins or goes on with a jump of `tree`, padded to `level`. Gives the middle after it, and
    /// its level. `plain` does the parts that need no layers.
    pub fn run(
        &mut self,
        (store, base_case, plain): (&mut Store, &mut BaseCase, &mut Jump),
        (tree, level): (&RootSquare, u32),
        step: JumpSize,
        slice: &Slice,
    ) -> Result<(Id, u32), JumpPause> {
        self.step = Some(step);
        self.root_record = root_record(store, tree.root);
        let layers = match recall(store, self.root_record, TIMELESS) {
            Some(record) => Layers::of_record(store, record),
            None => Layers { forward: tree.root, backward: EMPTY },
        };
        let layers =
            (tree.level..level).fold(layers, |layers, _| layers.map(|id| store.padded(id)));
        let Self { rule, caches, max_lanes_level, .. } = self;
        let max_lanes_level = *max_lanes_level;
        let mut jump =
            LayeredJump { store, base_case, rule, plain, caches, max_lanes_level, step, slice };
        jump.resume()?;
        let [future] = jump.futures([layers], level)?;
        let union = jump.union(future, level - 1)?;
        self.abandon();
        self.finished = Some((future, level - 1));
        Ok((union, level - 1))
    }

    /// Notes that a slice of a jump of either kind added so many branches to the store.
    pub fn add_cost(&mut self, branches: usize) {
        self.added += branches;
        if let Some(trial) = &mut self.trial {
            trial.add_cost(branches);
        }
    }

    /// Gives up an unfinished jump if the other kind is sure to be preferred. Says whether it did.
    pub fn cut_short(&mut self, step: JumpSize) -> bool {
        let is_cut = self.trial.as_mut().is_some_and(|trial| trial.cut_short(step.log));
        if is_cut {
            self.abandon();
        }
        is_cut
    }

    /// Turns to the other kind of jump, if there is one to turn to, since this one has run out of
    /// memory. Says whether it did.
    pub fn fall_back(&mut self) -> bool {
        let has_changed = self.trial.as_mut().is_some_and(LayerTrial::fall_back);
        if has_changed {
            self.abandon();
        }
        has_changed
    }

    /// Notes that a jump of either kind has led to `tree`. `outlook` is how many generations there
    /// were to plan for before it.
    pub fn finish_jump(
        &mut self,
        store: &mut Store,
        tree: &RootSquare,
        step: JumpSize,
        outlook: &Count,
    ) {
        self.root_record = EMPTY;
        if let Some((layers, level)) = self.finished.take() {
            let crop = |layers: Layers, _| layers.map(|id| store.middle(id));
            let record = (tree.level..level).fold(layers, crop).record(store);
            self.root_record = root_record(store, tree.root);
            remember(store, self.root_record, TIMELESS, record);
        }
        if let Some(trial) = &mut self.trial {
            let survey = |level| survey::has_opposed_streams(store, &mut self.rule, tree, level);
            trial.finish_jump(step.log, outlook.to_f64().unwrap_or(f64::MAX), survey);
        }
    }

    /// Gives up the jump that is under way.
    fn abandon(&mut self) {
        self.caches.working.clear();
        self.step = None;
    }

    /// Starts the trial afresh, for changed cells. See [`LayerTrial::restart`].
    pub fn restart(&mut self) {
        self.abandon();
        (self.root_record, self.max_lanes_level) = (EMPTY, u32::MAX);
        self.trial.iter_mut().for_each(LayerTrial::restart);
    }

    pub fn forget_back_off(&mut self) {
        self.trial.iter_mut().for_each(LayerTrial::forget_back_off);
    }

    /// Lanes must be found again after a collection. If they are what has filled the memory, a jump
    /// would never end, so from now on jumps make do with those of smaller squares.
    pub fn limit_lanes(&mut self, tree_level: u32) {
        let LayerCaches { lanes, added_for_lanes, highest_lanes_level, .. } = &self.caches;
        let for_lanes = added_for_lanes * size_of::<BranchNode>() + lanes.bytes();
        if for_lanes > (self.added * size_of::<BranchNode>() + self.bytes()) / 2 {
            // A square above the tree's level is the tree with a border, and costs as much.
            self.max_lanes_level = tree_level.min(*highest_lanes_level).saturating_sub(1);
        }
    }

    /// Lets go of every id, before a collection or a new store. Lists the branches that a
    /// collection must keep with their futures, for the work to go on.
    pub fn release(&mut self, store: &mut Store) -> Vec<Id> {
        let LayerCaches { mut working, mut lanes, mut sorter, .. } =
            std::mem::take(&mut self.caches);
        lanes.share.give_back(store);
        sorter.share.give_back(store);
        self.added = 0;
        working.push(std::mem::replace(&mut self.root_record, EMPTY));
        working
    }
}
