//! Opens a worker's game. The first is what the command line asks for, the last session, or a random
//! board. Later ones are asked for by scripts, or were open beside the last session.

use std::io;
use std::path::{Path, PathBuf};

use super::messages::{Opening, Update};
use super::worker::Worker;
use crate::game::Soup;
use crate::script::{Host, ScriptError, Source};
use crate::session;
use crate::sys::{interrupt_streams_with, is_stream};
use crate::ui_model::{FilePurpose, FileRequest};
use crate::workspace::autosave::slots::{self, Slot};
use crate::workspace::autosave::{Occasion, rescue, together};
use crate::workspace::{
    DocumentError, DocumentHandle, Launch, Lifecycle, Observer, Storage, settings,
};

/// The FoxPro author found 200 to 300 live cells typical of the classic board.
const FIRST_SOUP_PERCENT: f64 = 15.0;
const RESUMED_FROM_RESCUE: &str = "This game was rescued when it could not be kept last time.";

impl Worker {
    /// If there is no game afterward, the worker must end.
    pub(super) fn open(&self, opening: Opening, lifecycle: &Lifecycle) -> Result<(), ScriptError> {
        let Some(storage) = &self.document.storage else { return Ok(()) };
        let (handle, settings) = (&self.document.handle, self.document.game().settings());
        handle.view_state().prefer(&settings::read(&handle.folders.sessions()));
        let code = match opening {
            Opening::First(launch) => return self.start_up(&launch, lifecycle, storage),
            Opening::Another { launch, code } => {
                self.load_beside_others();
                self.runtime.launch(&Launch { settings, ..launch }, None)?;
                code
            }
            Opening::Resumed(slot) => {
                self.load_beside_others();
                self.resume(&slot, &Launch { settings, ..Launch::default() }, storage);
                if !storage.has_game() {
                    return Ok(());
                }
                None
            }
        };
        self.send_interface();
        self.document.game().take_events();
        self.document.autosave(Occasion::BetweenCommands);
        self.host.show_warnings();
        code.inspect(|code| self.run_code(code));
        Ok(())
    }

    /// Loads the scripts for a game that is not the first, which has told of any that are broken.
    fn load_beside_others(&self) {
        interrupt_streams_with(self.runtime.interrupt());
        self.runtime.load();
    }

    /// Asks the screen to open the games that were open beside the one in this slot.
    fn resume_companions(&self, slot: &Slot) {
        let DocumentHandle { games, folders, .. } = &self.document.handle;
        for companion in together::companions(&folders.sessions(), slot) {
            let Ok(id) = games.reserve() else { break };
            // It is remembered as open even if foxlife ends before it has loaded.
            games.set_slot(id, companion.clone());
            self.host.send(Update::OpenGame(id, Box::new(Opening::Resumed(companion))));
        }
    }

    /// What is wrong on the command line is an error, and the game is not reported as open.
    /// Anything that may need to ask the user comes after that report.
    fn start_up(
        &self,
        launch: &Launch,
        lifecycle: &Lifecycle,
        storage: &Storage,
    ) -> Result<(), ScriptError> {
        let folder = self.runtime.folders().sessions();
        let broken = self.runtime.load();
        let Launch { file, rule, board, soup, seed, scripts, .. } = launch;
        let names_a_game =
            file.is_some() || rule.is_some() || board.is_some() || soup.is_some() || seed.is_some();
        // A pipe can be read only once.
        let is_pipe = |path: &&PathBuf| *path == "-" || is_stream(path);
        for script in scripts.iter().filter(|path| !is_pipe(path)) {
            self.runtime.supervise(|| {
                Source::read(script).map_err(|error| DocumentError::Script(error.into()))
            })?;
        }
        let choices = file.as_deref().and_then(session::folder_of_choices);
        if names_a_game && scripts.is_empty() && choices.is_none() {
            self.runtime.launch(launch, None)?;
        }
        lifecycle.opened();
        interrupt_streams_with(self.runtime.interrupt());
        self.send_interface();
        let mut rescued = rescue::list(&folder);
        rescued.retain(|path| Some(path) != file.as_ref());
        let has_rescued = !rescued.is_empty();
        rescued.retain(|path| !rescue::bring_home(path, self.runtime.folders()));
        if let Some(folder) = choices {
            storage.skip_blank(!scripts.is_empty());
            self.open_from_archive(folder, launch, storage);
        } else if !scripts.is_empty() {
            storage.skip_blank(true);
            self.run_script(|| self.runtime.launch(launch, None));
        }
        // A game that failed to open must not leave a blank to take the last session's place.
        if !storage.has_game() && !self.runtime.interrupt().is_raised() {
            storage.skip_blank(false);
            let plain = &Launch { settings: launch.settings, ..Launch::default() };
            let is_resumed = rescued.iter().rev().any(|file| self.resume_rescued(file, plain))
                || slots::list(&folder).iter().any(|slot| self.resume(slot, plain, storage));
            if !is_resumed {
                self.welcome(plain);
            } else if has_rescued && rescued.is_empty() {
                self.host.say(RESUMED_FROM_RESCUE);
            }
        } else if let Some(file) = rescued.last() {
            self.host.warn(&format!("A rescued game is waiting in {}", file.display()));
        } else if has_rescued {
            self.host.warn("A game that was rescued last time is among the recent games.");
        }
        if !storage.has_game() {
            // Esc has stopped the opening of a game, and the user may go on to draw one.
            storage.adopt_blank();
        }
        self.document.autosave(Occasion::BetweenCommands);
        if let Some(soup) = soup {
            self.host.say(&format!("Seed {}", soup.seed));
            soup.fraction_hint().inspect(|hint| self.host.warn(hint));
        }
        self.host.show_warnings();
        self.show_script_errors(&broken, "The other scripts are loaded.");
        self.document.game().take_events();
        Ok(())
    }

