//! Grids and lists of points, in the spellings that people have.

use super::*;
use crate::pattern::{Board, Point, Position, Rect};

/// A glider in a grid of 5 columns and 4 rows.
const GLIDER: [(i64, i64); 5] = [(2, 0), (3, 1), (1, 2), (2, 2), (3, 2)];
const ROWS: [&str; 4] = ["00100", "00010", "01110", "00000"];

fn live(loaded: &Loaded) -> Vec<(i64, i64)> {
    loaded.position.cells.live().iter().map(|(point, _)| (point.x, point.y)).collect()
}

/// The glider's rows in these spellings of dead and alive, with `{}` in `line` for the cells of a row
/// and `#` for its number.
fn spelled(states: [&str; 2], delimiter: &str, line: &str) -> String {
    let row = |(y, row): (usize, &&str)| {
        let cells: Vec<_> = row.bytes().map(|digit| states[usize::from(digit - b'0')]).collect();
        line.replace('#', &y.to_string()).replace("{}", &cells.join(delimiter))
    };
    ROWS.iter().enumerate().map(row).collect()
}

fn digits(delimiter: &str, line: &str) -> String {
    spelled(["0", "1"], delimiter, line)
}

fn read_with(rule: &str, format: Option<Format>, text: &str) -> Result<Loaded, FileError> {
    let rules = RuleFiles::default();
    Reader { rule: rule.parse().ok(), format, ..Reader::new(&rules) }
        .read_bytes(text.as_bytes(), "-")
}

