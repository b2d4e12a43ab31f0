// Rules with branches, loops, functions and imports.

import "helpers" as helpers;

const LIMIT = 12;

fn older(state) { (state + 1) % global::LIMIT }
fn gcd(a, b) { if b == 0 { a } else { gcd(b, a % b) } }
fn fibonacci(n) { if n < 2 { n } else { fibonacci(n - 1) + fibonacci(n - 2) } }
fn isPrime(n) {
    if n < 2 { return false; }
    let divisor = 2;
    while divisor * divisor <= n { if n % divisor == 0 { return false; } divisor += 1; }
    true
}
fn isCrowded() { this.count(0) < 4 }
fn raise(amount) { this = min(this + amount, 11); }
fn lifeLike(birth, survival) { |alive, neighbors| neighbors in if alive { survival } else { birth } }

defineRule("made by a function", lifeLike([3, 6], [2, 3]));
defineRule("two arguments", |alive, neighbors| switch neighbors { 3 => true, 2 => alive, _ => chance(0.1) });
defineRule("helper and constant", LIMIT, |cell| if cell.count(older(cell.state)) >= 2 { older(cell.state) } else { cell.state });
defineRule("imported", 10, |cell| helpers::clamp(cell.n - cell.s + helpers::OFFSET, 0, 9));
defineRule("this", 12, |cell| { let state = cell.state; if cell.isCrowded() { state.raise(cell.n); } state });
defineRule("pointers", 12, |cell| [older, |state| state / 2, Fn("gcd").curry(6)][cell.n % 3].call(cell.state));
defineRule("recursion", 24, |cell| gcd(cell.n, cell.w));
defineRule("double recursion", 22, |cell| fibonacci(cell.count(0)));
defineRule("primes", 30, |cell| if isPrime(cell.sum()) { cell.n } else { cell.state / 2 });
defineRule("euclid", 256, |cell| {
    let a = cell.n;
    let b = cell.e;
    while b != 0 { let rest = a % b; a = b; b = rest; }
    a
});
defineRule("collatz", 20, |cell| {
    let n = cell.state + 1;
    let steps = 0;
    while n != 1 { n = if n.is_even { n / 2 } else { 3 * n + 1 }; steps += 1; }
    steps % 20
});
defineRule("digit sum", 256, |cell| {
    let rest = cell.sum();
    let total = 0;
    do { total += rest % 10; rest /= 10; } until rest == 0;
    total
});
defineRule("bits set", 256, |cell| {
    let bits = cell.n ^ cell.s;
    let count = 0;
    while bits != 0 { bits &= bits - 1; count += 1; }
    count
});
defineRule("integer root", 256, |cell| {
    let root = 0;
    let square = cell.n * cell.w;
    loop { if (root + 1) ** 2 > square { break root; } root += 1; }
});
defineRule("line of sight", 17, |cell| {
    let distance = 1;
    while distance < 16 && cell.at(distance, 0) == 0 { distance += 1; }
    distance
});
defineRule("nearest", 5, |cell| {
    for radius in 1..=3 { for dy in -radius..=radius { for dx in -radius..=radius {
        if max(abs(dx), abs(dy)) != radius { continue; }
        if cell.at(dx, dy) == 4 { return radius; }
    } } }
    0
});
defineRule("reach by state", 5, |cell| {
    let total = 0;
    for dx in -cell.state..=cell.state { total += cell.at(dx, 1); }
    total % 5
});
defineRule("shape by state", 4, |cell| cell.sum(moore(cell.state + 1)) % 4);
defineRule("traffic", 7, |cell| {
    for back in 0..=5 {
        let car = cell.at(-back, 0);
        if car == 0 { continue; }
        let gap = 0;
        loop { if gap == 5 || cell.at(gap + 1 - back, 0) != 0 { break; } gap += 1; }
        let speed = min(min(car, 5), gap);
        return if speed == back { speed + 1 } else { 0 };
    }
    0
});
defineRule("draws until it fits", 9, |cell| {
    let dx = 0;
    let dy = 0;
    while dx == 0 && dy == 0 { dx = random(3) - 1; dy = random(3) - 1; }
    cell.at(dx, dy)
});
defineRule("a draw for each neighbor", 3, |cell| {
    for i in 0..cell.count(1) { if chance(0.2) { return 1; } }
    if chance(0.5) { 2 } else { 0 }
});
defineRule("roulette", 6, |cell| {
    let ticket = random(8);
    for state in 0..6 { ticket -= cell.count(state); if ticket < 0 { return state; } }
    cell.state
});
defineRule("roulette without a default", 4, |cell| {
    let ticket = random(8);
    for state in 0..4 { ticket -= cell.count(state); if ticket < 0 { return state; } }
});
defineRule("ranges and guards", 100, |cell| switch cell.state {
    0 if cell.sum() > 300 => 50,
    0 | 1 => cell.n,
    2..10 if chance(0.5) => 0,
    2..=98 => cell.state + 1,
    _ => 0,
});
defineRule("switch without a default", 3, |cell| switch cell.state { 0 => cell.at(2, 2), 1 => 2, 2 => 0 });
defineRule("switch on text", 20, |cell| {
    let mood = if cell.state > 12 { "hot" } else if cell.n < 3 { "cold" } else { "mild" };
    switch mood { "hot" => cell.state - 5, "cold" => cell.state + 5, _ => mood.len }
});
defineRule("switch on truth", 20, |cell| switch cell.n > cell.s { true => cell.e, false => cell.w });
defineRule("switch on time", 3, |cell| switch cell.generation { 0 => 1, 1 | 2 => cell.n, 3..50 => cell.s, _ => 2 });
defineRule("switch on a float", 256, |cell| switch cell.sum(moore(2)) / 24.0 { 0..64 => 1, 64..=200 => 2, _ => 3 });
defineRule("shadows", 64, |cell| {
    let x = cell.n;
    let x = x + cell.s;
    { let x = 3; x += 1; }
    x *= 5; x -= cell.e; x <<= 2; x ^= cell.w; x >>= 1; x |= 1; x **= 2; x %= 64;
    let cell = x;
    cell
});
defineRule("closure with a total", 50, |cell| {
    let total = 0;
    let add = |dx, dy| total += cell.at(dx, dy);
    add.call(2, 0); add.call(0, -2);
    [[1, 1], [3, 3]].for_each(|| add.call(this[0], this[1]));
    total / 4
});
defineRule("value or nothing", 30, |cell| {
    let found = ();
    for step in vonNeumann(2) { let state = cell.at(step[0], step[1]); if state > 20 { found = state; break; } }
    if found == () { cell.state } else if type_of(found) == "i64" { found - 1 } else { 0 }
});
defineRule("truth or state", |cell| { if cell.at(3, 0) == 1 { return 0; } cell.neighbors > 3 });
defineRule("guarded throw", 10, |cell| { if cell.state > 9 { throw "no such state"; } cell.at(0, 2) });
defineRule("continue skips the condition", 4, |cell| { let i = cell.state % 2; do { i += 1; if i == 2 { continue; } } while i < 2; i });
defineRule("first argument last", 9, |cell| { let k = cell.state % 4; let g = || { k += 1; 0 }; max(k, g.call()) });
defineRule("left operand last", 9, |cell| { let k = cell.state % 4; let g = || { k += 1; 0 }; k + g.call() });
defineRule("best draw", 4, |cell| {
    let best = ();
    let who = 0;
    for other in [cell.n, cell.e, cell.s] { let v = random(); if best == () || v > best { best = v; who = other; } }
    who
});
defineRule("a late generation", 3, |cell| switch cell.generation { 5000 => 1, 0x10_000 => 2, _ => cell.state });
defineRule("up to the largest integer", |cell| cell.state in cell.state..=9223372036854775807);
defineRule("the largest integer", |cell| 9223372036854775807 - cell.state in 0..=9223372036854775807);
defineRule("loop to the largest integer", 4, |cell| { let n = 0; for i in 9223372036854775807 - cell.state % 3..=9223372036854775807 { n += 1; } n });
