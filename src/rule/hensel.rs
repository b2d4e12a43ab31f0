//! Hensel's letters, which name the shapes that a number of neighbors can make.

use std::sync::LazyLock;

use super::Site;

/// The neighbors, clockwise from north.
pub(super) const RING: [Site; 8] = {
    use Site::*;
    [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
};

/// One example of each shape of one to four neighbors, as indexes into [`RING`].
const EXAMPLES: &str = "c1 e0 c13 e02 k03 a01 i04 n15 \
    c135 e024 k025 a012 i123 n013 y035 q015 j023 r014 \
    c1357 e0246 k0235 a0123 i0134 n1235 y0135 q0125 j0245 r0124 t0345 w1245 z0145";

/// The letter of each set of neighbors. No neighbors and all eight have a space.
static LETTERS: LazyLock<[char; 256]> = LazyLock::new(|| {
    let mut letters = [' '; 256];
    for example in EXAMPLES.split(' ').map(str::as_bytes) {
        let ring: u8 = example[1..].iter().map(|digit| 1 << (digit - b'0')).sum();
        for shape in [ring, ring.reverse_bits().rotate_left(1)] {
            for turned in [0, 2, 4, 6].map(|turn| shape.rotate_left(turn)) {
                letters[usize::from(turned)] = example[0].into();
                if turned.count_ones() < 4 {
                    letters[usize::from(!turned)] = example[0].into();
                }
            }
        }
    }
    letters
});

/// The letter for the neighbors in an arrangement.
pub(super) fn letter(arrangement: u16) -> char {
    let live = (0..).zip(RING).filter(|(_, site)| arrangement & site.bit() != 0);
    LETTERS[live.map(|(index, _)| 1 << index).sum::<usize>()]
}

/// The letters that go with a number of neighbors, in alphabetical order.
pub(super) fn letters(count: u32) -> &'static str {
    match count {
        1 | 7 => "ce",
        2 | 6 => "aceikn",
        3 | 5 => "aceijknqry",
        4 => "aceijknqrtwyz",
        _ => "",
    }
}
