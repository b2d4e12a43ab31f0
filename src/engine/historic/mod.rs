//! The algorithms that the FoxPro author described, written to be read.

mod naive;

pub use naive::Naive;
