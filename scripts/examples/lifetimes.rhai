// How long does a soup last before it settles? Most end early, and a few go on and on.
//
//     foxlife script lifetimes [PICTURE.png]

const SOUPS = 100;

let lifetimes = [];
for soup in 0..SOUPS {
    newGame("torus:32x32", "Life");
    randomFill(35, `soup ${soup}`);
    if runUntilStable() != () {
        lifetimes.push(generation());
    }
}

let mean = round(lifetimes.mean(), 1);
let stdev = round(lifetimes.stdev(), 1);
print(`${lifetimes.len()} soups: median ${lifetimes.median()}, mean ${mean}, stdev ${stdev}`);

histogram(lifetimes, #{
    title: "Lifetimes of soups on a 32x32 torus",
    xLabel: "generations",
    yLabel: "soups",
    file: args().get(0),
});
