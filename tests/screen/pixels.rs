//! Real pixels, on the screen and in the shell.

use std::collections::BTreeSet;

use crate::common::Sandbox;
use crate::graphics_terminal::{CHARACTER, Emulator, GraphicsTerminal, Rgb, SCREEN, decode_png};

const PROTOCOLS: [&str; 3] = ["kitty", "sixel", "iterm2"];
const WHITE: Rgb = [255; 3];
/// All but the status line.
const BOARD: usize = SCREEN.0 * (SCREEN.1 - 1);

fn render(sandbox: &Sandbox, graphics: &str, arguments: &str) -> std::process::Output {
    let arguments = Vec::from_iter(["render"].into_iter().chain(arguments.split(' ')));
    sandbox.command(&arguments).env("FOXLIFE_GRAPHICS", graphics).output().unwrap()
}

fn open(sandbox: &Sandbox, protocol: &'static str, arguments: &[&str]) -> GraphicsTerminal {
    let mut screen = GraphicsTerminal::open(sandbox, protocol, arguments);
    screen.until("the picture", |it, _| {
        it.covered() == BOARD && it.has_pixel_mouse == (protocol != "iterm2")
    });
    screen
}

#[test]
fn each_protocol_carries_the_pixels_of_the_png_file() {
    let sandbox = Sandbox::new();
    for states in [2, 3, 12, 200] {
        let game = format!(
            "--board torus:67x41 --rule B2/S3/{states} --random 30 --seed 1 --gens 9 --cell-size 5"
        );
        assert!(render(&sandbox, "", &format!("{game} --out a.png")).status.success());
        let expected = decode_png(&std::fs::read(sandbox.path("a.png")).unwrap());
        for protocol in PROTOCOLS {
            let mut emulator = Emulator::default();
            emulator.feed(
                str::from_utf8(&render(&sandbox, protocol, &format!("{game} --out -")).stdout)
                    .unwrap(),
            );
            let [picture] = &emulator.pictures[..] else {
                unreachable!("{protocol} gave no picture")
            };
            assert_eq!((picture[0].len(), picture.len()), (335, 205));
            // Sixel's colors are whole percentages.
            let levels = |rows: &[Vec<Rgb>]| rows.concat().into_flattened();
            let errors =
                levels(picture).into_iter().zip(levels(&expected)).map(|(a, b)| a.abs_diff(b));
            assert!(
                errors.max() <= Some((protocol == "sixel").into()),
                "{protocol}, {states} states"
            );
        }
    }
}

#[test]
fn without_graphics_the_shell_gets_text_and_an_unknown_protocol_is_an_error() {
    let sandbox = Sandbox::new();
    let text =
        String::from_utf8(render(&sandbox, "", "glider --board infinite --out -").stdout).unwrap();
    assert_eq!(text, "\n   ▀▄\n  ▀▀▀\n\n");
    let refused = render(&sandbox, "vga", "glider --out -");
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("kitty, sixel, iterm2 or none"));
}

#[test]
fn a_menu_lies_over_the_picture_and_nothing_is_left_at_the_end() {
    for protocol in PROTOCOLS {
        let sandbox = Sandbox::new();
        let mut screen = open(&sandbox, protocol, &["--board", "infinite"]);
        screen.terminal.keys("<A-v>");
        screen.until("the menu", |_, text| text.contains("Real pixels"));
        let (column, row) = screen.terminal.place_of("Real pixels");
        assert!(
            !screen.emulator.covers((column, row)) && screen.emulator.covers((0, row)),
            "{protocol}"
        );
        screen.terminal.click(0, 20);
        screen.until("the whole picture", |it, _| it.covered() == BOARD);

        screen.terminal.resize(60, 20);
        screen.until("a smaller picture", |it, _| it.covered() == 60 * 18);
        screen.terminal.keys("<C-q>");
        screen.until("an empty screen", |it, _| it.covered() == 0 && !it.has_pixel_mouse);
        assert_eq!(screen.terminal.ends(), 0);
    }
}

#[test]
fn a_click_draws_the_cell_under_it_be_that_a_square_a_hexagon_or_a_triangle() {
    // The share of its bounding box that the shape fills, in percent.
    for (rule, share) in [("B3/S23", 100..101), ("B2/S34H", 68..85), ("B4/S345L", 42..62)] {
        for protocol in ["kitty", "iterm2"] {
            let sandbox = Sandbox::new();
            let mut screen = open(&sandbox, protocol, &["--board", "infinite", "--rule", rule]);
            // The middle of a character, far from that of the screen.
            let (x, y) = (11 * CHARACTER.0 + 4, 3 * CHARACTER.1 + 8);
            screen.click(x, y);
            screen.until("the cell", |_, text| text.contains("Pop 1"));
            screen.terminal.keys("<Down><Down><Down>");
            let white = |it: &Emulator| {
                let near = (x - 30..x + 30).flat_map(|x| (y - 30..y + 30).map(move |y| (x, y)));
                Vec::from_iter(near.filter(|&(x, y)| it.pixel(x, y) == Some(WHITE)))
            };
            screen.until("the cursor to leave it", |it, _| !white(it).is_empty());
            let cell = white(&screen.emulator);
            // The pixel itself may be in the gap to the cell's right, or below it.
            assert!(
                [(x, y), (x - 1, y), (x, y - 1), (x - 1, y - 1)].iter().any(|it| cell.contains(it)),
                "{rule}"
            );
            let (columns, rows): (BTreeSet<_>, BTreeSet<_>) = cell.iter().copied().unzip();
            let filled = 100 * cell.len() / (columns.len() * rows.len());
            assert!(share.contains(&filled), "{rule} fills {filled}%");
        }
    }
}

#[test]
fn the_classic_board_is_text_until_the_user_asks_and_an_unchanged_picture_is_sent_once() {
    let sandbox = Sandbox::new();
    let mut screen =
        GraphicsTerminal::open(&sandbox, "kitty", &["block", "--board", "torus:80x24"]);
    screen.until("the modes", |it, _| it.has_pixel_mouse);
    screen.terminal.keys("n");
    screen.until("a step", |_, text| text.contains("Gen 1 ") && text.contains('█'));
    assert!(screen.emulator.pictures.is_empty());
    screen.terminal.keys("<A-v>r");
    screen.until("the picture", |it, _| it.covered() == BOARD);
    screen.terminal.keys("n");
    screen.until("a step", |_, text| text.contains("Gen 2 "));
    let sent = screen.emulator.pictures.len();
    screen.terminal.keys("n");
    screen.until("another", |_, text| text.contains("Gen 3 "));
    assert_eq!(screen.emulator.pictures.len(), sent);
}
