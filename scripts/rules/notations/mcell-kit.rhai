// What the scripts for MCell's games share: reading a rule's fields, cells that age, and colors.
import "rules/notations/kit" as kit;

/// A rule's text as a piece, without the game's name, and `isNamed` says whether the name was there.
/// `game` is in capitals, without blanks or hyphens.
fn unnamed(text, game) {
    let piece = kit::piece(text);
    let matched = 0;
    let end = 0;
    for letter in piece.text {
        if matched == game.len() || letter != game[matched] && letter != '-' { break; }
        if letter != '-' { matched += 1; }
        end += 1;
    }
    let isNamed = matched == game.len();
    if isNamed { piece = kit::skip(kit::slice(piece, end), ","); }
    piece + #{ isNamed: isNamed }
}

/// A rule's text with 0 for each number, by which a game knows its own: "R2,W6" gives "R0,W0".
fn outline(piece) {
    let outline = "";
    for letter in piece.text {
        if letter !in "0123456789" { outline += letter; } else if !outline.ends_with("0") { outline += "0"; }
    }
    outline
}

/// For each of `keys`, the pieces that follow it in the fields that start with it.
fn fields(piece, separator, keys) {
    let found = #{};
    for key in keys { found[key] = []; }
    for field in kit::split(piece, separator) {
        if field.text == "" { continue; }
        let index = keys.index_of(|key| field.text.starts_with(key));
        if index < 0 { kit::fail(field, 0, `a field starts with one of ${kit::joined(keys, ", ")}`); }
        found[keys[index]].push(kit::after(field, keys[index]));
    }
    found
}

/// The piece of a field that may come only once, or () if it is left out.
fn single(pieces, what) {
    if pieces.len() > 1 { kit::fail(pieces[1], 0, `${what} is given twice`); }
    pieces.get(0)
}

/// The number in such a field, or `usual` if it is left out.
fn setting(pieces, range, what, usual) {
    let piece = single(pieces, what);
    if piece == () { usual } else { kit::number(piece, range, what) }
}

/// The number of states in such a field, where 0 and 1 mean 2.
fn stateCount(pieces) {
    max(2, setting(pieces, 0..=256, "the number of states", 2))
}

/// The number in each piece.
fn numbers(pieces, range, what) {
    let numbers = [];
    for piece in pieces { numbers.push(kit::number(piece, range, what)); }
    numbers
}

/// The numbers in order, each of them once.
fn sorted(numbers) {
    numbers.sort();
    numbers.dedup();
    numbers
}

/// An array of `length` booleans that is true at each of `numbers`.
fn flags(numbers, length) {
    let flags = [];
    flags.pad(length, false);
    for number in numbers {
        if number < length { flags[number] = true; }
    }
    flags
}

/// Whether the fields say NN, for von Neumann's neighborhood, and not NM, for Moore's.
fn isVonNeumann(pieces) {
    let piece = single(pieces, "the neighborhood");
    if piece != () && piece.text !in ["M", "N"] { kit::fail(piece, 0, "the neighborhood is NM or NN"); }
    piece != () && piece.text == "N"
}

/// The states in MCell's usual colors, which run from yellow to red. Two keep the theme's colors.
fn yellowToRed(states) {
    if states == 2 { return 2; }
    let all = [#{ name: "state 0" }];
    for state in 1..states {
        let green = 255 * (states - 1 - state) / (states - 2);
        all.push(#{ name: `state ${state}`, color: "#" + to_hex(0xff0000 + green * 256) });
    }
    all
}

/// The states in MCell's contrasting colors, for rules whose states are kinds of cell.
fn contrasting(states) {
    if states == 2 { return 2; }
    let colors = ["#ff0000", "#0000ff", "#ffff00", "#008000", "#c0c0c0", "#ff8000", "#00ffff", "#00ff00", "#9d0000"];
    let all = [#{ name: "state 0" }];
    for state in 1..states { all.push(#{ name: `state ${state}`, color: colors[(state - 1) % 9] }); }
    all
}

/// The rule that adds the `weights`, in reading order, of the cells in state 1 in a 3x3 square, and
/// looks the sum up in the flags `birth` or `survival`. A negative sum counts as 0.
///
/// That is a MAP rule, unless it has birth on 0. Golly's rules then invert the background where
/// MCell's fill the board, so the rule keeps `name`, its spelling in MCell.
fn summingRule(name, weights, birth, survival, states) {
    if !birth[0] { return #{ rule: mapSpelling(weights, birth, survival, states) }; }
    let shape = weights.map(|weight, index| [index % 3 - 1, index / 3 - 1, weight]);
    #{
        name: name,
        states: yellowToRed(states),
        fills: true,
        next: |cell| {
            let sum = max(cell.count(1, shape), 0);
            kit::aged(cell.state, states, birth[sum], survival[sum])
        },
    }
}

/// A MAP has a bit for each of the 512 arrangements, in which the top left cell is worth 256 and
/// the middle one 16.
fn mapSpelling(weights, birth, survival, states) {
    let sums = [0];
    for place in range(8, -1, -1) {
        for index in 0..sums.len() { sums.push(sums[index] + weights[place]); }
    }
    let base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let spelling = "MAP";
    let digit = 0;
    for (sum, arrangement) in sums {
        let lives = if (arrangement & 16) == 0 { birth.get(max(sum, 0)) } else { survival.get(max(sum, 0)) };
        if lives ?? false { digit += 32 >> (arrangement % 6); }
        if arrangement % 6 == 5 || arrangement == 511 {
            spelling += base64[digit];
            digit = 0;
        }
    }
    if states == 2 { spelling } else { `${spelling}/${states}` }
}
