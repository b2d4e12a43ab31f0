//! Counts a soup that grows for ever, such as one with a switch engine or a gun, as apgsearch does.
//!
//! Each source of growth is run alone, and named by how its population varies. The debris that it
//! has left so far counts as ordinary objects.

use md5::{Digest, Md5};

use crate::analysis::AnalysisError;
use crate::analysis::catalog::OrbitCatalog;
use crate::analysis::lookahead::{Lookahead, TimedCells};
use crate::analysis::orbit::Object;
use crate::analysis::shape::are_within;
use crate::analysis::survey::{Contents, erase, unsettled_contents};
use crate::pattern::{Board, Cells, Rect};
use crate::sys::Task;

/// Objects this near to a source may yet take part in its work, so they are run with it.
const REACH: i64 = 64;
/// More sources than this, or a wider one, are taken for chaos.
const MAX_SOURCES: usize = 16;
const MAX_SOURCE_SIDE: u64 = 1024;
/// The longest periods of growth that are looked for, in turn. apgsearch goes as far.
const MAX_PERIODS: [usize; 2] = [1200, 4800];

/// What the active parts of an unsettled soup are doing.
pub enum SoupActivity {
    /// They all grow linearly. These are the other objects, and the codes of the sources.
    Linear(Vec<Object>, Vec<String>),
    /// They are too many, or too wide, ever to settle.
    Widespread,
    Undecided,
}

pub fn activity(
    snapshot: &TimedCells,
    runner: &mut Lookahead,
    catalog: &mut OrbitCatalog,
    task: &Task,
) -> Result<SoupActivity, AnalysisError> {
    let Contents { mut objects, unclassified } =
        unsettled_contents(snapshot, &Board::INFINITE, runner, catalog, task)?;
    let Some(sources) = sources(unclassified) else { return Ok(SoupActivity::Widespread) };
    let is_apart = |object: &Object| {
        let rect = object.at(snapshot.time).rect();
        !sources.iter().any(|&source| are_within(source, rect, REACH))
    };
    objects.retain(is_apart);
    let mut active = snapshot.cells.clone();
    for object in &objects {
        erase(&mut active, &Board::INFINITE, &object.at(snapshot.time));
    }
    let mut codes = Vec::new();
    for source in sources {
        let alone = active.cropped(source.widened(2 * REACH));
        let Some(code) = code_of(alone, snapshot.time, runner, task)? else {
            return Ok(SoupActivity::Undecided);
        };
        codes.push(code);
    }
    Ok(if codes.is_empty() {
        SoupActivity::Undecided
    } else {
        SoupActivity::Linear(objects, codes)
    })
}

/// Joins the active areas that lie near each other. `None` if they are too many, or too wide.
fn sources(active: Vec<Rect>) -> Option<Vec<Rect>> {
    let mut sources: Vec<Rect> = Vec::new();
    for mut area in active {
        while let Some(near) = sources.iter().position(|&it| are_within(it, area, 4 * REACH)) {
            area = area.union(&sources.swap_remove(near));
        }
        if sources.len() == MAX_SOURCES || area.width().max(area.height()) > MAX_SOURCE_SIDE {
            return None;
        }
        sources.push(area);
    }
    Some(sources)
}

fn code_of(
    cells: Cells,
    time: u64,
    runner: &mut Lookahead,
    task: &Task,
) -> Result<Option<String>, AnalysisError> {
    let start = u64::try_from(cells.population()).unwrap_or(u64::MAX);
    runner.restore(&TimedCells { time, cells })?;
    let mut populations = Vec::new();
    for max_period in MAX_PERIODS {
        while populations.len() < 3 * max_period {
            let population = runner.population();
            // No linear source adds a sixteenth of its own cells in each generation.
            if population > start.saturating_mul(64 + populations.len() as u64 / 16) {
                return Ok(None);
            }
            populations.push(population as i64);
            runner.advance(1, task)?;
        }
        if let Some(code) = yl_code(&populations) {
            return Ok(Some(code));
        }
    }
    Ok(None)
}

/// Catagolue's name for growth whose population is this at each generation. It is `yl`, the period
/// after which the population has risen by the same again, the period of that rise, the sum of the
/// rises over the latter, and a digest of the sums of their squares and cubes.
fn yl_code(populations: &[i64]) -> Option<String> {
    let span = populations.len() / 3;
    let rise = |time: usize, lag: usize| populations[time + lag] - populations[time];
    let repeats =
        |lag: usize, after: usize| (0..span).all(|t| rise(t, lag) == rise(t + after, lag));
    let period = (1..span).find(|&period| repeats(period, period))?;
    let debris_period = (1..=period).find(|&after| repeats(period, after))?;
    // The sums wrap as apgsearch's 32-bit ones do.
    let [sum, squares, cubes] = [1, 2, 3].map(|power| {
        let terms = (0..period).map(|time| (rise(time, debris_period) as i32).wrapping_pow(power));
        terms.fold(0, i32::wrapping_add)
    });
    let digest = Md5::digest(format!("{squares}#{cubes}"));
    let digest: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
    (sum > 0).then(|| format!("yl{period}_{debris_period}_{sum}_{digest}"))
}
