//! Grids of states and lists of points, as spreadsheets, NumPy and programs write them.
//!
//! Either may be a table, with a row on each line, or lists in brackets. `table` and `lists` cut
//! the text into rows of fields, and `builder` and `points` make cells of those.

mod builder;
mod field;
mod layout;
mod lists;
pub(super) mod points;
mod read;
mod recognize;
mod table;
mod write;

pub(super) use builder::state_of_number;
pub(super) use read::{read, read_in_pieces};
pub(super) use recognize::{is_narrow_grid, is_unlike_a_picture, recognize};
pub(super) use write::{write_csv, write_json};
