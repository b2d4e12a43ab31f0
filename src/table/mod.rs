//! Tables of numbers and text, read from and written to CSV files.

mod number;
mod read;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub use number::DecimalMark;
pub use read::{CsvTable, TableOptions, read};
pub use write::write;

/// One field of a table. A blank one is empty text.
#[derive(Clone, Debug, PartialEq)]
pub enum TableValue {
    /// It may be too large for 64 bits.
    Integer(num_bigint::BigInt),
    Float(f64),
    Bool(bool),
    Text(String),
}
