//! MCell's files and games.

use std::fs;

use crate::common::{self, Sandbox};
use crate::support::{check_all, rows};

/// Prints each file's board, its population, and that after the generations that follow its name.
const COUNT: &str = r#"for index in range(0, args().len(), 2) {
    load("mcell/" + args()[index]);
    let before = `${args()[index]}|${board()}|${population()}`;
    generate(args()[index + 1]);
    print(`${before}|${population()}`);
}"#;

#[test]
fn every_pattern_of_mcells_library_opens_and_gives_its_populations() {
    let Some(public) = common::shared("public") else { return };
    let sandbox = Sandbox::new();
    let archive = fs::File::open(public.join("mcell.tar.gz")).unwrap();
    let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(archive));
    archive.unpack(sandbox.path("mcell")).unwrap();
    let table = fs::read_to_string(public.join("mcell.tsv")).unwrap();
    let rows = rows(&table);
    let within = |folder: String| {
        let entries = sandbox.path("mcell").join(&folder).read_dir().into_iter().flatten();
        entries.map(move |it| format!("{folder}/{}", it.unwrap().file_name().to_str().unwrap()))
    };
    let paths = within(".".into()).flat_map(within).flat_map(within);
    let mut files: Vec<String> = paths.map(|path| path[2..].into()).collect();
    files.sort();
    assert!(rows.iter().all(|row| files.iter().any(|file| file == row[0])));
    // One process takes many files, since neighbors mostly share their rule.
    check_all(&Vec::from_iter(files.chunks(80)), |batch| {
        let row_of = |file: &str| rows.iter().find(|row| row[0] == file);
        let files =
            batch.iter().flat_map(|file| [file.as_str(), row_of(file).map_or("0", |row| row[4])]);
        let arguments: Vec<&str> = ["script", "-e", COUNT].into_iter().chain(files).collect();
        let output = sandbox.run(&arguments).success();
        assert_eq!(output.lines().count(), batch.len());
        for found in output.lines().map(|line| Vec::from_iter(line.split('|'))) {
            if let Some(row) = row_of(found[0]) {
                assert_eq!(found, [row[0], row[2], row[3], row[5]]);
            }
        }
    });
}

fn file(game: &str, rule: &str, board: &str, cells: &str) -> String {
    let (shape, size) = board.split_once(':').unwrap();
    let wrap = u8::from(shape == "torus");
    format!("#MCell 4.20\n#GAME {game}\n#RULE {rule}\n#BOARD {size}\n#WRAP {wrap}\n#L {cells}\n")
}

/// Checks that a file's whole board, as a digit for each cell and a blank between rows, is
/// `expected` after some generations, and that it gets there from RLE and from a session too.
#[track_caller]
fn check(file: String, generations: u32, expected: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("a.mcl", file);
    let (height, width) = (expected.split(' ').count(), expected.split(' ').next().unwrap().len());
    let script = format!(
        r#"load("a.mcl");
        if {generations} > 1 {{ generate(1); }}
        for file in ["a.mcl", save("a.rle"), save("a.foxlife")] {{
            load(file);
            if generation() < {generations} {{ generate({generations} - generation()); }}
            let text = "";
            for y in 0..{height} {{
                if y > 0 {{ text += " "; }}
                for x in 0..{width} {{ text += getCell(x, y); }}
            }}
            print(text);
        }}"#
    );
    assert_eq!(sandbox.run(&["script", "-e", &script]).success(), [expected; 3].join("\n"));
}

#[test]
fn a_vote_counts_the_cell_itself() {
    check(file("Vote for Life", "2", "bounded:4x3", "2A"), 1, "0110 0110 0110");
}

#[test]
fn birth_on_nothing_fills_the_board_and_does_not_invert_it() {
    check(file("Vote for Life", "0", "torus:5x3", "A"), 1, "10001 10001 10001");
    check(file("General binary", "C0,NN,S,Bb", "bounded:3x3", "A"), 1, "101 000 101");
    check(file("General binary", "C3,NN,S,Bb", "bounded:3x3", "A"), 1, "101 020 101");
    check(file("Neumann binary", &format!("21{:031}", 0), "bounded:3x3", "A"), 1, "101 000 101");
    let rule = "WeightedGen,C3,SW1;0;0,PW1;1;1;1;1;1;1;1,RS,RB8";
    check(file("Weighted Generations", rule, "bounded:5x1", "A"), 1, "10201");
}

