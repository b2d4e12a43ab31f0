//! Files that could be taken for something else, or for nothing.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use super::*;

const GLIDER: &str = "bo$2bo$3o!";

/// The cells and the warnings.
fn opened(name: &str, bytes: impl AsRef<[u8]>) -> (String, String) {
    let loaded = read(name, bytes).unwrap();
    (rle_body(&loaded.position.cells).unwrap(), loaded.warnings.join("\n"))
}

fn refusal(name: &str, text: &str) -> String {
    read(name, text).map(|loaded| (text, rle_body(&loaded.position.cells))).unwrap_err().cause
}

#[test]
fn sizes_counts_and_comments_around_a_picture_are_not_cells() {
    for text in [
        "3 3\n.*.\n..*\n***",
        "3x3\n.O.\n..O\nOOO",
        "# glider\n10,5\n. O .\n. . O\nO O O",
        "! a note\n!\n! more words\n4k2h@!\n12.O\n13.O\n11.3O",
        "!\n.O\n2.O\n3O",
        "!A glider\nbo$2bo$3o!",
        "x = 3, y = 3\n!A glider\n!\nbo$2bo$3o!",
        "bo$2bo$3o2!",
    ] {
        for name in ["-", "a", "a.txt", "a.rle"] {
            assert_eq!(opened(name, text), (GLIDER.into(), String::new()), "{name}: {text}");
        }
    }
    assert!(opened("a.txt", "2 2\n.*.\n..*\n***").1.contains("not the picture's size"));
    assert!(refusal("a.lif", "#Life 1.06\n3 3\n.*.\n..*").contains("a picture follows a list"));
}

#[test]
fn a_grid_of_numbers_is_never_taken_silently_for_points_or_a_picture() {
    for name in ["-", "a", "a.txt", "a.csv"] {
        for text in ["1,1\n1,1", "1 0\n0 1", "0;1\n1;1\n0;1", "2 3\n1 1\n0 1\n1 1"] {
            let said = read(name, text).map_or_else(|error| error.cause, |it| it.warnings.concat());
            assert!(said.contains("ambiguous") && said.contains("--from"), "{name}: {text}");
        }
        for text in ["[[1,0],[2,1]]", "[[1,0],[0,1]]", "0,0,1\n1,0,1\n2,0,1", "0. 1.\n1. 0."] {
            assert!(refusal(name, text).contains("--from points"), "{name}: {text}");
        }
        let (cells, warning) = opened(name, "0 0\n1 0\n0 1\n1 1");
        assert!(cells == "2o$2o!" && warning.contains("read as points"));
    }
    assert!(read("a.txt", "\tX\n\t\tX\nX").is_err());
    assert!(read("a.txt", "1,1\n1,1").is_err());
    assert!(opened("a.dat", "0 1 0\n0 0 1\n1 1 1").1.contains("grid of numbers"));
    assert_eq!(opened("a.txt", "#Life 1.06\n1 1\n1 1"), ("o!".into(), String::new()));
    assert_eq!(opened("a.txt", "#life 1.06\n0 0\n1 0"), ("2o!".into(), String::new()));
}

#[test]
fn a_file_with_content_never_opens_empty() {
    for (name, text) in [
        ("a.rle", "x = 0, y = 0\n!\nx = 3, y = 1\n3o!"),
        ("a.rle", "x = 0, y = 0\n!\n.O.\nOOO"),
        ("a.rle", "x = 0, y = 0\n#C a ship bo$2bo$3o!"),
        ("a.rle", "x = 0, y = 0, rule = B3/S23 3o"),
        ("a.rle", "x = 9, y = 9\n9b$4b"),
        ("a.cells", "!Name: glider .O. ..O OOO"),
        ("a.cells", ".-.\n..-\n---"),
        ("a.cells", "...\n\n!Other\nOO"),
        ("a.txt", "```\n...\n```\n```\nOOO\n```"),
        ("a.lif", "#Life 1.05\n#D glider .*. ..* ***"),
        ("a.lif", "#Life 1.06\nno cells here"),
        ("a.dat", "* Blinker\n***"),
        ("a.dat", "\x1aOOO"),
        ("a.mc", "[M2]\n***$\n4 0 0 0 0"),
        ("a.mcl", "#MCell 4\n#L !\n#L 3A"),
        ("-", "xp2_0"),
        ("-", "ov_p24"),
    ] {
        refusal(name, text);
    }
}

