// How crowded should a soup be? Tries several densities on the classic board, and charts how many
// cells are alive after 100 generations.

const SOUPS = 20;

newGame("torus:80x24", "Life");

for percent in range(10, 100, 10) {
    let total = 0;
    for soup in 0..SOUPS {
        // With seeds, the chart is the same every time.
        randomFill(percent, `soup ${soup}`);
        generate(100);
        total += population();
    }

    let average = total / SOUPS;
    let bar = "";
    bar.pad(average / 5, '#');
    print(`${percent}% ${bar} ${average}`);
}
