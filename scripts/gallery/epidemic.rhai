// An epidemic: the ill infect their neighbors and recover, and it returns as immunity fades.
//
// This is the SIRS model. Lower INFECTION until an outbreak dies away, or set WANING to 0.

const HEALTHY = 0;
const ILL = 1;
const IMMUNE = 2;

// The chances in one generation. That of infection is for each ill neighbor.
const INFECTION = 0.12;
const RECOVERY = 0.2;
const WANING = 0.025;

let states = [
    #{ name: "healthy", color: "#101820" },
    #{ name: "ill", color: "#ff3050" },
    #{ name: "immune", color: "#3070b0" },
];

defineRule("Epidemic", states, |cell| switch cell.state {
    0 => if chance(INFECTION * cell.count(ILL)) { ILL } else { HEALTHY },
    1 => if chance(RECOVERY) { IMMUNE } else { ILL },
    _ => if chance(WANING) { HEALTHY } else { IMMUNE },
});

// It starts with nine cases in the middle.
fn setUp(width, height) {
    newGame(`torus:${width}x${height}`, "Epidemic");
    placeCentered("3A$3A$3A!");
}
