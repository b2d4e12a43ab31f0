//! A stored graph is input: it reads back exactly, and a faulty one is refused with its cause.

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::SeedableRng;

use super::node::MAX_ENTRIES;
use super::samples::random_graph;
use super::text::{BINARY_NAMES, UNARY_NAMES};
use super::{Graph, MAX_NODES, Sample};
use crate::sys::test_rng::{TestRng, with_input_shown};

fn error(text: &str) -> String {
    Graph::from_text(text).unwrap_err().to_string()
}

/// Asks of a graph what opening and running a game would.
fn exercise(graph: &Graph) {
    let sample = Sample::random(graph.states(), &mut Xoshiro256StarStar::seed_from_u64(7));
    assert!(u16::from(graph.next(&sample, &sample.circumstances)) < graph.states());
    assert!((1..=16).contains(&graph.reach()));
    assert!(graph.time_period() != Some(0) && graph.place_period() != Some(0));
    graph.is_invariant(|(dx, dy)| (dy, dx));
}

#[test]
fn text_reads_back_as_the_same_graph() {
    for seed in 0..300 {
        let graph = random_graph(&mut TestRng(seed), 2 + seed as u16 % 255, 16);
        assert_eq!(Graph::from_text(&graph.to_text()), Ok(graph));
    }
    assert!(Graph::from_text("2b x is,1 and,0,1").unwrap().is_block());
}

#[test]
fn each_fault_is_named() {
    let cases = [
        ("", "number of states"),
        ("1 is,0", "number of states"),
        ("257b is,0", "number of states"),
        ("2", "from 1 to 20000 nodes"),
        ("2 is,2", "a state that the rule lacks"),
        ("2 is,-1", "a state that the rule lacks"),
        ("2 cell,0,0 add,0,0", "a state that the rule lacks"),
        ("2 add,0,0", "node 0 of its graph uses node 0"),
        ("2 is,0 and,0,2 is,1", "node 1 of its graph uses node 2"),
        ("2 is,0 draw,-1", "uses node -1"),
        ("2 is,0 int,4294967296", "uses node 4294967296"),
        ("2 is,one", "not a 64-bit integer"),
        ("2 is,9223372036854775808", "not a 64-bit integer"),
        ("2 is,0 pow,0,0", "unknown name"),
        ("2 is,0 add,0", "wrong count"),
        ("2 is,0 table,0", "wrong count"),
        ("2 sum", "wrong count"),
        ("2 sum,1,0", "wrong count"),
        ("2 cell,17,0", "more than 16 cells away"),
        ("2 sum,0,-256,1", "more than 16 cells away"),
        ("2 sum,1,0,0", "has a weight"),
        ("2 sum,1,0,2147483648", "has a weight"),
        ("2 sum,1,0,1,1,0,1", "cells repeat"),
    ];
    for (text, cause) in cases {
        assert!(error(text).contains(cause), "{text}: {}", error(text));
    }
}

#[test]
fn too_many_nodes_or_entries_are_refused() {
    let nodes = |count| format!("2{}", " is,0".repeat(count));
    assert!(Graph::from_text(&nodes(MAX_NODES)).is_ok());
    assert!(error(&nodes(MAX_NODES + 1)).contains("from 1 to 20000 nodes"));
    let text = format!("2 sum,0,0,1 table,0{}", ",1".repeat(MAX_ENTRIES));
    assert!(error(&text).contains("node 1 of its graph takes the graph's tables and shapes past"));
}

#[test]
fn too_many_cells_in_shapes_are_refused() {
    let square: String =
        (0..1024).map(|at| format!(",{},{},1", at % 32 - 16, at / 32 - 16)).collect();
    let shapes = format!(" sum{square}").repeat(128);
    assert!(Graph::from_text(&format!("2{shapes} is,0")).is_ok());
    let error = error(&format!("2{shapes} sum,0,0,1"));
    assert!(
        error.contains("node 128 of its graph takes the graph's shapes past 131072"),
        "{error}"
    );
}

#[test]
fn a_long_chain_of_products_and_a_large_table_can_be_reasoned_about() {
    let products: String = (1..9_000).map(|last| format!(" mul,{last},0")).collect();
    let sums: String = (9_000..18_000).map(|last| format!(" add,9000,{last}")).collect();
    exercise(&Graph::from_text(&format!("2 is,-1 cell,1,0{products}{sums} lt,0,18000")).unwrap());

    // No narrowing of the draw shows that the two look-ups are equal, so the proof must give up.
    let table = ",0,1".repeat(20_000);
    let text = format!("2 is,0 draw,0 float,1 int,2 table,3{table} table,3{table},1 xor,4,5");
    exercise(&Graph::from_text(&text).unwrap());
    assert!(Graph::from_text(&text).unwrap().has_birth_from_nothing());
}

/// Changes a few names and numbers, which leaves more graphs readable than changing bytes does.
fn mutate(rng: &mut TestRng, text: &str) -> String {
    let numbers =
        [0, 1, 2, 3, 5, 16, -16, -1, i32::MAX.into(), i32::MIN.into(), i64::MAX, i64::MIN];
    let mut words: Vec<Vec<String>> =
        text.split(' ').map(|word| word.split(',').map(String::from).collect()).collect();
    for _ in 0..1 + rng.below(3) {
        let word = rng.below(words.len());
        let part = rng.below(words[word].len());
        words[word][part] = match (part, words[word].len()) {
            (0, 2) => rng.pick(&UNARY_NAMES).1.into(),
            (0, 3) => rng.pick(&BINARY_NAMES).1.into(),
            _ => rng.pick(&numbers).to_string(),
        };
    }
    Vec::from_iter(words.iter().map(|parts| parts.join(","))).join(" ")
}

#[test]
fn a_mutated_graph_is_refused_or_runs() {
    let ((mut rng, rounds), mut accepted) = (TestRng::for_fuzzing(1_000), 0);
    for round in 0..rounds {
        let states = rng.pick(&[2, 3, 14, 256]);
        let text = random_graph(&mut rng, states, 16).to_text();
        let text = if round % 3 == 0 { rng.damage_text(&text) } else { mutate(&mut rng, &text) };
        with_input_shown(text.as_bytes(), || {
            let Ok(graph) = Graph::from_text(&text) else { return };
            exercise(&graph);
            if round % 10 == 0 {
                graph.has_birth_from_nothing();
            }
            accepted += 1;
        });
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&accepted), "{accepted}");
}
