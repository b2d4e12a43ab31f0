//! What kind of thing a pattern has been found to be, as a sentence and as JSON.

use std::fmt;

use num_integer::Integer;
use serde_json::{Value, json};

use super::growth::Growth;
use crate::pattern::{Count, Point};
use crate::sys::exact;

/// How a whole pattern behaves in the long run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    StillLife,
    Oscillator,
    Spaceship,
    Dies,
    Settles,
    Grows,
    Unknown,
}

impl Kind {
    /// The name in JSON and in scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Grows => "grows",
            Self::Unknown => "unknown",
        }
    }
}

/// What is known of a pattern. A fact that does not apply to its kind is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub kind: Kind,
    pub period: Option<Count>,
    /// How far it moves in one period.
    pub shift: Option<Point>,
    pub apgcode: Option<String>,
    pub name: Option<String>,
    /// The generation at which it dies or settles.
    pub generation: Option<Count>,
    /// Whether its population gains the same in each period.
    pub grows_linearly: bool,
}

impl Identity {
    pub(super) fn only(kind: Kind) -> Self {
        Self {
            kind,
            period: None,
            shift: None,
            apgcode: None,
            name: None,
            generation: None,
            grows_linearly: false,
        }
    }

    pub(super) fn growing(growth: Option<Growth>) -> Self {
        Self {
            period: growth.map(|growth| growth.period.into()),
            grows_linearly: growth.is_some_and(|growth| growth.is_linear),
            ..Self::only(Kind::Grows)
        }
    }

    /// A spaceship's speed.
    pub fn speed(&self) -> Option<String> {
        speed(self.shift?, self.period.as_ref()?.try_into().ok()?)
    }

    pub fn to_json(&self) -> Value {
        json!({
            "kind": self.kind.name(),
            "period": self.period.as_ref().map(exact),
            "dx": self.shift.map(|shift| shift.x),
            "dy": self.shift.map(|shift| shift.y),
            "apgcode": self.apgcode,
            "name": self.name,
            "speed": self.speed(),
            "generation": self.generation.as_ref().map(exact),
        })
    }
}

/// The speed of what moves by `shift` in `period`, as `c/4`, `2c/5` or `(2,1)c/6`.
pub fn speed(shift: Point, period: u64) -> Option<String> {
    let (far, near) = axis_distances(shift)?;
    let divisor = far.gcd(&near).gcd(&period);
    let distance = match (far / divisor, near / divisor) {
        (far, near) if near != 0 && near != far => format!("({far},{near})"),
        (1, _) => String::new(),
        (far, _) => far.to_string(),
    };
    Some(match period / divisor {
        1 => format!("{distance}c"),
        time => format!("{distance}c/{time}"),
    })
}

/// The greater and the lesser movement along the axes, if there is any.
fn axis_distances(shift: Point) -> Option<(u64, u64)> {
    let (x, y) = (shift.x.unsigned_abs(), shift.y.unsigned_abs());
    (shift != Point::ORIGIN).then_some((x.max(y), x.min(y)))
}

/// A sentence, without the name or the apgcode.
impl fmt::Display for Identity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let period = self.period.clone().unwrap_or_default();
        let generation = self.generation.clone().unwrap_or_default();
        let heading = match self.shift.and_then(axis_distances) {
            Some((_, 0)) => "orthogonally",
            Some((far, near)) if far == near => "diagonally",
            _ => "obliquely",
        };
        let (speed, Point { x, y }) =
            (self.speed().unwrap_or_default(), self.shift.unwrap_or_default());
        match self.kind {
            Kind::StillLife => write!(formatter, "a still life"),
            Kind::Oscillator => write!(formatter, "an oscillator of period {period}"),
            Kind::Spaceship => write!(
                formatter,
                "a spaceship of period {period} that moves ({x}, {y}), {heading} at {speed}"
            ),
            Kind::Dies => write!(formatter, "dies out at generation {generation}"),
            Kind::Settles => {
                write!(formatter, "settles at generation {generation}, with period {period}")
            }
            Kind::Grows if self.period.is_some() => {
                write!(formatter, "grows for ever, with period {period}")
            }
            Kind::Grows => write!(formatter, "grows, with no period in sight"),
            Kind::Unknown => write!(
                formatter,
                "unknown: it neither repeats, settles nor grows steadily within the limit"
            ),
        }
    }
}
