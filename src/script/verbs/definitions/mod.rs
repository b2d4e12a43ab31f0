//! What scripts define: menus, keys, themes, help and named rules.

pub mod interface;
pub mod keyed_list;
pub mod menus;
pub mod rules;
pub mod themes;
