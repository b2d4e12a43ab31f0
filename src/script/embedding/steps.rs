//! The places in a script at which the debugger can stop.
//!
//! Rhai reports every statement and expression as it reaches it, except for a statement that is
//! only an expression. So those, and the arms of a `switch`, are found beforehand.

// Rhai marks its internals as deprecated to say that they may change.
#![allow(deprecated)]

use std::collections::{BTreeSet, HashSet};
use std::mem::{Discriminant, discriminant};
use std::path::PathBuf;
use std::sync::Arc;

use rhai::{AST, ASTNode, Expr, Position, Stmt};

use super::positions::PositionMap;
use super::sources::{Source, SourceOrigin};

/// A script's text, as the Trace window shows it.
#[derive(Debug, PartialEq, Eq)]
pub struct TracedSource {
    pub name: String,
    /// Only for a script on disk.
    pub path: Option<PathBuf>,
    /// The same for every version of one script.
    pub identity: PathBuf,
    pub text: String,
    /// The lines on which a step begins, from 1.
    pub step_lines: BTreeSet<usize>,
}

/// Tells a node of a syntax tree from the others. A statement has no kind.
pub type StepId = (Position, Option<Discriminant<Expr>>);

/// Where the steps of one script begin.
pub struct StepPlaces {
    pub source: Arc<TracedSource>,
    pub has_imports: bool,
    expressions: HashSet<StepId>,
}

impl StepPlaces {
    pub fn of(source: &Source, ast: &AST, positions: &PositionMap) -> Self {
        let (mut expressions, mut step_lines) = (HashSet::new(), BTreeSet::new());
        let mut has_imports = false;
        ast.walk(&mut |path: &[ASTNode]| {
            let Some(&node @ ASTNode::Stmt(statement)) = path.last() else { return true };
            has_imports |= matches!(statement, Stmt::Import(..));
            let inner: Vec<&Expr> = match statement {
                Stmt::Expr(expression) => vec![expression],
                Stmt::Switch(parts, _) => parts.1.expressions.iter().map(|arm| &arm.rhs).collect(),
                _ => Vec::new(),
            };
            let inner = inner.into_iter().filter(|inner| !matches!(inner, Expr::Stmt(_)));
            let nodes: Vec<_> = inner.map(ASTNode::Expr).collect();
            expressions.extend(nodes.iter().copied().map(step_id));
            let nodes = nodes.into_iter().chain(is_step(statement).then_some(node));
            step_lines.extend(nodes.filter_map(|node| first_line(node, positions)));
            true
        });
        let path = match &source.origin {
            SourceOrigin::File(path) => Some(path.clone()),
            _ => None,
        };
        let (name, text) = (source.name.clone(), source.text.clone());
        let source = TracedSource { name, path, identity: source.identity(), text, step_lines };
        Self { source: source.into(), has_imports, expressions }
    }

    /// Whether a step begins at this node.
    pub fn begins_at(&self, node: ASTNode) -> bool {
        match node {
            ASTNode::Stmt(statement) => is_step(statement),
            _ => self.expressions.contains(&step_id(node)),
        }
    }
}

fn is_step(statement: &Stmt) -> bool {
    !matches!(statement, Stmt::Noop(_) | Stmt::Block(_) | Stmt::Expr(_) | Stmt::Share(_))
}

pub fn step_id(node: ASTNode) -> StepId {
    match node {
        ASTNode::Expr(expression) => (node.position(), Some(discriminant(expression))),
        _ => (node.position(), None),
    }
}

/// The user's line on which a node starts. Rhai places an operation at its operator.
pub fn first_line(node: ASTNode, positions: &PositionMap) -> Option<usize> {
    let left = match node {
        ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _)) => {
            call.args.first()
        }
        ASTNode::Expr(Expr::And(parts, _) | Expr::Or(parts, _) | Expr::Coalesce(parts, _)) => {
            parts.first()
        }
        ASTNode::Expr(Expr::Dot(parts, ..) | Expr::Index(parts, ..)) => Some(&parts.lhs),
        _ => None,
    };
    let own = node.position().line().map(|_| positions.original(node.position()).0);
    own.into_iter().chain(left.and_then(|left| first_line(ASTNode::Expr(left), positions))).min()
}

/// Whether a user's script calls a function that stops it, and so must have the debugger.
pub fn calls_debugger(source: &Source, ast: &AST) -> bool {
    let names: &[&str] = match source.origin {
        SourceOrigin::File(_) => &["suspend", "setStep"],
        SourceOrigin::Typed => &["suspend"],
        SourceOrigin::Bundled(_) => &[],
    };
    let mut is_other = |path: &[ASTNode]| match path.last() {
        Some(ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _))) => {
            !names.contains(&call.name.as_str())
        }
        _ => true,
    };
    names.iter().any(|name| source.text.contains(name)) && !ast.walk(&mut is_other)
}
