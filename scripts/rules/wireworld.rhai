// Brian Silverman's WireWorld, for building circuits. An electron is a head followed by a tail,
// and it runs along a wire. The states are numbered as in Golly, so its patterns open here.

const EMPTY = 0;
const HEAD = 1;
const TAIL = 2;
const WIRE = 3;

defineRule("WireWorld", 4, |cell| {
    if cell.state == EMPTY {
        EMPTY
    } else if cell.state == HEAD {
        TAIL
    } else if cell.state == WIRE && cell.count(HEAD) in [1, 2] {
        HEAD
    } else {
        WIRE
    }
});
