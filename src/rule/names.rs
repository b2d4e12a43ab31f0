//! How a rule's name is spelled in files, and when two spellings are one name.

use super::Rule;

impl Rule {
    /// What a pattern file calls the rule. Golly allows only some characters in a name.
    pub fn name_in_files(&self) -> String {
        if self.is_defined_by_name() {
            return self.to_string();
        }
        let name = spelled_for_files(&self.0.name);
        let reads_as_another = name.parse::<Rule>().is_ok() || name.eq_ignore_ascii_case("Life");
        if reads_as_another || name.is_empty() { format!("Rule-{name}") } else { name }
    }
}

/// Refuses a name in a notation that the header of a pattern file could not hold.
pub fn check_notation_name(name: &str) -> Result<(), String> {
    let is_unfit = |c: char| !c.is_ascii_graphic() || ":=$!#\"'".contains(c);
    // In a header, any # but that of HROT's neighborhood starts a comment.
    match name.replace(",N#", "").chars().find(|&c| is_unfit(c)) {
        Some(c) => Err(format!("no pattern file can hold a rule's name that has {c:?} in it")),
        None if name.is_empty() => Err("a rule needs a name".into()),
        None if name.trim_matches([',', ';']) != name => {
            Err("a pattern file would lose the comma or semicolon at an end of the name".into())
        }
        None => Ok(()),
    }
}

/// A name in the few characters that Golly takes. `Feu forêt` becomes `Feu_foru00eat`.
pub fn spelled_for_files(name: &str) -> String {
    let spell = |c: char| match c {
        _ if c.is_ascii_alphanumeric() || "-+".contains(c) => c.into(),
        _ if c.is_alphanumeric() => {
            c.to_lowercase().map(|c| format!("u{:04x}", c as u32)).collect()
        }
        _ => String::from("_"),
    };
    name.chars().map(spell).collect()
}

/// Whether two spellings name one rule. Letter case never matters, and `_` stands for any mark,
/// since files spell `Brian's Brain` as `Brian_s_Brain`.
/// Two other marks differ: `Star*` is not `Star!`.
pub fn is_same_name(a: &str, b: &str) -> bool {
    fn marks(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| !c.is_alphanumeric()).map(|mark| match mark {
            '‘' | '’' | '`' => '\'',
            _ if mark.is_whitespace() => ' ',
            _ => mark,
        })
    }
    let (a, b) = (a.trim(), b.trim());
    spelled_for_files(a).eq_ignore_ascii_case(&spelled_for_files(b))
        && marks(a).zip(marks(b)).all(|(a, b)| a == b || a == '_' || b == '_')
}

/// A name's words run together in lower case, so that `Day & Night` is `day-and-night`. What
/// only separates or encloses words is left out. Any other mark stays, as in `Star*`.
pub fn words_of_name(name: &str) -> String {
    let name = name.trim().trim_matches(['"', '(', ')', '[', ']']).trim_end_matches(['.', ',']);
    let is_separator = |c: char| c.is_whitespace() || "-_'‘’".contains(c);
    let (first, last) = (name.find(char::is_alphanumeric), name.rfind(char::is_alphanumeric));
    let is_inside =
        |at: usize| first.zip(last).is_some_and(|(first, last)| first < at && at < last);
    let kept = name.char_indices().filter(|&(at, c)| !(is_separator(c) && is_inside(at)));
    kept.flat_map(|(_, c)| c.to_lowercase()).collect::<String>().replace('&', "and")
}
