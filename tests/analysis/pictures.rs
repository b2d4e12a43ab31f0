//! `foxlife render` and `exportPicture`, with Pillow as the reader.

use serde_json::{Value, json};

use crate::common::{Ran, Sandbox, python_with};
use crate::words;

/// Prints each frame as rows of `.` for the top left pixel's color and `O` for any other.
const READER: &str = "
import json, sys
from PIL import Image, ImageSequence
image = Image.open(sys.argv[1])
frames = [frame.convert('RGB') for frame in ImageSequence.Iterator(image)]
def rows(frame):
    dab = lambda x, y: '.' if frame.getpixel((x, y)) == frame.getpixel((0, 0)) else 'O'
    return [''.join(dab(x, y) for x in range(frame.width)) for y in range(frame.height)]
print(json.dumps({
    'format': image.format, 'loop': image.info.get('loop'), 'delay': image.info.get('duration'),
    'background': frames[0].getpixel((0, 0)), 'frames': [rows(frame) for frame in frames],
}))
";

fn read(sandbox: &Sandbox, name: &str) -> Option<Value> {
    let mut python = python_with("PIL")?;
    let ran = Ran::from(python.args(["-c", READER]).arg(sandbox.path(name)).output().unwrap());
    Some(ran.success().parse().unwrap())
}

fn render(name: &str, options: &str) -> Option<Value> {
    let sandbox = Sandbox::new();
    sandbox.write("blinker.cells", "!\n.....\n.....\n.OOO.\n");
    sandbox.run(&words(&format!("render {options} --out {name} --cell-size 1"))).success();
    read(&sandbox, name)
}

const LYING: [&str; 5] = [".....", ".....", ".OOO.", ".....", "....."];
const STANDING: [&str; 5] = [".....", "..O..", "..O..", "..O..", "....."];

#[test]
fn a_png_shows_the_board_at_the_generation_asked_for_in_the_themes_colors() {
    let Some(picture) = render("a.png", "blinker.cells --board bounded:5x5 --gens 1") else {
        return;
    };
    assert_eq!([&picture["format"], &picture["frames"]], [&json!("PNG"), &json!([STANDING])]);
    assert_eq!(picture["background"], json!([0, 0, 170]));
    let white = render("a.png", "blinker --theme tutorial").unwrap();
    assert_eq!(white["background"], json!([255, 255, 255]));
}

#[test]
fn a_gif_has_a_frame_for_each_generation_or_else_loops_over_one_period() {
    let Some(film) = render("a.gif", "blinker.cells --board bounded:5x5 --gens 3 --fps 4") else {
        return;
    };
    let facts = ["format", "loop", "delay", "frames"].map(|key| &film[key]);
    assert_eq!(json!(facts), json!(["GIF", 0, 250, [LYING, STANDING, LYING]]));
    let frames = |options| render("a.gif", options).unwrap()["frames"].as_array().unwrap().clone();
    let (once, longer) = (frames("pentadecathlon"), frames("pentadecathlon --gens 16"));
    assert_eq!((&once[..], &once[0]), (&longer[..15], &longer[15]));
    assert_eq!(frames("block --gens 4").len(), 4);
}

#[test]
fn a_script_exports_in_its_theme_and_leaves_the_game_alone() {
    let sandbox = Sandbox::new();
    let code = r#"setBoard("bounded:5x5"); place("3o!", 1, 2); setTheme("amber");
        exportPicture("a.png"); exportPicture("loop.gif", ()); exportPicture("five.gif", "5");
        print(generation());"#;
    assert_eq!(sandbox.prints(code), "0");
    let Some(picture) = read(&sandbox, "a.png") else { return };
    assert_eq!(picture["background"], json!([0, 0, 0]));
    let length = |name| read(&sandbox, name).unwrap()["frames"].as_array().unwrap().len();
    assert_eq!([length("loop.gif"), length("five.gif")], [2, 5]);
}

#[test]
fn the_population_can_be_written_as_csv() {
    let sandbox = Sandbox::new();
    sandbox.run(&words("render r-pentomino --out r.csv --gens 4 --step 2")).success();
    assert_eq!(sandbox.read("r.csv"), "generation,population\n0,5\n2,7\n4,8\n");
}

#[test]
fn a_picture_that_cannot_be_made_is_refused_and_the_old_one_stays() {
    let sandbox = Sandbox::new();
    sandbox.write("old.gif", "old");
    for (options, status, cause) in [
        ("", 2, "--out"),
        ("--out a.jpg", 1, "a.jpg: cannot tell what to write"),
        ("--out nowhere/a.png", 1, "nowhere/a.png: cannot write it"),
        ("--out old.gif --gens 1e6", 1, "1000000 frames, and the limit is 10000"),
        ("--out old.gif --theme plaid", 1, "there is no theme \"plaid\""),
        ("--out old.gif --step 0", 1, "at least 1"),
        ("--out old.gif --gens 9000 --cell-size 100", 1, "pixels across"),
    ] {
        sandbox.run(&words(&format!("render glider {options}"))).failure(status, cause);
    }
    assert_eq!(sandbox.read("old.gif"), "old");
}

#[test]
fn an_area_shows_just_those_cells() {
    let Some(picture) = render("a.png", "blinker.cells --area -1,1,4,3") else { return };
    assert_eq!(picture["frames"], json!([["....", "..OO", "...."]]));
    let off_board = words("render gun --area 80,0,5,5 --out a.png");
    Sandbox::new().run(&off_board).failure(1, "off the board");
}

#[test]
fn an_svg_has_a_path_for_each_state_in_the_shape_of_its_theme() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "x = 4, y = 2, rule = 345/2/4\n2A.B$.B!");
    let svg = |options: &str| {
        sandbox
            .run(&words(&format!(
                "render a.rle --out a.svg --area 0,0,4,2 --cell-size 10{options}"
            )))
            .success();
        sandbox.read("a.svg").replace('\n', "")
    };
    let squares = svg("");
    assert!(squares.contains(r#"width="40" height="20" viewBox="0 0 4 2""#), "{squares}");
    assert!(
        squares.contains(r#"d="M0 0h2v1h-2z""#)
            && squares.contains(r#"d="M3 0h1v1h-1zM1 1h1v1h-1z""#),
        "{squares}"
    );
    let circles = svg(" --theme tutorial");
    assert_eq!((circles.matches(".5a").count(), circles.contains("M0 2h4")), (4, true));
}
