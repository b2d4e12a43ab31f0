//! Gives a cell another value for the length of some work.

use std::cell::Cell;

/// Does `work` with `value` in `cell`, and then puts the old value back, even after a panic.
pub fn with_value<V: Copy, T>(cell: &Cell<V>, value: V, work: impl FnOnce() -> T) -> T {
    let _restorer = ValueRestorer { cell, old: cell.replace(value) };
    work()
}

struct ValueRestorer<'a, V: Copy> {
    cell: &'a Cell<V>,
    old: V,
}

impl<V: Copy> Drop for ValueRestorer<'_, V> {
    fn drop(&mut self) {
        self.cell.set(self.old);
    }
}
