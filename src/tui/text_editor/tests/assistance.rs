//! Finding, replacing, going to a place, and completing words.

use super::{check, click, editor, marked, press, rows};

#[test]
fn find_selects_as_it_is_typed_and_goes_round_the_ends() {
    check("ab a|c ad ac", "<find>ac", "ab ac ad ^ac|");
    check("ab a|c ad ac", "<find>ac<Enter><Esc>", "ab ^ac| ad ac");
    check("^ac| ad ac x ac", "<find><Esc><find-previous>", "ac ad ac x ^ac|");
    check("a|b", "<find>abc<Esc>x", "ax|b");
}

#[test]
fn case_counts_only_if_a_capital_is_typed() {
    check("|İ Été", "<find>été", "İ ^Été|");
    check("|life Life", "<find>Life", "life ^Life|");
}

#[test]
fn the_bar_counts_the_matches() {
    let mut editor = editor("|a b a\na");
    for (input, remark) in
        [("<find>a", "1 of 3"), ("<Up>", "3 of 3"), ("z", "Not found"), ("<Backspace>", "3 of 3")]
    {
        press(&mut editor, input);
        assert!(rows(&mut editor, 40, 6)[4].ends_with(remark), "{input}");
    }
    press(&mut editor, "<Esc>a <find-next>");
    assert_eq!(rows(&mut editor, 40, 6)[5], " a: 1 of 3");
}

#[test]
fn replace_goes_match_by_match_and_replace_all_is_one_step() {
    check("|a a a", "<replace>a<Enter>aa<Enter><Down><Enter>", "^a|a a aa");
    check("|a a\nba", "<replace>a<Tab>xy<replace-all>", "^xy| xy\nbxy");
    check("|a a\nba", "<replace>a<Tab><Tab><Tab><Enter>", "| \nb");
    check("|a a\nba", "<replace>a<Tab>xy<replace-all><undo>", "^a| a\nba");

    let mut editor = editor("|a a");
    press(&mut editor, "<replace>a<Tab>b");
    let x = rows(&mut editor, 50, 8)[6].chars().count() - 4;
    click(&mut editor, x as u16, 6);
    assert_eq!(editor.text(), "b b");
    assert_eq!(rows(&mut editor, 50, 8)[7], " Replaced 2 occurrences");
}

#[test]
fn no_plain_key_gets_past_the_bar() {
    check("|a", "<replace><Shift+Tab><Delete><Backspace><PageUp>q<Esc>", "|a");
}

#[test]
fn go_to_line_takes_a_column_too_and_stays_within_the_text() {
    check("|a\néb\nc", "<go-to-line>2:2<Enter>", "a\né|b\nc");
    check("|a\nb", "<go-to-line>99<Enter>", "a\n|b");
    check("|a\nb", "<go-to-line>x<Enter><Backspace>2<Enter>", "a\n|b");
}

#[test]
fn brackets_pair_past_those_in_strings_and_comments() {
    check("|{ \"}\" /* } */\n`${(1)}` }", "<go-to-bracket>", "{ \"}\" /* } */\n`${(1)}` |}");
    check("f([1], ')')|", "<go-to-bracket>", "f|([1], ')')");
    check("|( ]", "<go-to-bracket>", "|( ]");
}

#[test]
fn tab_finishes_a_word_or_lists_the_ways_to() {
    check("|", "placeg<Tab>", "placeGlider|");
    check("|", "whi<Tab>", "while|");
    check("let velocity;\n|", "ve<complete>", "let velocity;\nvelocity|");
    check("|", "p<Tab><Down><Enter>", "population|");
    check("|", "p<Tab>r<Enter>", "private|");
    check("|", "p<Tab><Esc><Enter>", "p\n|");
    check("|", "zz<Tab>", "zz  |");
}

#[test]
fn the_cells_properties_are_offered_after_its_dot_without_getting_in_the_way() {
    let mut editor = editor("|");
    press(&mut editor, "cell.s");
    let rows = rows(&mut editor, 30, 6);
    assert_eq!([&rows[1][7..15], &rows[2][8..20]], ["►state", "sum([shape])"]);
    assert_eq!(rows[5], " cell.state  Does it.");
    click(&mut editor, 9, 2);
    assert_eq!(marked(&editor), "cell.sum|");

    check("|", "cell.co<Tab>", "cell.count|");
    check("|", "cell.s<Enter>", "cell.s\n|");
    check("a\n|", "// cell.<Up>", "a|\n// cell.");
}

#[test]
fn the_call_that_the_cursor_is_in_shows_its_signature() {
    for (text, foot) in [
        ("setCell(population(), \")\",\n (1|", " setCell(x, y, state)  Does it."),
        ("cell.count(|", " cell.count(state) or cell.count(state, shape)  Does it."),
        ("ring(|)\nfn ring(radius) {}", " ring(radius)"),
    ] {
        assert_eq!(rows(&mut editor(text), 60, 5)[4], foot);
    }
    assert_eq!(rows(&mut editor("setCell(1)|"), 60, 5)[4].trim(), "1:11");
}
