// Builds a NOT gate from two guns and two eaters, and tries it with its input on and off.
//
// The left gun is the input, and the right one is the output. Where their streams cross, each pair
// of gliders vanishes. So the output flows only while an eater stops the input.

const GUN = pattern("gosper glider gun");
const EATER = pattern("eater");

let gate = GUN + GUN.flipX().shift(61, 2) + EATER.flipX().shift(27, 54);
let stopper = EATER.shift(30, 16);

for isOn in [true, false] {
    newGame("infinite", "Life");
    place(if isOn { gate } else { gate + stopper }, 0, 0);
    generate(300);
    let output = find("glider", #{ area: #{ x: 30, y: 40, width: 15, height: 12 } });
    print(`input ${isOn}, output ${!output.is_empty()}`);
}
rewind();
