//! Reading and writing that stop at a size.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::stream::Stream;

/// Everything that `source` holds, unless that is more than `limit` bytes.
pub fn read_limited(source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    read_onto(&mut bytes, source, limit).map(|()| bytes)
}

/// Like [`read_limited`], but a file that is known to be too large is not read at all.
pub fn read_file_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = Stream::open(path)?;
    let length = file.length()?;
    if length > limit {
        return Err(too_large("it holds more than", limit));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize).map_err(|_| no_memory_for(length))?;
    read_onto(&mut bytes, file, limit).map(|()| bytes)
}

/// All of standard input, unless that is more than `limit` bytes.
pub fn read_stdin_limited(limit: u64) -> io::Result<Vec<u8>> {
    read_limited(Stream::standard_input()?, limit)
}

/// As much of the start of a plain file as can be read, up to `length` bytes.
pub fn read_head(path: &Path, length: usize) -> Vec<u8> {
    let mut head = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(length as u64).read_to_end(&mut head));
    }
    head
}

fn read_onto(bytes: &mut Vec<u8>, mut source: impl Read, limit: u64) -> io::Result<()> {
    let mut allowed = source.by_ref().take(limit);
    let is_held = match allowed.read_to_end(bytes) {
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => false,
        outcome => outcome.map(|_| true)?,
    };
    if !is_held {
        // Only the whole length tells whether more memory would help.
        *bytes = Vec::new();
        io::copy(&mut allowed, &mut io::sink())?;
    }
    let length = limit - allowed.limit();
    // The byte too many is not kept, since room for it would double the buffer.
    if length == limit && source.read(&mut [0])? > 0 {
        return Err(too_large("it holds more than", limit));
    }
    if is_held { Ok(()) } else { Err(no_memory_for(length)) }
}

/// The error for input that is within its limit, but that memory cannot hold.
pub fn no_memory_for(length: u64) -> io::Error {
    let cause = format!("there is not enough memory for its {} MiB", length.div_ceil(1 << 20));
    io::Error::new(io::ErrorKind::OutOfMemory, cause)
}

fn too_large(how: &str, limit: u64) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, format!("{how} the limit of {} MiB", limit >> 20))
}

/// A writer that fails past a size limit, so that we never write a file too large to read back.
pub struct LimitedWriter<'a> {
    stream: &'a mut dyn Write,
    written: u64,
    limit: u64,
}

impl<'a> LimitedWriter<'a> {
    pub fn new(stream: &'a mut dyn Write, limit: u64) -> Self {
        Self { stream, written: 0, limit }
    }
}

impl Write for LimitedWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.written += bytes.len() as u64;
        if self.written > self.limit {
            return Err(too_large("it would pass", self.limit));
        }
        self.stream.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_itself_is_allowed_and_one_byte_more_is_not() {
        assert_eq!(read_limited(&b"abc"[..], 3).unwrap(), b"abc");
        assert!(read_limited(&b"abcd"[..], 3).is_err());
        let mut sink = io::sink();
        let mut out = LimitedWriter::new(&mut sink, 3);
        assert!(out.write_all(b"abc").is_ok() && out.write_all(b"d").is_err());
    }
}
