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

/// Cuts up a rule that is written like Life's, and has one of `suffixes` after its lists. It gives
/// #{ birth, survival, states, suffix }, where the two lists are pieces, or () for any other text.
/// These are all one rule: B2/S34/C3H, S34/B2H/G3, 34/2/3H, g3b2s34h and b2s34hg3.
fn lists(text, suffixes) {
    let rule = piece(text);
    if !looksLikeLists(rule.text) { return; }

    let states = ();
    if rule.text.starts_with("G") {
        let end = 1;
        while isDigit(rule.text.get(end)) { end += 1; }
        states = slice(rule, 1, end);
        rule = skip(slice(rule, end), "/");
    } else {
        let at = rule.text.len() - 1;
        while at > 0 && isDigit(rule.text[at]) { at -= 1; }
        if at > 0 && rule.text[at] == 'G' && rule.text[at - 1] !in "/_" && at + 1 < rule.text.len() {
            states = slice(rule, at + 1);
            rule = slice(rule, 0, at);
        }
    }

    let parts = split(rule, "/_");
    let suffix = ();
    for index in if parts.len() == 3 { [2, 1] } else { [-1] } {
        let part = parts[index];
        suffix = suffixes.find(|suffix| part.text.ends_with(suffix));
        if suffix != () {
            parts[index] = slice(part, 0, part.text.len() - suffix.len());
            break;
        }
    }
    if suffix == () { return; }

    if parts.len() > 3 || parts.len() == 3 && states != () {
        fail(parts[-1], 0, "the number of states is given twice");
    } else if parts.len() == 3 {
        states = skip(skip(parts[2], "C"), "G");
    } else if parts.len() == 1 {
        let both = parts[0];
        let second = both.text.index_of(if both.text.starts_with("B") { 'S' } else { 'B' });
        if second < 0 { second = both.text.len(); }
        parts = [slice(both, 0, second), slice(both, second)];
    }
    let isBirthFirst = parts[0].text.starts_with("B") || parts[1].text.starts_with("S");
    #{
        birth: skip(parts[if isBirthFirst { 0 } else { 1 }], "B"),
        survival: skip(parts[if isBirthFirst { 1 } else { 0 }], "S"),
        states: if states == () { 2 } else { number(states, 2..=256, "the number of states") },
        suffix: suffix,
    }
}

// Tells B2/S34H and b2s34h from names such as Snowball, and from the other notations.
private fn looksLikeLists(text) {
    if text.len() < 2 || ',' in text || '|' in text { return false; }
    if text[0] in "BS" {
        let rest = text.sub_string(1).to_chars();
        let next = rest.find(|letter| letter !in "BSXYZ");
        isDigit(next) || next == '/' || next == '_' || '/' in text
    } else if text[0] == 'G' {
        isDigit(text[1])
    } else {
        (isDigit(text[0]) || text[0] in "/_XYZ") && ('/' in text || '_' in text && text[0] !in "XYZ")
    }
}

/// The canonical spelling of what `lists` reads: B2/S34H with two states, and 34/2/3H with more.
fn spelled(birth, survival, states, suffix) {
    if states == 2 { `B${birth}/S${survival}${suffix}` } else { `${survival}/${birth}/${states}${suffix}` }
}

/// A list of counts, each one character of `digits`, as an array that says whether each is listed.
fn counts(list, digits) {
    for (letter, index) in list.text {
        if letter !in digits { fail(list, index, `a number of neighbors here is one of ${digits}`); }
    }
    digits.to_chars().map(|digit| digit in list.text)
}

/// The reverse of `counts`.
fn spelledCounts(listed, digits) {
    joined(digits.to_chars().filter(|digit, count| listed[count]), "")
}

/// Refuses birth on no neighbors if the `rule` that `lists` gave has more than two states.
fn checkBirthOnZero(rule) {
    if rule.states > 2 && '0' in rule.birth.text {
        fail(rule.birth, rule.birth.text.index_of('0'), "a Generations rule cannot have birth on 0 neighbors");
    }
}

/// A cell's next state in a Generations rule. A live cell that does not survive ages through the
/// states from 2 up, and then dies.
fn aged(state, states, isBorn, survives) {
    if state == 0 {
        if isBorn { 1 } else { 0 }
    } else if state == 1 && survives {
        1
    } else {
        (state + 1) % states
    }
}
