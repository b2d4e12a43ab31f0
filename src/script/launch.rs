//! Makes a game from a file or from the options on a command line.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::embedding::error::{ScriptError, ScriptResult};
use super::embedding::sources::Source;
use super::host::Preferences;
use super::runtime::{Phase, Runtime};
use crate::game::{Action, Excess, Game, Settings, Soup};
use crate::pattern::{Board, Format, Position, Reader, split_rule};
use crate::rule::{Origin, Rule, RuleError, RuleResolver, is_same_name};
use crate::session::{self, FileKind, Opened};

/// How to start a game. With neither a file nor a soup, it is empty.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// A pattern, a session, a name in the library, or `-`.
    pub file: Option<PathBuf>,
    pub format: Option<Format>,
    /// It may have a board as its suffix, and may be one that the scripts will define.
    pub rule: Option<String>,
    pub board: Option<Board>,
    pub soup: Option<Soup>,
    /// These run once the game is loaded.
    pub scripts: Vec<PathBuf>,
    pub settings: Settings,
}

/// A rule that the game asked for by name, and that a script may yet define.
pub struct AwaitedRule {
    name: String,
    /// Why the game has only a stand-in, if it has. It must not then advance or be saved.
    lack: Option<String>,
}

/// Notes the name that is asked for, and gives a stand-in if nobody knows it yet.
struct DeferredRuleResolver<'a> {
    runtime: &'a Runtime,
    awaited: RefCell<Option<AwaitedRule>>,
    /// Why the game did not open under the rule that has the name so far.
    misfit: RefCell<Option<String>>,
}

impl RuleResolver for DeferredRuleResolver<'_> {
    fn resolve(&self, name: &str, beside: Option<&Path>) -> Result<Option<Rule>, RuleError> {
        let known = self.runtime.resolve(name, beside)?;
        let unknown = known.is_none().then(|| RuleError::Unknown(name.into()).to_string());
        let lack = self.misfit.borrow().clone().or(unknown);
        let rule = known.filter(|_| lack.is_none()).unwrap_or_else(|| Rule::placeholder(name, 256));
        self.awaited.replace(Some(AwaitedRule { name: name.into(), lack }));
        Ok(Some(rule))
    }
}

impl Runtime {
    /// Replaces the game, history and all, and then runs the scripts. `main` is the last of them.
    pub fn launch(&self, launch: &Launch, main: Option<Source>) -> Result<(), ScriptError> {
        let result = self.enter(|| {
            let has_scripts = main.is_some() || !launch.scripts.is_empty();
            let patient =
                DeferredRuleResolver { runtime: self, awaited: None.into(), misfit: None.into() };
            let rules: &dyn RuleResolver = if has_scripts { &patient } else { self };
            let begin = || self.waiting(|| self.begin(launch, rules, &patient));
            let can_reread = launch.file.as_deref() != Some(Path::new("-"));
            let opened = match begin() {
                // A script may yet give the name to a rule that suits the game.
                Err(fault) if can_reread && patient.awaited.borrow().is_some() => {
                    patient.misfit.replace(Some(fault.message()));
                    begin().or(Err(fault))?
                }
                opened => opened?,
            };
            let awaited = patient.awaited.take();
            let lacking = awaited.as_ref().filter(|awaited| awaited.lack.is_some());
            let lacking = lacking.map(|awaited| awaited.name.clone());
            self.awaited_rule.replace(awaited);
            // A result must not depend on whether the rule's name made the scripts load.
            if !has_scripts && self.host().screen().is_none() {
                self.definitions().hooks.clear();
            }
            for path in &launch.scripts {
                self.run(Source::read(path)?)?;
            }
            main.map(|source| self.run(source)).transpose()?;
            if let Some(name) = lacking.filter(|_| launch.rule.is_some()) {
                // A script that loaded another game has stopped the wait, but the name is no better.
                self.find_rule(&name)?;
            }
            self.require_rule()?;
            let rule = self.game()?.rule().clone();
            let session = opened
                .filter(|opened| launch.rule.is_none() && opened.session.present.rule == rule);
            session
                .and_then(|opened| opened.rule_notice(self))
                .inspect(|notice| self.host().warn(notice));
            Ok(())
        });
        self.awaited_rule.take();
        result
    }

