//! Scripts that are not being traced, which must not pay for the debugger.

use crate::job::Job;
use crate::race::Bench;
use crate::race::Target::AtMost;
use crate::{Result, Row};

pub const ROWS: &[Row] =
    &[Row { name: "untraced", work: "scripts that compute, call and hook", run: untraced }];

const ARITHMETIC: &str = "
let sum = 0;
for n in 0..1000000 { sum = (sum + n * n) % 1009; }
setCell(sum % 80, 20, 1);
";

/// Under Rhai's debugger, each call would copy the array.
const CALLS: &str = "
fn fibonacci(n) { if n < 2 { n } else { fibonacci(n - 1) + fibonacci(n - 2) } }
let numbers = [];
for n in 0..20000 { numbers.push(fibonacci(n % 8)); }
setCell(numbers.map(|n| n * 2).reduce(|sum, n| sum + n, 0) % 80, 20, 1);
";

/// `fileName` is in another script, and so is reached through the linker.
const HOOK: &str = r#"
onGeneration(|now| setCell(70, 20, fileName("a/b").len() % 2));
"#;

fn untraced(bench: &mut Bench) -> Result {
    let glider = bench.write("torus.rle", "x = 3, y = 3, rule = B3/S23:T80,24\nbo$2bo$3o!\n")?;
    let scripts = [("arithmetic", ARITHMETIC, 0), ("calls", CALLS, 0), ("a hook", HOOK, 30_000)];
    for (name, source, generations) in scripts {
        let script = bench.write("untraced.rhai", source)?;
        let ours = Job::foxlife("auto", &glider, generations).args(["--script"]).args([script]);
        let slowdown = bench.duel(&ours, &ours.in_release())?;
        bench.check(&format!("time / the release's time, in {name}"), slowdown, AtMost(1.05));
    }
    Ok(())
}
