// MCell's games that add up the cells of a 3x3 square.
import "rules/notations/kit" as kit;
import "rules/notations/mcell-kit" as mcell;

// A cell lives next if the number of live cells in its square, itself included, is listed.
defineNotation("Vote for Life", #{ example: "Vote 46789", summary: "MCell: the live cells of a 3x3 square vote." }, |text| {
    let piece = mcell::unnamed(text, "VOTEFORLIFE");
    if !piece.isNamed {
        piece = mcell::unnamed(text, "VOTE");
        if !piece.isNamed || mcell::outline(piece) != "0" { return; }
    }
    let counts = [];
    for (letter, index) in piece.text {
        if kit::isDigit(letter) {
            counts.push(parse_int(`${letter}`));
        } else if letter !in ",/" {
            kit::fail(piece, index, "a number of votes is a digit");
        }
    }
    if counts == [] { kit::fail(piece, 0, "list the numbers of votes that give life, as in Vote 46789"); }
    let lives = mcell::flags(counts, 10);
    mcell::summingRule("Vote" + kit::joined(mcell::sorted(counts), ""), [1, 1, 1, 1, 1, 1, 1, 1, 1], lives, lives, 2)
});

// Each place has a weight. RS and RB each give one sum, and HI the number of states.
defineNotation("Weighted Life", #{
    example: "NW3,NN2,NE3,WW2,ME0,EE2,SW3,SS2,SE3,HI0,RS3,RS5,RS8,RB4,RB6,RB8",
    summary: "MCell: each neighbor has a weight.",
}, |text| {
    let places = ["NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"];
    let keys = places + ["HI", "RS", "RB"];
    let piece = mcell::unnamed(text, "WEIGHTEDLIFE");
    let outline = mcell::outline(piece);
    if !piece.isNamed && !keys.some(|key| outline.starts_with(key + "0,") || outline.starts_with(key + "-0,")) { return; }
    let fields = mcell::fields(piece, ",", keys);
    let weights = [];
    for place in places {
        weights.push(mcell::setting(fields[place], -256..=256, `the weight ${place}`, if place == "ME" { 0 } else { 1 }));
    }
    let survival = mcell::flags(mcell::numbers(fields.RS, 0..=256, "a sum"), 257);
    let birth = mcell::flags(mcell::numbers(fields.RB, 0..=256, "a sum"), 257);
    // MCell ignores RB0.
    birth[0] = false;
    #{ rule: mcell::mapSpelling(weights, birth, survival, mcell::stateCount(fields.HI)) }
});

// Each neighbor adds its state's weight (SW) times its place's weight (PW).
defineNotation("Weighted Generations", #{
    example: "WeightedGen,C4,SW0;2;0;1,PW1;1;1;1;1;1;1;1,RS4;5;6,RB5",
    summary: "MCell: each state and each neighbor has a weight.",
}, |text| {
    let piece = mcell::unnamed(text, "WEIGHTEDGENERATIONS");
    if !piece.isNamed && !piece.text.starts_with("WEIGHTEDGEN,") { return; }
    let fields = mcell::fields(kit::skip(piece, "WEIGHTEDGEN"), ",", ["C", "SW", "PW", "RS", "RB"]);
    let states = mcell::stateCount(fields.C);
    let stateWeights = list(fields.SW, -256..=256, "a state's weight");
    stateWeights.pad(states, 0);
    stateWeights.truncate(states);
    let placeWeights = if fields.PW == [] { [1, 1, 1, 1, 1, 1, 1, 1] } else { list(fields.PW, -256..=256, "a place's weight") };
    if placeWeights.len() != 8 { kit::fail(fields.PW[0], 0, "PW lists a weight for each of the 8 neighbors"); }
    let survival = mcell::sorted(list(fields.RS, -999999..=999999, "a sum"));
    let birth = mcell::sorted(list(fields.RB, -999999..=999999, "a sum"));

    let fitsHrot = stateWeights[0] == 0 && stateWeights.all(|weight| weight in 0..=15)
        && placeWeights.all(|weight| weight in 0..=127)
        && birth.all(|sum| sum > 0) && survival.all(|sum| sum >= 0);
    if fitsHrot { return #{ rule: hrotSpelling(states, stateWeights, placeWeights, survival, birth) }; }

    let lists = [stateWeights, placeWeights, survival, birth].map(|numbers| kit::joined(numbers, ";"));
    #{
        name: `WeightedGen,C${states},SW${lists[0]},PW${lists[1]},RS${lists[2]},RB${lists[3]}`,
        states: mcell::yellowToRed(states),
        fills: true,
        next: |cell| {
            let sum = 0;
            for (state, place) in [cell.nw, cell.n, cell.ne, cell.w, cell.e, cell.sw, cell.s, cell.se] {
                sum += stateWeights[state] * placeWeights[place];
            }
            kit::aged(cell.state, states, sum in birth, sum in survival)
        },
    }
});

/// The numbers between the semicolons of a field that may come only once.
fn list(pieces, range, what) {
    let piece = mcell::single(pieces, "this list");
    if piece == () || piece.text == "" { [] } else { mcell::numbers(kit::split(piece, ";"), range, what) }
}

/// Golly's spelling of a Weighted Generations rule. It refuses a sum that cannot be reached.
fn hrotSpelling(states, stateWeights, placeWeights, survival, birth) {
    let greatest = placeWeights.reduce(|sum, weight| sum + weight, 0) * stateWeights.reduce(|a, b| max(a, b), 0);
    let lists = [survival, birth].map(|sums| kit::joined(sums.filter(|sum| sum <= greatest), ","));
    placeWeights.insert(4, 0);
    let places = kit::joined(placeWeights.map(|weight| to_hex(256 + weight).sub_string(1)), "");
    `R1,C${states},S${lists[0]},B${lists[1]},NW${places},${kit::joined(stateWeights.map(|weight| to_hex(weight)), "")}`
}
