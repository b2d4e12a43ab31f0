//! Golly's `.rule` files: a table or a tree, and perhaps colors and names for the states.

mod compile;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use std::fmt::Write;
use std::path::Path;

use super::names::is_same_name;
use super::tree::tree_of;
use super::{Origin, Rgb, Rule, RuleError};
use crate::sys::{decode, read_file_limited, visible};

/// The likeliest first. A browser or Notepad may have added .txt.
const RULE_FILE_ENDINGS: [&str; 4] = [".rule", ".table", ".tree", ".rule.txt"];
/// The largest rule file.
pub const MAX_RULE_BYTES: u64 = 64 << 20;
/// Marks a file that we may replace. The rule's name follows, spaces and all.
const SIGNATURE: &str = "Written by foxlife for the rule: ";
const TOO_LARGE: &str = "the rule is too large: its table would pass 16 million entries";

/// A line's number, and its text without a comment.
type NumberedLine<'a> = (usize, &'a str);
/// A line's number, and what is wrong there.
type LineError = (usize, String);

/// The rule in a `.rule`, `.table` or `.tree` file. `None` if it has only colors or icons.
pub(super) fn load(path: &Path) -> Result<Option<Rule>, RuleError> {
    let fail = |rest: String| RuleError::Definition(visible(&format!("{}{rest}", path.display())));
    let text = read_text(path).map_err(|e| fail(format!(": {e}")))?;
    Rule::from_file_text(path, &text).map_err(|(line, cause)| fail(format!(":{line}: {cause}")))
}

pub(super) fn read_text(path: &Path) -> std::io::Result<String> {
    Ok(decode(&read_file_limited(path, MAX_RULE_BYTES)?).into())
}

/// Whether a file's name says that it holds a rule in one of Golly's formats.
pub fn is_rule_file(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    RULE_FILE_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// `None` unless a file called `file` may define the rule `name`. The lower, the likelier.
pub fn rank_rule_file(file: &str, name: &str) -> Option<(bool, usize, bool)> {
    RULE_FILE_ENDINGS.iter().enumerate().find_map(|(kind, ending)| {
        let (stem, end) = file.split_at_checked(file.len().checked_sub(ending.len())?)?;
        (end.eq_ignore_ascii_case(ending) && is_same_name(stem, name))
            .then(|| (!stem.eq_ignore_ascii_case(name), kind, stem != name || end != *ending))
    })
}

impl Rule {
    /// The rule in a file. An error has its line's number, if it has a line.
    pub fn read_file(path: &Path) -> Result<Self, (Option<usize>, String)> {
        let text = read_text(path).map_err(|error| (None, error.to_string()))?;
        let rule =
            Self::from_file_text(path, &text).map_err(|(line, cause)| (Some(line), cause))?;
        let rule = rule.ok_or((None, "it has no @TABLE or @TREE section".into()))?;
        Ok(rule.with_origin(Origin::File(path.into())))
    }

    /// The rule that the file at `path` defines if it holds `text`. `None` if that has only colors
    /// or icons. An error has the line's number, counted from 1.
    pub fn from_file_text(path: &Path, text: &str) -> Result<Option<Self>, (usize, String)> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.strip_suffix(".rule").unwrap_or(&stem);
        // The older files hold one section, without its heading.
        let section = path.extension().unwrap_or_default().to_string_lossy().to_uppercase();
        // A table that was copied from a web page has spaces that do not break.
        parse(&text.replace('\u{a0}', " "), name, &section)
    }

    /// Like [`Rule::from_file_text`], for a member of an archive. No folder has that file, so the
    /// rule carries its text along, as one from within a pattern does.
    pub fn from_archived(path: &Path, text: &str) -> Result<Option<Self>, (usize, String)> {
        let Some(rule) = Self::from_file_text(path, text)? else { return Ok(None) };
        let section = path.extension().unwrap_or_default().to_string_lossy().to_uppercase();
        let is_one_section = ["TABLE", "TREE"].contains(&section.as_str());
        let heading = if is_one_section { format!("@{section}\n") } else { String::new() };
        let lines =
            text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("@RULE"));
        let body = heading + String::from_iter(lines).replace('\u{a0}', " ").as_str();
        Ok(Some(rule.with_origin(Origin::Embedded(body))))
    }

    /// The rule that a pattern file defines in `text`, below its line `@RULE name`. `None` if that
    /// has only colors or icons. An error has the line's number within `text`, counted from 1.
    pub fn from_embedded(name: &str, text: &str) -> Result<Option<Self>, (usize, String)> {
        if text.len() as u64 > MAX_RULE_BYTES {
            return Err((1, format!("the rule passes the limit of {} MiB", MAX_RULE_BYTES >> 20)));
        }
        Ok(parse(text, name, "RULE")?.map(|rule| rule.with_origin(Origin::Embedded(text.into()))))
    }
}

