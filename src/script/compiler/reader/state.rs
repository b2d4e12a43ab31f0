//! What the reader knows at one point of a closure, and the ways in which reading ends.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use rhai::{Caches, GlobalRuntimeState, ImmutableString, Module};
use rustc_hash::FxHashMap;

use super::outcome::{Hazard, ReadFailure, ScriptPlace};
use super::value::Partial;
use crate::rule::graph::{BinaryOp, GraphBuilder, MAX_NODES, NodeId};
use crate::script::compiler::base_rules::BaseRules;
use crate::script::compiler::closure::RuleClosure;
use crate::script::embedding::interpreter::Interpreter;
use crate::script::embedding::unit::{FunctionBody, Unit};

/// The most expressions that are read and calls of Rhai that are made, together.
const MAX_READING_STEPS: usize = 2_000_000;
/// Reading makes many nodes that the result does not need.
const MAX_BUILT_NODES: usize = 10 * MAX_NODES;

/// Why there is no value.
pub enum Halt {
    /// No cell gets further this way: each has jumped elsewhere, or met an error.
    Unreachable,
    Failed(ReadFailure),
}

pub type Evaluated<T = Partial> = Result<T, Halt>;

/// The value, or `None` if no cell gets so far.
pub fn reached<T>(result: Evaluated<T>) -> Result<Option<T>, ReadFailure> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Unreachable) => Ok(None),
        Err(Halt::Failed(failure)) => Err(failure),
    }
}

impl From<ReadFailure> for Halt {
    fn from(failure: ReadFailure) -> Self {
        Self::Failed(failure)
    }
}

#[derive(Clone)]
pub struct Variable {
    pub name: ImmutableString,
    pub serial: usize,
    pub value: Partial,
    pub storage: VariableStorage,
    /// For which cells a closure has captured it so far.
    pub is_shared: NodeId,
}

#[derive(Clone, Copy)]
pub enum VariableStorage {
    Own,
    Constant,
    /// It stands for the variable at this place in the stack, which a closure has captured.
    Alias(usize),
    /// It outlives a call of the rule, so it must not change.
    Outer,
}

/// All that differs between the arms of a branch.
#[derive(Clone)]
pub struct PathState {
    /// Which of the cells that entered the function get here.
    pub condition: NodeId,
    /// The variables of all the functions that are being called, the innermost last.
    pub variables: Vec<Variable>,
    /// How many random numbers have been drawn.
    pub draws: NodeId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JumpKind {
    Break,
    Continue,
    Return,
}

/// A path that has left by a jump, and waits to be merged where the jump lands.
pub struct PendingJump {
    pub kind: JumpKind,
    pub path: PathState,
    pub value: Partial,
}

/// The function that is being read.
pub struct CallFrame {
    pub unit: Rc<Unit>,
    /// Where its variables start in the stack.
    pub base: usize,
    /// Which cells enter it.
    pub condition: NodeId,
    pub depth: usize,
    pub imports: Vec<(ImmutableString, Rc<Module>)>,
}

pub struct ClosureReader<'a> {
    pub interpreter: &'a Interpreter,
    pub bases: &'a BaseRules,
    pub source: &'a RuleClosure,
    pub builder: GraphBuilder,
    pub hazards: Vec<Hazard>,
    pub warning: Option<String>,
    /// The constants 0 and 1.
    pub no: NodeId,
    pub yes: NodeId,
    pub path: PathState,
    pub jumps: Vec<PendingJump>,
    pub frame: CallFrame,
    pub place: ScriptPlace,
    /// How many variables have been declared.
    pub serials: usize,
    /// The serial numbers of the variables that closures have captured, and whether each has
    /// changed since.
    pub captured: HashMap<usize, bool>,
    /// The places in the stack of the variables whose methods are running.
    pub borrowed: Vec<usize>,
    /// The draw at which a comparison with `random()` changes its answer. The key is whether it
    /// holds below that draw, the operator, and the bits of the other number.
    pub turning_draws: FxHashMap<(bool, &'static str, u64), i64>,
    /// The draw that each result of `random()` was made from.
    pub fractions: HashMap<NodeId, NodeId>,
    /// By script, name and number of parameters.
    pub bodies: HashMap<(u64, String, usize), Rc<FunctionBody>>,
    /// Captured variables by their addresses, and constants by their full names.
    pub outer_values: HashMap<(usize, String), Partial>,
    /// What Rhai needs to call a native function.
    pub runtime: (GlobalRuntimeState, Caches),
    hazardous: HashSet<NodeId>,
    steps: usize,
}

impl<'a> ClosureReader<'a> {
    pub fn new(
        interpreter: &'a Interpreter,
        bases: &'a BaseRules,
        source: &'a RuleClosure,
        unit: Rc<Unit>,
    ) -> Self {
        let mut builder = GraphBuilder::new(source.states);
        let (no, yes) = (builder.constant(0), builder.constant(1));
        let mut reader = Self {
            interpreter,
            bases,
            source,
            builder,
            hazards: Vec::new(),
            warning: None,
            no,
            yes,
            path: PathState { condition: yes, variables: Vec::new(), draws: no },
            jumps: Vec::new(),
            frame: CallFrame { unit, base: 0, condition: yes, depth: 0, imports: Vec::new() },
            place: ScriptPlace::default(),
            serials: 0,
            captured: HashMap::new(),
            borrowed: Vec::new(),
            turning_draws: FxHashMap::default(),
            fractions: HashMap::new(),
            bodies: HashMap::new(),
            outer_values: HashMap::new(),
            runtime: (interpreter.engine().new_global_runtime_state(), Caches::new()),
            hazardous: HashSet::new(),
            steps: 0,
        };
        reader.place = reader.definition();
        reader
    }

