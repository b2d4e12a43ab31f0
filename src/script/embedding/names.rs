//! The names by which closures and function pointers are found.

/// How Rhai's names for closures begin.
pub const CLOSURE_PREFIX: &str = "anon$";
/// In a bound function pointer, this comes between the function's name and its script's number.
pub const BINDING_MARK: &str = "__of_script_";

/// The name of the function that a pointer names, as the script wrote it.
pub fn unbound_name(pointer: &str) -> &str {
    pointer.split_once(BINDING_MARK).map_or(pointer, |(name, _)| name)
}
