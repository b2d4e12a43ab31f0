//! Writes what happened to a game as the script that would do it again.

use crate::game::{Action, Event, Excess};
use crate::pattern::{Board, Cells, Count, Notes, Position, Rect, rle_body};
use crate::rule::Rule;
use crate::session::Session;

/// Beyond this many cells a pattern is written as a quadtree, whose size follows its variety.
const MAX_RLE_CELLS: u32 = 100_000;
/// Beyond this many characters the echo leaves an argument out.
const MAX_ECHOED: usize = 120;
const LINE_WIDTH: usize = 96;

/// A script that does exactly what `events` did. It needs no file, and no rule to be defined.
pub fn commands(events: &[Event]) -> String {
    let needs_seed = events.iter().any(|event| match event {
        Event::Did(Action::SetRule(rule, _)) => rule.uses_chance(),
        Event::Did(Action::Load { present, .. }) => present.rule.uses_chance(),
        _ => false,
    });
    // A new game inherits the seed of the one before, so even an empty one may have to be stated.
    let seed = |event: &Event| match event {
        Event::Did(Action::Load { present, .. }) if needs_seed || present.has_seed_to_keep() => {
            Some(set_seed(&present.seed))
        }
        _ => None,
    };
    events
        .iter()
        .flat_map(|event| CallWriter { is_exact: true }.event(event).into_iter().chain(seed(event)))
        .map(|call| call + ";\n")
        .collect()
}

/// The calls that `events` stand for, for reading: a line for each command, without what would fill the window.
pub fn echo(events: &[Event]) -> Vec<String> {
    events.iter().flat_map(|event| CallWriter { is_exact: false }.event(event)).collect()
}

