//! Writes copies of a game to the sessions folder, on a thread of its own.
//!
//! Whoever owns the game hands over copies, which share its cells. The thread writes the latest
//! when a save is due, and at the close, so neither depends on the owner still answering.
//!
//! Games that replace one another take turns in one slot. A game that is *preserved* keeps its
//! slot when it is replaced, and goes on in it if an undo brings it back.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use super::slots::{self, Claim, Slot};
use super::{rescue, together};
use crate::pattern::FileError;
use crate::session::Session;
use crate::sys::{STACK_BYTES, Stopwatch, TimeBudget, lock};
use crate::workspace::handle::DocumentHandle;
use crate::workspace::open_games::{DocumentId, OpenGames};

const SAVES: TimeBudget = TimeBudget {
    rest_per_cost: 50,
    min_rest: Duration::from_secs(2),
    max_rest: Duration::from_secs(10),
};
/// If the last save takes longer than this, the sessions folder may never answer.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(4);
/// Each claim holds a file open. Beyond this many, the oldest slots are left to anyone.
const MAX_CLAIMS: usize = 32;

/// The value of [`crate::game::Game::identity`].
pub type GameId = u64;

/// Clones share one thread and one state.
#[derive(Clone)]
pub struct Autosave(Arc<AutosaveShared>);

struct AutosaveShared {
    folder: PathBuf,
    document: DocumentId,
    games: OpenGames,
    /// Never held while the disk is waited for.
    state: Mutex<AutosaveState>,
    changed: Condvar,
}

struct GameCopy {
    game: GameId,
    session: Session,
}

#[derive(Default)]
struct AutosaveState {
    /// What has yet to be written: at most one copy of each game, the oldest first.
    unwritten: Vec<Arc<GameCopy>>,
    latest: Option<Arc<GameCopy>>,
    claims: Vec<(GameId, Arc<Claim>)>,
    preserved: BTreeSet<GameId>,
    /// A rescued file that a game was opened from. It goes once the game is kept elsewhere.
    rescued_from: Option<(GameId, PathBuf)>,
    /// When the next save is due. `None` while one is under way.
    next: Option<Instant>,
    failure: AutosaveFailure,
    /// Whether the slot of the game in play is deleted at the close.
    is_abandoned: bool,
    is_closing: bool,
    /// How the save at the close went, once it is over.
    last_save: Option<Result<(), String>>,
}

#[derive(Default)]
enum AutosaveFailure {
    #[default]
    None,
    Untold(String),
    Told,
}

