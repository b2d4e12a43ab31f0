//! What comes of reading a closure.

use rhai::{EvalAltResult, ImmutableString, Position};

use crate::rule::graph::{GraphBuilder, NodeId};
use crate::script::embedding::exception::{Exception, in_script};

/// A closure as an expression graph, which is right wherever none of the hazards holds.
pub struct ClosureReading {
    pub builder: GraphBuilder,
    /// The cell's next state.
    pub next: NodeId,
    /// In the order in which Rhai would meet them.
    pub hazards: Vec<Hazard>,
    /// Something that Rhai allows, but that is probably a mistake.
    pub warning: Option<String>,
}

/// An error that Rhai would raise for some cells, if there are such cells.
pub struct Hazard {
    /// Not 0 for a cell that reaches the place and fails there.
    pub condition: NodeId,
    pub message: String,
    pub location: ScriptPlace,
}

/// A place in a script.
#[derive(Clone, Default)]
pub struct ScriptPlace {
    /// What Rhai knows the script by.
    pub script: ImmutableString,
    pub position: Position,
}

impl ScriptPlace {
    /// An error that points here.
    pub fn error(&self, message: &str) -> Exception {
        let error = EvalAltResult::ErrorRuntime(message.into(), self.position);
        Exception::Script(in_script(&self.script, error.into()))
    }
}

/// Why a closure has no graph. Each error points at the construct.
#[derive(Debug)]
pub enum ReadFailure {
    /// The reader cannot follow the closure, though calling it for each neighborhood may work.
    CannotFollow(Exception),
    /// The closure is past one of the reader's limits.
    PastLimit(Exception),
    /// The script was stopped. Its other errors are hazards, even those that every cell meets.
    Script(Exception),
}
