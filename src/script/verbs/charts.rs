//! Verbs that draw charts: in a window, as text, or as a picture.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use rhai::{Array, Dynamic, Map};

use super::arguments::{Argument, AsText, FromScript};
use super::context::Context;
use super::options::ScriptOptions;
use super::registry::Verbs;
use crate::chart::{
    self, Bins, Chart, ChartData, DEFAULT_PICTURE_SIZE, MAX_BINS, MAX_MAGNITUDE, PICTURE_SIDES,
    Series,
};
use crate::pattern::FileError;
use crate::script::embedding::exception::ScriptResult;
use crate::sys::{counted, excerpt, write_atomically};

const COMMON_OPTIONS: [&str; 6] = ["title", "xLabel", "yLabel", "file", "width", "height"];

pub fn register(verbs: &mut Verbs) {
    verbs.add(
        "plot(xs, ys, [options])",
        "Draws `ys` against `xs` in a window, or without a screen as text. For several series, `ys` \
         is a map from names to arrays, or an array of arrays. The options are `title`, `xLabel`, \
         `yLabel`, `names` for the legend, `points: true` for no lines, and `file` for a PNG \
         instead, with its `width` and `height`.",
        |context: &Context, xs: Coordinates, ys: NamedColumns, options: Option<ChartOptions>| {
            let options = options.unwrap_or_default();
            let data = ChartData::Series(series(&xs, ys, &options)?);
            show(context, data, ["x", "y"], options)
        },
    );
    verbs.add(
        "histogram(values, [options])",
        "Draws how many of the values fall in each range. The options are the labels and the file \
         of `plot`, and the number of `bins`.",
        |context: &Context, Coordinates(values), options: Option<ChartOptions>| {
            let (values, options) =
                (Vec::from_iter(values.into_iter().flatten()), options.unwrap_or_default());
            if values.is_empty() {
                return Err("histogram: there are no values to count".into());
            }
            let data = ChartData::Histogram(Bins::of(&values, options.bins));
            show(context, data, ["value", "count"], options)
        },
    );
}

fn series(
    Coordinates(xs): &Coordinates,
    NamedColumns(mut columns): NamedColumns,
    options: &ChartOptions,
) -> ScriptResult<Vec<Series>> {
    if let Some(names) = &options.names {
        if names.len() != columns.len() {
            let (names, count) = (counted(names.len() as u64, "name"), columns.len());
            return Err(format!("plot: {names} cannot go with {count} series").into());
        }
        columns.iter_mut().zip(names).for_each(|(column, AsText(name))| column.0.clone_from(name));
    }
    let one = |(name, Coordinates(ys)): (String, Coordinates)| {
        if ys.len() != xs.len() {
            let which =
                if name.is_empty() { "ys".into() } else { format!("\"{}\"", excerpt(&name)) };
            let (xs, ys) = (counted(xs.len() as u64, "value"), ys.len());
            return Err(format!("plot: xs has {xs}, but {which} has {ys}").into());
        }
        let points: Vec<_> = xs.iter().zip(ys).map(|(x, y)| x.zip(y)).collect();
        let joined = points.chunk_by(|a, b| !options.has_no_lines && a.is_some() && b.is_some());
        let stretches = joined.filter_map(|stretch| stretch.iter().copied().collect()).collect();
        Ok(Series { name, stretches })
    };
    let series = columns.into_iter().map(one).collect::<ScriptResult<Vec<_>>>()?;
    match series.iter().all(|series| series.stretches.is_empty()) {
        true => Err("plot: there are no points to draw".into()),
        false => Ok(series),
    }
}

fn show(
    context: &Context,
    data: ChartData,
    [usual_x, usual_y]: [&str; 2],
    options: ChartOptions,
) -> ScriptResult {
    let text = |given: Option<AsText>, usual: &str| given.map_or(usual.into(), |AsText(text)| text);
    let chart = Chart {
        title: text(options.title, ""),
        x_label: text(options.x_label, usual_x),
        y_label: text(options.y_label, usual_y),
        data,
    };
    let Some(path) = options.file else {
        match context.host().screen() {
            Some(screen) => screen.show_chart(chart),
            None => context.host().print(&chart::to_text(&chart)),
        }
        return Ok(());
    };
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(FileError::new(&path, "a chart is saved as PNG; end the name with .png").into());
    }
    let (width, height) = DEFAULT_PICTURE_SIZE;
    let size = (options.width.unwrap_or(width), options.height.unwrap_or(height));
    context.analyze(|_, task| {
        write_atomically(&path, |file| chart::write_png(&chart, size, task, file))
            .map_err(|error| FileError::io(&path, "write", &error))
    })
}

