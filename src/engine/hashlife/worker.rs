//! One thread's part in a jump that several threads make together.
//!
//! No thread hands out work. Each runs the whole recursion from the root, with a stack of its own,
//! and passes over the parts that others have claimed. When only those are left, it waits just a
//! moment. Then it helps: it splits them too, and so comes upon smaller parts that are unclaimed.
//! Two threads then finish the same square, which does no harm, since equal squares have equal ids.
//!
//! So a thread that runs out of work finds more at the highest level that has any. One that loses
//! its core holds up no other within a round, but the round ends only once every thread has stopped.
//! In a batch that is being helped, a thread claims at most half of what is left. Threads go through
//! its parts from different places and in opposite directions, which keeps them apart for as long as
//! possible.

use std::sync::atomic::{AtomicBool, Ordering};

use super::base_case::BaseCase;
use super::batch::{Batch, JumpSize, Squares};
use super::id::{EMPTY, Id, LEAF};
use super::jump::{Jump, WorkClock};
use super::leaf::{Leaf, LeafLayout};
use super::shared_store::{SharedStore, ThreadIds};
use super::store::{HELPED, Store};
use crate::engine::Slice;

/// A thread waits a few microseconds for another's squares, since small ones are done by then.
const POLLS_BEFORE_HELPING: usize = 20;
const PAUSES_IN_A_POLL: usize = 8;

/// What the threads have in common, from when they start until they next stop.
pub struct JumpRound<'a> {
    pub store: SharedStore<'a>,
    pub step: JumpSize,
    /// The most squares in a batch.
    pub limit: usize,
    pub slice: &'a Slice,
    pub is_over: AtomicBool,
}

/// What one thread keeps between rounds. It shares no cache line with another's.
#[repr(align(128))]
pub struct JumpWorker {
    pub jump: Jump,
    rule: BaseCase,
    pub state: WorkerState,
    /// The root's middle and its level, once this thread has seen the jump finish.
    pub result: Option<(Id, u32)>,
}

pub struct WorkerState {
    /// Which thread this is, and of how many.
    number: usize,
    threads: usize,
    pub ids: ThreadIds,
    /// Holds copies of the leaves that are about to be stepped, for the rule to read as vectors.
    copies: Store,
    /// The ids of those copies, which are simply in order.
    copy_groups: Vec<[Id; 4]>,
    /// How many squares this thread was the first to claim, since this was last reset.
    claims: u64,
}

/// A thread's access to the squares during a round.
struct WorkerAccess<'a, 'store> {
    store: &'a SharedStore<'store>,
    state: &'a mut WorkerState,
}

impl JumpWorker {
    pub fn new(number: usize, threads: usize, store: &Store, rule: &BaseCase) -> Self {
        let state = WorkerState {
            number,
            threads,
            ids: ThreadIds::default(),
            copies: Store::new(store.layout, (store.budget / threads) as u64),
            copy_groups: Vec::new(),
            claims: 0,
        };
        Self { jump: Jump::default(), rule: rule.clone(), state, result: None }
    }

    /// Works until the jump is finished, the slice is over or the store has no room, or until
    /// another thread finds one of these.
    pub fn work(&mut self, round: &JumpRound) {
        let mut access = WorkerAccess { store: &round.store, state: &mut self.state };
        let mut clock = WorkClock::new(round.slice, &self.jump);
        while !round.is_over.load(Ordering::Relaxed) && round.store.fill(&mut access.state.ids) {
            self.result = self.jump.run_stage(&mut access, &mut self.rule, round.step, round.limit);
            if self.result.is_some() || clock.is_over(&self.jump) {
                break;
            }
        }
        round.is_over.store(true, Ordering::Relaxed);
    }

    /// After a round, tells the indexes what this thread added. Gives how many squares it claimed.
    pub fn report(&mut self, store: &mut Store) -> u64 {
        store.branch_index.count(std::mem::take(&mut self.state.ids.branches.used));
        store.leaf_index.count(std::mem::take(&mut self.state.ids.leaves.used));
        std::mem::take(&mut self.state.claims)
    }
}

impl WorkerAccess<'_, '_> {
    fn goes_backward(&self) -> bool {
        self.state.number % 2 == 1
    }

