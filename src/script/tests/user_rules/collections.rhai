// Rules that keep cells and tables in arrays and maps.

fn around(cell) { [cell.nw, cell.n, cell.ne, cell.w, cell.e, cell.sw, cell.s, cell.se] }
fn sides(cell) { [cell.n, cell.e, cell.s, cell.w] }

defineRule("majority by tally", 6, |cell| {
    let counts = [0, 0, 0, 0, 0, 0];
    for state in around(cell) { counts[state] += 1; }
    let best = cell.state;
    for state in 0..6 { if counts[state] > counts[best] { best = state; } }
    best
});
defineRule("majority by counts", 16, |cell| {
    let counts = [];
    for state in 0..16 { counts.push(cell.count(state, moore(2))); }
    counts.index_of(counts.reduce(|most, count| max(most, count), 0))
});
defineRule("majority with random ties", 5, |cell| {
    let counts = [];
    counts.pad(5, 0);
    for state in sides(cell) { counts[state] += 1; }
    let most = counts.reduce(|a, b| if a == () || b > a { b } else { a });
    let winners = [];
    for (count, state) in counts { if count == most { winners.push(state); } }
    winners[random(winners.len())]
});
defineRule("tally in a map", 4, |cell| {
    let tally = #{};
    for state in sides(cell) { let key = `${state}`; tally[key] = (tally[key] ?? 0) + 1; }
    if (tally["3"] ?? 0) >= 2 { 3 } else if "1" in tally { 1 } else { tally.len() - 1 }
});
defineRule("median", 256, |cell| { let all = around(cell) + [cell.state]; all.sort(); all[4] });
defineRule("wide median", 32, |cell| {
    let all = moore(2).map(|step| cell.at(step[0], step[1]));
    all.sort(|a, b| b - a);
    all[all.len / 2]
});
defineRule("spread", 200, |cell| {
    let all = around(cell);
    all.reduce(|a, b| max(a, b), 0) - all.reduce(|a, b| min(a, b), 255)
});
defineRule("distinct neighbors", 9, |cell| { let all = around(cell); all.sort(); all.dedup(); all.len });
defineRule("seen before", 12, |cell| {
    let seen = [];
    for state in around(cell) { if !seen.contains(state) { seen.push(state); } }
    if seen.len() > 2 { seen[2] } else { seen[-1] }
});
defineRule("random live neighbor", 20, |cell| {
    let live = around(cell).filter(|state| state != 0);
    if live.is_empty() { 0 } else { live[random(live.len)] }
});
defineRule("immigration", 5, |cell| {
    let live = around(cell).filter(|state| state > 0);
    if cell.state > 0 { return if live.len in 2..=3 { cell.state } else { 0 }; }
    if live.len != 3 { return 0; }
    if live[0] == live[1] || live[0] == live[2] { live[0] }
    else if live[1] == live[2] { live[1] }
    else { [1, 2, 3, 4].find(|color| color !in live) }
});
defineRule("some and all", 30, |cell| {
    let all = sides(cell);
    if all.all(|state| state == cell.state) { (cell.state + 1) % 30 }
    else if all.some(|state| state > 25) { all.index_of(|state| state > 25) }
    else { all.find(|state| state % 7 == 3) ?? cell.state }
});
defineRule("stack and queue", 40, |cell| {
    let all = around(cell).filter(|state| state % 2 == 1);
    let last = all.pop() ?? 0;
    let first = all.shift() ?? 1;
    all.insert(0, cell.state);
    all.reverse();
    (last + first + all[0] + all.len) % 40
});
defineRule("slices", 50, |cell| {
    let all = around(cell);
    let part = all.extract(cell.state % 4, 3);
    let rest = all.drain(|state| state > 30);
    all.truncate(2);
    (part[2] + rest.len + all.reduce(|sum, state| sum + state, 0)) % 50
});
defineRule("shuffle", 7, |cell| {
    let all = sides(cell);
    for i in range(3, 0, -1) { let j = random(i + 1); let kept = all[i]; all[i] = all[j]; all[j] = kept; }
    all.find(|state| state != 0) ?? 0
});
defineRule("bubble sort", 100, |cell| {
    let all = sides(cell) + [cell.state];
    for i in 0..all.len { for j in 0..all.len - 1 - i {
        if all[j] > all[j + 1] { let kept = all[j]; all[j] = all[j + 1]; all[j + 1] = kept; }
    } }
    all[2]
});
defineRule("insertion sort", 100, |cell| {
    let all = sides(cell);
    for i in 1..4 {
        let item = all[i];
        let j = i;
        while j > 0 && all[j - 1] > item { all[j] = all[j - 1]; j -= 1; }
        all[j] = item;
    }
    all[1]
});

