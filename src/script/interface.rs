//! What scripts define for the screen besides menus and keys, and the events that come back.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::Dynamic;

use super::Key;
use super::error::{Outcome, ScriptError};
use super::linker::Callback;
use super::menus::Menus;
use super::runtime::Runtime;
use super::screen::{Hint, Page, PanelEvent, Topic};
use super::themes::Themes;
use super::values::{Argument, FromScript};
use crate::game::Action;
use crate::pattern::{Cells, Format, Point, Reader, Rect};
use crate::session::{self, Look, Stamp};
use crate::theme::Theme;

/// All that the scripts have defined for the screen, as it is at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interface {
    pub menus: Menus,
    pub hints: Vec<Hint>,
    pub topics: Vec<Topic>,
    pub theme: Theme,
    pub has_click_hooks: bool,
}

/// Text, or a closure that gives it afresh each time.
#[derive(Clone)]
pub enum Wording {
    Fixed(String),
    Closure(Callback),
}

#[derive(Clone)]
pub struct ClickHook {
    pub callback: Callback,
    pub is_from_startup: bool,
}

/// The closures of the panel that is open.
#[derive(Clone, Default)]
pub struct PanelActions {
    pub rows: Vec<Callback>,
    pub buttons: Vec<Callback>,
}

#[derive(Clone, Default)]
pub struct ScreenDefinitions {
    pub themes: Themes,
    pub hints: Vec<(Key, Wording)>,
    /// Each with its title and its contexts.
    pub topics: Vec<(String, Wording, Vec<String>)>,
    pub click_hooks: Vec<ClickHook>,
    pub panel: Option<PanelActions>,
    pub clipboard: Option<String>,
    /// Stands in where there is no screen, so that a script runs the same from a shell.
    unseen: Rc<RefCell<Look>>,
}

impl ScreenDefinitions {
    /// Keeps, across a reload, what did not come from the scripts of every start.
    pub fn inherit(&mut self, old: ScreenDefinitions) {
        self.themes.inherit(old.themes);
        self.click_hooks.extend(old.click_hooks.into_iter().filter(|hook| !hook.is_from_startup));
        (self.panel, self.clipboard, self.unseen) = (old.panel, old.clipboard, old.unseen);
    }
}

impl FromScript for Wording {
    fn from_script(value: Dynamic, argument: &Argument) -> Outcome<Self> {
        match value.is_fnptr() {
            true => Callback::from_script(value, argument).map(Self::Closure),
            false => String::from_script(value, argument).map(Self::Fixed),
        }
    }
}

impl Runtime {
    /// Asks every closure that decides how the screen looks.
    pub fn interface(&self) -> Interface {
        let mut menus = self.menus();
        let defined = self.definitions().screen.clone();
        let mut word = |wording: &Wording| match wording {
            Wording::Fixed(text) => text.clone(),
            Wording::Closure(callback) => {
                let text = self.enter(|| Ok(callback.call(self, &mut [])?.to_string()));
                text.map_err(|error| menus.errors.push(error)).unwrap_or_default()
            }
        };
        let hints = defined.hints.iter().map(|(key, label)| Hint { key: *key, label: word(label) });
        let hints = hints.filter(|hint| !hint.label.is_empty()).collect();
        let topics = defined.topics.iter().map(|(title, text, contexts)| Topic {
            page: Page { title: title.clone(), text: word(text) },
            contexts: contexts.clone(),
        });
        let topics = topics.collect();
        let theme = defined.themes.find_or_usual(&self.look(|look| look.theme.clone()));
        Interface { menus, hints, topics, theme, has_click_hooks: !defined.click_hooks.is_empty() }
    }

    /// A click on a cell drops the stamp if there is one, and otherwise goes to the hooks, the
    /// latest first, until one does not give false. If they all do, it toggles the cell.
    pub fn click(&self, cell: Point) -> Result<(), ScriptError> {
        self.enter(|| {
            if self.look(|look| look.stamp.is_some()) {
                return self.drop_stamp(cell);
            }
            let hooks = self.definitions().screen.click_hooks.clone();
            for hook in hooks.iter().rev() {
                if hook.callback.call(self, &mut [cell.x.into(), cell.y.into()])?.as_bool()
                    != Ok(false)
                {
                    return Ok(());
                }
            }
            let pen = self.look(|look| look.pen);
            let state = if self.game()?.get(cell) == pen { 0 } else { pen };
            self.apply(Action::SetCell { point: cell, state })
        })
    }

