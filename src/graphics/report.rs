//! Whether a terminal shows pictures, going by the environment and by its own replies.

use super::{CharacterSize, GraphicsProtocol, PixelSupport};

/// The sequences that ask a terminal something.
pub mod query {
    /// Whether it takes a picture of one pixel in kitty's protocol, and its name and version.
    pub const IDENTITY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[>0q";
    /// The pixels of a character, and of the window.
    pub const SIZES: &str = "\x1b[16t\x1b[14t";
    /// Asks for 256 sixel colors, and how many there are. Other terminals may scroll at it.
    pub const COLOR_REGISTERS: &str = "\x1b[?1;3;256S\x1b[?1;1;0S";
    /// Turns on mouse reports in pixels, and asks whether they are on.
    pub const PIXEL_MOUSE: &str = "\x1b[?1016h\x1b[?1016$p";
    /// The primary device attributes. Every terminal answers this, so it ends each round.
    pub const ATTRIBUTES: &str = "\x1b[c";

    /// Whether a reply is the one to [`ATTRIBUTES`].
    pub fn is_last_reply(reply: &[u8]) -> bool {
        reply.starts_with(b"\x1b[?") && reply.ends_with(b"c")
    }
}

/// That of a VT340, for a terminal that is said to show pictures and tells no size.
const USUAL_CHARACTER: CharacterSize = CharacterSize { width: 10, height: 20 };
const USUAL_REGISTERS: u16 = 256;
/// A window that claims more pixels is not believed, since each frame would have to hold them.
const MAX_WINDOW_PIXELS: u64 = 64 << 20;
/// So does one with a longer side, since a picture of hexagons grows with the square of its height.
const MAX_WINDOW_SIDE: u64 = 8192;

/// What the environment says of pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphicsChoice {
    Never,
    Always(GraphicsProtocol),
    /// The terminal's replies decide.
    Ask {
        claims_iterm2: bool,
    },
}

impl GraphicsChoice {
    /// Fails for a `FOXLIFE_GRAPHICS` that names nothing. `variable` gives "" for one that is unset.
    pub fn detect(variable: impl Fn(&str) -> String) -> Result<Self, String> {
        let term = variable("TERM");
        let is_text_only = ["TMUX", "STY", "NO_COLOR"].iter().any(|it| !variable(it).is_empty())
            || ["tmux", "screen", "linux", "dumb", "vt1", "vt2"]
                .iter()
                .any(|it| term.starts_with(it));
        Ok(match variable("FOXLIFE_GRAPHICS").to_lowercase().as_str() {
            "kitty" => Self::Always(GraphicsProtocol::Kitty),
            "sixel" => Self::Always(GraphicsProtocol::Sixel(USUAL_REGISTERS)),
            "iterm2" => Self::Always(GraphicsProtocol::Iterm2),
            "none" => Self::Never,
            "" if is_text_only => Self::Never,
            "" => Self::Ask {
                claims_iterm2: variable("TERM_PROGRAM") == "iTerm.app"
                    || variable("LC_TERMINAL") == "iTerm2",
            },
            other => {
                return Err(format!(
                    "FOXLIFE_GRAPHICS is {other:?}; it may be kitty, sixel, iterm2 or none"
                ));
            }
        })
    }
}

/// The terminal's size as the operating system has it. The pixels are 0 if it does not know them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowSize {
    pub columns: u16,
    pub rows: u16,
    pub width: u16,
    pub height: u16,
}

/// What a terminal has said of itself so far.
#[derive(Clone, Debug, Default)]
pub struct TerminalReport {
    has_attributes: bool,
    has_kitty: bool,
    has_sixel: bool,
    name: String,
    registers: Option<u16>,
    character: Option<(u16, u16)>,
    window: Option<(u16, u16)>,
    /// The size of a character before the window was last resized.
    earlier: Option<CharacterSize>,
    /// Whether mouse reports are now in pixels.
    pub has_pixel_mouse: bool,
}

