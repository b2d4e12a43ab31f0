//! Patterns as values: cells that are on no board.

use std::path::PathBuf;

use rhai::{Dynamic, EvalAltResult};

use super::arguments::{Argument, FromScript};
use super::cells::{area, list};
use super::registry::Verbs;
use super::rule_lookup::find_rule;
use crate::engine::{EngineKind, Runner};
use crate::game::{Action, capture};
use crate::library::Library;
use crate::pattern::{
    self, Board, Bounds, Cells, Count, Format, GameSeed, Notes, Point, Position, Reader, Rect,
    Transform, parse_rle, rle_body,
};
use crate::rule::Rule;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::IntoScript;

use super::context::Context;
use crate::session::{self, Opened};
use crate::sys::excerpt;

pub const TOO_FAR: &str = "the pattern would lie beyond 64-bit coordinates";

/// A pattern as a script holds it. Its cells start at (0, 0) until it is shifted or evolves.
#[derive(Clone, Default)]
pub struct Pattern {
    pub cells: Cells,
    pub notes: Notes,
    /// The rule and the board are known only if its source gave them.
    pub rule: Option<Rule>,
    pub board: Option<Board>,
    /// The rectangle of the grid that it was made from, whose blank margins count.
    pub grid: Option<Rect>,
}

impl Pattern {
    /// The cells for a game under `rule`, converted if they have marks that it lacks.
    pub fn cells_under(&self, rule: &Rule) -> Cells {
        let conversion = self.rule.as_ref().and_then(|own| own.conversion_to(rule));
        self.cells.mapped(&conversion.unwrap_or_default())
    }

    pub fn new(cells: Cells) -> Self {
        Self { cells: cells.moved_to(Point::ORIGIN).unwrap_or(cells), ..Self::default() }
    }

    /// The pattern that `text` names in the library, or holds.
    pub fn from_text(context: &Context, text: &str) -> ScriptResult<Self> {
        let reader = Reader::new(context);
        let is_one_line = !text.trim().contains('\n');
        let is_bare_rle = text.trim_end().ends_with('!') && !text.contains(['=', '#']);
        if is_bare_rle && let Ok(cells) = parse_rle(text) {
            return Ok(Self::new(cells));
        }
        if is_one_line && let Some(entry) = Library::new(context.folders()).find(text) {
            return Ok(Opened::from(entry.read(&reader)?).into());
        }
        // Almost any word could be read as a picture of cells, which would hide a misspelt name.
        let open = |reader: &Reader| session::open_bytes(text.as_bytes(), "pattern", reader);
        let opened = with_any_states(context, open);
        let is_picture =
            |opened: &Opened| matches!(opened.kind.format(), Some(Format::Dat | Format::Plaintext));
        match opened {
            Ok(opened) if !is_one_line || !is_picture(&opened) => {
                let warnings = opened.warnings.iter().filter(|_| opened.extent.is_some());
                warnings.for_each(|warning| context.host().warn(warning));
                Ok(opened.into())
            }
            Err(error) if !is_one_line || text.contains(['!', '$', '=']) => Err(error.into()),
            _ => Err(format!(
                "there is no pattern \"{}\" in the library, and it is neither RLE, such as \
                 \"bo$2bo$3o!\", nor an apgcode{}",
                excerpt(text),
                Library::new(context.folders()).suggestion(text),
            )
            .into()),
        }
    }

    fn with(&self, cells: Option<Cells>) -> ScriptResult<Self> {
        Ok(Self { cells: cells.ok_or(TOO_FAR)?, ..self.clone() })
    }

