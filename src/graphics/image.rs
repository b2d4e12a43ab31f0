//! A picture of at most 256 colors, which every protocol takes without quantizing.

use crate::rule::Rgb;

#[derive(Clone, Debug)]
pub struct IndexedImage {
    pub width: usize,
    pub height: usize,
    pub palette: Vec<Rgb>,
    /// An index into the palette for each pixel, in reading order.
    pub pixels: Vec<u8>,
}

impl IndexedImage {
    pub fn filled(width: usize, height: usize, color: Rgb) -> Self {
        Self { width, height, palette: vec![color], pixels: vec![0; width * height] }
    }

    /// The index of a color, which is added if it is new. A full palette gives its nearest.
    pub fn index_of(&mut self, color: Rgb) -> u8 {
        if self.palette.len() < 256 && !self.palette.contains(&color) {
            self.palette.push(color);
        }
        nearest(&self.palette, color)
    }

    /// Fills a row from `left` up to `right`, as far as that is in the picture.
    #[inline]
    pub fn fill_span(&mut self, y: i64, left: i64, right: i64, index: u8) {
        let (left, right) = (left.max(0), right.min(self.width as i64));
        if left < right && (0..self.height as i64).contains(&y) {
            self.pixels[y as usize * self.width..][left as usize..right as usize].fill(index);
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.pixels.chunks_exact(self.width.max(1))
    }

    /// A copy of a rectangle, which must lie within the picture.
    pub fn cropped(&self, left: usize, top: usize, width: usize, height: usize) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for row in self.rows().skip(top).take(height) {
            pixels.extend_from_slice(&row[left..left + width]);
        }
        Self { width, height, palette: self.palette.clone(), pixels }
    }

    /// Whether each pixel has the same color in both, whatever its index.
    pub fn looks_like(&self, other: &Self) -> bool {
        let is_same = |(&ours, &theirs): (&u8, &u8)| {
            self.palette[usize::from(ours)] == other.palette[usize::from(theirs)]
        };
        (self.width, self.height) == (other.width, other.height)
            && match self.palette.iter().zip(&other.palette).all(|(ours, theirs)| ours == theirs) {
                true => self.pixels == other.pixels,
                false => self.pixels.iter().zip(&other.pixels).all(is_same),
            }
    }

    /// The picture in `count` of its colors, each the furthest from those chosen before it.
    pub fn reduced(&self, count: usize) -> Self {
        let mut palette = vec![self.palette[0]];
        while palette.len() < count {
            let gap = |color: &Rgb| palette.iter().map(|&kept| distance(kept, *color)).min();
            palette.extend(self.palette.iter().copied().max_by_key(gap));
        }
        let indices = Vec::from_iter(self.palette.iter().map(|&color| nearest(&palette, color)));
        let pixels = self.pixels.iter().map(|&index| indices[usize::from(index)]).collect();
        Self { palette, pixels, ..*self }
    }
}

fn nearest(palette: &[Rgb], color: Rgb) -> u8 {
    (0..palette.len()).min_by_key(|&index| distance(palette[index], color)).unwrap_or(0) as u8
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
