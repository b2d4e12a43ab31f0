//! Keeps the session every few seconds while it changes, on a thread of its own.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::settings;
use super::slots::{self, Claim, Label, Slot};
use crate::game::Game;
use crate::script::Preferences;
use crate::session::{self, FileKind, Session};
use crate::sys::lock;

const SHORTEST_INTERVAL: Duration = Duration::from_secs(2);
/// Saving takes at most about one part in this many of a run.
const WORK_PER_COST: u32 = 50;

type Pack = fn(&mut Game, Preferences) -> (Session, Label);

pub struct Autosave {
    folder: PathBuf,
    /// Made at the first save, unless an earlier run's slot was taken over.
    claim: Arc<Mutex<Option<Claim>>>,
    slot: Arc<Mutex<Option<Slot>>>,
    /// The game's revision and the preferences that were saved last.
    saved: Option<(u64, Preferences)>,
    /// A save that is under way, which gives the time that it took.
    writer: Option<JoinHandle<Result<Duration, String>>>,
    next: Instant,
    /// Why saves are failing, and whether the user has been told.
    failure: Option<(String, bool)>,
}

impl Autosave {
    pub fn new(folder: PathBuf) -> Self {
        let next = Instant::now() + SHORTEST_INTERVAL / 2;
        Self {
            folder,
            claim: Arc::default(),
            slot: Arc::default(),
            saved: None,
            writer: None,
            next,
            failure: None,
        }
    }

    /// Goes on in the slot that the game was resumed from.
    pub fn take_over(&mut self, claim: Claim) {
        *lock(&self.slot) = Some(claim.slot.clone());
        *lock(&self.claim) = Some(claim);
    }

    pub fn is_using(&self, slot: &Slot) -> bool {
        lock(&self.slot).as_ref() == Some(slot)
    }

    pub fn keep_if_due(&mut self, game: &mut Game, preferences: Preferences, pack: Pack) {
        if self.writer.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish();
        }
        let state = Some((game.revision(), preferences.clone()));
        if self.writer.is_none() && Instant::now() >= self.next && self.saved != state {
            self.saved = state;
            self.writer = thread::Builder::new().spawn(self.prepare(game, preferences, pack)).ok();
        }
    }

    /// Why saves have begun to fail. It is given once.
    pub fn take_failure(&mut self) -> Option<String> {
        let (cause, was_told) = self.failure.as_mut()?;
        (!std::mem::replace(was_told, true)).then(|| cause.clone())
    }

    pub fn keep_and_wait(
        &mut self,
        game: &mut Game,
        preferences: Preferences,
        pack: Pack,
    ) -> Result<(), String> {
        self.finish();
        let is_kept = self.saved == Some((game.revision(), preferences.clone()));
        // The game that was closed last is the one to resume.
        let touch = |slot: &Slot| {
            std::fs::File::options()
                .write(true)
                .open(slot.current())?
                .set_modified(std::time::SystemTime::now())
        };
        if is_kept && lock(&self.slot).as_ref().is_some_and(|slot| touch(slot).is_ok()) {
            return Ok(());
        }
        self.prepare(game, preferences, pack)().map(drop)
    }

    /// Takes what must be taken from the game now, and gives the rest of the work.
    fn prepare(
        &self,
        game: &mut Game,
        preferences: Preferences,
        pack: Pack,
    ) -> impl FnOnce() -> Result<Duration, String> + Send + use<> {
        let began = Instant::now();
        let (session, label) = pack(game, preferences);
        let (folder, claim, slot) =
            (self.folder.clone(), Arc::clone(&self.claim), Arc::clone(&self.slot));
        move || {
            let mut held = lock(&claim);
            let claim = match held.take() {
                Some(claim) => claim,
                None => slots::claim_new(&folder)
                    .map_err(|error| format!("{}: {error}", folder.display()))?,
            };
            let claim = held.insert(claim);
            *lock(&slot) = Some(claim.slot.clone());
            claim.rotate();
            session::save(&session, &claim.slot.current(), Some(FileKind::Session))
                .map_err(|error| error.to_string())?;
            // The game is safe, and these two are only conveniences.
            let _ = (claim.describe(&label), settings::write(&folder, &session.preferences));
            Ok(began.elapsed())
        }
    }

    fn finish(&mut self) {
        let Some(writer) = self.writer.take() else { return };
        let result = writer.join().unwrap_or_else(|_| Err("foxlife has a bug".into()));
        self.next = Instant::now()
            + SHORTEST_INTERVAL.max(*result.as_ref().unwrap_or(&Duration::ZERO) * WORK_PER_COST);
        match result {
            Ok(_) => self.failure = None,
            Err(cause) => {
                self.saved = None;
                self.failure.get_or_insert((cause, false));
            }
        }
    }
}
