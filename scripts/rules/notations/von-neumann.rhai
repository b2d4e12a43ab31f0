// John von Neumann's 29 states, in which a machine can build a copy of itself, and the two rules
// of 32 states that grew from them. A cell sees four neighbors. States are numbered as in Golly.
//
// - A transmission state is an arrow, ordinary or special. It is excited while it carries a pulse,
//   which it takes from any side but its front. A pulse of the other kind destroys it.
// - A confluent state is an AND gate on the ordinary arrows that point at it. Two generations
//   later it excites the arrows that do not. A special pulse destroys it.
// - A pulse into the ground state sensitizes it. It then reads three or four more bits, a pulse
//   for 1 and none for 0, and becomes the arrow or the confluent state that they spell.
//
// Renato Nobili's rule lets two signals cross in a confluent state. Tim Hutton's also lets a single
// wire write a cell and retract, and turns what is written to suit the wire's heading.

// A heading is 0 for east, and 1 more for each turn to the left. A set of them has a bit for each.
const HEADINGS = ["east", "north", "west", "south"];
const HORIZONTAL = 0b0101;
const VERTICAL = 0b1010;

const GROUND = 0;
// A sensitized state's number, in binary, is the bits that it has read: from 1 to 1000.
const SENSITIZED = 1;
// An arrow is its kind, plus its heading, plus EXCITED if it is.
const ORDINARY = 9;
const SPECIAL = 17;
const EXCITED = 4;
// A confluent state adds LOADED when it has just taken a pulse, and FIRING as it passes one on.
const CONFLUENT = 25;
const LOADED = 1;
const FIRING = 2;
// A crossing adds 1 while a pulse goes through it horizontally, and 2 while one does vertically.
const CROSSING = 28;

const COLORS = [
    "", "#ff0000", "#ff7d00", "#ff9619", "#ffaf32", "#ffc84b", "#ffe164", "#fffa7d", "#fbff00",
    "#5959ff", "#6a6aff", "#7a7aff", "#8b8bff", "#1bb01b", "#24c824", "#49ff49", "#6aff6a",
    "#eb2424", "#ff3838", "#ff4949", "#ff5959", "#b938ff", "#bf49ff", "#c559ff", "#cb6aff",
    "#00ff80", "#ff8040", "#ffff80", "#21d7d7", "#1bb0b0", "#189c9c", "#158989",
];

