//! Menus and keys, as data for the screen.

use super::*;

const MENU: &str = r#"
    menu("&Test", [
        item("&Fill", ["Ctrl+F7", "F7"], || placeGlider(1, 1)).help("Adds a glider"),
        separator(),
        item("&Empty", || clearBoard()).enabled(|| population() > 0).checked(|| population() == 0),
        item("&Left", "cursor-left"),
    ]);"#;

#[test]
fn an_item_shows_its_keys_tick_and_state_and_runs_its_closure() {
    let bench = Bench::new();
    bench.eval(MENU);
    let items = bench.pad("&Test");
    assert_eq!(
        (items[0].keys[0].to_string(), items[0].help.as_deref()),
        ("Ctrl+F7".into(), Some("Adds a glider"))
    );
    assert_eq!((items[0].checked, items[2].checked, items[2].enabled), (None, Some(true), false));
    let left = ScreenAction::named("cursor-left").unwrap();
    assert_eq!(items[3].kind, MenuKind::Command(MenuAction::Screen(left)));
    bench.press("F7");
    assert!(bench.pad("&Test")[2].enabled);
    bench.choose(&items[2]);
    assert_eq!(bench.eval("population()"), "0");
}

#[test]
fn running_a_program_twice_repeats_nothing_and_naming_a_menu_adds_to_it() {
    let bench = Bench::new();
    for _ in 0..2 {
        bench.eval(MENU);
        bench.eval(r#"menu("test", [separator(), item("&More", || 1), separator()])"#);
    }
    assert_eq!(bench.labels("&Test"), ["&Fill", "", "&Empty", "&Left", "", "&More"]);
}

#[test]
fn the_latest_binding_of_a_key_counts_and_the_loser_stops_showing_it() {
    let bench = Bench::new();
    bench.eval(MENU);
    bench.eval(r#"bindKey("Ctrl+F7", || print("bound"))"#);
    bench.press("Ctrl+F7");
    assert_eq!(*bench.host.heard.borrow(), ["bound"]);
    assert_eq!(bench.pad("&Test")[0].keys, ["F7".parse().unwrap()]);
    bench.eval(MENU);
    bench.press("Ctrl+F7");
    assert_eq!(bench.eval("population()"), "5");
}

#[test]
fn an_item_of_a_made_submenu_stays_valid_when_its_neighbors_change() {
    let bench = Bench::new();
    bench.eval(
        r#"let names = ["a", "b"]; menu("Test", || names.map(|name| item(name, || print(name))));"#,
    );
    let items = bench.pad("Test");
    bench.eval(r#"names = ["new", "other", "b"]"#);
    bench.choose(&items[0]);
    bench.choose(&items[1]);
    assert_eq!(*bench.host.heard.borrow(), ["b"]);
}

#[test]
fn a_failing_or_endless_menu_closure_disables_only_its_own_item() {
    let bench = Bench::new();
    let before = bench.runtime.loaded().menus().1.len();
    bench.eval(
        r#"fn again() { [submenu("Again", || again())] }
        menu("Test", [
            item("Bad", || 1).checked(|| 3), item("Good", || 1), submenu("Deep", || again())
        ]);"#,
    );
    assert_eq!(
        bench.pad("Test").iter().map(|item| item.enabled).collect::<Vec<_>>()[..2],
        [false, true]
    );
    let errors = &bench.runtime.loaded().menus().1[before..];
    assert!(errors[0].message.contains("true or false") && errors[1].message.contains("nested"));
}

#[test]
fn the_menu_and_key_examples_do_what_they_say() {
    let bench = Bench::new();
    bench.eval(r#"runBundled("examples/my-menu.rhai"); runBundled("examples/glider-key.rhai")"#);
    let items = bench.pad("&Mine");
    bench.choose(&items[0]);
    bench.choose(&items[1]);
    assert_eq!(bench.eval("[population(), capture() == capture().flipX()]"), "[20, true]");
    bench.choose(&items[4]);
    assert_eq!(bench.pad("&Mine")[4].checked, Some(true));
    bench.eval("newGame(\"infinite\", \"Life\")");
    (0..4).for_each(|_| bench.press("F6"));
    assert_eq!(
        bench.eval("generate(40); [population(), bounds().width, bounds().height]"),
        "[20, 30, 30]"
    );
}