fn parse(text: &str, name: &str, first_section: &str) -> Result<Option<Rule>, LineError> {
    let mut sections: Vec<(NumberedLine, Vec<NumberedLine>)> =
        vec![((1, first_section), Vec::new())];
    for (number, line) in (1..).zip(text.trim_end_matches('\x1a').lines()) {
        let line = line.split('#').next().unwrap_or_default().trim().trim_end_matches([';', ' ']);
        if let Some(heading) = line.strip_prefix('@') {
            let heading = heading.split_whitespace().next().unwrap_or_default();
            sections.push(((number, heading), Vec::new()));
        } else if let Some((_, lines)) = sections.last_mut().filter(|_| !line.is_empty()) {
            lines.push((number, line));
        }
    }
    let section = |names: &[&str]| {
        sections.iter().find(|((_, name), _)| names.iter().any(|n| n.eq_ignore_ascii_case(name)))
    };
    // A table or a tree under a misspelt heading must not pass for a file of colors.
    let mut lines = sections.iter().flat_map(|(_, lines)| lines);
    let stray =
        lines.find(|(_, line)| line.starts_with("n_states") || line.starts_with("num_states"));
    let table = match section(&["TABLE", "TREE"]) {
        Some(((start, name), lines)) if name.eq_ignore_ascii_case("TABLE") => {
            table::parse(*start, lines)?
        }
        Some(((start, _), lines)) => tree::parse(*start, lines)?,
        None if let Some(&(number, _)) = stray => {
            return Err((
                number,
                "this line belongs in a @TABLE or @TREE section, but there is none".into(),
            ));
        }
        None if section(&["COLORS", "ICONS"]).is_some() => return Ok(None),
        None => return Err((1, "it has no @TABLE or @TREE section".into())),
    };
    let colors = section(&["COLORS"]).map(|(_, lines)| parse_colors(lines, table.states()));
    let signed_name = text.lines().take(5).find_map(|line| line.strip_prefix(SIGNATURE));
    let mut named = section(&["NAMES"]).map(|(_, lines)| lines.clone()).unwrap_or_default();
    if signed_name.is_some() && !named.is_empty() {
        // We write no comments, so a `#` is part of a name.
        let whole: Vec<&str> = text.lines().collect();
        named.iter_mut().for_each(|(number, line)| *line = whole[*number - 1]);
    }
    let rule = Rule::from_stored_table(&visible(signed_name.unwrap_or(name)), &table, Vec::new());
    Ok(Some(rule.with_appearance(parse_names(&named, table.states()), colors.unwrap_or_default())))
}

/// A line is a state and its name, and any other is ignored. Gives no names, or one for each state.
fn parse_names(lines: &[NumberedLine], states: u16) -> Vec<String> {
    let mut names = vec![String::new(); states.into()];
    for (state, name) in lines.iter().filter_map(|(_, line)| line.split_once([' ', '\t'])) {
        if let Some(own) = state.parse().ok().and_then(|state: usize| names.get_mut(state)) {
            *own = visible(name.trim());
        }
    }
    if names.iter().all(String::is_empty) { Vec::new() } else { names }
}

/// A line is a state and its color, or the two ends of a gradient over the live states. As in
/// Golly, any other line is ignored.
fn parse_colors(lines: &[NumberedLine], states: u16) -> Vec<(u8, Rgb)> {
    let mut colors = vec![None; states.into()];
    for (_, line) in lines {
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        match words.map_while(|word| word.parse::<u8>().ok()).collect::<Vec<u8>>()[..] {
            [r, g, b, to_r, to_g, to_b, ..] => {
                let steps = i32::from(states - 2).max(1);
                for (step, color) in (0..).zip(&mut colors[1..]) {
                    let mix = |(from, to): (u8, u8)| {
                        (i32::from(from) + (i32::from(to) - i32::from(from)) * step / steps) as u8
                    };
                    *color = Some([(r, to_r), (g, to_g), (b, to_b)].map(mix));
                }
            }
            [state, r, g, b, ..] if u16::from(state) < states => {
                colors[usize::from(state)] = Some([r, g, b]);
            }
            _ => {}
        }
    }
    (0..=255).zip(colors).filter_map(|(state, color)| Some((state, color?))).collect()
}

/// Whether the file at `path` is one that [`print`] made.
pub(super) fn is_written_by_foxlife(path: &Path) -> bool {
    read_file_limited(path, MAX_RULE_BYTES)
        .is_ok_and(|bytes| decode(&bytes).lines().take(5).any(|line| line.starts_with(SIGNATURE)))
}

/// Like [`print`], for a file that is the user's to edit, and that no save may replace.
pub(super) fn print_unsigned(rule: &Rule) -> Option<String> {
    let text = print(rule)?;
    Some(text.split_inclusive('\n').filter(|line| !line.starts_with(SIGNATURE)).collect())
}

/// The `.rule` file of a named rule, or `None` if it has no tree, or too large a one.
pub(super) fn print(rule: &Rule) -> Option<String> {
    let nodes = tree_of(&rule.table()?)?;
    let mut text = format!(
        "@RULE {}\n\n{SIGNATURE}{}\n\n@TREE\n\nnum_states={}\nnum_neighbors=8\nnum_nodes={}\n",
        rule.name_in_files(),
        visible(&rule.to_string()),
        rule.states(),
        nodes.len()
    );
    for node in nodes {
        write!(text, "{}", node.depth).ok()?;
        node.children.iter().try_for_each(|child| write!(text, " {child}")).ok()?;
        text.push('\n');
    }
    if !rule.colors().is_empty() {
        text += "\n@COLORS\n\n";
    }
    for (state, [red, green, blue]) in rule.colors() {
        writeln!(text, "{state} {red} {green} {blue}").ok()?;
    }
    if !rule.state_names().is_empty() {
        text += "\n@NAMES\n\n";
    }
    for (state, name) in rule.state_names().iter().enumerate().filter(|(_, name)| !name.is_empty())
    {
        writeln!(text, "{state} {}", visible(name)).ok()?;
    }
    (text.len() as u64 <= MAX_RULE_BYTES).then_some(text)
}
