//! Which member of an archive a path means, and what to say if it means none or several.

use std::path::{Path, PathBuf};

use crate::pattern::{Archive, ArchivePath, ArchiveRules, FileError};
use crate::rule::{Rule, RuleError, RuleResolver};
use crate::sys::{did_you_mean, excerpt};

/// The most patterns that an error names.
const MAX_LISTED: usize = 50;

/// The member called `inner`, or else the one pattern in the folder of that name.
pub(super) fn chosen_member<'a>(archive: &'a Archive, inner: &str) -> Result<&'a str, FileError> {
    if let Some(member) = archive.find(inner).filter(|_| !inner.is_empty()) {
        return Ok(member);
    }
    let cause = match archive.patterns(inner)[..] {
        [only] => return Ok(only),
        [] if !archive.has_folder(inner) => no_such_member(archive, inner),
        [] => [vec!["there is no pattern in it".into()], archive.warnings()].concat().join("; "),
        ref several @ [first, ..] => format!(
            "it holds {} patterns. Name one of them, as in {}{}",
            several.len(),
            archive.path_of(first).display(),
            listing(several)
        ),
    };
    Err(FileError::new(&archive.path_of(inner), cause))
}

fn no_such_member(archive: &Archive, name: &str) -> String {
    let patterns = archive.patterns("");
    let advice = match did_you_mean(name, patterns.iter().copied()) {
        Some(hint) => hint,
        None if patterns.is_empty() => "It holds no pattern".into(),
        None => format!("It holds:{}", listing(&patterns)),
    };
    format!("the archive has no such member. {advice}")
}

/// Names, each on a new line.
fn listing(names: &[&str]) -> String {
    let listed = names.iter().take(MAX_LISTED).map(|name| excerpt(name));
    let rest = (names.len() > MAX_LISTED).then(|| format!("and {} more", names.len() - MAX_LISTED));
    listed.chain(rest).map(|line| format!("\n  {line}")).collect()
}

/// The folder in an archive from which the user must choose, if `path` means several patterns.
pub fn folder_of_choices(path: &Path) -> Option<PathBuf> {
    let ArchivePath { file, inner } = ArchivePath::of(path)?;
    let archive = Archive::open(&file).ok()?;
    let patterns = archive.patterns(&inner);
    (patterns.len() > 1).then(|| archive.path_of(Archive::common_folder(&patterns)))
}

/// Whether an archive has the member or the folder that `path` names.
pub fn is_in_archive(path: &Path) -> bool {
    ArchivePath::of(path).is_some_and(|ArchivePath { file, inner }| {
        Archive::open(&file).is_ok_and(|it| it.find(&inner).is_some() || it.has_folder(&inner))
    })
}

/// The rule of this name in an archive, if it has one.
pub fn rule_in_archive(name: &str, place: &ArchivePath) -> Result<Option<Rule>, RuleError> {
    // An archive that cannot be read is reported by whatever opens its pattern.
    let Ok(archive) = Archive::open(&place.file) else { return Ok(None) };
    ArchiveRules { archive: &archive, near: &place.inner }.resolve(name, None)
}
