//! The named rules that need neither a script nor a file.

use super::builder::TableBuilder;
use super::graph::{BinaryOp, GraphBuilder, GraphNode, Offset, Weighted};
use super::{Branch, Family, MarkedStates, Marks, Question, Rgb, Rule, Site};

pub(super) fn builtin(name: &str) -> Option<Rule> {
    match name.to_ascii_lowercase().as_str() {
        "lifehistory" => life_history(),
        "wireworld" => Some(wireworld()),
        _ => None,
    }
}

/// An electron's head becomes its tail, the tail wire, and wire a head beside one or two heads.
fn wireworld() -> Rule {
    let [empty, head, tail, wire] = [0, 1, 2, 3].map(Branch::State);
    let mut builder = TableBuilder::default();
    let conducts = (0..=8).map(|heads| if heads == 1 || heads == 2 { head } else { wire });
    let conducts = builder.ask(Question::Count(1), conducts);
    let root = builder.ask(Question::State(Site::Center), [empty, tail, wire, conducts]);
    let colors = vec![(1, [80, 160, 255]), (2, [235, 235, 255]), (3, [230, 130, 30])];
    Rule::from_stored_table("WireWorld", &builder.finish(4, root), colors)
}

/// Life in which the odd states are alive. State 2 was once alive; 3 and 5 are marked cells, which
/// leave 4 when they die; and 6 is a wall, beside which nothing survives. It is what
/// `rules/notations/history.rhai` makes of Life, and is here since so many patterns use it.
fn life_history() -> Option<Rule> {
    const WALL: u8 = 6;
    const COLORS: [Rgb; 6] =
        [[0, 255, 0], [0, 0, 128], [216, 255, 216], [255, 0, 0], [255, 255, 0], [96, 96, 96]];
    const NAMES: [&str; 7] =
        ["dead", "alive", "history", "marked alive", "marked dead", "start", "boundary"];
    let mut builder = GraphBuilder::new(7);
    let index = builder.add(GraphNode::Cell(Offset::CENTER));
    let [is_alive, if_lives, otherwise] =
        [[0, 1, 0, 1, 0, 1, 0], [1, 1, 1, 3, 3, 5, 6], [0, 2, 2, 4, 4, 4, 6]]
            .map(|table| builder.add(GraphNode::Lookup { table: table.into(), index }));
    let around = Site::ALL.into_iter().filter(|&site| site != Site::Center);
    let shape =
        GraphBuilder::shape(around.map(|it| Weighted { offset: Offset::of(it), weight: 1 }));
    let state = builder.constant(WALL.into());
    let walls = builder.add(GraphNode::Count { shape, state });
    let is_clear = builder.not(walls);
    let lives = Rule::life().inline(&mut builder, &[0, 1, 0, 1, 0, 1, 0])?;
    let survives = builder.binary(BinaryOp::And, lives, is_clear);
    let lives = builder.select(is_alive, survives, lives);
    let next = builder.select(lives, if_lives, otherwise);
    let states = MarkedStates {
        scheme: "History".into(),
        alive: vec![1, 3, 5],
        active: vec![WALL],
        fallback: Vec::new(),
    };
    Rule::named("LifeHistory", Family::Graph(builder.finish(next).into()))
        .with_appearance(NAMES.map(String::from).into(), (1..).zip(COLORS).collect())
        .with_marks(Marks { plain: Rule::life(), states })
        .ok()
}

/// The built-in rule that a table from an earlier release's session is, if that has since been
/// given marks. Otherwise it is the table's own rule.
pub(super) fn with_known_marks(stored: Rule) -> Rule {
    /// What such a session holds unless the user's own rule file gave other colors.
    const DEFAULT_COLORS: [Rgb; 6] =
        [[70, 230, 70], [30, 50, 150], [225, 255, 225], [220, 50, 50], [240, 220, 60], [120; 3]];
    let known = builtin(&stored.to_string()).filter(|known| known.marks().is_some());
    match known.filter(|known| known.acts_like(&stored)) {
        None => stored,
        Some(known) if stored.colors().iter().copied().eq((1..).zip(DEFAULT_COLORS)) => known,
        Some(known) => {
            let names = known.state_names().to_vec();
            known.with_appearance(names, stored.colors().to_vec())
        }
    }
}