    /// Gives what was opened if it is a session, whose rule the scripts may be about to change.
    fn begin(
        &self,
        launch: &Launch,
        rules: &dyn RuleResolver,
        patient: &DeferredRuleResolver,
    ) -> ScriptResult<Option<Opened>> {
        let folder = launch.file.as_deref().and_then(Path::parent).unwrap_or(Path::new("."));
        let (name, suffix) = launch.rule.as_deref().map(split_rule).transpose()?.unzip();
        let rule = name.map(|name| self.look_up_rule(name, folder, rules)).transpose()?;
        self.chosen_rule.replace(name.unwrap_or_default().into());
        let board = launch.board.or(suffix.flatten());
        let reader = Reader { rules, rule, board, format: launch.format };
        let opened = launch
            .file
            .as_ref()
            .map(|file| session::open(file, &reader, self.folders()))
            .transpose()?;
        let mut position = match &opened {
            Some(opened) => opened.session.present.clone(),
            None => Position {
                rule: reader.rule.unwrap_or_else(Rule::life),
                ..Position::empty(board.unwrap_or(Board::CLASSIC))
            },
        };
        // The start of a large file is read, and asks for its rule, before its end defines it.
        if matches!(position.rule.origin(), Origin::Embedded(_)) {
            patient.awaited.take();
        }
        if let Some(soup) = &launch.soup {
            soup.afford(&position.board, launch.settings.resources.memory)?;
            position.cells = soup.cells(&position.board)?;
        }
        if let Some(awaited) =
            patient.awaited.borrow().as_ref().filter(|awaited| awaited.lack.is_some())
        {
            position.rule =
                Rule::placeholder(&awaited.name, u16::from(position.cells.max_state().max(1)) + 1);
        }
        let mut game = Game::new(position.clone(), launch.settings)?;
        if let Some(Action::Load { start: start @ Some(_), .. }) =
            opened.as_ref().map(Opened::action)
        {
            game.apply(Action::Load { present: Box::new(position), start })?;
        }
        *self.game()? = game;
        match &opened {
            Some(opened) => self.announce(opened),
            None => self.host().opened(None, &Preferences::new()),
        }
        Ok(opened.filter(|opened| opened.kind == FileKind::Session))
    }

    /// Replaces the game with a pattern or a session, as a step that can be undone.
    pub(super) fn adopt(&self, opened: &Opened) -> ScriptResult {
        self.replace_game(opened.action())?;
        self.awaited_rule.take();
        self.announce(opened);
        opened.rule_notice(self).inspect(|notice| self.host().warn(notice));
        Ok(())
    }

    /// Applies a load, once the host has had its chance to keep the game that it replaces.
    pub(super) fn replace_game(&self, load: Action) -> ScriptResult {
        self.host().replacing(&mut *self.game()?);
        self.apply(load)
    }

    fn announce(&self, opened: &Opened) {
        if let Some(folder) = opened.path.as_deref().and_then(Path::parent) {
            self.pattern_folder.replace(folder.into());
        }
        self.host().opened(opened.path.as_deref(), &opened.session.preferences);
        opened.warnings.iter().for_each(|warning| self.host().warn(warning));
    }

    /// Takes up a rule that was just defined, if the game was waiting for it.
    pub(super) fn offer_rule(&self, name: &str) -> ScriptResult {
        let is_awaited = self
            .awaited_rule
            .borrow()
            .as_ref()
            .is_some_and(|awaited| is_same_name(&awaited.name, name));
        if is_awaited && self.phase() == Phase::Playing {
            self.apply(Action::SetRule(self.find_rule(name)?.0, Excess::Refuse))?;
            self.awaited_rule.take();
        }
        Ok(())
    }

    /// Fails if the game is still waiting for its rule.
    pub(super) fn require_rule(&self) -> ScriptResult {
        match &*self.awaited_rule.borrow() {
            Some(AwaitedRule { lack: Some(lack), .. }) => Err(lack.into()),
            _ => Ok(()),
        }
    }
}
