//! Reads macrocell.

use super::timeline::Timeline;
use super::{MAX_LEVEL, PICTURE_LEVEL, ROOT_CENTER};
use crate::pattern::format::detect::{filled_lines, refuse_joined_lines, split_tag, strip_mark};
use crate::pattern::format::draft::Draft;
use crate::pattern::format::error::Fault;
use crate::pattern::format::painter::affordable_planes;
use crate::pattern::{Block, Cells, Node};

const MAX_SQUARES: usize = 1 << 24;
const USAGE: &str = "expected a picture made of . * and $, or a level and four numbers";

/// What one line defines.
enum Square {
    /// 8x8 cells, a byte to a row.
    Picture(u64),
    /// 2x2 cells.
    States([u8; 4]),
    /// A square smaller than a block, as the numbers of its quarters.
    Small(u32, [u32; 4]),
    Large(u32, Node),
}

impl Square {
    fn level(&self) -> u32 {
        match *self {
            Square::Picture(_) => PICTURE_LEVEL,
            Square::States(_) => 1,
            Square::Small(level, _) | Square::Large(level, _) => level,
        }
    }
}

pub fn read(text: &str, draft: &mut Draft) -> Result<(), Fault> {
    let mut tree = Tree::default();
    let (mut last, mut timeline) = (text, None);
    for line in filled_lines(text) {
        match split_tag(line) {
            Some(("R", rule)) => draft.set_rule(rule.trim())?,
            Some(("G", generation)) => draft.set_generation(generation.trim())?,
            Some(("N", name)) => draft.set_name(name),
            Some(("O", author)) => draft.set_author(author),
            Some(("C" | "D", comment)) => draft.add_comment(comment),
            Some(("FRAMES", rest)) => {
                timeline = Some(Timeline::parse(rest)?);
                draft.warn(line, "only the present was read, and not the rest of Golly's timeline");
            }
            Some(("FRAME", rest)) => {
                if let Some(timeline) = &mut timeline {
                    timeline.add_frame(rest, tree.squares.len())?;
                }
            }
            Some(_) => draft.add_comment(&line[1..]),
            None if strip_mark(line, "[M2]").is_some() && !tree.squares.is_empty() => {
                draft.warn_of_second_pattern(line);
                break;
            }
            None if let Some(rest) = strip_mark(line, "[M2]") => refuse_joined_lines(rest)?,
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
            draft.warnings.push(Fault::anywhere(cause));
        }
        (root, draft.position.generation) = (frame, generation);
    }
    draft.set_golly_cells(tree.cells(root))
}

#[derive(Default)]
struct Tree {
    squares: Vec<Square>,
    is_used: Vec<bool>,
    planes: usize,
}

impl Tree {
    fn add(&mut self, line: &str) -> Result<(), Fault> {
        let is_picture = line.starts_with(['.', '*', '$']);
        let square = if is_picture { parse_picture(line)? } else { self.parse_branch(line)? };
        if self.planes > affordable_planes() || self.squares.len() >= MAX_SQUARES {
            let limit = match self.squares.len() {
                MAX_SQUARES.. => format!("{MAX_SQUARES} lines"),
                _ => format!("{} of 64x64, in the memory at hand", affordable_planes()),
            };
            let cause = "the pattern has too many distinct squares to hold";
            return Err(Fault::at(line, format!("{cause}: the limit is {limit}")));
        }
        self.squares.push(square);
        self.is_used.push(false);
        Ok(())
    }

    fn parse_branch(&mut self, line: &str) -> Result<Square, Fault> {
        let mut words = line.split_ascii_whitespace();
        let mut number = || {
            let word = words.next().unwrap_or(&line[line.len()..]);
            word.parse::<u32>().map(|number| (word, number)).map_err(|_| Fault::at(word, USAGE))
        };
        let ((_, level), parts) = (number()?, [number()?, number()?, number()?, number()?]);
        if let Some(extra) = words.next() {
            return Err(Fault::at(extra, USAGE));
        } else if !(1..=MAX_LEVEL).contains(&level) {
            return Err(Fault::at(line, format!("a level is from 1 to {MAX_LEVEL}, not {level}")));
        }
        for (word, part) in parts {
            let fault = |cause: String| Err(Fault::at(word, cause));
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
            1 => Square::States(parts.map(|state| state as u8)),
            ..Block::LEVEL => Square::Small(level, parts),
            Block::LEVEL => {
                let leaf = self.leaf(&Square::Small(level, parts));
                self.planes += leaf.block().planes().len();
                Square::Large(level, leaf)
            }
            _ => Square::Large(level, Node::branch(parts.map(|part| self.node(part)))),
        })
    }

    /// Squares are numbered from 1, and 0 is an empty one of any size.
    fn square(&self, number: u32) -> Option<&Square> {
        self.squares.get((number as usize).checked_sub(1)?)
    }

    fn node(&self, number: u32) -> Node {
        match self.square(number) {
            Some(Square::Large(_, node)) => node.clone(),
            _ => Node::EMPTY,
        }
    }

    /// A leaf with `square` in its top left corner.
    fn leaf(&self, square: &Square) -> Node {
        let mut block = Block::default();
        self.paint(square, 0, 0, &mut block);
        Node::leaf(block)
    }

    fn paint(&self, square: &Square, x: usize, y: usize, block: &mut Block) {
        match *square {
            Square::Picture(rows) => {
                for (row, bits) in block.plane_mut(0)[y..].iter_mut().zip(rows.to_le_bytes()) {
                    *row |= u64::from(bits) << x;
                }
            }
            Square::States(states) => {
                for (i, state) in states.into_iter().enumerate().filter(|&(_, state)| state > 0) {
                    block.fill_row(y + i / 2, 1 << (x + i % 2), state);
                }
            }
            Square::Small(level, parts) => {
                let half = 1 << (level - 1);
                for (i, part) in parts.into_iter().enumerate() {
                    if let Some(part) = self.square(part) {
                        self.paint(part, x + i % 2 * half, y + i / 2 * half, block);
                    }
                }
            }
            Square::Large(..) => {}
        }
    }

    fn cells(&self, root: u32) -> Cells {
        let Some(root) = self.square(root) else { return Cells::default() };
        let leaf = match root {
            Square::Large(level @ Cells::MIN_LEVEL.., node) => {
                return Cells::from_tree(node.clone(), *level, ROOT_CENTER);
            }
            Square::Large(_, leaf) => leaf.clone(),
            small => self.leaf(small),
        };
        let half = 1 << (root.level() - 1);
        let branch = Node::branch([Node::EMPTY, Node::EMPTY, Node::EMPTY, leaf]);
        Cells::from_tree(branch, Cells::MIN_LEVEL, ROOT_CENTER.offset(-half, -half))
    }
}

fn parse_picture(line: &str) -> Result<Square, Fault> {
    let (mut rows, mut x, mut y) = (0, 0usize, 0usize);
    for (at, character) in line.char_indices() {
        match character {
            '$' => (x, y) = (0, y + 1),
            '.' => x += 1,
            '*' if x < 8 && y < 8 => (rows, x) = (rows | 1 << (y * 8 + x), x + 1),
            '*' => return Err(Fault::at(&line[at..], "a picture is at most 8 cells on a side")),
            _ => return Err(Fault::at(&line[at..], USAGE)),
        }
    }
    Ok(Square::Picture(rows))
}
