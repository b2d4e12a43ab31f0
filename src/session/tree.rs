//! A quadtree as lines of text, one for each distinct square, so that a huge pattern stays small.

use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use rustc_hash::FxHashMap;

use crate::pattern::{Block, Cells, Node, NodeKind, Point};

/// The deepest quadtree that is read, since work on a tree recurses once for each level.
const MAX_LEVEL: u32 = 10_000;

/// Numbers squares from 1 as it writes them; 0 is the empty one. The trees must outlive it.
#[derive(Default)]
pub struct TreeWriter {
    numbers: FxHashMap<usize, usize>,
}

impl TreeWriter {
    /// Writes the squares that were not written before, and then a `cells` line.
    pub fn write(&mut self, cells: &Cells, out: &mut dyn Write) -> io::Result<()> {
        let (root, level, center) = cells.tree();
        if level > MAX_LEVEL {
            return Err(io::Error::other(format!(
                "the pattern is more than 2^{MAX_LEVEL} cells wide"
            )));
        }
        let mut path = vec![root];
        while let Some(&node) = path.last() {
            match node.kind().filter(|_| self.number(node).is_none()) {
                None => {
                    path.pop();
                    continue;
                }
                Some(NodeKind::Leaf(block)) => {
                    writeln!(out, "leaf {}", BASE64.encode(pack(block)))?
                }
                Some(NodeKind::Branch(children)) => {
                    match children.each_ref().map(|child| self.number(child)) {
                        [Some(a), Some(b), Some(c), Some(d)] => {
                            writeln!(out, "branch {a} {b} {c} {d}")?
                        }
                        _ => {
                            path.extend(children.iter().rev());
                            continue;
                        }
                    }
                }
            }
            self.numbers.insert(node.id(), self.numbers.len() + 1);
        }
        writeln!(out, "cells {} {level} {} {}", self.number(root).unwrap_or(0), center.x, center.y)
    }

    fn number(&self, node: &Node) -> Option<usize> {
        if node.is_empty() { Some(0) } else { self.numbers.get(&node.id()).copied() }
    }
}

/// Rebuilds quadtrees from a session. Each method takes the rest of a line, and returns `None` if
/// that is malformed.
#[derive(Default)]
pub struct TreeReader {
    /// The squares read so far, each with its level.
    squares: Vec<(Node, u32)>,
}

impl TreeReader {
    pub fn leaf(&mut self, text: &str) -> Option<()> {
        let block = unpack(&BASE64.decode(text).ok()?)?;
        self.squares.push((Node::leaf(block), Block::LEVEL));
        Some(())
    }

    pub fn branch(&mut self, text: &str) -> Option<()> {
        let numbers: [usize; 4] = words(text)?;
        let level = self.squares.get(numbers.iter().max()?.checked_sub(1)?)?.1;
        let [a, b, c, d] = numbers.map(|number| self.square(number, level));
        self.squares.push((Node::branch([a?, b?, c?, d?]), level + 1));
        (level < MAX_LEVEL).then_some(())
    }

    pub fn cells(&self, text: &str) -> Option<Cells> {
        let [root, level, x, y]: [i64; 4] = words(text)?;
        let level =
            level.try_into().ok().filter(|level| (Cells::MIN_LEVEL..=MAX_LEVEL).contains(level))?;
        Some(Cells::from_tree(self.square(root.try_into().ok()?, level)?, level, Point::new(x, y)))
    }

    fn square(&self, number: usize, level: u32) -> Option<Node> {
        let Some(index) = number.checked_sub(1) else { return Some(Node::EMPTY) };
        self.squares.get(index).filter(|square| square.1 == level).map(|square| square.0.clone())
    }
}

fn words<T: std::str::FromStr>(text: &str) -> Option<[T; 4]> {
    text.split(' ').map(|word| word.parse().ok()).collect::<Option<Vec<T>>>()?.try_into().ok()
}

/// For each plane, a word that marks the rows with live cells. For each of those, a byte that
/// marks its bytes that are not 0, and then those bytes.
fn pack(block: &Block) -> Vec<u8> {
    let mut bytes = Vec::new();
    for plane in block.planes() {
        bytes.extend(
            plane.iter().rfold(0u64, |marks, &row| marks << 1 | u64::from(row != 0)).to_le_bytes(),
        );
        for row in plane.iter().filter(|&&row| row != 0).map(|row| row.to_le_bytes()) {
            bytes.push(row.iter().rfold(0, |marks, &byte| marks << 1 | u8::from(byte != 0)));
            bytes.extend(row.into_iter().filter(|&byte| byte != 0));
        }
    }
    bytes
}

fn unpack(mut bytes: &[u8]) -> Option<Block> {
    let mut planes = Vec::new();
    while let Some((rows, rest)) = bytes.split_first_chunk().filter(|_| planes.len() < 8) {
        bytes = rest;
        let mut plane = [0; Block::SIDE];
        for y in (0..Block::SIDE).filter(|y| u64::from_le_bytes(*rows) >> y & 1 == 1) {
            let marks = *bytes.split_off_first()?;
            for index in (0..8).filter(|index| marks >> index & 1 == 1) {
                plane[y] |= u64::from(*bytes.split_off_first()?) << (8 * index);
            }
        }
        planes.push(plane);
    }
    bytes.is_empty().then(|| Block::from_planes(planes))
}
