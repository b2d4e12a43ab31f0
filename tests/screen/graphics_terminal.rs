//! A mock terminal that answers queries, and decodes pictures in all three protocols.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::common::Sandbox;
use crate::common::terminal::Terminal;

pub type Rgb = [u8; 3];
/// Rows of pixels.
pub type Pixels = Vec<Vec<Rgb>>;

/// The pixels of a character, and the characters of the screen.
pub const CHARACTER: (usize, usize) = (8, 16);
pub const SCREEN: (usize, usize) = (80, 25);

/// What the bytes so far have put on a screen.
#[derive(Default)]
pub struct Emulator {
    protocol: &'static str,
    cursor: (usize, usize),
    /// The pixels of each character that a picture covers, by kitty's id or else 0.
    layers: BTreeMap<String, BTreeMap<(usize, usize), Pixels>>,
    /// The keys and the base64 of a kitty picture that has more to come.
    partial: (String, String),
    pub pictures: Vec<Pixels>,
    pub has_pixel_mouse: bool,
    answers: String,
}

impl Emulator {
    /// Takes whole sequences, and gives how many bytes those were.
    pub fn feed(&mut self, text: &str) -> usize {
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let end = match rest.as_bytes() {
                [0x1b, b'[', ..] => rest[2..].find(|it| ('@'..='~').contains(&it)).map(|at| at + 3),
                [0x1b, b']', ..] => rest.find('\x07').map(|at| at + 1),
                [0x1b, ..] => rest.find("\x1b\\").map(|at| at + 2),
                _ => Some(first.len_utf8()),
            };
            let Some(end) = end else { break };
            self.take(&rest[..end]);
            rest = &rest[end..];
        }
        text.len() - rest.len()
    }

    fn take(&mut self, sequence: &str) {
        let body = |start| {
            sequence.strip_prefix(start).map(|it: &str| it.trim_end_matches(['\x1b', '\\', '\x07']))
        };
        match sequence {
            "\x1b[c" if self.protocol == "sixel" => self.answers += "\x1b[?62;4c",
            "\x1b[c" => self.answers += "\x1b[?62c",
            "\x1b[>0q" if self.protocol == "iterm2" => self.answers += "\x1bP>|iTerm2 3.5\x1b\\",
            "\x1b[16t" => self.answers += &format!("\x1b[6;{};{}t", CHARACTER.1, CHARACTER.0),
            // This one's mouse knows only characters.
            "\x1b[?1016h" => self.has_pixel_mouse = self.protocol != "iterm2",
            "\x1b[?1016l" => self.has_pixel_mouse = false,
            "\x1b[?1016$p" if self.has_pixel_mouse => self.answers += "\x1b[?1016;1$y",
            "\x1b[2J" => drop(self.layers.remove("0")),
            _ if let Some(body) = body("\x1b_G") => self.take_kitty(body),
            _ if let Some(body) = body("\x1bP0;1q") => self.place("0", decode_sixel(body)),
            _ if let Some(body) = body("\x1b]1337;File=") => self
                .place("0", decode_png(&STANDARD.decode(body.split_once(':').unwrap().1).unwrap())),
            _ if let Some(place) = body("\x1b[").and_then(|it| it.strip_suffix('H')) => {
                let [row, column] = numbers(place)[..] else { unreachable!("{place}") };
                self.cursor = (column - 1, row - 1);
            }
            _ if !sequence.starts_with('\x1b') => {
                self.layers.entry("0".into()).or_default().remove(&self.cursor);
                self.cursor.0 += 1;
            }
            _ => {}
        }
    }

    fn take_kitty(&mut self, body: &str) {
        let (keys, data) = body.split_once(';').unwrap_or((body, ""));
        assert!(data.len() <= 4096);
        self.partial.0 += &format!(",{keys}");
        self.partial.1 += data;
        if keys.ends_with("m=1") {
            return;
        }
        let (keys, data) = std::mem::take(&mut self.partial);
        let value = |name| keys.split(',').find_map(|key| key.strip_prefix(name)).unwrap_or("");
        match value("a=") {
            "q" if self.protocol == "kitty" => self.answers += "\x1b_Gi=31;OK\x1b\\",
            "d" => assert!(self.layers.remove(value("i=")).is_some()),
            "T" => {
                self.layers.remove(value("i="));
                self.place(value("i="), decode_png(&STANDARD.decode(data).unwrap()));
            }
            _ => {}
        }
    }

    fn place(&mut self, id: &str, picture: Pixels) {
        let layer = self.layers.entry(id.into()).or_default();
        for (row, lines) in picture.chunks(CHARACTER.1).enumerate() {
            for column in 0..lines[0].len() / CHARACTER.0 {
                let part =
                    lines.iter().map(|line| line[column * CHARACTER.0..][..CHARACTER.0].into());
                layer.insert((self.cursor.0 + column, self.cursor.1 + row), part.collect());
            }
        }
        self.pictures.push(picture);
    }

    /// The color at a pixel of the screen, or `None` where text is seen.
    pub fn pixel(&self, x: usize, y: usize) -> Option<Rgb> {
        let place = (x / CHARACTER.0, y / CHARACTER.1);
        let part = self.layers.values().find_map(|layer| layer.get(&place))?;
        Some(part[y % CHARACTER.1][x % CHARACTER.0])
    }

    pub fn covers(&self, (column, row): (u16, u16)) -> bool {
        self.layers.values().any(|layer| layer.contains_key(&(column.into(), row.into())))
    }

    /// How many characters are under pictures, with overlaps counted twice.
    pub fn covered(&self) -> usize {
        self.layers.values().map(BTreeMap::len).sum()
    }
}

