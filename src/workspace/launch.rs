//! Makes a document's game from a file, or from the options on a command line.
//!
//! The game is opened before the command line's scripts run, yet they may be what defines its rule.
//! So a rule that nobody knows gets a placeholder, and the game waits for the real one.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::Preferences;
use super::document::{AwaitedRule, Document};
use super::error::{DocumentError, ScriptFailure};
use crate::game::{Action, Excess, Game, Settings, Soup};
use crate::pattern::{
    ArchivePath, Board, FileError, Format, GameSeed, PictureOptions, Position, Reader, split_rule,
};
use crate::rule::{Origin, Rule, RuleError, RuleResolver, is_same_name};
use crate::session::{self, FileKind, Opened};
use crate::sys::Uncounted;

/// How to start a game. With neither a file nor a soup, it is empty.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// A pattern, a session, a name in the library, or `-`.
    pub file: Option<PathBuf>,
    pub format: Option<Format>,
    pub picture: PictureOptions,
    /// What has been read already, such as pasted text, in place of a file.
    pub content: Option<Box<Opened>>,
    /// It may have a board as its suffix, and may be one that the scripts will define.
    pub rule: Option<String>,
    pub board: Option<Board>,
    pub soup: Option<Soup>,
    /// The seed for chance, in place of the file's and the soup's.
    pub seed: Option<String>,
    /// These run once the game is loaded.
    pub scripts: Vec<PathBuf>,
    pub settings: Settings,
}

/// Notes the name that is asked for, and gives a placeholder if nobody knows it yet.
struct DeferredRuleResolver<'a> {
    known: &'a dyn RuleResolver,
    awaited: &'a RefCell<Option<AwaitedRule>>,
    /// Why the game did not open under the rule that has the name so far, if that was tried.
    earlier_failure: Option<String>,
}

impl RuleResolver for DeferredRuleResolver<'_> {
    fn without_deferring(&self) -> Option<&dyn RuleResolver> {
        Some(self.known)
    }

    fn resolve(&self, name: &str, beside: Option<&Path>) -> Result<Option<Rule>, RuleError> {
        let known = match Rule::lookup(name, beside, self.known) {
            Err(fault @ RuleError::Definition(_)) => return Err(fault),
            known => known,
        };
        let unknown = known.as_ref().err().map(RuleError::to_string);
        let why_missing = self.earlier_failure.clone().or(unknown);
        let rule = known.ok().filter(|_| why_missing.is_none());
        self.awaited.replace(Some(AwaitedRule { name: name.into(), why_missing }));
        Ok(Some(rule.unwrap_or_else(|| Rule::placeholder(name, 256))))
    }

    fn read_notation(&self, text: &str) -> Result<Option<Rule>, RuleError> {
        self.resolve(text, None)
    }
}

/// [`Rule::lookup`] for a document whose pattern is in `folder`. If that is in an archive, the
/// archive's rules come first.
pub fn look_up_rule(
    name: &str,
    folder: &Path,
    rules: &dyn RuleResolver,
) -> Result<Rule, DocumentError> {
    let archive = ArchivePath::of(folder);
    if let Some(place) = &archive
        && let Some(rule) = session::rule_in_archive(name, place)?
    {
        return Ok(rule);
    }
    let folder = archive.as_ref().map_or(folder, ArchivePath::outer_folder);
    Ok(Rule::lookup(name, Some(folder), rules)?)
}

impl Document {
    /// Replaces the game, history and all. The launch's scripts are not run.
    pub fn launch(&self, launch: &Launch, rules: &dyn RuleResolver) -> Result<(), DocumentError> {
        let session = self.open(launch, rules)?;
        self.warn_if_rule_differs(session, launch, rules);
        Ok(())
    }

    /// The same, and then calls `run_scripts`, which may define the rule that the game asks for.
    pub fn launch_with_scripts(
        &self,
        launch: &Launch,
        rules: &dyn RuleResolver,
        run_scripts: impl FnOnce() -> Result<(), ScriptFailure>,
    ) -> Result<(), DocumentError> {
        let result = self.open_deferring_rule(launch, rules).and_then(|session| {
            let missing = self.missing_rule();
            run_scripts().map_err(DocumentError::Script)?;
            if let Some(name) = missing.filter(|_| launch.rule.is_some()) {
                // A script that loaded another game has ended the wait, but the name is no better.
                let folder = self.pattern_folder.borrow().clone();
                look_up_rule(&name, &folder, rules)?;
            }
            self.require_rule()?;
            self.warn_if_rule_differs(session, launch, rules);
            Ok(())
        });
        self.awaited_rule.take();
        result
    }

    /// Whether the game is waiting for a script to define a rule of this name.
    pub fn awaits_rule(&self, name: &str) -> bool {
        self.awaited_rule.borrow().as_ref().is_some_and(|awaited| is_same_name(&awaited.name, name))
    }

    /// Runs the game under the rule that it was waiting for.
    pub fn supply_rule(&self, rule: Rule) -> Result<(), DocumentError> {
        self.game().apply(Action::SetRule(rule, Excess::Refuse))?;
        self.awaited_rule.take();
        Ok(())
    }

