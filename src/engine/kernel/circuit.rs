//! Runs a rule's boolean logic over a batch of vectors, so that choosing each gate costs little.

use super::gates::{Gates, Operation, Tap, Wire, WireSource};
use super::{Bits, Lanes, Vector};

/// How many vectors go through a circuit together.
pub const BATCH: usize = 16;

/// A count takes about as long as this many gates, since its partial sums are never stored.
const COUNT_COST: usize = 5;

/// One step of a circuit. Its operands and results are indices into [`Registers`].
#[derive(Clone, Copy, Debug)]
enum Instruction {
    Gate { operation: Operation, operands: [u32; 3], result: u32 },
    Count { operands: [u32; 8], digits: [u32; 4] },
}

/// A rule as straight-line logic. To use it, fill [`Registers::input`] for each of its
/// [`Circuit::taps`], call [`Circuit::run`], and read [`Circuit::output`] for each bit plane.
/// Bits that spell no state of the rule do no harm, beyond their own meaningless results.
#[derive(Clone, Debug)]
pub struct Circuit {
    taps: Vec<Tap>,
    instructions: Vec<Instruction>,
    outputs: Vec<u32>,
    register_count: usize,
}

/// Working space for circuits. Each register holds [`BATCH`] vectors.
///
/// ```text
/// | all off | all on | tap 0 | tap 1 | ... | results of gates ... |
/// ```
#[derive(Clone, Debug, Default)]
pub struct Registers {
    registers: Vec<Register>,
    /// Room for the caller's own vectors, which no circuit touches.
    pub spare: Vec<Lanes>,
}

#[derive(Clone, Debug)]
#[repr(align(64))]
struct Register([Lanes; BATCH]);

const CONSTANTS: usize = 2;

impl Registers {
    /// Makes room for `circuit`, which costs nothing if there is enough.
    #[inline]
    pub fn fit(&mut self, circuit: &Circuit) {
        if self.registers.len() < circuit.register_count {
            self.registers.resize(circuit.register_count, Register([Lanes::ZERO; BATCH]));
            self.registers[Wire::ON.0 as usize] = Register([Lanes([u64::MAX; 4]); BATCH]);
        }
    }

    /// Where the tap with this index is read from. A run overwrites it.
    #[inline(always)]
    pub fn input(&mut self, tap: usize) -> &mut [Lanes; BATCH] {
        &mut self.registers[CONSTANTS + tap].0
    }
}

impl Circuit {
    /// Keeps the gates that `outputs` need. A register is reused once its wire has been read for
    /// the last time, which keeps the working space in the fastest cache.
    pub(super) fn new(gates: &Gates, outputs: &[Wire]) -> Self {
        let sources = gates.sources();
        let mut last_read = vec![None; sources.len()];
        for output in outputs {
            last_read[output.0 as usize] = Some(usize::MAX);
        }
        for (wire, source) in sources.iter().enumerate().rev() {
            if last_read[wire].is_some() {
                for operand in source.operands() {
                    last_read[operand.0 as usize].get_or_insert(wire);
                }
            }
        }

        let mut register_of: Vec<u32> = (0..sources.len() as u32).collect();
        let mut taps = Vec::new();
        for (wire, source) in sources.iter().enumerate() {
            if let (WireSource::Input(tap), Some(_)) = (source, last_read[wire]) {
                register_of[wire] = (CONSTANTS + taps.len()) as u32;
                taps.push(*tap);
            }
        }

        let mut register_count = CONSTANTS + taps.len();
        let (mut instructions, mut free) = (Vec::new(), Vec::new());
        for (wire, source) in sources.iter().enumerate() {
            if last_read[wire].is_none() {
                continue;
            }
            for operand in source.operands().iter().map(|operand| operand.0 as usize) {
                if operand >= CONSTANTS && last_read[operand].take_if(|at| *at == wire).is_some() {
                    free.push(register_of[operand]);
                }
            }
            let mut take = || {
                free.pop().unwrap_or_else(|| {
                    register_count += 1;
                    register_count as u32 - 1
                })
            };
            let register = |operand: Wire| register_of[operand.0 as usize];
            match *source {
                WireSource::Gate(operation, operands) => {
                    let (operands, result) = (operands.map(register), take());
                    register_of[wire] = result;
                    instructions.push(Instruction::Gate { operation, operands, result });
                }
                WireSource::Count(operands) => {
                    let (operands, digits) = (operands.map(register), [(); 4].map(|()| take()));
                    register_of[wire..][..4].copy_from_slice(&digits);
                    free.extend(
                        (1..4).filter(|i| last_read[wire + i].is_none()).map(|i| digits[i]),
                    );
                    instructions.push(Instruction::Count { operands, digits });
                }
                WireSource::Constant | WireSource::Input(_) | WireSource::Digit(_) => {}
            }
        }
        let outputs = outputs.iter().map(|output| register_of[output.0 as usize]).collect();
        Self { taps, instructions, outputs, register_count }
    }

