//! Rules that are written in Rhai, which must run as fast as any other.

use crate::finite::stepping;
use crate::job::Job;
use crate::race::Bench;
use crate::race::Target::{AtLeast, AtMost};
use crate::{Result, Row};

pub const ROWS: &[Row] = &[
    Row { name: "scripted-rule", work: "HighLife and Bugs as scripts, 1024x1024", run: rule },
    Row { name: "scripted-table", work: "WireWorld and falling sand, 1024x1024", run: table },
];

const HIGHLIFE: &str = r#"
defineRule("Mine", |alive, neighbors| neighbors == 3 || neighbors == if alive { 2 } else { 6 });
"#;

const BUGS: &str = r#"
defineRule("Mine", |cell| {
    let count = cell.count(1, moore(5));
    if cell.state == 1 { count in 33..=57 } else { count in 34..=45 }
});
"#;

fn rule(bench: &mut Bench) -> Result {
    let rules = [
        ("HighLife", HIGHLIFE, "B36/S23", 4_000),
        ("Bugs", BUGS, "R5,C0,M1,S34..58,B34..45,NM", 1_000),
    ];
    for (name, source, rulestring, generations) in rules {
        let spelled = stepping(&bench.torus_soup(rulestring, 1024, 1024, 2)?, generations);
        let script = bench.write(&format!("{name}.rhai"), source)?;
        let scripted = spelled.clone().args(["--rule", "Mine", "--script"]).args([script]);
        let slowdown = bench.duel(&scripted.named("defineRule"), &spelled.named(name))?;
        let what = format!("time under the scripted rule / time under its rulestring, in {name}");
        bench.check(&what, slowdown, AtMost(1.05));
    }
    Ok(())
}

/// foxlife takes both rules from its bundled scripts, and bgolly takes WireWorld from Golly's.
fn table(bench: &mut Bench) -> Result {
    let wires = bench.torus_soup("WireWorld", 1024, 1024, 4)?;
    let ours = stepping(&wires, 3_000).named("foxlife, WireWorld");
    let sand = stepping(&bench.torus_soup("Sand", 1024, 1024, 3)?, 3_000).named("foxlife, sand");
    let bgolly = Job::bgolly("RuleLoader", &wires, 30);
    let [_, ours, sand, bgolly] =
        bench.race([ours.checked_at(30), ours, sand, bgolly.stepping()])?;
    bench.check("speed / bgolly's speed, in WireWorld", ours.speedup(&bgolly), AtLeast(200.0));
    bench.check("speed in falling sand / speed in WireWorld", sand.speedup(&ours), AtLeast(0.1));
    Ok(())
}
