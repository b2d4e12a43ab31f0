//! The population at generations along the way, for the plot.

use num_traits::ToPrimitive;

use crate::game::Game;
use crate::pattern::Count;

/// They are thinned out as the game goes on, so that there are never many more than this.
const MAX_SAMPLES: usize = 4096;

#[derive(Default)]
pub struct Samples {
    /// Generations and populations, in order.
    taken: Vec<(Count, Count)>,
    /// The game's identity and revision at the last one.
    source: Option<(u64, u64)>,
    /// All but the last are at least 2^this generations apart.
    doublings: u64,
}

impl Samples {
    /// Notes the present, and forgets any future.
    pub fn take(&mut self, game: &mut Game) {
        let source = Some((game.identity(), game.revision()));
        if self.source != source {
            let is_same_game = self.source.is_some_and(|(identity, _)| identity == game.identity());
            let before = self
                .taken
                .partition_point(|(generation, _)| is_same_game && generation < game.generation());
            self.taken.truncate(before);
            self.add(game.generation().clone(), game.population());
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
        self.taken.last().map(|(_, population)| population.clone()).unwrap_or_default()
    }

    pub fn exact(&self) -> &[(Count, Count)] {
        &self.taken
    }

    pub fn approximate(&self) -> Vec<(f64, f64)> {
        let float = |count: &Count| count.to_f64().unwrap_or(f64::MAX).min(f64::MAX);
        self.taken
            .iter()
            .map(|(generation, population)| (float(generation), float(population)))
            .collect()
    }

    fn add(&mut self, generation: Count, population: Count) {
        let span = self.taken.first().map_or(Count::ZERO, |(first, _)| &generation - first);
        let doublings = (span / (MAX_SAMPLES / 2)).bits().saturating_sub(1);
        let stretch = |generation: &Count| generation >> doublings;
        if std::mem::replace(&mut self.doublings, doublings) < doublings {
            self.taken.dedup_by_key(|(generation, _)| stretch(generation));
        } else if let [.., (before, _), (last, _)] = &self.taken[..]
            && stretch(before) == stretch(last)
        {
            self.taken.pop();
        }
        self.taken.push((generation, population));
    }
}
