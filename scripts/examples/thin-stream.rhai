// Joins two Gosper guns, which each fire every 30 generations, into one that fires every 60.
//
// The second gun faces the first, so that their streams cross. Each of its phases is tried, until
// a pair adds one glider of five cells in 60 generations.

const GUN = pattern("gosper glider gun");

for phase in 0..30 {
    let pair = GUN + GUN.evolve(phase).flipX().shift(60, -7);
    let warm = pair.evolve(720);
    if warm.evolve(600).population - warm.population == 10 * 5 {
        newGame("infinite", "Life");
        place(pair, 0, 0);
        say(`The second gun is in phase ${phase}. Run the game.`);
        return;
    }
}
throw "No phase thins the stream at this distance.";
