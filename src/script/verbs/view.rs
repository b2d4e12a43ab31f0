//! Verbs for running, speed, the view and themes. Without a screen they work on one that nobody
//! sees.

use super::arguments::{Argument, FromScript};
use super::context::Context;
use super::definitions::themes::ThemeDefinition;
use super::registry::Verbs;
use crate::pattern::{Count, Point};
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::{IntoScript, map};
use crate::session::{Speed, Switch, Zoom};
use crate::theme::{CellShape, Color, MAX_AGE_COLORS, Part};
use crate::ui_model::PlotSample;
use crate::workspace::settings;

pub fn register(verbs: &mut Verbs) {
    register_running(verbs);
    register_view(verbs);
    register_themes(verbs);
}

fn register_running(verbs: &mut Verbs) {
    verbs.group("Running on screen");
    verbs.add(
        "start()",
        "Sets the game running, from when the script ends or waits. Without a screen, use \
         `generate`.",
        |context: &Context| {
            drop(context.game()?);
            context.view_state(|view_state| view_state.is_running = true);
            Ok(())
        },
    );
    verbs.add("stop()", "Pauses it.", |context: &Context| {
        context.change_view_state(|view_state| view_state.is_running = false)
    });
    verbs.add("isRunning()", "Whether it is running.", |context: &Context| {
        Ok(context.view_state(|view_state| view_state.is_running))
    });
    verbs.add("speed()", "The generations a second, or `()` for flat out.", |context: &Context| {
        Ok(context.view_state(|view_state| view_state.speed.rate()))
    });
    verbs.add(
        "setSpeed([rate])",
        "Sets the generations a second, rounded down to a power of two. Without a rate, flat out.",
        |context: &Context, rate: Option<Count>| {
            context.change_view_state(|view_state| {
                view_state.speed = rate.as_ref().map_or(Speed::FlatOut, Speed::at_most)
            })
        },
    );
    verbs.add(
        "faster()",
        "Doubles the speed. On a finite board, flat out comes after 16384.",
        |context: &Context| {
            context.change_view_state(|view_state| {
                view_state.speed = view_state.speed.faster(&view_state.board)
            })
        },
    );
    verbs.add("slower()", "Halves it, down to one generation a second.", |context: &Context| {
        context.change_view_state(|view_state| view_state.speed = view_state.speed.slower())
    });
    verbs.add(
        "populationSamples()",
        "What the plot shows, as `[generation, population]` pairs. A fast run is not sampled at \
         every generation.",
        |context: &Context| {
            let pair = |sample: PlotSample| vec![sample.generation, sample.population];
            Ok(plot_samples(context).into_iter().map(pair).collect::<Vec<_>>())
        },
    );
    verbs.add(
        "stateSamples()",
        "For each of those samples, an array of how many cells were in each state. It is empty if \
         the plot was not showing each state then, and has `()` for the dead cells of an endless \
         board.",
        |context: &Context| {
            let samples = plot_samples(context).into_iter();
            Ok(samples.map(|sample| sample.state_counts).collect::<Vec<_>>())
        },
    );
}

fn register_view(verbs: &mut Verbs) {
    verbs.group("The view");
    verbs.add("cursor()", "The cursor's cell, as a map with `x` and `y`.", |context: &Context| {
        let Point { x, y } = context.view_state(|view_state| view_state.cursor);
        Ok(map([("x", x.into_script()), ("y", y.into_script())]))
    });
    verbs.add(
        "setCursor(x, y)",
        "Moves the cursor, and the view if need be.",
        |context: &Context, x: i64, y: i64| {
            let point = Point::new(x, y);
            context.change_view_state(|view_state| {
                view_state.go_to(
                    view_state
                        .board
                        .resolve(point)
                        .unwrap_or_else(|| view_state.board.area().nearest(point)),
                )
            })
        },
    );
    verbs.add(
        "zoom()",
        "How far out the view is: 0 has grid lines, 1 two columns a cell, 2 one, 3 half blocks, 4 \
         braille, and each level beyond halves the picture. In real pixels, a level shows about \
         the same cells.",
        |context: &Context| {
            Ok(i64::from(context.view_state(|view_state| view_state.view.level().0)))
        },
    );
    verbs.add(
        "viewSize()",
        "A map of the `columns` and `rows` of text that show the board, and the `legendRows` above \
         them, of which there are at most 2. Without a screen, all are 0.",
        |context: &Context| {
            let sizes = context.view_state(|state| {
                let (view, legend_rows) = (state.view, state.legend_rows);
                [("columns", view.columns), ("rows", view.rows), ("legendRows", legend_rows)]
            });
            Ok(map(sizes.map(|(name, size)| (name, i64::from(size).into_script()))))
        },
    );
    verbs.add(
        "setZoom(level)",
        "Goes to such a level, about the cursor.",
        |context: &Context, level: i64| {
            let level = level.clamp(0, Zoom::FURTHEST.0.into()) as i32;
            context.change_view_state(|view_state| {
                view_state.zoom_by(level - view_state.view.level().0 as i32)
            })
        },
    );
    verbs.add(
        "fitView()",
        "Shows the whole of a finite board. If that is shown already, or the board is endless, it \
         shows the whole pattern.",
        |context: &Context| {
            let bounds = context.game()?.bounds();
            context.change_view_state(|view_state| view_state.fit(bounds.as_ref()))
        },
    );
    verbs.add(
        "fitView(x, y, width, height)",
        "Shows a rectangle, unless each cell of a finite board is shown already.",
        |context: &Context, x: i64, y: i64, width: Count, height: Count| {
            let area = super::cells::area(x, y, &width, &height)?;
            area.inspect(|&area| context.view_state(|view_state| view_state.show(&area.into())));
            Ok(())
        },
    );
    verbs.add(
        "viewOption(name)",
        "Whether one of `\"grid\"`, `\"counts\"` (of neighbors), `\"follow\"`, `\"plot\"`, \
         `\"plotStates\"`, `\"legend\"`, `\"overview\"`, `\"pixels\"`, \
         `\"why\"` (the Why window) and \
         `\"ascii\"` is on.",
        |context: &Context, name: String| {
            switch(&name).map(|switch| context.view_state(|view_state| view_state.is_on(switch)))
        },
    );
    verbs.add(
        "setViewOption(name, on)",
        "Turns one on or off.",
        |context: &Context, name: String, on: bool| {
            switch(&name).map(|switch| context.view_state(|view_state| view_state.turn(switch, on)))
        },
    );
}

