//! Verbs for the screen's windows, and for handing control to the user.

use rhai::{Dynamic, Map};

use super::patterns::Pattern;

use crate::pattern::Count;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::error::ScriptResult;
use crate::script::embedding::registry::Verbs;
use crate::script::embedding::values::{Argument, FromScript, Several, Shown, map};
use crate::script::runtime::{Phase, Runtime};
use crate::script::verbs::definitions::interface::{PanelActions, Wording};
use crate::script::verbs::definitions::menus::{Content, Handler, Item};
use crate::ui_model::{
    BrowserEntry, Catalog, Dialog, Field, Key, Page, Panel, PreviewSource, ScreenAction, Tone,
    without_marks,
};

pub fn register(verbs: &mut Verbs) {
    verbs.group("Windows");
    verbs.add(
        "showText(title, text)",
        "Shows text in a window until the user closes it. A line that starts with `# ` is a \
         heading. Without a screen, it is printed.",
        |runtime: &Runtime, title: String, Shown(text)| {
            runtime.asking(|| match runtime.host().screen() {
                Some(screen) => screen.show_text(Page { title, text }),
                None => runtime.host().print(&text),
            })
        },
    );
    verbs.add(
        "browse(title, entries, [buttons])",
        "Lets the user search an array of maps, each with a `label` and perhaps a `description` \
         and a `pattern` or `file` to preview. It gives a map with the `index` and the `button`, \
         or `()`.",
        browse,
    );
    verbs.add(
        "panel(title, text, [buttons], [rows])",
        "Shows a window beside the board and goes on. Buttons and rows are arrays of `item(label, \
         closure)`. A button's hot key works on the board too, and a row's closure runs when the \
         user comes to it.",
        |runtime: &Runtime,
         title: String,
         Shown(text),
         buttons: Option<Vec<Item>>,
         rows: Option<Vec<Item>>| {
            let ((buttons, button_actions), (rows, row_actions)) =
                (actions(buttons)?, actions(rows)?);
            if let Some(screen) = runtime.host().screen() {
                runtime.definitions().screen.panel =
                    Some(PanelActions { rows: row_actions, buttons: button_actions });
                screen.set_panel(Some(Panel { page: Page { title, text }, rows, buttons }));
            }
            Ok(())
        },
    );
    verbs.add(
        "hasPanel()",
        "Whether a panel is open. The user may have closed it.",
        |runtime: &Runtime| Ok(runtime.definitions().screen.panel.is_some()),
    );
    verbs.add("closePanel()", "Closes it.", |runtime: &Runtime| {
        runtime.close_panel();
        Ok(())
    });
    verbs.add(
        "waitFor(closure)",
        "Lets the user play on until the closure gives true. Esc, on a paused game with nothing \
         else to cancel, stops the script. Without a screen, the game advances until then.",
        wait_for,
    );
    verbs.add(
        "perform(action)",
        "Does one of the screen's own actions, as `bindKey` names them.",
        |runtime: &Runtime, action: ScreenAction| {
            runtime.host().screen().inspect(|screen| screen.perform(action));
            Ok(())
        },
    );
    register_guidance(verbs);
}

fn register_guidance(verbs: &mut Verbs) {
    verbs.add(
        "statusHint(key, text)",
        "Suggests a key on the status line, where a click presses it. The first hints get the \
         room. A closure may give the text, and `\"\"` hides the hint.",
        |runtime: &Runtime, key: Key, label: Wording| {
            runtime.define_guidance(|guidance| guidance.add_hint(key, label.clone()));
            Ok(())
        },
    );
    verbs.add(
        "helpTopic(title, text, [contexts])",
        "Adds a page to the help; a closure may give the text. F1 opens it from these contexts: \
         `board`, `selection`, `stamp`, `menu`, `command`, `files`, `browser`, and `dialog` or \
         `panel`, which may go on with `:` and the start of a title.",
        |runtime: &Runtime, title: String, text: Wording, contexts: Option<Several<String>>| {
            let contexts = contexts.map_or_else(Vec::new, |Several(all)| all);
            runtime.define_guidance(|all| {
                all.add_topic(title.clone(), text.clone(), contexts.clone())
            });
            Ok(())
        },
    );
    verbs.add(
        "keyBindings()",
        "Every key that is bound, as maps with a `key` and a `description`.",
        |runtime: &Runtime| {
            let describe = |(key, binding): (Key, crate::ui_model::Binding)| {
                map([
                    ("key", key.to_string().into()),
                    ("description", without_marks(&binding.description).into()),
                ])
            };
            Ok(runtime.menus().0.bindings.into_iter().map(describe).collect::<Vec<_>>())
        },
    );
}

