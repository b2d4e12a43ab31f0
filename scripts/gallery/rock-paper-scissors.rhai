// Rock, paper, scissors: each is overrun by the one that beats it, and they chase in spirals.

let states = [
    #{ name: "rock", color: "#404880" },
    #{ name: "paper", color: "#f0e8d0" },
    #{ name: "scissors", color: "#e05040" },
];

defineRule("Rock paper scissors", states, |cell| {
    let winner = (cell.state + 1) % 3;
    // It takes three or four of them. The doubt keeps the fronts round.
    if cell.count(winner) >= 3 + random(2) { winner } else { cell.state }
});

fn setUp(width, height) {
    newGame(`torus:${width}x${height}`, "Rock paper scissors");
    randomFill([1, 1, 1], gameSeed());
}
