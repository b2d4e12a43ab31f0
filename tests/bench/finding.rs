//! `foxlife find`, against the time that it takes to load a pattern and list its cells as RLE.

use std::path::Path;
use std::process::Command;

use crate::endless::{golly_pattern, without_golly};
use crate::job::Program;
use crate::race::Target::AtMost;
use crate::race::{Bench, median};
use crate::{Result, Row};

pub const ROWS: &[Row] = &[Row { name: "find", work: "every eater, and every block", run: find }];

const ROUNDS: usize = 7;
/// Each file, what is looked for in it, and how many there are.
const SEARCHES: [(&str, &str, u64); 2] = [
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", "eater", 921),
    ("HashLife/metapixel-galaxy.mc.gz", "block", 193_881),
];

fn find(bench: &mut Bench) -> Result {
    for (name, wanted, count) in SEARCHES {
        let Some(file) = golly_pattern(name) else { return without_golly(bench) };
        let (mut finding, mut listing) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let found = bench.run(foxlife("find", &file, &[wanted, "--json"])?)?;
            if !found.output.starts_with(&format!("{{\"count\":{count},")) {
                return Err(format!("{name} should have {count} of {wanted}").into());
            }
            finding.push(found.processor_seconds);
            let mut list = foxlife("run", &file, &["--gens", "0", "--out"])?;
            list.arg(bench.path("listed.rle"));
            listing.push(bench.run(list)?.processor_seconds);
        }
        let (finding, listing) = median(finding).zip(median(listing)).ok_or("nothing was timed")?;
        println!("    {name}: {:.1} ms to find, {:.1} ms to list", finding * 1e3, listing * 1e3);
        let what = format!("time to find every {wanted} / time to load and list the cells");
        bench.check(&what, Some(finding / listing), AtMost(3.0));
    }
    Ok(())
}

fn foxlife(subcommand: &str, file: &Path, arguments: &[&str]) -> Result<Command> {
    let mut command = Command::new(Program::Foxlife.locate()?);
    command.arg(subcommand).arg(file).args(["--threads", "1"]).args(arguments);
    Ok(command)
}