/// The labels and the closures of some items.
fn actions(items: Option<Vec<Item>>) -> ScriptResult<(Vec<String>, Vec<Callback>)> {
    let action = |item: Item| match item.content {
        Content::Handler(Handler::Closure(callback)) => Ok((item.label, callback)),
        _ => Err("a panel takes only items with closures".into()),
    };
    items.into_iter().flatten().map(action).collect()
}

fn browse(
    runtime: &Runtime,
    title: String,
    entries: Vec<BrowserEntry>,
    buttons: Option<Vec<String>>,
) -> ScriptResult<Option<Map>> {
    let buttons =
        buttons.filter(|buttons| !buttons.is_empty()).unwrap_or_else(|| vec!["OK".into()]);
    let choice = runtime.asking(|| match runtime.host().screen() {
        Some(screen) => screen.browse(Catalog { title, entries, buttons: buttons.clone() }),
        None if entries.is_empty() => None,
        None => {
            let list = Field::List {
                label: String::new(),
                options: entries.into_iter().map(|entry| entry.label).collect(),
                chosen: 0,
            };
            let answers = runtime.host().dialog(&Dialog {
                title,
                tone: Tone::Plain,
                fields: vec![list],
                buttons: buttons.clone(),
                cancel: None,
                escape: None,
            })?;
            let [Field::List { chosen, .. }] = answers.fields[..] else { return None };
            Some((chosen, answers.button))
        }
    })?;
    Ok(choice.map(|(index, button)| {
        map([("index", (index as i64).into()), ("button", without_marks(&buttons[button]).into())])
    }))
}

fn wait_for(runtime: &Runtime, condition: Callback) -> ScriptResult {
    drop(runtime.game()?);
    if runtime.phase() != Phase::Playing {
        return Err("a hook cannot wait for the user".into());
    }
    let Some(screen) = runtime.host().screen() else {
        while !condition.test(runtime)? {
            super::game::generate(runtime, &Count::from(1u8))?;
        }
        return Ok(());
    };
    let mut verdict = Ok(false);
    runtime.waiting(|| {
        screen.play_until(&mut || {
            verdict = condition.test(runtime);
            !matches!(verdict, Ok(false))
        });
    });
    verdict?;
    runtime.check_interrupt()
}

impl FromScript for BrowserEntry {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let mut entry = Map::from_script(value, argument)?;
        let mut take = |name: &str| entry.remove(name).unwrap_or(Dynamic::UNIT);
        let named = |name| Argument { name, ..*argument };
        let file = Option::from_script(take("file"), &named("file"))?.map(PreviewSource::File);
        let pattern = Option::<Pattern>::from_script(take("pattern"), &named("pattern"))?;
        let position = pattern.map(|pattern| pattern.alone(argument.runtime)).transpose()?;
        Ok(BrowserEntry {
            label: String::from_script(take("label"), &named("label"))?,
            description: Option::from_script(take("description"), &named("description"))?
                .unwrap_or_default(),
            preview_source: position
                .map(|position| PreviewSource::Position(Box::new(position)))
                .or(file),
        })
    }
}

impl FromScript for ScreenAction {
    const TYPE: &'static str = "string";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let name = String::from_script(value, argument)?;
        Ok(Self::named(&name).ok_or_else(|| {
            format!("the screen has no action \"{name}\"; it has {}", Self::NAMES)
        })?)
    }
}
