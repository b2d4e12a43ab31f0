//! Every engine that accepts a graph runs it as the naive engine does.

pub mod samples;
mod skipping;

use std::collections::HashSet;

use self::samples::{block_rule, summing_rule};
use super::EngineKind::{Auto, Dense, HashLife, Naive, Tiles};
use super::cell_rule_tests::View;
use super::kernel::CompiledRule;
use super::samples::{TestRng, advance};
use super::{Engine, EngineKind, Resources, open};
use crate::pattern::{Board, Cells, Count, Edges, Point};
use crate::rule::graph::samples::random_graph;
use crate::rule::graph::{GraphNode, Offset};
use crate::rule::{Family, Rule};

fn opened(kind: EngineKind, board: &Board, rule: &Rule) -> Box<dyn Engine> {
    open(kind, board, rule, Resources::default()).unwrap()
}

fn any_generation(rng: &mut TestRng) -> Count {
    let base = rng.pick(&[0, 1001, (1 << 32) - 2, (1 << 62) - 2, 1u128 << 70]);
    Count::from(base) + rng.below(3)
}

/// The next generation on a bounded board, a plain torus or an endless board of any size. The rule
/// makes nothing out of nothing, and reads only cells and sums at fixed offsets.
fn step_by_cell(board: &Board, rule: &Rule, cells: &Cells, generation: &Count) -> Cells {
    let (Family::Graph(graph), [cell_rule, _]) = (rule.family(), rule.cell_rules()) else {
        unreachable!()
    };
    let read = graph.nodes().iter().flat_map(|node| match node {
        GraphNode::Cell(offset) => vec![*offset],
        GraphNode::Sum(shape) => shape.iter().map(|cell| cell.offset).collect(),
        _ => Vec::new(),
    });
    let read: &[_] = &Vec::from_iter(read);
    let onlookers = |(at, _): (Point, u8)| {
        let back = move |to: &Offset| at.offset((-to.dx).into(), (-to.dy).into());
        read.iter().filter_map(move |to| board.resolve(back(to)))
    };
    let near: HashSet<_> = cells.live().into_iter().flat_map(onlookers).collect();
    let now = board.circumstances(rule, generation);
    near.into_iter().map(|at| (at, cell_rule.next(&View(board, cells, at), &now.at(at)))).collect()
}

/// Runs engines against `step` in legs of up to `max_length` generations. Before each leg there is
/// an edit, and sometimes a return to the start of an earlier leg.
fn compare(
    seed: u64,
    mut engines: Vec<Box<dyn Engine>>,
    (mut cells, states): (Cells, u16),
    max_length: u32,
    edited: impl Fn(&mut TestRng) -> Point,
    mut step: impl FnMut(&Cells, &Count) -> Cells,
) {
    let rng = &mut TestRng::new(!seed);
    let (mut generation, mut starts) = (any_generation(rng), Vec::new());
    for leg in 0..3 {
        starts.push((cells.clone(), generation.clone()));
        if leg == 0 || rng.below(3) == 0 {
            (cells, generation) = starts[rng.below(leg + 1) as usize].clone();
            engines.iter_mut().for_each(|engine| engine.load(&cells, &generation).unwrap());
        }
        let (point, state) = (edited(rng), rng.below(states.into()) as u8);
        let length = 1 + rng.below(max_length);
        for engine in &mut engines {
            assert!(engine.set(point, state));
            advance(&mut **engine, length);
        }
        cells.set(point, state);
        for _ in 0..length {
            cells = step(&cells, &generation);
            generation += 1u8;
        }
        for engine in &mut engines {
            assert_eq!(engine.cells(), cells, "{}, seed {seed}, leg {leg}", engine.kind());
        }
    }
}

/// Compares all that run on a finite board with the naive engine, and says whether tiles did.
fn compare_on_finite_board(seed: u64, rng: &mut TestRng, board: &Board, rule: &Rule) -> bool {
    let (width, height) = board.size().unwrap();
    let mut engines = vec![opened(Dense, board, rule), opened(Auto, board, rule)];
    let has_tiles = !rule.has_birth_from_nothing();
    engines.extend(has_tiles.then(|| opened(Tiles, board, rule)));
    let mut naive = opened(Naive, board, rule);
    let step = |cells: &Cells, generation: &Count| {
        naive.load(cells, generation).unwrap();
        advance(&mut *naive, 1);
        let next = naive.cells();
        if has_tiles && seed % 4 == 1 && matches!(board.edges, Edges::Dead | Edges::TORUS) {
            assert_eq!(step_by_cell(board, rule, cells, generation), next, "seed {seed}");
        }
        next
    };
    let edited = |rng: &mut TestRng| Point::new(rng.below(width).into(), rng.below(height).into());
    compare(seed, engines, (rng.soup(board, rule.states()), rule.states()), 4, edited, step);
    has_tiles
}

#[test]
fn graphs_run_on_every_finite_board_as_in_the_naive_engine() {
    let mut in_tiles = 0;
    for seed in 0..100 {
        let rng = &mut TestRng::new(seed);
        let reach = rng.pick(&[1, 1, 2, 5, 16]);
        let rule = summing_rule(rng, reach, seed % 4 == 0);
        let (width, height) = rng.pick(&[(1, 1), (2, 4), (9, 7), (12, 12), (132, 2), (3, 40)]);
        let board = rng.board(width, height);
        in_tiles += u32::from(compare_on_finite_board(seed, rng, &board, &rule));
    }
    assert!(in_tiles >= 75, "{in_tiles}");
}