/// foxlife on a terminal that answers whenever a test waits for something.
pub struct GraphicsTerminal {
    pub terminal: Terminal,
    pub emulator: Emulator,
    consumed: usize,
}

impl GraphicsTerminal {
    pub fn open(sandbox: &Sandbox, protocol: &'static str, arguments: &[&str]) -> Self {
        let terminal = sandbox.screen_of_size(SCREEN.0 as u16, SCREEN.1 as u16, arguments);
        Self { terminal, emulator: Emulator { protocol, ..Emulator::default() }, consumed: 0 }
    }

    /// Takes in what has been written, and answers nothing yet.
    pub fn read(&mut self) {
        let output = self.terminal.output();
        self.consumed += self.emulator.feed(output[self.consumed..].trim_end_matches('\u{fffd}'));
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Emulator, &str) -> bool) {
        let began = Instant::now();
        loop {
            let text = self.terminal.text();
            self.read();
            if self.terminal.child.try_wait().unwrap().is_none() {
                self.terminal.send(&std::mem::take(&mut self.emulator.answers));
            }
            if holds(&self.emulator, &text) {
                return;
            }
            assert!(began.elapsed().as_secs() < 60, "waited in vain for {what}:\n{text}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Clicks on a pixel, which a terminal without pixel reports gives as its character.
    pub fn click(&mut self, x: usize, y: usize) {
        let unit = if self.emulator.has_pixel_mouse { (1, 1) } else { CHARACTER };
        self.terminal.click((x / unit.0) as u16, (y / unit.1) as u16);
    }
}

fn numbers(list: &str) -> Vec<usize> {
    list.split(';').flat_map(str::parse).collect()
}

pub fn decode_png(file: &[u8]) -> Pixels {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    bytes.as_chunks().0.chunks(width).map(Vec::from).collect()
}

fn decode_sixel(mut body: &str) -> Pixels {
    let mut rows: Vec<Vec<Option<Rgb>>> = Vec::new();
    let (mut palette, mut color, mut x, mut top, mut repeat) = (BTreeMap::new(), 0, 0, 0, 1);
    while let Some(&command) = body.as_bytes().first() {
        let end = 1 + body[1..].bytes().take_while(|it| it.is_ascii_digit() || *it == b';').count();
        match (command, &numbers(&body[1..end])[..]) {
            (b'"', &[1, 1, width, height]) => rows = vec![vec![None; width]; height],
            (b'#', &[index, 2, red, green, blue]) => {
                palette.insert(index, [red, green, blue].map(|it| ((it * 255 + 50) / 100) as u8));
            }
            (b'#', &[index]) => color = index,
            (b'!', &[count]) => repeat = count,
            (b'$', []) => x = 0,
            (b'-', []) => (x, top) = (0, top + 6),
            (b'?'..=b'~', []) => {
                for y in (0..6).filter(|y| (command - b'?') >> y & 1 == 1) {
                    rows[top + y][x..x + repeat].fill(Some(palette[&color]));
                }
                (x, repeat) = (x + repeat, 1);
            }
            other => unreachable!("{other:?}"),
        }
        body = &body[end..];
    }
    rows.into_iter().map(|row| row.into_iter().map(Option::unwrap).collect()).collect()
}
