//! Converts between cells at a byte each and planes of bits.

/// The lowest bit of each of eight bytes.
const LOW_BITS: u64 = u64::MAX / 255;

/// Sets a bit of `words` for each cell, from the lowest bit that `pick` leaves in its byte.
pub fn pack(cells: &[u8], words: &mut [u64], pick: impl Fn(u64) -> u64) {
    let (whole, rest) = cells.as_chunks();
    let last = (!rest.is_empty())
        .then(|| std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0)));
    for (index, &eight) in whole.iter().chain(&last).enumerate() {
        // The product moves bit 8n to bit 56 + n.
        let bits = (pick(u64::from_le_bytes(eight)) & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080);
        words[index / 8] |= bits >> 56 << (index % 8 * 8);
    }
}

/// Adds the bits of `word`, lowest first, to one plane of up to 64 cells.
pub fn unpack(word: u64, plane: usize, cells: &mut [u8]) {
    for (cells, bits) in cells.chunks_mut(8).zip(word.to_le_bytes()) {
        // Byte n keeps bit n of its copy, and the sum carries that bit to the top of the byte.
        let kept = (u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201;
        let eight = ((kept + 0x7f * LOW_BITS) >> 7 & LOW_BITS) << plane;
        cells.iter_mut().zip(eight.to_le_bytes()).for_each(|(cell, bit)| *cell |= bit);
    }
}
