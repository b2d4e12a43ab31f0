//! The menus and keys that scripts define.

use std::collections::{BTreeMap, HashMap};

use rhai::Dynamic;

use super::screen_caller::ScreenCaller;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::error::ScriptError;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::describe;
use crate::ui_model::{
    Binding, CommandId, Key, MenuAction, MenuItem, MenuKind, Menus, ScreenAction, WindowKind,
    without_marks,
};

/// The deepest nesting of menus, which ends a submenu whose closure makes itself again.
const MAX_DEPTH: usize = 12;
/// What errors call an item or a pad.
const ROLE: &str = "menu item";

/// A key, with the kind of window that its binding is confined to.
type ScopedKey = (Option<WindowKind>, Key);

/// What an item or a key does.
#[derive(Clone)]
pub enum Handler {
    Closure(Callback),
    Screen(ScreenAction),
}

/// A menu item as a script makes it.
#[derive(Clone)]
pub struct Item {
    pub label: String,
    pub keys: Vec<Key>,
    pub checked: Option<Condition>,
    pub enabled: Condition,
    pub help: Option<String>,
    pub content: Content,
    /// Of two definitions of a key, the later one counts.
    pub serial: u64,
}

#[derive(Clone)]
pub enum Condition {
    Fixed(bool),
    Closure(Callback),
}

#[derive(Clone)]
pub enum Content {
    Handler(Handler),
    Items(ItemList),
    /// A closure that gives the items afresh each time.
    Builder(Callback),
    Separator,
}

impl Item {
    pub fn new(label: String, content: Content) -> Self {
        let enabled = Condition::Fixed(true);
        Self { label, keys: Vec::new(), checked: None, enabled, help: None, content, serial: 0 }
    }

    fn is_separator(&self) -> bool {
        matches!(self.content, Content::Separator)
    }

    fn set_serial(&mut self, serial: u64) {
        self.serial = serial;
        if let Content::Items(items) = &mut self.content {
            items.items.iter_mut().for_each(|item| item.set_serial(serial));
        }
    }
}

/// The menus and keys that are defined.
#[derive(Clone, Default)]
pub struct Controls {
    pads: ItemList,
    keys: BTreeMap<ScopedKey, (Handler, String, u64)>,
    serial: u64,
}

impl Controls {
    pub fn add_menu(&mut self, mut pad: Item) {
        self.serial += 1;
        pad.set_serial(self.serial);
        self.pads.merge(vec![pad]);
    }

    pub fn bind(&mut self, key: Key, handler: Handler, description: String) {
        self.serial += 1;
        let kind = handler.command(CommandId::Key(key)).window_kind();
        self.keys.insert((kind, key), (handler, description, self.serial));
    }

    /// Defines all that `later` holds, after what this holds.
    pub fn extend(&mut self, later: Controls) {
        later.pads.items.into_iter().for_each(|pad| self.add_menu(pad));
        for ((_, key), (handler, description, _)) in later.keys {
            self.bind(key, handler, description);
        }
    }
}

/// The items of one menu.
#[derive(Clone, Default)]
pub struct ItemList {
    items: Vec<Item>,
    /// The first place of each label, without marks or case, among the first `indexed` items.
    places: HashMap<String, usize>,
    indexed: usize,
}

impl From<Vec<Item>> for ItemList {
    fn from(items: Vec<Item>) -> Self {
        Self { items, ..Self::default() }
    }
}

impl ItemList {
    /// An item takes the place of an old one with its label, so a script can be run twice.
    fn merge(&mut self, added: Vec<Item>) {
        let Self { items, places, indexed } = self;
        let plain = |item: &Item| without_marks(&item.label).to_lowercase();
        for (place, item) in items.iter().enumerate().skip(*indexed) {
            if !item.is_separator() {
                places.entry(plain(item)).or_insert(place);
            }
        }
        *indexed = items.len();
        let mut separator = None;
        for item in added {
            if item.is_separator() {
                separator = Some(item);
            } else if let Some(&place) = places.get(&plain(&item)) {
                separator = None;
                match (&mut items[place].content, item) {
                    (Content::Items(within), Item { content: Content::Items(more), .. }) => {
                        within.merge(more.items)
                    }
                    (_, item) => items[place] = item,
                }
            } else {
                items.extend(separator.take().into_iter().chain([item]));
            }
        }
        items.extend(separator.filter(|_| !items.last().is_some_and(Item::is_separator)));
    }
}

/// One pass over the menus.
struct MenuBuilder<'a> {
    caller: &'a ScreenCaller<'a>,
    path: Vec<(String, usize)>,
    bindings: BTreeMap<ScopedKey, (Binding, u64)>,
    errors: Vec<ScriptError>,
}

