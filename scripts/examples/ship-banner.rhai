// Writes some text in spaceships, which fly off together when the game runs.

// The banner example asks for the text, and spells it in cells. Each cell then becomes a ship.
runBundled("examples/banner.rhai");
let dots = cells();

newGame("infinite", "Life");
let ship = pattern("lwss");
for dot in dots {
    place(ship, 10 * dot[0], 10 * dot[1]);
}
fitView();