fn describeStates(count) {
    let names = [];
    for bits in ["", "0", "1", "00", "01", "10", "11", "000"] {
        names.push("sensitized S" + bits);
    }
    for kind in ["ordinary ", "excited ordinary ", "special ", "excited special "] {
        for heading in global::HEADINGS {
            names.push(kind + heading);
        }
    }
    names += ["confluent", "loaded confluent", "firing confluent", "loaded and firing confluent"];
    names += ["horizontal crossing", "vertical crossing", "double crossing"];
    let states = ["ground"];
    for state in 1..count {
        states.push(#{ name: names[state - 1], color: global::COLORS[state] });
    }
    states
}

// The set of the headings whose conditions hold.
fn setOf(east, north, west, south) {
    (if east { 1 } else { 0 }) | (if north { 2 } else { 0 })
        | (if west { 4 } else { 0 }) | (if south { 8 } else { 0 })
}

// The headings of the arrows that point at the cell, among those of one kind and excitement.
fn arriving(cell, kind) {
    setOf(cell.w == kind, cell.s == kind + 1, cell.e == kind + 2, cell.n == kind + 3)
}

fn isArrow(state) {
    state >= global::ORDINARY && state < global::CONFLUENT
}

fn headingOf(arrow) {
    (arrow - global::ORDINARY) & 3
}

fn leadsAway(neighbor, inward) {
    isArrow(neighbor) && headingOf(neighbor) != inward
}

// The sides with an arrow that does not point at the cell, each by its heading toward the cell.
fn outputs(cell) {
    setOf(leadsAway(cell.w, 0), leadsAway(cell.s, 1), leadsAway(cell.e, 2), leadsAway(cell.n, 3))
}

// Whether a confluent state sends a pulse along an axis, which is 1 or 2 as in a crossing.
fn fires(state, axis) {
    if state > global::CROSSING {
        ((state - global::CROSSING) & axis) != 0
    } else {
        state >= global::CONFLUENT + global::FIRING
    }
}

// Whether an arrow takes a pulse, from a confluent state or from `pulses` of its own kind.
fn isFed(cell, pulses) {
    let fired = setOf(fires(cell.w, 1), fires(cell.s, 2), fires(cell.e, 1), fires(cell.n, 2));
    let headOn = 1 << (headingOf(cell.state) ^ 2);
    ((pulses | fired) & (15 - headOn)) != 0
}

// A confluent state as an AND gate. Every input must carry a pulse.
fn gate(state, pulses, idle) {
    let loads = if pulses != 0 && idle == 0 { global::LOADED } else { 0 };
    let wasLoaded = ((state - global::CONFLUENT) & global::LOADED) != 0;
    global::CONFLUENT + loads + if wasLoaded { global::FIRING } else { 0 }
}

// A confluent state as a crossing, which keeps the two axes apart.
fn crossing(pulses) {
    let horizontal = if (pulses & global::HORIZONTAL) != 0 { 1 } else { 0 };
    let vertical = if (pulses & global::VERTICAL) != 0 { 2 } else { 0 };
    if pulses == 0 { global::CONFLUENT } else { global::CROSSING + horizontal + vertical }
}

fn isOnBothAxes(headings) {
    (headings & global::HORIZONTAL) != 0 && (headings & global::VERTICAL) != 0
}

// Under Nobili's rule, a confluent state with an input and an output on each axis is a crossing.
// One with no output is a memory: it stays as it is until its inputs load it.
fn nobiliConfluent(cell, pulses, idle) {
    let outputs = outputs(cell);
    if isOnBothAxes(pulses | idle) && isOnBothAxes(outputs) {
        return crossing(pulses);
    }
    let state = if cell.state > global::CROSSING { global::CONFLUENT } else { cell.state };
    if outputs == 0 && (pulses == 0 || idle != 0) { state } else { gate(state, pulses, idle) }
}

// The next state under von Neumann's rule, or under Nobili's.
fn vonNeumannNext(cell, hasCrossings) {
    let state = cell.state;
    let ordinary = arriving(cell, global::ORDINARY + global::EXCITED);
    let special = arriving(cell, global::SPECIAL + global::EXCITED);
    if state < global::ORDINARY {
        let bits = 2 * state + if (ordinary | special) != 0 { 1 } else { 0 };
        switch bits {
            0b10000 | 0b10001 => global::ORDINARY + (bits - 0b10000),
            0b1001 | 0b1010 => global::ORDINARY + 2 + (bits - 0b1001),
            0b1011 | 0b1100 | 0b1101 | 0b1110 => global::SPECIAL + (bits - 0b1011),
            0b1111 => global::CONFLUENT,
            _ => bits,
        }
    } else if state < global::CONFLUENT {
        let isSpecial = state >= global::SPECIAL;
        if (if isSpecial { ordinary } else { special }) != 0 {
            return global::GROUND;
        }
        let quiet = headingOf(state) + if isSpecial { global::SPECIAL } else { global::ORDINARY };
        if isFed(cell, ordinary | special) { quiet + global::EXCITED } else { quiet }
    } else if special != 0 {
        global::GROUND
    } else if hasCrossings {
        nobiliConfluent(cell, ordinary, arriving(cell, global::ORDINARY))
    } else {
        gate(state, ordinary, arriving(cell, global::ORDINARY))
    }
}

// Under Hutton's rule only an ordinary pulse is a 1, and the bits spell a turn from the heading of
// the writer: the excited arrow that points at the cell, or the first by heading if several do.
fn huttonSensitized(state, ordinary, special) {
    let writers = ordinary | special;
    let first = writers & -writers;
    let ahead = switch first { 2 => 1, 4 => 2, 8 => 3, _ => 0 };
    let bits = 2 * state + if ordinary != 0 { 1 } else { 0 };
    if writers == 0 && bits > 0b1000 {
        // The writer has gone, which no working machine lets happen. These outcomes are Golly's.
        return switch bits {
            0b1010 => 0b111,
            0b1100 => global::SPECIAL,
            0b1110 => global::ORDINARY + global::EXCITED + 2,
            _ => state,
        };
    }
    switch bits {
        // A special pulse writes an ordinary arrow at once.
        0 => if special != 0 { global::ORDINARY + ahead } else { global::GROUND },
        0b10000 => global::ORDINARY + ahead,
        0b10001 => global::ORDINARY + (ahead + 1) % 4,
        0b1001 => global::ORDINARY + (ahead + 2) % 4,
        0b1010 => global::ORDINARY + (ahead + 3) % 4,
        // Where a special writer comes before the ordinary one, Golly gives a confluent state.
        0b1011 => ahead + if (first & special) != 0 { global::CONFLUENT } else { global::SPECIAL },
        0b1100 => global::SPECIAL + (ahead + 1) % 4,
        0b1101 => global::SPECIAL + (ahead + 2) % 4,
        0b1110 => global::SPECIAL + (ahead + 3) % 4,
        0b1111 => global::CONFLUENT,
        _ => bits,
    }
}

// The tip of a wire must stay excited while it writes, so that the sensitized cell knows its
// writer. So it sends a 0 by turning special. A pulse just after the last bit retracts it.
fn huttonOrdinary(heading, isExcited, target, isFed) {
    let bits = 2 * target + if isExcited { 1 } else { 0 };
    if bits == 0b1111 {
        // The target becomes confluent. The tip always goes, and a pulse begins to write it anew.
        if isFed { global::SENSITIZED } else { global::GROUND }
    } else if isFed {
        let writesOrdinary = bits in 0b1001..=0b1010 || bits in 0b10000..=0b10001;
        let facesSpecial = target >= global::SPECIAL && target < global::SPECIAL + global::EXCITED;
        let excited = global::ORDINARY + global::EXCITED + heading;
        if writesOrdinary || facesSpecial { global::GROUND } else { excited }
    } else if isExcited && bits <= 0b1000 {
        global::SPECIAL + global::EXCITED + heading
    } else {
        global::ORDINARY + heading
    }
}

fn huttonArrow(cell, ordinary, special) {
    let state = cell.state;
    let heading = headingOf(state);
    let isExcited = ((state - global::ORDINARY) & global::EXCITED) != 0;
    let target = switch heading { 0 => cell.e, 1 => cell.n, 2 => cell.w, _ => cell.s };
    let isFed = isFed(cell, ordinary | special);
    if state < global::SPECIAL {
        if special != 0 { return global::GROUND; }
        return huttonOrdinary(heading, isExcited, target, isFed);
    }
    let isOnWire = (ordinary | arriving(cell, global::ORDINARY)) != 0;
    if isExcited && target == global::GROUND {
        // It is writing an arrow, and heeds only special pulses.
        if special != 0 { state } else { state - global::EXCITED }
    } else if isExcited && target < global::ORDINARY && isOnWire {
        // It is the tip of an ordinary wire, sending a 0.
        if 2 * target <= 0b1000 {
            if ordinary != 0 { global::ORDINARY + global::EXCITED + heading } else { state }
        } else {
            if ordinary != 0 { global::GROUND } else { global::ORDINARY + heading }
        }
    } else if ordinary != 0 {
        global::GROUND
    } else {
        global::SPECIAL + heading + if isFed { global::EXCITED } else { 0 }
    }
}

// Whether arrows are on all four sides, and just two of them point at the cell.
fn isJunction(cell) {
    let areArrows = isArrow(cell.w) && isArrow(cell.s) && isArrow(cell.e) && isArrow(cell.n);
    areArrows && outputs(cell) in [0b0011, 0b0101, 0b0110, 0b1001, 0b1010, 0b1100]
}

// The next state under Hutton's rule.
fn huttonNext(cell) {
    let state = cell.state;
    let ordinary = arriving(cell, global::ORDINARY + global::EXCITED);
    let special = arriving(cell, global::SPECIAL + global::EXCITED);
    if state < global::ORDINARY {
        huttonSensitized(state, ordinary, special)
    } else if state < global::CONFLUENT {
        huttonArrow(cell, ordinary, special)
    } else if special != 0 {
        global::GROUND
    } else if state > global::CROSSING || state == global::CONFLUENT && isJunction(cell) {
        crossing(ordinary)
    } else {
        gate(state, ordinary, arriving(cell, global::ORDINARY))
    }
}

const SUMMARY = "Von Neumann's self-reproducing machines: JvN29, Nobili32 or Hutton32.";

defineNotation("von Neumann", #{ example: "JvN29", summary: SUMMARY }, |text| {
    let name = text.to_lower();
    name.remove("-");
    name.remove(" ");
    switch name {
        "jvn29" => #{
            name: "JvN29",
            states: describeStates(29),
            next: |cell| vonNeumannNext(cell, false),
        },
        "nobili32" | "jvn32" => #{
            name: "Nobili32",
            states: describeStates(32),
            next: |cell| vonNeumannNext(cell, true),
        },
        "hutton32" | "modjvn32" => #{
            name: "Hutton32",
            states: describeStates(32),
            next: |cell| huttonNext(cell),
        },
    }
});
