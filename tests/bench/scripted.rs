//! Rules that are written in Rhai, which must run as fast as any other.

use crate::finite::stepping;
use crate::job::Job;
use crate::race::Bench;
use crate::race::Target::{AtLeast, AtMost};
use crate::{Result, Row};

pub const ROWS: &[Row] = &[
    Row { name: "scripted-rule", work: "HighLife from defineRule, 1024x1024", run: rule },
    Row { name: "scripted-table", work: "WireWorld and falling sand, 1024x1024", run: table },
];

const HIGHLIFE: &str = r#"
defineRule("Mine", |alive, neighbors| neighbors == 3 || neighbors == if alive { 2 } else { 6 });
"#;

fn rule(bench: &mut Bench) -> Result {
    let spelled = stepping(&bench.torus_soup("B36/S23", 1024, 1024, 2)?, 4_000);
    let script = bench.write("highlife.rhai", HIGHLIFE)?;
    let scripted = spelled.clone().args(["--rule", "Mine", "--script"]).args([script]);
    let slowdown = bench.duel(&scripted.named("defineRule"), &spelled.named("B36/S23"))?;
    bench.check("time under the scripted rule / time under its rulestring", slowdown, AtMost(1.05));
    Ok(())
}

/// foxlife takes both rules from its bundled scripts, and bgolly takes WireWorld from Golly's.
fn table(bench: &mut Bench) -> Result {
    let wires = bench.torus_soup("WireWorld", 1024, 1024, 4)?;
    let ours = stepping(&wires, 3_000).named("foxlife, WireWorld");
    let sand = stepping(&bench.torus_soup("Sand", 1024, 1024, 3)?, 3_000).named("foxlife, sand");
    let bgolly = Job::bgolly("RuleLoader", &wires, 30).args(["-s", "/usr/share/golly/Rules/"]);
    let [_, ours, sand, bgolly] =
        bench.race([ours.checked_at(30), ours, sand, bgolly.stepping()])?;
    bench.check("speed / bgolly's speed, in WireWorld", ours.speedup(&bgolly), AtLeast(200.0));
    bench.check("speed in falling sand / speed in WireWorld", sand.speedup(&ours), AtLeast(0.1));
    Ok(())
}
