//! An open archive: its list of members, and their bytes within the limits.
//!
//! The sizes that the list states are checked before anything is unpacked, and no member is
//! unpacked past its stated size. So a false size cannot get around the limit.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use zip::ZipArchive;

use super::error::{ArchiveError, MAX_MEMBERS};
use super::kind::{MemberKind, starts_pattern};
use super::place::{enclosed_name, folder_of, member_path, within};
use crate::pattern::format::gzip::is_gzip;
use crate::pattern::format::{FileError, MAX_FILE_BYTES};
use crate::sys::excerpt;

/// How much of a member is read to tell whether it is a pattern.
const HEAD_BYTES: u64 = 16 << 10;
/// How many members are looked into. Any further ones can still be opened by name.
const MAX_HEADS: usize = 2_000;

trait SeekableSource: Read + Seek {}
impl<T: Read + Seek> SeekableSource for T {}

pub(super) struct ArchiveMember {
    /// As [`enclosed_name`] spells it. No two members have the same.
    pub name: String,
    pub kind: MemberKind,
    index: usize,
}

/// A zip archive that is open for reading.
pub struct Archive<'a> {
    path: PathBuf,
    zip: RefCell<ZipArchive<Box<dyn SeekableSource + 'a>>>,
    /// In the order of their names, without the folders.
    pub(super) members: Vec<ArchiveMember>,
}

impl<'a> Archive<'a> {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let file = File::open(path).map_err(|error| FileError::io(path, "read", &error))?;
        Self::new(Box::new(BufReader::new(file)), path).map_err(|cause| FileError::new(path, cause))
    }

    /// An archive that is in memory. Messages call it `label`.
    pub fn from_bytes(bytes: &'a [u8], label: &Path) -> Result<Self, FileError> {
        Self::new(Box::new(Cursor::new(bytes)), label).map_err(|cause| FileError::new(label, cause))
    }

    fn new(mut source: Box<dyn SeekableSource + 'a>, path: &Path) -> Result<Self, ArchiveError> {
        refuse_by_end(&mut *source)?;
        let zip = ZipArchive::new(source)?;
        if zip.len() as u64 > MAX_MEMBERS {
            return Err(ArchiveError::TooManyMembers);
        }
        let (mut members, mut uses, mut total) = (Vec::new(), HashMap::new(), 0u64);
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            total = total.saturating_add(entry.size());
            let name = enclosed_name(&entry.name()?);
            if !entry.is_dir() && !name.is_empty() {
                let kind =
                    if entry.is_symlink() { MemberKind::Other } else { MemberKind::of(&name) };
                members.push(ArchiveMember { name: unused_name(name, &mut uses), kind, index });
            }
        }
        if total > MAX_FILE_BYTES {
            return Err(ArchiveError::TooLarge);
        }
        members.sort_by_cached_key(|member| member.name.to_lowercase());
        Ok(Self { path: path.into(), zip: zip.into(), members })
    }

    /// The path of a member or of a folder in the archive.
    pub fn path_of(&self, name: &str) -> PathBuf {
        member_path(&self.path, name)
    }

    /// The names of all members.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.members.iter().map(|member| member.name.as_str())
    }

    /// The member that a user means by `name`: as written, or else with `.DAT` or in another case.
    pub fn find(&self, name: &str) -> Option<&str> {
        let in_any_case = |name: &str| self.names().find(|own| own.eq_ignore_ascii_case(name));
        let exact = self.names().find(|own| *own == name);
        exact.or_else(|| in_any_case(name)).or_else(|| in_any_case(&format!("{name}.dat")))
    }

    /// Whether any member lies in a folder of this name.
    pub fn has_folder(&self, folder: &str) -> bool {
        folder.is_empty() || self.names().any(|name| within(name, folder).is_some())
    }

    /// The patterns and sessions in a folder, at any depth. Text files, grids and pictures count
    /// only if there is nothing else.
    pub fn patterns(&self, folder: &str) -> Vec<&str> {
        let choose = |sure: MemberKind, doubtful: MemberKind| {
            let mut heads = 0..MAX_HEADS;
            let inside =
                self.members.iter().filter(|member| within(&member.name, folder).is_some());
            let chosen = inside.filter(|member| {
                member.kind == sure
                    || member.kind == doubtful
                        && heads.next().is_some()
                        && self.head(member).is_some_and(|head| starts_pattern(&head))
            });
            Vec::from_iter(chosen.map(|member| member.name.as_str()))
        };
        let patterns = choose(MemberKind::Pattern, MemberKind::Unknown);
        if patterns.is_empty() { choose(MemberKind::Data, MemberKind::Text) } else { patterns }
    }

    /// The deepest folder that holds all of these members.
    pub fn common_folder<'n>(names: &[&'n str]) -> &'n str {
        let mut folder = folder_of(names.first().unwrap_or(&""));
        while !names.iter().all(|name| within(name, folder).is_some()) {
            folder = folder_of(folder);
        }
        folder
    }

    /// Whether a member's name is that of a script, Golly's or foxlife's.
    pub fn is_script(name: &str) -> bool {
        MemberKind::of(name) == MemberKind::Script
    }

    /// What to tell the user of the members that are passed over.
    pub fn warnings(&self) -> Vec<String> {
        let scripts = self.members.iter().filter(|member| member.kind == MemberKind::Script);
        let scripts = Vec::from_iter(scripts.map(|member| member.name.as_str())).join(", ");
        let of_scripts = (!scripts.is_empty()).then(|| {
            format!("foxlife runs no script from an archive, so it left {}", excerpt(&scripts))
        });
        let of_names = (self.zip.borrow().has_duplicate_names())
            .then(|| "some members have the same name, and only the last of each is read".into());
        of_scripts.into_iter().chain(of_names).collect()
    }

    /// The bytes of the member with just this name, unless they are more than `limit`.
    pub fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>, FileError> {
        let fail = |cause: String| FileError::new(&self.path_of(name), cause);
        let member = self.members.iter().find(|member| member.name == name);
        let member = member.ok_or_else(|| fail("the archive has no such member".into()))?;
        self.unpack(member, limit).map_err(|cause| fail(cause.to_string()))
    }

    fn unpack(&self, member: &ArchiveMember, limit: u64) -> Result<Vec<u8>, ArchiveError> {
        let mut zip = self.zip.borrow_mut();
        let entry = zip.by_index_data(member.index)?;
        let size = entry.size();
        if entry.is_symlink() {
            return Err(ArchiveError::Link);
        } else if entry.encrypted() {
            return Err(ArchiveError::Encrypted);
        } else if size > limit {
            return Err(ArchiveError::MemberTooLarge(limit));
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size as usize).map_err(|_| ArchiveError::OutOfMemory)?;
        // Asking for one byte more reaches the member's end, where its checksum is compared.
        zip.by_index(member.index)?.take(size + 1).read_to_end(&mut bytes)?;
        match bytes.len() as u64 == size {
            true => Ok(bytes),
            false => Err(ArchiveError::Damaged("this member is not of its stated size".into())),
        }
    }

    /// The start of a member, decompressed if it is gzip data.
    fn head(&self, member: &ArchiveMember) -> Option<Vec<u8>> {
        let (mut zip, mut head) = (self.zip.borrow_mut(), Vec::new());
        zip.by_index(member.index).ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
        if is_gzip(&head) {
            let zipped = std::mem::take(&mut head);
            // The data may stop short here, which is an error after some bytes have been given.
            let _ = GzDecoder::new(&zipped[..]).take(HEAD_BYTES).read_to_end(&mut head);
        }
        Some(head)
    }
}

