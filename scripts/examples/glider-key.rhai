// A key that places a pattern: each press of F6 launches a glider, in the next direction.

// Each starts a little way from the middle of the board, so that it flies clear of the others.
let launches = [["se", 2, 2], ["sw", -5, 2], ["nw", -5, -5], ["ne", 2, -5]];
let presses = 0;

// A closure keeps the variables that it uses, for as long as the key is bound.
bindKey("F6", || {
    let launch = launches[presses % launches.len];
    let size = boardSize();
    placeGlider((size.width ?? 0) / 2 + launch[1], (size.height ?? 0) / 2 + launch[2], launch[0]);
    presses += 1;
}, "Launch a glider");

say("Press F6 to launch a glider.");
