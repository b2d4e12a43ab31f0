// Maze: cells are born as in Life but seldom die, so a small seed grows into corridors.

defineRule("Maze", |alive, neighbors| if alive { neighbors in 1..=5 } else { neighbors == 3 });
