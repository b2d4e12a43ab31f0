// An epidemic's curve: how many are healthy, ill and immune on each day of an outbreak.
//
//     foxlife script epidemic-curve [PICTURE.png]

// The rule is in Rule > Gallery. It starts with nine cases, and the seed settles its chances.
newGame("torus:60x60", "Epidemic");
setGameSeed("outbreak");
placeCentered("3A$3A$3A!");

let days = [];
let counts = #{ healthy: [], ill: [], immune: [] };
for day in 0..=200 {
    days.push(day);
    counts.healthy.push(population(0));
    counts.ill.push(population(1));
    counts.immune.push(population(2));
    generate();
}

plot(days, counts, #{ title: "An epidemic", xLabel: "day", yLabel: "people", file: args().get(0) });
