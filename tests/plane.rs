//! Known results on the infinite plane, from bgolly and lifelib, through `foxlife run`.

mod common;

use common::{Sandbox, golly};

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
    10bo5bo7bo$11bo3bo$12b2o!";
const ENGINES: [&str; 3] = ["auto", "tiles", "hashlife"];

fn with_pattern(rle: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("start.rle", format!("x = 0, y = 0\n{rle}\n"));
    sandbox
}

fn population(sandbox: &Sandbox, file: &str, generations: &str, engine: &str) -> String {
    sandbox.json(&["run", file, "--gens", generations, "--engine", engine])["population"]
        .to_string()
}

#[test]
fn the_famous_methuselahs_settle_with_their_known_populations() {
    let methuselahs = [
        ("b2o$2o$bo!", "1103", "116"),
        ("bo$3bo$2o2b3o!", "5206", "633"),
        ("6bo$2o$bo3b3o!", "130", "0"),
        ("o3b3o$3o2bo$bo!", "17331", "1744"),
    ];
    for (rle, generations, expected) in methuselahs {
        let sandbox = with_pattern(rle);
        for engine in ENGINES {
            assert_eq!(
                population(&sandbox, "start.rle", generations, engine),
                expected,
                "{engine}"
            );
        }
    }
}

#[test]
fn the_gun_has_made_its_known_number_of_gliders_by_two_to_the_fortieth() {
    let sandbox = with_pattern(GUN);
    for engine in ["auto", "hashlife"] {
        assert_eq!(population(&sandbox, "start.rle", "2^40", engine), "183251938004");
    }
}

#[test]
fn generation_population_and_bounds_are_exact_past_64_bits_and_survive_a_save() {
    let sandbox = with_pattern(GUN);
    sandbox.run(&["run", "start.rle", "--gens", "3e24", "--out", "far.mc"]).success();
    let far = sandbox.json(&["run", "far.mc", "--gens", "3e24"]);
    assert_eq!(far["generation"].to_string(), "6000000000000000000000000");
    assert_eq!(far["population"].to_string(), "1000000000000000000000036");
    // The first glider has flown a quarter of a cell in each generation since it was here.
    let near = sandbox.json(&["run", "start.rle", "--gens", "600"]);
    let width = |game: &serde_json::Value| game["bounds"]["width"].to_string().parse::<u128>();
    assert_eq!(width(&far), width(&near).map(|width| width + (6 * 10u128.pow(24) - 600) / 4));
}

#[test]
fn a_huge_count_ends_on_the_classic_board() {
    let sandbox = with_pattern(GUN);
    let game = sandbox.json(&["run", "start.rle", "--board", "torus:80x24", "--gens", "2^40"]);
    assert_eq!(game["population"], 70);
}

#[test]
fn outgrowing_the_memory_budget_is_a_clear_error() {
    let chaos = "run --board infinite --random 50 --seed 1 --rule B2/S3 --gens 1e6 --memory 1M";
    for engine in ENGINES {
        let arguments: Vec<&str> = chaos.split(' ').chain(["--engine", engine]).collect();
        Sandbox::new().run(&arguments).failure(1, "more than its 1 MB of memory");
    }
}

#[test]
fn patterns_from_golly_reach_their_known_populations() {
    let patterns = [
        ("HashLife/metapixel-galaxy.mc.gz", "2^24", "7675465"),
        ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", "2^30", "36606"),
        ("Life/Methuselahs/lidka-predecessor.rle", "30000", "1623"),
        ("Life/Breeders/breeder.lif", "10000", "142528"),
    ];
    for (name, generations, expected) in patterns {
        let Some(path) = golly(&format!("Patterns/{name}")) else { return };
        let path = path.to_string_lossy();
        assert_eq!(population(&Sandbox::new(), &path, generations, "auto"), expected, "{name}");
    }
}
