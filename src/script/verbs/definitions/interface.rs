//! What scripts define for the screen besides menus and keys, and the events that come back.

use rhai::Dynamic;

use super::keyed_list::KeyedList;
use super::themes::Themes;
use crate::game::Action;
use crate::pattern::Point;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::error::{ScriptError, ScriptResult, until_exit};
use crate::script::embedding::values::{Argument, FromScript};
use crate::script::runtime::{Runtime, from_failure};
use crate::session::ViewState;
use crate::ui_model::{Hint, Interface, Key, Page, PanelEvent, Topic};

/// Text, or a closure that gives it afresh each time.
#[derive(Clone)]
pub enum Wording {
    Fixed(String),
    Closure(Callback),
}

/// The closures of the panel that is open.
#[derive(Clone, Default)]
pub struct PanelActions {
    pub rows: Vec<Callback>,
    pub buttons: Vec<Callback>,
}

/// The status line's hints, and the help.
#[derive(Clone, Default)]
pub struct Guidance {
    hints: KeyedList<Key, (Key, Wording)>,
    /// Each with its title and its contexts.
    topics: KeyedList<String, (String, Wording, Vec<String>)>,
}

impl Guidance {
    pub fn add_hint(&mut self, key: Key, label: Wording) {
        self.hints.set(key, (key, label));
    }

    pub fn add_topic(&mut self, title: String, text: Wording, contexts: Vec<String>) {
        self.topics.push(title.clone(), (title, text, contexts));
    }
}

#[derive(Clone, Default)]
pub struct ScreenDefinitions {
    pub themes: Themes,
    guidance: Guidance,
    /// The part of it that no script of every start has defined.
    late_guidance: Guidance,
    pub panel: Option<PanelActions>,
    pub clipboard: Option<String>,
}

impl ScreenDefinitions {
    /// Keeps, across a reload, what did not come from the scripts of every start.
    pub fn inherit(&mut self, old: ScreenDefinitions) {
        self.themes.inherit(old.themes);
        let Guidance { hints, topics } = &old.late_guidance;
        hints.values().cloned().for_each(|(key, label)| self.guidance.add_hint(key, label));
        for (title, text, contexts) in topics.values().cloned() {
            self.guidance.add_topic(title, text, contexts);
        }
        self.late_guidance = old.late_guidance;
        (self.panel, self.clipboard) = (old.panel, old.clipboard);
    }
}

impl FromScript for Wording {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        match value.is_fnptr() {
            true => Callback::from_script(value, argument).map(Self::Closure),
            false => String::from_script(value, argument).map(Self::Fixed),
        }
    }
}

impl Runtime {
    pub(in crate::script) fn define_guidance(&self, define: impl Fn(&mut Guidance)) {
        let screen = &mut self.definitions().screen;
        define(&mut screen.guidance);
        if !self.is_loading() {
            define(&mut screen.late_guidance);
        }
    }

    /// Asks every closure that decides how the screen looks, and gives the errors of those that fail.
    pub fn interface(&self) -> (Interface, Vec<ScriptError>) {
        let (menus, mut errors) = self.menus();
        let defined = self.definitions().screen.clone();
        let mut word = |wording: &Wording, role: &str, label: &str| match wording {
            Wording::Fixed(text) => text.clone(),
            Wording::Closure(callback) => {
                let text =
                    self.enter(|| Ok(callback.call_unbidden(self, role, label)?.to_string()));
                text.map_err(|error| errors.push(error)).unwrap_or_default()
            }
        };
        let hints = defined.guidance.hints.values().map(|(key, label)| Hint {
            key: *key,
            label: word(label, "status hint", &key.to_string()),
        });
        let hints = hints.filter(|hint| !hint.label.is_empty()).collect();
        let topics = defined.guidance.topics.values().map(|(title, text, contexts)| Topic {
            page: Page { title: title.clone(), text: word(text, "help topic", title) },
            contexts: contexts.clone(),
        });
        let topics = topics.collect();
        let theme =
            defined.themes.find_or_usual(&self.view_state(|view_state| view_state.theme.clone()));
        (
            Interface {
                menus,
                hints,
                topics,
                theme,
                has_click_hooks: self.document().hooks.count().on_click > 0,
            },
            errors,
        )
    }

    /// Whether one of the interface's errors tells of a closure that was dropped for good.
    pub fn is_about_dropped_closure(&self, error: &ScriptError) -> bool {
        self.definitions().dropped_callbacks.values().any(|message| *message == error.message)
    }

    /// A click on a cell drops the stamp if there is one, and otherwise goes to the hooks, the
    /// latest first, until one does not give false. If they all do, it toggles the cell.
    pub fn click(&self, cell: Point) -> Result<(), ScriptError> {
        self.enter(|| {
            if self.view_state(|view_state| view_state.stamp.is_some()) {
                return self.drop_stamp(cell);
            }
            if self.document().hooks.click(cell).map_err(from_failure)? {
                return Ok(());
            }
            let pen = self.view_state(|view_state| view_state.pen);
            let state = if self.game()?.get(cell) == pen { 0 } else { pen };
            self.apply(Action::SetCell { point: cell, state })
        })
    }

    pub fn panel_event(&self, event: PanelEvent) -> Result<(), ScriptError> {
        let actions = self.definitions().screen.panel.clone().unwrap_or_default();
        let action = match event {
            PanelEvent::Row(index) => actions.rows.get(index),
            PanelEvent::Button(index) => actions.buttons.get(index),
            PanelEvent::Closed => {
                self.forget_panel();
                None
            }
        };
        self.enter(|| {
            action.map_or(Ok(()), |action| until_exit(action.call(self, &mut [])).map(drop))
        })
    }

    pub(in crate::script) fn close_panel(&self) {
        self.forget_panel();
        self.host().screen().inspect(|screen| screen.set_panel(None));
    }

    /// Marks explain what a panel says, so they go with it.
    pub(in crate::script) fn forget_panel(&self) {
        self.definitions().screen.panel = None;
        self.view_state(|view_state| view_state.marks.clear());
    }

    /// Works on the look. The screen thread waits meanwhile, so be quick.
    pub(in crate::script) fn view_state<T>(&self, work: impl FnOnce(&mut ViewState) -> T) -> T {
        let board = self.game().map(|game| game.board());
        let work = |view_state: &mut ViewState| {
            if let Ok(board) = board
                && board != view_state.board
            {
                view_state.meet(board);
            }
            work(view_state)
        };
        work(&mut self.document().handle.view_state())
    }

    /// The whole of a verb that only changes the look.
    pub(in crate::script) fn change_view_state(
        &self,
        change: impl FnOnce(&mut ViewState),
    ) -> ScriptResult {
        self.view_state(change);
        Ok(())
    }
}
