//! Checks what each bundled pattern's description says.

use std::time::Duration;

use super::*;
use crate::engine::{self, EngineKind, Resources, Slice};
use crate::pattern::{Cells, Count, Point, Position, Rect};
use crate::sys::Task;
use Claim::*;

enum Claim {
    /// It never changes, and has this many cells.
    Still(u64),
    /// It first comes back after this many generations.
    Repeats(u64),
    /// The same, but moved right and down.
    Moves(u64, i64, i64),
    /// It gains a glider in this many generations.
    Fires(u64),
    /// It gains the same cells in each period, while its front advances this far.
    Puffs(u64, u64),
    /// Its population grows with the square of time.
    Fills,
    /// The generation from which there is only ash and gliders, and the population then.
    Settles(u64, u64),
    /// The same, for the first generation that comes back exactly.
    Cycles(u64, u64),
    /// After this many generations there are two of it.
    Copies(u64),
    /// The left edge of each input gun, and whether gliders leave when those guns are there.
    Gate(&'static [i64], fn(&[bool]) -> bool),
    Diodes,
}

const CLAIMS: &[(&str, Claim)] = &[
    ("block", Still(4)),
    ("beehive", Still(6)),
    ("loaf", Still(7)),
    ("boat", Still(5)),
    ("ship", Still(6)),
    ("tub", Still(4)),
    ("pond", Still(8)),
    ("long-boat", Still(7)),
    ("barge", Still(6)),
    ("mango", Still(8)),
    ("eater", Still(7)),
    ("aircraft-carrier", Still(6)),
    ("snake", Still(6)),
    ("blinker", Repeats(2)),
    ("toad", Repeats(2)),
    ("beacon", Repeats(2)),
    ("clock", Repeats(2)),
    ("pulsar", Repeats(3)),
    ("mold", Repeats(4)),
    ("pinwheel", Repeats(4)),
    ("octagon", Repeats(5)),
    ("fumarole", Repeats(5)),
    ("unix", Repeats(6)),
    ("figure-eight", Repeats(8)),
    ("koks-galaxy", Repeats(8)),
    ("tumbler", Repeats(14)),
    ("pentadecathlon", Repeats(15)),
    ("queen-bee-shuttle", Repeats(30)),
    ("twin-bees-shuttle", Repeats(46)),
    ("glider", Moves(4, 1, 1)),
    ("lwss", Moves(4, -2, 0)),
    ("mwss", Moves(4, -2, 0)),
    ("hwss", Moves(4, -2, 0)),
    ("copperhead", Moves(10, 0, -1)),
    ("loafer", Moves(7, -1, 0)),
    ("weekender", Moves(7, 0, -2)),
    ("spider", Moves(5, 0, -1)),
    ("canada-goose", Moves(4, -1, -1)),
    ("schick-engine", Moves(12, -6, 0)),
    ("coe-ship", Moves(16, 8, 0)),
    ("gosper-glider-gun", Fires(30)),
    ("simkin-glider-gun", Fires(120)),
    ("new-gun", Fires(46)),
    ("puffer-1", Puffs(128, 64)),
    ("puffer-2", Puffs(140, 70)),
    ("blinker-puffer", Puffs(8, 4)),
    ("space-rake", Puffs(20, 10)),
    ("switch-engine", Puffs(288, 24)),
    ("max", Fills),
    ("r-pentomino", Settles(1103, 116)),
    ("queen-bee", Settles(191, 30)),
    ("acorn", Settles(5206, 633)),
    ("diehard", Settles(130, 0)),
    ("rabbits", Settles(17331, 1744)),
    ("b-heptomino", Settles(148, 28)),
    ("pi-heptomino", Settles(173, 55)),
    ("herschel", Settles(128, 24)),
    ("thunderbird", Settles(243, 46)),
    ("lidka", Settles(29055, 1625)),
    ("not-gate", Gate(&[0], |on| !on[0])),
    ("and-gate", Gate(&[0, 60], |on| on[0] && on[1])),
    ("highlife-replicator", Copies(12)),
    ("highlife-bomber", Moves(48, -8, -8)),
    ("seeds-moon", Moves(1, -1, 0)),
    ("seeds-duoplet", Repeats(2)),
    ("day-and-night-crawler", Moves(14, 0, -2)),
    ("day-and-night-flier", Moves(32, 0, 16)),
    ("maze-seed", Fills),
    ("brians-brain-ship", Moves(1, 0, -1)),
    ("brians-brain-wheel", Repeats(3)),
    ("star-wars-photon", Moves(1, 1, 0)),
    ("star-wars-cross", Still(5)),
    ("wireworld-clock", Repeats(8)),
    ("wireworld-diodes", Diodes),
    ("GUN", Repeats(30)),
    ("BACKFIRE", Cycles(812, 70)),
    ("ORBIT", Repeats(960)),
    ("FLEET", Repeats(160)),
    ("ZOO", Repeats(30)),
    ("WILDFIRE", Cycles(654, 73)),
];

fn library() -> Library {
    Library::new(&Folders::under("/nonexistent".into()))
}

fn position_of(entry: &LibraryEntry) -> Position {
    let loaded = entry.read(&Reader::new(&RuleFiles::default())).unwrap();
    assert_eq!(loaded.warnings, [""; 0]);
    loaded.position
}

/// The cells at each of some generations, which must rise.
fn history(start: &Position, generations: impl IntoIterator<Item = u64>) -> Vec<Cells> {
    let resources = Resources { threads: 1, ..Resources::default() };
    let mut engine = engine::open(EngineKind::Auto, &start.board, &start.rule, resources).unwrap();
    engine.load(&start.cells, &Count::ZERO).unwrap();
    let mut now = Count::ZERO;
    let at = |generation: u64| {
        while now < generation.into() {
            let slice = Slice::new(Duration::from_secs(1), &Task::default());
            now += engine.advance(&(generation - &now), &slice).unwrap();
        }
        engine.cells()
    };
    generations.into_iter().map(at).collect()
}

fn populations(start: &Position, generations: impl IntoIterator<Item = u64>) -> Vec<u64> {
    history(start, generations).iter().map(|cells| cells.population().try_into().unwrap()).collect()
}

/// Checks a claim, and gives the numbers that the description must mention.
fn check(claim: &Claim, start: &Position) -> Vec<u64> {
    let first_return = |limit: u64, is_back: &dyn Fn(&Cells) -> bool| {
        history(start, 1..=limit).iter().position(is_back).map(|index| index as u64 + 1)
    };
    let shape = |cells: &Cells| cells.moved_to(Point::ORIGIN);
    match *claim {
        Still(cells) => {
            assert_eq!(history(start, [1])[0], start.cells);
            assert_eq!(start.cells.population(), cells.into());
            vec![cells]
        }
        Repeats(period) if start.rule.to_string() == "WireWorld" => {
            // The wire is empty at first.
            let later = Position { cells: history(start, [64]).remove(0), ..start.clone() };
            let cycle = history(&later, 1..=period);
            assert_eq!(cycle.iter().position(|c| *c == later.cells), Some(period as usize - 1));
            vec![period]
        }
        Repeats(period) => {
            assert_eq!(first_return(period, &|cells| *cells == start.cells), Some(period));
            vec![period]
        }
        Moves(period, dx, dy) => {
            let is_back = |cells: &Cells| shape(cells) == shape(&start.cells);
            assert_eq!(first_return(period, &is_back), Some(period));
            assert_eq!(history(start, [period]).pop(), start.cells.shifted(dx, dy));
            vec![period, dx.abs().max(dy.abs()) as u64]
        }
        Fires(period) => {
            let counts = populations(start, [10, 11, 20].map(|n| n * period));
            assert_eq!([counts[1] - counts[0], counts[2] - counts[0]], [5, 50]);
            vec![period]
        }
        Puffs(period, distance) => {
            // Three periods at a time, since some of the debris has period 3.
            let times = [0, 3, 6].map(|n| 6000 + n * period);
            let (counts, stages) = (populations(start, times), history(start, times));
            assert!(counts[1] > counts[0] && counts[2] - counts[1] == counts[1] - counts[0]);
            let [a, b] = [0, 1].map(|index| stages[index].rect().unwrap());
            let advances = [a.min.x - b.min.x, a.min.y - b.min.y, b.max.x - a.max.x];
            assert!(advances.contains(&(3 * distance as i64)), "{advances:?}");
            vec![period, distance]
        }
        Fills => {
            let counts = populations(start, [200, 400]);
            assert!(counts[0] > 1000 && counts[1] > 3 * counts[0], "{counts:?}");
            vec![]
        }
        Settles(generation, cells) => {
            // Ash and escaping gliders cover the same area in any two moments 12 apart.
            let stages = history(start, generation - 1..generation + 60);
            let area = |index: usize| stages[index].overlaid(&stages[index + 12]).population();
            assert!(area(0) != area(12) && (1..36).all(|index| area(index) == area(index + 12)));
            assert_eq!(stages[1].population(), cells.into());
            if cells == 0 { vec![generation] } else { vec![generation, cells] }
        }
        Cycles(generation, cells) => {
            let stages = history(start, generation - 1..generation + 3);
            assert!(stages[0] != stages[2] && stages[1] == stages[3]);
            assert_eq!(stages[1].population(), cells.into());
            vec![generation, cells]
        }
        Copies(period) => {
            let [one, other] = [-2, 2].map(|by| start.cells.shifted(by, by).unwrap());
            assert_eq!(history(start, [period])[0], one.overlaid(&other));
            vec![period]
        }
        Gate(guns, output) => {
            for choice in 0..1 << guns.len() {
                let on: Vec<bool> = (0..guns.len()).map(|gun| choice >> gun & 1 == 1).collect();
                let mut game = start.clone();
                for (&left, _) in guns.iter().zip(&on).filter(|(_, on)| !**on) {
                    game.cells =
                        game.cells.cleared(Rect::sized(Point::new(left, 0), 36, 9).unwrap());
                }
                let counts = populations(&game, [600, 900]);
                assert_eq!(counts[1] - counts[0], if output(&on) { 50 } else { 0 }, "{on:?}");
            }
            vec![]
        }
        Diodes => {
            let stages = history(start, 0..64);
            let is_reached = |y| stages.iter().any(|cells| cells.get(Point::new(20, y)) == 1);
            assert!(is_reached(1) && !is_reached(6));
            vec![]
        }
    }
}

#[test]
fn every_pattern_does_what_its_description_says() {
    let entries = library().entries();
    assert_eq!(entries.len(), CLAIMS.len());
    assert_eq!(entries.len(), BUNDLED.dirs().flat_map(Dir::files).count());
    for entry in entries {
        println!("{}", entry.name);
        let (_, claim) = CLAIMS.iter().find(|(stem, _)| *stem == entry.source.stem()).unwrap();
        let numbers = entry.description.split(|c: char| !c.is_ascii_digit());
        let mentioned: Vec<u64> = numbers.filter_map(|number| number.parse().ok()).collect();
        for number in check(claim, &position_of(&entry)) {
            let is_each_generation = number == 1 && entry.description.contains("each generation");
            assert!(mentioned.contains(&number) || is_each_generation, "{number} is not mentioned");
        }
        let grows =
            matches!(claim, Fires(_) | Puffs(..) | Fills | Settles(..) | Copies(_) | Gate(..));
        assert_eq!(entry.needs_plane, grows);
    }
}

#[test]
fn a_pattern_is_found_by_name_or_file_name_however_it_is_typed() {
    let library = library();
    for (typed, name) in [
        ("acorn", "Acorn"),
        ("R Pentomino", "R-pentomino"),
        ("gosperglidergun", "Gosper glider gun"),
        ("LWSS", "Lightweight spaceship"),
        ("lightweight_spaceship", "Lightweight spaceship"),
    ] {
        assert_eq!(library.find(typed).unwrap().name, name);
    }
    assert!(["", "!", "no such thing", "./acorn"].iter().all(|name| library.find(name).is_none()));
    for entry in library.entries() {
        assert_eq!(library.find(&entry.name), Some(entry));
    }
    let glider = position_of(&library.find("glider").unwrap());
    assert_eq!(crate::pattern::rle_body(&glider.cells).unwrap(), "bo$2bo$3o!");
}

#[test]
fn the_users_patterns_are_listed_even_if_they_are_broken() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path().into());
    let folder = folders.patterns().join("class");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("a.rle"), "#N Mine\x1b\n#C Hi.\nx = 1, y = 1, rule = X\nC!")
        .unwrap();
    std::fs::write(folder.join("broken.rle"), "x = 1, y = 1\n?").unwrap();
    std::fs::write(folder.join("photo.png"), "").unwrap();
    let entries = Library::new(&folders).entries();
    let own: Vec<_> = entries[CLAIMS.len()..].iter().map(|e| (&*e.name, &*e.description)).collect();
    assert_eq!(own, [("Mine^[", "Hi."), ("broken", "")]);
}
