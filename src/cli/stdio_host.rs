//! The front end of a script that has no screen: the standard streams and a progress bar.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use super::failure::{CommandResult, Failure};
use super::meter::Meter;
use super::stderr::{complain, visible_lines};
use crate::app::Race;
use crate::engine::Resources;
use crate::game::Game;
use crate::script::{Entrant, Host, Standing};
use crate::sys::{Interrupt, Progress, Task, WorkCount, path_from_text, path_to_text};
use crate::tui::Offscreen;
use crate::ui_model::{Answers, CodeField, Dialog, Field, FilePurpose, FileRequest, without_marks};
use crate::workspace::{Observer, ScriptFailure};

/// Where a script's `print` goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Printing {
    Output,
    /// Standard output is kept for JSON or a pattern.
    Aside,
}

pub struct StdioHost {
    printing: Printing,
    interrupt: Interrupt,
    resources: Resources,
    meter: Meter,
    output_error: RefCell<Option<io::Error>>,
}

impl StdioHost {
    pub fn new(printing: Printing, interrupt: &Interrupt, resources: Resources) -> Self {
        let interrupt = interrupt.clone();
        Self {
            printing,
            interrupt,
            resources,
            meter: Meter::default(),
            output_error: RefCell::default(),
        }
    }

    /// Fails if a script was stopped because its output could not be written.
    pub fn finish(&self) -> CommandResult {
        self.meter.clear();
        self.output_error.take().map_or(Ok(()), |error| Err(Failure::of_output(error)))
    }

    /// The next line of standard input, or `None` if it is empty or there is none.
    fn read_line(&self, prompt: &str, default: &str) -> Option<String> {
        let default = if default.is_empty() { String::new() } else { format!(" [{default}]") };
        let question = visible_lines(&(without_marks(prompt) + default.as_str()));
        let _ = write!(io::stderr(), "{question} ");
        let mut line = String::new();
        let _ = io::stdin().read_line(&mut line);
        if !io::stdin().is_terminal() {
            complain("");
        }
        Some(line.trim_end_matches(['\r', '\n']).to_string()).filter(|line| !line.is_empty())
    }

    fn read_choice(&self, prompt: &str, options: &[String], default: usize) -> usize {
        let options: Vec<_> = options.iter().map(|option| without_marks(option)).collect();
        let prompt = format!("{prompt} ({})", options.join(", "));
        let usual = options.get(default).map_or("", String::as_str);
        while let Some(line) = self.read_line(prompt.trim_start(), usual) {
            match option_meant(&line, &options) {
                Some(index) => return index,
                None => complain(&format!("\"{line}\" is none of those.")),
            }
        }
        default
    }

    fn fill_in(&self, field: &mut Field) {
        match field {
            Field::Note(text) => complain(text),
            Field::Text { label, value }
            | Field::Memo { label, value, .. }
            | Field::Code(CodeField { label, value, .. }) => {
                *value = self.read_line(label, value).unwrap_or_else(|| value.clone());
            }
            Field::Check { label, value } => {
                let answers = ["yes".into(), "no".into()];
                *value = self.read_choice(label, &answers, usize::from(!*value)) == 0;
            }
            Field::Radio { label, options, chosen } | Field::List { label, options, chosen } => {
                *chosen = self.read_choice(label, options, *chosen);
            }
        }
    }
}

/// An option is chosen by its text, its number or its first letters.
fn option_meant(typed: &str, options: &[String]) -> Option<usize> {
    let typed = typed.trim().to_lowercase();
    let options = || options.iter().map(|option| option.to_lowercase());
    let by_number = || (1..=options().len()).position(|number| number.to_string() == typed);
    let by_start = || options().position(|option| option.starts_with(&typed));
    options().position(|option| option == typed).or_else(by_number).or_else(by_start)
}

impl Observer for StdioHost {
    fn say(&self, text: &str) {
        self.meter.clear();
        complain(text);
    }

    fn warn(&self, text: &str) {
        self.say(&format!("warning: {text}"));
    }

    fn progress(&self, game: Option<&mut Game>, progress: Option<&Progress>) {
        let Some(Progress { label, fraction, count }) = progress else { return self.meter.clear() };
        let detail = match count {
            Some(WorkCount::Generations(done)) => Some(format!("generation {done}")),
            Some(WorkCount::Soups { done, total }) => Some(format!("{done} of {total} soups")),
            None => game.map(|game| format!("generation {}", game.generation())),
        };
        self.meter.show(label, *fraction, &detail.unwrap_or_default());
    }
}

impl Host for StdioHost {
    fn print(&self, text: &str) {
        if self.printing == Printing::Aside {
            return self.say(text);
        }
        let mut out = io::stdout().lock();
        // A file or a pipe gets exactly what was printed.
        let written = if out.is_terminal() {
            self.meter.clear();
            writeln!(out, "{}", text.split('\t').map(visible_lines).collect::<Vec<_>>().join("\t"))
        } else {
            writeln!(out, "{text}")
        };
        if let Err(error) = written {
            self.output_error.replace(Some(error));
            self.interrupt.raise();
        }
    }

    fn dialog(&self, dialog: &Dialog) -> Option<Answers> {
        if !dialog.title.is_empty() {
            complain(&dialog.title);
        }
        let mut fields = dialog.fields.clone();
        fields.iter_mut().for_each(|field| self.fill_in(field));
        let button =
            if dialog.buttons.len() > 1 { self.read_choice("", &dialog.buttons, 0) } else { 0 };
        Some(Answers { button, fields })
    }

    fn pick_file(&self, request: &FileRequest) -> Option<PathBuf> {
        let suggested = request.start.clone().filter(|start| !start.is_dir());
        let typed =
            self.read_line(&request.prompt, &path_to_text(suggested.clone().unwrap_or_default()));
        let mut path = typed.as_deref().map(path_from_text).or(suggested)?;
        if let (FilePurpose::Save, None, Some(usual)) =
            (request.purpose, path.extension(), request.extensions.first())
        {
            path.as_mut_os_string().push(format!(".{usual}"));
        }
        Some(path)
    }

    fn challenge(
        &self,
        entrants: &[&dyn Entrant],
        watch: &mut dyn FnMut(&[Standing]) -> bool,
    ) -> Result<Vec<Standing>, ScriptFailure> {
        let task = Task::new(&self.interrupt);
        let race = Race::new(self.resources, &task);
        race.run(entrants, &mut Offscreen::new(), watch)
    }
}
