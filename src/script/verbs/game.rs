//! Verbs for the game as a whole: its time, its board, its notes and its hooks.

use rhai::{Dynamic, Map};

use super::arguments::{Argument, AsText, FromScript, OneOrMany};
use super::context::Context;
use super::context::into_failure;
use super::registry::Verbs;
use super::rule_lookup::find_rule;
use crate::game::{Action, Excess};
use crate::pattern::{Board, Bounds, Count, Notes, Position, parse_count};
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::phase::Phase;
use crate::script::embedding::values::{IntoScript, map};
use crate::workspace::{Hook, HookAction};

pub fn register(verbs: &mut Verbs) {
    register_game(verbs);
    register_history(verbs);
    register_hooks(verbs);
}

fn register_game(verbs: &mut Verbs) {
    verbs.group("Game");
    verbs.add(
        "generate([count])",
        "Advances by one generation, or by a count: an integer, a whole float such as `1e6`, or a \
         string such as `\"2^40\"`.",
        |context: &Context, count: Option<Count>| generate(context, &count.unwrap_or(1u8.into())),
    );
    verbs.add(
        "generation()",
        "The present generation. Like every count, it comes as a string once it is past 64 bits.",
        |context: &Context| Ok(context.game()?.generation().clone()),
    );
    verbs.add("population()", "How many cells are not dead.", |context: &Context| {
        Ok(context.game()?.population())
    });
    verbs.add(
        "population(state)",
        "How many cells are in a state. Dead cells can be counted only on a finite board.",
        |context: &Context, state: i64| {
            let mut counts = context.game()?.position().state_counts();
            let last = counts.len() - 1;
            let count = usize::try_from(state).ok().and_then(|state| counts.get_mut(state));
            let count =
                count.ok_or(format!("the rule has no state {state}: it has 0 to {last}"))?;
            Ok(count.take().ok_or("an endless board has no count of dead cells")?)
        },
    );
    verbs.add(
        "bounds()",
        "The smallest rectangle around the cells, as a map of `x`, `y`, `width` and `height`, or \
         `()` if there are none.",
        |context: &Context| Ok(context.game()?.bounds()),
    );
    verbs.add("board()", "The board, such as `\"torus:80x24\"`.", |context: &Context| {
        Ok(context.game()?.board().to_string())
    });
    verbs.add(
        "boardSize()",
        "A map of the board's `width` and `height`. An endless side is `()`.",
        |context: &Context| {
            let Board { width, height, .. } = context.game()?.board();
            Ok(map([
                ("width", width.map(i64::from).into_script()),
                ("height", height.map(i64::from).into_script()),
            ]))
        },
    );
    verbs.add(
        "setBoard(board)",
        "Changes the board, to one such as `\"bounded:20x20\"` or `\"infinite\"`. The cells keep \
         their places if they can, and are centered if not. If they do not fit, that is an error.",
        |context: &Context, board: Board| context.apply(Action::SetBoard(board, Excess::Refuse)),
    );
    verbs.add(
        "fitsBoard(board)",
        "Whether the cells fit on a board.",
        |context: &Context, board: Board| Ok(board.fit(&context.game()?.position().cells).is_ok()),
    );
    verbs.add(
        "cropToBoard(board)",
        "Changes the board, and drops the cells that do not fit.",
        |context: &Context, board: Board| context.apply(Action::SetBoard(board, Excess::Drop)),
    );
    verbs.add(
        "newGame([board], [rule])",
        "Starts again, empty and at generation 0. The board and the rule stay unless they are \
         given, and so does the seed.",
        new_game,
    );
    verbs.add(
        "gameSeed()",
        "The text that a rule's random numbers depend on. It is empty until it is set.",
        |context: &Context| Ok(context.game()?.seed().to_string()),
    );
    verbs.add(
        "setGameSeed(seed)",
        "Changes it to any text or number. One seed gives the same game on every machine and in \
         every release.",
        |context: &Context, AsText(seed)| context.apply(Action::SetSeed(seed)),
    );
    verbs.add(
        "notes()",
        "A map of the pattern's `name`, its `author` and an array of `comments`.",
        |context: &Context| {
            let Notes { name, author, comments } = context.game()?.notes().clone();
            Ok(map([
                ("name", name.unwrap_or_default().into()),
                ("author", author.unwrap_or_default().into()),
                ("comments", comments.into_script()),
            ]))
        },
    );
    verbs.add(
        "setNotes(notes)",
        "Replaces the notes with a map like the one from `notes`. The comments may also be one \
         string of several lines.",
        |context: &Context, notes: Notes| context.apply(Action::SetNotes(Box::new(notes))),
    );
}

