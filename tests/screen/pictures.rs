//! Importing a picture through its dialog, and previews in scripts' dialogs.

use crate::common::Sandbox;
use crate::{assert_value, empty_board};

const RAMP: &str = "P2 4 1 255 0 100 150 255 ";

#[test]
fn the_preview_follows_the_fields_and_open_gives_what_it_showed() {
    let sandbox = Sandbox::new();
    sandbox.write("ramp.pgm", RAMP);
    let mut screen = empty_board(&sandbox);
    screen.keys("<A-f>m").sees("Picture to import");
    screen.paste("ramp.pgm").keys("<Enter>").sees(" 2 cells");
    screen.keys("<Tab>70").sees(" 3 cells");
    screen.keys("0").sees("whole percentage");
    // Open refuses it too, and the dialog comes back with what was typed.
    screen.keys("<Enter>").sees("OK");
    screen.keys("<Enter>").sees("Threshold %");
    screen.keys("<Tab>70<A-i>").sees(" 1 cell,");
    screen.keys("<A-f>8").sees(" 4 cells");
    screen.keys("<Enter>").sees("Imported ramp.pgm: 4 cells");
    assert_value(&mut screen, "cells()", "[[6, 0], [7, 0], [6, 1], [7, 1]]");
    screen.keys("<C-s>").sees("Save the game as");
    screen.keys("<Enter>").sees("Saved ramp.");
    assert_eq!(sandbox.read("ramp.pgm"), RAMP);
}

#[test]
fn a_picture_that_is_opened_can_be_cancelled_or_stamped() {
    let sandbox = Sandbox::new();
    sandbox.write("ramp.pgm", RAMP);
    let mut screen = empty_board(&sandbox);
    screen.keys("<C-o>").sees("Game to restore");
    screen.paste("ramp.pgm").keys("<Enter>").sees(" 2 cells");
    screen.keys("<Esc>").loses("Import picture");
    screen.keys("<C-o>").sees("Game to restore");
    screen.paste("ramp.pgm").keys("<Enter>").sees(" 2 cells");
    screen.keys("<A-s>").sees("drops it");
    assert_value(screen.keys("<Enter>"), "cells()", "[[40, 12], [41, 12]]");
}

#[test]
fn a_preview_that_asks_or_never_ends_shows_its_error() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(140, 30, &["glider"]);
    for (body, error) in [("ask(1)", "cannot wait"), ("{ loop {} }", "was dropped")] {
        let code = format!("dialog(\"Mine\", [previewField(|values| {body})])");
        screen.keys(":").paste(&code).keys("<Enter>").sees(error);
        screen.keys("<Enter>").loses("Cancel");
        screen.leave_command_window();
    }
}
