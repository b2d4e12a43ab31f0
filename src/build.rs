//! Rebuilds the binary when a bundled script or pattern is added or removed, and sizes its stack.

/// What Linux and macOS give the main thread. Windows gives it 1 MB, unless the linker says more.
const MAIN_STACK_BYTES: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=patterns");
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.ends_with("windows-msvc") {
        println!("cargo::rustc-link-arg=/STACK:{MAIN_STACK_BYTES}");
    } else if target.contains("windows-gnu") {
        println!("cargo::rustc-link-arg=-Wl,--stack,{MAIN_STACK_BYTES}");
    }
}
