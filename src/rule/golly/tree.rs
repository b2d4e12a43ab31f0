//! Reads the `@TREE` section of a rule file.

use super::{LineError, NumberedLine, TOO_LARGE};
use crate::rule::builder::{MAX_FILE_ANSWERS, TableBuilder};
use crate::rule::tree::ORDER;
use crate::rule::{Branch, Question, Table};

pub(super) fn parse(start: usize, lines: &[NumberedLine]) -> Result<Table, LineError> {
    let setting = |key: &str, is_valid: fn(usize) -> bool, range: &str| {
        let found = lines.iter().find_map(|&(number, line)| {
            Some((number, line.strip_prefix(key)?.trim_start().strip_prefix('=')?.trim()))
        });
        let (number, value) = found.ok_or((start, format!("the tree has no {key}= line")))?;
        value.parse().ok().filter(|&n| is_valid(n)).ok_or((number, format!("{key} is {range}")))
    };
    let states = setting("num_states", |n| (2..=256).contains(&n), "from 2 to 256")?;
    let top = 1 + setting("num_neighbors", |n| n == 4 || n == 8, "4 or 8")?;
    let count = setting("num_nodes", |n| n > 0, "a number of lines")?;
    if count.saturating_mul(states) > MAX_FILE_ANSWERS {
        return Err((start, TOO_LARGE.into()));
    }
    let mut builder = TableBuilder::default();
    let mut nodes: Vec<(usize, Branch)> = Vec::new();
    for &(number, line) in lines.iter().filter(|(_, line)| !line.starts_with("num_")) {
        let fault = |cause: &str| (number, cause.to_string());
        let values: Option<Vec<usize>> = line.split_whitespace().map(|n| n.parse().ok()).collect();
        let (&depth, children) = values
            .as_deref()
            .and_then(<[usize]>::split_first)
            .filter(|(depth, children)| (1..=top).contains(depth) && children.len() == states)
            .ok_or_else(|| fault("a node is its depth, and then a number for each state"))?;
        let answer = |&child: &usize| match depth {
            1 => (child < states).then_some(Branch::State(child as u8)),
            _ => nodes.get(child).filter(|(below, _)| *below == depth - 1).map(|node| node.1),
        };
        let answers: Vec<Branch> = (children.iter().map(answer).collect::<Option<_>>())
            .ok_or_else(|| fault("each number is a state, or an earlier node one level down"))?;
        if nodes.len() == count {
            return Err(fault("there are more nodes than num_nodes says"));
        }
        nodes.push((depth, builder.ask(Question::State(ORDER[ORDER.len() - depth]), answers)));
    }
    match nodes.last() {
        Some(&(depth, root)) if depth == top && nodes.len() == count => {
            Ok(builder.finish(states as u16, root))
        }
        _ => Err((lines.last().map_or(start, |line| line.0), "the tree is cut short".into())),
    }
}
