//! Which file each of a document's games belongs to, and what its autosave holds beside the game.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::{Path, PathBuf};

use super::Preferences;
use super::autosave::slots::{Claim, FILE, Label, Slot, UNSAVED};
use super::autosave::{Autosave, AutosavePolicy, Occasion, rescue};
use super::recent::RecentList;
use super::rule_source::RuleSource;
use crate::game::Game;
use crate::pattern::FileError;
use crate::rule::Origin;
use crate::session;
use crate::sys::{Folders, fingerprint, path_from_text, path_to_text};

/// The preference in which an autosave holds the fingerprint of its game's file.
const FINGERPRINT: &str = "fingerprint";
const MAX_RECENT_FILES: usize = 9;

/// The file and the autosave of a document on a screen.
pub struct Storage {
    folder: PathBuf,
    autosave: Autosave,
    policy: RefCell<AutosavePolicy>,
    recent: RecentList,
    /// The file of each game in the history, so that Save after undoing a load spares the other's.
    files: RefCell<Vec<(u64, PathBuf)>>,
    rule_source: RefCell<Option<RuleSource>>,
    /// Until a game has been opened there is only a blank, which must not become the last session.
    has_game: Cell<bool>,
}

/// A game that is in an autosave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptGame {
    pub file: PathBuf,
    pub label: String,
    pub has_unsaved_edits: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum DiscardError {
    #[error("another foxlife has that game open")]
    InUse,
    #[error(transparent)]
    File(#[from] FileError),
}

impl Storage {
    pub fn new(folders: &Folders, autosave: Autosave) -> Self {
        let folder = folders.sessions();
        Self {
            recent: RecentList::new(folder.join("recent.txt"), MAX_RECENT_FILES),
            policy: AutosavePolicy::new(autosave.clone()).into(),
            folder,
            autosave,
            files: RefCell::default(),
            rule_source: RefCell::default(),
            has_game: Cell::new(false),
        }
    }

    /// Whether a game has been opened, in place of the blank that a document starts with.
    pub fn has_game(&self) -> bool {
        self.has_game.get()
    }

    /// Makes the blank board the game, to be kept from when it has a cell.
    pub fn adopt_blank(&self) {
        self.skip_blank(true);
        self.has_game.set(true);
    }

    /// Sets whether the autosave passes over the game for as long as it has no cells.
    pub fn skip_blank(&self, skips_blank: bool) {
        self.policy.borrow_mut().skip_blank(skips_blank);
    }

    /// Makes the autosave go on in the slot that the game was resumed from.
    pub fn continue_in(&self, game: &Game, claim: Claim) {
        self.autosave.take_over(game.identity(), claim);
    }

    /// Notes that the user has agreed to lose the game, if the running command replaces or closes it.
    pub fn allow_discard(&self) {
        self.policy.borrow_mut().allow_discard();
    }

    /// The file that the game came from or was last saved to.
    pub fn file_of(&self, game: &Game) -> Option<PathBuf> {
        let files = self.files.borrow();
        files
            .iter()
            .rfind(|(identity, _)| *identity == game.identity())
            .map(|(_, path)| path.clone())
    }

    /// Where the game's rule came from, which a rule that was read from an autosave cannot tell.
    pub fn rule_origin(&self, game: &Game) -> Origin {
        let source = self.rule_source.borrow();
        source.as_ref().and_then(|it| it.origin_for(game)).unwrap_or(game.rule().origin()).clone()
    }

    pub fn set_rule_origin(&self, game: &Game, origin: Origin) {
        self.rule_source.replace(Some(RuleSource::new(game, origin)));
    }

    /// The files that were opened or saved on screen, the latest first.
    pub fn recent_files(&self) -> Vec<PathBuf> {
        let entries = self.recent.entries();
        let is_there = |path: &PathBuf| path.is_file() || session::is_in_archive(path);
        entries.iter().map(|text| path_from_text(text)).filter(is_there).collect()
    }

    /// The autosaves of all games but this one, the latest first.
    pub fn kept_games(&self, in_play: &Game) -> Vec<KeptGame> {
        let describe = |slot: Slot| {
            let Label { text, is_unsaved } = slot.label();
            KeptGame { file: slot.current(), label: text, has_unsaved_edits: is_unsaved }
        };
        self.autosave.other_slots(in_play.identity()).into_iter().map(describe).collect()
    }

    /// Deletes the one of [`Storage::kept_games`] that has this file.
    pub fn discard_kept_game(&self, in_play: &Game, file: &Path) -> Result<(), DiscardError> {
        let slots = self.autosave.other_slots(in_play.identity());
        let slot = slots.iter().find(|slot| slot.current() == file);
        let slot = slot.ok_or_else(|| FileError::new(file, "this is not a kept game"))?;
        self.autosave.discard(slot).map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => DiscardError::InUse,
            _ => FileError::io(file, "delete", &error).into(),
        })
    }

    pub(super) fn begin_command(&self) {
        self.policy.borrow_mut().begin_command();
    }

    /// Offers the autosave a copy. Returns the cause, once, if saves have begun to fail.
    pub(super) fn keep(
        &self,
        game: &mut Game,
        preferences: Preferences,
        occasion: Occasion,
    ) -> Option<String> {
        if !self.has_game() {
            return None;
        }
        let preferences = self.with_file(game, preferences);
        self.policy.borrow_mut().keep(game, preferences, occasion);
        self.autosave.take_failure()
    }

    /// Takes a last copy of a game that is about to be replaced, if it has unsaved edits.
    pub(super) fn before_replacing(&self, game: &mut Game, preferences: Preferences) {
        if self.has_game() {
            let preferences = self.with_file(game, preferences);
            self.policy.borrow_mut().prepare_to_replace(game, preferences);
        }
    }

    /// Decides whether the game, which is being closed, will be among the kept games.
    pub(super) fn before_closing(&self, game: &mut Game) {
        self.has_game.set(self.has_game() && self.policy.borrow_mut().prepare_to_close(game));
    }

    /// Makes `path` the game's own file.
    pub(super) fn adopt_file(&self, game: &mut Game, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        self.recent.add(&path_to_text(&path));
        game.set_file_fingerprint(fingerprint(&path));
        self.files.borrow_mut().push((game.identity(), path));
    }

    /// Notes where a new game came from. An autosave stands for the file that its game came from,
    /// and is not that file itself.
    pub(super) fn opened(&self, game: &mut Game, path: Option<&Path>, preferences: &Preferences) {
        self.has_game.set(true);
        self.policy.borrow_mut().notice_replacement(game);
        let rescued = path.filter(|path| rescue::is_rescued(&self.folder, path));
        if let Some(file) = rescued {
            self.autosave.note_rescued_from(game.identity(), file);
        }
        let is_autosave = rescued.is_some() || path.and_then(Path::parent) == Some(&self.folder);
        if is_autosave && preferences.contains_key(UNSAVED) {
            preferences.get(FILE).inspect(|file| self.adopt_file(game, &path_from_text(file)));
            self.rule_source.replace(RuleSource::from_preferences(game, preferences));
            // The file may have changed while foxlife was not running.
            game.set_file_fingerprint(preferences.get(FINGERPRINT).cloned());
        } else {
            path.inspect(|file| self.adopt_file(game, file));
        }
        if is_autosave && preferences.get(UNSAVED).is_some_and(|unsaved| unsaved == "true") {
            game.mark_unsaved();
        }
    }

    /// Adds the preferences that only an autosave has.
    fn with_file(&self, game: &Game, mut preferences: Preferences) -> Preferences {
        preferences.extend(self.file_of(game).map(|path| (FILE.into(), path_to_text(path))));
        preferences.extend(game.file_fingerprint().map(|text| (FINGERPRINT.into(), text.clone())));
        preferences.extend(RuleSource::preference(&self.rule_origin(game)));
        preferences.insert(UNSAVED.into(), game.has_unsaved_edits().to_string());
        preferences
    }
}
