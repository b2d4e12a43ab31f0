//! Shell completions and the man page, from the same definition as `--help`.

use std::io::{self, Write};

use clap::{Args, Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::Arguments;
use super::failure::CommandResult;
use super::output::print;

const EXAMPLES: &str = "\
Examples:
  foxlife completions bash > ~/.local/share/bash-completion/completions/foxlife
  foxlife completions zsh > ~/.zfunc/_foxlife
  foxlife completions fish > ~/.config/fish/completions/foxlife.fish";

pub const MAN_EXAMPLES: &str = "\
Examples:
  foxlife manual | man -l -
  foxlife manual > ~/.local/share/man/man1/foxlife.1";

const ENVIRONMENT: &str = r".SH ENVIRONMENT
.TP
.B FOXLIFE_HOME
One folder for all that \fBfoxlife paths\fR lists.
.TP
.B FOXLIFE_GRAPHICS
How the terminal shows pictures: kitty, sixel, iterm2 or none. Without it, the terminal is asked.
.TP
.B NO_COLOR
Draws the screen without colors.
.TP
.B VISUAL or EDITOR
The editor that the screen opens scripts in.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CompletionOptions {
    /// The shell that is to read the script
    shell: Shell,
}

pub fn completions(options: &CompletionOptions) -> CommandResult {
    // The generator panics if a write fails, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut Arguments::command(), "foxlife", &mut script);
    print(|out| out.write_all(&script))
}

/// One page, with a section for each command.
pub fn man_page() -> CommandResult {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    print(|out| {
        let page = Man::new(program.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_options_section(out)?;
        program.get_subcommands().try_for_each(|command| write_command(command, out))?;
        write_examples(&program, ".SH", out)?;
        writeln!(out, "{ENVIRONMENT}")
    })
}

/// The sections of a command's own page, each one level down.
fn write_command(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let (page, mut text) = (Man::new(command.clone()), Vec::new());
    page.render_description_section(&mut text)?;
    page.render_synopsis_section(&mut text)?;
    page.render_options_section(&mut text)?;
    let text = String::from_utf8_lossy(&text).replace(".SH DESCRIPTION\n", "");
    writeln!(out, ".SH \"FOXLIFE {}\"", command.get_name().to_uppercase())?;
    write!(out, "{}", text.replace(".SH ", ".SS "))?;
    write_examples(command, ".SS", out)
}

/// What `--help` prints after the options, with its lines as they are.
fn write_examples(command: &Command, heading: &str, out: &mut dyn Write) -> io::Result<()> {
    let Some(text) = command.get_after_help().map(ToString::to_string) else { return Ok(()) };
    let text = text.trim_start_matches("Examples:\n");
    let text = text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq");
    writeln!(out, "{heading} EXAMPLES\n.nf\n{text}\n.fi")
}
