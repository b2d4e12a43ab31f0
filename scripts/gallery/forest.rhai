// A forest fire: trees grow, lightning strikes, and the flames spread from tree to tree.
//
// This is Drossel and Schwabl's model. The longer a wood is spared, the further its fire will run.

const GROUND = 0;
const TREE = 1;
const FIRE = 2;

const GROWTH = 0.01;
const LIGHTNING = 0.0001;

let states = [
    #{ name: "ground", color: "#20140c" },
    #{ name: "tree", color: "#20a030" },
    #{ name: "fire", color: "#ff4000" },
];

defineRule("Forest", states, |cell| switch cell.state {
    0 => if chance(GROWTH) { TREE } else { GROUND },
    1 => if cell.count(FIRE) > 0 || chance(LIGHTNING) { FIRE } else { TREE },
    _ => GROUND,
});

fn setUp(width, height) {
    newGame(`torus:${width}x${height}`, "Forest");
    randomFill([600, 399, 1], gameSeed());
}
