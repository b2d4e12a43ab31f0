//! The menus and keys that scripts define.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rhai::Dynamic;

use super::command_words::WordCommands;
use super::removals::{Removals, plain_label};
use super::screen_caller::ScreenCaller;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::error::ScriptError;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::describe;
use crate::sys::did_you_mean;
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

    /// Changes its serial number, and those of all the items in it.
    fn renumber(&mut self, change: &impl Fn(u64) -> u64) {
        self.serial = change(self.serial);
        if let Content::Items(items) = &mut self.content {
            items.items.iter_mut().for_each(|item| item.renumber(change));
        }
    }

    /// The items in it, unless a closure makes them.
    fn fixed_items(&self) -> &[Item] {
        match &self.content {
            Content::Items(items) => &items.items,
            _ => &[],
        }
    }

    /// Its keys for one kind of window, and those of the items in it, each with its serial number.
    fn window_keys(&self) -> Vec<(ScopedKey, u64)> {
        let kind = match self.content {
            Content::Handler(Handler::Screen(action)) => action.window_kind(),
            _ => None,
        };
        let own =
            self.keys.iter().filter(|_| kind.is_some()).map(|&key| ((kind, key), self.serial));
        own.chain(self.fixed_items().iter().flat_map(Self::window_keys)).collect()
    }

    /// Its keys, and those of the items in it.
    fn all_keys(&self) -> Vec<Key> {
        self.keys
            .iter()
            .copied()
            .chain(self.fixed_items().iter().flat_map(Self::all_keys))
            .collect()
    }
}

/// The menus, keys and commands that are defined.
#[derive(Clone, Default)]
pub struct Controls {
    pads: ItemList,
    keys: BTreeMap<ScopedKey, (Handler, String, u64)>,
    removals: Removals,
    pub commands: WordCommands,
    serial: u64,
}

impl Controls {
    pub fn add_menu(&mut self, mut pad: Item) {
        self.serial += 1;
        pad.renumber(&|_| self.serial);
        self.pads.merge(vec![pad]);
    }

    pub fn bind(&mut self, key: Key, handler: Handler, description: String) {
        self.serial += 1;
        let kind = handler.command(CommandId::Key(key)).window_kind();
        self.keys.insert((kind, key), (handler, description, self.serial));
    }

    pub fn unbind(&mut self, key: Key) {
        self.serial += 1;
        self.removals.add_key(key, self.serial);
    }

    /// Takes away the item at a path that [`Controls::locate`] gave.
    pub fn remove(&mut self, path: Vec<String>) {
        self.serial += 1;
        self.removals.add_item(path, self.serial);
    }

    /// The path of the item with this label, in the menu that `menus` lead to or in a submenu of it.
    /// Whatever lies in a menu that a closure makes is taken on trust.
    pub fn locate(&self, menus: &[String], label: &str) -> ScriptResult<Vec<String>> {
        let missing = |what: String, label: &str, items: &[Item]| {
            let labels: Vec<_> = items.iter().map(|item| without_marks(&item.label)).collect();
            let hint = did_you_mean(label, labels.iter().map(|it| it.trim_end_matches('.')));
            format!("removeItem: {what} \"{label}\". {}", hint.unwrap_or_default())
                .trim_end()
                .to_owned()
        };
        let mut path: Vec<_> = menus.iter().map(|menu| plain_label(menu)).collect();
        let mut items = &self.pads.items[..];
        for menu in menus {
            let found = items.iter().find(|item| plain_label(&item.label) == plain_label(menu));
            let found = found.ok_or_else(|| missing("there is no menu".into(), menu, items))?;
            if matches!(found.content, Content::Builder(_)) {
                path.push(plain_label(label));
                return Ok(path);
            }
            items = found.fixed_items();
        }
        let owner = menus.last().map_or("the menu bar".into(), |menu| without_marks(menu));
        let rest = path_to(items, &plain_label(label));
        path.extend(rest.ok_or_else(|| missing(format!("{owner} has no item"), label, items))?);
        Ok(path)
    }

