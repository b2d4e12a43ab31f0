//! What connects a file that is being edited to a game: running it, and live rules, by which the
//! game takes up each saved version of the file that defines its rule.

mod dry_run;

use std::path::{Path, PathBuf};

use super::embedding::debugger::TraceMode;
use super::embedding::error::ScriptError;
use super::embedding::exception::ScriptResult;
use super::embedding::sources::{Listing, Source};
use super::embedding::syntax::is_script_file;
use super::runtime::Runtime;
use super::verbs::context::Context;
use super::verbs::definitions::rule_files::DefinedRules;
use super::verbs::files::load;
use super::verbs::rule_lookup::renew_named_rule;
use super::verbs::rule_origin::{origin_in_use, swap_rule};
use crate::rule::{Origin, Rule, is_rule_file};
use crate::sys::{path_from_text, real_path};
use dry_run::DryRun;

/// Watches the files of one game's rule.
#[derive(Default)]
pub struct LiveRule {
    dry_run: Option<DryRun>,
}

impl LiveRule {
    /// Whether a changed script is being run, so that [`LiveRule::check`] will soon have news.
    pub fn is_pending(&self) -> bool {
        self.dry_run.is_some()
    }

    /// The new version of the game's rule or the error in it, once for each change to its files.
    pub fn check(&mut self, runtime: &Runtime) -> Option<Result<Rule, ScriptError>> {
        let context = runtime.loaded();
        let (origin, broken) = (origin_in_use(context), runtime.load_errors());
        if !broken.is_empty() && runtime.scripts_changed() {
            // The next reload will tell which scripts are broken now.
            return None;
        }
        // A reload sees to a script of every start, unless another script's error has undone it.
        let is_held_back =
            !broken.is_empty() && !broken.iter().any(|error| runtime.is_in_rule_file(error));
        let note = |path: &PathBuf| context.rule_files.borrow_mut().note(path);
        let changes: Vec<_> = origin.files().iter().map(note).collect();
        let path = origin.files().first().cloned();
        self.dry_run.take_if(|run| Some(&run.path) != path.as_ref());
        let path = path?;
        match origin {
            // It may have changed between being read and being noted.
            Origin::File(_) if changes != [Some(false)] && path.is_file() => {
                let is_noted = changes != [None];
                let result = read_rule_file(&path);
                let is_news = |rule: &Rule| context.game().is_ok_and(|game| game.rule() != rule);
                return (is_noted || result.as_ref().is_ok_and(is_news)).then_some(result);
            }
            Origin::Script { name, .. }
                if changes.contains(&Some(true))
                    && (is_held_back || !is_startup_script(context, &path)) =>
            {
                let board = context.game().ok()?.board();
                match DryRun::start(context, path.clone(), name, board) {
                    Ok(run) => self.dry_run = Some(run),
                    Err(error) => return Some(Err(error_in(&path, None, &error.to_string()))),
                }
            }
            _ => {}
        }
        let result = self.dry_run.as_ref()?.result()?;
        self.dry_run = None;
        Some(result.and_then(|(rule, warnings)| {
            warnings.iter().for_each(|warning| context.host().warn(warning));
            rule.ok_or_else(|| error_in(&path, None, "it no longer defines the game's rule"))
        }))
    }
}

impl Runtime {
    /// Runs the game under a new version of its rule.
    pub fn take_up_rule(&self, rule: Rule) -> Result<(), ScriptError> {
        let context = self.loaded();
        renew_named_rule(context, &rule);
        let (name, is_same) =
            (rule.given_name(), context.game().is_ok_and(|it| *it.rule() == rule));
        if context.interpreter.enter(|| swap_rule(context, rule))? && !is_same {
            context.host().say(&format!("The game now runs under the new {name}"));
        }
        Ok(())
    }

    /// Whether an error is in a file that defines the game's rule.
    pub fn is_in_rule_file(&self, error: &ScriptError) -> bool {
        origin_in_use(self.loaded()).files().iter().any(|file| error.is_in(file))
    }

