//! What foxlife asks of the operating system.

mod atomic;
mod folders;
mod heap;
mod interrupt;
mod lock;
mod memory;
mod signals;
mod text;

pub use atomic::write_atomically;
pub use folders::Folders;
pub use heap::{heap_bytes, resident_bytes, thread_heap_bytes};
pub use interrupt::Interrupt;
pub use lock::lock;
pub use memory::{default_memory_budget, huge_vec, prefetch, release_spare};
pub use signals::{Signal, announce_resize, listen_for_signals, suspend};
pub use text::{CodePage, decode, excerpt, read_file_limited, read_limited, visible};
