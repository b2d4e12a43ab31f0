//! A compiled rule does what the interpreter does with its closure.

use std::collections::BTreeSet;

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::SeedableRng;

use super::closure_grammar::{DEFINITIONS, MODULE, REACH, random_rule};
use super::*;
use crate::engine::samples::{TestRng, advance};
use crate::engine::{EngineKind, Resources, open};
use crate::pattern::{Cells, Count, Point};
use crate::rule::Rule;
use crate::rule::graph::{MAX_REACH, Sample};
use crate::script::compiler::checked_graph::{CheckedGraph, GraphFailure, checked_graph};
use crate::script::compiler::closure::RuleClosure;
use crate::script::compiler::prober::probe;
use crate::script::compiler::reader::ReadFailure::{CannotFollow, PastLimit, Script};
use crate::script::compiler::trial::RuleTrial;
use crate::script::embedding::exception::Exception;
use crate::script::embedding::phase::Phase;
use crate::script::verbs::definitions::rules::Definition;

impl Bench {
    /// The closure of a rule that is yet to be compiled.
    pub(super) fn waiting_rule(&self, name: &str) -> RuleClosure {
        match &self.runtime.loaded().definitions().rules.find(name).unwrap().definition {
            Definition::Waiting(source, _) => source.clone(),
            Definition::Compiled(_) => panic!("{name} is compiled already"),
        }
    }

    fn random_closure(&self, seed: u64) -> RuleClosure {
        let module = self.home.path().join("m.rhai");
        std::fs::write(&module, MODULE).unwrap();
        let code = format!("import {module:?} as m; {DEFINITIONS} {}", random_rule(seed));
        let phase = &self.runtime.loaded().interpreter.phase;
        phase.during(Phase::Loading { is_bundled: true }, || self.eval(&code));
        self.waiting_rule("R")
    }

    pub(super) fn with_trial<T>(
        &self,
        source: &RuleClosure,
        work: impl FnOnce(RuleTrial) -> T,
    ) -> T {
        let compiler = &self.runtime.loaded().compiler;
        compiler
            .interpreter
            .phase
            .during(Phase::CompilingRule, || work(compiler.trial("R", source)))
    }

    pub(super) fn explain(&self, error: Exception) -> String {
        self.runtime.loaded().interpreter.explain(&error, None).to_string()
    }

    /// The reader's graph, with no help from the prober.
    pub(super) fn checked(&self, source: &RuleClosure) -> Result<CheckedGraph, String> {
        match self.with_trial(source, checked_graph) {
            Ok(checked) => Ok(checked),
            Err(
                GraphFailure::Faulty(error)
                | GraphFailure::Unread(CannotFollow(error) | PastLimit(error) | Script(error)),
            ) => Err(self.explain(error)),
        }
    }

    pub(super) fn interpreted(&self, source: &RuleClosure, sample: &Sample) -> u8 {
        self.with_trial(source, |trial| trial.run(sample.clone())).unwrap().next
    }

    /// The next generation of the cells at `points`, by the interpreter alone.
    fn interpreted_step(
        &self,
        (source, rule, board): (&RuleClosure, &Rule, &Board),
        points: &[Point],
        cells: &Cells,
        generation: u32,
    ) -> Cells {
        let now = board.circumstances(rule, &generation.into());
        let next = |&at: &Point| {
            let mut sample = empty_sample();
            sample.circumstances = now.at(at);
            for (dx, dy) in (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| (x, y))) {
                sample.states[(MAX_REACH + dy) as usize][(MAX_REACH + dx) as usize] =
                    board.resolve(at.offset(dx, dy)).map_or(0, |point| cells.get(point));
            }
            (at, self.interpreted(source, &sample))
        };
        points.iter().map(next).collect()
    }
}

fn empty_sample() -> Sample {
    Sample { states: Box::new([[0; _]; _]), circumstances: Default::default() }
}

