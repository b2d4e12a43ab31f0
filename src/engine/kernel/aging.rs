//! Generations rules, as a two-state rule on the cells in state 1, and a counter for the others.

use super::{Lanes, Stepper, Vector, planes_for};

/// A rule under which a cell that does not survive passes through the higher states before it
/// dies. To step some cells, call [`AgingStepper::find_live`], step the result by
/// [`AgingStepper::two_state`], and give that to [`AgingStepper::age`].
///
/// Both take rows of cells, in which each bit plane in turn has a line of `line_len` vectors.
#[derive(Clone, Debug)]
pub struct AgingStepper {
    /// Says where a cell in state 0 or 1 goes to state 1.
    pub two_state: Stepper,
    /// The highest state, which is at least 2.
    oldest: u16,
    planes: usize,
}

/// Runs `$body` with the usual numbers of planes as constants, so that loops over them unroll.
macro_rules! unrolled {
    ($planes:ident = $count:expr => $body:expr) => {
        unrolled!($planes = $count => $body; 2 3 4)
    };
    ($planes:ident = $count:expr => $body:expr; $($usual:literal)*) => {
        match $count {
            $($usual => {
                let $planes = $usual;
                $body
            })*
            $planes => $body,
        }
    };
}

impl AgingStepper {
    pub(super) fn new(two_state: Stepper, states: u16) -> Self {
        Self { two_state, oldest: states - 1, planes: planes_for(states) }
    }

    /// Roughly how many processor cycles a vector takes, besides those of the two-state rule.
    pub fn cost(&self) -> usize {
        6 * self.planes
    }

    /// Writes a line to `live` for each row, which marks the cells in state 1.
    #[inline(always)]
    pub fn find_live<V: Vector>(&self, rows: &[Lanes], line_len: usize, live: &mut [Lanes]) {
        unrolled!(planes = self.planes => {
            for (y, line) in live.chunks_mut(line_len).enumerate() {
                let row = &rows[y * planes * line_len..][..planes * line_len];
                for (x, live) in line.iter_mut().enumerate() {
                    V::load(&row[x]).and_not(dying(row, x, planes, line_len)).store(live);
                }
            }
        });
    }

    /// Takes the rows one generation on. `lives` has the two-state rule's line for each of them.
    #[inline(always)]
    pub fn age<V: Vector>(&self, rows: &mut [Lanes], line_len: usize, lives: &[Lanes]) {
        // No state is above the oldest, so one that has all its set bits is the oldest.
        let is_clear_in_oldest: [u64; 8] =
            std::array::from_fn(|plane| u64::from(self.oldest >> plane & 1).wrapping_sub(1));
        unrolled!(planes = self.planes => {
            for (y, line) in lives.chunks(line_len).enumerate() {
                let row = &mut rows[y * planes * line_len..][..planes * line_len];
                for (x, lives) in line.iter().enumerate() {
                    let (lowest, dying) = (V::load(&row[x]), dying::<V>(row, x, planes, line_len));
                    let lives = V::load(lives).and_not(dying);
                    let mut dies = dying;
                    for (plane, &is_clear) in is_clear_in_oldest[..planes].iter().enumerate() {
                        dies = dies & (V::load(&row[plane * line_len + x]) | V::splat(is_clear));
                    }
                    (dying.and_not(lowest | dies) | lives).store(&mut row[x]);
                    let mut carry = lowest.and_not(lives);
                    for plane in 1..planes {
                        let place = &mut row[plane * line_len + x];
                        let bit = V::load(place);
                        (bit ^ carry).and_not(dies).store(place);
                        carry = carry & bit;
                    }
                }
            }
        });
    }
}

/// The cells of a row's vector `x` that are in a state above 1.
#[inline(always)]
fn dying<V: Vector>(row: &[Lanes], x: usize, planes: usize, line_len: usize) -> V {
    let mut dying = V::zero();
    for plane in 1..planes {
        dying = dying | V::load(&row[plane * line_len + x]);
    }
    dying
}
