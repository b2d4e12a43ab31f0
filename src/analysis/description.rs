//! All that Identify tells a user: a pattern's identity, with its figures or what it emits.

use std::cmp::Reverse;
use std::fmt;

use serde_json::{Value, json};

use super::cell_periods::CellPeriods;
use super::emitter::{Emitter, recognize};
use super::figures::{Figures, measure};
use super::identify::{Identified, examine};
use super::identity::{Identity, Kind, speed};
use super::shape::can_list;
use super::{AnalysisError, common_name};
use crate::engine::Resources;
use crate::pattern::{Board, Point, Position, Shape};
use crate::sys::Task;

/// An [`Identity`], and what takes further work to find out.
#[derive(Clone, Debug)]
pub struct Description {
    pub identity: Identity,
    /// For what repeats, unless it is too large.
    pub figures: Option<Figures>,
    pub emitter: Option<Emitter>,
    /// The rule that objects have their names under.
    plain_rule: String,
    /// Whether the pattern was measured nearer to the origin than it lies.
    is_moved: bool,
}

/// What the pattern is on its board, as far as `limit` more generations show, in full.
pub fn describe(
    position: &Position,
    limit: u64,
    resources: Resources,
    task: &Task,
) -> Result<Description, AnalysisError> {
    let plain_rule = position.rule.plain().to_string();
    let Identified { identity, mut subject, mut catalog } =
        examine(position, limit, resources, task)?;
    let is_on_plane = subject.board == Board::INFINITE;
    let period = identity.period.as_ref().and_then(|period| u64::try_from(period).ok());
    let is_moved = is_on_plane && !subject.rule.uses_place() && !can_list(&subject.cells);
    if is_moved && let Some(cells) = subject.cells.moved_to(Point::ORIGIN) {
        subject.cells = cells;
    }
    let (mut figures, mut emitter) = (None, None);
    match (period, identity.shift) {
        (Some(period), Some(shift)) => {
            figures = measure(&subject, (period, shift), &catalog.stepper, resources, task)?;
        }
        (Some(period), None) if identity.grows_linearly && is_on_plane => {
            emitter = recognize(&subject, period, limit, &mut catalog, resources, task)?;
        }
        _ => {}
    }
    Ok(Description { identity, figures, emitter, plain_rule, is_moved })
}

impl Description {
    /// The cells of a still life or an oscillator by period, where they lie. Those across a seam
    /// may reach off the board.
    pub fn period_map(&self) -> Option<&CellPeriods> {
        self.figures.as_ref().filter(|_| !self.is_moved)?.cell_periods.as_ref()
    }

    /// Every key is always there, and is null where it does not apply.
    pub fn to_json(&self) -> Value {
        let figures = self.figures.as_ref();
        let range = figures.and_then(|it| it.rule_range.as_ref());
        let periods = figures.and_then(|it| it.cell_periods.as_ref());
        let periods = periods.filter(|_| self.identity.kind == Kind::Oscillator);
        let with_period = |period| periods.map(|all| all.get(&period).map_or(0, Shape::len));
        let cells = periods.map(|all| all.values().map(Shape::len).sum::<usize>());
        let share = |part: Option<usize>| Some(part? as f64 / cells? as f64);
        let stator = with_period(1);
        let rotor = cells.zip(stator).map(|(cells, stator)| cells - stator);
        let period = self.identity.period.as_ref().and_then(|period| period.try_into().ok());
        let counts = periods.map(|all| {
            let counts =
                all.iter().map(|(period, it)| json!({ "period": period, "count": it.len() }));
            counts.collect::<Vec<_>>()
        });
        let mut facts = self.identity.to_json();
        for (key, value) in [
            ("heat", json!(figures.map(|it| it.heat))),
            ("mod", json!(figures.and_then(|it| it.mod_period))),
            ("min_population", json!(figures.map(|it| it.min_population))),
            ("max_population", json!(figures.map(|it| it.max_population))),
            ("symmetry", json!(figures.and_then(|it| it.symmetry.as_ref()))),
            ("min_rule", json!(range.map(|[least, _]| least))),
            ("max_rule", json!(range.map(|[_, greatest]| greatest))),
            ("rotor", json!(rotor)),
            ("stator", json!(stator)),
            ("volatility", json!(share(rotor))),
            ("strict_volatility", json!(share(period.and_then(with_period)))),
            ("cell_periods", json!(counts)),
            ("emitter", json!(self.emitter.as_ref().map(|it| self.emitter_to_json(it)))),
        ] {
            facts[key] = value;
        }
        facts
    }

    fn emitter_to_json(&self, emitter: &Emitter) -> Value {
        let emits = self.output().into_iter().map(
            |(count, apgcode, name)| json!({ "apgcode": apgcode, "name": name, "count": count }),
        );
        json!({
            "kind": emitter.kind(),
            "period": emitter.period,
            "dx": emitter.shift.x,
            "dy": emitter.shift.y,
            "speed": speed(emitter.shift, emitter.period),
            "emits": emits.collect::<Vec<_>>(),
        })
    }

    /// The count, apgcode and name of each object that is emitted in one period, the most common
    /// first.
    pub fn output(&self) -> Vec<(u64, &str, Option<String>)> {
        let output = self.emitter.iter().flat_map(|emitter| &emitter.output);
        let mut rows: Vec<_> = output
            .map(|(code, &count)| (count, code.as_str(), common_name(&self.plain_rule, code)))
            .collect();
        rows.sort_by_key(|&(count, ..)| Reverse(count));
        rows
    }
}

/// A sentence, without the name or the apgcode.
impl fmt::Display for Description {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.identity)?;
        let Some(emitter @ Emitter { period, shift, .. }) = &self.emitter else { return Ok(()) };
        let gloss = if emitter.kind() == "rake" { " (a puffer of spaceships)" } else { "" };
        write!(formatter, ": a {}{gloss} of period {period}", emitter.kind())?;
        match speed(*shift, *period) {
            Some(speed) => write!(formatter, " that moves ({}, {}), at {speed}", shift.x, shift.y),
            None => Ok(()),
        }
    }
}
