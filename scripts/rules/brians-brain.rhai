// Brian Silverman's Brain. Like a nerve cell, a cell fires, and must rest before it fires again.

const READY = 0;
const FIRING = 1;
const RESTING = 2;

defineRule("Brian's Brain", 3, |cell| {
    if cell.state == FIRING {
        RESTING
    } else if cell.state == READY && cell.count(FIRING) == 2 {
        FIRING
    } else {
        READY
    }
});
