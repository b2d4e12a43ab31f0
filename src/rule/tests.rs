//! Rules read in every spelling, print in one, and reduce to their narrowest family.

use super::builder::TableBuilder;
use super::*;

fn lookup(text: &str) -> Result<Rule, RuleError> {
    Rule::lookup(text, None, &RuleFiles::default())
}

#[test]
fn every_spelling_of_a_rule_prints_the_same() {
    for (canonical, spellings) in [
        ("B3/S23", "23/3;b3s23;S23/B3;s32b3;B3 / S23;B3_S23;life;23/3/2;B3/23;B3aceijknqry/S23"),
        ("B3/S23", "Conway’s Life;B3,S23;B3\\S23"),
        ("B2/S", "/2;B2;b2s"),
        ("345/2/4", "B2/S345/4;B2/S345/C4;B2/S345/G4;g4b2s345"),
        ("B2/S34H", "34/2h;b2s34h"),
        ("B13/S012V", "012/13V"),
        ("/2/3V", "B2/S/3v;/2V/3"),
        ("B2-a/S12", "B2nkiec/S12;12/2-A"),
        ("B4aceijkn/S", "B4-qrtwyz/S"),
        ("B2-a/S", "B22-a/S;B2-a2/S"),
        ("B2-ac/S", "B2-a2-c/S"),
        ("B23/S", "B2-3/S;B23-/S"),
        ("B3/S23", "game-of-life;Conway_s_Life;(Life);Life."),
        ("W22", "w22"),
        ("R5,C0,M1,S34..58,B34..45,NM", "5,34,45,34,58;r5,c2,m1,s34-58,b34-45"),
        ("MAPARYXfg/3", "MAPARYXfg==/3"),
    ] {
        for text in spellings.split(';').chain([canonical]) {
            assert_eq!(lookup(text).unwrap().to_string(), canonical, "{text}");
        }
    }
}

#[test]
fn a_malformed_rulestring_is_told_from_a_name() {
    let malformed = "B39/S23 B2z/S23 B3/S2/3/4 23 W23 B5/S2V B2a/S2H 23/3/1 23/03/4 B-3/S \
        MAPabcdefgh B36/S23History \
        R0,C0,M1,S1..1,B1..1,NM R2,C0,M1,S5..4,B1..1,NM R2,C0,S2-3,25,B3 B3/B3 é/é";
    for text in malformed.split(' ') {
        assert!(matches!(text.parse::<Rule>(), Err(RuleError::Malformed { .. })), "{text}");
    }
    for text in ["", "B", "Seeds", "Banks-I", "Worm-1040512", "Maple", "Codd2", "Day, Night"] {
        assert_eq!(text.parse::<Rule>(), Err(RuleError::Unknown(text.into())));
    }
}

#[test]
fn an_error_points_at_the_faulty_character() {
    let marked = "B3^9/S23;B2^z/S23;B3/S2-a^z;B3/S2/3/^4;23^;W^23;W2^x;B^5/S2V;B2V/S2^5;B2/S2V^H;\
        23/3/^1;23/3/C4^x;23/^03/4;B^-3/S;B3/S2^,3;g^1b2/s3;B3 / S2 ^9;B2–a/S^é;MAPabcdefgh^;\
        MAPabc^?ef;MAPARYXfg/^1;MAP^wRYXfg/3";
    for marked in marked.split(';') {
        let Err(RuleError::Malformed { at, .. }) = marked.replace('^', "").parse::<Rule>() else {
            panic!("{marked} is not malformed")
        };
        assert_eq!(Some(at), marked.chars().position(|c| c == '^'), "{marked}");
    }
}

#[test]
fn a_long_rule_is_quoted_around_its_fault() {
    let text = format!("MAP{}?{}", "A".repeat(60), "B".repeat(25));
    let message = text.parse::<Rule>().unwrap_err().to_string();
    let [_, quoted, caret] = message.lines().collect::<Vec<_>>()[..] else { panic!("{message}") };
    assert!(quoted.starts_with("  ...A") && quoted.ends_with("B...") && quoted.len() < 60);
    assert_eq!(quoted.find('?'), caret.find('^'));
}

#[test]
fn a_mark_that_is_no_separator_is_part_of_a_name() {
    for name in ["Conway+", "Life+", "Life-", "Life*", "Life!", "Life'", "-Life", "Li.fe"] {
        let error = lookup(name).unwrap_err();
        assert!(matches!(error, RuleError::Unknown(_) | RuleError::Misspelled { .. }), "{name}");
    }
    assert!(is_same_name("Brian’s brain", "Brian's Brain") && is_same_name("A_B", "a&b"));
    assert!(!is_same_name("Star*", "Star!") && !is_same_name("A&B", "A B"));
}

#[test]
fn a_table_is_reduced_to_its_rulestring() {
    for text in ["B36/S23", "345/2/4", "B2-a/S12", "B03/S23", "2-a/2/200", "W30", "/2/3H"] {
        let rule: Rule = text.parse().unwrap();
        let Family::Generations { transitions, states } = rule.family() else { unreachable!() };
        assert_eq!(Rule::from_table("Mine", narrow::generations_table(transitions, *states)), rule);
    }
}

#[test]
fn a_table_that_is_nearly_generations_keeps_its_name() {
    let brain = |fires_beside_eight_dying: bool| {
        let mut builder = TableBuilder::default();
        let fire = |wanted: usize| (0..9).map(move |n| Branch::State((n == wanted).into()));
        let (usual, odd) = (builder.ask(Question::Count(1), fire(2)), Branch::State(1));
        let last = if fires_beside_eight_dying { odd } else { Branch::State(0) };
        let dead = builder.ask(Question::Count(2), [usual; 8].into_iter().chain([last]));
        let answers = [dead, Branch::State(2), Branch::State(0)];
        let root = builder.ask(Question::State(Site::Center), answers);
        Rule::from_table("My Brain", builder.finish(3, root))
    };
    assert_eq!(brain(false).to_string(), "/2/3");
    assert_eq!(brain(true).to_string(), "My Brain");
    assert_eq!(brain(true).name_in_files(), "My_Brain");
}

#[test]
fn a_named_rule_survives_as_text_and_damaged_text_is_refused() {
    let rule = lookup("WireWorld").unwrap();
    assert_eq!(Rule::from_table_text("WireWorld", &rule.table_text().unwrap()), Ok(rule));
    assert_eq!(Rule::life().table_text(), None);
    for text in ["", "3 @0", "3 @0 s4=0,1", "3 @0 s9=0*3", "3 @0 n1=0*99999999999", "1 0", "3 7"] {
        assert!(Rule::from_table_text("X", text).is_err(), "{text}");
    }
}
