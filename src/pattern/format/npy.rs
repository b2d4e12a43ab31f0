//! NumPy's `.npy`: an array of states with two dimensions.

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, TypeStr, WriterBuilder};

use super::draft::Draft;
use super::error::ReadError;
use super::extent::{for_each_row, grid_extent, written_area};
use super::grid::state_of_number;
use super::output::{PatternWriter, WriteError};
use super::painter::CellPainter;
use crate::pattern::Position;

const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy itself refuses a longer header.
const MAX_HEADER_BYTES: usize = 10_000;
const NOT_NUMBERS: &str = "its items are not plain numbers. Save array.astype(np.uint8)";
pub(super) const POINTS: &str = "For a list of points, save the array as text with np.savetxt";

pub(super) fn is_npy(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

pub(super) fn read(bytes: &[u8], draft: &mut Draft) -> Result<(), ReadError> {
    read_array(bytes, draft).map_err(ReadError::anywhere)
}

fn read_array(mut bytes: &[u8], draft: &mut Draft) -> Result<(), String> {
    check_header(bytes)?;
    let header = NpyHeader::from_reader(&mut bytes)
        .map_err(|error| format!("its .npy header is damaged: {error}"))?;
    let DType::Plain(item) = header.dtype() else { return Err(NOT_NUMBERS.into()) };
    let decode = decoder(&item).ok_or(NOT_NUMBERS)?;
    let &[height, width] = header.shape() else {
        let shape = header.shape();
        return Err(format!("its shape is {shape:?}, but a grid has two dimensions. Reshape it"));
    };
    draft.extent = Some(grid_extent(width, height)?);
    let (width, height, size) = (width as usize, height as usize, item.size_field() as usize);
    let [down, across] = if header.order() == Order::C { [width, 1] } else { [1, height] };
    let Some((items, beyond)) = bytes.split_at_checked(width * height * size) else {
        let whole = bytes.len() / size;
        let (y, x) = (whole / down % height, whole / across % width);
        return Err(format!(
            "the array is cut off at [{y}, {x}]. Its shape is ({height}, {width})"
        ));
    };
    if !beyond.is_empty() {
        draft.warn("", "more follows the array, and was not read");
    }
    let is_big_endian = item.endianness() == Endianness::Big;
    let (mut painter, mut row) = (CellPainter::new(items.len()), vec![0; width]);
    for y in 0..height {
        for (x, state) in row.iter_mut().enumerate() {
            let item = &items[(y * down + x * across) * size..][..size];
            let push = |bits: u128, &byte: &u8| bits << 8 | u128::from(byte);
            let bits = match is_big_endian {
                true => item.iter().fold(0, push),
                false => item.iter().rfold(0, push),
            };
            *state =
                state_of_number(decode(bits), &draft.position.rule).map_err(
                    |cause| match width {
                        2 | 3 => format!("at [{y}, {x}], {cause}. {POINTS}"),
                        _ => format!("at [{y}, {x}], {cause}"),
                    },
                )?;
        }
        painter.row(y as i64, &row).map_err(|cause| cause.to_string())?;
    }
    draft.position.cells = painter.finish();
    Ok(())
}

/// Refuses the headers that `npyz` would trust: it allocates the length that one claims, recurses
/// into its brackets, and multiplies its dimensions unchecked.
fn check_header(bytes: &[u8]) -> Result<(), &'static str> {
    const CUT_OFF: &str = "the file is cut off within its header";
    let (length, rest) = match bytes.strip_prefix(MAGIC).ok_or("this is not a NumPy .npy file")? {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [_, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return Err(CUT_OFF),
    };
    if length as usize > MAX_HEADER_BYTES {
        return Err("its .npy header is damaged: it is too long");
    }
    let header = String::from_utf8_lossy(rest.get(..length as usize).ok_or(CUT_OFF)?);
    let numbers = header.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let mut numbers = numbers.map(|digits| digits.parse::<u64>().ok());
    if header.matches(['[', '(', '{']).count() > 2 || header.contains(['x', 'X', '+']) {
        Err(NOT_NUMBERS)
    } else if numbers.try_fold(1u64, |product, n| product.checked_mul(n?.max(1))).is_none() {
        Err("the array that its header claims is far too large for a grid")
    } else {
        Ok(())
    }
}

/// The function that gives an item's value from its bits, if the item is a real number.
fn decoder(item: &TypeStr) -> Option<fn(u128) -> f64> {
    Some(match (item.type_char(), item.size_field()) {
        (TypeChar::Bool, 1) => |bits| f64::from(bits != 0),
        (TypeChar::Uint, 1 | 2 | 4 | 8) => |bits| bits as u64 as f64,
        (TypeChar::Int, 1) => |bits| (bits as i8).into(),
        (TypeChar::Int, 2) => |bits| (bits as i16).into(),
        (TypeChar::Int, 4) => |bits| (bits as i32).into(),
        (TypeChar::Int, 8) => |bits| bits as i64 as f64,
        (TypeChar::Float, 2) => |bits| half_precision(bits as u16),
        (TypeChar::Float, 4) => |bits| f32::from_bits(bits as u32).into(),
        (TypeChar::Float, 8) => |bits| f64::from_bits(bits as u64),
        (TypeChar::Float, 16) => long_double,
        _ => return None,
    })
}

fn half_precision(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023));
    let size = match exponent {
        0 => fraction * 2f64.powi(-24),
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}

/// NumPy's `longdouble` is x86's 80 bits with any padding above them, or on other processors IEEE's
/// 128. A state in the second form has zeros in those 80 bits, and an exponent from 0 to 7 above.
fn long_double(bits: u128) -> f64 {
    const BIAS: i32 = 16383;
    let wide_exponent = (bits >> 112) as i32 - BIAS;
    if bits << 24 == 0 && (0..8).contains(&wide_exponent) {
        return f64::from(256 + u32::from((bits >> 104) as u8)) * 2f64.powi(wide_exponent - 8);
    }
    let size = bits as u64 as f64 * 2f64.powi((bits >> 64 & 0x7fff) as i32 - BIAS - 63);
    if bits >> 79 & 1 == 1 { -size } else { size }
}

pub(super) fn write(position: &Position, out: &mut PatternWriter) -> Result<(), WriteError> {
    let area = written_area(position, out)?;
    let options = npyz::WriteOptions::<u8>::new().default_dtype();
    let mut array = options.shape(&[area.height(), area.width()]).writer(out).begin_nd()?;
    for_each_row(&position.cells, area, |states| array.extend(states.iter().copied()))?;
    Ok(array.finish()?)
}
