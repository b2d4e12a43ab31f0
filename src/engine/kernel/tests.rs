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

/// The name and the result of each operation of a vector, on these four.
struct EveryOperation([Lanes; 4]);

impl Kernel for EveryOperation {
    type Output = Vec<(&'static str, Lanes)>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let [a, b, c, d] = self.0.each_ref().map(V::load);
        let bytes = |byte: u8| V::splat(u64::from_ne_bytes([byte; 8]));
        let [low, high, ..] = self.0[0].0;
        let table = V::load(&Lanes([low, high, low, high]));
        let mut results = vec![
            ("logic", (a & b | !c) ^ d),
            ("and_not", a.and_not(b)),
            ("xor3", a.xor3(b, c)),
            ("majority", a.majority(b, c)),
            ("select", a.select(b, c)),
            ("permute32", a.permute32(b.shr32(29))),
            ("is_zero32", a.shr32(31).shl32(low as u32 % 32).is_zero32()),
            ("shuffle_bytes", table.shuffle_bytes(b & bytes(15))),
            ("select_bytes", a.select_bytes(b, c)),
            ("shift_in_equality", (a & bytes(0xfe)).shift_in_equality(b & bytes(3), c & bytes(3))),
            ("rotate_up", a.rotate_up()),
            ("rotate_down", a.rotate_down()),
            ("widen", V::narrow(V::widen([a, b]))[0]),
        ];
        results.extend(V::transpose_halves([a, b, c, d]).map(|row| ("transpose_halves", row)));
        for bits in 0..=32 {
            results.extend([("shl32", a.shl32(bits)), ("shr32", a.shr32(bits))]);
        }
        for bits in 0..64 {
            results.extend([("shl64", a.shl64(bits)), ("shr64", a.shr64(bits))]);
        }
        let table: Vec<u8> = (0..=255u8).map(|at| at.wrapping_mul(low as u8 | 1) ^ 0x5a).collect();
        let indices: Vec<u8> = [self.0[1].0, self.0[2].0]
            .concat()
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .collect();
        for length in [0, 1, 16, 17, 64, 65, 200, 256] {
            let mut entries = [[u64::MAX; 4]; 2];
            let found = &mut bytemuck::bytes_of_mut(&mut entries)[..61];
            V::look_up_bytes(found, &indices[..61], &table[..length]);
            results.extend(entries.map(|words| ("look_up_bytes", V::load(&Lanes(words)))));
        }
        results.into_iter().map(|(name, vector)| (name, vector.lanes())).collect()
    }
}

#[test]
fn every_instruction_set_agrees_with_the_portable_one_on_each_operation() {
    let mut random = crate::sys::test_rng::TestRng(1);
    for _ in 0..200 {
        let mut word = |_| (0..4).fold(0, |word, _| word << 16 | random.below(1 << 16) as u64);
        let vectors = [(); 4].map(|()| Lanes([(); 4].map(&mut word)));
        let expected = InstructionSet::Portable.run(EveryOperation(vectors));
        for instructions in InstructionSet::available() {
            for (found, expected) in instructions.run(EveryOperation(vectors)).iter().zip(&expected)
            {
                assert_eq!(found, expected, "{instructions:?} on {vectors:x?}");
            }
        }
    }
}
