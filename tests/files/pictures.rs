//! Pictures as patterns, and PBM out.

use std::fs;

use crate::common::{Ran, Sandbox, python_with};

/// A glider with blank margins, 6 wide and 5 high, in every kind of picture that Pillow writes.
const PAINTER: &str = "
from PIL import Image
LIVE = [(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)]
def drawn(mode, dead, live):
    image = Image.new(mode, (6, 5), dead)
    for point in LIVE: image.putpixel(point, live)
    return image
gray, color = drawn('L', 200, 60), drawn('RGB', (255, 255, 0), (0, 0, 255))
for end in ['png', 'gif', 'bmp', 'pgm', 'JPG']: gray.save('gray.' + end, quality=100)
for end in ['png', 'gif', 'bmp', 'ppm']: color.save('color.' + end)
for end in ['png', 'bmp', 'pbm']: drawn('1', 1, 0).save('bits.' + end)
color.save('progressive.jpeg', quality=100, subsampling=0, progressive=True)
gray.convert('CMYK').save('cmyk.jpg', quality=100)
drawn('I;16', 40000, 20000).save('deep.png')
drawn('RGBA', (0, 0, 0, 0), (90, 0, 0, 255)).save('clear.png')
drawn('LA', (0, 40), (0, 220)).save('faint.png')
indexed = drawn('P', 1, 0)
indexed.putpalette([0, 0, 0, 9, 9, 9])
for end in ['png', 'gif']: indexed.save('indexed.' + end, transparency=1)
exif = Image.Exif()
exif[0x112] = 6
gray.rotate(90, expand=True).save('turned.jpg', quality=100, exif=exif)
";
const PLAIN_GLIDER: &str = "P1\n# a glider\n6 5\n000000\n001000\n000100\n011100\n000000\n";
const GLIDER: &str = "[[2, 1], [3, 2], [1, 3], [2, 3], [3, 3]]";

fn run(sandbox: &Sandbox, line: &str) -> Ran {
    sandbox.run(&Vec::from_iter(line.split(' ')))
}

/// The cells of a game that the command line opens.
fn cells(sandbox: &Sandbox, line: &str) -> String {
    sandbox.write("cells.rhai", "print(cells())");
    let ran = run(sandbox, &format!("convert {line} - --script cells.rhai"));
    ran.success();
    ran.stderr.trim_end().into()
}

fn python(sandbox: &Sandbox, code: &str) -> Option<String> {
    let output = python_with("PIL")?.args(["-c", code]).current_dir(sandbox.path("")).output();
    Some(Ran::from(output.unwrap()).success())
}

#[test]
fn every_kind_of_picture_reads_as_a_viewer_shows_it_and_is_refused_when_cut_off() {
    let (painted, sandbox) = (Sandbox::new(), Sandbox::new());
    let Some(_) = python(&painted, PAINTER) else { return };
    let files = Vec::from_iter(fs::read_dir(painted.path("")).unwrap().flatten());
    assert_eq!(files.len(), 20);
    for file in files {
        let (name, bytes) =
            (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap());
        sandbox.write(&name, &bytes);
        assert_eq!(cells(&sandbox, &format!("{name} --board torus:6x5")), GLIDER, "{name}");
        for length in [bytes.len() / 2, bytes.len() - 3] {
            sandbox.write(&name, &bytes[..length]);
            run(&sandbox, &format!("convert {name} -")).failure(1, "cut off");
        }
    }
}

#[test]
fn transparent_pixels_stay_dead_when_inverted_and_dithered() {
    let sandbox = Sandbox::new();
    let code = "from PIL import Image
Image.frombytes('LA', (4, 1), bytes([255, 0, 0, 0, 255, 255, 0, 255])).save('a.png')";
    let Some(_) = python(&sandbox, code) else { return };
    assert_eq!(cells(&sandbox, "a.png --threshold 100"), "[[3, 0]]");
    assert_eq!(cells(&sandbox, "a.png --invert --threshold 0"), "[[2, 0]]");
    assert_eq!(cells(&sandbox, "a.png --invert --dither"), "[[2, 0]]");
}

