//! Verbs that find a pattern on the board, and replace it.

use rhai::Dynamic;

use super::arguments::{Argument, FromScript, OneOrMany};
use super::cells::area;
use super::context::Context;
use super::options::ScriptOptions;
use super::patterns::Pattern;
use super::registry::Verbs;
use crate::analysis::{FindOptions, Match, Matches, find};
use crate::pattern::{Count, Orientation};
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::{IntoScript, map};

pub fn register(verbs: &mut Verbs) {
    verbs.add(
        "find(pattern, [options])",
        "Every place where a pattern stands with a ring of dead cells around its live ones, in any \
         orientation, and in any phase if it is periodic. Each is a map of its top left `x` and \
         `y`, its `orientation` and its `phase`, in reading order. `options` may give an \
         `orientation`, a `phase`, arrays of those, and an `area` such as `selection()` gives.",
        |context: &Context, pattern: Pattern, options: Option<FindOptions>| {
            Ok(Vec::from_iter(matches(context, &pattern, options)?.iter()))
        },
    );
    verbs.add(
        "matchedCells(pattern, [options])",
        "The live cells of all the matches of `find`, as a pattern that is shifted to their place.",
        |context: &Context, pattern: Pattern, options: Option<FindOptions>| {
            let found = matches(context, &pattern, options)?;
            let cells = context.analyze(|resources, task| found.cells(resources, task))?;
            Ok(Pattern { cells, ..Pattern::default() })
        },
    );
    verbs.add(
        "replaceAll(old, new, [options])",
        "Replaces each match of `find(old, options)` with `new`, advanced and turned alike, as one \
         step, and gives how many. The two lie by their offsets, as for `+`. If a replacement \
         does not fit, that is an error, and nothing changes.",
        |context: &Context, old: Pattern, new: Pattern, options: Option<FindOptions>| {
            let (position, options) = (context.present()?, options.unwrap_or_default());
            let [old, new] = [old, new].map(|pattern| pattern.cells_under(&position.rule));
            let (count, cells) = context.analyze(|resources, task| {
                let found = find(&position, &old, &options, resources, task)?;
                found.replaced(&position, &new, resources, task).map(|it| (found.count(), it))
            })?;
            context.game()?.change_cells(&cells)?;
            Ok(count as i64)
        },
    );
}

fn matches(
    context: &Context,
    pattern: &Pattern,
    options: Option<FindOptions>,
) -> ScriptResult<Matches> {
    let (position, options) = (context.present()?, options.unwrap_or_default());
    let wanted = pattern.cells_under(&position.rule);
    context.analyze(|resources, task| find(&position, &wanted, &options, resources, task))
}

impl FromScript for Orientation {
    const TYPE: &'static str = "string";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        Ok(Self::named(&String::from_script(value, argument)?)?)
    }
}

impl FromScript for FindOptions {
    const TYPE: &'static str = "map";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let options = ScriptOptions::new(value, &["orientation", "phase", "area"], argument)?;
        let phases = options.get::<OneOrMany<Count>>("phase")?.map(|OneOrMany(phases)| {
            phases.iter().map(|phase| u64::try_from(phase).unwrap_or(u64::MAX)).collect()
        });
        let within = |value: Dynamic| {
            let sides = ScriptOptions::new(value, &["x", "y", "width", "height"], argument)?;
            let corner = sides.get::<i64>("x")?.zip(sides.get::<i64>("y")?);
            let size = sides.get::<Count>("width")?.zip(sides.get::<Count>("height")?);
            let ((x, y), (width, height)) =
                corner.zip(size).ok_or("an area has an x, a y, a width and a height")?;
            ScriptResult::Ok(area(x, y, &width, &height)?.ok_or("the area to search is empty")?)
        };
        Ok(Self {
            orientations: options.get("orientation")?.map(|OneOrMany(all)| all),
            phases,
            area: options.get::<Dynamic>("area")?.map(within).transpose()?,
        })
    }
}

impl IntoScript for Match {
    const TYPE: &'static str = "map";

    fn into_script(self) -> Dynamic {
        let Self { x, y, orientation, phase } = self;
        let (orientation, phase) = (orientation.into(), (phase as i64).into());
        map([("x", x.into()), ("y", y.into()), ("orientation", orientation), ("phase", phase)])
            .into()
    }
}
