//! The Challenge's verb, which also readies the scripts that enter the race.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use rhai::{Array, Dynamic, Scope};

use super::arguments::OneOrMany;
use super::context::{Context, from_failure, into_failure};
use super::registry::Verbs;
use crate::pattern::Count;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::{ScriptResult, until_exit};
use crate::script::embedding::phase::Phase;
use crate::script::embedding::sources::Source;
use crate::script::embedding::unit::Unit;
use crate::script::embedding::values::{IntoScript, describe, map};
use crate::script::embedding::watchdog::Stop;
use crate::script::host::{Entrant, Standing};
use crate::sys::{counted, path_to_text, visible};
use crate::workspace::ScriptFailure;

/// The most steps of Rhai for one generation: 5,000 for each cell of the race's board.
const MAX_STEPS: u64 = 10_000_000;
/// For a generation that spends its time in a few slow steps, such as sorts of a huge array.
const MAX_TIME: Duration = Duration::from_secs(60);
const STEP: &str = "fn step(cells, width, height)";

pub fn register(verbs: &mut Verbs) {
    verbs.add(
        "challenge([closure], [entries])",
        "Races the algorithms, and gives a map for each with the keys of `foxlife challenge \
         --json`. Before each heat, the closure gets those that have finished; a panel that it \
         shows closes with the race. `entries` is the path of a script as `--entry` takes it, or \
         an array of them. The game is left alone.",
        challenge,
    );
}

fn challenge(
    context: &Context,
    watcher: Option<Callback>,
    entries: Option<OneOrMany<PathBuf>>,
) -> ScriptResult<Vec<Standing>> {
    let entries = entries.map_or_else(Vec::new, |OneOrMany(all)| all);
    let mut failure = None;
    let standings = race(context, &entries, &mut |standings| {
        let Some(watcher) = &watcher else { return true };
        failure = watcher.call(&context.interpreter, &mut [standings.to_vec().into_script()]).err();
        failure.is_none()
    });
    if watcher.is_some() {
        context.close_panel();
    }
    failure.map_or(standings, Err)
}

/// Races the algorithms and the scripts at `entries`. `watch` hears the standings before each heat.
pub fn race(
    context: &Context,
    entries: &[PathBuf],
    watch: &mut dyn FnMut(&[Standing]) -> bool,
) -> ScriptResult<Vec<Standing>> {
    drop(context.game()?);
    let run = || {
        let entries = entries.iter().map(|path| ScriptEntrant::load(context, path));
        let entries = entries.collect::<ScriptResult<Vec<_>>>()?;
        let entrants: Vec<_> = entries.iter().map(|entry| entry as &dyn Entrant).collect();
        let race = || context.host().challenge(&entrants, watch);
        context.interpreter.waiting(race).map_err(from_failure)
    };
    // As a hook, the watcher cannot run the game or bring it back on screen in mid-race.
    let run = || context.interpreter.phase.during(Phase::InHook, run);
    let standings = context.document().hooks.as_hook(run);
    context.interpreter.check_interrupt()?;
    standings
}

/// A script that defines `step`.
struct ScriptEntrant<'a> {
    context: &'a Context,
    unit: Rc<Unit>,
}

impl<'a> ScriptEntrant<'a> {
    /// Runs the top level of the file at `path`, or else of the bundled script with that path.
    fn load(context: &'a Context, path: &Path) -> ScriptResult<Self> {
        let source = Source::read(path).or_else(|unreadable| {
            Source::installed(&path_to_text(path), context.folders()).unwrap_or(Err(unreadable))
        })?;
        let engine = &context.interpreter.engine();
        let unit = context.interpreter.linker.compile(engine, source, None)?;
        let steps = unit.functions().filter(|function| function.name == "step");
        let counts: Vec<_> = steps.map(|function| function.parameters.len() as u64).collect();
        let entrant = Self { context, unit };
        match counts.first() {
            _ if counts.contains(&3) => {}
            Some(&count) => {
                let found = counted(count, "parameter");
                return entrant.fault(&format!("step has {found}, but an entry needs {STEP}"));
            }
            None => return entrant.fault(&format!("there is no {STEP}, which an entry needs")),
        }
        let top_level =
            || until_exit(context.interpreter.linker.run(&entrant.unit, engine, &mut Scope::new()));
        drop(entrant.limited("the top level", top_level)?);
        Ok(entrant)
    }

