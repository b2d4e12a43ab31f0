//! Reads soups from standard input, as RLE one after another, while they are being searched.

use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

use crate::analysis::soup::SoupSource;
use crate::cli::stderr::complain;
use crate::pattern::{Cells, FileError, parse_rle};
use crate::rule::Rule;

const NAME: &str = "standard input";
/// How far the reading may get ahead of the search.
const MAX_WAITING: usize = 1024;
const MAX_SOUP_BYTES: usize = 64 << 20;

/// The soups, and the thread that reads them. It ends at the first that is wrong.
pub fn read_in_background(
    rule: &Rule,
) -> io::Result<(SoupSource, JoinHandle<Result<(), FileError>>)> {
    let (soups, receiver) = sync_channel(MAX_WAITING);
    let splitter = SoupSplitter {
        rule: rule.clone(),
        soups,
        text: String::new(),
        first_line: 1,
        line: 1,
        has_warned: false,
    };
    let reading = std::thread::Builder::new().spawn(|| splitter.read(io::stdin().lock()))?;
    Ok((SoupSource::Given(receiver.into()), reading))
}

struct SoupSplitter {
    rule: Rule,
    soups: SyncSender<Cells>,
    /// The soup so far, and the line where it began.
    text: String,
    first_line: usize,
    line: usize,
    has_warned: bool,
}

impl SoupSplitter {
    fn read(mut self, mut input: impl Read) -> Result<(), FileError> {
        let (mut decoder, mut bytes) = (encoding_rs::UTF_8.new_decoder(), vec![0; 1 << 16]);
        let (mut line, mut previous) = (String::new(), '\n');
        loop {
            let count = match input.read(&mut bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result.map_err(|error| FileError::io(Path::new(NAME), "read", &error))?,
            };
            let mut piece = String::with_capacity(3 * count + 16);
            let _ = decoder.decode_to_string(&bytes[..count], &mut piece, count == 0);
            for character in piece.chars() {
                match (std::mem::replace(&mut previous, character), character) {
                    ('\r', '\n') => {}
                    (_, '\r' | '\n') => self.take_line(&std::mem::take(&mut line))?,
                    _ => line.push(character),
                }
            }
            if count == 0 {
                self.take_line(&line)?;
                let is_cut_short = self.text.lines().any(|line| !line.is_empty());
                return if is_cut_short {
                    Err(self.error("this is not RLE, which has a ! at its end"))
                } else {
                    Ok(())
                };
            } else if self.text.len() + line.len() > MAX_SOUP_BYTES {
                return Err(self.error("this soup has no ! within 64 MB"));
            }
        }
    }

    /// Comments are left out, and so is what follows the last `!` of a line.
    fn take_line(&mut self, line: &str) -> Result<(), FileError> {
        let is_blank = line.trim().is_empty() || line.trim_start().starts_with('#');
        if self.text.is_empty() {
            self.first_line = self.line;
        }
        if line.contains('!') && !is_blank {
            for end in line.split_inclusive('!').filter(|piece| piece.ends_with('!')) {
                self.text.push_str(end);
                self.send()?;
                self.first_line = self.line;
            }
        } else if !is_blank || !self.text.is_empty() {
            self.text.extend([if is_blank { "" } else { line }, "\n"]);
        }
        self.line += 1;
        Ok(())
    }

    fn send(&mut self) -> Result<(), FileError> {
        let text = std::mem::take(&mut self.text);
        let cells = parse_rle(&text).map_err(|error| {
            let (line, column) = error.place.unwrap_or((1, 1));
            FileError {
                file: NAME.into(),
                place: Some((self.first_line + line - 1, column)),
                ..error
            }
        })?;
        let rule = self.rule.plain();
        let cells = cells.mapped(&self.rule.conversion_to(rule).unwrap_or_default());
        if u16::from(cells.max_state()) >= rule.states() {
            return Err(self.error(&format!(
                "{rule} has no state {}; give the soup's rule with --rule",
                cells.max_state()
            )));
        }
        let header =
            text.lines().next().and_then(|line| line.split_once("rule")?.1.split_once('='));
        if let Some(Ok(own)) =
            header.filter(|_| !self.has_warned).map(|(_, name)| name.trim().parse::<Rule>())
            && !own.has_same_definition(rule)
        {
            self.has_warned = true;
            complain(&format!(
                "warning: {}",
                self.error(&format!(
                    "this soup is for {own}, but the search is under {rule}; choose with --rule"
                ))
            ));
        }
        self.soups.send(cells).map_err(|_| self.error("the search has ended"))
    }

    fn error(&self, cause: &str) -> FileError {
        FileError { place: Some((self.first_line, 1)), ..FileError::new(Path::new(NAME), cause) }
    }
}