    /// Offers the patterns in a folder of an archive, until one opens or the user cancels.
    fn open_from_archive(&self, folder: PathBuf, launch: &Launch, storage: &Storage) {
        let request = FileRequest {
            purpose: FilePurpose::Open,
            prompt: "The archive holds several patterns. Open:".into(),
            start: Some(folder),
            extensions: Vec::new(),
        };
        while !storage.has_game()
            && !self.runtime.interrupt().is_raised()
            && let file @ Some(_) = self.host.pick_file(&request)
        {
            self.run_script(|| self.runtime.launch(&Launch { file, ..launch.clone() }, None));
        }
    }

    fn welcome(&self, launch: &Launch) {
        let soup = Soup::new(FIRST_SOUP_PERCENT, None).ok();
        self.host.say("Space runs the game. F10 or m opens the menus.");
        self.run_script(|| self.runtime.launch(&Launch { soup, ..launch.clone() }, None));
    }

    /// Opens a rescued game where it lies, and says whether the search for a game is over.
    fn resume_rescued(&self, file: &Path, launch: &Launch) -> bool {
        let launch = Launch { file: Some(file.into()), ..launch.clone() };
        let result = self.runtime.launch(&launch, None);
        match &result {
            Ok(()) => self.host.say(RESUMED_FROM_RESCUE),
            Err(error) => self.host.warn(&error.message),
        }
        result.is_ok() || self.runtime.interrupt().is_raised()
    }

    /// Says whether the search for a game to resume is over.
    fn resume(&self, slot: &Slot, launch: &Launch, storage: &Storage) -> bool {
        let claim = slot.claim();
        let launch = Launch { file: Some(slot.current()), ..launch.clone() };
        while let Err(error) = self.runtime.launch(&launch, None) {
            if !self.recover(slot, &error) {
                return self.runtime.interrupt().is_raised();
            }
        }
        match claim {
            Ok(claim) => {
                storage.continue_in(&self.document.game(), claim);
                // The first game brings back the others, which must not do the same.
                if self.document.handle.id.is_first() {
                    self.resume_companions(slot);
                }
            }
            // The game goes on in a new slot.
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                self.host.say("Another foxlife has this game open. This is a copy of it.");
            }
            Err(_) => {}
        }
        true
    }

    /// Tells the user why a slot did not open, and says whether to try it again. A session that is
    /// whole, but from a newer version or too large for today's memory, stays where it is.
    fn recover(&self, slot: &Slot, error: &ScriptError) -> bool {
        if error.is_interruption {
            return false;
        }
        let is_damaged = session::is_damaged(&slot.current());
        let Some(aside) = is_damaged.then(|| slot.set_aside().ok()).flatten() else {
            self.host.alert(&error.message);
            return false;
        };
        let name = aside.file_name().unwrap_or_default().to_string_lossy();
        let news = format!("The last autosave is damaged. It was set aside as {name}.");
        if !slot.current().exists() {
            self.host.alert(&news);
            return false;
        }
        let question = format!("{news}\n\nRestore the autosave before it?");
        self.host.choose(&question, &["&Yes"], Some("&No")).is_some()
    }
}
