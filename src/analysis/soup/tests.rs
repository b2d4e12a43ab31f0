//! The soup search's tests.

use super::source::MAX_SOUPS;
use super::tally::{Lifespan, Tally};
use super::*;
use crate::analysis::{AnalysisError, DEFAULT_LIMIT, IfUnsettled, census};
use crate::engine::Resources;
use crate::pattern::{Board, Position};
use crate::sys::{Interrupt, Task};

fn prepared(rule: &str, total: u64, shard: &str) -> Search {
    let soups =
        SeededSoups { shard: shard.parse().unwrap(), ..SeededSoups::first(total, "foxlife") };
    Search::new(&rule.parse().unwrap(), SoupSource::Seeded(soups)).unwrap()
}

fn search(
    rule: &str,
    total: u64,
    shard: &str,
    threads: usize,
) -> Result<SoupReport, AnalysisError> {
    let search = prepared(rule, total, shard);
    search.run(
        search.blank_report(),
        None,
        Resources { threads, ..Resources::default() },
        &Task::default(),
    )
}

fn counts(report: &SoupReport) -> Vec<(u64, &str)> {
    report.tally.objects().into_iter().map(|(code, find)| (find.count, code)).collect()
}

#[test]
fn the_search_agrees_with_a_census_of_each_soup_and_keeps_the_first_as_a_sample() {
    for rule in ["B3/S23", "B38/S238", "B3/S2-i34q", "B3/S2", "B2n3/S23-q", "B2/S34H"] {
        let mut tally = Tally::default();
        for index in 0..12 {
            let position = Position {
                cells: SeededSoups::first(0, "foxlife").soup(index).to_cells(),
                rule: rule.parse().unwrap(),
                ..Position::empty(Board::INFINITE)
            };
            let found = census(
                &position,
                DEFAULT_LIMIT,
                IfUnsettled::Fail,
                Resources::default(),
                &Task::default(),
            )
            .unwrap();
            let (rows, generations) = (found.rows, found.position.generation.try_into().unwrap());
            tally.add_lifespan(Lifespan { soup: index, generations });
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
fn an_interrupted_search_reports_its_first_soups_and_goes_on_from_them() {
    let interrupt = Interrupt::default();
    let task = Task::new(&interrupt).reporting_to(move |progress| {
        if progress.unwrap().fraction.unwrap() * MAX_SOUPS as f64 > 20.0 {
            interrupt.raise();
        }
    });
    let endless = prepared("B3/S23", MAX_SOUPS, "0/1");
    let resources = Resources { threads: 3, ..Resources::default() };
    let report = endless.run(endless.blank_report(), None, resources, &task).unwrap();
    assert!(report.tally.soups > 16 && counts(&report)[0].0 > 16);
    let total = report.tally.soups + 30;
    let resumed = prepared("B3/S23", total, "0/1").run(
        SoupReport { total, ..report },
        None,
        resources,
        &Task::default(),
    );
    assert_eq!(resumed, search("B3/S23", total, "0/1", 1));
}
