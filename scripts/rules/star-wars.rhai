// Mirek Wojtowicz's Star Wars, in which ships stream out of fortresses. A cell that dies fades
// through states 2 and 3, and nothing can be born there until it has gone.

defineRule("Star Wars", 4, |cell| switch cell.state {
    0 => if cell.neighbors == 2 { 1 } else { 0 },
    1 => if cell.neighbors in 3..=5 { 1 } else { 2 },
    2 => 3,
    3 => 0,
});
