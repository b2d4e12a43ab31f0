// Conway's Game of Life. Three neighbors give a birth, and two or three keep a cell alive.
//
// The closure runs just 18 times, once for each case. Its answers become the table B3/S23, and
// native code runs that.

defineRule("Life", |alive, neighbors| neighbors == 3 || (alive && neighbors == 2));