impl MenuBuilder<'_> {
    fn items(&mut self, items: &[Item]) -> Vec<MenuItem> {
        let mut shown: Vec<MenuItem> = Vec::new();
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for item in items {
            if !item.is_separator()
                || shown.last().is_some_and(|last| last.kind != MenuKind::Separator)
            {
                let same_label = counts.entry(&item.label).or_default();
                self.path.push((item.label.clone(), *same_label));
                *same_label += 1;
                shown.push(self.item(item));
                self.path.pop();
            }
        }
        shown.pop_if(|last| last.kind == MenuKind::Separator);
        shown
    }

    fn item(&mut self, item: &Item) -> MenuItem {
        let (caller, depth) = (self.caller, self.path.len());
        let state = caller.interpreter.enter(|| {
            let checked =
                item.checked.as_ref().map(|checked| holds(caller, checked, item)).transpose()?;
            Ok((checked, holds(caller, &item.enabled, item)?, children(caller, item, depth)?))
        });
        let (checked, enabled, children) =
            state.map_err(|error| self.errors.push(error)).unwrap_or_default();
        let kind = match &item.content {
            Content::Handler(handler) => {
                let command = handler.command(CommandId::Item(self.path.clone()));
                for &key in &item.keys {
                    self.bind(
                        key,
                        Binding { command: command.clone(), description: item.label.clone() },
                        item.serial,
                    );
                }
                MenuKind::Command(command)
            }
            Content::Separator => MenuKind::Separator,
            Content::Items(_) | Content::Builder(_) => MenuKind::Submenu(self.items(&children)),
        };
        let enabled =
            enabled && kind != MenuKind::Separator && kind != MenuKind::Submenu(Vec::new());
        let Item { label, keys, help, .. } = item;
        MenuItem {
            label: label.clone(),
            keys: keys.clone(),
            checked,
            enabled,
            help: help.clone(),
            kind,
        }
    }

    fn bind(&mut self, key: Key, binding: Binding, serial: u64) {
        let key = (binding.command.window_kind(), key);
        if self.bindings.get(&key).is_none_or(|(_, other)| *other <= serial) {
            self.bindings.insert(key, (binding, serial));
        }
    }
}

impl Handler {
    fn command(&self, id: CommandId) -> MenuAction {
        match self {
            Handler::Closure(_) => MenuAction::Script(id),
            Handler::Screen(action) => MenuAction::Screen(*action),
        }
    }
}

fn drop_lost_keys(items: &mut [MenuItem], bindings: &BTreeMap<ScopedKey, (Binding, u64)>) {
    for item in items {
        match &mut item.kind {
            MenuKind::Command(command) => item.keys.retain(|key| {
                let bound = bindings.get(&(command.window_kind(), *key));
                bound.is_some_and(|(bound, _)| bound.command == *command)
            }),
            MenuKind::Submenu(items) => drop_lost_keys(items, bindings),
            MenuKind::Separator => {}
        }
    }
}

impl Controls {
    /// Asks every closure that decides how the menus look.
    pub fn menus(self, caller: &ScreenCaller) -> (Menus, Vec<ScriptError>) {
        let mut builder =
            MenuBuilder { caller, path: Vec::new(), bindings: BTreeMap::new(), errors: Vec::new() };
        let mut pads = builder.items(&self.pads.items);
        for ((_, key), (handler, description, serial)) in self.keys {
            builder.bind(
                key,
                Binding { command: handler.command(CommandId::Key(key)), description },
                serial,
            );
        }
        drop_lost_keys(&mut pads, &builder.bindings);
        let mut menus = Menus { pads, ..Menus::default() };
        for ((kind, key), (binding, _)) in builder.bindings {
            match kind {
                Some(kind) => menus.window_bindings.insert((kind, key), binding),
                None => menus.bindings.insert(key, binding),
            };
        }
        builder.errors.dedup();
        (menus, builder.errors)
    }

    /// What an item or a key does. `None` if it is disabled or has gone.
    pub fn handler(&self, caller: &ScreenCaller, id: &CommandId) -> ScriptResult<Option<Handler>> {
        let path = match id {
            CommandId::Key(key) => {
                return Ok(self.keys.get(&(None, *key)).map(|bound| bound.0.clone()));
            }
            CommandId::Item(path) => path,
        };
        let mut items = self.pads.items.clone();
        for (depth, (label, same_label)) in path.iter().enumerate() {
            let found = items.into_iter().filter(|item| item.label == *label).nth(*same_label);
            let Some(item) = found else { break };
            if !holds(caller, &item.enabled, &item)? {
                break;
            }
            if let Content::Handler(handler) = item.content {
                return Ok(Some(handler));
            }
            items = children(caller, &item, depth)?;
        }
        Ok(None)
    }
}

fn holds(caller: &ScreenCaller, condition: &Condition, item: &Item) -> ScriptResult<bool> {
    match condition {
        Condition::Fixed(holds) => Ok(*holds),
        Condition::Closure(callback) => {
            callback.truth_of(&caller.call(callback, ROLE, &without_marks(&item.label))?)
        }
    }
}

fn children(caller: &ScreenCaller, item: &Item, depth: usize) -> ScriptResult<Vec<Item>> {
    let builder = match &item.content {
        Content::Items(items) => return Ok(items.items.clone()),
        Content::Builder(builder) if depth < MAX_DEPTH => builder,
        Content::Builder(builder) => {
            let cause = format!("menus can be nested only {MAX_DEPTH} deep");
            return Err(caller.give_up(builder, ROLE, &without_marks(&item.label), &cause));
        }
        _ => return Ok(Vec::new()),
    };
    let refuse = |value: Dynamic| {
        builder.error(format!(
            "a menu's closure must give an array of items, not {}",
            describe(&value)
        ))
    };
    let made = caller.call(builder, ROLE, &without_marks(&item.label))?;
    let values = made.try_cast_result::<rhai::Array>().map_err(refuse)?;
    let mut items: Vec<Item> = values
        .into_iter()
        .map(|value| value.flatten().try_cast_result().map_err(refuse))
        .collect::<ScriptResult<_>>()?;
    items.iter_mut().for_each(|made| made.set_serial(item.serial));
    Ok(items)
}
