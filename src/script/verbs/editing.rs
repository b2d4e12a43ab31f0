//! Verbs for what the user holds over the board: the pen, the selection and a stamp.

use super::arguments::CellState;
use super::cells::area;
use super::context::{Context, into_failure};
use super::patterns::Pattern;
use super::registry::Verbs;
use super::stamps::{change_stamp, drop_stamp, hang_stamp, replace_area, stamp_text};
use crate::game::capture;
use crate::pattern::{Cells, Count, Point, Rect, Transform};
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::exception::until_exit;
use crate::script::embedding::values::{IntoScript, map};
use crate::session::{Selection, Stamp};
use crate::sys::write_atomically;
use crate::workspace::{Hook, HookAction};

/// Terminals drop or choke on more than about this much in one escape sequence.
const MAX_COPIED_BYTES: usize = 700_000;
/// In base64 this is 20 KB, which can be the limit of xterm.
const MAX_SURELY_COPIED_BYTES: usize = 15_000;

pub fn register(verbs: &mut Verbs) {
    verbs.group("Editing on screen");
    verbs.add("pen()", "The state that a click or a stroke draws.", |context: &Context| {
        Ok(i64::from(context.view_state(|view_state| view_state.pen)))
    });
    verbs.add("setPen(state)", "Chooses that state.", |context: &Context, CellState(state)| {
        let states = context.game()?.rule().states();
        if u16::from(state) >= states {
            return Err(format!(
                "the rule has no state {state}: its states are 0 to {}",
                states - 1
            )
            .into());
        }
        context.change_view_state(|view_state| view_state.pen = state)
    });
    verbs.add(
        "selection()",
        "The selection, as a map like that of `bounds`, or `()`. It may reach across the seam of \
         a torus.",
        |context: &Context| {
            Ok(context
                .view_state(|view_state| view_state.selection)
                .map(|selection| selection.area())
                .map(|area| {
                    let size = |length: u64| Count::from(length).into_script();
                    map([
                        ("x", area.min.x.into()),
                        ("y", area.min.y.into()),
                        ("width", size(area.width())),
                        ("height", size(area.height())),
                    ])
                }))
        },
    );
    verbs.add(
        "select(x, y, width, height)",
        "Selects a rectangle.",
        |context: &Context, x: i64, y: i64, width: Count, height: Count| {
            let selection = area(x, y, &width, &height)?
                .map(|area| Selection { anchor: area.min, head: area.max });
            context.change_view_state(|view_state| view_state.selection = selection)
        },
    );
    verbs.add("deselect()", "Selects nothing.", |context: &Context| {
        context.change_view_state(|view_state| view_state.selection = None)
    });
    verbs.add(
        "transformArea(x, y, width, height, how)",
        "Turns a rectangle about its middle with `\"rotate\"`, or mirrors it with `\"flipX\"` or \
         `\"flipY\"`. If it is the selection, that follows.",
        |context: &Context, x: i64, y: i64, width: Count, height: Count, how: String| {
            let transform = match how.as_str() {
                "rotate" => Transform::Rotate,
                "flipX" => Transform::FlipX,
                "flipY" => Transform::FlipY,
                _ => {
                    return Err(format!(
                        "there is no transform \"{how}\"; there are rotate, flipX and flipY"
                    )
                    .into());
                }
            };
            area(x, y, &width, &height)?
                .map_or(Ok(()), |area| transform_area(context, area, transform))
        },
    );
    register_stamps(verbs);
    register_clipboard(verbs);
    super::overlays::register(verbs);
    register_clicks(verbs);
}

fn transform_area(context: &Context, area: Rect, transform: Transform) -> ScriptResult {
    let position = context.game()?.position().clone();
    // Rounding towards zero brings a rectangle back to its place after two quarter turns.
    let excess = if transform == Transform::Rotate {
        (i128::from(area.width()) - i128::from(area.height())) / 2
    } else {
        0
    } as i64;
    let corners = Cells::from_iter([(area.min, 1), (area.max, 1)]).transformed(transform);
    let moved = || {
        let (from, to) = (corners.rect()?.min, area.min.offset(excess, -excess));
        let shift =
            |cells: &Cells| cells.shifted(to.x.checked_sub(from.x)?, to.y.checked_sub(from.y)?);
        let cells = capture(&position.cells, area, &position.board).transformed(transform);
        Some((shift(&cells)?, shift(&corners)?.rect()?))
    };
    let (cells, new_area) = moved().ok_or("the rectangle would reach past 64-bit coordinates")?;
    replace_area(context, area, cells)?;
    context.view_state(|view_state| {
        if view_state.selection.is_some_and(|selection| selection.area() == area) {
            view_state.selection = Some(Selection { anchor: new_area.min, head: new_area.max });
        }
    });
    Ok(())
}

