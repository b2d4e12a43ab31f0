//! What foxlife asks of the operating system.

mod atomic;
mod folders;
mod interrupt;

pub use atomic::write_atomically;
pub use folders::Folders;
pub use interrupt::Interrupt;
