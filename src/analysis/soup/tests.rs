//! The soup search's tests.

use super::*;
use crate::analysis::{DEFAULT_LIMIT, IfUnsettled, census};
use crate::pattern::{Board, Position};
use crate::sys::Interrupt;

fn search(
    rule: &str,
    total: u64,
    shard: &str,
    threads: usize,
) -> Result<SoupReport, AnalysisError> {
    let search = Search {
        rule: &rule.parse().unwrap(),
        seed: "foxlife",
        total,
        shard: shard.parse().unwrap(),
    };
    search.run(Resources { threads, ..Resources::default() }, &Task::default())
}

fn counts(report: &SoupReport) -> Vec<(u64, &str)> {
    report.tally.objects().into_iter().map(|(code, find)| (find.count, code)).collect()
}

#[test]
fn the_search_agrees_with_a_census_of_each_soup_and_keeps_the_first_as_a_sample() {
    for rule in ["B3/S23", "B38/S238", "B3/S2-i34q", "B3/S2"] {
        let mut tally = Tally::default();
        for index in 0..12 {
            let position = Position {
                cells: cells("foxlife", index),
                rule: rule.parse().unwrap(),
                ..Position::empty(Board::INFINITE)
            };
            let rows = census(
                &position,
                DEFAULT_LIMIT,
                IfUnsettled::Fail,
                Resources::default(),
                &Task::default(),
            )
            .unwrap()
            .rows;
            tally.record(
                index,
                Some(rows.iter().flat_map(|row| row.places.iter().map(|_| row.apgcode.as_str()))),
            );
        }
        assert_eq!(search(rule, 12, "0/1", 2).unwrap().tally, tally, "{rule}");
    }
}

#[test]
fn threads_and_shards_do_not_change_the_result() {
    let whole = search("B3/S23", 100, "0/1", 1).unwrap();
    assert_eq!(search("B3/S23", 100, "0/1", 5).unwrap(), whole);
    let saved = |shard: &str| {
        let json = search("B3/S23", 100, shard, 2).unwrap().to_json();
        (shard.to_owned(), SoupReport::from_json(&json).unwrap())
    };
    let most = merge(vec![saved("2/3"), saved("0/3")]).unwrap();
    assert_eq!((most.shard(), most.missing().collect()), ("0,2/3".into(), vec!["1/3".to_owned()]));
    let most = ("most".into(), SoupReport::from_json(&most.to_json()).unwrap());
    assert_eq!(merge(vec![most, saved("1/3")]).unwrap(), whole);
}

#[test]
fn an_interrupted_search_reports_what_it_has() {
    let interrupt = Interrupt::default();
    let task = Task::new(&interrupt).reporting_to(move |progress| {
        if progress.unwrap().fraction.unwrap() * MAX_SOUPS as f64 > 20.0 {
            interrupt.raise();
        }
    });
    let search =
        Search { rule: &Rule::life(), seed: "foxlife", total: MAX_SOUPS, shard: Shard::WHOLE };
    let resources = Resources { threads: 2, ..Resources::default() };
    let report = search.run(resources, &task).unwrap();
    assert!(report.tally.soups > 16 && counts(&report)[0].0 > 16);
}
