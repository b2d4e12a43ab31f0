//! A file that is read in pieces gives what it gives when read whole.

use super::*;

fn in_pieces(text: &str) -> Option<Loaded> {
    let rules = RuleFiles::default();
    Reader::new(&rules).read_pieces(text.as_bytes(), text.len(), Path::new("a.rle"))
}

/// Several pieces' worth of rows.
fn runs(tags: &[&str]) -> String {
    let mut rng = TestRng(1);
    let mut run = |n: usize| {
        let end = if n % 700 == 699 { rng.pick(&["$", "$\n", "3$"]) } else { "" };
        [rng.pick(&["", "", "2", "17"]), rng.pick(tags), end].concat()
    };
    (0..400_000).map(&mut run).collect()
}

#[test]
fn a_tidy_file_is_read_in_pieces_and_gives_the_same_position() {
    let life = runs(&["b", "o"]);
    for text in [
        format!("#CXRLE Pos=-7,9 Gen=5\n#N Soup\nx = 0, y = 0, rule = B36/S23\n{life}!\n"),
        format!("x = 5000, y = 1000, rule = B3/S23:T9000,2000\n{life}!\n").replace('\n', "\r\n"),
        format!("x = 0, y = 0, rule = 23/3/60\n{}!", runs(&[".", "A", "O", "pB"])),
    ] {
        assert_eq!(in_pieces(&text).unwrap().position, read("a.rle", &text).unwrap().position);
    }
}

#[test]
fn a_file_that_needs_a_message_or_a_second_look_is_left_to_the_usual_reader() {
    let (header, life) = ("x = 0, y = 0, rule = B3/S23\n", runs(&["b", "o"]));
    for text in [
        format!("{header}{life}"),
        format!("{header}{life}?!"),
        format!("{header}{life}C!"),
        format!("{header}{life}!\nFound in 1970"),
        format!("{header}{life}\n#C it cost $2\no!"),
        format!("{header}{}!", life.to_uppercase()),
        format!("[code]\n{header}{life}!"),
        format!("#C It runs in B36/S23.\nx = 0, y = 0\n{life}!"),
        format!("{life}!"),
    ] {
        assert!(in_pieces(&text).is_none(), "{}", &text[text.len() - 20..]);
    }
}
