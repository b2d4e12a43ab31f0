// A fleet of spaceships in a wedge.
//
//     foxlife script fleet.rhai 5     gives each wing five ships

let wing = parse_int(args().get(0) ?? "3");
let ship = pattern("o2bo$4bo$o3bo$b4o!");

// The leader is the first ship of both wings.
let upperWing = repeated(ship, wing + 1, -8, -8);
let lowerWing = repeated(ship, wing + 1, -8, 8);

newGame("infinite", "Life");
placeCentered(upperWing + lowerWing);
say(`${2 * wing + 1} ships are ready to fly east.`);
