//! The functions that scripts can call, a file for each group. To add one, call [`Verbs::add`] in
//! its group, then run `UPDATE_DOCS=1 cargo test reference`.

mod analysis;
mod cells;
pub mod definitions;
mod dialogs;
mod editing;
mod files;
mod game;
mod guards;
mod json;
mod kept;
mod language;
mod menus;
mod patterns;
mod places;
mod prose;
mod random;
pub mod record;
mod rules;
mod stamps;
mod teaching;
mod view;
mod windows;

use crate::script::embedding::registry::Verbs;

pub fn register(verbs: &mut Verbs) {
    cells::register(verbs);
    game::register(verbs);
    rules::register(verbs);
    patterns::register(verbs);
    files::register(verbs);
    analysis::register(verbs);
    menus::register(verbs);
    dialogs::register(verbs);
    view::register(verbs);
    editing::register(verbs);
    windows::register(verbs);
    places::register(verbs);
    kept::register(verbs);
    teaching::register(verbs);
    language::register(verbs);
    random::register(verbs);
    guards::register(verbs);
    json::register(verbs);
    crate::script::compiler::comparisons::register(verbs);
}