    /// The top left corner stays where it is.
    pub fn transformed(&self, transforms: &[Transform]) -> ScriptResult<Self> {
        let corner = self.cells.bounds().map_or(Some(Point::ORIGIN), |Bounds { x, y, .. }| {
            Some(Point::new(x.try_into().ok()?, y.try_into().ok()?))
        });
        let turn = |cells: Cells| transforms.iter().fold(cells, |cells, &it| cells.transformed(it));
        let Some(grid) = self.grid else {
            return self.with(corner.and_then(|corner| turn(self.cells.clone()).moved_to(corner)));
        };
        let mut corners = Cells::default();
        [grid.min, grid.max].into_iter().for_each(|corner| corners.set(corner, 1));
        let turned = Self {
            grid: Some(turn(corners).rect().ok_or(TOO_FAR)?),
            ..self.with(Some(turn(self.cells.clone())))?
        };
        turned.moved_to(grid.min)
    }

    fn shifted(&self, dx: i64, dy: i64) -> ScriptResult<Self> {
        let shift = |grid: Rect| {
            let corner = Point::new(grid.min.x.checked_add(dx)?, grid.min.y.checked_add(dy)?);
            Rect::sized(corner, grid.width(), grid.height())
        };
        let grid = self.grid.map(|grid| shift(grid).ok_or(TOO_FAR)).transpose()?;
        Ok(Self { grid, ..self.with(self.cells.shifted(dx, dy))? })
    }

    /// With the top left corner of its grid, or else of its live cells, at a point.
    pub fn moved_to(&self, corner: Point) -> ScriptResult<Self> {
        let Some(grid) = self.grid else { return self.with(self.cells.moved_to(corner)) };
        let distance = corner.x.checked_sub(grid.min.x).zip(corner.y.checked_sub(grid.min.y));
        let (dx, dy) = distance.ok_or(TOO_FAR)?;
        self.shifted(dx, dy)
    }

    fn rotated(&self, degrees: i64) -> ScriptResult<Self> {
        if degrees % 90 != 0 {
            return Err(
                format!("a pattern turns by multiples of 90 degrees, not by {degrees}").into()
            );
        }
        self.transformed(&[Transform::Rotate; 3][..(degrees / 90).rem_euclid(4) as usize])
    }

    fn has_shape_of(&self, other: &Pattern) -> bool {
        Self::new(self.cells.clone()).cells == Self::new(other.cells.clone()).cells
    }

    /// The pattern alone on the plane, under its own rule or else the game's.
    pub fn alone(&self, context: &Context) -> ScriptResult<Position> {
        let rule = self.rule.clone().map_or_else(|| context.rule(), Ok)?;
        Ok(Position {
            rule,
            cells: self.cells.clone(),
            notes: self.notes.clone(),
            seed: context.game().map(|game| game.seed().clone()).unwrap_or_default(),
            ..Position::empty(Board::INFINITE)
        })
    }

    fn evolved(&self, context: &Context, generations: &Count) -> ScriptResult<Self> {
        let resources = context.game().map(|game| game.settings().resources).unwrap_or_default();
        let mut runner =
            Runner::new(EngineKind::Auto, &self.alone(context)?, resources, "Evolving a pattern")?;
        context.analyze(|_, task| runner.advance(generations, task))?;
        self.with(Some(runner.engine.cells()))
    }

    fn rle(&self, context: &Context) -> ScriptResult<String> {
        let position = self.alone(context).unwrap_or_else(|_| Position::empty(Board::INFINITE));
        let cells = Self::new(self.cells.clone()).cells;
        // With no rule that has all its states, there is no true header to write.
        if u16::from(cells.max_state()) >= position.rule.states() {
            return Ok(rle_body(&cells).ok_or("the pattern is too large for RLE")?);
        }
        Ok(pattern::rle_for_copying(&Position {
            cells,
            notes: Notes::default(),
            seed: GameSeed::default(),
            ..position
        })?)
    }

    fn summary(&mut self) -> String {
        let (width, height) =
            self.cells.bounds().map(|bounds| (bounds.width, bounds.height)).unwrap_or_default();
        let name = self.notes.name.as_deref().unwrap_or("pattern");
        format!("{name} ({} cells, {width}x{height})", self.cells.population())
    }
}