fn register_stamps(verbs: &mut Verbs) {
    verbs.add(
        "stamp(pattern)",
        "Hangs a pattern from the cursor by its top left corner, until the user drops it or \
         presses Esc.",
        |context: &Context, pattern: Pattern| {
            hang_stamp(context, &pattern.cells_under(&context.rule()?))
        },
    );
    verbs.add(
        "stampSelection()",
        "Makes a stamp of the selection, whose cells leave their old place when it is dropped.",
        |context: &Context| {
            let area = context
                .view_state(|view_state| view_state.selection)
                .ok_or("nothing is selected")?
                .area();
            let position = context.game()?.position().clone();
            let cells = capture(&position.cells, area, &position.board);
            let corner = cells.rect().ok_or("the selection has no live cells")?.min;
            hang_stamp(context, &cells)?;
            context.change_view_state(|view_state| {
                view_state.stamp =
                    view_state.stamp.take().map(|stamp| Stamp { source: Some(area), ..stamp });
                view_state.go_to(position.board.resolve(corner).unwrap_or(corner));
            })
        },
    );
    verbs.add(
        "hangingStamp()",
        "The pattern that hangs from the cursor, or `()`.",
        |context: &Context| {
            Ok(context
                .view_state(|view_state| view_state.stamp.clone())
                .map(|stamp| Pattern::new(stamp.cells)))
        },
    );
    verbs.add(
        "stampCorner()",
        "Where its top left would land, as a map with `x` and `y`, or `()`.",
        |context: &Context| {
            let (stamp, cursor) = context.view_state(|it| (it.stamp.clone(), it.cursor));
            let area = stamp.and_then(|stamp| stamp.cells.rect());
            let corner = area.map(|area| cursor.offset(area.min.x, area.min.y));
            Ok(corner.map(|Point { x, y }| map([("x", x.into()), ("y", y.into())])))
        },
    );
    verbs.add(
        "changeStamp(pattern)",
        "Puts another pattern in its place, such as the same one turned. If the pattern has \
         evolved or been shifted away from (0, 0), the stamp moves by as much.",
        |context: &Context, pattern: Pattern| {
            if pattern.cells.is_empty() {
                return Err("that would leave the stamp with no cells".into());
            }
            change_stamp(context, &pattern.cells_under(&context.rule()?))
        },
    );
    verbs.add("dropStamp()", "Places the stamp at the cursor.", |context: &Context| {
        drop_stamp(context, context.view_state(|view_state| view_state.cursor))
    });
    verbs.add("lastStamp()", "The pattern that was dropped last, or `()`.", |context: &Context| {
        Ok(context.view_state(|view_state| view_state.last_stamp.clone()).map(Pattern::new))
    });
}

/// A terminal can be given text for the clipboard but not asked for it, so the last text copied
/// is also kept in a file, where every copy of foxlife finds it.
fn register_clipboard(verbs: &mut Verbs) {
    const FILE: &str = "clipboard.txt";
    verbs.add(
        "copyText(text)",
        "Puts text on the system clipboard, over SSH too.",
        |context: &Context, text: String| {
            let folder = context.folders().sessions();
            let mut is_shared = false;
            if let Some(screen) = context.host().screen() {
                match text.len() <= MAX_COPIED_BYTES {
                    true => screen.copy(&text),
                    false => context.host().warn(
                        "That is too large for the system clipboard, but foxlife can paste it",
                    ),
                }
                if (MAX_SURELY_COPIED_BYTES..=MAX_COPIED_BYTES).contains(&text.len()) {
                    context
                        .host()
                        .warn("The terminal may refuse so much, but foxlife can paste it");
                }
                let write =
                    |()| write_atomically(&folder.join(FILE), |out| out.write_all(text.as_bytes()));
                is_shared = std::fs::create_dir_all(&folder).and_then(write).is_ok();
            }
            context.document().handle.games.set_clipboard((!is_shared).then(|| text.into()));
            Ok(())
        },
    );
    verbs.add(
        "copiedText()",
        "What was copied last in any copy of foxlife, or `()`.",
        |context: &Context| {
            let own = context.document().handle.games.clipboard().map(|text| text.to_string());
            Ok(own
                .or_else(|| std::fs::read_to_string(context.folders().sessions().join(FILE)).ok()))
        },
    );
    verbs.add(
        "pasteText(text)",
        "Does what pasting into the terminal does: makes a stamp, or says that the text is no \
         pattern.",
        |context: &Context, text: String| stamp_text(context, &text),
    );
}

fn register_clicks(verbs: &mut Verbs) {
    verbs.add(
        "onClick(closure)",
        "Calls `|x, y|` for a click on a cell, in place of drawing. If it gives false, the click \
         goes on to an earlier hook, or toggles the cell. `clearHooks` removes it.",
        |context: &Context, callback: Callback| {
            let weak = context.downgrade();
            let action = HookAction::OnClick(Box::new(move |cell: Point| {
                let answer = callback
                    .call(&weak.upgrade()?.interpreter, &mut [cell.x.into(), cell.y.into()]);
                Ok(until_exit(answer).map_err(into_failure)?.as_bool() != Ok(false))
            }));
            context.document().hooks.add(Hook { action, is_from_startup: context.is_loading() });
            Ok(())
        },
    );
}
