//! The kernels' tests.

use super::*;
use crate::rule::Site;

/// The next state for all 512 arrangements, in two vectors.
struct EveryArrangement<'a>(&'a Stepper);

impl Kernel for EveryArrangement<'_> {
    type Output = Transitions;

    #[inline(always)]
    fn run<V: Vector>(self) -> Transitions {
        let next = [0, 256].map(|first| {
            let site = |site: Site| {
                let is_live = |bit: usize| u64::from((first + bit) as u16 & site.bit() != 0);
                Lanes([0, 64, 128, 192].map(|at| (0..64).map(|i| is_live(at + i) << i).sum()))
            };
            let cells = Site::ALL.map(|at| V::load(&site(at)));
            let lines = [0, 3, 6].map(|at| Sum::of(cells[at], cells[at + 1], cells[at + 2]));
            match self.0 {
                Stepper::Life => Life.next(lines, cells[4]).lanes(),
                Stepper::Counts(masks) => masks.next(lines, cells[4]).lanes(),
                Stepper::Shuffles(tables) => {
                    let [nw, n, ne, w, center, e, sw, s, se] = cells;
                    let blocks = [Blocks::of([nw, n, w, center]), Blocks::of([center, e, s, se])];
                    match tables.sees_corners() {
                        true => tables.next::<V, true>(blocks, [ne, sw]).lanes(),
                        false => tables.next::<V, false>(blocks, [ne, sw]).lanes(),
                    }
                }
                Stepper::Exceptions(rule) => {
                    let (rows, _) = cells.as_chunks::<3>();
                    rule.next([0, 1, 2, 0, 1, 2].map(|y| rows[y]))[3].lanes()
                }
                Stepper::Aging(_) => unreachable!("the rules have two states"),
                Stepper::Circuit(circuit) => {
                    let mut registers = Registers::default();
                    registers.fit(circuit);
                    for (index, tap) in circuit.taps().iter().enumerate() {
                        registers.input(index)[BATCH - 1] = site(tap.site);
                    }
                    circuit.run::<V>(&mut registers);
                    circuit.output(&registers, 0)[BATCH - 1]
                }
            }
        });
        Transitions::from_fn(|at| {
            next[usize::from(at / 256)].0[usize::from(at / 64 % 4)] >> (at % 64) & 1 == 1
        })
    }
}

#[test]
fn two_state_rules_give_their_own_transitions_on_every_instruction_set() {
    let scramble = |n: u64| (n.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 7).wrapping_pow(3) >> 40;
    let mut rules = vec![Transitions::from_counts(Counts::LIFE)];
    for seed in 1..40 {
        let bits = |n| scramble(n) as u16 & 511;
        rules.push(Transitions::from_counts(Counts { birth: bits(seed), survival: bits(!seed) }));
        let seen = if seed < 10 { 511 } else { bits(seed) };
        rules.push(Transitions::from_fn(|at| bits(seed << 9 | u64::from(at & seen)) > 255));
        rules.push(Transitions::from_fn(|at| bits(!seed) >> (at & seen).count_ones() & 1 == 1));
    }
    // Each shape by itself, of live neighbors and of dead ones, and then mixtures of them.
    let shapes: Vec<_> = shapes::NeighborShape::all().collect();
    let mixtures = (1..20).map(|seed| scramble(seed) << 8 ^ scramble(!seed));
    for chosen in (0..shapes.len()).map(|shape| 1 << shape).chain(mixtures) {
        let chosen = shapes.iter().enumerate().filter(|(shape, _)| chosen >> shape & 1 == 1);
        let sets: Vec<_> = chosen.flat_map(|(_, shape)| shape.arrangements()).collect();
        for flipped in [0, 16, 495, 511] {
            let rule = Transitions::from_fn(|at| {
                let live = Site::ALL.into_iter().filter(|site| at & site.bit() != 0);
                sets.contains(&(live.map(|site| 1 << site as u16).sum::<u16>() ^ flipped))
            });
            assert!(Exceptions::new(&rule).is_some());
            rules.push(rule);
        }
    }
    for rule in rules {
        let circuit = Stepper::Circuit(synthesis::from_transitions(&rule));
        let shuffles = Stepper::Shuffles(Box::new(ShuffleTables::new(&rule)));
        let exceptions = Exceptions::new(&rule).map(Box::new).map(Stepper::Exceptions);
        let steppers = [Stepper::from_transitions(&rule, 2), circuit, shuffles];
        for stepper in steppers.into_iter().chain(exceptions) {
            for instructions in InstructionSet::available() {
                assert_eq!(instructions.run(EveryArrangement(&stepper)), rule, "{instructions:?}");
            }
        }
    }
}