#[test]
fn every_random_closure_is_read_and_decides_each_cell_as_the_interpreter_does() {
    let (mut faults, mut varied) = (Vec::new(), 0);
    let bench = Bench::new();
    for seed in 0..200 {
        let (source, mut states) = (bench.random_closure(seed), BTreeSet::new());
        let mut rng = Xoshiro256StarStar::seed_from_u64(1000 + seed);
        let outcome = bench.checked(&source).and_then(|CheckedGraph { graph, .. }| {
            (0..40).try_for_each(|_| {
                let sample = Sample::random(source.states, &mut rng);
                let expected = bench.interpreted(&source, &sample);
                states.insert(expected);
                let agrees = graph.next(&sample, &sample.circumstances) == expected;
                agrees.then_some(()).ok_or_else(|| "a cell differs".into())
            })
        });
        varied += u32::from(states.len() > 1);
        faults.extend(outcome.err().map(|fault| format!("seed {seed}: {fault}")));
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert!(varied > 140, "only {varied} rules give more than one state");
}

#[test]
fn the_reader_and_the_prober_give_the_same_rule() {
    let bench = Bench::new();
    let names = ["Life", "Brian's Brain", "Day & Night", "HighLife", "Maze", "Sand", "Seeds"];
    let bundled = names.into_iter().chain(["Star Wars", "WireWorld"]);
    let bundled = bundled.map(|name| (name.to_owned(), bench.waiting_rule(name)));
    let random = (0..80).step_by(4).map(|seed| (random_rule(seed), bench.random_closure(seed)));
    for (text, source) in bundled.chain(random) {
        let graph = bench.checked(&source).unwrap_or_else(|error| panic!("{error}")).graph;
        let read = Rule::from_graph("R", graph);
        let probed = bench.with_trial(&source, probe);
        let Ok(probed) = probed else { panic!("the prober fails on {text}") };
        assert_eq!(read.to_string(), probed.to_string(), "{text}");
        assert!(read.acts_like(&probed), "{text}");
    }
}

#[test]
fn every_engine_plays_a_random_closure_as_the_interpreter_does_on_every_board() {
    const START: u32 = 5;
    let (bench, mut engines, mut endless_games) = (Bench::new(), BTreeSet::new(), 0);
    let mut faults = Vec::new();
    for seed in 200..224 {
        let (source, mut rng) = (bench.random_closure(seed), TestRng::new(seed));
        let rule = bench.runtime.loaded().compile_rule("R", &source);
        let rule = rule.unwrap_or_else(|error| panic!("seed {seed}: {error:?}")).seeded("a seed");
        // Under B0 the engines store only what differs from the background.
        if rule.is_rulestring() && bench.interpreted(&source, &empty_sample()) != 0 {
            continue;
        }
        let endless = rng.pick(&["infinite", "infinite", "T0,8", "P8,0"]).parse().unwrap();
        for board in [rng.board(10, 8), endless] {
            let soup = rng.soup(&Board::bounded(8, 8), rule.states());
            let soup = soup.shifted(if board.width.is_none() { -5 } else { 0 }, 0).unwrap();
            let start = |&kind: &EngineKind| {
                let mut engine = open(kind, &board, &rule, Resources::default()).ok()?;
                engine.load(&soup, &Count::from(START)).unwrap();
                Some((kind, engine))
            };
            let mut running: Vec<_> = EngineKind::ALL.iter().filter_map(start).collect();
            if running.is_empty() {
                let may_be_refused = board.size().is_none() || rule.is_block_rule();
                assert!(may_be_refused, "seed {seed}: no engine runs on {board}");
                continue;
            }
            endless_games += u32::from(board.size().is_none());
            let span = |side: Option<u32>, endless| side.map_or(endless, |side| 0..side.into());
            let (columns, rows) = (span(board.width, -11..9), span(board.height, -6..14));
            let points: Vec<_> =
                rows.flat_map(|y| columns.clone().map(move |x| Point::new(x, y))).collect();
            let mut expected = soup.clone();
            for generation in START..START + 2 {
                let game = (&source, &rule, &board);
                expected = bench.interpreted_step(game, &points, &expected, generation);
            }
            for (kind, engine) in &mut running {
                advance(&mut **engine, 2);
                if engine.cells() != expected {
                    faults.push(format!("seed {seed}: {kind:?} on {board}"));
                }
                engines.insert(kind.name());
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join(", "));
    assert_eq!(engines.len(), EngineKind::ALL.len(), "{engines:?}");
    assert!(endless_games > 3, "{endless_games}");
}