#[test]
fn weighted_life_takes_a_negative_sum_for_0_and_ignores_birth_on_0() {
    let rule = "NW0,NN0,NE0,WW2,ME0,EE-1,SW0,SS0,SE0,HI3,RS0,RB0,RB2";
    check(file("Weighted Life", rule, "torus:6x3", "2A"), 1, "000000 001210 000000");
}

#[test]
fn states_that_are_only_colors_are_alive() {
    check(file("Weighted Life", "HI0,RS2,RS3,RB3", "torus:5x5", "BXaC"), 1, "00000 00100 00100");
}

#[test]
fn weighted_generations_multiply_the_weights_of_state_and_place() {
    let rule = "WeightedGen,C4,SW0;1;3;0,PW0;0;0;2;1;0;0;0,RS,RB6";
    check(file("Weighted Generations", rule, "torus:5x3", "AB"), 1, "00000 02310 00000");
}

#[test]
fn a_table_counts_state_1_or_every_odd_state() {
    check(file("Rules table", "2,0,0,0,2", "bounded:5x3", "A.C"), 1, "02000 20200 02000");
    check(file("Rules table", "2,0,1,0,2", "bounded:5x3", "A.C"), 1, "02020 20002 02020");
}

#[test]
fn binary_games_number_the_neighbors_as_mcell_does() {
    // Born only below a live cell, and only left of one.
    check(file("General binary", "C0,NM,S,Bab", "torus:3x3", "A"), 1, "000 000 010");
    check(file("General binary", "C0,NN,S,B2ab", "torus:3x3", "A"), 1, "000 100 000");
    // State 1 to the west gives 2, and a lone 1 dies.
    check(file("Neumann binary", &format!("302{:0241}", 0), "torus:3x3", "A"), 1, "000 002 000");
}

#[test]
fn a_cyclic_rule_does_not_count_the_cells_beyond_a_dead_edge() {
    for (rule, expected) in [("R1/T1/C3/NM", "2200 2200"), ("R2/T1/C3/NN", "2000 2200")] {
        check(file("Cyclic CA", rule, "bounded:4x2", "3B$4B"), 1, expected);
    }
    check(file("Cyclic CA", "R1/T1/C3/NM", "torus:4x2", "3B$4B"), 1, "0200 0200");
    check(file("Cyclic CA", "R1/T1/C3/NN/GH", "torus:5x3", "AB"), 1, "01000 12000 01000");
}

#[test]
fn margolus_blocks_start_at_the_corner_and_stay_if_they_hold_a_wall() {
    let diagonal = "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15";
    check(file("Margolus", diagonal, "torus:6x2", "A4.A$$"), 1, "000000 010010");
    check(file("Margolus", diagonal, "torus:4x2", "A.AB$$"), 1, "0012 0100");
    let tron = "MS,D15;1;2;3;4;5;6;7;8;9;10;11;12;13;14;0";
    check(file("Margolus", tron, "torus:4x2", "A2.$$"), 1, "0111 0011");
}

#[test]
fn a_row_follows_from_the_one_above_and_the_first_from_the_last() {
    // Rule AA moves each cell to the left.
    check(file("1-D binary", "R1,WAA", "torus:5x3", "A"), 2, "00100 01000 10000");
    check(file("1-D binary", "R1,WAA", "torus:5x3", "A"), 4, "00001 00010 10000");
    check(file("1-D binary", "R1,WAA", "bounded:5x3", "A"), 4, "00100 01000 10000");
    check(file("1-D totalistic", "R1,C3,M1,S2,B1", "torus:5x3", "A"), 2, "00100 01210 12021");
}

#[test]
fn cells_off_the_board_are_dropped_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("a.mcl", file("1-D binary", "R1,W6E", "torus:4x3", "2A.A.2A"));
    let ran = sandbox.command(&["run", "a.mcl", "--out", "-"]).output().unwrap();
    assert!(ran.status.success());
    let warning = "a.mcl:6:1: 3 of the 5 cells lie off torus:4x3, and were dropped";
    assert!(String::from_utf8_lossy(&ran.stderr).contains(warning), "{ran:?}");
    check(sandbox.read("a.mcl"), 0, "0101 0000 0000");
}

