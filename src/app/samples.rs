//! The population at generations along the way, for the plot.

use num_traits::ToPrimitive;

use crate::game::Game;
use crate::pattern::Count;
use crate::ui_model::{PlotLine, PlotSample};

/// They are thinned out as the game goes on, so that there are never many more than this.
const MAX_SAMPLES: usize = 4096;
/// The plot has a line for at most this many live states.
const MAX_LINES: u8 = 16;

#[derive(Default)]
pub struct Samples {
    /// Whether a sample counts each state, which means copying the cells out of the engine.
    pub counts_states: bool,
    /// In order of generation.
    taken: Vec<PlotSample>,
    /// The game's identity and revision at the last one.
    source: Option<(u64, u64)>,
    /// All but the last are at least 2^this generations apart.
    doublings: u64,
}

impl Samples {
    /// Notes the present, and forgets any future.
    pub fn take(&mut self, game: &mut Game) {
        let source = Some((game.identity(), game.revision()));
        let lacks_states = self.counts_states
            && self.taken.last().is_some_and(|last| last.state_counts.is_empty());
        if self.source != source || lacks_states {
            let is_same_game = self.source.is_some_and(|(identity, _)| identity == game.identity());
            let before = self
                .taken
                .partition_point(|sample| is_same_game && sample.generation < *game.generation());
            self.taken.truncate(before);
            let state_counts =
                if self.counts_states { game.position().state_counts() } else { Vec::new() };
            self.add(PlotSample {
                generation: game.generation().clone(),
                population: game.population(),
                state_counts,
            });
            self.source = source;
        }
    }

    /// The same before an advance. It says in how many of the `generations` to call again.
    pub fn take_before(&mut self, game: &mut Game, generations: &Count) -> Count {
        self.take(game);
        let of_this_advance = (generations / (MAX_SAMPLES / 2)).bits().saturating_sub(1);
        Count::from(1u8) << self.doublings.max(of_this_advance)
    }

    pub fn latest_population(&self) -> Count {
        self.taken.last().map(|sample| sample.population.clone()).unwrap_or_default()
    }

    pub fn exact(&self) -> &[PlotSample] {
        &self.taken
    }

    /// A line for each live state if those are being counted, and otherwise one for the population.
    pub fn lines(&self, states: u16) -> Vec<PlotLine> {
        let float = |count: &Count| count.to_f64().unwrap_or(f64::MAX).min(f64::MAX);
        let line = |state: Option<u8>| {
            let point = |sample: &PlotSample| {
                let count = match state {
                    Some(state) => sample.state_counts.get(usize::from(state))?.as_ref()?,
                    None => &sample.population,
                };
                Some((float(&sample.generation), float(count)))
            };
            PlotLine { state, points: self.taken.iter().filter_map(point).collect() }
        };
        if !self.counts_states {
            return vec![line(None)];
        }
        (1..=MAX_LINES).filter(|&state| u16::from(state) < states).map(Some).map(line).collect()
    }

    fn add(&mut self, sample: PlotSample) {
        let first = self.taken.first().unwrap_or(&sample);
        let span = &sample.generation - &first.generation;
        let doublings = (span / (MAX_SAMPLES / 2)).bits().saturating_sub(1);
        let stretch = |sample: &PlotSample| &sample.generation >> doublings;
        if std::mem::replace(&mut self.doublings, doublings) < doublings {
            self.taken.dedup_by_key(|sample| stretch(sample));
        } else if let [.., before, last] = &self.taken[..]
            && stretch(before) == stretch(last)
        {
            self.taken.pop();
        }
        self.taken.push(sample);
    }
}
