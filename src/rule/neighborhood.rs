//! The 3x3 neighborhood, and two-state rules on it.

/// The states of a cell and its eight neighbors, in reading order. Index it with a [`Site`].
pub type Neighborhood = [u8; 9];

/// A place in the neighborhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Site {
    NorthWest,
    North,
    NorthEast,
    West,
    Center,
    East,
    SouthWest,
    South,
    SouthEast,
}

impl Site {
    /// Every site, in reading order.
    pub const ALL: [Site; 9] = {
        use Site::*;
        [NorthWest, North, NorthEast, West, Center, East, SouthWest, South, SouthEast]
    };

    /// How far right of the center this site is, and how far below it.
    pub const fn offset(self) -> (i64, i64) {
        (self as i64 % 3 - 1, self as i64 / 3 - 1)
    }

    /// This site's bit in an arrangement. As in a MAP rule, north-west is the highest of nine.
    pub const fn bit(self) -> u16 {
        1 << (8 - self as u16)
    }
}

/// A B/S rule: bit n of a mask is set if n live neighbors give a birth, or let a cell survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
}

impl Counts {
    pub const LIFE: Counts = Counts { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };
}

/// Whether the center is alive next, for each of the 512 arrangements of live cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transitions([u64; 8]);

impl Transitions {
    /// Asks `lives` about each arrangement, in which [`Site::bit`] marks the live cells.
    pub fn from_fn(mut lives: impl FnMut(u16) -> bool) -> Self {
        let mut words = [0; 8];
        for arrangement in 0..512 {
            words[usize::from(arrangement / 64)] |=
                u64::from(lives(arrangement)) << (arrangement % 64);
        }
        Self(words)
    }

    /// The transitions of a two-state rule that gives the next state of a neighborhood.
    pub fn from_next_state(next: impl Fn(&Neighborhood) -> u8) -> Self {
        Self::from_fn(|live| next(&Site::ALL.map(|site| u8::from(live & site.bit() != 0))) == 1)
    }

    pub fn from_counts(counts: Counts) -> Self {
        let center = Site::Center.bit();
        Self::from_fn(|arrangement| {
            let mask = if arrangement & center == 0 { counts.birth } else { counts.survival };
            mask >> (arrangement & !center).count_ones() & 1 == 1
        })
    }

    pub fn lives(&self, arrangement: u16) -> bool {
        self.0[usize::from(arrangement / 64)] >> (arrangement % 64) & 1 == 1
    }

    /// The same rule as B/S, if only the number of neighbors matters to it.
    pub fn counts(&self) -> Option<Counts> {
        let mut counts = Counts { birth: 0, survival: 0 };
        for count in 0..=8 {
            let first: u16 = (1 << count) - 1;
            let neighbors = first & 0x0f | (first & 0xf0) << 1;
            counts.birth |= u16::from(self.lives(neighbors)) << count;
            counts.survival |= u16::from(self.lives(neighbors | Site::Center.bit())) << count;
        }
        (Self::from_counts(counts) == *self).then_some(counts)
    }

    pub fn depends_on(&self, site: Site) -> bool {
        (0..512).any(|cells| self.lives(cells) != self.lives(cells ^ site.bit()))
    }

    /// Whether a dead center lives, and a live one, for each number of live `sites`, if that number
    /// is all that matters.
    pub fn by_count(&self, sites: &[Site]) -> Option<[Vec<bool>; 2]> {
        let first = |count: usize| sites[..count].iter().map(|site| site.bit()).sum::<u16>();
        let (all, center) = (first(sites.len()), Site::Center.bit());
        let only_counts = (0..512u16).all(|cells| {
            let alike = first((cells & all).count_ones() as usize) | cells & center;
            self.lives(cells) == self.lives(alike)
        });
        let values = |center| (0..=sites.len()).map(|n| self.lives(first(n) | center)).collect();
        only_counts.then(|| [values(0), values(center)])
    }

    /// The rule that a board obeys in the step from an even generation, and from an odd one, when
    /// it stores only what differs from the background. Neither gives birth on no neighbors, and
    /// for a rule without B0 both are the rule itself.
    pub fn phases(&self) -> [Transitions; 2] {
        const ALL: u16 = 511;
        if !self.lives(0) {
            [*self; 2]
        } else if self.lives(ALL) {
            [Self::from_fn(|arrangement| !self.lives(arrangement ^ ALL)); 2]
        } else {
            [
                Self::from_fn(|arrangement| !self.lives(arrangement)),
                Self::from_fn(|arrangement| self.lives(arrangement ^ ALL)),
            ]
        }
    }
}
