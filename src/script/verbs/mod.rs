//! The functions that scripts can call, a file for each group. To add one, call [`Verbs::add`] in
//! its group, then run `UPDATE_DOCS=1 cargo test reference`.

mod analysis;
mod arguments;
mod cells;
pub mod challenge;
mod charts;
pub mod context;
mod debugging;
pub mod definitions;
mod dialogs;
mod editing;
mod editors;
pub mod files;
mod gallery;
mod game;
mod grids;
mod kept;
mod language;
mod menus;
mod numbers;
mod open_games;
mod options;
mod patterns;
mod pictures;
mod places;
mod prose;
mod random;
pub mod record;
pub mod registry;
mod rule_cell;
pub mod rule_lookup;
pub mod rule_origin;
mod rule_states;
pub mod rule_tracing;
mod rules;
pub mod stamps;
mod statistics;
mod tables;
mod teaching;
mod view;
mod watchable;
mod windows;

use self::registry::Verbs;

pub fn register(verbs: &mut Verbs) {
    cells::register(verbs);
    game::register(verbs);
    rules::register(verbs);
    patterns::register(verbs);
    files::register(verbs);
    verbs.group("Data");
    grids::register(verbs);
    tables::register(verbs);
    statistics::register(verbs);
    numbers::register(verbs);
    charts::register(verbs);
    pictures::register(verbs);
    analysis::register(verbs);
    menus::register(verbs);
    dialogs::register(verbs);
    view::register(verbs);
    editing::register(verbs);
    windows::register(verbs);
    places::register(verbs);
    editors::register(verbs);
    kept::register(verbs);
    open_games::register(verbs);
    teaching::register(verbs);
    challenge::register(verbs);
    debugging::register(verbs);
    language::register(verbs);
    random::register(verbs);
}
