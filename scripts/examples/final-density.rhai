// How does the final density of a soup depend on the density that it starts with?
//
//     foxlife script final-density [PICTURE.png]

const SOUPS = 5;
const GENERATIONS = 200;

newGame("torus:64x64", "Life");

let starts = [];
let finals = [];
for percent in range(0, 101, 5) {
    let populations = [];
    for soup in 0..SOUPS {
        // With seeds, the result is the same every time.
        randomFill(percent, `soup ${soup}`);
        generate(GENERATIONS);
        populations.push(population());
    }
    starts.push(percent);
    finals.push(100 * populations.mean() / (64 * 64));
}

plot(starts, finals, #{
    title: `Life after ${GENERATIONS} generations`,
    xLabel: "starting density (%)",
    yLabel: "final density (%)",
    file: args().get(0),
});
