// Spells some text in cells. Run the game and watch it fall apart.

// Each letter is three cells wide and five high, in RLE.
const FONT = #{
    A: "bo$obo$3o$obo$obo!", B: "2o$obo$2o$obo$2o!",   C: "b2o$o$o$o$b2o!",
    D: "2o$obo$obo$obo$2o!", E: "3o$o$2o$o$3o!",       F: "3o$o$2o$o$o!",
    G: "b2o$o$obo$obo$b2o!", H: "obo$obo$3o$obo$obo!", I: "3o$bo$bo$bo$3o!",
    J: "2bo$2bo$2bo$obo$bo!", K: "obo$obo$2o$obo$obo!", L: "o$o$o$o$3o!",
    M: "obo$3o$3o$obo$obo!", N: "2o$obo$obo$obo$obo!", O: "bo$obo$obo$obo$bo!",
    P: "2o$obo$2o$o$o!",     Q: "bo$obo$obo$2o$b2o!",  R: "2o$obo$2o$obo$obo!",
    S: "b2o$o$bo$2bo$2o!",   T: "3o$bo$bo$bo$bo!",     U: "obo$obo$obo$obo$3o!",
    V: "obo$obo$obo$obo$bo!", W: "obo$obo$3o$3o$obo!", X: "obo$obo$bo$obo$obo!",
    Y: "obo$obo$bo$bo$bo!",  Z: "3o$2bo$bo$o$3o!",
};

/// The text as a pattern. Whatever the font lacks becomes a space.
fn spell(text) {
    let word = pattern("!");
    for (letter, column) in text.to_upper() {
        word += pattern(global::FONT[`${letter}`] ?? "!").shift(4 * column, 0);
    }
    word
}

let text = args().get(0) ?? ask("Text to spell:", "Hello Life");
if text == () {
    return;
}

let banner = spell(text);
newGame(if banner.width < 80 { "torus:80x24" } else { "infinite" });
placeCentered(banner);
