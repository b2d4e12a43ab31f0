// MCell's spelling of Margolus rules. A 2x2 block's value is 1 NW + 2 NE + 4 SW + 8 SE, and the
// number at that place in the list replaces it. A block with a state above 1 is a wall, and stays
// as it is. The field C, which is foxlife's own, gives a rule such states.
import "rules/notations/kit" as kit;
import "rules/notations/mcell-kit" as mcell;

defineNotation("MCell Margolus", #{
    example: "MS,D15;14;13;3;11;5;6;1;7;9;10;2;12;4;8;0",
    summary: "MCell: each 2x2 block is replaced, even an empty one.",
}, |text| {
    let piece = mcell::unnamed(text, "MARGOLUS");
    if !piece.text.starts_with("MS,") && !(piece.isNamed && ";" in piece.text) { return; }
    let fields = mcell::fields(kit::skip(piece, "MS"), ",", ["D", "C"]);
    let list = mcell::single(fields.D, "D");
    if list == () { kit::fail(piece, -1, "D and 16 blocks should come here"); }
    let pieces = kit::split(list, ";");
    let blocks = mcell::numbers(pieces, 0..=15, "a block");
    if blocks.len() < 16 { kit::fail(list, -1, `the list has 16 blocks, not ${blocks.len()}`); }
    if blocks.len() > 16 { kit::fail(pieces[16], 0, "the list has only 16 blocks"); }
    let states = mcell::stateCount(fields.C);
    if blocks[0] == 0 && states == 2 { return #{ rule: "M" + kit::joined(blocks, ",") }; }
    #{
        name: "MS,D" + kit::joined(blocks, ";") + if states > 2 { `,C${states}` } else { "" },
        states: mcell::yellowToRed(states),
        block: |block| {
            if block.some(|state| state > 1) { return block; }
            let next = blocks[(block[0] & 1) + 2 * (block[1] & 1) + 4 * (block[2] & 1) + 8 * (block[3] & 1)];
            [next & 1, (next >> 1) & 1, (next >> 2) & 1, next >> 3]
        },
    }
});
