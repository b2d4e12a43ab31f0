//! Pattern files and rules, checked against known results and against Golly itself.

mod cases;
mod collections;
mod golly;
mod support;
