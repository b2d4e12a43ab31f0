//! Catagolue's names for objects, such as `xq4_153`: a kind, then one phase in extended Wechsler
//! form. That cuts the picture into strips of five rows, and spells each column as one digit.

mod read;
mod write;

pub use read::is_apgcode;
pub(super) use read::read;
pub(super) use write::write;
