// Day & Night: swap every live cell for a dead one, and the pattern behaves just the same.

defineRule("Day & Night", |alive, neighbors| {
    neighbors == 3 || neighbors >= 6 || (alive && neighbors == 4)
});