impl TerminalReport {
    /// Takes a reply, from its ESC on and without a string's terminator.
    pub fn take(&mut self, reply: &[u8]) {
        let reply = String::from_utf8_lossy(reply);
        let numbers = |before: &str, after: &str| -> Vec<u16> {
            let list = reply.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
            list.iter().flat_map(|list| list.split(';')).flat_map(str::parse::<u16>).collect()
        };
        self.has_kitty |= reply == "\x1b_Gi=31;OK";
        if let Some(name) = reply.strip_prefix("\x1bP>|") {
            self.name = name.into();
        } else if let [_, features @ ..] = &numbers("\x1b[?", "c")[..] {
            (self.has_attributes, self.has_sixel) = (true, features.contains(&4));
        } else if let [1, 0, registers] = numbers("\x1b[?", "S")[..] {
            self.registers = Some(registers);
        } else if let [1016, state] = numbers("\x1b[?", "$y")[..] {
            self.has_pixel_mouse = state == 1;
        } else if let [6, height, width] = numbers("\x1b[", "t")[..] {
            self.character = Some((width, height));
        } else if let [4, height, width] = numbers("\x1b[", "t")[..] {
            self.window = Some((width, height));
        }
    }

    /// Keeps what a window that is being resized told of its characters.
    pub fn remember(&mut self, window: WindowSize) {
        self.earlier = self.character(window);
    }

    /// The size of a character, if the terminal or the system has told a believable one.
    pub fn character(&self, window: WindowSize) -> Option<CharacterSize> {
        let each = |(width, height): (u16, u16)| {
            let across = character_side(width, window.columns, self.earlier.map(|it| it.width));
            across.zip(character_side(height, window.rows, self.earlier.map(|it| it.height)))
        };
        let sizes =
            [self.character, each((window.width, window.height)), self.window.and_then(each)];
        let is_believable = |&(width, height): &(u16, u16)| {
            (4..=128).contains(&width) && (4..=256).contains(&height)
        };
        let (width, height) = sizes.into_iter().flatten().find(is_believable)?;
        Some(CharacterSize { width, height })
    }

    /// `None` for a terminal that gets only text.
    pub fn support(&self, choice: GraphicsChoice, window: WindowSize) -> Option<PixelSupport> {
        let (told, sixel) = (self.character(window), GraphicsProtocol::Sixel(USUAL_REGISTERS));
        let is_named = |names: &[&str]| names.iter().any(|name| self.name.starts_with(name));
        let protocol = match choice {
            GraphicsChoice::Always(protocol) => protocol,
            GraphicsChoice::Never => return None,
            _ if !self.has_attributes || told.is_none() || is_named(&["tmux"]) => return None,
            // These answer kitty's query too, but are quicker in the protocol that they had first.
            _ if is_named(&["iTerm2", "WezTerm"]) => GraphicsProtocol::Iterm2,
            _ if self.has_kitty => GraphicsProtocol::Kitty,
            GraphicsChoice::Ask { claims_iterm2: true } if self.name.is_empty() => {
                GraphicsProtocol::Iterm2
            }
            _ if self.has_sixel => sixel,
            _ => return None,
        };
        let protocol =
            self.registers.filter(|_| protocol == sixel).map_or(protocol, GraphicsProtocol::Sixel);
        let character = told.unwrap_or(USUAL_CHARACTER);
        let sides = [(window.columns, character.width), (window.rows, character.height)];
        let [width, height] = sides.map(|(count, size)| u64::from(count) * u64::from(size));
        (width * height <= MAX_WINDOW_PIXELS && width.max(height) <= MAX_WINDOW_SIDE)
            .then_some(PixelSupport { protocol, character, has_pixel_mouse: self.has_pixel_mouse })
    }
}

/// The pixels along one of the `count` characters that fit in `length`.
///
/// xterm tells only the size of its whole window, with a border and with room for part of one more
/// character. Several sizes may fit that. One that is too small leaves gaps, but one that is too
/// large scrolls the screen.
fn character_side(length: u16, count: u16, earlier: Option<u16>) -> Option<u16> {
    const BORDERS: u16 = 4;
    let (inside, largest) = (length.saturating_sub(BORDERS), length.checked_div(count)?);
    let smallest = (inside / count.saturating_add(1) + 1).min(largest);
    let exact = [length, inside].into_iter().find(|it| it % count == 0).map(|it| it / count);
    earlier.filter(|side| (smallest..=largest).contains(side)).or(exact).or(Some(smallest))
}
