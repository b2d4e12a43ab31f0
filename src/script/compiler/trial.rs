//! Runs a rule's closure in the interpreter on made-up cells. Its answers define the rule.

use std::rc::Rc;

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::SeedableRng;
use rhai::Dynamic;

use super::base_rules::BaseRules;
use super::cell::{MAX_CALL_STEPS, ScriptCell};
use super::closure::{ClosureForm, RuleClosure};
use super::purity::{Purity, SampleDraws};
use super::sampled_cell::SampledCell;
use crate::rule::Surroundings;
use crate::rule::graph::{BranchCoverage, Circumstances, Graph, Sample};
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::interpreter::Interpreter;

/// The most random samples that one closure is tried on.
const MAX_SAMPLES: usize = 256;
/// No further sample is tried after so many steps of Rhai, which take about 10 ms.
const SAMPLING_STEPS: u64 = 100_000;
/// After so many steps, the graph of a bundled closure, which the tests compare with other programs,
/// is checked only on samples that take a new arm of one of its choices.
const UNSCREENED_STEPS: u64 = 5_000;

/// A rule's closure, with what is needed to call it during `Phase::CompilingRule`.
#[derive(Clone, Copy)]
pub struct RuleTrial<'a> {
    pub interpreter: &'a Interpreter,
    pub purity: &'a Rc<Purity>,
    pub bases: &'a BaseRules,
    pub name: &'a str,
    pub source: &'a RuleClosure,
}

/// What the interpreter gave for one cell.
pub struct TriedCell {
    pub cell: Rc<SampledCell>,
    pub next: u8,
    steps: u64,
}

impl RuleTrial<'_> {
    /// Decides one cell. An error describes the neighborhood.
    pub fn run(&self, sample: Sample) -> ScriptResult<TriedCell> {
        let Self { interpreter, purity, name, source, .. } = *self;
        let (circumstances, is_block) = (sample.circumstances, source.form == ClosureForm::Block);
        let cell = Rc::new(SampledCell::new(sample, source.states));
        let call = || match is_block {
            true => source.closure.call(interpreter, &mut [block_of(&cell)]),
            false => ScriptCell::Sampled(cell.clone()).pass_to(source, interpreter),
        };
        purity.draws.set(Some(SampleDraws { circumstances, is_block, count: 0 }));
        let (result, steps) =
            interpreter.watchdog.counting_own_steps(MAX_CALL_STEPS, || purity.watch(call));
        if purity.draws.take().is_some_and(|draws| draws.count > 0) {
            cell.note(|| "chance falls a certain way".into());
        }
        let situation = || {
            purity.failing_sample.set(Some(cell.sample.clone()));
            cell.situation(source.form)
        };
        let value = result.map_err(|error| error.with_detail(&situation()))?;
        let (column, row) = place_in_block(&circumstances);
        let next = match is_block {
            true => source.block_of(&value).map(|block| block[(2 * row + column) as usize]),
            false => source.state_of(&value),
        };
        let next = next.map_err(|complaint| {
            source.closure.error(format!("the rule \"{name}\" {complaint}{}", situation()))
        })?;
        Ok(TriedCell { cell, next, steps })
    }

    /// Decides random cells, the same ones each time, and fails as the first of them does.
    pub fn run_samples(&self) -> ScriptResult {
        let (mut rng, mut steps) = (Xoshiro256StarStar::seed_from_u64(1), 0);
        for _ in 0..MAX_SAMPLES {
            steps += self.run(Sample::random(self.source.states, &mut rng))?.steps;
            if steps > SAMPLING_STEPS {
                break;
            }
        }
        Ok(())
    }

    /// The first of some random cells for which `graph` gives another state than the closure.
    pub fn find_disagreement(&self, graph: &Graph) -> ScriptResult<Option<TriedCell>> {
        let (mut rng, mut steps) = (Xoshiro256StarStar::seed_from_u64(1), 0);
        let mut coverage = BranchCoverage::new(graph);
        let mut sample = Sample::random(graph.states(), &mut rng);
        let is_screened = self.source.closure.is_bundled();
        for _ in 0..MAX_SAMPLES {
            if !is_screened || coverage.add(&sample) || steps <= UNSCREENED_STEPS {
                let tried = self.run(sample.clone())?;
                steps += tried.steps;
                if graph.next(&sample, &sample.circumstances) != tried.next {
                    return Ok(Some(tried));
                } else if steps > SAMPLING_STEPS {
                    break;
                }
            }
            match is_screened {
                true => sample.redraw(graph.states(), graph.reach(), &mut rng),
                false => sample = Sample::random(graph.states(), &mut rng),
            }
        }
        Ok(None)
    }
}

/// The cell's column and row within its Margolus block.
fn place_in_block(&Circumstances { x, y, generation, .. }: &Circumstances) -> (i64, i64) {
    ((x ^ generation) & 1, (y ^ generation) & 1)
}

/// The cell's block, as `[nw, ne, sw, se]`.
fn block_of(cell: &SampledCell) -> Dynamic {
    let (own_column, own_row) = place_in_block(&cell.sample.circumstances);
    let states = [(0, 0), (1, 0), (0, 1), (1, 1)]
        .map(|(column, row)| i64::from(cell.sample.state_at(column - own_column, row - own_row)));
    cell.note(|| format!("the block is {states:?}"));
    Dynamic::from_array(states.map(Dynamic::from).into())
}
