// Rules on a grid of triangles, as LifeViewer writes them: B4/S345L. X, Y and Z are the counts 10,
// 11 and 12. A cell whose x + y is even is a triangle that points down, and it touches twelve
// others. The suffix says which of them count. An odd cell has the same picture upside down.
//
//     R O E O R        E shares an edge, R lies straight across a corner,
//     O E * E O        and O is any other
//       O R O

import "rules/notations/kit" as kit;

defineNotation("Triangular", #{
    example: "B4/S345L",
    summary: "Twelve neighbors; LE, LV, LI, LO, LB and LR take fewer.",
}, |text| {
    let edges = [[-1, 0], [1, 0], [0, -1]];
    let across = [[-2, -1], [2, -1], [0, 1]];
    let outer = [[-2, 0], [2, 0], [-1, -1], [1, -1], [-1, 1], [1, 1]];
    let shapes = #{
        L: edges + across + outer,
        LE: edges,
        LR: across,           // "radiation"
        LO: outer,
        LI: edges + across,   // "inner"
        LV: across + outer,   // "vertices"
        LB: edges + outer,    // "biohazard"
    };
    let rule = kit::lists(text, shapes.keys());
    if rule == () { return; }

    let shape = shapes[rule.suffix];
    let upsideDown = shape.map(|offset| [offset[0], -offset[1]]);
    let digits = "0123456789XYZ".sub_string(0, shape.len() + 1);
    let born = kit::counts(rule.birth, digits);
    let survives = kit::counts(rule.survival, digits);
    kit::checkBirthOnZero(rule);

    let states = rule.states;
    let phases = withoutBirthOnZero(born, survives);
    #{
        name: kit::spelled(kit::spelledCounts(born, digits), kit::spelledCounts(survives, digits), states, rule.suffix),
        states: states,
        next: |cell| {
            let isEven = (cell.x & 1) == (cell.y & 1);
            let count = if isEven { cell.count(1, shape) } else { cell.count(1, upsideDown) };
            let phase = if phases.len() == 1 { phases[0] } else { phases[cell.generation & 1] };
            kit::aged(cell.state, states, phase.born[count], phase.survives[count])
        },
    }
});

// Birth on no neighbors would fill empty space, so the board holds what differs from the background
// instead. This gives the rule that such a board obeys: one rule, or if the background flashes, one
// for even generations and one for odd.
private fn withoutBirthOnZero(born, survives) {
    if !born[0] {
        [#{ born: born, survives: survives }]
    } else if survives[-1] {
        [#{ born: negated(reversed(survives)), survives: negated(reversed(born)) }]
    } else {
        [#{ born: negated(born), survives: negated(survives) }, #{ born: reversed(survives), survives: reversed(born) }]
    }
}

private fn negated(list) {
    list.map(|isListed| !isListed)
}

private fn reversed(list) {
    list.reverse();
    list
}
