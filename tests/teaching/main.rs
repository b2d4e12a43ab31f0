//! The lessons, the Challenge and the help, as a pupil meets them.

#![cfg(unix)]
#![allow(clippy::unwrap_used)]

mod challenge;
mod code_box;
mod code_lessons;
#[path = "../common/mod.rs"]
mod common;
mod drawing_lessons;
mod help;
mod pupil;
