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
    // Adding nothing drops the margins of a grid, which would push its cells off center.
    let shape = pattern(shape) + pattern("!");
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

/// The cells up to `range` away along both axes, as a shape for a rule: a square without its center.
fn moore(range) {
    shapeOfRows(range, |dy| -range..=range)
}

/// The cells up to `range` steps away, as a shape for a rule: a diamond without its center.
fn vonNeumann(range) {
    shapeOfRows(range, |dy| (abs(dy) - range)..=(range - abs(dy)))
}

/// The cells up to `range` steps away on a hexagonal grid, as a shape for a rule. As in Golly, the
/// north-east and south-west neighbors are the two that do not touch.
fn hexagonal(range) {
    shapeOfRows(range, |dy| (max(dy, 0) - range)..=(min(dy, 0) + range))
}

/// The cells nearer than `range` and a half, as a shape for a rule: Larger than Life's NC, without
/// its center.
fn circle(range) {
    shapeOfRows(range, |dy| {
        let half = (range * range + range - dy * dy).to_float().sqrt().to_int();
        -half..=half
    })
}

// The [dx, dy] of each cell but the center. `columns` gives the range of dx in the row dy.
private fn shapeOfRows(range, columns) {
    if type_of(range) != "i64" || range < 0 || range > 16 {
        throw `a shape's range is an integer from 0 to 16, not ${range}`;
    }
    let shape = [];
    for dy in -range..=range {
        for dx in columns.call(dy) {
            if dx != 0 || dy != 0 {
                shape.push([dx, dy]);
            }
        }
    }
    shape
}
