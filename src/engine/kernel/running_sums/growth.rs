//! How far from the live cells a birth is possible.

use crate::rule::{LargerThanLife, RangeShape};

/// See [`crate::engine::kernel::ByteRule::growth`].
pub fn growth(rule: &LargerThanLife) -> usize {
    let reach = rule.reach() as usize;
    let Some(min_birth) = rule.birth.min() else { return 0 };
    if rule.state_weight(0) > 0 {
        return reach;
    }
    // The most that each column, and each row, can add to a count.
    let side = 2 * reach + 1;
    let mut totals = [vec![side as u32; side], vec![side as u32; side]];
    if rule.shape != RangeShape::Square {
        totals.iter_mut().for_each(|lines| lines.fill(0));
        let factor = rule.max_state_weight();
        rule.offsets().for_each(|(dx, dy)| {
            let most = rule.weight(dx, dy).max(0) as u32 * factor;
            totals[0][reach.wrapping_add_signed(dx as isize)] += most;
            totals[1][reach.wrapping_add_signed(dy as isize)] += most;
        });
    }
    // A cell that is d beyond all live cells sees them in its outermost `reach + 1 - d` lines.
    let can_give_birth = |&outermost: &usize| {
        let mut ends = totals.iter().flat_map(|all| [&all[..outermost], &all[side - outermost..]]);
        ends.any(|lines| lines.iter().sum::<u32>() >= min_birth)
    };
    (1..=reach).find(can_give_birth).map_or(0, |outermost| reach + 1 - outermost)
}
