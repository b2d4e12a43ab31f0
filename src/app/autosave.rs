//! Keeps the session every few seconds while it changes, on a thread of its own.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::slots::{self, Claim, Label, Slot};
use crate::game::Game;
use crate::pattern::FileError;
use crate::script::{Preferences, STACK_BYTES};
use crate::session::{self, Session};
use crate::sys::lock;

const SHORTEST_INTERVAL: Duration = Duration::from_secs(2);
/// Saving takes at most about one part in this many of a run.
const WORK_PER_COST: u32 = 50;

/// Takes from the game what is to be kept. The rest of the work needs no game.
type Pack = fn(&mut Game, Preferences) -> (Session, Label);
/// Gives the moment when its save ended, and how it went.
type Writer = JoinHandle<(Instant, Result<(), FileError>)>;

pub struct Autosave {
    store: Arc<Store>,
    /// The game's revision and the preferences that were saved last.
    saved: Option<(u64, Preferences)>,
    /// A save that is under way, and when it began.
    writer: Option<(Instant, Writer)>,
    next: Instant,
    failure: Failure,
}

enum Failure {
    None,
    Untold(String),
    Told,
}

/// What the worker shares with the thread that writes.
struct Store {
    folder: PathBuf,
    /// Made at the first save, unless an earlier run's slot was taken over.
    claim: Mutex<Option<Claim>>,
    /// The claim's slot, which can be asked for without waiting for a save.
    slot: Mutex<Option<Slot>>,
}

impl Autosave {
    pub fn new(folder: PathBuf) -> Self {
        let (claim, slot) = Default::default();
        Self {
            store: Arc::new(Store { folder, claim, slot }),
            saved: None,
            writer: None,
            next: Instant::now() + SHORTEST_INTERVAL / 2,
            failure: Failure::None,
        }
    }

    /// Goes on in the slot that the game was resumed from.
    pub fn take_over(&mut self, claim: Claim) {
        *lock(&self.store.slot) = Some(claim.slot.clone());
        *lock(&self.store.claim) = Some(claim);
    }

    pub fn is_using(&self, slot: &Slot) -> bool {
        lock(&self.store.slot).as_ref() == Some(slot)
    }

    pub fn keep_if_due(&mut self, game: &mut Game, preferences: Preferences, pack: Pack) {
        if self.writer.as_ref().is_some_and(|(_, writer)| writer.is_finished()) {
            self.finish();
        }
        let (began, state) = (Instant::now(), Some((game.revision(), preferences.clone())));
        if self.writer.is_some() || began < self.next || self.saved == state {
            return;
        }
        let ((session, label), store) = (pack(game, preferences), Arc::clone(&self.store));
        // A deep quadtree takes a deep stack to let go of.
        let writer = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let result = store.keep(&session, &label);
            (Instant::now(), result)
        });
        if let Ok(writer) = writer {
            (self.saved, self.writer) = (state, Some((began, writer)));
        }
    }

    /// Why saves have begun to fail. It is given once.
    pub fn take_failure(&mut self) -> Option<String> {
        let Failure::Untold(cause) = &self.failure else { return None };
        let cause = cause.clone();
        self.failure = Failure::Told;
        Some(cause)
    }

    /// The last save. If that fails, the error says where else the game was put.
    pub fn keep_and_wait(
        &mut self,
        game: &mut Game,
        preferences: Preferences,
        pack: Pack,
    ) -> Result<(), String> {
        self.finish();
        let is_kept = self.saved == Some((game.revision(), preferences.clone()));
        // The game that was closed last is the one to resume.
        if is_kept && lock(&self.store.claim).as_ref().is_some_and(|claim| claim.touch().is_ok()) {
            return Ok(());
        }
        let (session, label) = pack(game, preferences);
        self.store.keep(&session, &label).map_err(|error| {
            lock(&self.store.claim).take();
            match session::rescue(&session) {
                Some(path) => format!("{error}\nIt was saved as {} instead.", path.display()),
                None => error.to_string(),
            }
        })
    }

    fn finish(&mut self) {
        let Some((began, writer)) = self.writer.take() else { return };
        let (ended, result) = match writer.join() {
            Ok((ended, result)) => (ended, result.map_err(|error| error.to_string())),
            Err(_) => (Instant::now(), Err("foxlife has a bug".into())),
        };
        self.next = ended + SHORTEST_INTERVAL.max((ended - began) * WORK_PER_COST);
        match result {
            Ok(()) => self.failure = Failure::None,
            Err(cause) => {
                self.saved = None;
                if matches!(self.failure, Failure::None) {
                    self.failure = Failure::Untold(cause);
                }
            }
        }
    }
}

impl Store {
    fn keep(&self, session: &Session, label: &Label) -> Result<(), FileError> {
        let mut held = lock(&self.claim);
        let claim = match held.take().filter(Claim::stands) {
            Some(claim) => claim,
            None => slots::claim_new(&self.folder)
                .map_err(|error| FileError::io(&self.folder, "write in", &error))?,
        };
        *lock(&self.slot) = Some(claim.slot.clone());
        held.insert(claim).keep(session, label)
    }
}
