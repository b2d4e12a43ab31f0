// An entry for the Challenge. Copy it, make it faster, and race it:
//     foxlife challenge --entry mine.rhai
//
// `cells` holds 0 or 1 for each cell, row by row, and the edges wrap. This adds up each column of
// three cells once, and then slides along the row, so that three cells share that sum.

fn step(cells, width, height) {
    let next = [];
    next.pad(width * height, 0);
    for y in 0..height {
        let row = y * width;
        let above = (y + height - 1) % height * width;
        let below = (y + 1) % height * width;
        let last = width - 1;
        let left = cells[above + last] + cells[row + last] + cells[below + last];
        let middle = cells[above] + cells[row] + cells[below];
        for x in 0..width {
            let east = (x + 1) % width;
            let right = cells[above + east] + cells[row + east] + cells[below + east];
            // The total counts the cell itself.
            let total = left + middle + right;
            if total == 3 {
                next[row + x] = 1;
            } else if total == 4 {
                next[row + x] = cells[row + x];
            }
            left = middle;
            middle = right;
        }
    }
    next
}
