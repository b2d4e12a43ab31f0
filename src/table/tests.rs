//! Tables read the same however they were saved, and come back as they were written.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::TableValue::{Bool, Float, Integer, Text};
use super::*;

fn parsed(text: &str) -> Result<CsvTable, String> {
    read(Path::new("a.csv"), text, TableOptions::default()).map_err(|error| error.to_string())
}

fn written(rows: &[Vec<TableValue>]) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes, rows.iter().cloned().map(Ok)).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let expected = CsvTable {
        header: Some(vec!["name".into(), "cells".into(), "share".into()]),
        rows: vec![
            vec![Text("acorn".into()), Integer(5206.into()), Float(0.5)],
            vec![Text("007".into()), Integer((-3).into()), Float(1.125)],
        ],
    };
    for text in [
        "name,cells,share\nacorn,5206,0.5\n007,-3,1.125\n",
        "name, cells, share\n\nacorn, 5206, .5\n  \n007, -3, 1125e-3",
        "name;cells;share\nacorn;5.206;0,5\n007;−3;1,125\n;;\n",
        "sep=|\nname|cells|share\nacorn|5 206|0.5\n007|-3|1.125\n",
        "name\tcells\tshare\t\t\nacorn\t5,206\t0.5\t\t\n007\t-3\t1.125\t\t\n",
        "Our results,,\n,,\n\"name\",cells,share\nacorn,\"5206\",\"0,5\"\n'007,-3,\"1,125\"\n",
    ] {
        assert_eq!(parsed(text).as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn without_a_header_every_row_is_kept() {
    let (blank, one) = (Text(String::new()), Integer(1.into()));
    let rows = vec![vec![blank.clone(); 2], vec![blank, one.clone()], vec![one]];
    assert_eq!(parsed(",\n,1\n1\n"), Ok(CsvTable { header: None, rows }));
    assert_eq!(parsed(""), Ok(CsvTable { header: None, rows: Vec::new() }));
}

#[test]
fn a_header_with_a_blank_corner_is_not_a_title() {
    let table = parsed(",score\nann,absent\nbob,3\n").unwrap();
    assert_eq!((table.header.unwrap().last().unwrap().as_str(), table.rows.len()), ("score", 2));
}

#[test]
fn an_error_names_its_line() {
    for (text, start) in [
        ("a,b\n1,2\n\n\n3\n", "a.csv:5:1: this row has 1 field, and the header on line 1 has 2"),
        ("a,b\n\"x\ny\",2\n3,4,5\n", "a.csv:4:1: this row has 3 fields"),
        ("a,b\n1,\"2\n3,4\n", "a.csv:2:1: a quote in this row is never closed"),
        ("sep=;\na;a\n1;2\n", "a.csv:2:1: two columns of the header are named \"a\""),
        ("a;b\n1;2\n3;1.234\n", "a.csv:3:1: 1.234 may have a fraction or thousands"),
        ("PK\x03\x04\0", "a.csv: this is not text"),
    ] {
        let error = parsed(text).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn only_text_that_a_spreadsheet_would_change_gets_an_apostrophe() {
    let field = |text: &str| written(&[vec![Text(text.into())]]);
    for text in ["=1+1", "+x", "-x", "@x", "12", "1e5", "007", "1/2", "50%", "Mar 1", "TRUE", "'=x"]
    {
        assert_eq!(field(text), format!("'{text}\n"));
    }
    for text in ["glider", "B3/S23", "state 2", "80x24", "'tis", "May"] {
        assert_eq!(field(text), format!("{text}\n"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn values_read_back_as_they_were_written(rows in prop::collection::vec(
        prop::collection::vec(prop_oneof![
            any::<i64>().prop_map(|integer| Integer(integer.into())),
            prop::num::f64::NORMAL.prop_map(Float),
            (0..9999).prop_map(|thousandths| Float(f64::from(thousandths) / 1000.0)),
            any::<bool>().prop_map(Bool),
            "[-'\"=;,. \t\n01eé]{0,5}".prop_map(Text),
        ], 1..4),
        0..4,
    )) {
        let options = TableOptions { has_header: Some(false), decimal_mark: None };
        prop_assert_eq!(read(Path::new("a.csv"), &written(&rows), options).unwrap().rows, rows);
    }
}
