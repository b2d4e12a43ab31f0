//! Tells text that was pasted without brackets from keys that a program sent all at once.
//!
//! Both arrive alike, so only their content can tell. A program sends keys that mean something
//! where they arrive: keys that are bound, and a short answer after one that asks a question.

/// A longer burst is always a paste, since no program sends so many keys.
const MAX_KEY_BYTES: usize = 16 << 10;
/// A line of this many words is a sentence, and no name or number for a dialog.
const SENTENCE_WORDS: usize = 4;

/// What a character does when it is typed on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Unbound,
    Acts,
    OpensMenu,
    OpensDialog,
    OpensCommandWindow,
}

pub fn is_paste_on_board(text: &str, role_of: impl Fn(char) -> Role) -> bool {
    let stop = text.char_indices().find(|&(_, character)| role_of(character) != Role::Acts);
    let (commands, rest) = text.split_at(stop.map_or(text.len(), |(index, _)| index));
    let mut rest = rest.chars();
    let (role, rest) = (rest.next().map(role_of), rest.as_str());
    let (answer, later) = rest.split_once(['\r', '\n']).unwrap_or((rest, ""));
    let has_later_prose =
        || lines(later.split(':').next().unwrap_or_default()).any(|line| words(line) > 1);
    match role {
        _ if text.len() > MAX_KEY_BYTES || words(commands) > 1 => true,
        Some(Role::OpensCommandWindow) => {
            // The colon ends a label or a URL's scheme.
            is_pattern(commands) || words(commands) > 0 && rest.starts_with([' ', '\r', '\n', '/'])
        }
        _ if is_pattern(text) || is_grid(text) => true,
        None | Some(Role::Acts) => false,
        _ if words(commands) > 0 && commands.contains(' ') => true,
        Some(Role::OpensMenu) => answer.trim_end().contains(' ') || has_later_prose(),
        Some(Role::OpensDialog) => is_sentence(answer) || has_later_prose(),
        // A script's key may ask for a number, and any key may be held down.
        Some(Role::Unbound) => {
            let asked = text[commands.len()..].trim_end();
            let is_number = commands.ends_with(char::is_alphabetic)
                && asked.bytes().all(|byte| byte.is_ascii_digit());
            !is_number && !is_one_key(text)
        }
    }
}

/// As in a shell, each line that is typed there runs.
pub fn is_paste_in_command_window(text: &str) -> bool {
    text.len() > MAX_KEY_BYTES || is_pattern(text)
}

/// A sentence and one Enter may be a program's answer, but further lines would fall on the board.
pub fn is_paste_in_field(text: &str) -> bool {
    let has_lines = lines(text).nth(1).is_some();
    text.len() > MAX_KEY_BYTES
        || has_lines && (is_pattern(text) || lines(text).any(is_sentence) && !text.contains('\t'))
}

/// Typed, a line end would indent and a tab would complete a word, which would change pasted text.
/// So only a few characters with at most one of those, at their end, count as keys.
pub fn is_paste_in_editor(text: &str) -> bool {
    const MAX_TYPED_BYTES: usize = 24;
    let before_last = text.char_indices().next_back().map_or("", |(last, _)| &text[..last]);
    let has_layout = before_last.contains(['\r', '\n', '\t']) || text.starts_with("  ");
    text.len() > MAX_TYPED_BYTES || has_layout && !is_one_key(text)
}

/// Typed, several lines would be indented twice. Tab and then Enter press a button.
pub fn is_paste_in_code_box(text: &str) -> bool {
    is_paste_in_field(text) || lines(text).nth(1).is_some() && !text.contains("\t\r")
}

/// Letters are hot keys in a menu or an alert.
pub fn is_paste_among_buttons(text: &str) -> bool {
    text.len() > MAX_KEY_BYTES || is_pattern(text) || lines(text).next().is_some_and(is_sentence)
}

pub fn is_unfinished_rle(text: &str) -> bool {
    !text.trim_end().ends_with('!') && lines(text).any(|line| is_header(line) || is_runs(line))
}

/// Whether some of it is RLE, a picture or a pattern file's comment, and none of it is a call.
fn is_pattern(text: &str) -> bool {
    let is_comment = |line: &str| {
        ["#N ", "#C ", "#O ", "#D ", "#CXRLE", "#Life", "[M2]"]
            .iter()
            .any(|tag| line.starts_with(tag))
    };
    let is_row = |line: &&str| line.len() > 1 && line.chars().all(|mark| ".*Oo#Xx ".contains(mark));
    let is_code = |line: &str| line.ends_with([';', '{', '`']) || line.ends_with("\")");
    let has_sign = lines(text).any(|line| is_comment(line) || is_header(line) || is_runs(line));
    (has_sign || lines(text).filter(is_row).count() > 1) && !lines(text).any(is_code)
}

/// Whether it is several rows of numbers, whose digits and spaces might each be a key.
fn is_grid(text: &str) -> bool {
    let is_row = |line: &str| {
        line.len() > 2
            && line.chars().all(|mark| mark.is_ascii_digit() || " \t,;.[]".contains(mark))
    };
    lines(text).filter(|line| is_row(line)).count() > 1
}

fn is_header(line: &str) -> bool {
    let line = line.replace(' ', "");
    let rest = line.strip_prefix("x=").map(|rest| rest.trim_start_matches(char::is_numeric));
    rest.is_some_and(|rest| rest.starts_with(",y="))
}

fn is_runs(line: &str) -> bool {
    let is_run = |character: char| matches!(character, '0'..='9' | 'A'..='X' | 'b' | 'o' | '.');
    line.contains(['$', '!']) && line.chars().all(|mark| is_run(mark) || "$! ".contains(mark))
}

/// Whether it is long, or has a word that no name has.
fn is_sentence(line: &str) -> bool {
    const COMMON: [&str; 10] = ["is", "are", "the", "a", "at", "to", "it", "this", "you", "me"];
    words(line) >= SENTENCE_WORDS || line.split(' ').skip(1).any(|word| COMMON.contains(&word))
}

fn is_one_key(text: &str) -> bool {
    text.chars().all(|character| text.starts_with(character))
}

/// The lines that are not blank, trimmed.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty())
}

/// Counts what stands between spaces, if it has a letter and is not one key repeated.
fn words(text: &str) -> usize {
    let is_word = |word: &&str| word.contains(char::is_alphabetic) && !is_one_key(word);
    text.split(' ').map(str::trim).filter(is_word).count()
}