fn register_history(verbs: &mut Verbs) {
    verbs.group("History");
    verbs.add("rewind()", "Goes back to the starting position.", |context: &Context| {
        let first = context.game()?.first_generation().clone();
        go_to(context, first)
    });
    verbs.add(
        "stepBack([count])",
        "Goes back one generation, or a count of them, but no further than the start.",
        |context: &Context, count: Option<Count>| go_back(context, count.unwrap_or(1u8.into())),
    );
    verbs.add(
        "goToGeneration(count)",
        "Goes back or forward to a generation, with the edits that were made on the way. A \
         string with a sign, such as `\"+100\"` or `\"-1e6\"`, counts from the present.",
        |context: &Context, target: Target| match target {
            Target::Generation(generation) => go_to(context, generation),
            Target::Back(count) => go_back(context, count),
            Target::Forward(count) => {
                let generation = context.game()?.generation() + count;
                go_to(context, generation)
            }
        },
    );
    verbs.add("firstGeneration()", "The generation that `rewind` goes to.", |context: &Context| {
        Ok(context.game()?.first_generation().clone())
    });
    verbs.add(
        "undo()",
        "Takes back the last change, and says whether there was one.",
        |context: &Context| context.play(|document, task| Ok(document.game().undo(task)?)),
    );
    verbs.add(
        "redo()",
        "Does again what was last undone, and says whether anything was.",
        |context: &Context| context.play(|document, task| Ok(document.game().redo(task)?)),
    );
    verbs.add("canUndo()", "Whether `undo` would do anything.", |context: &Context| {
        Ok(context.game()?.can_undo())
    });
    verbs.add("canRedo()", "Whether `redo` would do anything.", |context: &Context| {
        Ok(context.game()?.can_redo())
    });
    verbs.add(
        "hasUnsavedEdits()",
        "Whether there are edits that no file holds, even at a later generation or abandoned. \
         Generations alone do not count.",
        |context: &Context| Ok(context.game()?.has_unsaved_edits()),
    );
    verbs.add(
        "hasAbandonedEdits()",
        "Whether unsaved edits were left behind by going back and then running on or editing. \
         `undo` leads back to them.",
        |context: &Context| Ok(context.game()?.has_abandoned_edits()),
    );
    verbs.add(
        "lastEditGeneration()",
        "The generation of the latest edit, which may lie ahead after going back. If there is \
         none, it is where the game started or was resumed.",
        |context: &Context| Ok(context.game()?.last_edit_generation().clone()),
    );
    verbs.add(
        "markSaved()",
        "Declares that the game as it is need not be saved, so that nobody is asked before it is \
         replaced.",
        |context: &Context| {
            context.game()?.mark_saved();
            Ok(())
        },
    );
}

fn register_hooks(verbs: &mut Verbs) {
    verbs.group("Hooks");
    verbs.add(
        "onGeneration(closure)",
        "Calls a closure after each generation, with the generation if it takes an argument. It \
         may edit the game but not advance it. One that fails is removed.",
        |context: &Context, closure: Callback| add_hook(context, 1u8.into(), closure),
    );
    verbs.add(
        "onGeneration(every, closure)",
        "The same, at each generation that is a multiple of `every`.",
        add_hook,
    );
    verbs.add(
        "endHooks()",
        "Removes every hook but those from the scripts of every start, as the menus do when they \
         start another game.",
        |context: &Context| {
            context.document().hooks.clear_temporary();
            Ok(())
        },
    );
    verbs.add("clearHooks()", "Removes every hook.", |context: &Context| {
        context.document().hooks.clear();
        Ok(())
    });
}

