//! Reads macrocell.

use super::timeline::FrameIndex;
use super::{MAX_LEVEL, PICTURE_LEVEL, ROOT_CENTER};
use crate::pattern::format::draft::Draft;
use crate::pattern::format::error::ReadError;
use crate::pattern::format::lines::{nonblank_lines, refuse_joined_lines, split_tag, strip_mark};
use crate::pattern::format::painter::plane_limit;
use crate::pattern::{Block, Cells, Node};

const MAX_SQUARES: usize = 1 << 24;
const USAGE: &str = "expected a picture made of . * and $, or a level and four numbers";

/// What one line defines.
enum SquareDefinition {
    /// 8x8 cells, a byte to a row.
    Picture(u64),
    /// 2x2 cells.
    States([u8; 4]),
    /// A square smaller than a block, as the numbers of its quarters.
    Small(u32, [u32; 4]),
    Large(u32, Node),
}

impl SquareDefinition {
    fn level(&self) -> u32 {
        match *self {
            SquareDefinition::Picture(_) => PICTURE_LEVEL,
            SquareDefinition::States(_) => 1,
            SquareDefinition::Small(level, _) | SquareDefinition::Large(level, _) => level,
        }
    }
}

/// What follows the mark that opens a macrocell file. `[M1]` is older, and has the same body.
pub fn strip_signature(line: &str) -> Option<&str> {
    strip_mark(line, "[M2]").or_else(|| strip_mark(line, "[M1]"))
}

pub fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let mut tree = SquareTable::default();
    let (mut last, mut timeline) = (text, None);
    for (index, line) in nonblank_lines(text).enumerate() {
        match split_tag(line) {
            Some(("R", rule)) => draft.set_rule(rule.trim())?,
            Some(("G", generation)) => draft.set_generation(generation.trim())?,
            Some(("N", name)) => draft.set_name(name),
            Some(("O", author)) => draft.set_author(author),
            Some(("C" | "D", comment)) => draft.add_comment(comment),
            Some(("FRAMES", rest)) => {
                timeline = Some(FrameIndex::parse(rest)?);
                draft.warn(line, "only the present was read, and not the rest of Golly's timeline");
            }
            Some(("FRAME", rest)) => {
                if let Some(timeline) = &mut timeline {
                    timeline.add_frame(rest, tree.squares.len())?;
                }
            }
            Some(_) => draft.add_comment(&line[1..]),
            None if strip_signature(line).is_some() && !tree.squares.is_empty() => {
                draft.warn_of_second_pattern(line);
                break;
            }
            None if let Some(rest) = strip_signature(line) => refuse_joined_lines(rest)?,
            // Golly takes any first line that starts so.
            None if index == 0 && line.starts_with('[') => {
                draft.refuse_if_empty(ReadError::at(line, "expected [M2]"));
            }
            None => {
                tree.add(line)?;
                last = line;
            }
        }
    }
    // Every square but the root is part of a later one, unless the later lines are lost.
    if timeline.is_none() && tree.is_used.iter().rev().skip(1).any(|is_used| !is_used) {
        let cause = "some squares are not part of the last, so the file may be cut short";
        draft.leave_out(last, cause);
    } else if tree.squares.is_empty() && !draft.names_rule {
        draft.refuse_cells_in_comments(text);
    }
    let (mut root, stated) = (tree.squares.len() as u32, draft.position.generation.clone());
    if let Some((frame, generation)) = timeline.and_then(|t| t.present(&stated, root as usize)) {
        if generation != stated {
            let cause = "the timeline does not show the present, so its last frame was read";
            draft.warnings.push(ReadError::anywhere(cause));
        }
        (root, draft.position.generation) = (frame, generation);
    }
    draft.set_golly_cells(tree.cells(root))
}

#[derive(Default)]
struct SquareTable {
    squares: Vec<SquareDefinition>,
    is_used: Vec<bool>,
    planes: usize,
}

impl SquareTable {
    fn add(&mut self, line: &str) -> Result<(), ReadError> {
        let is_picture = line.starts_with(['.', '*', '$']);
        let square = if is_picture { parse_picture(line)? } else { self.parse_branch(line)? };
        if self.planes > plane_limit() || self.squares.len() >= MAX_SQUARES {
            let limit = match self.squares.len() {
                MAX_SQUARES.. => format!("{MAX_SQUARES} lines"),
                _ => format!("{} of 64x64, in the memory at hand", plane_limit()),
            };
            let cause = "the pattern has too many distinct squares to hold";
            return Err(ReadError::at(line, format!("{cause}: the limit is {limit}")));
        }
        self.squares.push(square);
        self.is_used.push(false);
        Ok(())
    }

