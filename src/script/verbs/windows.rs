//! Verbs for the screen's windows, and for handing control to the user.

use std::path::PathBuf;

use rhai::{Dynamic, Map};

use super::patterns::Pattern;
use crate::library::Library;
use crate::pattern::Count;
use crate::script::Key;
use crate::script::error::Outcome;
use crate::script::forms::{Dialog, Field, Tone, without_marks};
use crate::script::interface::{PanelActions, Wording};
use crate::script::linker::Callback;
use crate::script::menus::{Content, Handler, Item};
use crate::script::registry::Verbs;
use crate::script::runtime::{Phase, Runtime};
use crate::script::screen::{Catalog, Exhibit, Page, Panel, Screen, ScreenAction, Specimen};
use crate::script::values::{Argument, FromScript, IntoScript, Several, Shown, map};

pub fn register(verbs: &mut Verbs) {
    verbs.group("Windows");
    verbs.add(
        "showText(title, text)",
        "Shows text in a window until the user closes it. A line that starts with `# ` is a \
         heading. Without a screen, it is printed.",
        |runtime: &Runtime, title: String, Shown(text)| {
            match runtime.host().screen() {
                Some(screen) => runtime.waiting(|| screen.show_text(Page { title, text })),
                None => runtime.host().print(&text),
            }
            runtime.check_interrupt()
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
    register_places(verbs);
}

fn register_guidance(verbs: &mut Verbs) {
    verbs.add(
        "statusHint(key, text)",
        "Suggests a key on the status line, where a click presses it. The first hints get the \
         room. A closure may give the text, and `\"\"` hides the hint.",
        |runtime: &Runtime, key: Key, label: Wording| {
            let hints = &mut runtime.definitions().screen.hints;
            match hints.iter_mut().find(|(known, _)| *known == key) {
                Some(hint) => hint.1 = label,
                None => hints.push((key, label)),
            }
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
            let topics = &mut runtime.definitions().screen.topics;
            topics.retain(|(known, ..)| *known != title);
            topics.push((title, text, contexts));
            Ok(())
        },
    );
    verbs.add(
        "keyBindings()",
        "Every key that is bound, as maps with a `key` and a `description`.",
        |runtime: &Runtime| {
            let describe = |(key, binding): (Key, crate::script::Binding)| {
                map([
                    ("key", key.to_string().into()),
                    ("description", without_marks(&binding.description).into()),
                ])
            };
            Ok(runtime.menus().bindings.into_iter().map(describe).collect::<Vec<_>>())
        },
    );
}

fn register_places(verbs: &mut Verbs) {
    verbs.group("The user's files");
    verbs.add(
        "folders()",
        "A map of the user's folders: `scripts`, `programs`, `patterns`, `rules` and `sessions`.",
        |runtime: &Runtime| {
            let folders = runtime.folders();
            let named = [
                ("scripts", folders.scripts()),
                ("programs", folders.programs()),
                ("patterns", folders.patterns()),
                ("rules", folders.rules()),
                ("sessions", folders.sessions()),
            ];
            Ok(map(named.map(|(name, path)| (name, path.into_script()))))
        },
    );
    verbs.add(
        "makeFolder(path)",
        "Makes a folder, and those above it, unless it exists.",
        |_: &Runtime, path: PathBuf| {
            Ok(std::fs::create_dir_all(&path)
                .map_err(|error| format!("{}: cannot make the folder: {error}", path.display()))?)
        },
    );
    verbs.add(
        "library()",
        "The bundled patterns and the user's, as maps with `name`, `kind`, `description`, \
         `discoverer`, `needsPlane`, and the `file` that `load` and `readPattern` take.",
        |runtime: &Runtime| {
            let describe = |entry: crate::library::Entry| {
                map([
                    ("file", entry.locator().into_script()),
                    ("name", entry.name.into()),
                    ("kind", entry.kind.into()),
                    ("description", entry.description.into()),
                    ("discoverer", entry.discoverer.into_script()),
                    ("needsPlane", entry.needs_plane.into()),
                ])
            };
            Ok(Library::new(runtime.folders())
                .entries()
                .into_iter()
                .map(describe)
                .collect::<Vec<_>>())
        },
    );
    verbs.add(
        "currentFile()",
        "The file that the game on screen came from or was saved to, or `()`.",
        |runtime: &Runtime| Ok(runtime.host().screen().and_then(Screen::current_file)),
    );
    verbs.add(
        "recentFiles()",
        "The files that were opened or saved on screen, the latest first.",
        |runtime: &Runtime| {
            Ok(runtime.host().screen().map(Screen::recent_files).unwrap_or_default())
        },
    );
    verbs.add(
        "keptGames()",
        "The games that other runs of foxlife kept, the latest first, as maps with a `file` and a \
         `label`.",
        |runtime: &Runtime| {
            let games = runtime.host().screen().map(Screen::kept_games).unwrap_or_default();
            Ok(games
                .into_iter()
                .map(|(file, label)| map([("file", file.into_script()), ("label", label.into())]))
                .collect::<Vec<_>>())
        },
    );
    verbs.add(
        "markSaved()",
        "Declares that the game as it is need not be saved, so that nobody is asked before it is \
         replaced.",
        |runtime: &Runtime| {
            runtime.game()?.mark_saved();
            Ok(())
        },
    );
    verbs.add(
        "editFile(path)",
        "Opens a file in `$VISUAL` or `$EDITOR`, and waits. It needs a screen.",
        |runtime: &Runtime, path: PathBuf| {
            let screen = runtime.host().screen().ok_or("editFile needs a screen")?;
            // An editor would take a name that starts with a dash or a plus for an option.
            let path = std::path::absolute(path)?;
            runtime.waiting(|| screen.edit(&path))?;
            runtime.check_interrupt()
        },
    );
    verbs.add(
        "reloadScripts()",
        "Loads the scripts of every start again, once this one has ended.",
        |runtime: &Runtime| {
            runtime.host().screen().inspect(|screen| screen.reload_soon());
            Ok(())
        },
    );
}

/// The labels and the closures of some items.
fn actions(items: Option<Vec<Item>>) -> Outcome<(Vec<String>, Vec<Callback>)> {
    let action = |item: Item| match item.content {
        Content::Handler(Handler::Closure(callback)) => Ok((item.label, callback)),
        _ => Err("a panel takes only items with closures".into()),
    };
    items.into_iter().flatten().map(action).collect()
}

fn browse(
    runtime: &Runtime,
    title: String,
    exhibits: Vec<Exhibit>,
    buttons: Option<Vec<String>>,
) -> Outcome<Option<Map>> {
    let buttons =
        buttons.filter(|buttons| !buttons.is_empty()).unwrap_or_else(|| vec!["OK".into()]);
    let choice = runtime.waiting(|| match runtime.host().screen() {
        Some(screen) => screen.browse(Catalog { title, exhibits, buttons: buttons.clone() }),
        None if exhibits.is_empty() => None,
        None => {
            let list = Field::List {
                label: String::new(),
                options: exhibits.into_iter().map(|exhibit| exhibit.label).collect(),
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
    });
    runtime.check_interrupt()?;
    Ok(choice.map(|(index, button)| {
        map([("index", (index as i64).into()), ("button", without_marks(&buttons[button]).into())])
    }))
}

fn wait_for(runtime: &Runtime, condition: Callback) -> Outcome {
    drop(runtime.game()?);
    if runtime.phase() != Phase::Playing {
        return Err("a hook cannot wait for the user".into());
    }
    let Some(screen) = runtime.host().screen() else {
        while !condition.test(runtime)? {
            runtime.generate(&Count::from(1u8))?;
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

impl FromScript for Exhibit {
    fn from_script(value: Dynamic, argument: &Argument) -> Outcome<Self> {
        let mut entry = Map::from_script(value, argument)?;
        let mut take = |name: &str| entry.remove(name).unwrap_or(Dynamic::UNIT);
        let named = |name| Argument { name, ..*argument };
        let file = Option::from_script(take("file"), &named("file"))?.map(Specimen::File);
        let pattern = Option::<Pattern>::from_script(take("pattern"), &named("pattern"))?;
        let position = pattern.map(|pattern| pattern.alone(argument.runtime)).transpose()?;
        Ok(Exhibit {
            label: String::from_script(take("label"), &named("label"))?,
            description: Option::from_script(take("description"), &named("description"))?
                .unwrap_or_default(),
            specimen: position.map(|position| Specimen::Position(Box::new(position))).or(file),
        })
    }
}

impl FromScript for ScreenAction {
    const TYPE: &'static str = "string";

    fn from_script(value: Dynamic, argument: &Argument) -> Outcome<Self> {
        let name = String::from_script(value, argument)?;
        Ok(Self::named(&name).ok_or_else(|| {
            format!("the screen has no action \"{name}\"; it has {}", Self::NAMES)
        })?)
    }
}
