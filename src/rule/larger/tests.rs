//! Spellings, errors, and what follows from a rule's weights.

use super::*;
use crate::rule::{Rule, RuleError};

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn each_rule_has_one_spelling_which_reads_back_and_is_stored() {
    for (canonical, others) in [
        ("R2,C3,S2-3,7,B4,NH", "r2,c3,s7,3,2,b4-4,nh;R2, C3, S2-3, 2, 7, B4, NH"),
        ("R2,C0,S2,4,B", "R2,C2,S2,4,B,NM;R2,C1,S4,2,B,"),
        ("R2,C0,S,B0,5", "R2,C2,S,B5,0"),
        ("R2,C0,S,B0,5,literal", "R2,C2,S,B5,0,NM,LITERAL"),
        ("R2,C0,M0,S2..4,B3..3,NM", "R2,C0,S2-4,B3;R2,C2,S2,3,4,B3;B3,S2-4,C0,R2"),
        ("R2,C0,S5-6,B4-12,ND", "R2,C2,M1,S6..7,B4..13,ND;R2,C0,M0,S5..6,B4..12,ND"),
        ("R2,C0,S2,B3,N@5CA00AH", "r2,c0,s2,b3,n@5ca00ah"),
        ("R1,C0,S2,B3,NW912301234L", "R1,C0,M1,S2..2,B3..3,NW912381234,01L"),
        ("R1,C0,S2,B3,NW912301234", "R1,C0,S2,B3,NW810102030001020304"),
        ("R1,C3,S2,B3,NW8901020300010203FF,0B2H", "R1,C3,S2,B3,NW8901020300010203ff,0b2h"),
    ] {
        for text in others.split(';').chain([canonical]) {
            assert_eq!(rule(text).to_string(), canonical, "{text}");
            assert_eq!(rule(text), rule(canonical), "{text}");
        }
        let stored = rule(canonical).stored_rulestring();
        assert_eq!(Rule::from_stored_rulestring(&stored), Some(rule(canonical)));
    }
}

#[test]
fn an_error_points_at_the_character_after_the_caret() {
    for (marked, cause) in [
        ("R^0,C0,S2,B3", "from 1 to 500"),
        ("R^99999999999,C0,S2,B3", "from 1 to 500"),
        ("R^251,C0,S2,B3,NL", "from 1 to 250"),
        ("R^51,C0,S2,B3,NG", "from 1 to 50"),
        ("R2,C^257,S2,B3", "at most 256"),
        ("R2,C0,M^2,S2,B3", "0 or 1"),
        ("R2,C0,S2,^25,B3", "higher than 24"),
        ("R2,C0,S2,B3-^9,N+", "higher than 8"),
        ("R2,C0,S5-^4,B3", "low to high"),
        ("R2, C0, S2^x, B3", "a number"),
        ("R2,C0,S^,2,B3", "a number"),
        ("R2,C0,S2,^,B3", "expected R, C"),
        ("R2,C0,S2,^S3,B3", "twice"),
        ("R2,C0,S2^", "B is missing"),
        ("R2,C3,S2,B3,^0", "two states"),
        ("R2,C0,S2,B3,N^Q", "one of M N C"),
        ("R2,C0,S2,B3,N^", "one of M N C"),
        ("R2,C0,S2,B3,NM^M", "a comma"),
        ("R2,C0,S2,B3,N@5ca^", "6 hex digits, not 3"),
        ("R1,C0,S2,B3,N@5c^a", "2 hex digits, not 3"),
        ("R1,C0,S2,B3,NW1111^g1111", "a hex digit"),
        ("R1,C0,S2,B3,NW1111^", "9 or 18"),
        ("R1,C3,S2,B3,NW111101111,01^", "3 hex digits, not 2"),
        ("R2,C0,S^é,B3", "no meaning"),
        ("1,3,^10,2,3", "higher than 9"),
    ] {
        let error = marked.replace('^', "").parse::<Rule>().unwrap_err();
        let RuleError::Malformed { at, cause: said, .. } = error else { panic!("{marked}") };
        assert!(Some(at) == marked.find('^') && said.contains(cause), "{marked}: {at}, {said}");
    }
}

#[test]
fn the_highest_count_is_the_sum_of_the_weights() {
    for (letter, _) in RangeShape::NAMED {
        for range in 1..=12 {
            let rule = LargerThanLife::parse(&format!("R{range},C0,S,B,N{letter}")).unwrap();
            let total: i32 = rule.offsets().map(|(dx, dy)| rule.weight(dx, dy)).sum();
            assert_eq!(rule.max_count(), total as u32, "{rule}");
        }
    }
}

#[test]
fn symmetries_reach_and_dependence_on_place_follow_from_the_weights() {
    for (shape, symmetries, reach, place_period) in [
        ("#", 8, 2, 1),
        ("G", 8, 2, 1),
        ("H", 12, 2, 1),
        ("A", 12, 2, 1),
        ("3", 6, 2, 1),
        ("L", 2, 4, 2),
        ("@800001H", 4, 2, 1),
        ("@600000", 1, 2, 1),
        ("@200000L", 2, 2, 2),
        ("@200004L", 4, 2, 1),
    ] {
        let rule = rule(&format!("R2,C0,S1,B1,N{shape}"));
        let found = (rule.symmetries().len(), rule.reach(), rule.place_period());
        assert_eq!(found, (symmetries, reach, Some(place_period)), "{shape}");
        assert_eq!(rule.uses_place(), place_period == 2, "{shape}");
    }
}

#[test]
fn a_weight_for_state_0_may_give_birth_in_empty_space() {
    assert!(!rule("R1,C3,S,B14,NW111101119,210").has_birth_from_nothing());
    assert!(rule("R1,C3,S,B12,NW111101119,210").has_birth_from_nothing());
}

#[test]
fn cells_age_from_yellow_to_red_unless_the_rule_is_classic() {
    let colors = |text| [0, 1, 2, 3].map(|state| rule(text).color_of(state));
    let ramp = [None, Some([255, 255, 0]), Some([255, 128, 0]), Some([255, 0, 0])];
    assert_eq!(colors("R2,C4,S2,4,B3"), ramp);
    assert_eq!(colors("R2,C4,S2-4,B3"), [None; 4]);
    assert_eq!(colors("R2,C2,S2,4,B3"), [None; 4]);
}
