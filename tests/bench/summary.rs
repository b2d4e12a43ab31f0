//! Collects the figures beside their targets, for the table that closes the benchmark.

use std::time::Instant;

use crate::race::Target;

const MET: &str = "met";
const MISSED: &str = "MISSED";
const NOT_MEASURED: &str = "not measured";

pub struct Summary {
    start: Instant,
    /// The rows of a Markdown table, each with its verdict.
    lines: Vec<(String, &'static str)>,
}

impl Summary {
    pub fn new() -> Self {
        Self { start: Instant::now(), lines: Vec::new() }
    }

    /// Prints the figure as well.
    pub fn add(&mut self, row: &str, what: &str, figure: Option<f64>, target: Target) {
        let (is_met, target) = match target {
            Target::AtLeast(least) => (figure >= Some(least), format!("at least {least}")),
            Target::AtMost(most) => (figure <= Some(most), format!("at most {most}")),
        };
        let verdict = figure.map_or(NOT_MEASURED, |_| if is_met { MET } else { MISSED });
        let figure = figure.map_or(String::new(), |figure| {
            format!("{figure:.*}", if figure < 20.0 { 2 } else { 0 })
        });
        println!("  {verdict:12}  {what}: {figure} ({target})");
        self.lines.push((format!("| {row} | {what} | {figure} | {target} | {verdict} |"), verdict));
    }

    /// In the form that `docs/performance.md` has.
    pub fn print(&self) {
        println!("\n| Row | Figure | Measured | Target | Result |\n|---|---|--:|---|---|");
        self.lines.iter().for_each(|(line, _)| println!("{line}"));
        let [met, missed, unmeasured] = [MET, MISSED, NOT_MEASURED]
            .map(|verdict| self.lines.iter().filter(|line| line.1 == verdict).count());
        let minutes = self.start.elapsed().as_secs_f64() / 60.0;
        println!(
            "\nTargets: {met} met, {missed} missed, {unmeasured} not measured, \
             in {minutes:.1} minutes."
        );
    }
}
