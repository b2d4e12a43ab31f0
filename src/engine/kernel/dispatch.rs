//! Chooses, at run time, the instructions that a kernel runs on.

use std::sync::LazyLock;

use super::Vector;
use super::portable::Portable;

/// A loop that is written once and compiled for each instruction set.
pub trait Kernel {
    type Output;

    /// Mark the implementation `#[inline(always)]`, like all else that is generic over `V`.
    fn run<V: Vector>(self) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(super::x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(super::x86::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(super::neon::Neon),
}

impl InstructionSet {
    /// All that can run here, the slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            super::x86::Avx2::check().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            super::x86::Avx512::check().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            super::neon::Neon::check().map(Self::Neon),
        ];
        sets.into_iter().flatten()
    }

    fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }

    /// The [cost](super::Circuit::cost) up to which a circuit for a two-state rule is as fast as
    /// byte shuffles. `None` if no circuit is.
    pub(super) fn max_two_state_cost(self) -> Option<usize> {
        match self {
            Self::Portable => Some(usize::MAX),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => None,
            // Its gates take two vectors at once, and its shuffles only one.
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Some(80),
            // Taken to be like AVX2, which also shuffles as many bytes at once as its gates take.
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => None,
        }
    }

    /// The fastest, unless `FOXLIFE_SIMD` names another that is available.
    pub fn best() -> Self {
        static BEST: LazyLock<InstructionSet> = LazyLock::new(|| {
            let wanted = std::env::var("FOXLIFE_SIMD").unwrap_or_default();
            let named = InstructionSet::available().find(|set| set.name() == wanted);
            named.or(InstructionSet::available().last()).unwrap_or(InstructionSet::Portable)
        });
        *BEST
    }

    /// Runs the copy of `kernel` that was compiled for this instruction set, at the cost of one
    /// call.
    #[inline]
    pub fn run<T: Kernel>(self, kernel: T) -> T::Output {
        // Out of line, so that its large stack frame is not set up on the way to a faster set.
        #[inline(never)]
        fn run_portable<T: Kernel>(kernel: T) -> T::Output {
            kernel.run::<Portable>()
        }
        match self {
            Self::Portable => run_portable(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512) => avx512.run(kernel),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(neon) => neon.run(kernel),
        }
    }
}