    /// Where the rule is defined.
    pub fn definition(&self) -> ScriptPlace {
        let (script, position) = self.source.closure.place();
        ScriptPlace { script: script.into(), position }
    }

    /// Counts work, and fails at a limit or an interruption.
    pub fn spend(&mut self, steps: usize) -> Evaluated<()> {
        self.steps += steps;
        let watchdog = &self.interpreter.watchdog;
        if let Some(stop) = watchdog.within_own_steps(u64::MAX, || watchdog.check()) {
            return Err(ReadFailure::Script(self.place.error(&stop.to_string())).into());
        } else if self.builder.len() > MAX_BUILT_NODES {
            let message = format!(
                "the rule is too large: the limit is {MAX_NODES} operations for each cell. Use \
                 shorter loops, or cell.count and cell.sum with a shape"
            );
            return Err(ReadFailure::PastLimit(self.place.error(&message)).into());
        } else if self.steps > MAX_READING_STEPS {
            return self.cannot_follow(
                "this takes too many steps; look for a loop that never ends, and make tables \
                 and shapes outside the rule",
            );
        }
        Ok(())
    }

    pub fn cannot_follow<T>(&self, message: &str) -> Evaluated<T> {
        Err(ReadFailure::CannotFollow(self.place.error(message)).into())
    }

    /// Which cells get here.
    fn full_condition(&mut self) -> NodeId {
        self.and(self.frame.condition, self.path.condition)
    }

    /// Ends the path if it can be proved that no cell takes it. This is slow.
    pub fn prune(&mut self) -> Evaluated<()> {
        let condition = self.full_condition();
        match condition != self.yes && self.builder.never_holds(condition) {
            true => Err(Halt::Unreachable),
            false => Ok(()),
        }
    }

    /// Notes an error for the cells that get here and for which `condition` holds.
    pub fn forbid(&mut self, condition: NodeId, message: &str) -> Evaluated<()> {
        let path = self.full_condition();
        let both = self.and(path, condition);
        if both != self.no && self.hazardous.insert(both) {
            let (message, location) = (message.into(), self.place.clone());
            self.hazards.push(Hazard { condition: both, message, location });
        }
        if condition == self.yes { Err(Halt::Unreachable) } else { Ok(()) }
    }

    /// Notes an error for the cells that get here, unless `condition` holds.
    pub fn require(&mut self, condition: NodeId, message: &str) -> Evaluated<()> {
        let fails = self.builder.not(condition);
        self.forbid(fails, message)
    }

    /// Notes an error for all the cells that get here.
    pub fn raise<T>(&mut self, message: &str) -> Evaluated<T> {
        self.forbid(self.yes, message).and(Err(Halt::Unreachable))
    }

    pub fn and(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.connect(BinaryOp::And, self.yes, a, b)
    }

    pub fn or(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.connect(BinaryOp::Or, self.no, a, b)
    }

    fn connect(&mut self, op: BinaryOp, identity: NodeId, a: NodeId, b: NodeId) -> NodeId {
        let is_constant = |node| node == self.no || node == self.yes;
        match () {
            () if a == identity || a == b => b,
            () if b == identity || is_constant(a) => a,
            () if is_constant(b) => b,
            () => self.builder.binary(op, a, b),
        }
    }

    /// An operation whose second operand is a constant.
    pub fn with_constant(&mut self, op: BinaryOp, a: NodeId, b: i64) -> NodeId {
        let b = self.builder.constant(b);
        self.builder.binary(op, a, b)
    }

    /// Whether a value is from `min` to `max`, inclusive.
    pub fn is_within(&mut self, value: NodeId, min: i64, max: i64) -> NodeId {
        let range = self.builder.range(value);
        if range.max < min || range.min > max {
            return self.no;
        }
        let (low, high) = (self.builder.constant(min), self.builder.constant(max));
        let mut less = |is_possible, a, b| match is_possible {
            true => self.builder.binary(BinaryOp::Less, a, b),
            false => self.no,
        };
        let (below, above) =
            (less(range.min < min, value, low), less(range.max > max, high, value));
        let outside = self.or(below, above);
        self.builder.not(outside)
    }
}
