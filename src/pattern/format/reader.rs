//! The settings with which pattern files are read. `read.rs` has the methods that read.

use super::{Format, PictureOptions};
use crate::pattern::Board;
use crate::rule::{Rule, RuleResolver};

/// Reads pattern files. What is set here overrides what a file says.
#[derive(Clone)]
pub struct Reader<'a> {
    pub rules: &'a dyn RuleResolver,
    /// The rules that came with the pattern, in its archive. They win over all in `rules`.
    pub own_rules: Option<&'a dyn RuleResolver>,
    pub rule: Option<Rule>,
    pub board: Option<Board>,
    pub format: Option<Format>,
    /// The rule for a file that holds only cells, in place of Life.
    pub default_rule: Option<Rule>,
    /// The board for such a file, if it is a grid of just that size or the rule fills the plane.
    pub default_board: Option<Board>,
    pub picture: PictureOptions,
}

impl<'a> Reader<'a> {
    /// A reader that overrides nothing, and looks up named rules in `rules`.
    pub fn new(rules: &'a dyn RuleResolver) -> Self {
        Self {
            rules,
            own_rules: None,
            rule: None,
            board: None,
            format: None,
            picture: PictureOptions::default(),
            default_rule: None,
            default_board: None,
        }
    }
}