    fn fault<T>(&self, text: &str) -> ScriptResult<T> {
        Err(format!("{}: {text}", self.file()).into())
    }

    /// Runs a part of the script, which the errors call `part`, and ends it if it is endless.
    fn limited(
        &self,
        part: &str,
        run: impl FnOnce() -> ScriptResult<Dynamic>,
    ) -> ScriptResult<Dynamic> {
        let watchdog = &self.context.interpreter.watchdog;
        let run = || self.context.interpreter.phase.during(Phase::InEntry, run);
        let result =
            watchdog.within_time(Some(MAX_TIME), || watchdog.within_own_steps(MAX_STEPS, run));
        if watchdog.stop() == Some(Stop::TooSlow) {
            watchdog.take_stop();
            return self.fault(&format!("{part} takes more than {} seconds", MAX_TIME.as_secs()));
        } else if watchdog.stop() == Some(Stop::Endless) {
            watchdog.take_stop();
            let millions = MAX_STEPS / 1_000_000;
            return self.fault(&format!(
                "{part} takes more than {millions} million steps; look for a loop that never ends"
            ));
        }
        match result {
            Err(exception) if exception.exit_status().is_some() => {
                self.fault(&format!("{part} called exit, and so gave no cells"))
            }
            result => result,
        }
    }

    fn next_cells(&self, cells: &[u8], width: u32, height: u32) -> ScriptResult<Vec<u8>> {
        let interpreter = &self.context.interpreter;
        let board: Array = cells.iter().map(|&state| i64::from(state).into()).collect();
        let arguments = vec![board.into(), i64::from(width).into(), i64::from(height).into()];
        let step =
            || interpreter.linker.invoke(&self.unit, &interpreter.engine(), "step", arguments);
        let next =
            self.limited("step", step)?.flatten().try_cast_result::<Array>().or_else(|value| {
                let hint = if value.is_unit() { ". End it with the array" } else { "" };
                self.fault(&format!(
                    "step must give an array of cells, not {}{hint}",
                    describe(&value)
                ))
            })?;
        if next.len() != cells.len() {
            let (wanted, given) = (cells.len(), next.len());
            return self.fault(&format!(
                "step must give {wanted} cells, which is width * height, not {given}"
            ));
        }
        let state = |(index, value): (usize, &Dynamic)| match value.as_int() {
            Ok(state @ 0..=1) => Ok(state as u8),
            _ => {
                let (x, y, value) =
                    (index % width as usize, index / width as usize, describe(value));
                self.fault(&format!(
                    "step must give 0 or 1 for each cell, not {value} for x {x}, y {y} (index {index})"
                ))
            }
        };
        next.iter().enumerate().map(state).collect()
    }
}

impl Entrant for ScriptEntrant<'_> {
    fn file(&self) -> String {
        visible(&self.unit.source.name)
    }

    fn name(&self) -> String {
        let file =
            Path::new(&self.unit.source.name).file_name().unwrap_or_default().to_string_lossy();
        visible(file.strip_suffix(".rhai").unwrap_or(&file))
    }

    fn step(&self, cells: &[u8], width: u32, height: u32) -> Result<Vec<u8>, ScriptFailure> {
        self.next_cells(cells, width, height).map_err(into_failure)
    }
}

impl IntoScript for Standing {
    fn into_script(self) -> Dynamic {
        let count = |count: u64| Count::from(count).into_script();
        Dynamic::from(map([
            ("name", self.name.into()),
            ("operations", self.operations.map(count).into_script()),
            ("generations_per_second", count(self.speed)),
            ("generations_per_second_displayed", count(self.speed_displayed)),
            ("population", self.population.into_script()),
        ]))
    }
}