impl Autosave {
    pub fn start(handle: &DocumentHandle) -> io::Result<Self> {
        let state = AutosaveState {
            next: Some(Instant::now() + SAVES.min_rest / 2),
            ..AutosaveState::default()
        };
        let shared = Arc::new(AutosaveShared {
            folder: handle.folders.sessions(),
            document: handle.id,
            games: handle.games.clone(),
            state: state.into(),
            changed: Condvar::new(),
        });
        let theirs = Arc::clone(&shared);
        // A deep quadtree takes a deep stack to write and to let go of.
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || theirs.write_until_closed())?;
        Ok(Self(shared))
    }

    /// Takes a copy of the game that is in play, in place of any earlier one.
    pub fn offer(&self, game: GameId, session: Session) {
        let copy = Arc::new(GameCopy { game, session });
        let state = &mut *self.0.state();
        state.unwritten.retain(|old| old.game != game && state.preserved.contains(&old.game));
        state.unwritten.push(Arc::clone(&copy));
        state.latest = Some(copy);
        self.0.changed.notify_all();
    }

    /// Whether a copy would be written at once.
    pub fn is_due(&self) -> bool {
        self.0.state().next.is_some_and(|next| next <= Instant::now())
    }

    /// Keeps the last copy of a game that has been replaced, and writes it without delay.
    pub fn preserve(&self, game: GameId) {
        let mut state = self.0.state();
        state.preserved.insert(game);
        state.next = state.next.map(|_| Instant::now());
        self.0.changed.notify_all();
    }

    /// Lets the next game have the slot of one that has been replaced.
    pub fn release(&self, game: GameId) {
        self.0.state().preserved.remove(&game);
    }

    /// Forgets the game in play, whose document is about to close. No copy may be offered again.
    pub fn abandon(&self, game: GameId) {
        let state = &mut *self.0.state();
        state.preserved.remove(&game);
        state.unwritten.retain(|copy| state.preserved.contains(&copy.game));
        (state.latest, state.is_abandoned) = (None, true);
    }

    /// Goes on in the slot that a game was resumed from.
    pub fn take_over(&self, game: GameId, claim: Claim) {
        self.0.games.set_slot(self.0.document, claim.slot.clone());
        self.0.state().claims = vec![(game, Arc::new(claim))];
    }

    pub fn note_rescued_from(&self, game: GameId, file: &Path) {
        self.0.state().rescued_from = Some((game, file.into()));
    }

    /// The slots of all games but those in play, the latest first.
    pub fn other_slots(&self, in_play: GameId) -> Vec<Slot> {
        let mut slots = slots::list(&self.0.folder);
        let open = self.0.games.slots_beside(self.0.document);
        slots.retain(|slot| !open.contains(slot));
        let state = self.0.state();
        for (game, claim) in &state.claims {
            if *game == in_play || !state.preserved.contains(game) {
                slots.retain(|slot| *slot != claim.slot);
            }
        }
        slots
    }

    /// Deletes one of [`Autosave::other_slots`], unless another foxlife has it open.
    pub fn discard(&self, slot: &Slot) -> io::Result<()> {
        let own = {
            let state = &mut *self.0.state();
            let own = state.claims.extract_if(.., |(_, claim)| claim.slot == *slot).last();
            if let Some((game, _)) = &own {
                state.preserved.remove(game);
                state.unwritten.retain(|copy| copy.game != *game);
            }
            own
        };
        match own {
            Some((_, claim)) => claim.remove(),
            None => slot.claim()?.remove(),
        }
    }

    /// Why saves have begun to fail. It is given once.
    pub fn take_failure(&self) -> Option<String> {
        let mut state = self.0.state();
        let AutosaveFailure::Untold(cause) = &state.failure else { return None };
        let cause = cause.clone();
        state.failure = AutosaveFailure::Told;
        Some(cause)
    }

    /// Writes what is unwritten, and ends the thread. If that fails, the error says where else the
    /// game was put.
    pub fn close(&self) -> Result<(), String> {
        let mut state = self.0.state();
        state.is_closing = true;
        self.0.changed.notify_all();
        let (state, _) = (self.0.changed)
            .wait_timeout_while(state, CLOSE_TIMEOUT, |state| state.last_save.is_none())
            .unwrap_or_else(PoisonError::into_inner);
        let unwritten = state.unwritten.clone();
        if unwritten.is_empty() {
            return Ok(());
        }
        drop(state);
        let rescue_all = || -> Vec<PathBuf> {
            unwritten.iter().filter_map(|copy| self.0.rescue(copy)).collect()
        };
        let rescued = thread::scope(|scope| {
            let rescuer = thread::Builder::new().stack_size(STACK_BYTES);
            rescuer.spawn_scoped(scope, rescue_all).ok()?.join().ok()
        })
        .unwrap_or_default();
        // A save that was only slow, because the game is large, has had as long again by now.
        let (state, _) = (self.0.changed)
            .wait_timeout_while(self.0.state(), CLOSE_TIMEOUT / 4, |state| {
                state.last_save.is_none()
            })
            .unwrap_or_else(PoisonError::into_inner);
        let cause = match state.last_save.clone() {
            Some(Ok(())) => {
                rescued.iter().for_each(|file| drop(fs::remove_file(file)));
                return Ok(());
            }
            Some(Err(cause)) => cause,
            None => format!("{} does not answer", self.0.folder.display()),
        };
        let places =
            rescued.iter().map(|file| format!("\nIt was saved as {} instead.", file.display()));
        Err(cause + places.collect::<String>().as_str())
    }
}