#[test]
fn every_spelling_of_a_grid_gives_the_same_cells_and_margins() {
    let csv = digits(",", "{}\n");
    let lists = digits(", ", " [{}],\n");
    for text in [
        csv.clone(),
        digits(";", "{}\r\n"),
        digits("\t", "{}\n"),
        digits(" ", "{}\n"),
        digits("   ", "  {} \n"),
        digits("", "{}\n"),
        digits(", ", "{},\n"),
        digits(",\t", "{}\n"),
        digits(",", "{},,\n\n"),
        digits(" ", "{};\n"),
        digits(" | ", "| {} |\n"),
        digits("\",\"", "\"{}\"\r\n"),
        format!("\u{feff}sep=;\r\n{}", digits(";", "{}\r\n")),
        format!("# from savetxt\n{csv},,,,\n"),
        format!("```\n{csv}```"),
        spelled(["", "1"], ",", "{}\n"),
        spelled(["", "1"], ";", "{}\n"),
        spelled(["", "1"], "\t", "{}\n"),
        spelled(["0.000000e+00", "1.000000e+00"], " ", "{}\n"),
        spelled(["0,0", "1,0"], ";", "{}\n"),
        spelled(["0,00", "1,00"], "\t", "{}\n"),
        spelled(["0,0", "1,0"], " ", "{}\n"),
        spelled(["\"0,0\"", "\"1,0\""], ",", "{}\n"),
        spelled(["False", "True"], ",", "{}\n"),
        spelled(["FALSCH", "WAHR"], ";", "{}\n"),
        format!("4 5\n{}", digits(" ", "{}\n")),
        format!("5x4\n{}", digits("", "{}\n")),
        format!("4\n5\n{}", digits(" ", "{}\n")),
        format!("5,4,,,\n{csv}"),
        format!(",0,1,2,3,4\n{}", digits(",", "#,{}\n")),
        format!(",0,1,2,3,4\n{}", spelled(["", "1.0"], ",", "#,{}\n")),
        format!("0,1,2,3,4\n{csv}"),
        format!("0.0,1.0,2.0,3.0,4.0\n{csv}"),
        digits(",", "#,{}\n"),
        format!("a,b,c,d,e\n{csv}"),
        format!("index,c0,c1,c2,c3,c4\n{}", digits(",", "r#,{}\n")),
        format!("\"V1\" \"V2\" \"V3\" \"V4\" \"V5\"\n{}", digits(" ", "\"#\" {}\n")),
        format!("   0  1  2  3  4\n{}", digits("  ", "#  {}\n")),
        format!("[{}]", digits(" ", "[{}]\n ").trim_end()),
        format!("[{}]", spelled(["0.", "1."], " ", "[{}]\n ")),
        format!("[{}]", spelled(["false", "true"], ",\n", "[\n{}\n],\n")),
        format!("[{}]", spelled(["np.int64(0)", "np.int64(1)"], ", ", "[{}], ")),
        format!("[{}]", digits(", ", "array([{}], dtype=int8), ")),
        format!("array([{lists}], shape=(4, 5), dtype=uint8)"),
        format!(">>> grid\narray([{lists}])"),
        format!("import numpy as np\n\ngrid = np.array([  # a glider\n{lists}])\n"),
        format!("int grid[4][5] = {{\n{}}};", digits(",", "{{}},\n")),
        format!("A = [{}];", digits(" ", "{}; ")),
        format!("[{}]", digits("", "\"{}\", ")),
        digits(", ", "[{}]\n"),
    ] {
        for name in ["-", "a", "a.txt", "a.csv", "a.json"] {
            let loaded = read(name, &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(live(&loaded), GLIDER, "{name}:\n{text}");
            assert_eq!(loaded.extent, Rect::sized(Point::ORIGIN, 5, 4), "{name}:\n{text}");
            assert_eq!(loaded.warnings, [""; 0], "{text}");
        }
    }
}

#[test]
fn a_grid_may_be_drawn_with_a_mark_and_blanks() {
    for text in [
        spelled(["", "x"], ",", "{}\n"),
        spelled(["", "X"], "\t", "{}\n"),
        spelled([".", "1"], "", "{}\n"),
        "  1\n   1\n 111\n".into(),
        "\t\t1\n\t\t\t1\n\t1\t1\t1\n".into(),
    ] {
        assert_eq!(live(&read("-", &text).unwrap()), GLIDER, "{text}");
    }
}

#[test]
fn what_is_left_out_of_a_grid_gets_a_warning() {
    let (csv, json) = (digits(",", "{}\n"), format!("[{}]", digits(",", "[{}],")));
    for (text, warning) in [
        (format!("My glider,,,,\n,,,,\n{csv}"), "-:1:1: these words are not cells"),
        (format!("A glider going south\n{}", digits(" ", "{}\n")), "-:1:1: these words"),
        (format!("Generation 7\n{}", digits(" ", "{}\n")), "-:1:1: these words are not cells"),
        (format!("{{\"rule\": \"x\", \"cells\": {json}}}"), "-:1:24: only this array"),
        (format!("{json}\n\n{json}"), "-:3:1: a second pattern"),
        (csv.replacen('\n', "\n\n", 1), "-:3:1: the blank line above"),
    ] {
        let loaded = read("-", &text).unwrap();
        assert_eq!(live(&loaded), GLIDER, "{text}");
        assert!(loaded.warnings.concat().starts_with(warning), "{:?}", loaded.warnings);
    }
}

#[test]
fn a_broken_grid_is_refused_with_its_line_and_column() {
    for (text, message) in [
        ("0,1,0\n0,0\n1,1,1", "2:4: this row has 2 cells, but the row above has 3"),
        ("0,1,0\n0,0,1\n1,1,1,1", "3:7: this row has 4 cells, but the rows above have 3"),
        ("0,1\n0,0,1\n1,1,1", "2:5: this row has 3 cells"),
        ("010\n001\n11", "3:3: this row has 2 cells"),
        ("1 1 1\n1 1\n1 1 1", "2:4: this row has 2 cells"),
        ("0,1,0\n0,2,1\n1,1,1", "2:3: a cell is in state 2"),
        ("\"0\",\"1\",\"0\"\n\"0\",\"0\",\"7\"", "2:10: a cell is in state 7"),
        ("0,1,0\n0,0,\"1\n1,1,1", "2:5: this quote is not closed"),
        ("0 1 0\n0 0.5 1\n1 1 1", "2:3: 0.5 is not a state"),
        ("0,1,0\n0,-1,1\n1,1,1", "2:3: -1.0 is not a state"),
        ("0,l,0\n0,0,1\n1,1,1", "1:3: \"l\" is not a state"),
        ("0,1,0\nO,0,1\n1,1,1", "2:1: \"O\" is not a state"),
        ("0,1,0\n0,nan,1\n1,1,1", "2:3: \"nan\" is a missing value"),
        ("#DIV/0!,1,0\n0,0,1\n1,1,1\n1,1,1", "1:1: \"#DIV/0!\" is not a state"),
        ("x,y\n#N/A,1\n1,1", "2:1: \"#N/A\" is a missing value"),
        ("4 3\n0 1 0\n0 0 1\n1 1 1", "4:6: the grid is cut off"),
        ("7 7\n0 1 0\n0 0 1\n1 1 1", "1:1: this gives the size as 7 by 7"),
        ("[[0 1 ... 0]\n [0 0 ... 1]]", "1:7: the array was cut short"),
        ("[[0 1 0]\n ...\n [0 0 1]]", "2:2: the array was cut short"),
        ("[[0,1,0],\n [0,0", "2:6: the array is cut off"),
        ("[[0,1,0],\n [0,0]]", "2:6: this row has 2 cells"),
        ("[[0,1,0],\n []]", "2:2: this row is empty"),
        ("[[[0,1,0]]]", "1:3: a list is inside a row"),
        ("x,y\n1,2\n3", "3:2: this row has 1 field"),
        ("x,y\n1,2.5", "2:3: \"2.5\" is not a coordinate"),
        ("x,y,state\n1,2,3", "2:5: a cell is in state 3"),
        ("x,y,state\n1,2,1\n1,2,0", "3:1: this cell was given state 1 above"),
    ] {
        for name in ["-", "a.csv"] {
            let said = read(name, text).map(|loaded| live(&loaded)).unwrap_err().to_string();
            assert!(said.starts_with(&format!("{name}:{message}")), "{said}\n{text}");
        }
    }
}

#[test]
fn every_spelling_of_points_gives_the_same_cells() {
    let listed = |line: &str| -> String {
        let row =
            |(x, y): (i64, i64)| line.replace('X', &x.to_string()).replace('Y', &y.to_string());
        GLIDER.map(row).concat()
    };
    for text in [
        format!("x,y,state\n{}9,9,0\n", listed("X,Y,1\n")),
        format!("\u{feff}\"X\";\"Y\"\r\n{}", listed("X,0;Y,0\r\n")),
        format!("row\tcol\n{}", listed("Y\tX\n")),
        format!(",x,y\n{}", listed("7,X,Y\n")),
        format!("# x y state\n{}", listed("X.0e+00 Y.0e+00 1.0e+00\n")),
        format!("x,y\n[{}]", listed("[X, Y], ")),
        format!("{{{}}}", listed("(X, Y), ")),
        format!("[{}]", listed("{\"y\": Y, \"x\": X},\n")),
    ] {
        let loaded = read("-", &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!((live(&loaded), loaded.warnings), (GLIDER.into(), vec![]), "{text}");
    }
    for text in [listed("X,Y,1\n"), listed("X Y\n"), format!("[{}]", listed("[X,Y],"))] {
        assert_eq!(live(&read_with("", Some(Format::Points), &text).unwrap()), GLIDER);
    }
}

#[test]
fn pictures_in_digits_and_bare_pairs_keep_their_meaning() {
    for (name, text, format) in [
        ("a", " 1\n  1\n111", Format::Dat),
        ("a", "111\n111", Format::Dat),
        ("a", "O\tO\nO\tO", Format::Dat),
        ("a.dat", "010\n001\n111", Format::Dat),
        ("a.csv", "1,0\n2,1\n0,2", Format::Life106),
        ("a.txt", "# x y\n5 7\n-6 7", Format::Life106),
        ("a.txt", "3 3\n...\n...\n...", Format::Plaintext),
        ("a.txt", "\t.\tO\t.\n\tO\tO\t.", Format::Plaintext),
        ("-", "\tOO\n\tOO", Format::Plaintext),
    ] {
        assert_eq!(read(name, text).unwrap().format, format, "{name}: {text}");
    }
}

#[test]
fn any_grid_reads_back_as_it_was_written() {
    let (mut rng, rounds) = TestRng::for_fuzzing(300);
    for _ in 0..rounds {
        let (width, height) = (rng.pick(&[1, 2, 3, 4, 70]), rng.pick(&[1, 2, 3, 4, 66]));
        let (rule, states) = rng.pick(&[("B3/S23", 2), ("//3", 3), ("//256", 256)]);
        let board = Board::torus(width, height);
        let mut position = Position { rule: rule.parse().unwrap(), ..Position::empty(board) };
        for index in 0..i64::from(width * height) {
            let point = Point::new(index % i64::from(width), index / i64::from(width));
            position.cells.set(point, rng.below(states) as u8);
        }
        for format in [Format::Grid, Format::Json, Format::Points, Format::Npy] {
            let mut bytes = Vec::new();
            write(&position, format, &mut bytes).unwrap();
            let (rules, rule) = (RuleFiles::default(), Some(position.rule.clone()));
            let reader =
                Reader { rule, board: Some(board), format: Some(format), ..Reader::new(&rules) };
            let again = reader.read_bytes(&bytes, "-").map(|loaded| loaded.position.cells.live());
            assert_eq!(again, Ok(position.cells.live()), "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn no_damage_to_a_grid_causes_a_panic() {
    let (mut rng, rounds) = TestRng::for_fuzzing(5000);
    let position = read("-", digits(",", "{}\n")).unwrap().position;
    let tokens = [
        "\"", ",", ";", "\t", " ", "\n", "[", "]", "(", "{", "}", ":", "é", "#", "x,y\n", "9", "-",
    ];
    for _ in 0..rounds {
        let format = rng.pick(&[Format::Grid, Format::Json, Format::Points, Format::Npy]);
        let mut bytes = Vec::new();
        write(&position, format, &mut bytes).unwrap();
        for _ in 0..=rng.below(4) {
            let at = rng.below(bytes.len());
            bytes.splice(at..at + rng.below(2), rng.pick(&tokens).bytes());
        }
        if let Ok(loaded) = read("a.csv", &bytes) {
            assert!(loaded.position.cells.max_state() < 2);
        }
    }
}

#[test]
fn a_large_table_is_read_in_pieces_to_the_same_cells() {
    let (mut rng, _) = TestRng::for_fuzzing(1);
    let mut text =
        format!("\u{feff},{}\r\n", Vec::from_iter((0..100).map(|x| x.to_string())).join(","));
    for y in 0..600 {
        let cell = |_| format!(",{}.000000000000000000e+00", rng.below(2));
        text += &format!("{y}{}\r\n", String::from_iter((0..100).map(cell)));
    }
    let file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
    let rules = RuleFiles::default();
    std::fs::write(&file, &text).unwrap();
    let streamed = Reader::new(&rules).read_large(file.path()).unwrap();
    assert_eq!(streamed.position, read("a.csv", &text).unwrap().position);
    assert_eq!(streamed.extent, Rect::sized(Point::ORIGIN, 100, 600));
    std::fs::write(&file, text + "600,1\r\n").unwrap();
    assert_eq!(Reader::new(&rules).read_path(file.path()).unwrap_err().place, Some((602, 6)));
}

#[test]
fn an_npy_header_is_not_trusted() {
    for (item, shape, message) in [
        ("'|u1'", "(100000, 100000)", "is too large"),
        ("'|u1'", "(99999999999, 99999999999)", "far too large"),
        ("'<i2'", "(3, 4)", "cut off at [1, 1]"),
        ("'|u1'", "(10,)", "two dimensions"),
        ("'|u1'", "(0, 3)", "no cells"),
        ("'|O'", "(1, 1)", "not plain numbers"),
        ("[('a', '|u1')]", "(1, 1)", "not plain numbers"),
    ] {
        let header = format!("{{'descr': {item}, 'fortran_order': False, 'shape': {shape}, }}\n");
        let bytes = [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), &[0; 10]];
        let cause = read("a.npy", bytes.concat()).unwrap_err().cause;
        assert!(cause.contains(message), "{cause}");
    }
    assert!(read("a.npy", b"\x93NUMPY\x02\0\xff\xff\xff\xff").unwrap_err().cause.contains("long"));
}
