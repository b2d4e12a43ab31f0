//! What is said of a failure, where that can be better than what Rhai says.

#[derive(Default)]
pub struct ErrorAdvice {
    /// In place of Rhai's message.
    pub message: Option<String>,
    /// The line and the column to point at, in place of Rhai's.
    pub place: Option<(usize, usize)>,
    pub hint: Option<String>,
}

impl ErrorAdvice {
    pub fn hint(hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..Self::default() }
    }

    pub fn saying(self, message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), ..self }
    }

    pub fn at(self, place: (usize, usize)) -> Self {
        Self { place: Some(place), ..self }
    }
}