    /// Defines all that `later` holds, after what this holds.
    pub fn extend(&mut self, mut later: Controls) {
        let offset = self.serial;
        later.pads.items.iter_mut().for_each(|pad| pad.renumber(&|serial| serial + offset));
        self.pads.merge(later.pads.items);
        later.keys.values_mut().for_each(|(.., serial)| *serial += offset);
        self.keys.extend(later.keys);
        self.removals.extend(later.removals, offset);
        self.commands.extend(&later.commands);
        self.serial += later.serial;
    }
}

/// The plain labels down to the item with this one, which is looked for in `items` and then in
/// their submenus.
fn path_to(items: &[Item], label: &str) -> Option<Vec<String>> {
    if items.iter().any(|item| !item.is_separator() && plain_label(&item.label) == label) {
        return Some(vec![label.into()]);
    }
    items.iter().find_map(|item| {
        let rest = path_to(item.fixed_items(), label)?;
        Some([vec![plain_label(&item.label)], rest].concat())
    })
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
                items[place].serial = item.serial;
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
    removals: &'a Removals,
    removed_keys: BTreeSet<Key>,
    /// An earlier binding of one of these goes with the item that had taken its place.
    removed_window_keys: BTreeMap<ScopedKey, u64>,
    path: Vec<(String, usize)>,
    bindings: BTreeMap<ScopedKey, (Binding, u64)>,
    errors: Vec<ScriptError>,
}

impl MenuBuilder<'_> {
    fn items(&mut self, items: &[Item]) -> Vec<MenuItem> {
        let mut shown: Vec<MenuItem> = Vec::new();
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for item in items {
            if is_removed(item, &self.path, self.removals) {
                self.removed_keys.extend(item.all_keys());
                self.removed_window_keys.extend(item.window_keys());
            } else if !item.is_separator()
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
        if self.removals.hides_key(key, serial) {
            self.removed_keys.insert(key);
            return;
        }
        let key = (binding.command.window_kind(), key);
        let is_removed = self.removed_window_keys.get(&key).is_some_and(|&item| serial < item);
        if !is_removed && self.bindings.get(&key).is_none_or(|(_, other)| *other <= serial) {
            self.bindings.insert(key, (binding, serial));
        }
    }
}

/// Whether a script has taken away an item of the menu at `path`.
fn is_removed(item: &Item, path: &[(String, usize)], removals: &Removals) -> bool {
    let labels = path.iter().map(|(label, _)| label.as_str()).chain([item.label.as_str()]);
    removals.hides_item(labels, item.serial)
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
        let mut builder = MenuBuilder {
            caller,
            removals: &self.removals,
            removed_keys: BTreeSet::new(),
            removed_window_keys: BTreeMap::new(),
            path: Vec::new(),
            bindings: BTreeMap::new(),
            errors: Vec::new(),
        };
        let mut pads = builder.items(&self.pads.items);
        for ((_, key), (handler, description, serial)) in self.keys {
            builder.bind(
                key,
                Binding { command: handler.command(CommandId::Key(key)), description },
                serial,
            );
        }
        drop_lost_keys(&mut pads, &builder.bindings);
        let mut menus = Menus { pads, removed_keys: builder.removed_keys, ..Menus::default() };
        for ((kind, key), (binding, _)) in builder.bindings {
            menus.removed_keys.remove(&key);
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
                let bound = self.keys.get(&(None, *key));
                let bound = bound.filter(|(.., serial)| !self.removals.hides_key(*key, *serial));
                return Ok(bound.map(|(handler, ..)| handler.clone()));
            }
            CommandId::Item(path) => path,
        };
        let mut items = self.pads.items.clone();
        for (depth, (label, same_label)) in path.iter().enumerate() {
            items.retain(|item| !is_removed(item, &path[..depth], &self.removals));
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
    items.iter_mut().for_each(|made| made.renumber(&|_| item.serial));
    Ok(items)
}
