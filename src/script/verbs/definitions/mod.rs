//! What scripts define: menus, keys, themes, help, named rules and notations.

pub mod command_words;
pub mod interface;
pub mod keyed_list;
pub mod menus;
pub mod notations;
pub mod removals;
pub mod rule_files;
pub mod rules;
pub mod screen_caller;
pub mod themes;

use self::interface::ScreenDefinitions;
use self::menus::Controls;
use self::notations::Notations;
use self::rules::Rules;
use self::screen_caller::DroppedClosures;

/// What scripts have defined. A reload builds it afresh.
#[derive(Clone, Default)]
pub struct Definitions {
    pub controls: Controls,
    /// The menus and keys that no script of every start has defined.
    pub late_controls: Controls,
    pub rules: Rules,
    pub notations: Notations,
    pub screen: ScreenDefinitions,
    pub dropped_closures: DroppedClosures,
}

impl Definitions {
    /// Keeps, across a reload, what did not come from the scripts of every start.
    pub fn inherit(&mut self, old: Definitions) {
        self.controls.extend(old.late_controls.clone());
        self.late_controls = old.late_controls;
        self.rules.inherit(old.rules);
        self.notations.inherit(old.notations);
        self.screen.inherit(old.screen);
    }
}
