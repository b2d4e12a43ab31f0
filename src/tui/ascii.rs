//! Redraws a finished screen in ASCII, for terminals where boxes and blocks are double width.

use ratatui::buffer::Buffer;

use super::surface::picture_at;

pub fn simplify(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        if let Some(plain) = cell.symbol().chars().next().and_then(ascii_equivalent) {
            cell.set_char(plain);
        }
    }
}

/// Replaces what [`simplify`] leaves too, such as accented names, for a terminal without UTF-8.
pub fn enforce(buffer: &mut Buffer) {
    simplify(buffer);
    for cell in buffer
        .content
        .iter_mut()
        .filter(|cell| !cell.symbol().is_ascii() && picture_at(cell).is_none())
    {
        cell.set_char('?');
    }
}

fn ascii_equivalent(glyph: char) -> Option<char> {
    Some(match glyph {
        '─' => '-',
        '═' | '≡' => '=',
        '│' | '║' => '|',
        '█' | '■' => '#',
        '▀' => '"',
        '▄' | '·' => '.',
        '▃' => '_',
        '▅' => ' ',
        '░' => ':',
        '▒' | '▓' => '%',
        '●' => 'O',
        '○' => 'o',
        '•' | '√' => '*',
        '►' | '»' => '>',
        '«' => '<',
        '▲' => '^',
        '▼' => 'v',
        '…' => '~',
        '\u{2500}'..='\u{257f}' => '+',
        '\u{2580}'..='\u{259f}' => '#',
        '\u{2800}'..='\u{28ff}' => {
            b" ..::**##"[(u32::from(glyph) & 0xff).count_ones() as usize].into()
        }
        _ => return None,
    })
}