fn new_game(context: &Context, board: Option<Board>, rule: Option<String>) -> ScriptResult {
    let (rule, suffix) = rule.map(|text| find_rule(context, &text)).transpose()?.unzip();
    let (old_board, old_rule) = context.game().map(|game| (game.board(), game.rule().clone()))?;
    let empty = Position::empty(board.or(suffix.flatten()).unwrap_or(old_board));
    let seed = context.game()?.seed().clone();
    let position = Position { rule: rule.unwrap_or(old_rule), seed, ..empty };
    context.play(|document, _| document.new_game(position))
}

pub fn generate(context: &Context, generations: &Count) -> ScriptResult {
    context.play(|document, task| document.advance(generations, task))
}

fn go_to(context: &Context, generation: Count) -> ScriptResult {
    let known = context.game()?.furthest_generation().min(&generation).clone();
    context.play(|document, task| Ok(document.game().go_to(&known, task)?))?;
    generate(context, &(generation - known))
}

fn go_back(context: &Context, count: Count) -> ScriptResult {
    let (now, first) =
        context.game().map(|game| (game.generation().clone(), game.first_generation().clone()))?;
    let back = count.min(&now - first);
    go_to(context, now - back)
}

/// A generation, or a distance from the present one.
enum Target {
    Generation(Count),
    Forward(Count),
    Back(Count),
}

impl FromScript for Target {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let text = if value.is_string() { value.to_string() } else { String::new() };
        Ok(if let Some(count) = text.trim().strip_prefix('+') {
            Self::Forward(parse_count(count.trim())?)
        } else if let Some(count) = text.trim().strip_prefix(['-', '\u{2212}']) {
            Self::Back(parse_count(count.trim())?)
        } else {
            Self::Generation(Count::from_script(value, argument)?)
        })
    }
}

fn add_hook(context: &Context, every: Count, callback: Callback) -> ScriptResult {
    if every == Count::ZERO {
        return Err("onGeneration: every must be at least 1".into());
    } else if callback.arity() > Some(1) {
        return Err("onGeneration: the closure takes the generation, or nothing".into());
    }
    let (parameters, weak) = (usize::from(callback.arity() == Some(1)), context.downgrade());
    let run = Box::new(move |generation: Count| {
        let (context, arguments) = (weak.upgrade()?, &mut [generation.into_script()][..parameters]);
        let start = context.starting_state();
        let result = context
            .interpreter
            .phase
            .during(Phase::InHook, || callback.call(&context.interpreter, arguments));
        if result.is_err() {
            context.failed_hook_start.replace(Some(start));
        }
        result.map(drop).map_err(into_failure)
    });
    let action = HookAction::OnGeneration { every, run };
    context.document().hooks.add(Hook { action, is_from_startup: context.is_loading() });
    Ok(())
}

impl IntoScript for Bounds {
    fn into_script(self) -> Dynamic {
        let Bounds { x, y, width, height } = self;
        map([
            ("x", x.into_script()),
            ("y", y.into_script()),
            ("width", width.into_script()),
            ("height", height.into_script()),
        ])
        .into()
    }
}

impl FromScript for Notes {
    const TYPE: &'static str = "map";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let mut notes = Notes::default();
        for (key, value) in Map::from_script(value, argument)? {
            let (value, argument) = (value.flatten(), &Argument { name: &key, ..*argument });
            let heading = |value| {
                Option::<String>::from_script(value, argument)
                    .map(|text| text.filter(|text| !text.is_empty()))
            };
            match key.as_str() {
                "name" => notes.name = heading(value)?,
                "author" => notes.author = heading(value)?,
                "comments" if value.is_string() => {
                    notes.comments = value.to_string().lines().map(String::from).collect()
                }
                "comments" => OneOrMany(notes.comments) = OneOrMany::from_script(value, argument)?,
                _ => {
                    return Err(
                        format!("notes have a name, an author and comments, but no {key}").into()
                    );
                }
            }
        }
        Ok(notes)
    }
}