    /// Notes that the user has chosen a rule by this name, which ends any wait for another.
    pub fn note_rule_chosen(&self, name: &str) {
        self.awaited_rule.take();
        self.chosen_rule.replace(name.into());
    }

    /// The name of the rule that a script of the command line may still define, or define anew.
    pub fn awaited_rule_name(&self) -> Option<String> {
        self.awaited_rule.borrow().as_ref().map(|rule| rule.name.clone())
    }

    /// The name of the rule for which the game has only a placeholder.
    pub fn missing_rule(&self) -> Option<String> {
        let awaited = self.awaited_rule.borrow();
        awaited.as_ref().filter(|rule| rule.why_missing.is_some()).map(|rule| rule.name.clone())
    }

    /// Notes the latest reason why the rule that the game is waiting for cannot be had.
    pub fn explain_missing_rule(&self, error: &RuleError) {
        if let Some(awaited) = self.awaited_rule.borrow_mut().as_mut() {
            awaited.why_missing = Some(error.to_string());
        }
    }

    fn open_deferring_rule(
        &self,
        launch: &Launch,
        known: &dyn RuleResolver,
    ) -> Result<Option<Opened>, DocumentError> {
        let open = |earlier_failure| {
            let rules =
                DeferredRuleResolver { known, awaited: &self.awaited_rule, earlier_failure };
            self.open(launch, &rules)
        };
        let can_reread = launch.file.as_deref() != Some(Path::new("-"));
        match open(None) {
            // A script may yet give the name to a rule that suits the game.
            Err(error) if can_reread && self.awaited_rule.borrow().is_some() => {
                open(Some(error.to_string())).or(Err(error))
            }
            opened => opened,
        }
    }

    /// Returns what was opened if it is a session, whose rule a script may be about to redefine.
    fn open(
        &self,
        launch: &Launch,
        rules: &dyn RuleResolver,
    ) -> Result<Option<Opened>, DocumentError> {
        let _uncounted = Uncounted::begin();
        let file = launch.file.as_deref();
        let archive = file.filter(|file| ArchivePath::of(file).is_some());
        let folder = archive.or(file.and_then(Path::parent)).unwrap_or(Path::new("."));
        let (name, suffix) = launch.rule.as_deref().map(split_rule).transpose()?.unzip();
        let rule = name.map(|name| look_up_rule(name, folder, rules)).transpose()?;
        self.chosen_rule.replace(name.unwrap_or_default().into());
        let board = launch.board.or(suffix.flatten());
        let reader = Reader {
            rule,
            board,
            format: launch.format,
            picture: launch.picture,
            ..Reader::new(rules)
        };
        let read = |file: &PathBuf| session::open(file, &reader, &self.handle.folders);
        let opened = launch.file.as_ref().map(read).transpose()?;
        if let Some((file, opened)) = launch.file.as_ref().zip(opened.as_ref())
            && launch.picture != PictureOptions::default()
            && opened.kind != FileKind::Pattern(Format::Picture)
        {
            let cause = "this is not a picture, so it has no use for --threshold, --invert, \
                         --dither or --size";
            return Err(FileError::new(file, cause).into());
        }
        let opened = opened.or_else(|| launch.content.as_deref().cloned());
        let mut position = match &opened {
            Some(opened) => opened.session.present.clone(),
            None => Position {
                rule: reader.rule.unwrap_or_else(Rule::life),
                ..Position::empty(board.unwrap_or(Board::CLASSIC))
            },
        };
        // The start of a large file is read, and asks for its rule, before its end defines it.
        if matches!(position.rule.origin(), Origin::Embedded(_)) {
            self.awaited_rule.take();
        }
        let resources = self.handle.games.share_of(launch.settings.resources);
        if let Some(soup) = &launch.soup {
            soup.afford(&position.board, resources.memory)?;
            position.cells = soup.cells(&position.board)?;
            position.seed = GameSeed::incidental(&soup.seed);
        }
        if let Some(seed) = &launch.seed {
            position.seed = seed.as_str().into();
        }
        if let Some(name) = self.missing_rule() {
            let states = u16::from(position.cells.max_state().max(1)) + 1;
            position.rule = Rule::placeholder(&name, states);
        }
        let mut game = Game::new(position.clone(), Settings { resources, ..launch.settings })?;
        if let Some(Action::Load { start: start @ Some(_), .. }) =
            opened.as_ref().map(Opened::action)
        {
            game.apply(Action::Load { present: Box::new(position), start })?;
        }
        *self.game() = game;
        match &opened {
            Some(opened) => self.announce_opened(opened),
            None => self.announce(None, &Preferences::new()),
        }
        Ok(opened.filter(|opened| opened.kind == FileKind::Session))
    }

    /// Tells the user if a session runs under its stored rule, and that name now means another.
    fn warn_if_rule_differs(
        &self,
        session: Option<Opened>,
        launch: &Launch,
        rules: &dyn RuleResolver,
    ) {
        let in_use = self.game().rule().clone();
        session
            .filter(|opened| launch.rule.is_none() && opened.session.present.rule == in_use)
            .and_then(|opened| opened.rule_notice(rules))
            .inspect(|notice| self.observer.warn(notice));
    }
}
