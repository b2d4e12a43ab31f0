//! Why a picture or a table could not be written.

use crate::analysis::AnalysisError;
use crate::engine::{EngineError, RunError};
use crate::pattern::Count;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{0}: cannot tell what to write; end the name with .png, .svg, .gif or .csv")]
    Extension(String),
    #[error(
        "that would be {count} {what}, and the limit is {limit}; ask for fewer generations, \
         or a larger step"
    )]
    TooLong { count: Count, what: &'static str, limit: u64 },
    #[error(
        "at that cell size the picture would be more than {max_side} pixels across; choose a \
         smaller one, or none"
    )]
    TooLarge { max_side: u32 },
    #[error(
        "a picture of {width}x{height} pixels needs more than the memory budget of {} MB; choose \
         a smaller area or cell size, or allow more with --memory",
        budget >> 20
    )]
    OutOfMemory { width: u32, height: u32, budget: u64 },
    #[error("--each-state adds columns to a table; end the name with .csv")]
    StatesInPicture,
    #[error("the area to show lies off the board")]
    OffBoard,
    #[error("{file}: cannot write it: {reason}")]
    Write { file: String, reason: String },
    #[error(transparent)]
    Analysis(#[from] AnalysisError),
}

impl From<EngineError> for ExportError {
    fn from(error: EngineError) -> Self {
        Self::Analysis(error.into())
    }
}

impl From<RunError> for ExportError {
    fn from(error: RunError) -> Self {
        Self::Analysis(error.into())
    }
}