#[test]
fn the_threshold_inversion_and_size_are_the_same_in_the_shell_and_in_scripts() {
    let sandbox = Sandbox::new();
    sandbox.write("ramp.pgm", "P2 4 1 255 0 127 128 255 ");
    for (flags, options, expected) in [
        ("--threshold 50", "", "[[0, 0], [1, 0]]"),
        ("--threshold 20%", "threshold: 20", "[[0, 0]]"),
        ("--threshold 90", "threshold: \"90\"", "[[0, 0], [1, 0], [2, 0]]"),
        ("--invert", "invert: true", "[[2, 0], [3, 0]]"),
        ("--invert --threshold 90", "invert: true, threshold: 90", "[[3, 0]]"),
        ("--size 2", "size: 2", "[[0, 0]]"),
        (
            "--size 99x2 --threshold 9",
            "size: \"x2\", threshold: 9",
            "[[0, 0], [1, 0], [0, 1], [1, 1]]",
        ),
    ] {
        assert_eq!(cells(&sandbox, &format!("ramp.pgm {flags}")), expected, "{flags}");
        let code = format!(
            "let options = #{{ {options} }}; loadPicture(\"ramp.pgm\", options); print(cells());
             print(readPicture(\"ramp.pgm\").toPattern(options).cells())"
        );
        assert_eq!(sandbox.prints(&code), format!("{expected}\n{expected}"), "{options}");
    }
}

#[test]
fn dithering_makes_as_many_cells_as_the_gray_is_dark() {
    let sandbox = Sandbox::new();
    for (gray, expected) in [(255, 0), (191, 2500), (64, 7500), (0, 10_000)] {
        sandbox.write("gray.pgm", format!("P2 1 1 255 {gray} "));
        let report = sandbox.json(&["run", "gray.pgm", "--size", "100", "--dither", "--gens", "0"]);
        assert!(report["population"].as_i64().unwrap().abs_diff(expected) < 60, "{report}");
    }
}

#[test]
fn what_render_drew_reads_back_as_the_same_game() {
    let sandbox = Sandbox::new();
    let own = r#"defineRule("Forêt", 3, |cell| (cell.n + cell.state) % 3); setRule("Forêt");"#;
    for (setup, theme, side) in [
        (r#"newGame("infinite"); place("acorn", -70, 3); generate(9)"#, "foxpro", 1),
        (r#"newGame("klein:9x7"); randomFill(40, 1)"#, "tutorial", 1),
        (r#"newGame("torus:9x7"); randomFill(40, 1)"#, "tutorial", 9),
        (r#"newGame("bounded:9x7", "WireWorld"); randomFill([1, 1, 1, 1], 1)"#, "terminal", 1),
        (
            r#"newGame("torus:16x16", "//256"); for s in 0..256 { setCell(s, s / 16, s) }"#,
            "amber",
            1,
        ),
        (
            r#"newGame("torus:9x7", "Forest"); setGameSeed("a"); randomFill([1, 1, 1], 1)"#,
            "foxpro",
            1,
        ),
        (&format!("{own} randomFill([1, 1, 1], 1)"), "blue-yellow", 1),
    ] {
        let describe = "print([board(), rule(), generation()]); print(capture().rle); \
                        generate(2); print(cells())";
        let expected = sandbox.prints(&format!("{setup}; save(\"a.foxlife\"); {describe}"));
        for name in ["a.png", "a.gif --gens 2"] {
            let line = format!("render a.foxlife --theme {theme} --cell-size {side} --out {name}");
            run(&sandbox, &line).success();
            let ran = sandbox.script(&format!("load(\"{}\"); {describe}", &name[..5]));
            assert_eq!((ran.success(), ran.stderr), (expected.clone(), String::new()), "{line}");
        }
    }
}

#[test]
fn on_another_board_a_rendering_has_each_cell_where_the_picture_has_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "#CXRLE Pos=-50,90\nx = 2, y = 1\n2o!");
    run(&sandbox, "render a.rle --cell-size 1 --out a.png").success();
    assert_eq!(cells(&sandbox, "a.png"), "[[-50, 90], [-49, 90]]");
    assert_eq!(cells(&sandbox, "a.png --board torus:6x5"), "[[2, 2], [3, 2]]");
}

#[test]
fn a_picture_is_known_by_its_extension_or_by_from() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", PLAIN_GLIDER);
    assert_eq!(cells(&sandbox, "a.txt --from picture"), GLIDER);
    run(&sandbox, "render glider --out a.png").success();
    let png = fs::read(sandbox.path("a.png")).unwrap();
    sandbox.run_with_input(&["convert", "-", "-"], &png).failure(1, "--from picture");
    let piped = sandbox.run_with_input(&["convert", "-", "-", "--from", "picture"], &png);
    assert!(piped.success().ends_with("bo$2bo$3o!"));
}

#[test]
fn what_cannot_be_read_or_written_gets_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("vast.pbm", "P4 100000 100000 ");
    sandbox.write(
        "vast.gif",
        b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\x80\0\0\0\0\0\0\x02\x02D\x01\0;",
    );
    sandbox.write("empty.png", "");
    sandbox.write("web.jpg", "RIFF\0\0\0\0WEBPVP8 ");
    sandbox.write("a.pbm", PLAIN_GLIDER);
    for (line, cause) in [
        ("vast.pbm -", "vast.pbm: 100000x100000 is too large"),
        ("vast.gif -", "vast.gif: 65535x65535 is too large"),
        ("a.pbm - --size 60000", "60000x50000 is too large"),
        ("empty.png -", "empty.png: the file is empty"),
        ("web.jpg -", "this is a WebP picture"),
        ("a.pbm - --board torus:5x5", "does not fit"),
        ("a.pbm - --threshold 0.5", "whole percentage"),
        ("glider - --invert", "not a picture"),
        ("glider a.jpg", "foxlife render"),
        ("glider a.png --format picture", "foxlife render"),
        ("glider b.pbm --board torus:99999x99999", "too large"),
    ] {
        run(&sandbox, &format!("convert {line}")).failure(1, cause);
    }
    sandbox.script(r#"save("a.png")"#).failure(1, "foxlife render");
    sandbox.script(r#"setRule("//3"); setCell(0, 0, 2); save("b.pbm")"#).failure(1, "two states");
    sandbox.script(r#"loadPicture("a.pbm", #{ sise: 3 })"#).failure(1, "no option \"sise\"");
    assert!(!sandbox.path("a.png").exists() && !sandbox.path("b.pbm").exists());
}

#[test]
fn a_pbm_has_the_whole_of_a_finite_board_or_else_the_bounds() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pbm", PLAIN_GLIDER);
    run(&sandbox, "run in.pbm --board torus:11x5 --gens 0 --out board.pbm").success();
    run(&sandbox, "run in.pbm --board infinite --gens 0 --out bounds.pbm").success();
    assert_eq!(fs::read(sandbox.path("bounds.pbm")).unwrap(), b"P4\n3 3\n\x40\x20\xe0");
    assert_eq!(cells(&sandbox, "board.pbm"), GLIDER);
    let code = "from PIL import Image
image = Image.open('board.pbm')
print(image.size, [[x, y] for y in range(5) for x in range(11) if not image.getpixel((x, y))])";
    let Some(read) = python(&sandbox, code) else { return };
    assert_eq!(read, format!("(11, 5) {GLIDER}"));
}
