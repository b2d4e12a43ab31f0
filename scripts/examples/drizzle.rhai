// A hook that keeps a soup from settling: every 50 generations, a fresh patch lands on the board.
// It lasts until a menu starts another game, or you type endHooks() in the Command window.

const SIDE = 8;

newGame("torus:80x24", "Life");
randomFill(30, "drizzle");

// Without this, running the script twice would make it rain twice as hard.
endHooks();

onGeneration(50, |generation| {
    // These strides share no factor with the sides, so in time every spot gets wet.
    let shower = generation / 50;
    randomFill(40, generation, shower * 37, shower * 11, SIDE, SIDE);
});
