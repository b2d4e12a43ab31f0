//! A number for each of some branches, kept beside the store until its next collection.

use crate::engine::hashlife::id::Id;
use crate::engine::hashlife::store::Store;

const PAGE: usize = 1024;
const BLANK: u32 = u32::MAX;

/// The part of the store's budget that is set aside for something outside the store.
#[derive(Default)]
pub struct BudgetShare(usize);

impl BudgetShare {
    /// Takes what is missing to `bytes`, as far as the budget goes.
    pub fn grow_to(&mut self, bytes: usize, store: &mut Store) {
        let more = bytes.saturating_sub(self.0).min(store.budget);
        store.budget -= more;
        self.0 += more;
    }

    pub fn give_back(&mut self, store: &mut Store) {
        store.budget += std::mem::take(&mut self.0);
    }
}

/// A map from the ids of branches. It takes memory a page at a time, so it never stops to grow.
#[derive(Default)]
pub struct BranchNotes {
    pages: Vec<Option<Box<[u32; PAGE]>>>,
    used_pages: usize,
}

impl BranchNotes {
    pub fn get(&self, branch: Id) -> Option<u32> {
        let page = self.pages.get(branch as usize / PAGE)?.as_ref()?;
        Some(page[branch as usize % PAGE]).filter(|&note| note != BLANK)
    }

    pub fn set(&mut self, branch: Id, note: u32) {
        let index = branch as usize / PAGE;
        if index >= self.pages.len() {
            self.pages.resize(index + 1, None);
        }
        self.used_pages += usize::from(self.pages[index].is_none());
        let page = self.pages[index].get_or_insert_with(|| Box::new([BLANK; PAGE]));
        page[branch as usize % PAGE] = note;
    }

    pub fn bytes(&self) -> usize {
        self.used_pages * size_of::<[u32; PAGE]>() + size_of_val(&self.pages[..])
    }
}
