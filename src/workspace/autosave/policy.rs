//! Decides when the autosave gets a copy of a game, and what becomes of a game that is replaced.

use std::time::{Duration, Instant};

use super::writer::{Autosave, GameId};
use crate::game::Game;
use crate::session::Session;
use crate::sys::{Stopwatch, TimeBudget};
use crate::workspace::Preferences;

/// For copies that are taken while the game is busy, which may mean reading out its engine.
const COPIES: TimeBudget = TimeBudget {
    rest_per_cost: 50,
    min_rest: Duration::from_millis(100),
    max_rest: Duration::from_secs(10),
};

/// Why a copy might be taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// Time has passed. A copy is taken if it can be afforded.
    Routine,
    /// What comes next may never return, so no edit is left out.
    BetweenCommands,
    /// Generations and the view count too.
    Last,
}

/// What happens to a game with unsaved edits when another replaces it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OnReplace {
    Preserve,
    /// The user has agreed to lose them.
    Discard,
    /// The running command has replaced one such game already, so any other is its own work.
    Ignore,
}

/// The game as it was when it was last copied.
struct Copied {
    game: GameId,
    lineage: u64,
    revision: u64,
    preferences: Preferences,
    has_work: bool,
}

pub struct AutosavePolicy {
    autosave: Autosave,
    copied: Option<Copied>,
    next_routine: Instant,
    on_replace: OnReplace,
    /// Whether a board with no cells is to be passed over, as it is until the first cell appears.
    skips_blank: bool,
}

impl AutosavePolicy {
    pub fn new(autosave: Autosave) -> Self {
        Self {
            autosave,
            copied: None,
            next_routine: Instant::now(),
            on_replace: OnReplace::Preserve,
            skips_blank: false,
        }
    }

    /// Keeps a blank that nobody asked for from becoming the game that the next start resumes.
    pub fn skip_blank(&mut self, skips_blank: bool) {
        self.skips_blank = skips_blank;
    }

    /// Notes that the user has had a hand in the game, which is then worth preserving.
    pub fn begin_command(&mut self) {
        self.on_replace = OnReplace::Preserve;
    }

    /// Notes that the user has agreed to lose the game, if the running command replaces it.
    pub fn allow_discard(&mut self) {
        self.on_replace = OnReplace::Discard;
    }

    /// Hands the autosave a copy, if the game has changed in a way that the occasion calls for.
    pub fn keep(&mut self, game: &mut Game, preferences: Preferences, occasion: Occasion) {
        self.notice_replacement(game);
        let has_work = has_work(game);
        let (is_edited, is_changed) = self.copied.as_ref().map_or((true, true), |copied| {
            let is_edited = (copied.lineage, copied.has_work) != (game.lineage(), has_work);
            let is_same = copied.revision == game.revision() && copied.preferences == preferences;
            (is_edited, is_edited || !is_same)
        });
        let is_wanted = match occasion {
            Occasion::Routine => {
                Instant::now() >= self.next_routine
                    && (is_edited || is_changed && self.autosave.is_due())
            }
            Occasion::BetweenCommands => is_edited,
            Occasion::Last => is_changed,
        };
        self.skips_blank = self.skips_blank && game.population() == 0u8.into();
        if !is_wanted || self.skips_blank {
            return;
        }
        let clock = Stopwatch::start();
        self.autosave.offer(game.identity(), Session::of(game, preferences.clone()));
        self.next_routine = COPIES.next_turn(clock.seconds());
        let (lineage, revision) = (game.lineage(), game.revision());
        self.copied =
            Some(Copied { game: game.identity(), lineage, revision, preferences, has_work });
    }

    /// Takes a last copy of a game that is about to be replaced, if it is going to be preserved.
    pub fn prepare_to_replace(&mut self, game: &mut Game, preferences: Preferences) {
        self.notice_replacement(game);
        if self.on_replace == OnReplace::Preserve && has_work(game) {
            self.keep(game, preferences, Occasion::Last);
        } else if let Some(copied) = &mut self.copied {
            copied.has_work = has_work(game);
        }
    }

    /// Settles what becomes of a game that is being closed, and returns whether it is still kept.
    /// It is, unless it is a mere blank or the user has agreed to lose its edits.
    pub fn prepare_to_close(&mut self, game: &mut Game) -> bool {
        self.notice_replacement(game);
        let is_given_up = self.on_replace == OnReplace::Discard && has_work(game);
        let is_kept = !is_given_up && !is_blank(game);
        if !is_kept {
            self.autosave.abandon(game.identity());
        }
        is_kept
    }

    /// Settles what becomes of the game that was last copied, if `game` is another one. Undo and
    /// redo change games without warning.
    pub fn notice_replacement(&mut self, game: &Game) {
        let Some(old) = self.copied.take_if(|copied| copied.game != game.identity()) else {
            return;
        };
        match (self.on_replace, old.has_work) {
            (OnReplace::Ignore, _) => return,
            (OnReplace::Preserve, false) => return self.autosave.release(old.game),
            (OnReplace::Preserve, true) => self.autosave.preserve(old.game),
            (OnReplace::Discard, _) => self.autosave.release(old.game),
        }
        self.on_replace = OnReplace::Ignore;
    }
}

/// Whether a game has unsaved edits, and is more than a blank board with no history.
fn has_work(game: &mut Game) -> bool {
    game.has_unsaved_edits() && !is_blank(game)
}

fn is_blank(game: &mut Game) -> bool {
    game.furthest_generation() == game.first_generation()
        && !game.has_abandoned_edits()
        && game.population() == 0u8.into()
}