    fn parse_branch(&mut self, line: &str) -> Result<SquareDefinition, ReadError> {
        let mut words = line.split_ascii_whitespace();
        let mut number = || {
            let word = words.next().unwrap_or(&line[line.len()..]);
            word.parse::<u32>().map(|number| (word, number)).map_err(|_| ReadError::at(word, USAGE))
        };
        let ((_, level), parts) = (number()?, [number()?, number()?, number()?, number()?]);
        if let Some(extra) = words.next() {
            return Err(ReadError::at(extra, USAGE));
        } else if !(1..=MAX_LEVEL).contains(&level) {
            return Err(ReadError::at(
                line,
                format!("a level is from 1 to {MAX_LEVEL}, not {level}"),
            ));
        }
        for (word, part) in parts {
            let fault = |cause: String| Err(ReadError::at(word, cause));
            match self.square(part) {
                _ if level == 1 && part > 255 => return fault("a state is at most 255".into()),
                _ if level == 1 || part == 0 => {}
                None => return fault(format!("square {part} has not been defined")),
                Some(square) if square.level() != level - 1 => {
                    return fault(format!("square {part} is not of level {}", level - 1));
                }
                Some(_) => self.is_used[part as usize - 1] = true,
            }
        }
        let parts = parts.map(|(_, part)| part);
        Ok(match level {
            1 => SquareDefinition::States(parts.map(|state| state as u8)),
            ..Block::LEVEL => SquareDefinition::Small(level, parts),
            Block::LEVEL => {
                let leaf = self.leaf(&SquareDefinition::Small(level, parts));
                self.planes += leaf.block().planes().len();
                SquareDefinition::Large(level, leaf)
            }
            _ => SquareDefinition::Large(level, Node::branch(parts.map(|part| self.node(part)))),
        })
    }

    /// Squares are numbered from 1, and 0 is an empty one of any size.
    fn square(&self, number: u32) -> Option<&SquareDefinition> {
        self.squares.get((number as usize).checked_sub(1)?)
    }

    fn node(&self, number: u32) -> Node {
        match self.square(number) {
            Some(SquareDefinition::Large(_, node)) => node.clone(),
            _ => Node::EMPTY,
        }
    }

    /// A leaf with `square` in its top left corner.
    fn leaf(&self, square: &SquareDefinition) -> Node {
        let mut block = Block::default();
        self.paint(square, 0, 0, &mut block);
        Node::leaf(block)
    }

    fn paint(&self, square: &SquareDefinition, x: usize, y: usize, block: &mut Block) {
        match *square {
            SquareDefinition::Picture(rows) => {
                for (row, bits) in block.plane_mut(0)[y..].iter_mut().zip(rows.to_le_bytes()) {
                    *row |= u64::from(bits) << x;
                }
            }
            SquareDefinition::States(states) => {
                for (i, state) in states.into_iter().enumerate().filter(|&(_, state)| state > 0) {
                    block.fill_row(y + i / 2, 1 << (x + i % 2), state);
                }
            }
            SquareDefinition::Small(level, parts) => {
                let half = 1 << (level - 1);
                for (i, part) in parts.into_iter().enumerate() {
                    if let Some(part) = self.square(part) {
                        self.paint(part, x + i % 2 * half, y + i / 2 * half, block);
                    }
                }
            }
            SquareDefinition::Large(..) => {}
        }
    }

    fn cells(&self, root: u32) -> Cells {
        let Some(root) = self.square(root) else { return Cells::default() };
        let leaf = match root {
            SquareDefinition::Large(level @ Cells::MIN_LEVEL.., node) => {
                return Cells::from_tree(node.clone(), *level, ROOT_CENTER);
            }
            SquareDefinition::Large(_, leaf) => leaf.clone(),
            small => self.leaf(small),
        };
        let half = 1 << (root.level() - 1);
        let branch = Node::branch([Node::EMPTY, Node::EMPTY, Node::EMPTY, leaf]);
        Cells::from_tree(branch, Cells::MIN_LEVEL, ROOT_CENTER.offset(-half, -half))
    }
}

fn parse_picture(line: &str) -> Result<SquareDefinition, ReadError> {
    let (mut rows, mut x, mut y) = (0, 0usize, 0usize);
    for (at, character) in line.char_indices() {
        match character {
            '$' => (x, y) = (0, y + 1),
            '.' => x += 1,
            '*' if x < 8 && y < 8 => (rows, x) = (rows | 1 << (y * 8 + x), x + 1),
            '*' => {
                return Err(ReadError::at(&line[at..], "a picture is at most 8 cells on a side"));
            }
            _ => return Err(ReadError::at(&line[at..], USAGE)),
        }
    }
    Ok(SquareDefinition::Picture(rows))
}