/// Reads a grid as `load` would. If that fails it may have any states, since a pattern needs no rule.
fn with_any_states<E>(
    context: &Context,
    open: impl Fn(&Reader) -> Result<Opened, E>,
) -> Result<Opened, E> {
    let under = |default_rule| open(&Reader { default_rule, ..Reader::new(context) });
    let in_use = context.rule().ok();
    under(in_use).or_else(|_| under("//256".parse().ok()))
}

impl From<Opened> for Pattern {
    fn from(opened: Opened) -> Self {
        let Position { board, rule, cells, notes, .. } = opened.session.present;
        Self {
            notes,
            rule: opened.names_rule.then_some(rule),
            board: opened.names_board.then_some(board),
            cells: if opened.extent.is_some() { cells } else { Self::new(cells).cells },
            grid: opened.extent,
        }
    }
}

/// Wherever a pattern is wanted, what `pattern` takes will do too.
impl FromScript for Pattern {
    const TYPE: &'static str = "Pattern";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        match value.is_string() {
            true => Self::from_text(argument.context, &value.to_string()),
            false if value.is_array() => Err(format!(
                "{}: an array could be a grid or a list of cells; use fromGrid(rows) or \
                 fromCells(entries)",
                argument.verb
            )
            .into()),
            false => argument.cast(value, "a pattern"),
        }
    }
}

impl IntoScript for Pattern {
    const TYPE: &'static str = "Pattern";

    fn into_script(self) -> Dynamic {
        Dynamic::from(self)
    }
}

pub fn register(verbs: &mut Verbs) {
    verbs.group("Patterns");
    verbs.engine.register_type_with_name::<Pattern>("Pattern");
    verbs.add(
        "pattern(source)",
        "The pattern with this name in the library, or from RLE, an apgcode or the text of any \
         other format.",
        |_: &Context, pattern: Pattern| Ok(pattern),
    );
    verbs.add(
        "readPattern(path)",
        "The pattern in a file. The game is left alone.",
        |context: &Context, path: PathBuf| {
            let opened =
                with_any_states(context, |reader| session::open(&path, reader, context.folders()))?;
            opened.warnings.iter().for_each(|warning| context.host().warn(warning));
            Ok(Pattern::from(opened))
        },
    );
    verbs.add("capture()", "The game's cells, as a pattern.", |context: &Context| {
        let Position { board, rule, cells, notes, .. } = context.game()?.position().clone();
        Ok(Pattern { notes, rule: Some(rule), board: Some(board), ..Pattern::new(cells) })
    });
    verbs.add(
        "capture(x, y, width, height)",
        "The cells in a rectangle, which may cross the seam of a torus. It has no \
         empty margin.",
        |context: &Context, x: i64, y: i64, width: Count, height: Count| {
            let Position { board, rule, cells, .. } = context.game()?.position().clone();
            let cells = area(x, y, &width, &height)?.map(|area| capture(&cells, area, &board));
            Ok(Pattern { rule: Some(rule), ..Pattern::new(cells.unwrap_or_default()) })
        },
    );
    verbs.add(
        "place(pattern, x, y)",
        "Adds a pattern's live cells, with its top left corner at (x, y). If they do not fit, \
         that is an error, and nothing changes.",
        |context: &Context, pattern: Pattern, x: i64, y: i64| {
            let cells = pattern.moved_to(Point::new(x, y))?.cells_under(&context.rule()?);
            context.apply(Action::Place(cells))
        },
    );
    register_methods(verbs);
    register_properties(verbs);
}

