//! Verbs that build menus, bind keys and define commands.

use rhai::Dynamic;

use super::arguments::{Argument, FromScript, OneOrMany};
use super::context::Context;
use super::definitions::command_words::WordCommand;
use super::definitions::menus::{Condition, Content, Handler, Item};
use super::registry::Verbs;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::IntoScript;
use crate::ui_model::Key;

pub fn register(verbs: &mut Verbs) {
    verbs.group("Menus and keys");
    verbs.engine.register_type_with_name::<Item>("Item");
    verbs.add(
        "menu(label, items)",
        "Adds a pad to the menu bar, or adds items to the pad with this label. An item replaces \
         one with the same label. In a label, `&` marks the hot key.",
        |context: &Context, label: String, content: Content| {
            let pad = Item::new(label, content);
            context.define_controls(|controls| controls.add_menu(pad.clone()));
            Ok(())
        },
    );
    verbs.add(
        "item(label, action)",
        "A menu item. The action is a closure, or the name of something that the screen does \
         itself.",
        |_: &Context, label: String, action: Handler| {
            Ok(Item::new(label, Content::Handler(action)))
        },
    );
    verbs.add(
        "item(label, key, action)",
        "An item with a key such as `\"Ctrl+G\"`, or an array of keys of which the first is shown.",
        |_: &Context, label: String, OneOrMany(keys), action: Handler| {
            Ok(Item { keys, ..Item::new(label, Content::Handler(action)) })
        },
    );
    verbs.add(
        "item.checked(closure)",
        "The item with a tick while the closure gives true.",
        |_: &Context, item: Item, checked: Condition| Ok(Item { checked: Some(checked), ..item }),
    );
    verbs.add(
        "item.enabled(closure)",
        "The item, which can be chosen only while the closure gives true.",
        |_: &Context, item: Item, enabled: Condition| Ok(Item { enabled, ..item }),
    );
    verbs.add(
        "item.help(text)",
        "The item with a line that explains it.",
        |_: &Context, item: Item, text: String| Ok(Item { help: Some(text), ..item }),
    );
    verbs.add(
        "submenu(label, items)",
        "An item that opens an array of items, or those that a closure gives each time.",
        |_: &Context, label: String, content: Content| Ok(Item::new(label, content)),
    );
    verbs.add("separator()", "A line between groups of items.", |_: &Context| {
        Ok(Item::new(String::new(), Content::Separator))
    });
    verbs.add(
        "bindKey(key, action, [description])",
        "Gives an action to a key, or to an array of keys. The latest binding of a key counts.",
        |context: &Context,
         OneOrMany::<Key>(keys),
         action: Handler,
         description: Option<String>| {
            let description = description.unwrap_or_default();
            for key in keys {
                context.define_controls(|all| all.bind(key, action.clone(), description.clone()));
            }
            Ok(())
        },
    );
    verbs.add(
        "removeItem(pad, label)",
        "Takes an item and its keys out of a pad or its submenus. `&`, letter case and closing dots \
         do not matter. An array of labels as `pad` leads to one submenu.",
        |context: &Context, OneOrMany::<String>(menus), label: String| {
            let path = context.definitions().controls.locate(&menus, &label)?;
            context.define_controls(|controls| controls.remove(path.clone()));
            Ok(())
        },
    );
    verbs.add(
        "unbindKey(key)",
        "Takes away what a key, or an array of keys, does in every window. Its menu item stays.",
        |context: &Context, OneOrMany::<Key>(keys)| {
            context.define_controls(|controls| keys.iter().for_each(|&key| controls.unbind(key)));
            Ok(())
        },
    );
    verbs.add(
        "defineCommand(usage, closure)",
        "Gives the Command window a command in FoxPro's style, such as `\"QUIT\"`, `\"DO name\"` or \
         `\"HELP [topic]\"`. If the usage ends in a word in lower case, the closure gets the rest of \
         the line, without quotes, and with the home folder for a `~/` at its start.",
        |context: &Context, usage: String, action: Callback| {
            let command = WordCommand::new(usage, action)?;
            context.define_controls(|controls| controls.commands.add(command.clone()));
            Ok(())
        },
    );
}

impl FromScript for Item {
    const TYPE: &'static str = "Item";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        argument.cast(value, "made by item, submenu or separator")
    }
}

impl IntoScript for Item {
    const TYPE: &'static str = "Item";

    fn into_script(self) -> Dynamic {
        Dynamic::from(self)
    }
}

impl FromScript for Handler {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        match value.is_string() {
            true => FromScript::from_script(value, argument).map(Handler::Screen),
            false => Callback::from_script(value, argument).map(Handler::Closure),
        }
    }
}

impl FromScript for Condition {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        value
            .as_bool()
            .map(Condition::Fixed)
            .or_else(|_| Callback::from_script(value, argument).map(Condition::Closure))
    }
}

impl FromScript for Content {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        match value.is_fnptr() {
            true => Callback::from_script(value, argument).map(Content::Builder),
            false => Vec::from_script(value, argument).map(|items| Content::Items(items.into())),
        }
    }
}
