//! Lends a vector of plain numbers to several threads, which read, write and lengthen it at once.
//!
//! The threads see each item as a few atomic words, so no access is a data race. Once they are
//! done it is an ordinary vector again, and code that has it alone pays nothing for the sharing.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicPtr, AtomicU32, AtomicU64, AtomicUsize, Ordering};

use bytemuck::Pod;

use super::lock;
use super::memory::fault_ahead;

/// Lets a struct be an item of a [`SharedVec`]. It is given all its fields and their types, and
/// does not compile unless those are plain numbers with no padding among them.
macro_rules! plain_numbers {
    ($name:ident { $($field:tt: $type:ty),* }) => {
        const _: () = assert!(size_of::<$name>() == 0 $(+ size_of::<$type>())*);
        #[allow(unsafe_code)]
        // SAFETY: the struct expression names every field, and each may be zero.
        unsafe impl bytemuck::Zeroable for $name {
            #[allow(clippy::init_numbered_fields)]
            fn zeroed() -> Self {
                Self { $($field: <$type as bytemuck::Zeroable>::zeroed()),* }
            }
        }
        #[allow(unsafe_code)]
        // SAFETY: any bits are valid in every field, and the fields take up the whole size.
        unsafe impl bytemuck::Pod for $name where $($type: bytemuck::Pod),* {}
    };
}
pub(crate) use plain_numbers;

/// An atomic integer. Other modules cannot name this trait, so they cannot implement it.
pub trait AtomicWord: Sync {}
impl AtomicWord for AtomicU32 {}
impl AtomicWord for AtomicU64 {}

/// A vector of `T`, with each item seen as `N` words of type `A`. It can grow as far as its capacity.
pub struct SharedVec<'a, T: Pod, A: AtomicWord, const N: usize> {
    /// The vector's buffer. The pointer never changes, and is atomic only so that it is `Sync`.
    start: AtomicPtr<T>,
    /// How many items are initialized.
    len: AtomicUsize,
    /// The lock is held while `len` is raised.
    vector: Mutex<&'a mut Vec<T>>,
    words: PhantomData<&'a [A]>,
}

#[allow(unsafe_code)]
impl<'a, T: Pod, A: AtomicWord, const N: usize> SharedVec<'a, T, A, N> {
    pub fn new(vector: &'a mut Vec<T>) -> Self {
        const { assert!(align_of::<T>() >= align_of::<A>() && size_of::<T>() == size_of::<[A; N]>()) };
        let (start, len) = (vector.as_mut_ptr().into(), vector.len().into());
        Self { start, len, vector: Mutex::new(vector), words: PhantomData }
    }

    /// The items that the vector has now.
    #[inline(always)]
    pub fn items(&self) -> &[[A; N]] {
        let (start, len) = (self.start.load(Ordering::Relaxed), self.len.load(Ordering::Acquire));
        // SAFETY: the items below `len` were initialized before it was stored. They are aligned for
        // `A` and have no padding, and any bits are a valid `T`. While `self` lives, the buffer
        // does not move and these items are reached in no other way.
        unsafe { std::slice::from_raw_parts(start.cast(), len) }
    }

    /// Appends `count` items that are all zeros, and gives their indices. Returns `None` if they
    /// exceed the capacity.
    pub fn append_zeros(&self, count: usize) -> Option<Range<usize>> {
        let vector = lock(&self.vector);
        let (start, first) = (self.start.load(Ordering::Relaxed), self.len.load(Ordering::Relaxed));
        let capacity = vector.capacity();
        if count > capacity - first {
            return None;
        }
        // SAFETY: the items lie within the capacity and past `len`, where `items` does not reach,
        // and the lock keeps other writers away.
        unsafe { start.add(first).write_bytes(0, count) };
        self.len.store(first + count, Ordering::Release);
        drop(vector);
        // A page fault under the lock would hold up every thread.
        fault_ahead(start, first..first + count, capacity);
        Some(first..first + count)
    }
}

#[allow(unsafe_code)]
impl<T: Pod, A: AtomicWord, const N: usize> Drop for SharedVec<'_, T, A, N> {
    fn drop(&mut self) {
        // SAFETY: so many items are initialized, and they lie within the capacity.
        unsafe { lock(&self.vector).set_len(*self.len.get_mut()) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sys::ThreadPool;

    #[derive(Clone, Copy, Debug, PartialEq)]
    struct TwoWords([u32; 2]);
    plain_numbers!(TwoWords { 0: [u32; 2] });

    #[test]
    fn threads_append_zeros_up_to_the_capacity_and_their_writes_stay() {
        let mut vector = vec![TwoWords([9, 9]); 4001];
        vector.truncate(1);
        let shared = SharedVec::<_, AtomicU32, 2>::new(&mut vector);
        ThreadPool::shared().for_each(0..4, |_| {
            while let Some(items) = shared.append_zeros(3) {
                shared.items()[0][0].fetch_add(1, Ordering::Relaxed);
                items.for_each(|i| shared.items()[i][0].store(i as u32, Ordering::Relaxed));
            }
        });
        drop(shared);
        assert_eq!((vector.len(), vector[0]), (4000, TwoWords([9 + 1333, 9])));
        assert!((1..4000).all(|i| vector[i] == TwoWords([i as u32, 0])));
    }
}