fn register_methods(verbs: &mut Verbs) {
    verbs.add(
        "pattern.rotate(degrees)",
        "The pattern turned clockwise by a multiple of 90 degrees. Like every method, this gives \
         a new pattern.",
        |_: &Context, pattern: Pattern, degrees: i64| pattern.rotated(degrees),
    );
    verbs.add(
        "pattern.flipX()",
        "Its mirror image, with left and right swapped.",
        |_: &Context, pattern: Pattern| pattern.transformed(&[Transform::FlipX]),
    );
    verbs.add(
        "pattern.flipY()",
        "Its mirror image, with top and bottom swapped.",
        |_: &Context, pattern: Pattern| pattern.transformed(&[Transform::FlipY]),
    );
    verbs.add(
        "pattern.shift(dx, dy)",
        "The pattern moved right and down, which matters to `+`.",
        |_: &Context, pattern: Pattern, dx: i64, dy: i64| pattern.shifted(dx, dy),
    );
    verbs.add(
        "pattern.evolve(count, [rule])",
        "The pattern after it has run alone on the plane. The rule is the one given, or else the \
         pattern's own, or else the game's.",
        |context: &Context, mut pattern: Pattern, count: Count, rule: Option<String>| {
            pattern.rule = rule
                .map(|text| find_rule(context, &text))
                .transpose()?
                .map(|(rule, _)| rule)
                .or(pattern.rule);
            pattern.evolved(context, &count)
        },
    );
    verbs.add(
        "pattern.cells()",
        "Its cells, as `[x, y]` pairs in reading order.",
        |context: &Context, pattern: Pattern| list(context, &pattern.cells),
    );
    let engine = &mut verbs.engine;
    engine.register_fn("+", |under: Pattern, over: Pattern| Pattern {
        cells: under.cells.overlaid(&over.cells),
        rule: under.rule.or(over.rule),
        ..Pattern::default()
    });
    engine.register_fn("==", |a: &mut Pattern, b: Pattern| a.has_shape_of(&b));
    engine.register_fn("!=", |a: &mut Pattern, b: Pattern| !a.has_shape_of(&b));
    engine.register_fn("to_string", Pattern::summary).register_fn("to_debug", Pattern::summary);
    verbs.describe(
        "pattern + pattern",
        "Both patterns, each at its own offset. Where they overlap, the right one wins.",
    );
    verbs.describe(
        "pattern == pattern",
        "Whether they have the same cells, whatever their offsets. There is also `!=`.",
    );
}

fn register_properties(verbs: &mut Verbs) {
    type Property = fn(&Context, &Pattern) -> ScriptResult<Dynamic>;
    fn measure<T: IntoScript + Default>(
        pattern: &Pattern,
        part: fn(Bounds) -> T,
    ) -> ScriptResult<Dynamic> {
        Ok(pattern.cells.bounds().map(part).unwrap_or_default().into_script())
    }
    let properties: [(&str, &str, Property); 9] = [
        (
            "pattern.population",
            "How many cells it has. A property may also be called, as in `p.population()`.",
            |_, p| Ok(p.cells.population().into_script()),
        ),
        ("pattern.width", "The width of its live cells.", |_, p| measure(p, |bounds| bounds.width)),
        ("pattern.height", "Their height.", |_, p| measure(p, |bounds| bounds.height)),
        ("pattern.x", "How far right `shift` and `evolve` have moved its left edge.", |_, p| {
            measure(p, |bounds| bounds.x)
        }),
        ("pattern.y", "How far down they have moved its top edge.", |_, p| {
            measure(p, |bounds| bounds.y)
        }),
        ("pattern.rle", "The pattern as the text of an RLE file.", |context, p| {
            Ok(p.rle(context)?.into())
        }),
        ("pattern.name", "The name that its source gave it, or `()`.", |_, p| {
            Ok(p.notes.name.clone().into_script())
        }),
        ("pattern.rule", "The rule that its source gave it, or `()`.", |_, p| {
            Ok(p.rule.as_ref().map(Rule::to_string).into_script())
        }),
        ("pattern.board", "The board that its source gave it, or `()`.", |_, p| {
            Ok(p.board.as_ref().map(Board::to_string).into_script())
        }),
    ];
    for (signature, description, property) in properties {
        let weak = verbs.context();
        let read = move |pattern: &mut Pattern| -> Result<Dynamic, Box<EvalAltResult>> {
            property(&*weak.upgrade()?, pattern).map_err(Into::into)
        };
        let name = signature.trim_start_matches("pattern.");
        verbs.engine.register_get(name, read.clone()).register_fn(name, read);
        verbs.describe(signature, description);
    }
}
