// A WireWorld clock: one electron circles a loop, and sends a pulse down the wire on each lap.

// The position of each mark in this string is its state.
const MARKS = " @~#";

const CIRCUIT = [
    " ~@### ",
    "#     ####################",
    " ##### ",
];

newGame("bounded:80x24", "WireWorld");

for (row, y) in CIRCUIT {
    for (mark, x) in row {
        setCell(20 + x, 10 + y, MARKS.index_of(mark));
    }
}
