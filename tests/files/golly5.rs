//! Golly 5's collection against its populations, and every archive that comes with either Golly.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::{self, Sandbox};
use crate::support::{check_all, rows, shape_of};

/// Rows that start so take far longer than the rest, so only CI runs them. Elsewhere they only load.
const SLOWEST: [&str; 2] =
    ["Patterns/HashLife/Metacell/fangtian", "Patterns/Larger-than-Life/r500-alien-bug"];

/// A sandbox with Golly 5's `Patterns`. Its rules are the user's, so they lie over Golly 3.3's.
fn with_collection(public: &Path) -> Sandbox {
    let sandbox = Sandbox::new();
    let archive = fs::File::open(public.join("golly5.tar.gz")).unwrap();
    tar::Archive::new(flate2::read::GzDecoder::new(archive)).unpack(sandbox.path("")).unwrap();
    fs::create_dir(sandbox.path("home")).unwrap();
    fs::rename(sandbox.path("Rules"), sandbox.path("home/rules")).unwrap();
    sandbox
}

#[test]
fn every_pattern_of_golly_5_gives_its_populations() {
    let Some((public, _)) = common::shared("public").zip(common::golly("Rules")) else { return };
    let sandbox = with_collection(&public);
    // One process takes many files, since starting it costs more than running most of them.
    sandbox.write(
        "count.rhai",
        r#"for row in args() {
            let fields = row.split("|");
            try {
                load(fields[0]);
                let before = population();
                generate(fields[2]);
                print(`${fields[0]}|${before}|${fields[2]}|${population()}`);
            } catch (error) {
                print(`${error}`.split("\n")[0]);
            }
        }"#,
    );
    let table = fs::read_to_string(public.join("golly5.tsv")).unwrap();
    let expected = Vec::from_iter(rows(&table).iter().map(|row| {
        let is_slow = SLOWEST.iter().any(|start| row[0].starts_with(start));
        let runs = !is_slow || std::env::var_os("CI").is_some();
        if runs { row.join("|") } else { [row[0], row[1], "0", row[1]].join("|") }
    }));
    check_all(&Vec::from_iter(expected.chunks(16)), |batch| {
        let mut arguments = vec!["script", "--threads", "1", "count.rhai"];
        arguments.extend(batch.iter().map(String::as_str));
        let output = sandbox.run(&arguments).success();
        assert_eq!(output.lines().count(), batch.len());
        let wrong = Vec::from_iter(output.lines().zip(*batch).filter(|(line, row)| line != row));
        assert!(wrong.is_empty(), "{wrong:#?}");
    });
}

fn archives_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| if path.is_dir() { archives_in(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|extension| extension == "zip")).collect()
}

#[test]
fn every_pattern_in_gollys_archives_opens() {
    let Some((public, patterns)) = common::shared("public").zip(common::golly("Patterns")) else {
        return;
    };
    let sandbox = with_collection(&public);
    let archives = [archives_in(&patterns), archives_in(&sandbox.path("Patterns"))].concat();
    check_all(&archives, |archive| {
        let file = archive.to_str().unwrap();
        let ran = sandbox.run(&["run", file, "--gens", "0"]);
        let count = match archive.file_stem().unwrap().to_str().unwrap() {
            "unit-fraction-orthogonal-spaceships" => return drop(ran.failure(1, "no script")),
            // Its table is slow to build, and the collection has a row for it.
            "animated-pixel-art-sample" => return,
            "Flow6" => 10,
            "Mahler-rep" => 5,
            _ => return drop(ran.success()),
        };
        let error = ran.failure(1, &format!("it holds {count} patterns"));
        let members =
            Vec::from_iter(error.lines().skip(1).map(|name| format!("{file}/{}", name.trim())));
        let mut arguments =
            vec!["script", "-e", "for file in args() { load(file); print(rule()); }"];
        arguments.extend(members.iter().map(String::as_str));
        assert_eq!(sandbox.run(&arguments).success().lines().count(), count);
    });
}

/// Golly 5 refuses this rule's `var a{...}`, so the table has no rows for it.
#[test]
fn flow6_steps_as_in_golly_3() {
    let Some((patterns, _)) = common::golly("Patterns").zip(common::bgolly()) else { return };
    let (sandbox, archive) = (Sandbox::new(), patterns.join("Self-Rep/Flow6/Flow6.zip"));
    let mut zip = zip::ZipArchive::new(fs::File::open(&archive).unwrap()).unwrap();
    let member = "Flow6/Demo/Features.mc";
    for (name, copy) in [("Flow6.rule", "Flow6.rule"), (member, "a.mc")] {
        sandbox.write(copy, std::io::read_to_string(zip.by_name(name).unwrap()).unwrap());
    }
    let expected = shape_of(&sandbox.bgolly("RuleLoader", "a.mc", "50", "b.rle"));
    fs::remove_file(sandbox.path("Flow6.rule")).unwrap();
    assert_eq!(sandbox.shape(archive.join(member).to_str().unwrap(), "50"), expected);
}
