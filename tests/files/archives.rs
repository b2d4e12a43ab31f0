//! Zip archives: which member opens, under which rule, and what is refused.

use std::fs;
use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::common::Sandbox;

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
const BLINKER: &str = "x = 3, y = 1, rule = B3/S23\n3o!";
const STILL: &str = "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none";
/// Where the fields are in a member's entry in the list at the end of an archive.
const FLAGS: usize = 8;
const METHOD: usize = 10;
const CHECKSUM: usize = 16;
const SIZE: usize = 24;
const NAME: usize = 46;

/// A pattern and its rule's file. It has 11 cells after one generation.
fn pattern_and_rule(name: &str) -> (String, String) {
    let text = include_str!("../cases/embedded.rle").replace("Mine", name);
    let (pattern, rule) = text.split_at(text.find('@').unwrap());
    (pattern.into(), rule.into())
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut zipped = GzEncoder::new(Vec::new(), Compression::best());
    zipped.write_all(bytes.as_ref()).unwrap();
    zipped.finish().unwrap()
}

/// Overwrites a field of the last member of `x.zip`.
fn patch(sandbox: &Sandbox, field: usize, value: &[u8]) {
    let mut bytes = fs::read(sandbox.path("x.zip")).unwrap();
    let at = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap() + field;
    bytes[at..at + value.len()].copy_from_slice(value);
    sandbox.write("x.zip", bytes);
}

