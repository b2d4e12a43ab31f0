//! Writes macrocell.

use std::collections::hash_map::Entry;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{MAX_LEVEL, PICTURE_LEVEL, ROOT_CENTER};
use crate::pattern::format::output::{PatternWriter, WriteError, rule_with_suffix};
use crate::pattern::{Block, Count, Node, Position};

pub fn write(position: &Position, out: &mut PatternWriter) -> Result<(), WriteError> {
    let Position { board, rule, cells, generation, notes, .. } = position;
    let cells = cells.centered_on(board.golly_origin().offset(ROOT_CENTER.x, ROOT_CENTER.y));
    let (root, level, _) = cells.tree();
    if level > MAX_LEVEL {
        let cause = format!("the pattern is more than 2^{MAX_LEVEL} cells across");
        return Err(WriteError::Unfit(format!("{cause}, which is more than a file may hold")));
    }
    if rule.alternates() || rule.counted_range().is_some() {
        out.warn("Golly opens no macrocell file under this rule. It would open RLE");
    }
    writeln!(out, "[M2] (foxlife)")?;
    writeln!(out, "#R {}", rule_with_suffix(position))?;
    if *generation != Count::ZERO {
        writeln!(out, "#G {generation}")?;
    }
    out.tagged_notes(notes)?;
    // Golly runs a named rule with an algorithm that takes no pictures, even for two states.
    let has_pictures = rule.states() == 2 && rule.counted_range().is_none() && rule.is_rulestring();
    let mut writer = MacrocellWriter {
        out,
        has_pictures,
        lines: FxHashMap::default(),
        nodes: FxHashMap::default(),
    };
    writer.node(root, level)?;
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SquareLine {
    Picture([u8; 8]),
    Branch(u32, [u32; 4]),
}

struct MacrocellWriter<'a> {
    out: &'a mut dyn Write,
    has_pictures: bool,
    /// The number of each line written, and of each node by its id.
    lines: FxHashMap<SquareLine, u32>,
    nodes: FxHashMap<usize, u32>,
}

impl MacrocellWriter<'_> {
    fn node(&mut self, node: &Node, level: u32) -> io::Result<u32> {
        if node.is_empty() {
            return Ok(0);
        } else if let Some(&number) = self.nodes.get(&node.id()) {
            return Ok(number);
        }
        let number = if level == Block::LEVEL {
            self.square(node.block(), 0, 0, level)?
        } else {
            let mut parts = [0; 4];
            for (part, child) in parts.iter_mut().zip(node.children()) {
                *part = self.node(child, level - 1)?;
            }
            self.line(SquareLine::Branch(level, parts))?
        };
        self.nodes.insert(node.id(), number);
        Ok(number)
    }

    /// The number of a square within a block. At level 0 that is its one cell's state.
    fn square(&mut self, block: &Block, x: usize, y: usize, level: u32) -> io::Result<u32> {
        if level == 0 {
            return Ok(block.get(x, y).into());
        } else if level == PICTURE_LEVEL {
            let rows = std::array::from_fn(|row| (block.occupied(y + row) >> x) as u8);
            if self.has_pictures || rows == [0; 8] {
                return self.line(SquareLine::Picture(rows));
            }
        }
        let (half, mut parts) = (1 << (level - 1), [0; 4]);
        for (i, part) in parts.iter_mut().enumerate() {
            *part = self.square(block, x + i % 2 * half, y + i / 2 * half, level - 1)?;
        }
        self.line(SquareLine::Branch(level, parts))
    }

    /// The number of a line, which is written if it is new.
    fn line(&mut self, line: SquareLine) -> io::Result<u32> {
        if matches!(
            line,
            SquareLine::Picture([0, 0, 0, 0, 0, 0, 0, 0]) | SquareLine::Branch(_, [0, 0, 0, 0])
        ) {
            return Ok(0);
        }
        let number = self.lines.len() as u32 + 1;
        match self.lines.entry(line) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(new) => new.insert(number),
        };
        match line {
            SquareLine::Branch(level, [a, b, c, d]) => {
                writeln!(self.out, "{level} {a} {b} {c} {d}")?
            }
            SquareLine::Picture(rows) => {
                let height = 8 - u64::from_le_bytes(rows).leading_zeros() as usize / 8;
                let mut text = Vec::with_capacity(73);
                for row in &rows[..height] {
                    let cells = (0..8 - row.leading_zeros()).map(|x| usize::from(row >> x & 1));
                    text.extend(cells.map(|cell| b".*"[cell]).chain(*b"$"));
                }
                text.push(b'\n');
                self.out.write_all(&text)?;
            }
        }
        Ok(number)
    }
}
