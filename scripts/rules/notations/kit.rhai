// Helpers for reading a rule's text. They work on pieces. A piece is a part of the text, in upper
// case and without blanks, that remembers where each of its characters was typed. So an error can
// point at the character, however the text has been cut up.
//
//     import "rules/notations/kit" as kit;
//     let fields = kit::split(kit::piece("r2, c 300"), ",");
//     fields[1].text                                              // "C300"
//     kit::number(kit::after(fields[1], "C"), 2..=256, "the number of states")   // throws, at the 3

/// The whole of `text` as a piece. `places` has one entry more than its text has characters, for
/// the end.
fn piece(text) {
    let piece = #{ text: "", places: [] };
    for (letter, at) in text {
        if letter in " \t\u00a0" { continue; }
        piece.text += if letter in "\u2010\u2011\u2012\u2013\u2014\u2212" { '-' } else { letter.to_upper() };
        piece.places.push(at);
    }
    piece.places.push(text.len());
    piece
}

/// The characters of a piece from index `from` up to index `to`, or to its end.
fn slice(piece, from, to) {
    #{ text: piece.text.sub_string(from, to - from), places: piece.places.extract(from, to - from + 1) }
}

fn slice(piece, from) {
    slice(piece, from, piece.text.len())
}

/// The pieces between any of the characters of `separators`. Empty ones are kept.
fn split(piece, separators) {
    let pieces = [];
    let start = 0;
    for (letter, index) in piece.text {
        if letter in separators {
            pieces.push(slice(piece, start, index));
            start = index + 1;
        }
    }
    pieces.push(slice(piece, start));
    pieces
}

/// Refuses the rule, and points at the character with this index in the piece.
fn fail(piece, index, cause) {
    throw #{ at: piece.places[index], cause: cause };
}

/// What follows `prefix`, with which the piece must start.
fn after(piece, prefix) {
    if !piece.text.starts_with(prefix) { fail(piece, 0, `${prefix} should come here`); }
    slice(piece, prefix.len())
}

/// What follows `prefix` if the piece starts with it, and otherwise the whole piece.
fn skip(piece, prefix) {
    if piece.text.starts_with(prefix) { slice(piece, prefix.len()) } else { piece }
}

fn isDigit(letter) {
    letter != () && letter >= '0' && letter <= '9'
}

/// The whole number that a piece spells, which must lie in an inclusive range such as 0..=15.
/// `what` begins the error: "a block" gives "a block is a number from 0 to 15".
fn number(piece, range, what) {
    let cause = `${what} is a number from ${range.start} to ${range.end}`;
    let start = if range.start < 0 && piece.text.starts_with("-") { 1 } else { 0 };
    for (letter, index) in piece.text {
        if index >= start && !isDigit(letter) { fail(piece, index, cause); }
    }
    let digits = piece.text.len() - start;
    if digits == 0 || digits > 18 || parse_int(piece.text) !in range { fail(piece, 0, cause); }
    parse_int(piece.text)
}

/// An array's items as text, with `separator` between them.
fn joined(items, separator) {
    items.reduce(|all, item, index| if index == 0 { `${item}` } else { `${all}${separator}${item}` }, "")
}