    /// Lists the new parts of a batch that are unfinished, with this thread's first choice last.
    #[inline(always)]
    fn list_unfinished(&self, batch: &mut Batch, name: u32) {
        let (parts, list) = (&batch.parts[batch.next..], &mut batch.unclaimed);
        list.resize(parts.len(), EMPTY);
        let mut count = 0;
        for &id in parts {
            list[count] = id;
            count += usize::from((self.store.step(id) != name) & (id != EMPTY));
        }
        list.truncate(count);
        if self.state.number >= 2 {
            list.rotate_left(count * (self.state.number / 2) / self.state.threads.div_ceil(2));
        }
        if !self.goes_backward() {
            list.reverse();
        }
        batch.next = batch.parts.len();
    }

    /// Waits a moment for squares that other threads have claimed, and lists up to `limit` of those
    /// that are still unfinished.
    fn help(&self, awaited: &mut Vec<Id>, name: u32, limit: usize, helped: &mut Vec<Id>) {
        for _ in 0..POLLS_BEFORE_HELPING {
            awaited.retain(|&id| self.store.step(id) != name);
            if awaited.is_empty() {
                return;
            }
            (0..PAUSES_IN_A_POLL).for_each(|_| std::hint::spin_loop());
        }
        self.store.help(awaited[0]);
        for &id in awaited.iter() {
            if helped.len() < limit && !helped.contains(&id) {
                helped.push(id);
            }
        }
    }
}

impl Squares for WorkerAccess<'_, '_> {
    #[inline(always)]
    fn layout(&self) -> LeafLayout {
        self.store.layout
    }

    #[inline(always)]
    fn quarters(&self, branch: Id) -> [Id; 4] {
        self.store.quarters(branch)
    }

    #[inline(always)]
    fn future(&self, branch: Id) -> Id {
        self.store.future(branch)
    }

    #[inline(always)]
    fn join_many(&mut self, groups: &[[Id; 4]], ids: &mut Vec<Id>) {
        self.store.join_many(&mut self.state.ids, groups, ids);
    }

    #[inline(always)]
    fn add_many_leaves(&mut self, planes: &[Leaf], ids: &mut Vec<Id>) {
        self.store.add_many_leaves(&mut self.state.ids, planes, ids);
    }

    fn leaves_of<'a>(&'a mut self, groups: &'a [[Id; 4]]) -> (&'a Store, &'a [[Id; 4]]) {
        let WorkerState { copies, copy_groups, .. } = &mut *self.state;
        if copy_groups.len() < groups.len() {
            let group = |i: usize| std::array::from_fn(|j| (4 * i + j) as Id | LEAF);
            *copy_groups = (0..groups.len()).map(group).collect();
            copies.leaves.resize(4 * groups.len() * copies.planes, Leaf::default());
        }
        let places = copies.leaves.chunks_exact_mut(copies.planes);
        for (&id, copy) in groups.as_flattened().iter().zip(places) {
            self.store.read_leaf(id, copy);
        }
        (copies, &copy_groups[..groups.len()])
    }

    #[inline(always)]
    fn claim(&mut self, batch: &mut Batch, name: u32, limit: usize, claimed: &mut Vec<Id>) {
        claimed.clear();
        if batch.next < batch.parts.len() {
            self.list_unfinished(batch, name);
        }
        let is_helped = || batch.squares.iter().any(|&id| self.store.step(id) == HELPED);
        let limit = match batch.unclaimed.len() {
            count @ 2.. if is_helped() => limit.min(count.div_ceil(2)),
            _ => limit,
        };
        batch.unclaimed.iter().rev().take(limit).for_each(|&id| self.store.prefetch_claim(id));
        while claimed.len() < limit
            && let Some(id) = batch.unclaimed.pop()
        {
            if self.store.claim(id, name) {
                self.store.prefetch_quarters(id);
                claimed.push(id);
            } else {
                batch.awaited.push(id);
            }
        }
        self.state.claims += claimed.len() as u64;
        if claimed.is_empty() && !batch.awaited.is_empty() {
            self.help(&mut batch.awaited, name, limit, claimed);
        }
        // Every thread keeps its squares in the same order, so that their directions are opposite.
        if self.goes_backward() {
            claimed.reverse();
        }
    }

    #[inline(always)]
    fn is_finished(&self, batch: &Batch, name: u32) -> bool {
        batch.squares.iter().all(|&id| self.store.step(id) == name)
    }

    #[inline(always)]
    fn remember(&mut self, squares: &[Id], futures: &[Id], name: u32) {
        for (&id, &future) in squares.iter().zip(futures) {
            self.store.set_future(id, future, name);
        }
    }
}
