//! Sessions and pattern files under rules that only a script could have made.

use super::signed;
use crate::game::{Action, Edit, Excess};
use crate::pattern::{self, Board, Format, Position};
use crate::rule::graph::{BinaryOp, GraphBuilder, GraphNode, Offset};
use crate::rule::{Rule, RuleFiles, RuleResolver};
use crate::session::Session;

/// The sum of a cell and the one so far to its right, modulo the states.
fn adding(states: u16, dx: i8) -> Rule {
    let mut builder = GraphBuilder::new(states);
    let [own, other] = [0, dx].map(|dx| builder.add(GraphNode::Cell(Offset { dx, dy: 0 })));
    let (sum, modulus) =
        (builder.binary(BinaryOp::Add, own, other), builder.constant(states.into()));
    let next = builder.binary(BinaryOp::Remainder, sum, modulus);
    Rule::from_graph("Adding", builder.finish(next))
}

fn dressed(rule: Rule) -> Rule {
    let mut names = vec![String::new(); rule.states().into()];
    names[1] = "forêt \"#1\";".into();
    rule.with_appearance(names, vec![(1, [255, 64, 0])])
}

fn under(rule: Rule) -> Position {
    Position { rule, ..Position::empty(Board::INFINITE) }
}

fn text_of(session: &Session) -> String {
    let mut bytes = Vec::new();
    session.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn every_kind_of_rule_comes_back_whole_in_the_earliest_version_that_holds_it() {
    let larger = |text: &str| dressed(text.parse().unwrap());
    let cases = [
        (Rule::life(), 1),
        (adding(3, 1), 1),
        (adding(3, 1).with_appearance(Vec::new(), vec![(2, [1, 2, 3])]), 1),
        (adding(3, 2), 2),
        (dressed(adding(3, 2)), 2),
        (dressed(adding(3, 1)), 2),
        (dressed(Rule::life()), 2),
        (larger("R2,C0,M1,S3..6,B0..3,NM"), 2),
        (larger("R2,C0,M1,S3..6,B0..3,NM,literal"), 2),
    ];
    for (rule, version) in cases {
        let mut session = Session::from(under(rule.clone()));
        let text = text_of(&session);
        assert!(text.starts_with(&format!("foxlife session {version}\n")), "{text}");
        assert_eq!(Session::parse(text.as_bytes(), "").unwrap(), session);

        let action = Action::SetRule(rule, Excess::Refuse);
        let timeline = &mut session.history.current;
        timeline.edits.push(Edit { generation: 1u8.into(), action, follows_gap: false });
        timeline.end = 1u8.into();
        assert_eq!(Session::parse(text_of(&session).as_bytes(), "").unwrap(), session);
    }
}

#[test]
fn a_compiled_rule_is_checked_like_any_input() {
    let cases = [
        (r#"{"next":{"rulestring":"B3/S23"},"names":["one"]}"#, "2 states, but 1 names"),
        (r#"{"next":{"rulestring":"B3/S23"},"colors":[[2,[0,0,0]]]}"#, "a state that it lacks"),
        (r#"{"next":{"rulestring":"B9/S"}}"#, "not valid"),
        (r#"{"next":{"table":"3 @0"}}"#, "the table"),
        (r#"{"next":{"graph":"nonsense"}}"#, "is damaged"),
        (r#"{"next":"#, "is damaged"),
    ];
    for (text, cause) in cases {
        let error = Rule::from_text("Mine", text).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("Mine"), "{error}");
    }
}

#[test]
fn a_fault_in_a_stored_graph_is_reported_with_its_line_and_its_cause() {
    let rule = r#"compiled "Mine" {"next":{"graph":"2 cell,2,0 xor,0,2"}}"#;
    let text = signed(&format!("foxlife session 2\npresent\n{rule}\nstart\n"));
    let error = Session::parse(text.as_bytes(), "a.foxlife").unwrap_err();
    assert_eq!(error.place, Some((3, 1)));
    assert!(error.cause.contains("node 1 of its graph uses node 2, which does not"), "{error}");
}

#[test]
fn every_format_names_the_session_for_a_rule_that_it_cannot_hold() {
    use Format::*;
    let (folder, position) = (tempfile::tempdir().unwrap(), under(adding(2, 2)));
    for format in [Dat, Rle, Plaintext, Life105, Life106, Macrocell, Apgcode] {
        let streamed = pattern::write(&position, format, &mut Vec::new()).unwrap_err();
        let path = folder.path().join("game");
        let saved =
            pattern::save(&position, &path, Some(format), &RuleFiles::default()).unwrap_err();
        for error in [streamed.to_string(), saved.to_string()] {
            assert!(error.contains("Save a session (.foxlife)"), "{error}");
        }
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    assert!(pattern::rle_for_copying(&position).unwrap().contains("rule = Adding"));
}

#[test]
fn a_graph_on_nine_cells_is_saved_as_a_rule_file_with_its_names_and_colors() {
    let summing = |divisor: i64| {
        let mut builder = GraphBuilder::new(8);
        let mut sum = builder.constant(0);
        for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
            let cell = builder.add(GraphNode::Cell(Offset { dx, dy }));
            sum = builder.binary(BinaryOp::Add, sum, cell);
        }
        let divisor = builder.constant(divisor);
        let next = builder.binary(BinaryOp::Divide, sum, divisor);
        dressed(Rule::from_graph("Mean", builder.finish(next)))
    };
    let (folder, files, rule) = (tempfile::tempdir().unwrap(), RuleFiles::default(), summing(9));
    assert!(rule.clone().with_appearance(Vec::new(), Vec::new()).needs_compiled_text());
    pattern::save(&under(rule.clone()), &folder.path().join("mean.rle"), None, &files).unwrap();
    let read = files.resolve("Mean", Some(folder.path())).unwrap().unwrap();
    assert_eq!((read.state_names(), read.colors()), (rule.state_names(), rule.colors()));
    assert!(read.acts_like(&rule) && !read.acts_like(&summing(8)));
}

#[test]
fn life_with_names_and_colors_is_written_as_life_is() {
    for format in [Format::Plaintext, Format::Life105, Format::Life106, Format::Rle] {
        let [plain, named] = [Rule::life(), dressed(Rule::life())].map(|rule| {
            let mut bytes = Vec::new();
            pattern::write(&under(rule), format, &mut bytes).unwrap();
            bytes
        });
        assert_eq!(plain, named);
    }
}