    /// Runs a script, makes a rule file's rule the game's, or loads a pattern.
    pub fn run_file(&self, path: &Path) -> Result<(), ScriptError> {
        let context = self.loaded();
        if origin_in_use(context).files().first().is_some_and(|own| own == path) {
            context.rule_files.borrow_mut().note(path);
        }
        if is_rule_file(path) {
            let rule = read_rule_file(path)?;
            context.rule_files.borrow_mut().note(path);
            return context.interpreter.enter(|| start_rule(context, rule));
        } else if !is_script_file(path) {
            return context.interpreter.enter(|| load(context, path));
        }
        // The reload would come in a moment, and report the script's errors a second time.
        if self.scripts_changed() {
            let known = self.load_errors();
            let errors = self.reload().err().into_iter().flatten();
            let (own, others): (Vec<_>, Vec<_>) = errors.partition(|error| error.is_in(path));
            let news = others.iter().filter(|error| !known.contains(error));
            news.for_each(|error| context.host().warn(&error.to_string()));
            own.into_iter().next().map_or(Ok(()), Err)?;
        }
        context.interpreter.enter(|| run_and_take_up_rule(context, path))
    }

    /// Runs a script from a stop at its first line. If it is a script of every start that defines
    /// the game's rule, it is the rule that is traced, for the cell under the cursor.
    pub fn trace_file(&self, path: &Path) -> Result<(), ScriptError> {
        let context = self.loaded();
        let is_of_rule = origin_in_use(context).files().iter().any(|own| own == path);
        if !is_script_file(path) {
            return Err(error_in(path, None, "only a script can be traced"));
        } else if is_of_rule && is_startup_script(context, path) {
            self.run_file(path)?;
            return self.trace_rule(context.view_state(|view_state| {
                view_state.is_running = false;
                view_state.cursor
            }));
        } else if is_of_rule {
            context.rule_files.borrow_mut().note(path);
        }
        context.interpreter.enter(|| {
            context.interpreter.linker.debugger.set_mode(TraceMode::STEP);
            run_and_take_up_rule(context, path)
        })
    }
}

/// A script that leaves the game alone and defines one rule is taken to mean that rule. One that
/// defines the game's rule anew has the game take that up, unless it chooses a rule itself.
fn run_and_take_up_rule(context: &Context, path: &Path) -> ScriptResult {
    let game_now = || context.game().map(|game| (game.revision(), game.rule().clone()));
    let (origin, (revision, rule)) = (origin_in_use(context), game_now()?);
    let run = || context.interpreter.run(Source::read_by_file_name(path)?);
    let (result, defined) = DefinedRules::during(&context.rule_files, None, run);
    result?;
    let renewed = match &origin {
        Origin::Script { name, files } if files.iter().any(|it| it == path) => defined.named(name),
        _ => None,
    };
    let (new_revision, new_rule) = game_now()?;
    match (renewed, defined.only()) {
        (Some(new), _) | (_, Some(new)) if new_revision == revision => start_rule(context, new),
        (Some(new), _) if new_rule == rule => swap_rule(context, new).map(drop),
        _ => Ok(()),
    }
}

fn start_rule(context: &Context, rule: Rule) -> ScriptResult {
    let name = rule.given_name();
    if swap_rule(context, rule)? {
        let is_empty = context.game()?.bounds().is_none();
        context.view_state(|view_state| view_state.is_running |= !is_empty);
        context.host().say(&match is_empty {
            true => format!("The rule is {name}. The board has no cells for it yet."),
            false => format!("The game runs under {name}"),
        });
    }
    Ok(())
}

fn read_rule_file(path: &Path) -> Result<Rule, ScriptError> {
    Rule::read_file(path).map_err(|(line, cause)| error_in(path, line, &cause))
}

fn error_in(path: &Path, line: Option<usize>, cause: &str) -> ScriptError {
    let text = line.and_then(|_| Source::read(path).ok()).map(|source| source.text);
    ScriptError::in_file(path, &file_name(path), line.zip(text.as_deref()), cause)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn is_startup_script(context: &Context, path: &Path) -> bool {
    let (folder, scripts) = (context.folders().scripts(), Listing::of(context.folders()).startup());
    scripts.iter().any(|script| real_path(&folder.join(path_from_text(script))) == path)
}
