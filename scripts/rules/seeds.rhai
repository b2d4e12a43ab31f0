// Seeds: no cell ever survives, and yet nearly every pattern explodes.

defineRule("Seeds", |alive, neighbors| !alive && neighbors == 2);
