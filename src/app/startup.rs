//! Opens the first game: what the command line asks for, the last session, or a random board.

use std::path::Path;
use std::sync::mpsc::Sender;

use super::settings;
use super::slots::{self, Slot};
use super::worker::Worker;
use crate::game::Soup;
use crate::script::{Host, Launch, Screen, ScriptError, Source};
use crate::session;

/// The FoxPro author found 200 to 300 live cells typical of the classic board.
const FIRST_SOUP_PERCENT: f64 = 15.0;

impl Worker {
    /// What is wrong on the command line is an error, and `opened` is not signaled. Anything that
    /// may need to ask the user comes after the signal.
    pub(super) fn start_up(&self, launch: &Launch, opened: &Sender<()>) -> Result<(), String> {
        let folder = self.runtime.folders().sessions();
        self.front.look().prefer(&settings::read(&folder));
        let broken = self.runtime.load();
        let Launch { file, rule, board, soup, scripts, .. } = launch;
        let names_a_game = file.is_some() || rule.is_some() || board.is_some() || soup.is_some();
        for script in scripts {
            Source::read(script).map_err(|error| error.to_string())?;
        }
        if names_a_game && scripts.is_empty() {
            self.runtime.launch(launch, None).map_err(|error| error.to_string())?;
        }
        let _ = opened.send(());
        self.send_interface();
        if !scripts.is_empty() {
            self.attempt(|| self.runtime.launch(launch, None));
        } else if !names_a_game
            && !slots::list(&folder).iter().any(|slot| self.resume(slot, launch))
        {
            self.welcome(launch);
        }
        if let Some(soup) = soup {
            self.front.say(&format!("Seed {}", soup.seed));
        }
        self.front.show_warnings();
        if !self.front.has_game() && !self.runtime.interrupt().is_raised() {
            self.attempt(|| {
                self.runtime
                    .launch(&Launch { settings: launch.settings, ..Launch::default() }, None)
            });
        }
        self.complain_of_scripts(&broken, "The other scripts are loaded.");
        self.game.borrow_mut().take_events();
        Ok(())
    }

    fn welcome(&self, launch: &Launch) {
        let soup = Soup::new(FIRST_SOUP_PERCENT, None).ok();
        self.attempt(|| self.runtime.launch(&Launch { soup, ..launch.clone() }, None));
        self.front.say("Space runs the game. F10 or m opens the menus.");
    }

    /// Says whether the search for a game to resume is over.
    fn resume(&self, slot: &Slot, launch: &Launch) -> bool {
        let open = |path: &Path| {
            self.runtime.launch(&Launch { file: Some(path.into()), ..launch.clone() }, None)
        };
        // A slot that a running copy has is read, but the game goes on in a new one.
        let claim = slot.claim().ok();
        let result =
            open(&slot.current()).or_else(|error| match self.set_aside(&slot.current(), &error) {
                Some(text) if slot.previous().exists() => {
                    let question = format!("{text}\n\nRestore the autosave before it?");
                    let restores = self.front.choose(&question, &["&Yes"], Some("&No")).is_some();
                    if !restores {
                        return Err(None);
                    }
                    open(&slot.previous()).map_err(|error| {
                        Some(self.set_aside(&slot.previous(), &error).unwrap_or(error.message))
                    })
                }
                text => Err(Some(text.unwrap_or(error.message))),
            });
        match (result, claim) {
            (Ok(()), claim) => {
                claim
                    .into_iter()
                    .for_each(|claim| self.front.autosave.borrow_mut().take_over(claim));
                true
            }
            (Err(text), _) => {
                text.inspect(|text| self.front.alert(text));
                self.runtime.interrupt().is_raised()
            }
        }
    }

    /// Moves a session that is damaged out of the way, and says so. One that is whole, but from a
    /// newer version or too large for today's memory, stays where it is.
    fn set_aside(&self, path: &Path, error: &ScriptError) -> Option<String> {
        if error.is_interruption || !session::is_damaged(path) {
            return None;
        }
        let aside = slots::set_aside(path).ok()?;
        let name = aside.file_name().unwrap_or_default().to_string_lossy();
        Some(format!(
            "The last autosave is damaged, and was set aside as {name}.\n\n{}",
            error.message
        ))
    }
}
