//! Seeded chance for the unit tests, and the damage that they do to sample files.
//!
//! Set `FOXLIFE_FUZZ` to a multiple of the usual rounds, and `FOXLIFE_SEED` to a number, for a
//! longer search.

/// Pieces of every kind of text that foxlife reads, and numbers at the edges of their types.
const FUZZ_TOKENS: &str = "$|!|#|*|\n|\r|\t| |=|,|:|/|-|+|.|^|_|\"|@|e|0|1|9|64|256|99999|2000000000|\
    4294967296|4611686018427387903|9223372036854775807|-9223372036854775808|é|！|\u{1a}|\u{1b}|\
    \u{9b}|\u{2028}|\u{feff}|[code]|```|<br>|> |yO|#P |#R |#L |#G |#CXRLE Pos=|rule=|x=1|:T0,5|\
    :K4*+1,|:S|B0|V|H|Origin: |Board: |MAP|@TREE|@COLORS|var |{|}|permute|hexagonal|xq4_|z";

pub struct TestRng(pub u64);

impl TestRng {
    /// A generator for a fuzz test, and how many rounds to run.
    pub fn for_fuzzing(usual_rounds: u64) -> (Self, u64) {
        let setting = |name| std::env::var(name).map_or(1, |value| value.parse().unwrap());
        (Self(setting("FOXLIFE_SEED")), setting("FOXLIFE_FUZZ") * usual_rounds)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// `sample` with a few parts of it cut out, changed or repeated.
    pub fn damage(&mut self, sample: &[u8]) -> Vec<u8> {
        let tokens: Vec<&str> = FUZZ_TOKENS.split('|').collect();
        let mut bytes = sample.to_vec();
        for _ in 0..self.pick(&[1, 1, 2, 4]) {
            let start = self.below(bytes.len() + 1);
            let end = bytes.len().min(start + self.pick(&[0, 0, 1, 1, 3, 20, 1000]));
            let patch = match self.below(5) {
                0 => vec![],
                1 => vec![self.below(256) as u8],
                2 => sample[self.below(sample.len())..].iter().copied().take(30).collect(),
                _ => self.pick(&tokens).into(),
            };
            bytes.splice(start..end, patch);
        }
        bytes
    }

    pub fn damage_text(&mut self, sample: &str) -> String {
        String::from_utf8_lossy(&self.damage(sample.as_bytes())).into()
    }
}

/// Runs `check`, and names the input if it panics.
#[track_caller]
pub fn with_input_shown(input: &[u8], check: impl FnOnce()) {
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(check));
    assert!(outcome.is_ok(), "the input was: {}", input.escape_ascii());
}
