//! What we write reads back the same, or is refused.

use super::*;
use crate::pattern::{Board, Cells, Count, Node, Notes, Point, Position};
use crate::rule::{Rule, RuleFiles};

fn text_of(position: &Position, format: Format) -> Result<String, WriteError> {
    let mut bytes = Vec::new();
    write(position, format, &mut bytes)?;
    Ok(String::from_utf8(bytes).unwrap())
}

fn random_position(rng: &mut TestRng) -> Position {
    let rule = rng.pick(&[
        "B3/S23",
        "B3/S23",
        "B2/S34H",
        "B03/S2-a",
        "23/3/256",
        "W30",
        "MAPARYXfg",
        "R2,C0,M1,S3..6,B3..4,NN",
        "LifeHistory",
    ]);
    let rule = Rule::lookup(rule, None, &RuleFiles::default()).unwrap();
    let boards = ["infinite", "infinite", "torus:131x90", "T0,91", "K140*+1,90", "S200", "P99,0"];
    let board: Board = rng.pick(&boards).parse().unwrap();
    let far = rng.pick(&[0, -70, 1 << 40]);
    let mut cell = |_| {
        let mut along = |side: Option<u32>| rng.below(90) as i64 + side.map_or(far, |_| 0);
        let point = Point::new(along(board.width), along(board.height));
        (point, 1 + rng.below(usize::from(rule.states()) - 1) as u8)
    };
    let cells: Vec<_> = (0..600).map(&mut cell).collect();
    let comments =
        ["Rule: be kind", "", "  indented", "x = 3, y = 3", "é ! $ #", "Saved by foxlife"];
    Position {
        board,
        rule,
        seed: Default::default(),
        cells: cells.into_iter().take(rng.pick(&[0, 1, 5, 600])).collect(),
        generation: Count::from(rng.pick(&[0, 7, u128::MAX])),
        notes: match rng.below(2) {
            0 => Notes::default(),
            _ => Notes {
                name: Some("A name".into()),
                author: Some("An author".into()),
                comments: comments.map(String::from).into(),
            },
        },
    }
}

#[test]
fn every_format_that_takes_a_game_gives_all_of_it_back() {
    use Format::*;
    let mut rng = TestRng(1);
    for _ in 0..200 {
        let position = random_position(&mut rng);
        for format in [Dat, Rle, Plaintext, Life105, Macrocell] {
            match text_of(&position, format) {
                Ok(text) => {
                    let back = read(&format!("a.{}", format.extensions()[0]), &text).unwrap();
                    assert_eq!((back.format, &back.position), (format, &position), "{text}");
                    assert_eq!(back.warnings, [""; 0], "{text}");
                    assert_eq!(read("-", &text).unwrap().position, position, "{text}");
                }
                Err(error) => {
                    assert!(position.cells.max_state() > 1 && ![Rle, Macrocell].contains(&format));
                    assert!(error.to_string().contains("RLE"));
                }
            }
        }
    }
}

#[test]
fn life_106_holds_the_cells_of_life_on_the_plane_and_nothing_else() {
    let mut rng = TestRng(2);
    for _ in 0..200 {
        let position = random_position(&mut rng);
        let text = text_of(&position, Format::Life106);
        assert_eq!(
            text.is_ok(),
            position.rule == Rule::life() && position.board == Board::INFINITE
        );
        if let Ok(text) = text {
            assert_eq!(read("-", text).unwrap().position.cells, position.cells);
        }
    }
}

#[test]
fn known_objects_and_their_apgcodes_give_each_other() {
    for row in include_str!("../../../../tests/cases/objects.tsv").lines().skip(1) {
        let columns: Vec<&str> = row.split('\t').collect();
        for text in &columns[1..3] {
            let position = read("-", text).unwrap().position;
            assert_eq!(text_of(&position, Format::Apgcode).unwrap().trim(), columns[2]);
        }
    }
    let far_apart = read("-", "2o90b2o$2o90b2o11$2o$2o!").unwrap().position;
    let code = text_of(&far_apart, Format::Apgcode).unwrap();
    assert_eq!(read("-", code).unwrap().position.cells.population(), 12u8.into());
    assert!(text_of(&read("-", "b2o$2o$bo!").unwrap().position, Format::Apgcode).is_err());
}