#[test]
fn the_one_pattern_opens_among_notes_pictures_and_scripts() {
    let sandbox = Sandbox::new();
    let archive = sandbox.write_zip(
        "x.zip",
        &[
            ("__MACOSX/in/._p.rle", "\0\x05"),
            ("in/.DS_Store", "\0"),
            ("README", BLINKER),
            ("LICENSE", "Anyone may copy this."),
            ("notes.txt", BLINKER),
            ("index.html", "<html>"),
            ("view.png", "PNG"),
            ("counts.csv", "1,0\n0,1"),
            ("init.rhai", "writeText(\"ran\", 1)"),
            ("init.lua", "os.exit()"),
            ("in/p.rle", GLIDER),
        ],
    );
    for file in ["x.zip", "x.zip/", "x.zip/in", "x.zip/in/p.rle", "x.zip/IN/P.RLE"] {
        let ran = sandbox.run(&["convert", file, "-"]);
        assert!(ran.success().ends_with("bo$2bo$3o!"), "{file}");
        assert!(
            ran.stderr.contains("runs no script from an archive, so it left init.lua, init.rhai")
        );
    }
    let piped = sandbox.run_with_input(&["convert", "-", "-"], fs::read(archive).unwrap());
    assert!(piped.success().ends_with("bo$2bo$3o!"));
    assert_eq!(sandbox.report("x.zip/notes.txt", "0")["population"], 3);
    sandbox.run(&["run", "x.zip/init.rhai"]).failure(1, "runs none from an archive");
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn a_lone_member_may_be_a_session_gzipped_text_or_a_grid() {
    let sandbox = Sandbox::new();
    sandbox.run(&["convert", "glider", "a.foxlife"]).success();
    for (name, content) in [
        ("a.foxlife", sandbox.read("a.foxlife").into_bytes()),
        ("a.rle.gz", gzip(GLIDER)),
        ("a.gz", gzip(GLIDER)),
        ("glider", GLIDER.into()),
        ("a.txt", GLIDER.into()),
        ("a.csv", "0,1,0,0\n0,0,1,0\n1,1,1,0".into()),
    ] {
        sandbox.write_zip("x.zip", &[(name, content), ("about.txt", "By me.".into())]);
        assert_eq!(sandbox.report("x.zip", "0")["population"], 5, "{name}");
    }
}

#[test]
fn several_patterns_are_named_and_each_opens_by_its_path() {
    let sandbox = Sandbox::new();
    sandbox.write_zip("x.zip", &[("ships/glider.rle", GLIDER), ("blinker.rle", BLINKER)]);
    sandbox.run(&["run", "x.zip"]).failure(1, "\n  blinker.rle\n  ships/glider.rle");
    sandbox.run(&["run", "x.zip/blinkr.rle"]).failure(1, "Did you mean blinker.rle?");
    assert_eq!(sandbox.json(&["identify", "x.zip/ships/glider.rle"])["kind"], "spaceship");
    let script = r#"load("x.zip/blinker.rle"); print(population());
        print(readPattern("x.zip/ships/glider.rle").population);
        print([fileExists("x.zip/ships"), fileExists("x.zip/a.rle")]); print(archiveOf("x.zip/a"))"#;
    assert_eq!(sandbox.prints(script), "3\n5\n[true, false]\nx.zip");
    sandbox.write_zip("x.zip", &[("a.lua", "")]);
    sandbox.run(&["run", "x.zip"]).failure(1, "there is no pattern in it");
}

#[test]
fn its_rule_wins_from_any_folder_and_goes_with_every_saved_copy() {
    for (name, file) in [("Mine", "rules/Mine.rule"), ("Sand", "sand.rule"), ("Life", "Life.rule")]
    {
        let sandbox = Sandbox::new();
        let (pattern, rule) = pattern_and_rule(name);
        sandbox.write_zip("in/x.zip", &[("deep/p.rle", &pattern), (file, &rule)]);
        sandbox.write(&format!("in/{name}.rule"), STILL);
        assert_eq!(sandbox.report("in/x.zip", "1")["population"], 11, "{name}");
        assert!(!sandbox.path("home/rules").exists());
        for copy in ["in/a.rle", "a.mc", "a.foxlife"] {
            sandbox.run(&["convert", "in/x.zip", copy]).success();
            assert_eq!(sandbox.report(copy, "1")["population"], 11, "{name} in {copy}");
        }
    }
}

#[test]
fn the_nearest_rule_wins_and_the_user_may_choose_any_of_them() {
    let sandbox = Sandbox::new();
    let (pattern, rule) = pattern_and_rule("Mine");
    let table = rule.split_once("@TABLE").unwrap().1;
    let members = [
        ("a/Mine.rule", STILL),
        ("b/Mine.rule", &rule),
        ("b/p.rle", &pattern),
        ("Old.table", table),
        ("Still.rule", STILL),
    ];
    sandbox.write_zip("x.zip", &members);
    assert_eq!(sandbox.report("x.zip", "1")["population"], 11);
    sandbox.run(&["convert", "x.zip", "old.rle", "--rule", "Old"]).success();
    assert_eq!(sandbox.report("old.rle", "1")["population"], 11);
    let script = r#"load("x.zip"); setRule("Still"); generate(1); print(population())"#;
    assert_eq!(sandbox.prints(script), sandbox.report("x.zip", "0")["population"].to_string());
    sandbox.write_zip("x.zip", &[("p.rle", &pattern)]);
    sandbox.write("Mine.rule", rule);
    assert_eq!(sandbox.report("x.zip", "1")["population"], 11);
}

#[test]
fn an_error_names_the_archive_the_member_and_the_line() {
    let sandbox = Sandbox::new();
    let (pattern, rule) = pattern_and_rule("Mine");
    sandbox
        .write_zip("x.zip", &[("p.rle", pattern), ("r/Mine.rule", rule.replace("0,0,1", "0,0,7"))]);
    sandbox.run(&["run", "x.zip"]).failure(1, "x.zip/r/Mine.rule:6: \"7\" is not");
    sandbox.write_zip("x.zip", &[("in/p.rle", GLIDER.replace("2bo", "2b?"))]);
    sandbox.run(&["run", "x.zip"]).failure(1, "x.zip/in/p.rle:2:6:");
}

#[test]
fn odd_names_stay_inside_the_archive() {
    let sandbox = Sandbox::new();
    sandbox.write("up.rle", BLINKER);
    let names = ["../up.rle", "/root.rle", "a\\b.rle", "a/b.rle", "\x1b[2J.rle", "caf?.rle"];
    sandbox.write_zip("x.zip", &names.map(|name| (name, GLIDER)));
    // This is é in CP437.
    patch(&sandbox, NAME + 3, b"\x82");
    let error = sandbox.run(&["run", "x.zip"]).failure(1, "holds 6 patterns");
    let listed = Vec::from_iter(error.lines().skip(1).map(str::trim));
    assert_eq!(listed, ["^[[2J.rle", "a/b (2).rle", "a/b.rle", "café.rle", "root.rle", "up.rle"]);
    for name in listed {
        assert_eq!(sandbox.report(&format!("x.zip/{name}"), "0")["population"], 5, "{name}");
    }
    sandbox.write_zip("x.zip", &[("a.rle", BLINKER), ("b.rle", GLIDER)]);
    patch(&sandbox, NAME, b"a");
    let ran = sandbox.run(&["convert", "x.zip", "-"]);
    assert!(ran.success().ends_with("bo$2bo$3o!") && ran.stderr.contains("the same name"));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink("link.rle", "../up.rle", SimpleFileOptions::default()).unwrap();
    sandbox.write("x.zip", zip.finish().unwrap().into_inner());
    sandbox.run(&["run", "x.zip"]).failure(1, "there is no pattern in it");
    sandbox.run(&["run", "x.zip/link.rle"]).failure(1, "this is a link");
}

#[test]
fn what_is_encrypted_damaged_or_too_large_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    for (field, value, error) in [
        (FLAGS, &[1][..], "x.zip/p.rle: it is encrypted"),
        (METHOD, &[12], "x.zip/p.rle: it is compressed with bzip2"),
        (CHECKSUM, &[1, 2, 3, 4], "x.zip/p.rle: the zip archive is damaged"),
        (SIZE, &[9], "x.zip/p.rle: the zip archive is damaged"),
        (SIZE, &[200], "x.zip/p.rle: the zip archive is damaged"),
        (SIZE, &[1, 0, 0, 0x20], "x.zip: the archive passes the limit of 512 MiB"),
    ] {
        sandbox.write_zip("x.zip", &[("p.rle", GLIDER)]);
        patch(&sandbox, field, value);
        sandbox.run(&["run", "x.zip"]).failure(1, error);
    }
    let whole = fs::read(sandbox.write_zip("x.zip", &[("p.rle", GLIDER)])).unwrap();
    for length in (4..whole.len()).step_by(20) {
        sandbox.write("x.zip", &whole[..length]);
        sandbox.run(&["run", "x.zip"]).failure(1, "x.zip: the zip archive is damaged or cut short");
    }
    sandbox.write_zip("x.zip", &[("inner.zip", whole)]);
    sandbox.run(&["run", "x.zip/inner.zip"]).failure(1, "Unpack it");
    sandbox.write_zip("x.zip", &[("p.rle.gz", gzip(gzip(vec![b'b'; 1 << 20]).repeat(513)))]);
    sandbox.run(&["run", "x.zip"]).failure(1, "x.zip/p.rle.gz: once decompressed, it passes");
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..=u16::MAX {
        zip.add_directory(number.to_string(), SimpleFileOptions::default()).unwrap();
    }
    sandbox.write("x.zip", zip.finish().unwrap().into_inner());
    sandbox.run(&["run", "x.zip"]).failure(1, "the limit of 65535 members");
}

#[test]
fn nothing_is_saved_into_or_over_an_archive() {
    let sandbox = Sandbox::new();
    let path = sandbox.write_zip("x.zip", &[("p.rle", GLIDER)]);
    let before = fs::read(&path).unwrap();
    for out in ["x.zip", "x.zip/p.rle", "x.zip/new/q.foxlife"] {
        sandbox.run(&["convert", "x.zip", out, "--format", "rle"]).failure(1, "never writes into");
        sandbox.script(&format!("save(\"{out}\", \"session\")")).failure(1, "never writes into");
    }
    assert_eq!(fs::read(path).unwrap(), before);
}
