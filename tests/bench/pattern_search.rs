//! `foxlife search`, against rlifesrc with its default settings: the program that
//! `FOXLIFE_RLIFESRC` names, or else its library, called from here.

use std::process::Command;
use std::time::Instant;

use rlifesrc_lib::{Config, Status};

use crate::job::Program;
use crate::race::Target::AtMost;
use crate::race::{Bench, median};
use crate::{Result, Row};

pub const ROWS: &[Row] =
    &[Row { name: "search", work: "three ships and two oscillators", run: race }];

const ROUNDS: usize = 3;
/// The seconds that foxlife may take beyond its share of rlifesrc's time.
const ALLOWANCE: f64 = 0.05;

/// A search for period 3 in Life.
struct KnownSearch {
    width: i32,
    height: i32,
    dy: i32,
    exists: bool,
}

const SEARCHES: [KnownSearch; 5] = [
    KnownSearch { width: 16, height: 5, dy: 1, exists: true },
    KnownSearch { width: 14, height: 6, dy: 1, exists: false },
    KnownSearch { width: 10, height: 10, dy: 1, exists: false },
    KnownSearch { width: 7, height: 7, dy: 0, exists: true },
    KnownSearch { width: 8, height: 8, dy: 0, exists: true },
];

fn race(bench: &mut Bench) -> Result {
    let program = std::env::var_os("FOXLIFE_RLIFESRC");
    let peer = if program.is_some() { "rlifesrc" } else { "rlifesrc-lib" };
    for search in &SEARCHES {
        let name = format!("{} in {}", search.kind(), search.size());
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let own = search.by_foxlife(bench)?;
            let other = match &program {
                Some(program) => search.by_program(bench, Command::new(program))?,
                None => search.by_library()?,
            };
            if [own.1, other.1] != [search.exists; 2] {
                return Err(
                    format!("{name}: foxlife says {}, and {peer} {}", own.1, other.1).into()
                );
            }
            ours.push(own.0);
            theirs.push(other.0);
        }
        let (ours, theirs) = median(ours).zip(median(theirs)).ok_or("nothing was timed")?;
        println!("    {name}: foxlife {:.1} ms, {peer} {:.1} ms", ours * 1e3, theirs * 1e3);
        let what = format!("{name}: time less 50 ms / {peer}'s time");
        bench.check(&what, Some((ours - ALLOWANCE).max(0.0) / theirs), AtMost(1.5));
    }
    Ok(())
}

/// Each way to search gives its seconds, and whether it found something.
impl KnownSearch {
    fn kind(&self) -> &'static str {
        if self.dy == 0 { "oscillator" } else { "ship" }
    }

    fn size(&self) -> String {
        format!("{}x{}", self.width, self.height)
    }

    fn by_foxlife(&self, bench: &Bench) -> Result<(f64, bool)> {
        let mut command = Command::new(Program::Foxlife.locate()?);
        command.args(["search", self.kind(), "--period", "3", "--size", &self.size(), "--json"]);
        if self.dy != 0 {
            command.args(["--dx", "0", "--dy", &self.dy.to_string()]);
        }
        let finished = bench.run(command)?;
        let report: serde_json::Value = finished.output.parse()?;
        Ok((finished.seconds, report["found"].as_bool().ok_or("the search did not finish")?))
    }

    fn by_program(&self, bench: &Bench, mut command: Command) -> Result<(f64, bool)> {
        command
            .arg("--no-tui")
            .args([self.width, self.height, 3, 0, self.dy].map(|it| it.to_string()));
        let start = Instant::now();
        // It fails if there is nothing to find.
        let is_found = match bench.run(command) {
            Ok(finished) => finished.output.contains("x = "),
            Err(error) if error.to_string().contains("Not found") => false,
            Err(error) => return Err(error),
        };
        Ok((start.elapsed().as_secs_f64(), is_found))
    }

    fn by_library(&self) -> Result<(f64, bool)> {
        let start = Instant::now();
        let mut world =
            Config::new(self.width, self.height, 3).set_translate(0, self.dy).world()?;
        let is_found = world.search(None) == Status::Found;
        Ok((start.elapsed().as_secs_f64(), is_found))
    }
}
