// Functions that every script can call. Add your own in any file of your scripts folder.

/// Places a glider that heads south-east, in the 3x3 box whose top left is (x, y).
fn placeGlider(x, y) {
    placeGlider(x, y, "se");
}

/// Places a glider that heads "se", "ne", "sw" or "nw", in the 3x3 box whose top left is (x, y).
fn placeGlider(x, y, direction) {
    place(glider(direction), x, y);
}

/// A glider that heads "se", "ne", "sw" or "nw", as a pattern.
fn glider(direction) {
    let southEast = pattern("bo$2bo$3o!");
    switch `${direction}`.to_lower() {
        "se" => southEast,
        "sw" => southEast.flipX(),
        "ne" => southEast.flipY(),
        "nw" => southEast.flipX().flipY(),
        _ => throw `a glider heads "se", "ne", "sw" or "nw", not "${direction}"`,
    }
}

/// Places a pattern in the middle of the board, which is 0 along an endless side.
fn placeCentered(shape) {
    let shape = pattern(shape);
    let size = boardSize();
    place(shape, ((size.width ?? 0) - shape.width) / 2, ((size.height ?? 0) - shape.height) / 2);
}

/// A pattern made of `count` copies of one, each (dx, dy) from the last.
fn repeated(shape, count, dx, dy) {
    let shape = pattern(shape);
    let copies = pattern("!");
    for n in 0..count {
        copies += shape.shift(n * dx, n * dy);
    }
    copies
}
