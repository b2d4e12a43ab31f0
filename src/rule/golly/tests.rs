//! Reading and writing rule files.

use super::*;
use crate::rule::Family;
use crate::rule::builtin::builtin;

const HEAD: &str = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

fn rule_in(text: &str) -> Rule {
    parse(text, "T", "RULE").unwrap().unwrap()
}

#[test]
fn a_table_that_is_life_runs_as_life_under_its_own_name() {
    let variables: String = ('a'..='h').map(|name| format!("var {name}={{0,1}}\n")).collect();
    let rule = rule_in(&format!(
        "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n{variables}\
         0111000001\n1,1,1,0,0,0,0,0,a,1 # survival\n1,a,b,c,d,e,f,g,h,0"
    ));
    assert_eq!(rule.family(), Rule::life().family());
    assert_eq!(rule.to_string(), "T");
}

#[test]
fn a_repeated_variable_has_one_value_and_unlisted_cells_stay() {
    let rule = rule_in(&format!("{HEAD}var a={{1,2}}\n0,a,0,a,0,a"));
    let Family::Table(table) = rule.family() else { unreachable!() };
    assert_eq!(table.next(&[0, 0, 0, 2, 0, 2, 0, 0, 0]), 2);
    assert_eq!(table.next(&[0, 0, 0, 2, 0, 1, 0, 0, 0]), 0);
    assert_eq!(table.next(&[0, 0, 0, 2, 1, 2, 0, 0, 0]), 1);
}

#[test]
fn slips_that_golly_overlooks_give_the_same_rule() {
    let clean = format!("{HEAD}var a={{1,2}}\n0,a,0,0,0,2\n100000\n");
    for untidy in [
        clean.replace('\n', ";\n"),
        clean.replace("2}", "2]"),
        clean.replace("@TABLE", "@table").replace("n_states", "N_States").replace("var", "VAR"),
        clean.replace("rotate4", "none") + "symmetries:rotate4",
    ] {
        assert_eq!(rule_in(&untidy), rule_in(&clean), "{untidy}");
    }
    assert!(parse(&clean.replace("1,2", "1-2"), "T", "RULE").is_err());
}

#[test]
fn colors_are_listed_or_blended() {
    let rule = rule_in(&format!("{HEAD}@COLORS\n0 0 200 100 0 0 fade\n0 9 9 9 gray\n7 1 1 1"));
    assert_eq!(rule.colors(), [(0, [9; 3]), (1, [0, 0, 200]), (2, [100, 0, 0])]);
}

#[test]
fn a_fault_is_reported_with_its_line() {
    for line in
        ["0,1,0,0,3,1", "0,1,0,0,b,1", "0,1,0,1", "symmetries:rotate8", "symmetries:rotate0"]
    {
        assert_eq!(parse(&format!("{HEAD}{line}"), "T", "RULE").unwrap_err().0, 6, "{line}");
    }
    let tree = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 7";
    assert_eq!(parse(tree, "T", "RULE").unwrap_err().0, 6);
}

#[test]
fn a_table_that_stands_for_too_many_transitions_is_refused() {
    let all = (0..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let text = format!(
        "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\n\
         var a={{{all}}}\nvar b=a\nvar c=a\nvar d=a\n0,a,a,b,b,c,c,d,d,1"
    );
    assert!(parse(&text, "T", "RULE").unwrap_err().1.contains("too large"));
}

#[test]
fn a_rule_that_we_write_reads_back_the_same() {
    for rule in ["WireWorld", "LifeHistory"].map(|name| builtin(name).unwrap()) {
        let back = rule_in(&print(&rule).unwrap());
        assert!(back.acts_like(&rule) && !back.acts_like(&Rule::life()));
        assert_eq!((back.to_string(), back.colors()), (rule.to_string(), rule.colors()));
    }
}
