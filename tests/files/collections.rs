//! Two public collections of patterns, read where they are, against bgolly's populations.

use std::fs;
use std::path::Path;

use crate::support::{Desk, GOLLY, check_all, is_present, rows};

const PUBLIC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/public");

fn population(desk: &Desk, file: &str, gens: &str) -> String {
    desk.report(file, gens)["population"].to_string()
}

#[test]
fn every_lifewiki_pattern_gives_gollys_populations() {
    if !is_present(PUBLIC) {
        return;
    }
    let desk = Desk::new();
    let archive = fs::File::open(Path::new(PUBLIC).join("lifewiki.tar.gz")).unwrap();
    tar::Archive::new(flate2::read::GzDecoder::new(archive)).unpack(desk.path("")).unwrap();
    let table = fs::read_to_string(Path::new(PUBLIC).join("lifewiki.tsv")).unwrap();
    check_all(&rows(&table), |row| {
        let file = format!("lifewiki/{}", row[0]);
        assert_eq!(["0", "60"].map(|gens| population(&desk, &file, gens)), row[1..]);
    });
}

#[test]
fn every_pattern_that_comes_with_golly_gives_its_populations() {
    if !is_present(PUBLIC) || !is_present(GOLLY) {
        return;
    }
    let desk = Desk::new();
    let table = fs::read_to_string(Path::new(PUBLIC).join("golly-patterns.tsv")).unwrap();
    check_all(&rows(&table), |row| {
        let file = format!("{GOLLY}/Patterns/{}", row[0]);
        if ["JvN29", "Nobili32", "Hutton32"].contains(&row[1]) {
            let message = String::from_utf8(desk.try_foxlife(&["run", &file]).stderr).unwrap();
            assert!(message.contains("von Neumann machines"), "{message}");
        } else {
            assert_eq!(["0", "100"].map(|gens| population(&desk, &file, gens)), row[5..7]);
        }
    });
}
