//! Builds boolean logic gate by gate, folding constants and never building a gate twice.

use rustc_hash::FxHashMap;

use crate::rule::Site;

/// An input of a circuit: one bit of the state at one site of the neighborhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tap {
    pub site: Site,
    pub plane: u8,
}

/// The output of a gate. A gate reads only wires that were made before its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Wire(pub u32);

impl Wire {
    pub const OFF: Wire = Wire(0);
    pub const ON: Wire = Wire(1);

    pub fn constant(is_on: bool) -> Self {
        Self(is_on.into())
    }
}

/// What a gate makes of its operands `a`, `b` and `c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    And,
    /// `a & !b`.
    AndNot,
    Or,
    /// `a | !b`.
    OrNot,
    Xor,
    Xor3,
    Majority,
    /// `b` where `a` is set, and `c` elsewhere.
    Select,
}

/// What drives a wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WireSource {
    Constant,
    Input(Tap),
    /// Operands that the operation does not read are [`Wire::OFF`].
    Gate(Operation, [Wire; 3]),
    /// The lowest digit of how many are on. The next three wires are the other digits.
    Count([Wire; 8]),
    /// A higher digit of the count that this wire starts.
    Digit(Wire),
}

impl WireSource {
    pub fn operands(&self) -> &[Wire] {
        match self {
            WireSource::Constant | WireSource::Input(_) => &[],
            WireSource::Gate(_, operands) => operands,
            WireSource::Count(operands) => operands,
            WireSource::Digit(count) => std::slice::from_ref(count),
        }
    }
}

/// A logic network under construction.
pub struct Gates {
    /// What drives each wire.
    sources: Vec<WireSource>,
    known: FxHashMap<WireSource, Wire>,
}

impl Gates {
    pub fn new() -> Self {
        Self { sources: vec![WireSource::Constant; 2], known: FxHashMap::default() }
    }

    pub fn sources(&self) -> &[WireSource] {
        &self.sources
    }

    pub fn input(&mut self, tap: Tap) -> Wire {
        self.wire(WireSource::Input(tap))
    }

    /// A multiplexer: `set` where `condition` is on, and `clear` elsewhere.
    pub fn select(&mut self, condition: Wire, set: Wire, clear: Wire) -> Wire {
        let set = if set == condition { Wire::ON } else { set };
        let clear = if clear == condition { Wire::OFF } else { clear };
        match (condition, set, clear) {
            (Wire::ON, ..) => set,
            (Wire::OFF, ..) => clear,
            _ if set == clear => set,
            (_, Wire::ON, Wire::OFF) => condition,
            (_, _, Wire::OFF) => self.symmetric(Operation::And, condition, set),
            (_, Wire::ON, _) => self.symmetric(Operation::Or, condition, clear),
            (_, Wire::OFF, _) => self.gate(Operation::AndNot, [clear, condition, Wire::OFF]),
            (_, _, Wire::ON) => self.gate(Operation::OrNot, [set, condition, Wire::OFF]),
            _ => self.gate(Operation::Select, [condition, set, clear]),
        }
    }

    pub fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        match (a.min(b), a.max(b)) {
            (a, b) if a == b => Wire::OFF,
            (Wire::OFF, other) => other,
            (a, b) => self.symmetric(Operation::Xor, a, b),
        }
    }

    /// The value that `index`, lowest bit first, picks from `values`. An index past the end
    /// must never occur, so it picks whatever is cheapest.
    pub fn pick(&mut self, index: &[Wire], values: &[Wire]) -> Wire {
        let Some((&highest, rest)) = index.split_last() else { return values[0] };
        if values.iter().all(|&value| value == values[0]) {
            return values[0];
        }
        let (low, high) = values.split_at(values.len().min(1 << rest.len()));
        let clear = self.pick(rest, low);
        if low.starts_with(high) {
            return clear;
        }
        let set = self.pick(rest, high);
        self.select(highest, set, clear)
    }

    /// Whether `bits`, the lowest first, spell `number`.
    pub fn equals(&mut self, bits: &[Wire], number: usize) -> Wire {
        let is_set = |place: &usize| number >> place & 1 == 1;
        // With the set bits first, the clear ones need no gate to invert them.
        let set = (0..bits.len()).filter(is_set);
        let all = set.fold(Wire::ON, |all, place| self.select(bits[place], all, Wire::OFF));
        let clear = (0..bits.len()).filter(|place| !is_set(place));
        clear.fold(all, |all, place| self.select(bits[place], Wire::OFF, all))
    }

    /// How many of `wires` are on, as a binary number with its lowest bit first.
    pub fn count(&mut self, mut wires: Vec<Wire>) -> Vec<Wire> {
        if let Ok(eight) = wires[..].try_into() {
            let lowest = self.wire(WireSource::Count(eight));
            if lowest.0 as usize == self.sources.len() - 1 {
                self.sources.extend([WireSource::Digit(lowest); 3]);
            }
            return (lowest.0..lowest.0 + 4).map(Wire).collect();
        }
        let mut digits = Vec::new();
        while let Some((&first, rest)) = wires.split_first() {
            let (mut digit, mut carries) = (first, Vec::new());
            for addends in rest.chunks(2) {
                if let [a, b] = *addends {
                    carries.push(self.gate(Operation::Majority, [digit, a, b]));
                    digit = self.gate(Operation::Xor3, [digit, a, b]);
                } else {
                    carries.push(self.symmetric(Operation::And, digit, addends[0]));
                    digit = self.symmetric(Operation::Xor, digit, addends[0]);
                }
            }
            digits.push(digit);
            wires = carries;
        }
        digits
    }

    fn symmetric(&mut self, operation: Operation, a: Wire, b: Wire) -> Wire {
        self.gate(operation, [a.min(b), a.max(b), Wire::OFF])
    }

    fn gate(&mut self, operation: Operation, operands: [Wire; 3]) -> Wire {
        self.wire(WireSource::Gate(operation, operands))
    }

    fn wire(&mut self, source: WireSource) -> Wire {
        *self.known.entry(source).or_insert_with(|| {
            self.sources.push(source);
            Wire(self.sources.len() as u32 - 1)
        })
    }
}
