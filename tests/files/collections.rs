//! Two public collections of patterns, read where they are, against bgolly's populations.

use std::fs;

use crate::common::{self, Sandbox};
use crate::support::{check_all, rows};

/// These take longer than all the others together, so only CI runs them. Elsewhere they only load.
const SLOWEST: [&str; 5] = [
    "Larger-than-Life/R500-alien-bug.rle",
    "Larger-than-Life/R100-NN-bug.rle",
    "Margolus/TMGas_largeWithHole.rle",
    "Margolus/DLA.rle",
    "Self-Rep/Banks/Banks-IV-constructor.rle.gz",
];

#[test]
fn every_lifewiki_pattern_gives_gollys_populations() {
    let Some(public) = common::shared("public") else { return };
    let sandbox = Sandbox::new();
    let archive = fs::File::open(public.join("lifewiki.tar.gz")).unwrap();
    tar::Archive::new(flate2::read::GzDecoder::new(archive)).unpack(sandbox.path("")).unwrap();
    // One process takes many files, since starting it costs more than running one of them.
    sandbox.write(
        "count.rhai",
        r#"for file in args() {
            load("lifewiki/" + file);
            let before = population();
            generate(60);
            print(`${file}|${before}|${population()}`);
        }"#,
    );
    let table = fs::read_to_string(public.join("lifewiki.tsv")).unwrap();
    check_all(&Vec::from_iter(rows(&table).chunks(200)), |batch| {
        let files = batch.iter().map(|row| row[0]);
        let arguments: Vec<&str> = ["script", "count.rhai"].into_iter().chain(files).collect();
        let output = sandbox.run(&arguments).success();
        assert_eq!(output.lines().count(), batch.len());
        for (line, row) in output.lines().zip(*batch) {
            assert_eq!(Vec::from_iter(line.split('|')), *row);
        }
    });
}

#[test]
fn every_pattern_that_comes_with_golly_gives_its_populations() {
    let Some((public, patterns)) = common::shared("public").zip(common::golly("Patterns")) else {
        return;
    };
    let sandbox = Sandbox::new();
    let table = fs::read_to_string(public.join("golly-patterns.tsv")).unwrap();
    check_all(&rows(&table), |row| {
        let path = patterns.join(row[0]);
        let file = path.to_str().unwrap();
        let runs = !SLOWEST.contains(&row[0]) || std::env::var_os("CI").is_some();
        let (generations, after) = if runs { ("100", row[6]) } else { ("0", row[5]) };
        let script = "load(args()[0]); print(population());
            generate(args()[1]); print(population())";
        let ran = sandbox.run(&["script", "--threads", "1", "-e", script, file, generations]);
        assert_eq!(ran.success(), format!("{}\n{after}", row[5]));
    });
}