/// Refuses an archive by its length, or by the count of members in its 64-bit end record, before
/// memory is spent on the list of them.
fn refuse_by_end(source: &mut dyn SeekableSource) -> Result<(), ArchiveError> {
    /// The end records, with the longest comment.
    const END_BYTES: u64 = 56 + 20 + 22 + u16::MAX as u64;
    let length = source.seek(SeekFrom::End(0))?;
    if length > MAX_FILE_BYTES {
        return Err(ArchiveError::TooLarge);
    }
    let mut end = Vec::new();
    source.seek(SeekFrom::Start(length.saturating_sub(END_BYTES)))?;
    source.take(END_BYTES).read_to_end(&mut end)?;
    let is_record =
        |bytes: &&[u8]| bytes.starts_with(b"PK\x06\x06") && bytes[56..] == *b"PK\x06\x07";
    let count = end.windows(60).rfind(is_record).and_then(|record| record[32..].first_chunk());
    match count.is_some_and(|count| u64::from_le_bytes(*count) > MAX_MEMBERS) {
        true => Err(ArchiveError::TooManyMembers),
        false => Ok(()),
    }
}

/// `name`, or else `name (2)` and so on before its extension, where names that were written
/// differently come out the same. `uses` counts how often each has been asked for.
fn unused_name(mut name: String, uses: &mut HashMap<String, u32>) -> String {
    loop {
        let count = *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if count == 1 {
            return name;
        }
        let start = name.rfind('/').map_or(0, |slash| slash + 1);
        let end = name[start..].find('.').map_or(name.len(), |dot| start + dot);
        name.insert_str(end, &format!(" ({count})"));
    }
}
