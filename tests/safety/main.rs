//! Nothing is lost, no input can take the machine down, and no text can steer the terminal.
//!
//! These use real processes. They need no special rights, and hold for root too.

#![cfg(unix)]
// A helper may fail as a test does.
#![allow(clippy::unwrap_used, clippy::panic)]

mod autosave;
#[path = "../common/mod.rs"]
mod common;
mod control_characters;
mod hooks;
mod kept_games;
mod limits;
mod next_start;
mod ordinary_user;
mod samples;
mod saving;
mod scripts;
mod sessions;
mod streams;
mod support;
