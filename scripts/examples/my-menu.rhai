// A menu of your own. To have it at every start, copy this file to your scripts folder, which
// `foxlife paths` shows.

/// Adds the mirror image of the cells, just to their right.
fn mirror() {
    let area = bounds();
    place(capture().flipX(), area.x + area.width + 1, area.y);
}

/// An item that fills the board to one density.
fn soupItem(percent) {
    item(`${percent}% alive`, || randomFill(percent))
}

menu("&Mine", [
    item("&Two gliders", || {
        placeGlider(1, 1, "se");
        placeGlider(12, 1, "sw");
    }),
    item("&Mirror", || mirror()).enabled(|| population() > 0),
    separator(),
    submenu("&Soup", [10, 30, 50].map(|percent| soupItem(percent))),
    item("&HighLife", || setRule("HighLife")).checked(|| rule() == ruleOf("HighLife")),
]);

say("There is a new menu: Mine.");
