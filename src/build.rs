//! Rebuilds the binary when a bundled script or pattern is added or removed.

fn main() {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=patterns");
}
