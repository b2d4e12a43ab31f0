//! Chooses, at run time, the instructions that a kernel runs on.

use super::Vector;
use super::portable::Portable;

/// A loop that is written once and compiled for each instruction set.
pub trait Task {
    type Output;

    /// Mark the implementation `#[inline(always)]`, like all else that is generic over `V`.
    fn run<V: Vector>(self) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Detected),
}

impl InstructionSet {
    /// All that can run here, the slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            super::avx2::Detected::check().map(Self::Avx2),
        ];
        sets.into_iter().flatten()
    }

    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    /// This costs one function call.
    #[inline]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        // Out of line, so that its large stack frame is not set up on the way to a faster set.
        #[inline(never)]
        fn run_portable<T: Task>(task: T) -> T::Output {
            task.run::<Portable>()
        }
        match self {
            Self::Portable => run_portable(task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) => detected.run(task),
        }
    }
}
