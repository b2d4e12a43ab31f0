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

fn is_bound(bench: &Bench, key: &str) -> bool {
    bench.runtime.interface().0.menus.bindings.contains_key(&key.parse().unwrap())
}

#[test]
fn a_removed_item_goes_with_its_keys_until_it_is_defined_again() {
    let bench = Bench::new();
    bench.eval(MENU);
    let stale = bench.pad("&Test")[0].clone();
    for _ in 0..2 {
        bench.eval(r#"removeItem("test", "FILL...")"#);
    }
    bench.choose(&stale);
    assert_eq!(bench.labels("&Test"), ["&Empty", "&Left"]);
    assert_eq!((is_bound(&bench, "F7"), bench.eval("population()")), (false, "0".into()));
    bench.eval(MENU);
    bench.press("F7");
    assert_eq!(bench.eval("population()"), "5");
}

#[test]
fn an_item_is_removed_from_a_submenu_or_from_a_menu_that_a_closure_makes() {
    let bench = Bench::new();
    bench.eval(
        r#"let keyed = |name| item(name, `Alt+${name}`, || 1);
        let made = [keyed.call("3"), keyed.call("4")];
        menu("Test", [submenu("Fixed", [keyed.call("1"), keyed.call("2")]), submenu("Made", || made)]);
        removeItem("Test", "1"); removeItem(["Test", "Made"], "3")"#,
    );
    let bound = || ["1", "2", "3", "4"].map(|key| is_bound(&bench, &format!("Alt+{key}")));
    assert_eq!(bound(), [false, true, false, true]);
    bench.eval(
        r#"removeItem("Test", "Fixed"); menu("Test", [submenu("Fixed", [keyed.call("1")])])"#,
    );
    assert_eq!(bound(), [true, false, false, true], "a submenu comes back without its old items");
}

#[test]
fn removing_what_is_not_there_suggests_what_is() {
    let bench = Bench::new();
    let error = |code| bench.runtime.eval(code).unwrap_err().message;
    assert!(
        error(r#"removeItem("Fiel", "Open")"#).ends_with("no menu \"Fiel\". Did you mean File?")
    );
    assert!(
        error(r#"removeItem("File", "Opne")"#).ends_with("no item \"Opne\". Did you mean Open?")
    );
    assert!(error(r#"unbindKey("Ctrl+Nothing")"#).contains("Nothing"));
}

#[test]
fn an_unbound_key_leaves_its_item_and_the_status_line() {
    let bench = Bench::new();
    bench.eval(MENU);
    let hints =
        || bench.runtime.interface().0.hints.iter().any(|hint| hint.key.to_string() == "Space");
    assert!(hints());
    bench.eval(r#"unbindKey(["Ctrl+F7", "Space", "Left"])"#);
    assert_eq!(bench.pad("&Test")[0].keys, ["F7".parse().unwrap()]);
    assert_eq!([is_bound(&bench, "Ctrl+F7"), is_bound(&bench, "Left"), hints()], [false; 3]);
    bench.eval(r#"bindKey("Space", || 1)"#);
    assert!(is_bound(&bench, "Space") && hints());
}

#[test]
fn removals_keep_their_order_across_a_reload() {
    let bench = Bench::new();
    bench.install("mine.rhai", r#"removeItem("File", "Open"); unbindKey("q");"#);
    bench.eval(MENU);
    bench.eval(r#"removeItem("Test", "Left"); unbindKey(["F7", "n"]); bindKey("n", || 1)"#);
    bench.runtime.reload().unwrap();
    assert_eq!(bench.labels("&Test"), ["&Fill", "", "&Empty"]);
    let bound = ["Ctrl+O", "q", "F7", "n", "Ctrl+Q"].map(|key| is_bound(&bench, key));
    assert_eq!(bound, [false, false, false, true, true]);
}

#[test]
fn a_removed_item_of_the_editor_takes_its_key_along() {
    let bench = Bench::new();
    let find = (crate::ui_model::WindowKind::Editor, "Ctrl+F".parse().unwrap());
    let is_bound = || bench.runtime.interface().0.menus.window_bindings.contains_key(&find);
    assert!(is_bound());
    bench.eval(r#"removeItem("Edit", "Text")"#);
    assert!(!is_bound());
}