    /// Makes a stamp of text that was pasted into the terminal.
    pub fn paste(&self, text: &str) -> Result<(), ScriptError> {
        self.enter(|| self.stamp_text(text))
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
        self.enter(|| action.map_or(Ok(()), |action| action.call(self, &mut []).map(drop)))
    }

    pub(super) fn close_panel(&self) {
        self.forget_panel();
        self.host().screen().inspect(|screen| screen.set_panel(None));
    }

    /// Marks explain what a panel says, so they go with it.
    pub(super) fn forget_panel(&self) {
        self.definitions().screen.panel = None;
        self.look(|look| look.marks.clear());
    }

    /// Works on the look. The screen thread waits meanwhile, so be quick.
    pub(super) fn look<T>(&self, work: impl FnOnce(&mut Look) -> T) -> T {
        let board = self.game().map(|game| game.board());
        let work = |look: &mut Look| {
            if let Ok(board) = board
                && board != look.board
            {
                look.meet(board);
            }
            work(look)
        };
        match self.host().screen() {
            Some(screen) => work(&mut screen.look()),
            None => work(&mut Rc::clone(&self.definitions().screen.unseen).borrow_mut()),
        }
    }

    /// The whole of a verb that only changes the look.
    pub(super) fn change_look(&self, change: impl FnOnce(&mut Look)) -> Outcome {
        self.look(change);
        Ok(())
    }

    pub(super) fn hang_stamp(&self, cells: &Cells) -> Outcome {
        let cells =
            cells.moved_to(Point::ORIGIN).ok_or("the pattern lies beyond 64-bit coordinates")?;
        self.look(|look| {
            (look.stamp, look.selection) =
                ((!cells.is_empty()).then_some(Stamp { cells, source: None }), None)
        });
        Ok(())
    }

    /// If the stamp does not fit at `corner`, it goes on hanging and nothing changes.
    pub(super) fn drop_stamp(&self, corner: Point) -> Outcome {
        let Some(stamp) = self.look(|look| look.stamp.clone()) else { return Ok(()) };
        let cells = stamp
            .cells
            .shifted(corner.x, corner.y)
            .ok_or("the pattern would lie beyond 64-bit coordinates")?;
        match stamp.source {
            Some(source) => self.replace_area(source, cells)?,
            None => self.apply(Action::Place(cells))?,
        }
        self.look(|look| (look.stamp, look.last_stamp) = (None, Some(stamp.cells)));
        Ok(())
    }

    /// Clears an area and places some cells, or does neither.
    pub(super) fn replace_area(&self, area: Rect, cells: Cells) -> Outcome {
        let place = Action::Place(cells);
        place.apply(&mut self.game()?.position().clone())?;
        self.apply(Action::Clear(Some(area)))?;
        self.apply(place)
    }

    pub(super) fn stamp_text(&self, text: &str) -> Outcome {
        let opened =
            self.waiting(|| session::open_bytes(text.as_bytes(), "line", &Reader::new(self)));
        // In a .DAT any text is a pattern, so only one that draws with a single character counts.
        let is_drawing = || {
            let mut marks = text
                .lines()
                .filter(|line| !line.starts_with('*'))
                .flat_map(str::chars)
                .filter(|mark| !mark.is_whitespace());
            marks.next().is_some_and(|first| marks.all(|mark| mark == first))
        };
        let opened = match opened {
            Ok(opened) if opened.kind.format() != Some(Format::Dat) || is_drawing() => opened,
            Err(error) if text.contains('$') && text.contains('!') => {
                self.host().say(&format!(
                    "The pasted text is not a pattern: {}",
                    error.to_string().replacen("line:", "line ", 1)
                ));
                return Ok(());
            }
            _ => {
                self.host().say(
                    "The pasted text is not a pattern. Paste RLE, or a picture drawn with . and O",
                );
                return Ok(());
            }
        };
        let (pasted, rule) = (&opened.session.present, self.game()?.rule().clone());
        self.hang_stamp(&pasted.cells)?;
        self.host().say(&match pasted.cells.is_empty() {
            true => "The pasted pattern has no live cells".into(),
            false => {
                format!("Pasted {} cells: Enter or a click drops them", pasted.cells.population())
            }
        });
        if opened.names_rule && pasted.rule.family() != rule.family() {
            self.host()
                .warn(&format!("They were made for {}, and the rule here is {rule}", pasted.rule));
        }
        opened.warnings.iter().for_each(|warning| self.host().warn(warning));
        Ok(())
    }
}
