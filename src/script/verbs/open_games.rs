//! Verbs for the windows of several games, and for several views of one.

use rhai::{Dynamic, Map};

use super::arguments::{Argument, FromScript};
use super::context::Context;
use super::registry::Verbs;
use crate::script::embedding::exception::ScriptResult;
use crate::script::screen::Screen;
use crate::workspace::Launch;

/// The argument of `openGameWindow`.
#[derive(Default)]
struct GameWindowOptions {
    launch: Launch,
    code: Option<String>,
}

pub fn register(verbs: &mut Verbs) {
    verbs.group("Several games");
    verbs.add(
        "openGameWindow([options])",
        "Opens another game in a window of its own, and does not wait for it. The map may have a \
         `file`, a `board`, a `rule`, and `code`: Rhai text that runs in the new game once it is \
         open. It needs a screen.",
        |context: &Context, options: Option<GameWindowOptions>| {
            let GameWindowOptions { launch, code } = options.unwrap_or_default();
            open_game_window(context, launch, code)
        },
    );
    verbs.add(
        "openViewWindow()",
        "Opens another window on this game, with a zoom, center and cursor of its own. Functions \
         such as `cursor` mean the view that last had the focus. It needs a screen.",
        |context: &Context| {
            let Some(screen) = screen_for(context, "openViewWindow")? else { return Ok(()) };
            screen.open_view(context.view_state(|view_state| view_state.add_view())?);
            Ok(())
        },
    );
    verbs.add(
        "closeOtherViewWindows()",
        "Closes every window on this game but the one that last had the focus. It needs a screen.",
        |context: &Context| {
            screen_for(context, "closeOtherViewWindows")?.inspect(|it| it.close_other_views());
            Ok(())
        },
    );
    verbs.add(
        "closeGameWindows()",
        "Closes this game without asking, which ends the script. It becomes a kept game, unless it \
         is blank or `allowDiscard` gave up its edits. An empty game takes the place of the \
         last. It needs a screen.",
        |context: &Context| {
            screen_for(context, "closeGameWindows")?.inspect(|screen| screen.close_game());
            context.interpreter.check_interrupt()
        },
    );
    verbs.add("openGames()", "The titles of the games on the screen.", |context: &Context| {
        let games = &context.document().handle.games;
        Ok(Vec::from_iter(games.ids().into_iter().map(|id| games.title(id))))
    });
}

pub fn open_game_window(context: &Context, launch: Launch, code: Option<String>) -> ScriptResult {
    let Some(screen) = screen_for(context, "openGameWindow")? else { return Ok(()) };
    screen.open_game(context.document().handle.games.reserve()?, launch, code);
    Ok(())
}

/// The screen, if there is one and the running script may touch the game.
fn screen_for<'a>(context: &'a Context, verb: &str) -> ScriptResult<Option<&'a dyn Screen>> {
    drop(context.game()?);
    context.asking(|| ())?;
    context.needs_screen(verb, context.host().screen())
}

impl FromScript for GameWindowOptions {
    const TYPE: &'static str = "map";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let mut options = Self::default();
        for (name, value) in Map::from_script(value, argument)? {
            let argument = &Argument { name: &name, ..*argument };
            match name.as_str() {
                "file" => options.launch.file = Option::from_script(value, argument)?,
                "rule" => options.launch.rule = Option::from_script(value, argument)?,
                "code" => options.code = Option::from_script(value, argument)?,
                "board" => {
                    let board = Option::<String>::from_script(value, argument)?;
                    options.launch.board = board.map(|text| text.parse()).transpose()?;
                }
                _ => {
                    let known = "file, board, rule and code";
                    return Err(format!("there is no option \"{name}\"; there are {known}").into());
                }
            }
        }
        Ok(options)
    }
}
