//! The solvers against brute force, on boxes small enough to try every pattern.

use std::collections::BTreeMap;

use super::formula::SolverAnswer;
use super::growing_boxes::{BoxSearch, GrowingBoxes};
use super::lifesrc::Backtracker;
use super::rule_clauses::RuleClauses;
use super::symmetry::SymmetricBox;
use super::*;
use crate::pattern::{Point, parse_rle};
use crate::rule::graph::Circumstances;
use crate::rule::{CellRule, Site};
use crate::sys::test_rng::TestRng;

/// Live cells by their row and column.
type Live = BTreeMap<(i64, i64), u8>;

const RULES: [&str; 7] =
    ["B3/S23", "B2/S", "B2-a/S12", "B2/S34H", "B2/S013V", "B34/S0235", "B2ac3i/S1e2"];

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn step(live: &Live, rule: &CellRule) -> Live {
    let around = |(y, x): (i64, i64)| Site::ALL.map(Site::offset).map(|(dx, dy)| (y + dy, x + dx));
    let mut places = Vec::from_iter(live.keys().flat_map(|&place| around(place)));
    places.sort_unstable();
    places.dedup();
    let next = |place| {
        let seen = around(place).map(|it| live.get(&it).copied().unwrap_or(0));
        (place, rule.next(&seen, &Circumstances::default()))
    };
    places.into_iter().map(next).filter(|&(_, state)| state > 0).collect()
}

fn every_pattern(width: i64, height: i64, states: u16) -> impl Iterator<Item = Live> {
    let states = i64::from(states);
    (1..states.pow((width * height) as u32)).map(move |code| {
        let cell =
            |at: i64| ((at / width, at % width), (code / states.pow(at as u32) % states) as u8);
        (0..width * height).map(cell).filter(|&(_, state)| state > 0).collect()
    })
}

fn cells_of(live: &Live) -> Cells {
    live.iter().map(|(&(y, x), &state)| (Point::new(x, y), state)).collect()
}

/// The period and the shift with which a pattern first comes back, if it stays in the box.
fn first_return(start: &Live, rule: &CellRule, area: SymmetricBox) -> Option<(u64, i64, i64)> {
    let mut live = start.clone();
    for period in 1..=4 {
        let state = |at: Point| live.get(&(at.y, at.x));
        let fits = |&(y, x): &(i64, i64)| {
            let point = Point::new(x, y);
            (0..area.width).contains(&x)
                && (0..area.height).contains(&y)
                && area.images(point).all(|image| state(image) == state(point))
        };
        if !live.keys().all(fits) {
            return None;
        }
        live = step(&live, rule);
        let (old, new) = (start.keys().next()?, live.keys().next()?);
        let (dy, dx) = (new.0 - old.0, new.1 - old.1);
        if live == start.iter().map(|(&(y, x), &state)| ((y + dy, x + dx), state)).collect() {
            return Some((period, dx, dy));
        }
    }
    None
}