    /// The inputs that the rule depends on.
    pub fn taps(&self) -> &[Tap] {
        &self.taps
    }

    /// Roughly how many processor cycles a vector takes: one for each tap and each gate.
    pub fn cost(&self) -> usize {
        let cost = |instruction: &Instruction| match instruction {
            Instruction::Gate { .. } => 1,
            Instruction::Count { .. } => COUNT_COST,
        };
        self.taps.len() + self.instructions.iter().map(cost).sum::<usize>()
    }

    /// Computes the outputs from the inputs. `registers` must have been [fitted](Registers::fit) to
    /// this circuit.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run<V: Vector>(&self, registers: &mut Registers) {
        let registers = &mut registers.registers[..self.register_count];
        for instruction in &self.instructions {
            let (operation, [first, second, third], result) = match *instruction {
                Instruction::Gate { operation, operands, result } => (operation, operands, result),
                Instruction::Count { ref operands, ref digits } => {
                    count::<V::Wide>(registers, operands, digits);
                    continue;
                }
            };
            macro_rules! vectors {
                ($register:ident, $turn:ident) => {
                    // SAFETY: `new` numbers no register beyond its count. Checking here would
                    // add a fifth to the instructions.
                    &mut unsafe { registers.get_unchecked_mut($register as usize) }.0
                        [$turn * V::Wide::VECTORS..]
                };
            }
            macro_rules! each {
                (|$a:ident, $b:ident, $c:tt| $value:expr) => {
                    for turn in 0..BATCH / V::Wide::VECTORS {
                        let $a = V::Wide::load_from(vectors!(first, turn));
                        let $b = V::Wide::load_from(vectors!(second, turn));
                        let $c = V::Wide::load_from(vectors!(third, turn));
                        $value.store_to(vectors!(result, turn));
                    }
                };
            }
            match operation {
                Operation::And => each!(|a, b, _| a & b),
                Operation::AndNot => each!(|a, b, _| a.and_not(b)),
                Operation::Or => each!(|a, b, _| a | b),
                Operation::OrNot => each!(|a, b, _| a | !b),
                Operation::Xor => each!(|a, b, _| a ^ b),
                Operation::Xor3 => each!(|a, b, c| a.xor3(b, c)),
                Operation::Majority => each!(|a, b, c| a.majority(b, c)),
                Operation::Select => each!(|a, b, c| a.select(b, c)),
            }
        }
    }

    /// One bit plane of the centers' next states, after a run.
    #[inline(always)]
    pub fn output<'a>(&self, registers: &'a Registers, plane: usize) -> &'a [Lanes; BATCH] {
        &registers.registers[self.outputs[plane] as usize].0
    }
}

/// Adds up eight bits of each cell.
#[inline(always)]
fn count<W: Bits>(registers: &mut [Register], operands: &[u32; 8], digits: &[u32; 4]) {
    let [a, b, c, d, e, f, g, h] = *operands;
    for first in (0..BATCH).step_by(W::VECTORS) {
        macro_rules! load {
            ($($name:ident)*) => { $(let $name = W::load_from(&registers[$name as usize].0[first..]);)* };
        }
        load!(a b c d e f g h);
        let (x, y, z) = (a.xor3(b, c), d.xor3(e, f), g ^ h);
        let (p, q, r) = (a.majority(b, c), d.majority(e, f), g & h);
        let (carry, twos, fours) = (x.majority(y, z), p.xor3(q, r), p.majority(q, r));
        let values = [x.xor3(y, z), twos ^ carry, fours ^ (twos & carry), fours & twos & carry];
        for place in 0..4 {
            values[place].store_to(&mut registers[digits[place] as usize].0[first..]);
        }
    }
}