/// `text` as a Rhai string.
pub fn quoted(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".into(),
        _ if character.is_control() => format!("\\u{:04x}", character as u32),
        _ => character.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

fn set_seed(seed: &str) -> String {
    format!("setGameSeed({})", quoted(seed))
}

fn count(count: &Count) -> String {
    if i64::try_from(count).is_ok() { count.to_string() } else { format!("\"{count}\"") }
}

/// Writes events as calls: exactly, or else shortened for reading.
struct CallWriter {
    is_exact: bool,
}

impl CallWriter {
    fn event(&self, event: &Event) -> Vec<String> {
        vec![match event {
            Event::Did(action) => return self.action(action),
            Event::Generated(one) if *one == Count::from(1u8) => "generate()".into(),
            Event::Generated(many) => format!("generate({})", count(many)),
            Event::WentTo(generation) => format!("goToGeneration({})", count(generation)),
            Event::Undid => "undo()".into(),
            Event::Redid => "redo()".into(),
        }]
    }

    fn action(&self, action: &Action) -> Vec<String> {
        let area = |area: &Rect| {
            format!(
                "{}, {}, {}, {}",
                area.min.x,
                area.min.y,
                count(&area.width().into()),
                count(&area.height().into())
            )
        };
        vec![match action {
            Action::SetCell { point, state } => {
                format!("setCell({}, {}, {state})", point.x, point.y)
            }
            Action::SetCells { points, state } => {
                let pairs: Vec<_> =
                    points.iter().map(|point| format!("[{}, {}]", point.x, point.y)).collect();
                let rows: Vec<_> = pairs.chunks(8).map(|row| row.join(", ")).collect();
                let list = rows.join(if self.is_exact { ",\n    " } else { ", " });
                format!(
                    "setCells([{}], {state})",
                    self.unless_long(list, || format!("{} cells", points.len()))
                )
            }
            Action::Clear(None) => "clearBoard()".into(),
            Action::Clear(Some(within)) => format!("clearArea({})", area(within)),
            Action::RandomFill { soup, area: within } => {
                let within =
                    within.map(|within| format!(", {}", area(&within))).unwrap_or_default();
                format!("randomFill({}, {}{within})", soup.density_text(), quoted(&soup.seed))
            }
            Action::Place(cells) => return self.place(cells).into_iter().collect(),
            Action::SetRule(rule, excess) => {
                let verb = if *excess == Excess::Drop { "cropToRule" } else { "setRule" };
                let (definition, name) = self.definition(rule);
                return definition.into_iter().chain([format!("{verb}({name})")]).collect();
            }
            Action::SetBoard(board, Excess::Refuse) => format!("setBoard(\"{board}\")"),
            Action::SetBoard(board, Excess::Drop) => format!("cropToBoard(\"{board}\")"),
            Action::SetSeed(seed) => set_seed(seed),
            Action::SetNotes(notes) => self.notes(notes),
            Action::Load { present, .. } => return self.load(present),
        }]
    }

    fn load(&self, position: &Position) -> Vec<String> {
        let Position { board, rule, cells, generation, notes, .. } = position;
        if *generation != Count::ZERO || !is_small(cells) {
            let summary = || format!("{} cells at generation {generation}", cells.population());
            return vec![format!("restore({})", self.session(position.clone(), summary))];
        }
        let (definition, name) = self.definition(rule);
        let new_game = format!("newGame(\"{board}\", {name})");
        let notes = (self.is_exact && *notes != Notes::default()).then(|| self.notes(notes));
        definition.into_iter().chain([new_game]).chain(notes).chain(self.place(cells)).collect()
    }

    fn place(&self, cells: &Cells) -> Option<String> {
        let bounds = cells.bounds()?;
        let summary = || format!("{} cells", cells.population());
        let text = match is_small(cells).then(|| rle_body(cells)).flatten() {
            Some(rle) if self.is_exact && rle.len() > LINE_WIDTH => {
                let lines =
                    rle.split_inclusive(|c: char| c.is_ascii_uppercase() || "bo.$!".contains(c));
                format!("`\n{}`", wrapped(lines))
            }
            Some(rle) => self.unless_long(quoted(&rle), summary),
            None => self.session(
                Position { cells: cells.clone(), ..Position::empty(Board::INFINITE) },
                summary,
            ),
        };
        Some(format!("place(pattern({text}), {}, {})", bounds.x, bounds.y))
    }

    fn session(&self, position: Position, summary: impl Fn() -> String) -> String {
        let mut bytes = Vec::new();
        if !self.is_exact || Session::from(position).write(&mut bytes).is_err() {
            return format!("/* {} */", summary());
        }
        // A raw string ends only at a quote that is followed by as many marks as it began with.
        let text = String::from_utf8_lossy(&bytes);
        let marks = "#".repeat(1 + text.split(|c| c != '#').map(str::len).max().unwrap_or(0));
        format!("{marks}\"{text}\"{marks}")
    }

    /// The call that defines the rule, if it needs one, and the quoted name to choose it by.
    fn definition(&self, rule: &Rule) -> (Option<String>, String) {
        let text = self.is_exact.then(|| rule.to_text()).flatten();
        // A rulestring cannot be redefined, so one with names or colors needs another name.
        let needs_alias = text.is_some() && rule.is_rulestring() && !rule.is_from_notation();
        let name = quoted(&if needs_alias { "Recorded rule".into() } else { rule.to_string() });
        (text.map(|text| format!("restoreRule({name}, {})", quoted(text.as_str()))), name)
    }

    fn notes(&self, Notes { name, author, comments }: &Notes) -> String {
        let headings = [("name", name), ("author", author)].into_iter();
        let mut fields: Vec<_> = headings
            .filter_map(|(key, text)| Some(format!("{key}: {}", quoted(text.as_ref()?))))
            .collect();
        if !comments.is_empty() {
            let lines = comments
                .iter()
                .map(|line| quoted(line))
                .collect::<Vec<_>>()
                .join(if self.is_exact { ",\n    " } else { ", " });
            fields.push(format!(
                "comments: [{}]",
                self.unless_long(lines, || format!("{} lines", comments.len()))
            ));
        }
        format!("setNotes(#{{ {} }})", fields.join(", "))
    }

    fn unless_long(&self, text: String, summary: impl Fn() -> String) -> String {
        if self.is_exact || text.len() <= MAX_ECHOED {
            text
        } else {
            format!("/* {} */", summary())
        }
    }
}

/// Whether RLE holds these cells in a short text, which reads back as quickly.
fn is_small(cells: &Cells) -> bool {
    let is_compact = |area: Rect| area.width().max(area.height()) <= u32::MAX.into();
    cells.is_empty()
        || cells.population() <= MAX_RLE_CELLS.into() && cells.rect().is_some_and(is_compact)
}

fn wrapped<'a>(pieces: impl Iterator<Item = &'a str>) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    for piece in pieces {
        if text.len() - line_start + piece.len() > LINE_WIDTH {
            text.push('\n');
            line_start = text.len();
        }
        text.push_str(piece);
    }
    text
}