#[test]
fn a_pattern_that_is_meant_to_be_empty_opens() {
    for text in
        ["x = 0, y = 0\n!", "x = 0, y = 0", "x = 3, y = 3\n3b$3b!\nnothing here", "...\n..."]
    {
        assert_eq!(opened("-", text), ("!".into(), String::new()), "{text}");
    }
    let mut empty = read("-", "#C It was .O. and bo$2bo$3o!\nx = 0, y = 0\n!").unwrap().position;
    empty.notes.name = Some("Cleared".into());
    for format in
        Format::ALL.into_iter().filter(|format| ![Format::MCell, Format::Picture].contains(format))
    {
        let mut saved = Vec::new();
        write(&empty, format, &mut saved).unwrap();
        assert_eq!(opened("-", saved), ("!".into(), String::new()), "{format}");
    }
}

#[test]
fn titles_and_second_patterns_are_left_out_with_a_warning() {
    for (name, text, warning) in [
        ("a.cells", ".O.\n..O\nOOO\n\n\n\n!Other\nOO\nOO", "a.cells:7:1: a second pattern"),
        ("a.cells", ".O.\n..O\nOOO\n!Name: Other\nOO\nOO", "a.cells:4:1: a second pattern"),
        ("a.cells", ".O.\n..O\n!the last row\nOOO", "a.cells:3:1: the rows above and below"),
        ("a.dat", "* Name: a\n O\n  O\nOOO\n* Name: b\nOO", "a.dat:5:1: a second pattern"),
        ("a.mcl", "#MCell 4\n#L .A$2.A$3A\n#MCell 4\n#L 2A", "a.mcl:3:1: a second pattern"),
        ("a.dat", "// Glider\n O\n  O\nOOO", "a.dat:1:1: these words are not cells"),
        ("a.dat", "# Ship\n #\n  #\n###", "a.dat:1:1: these words are not cells"),
        ("a.dat", "3 3\n O\n  O\nOOO", "a.dat:1:1: these words are not cells"),
        ("a", " X\n  X\nXXX\n\nGLIDER, 1970", "a:5:1: these words are not cells"),
    ] {
        let (cells, warnings) = opened(name, text);
        assert!(cells == GLIDER && warnings.starts_with(warning), "{text}: {cells} {warnings}");
    }
    assert_eq!(opened("a.dat", "2 2\n22"), ("obo$2o!".into(), String::new()));
}

#[test]
fn words_after_a_rule_are_not_part_of_it() {
    for (line, rule, board, is_cut) in [
        ("B36/S23 some words", "B36/S23", "infinite", true),
        ("B36/S23 nice", "B36/S23", "infinite", true),
        ("B36/S23 4 gliders, wow!", "B36/S23", "infinite", true),
        ("b36s23, a ship", "B36/S23", "infinite", true),
        ("B2/S (Seeds)", "B2/S", "infinite", true),
        ("B36 / S23:T30, 20 note: a torus", "B36/S23", "torus:30x20", true),
        ("WireWorld:P9,9 a diode", "WireWorld", "bounded:9x9", true),
        ("B 3 6 / S 2 3", "B36/S23", "infinite", false),
        ("B3/S2 3 8:T30,20", "B3/S238", "torus:30x20", false),
        ("B36/S2 3 a ship", "B36/S23", "infinite", true),
        ("B2/S 34 H", "B2/S34H", "infinite", false),
        ("R2, C0, M1, S2..3, B3..3, NN", "R2,C0,M1,S2..3,B3..3,NN", "infinite", false),
    ] {
        let loaded = read("-", format!("x = 3, y = 1, rule = {line}\n3o!")).unwrap();
        let found = (loaded.position.rule.to_string(), loaded.position.board.to_string());
        assert_eq!((found, loaded.warnings.len()), ((rule.into(), board.into()), is_cut.into()));
    }
    assert!(refusal("-", "x = 1, y = 1, rule = Life without Taxes\no!").contains("unknown rule"));
}