impl AutosaveShared {
    fn state(&self) -> MutexGuard<'_, AutosaveState> {
        lock(&self.state)
    }

    fn write_until_closed(&self) {
        loop {
            let is_last = self.wait_until_due();
            let clock = Stopwatch::start();
            let result = catch_unwind(AssertUnwindSafe(|| self.write_unwritten(is_last)))
                .map_or(Err("foxlife has a bug".into()), |result| {
                    result.map_err(|error| error.to_string())
                });
            let mut state = self.state();
            if is_last {
                state.last_save = Some(result);
                return self.changed.notify_all();
            }
            state.next = Some(SAVES.next_turn(clock.seconds()));
            match (result, &state.failure) {
                (Ok(()), _) => state.failure = AutosaveFailure::None,
                (Err(cause), AutosaveFailure::None) => {
                    state.failure = AutosaveFailure::Untold(cause)
                }
                (Err(_), _) => {}
            }
        }
    }

    /// Waits until there is a copy to write and it is time to. Gives true if this is the close.
    fn wait_until_due(&self) -> bool {
        let mut state = self.state();
        loop {
            let rest = match state.next.filter(|_| !state.unwritten.is_empty()) {
                Some(next) => next.saturating_duration_since(Instant::now()),
                None => Duration::MAX,
            };
            if state.is_closing || rest.is_zero() {
                state.next = None;
                return state.is_closing;
            }
            (state, _) =
                self.changed.wait_timeout(state, rest).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn write_unwritten(&self, is_last: bool) -> Result<(), FileError> {
        let (mut copies, latest) = {
            let state = self.state();
            (state.unwritten.clone(), state.latest.clone())
        };
        if let Some(latest) = latest.clone().filter(|_| is_last && copies.is_empty()) {
            // The game that was closed last is the one to resume.
            match self.claim_of(latest.game).filter(|claim| claim.slot.current().exists()) {
                Some(claim) => claim.slot.make_latest(),
                None => {
                    self.state().unwritten.push(Arc::clone(&latest));
                    copies.push(latest);
                }
            }
        }
        copies.iter().try_for_each(|copy| {
            self.claim_for(copy.game)?.keep(&copy.session)?;
            self.state().unwritten.retain(|other| !Arc::ptr_eq(other, copy));
            self.remove_rescued_file(copy.game);
            Ok(())
        })?;
        if let Some(claim) = latest.and_then(|latest| self.claim_of(latest.game)) {
            self.games.set_slot(self.document, claim.slot.clone());
        }
        if is_last && self.state().is_abandoned {
            self.remove_unpreserved_slots();
        }
        together::record(&self.folder, &self.games, self.document);
        Ok(())
    }

    fn remove_unpreserved_slots(&self) {
        let (claims, preserved) = {
            let state = self.state();
            (state.claims.clone(), state.preserved.clone())
        };
        for (game, claim) in claims.iter().filter(|(game, _)| !preserved.contains(game)) {
            let _ = claim.remove();
            self.remove_rescued_file(*game);
        }
    }

    fn claim_of(&self, game: GameId) -> Option<Arc<Claim>> {
        let state = self.state();
        state.claims.iter().find(|(owner, _)| *owner == game).map(|(_, claim)| Arc::clone(claim))
    }

    /// The game's own slot, or else that of a game that was not preserved, or else a new one.
    fn claim_for(&self, game: GameId) -> Result<Arc<Claim>, FileError> {
        let old = self.claim_of(game).or_else(|| {
            let state = &mut *self.state();
            let mut claims = state.claims.iter_mut();
            let (owner, claim) = claims.find(|(owner, _)| !state.preserved.contains(owner))?;
            *owner = game;
            Some(Arc::clone(claim))
        });
        if let Some(claim) = old.filter(|claim| claim.stands()) {
            return Ok(claim);
        }
        let claim = slots::claim_new(&self.folder)
            .map(Arc::new)
            .map_err(|error| FileError::io(&self.folder, "write in", &error))?;
        let claims = &mut self.state().claims;
        claims.retain(|(owner, _)| *owner != game);
        claims.push((game, Arc::clone(&claim)));
        claims.drain(..claims.len().saturating_sub(MAX_CLAIMS));
        Ok(claim)
    }

    fn rescue(&self, copy: &GameCopy) -> Option<PathBuf> {
        let file = rescue::save(&self.folder, &copy.session)?;
        self.remove_rescued_file(copy.game);
        Some(file)
    }

    fn remove_rescued_file(&self, game: GameId) {
        let origin = self.state().rescued_from.take_if(|(owner, _)| *owner == game);
        if let Some((_, file)) = origin {
            let _ = fs::remove_file(file);
        }
    }
}
