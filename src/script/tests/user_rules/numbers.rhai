// Rules with integer and float arithmetic, shapes, place and chance.

fn spin(state) { 2 * state - 1 }
fn sigmoid(x) { 1.0 / (1.0 + exp(-x)) }
fn modulo(a, b) { (a % b + b) % b }

let temperature = 2.27;
defineRule("metropolis", |cell| {
    let energy = 2 * spin(cell.state) * (spin(cell.n) + spin(cell.e) + spin(cell.s) + spin(cell.w));
    if energy <= 0 || random() < exp(-energy / temperature) { 1 - cell.state } else { cell.state }
});
defineRule("heat bath", |cell| chance(sigmoid(0.3 * (2 * cell.sum(circle(4)) - circle(4).len))));
defineRule("potts", 8, |cell| {
    let other = random(8);
    let gain = cell.count(other) - cell.count(cell.state);
    if chance(min(1.0, E() ** (gain / 0.7))) { other } else { cell.state }
});
defineRule("annealing", |cell| {
    let heat = 3.0 - min(cell.generation, 200) / 100.0;
    chance(sigmoid((cell.neighbors - 4) / heat))
});
defineRule("infection", 3, |cell| if chance(1.0 - 0.8 ** cell.count(1, moore(2))) { 1 } else { cell.state });
defineRule("one draw, three ways", 3, |cell| { let r = random(); if r < 0.2 { 0 } else if r <= 0.2 + 0.05 * cell.count(2) { 1 } else { 2 } });
defineRule("scaled draw", 10, |cell| (random() * 10.0).floor().to_int());
defineRule("chance by place", |cell| chance(cell.x / 100.0) != (random() > cell.y.to_float() / 50));
defineRule("diffusion", 256, |cell| {
    let mean = cell.sum().to_float() / 8.0;
    (cell.state + 0.4 * (mean - cell.state)).round().to_int()
});
defineRule("logistic lattice", 256, |cell| {
    let x = (cell.state * 0.6 + cell.sum(vonNeumann(1)) * 0.1) / 255.0;
    max(0, min(255, (3.9 * x * (1.0 - x) * 255.0).to_int()))
});
defineRule("bell curve", 64, |cell| {
    let mean = cell.sum(circle(6)) / (63.0 * circle(6).len);
    let growth = 2.0 * exp(-((mean - 0.3) ** 2) / 0.02) - 1.0;
    (cell.state + (growth * 6.0).round().to_int()).max(0).min(63)
});
defineRule("float weights", 16, |cell| {
    let total = 0.0;
    for step in moore(2) { total += cell.at(step[0], step[1]) / hypot(step[0].to_float(), step[1].to_float()); }
    total.to_int() % 16
});
defineRule("oscillators", 32, |cell| {
    let pull = 0.0;
    for other in [cell.n, cell.e, cell.s, cell.w] { pull += sin((other - cell.state) * PI() / 16.0); }
    modulo(cell.state + 1 + pull.round().to_int(), 32)
});
defineRule("gradient", 256, |cell| min(255, sqrt(((cell.e - cell.w) ** 2 + (cell.s - cell.n) ** 2).to_float()).to_int()));
defineRule("parts of a float", 100, |cell| {
    let x = (cell.sum(moore(3)) - 2000) / 7.3;
    (x.fraction.abs() * 50.0).to_int() + x.sign() + 1 + if x.int.is_zero { 10 } else { 0 }
});
defineRule("cubes", 256, |cell| { let x = (cell.n * 256 + cell.s) / 65536.0; (x ** 3 * 255.0).to_int() });
defineRule("powers", 256, |cell| (2 ** (cell.state % 9) + cell.n ** 3) % 256);
defineRule("wolfram", |cell| 110 >> (cell.nw << 2 | cell.n << 1 | cell.ne) & 1);
defineRule("lattice gas", 16, |cell| {
    let next = cell.s & 1 | cell.w & 2 | cell.n & 4 | cell.e & 8;
    if next == 5 || next == 10 { next ^ 15 } else { next }
});
defineRule("bit fields", 256, |cell| {
    let next = 0;
    next[0] = cell.n[7];
    next.set_bit(1, cell.s.get_bit(cell.state % 8));
    next[4..8] = cell.sum(moore(2))[2..6];
    next | cell.e.get_bits(0, 2) * 4
});
defineRule("negative remainders", 11, |cell| abs((cell.n - cell.s * 3) % 11) / 2 + (cell.w - 9) / 4 + 2);
defineRule("sign", 256, |cell| cell.state + sign(cell.sum() - 8 * cell.state));
defineRule("guarded mean", 256, |cell| { let live = 8 - cell.count(0); if live == 0 { 0 } else { min(cell.sum() / live, 255) } });
defineRule("mean of the living", 64, |cell| {
    let live = [cell.n, cell.e, cell.s, cell.w].filter(|state| state > 0);
    if live.len == 0 { 0 } else { live.reduce(|sum, state| sum + state, 0) / live.len }
});
defineRule("sandpile", 8, |cell| {
    let grains = if cell.state >= 4 { cell.state - 4 } else { cell.state };
    for other in [cell.n, cell.e, cell.s, cell.w] { if other >= 4 { grains += 1; } }
    grains
});
defineRule("blur", 256, |cell| cell.sum([[0, 0, 4], [1, 0, 2], [-1, 0, 2], [0, 1, 2], [0, -1, 2], [1, 1], [1, -1], [-1, 1], [-1, -1]]) >> 4);
defineRule("spots", |cell| cell.sum(circle(3).map(|step| step + [4]) + circle(7).map(|step| [step[0], step[1], -1])) > 0);
defineRule("whole reach", |cell| {
    let total = 0;
    for dy in -16..=16 { for dx in -16..=16 { if dx * dx + dy * dy <= 256 { total += cell.at(dx, dy); } } }
    total > 400
});
defineRule("random offset", 200, |cell| cell.at(random(33) - 16, random(5) - 2));
defineRule("random step", 200, |cell| { let step = hexagonal(2)[random(18)]; cell.at(step[0], step[1]) });
defineRule("hash of the place", 256, |cell| ((cell.x * 73856093) ^ (cell.y * 19349663) ^ cell.generation) & 255);
defineRule("rings", 8, |cell| sqrt((cell.x * cell.x + cell.y * cell.y).to_float()).to_int() % 8);
defineRule("stripes", 6, |cell| modulo(cell.x - cell.generation / 2, 6));
defineRule("turns", 9, |cell| [cell.n, cell.e, cell.s, cell.w][cell.generation % 4]);
defineRule("waves", 9, |cell| (4.0 + 4.0 * sin((cell.x % 50) / 8.0)).to_int());
defineRule("truth as a number", 9, |cell| if (cell.n > 3) == 1 { 2 } else if (cell.at(2, 0) == 0) ^ (cell.w > 4) { 1 } else { 0 });
defineRule("many draws", 256, |cell| { let p = cell.sum() / 2040.0; let n = 0; for i in 0..40 { if random() < p { n += 1 } } n });
defineRule("a draw either way round", 16, |cell| {
    let p = cell.state / 15.0;
    [random() <= p, p < random(), p >= random(), random() > p].reduce(|code, holds| code * 2 + if holds { 1 } else { 0 }, 0)
});
defineRule("guarded mean as a float", 256, |cell| {
    let live = 8 - cell.count(0);
    if live == 0 { 0 } else { min(255, (cell.sum().to_float() / live).to_int() + 1) }
});
defineRule("sum of an array", 16, |cell| ([cell.n, cell.e, cell.s, cell.w, 1].sum() + cell.sum()) % 16);
defineRule("sum of some", 16, |cell| [cell.n, cell.e, cell.s, cell.w, cell.x & 63].filter(|it| it > 3).sum() % 16);
defineRule("mean of an array", 256, |cell| [cell.n, cell.e, cell.s, cell.w, 0.5].mean().to_int());
defineRule("median filter", 256, |cell| moore(1).map(|it| cell.at(it[0], it[1])).median().to_int());
defineRule("median of the living", 16, |cell| {
    let living = [cell.n, cell.e, cell.s, cell.w].filter(|it| it > 0);
    if living.is_empty() { 0 } else { (living.median() + living.mean()).to_int() % 16 }
});
defineRule("roughness", 256, |cell| min(255, round([cell.n, cell.e, cell.s, cell.w].stdev(), 1).to_int()));
defineRule("joined", |cell| [cell.w, cell.state, cell.e].join("") in ["100", "011", "010", "001"]);
defineRule("roots of integers", 9, |cell| floor(sqrt(cell.count(1)) + exp(cell.state) % 3).to_int());
defineRule("disk", |cell| hypot(cell.x, cell.y) < sqrt(abs(floor(cell.generation))));