/// Numbers, with `None` where one is missing.
struct Coordinates(Vec<Option<f64>>);

/// The values of each series, with its name.
struct NamedColumns(Vec<(String, Coordinates)>);

#[derive(Default)]
struct ChartOptions {
    title: Option<AsText>,
    x_label: Option<AsText>,
    y_label: Option<AsText>,
    file: Option<PathBuf>,
    width: Option<u32>,
    height: Option<u32>,
    names: Option<Vec<AsText>>,
    has_no_lines: bool,
    bins: Option<usize>,
}

impl FromScript for Coordinates {
    const TYPE: &'static str = "array";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let coordinate = |(index, item): (usize, Dynamic)| {
            let item = item.flatten();
            let text = item.as_immutable_string_ref().ok().map(|text| text.clone());
            // A count that is past 64 bits comes as its digits.
            let count = text.as_ref().filter(|text| text.len() > 18).and_then(|it| it.parse().ok());
            match item.as_float().ok().or(item.as_int().ok().map(|it| it as f64)).or(count) {
                Some(number) if number.abs() <= MAX_MAGNITUDE => Ok(Some(number)),
                Some(number) if number.is_nan() => Ok(None),
                None if item.is_unit() || text.is_some_and(|text| text.is_empty()) => Ok(None),
                number => {
                    let name = &format!("{}[{index}]", argument.name);
                    let wanted = if number.is_some() { "within 1e300 of 0" } else { "a number" };
                    Argument { name, ..*argument }.refuse(&item, wanted)
                }
            }
        };
        let items = argument.cast::<Array>(value, "an array of numbers")?.into_iter();
        items.enumerate().map(coordinate).collect::<ScriptResult<_>>().map(Self)
    }
}

impl FromScript for NamedColumns {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let is_nested =
            value.as_array_ref().is_ok_and(|it| it.first().is_some_and(Dynamic::is_array));
        let columns: Vec<(String, Dynamic)> = if value.is_map() {
            let fields = Map::from_script(value, argument)?.into_iter();
            fields.map(|(name, values)| (name.into(), values)).collect()
        } else if is_nested {
            let numbered = (1..).zip(Array::from_script(value, argument)?);
            numbered.map(|(number, values)| (format!("series {number}"), values)).collect()
        } else {
            return Ok(Self(vec![(String::new(), Coordinates::from_script(value, argument)?)]));
        };
        let column = |(name, values): (String, Dynamic)| {
            let values =
                Coordinates::from_script(values.flatten(), &Argument { name: &name, ..*argument })?;
            Ok((name, values))
        };
        columns.into_iter().map(column).collect::<ScriptResult<_>>().map(Self)
    }
}

impl FromScript for ChartOptions {
    const TYPE: &'static str = "map";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let own: &[&str] = if argument.verb == "plot" { &["names", "points"] } else { &["bins"] };
        let options = ScriptOptions::new(value, &[&COMMON_OPTIONS, own].concat(), argument)?;
        let within = |name: &str, range: RangeInclusive<u32>| {
            let checked = |number: i64| match u32::try_from(number) {
                Ok(number) if range.contains(&number) => Ok(number),
                _ => Argument { name, ..*argument }
                    .refuse(&number.into(), &format!("from {} to {}", range.start(), range.end())),
            };
            options.get(name)?.map(checked).transpose()
        };
        Ok(Self {
            title: options.get("title")?,
            x_label: options.get("xLabel")?,
            y_label: options.get("yLabel")?,
            file: options.get("file")?,
            width: within("width", PICTURE_SIDES)?,
            height: within("height", PICTURE_SIDES)?,
            names: options.get("names")?,
            has_no_lines: options.get("points")?.unwrap_or(false),
            bins: within("bins", 1..=MAX_BINS as u32)?.map(|bins| bins as usize),
        })
    }
}
