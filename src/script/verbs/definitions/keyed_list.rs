//! A list whose entries are found by a key, so that defining many things takes linear time.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

#[derive(Clone)]
pub struct KeyedList<K, V> {
    places: HashMap<K, u64>,
    values: BTreeMap<u64, V>,
}

impl<K, V> Default for KeyedList<K, V> {
    fn default() -> Self {
        Self { places: HashMap::new(), values: BTreeMap::new() }
    }
}

impl<K: Hash + Eq, V> KeyedList<K, V> {
    pub fn get(&self, key: &K) -> Option<&V> {
        self.values.get(self.places.get(key)?)
    }

    /// Replaces the entry with this key where it is, or else adds one at the end.
    pub fn set(&mut self, key: K, value: V) {
        let end = self.values.last_key_value().map_or(0, |(last, _)| last + 1);
        self.values.insert(*self.places.entry(key).or_insert(end), value);
    }

    /// Adds an entry at the end, and removes any other with its key.
    pub fn push(&mut self, key: K, value: V) {
        self.places.remove(&key).and_then(|place| self.values.remove(&place));
        self.set(key, value);
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &V> {
        self.values.values()
    }
}