let payoff = [[1.0, 0.0], [1.85, 0.0]];
defineRule("prisoners", 2, |cell| {
    let best = #{ score: -1.0, strategy: 0 };
    for step in vonNeumann(1) + [[0, 0]] {
        let own = cell.at(step[0], step[1]);
        let score = 0.0;
        for other in vonNeumann(1) { score += payoff[own][cell.at(step[0] + other[0], step[1] + other[1])]; }
        if score > best.score { best = #{ score: score, strategy: own }; }
    }
    best.strategy
});
defineRule("richest neighbor", 60, |cell| {
    let all = sides(cell).map(|state, side| #{ wealth: state / 4, side: side });
    all.sort(|a, b| b.wealth - a.wealth);
    all[0].wealth * 4 + all[0].side
});

let cube = [];
for a in 0..5 { cube.push([]); for b in 0..5 { cube[a].push([]); for c in 0..5 { cube[a][b].push((a * b + c * 3) % 5); } } }
defineRule("nested table", 5, |cell| cube[cell.nw][cell.n][cell.ne]);

let ragged = [[3], [2, 3], [], [1, 4, 5, 6]];
defineRule("ragged table", 4, |cell| if cell.count(1) in ragged[cell.state] { 1 } else { (cell.state + 1) % 4 });

let species = [
    #{ name: "water", eats: [], dies: 0 },
    #{ name: "fish", eats: [0], dies: 0.1 },
    #{ name: "shark", eats: [1], dies: 0.3, rare: true },
];
defineRule("records", 3, |cell| {
    let other = sides(cell)[random(4)];
    if chance(species[cell.state].dies) { return 0; }
    if species[other].rare ?? false && chance(0.5) { return cell.state; }
    if cell.state in species[other].eats { other } else { cell.state }
});

let kinds = ["empty", "head", "tail", "wire"];
let follows = #{ empty: "empty", head: "tail", tail: "wire", wire: "wire" };
defineRule("named states", kinds, |cell| {
    let kind = kinds[cell.state];
    let next = if kind == "wire" && cell.count(kinds.index_of(|it| it == "head")) in [1, 2] { "head" } else { follows[kind] };
    kinds.index_of(|it| it == next)
});

let transitions = #{ "01000": 2, "11111": 0, "20000": 7, "70707": 1, "00000": 3, "77777": 4, "10000": 5 };
defineRule("table by text", 8, |cell| transitions[`${cell.state}${cell.n}${cell.e}${cell.s}${cell.w}`] ?? cell.state);
defineRule("table by joined text", 8, |cell| {
    let key = cell.state.to_string();
    for state in sides(cell) { key += state; }
    if key in transitions { transitions[key] } else { cell.n }
});

let rows = [[0, 0, 0, 0, 0, 1], [1, 1, 1, 1, 1, 2], [9, 9, 9, 9, 9, 3], [0, 1, 0, 1, 0, 4]];
defineRule("table by search", 10, |cell| {
    let seen = [cell.state] + sides(cell);
    for row in rows { if row.extract(0, 5) == seen { return row[5]; } }
    cell.state
});
defineRule("digits of a text", 4, |cell| parse_int("0123321001233"[cell.n + cell.e + cell.s + cell.w].to_string()));
defineRule("switch on a pair", 90, |cell| switch [cell.state, cell.n] { [0, 0] => 1, [1, 0] => 2, [89, 89] => 3, _ => cell.w });

defineBlockRule("critters", 2, |block| {
    let live = block.filter(|state| state == 1).len;
    if live == 2 { return block; }
    let next = block.map(|state| 1 - state);
    if live == 3 { next.reverse(); }
    next
});
let margolus = [0, 8, 4, 3, 2, 5, 9, 7, 1, 6, 10, 11, 12, 13, 14, 15];
defineBlockRule("block table", 2, |block| {
    let next = margolus[block.reduce(|code, state, place| code | state << place, 0)];
    [0, 1, 2, 3].map(|place| next >> place & 1)
});
defineBlockRule("block switch", 3, |block| switch block { [1, 0, 0, 0] => [0, 0, 0, 1], [1, 1, 1, 1] => [2, 2, 2, 2], _ => block });
defineBlockRule("block sort", 256, |block| { block.sort(); block });
defineBlockRule("block turns", 30, |block| {
    for turn in 0..random(4) { block = [block[2], block[0], block[3], block[1]]; }
    block
});
defineRule("comparer without ties", 3, |cell| { let a = [[cell.state, 1], [0, 2]]; a.sort(|p, q| if p[0] < q[0] { -1 } else { 1 }); a[0][1] });
defineRule("comparer without an order", 5, |cell| { let a = [cell.n, cell.e, cell.s, cell.w]; a.sort(|p, q| (p + 2 * q) % 3 - 1); a[1] });
defineRule("boolean comparer", 16, |cell| { let a = [cell.n, cell.e, cell.s, cell.w, cell.state]; a.sort(|p, q| p < q); a[2] });
defineRule("shuffle", 9, |cell| { let a = [cell.n, cell.e, cell.s]; a.sort(|p, q| random(3) - 1); a[0] });
defineRule("long sort", 256, |cell| { let a = moore(2).map(|step| cell.at(step[0], step[1])); a.sort(|p, q| q - p); a[7] });
defineRule("long sort by a key", 4, |cell| {
    let a = moore(2).map(|step| [step[0] + 2, cell.at(step[0], step[1])]);
    a.sort(|p, q| if p[1] < q[1] { -1 } else { 1 });
    a[11][0] % 4
});
defineRule("long sort of constants", 9, |cell| { let a = moore(2); a.sort(|p, q| p[0] * p[1] - q[0] * q[1]); cell.at(a[5][0], a[5][1]) });
defineRule("median draw", |cell| { let a = [random(), random(), random()]; a.sort(); a[1] > 0.5 });
defineRule("largest float", 256, |cell| { let a = [cell.n * 0.5, cell.e * 0.25, cell.s * 0.75]; a.sort_desc(); a[0].to_int() });
defineRule("popped before the search", |cell| { let a = [1, 2, cell.state]; a.pop() in a });
defineRule("popped before the push", 4, |cell| { let a = [1, cell.state]; push(a, a.pop()); a.len() });
defineRule("push on a copy", 9, |cell| {
    const FIXED = [1];
    let a = [1];
    if cell.state > 0 { let size = || a.len(); }
    push(a, 2);
    push(FIXED, 2);
    a.len() + 3 * FIXED.len()
});
defineRule("push by a pointer", 4, |cell| { let a = [1]; call(Fn("push"), a, cell.state); a[-1] });
defineRule("no such pair", 256, |cell| if [[cell.n, cell.e], [cell.s, cell.w]].find(|p| p[0] > 3) == () { 1 } else { 0 });
defineRule("a slice", 256, |cell| { let a = [cell.n, cell.e, cell.s]; a.extract(0..1 + cell.state % 3)[-1] ^ a.extract(cell.w % 2..=1)[0] });
defineRule("get from a map", 256, |cell| #{ n: cell.n, s: cell.s, e: cell.e }.get("n"));