#[test]
fn each_solver_finds_an_oscillator_or_a_ship_just_where_brute_force_does() {
    let symmetric = [(3, 4, "D2|"), (3, 3, "D2/"), (5, 2, "C2")];
    let plain = RULES[..4].iter().map(|&rule| (rule, (4, 3, "C1")));
    let two_states = plain.chain(RULES.into_iter().zip(symmetric.into_iter().cycle()));
    let three_states = [("/2/3", (4, 2, "D2|")), ("12/34/3", (3, 2, "C1"))];
    let (mut found, resources) = (0, Resources::default());
    for (text, (width, height, symmetry)) in two_states.chain(three_states) {
        let rule = rule(text);
        let area = symmetry.parse::<SearchSymmetry>().unwrap().boxes(width, height).next().unwrap();
        let [cell_rule, _] = rule.cell_rules();
        let clauses = RuleClauses::of(&rule, &|| Ok(())).unwrap();
        let patterns = every_pattern(width, height, rule.states());
        let known = Vec::from_iter(patterns.filter_map(|it| first_return(&it, &cell_rule, area)));
        let fixed = [(1, 0, 0), (2, 0, 0), (3, 0, 0), (4, 0, 0), (1, 0, 1), (2, 0, -2), (4, 1, -1)];
        let mut motions = [&known[..], &fixed[..]].concat();
        motions.sort_unstable();
        motions.dedup();
        for (period, dx, dy) in motions {
            let (motion, exists) =
                (Recurrence { period, dx, dy }, known.contains(&(period, dx, dy)));
            if !motion.keeps(area.group) {
                continue;
            }
            let search = BoxSearch { rule: &rule, motion, area, resources, stop_check: &|| Ok(()) };
            let mut answers =
                vec![GrowingBoxes::new(search, &clauses).unwrap().solve(u64::MAX).unwrap()];
            // rlifesrc takes long to prepare any rule that is not plain B/S.
            let is_quick = !text.contains(['H', 'V', 'a']) || (period, symmetry) == (2, "C1");
            if let Some(mut solver) =
                is_quick.then(|| Backtracker::new(&rule, motion, area)).flatten()
            {
                // The shortest turns make it pause in every place where it can.
                let turns =
                    std::iter::repeat_with(|| solver.solve(1, resources, &|| Ok(())).unwrap());
                answers.extend(turns.into_iter().find(|it| !matches!(it, SolverAnswer::Undecided)));
            }
            for (solver, answer) in answers.iter().enumerate() {
                let is_found = matches!(answer, SolverAnswer::Found(_));
                assert_eq!(is_found, exists, "solver {solver}: {text} {motion:?} {area:?}");
            }
            found += usize::from(exists);
        }
    }
    assert!(found > 15, "only {found} of the searches had an answer");
}

fn parent(rule: &Rule, goal: ParentGoal, symmetry: &str) -> Option<Cells> {
    let search =
        PatternSearch::new(rule.clone(), SearchGoal::Parent(goal), symmetry.parse().unwrap());
    match search.unwrap().run(None, Resources::default(), &Task::default()).unwrap() {
        SearchOutcome::Found(position) => Some(position.cells),
        SearchOutcome::NoneExists => None,
        SearchOutcome::Unfinished => panic!("nothing stopped the search"),
    }
}

#[test]
fn a_parent_is_found_just_where_brute_force_finds_one() {
    let (mut rng, _) = TestRng::for_fuzzing(1);
    let mut counts = [0, 0];
    for (text, generations) in
        RULES.into_iter().chain(["12/34/3"]).flat_map(|it| [(it, 1), (it, 2)])
    {
        let rule = rule(text);
        let [cell_rule, _] = rule.cell_rules();
        let (width, height) = if rule.states() == 2 { (3, 3) } else { (3, 2) };
        let patterns = Vec::from_iter(every_pattern(width, height, rule.states()));
        let evolve =
            |live: &Live| (0..generations).fold(live.clone(), |it, _| step(&it, &cell_rule));
        let children = Vec::from_iter(patterns.iter().map(evolve));
        let whole = crate::pattern::Rect::sized(Point::ORIGIN, width as u64, height as u64);
        for source in [&patterns, &children] {
            let picks = (0..100).map(|_| &source[rng.below(source.len())]);
            for target in picks.filter(|it| cells_of(it).rect() == whole).take(3) {
                let goal = ParentGoal {
                    target: cells_of(target),
                    board: Board::INFINITE,
                    generations,
                    margin: 0,
                };
                let exists = children.contains(target);
                assert_eq!(parent(&rule, goal, "C1").is_some(), exists, "{text} {target:?}");
                counts[usize::from(exists)] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}

#[test]
fn a_parent_uses_the_edges_of_its_board_and_keeps_its_symmetry() {
    let target = parse_rle("3o!").unwrap();
    let on = |board, symmetry| {
        let goal = ParentGoal { target: target.clone(), board, generations: 1, margin: 1 };
        parent(&Rule::life(), goal, symmetry)
    };
    let wrapped = on(Board::torus(8, 8), "D8_1").or(on(Board::torus(8, 8), "D4_+1")).unwrap();
    assert!(wrapped.live().iter().any(|(point, _)| point.y == 7));
    assert_eq!(on(Board::bounded(8, 8), "D4_+1"), None);
}
