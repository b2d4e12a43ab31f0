//! What the terminal can show, going by the environment.

use super::surface::ColorDepth;
use crate::graphics::GraphicsChoice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Ascii,
    Utf8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    pub depth: ColorDepth,
    pub charset: Charset,
    pub graphics: GraphicsChoice,
}

impl Capabilities {
    /// Fails for a terminal that cannot move its cursor. `variable` gives "" for one that is unset.
    pub fn detect(variable: impl Fn(&str) -> String) -> Result<Self, String> {
        let term = variable("TERM");
        if matches!(term.split('-').next(), Some("dumb" | "unknown")) {
            return Err(format!(
                "the screen needs a terminal that can move its cursor, and TERM is \"{term}\". \
                 To compute without one, use `foxlife run`"
            ));
        }
        let is_dec = ["vt1", "vt2"].iter().any(|model| term.starts_with(model));
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].map(&variable).into_iter();
        let locale = locale.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
        let is_utf8 = match locale.to_lowercase().replace('-', "") {
            name if name.contains("utf8") => true,
            name if name == "c" || name == "posix" || name.contains('.') => false,
            // A container often has no locale, though its terminal is a modern one.
            _ => !is_dec && term != "ansi",
        };
        // Windows Terminal has true color, but sets only WT_SESSION.
        let depth = if !variable("NO_COLOR").is_empty() {
            ColorDepth::None
        } else if ["truecolor", "24bit"].contains(&variable("COLORTERM").as_str())
            || !variable("WT_SESSION").is_empty()
        {
            ColorDepth::True
        } else if is_dec && !is_utf8 {
            ColorDepth::None
        } else {
            ColorDepth::Sixteen
        };
        let charset = if is_utf8 { Charset::Utf8 } else { Charset::Ascii };
        Ok(Self { depth, charset, graphics: GraphicsChoice::detect(variable)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_locale_chooses_the_charset_and_without_one_the_terminal_does() {
        for (environment, charset) in [
            ("TERM=xterm", Charset::Utf8),
            ("TERM=tmux-256color", Charset::Utf8),
            ("", Charset::Utf8),
            ("TERM=vt100 LANG=en_US.utf8", Charset::Utf8),
            ("TERM=xterm LANG=C LC_CTYPE=UTF-8", Charset::Utf8),
            ("TERM=vt100", Charset::Ascii),
            ("TERM=vt100 LC_ALL=C LANG=C.UTF-8", Charset::Ascii),
            ("TERM=xterm LANG=de_DE.ISO-8859-1", Charset::Ascii),
        ] {
            let variable = |name: &str| {
                let mut settings = environment.split(' ').filter_map(|pair| pair.split_once('='));
                settings.find(|setting| setting.0 == name).unwrap_or_default().1.to_owned()
            };
            assert_eq!(Capabilities::detect(variable).unwrap().charset, charset, "{environment}");
        }
    }
}
