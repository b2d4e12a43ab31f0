//! Soup search: its known answers, its threads, its shards and their merging.

use std::process::Command;

use serde_json::{Value, json};

use crate::common::{Ran, Sandbox, program};
use crate::words;

fn search(options: &str) -> Value {
    Sandbox::new().json(&words(&format!("census --seed foxlife {options}")))
}

/// Runs a search into a file.
fn save(sandbox: &Sandbox, name: &str, options: &str) {
    sandbox.write(name, sandbox.run(&words(&format!("census --json {options}"))).success());
}

#[test]
fn a_soup_is_the_digest_of_its_seed_and_number() {
    let rle = Sandbox::new().prints(r#"print(soup("foxlife", 0).rle)"#);
    assert!(rle.contains("\no2b2o4bob5o$"), "{rle}");
}

#[test]
fn the_first_two_soups_leave_their_known_objects() {
    assert_eq!(search("--soups 1")["objects"], json!({"xp2_7": 6, "xs4_33": 4, "xs6_696": 3}));
    let second = search("--soups 2 --shard 1/2");
    let known = json!({
        "xp2_7": 17, "xs4_33": 10, "xs6_696": 10, "xq4_153": 6,
        "xs6_356": 4, "xs7_2596": 3, "xs5_253": 2,
    });
    assert_eq!(second["objects"], known);
    let facts = ["rule", "seed", "shard", "soups", "total"].map(|key| &second[key]);
    assert_eq!(json!(facts), json!(["B3/S23", "foxlife", "1/2", 1, 2]));
}

#[test]
fn two_thousand_soups_leave_their_known_objects() {
    let report = search("--soups 2,000");
    let objects = report["objects"].as_object().unwrap();
    let known = json!({
        "xs4_33": 13_725, "xp2_7": 12_661, "xs6_696": 7404, "xq4_153": 3975, "xs7_2596": 2236,
        "xs5_253": 1983, "xs6_356": 1389, "xs4_252": 447, "xs8_6996": 442, "xs7_25ac": 133,
    });
    assert_eq!(Value::Object(objects.clone().into_iter().take(10).collect()), known);
    assert_eq!(objects.values().map(|count| count.as_u64().unwrap()).sum::<u64>(), 44_685);
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads_and_from_a_script() {
    let alone = search("--soups 100 --threads 1").to_string();
    for threads in [2, 7] {
        assert_eq!(search(&format!("--soups 100 --threads {threads}")).to_string(), alone);
    }
    let scripted = Sandbox::new().prints(r#"print(searchSoups(100, "foxlife").to_json())"#);
    let [scripted, alone] = [scripted, alone].map(|text| text.parse::<Value>().unwrap());
    assert_eq!(scripted, alone);
}

#[test]
fn each_find_is_in_its_sample_soup() {
    let code = r#"let search = searchSoups(30, "foxlife");
        let apgcodes = search.objects.keys();
        let has = |apgcode| apgcode in census(soup("foxlife", search.samples[apgcode])).objects;
        print([apgcodes.len() > 8, apgcodes.all(has)]);"#;
    assert_eq!(Sandbox::new().prints(code), "[true, true]");
}

#[test]
fn a_seed_that_was_chosen_is_reported_and_gives_the_same_soups_again() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run(&words("census --soups 3 --json"));
    let first: Value = ran.success().parse().unwrap();
    let seed = first["seed"].as_str().unwrap();
    assert!(ran.stderr.contains(seed));
    assert_eq!(sandbox.json(&["census", "--soups", "3", "--seed", seed]), first);
}

#[test]
fn a_rule_from_a_script_is_searched_like_its_rulestring() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.rhai", r#"defineRule("Mine", |alive, n| n == 3 || alive && n == 2);"#);
    let line = "census --soups 5 --seed foxlife --script mine.rhai --rule mine";
    assert_eq!(sandbox.json(&words(line)), search("--soups 5"));
}

#[test]
fn an_exploding_rule_is_reported_and_not_waited_for() {
    let ran = Sandbox::new().run(&words("census --soups 1e9 --seed foxlife --rule B2/S"));
    ran.failure(1, "the rule B2/S explodes");
}

#[test]
fn shards_run_by_gnu_parallel_merge_into_the_whole_search() {
    let Some(parallel) = program("parallel") else { return };
    let sandbox = Sandbox::new();
    let mut command = Command::new(parallel);
    command.current_dir(sandbox.path("")).env("HOME", sandbox.path(""));
    command.env("FOXLIFE_HOME", sandbox.path("home")).arg(env!("CARGO_BIN_EXE_foxlife"));
    command.args(words("census --soups 100 --seed foxlife --shard {}/3 --threads 1 --json"));
    command.args(words("| tee shard-{}.json ::: 0 1 2"));
    let printed = Ran::from(command.output().unwrap()).success();
    let whole = search("--soups 100");
    let merge = "census --merge shard-2.json shard-0.json shard-1.json";
    assert_eq!(sandbox.json(&words(merge)), whole);
    let piped = sandbox.run_with_input(&words("census --merge - --json"), printed);
    assert_eq!((piped.success(), piped.stderr), (whole.to_string(), String::new()));
}

#[test]
fn merging_names_the_missing_shards_and_can_take_them_later() {
    let sandbox = Sandbox::new();
    for shard in 0..4 {
        save(&sandbox, &shard.to_string(), &format!("--soups 10 --seed foxlife --shard {shard}/4"));
    }
    let some = sandbox.run(&words("census --merge 0 2 --json"));
    assert!(some.stderr.contains("shards 1/4, 3/4 are missing"), "{}", some.stderr);
    assert!(some.success().contains(r#""soups":5,"total":10"#));
    sandbox.write("some", some.success());
    assert_eq!(sandbox.json(&words("census --merge some 1 3")), search("--soups 10"));
    sandbox.run(&words("census --merge some 2")).failure(1, "both hold shard 2/4");
}

#[test]
fn merging_refuses_what_overlaps_does_not_belong_or_is_no_shard() {
    let sandbox = Sandbox::new();
    save(&sandbox, "first", "--soups 4 --seed a --shard 0/2");
    for (options, cause) in [
        ("--soups 4 --seed a --shard 0/2", "other: it overlaps first"),
        ("--soups 4 --seed b --shard 1/2", "its seed is \"b\" and not \"a\""),
        ("--soups 6 --seed a --shard 1/2", "its total of soups is 6 and not 4"),
        ("--soups 4 --seed a --shard 1/3", "its number of shards is 3 and not 2"),
        ("--soups 4 --seed a --shard 1/2 --rule B36/S23", "its rule is \"B36/S23\""),
        ("block", "other: \"seed\" is missing"),
    ] {
        save(&sandbox, "other", options);
        sandbox.run(&words("census --merge first other")).failure(1, cause);
    }
    let first = sandbox.read("first");
    for (text, cause) in [
        ("", "other: it is empty"),
        (&first[..40], "other:1:40: it is cut short"),
        ("objects", "other:1:1: it is not JSON"),
        (&first.replace("\"soups\":2", "\"soups\":3"), "its shard has only 2"),
    ] {
        sandbox.write("other", text);
        sandbox.run(&words("census --merge first other")).failure(1, cause);
    }
    sandbox.run(&words("census --merge first absent")).failure(1, "absent");
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_shows_its_progress_and_reports_what_it_has() {
    use crate::common::terminal::Terminal;

    let sandbox = Sandbox::new();
    let command = sandbox.screen_command(&words("census --soups 1e9 --seed foxlife --json"));
    let mut terminal = Terminal::start(command, 100, 200);
    terminal.until("some soups", |screen| {
        screen.contains(" of 1000000000 soups") && !screen.contains(" 0 of")
    });
    assert_eq!(terminal.keys("<C-c>").ends(), 130);
    terminal.sees("interrupted");
    let output = terminal.output();
    let json = output[output.find('{').unwrap()..].lines().next().unwrap();
    let soups = json.parse::<Value>().unwrap()["soups"].as_u64().unwrap();
    assert!(soups > 0);
    let again = sandbox.screen_command(&words("census --soups 1e9 --seed foxlife"));
    Terminal::start(again, 100, 200).sees(&format!("Resuming after {soups} of"));
    let merged = sandbox.run_with_input(&words("census --merge -"), json);
    assert!(merged.stderr.contains(&format!("interrupted after {soups} of its 1000000000 soups")));
}

#[test]
fn each_symmetry_makes_the_soup_that_apgsearch_makes() {
    let mut code = String::new();
    let rows = Vec::from_iter(include_str!("../cases/soups.tsv").lines().skip(1));
    for row in &rows {
        let [seed, symmetry, number, _, later, cells] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            continue;
        };
        code += &format!(
            r#"let it = soup("{seed}", {number}, "{symmetry}");
            print(it.canonical() == pattern("{cells}").canonical() && it.evolve(1000).population == {later});"#
        );
    }
    let printed = Sandbox::new().prints(&(code + "print(soupSymmetries().len())"));
    assert_eq!(printed, "true\n".repeat(rows.len()) + &rows.len().to_string());
}

#[test]
fn a_symmetric_search_counts_its_soups_and_merges_only_with_its_own_kind() {
    let sandbox = Sandbox::new();
    for symmetry in ["D8_4", "1x256"] {
        let report = search(&format!("--soups 4 --shard 3/4 --symmetry {symmetry}"));
        let code = format!(r#"print(census(soup("foxlife", 3, "{symmetry}")).to_json())"#);
        let alone: Value = sandbox.prints(&code).parse().unwrap();
        assert_eq!(
            (&report["objects"], &report["symmetry"]),
            (&alone["objects"], &json!(symmetry))
        );
        assert_eq!(report["longest"], json!([{"soup": 3, "generations": alone["generation"]}]));
    }
    save(&sandbox, "a", "--soups 2 --seed a --shard 0/2");
    save(&sandbox, "b", "--soups 2 --seed a --shard 1/2 --symmetry C2_1");
    sandbox.run(&words("census --merge a b")).failure(1, "its symmetry is \"C2_1\"");
    sandbox.run(&words("census --soups 1 --symmetry C3")).failure(1, "there are C1, C2_1");
}

#[test]
fn linear_growth_counts_under_its_code_and_a_replicator_is_given_up() {
    let report = search("--soups 7000 --shard 6960/7000");
    assert_eq!(report["objects"]["yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"], 1);
    assert!(report["objects"]["xs4_33"].as_u64() > Some(200));
    assert_eq!((&report["unsettled"], &report["longest"]), (&json!(0), &json!([])));
    assert_eq!(search("--soups 352 --shard 351/352 --rule B36/S23")["unsettled"], 1);
}

#[test]
fn soups_on_standard_input_count_as_the_same_soups_from_a_seed() {
    let sandbox = Sandbox::new();
    let text =
        sandbox.prints(r##"for n in 0..30 { print("#C Hey!"); print(soup("foxlife", n).rle); }"##);
    let seeded = search("--soups 30");
    let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    for input in
        [text.clone().into_bytes(), text.replace('\n', "\r\n").into_bytes(), utf16.collect()]
    {
        let given: Value = sandbox
            .run_with_input(&words("census --soups - --json"), input)
            .success()
            .parse()
            .unwrap();
        for key in ["objects", "samples", "longest", "soups"] {
            assert_eq!(given[key], seeded[key], "{key}");
        }
        assert!(given["rle"]["0"].as_str().unwrap().starts_with("o2b2o4bob5o$"));
    }
}

#[test]
fn a_bad_soup_is_named_by_its_line_and_those_before_it_are_reported() {
    let run = |input| Sandbox::new().run_with_input(&words("census --soups -"), input);
    let ran = run("2o$2o!3o!\n\nx = 2, y = 2\n2o$\n2%!\n");
    assert!(ran.stderr.contains("standard input:5:"), "{}", ran.stderr);
    assert!(ran.stdout.contains("2 objects from 2 soups"), "{}", ran.stdout);
    run("3o$").failure(1, "has a ! at its end");
    run("2C!").failure(1, "has no state 3");
    assert!(run("x = 3, y = 1, rule = B36/S23\n3o!").stderr.contains("is for B36/S23"));
}

#[test]
fn a_killed_search_goes_on_where_it_stopped() {
    let sandbox = Sandbox::new();
    let start = |line: &str| sandbox.command(&words(line)).spawn().unwrap();
    let mut first = start("census --soups 1e9 --seed foxlife --checkpoint kept.json");
    while !sandbox.path("kept.json").exists() {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    first.kill().unwrap();
    first.wait().unwrap();
    // The same search with a nearer end, so that it can be finished and compared.
    let mut kept: Value = sandbox.read("kept.json").parse().unwrap();
    let (done, total) = (kept["soups"].as_u64().unwrap(), kept["soups"].as_u64().unwrap() + 20);
    kept["total"] = total.into();
    sandbox.write("kept.json", kept.to_string());
    let line = format!("census --soups {total} --seed foxlife --checkpoint kept.json --json");
    let ran = sandbox.run(&words(&line));
    assert!(ran.stderr.contains(&format!("Resuming after {done} of")), "{}", ran.stderr);
    assert_eq!(ran.success(), search(&format!("--soups {total}")).to_string());
    sandbox.run(&words(&line.replace("foxlife", "other"))).failure(1, "it is of another search");
    sandbox.write("kept.json", "my notes");
    sandbox.run(&words(&line)).failure(1, "not a search's checkpoint");
    assert_eq!(sandbox.read("kept.json"), "my notes");
}
