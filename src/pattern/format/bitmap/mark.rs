//! The note in a PNG or GIF of foxlife's own that says which color is which state, and what game
//! it shows. It is JSON in ASCII, in a PNG's text chunk or a GIF's comment.

use std::fmt::Write;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use crate::pattern::format::draft::Draft;
use crate::pattern::format::error::ReadError;
use crate::pattern::format::painter::{MAX_COORDINATE, TOO_FAR};
use crate::pattern::{Board, Count, Position, Viewport};
use crate::rule::{Origin, Rgb, Rule, RuleFiles};

const VERSION: u32 = 1;
/// A rule with a longer definition is only named.
const MAX_DEFINITION_BYTES: usize = 4 << 20;

#[derive(Serialize, Deserialize)]
pub struct PictureMark {
    #[serde(rename = "foxlife")]
    version: u32,
    /// One for each state, all different.
    pub(super) colors: Vec<Rgb>,
    pub(super) cell_size: NonZeroU32,
    /// In cells.
    pub(super) size: (u32, u32),
    /// The cell at the top left.
    corner: (i64, i64),
    board: String,
    generation: String,
    seed: Option<String>,
    rule: String,
    /// As a session holds it, unless every copy of foxlife knows the rule.
    definition: Option<String>,
}

impl PictureMark {
    /// The keyword of the PNG chunk.
    pub const KEYWORD: &str = "foxlife";

    /// The mark of a picture that shows a game at `generation`, with one square for each cell.
    pub fn text(
        position: &Position,
        generation: &Count,
        viewport: Viewport,
        cell_size: u32,
        colors: &[Rgb],
    ) -> Option<String> {
        let rule = &position.rule;
        let is_known = matches!(rule.origin(), Origin::Bundled { .. } | Origin::Gallery)
            || Rule::lookup(&rule.to_string(), None, &RuleFiles::default())
                .is_ok_and(|known| known.has_same_definition(rule));
        let definition = (!is_known).then(|| rule.to_text()).flatten();
        let definition = definition.map(|text| text.as_str().to_owned());
        let mark = Self {
            version: VERSION,
            colors: colors.into(),
            cell_size: NonZeroU32::new(cell_size)?,
            size: (viewport.width, viewport.height),
            corner: (viewport.origin.x, viewport.origin.y),
            board: position.board.to_string(),
            generation: generation.to_string(),
            seed: position.has_seed_to_keep().then(|| position.seed.to_string()),
            rule: rule.to_string(),
            definition: definition.filter(|text| text.len() <= MAX_DEFINITION_BYTES),
        };
        let mut ascii = String::new();
        for unit in serde_json::to_string(&mark).ok()?.encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte @ ..0x7f) => ascii.push(byte.into()),
                _ => write!(ascii, "\\u{unit:04x}").ok()?,
            }
        }
        Some(ascii)
    }

    pub(super) fn parse(text: &[u8]) -> Option<Self> {
        let mark: Self = serde_json::from_slice(text).ok()?;
        (mark.version == VERSION && (2..=256).contains(&mark.colors.len())).then_some(mark)
    }

    pub(super) fn size_in_pixels(&self) -> Option<(u32, u32)> {
        let side = self.cell_size.get();
        self.size.0.checked_mul(side).zip(self.size.1.checked_mul(side))
    }

    pub(super) fn nearest_state(&self, color: Rgb) -> u8 {
        let distance = |known: &Rgb| -> u32 {
            known.iter().zip(color).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        let states = self.colors.iter().zip(0..=u8::MAX);
        states.min_by_key(|(known, _)| distance(known)).map_or(0, |(_, state)| state)
    }

    /// Gives the draft the rule, the generation and the seed.
    pub(super) fn restore_game(&self, draft: &mut Draft) -> Result<(), ReadError> {
        let definition = self.definition.as_ref().filter(|_| !draft.is_rule_overridden());
        match definition.map(|text| Rule::from_text(&self.rule, text)) {
            Some(own) => draft.position.rule = own.map_err(ReadError::anywhere)?,
            None => draft.define_rule(&self.rule, None)?,
        }
        draft.names_rule = true;
        draft.position.seed = self.seed.as_deref().map(Into::into).unwrap_or_default();
        draft.set_generation(&self.generation)
    }

    /// Puts the cells back where they were on their board. On another board that the user has
    /// chosen, they stay where the picture has them.
    pub(super) fn restore_place(&self, draft: &mut Draft) -> Result<(), ReadError> {
        let board: Board = self.board.parse().map_err(ReadError::anywhere)?;
        if draft.chosen_board().is_some_and(|chosen| chosen != board) {
            return Ok(());
        }
        let (x, y) = self.corner;
        let is_near = x.unsigned_abs().max(y.unsigned_abs()) <= MAX_COORDINATE as u64;
        let cells = draft.position.cells.shifted(x, y).filter(|_| is_near);
        draft.position.cells = cells.ok_or(ReadError::anywhere(TOO_FAR))?;
        (draft.position.board, draft.names_board) = (board, true);
        draft.extent = draft.extent.filter(|_| self.corner == (0, 0));
        Ok(())
    }
}
