//! What foxlife asks of the operating system.

mod atomic;
mod budget;
#[cfg(target_os = "linux")]
mod cgroup;
#[cfg(windows)]
mod console;
mod crash;
mod editor;
mod encoding;
mod file_lock;
mod fingerprint;
mod folders;
mod heap;
mod interrupt;
mod limited;
mod lock;
mod memory;
mod memory_limits;
mod panics;
mod path_text;
#[cfg(unix)]
mod readiness;
mod scoped;
mod shared_vec;
mod signals;
mod stopwatch;
mod stream;
mod task;
mod temporary;
mod terminal;
#[cfg(test)]
pub mod test_rng;
mod text;
mod thread_pool;

pub use atomic::{
    append, check_writable, discard_writes_of_this_thread, is_stream, real_path, write_atomically,
};
pub use budget::TimeBudget;
#[cfg(windows)]
pub use console::{
    ConsoleKeyboard as Keyboard, ConsoleModes as TerminalModes, ConsoleWaker as KeyboardWaker,
    enable_escape_sequences, is_in_background, unlocked_stdout,
};
pub use crash::{catch_crashes, crash_message, set_stack_end};
pub use editor::{DEFAULT_EDITOR, chosen_editor, editor_command};
pub use encoding::{decode, detect_encoding, normalize_line_ends};
pub use file_lock::try_lock_file;
pub use fingerprint::{FileStamp, fingerprint, fingerprint_of};
pub use folders::{Folders, is_private_file, make_folder_private};
#[cfg(test)]
pub use heap::thread_allocations;
pub use heap::{Uncounted, heap_bytes, thread_heap_bytes, uncounted};
pub use interrupt::Interrupt;
pub use limited::{
    LimitedWriter, no_memory_for, read_file_limited, read_head, read_limited, read_stdin_limited,
};
pub use lock::lock;
pub use memory::{
    append_some_zeros, default_memory_budget, huge_vec, prefetch, prefetch_to_write, release_spare,
};
pub use memory_limits::resident_bytes;
pub use panics::{forgetting_caught_panics, record_panics, take_panics};
pub use path_text::{expand_home, path_from_text, path_to_text};
pub use scoped::with_value;
pub use shared_vec::SharedVec;
pub(crate) use shared_vec::plain_numbers;
pub use signals::{
    Signal, is_terminating, listen_for_signals, survive_file_size_limit, suspend, wait_for_child,
};
pub use stopwatch::Stopwatch;
pub use stream::interrupt_streams_with;
pub use task::{Interrupted, Progress, Task, WorkCount};
pub use terminal::Reading;
#[cfg(unix)]
pub use terminal::{
    Keyboard, KeyboardWaker, TerminalModes, enable_escape_sequences, is_in_background,
    unlocked_stdout,
};
pub use text::{counted, did_you_mean, exact, excerpt, nearest_name, visible, visible_json};
pub use thread_pool::ThreadPool;

/// The stack that a thread needs to run scripts, or to write and drop a deep quadtree.
pub const STACK_BYTES: usize = 64 << 20;
