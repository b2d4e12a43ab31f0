//! Verbs for running, speed, the view and themes. Without a screen they work on one that nobody
//! sees.

use crate::pattern::{Count, Point};
use crate::script::embedding::error::ScriptResult;
use crate::script::embedding::registry::Verbs;
use crate::script::embedding::values::{IntoScript, map};
use crate::script::runtime::Runtime;
use crate::script::verbs::definitions::themes::Recipe;
use crate::session::{Speed, Switch, Zoom};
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
        |runtime: &Runtime| {
            drop(runtime.game()?);
            runtime.view_state(|view_state| view_state.is_running = true);
            Ok(())
        },
    );
    verbs.add("stop()", "Pauses it.", |runtime: &Runtime| {
        runtime.change_view_state(|view_state| view_state.is_running = false)
    });
    verbs.add("isRunning()", "Whether it is running.", |runtime: &Runtime| {
        Ok(runtime.view_state(|view_state| view_state.is_running))
    });
    verbs.add("speed()", "The generations a second, or `()` for flat out.", |runtime: &Runtime| {
        Ok(runtime.view_state(|view_state| view_state.speed.rate()))
    });
    verbs.add(
        "setSpeed([rate])",
        "Sets the generations a second, rounded down to a power of two. Without a rate, flat out.",
        |runtime: &Runtime, rate: Option<Count>| {
            runtime.change_view_state(|view_state| {
                view_state.speed = rate.as_ref().map_or(Speed::FlatOut, Speed::at_most)
            })
        },
    );
    verbs.add(
        "faster()",
        "Doubles the speed. On a finite board, flat out comes after 16384.",
        |runtime: &Runtime| {
            runtime.change_view_state(|view_state| {
                view_state.speed = view_state.speed.faster(&view_state.board)
            })
        },
    );
    verbs.add("slower()", "Halves it, down to one generation a second.", |runtime: &Runtime| {
        runtime.change_view_state(|view_state| view_state.speed = view_state.speed.slower())
    });
    verbs.add(
        "populationSamples()",
        "What the plot shows, as `[generation, population]` pairs. A fast run is not sampled at \
         every generation.",
        |runtime: &Runtime| {
            let samples = runtime
                .host()
                .screen()
                .map(|screen| screen.population_samples())
                .unwrap_or_default();
            Ok(samples
                .into_iter()
                .map(|(generation, population)| vec![generation, population])
                .collect::<Vec<_>>())
        },
    );
}

fn register_view(verbs: &mut Verbs) {
    verbs.group("The view");
    verbs.add("cursor()", "The cursor's cell, as a map with `x` and `y`.", |runtime: &Runtime| {
        let Point { x, y } = runtime.view_state(|view_state| view_state.cursor);
        Ok(map([("x", x.into_script()), ("y", y.into_script())]))
    });
    verbs.add(
        "setCursor(x, y)",
        "Moves the cursor, and the view if need be.",
        |runtime: &Runtime, x: i64, y: i64| {
            let point = Point::new(x, y);
            runtime.change_view_state(|view_state| {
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
         braille, and each level beyond halves the picture.",
        |runtime: &Runtime| Ok(i64::from(runtime.view_state(|view_state| view_state.view.zoom.0))),
    );
    verbs.add(
        "setZoom(level)",
        "Goes to such a level, about the cursor.",
        |runtime: &Runtime, level: i64| {
            let level = level.clamp(0, Zoom::FURTHEST.0.into()) as i32;
            runtime.change_view_state(|view_state| {
                view_state.zoom_by(level - view_state.view.zoom.0 as i32)
            })
        },
    );
    verbs.add(
        "fitView()",
        "Shows the whole of a finite board. If that is shown already, or the board is endless, it \
         shows the whole pattern.",
        |runtime: &Runtime| {
            let bounds = runtime.game()?.bounds();
            runtime.change_view_state(|view_state| view_state.fit(bounds.as_ref()))
        },
    );
    verbs.add(
        "fitView(x, y, width, height)",
        "Shows a rectangle, unless each cell of a finite board is shown already.",
        |runtime: &Runtime, x: i64, y: i64, width: Count, height: Count| {
            let area = super::cells::area(x, y, &width, &height)?;
            area.inspect(|&area| runtime.view_state(|view_state| view_state.show(&area.into())));
            Ok(())
        },
    );
    verbs.add(
        "viewOption(name)",
        "Whether one of `\"grid\"`, `\"counts\"` (of neighbors), `\"follow\"`, `\"plot\"` and \
         `\"ascii\"` is on.",
        |runtime: &Runtime, name: String| {
            switch(&name).map(|switch| runtime.view_state(|view_state| view_state.is_on(switch)))
        },
    );
    verbs.add(
        "setViewOption(name, on)",
        "Turns one on or off.",
        |runtime: &Runtime, name: String, on: bool| {
            switch(&name).map(|switch| runtime.view_state(|view_state| view_state.turn(switch, on)))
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
        |runtime: &Runtime, name: String, recipe: Recipe| {
            runtime.definitions().screen.themes.define(name, recipe, runtime.is_loading());
            Ok(())
        },
    );
    verbs.add(
        "setTheme(name)",
        "Changes the colors of the screen and of pictures.",
        |runtime: &Runtime, name: String| {
            let (old, new) = (runtime.find_theme(None)?, runtime.find_theme(Some(&name))?);
            runtime.view_state(|view_state| {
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
        |runtime: &Runtime, setting: String| make_default(runtime, &setting),
    );
    verbs.add("theme()", "The name of the theme in use.", |runtime: &Runtime| {
        Ok(runtime.find_theme(None)?.name)
    });
    verbs.add("themes()", "The names of all the themes.", |runtime: &Runtime| {
        Ok(runtime.definitions().screen.themes.names())
    });
}

/// Stores one of the view's preferences for later starts. Without a screen it does nothing.
fn make_default(runtime: &Runtime, name: &str) -> crate::script::embedding::error::ScriptResult {
    if runtime.host().screen().is_none() {
        return Ok(());
    }
    let value = runtime.document().preferences().remove(name);
    let value = value.filter(|_| settings::NAMES.contains(&name)).ok_or_else(|| {
        format!("\"{name}\" is not one of the settings: {}", settings::NAMES.join(", "))
    })?;
    // The change itself has worked, and keeping it is only a convenience.
    if let Err(error) = settings::store(&runtime.folders().sessions(), name, &value) {
        runtime.host().warn(&format!("The setting cannot be kept for next time: {error}"));
    }
    Ok(())
}
