//! The families beyond the standard rules, against bgolly where it has them, and otherwise against
//! the rules that they extend.

use crate::collection;
use crate::job::Job;
use crate::race::Bench;
use crate::race::Target::{AtLeast, AtMost};
use crate::{Result, Row};

pub const ROWS: &[Row] = &[
    Row { name: "scripted-families-hrot", work: "HROT soups on a 512x512 torus", run: hrot },
    Row {
        name: "scripted-families-history",
        work: "History and Super, a 1024x1024 soup on the plane",
        run: history,
    },
    Row {
        name: "scripted-families-jvn",
        work: "Golly's von Neumann machines",
        run: collection::race_von_neumann_machines,
    },
];

const HISTORY_GENERATIONS: u64 = 2048;
/// bgolly runs LifeHistory as a rule table, which is too slow to go as far.
const TABLE_GENERATIONS: u64 = 128;

/// bgolly 3.3 reads only the older spelling, so the file has that, and foxlife is given the other.
fn hrot(bench: &mut Bench) -> Result {
    let rules = [
        ("Bosco", "R5,C2,S33-57,B34-45", "R5,C0,M1,S34..58,B34..45,NM"),
        ("Waffle", "R7,C2,S99-199,B75-170", "R7,C0,M1,S100..200,B75..170,NM"),
        ("Globe", "R8,C2,S163-223,B74-252", "R8,C0,M0,S163..223,B74..252,NM"),
    ];
    for (name, spelling, older_spelling) in rules {
        let soup = bench.torus_soup(older_spelling, 512, 512, 2)?;
        let ours = Job::auto(&soup, 256).args(["--rule", &format!("{spelling}:T512,512")]);
        let jobs = [ours, Job::bgolly("Larger than Life", &soup, 256)];
        let [ours, bgolly] = bench.race(jobs.map(Job::by_processor_time))?;
        let what = format!("speed / bgolly's speed, in {name}");
        bench.check(&what, ours.speedup(&bgolly), AtLeast(1.0));
    }
    Ok(())
}

fn history(bench: &mut Bench) -> Result {
    let rules = [("LifeHistory", "B3/S23"), ("B36/S23History", "B36/S23"), ("LifeSuper", "B3/S23")];
    for (marked, base) in rules {
        let job = |rule: &str| -> Result<Job> {
            let soup = bench.soup(rule, 1024, 1024, 2)?;
            Ok(Job::auto(&soup, HISTORY_GENERATIONS).named(rule).by_processor_time())
        };
        let [slower, faster] = bench.race([job(marked)?, job(base)?])?;
        let what = format!("time under {marked} / time under {base}");
        bench.check(&what, faster.speedup(&slower), AtMost(4.0));
    }
    let soup = bench.soup("LifeHistory", 1024, 1024, 2)?;
    let jobs =
        [Job::auto(&soup, TABLE_GENERATIONS), Job::bgolly("RuleLoader", &soup, TABLE_GENERATIONS)];
    let [ours, bgolly] = bench.race(jobs.map(Job::by_processor_time))?;
    bench.check("speed / bgolly's speed, in LifeHistory", ours.speedup(&bgolly), AtLeast(1.0));
    Ok(())
}
