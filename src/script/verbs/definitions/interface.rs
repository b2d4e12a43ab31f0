//! What scripts define for the screen besides menus and keys.

use super::keyed_list::KeyedList;
use super::screen_caller::ScreenCaller;
use super::themes::Themes;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::error::ScriptError;
use crate::ui_model::{Hint, Key, Page, Topic, WindowKind};

/// Text, or a closure that gives it afresh each time.
#[derive(Clone)]
pub enum TextSource {
    Fixed(String),
    Closure(Callback),
}

/// The closures of the panel that is open.
#[derive(Clone, Default)]
pub struct PanelActions {
    pub rows: Vec<Callback>,
    pub buttons: Vec<Callback>,
}

/// A hint's key, with the kind of window that the hint is confined to.
type HintKey = (Option<WindowKind>, Key);

/// The status line's hints, the help, and the overlays of the board.
#[derive(Clone, Default)]
pub struct Guidance {
    hints: KeyedList<HintKey, (HintKey, TextSource)>,
    /// Each with its title and its contexts.
    topics: KeyedList<String, (String, TextSource, Vec<String>)>,
    /// Each with its name.
    overlays: KeyedList<String, (String, Callback)>,
}

impl Guidance {
    /// The hints and the topics as they are shown. The errors of closures are added to `errors`.
    pub fn describe(
        &self,
        caller: &ScreenCaller,
        errors: &mut Vec<ScriptError>,
    ) -> (Vec<Hint>, Vec<Topic>) {
        let mut word = |wording: &TextSource, role: &str, label: &str| match wording {
            TextSource::Fixed(text) => text.clone(),
            TextSource::Closure(callback) => {
                let text = caller
                    .interpreter
                    .enter(|| Ok(caller.call(callback, role, label)?.to_string()));
                text.map_err(|error| errors.push(error)).unwrap_or_default()
            }
        };
        let hints = self.hints.values().map(|((window, key), label)| Hint {
            window: *window,
            key: *key,
            label: word(label, "status hint", &key.to_string()),
        });
        let hints = hints.filter(|hint| !hint.label.is_empty()).collect();
        let topics = self.topics.values().map(|(title, text, contexts)| Topic {
            page: Page { title: title.clone(), text: word(text, "help topic", title) },
            contexts: contexts.clone(),
        });
        (hints, topics.collect())
    }

    /// The title that is `words`, or else the first in which a word starts with them, in any case.
    pub fn find_title(&self, words: &str) -> Option<String> {
        let spaced = |text: &str| format!(" {}", text.trim().to_lowercase());
        let (words, titles) = (spaced(words), self.topics.values().map(|(title, ..)| title));
        let found = titles.filter(|title| spaced(title).contains(&words));
        found.min_by_key(|title| spaced(title) != words).cloned()
    }

    pub fn add_hint(&mut self, key: HintKey, label: TextSource) {
        self.hints.set(key, (key, label));
    }

    pub fn add_overlay(&mut self, name: String, closure: Callback) {
        self.overlays.set(name.clone(), (name, closure));
    }

    pub fn overlays(&self) -> Vec<(String, Callback)> {
        self.overlays.values().cloned().collect()
    }

    pub fn add_topic(&mut self, title: String, text: TextSource, contexts: Vec<String>) {
        self.topics.push(title.clone(), (title, text, contexts));
    }
}

#[derive(Clone, Default)]
pub struct ScreenDefinitions {
    pub themes: Themes,
    pub guidance: Guidance,
    /// The part of it that no script of every start has defined.
    pub late_guidance: Guidance,
    pub panel: Option<PanelActions>,
}

impl ScreenDefinitions {
    /// Keeps, across a reload, what did not come from the scripts of every start.
    pub fn inherit(&mut self, old: ScreenDefinitions) {
        self.themes.inherit(old.themes);
        let Guidance { hints, topics, overlays } = &old.late_guidance;
        overlays.values().cloned().for_each(|(name, it)| self.guidance.add_overlay(name, it));
        hints.values().cloned().for_each(|(key, label)| self.guidance.add_hint(key, label));
        for (title, text, contexts) in topics.values().cloned() {
            self.guidance.add_topic(title, text, contexts);
        }
        self.late_guidance = old.late_guidance;
        self.panel = old.panel;
    }
}