#[test]
fn a_gzip_opens_whatever_follows_it() {
    let zipped = |text: &str| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    let both = [zipped("bo$2bo"), vec![0; 3], zipped("$3o!")].concat();
    for (tail, is_warned) in [(&[0; 512][..], false), (b"\r\n", false), (b"\n<html>", true)] {
        let (cells, warning) = opened("a.rle.gz", [&both, tail].concat());
        assert_eq!((cells.as_str(), !warning.is_empty()), (GLIDER, is_warned));
    }
    assert!(read("a.rle.gz", &both[..both.len() - 3]).is_err());
}

#[test]
fn dblife_skips_any_other_character_with_its_count_and_keeps_empty_rows() {
    for (text, cells, is_warned) in [
        ("!\n3O\n19k47h@!\n! a note\n2.O", "3o2$2bo!", false),
        ("!\n3O\n\n2.O", "3o2$2bo!", false),
        ("!\n2O5x.O\n7z\n2. O", "2obo2$2bo!", true),
    ] {
        let (read, warning) = opened("a.rle", text);
        assert_eq!((read.as_str(), !warning.is_empty()), (cells, is_warned), "{text}");
    }
}

#[test]
fn a_macrocell_may_open_with_any_line_in_brackets() {
    let body = "#R B36/S23\n#G 7\n.*$..*$***$\n4 0 0 0 1";
    let expected = read("a.mc", format!("[M2]\n{body}")).unwrap().position;
    for (name, first) in [("a.mc", "[M1]"), ("-", "[M1] (hlife 0.9)"), ("a.mc", "[M3] later")] {
        assert_eq!(read(name, format!("{first}\n{body}")).unwrap().position, expected, "{first}");
    }
    assert!(read("a.mc", "[[0, 1], [1, 1]]").is_err());
}

#[test]
fn a_timelines_step_is_a_power_or_a_plain_number() {
    let frames = "***$\n4 0 1 0 0\n#FRAME 0 2\n*$\n4 0 3 0 0\n#FRAME 1 4";
    for (step, generation) in [("2^3", 1008u32), ("10^2", 1100), ("8", 1008)] {
        let text = format!("[M2]\n#G {generation}\n#FRAMES 2 1,000 {step}\n{frames}");
        let position = read("-", &text).unwrap().position;
        assert_eq!(rle_body(&position.cells).unwrap(), "o!");
        assert_eq!(position.generation, generation.into());
        assert!(read("-", text.replace("#FRAME 1", "#FRAME 2")).is_err());
        assert!(read("-", text.replace("#FRAME 0 2", "#FRAME 0 4")).is_err());
    }
}

#[test]
fn a_timeline_opens_at_its_present() {
    let frames = "#FRAMES 3 1,000 2^0\n***$\n4 0 1 0 0\n#FRAME 0 2\n*$*$*$\n4 0 3 0 0\n#FRAME 1 4\n#FRAME 2 2";
    for (stated, later, cells, generation) in [
        (1002, "", "3o!", 1002u32),
        (1001, "", "o$o$o!", 1001),
        (1007, "", "3o!", 1002),
        (1007, "\n*$\n4 5 0 0 0", "o!", 1007),
    ] {
        let position = read("-", format!("[M2]\n#G {stated}\n{frames}{later}")).unwrap().position;
        assert_eq!(
            (rle_body(&position.cells).unwrap(), position.generation),
            (cells.into(), generation.into())
        );
    }
}

#[test]
fn an_mcell_board_is_bounded_unless_it_wraps() {
    let loaded = read("a.mcl", "#MCell 4\n#BOARD 20x20\n#L 3A").unwrap();
    assert_eq!(loaded.position.board.to_string(), "bounded:20x20");
}
