//! Sessions are read back exactly, or refused.

mod compiled_rules;
mod damaged;
mod history;

use super::*;
use crate::game::Soup;
use crate::pattern::{Board, Cells, Count, Notes, Point};

fn text_of(session: &Session) -> String {
    let mut bytes = Vec::new();
    session.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Lines of a session, with the checksum that they need.
fn signed(body: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(body.as_bytes());
    format!("{body}end {:08x}\n", crc.sum())
}

fn sample() -> Session {
    let awkward = "a \"b\"\n\r\0\u{1b}[2J\u{9b}\u{2028} é\nend 0 ";
    let notes = Notes {
        name: Some(awkward.into()),
        author: Some(String::new()),
        comments: vec![String::new(), awkward.into()],
    };
    let cells = Cells::from_iter([(Point::new(i64::MIN, 5), 255), (Point::new(3, i64::MAX), 1)]);
    let board = "T70+5,30".parse().unwrap();
    Session {
        present: Position {
            rule: "//256".parse().unwrap(),
            cells,
            generation: Count::from(1u8) << 200,
            notes,
            board: Board::INFINITE,
            seed: awkward.into(),
        },
        history: History::without_edits(
            Position {
                cells: Soup::new(30.0, Some("a".into())).unwrap().cells(&board).unwrap(),
                ..Position::empty(board)
            },
            Count::from(1u8) << 200,
        ),
        preferences: [(awkward.into(), awkward.into()), (String::new(), String::new())].into(),
    }
}

#[test]
fn everything_in_a_session_survives_however_its_lines_end() {
    let text = text_of(&sample());
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
    for copy in [text.clone(), text.replace('\n', " \r\n"), format!("\u{feff}{text}\n\n")] {
        assert_eq!(Session::parse(copy.as_bytes(), "a"), Ok(sample()));
    }
}

#[test]
fn a_session_that_is_cut_short_or_altered_anywhere_is_refused() {
    let text = text_of(&sample()).trim_end().as_bytes().to_vec();
    for index in 0..text.len() {
        assert!(Session::parse(&text[..index], "a").is_err(), "cut at {index}");
        let mut altered = text.clone();
        altered[index] ^= 1;
        assert!(Session::parse(&altered, "a").is_err(), "altered at {index}");
    }
}

#[test]
fn a_tree_that_is_unsound_is_refused_even_with_a_good_checksum() {
    let leaf = "leaf AQAAAAAAAAABAQ";
    let parse = |tree: &str| {
        let body = format!("foxlife session 1\npresent\nboard infinite\n{leaf}\n{tree}\nstart\n");
        Session::parse(signed(&body).as_bytes(), "a")
    };
    let sound = "branch 1 0 0 0\nbranch 2 0 0 0\ncells 3 8 0 0";
    assert_eq!(parse(sound).unwrap().present.cells.population(), 1u8.into());
    for tree in [
        "branch 2 0 0 0",
        "branch 1 0 0 0\nbranch 1 2 0 0",
        "cells 1 8 0 0",
        "cells 0 99999 0 0",
        "leaf AQAAAAAAAAAB",
    ] {
        assert!(parse(tree).unwrap_err().place.is_some(), "{tree}");
    }
    let off_the_board = parse(&format!("{sound}\nboard torus:9x9")).unwrap_err();
    assert!(off_the_board.cause.contains("do not suit"));
}

#[test]
fn a_pattern_too_large_to_list_takes_a_line_for_each_distinct_square() {
    let mut cells = Cells::from_iter([(Point::ORIGIN, 1)]);
    for power in 6..50 {
        cells = cells.overlaid(&cells.shifted(1 << power, 0).unwrap());
    }
    let session = Session::from(Position { cells, ..Position::empty(Board::INFINITE) });
    let text = text_of(&session);
    assert!(text.lines().count() < 500);
    assert_eq!(
        Session::parse(text.as_bytes(), "a").unwrap().present.cells.population(),
        (1u64 << 44).into()
    );
}