#[test]
fn a_pattern_too_large_to_list_stays_shared_in_macrocell_and_is_refused_elsewhere() {
    let mut node = parse_rle("bo$2bo$3o!").unwrap().leaves().remove(0).1;
    for _ in 6..300 {
        node = Node::branch(std::array::from_fn(|_| node.clone()));
    }
    let cells = Cells::from_tree(node, 300, Point::new(5, -3));
    let position = Position { cells, ..Position::empty(Board::INFINITE) };
    let text = text_of(&position, Format::Macrocell).unwrap();
    assert!(text.len() < 100_000 && read("-", text).unwrap().position == position);
    for format in [Format::Dat, Format::Rle, Format::Plaintext, Format::Life105, Format::Apgcode] {
        assert!(text_of(&position, format).unwrap_err().to_string().contains(".mc"));
    }
}

#[test]
fn a_name_decides_the_format_and_the_compression() {
    let folder = tempfile::tempdir().unwrap();
    let position = read("-", "bo$2bo$3o!").unwrap().position;
    for (name, format) in
        [("a", Format::Dat), ("b.RLE.gz", Format::Rle), ("c.mc.GZ", Format::Macrocell)]
    {
        let path = folder.path().join(name);
        let bytes =
            std::fs::read(save(&position, &path, None, &RuleFiles::default()).unwrap().path)
                .unwrap();
        assert_eq!(bytes.starts_with(&[0x1f, 0x8b]), name.contains('.'));
        let back = Reader::new(&RuleFiles::default()).read_path(&path).unwrap();
        assert_eq!((back.format, &back.position), (format, &position));
    }
    assert!(save(&position, &folder.path().join("d.mcl"), None, &RuleFiles::default()).is_err());
    assert!(save(&position, &folder.path().join("e.doc"), None, &RuleFiles::default()).is_err());
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn a_scripted_rule_is_saved_beside_its_pattern_but_never_over_someone_elses() {
    let folder = tempfile::tempdir().unwrap();
    let (path, rule_path) = (folder.path().join("a.rle"), folder.path().join("My_Rule.rule"));
    let under = |table: &str| Position {
        rule: Rule::from_text("My Rule", table).unwrap(),
        ..Position::empty(Board::CLASSIC)
    };
    let (first, second) = (under("3 @0 s1=0,2,1"), under("3 @0 s3=0,2,1"));
    assert!(save(&first, &path, None, &RuleFiles::default()).unwrap().warnings.is_empty());
    assert!(
        save(&second, &path, None, &RuleFiles::default()).unwrap().warnings[0].contains("replaced")
    );
    assert_eq!(Reader::new(&RuleFiles::default()).read_path(&path).unwrap().position, second);
    std::fs::write(&rule_path, "@RULE My_Rule\nA week's work.").unwrap();
    assert!(save(&first, &path, None, &RuleFiles::default()).is_err());
    assert!(std::fs::read_to_string(&rule_path).unwrap().contains("week"));
}

#[test]
fn a_game_that_would_open_differently_here_or_in_golly_is_refused_or_warned_of() {
    let written = |rule: &str, board: &str, format| {
        let (rule, empty) = (rule.parse().unwrap(), Position::empty(board.parse().unwrap()));
        write(&Position { rule, generation: 1u8.into(), ..empty }, format, &mut Vec::new())
    };
    let bosco = "R5,C0,M1,S34..58,B34..45,NM";
    for format in [Format::Dat, Format::Rle] {
        assert!(
            written(bosco, "torus:8x30", format).unwrap_err().to_string().contains("torus:10x30")
        );
        assert_eq!(written(bosco, "torus:10x30", format).unwrap(), [""; 0]);
    }
    for (rule, format) in
        [(bosco, Format::Macrocell), ("B0/S2", Format::Macrocell), ("B0/S2", Format::Life105)]
    {
        assert!(written(rule, "infinite", format).unwrap()[0].contains("Golly"), "{rule}");
    }
    assert_eq!(written("B0/S28", "infinite", Format::Macrocell).unwrap(), [""; 0]);
}
