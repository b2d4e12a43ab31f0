//! What a command without a screen works with: a game, a runtime, and a way to be interrupted.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::failure::{CommandResult, Failure};
use super::stdio_host::{Printing, StdioHost};
use crate::engine::EngineKind;
use crate::game::{Game, Settings};
use crate::pattern::{Board, Position};
use crate::script::{Launch, Runtime, STACK_BYTES, Source};
use crate::sys::{Folders, Interrupt};

/// After Ctrl+C, work that cannot notice it, such as a read from a terminal, gets about this long.
const GRACE: Duration = Duration::from_millis(250);

pub struct Headless {
    pub game: Rc<RefCell<Game>>,
    pub runtime: Runtime,
}

/// Starts a game and hands it to `work`. `main` is a script to run after the launch's own, with
/// its arguments.
pub fn play(
    launch: Launch,
    main: Option<(Source, Vec<String>)>,
    printing: Printing,
    work: impl FnOnce(&Headless) -> CommandResult + Send + 'static,
) -> CommandResult {
    interruptibly(move |interrupt| {
        let settings = Settings { engine: EngineKind::Auto, ..launch.settings };
        let game = Rc::new(RefCell::new(Game::new(Position::empty(Board::CLASSIC), settings)?));
        let host = Rc::new(StdioHost::new(printing, interrupt, settings.resources));
        let runtime =
            Runtime::new(game.clone(), host.clone(), interrupt.clone(), Folders::locate());
        let (main, arguments) = main.unzip();
        runtime.set_arguments(arguments.unwrap_or_default());
        let headless = Headless { game, runtime };
        let launched = headless.runtime.launch(&launch, main).map_err(Failure::from);
        let outcome = launched.and_then(|()| work(&headless));
        let outcome = outcome.and(match headless.runtime.exit_status() {
            0 => Ok(()),
            status => Err(Failure::Exit(status)),
        });
        // The system takes the memory back much faster than a large game can be taken apart.
        std::mem::forget(headless);
        host.finish().and(outcome)
    })
}

/// Runs `work` on a thread with stack enough for scripts. Ctrl+C raises its interrupt.
pub fn interruptibly(
    work: impl FnOnce(&Interrupt) -> CommandResult + Send + 'static,
) -> CommandResult {
    let interrupt = Interrupt::default();
    interrupt.raise_on_ctrl_c()?;
    let (sender, receiver) = mpsc::channel();
    let theirs = interrupt.clone();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(work(&theirs)))?;
    loop {
        let was_raised = interrupt.is_raised();
        match receiver.recv_timeout(GRACE) {
            Ok(Err(Failure::Error(_))) | Err(RecvTimeoutError::Timeout) if was_raised => {
                return Err(Failure::Interrupted);
            }
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Failure::unfinished());
            }
        }
    }
}