fn switch(name: &str) -> ScriptResult<Switch> {
    let found = Switch::ALL.iter().find(|(_, known)| *known == name).map(|(switch, _)| *switch);
    Ok(found.ok_or_else(|| {
        format!(
            "there is no view option \"{name}\"; there are {}",
            Switch::ALL.map(|(_, name)| name).join(", ")
        )
    })?)
}

fn register_themes(verbs: &mut Verbs) {
    verbs.group("Themes");
    verbs.add(
        "defineTheme(name, parts)",
        "Defines a theme from a map such as `#{ board: \"yellow on blue\" }`. What it leaves out \
         comes from its `base`, or from `foxpro`, whose script names every part.",
        |context: &Context, name: String, definition: ThemeDefinition| {
            context.definitions().screen.themes.define(name, definition, context.is_loading());
            Ok(())
        },
    );
    verbs.add(
        "setTheme(name)",
        "Changes the colors of the screen and of pictures.",
        |context: &Context, name: String| {
            let (old, new) = (context.find_theme(None)?, context.find_theme(Some(&name))?);
            context.view_state(|view_state| {
                view_state.theme = new.name;
                if new.grid || old.grid {
                    view_state.turn(Switch::Grid, new.grid);
                }
            });
            Ok(())
        },
    );
    verbs.add(
        "makeDefault(setting)",
        "Makes later starts of the screen begin with `\"theme\"`, `\"grid\"` or `\"ascii\"` as it \
         is now, unless their session says otherwise.",
        |context: &Context, setting: String| make_default(context, &setting),
    );
    verbs.add("theme()", "The name of the theme in use.", |context: &Context| {
        Ok(context.find_theme(None)?.name)
    });
    verbs.add("themes()", "The names of all the themes.", |context: &Context| {
        Ok(context.definitions().screen.themes.names())
    });
}

/// Stores one of the view's preferences for later starts. Without a screen it does nothing.
fn make_default(context: &Context, name: &str) -> ScriptResult {
    if context.host().screen().is_none() {
        return Ok(());
    }
    let value = context.document().preferences().remove(name);
    let value = value.filter(|_| settings::NAMES.contains(&name)).ok_or_else(|| {
        format!("\"{name}\" is not one of the settings: {}", settings::NAMES.join(", "))
    })?;
    // The change itself has worked, and keeping it is only a convenience.
    if let Err(error) = settings::store(&context.folders().sessions(), name, &value) {
        context.host().warn(&format!("The setting cannot be kept for next time: {error}"));
    }
    Ok(())
}

impl FromScript for ThemeDefinition {
    const TYPE: &'static str = "map";

    fn from_script(value: rhai::Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let mut definition = ThemeDefinition::default();
        for (name, value) in rhai::Map::from_script(value, argument)? {
            let argument = &Argument { name: &name, ..*argument };
            let text = || String::from_script(value.clone(), argument);
            match (name.as_str(), Part::named(&name)) {
                (_, Some(part)) => definition.inks.push((part, text()?.parse()?)),
                ("base", _) => definition.base = Some(text()?),
                ("ruled", _) => definition.is_ruled = Some(bool::from_script(value, argument)?),
                ("cells", _) if text()? == "blocks" => definition.shape = Some(CellShape::Block),
                ("cells", _) if text()? == "circles" => definition.shape = Some(CellShape::Circle),
                ("cells", _) => return argument.refuse(&value, "\"blocks\" or \"circles\""),
                ("states", _) => definition.states = Some(colors(value, argument)?),
                ("ages" | "trails", _)
                    if colors(value.clone(), argument)?.len() > MAX_AGE_COLORS =>
                {
                    return Err(format!("a theme's {name} may have {MAX_AGE_COLORS} colors").into());
                }
                ("ages", _) => definition.ages = Some(colors(value, argument)?),
                ("trails", _) => definition.trails = Some(colors(value, argument)?),
                _ => {
                    let parts = Part::names().collect::<Vec<_>>().join(", ");
                    return Err(format!(
                        "a theme has no \"{name}\"; it may have base, cells, ruled, states, ages, trails, {parts}"
                    )
                    .into());
                }
            }
        }
        Ok(definition)
    }
}

fn colors(value: rhai::Dynamic, argument: &Argument) -> ScriptResult<Vec<Color>> {
    let names = Vec::<String>::from_script(value, argument)?;
    Ok(names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?)
}

fn plot_samples(context: &Context) -> Vec<PlotSample> {
    context.host().screen().map(|screen| screen.population_samples()).unwrap_or_default()
}