#[test]
fn graphs_with_every_kind_of_node_run_as_in_the_naive_engine() {
    let (graphs, mut in_tiles) = (&mut crate::sys::test_rng::TestRng(1), 0);
    // These seeds leave out the comparison with `step_by_cell`, which knows only some nodes.
    for seed in (0..120).step_by(2) {
        let rng = &mut TestRng::new(seed);
        let graph = random_graph(graphs, rng.pick(&[2, 7, 256]), rng.pick(&[1, 3, 16]));
        let rule = Rule::named("graph", Family::Graph(graph.into())).seeded("test");
        let board = rng.board(9, 6);
        in_tiles += u32::from(compare_on_finite_board(seed, rng, &board, &rule));
    }
    assert!(in_tiles >= 5, "{in_tiles}");
}

#[test]
fn block_rules_run_on_tori_and_bounded_boards_as_in_the_naive_engine() {
    let boards = [(2, 2), (8, 6), (130, 2)].map(|(width, height)| Board::torus(width, height));
    for seed in 0..30 {
        let rng = &mut TestRng::new(seed);
        let board = rng.pick(&[boards[seed as usize % 3], Board::bounded(7, 5)]);
        let rule = block_rule(rng);
        assert!(compare_on_finite_board(seed, rng, &board, &rule));
    }
}

#[test]
fn graphs_run_far_out_on_planes_tubes_and_huge_boards() {
    const HUGE: u32 = 2_000_000_000;
    let (mut in_hashlife, mut with_parity) = (0, 0);
    for seed in 0..72 {
        let rng = &mut TestRng::new(seed);
        let reach = if seed % 7 == 0 { 16 } else { rng.pick(&[1, 1, 1, 3]) };
        let rule = if seed % 5 == 0 { block_rule(rng) } else { summing_rule(rng, reach, false) };
        let edges = rng.pick(&[Edges::Dead, Edges::TORUS]);
        let board = match seed % 6 {
            0 => Board { width: Some(6), height: None, edges },
            1 => Board { width: None, height: Some(8), edges },
            2 => Board { edges, ..Board::torus(HUGE, HUGE) },
            _ => Board::INFINITE,
        };
        let mut start = |side: Option<u32>| match side {
            Some(side) => i64::from(side) - 5,
            None => rng.pick(&[-3, 125, (1 << 32) - 2, -(1 << 60) - 1]),
        };
        let corner = Point::new(start(board.width), start(board.height));
        let soup = rng.soup(&Board::bounded(5, 5), rule.states());
        let mut engines = vec![opened(Tiles, &board, &rule), opened(Auto, &board, &rule)];
        if let Ok(hashlife) = open(HashLife, &board, &rule, Resources::default()) {
            engines.push(hashlife);
            in_hashlife += 1;
            with_parity += u32::from(rule.sees_circumstances());
        }
        let start = (soup.shifted(corner.x, corner.y).unwrap(), rule.states());
        let edited = |rng: &mut TestRng| corner.offset(rng.below(5).into(), rng.below(5).into());
        let step = |cells: &Cells, at: &Count| step_by_cell(&board, &rule, cells, at);
        compare(seed, engines, start, (5 / rule.reach()).max(1), edited, step);
    }
    assert!(in_hashlife > with_parity && with_parity >= 5, "{in_hashlife}, {with_parity}");
}

#[test]
fn threads_share_a_large_board_and_change_no_cell() {
    for seed in 0..3 {
        let rng = &mut TestRng::new(seed);
        let rule = match seed {
            0 => block_rule(rng),
            _ => std::iter::repeat_with(|| summing_rule(rng, 16, true))
                .find(|rule| rule.uses_chance() && rule.uses_place())
                .unwrap(),
        };
        // Enough work for three threads, however fast the kernel is.
        let CompiledRule::Bytes([kernel, _]) = CompiledRule::for_bytes(&rule) else {
            unreachable!()
        };
        let (width, height) = (2 * (10_000 / kernel.cost() as u32 + 1), 100);
        let board = if seed == 0 { Board::torus(width, height) } else { rng.board(width, height) };
        let (width, height) = board.size().unwrap();
        let mut any_cell = || (Point::new(rng.below(width).into(), rng.below(height).into()), 1);
        let cells: Cells = (0..2000).map(|_| any_cell()).collect();
        let generation = Count::from(7u8);
        let [alone, shared] = [1, 3].map(|threads| {
            let resources = Resources { threads, ..Resources::default() };
            let mut engine = open(Dense, &board, &rule, resources).unwrap();
            engine.load(&cells, &generation).unwrap();
            advance(&mut *engine, 1);
            engine.cells()
        });
        assert!(alone == shared, "seed {seed}");
        let ([cell_rule, _], now) = (rule.cell_rules(), board.circumstances(&rule, &generation));
        for (at, _) in cells.live() {
            assert_eq!(shared.get(at), cell_rule.next(&View(&board, &cells, at), &now.at(at)));
        }
    }
}
