//! Files as people save and paste them, and files that are truly broken.

use super::*;
use crate::pattern::Board;

const GLIDER: &str = "bo$2bo$3o!";

fn body_of(loaded: &Loaded) -> String {
    rle_body(&loaded.position.cells).unwrap()
}

#[test]
fn untidy_rle_keeps_its_rule_and_cells() {
    for text in [
        "x = 3, y = 3, rule = B36/S23 bo$2bo$3o!",
        "X=3 Y=3 Rule = b36 / s23\rbo$2bo$3o!\x1a\0\0",
        "x = 3, y = 3,\nrule = B36/S23\nbo$2\n  bo$3 o!",
        "x = 3, y = 3, rule =\nB36/S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule\n= B36/S23\nbo$2bo$3o!",
        "x\u{a0}= 3, y = 3, rule = B36/S23\nbo$2bo\u{200b}$3o!",
        "#R B36/S23\nbo$2bo$3o!",
        "Code: Select all x = 3, y = 3, rule = B36/S23\nbo\\$2bo\\$3o!",
        "x = 3, y = 3, rule = B36/S23\n#C a comment that was\nwrapped\nbo$2bo$3o!",
        "#rB36/S23\nbo$2bo$3o!",
        "x = ?, y = ?, rule = B36\\S23 # HighLife\nbo$2bo$3o!",
        "x = -3, y = 3.0, rule = B36,S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3aceijknqry6-\na6a/S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3aceijknqry6aceikn/S2aceikn3aceijknqry3aceijk\n3n\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B36\u{2011}a6a/S23\nbo＄２bo$3o！",
        "\"x = 3, y = 3, rule = B36/S23\\nbo$2bo$3o!\\n\"",
        "`x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!`",
        "x&nbsp;= 3, y = 3, rule = B36/S23<br />\nbo$2bo$<br>3o!",
        "#Life 1.05\n#C a comment that was\nwrapped!\nx = 3, y = 3, rule = 23/36\nbo$2bo$3o!",
        "Look at this!\n\nCode: Select all\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\nNice, no?",
        "Look: [code=life]x = 3, y = 3, rule = B36/S23\nbo$2bo$3o![/code] Nice.",
        "```rle\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n```",
        "<pre><code>x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!</code></pre>",
        "You wrote:\n> x = 3, y = 3, rule = B36/S23\n> bo$2bo$\n> 3o!\n\nI agree.",
    ] {
        for name in ["-", "a.cells", "a"] {
            let loaded = read(name, text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(body_of(&loaded), GLIDER, "{text}");
            assert_eq!(loaded.position.rule.to_string(), "B36/S23", "{text}");
        }
    }
}

#[test]
fn untidy_pictures_and_lists_keep_their_cells() {
    for text in [
        "# a comment\n.o\n..o\nooo",
        ".O.\n    ..O\n    OOO",
        ". * .\n. . *\n* * *",
        ".#.\n..#\n###",
        "!Name: hashes\n #\n  #\n###",
        "#####\n# A glider\n#####\n.O\n..O\nOOO",
        "#Life 1.05\n#p 0 2\n***\n#p 1 0\n*\n.*",
        "#Life 1.05\n# P 0 2\n***\n# P 1 0\n*\n.*",
        "Glider\nbo$2bo$3o!",
        ":glider: The smallest\n   spaceship.\n\t.*.\n\t..*\n\t***\n   It was found in 1970.",
        "!Name: a\n!A comment that was\nwrapped\n.O\n..O\nOOO",
        "  #Life 1.05\n  #D A comment that was\n  wrapped\n  #P 0 0\n   *\n    *\n  ***",
        "#Life 1.05\n#P 0 0\n.#\n..#\n###",
        "1;0\n2;1\n0;2\n1;2\n2;2",
        "https://catagolue.example/object/xq4_456/b3s23",
        "!Name: spaces\n O\n  O\nOOO",
        "[code]\n.X\n..X\nXXX\n[/code]",
        "  1 0\n2\t1\n0,2\n 1  2\n+2 2",
        "#Life 1.06\n#P 0 0\n.*\n..*\n***",
        "#Life 1.05\n1 0\n2 1\n0 2\n1 2\n2 2",
        "#P\n  .*\n  ..*\n  ***",
        ".*$..*$***$\n4 1 0 0 0",
        "#L .A$2.A$3\n#L A",
        "xq4_456",
    ] {
        for name in ["-", "a.rle"] {
            let loaded = read(name, text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(body_of(&loaded), GLIDER, "{text}");
        }
    }
    // With no name to say .DAT, a row of stars is not a comment.
    assert_eq!(body_of(&read("-", " *\n  *\n***").unwrap()), GLIDER);
}

#[test]
fn what_is_broken_or_unclear_is_refused_with_its_place() {
    for (name, text, start) in [
        ("a.rle", "x = 3, y = 3\nbo$0bo!", "a.rle:2:5: a run cannot"),
        ("a.rle", "x = 3, y = 3\nbo$2", "a.rle:2:5: the file is cut off"),
        ("a.rle", "#C hi\nx = 3, y = 3\n", "a.rle:2:13: the file ends before"),
        ("a.rle", "x = 3, y = 3\n.A$2B!", "a.rle:2:5: a cell is in state 2"),
        ("a.rle", "x = 3, y = 3\nbo$\nand so on", "a.rle:3:1: unexpected 'a'"),
        ("a.rle", "x = 3, y = 3, rule = B3/S23:T3,3\n4o!", "a.rle: the pattern is 4x1"),
        ("a.rle", "x = 1, y = 1, rule = ../Life\no!", "a.rle:1:25: the rule"),
        ("a.rle", "x = 1, y = 1, rule = \x1b[2J\no!", "a.rle:1:22: unknown rule \"^[[2J\""),
        ("a.rle", "x = 3, y = 3bo$2bo$3o!", "a.rle:1:12: the header has lost its line break"),
        (
            "a.rle",
            "x = 1, y = 1, rule = B3/S2,3\no!",
            "a.rle:1:27: the rule \"B3/S2,3\" is not valid",
        ),
        (
            "a.rle",
            "x = 1, y = 1, rule = B3,6/23\no!",
            "a.rle:1:24: the rule \"B3,6/23\" is not valid",
        ),
        ("a.rle", "", "a.rle: there is no pattern"),
        ("a.cells", "!Name: é\n.O.\n.é?", "a.cells:3:2: 'é' is not a cell"),
        ("a.cells", "..O.\n O.\n..OOO", "a.cells:3:1: this row has blanks"),
        ("a.mc", "[M2]\n*$\n5 1 0 0 0", "a.mc:3:3: square 1 is not of level 4"),
        ("a.mc", "[M2]\n........*$", "a.mc:2:9: a picture is at most"),
        ("a.mc", "[M2]\n4000000000 0 0 0 0", "a.mc:2:1: a level is"),
        ("a.dat", "* Saved by foxlife\n* Rule: B9/S\nO", "a.dat:2:10: the rule"),
        ("a.mcl", "#MCell 4\n#GAME User DLL\n#L A", "a.mcl:2:7: foxlife does not run"),
        ("a.dat", "\u{89}PNG\0\0\0x", "a.dat:1:5: this is a NUL byte"),
        ("a.cells", "!Rule: B9/S\nO", "a.cells:1:9: the rule"),
        ("a.cells", "!Hi\n*.?", "a.cells:2:3: '?' is not a cell"),
        ("a.cells", "oxo\noox\nxxx", "a.cells:1:2: both of this picture's symbols"),
        ("a.txt", "1 0 1 0 0\n1 1 0 0", "a.txt:2:8: this row has 4 cells"),
        ("a.rle", "x = 1, y = 1, rlue = B36/S23\no!", "a.rle:1:15: \"rlue\" is not part"),
        ("a.lif", "#Life 1.05\n#I glider 5 5\n**", "a.lif:2:1: this uses Xlife's"),
        ("a.dat", "{\\rtf1\\ansi OO}", "a.dat:1:1: this is rich text"),
        ("a\n.rle", "", "a^J.rle: there is no pattern"),
        ("a.cells", ".O\nsome words\nOO", "a.cells:2:1: 's' is not a cell"),
        ("a.rle", "x = 1, y = 1, rule = Life\nHistorical\no!", "a.rle:2:1: a cell is in state"),
        ("a.mc", "[M2] (golly) .*$..*$***$ 4 0 0 0 1", "a.mc:1:5: the file has lost its line"),
        ("a.lif", "#Life 1.06 0 0 1 1", "a.lif:1:6: the file has lost its line"),
        ("-", "xs5_33", "-:1:1: the code promises 5 cells"),
        ("-", "Dear sir,", "-:1:1: this is not"),
    ] {
        let message = read(name, text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_tiny_file_cannot_ask_for_a_vast_pattern() {
    for runs in ["4000000000000o!".into(), "9000000o64$".repeat(100), "9000000yO$".repeat(2)] {
        let error = read("-", format!("x = 0, y = 0, rule = //256\n{runs}")).unwrap_err();
        assert!(error.cause.contains("too much ground"), "{error}");
    }
    let far = read("-", "4000000000000000000bo4000000000000000000$o!").unwrap();
    assert_eq!(far.position.cells.population(), 2u8.into());
}

#[test]
fn whatever_is_guessed_or_left_out_gets_a_warning() {
    for (name, text, warning) in [
        ("a.rle", "x = 1, y = 1\no!\nx = 1, y = 1\no!", "a.rle:3:1: a second pattern"),
        ("a.rle", "x = 9, y = 9\no$o", "a.rle:2:4: there is no final !"),
        (
            "a.rle",
            "#CXRLE Pos=50,0\nx = 1, y = 1, rule = B3/S23:P9,9\no!",
            "a.rle: the pattern lay",
        ),
        ("a.rle", "3o!\nx = 1, y = 1\no!", "a.rle:2:1: a second pattern"),
        ("a.cells", "!Name: a\nO.\n!Name: b\nO.", "a.cells:3:1: a second pattern"),
        ("a.lif", "#Life 1.06\n0 0\n#Life 1.06\n1 1", "a.lif:3:1: a second pattern"),
        ("a.cells", "!It runs in B36/S23.\nO.", "a.cells:1:13: a comment mentions the rule"),
        ("a.rle", "#C rule: 23/36\nx = 1, y = 1\no!", "a.rle:1:10: a comment mentions the rule"),
        ("a.cells", ".O.\n\n..O\n\nOOO", "a.cells:2:1: every second line"),
        ("a.lif", "#Life 1.05\n\n#P 0 0\n\n.*\n\n..*\n\n***", "a.lif:6:1: every second line"),
        ("a.lif", "#Life 1.05\n# R 23/36\n#N\n#P 0 0\n**", "a.lif:3:1: #N asks for Conway's rule"),
        ("a.cells", "!Name: a", "a.cells: it has only comments"),
        ("a.dat", "010\n001\n111", "a.dat:1:1: a zero is a live cell"),
        ("a.cells", "Glider\nand more\n.O", "a.cells:1:1: these words are not cells"),
        ("a.dat", " * my glider\n O", "a.dat:1:1: these words are not cells"),
        ("a.dat", " O\n// the middle\n O", "a.dat:2:1: these words were read as cells"),
        ("a.dat", " O\nOOO // glider", "a.dat:2:1: these words were read as cells"),
        ("a.dat", "O\n\tO", "a.dat:2:1: a tab"),
        ("a.dat", " *\n  *\n***", "a.dat:3:1: a line that starts with *"),
        ("a.dat", ".O.\n..O\nOOO", "a.dat:1:1: a dot is a live cell"),
        ("a.dat", "* Rule: have fun\nOOO", "a.dat:1:9: this is no rule"),
        ("a.dat", " \x1b[1mOO", "a.dat:1:2: this character cannot be seen"),
        ("a.dat", "", "a.dat:1:1: the file is empty"),
        ("a.dat", "OO\x1aOO", "a.dat:1:4: what follows"),
    ] {
        let warnings = read(name, text).unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].starts_with(warning), "{warnings:?}");
    }
}

#[test]
fn an_authors_words_are_kept_as_they_were_typed() {
    let words = "“Ship” — 1\u{a0}000 cells，23/3/2019 <br>";
    let loaded = read("-", format!("#C {words}\no!")).unwrap();
    assert_eq!((loaded.position.notes.comments, loaded.warnings), (vec![words.into()], vec![]));
}

#[test]
fn a_dat_file_is_on_the_classic_board_unless_it_needs_more() {
    let board_of = |text: String| read("GAME", text).map(|l| (l.position.board, l.warnings.len()));
    assert_eq!(board_of("\n".into()), Ok((Board::CLASSIC, 0)));
    assert_eq!(
        board_of(format!("O{}{}", " ".repeat(82), "\n".repeat(40))),
        Ok((Board::CLASSIC, 0))
    );
    assert_eq!(board_of(format!("O\n{:>90}", "O")), Ok((Board::torus(90, 24), 1)));
    assert_eq!(board_of(format!("{:100}\n", " O").repeat(30)), Ok((Board::torus(100, 30), 1)));
    assert_eq!(board_of("*\u{a0}Board : torus:9x9\n\u{a0}O".into()), Ok((Board::torus(9, 9), 0)));
    assert_eq!(body_of(&read("a.dat", "#N Misnamed\nbo$2bo$3o!").unwrap()), GLIDER);
    assert_eq!(body_of(&read("a.dat", "O \tO\tO").unwrap()), "o7bo7bo!");
}

#[test]
fn an_overridden_rule_need_not_be_known_and_the_board_stays() {
    let rules = RuleFiles::default();
    let reader = Reader { rule: "B36/S23".parse().ok(), ..Reader::new(&rules) };
    let loaded = reader.read_bytes(b"x = 1, y = 1, rule = Lost:T80,24\no!", "-").unwrap();
    assert!(loaded.names_board && loaded.position.board == Board::CLASSIC);
    assert_eq!(Some(loaded.position.rule), reader.rule);
}

#[test]
fn mcell_cells_lie_where_golly_puts_them() {
    for (board, corner) in [("#BOARD 20x20\n#WRAP 0", (12, 11)), ("#GOLLY B3/S23:P20,20", (13, 12))]
    {
        let text = format!("#MCell 4.00\n#GAME Life\n{board}\n#L 2$3.A$5.A$3.3A");
        let min = read("a.mcl", text).unwrap().position.cells.rect().unwrap().min;
        assert_eq!((min.x, min.y), corner, "{board}");
    }
}
