//! Each script in `scripts/examples`, and its result. The two that define a menu and a key are
//! tested beside the runtime, which can press them.

use std::collections::BTreeSet;

use crate::common::{Ran, Sandbox};

/// Runs an example with these arguments, and then some code.
fn example(sandbox: &Sandbox, name: &str, arguments: &[&str], then: &str) -> Ran {
    let code = format!("runBundled(\"examples/{name}.rhai\"); {then}");
    sandbox.run(&[&["script", "-e", &code], arguments].concat())
}

fn prints(name: &str, arguments: &[&str], then: &str) -> String {
    example(&Sandbox::new(), name, arguments, then).success()
}

#[test]
fn the_collisions_laid_out_leave_what_the_table_says() {
    let shown =
        prints("collisions", &[], "print(population()); generate(200); print(population())");
    let lines: Vec<_> = shown.lines().collect();
    let table = lines[..9].iter().flat_map(|line| line.split_whitespace().skip(2));
    let small: Vec<usize> =
        table.map(|ash| ash.parse().unwrap()).filter(|ash| (1..=8).contains(ash)).collect();
    assert!(small.len() > 3, "{shown}");
    assert_eq!(
        lines[9..],
        [(10 * small.len()).to_string(), small.iter().sum::<usize>().to_string()]
    );
}

#[test]
fn the_fleet_flies_east_in_formation() {
    let flight = "let fleet = capture(); let x = bounds().x; generate(40); \
        print([population(), capture() == fleet, bounds().x - x])";
    assert_eq!(prints("fleet", &["5"], flight), "[99, true, 20]");
}

#[test]
fn the_banner_spells_its_text() {
    assert_eq!(
        prints(
            "banner",
            &["Hi"],
            r#"print(capture() == pattern("obob3o$obo2bo$3o2bo$obo2bo$obob3o!"))"#
        ),
        "true"
    );
    assert_eq!(
        prints(
            "banner",
            &["abcdefghijklmnopqrstuvwxyz"],
            "print([bounds().width, bounds().height])"
        ),
        "[103, 5]"
    );
    assert_eq!(prints("banner", &[], "print(bounds().width)"), "39");
}

#[test]
fn the_csv_has_the_population_of_each_generation() {
    let sandbox = Sandbox::new();
    example(&sandbox, "population-csv", &["--random", "30", "--seed", "1"], "").success();
    let last =
        &sandbox.json(&["run", "--random", "30", "--seed", "1", "--gens", "500"])["population"];
    let csv = sandbox.read("population.csv");
    assert!(
        csv.starts_with("generation,population\n0,") && csv.ends_with(&format!("\n500,{last}\n"))
    );
    assert_eq!(csv.lines().count(), 502);
}

#[test]
fn periods_and_speeds_are_found() {
    let expected = "glider: period 4, moving by (1, 1)\npulsar: period 3, in place\n\
        acorn: does not come back within 200 generations";
    assert_eq!(prints("period", &["glider", "pulsar", "acorn"], ""), expected);
}

#[test]
fn middling_densities_leave_the_most_cells() {
    let chart = prints("densities", &[], "");
    let averages: Vec<u32> =
        chart.lines().map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect();
    assert!(
        averages.len() == 9 && averages[3] > 2 * averages[0] && averages[3] > 10 * averages[8],
        "{chart}"
    );
}

#[test]
fn the_ant_rule_leaves_the_cells_that_an_ant_would() {
    let (mut black, mut at, mut step) = (BTreeSet::new(), (0, 0), (0, -1));
    for _ in 0..11_000 {
        let was_black = black.remove(&at);
        black.extend((!was_black).then_some(at));
        step = if was_black { (step.1, -step.0) } else { (-step.1, step.0) };
        at = (at.0 + step.0, at.1 + step.1);
    }
    black.insert(at);
    let expected: Vec<_> = black.into_iter().map(|(x, y)| [x, y]).collect();
    let mut cells: Vec<[i32; 2]> =
        serde_json::from_str(&prints("langtons-ant", &[], "generate(11000); print(cells())"))
            .unwrap();
    cells.sort_unstable();
    assert_eq!(cells, expected);
}

#[test]
fn the_wire_clock_sends_a_pulse_on_each_lap() {
    let pulses = "let ticks = []; onGeneration(|n| if getCell(45, 11) == 1 { ticks.push(n) }); \
        generate(60); print(ticks)";
    assert_eq!(prints("wire-clock", &[], pulses), "[23, 35, 47, 59]");
}

#[test]
fn drizzle_revives_an_empty_board() {
    assert_eq!(
        prints(
            "drizzle",
            &[],
            "clearBoard(); generate(49); print(population()); generate(); \
             print(population() in 10..50)"
        ),
        "0\ntrue"
    );
}

#[test]
fn two_gliders_can_leave_nothing_or_a_block_or_a_pond() {
    let listed = prints("collision-ash", &[], "");
    for ash in ["nothing", "1 block", "1 pond", "1 glider", "4 beehive"] {
        assert!(listed.lines().any(|line| line == ash), "{ash}: {listed}");
    }
}

#[test]
fn the_joined_guns_fire_every_60_generations() {
    let then = r#"generate(1200); let before = find("glider").len();
        generate(600); print(find("glider").len() - before)"#;
    assert_eq!(prints("thin-stream", &[], then), "10");
}

#[test]
fn the_ship_banner_keeps_its_shape_in_flight() {
    let then =
        r#"let word = capture(); generate(40); print([find("lwss").len(), capture() == word])"#;
    assert_eq!(prints("ship-banner", &["Hi"], then), "[20, true]");
}
