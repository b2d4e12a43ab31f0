//! Verbs for the screen's windows, and for handing control to the user.

use rhai::{Dynamic, Map};

use super::patterns::Pattern;

use super::arguments::{Argument, AsText, FromScript, OneOrMany};
use super::context::Context;
use super::definitions::interface::{PanelActions, TextSource};
use super::definitions::menus::{Content, Handler, Item};
use super::registry::Verbs;
use crate::pattern::Count;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::phase::Phase;
use crate::script::embedding::values::map;
use crate::ui_model::{
    BrowserEntry, Catalog, Dialog, Field, Key, Page, Panel, PreviewSource, ScreenAction, Tone,
    WindowKind, without_marks,
};

pub fn register(verbs: &mut Verbs) {
    verbs.group("Windows");
    verbs.add(
        "showText(title, text)",
        "Shows text in a window until the user closes it. A line that starts with `# ` is a \
         heading. Without a screen, it is printed.",
        |context: &Context, title: String, AsText(text)| {
            context.asking(|| match context.host().screen() {
                Some(screen) => screen.show_text(Page { title, text }),
                None => context.host().print(&text),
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
        |context: &Context,
         title: String,
         AsText(text),
         buttons: Option<Vec<Item>>,
         rows: Option<Vec<Item>>| {
            set_panel(context, Page { title, text }, [buttons, rows], false)
        },
    );
    verbs.add(
        "updatePanel(title, text, [buttons], [rows])",
        "Renews the contents of the panel, if it is still open. The chosen row and the focus stay.",
        |context: &Context,
         title: String,
         AsText(text),
         buttons: Option<Vec<Item>>,
         rows: Option<Vec<Item>>| {
            if context.definitions().screen.panel.is_none() {
                return Ok(());
            }
            set_panel(context, Page { title, text }, [buttons, rows], true)
        },
    );
    verbs.add(
        "hasPanel()",
        "Whether a panel is open. The user may have closed it.",
        |context: &Context| Ok(context.definitions().screen.panel.is_some()),
    );
    verbs.add("closePanel()", "Closes it.", |context: &Context| {
        context.close_panel();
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
        |context: &Context, action: ScreenAction| {
            context.host().screen().inspect(|screen| screen.perform(action));
            Ok(())
        },
    );
    register_guidance(verbs);
}

fn set_panel(
    context: &Context,
    page: Page,
    [buttons, rows]: [Option<Vec<Item>>; 2],
    is_update: bool,
) -> ScriptResult {
    let ((buttons, button_actions), (rows, row_actions)) = (actions(buttons)?, actions(rows)?);
    if let Some(screen) = context.host().screen() {
        context.definitions().screen.panel =
            Some(PanelActions { rows: row_actions, buttons: button_actions });
        screen.set_panel(Some(Panel { page, rows, buttons, is_update }));
    }
    Ok(())
}

fn register_guidance(verbs: &mut Verbs) {
    verbs.add(
        "statusHint(key, text, [window])",
        "Suggests a key on the status line, where a click presses it. The first hints get the \
         room. A closure may give the text, and `\"\"` hides the hint. With a kind of \
         `window`, such as `editor` or `trace`, it is for what the key does there.",
        |context: &Context, key: Key, label: TextSource, window: Option<WindowKind>| {
            context.define_guidance(|guidance| guidance.add_hint((window, key), label.clone()));
            Ok(())
        },
    );
    verbs.add(
        "helpTopic(title, text, [contexts])",
        "Adds a page to the help; a closure may give the text. F1 opens it from these contexts: \
         `board`, `selection`, `stamp`, `menu`, `command`, `files`, `browser`, `editor`, \
         `trace`, `debug`, `why`, `chart`, `plot`, and `dialog` or \
         `panel`, which may go on with `:` and the start of a title.",
        |context: &Context,
         title: String,
         text: TextSource,
         contexts: Option<OneOrMany<String>>| {
            let contexts = contexts.map_or_else(Vec::new, |OneOrMany(all)| all);
            context.define_guidance(|all| {
                all.add_topic(title.clone(), text.clone(), contexts.clone())
            });
            Ok(())
        },
    );
    verbs.add(
        "openHelp(title)",
        "Opens the page of help with this title, or else the first with these words in its title. \
         It gives whether there is one.",
        |context: &Context, words: String| {
            let title = context.definitions().screen.guidance.find_title(&words);
            let opening = context.host().screen().zip(title.as_deref());
            opening.inspect(|(screen, title)| screen.open_help(title));
            Ok(title.is_some())
        },
    );
    verbs.add(
        "keyBindings()",
        "Every key that is bound, as maps with a `key` and a `description`.",
        |context: &Context| {
            let describe = |(key, binding): (Key, crate::ui_model::Binding)| {
                map([
                    ("key", key.to_string().into()),
                    ("description", without_marks(&binding.description).into()),
                ])
            };
            Ok(context.menus().0.bindings.into_iter().map(describe).collect::<Vec<_>>())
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
    context: &Context,
    title: String,
    entries: Vec<BrowserEntry>,
    buttons: Option<Vec<String>>,
) -> ScriptResult<Option<Map>> {
    let buttons =
        buttons.filter(|buttons| !buttons.is_empty()).unwrap_or_else(|| vec!["OK".into()]);
    let choice = context.asking(|| match context.host().screen() {
        Some(screen) => screen.browse(Catalog { title, entries, buttons: buttons.clone() }),
        None if entries.is_empty() => None,
        None => {
            let list = Field::List {
                label: String::new(),
                options: entries.into_iter().map(|entry| entry.label).collect(),
                chosen: 0,
            };
            let answers = context.host().dialog(&Dialog {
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

fn wait_for(context: &Context, condition: Callback) -> ScriptResult {
    drop(context.game()?);
    if context.phase() != Phase::Playing {
        return Err("a hook cannot wait for the user".into());
    }
    let Some(screen) = context.host().screen() else {
        while !condition.test(&context.interpreter)? {
            super::game::generate(context, &Count::from(1u8))?;
        }
        return Ok(());
    };
    // What the user does meanwhile is theirs to keep.
    context.interpreter.forbid_retry();
    let mut verdict = Ok(false);
    context.interpreter.waiting(|| {
        screen.play_until(&mut || {
            verdict = condition.test(&context.interpreter);
            !matches!(verdict, Ok(false))
        });
    });
    verdict?;
    context.interpreter.check_interrupt()
}

impl FromScript for BrowserEntry {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let mut entry = Map::from_script(value, argument)?;
        let mut take = |name: &str| entry.remove(name).unwrap_or(Dynamic::UNIT);
        let named = |name| Argument { name, ..*argument };
        let file = Option::from_script(take("file"), &named("file"))?.map(PreviewSource::File);
        let pattern = Option::<Pattern>::from_script(take("pattern"), &named("pattern"))?;
        let position = pattern.map(|pattern| pattern.alone(argument.context)).transpose()?;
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

impl FromScript for WindowKind {
    const TYPE: &'static str = "string";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let name = String::from_script(value, argument)?;
        Ok(Self::ALL.into_iter().find(|kind| kind.name() == name).ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            format!("there is no kind of window \"{name}\"; there are {known}")
        })?)
    }
}

impl FromScript for TextSource {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        match value.is_fnptr() {
            true => Callback::from_script(value, argument).map(Self::Closure),
            false => String::from_script(value, argument).map(Self::Fixed),
        }
    }
}
