//! Shell completions and the man page, from the same definition as `--help`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::Arguments;
use super::failure::Outcome;
use super::output::print;

#[derive(Args)]
#[command(
    after_help = "Example:\n  foxlife completions bash > ~/.local/share/bash-completion/completions/foxlife"
)]
pub struct CompletionOptions {
    shell: Shell,
}

pub fn completions(options: &CompletionOptions) -> Outcome {
    // The generator panics if a write fails, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut Arguments::command(), "foxlife", &mut script);
    print(|out| out.write_all(&script))
}

/// One page, with a section for each command.
pub fn man_page() -> Outcome {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    print(|out| {
        let page = Man::new(program.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_options_section(out)?;
        for command in program.get_subcommands() {
            let (page, mut text) = (Man::new(command.clone()), Vec::new());
            page.render_description_section(&mut text)?;
            page.render_synopsis_section(&mut text)?;
            page.render_options_section(&mut text)?;
            let text = String::from_utf8_lossy(&text)
                .replace(".SH DESCRIPTION\n", "")
                .replace(".SH ", ".SS ");
            write!(out, ".SH \"FOXLIFE {}\"\n{text}", command.get_name().to_uppercase())?;
        }
        let examples = super::EXAMPLES.trim_start_matches("Examples:\n");
        writeln!(
            out,
            ".SH EXAMPLES\n.nf\n{}\n.fi",
            examples.replace('-', "\\-").replace('\'', "\\(aq")
        )?;
        writeln!(
            out,
            ".SH ENVIRONMENT\n.TP\n.B FOXLIFE_HOME\nOne folder for all that \\fBfoxlife paths\\fR lists."
        )
    })
}