#[test]
fn a_rule_is_typed_as_in_mcell_and_has_one_spelling() {
    let spellings = [
        ("Vote 46789", "B4678/S35678"),
        ("vote for life 5, 0", "Vote05"),
        ("NW1,NN1,NE0,WW1,ME0,EE1,SW0,SS1,SE1,HI0,RS3,RS4,RB2", "B2/S34H"),
        ("Weighted Life HI3,RB2", "/2/3"),
        ("WeightedGen,C3,SW1;2,RS5;4,RB6", "WeightedGen,C3,SW1;2;0,PW1;1;1;1;1;1;1;1,RS4;5,RB6"),
        ("Rules table 1, 0, 0, 7, 2, 0, 0", "1,0,0,0,2,0"),
        ("C0,NN,S16b,Babbab3ab7a", "B1/S01234V"),
        ("c2,nn,sbbb,b1b", "C0,NN,S3b13a,Bb15a"),
        ("201101001100101101001011001101001", "B13/S024V"),
        ("r1/t3/c3", "R1/T3/C3/NM"),
        ("R2/T4/C5/NM/GH", "R2,C5,S,B4-24"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"),
        (
            "Margolus MS,D15;1;2;3;4;5;6;7;8;9;10;11;12;13;14;0",
            "MS,D15;1;2;3;4;5;6;7;8;9;10;11;12;13;14;0",
        ),
        ("R2,W006e", "R2,W6E"),
        ("R2,C0,M1,B3,S2,S1,S9", "R2,C0,M1,S1,S2,B3"),
        ("1-D totalistic R2,C0,M1,S2,B2", "1DTotalistic,R2,C0,M1,S2,B2"),
    ];
    let (typed, canonical) = (spellings.map(|(text, _)| text), spellings.map(|(_, name)| name));
    // A process remembers the rules that it has read, so each list gets a new one. The order in
    // which notations are loaded must not matter.
    for (texts, first) in [(typed, ""), (canonical, ""), (canonical, "notations();")] {
        let script = format!("{first} for text in args() {{ print(ruleOf(text)) }}");
        let arguments: Vec<&str> = ["script", "-e", &script].into_iter().chain(texts).collect();
        assert_eq!(Vec::from_iter(Sandbox::new().run(&arguments).success().lines()), canonical);
    }
}

#[test]
fn a_mistake_in_a_rule_is_pointed_at() {
    // A ^ stands before the character at fault.
    let mistakes = [
        "Vote for Life 46^x",
        "NW1,NN2,^XX3",
        "NW1,NN2,RS^257",
        "WeightedGen,C4,SW0;1,PW^1;1,RB3",
        "1,0,0,0,0,^256",
        "C0,NN,S3b^c,Bab",
        "C0,NN,S16b^a",
        "Neumann binary 201^2",
        "R1/T^9/C3/NM",
        "R1/T3/C3/C^4",
        "MS,D0;8;4^",
        "R1,W6^G",
        "R2,C0,M1,S2,S^22,B1",
    ];
    let script = "for text in args() { print(ruleFault(text).at) }";
    let texts = mistakes.map(|text| text.replace('^', ""));
    let texts = texts.iter().map(String::as_str);
    let arguments: Vec<&str> = ["script", "-e", script].into_iter().chain(texts).collect();
    let expected = mistakes.map(|text| text.find('^').unwrap().to_string());
    assert_eq!(Vec::from_iter(Sandbox::new().run(&arguments).success().lines()), expected);
}

#[test]
fn a_mistake_in_a_file_is_found_on_its_own_line_of_the_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("a.mcl", file("Weighted Life", "NW1,NN2,R\n#RULE S3,RBx", "torus:9x9", "A"));
    sandbox.run(&["run", "a.mcl"]).failure(1, "a.mcl:4:12: ");
    sandbox.write("a.mcl", "#MCell 4\n#GAME Cyclic CA\n#L A");
    sandbox.run(&["run", "a.mcl"]).failure(1, "a.mcl:2:7: a file of Cyclic CA needs a #RULE line");
}
