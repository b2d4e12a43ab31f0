//! A rule that cannot be compiled rightly is an error, and never another rule.

use crate::common::{Ran, Sandbox};

fn rule_of(before: &str, closure: &str) -> Ran {
    Sandbox::new().script(&format!("{before}; defineRule(\"R\", {closure}); print(ruleOf(\"R\"))"))
}

#[test]
fn a_rule_that_depends_on_more_than_its_cell_is_an_error() {
    for (before, closure, words) in [
        ("", "|alive, n| randomSeed() < \"8\"", "chance"),
        ("", "|alive, n| timestamp().elapsed > 0.0", "the time"),
        ("let t = timestamp()", "|alive, n| t.elapsed > 0.001", "the time"),
        ("", "|alive, n| fileExists(\"a\")", "files"),
        ("let k = 0", "|alive, n| { k += 1; k % 2 == 0 }", "captured variable"),
        ("let k = 0", "|alive, n| { k += 1; n == 3 || k > 100 }", "captured variable"),
        ("let on = true", "|alive, n| { on = !on; on }", "captured variable"),
        ("let k = []; let f = || { k.push(1); k.len }", "|a, n| f.call() < 5", "captured variable"),
        ("", "|alive, n| n == \"3\"", "parse_int"),
        ("", "|alive, n| alive == \"true\"", "the text"),
        ("", "|alive, n| switch n { \"3\" => true, _ => false }", "drop the quotes"),
        ("", "|alive, n| switch n { '3' => true, _ => false }", "drop the quotes"),
        ("", "|alive, n| switch alive { \"true\" => n == 2, _ => n == 3 }", "drop the quotes"),
        ("", "|alive, n| n * 1.0 == \"3\"", "parse_int"),
        ("", "|cell| cell == 1", "cell.state"),
        ("", "|cell| switch cell { 1 => true, _ => false }", "cell.state"),
    ] {
        rule_of(before, closure).failure(1, words);
    }
}

#[test]
fn a_rule_may_depend_on_chance() {
    assert_eq!(rule_of("", "|alive, n| random(8) < n").success(), "R");
    assert_eq!(rule_of("seedRandom(1)", "|alive, n| random() < 0.5").success(), "R");
}

#[test]
fn a_closure_that_hides_its_chance_in_a_try_is_never_compiled_without_it() {
    let ran = rule_of("", "|alive, n| { let r = 0; try { r = random(8) } catch {} r < n }");
    assert!(ran.status == Some(1) || ran.stdout == "R\n", "{}", ran.stdout);
}

#[test]
fn true_and_one_and_one_point_nought_are_equal_in_a_rule_however_they_are_compared() {
    for body in [
        "switch alive { 1 => n == 2 || n == 3, _ => n == 3 }",
        "switch alive { 0 => n == 3, 1 => n == 2 || n == 3 }",
        "switch(alive){ true => n in 2..=3, false => n == 3 }",
        "switch alive { 1..=2 => n in 2..=3, _ => n == 3 }",
        "switch n == 3 || alive && n == 2 { 1 => 1, _ => 0 }",
        "switch n * 1.0 { 2 => alive, 3 => true, _ => false }",
        "switch n { 2.0 => alive, 3.0 => true, _ => false }",
        "switch [alive, n] { [1, 2] | [1, 3] | [0, 3] => true, _ => false }",
        "switch n { 3 => true, 2 => switch alive { 1 => true, _ => false }, _ => false }",
        "loop { break switch alive { 1 => n in 2..=3, _ => n == 3 } }",
        "switch `${n}` { \"3\" => true, \"2\" => alive, _ => false }",
        "n == 3 || alive in [1] && n == 2",
        "n == 3 || alive == 1.0 && n == 2.0",
    ] {
        assert_eq!(rule_of("", &format!("|alive, n| {body}")).success(), "B3/S23", "{body}");
    }
    let closure = "|c| switch c.state { true => c.neighbors in 2..=3, _ => c.neighbors == 3 }";
    assert_eq!(rule_of("", closure).success(), "B3/S23");
    assert_eq!(Sandbox::new().prints("print(switch true { 1 => \"one\", _ => \"no\" })"), "no");
}

#[test]
fn a_cache_or_a_seed_within_the_closure_leaves_it_pure() {
    let cached = "|alive, n| { if `${n}` !in known { known[`${n}`] = n == 3 } known[`${n}`] }";
    assert_eq!(rule_of("let known = #{}", cached).success(), "B3/S3");
    let seeded = || rule_of("", "|alive, n| { seedRandom(n); n > 0 && random(2) == 0 }").success();
    assert_eq!(seeded(), seeded());
}

#[test]
fn a_number_compared_with_a_range_or_an_array_is_a_warning() {
    let mixed = "|alive, n| [3, 6..8].some(|b| b == n || type_of(b) == \"range\" && n in b)";
    for (closure, rule) in [(mixed, "B367/S367"), ("|alive, n| n == [2, 3]", "B/S")] {
        let ran = rule_of("", closure);
        assert_eq!(ran.success(), rule);
        assert_eq!(ran.stderr.matches("use `in`").count(), 1, "{}", ran.stderr);
    }
}
