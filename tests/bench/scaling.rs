//! Ten times the input must cost about ten times the time and memory, beyond those of starting.

use crate::job::Job;
use crate::race::Target::AtMost;
use crate::race::{Bench, Score};
use crate::{Result, Row};

pub const ROWS: &[Row] = &[Row { name: "scaling", work: "ten times the input", run: scaling }];

/// Ten, and the noise of a measurement.
const MAX_GROWTH: f64 = 15.0;

/// A job on a square of this side.
type Work = fn(&Bench, u32) -> Result<Job>;

fn scaling(bench: &mut Bench) -> Result {
    // The second side's square is ten times the first's.
    let works: [(&str, Work, [u32; 2]); 9] = [
        ("RLE in and out", rle, [1943, 6144]),
        ("macrocell in and out", macrocell, [1295, 4096]),
        ("a soup on a torus", torus, [2591, 8192]),
        ("a soup on the plane", plane, [1295, 4096]),
        ("a script that sets cells", script, [100, 316]),
        ("edits, all undone and redone", undoing, [100, 316]),
        ("a run, stepped back through", stepping_back, [100, 316]),
        ("edits between steps, stepped back through", retracing, [55, 173]),
        ("a script that defines menus and rules", definitions, [32, 100]),
    ];
    for (name, work, [small, large]) in works {
        println!("  {name}");
        let job = |side: u32| work(bench, side).map(|job| job.named(&format!("{side}x{side}")));
        let scores = bench.race([job(8)?, job(small)?, job(large)?])?;
        let growth = |figure: fn(&Score) -> Option<f64>| {
            let [base, small, large] = scores.each_ref().map(figure);
            Some((large? - base?) / (small? - base?)).filter(|growth| growth.is_sign_positive())
        };
        let (time, memory) = (growth(|score| score.seconds), growth(|score| score.memory));
        bench.check(
            &format!("time for 10x the input / time for 1x, {name}"),
            time,
            AtMost(MAX_GROWTH),
        );
        bench.check(
            &format!("memory for 10x the input / memory for 1x, {name}"),
            memory,
            AtMost(MAX_GROWTH),
        );
    }
    Ok(())
}

fn rle(bench: &Bench, side: u32) -> Result<Job> {
    let soup = bench.soup("B3/S23", side, side, 2)?;
    Ok(Job::foxlife("auto", &soup, 0).args(["--out"]).args([bench.path("out.rle")]))
}

fn macrocell(bench: &Bench, side: u32) -> Result<Job> {
    let soup = bench.as_macrocell(&bench.soup("B3/S23", side, side, 2)?)?;
    Ok(Job::foxlife("auto", &soup, 0).args(["--out"]).args([bench.path("out.mc")]))
}

fn torus(_: &Bench, side: u32) -> Result<Job> {
    Ok(Job::random_torus("auto", side, 300))
}

fn plane(bench: &Bench, side: u32) -> Result<Job> {
    Ok(Job::foxlife("auto", &bench.soup("B3/S23", side, side, 2)?, 500))
}

fn script(bench: &Bench, side: u32) -> Result<Job> {
    let blank = bench.write(&format!("blank-{side}.rle"), "x = 0, y = 0, rule = B3/S23\n!\n")?;
    let source =
        format!("for y in 0..{side} {{ for x in 0..{side} {{ setCell(8 * x, 8 * y, 1); }} }}");
    let script = bench.write(&format!("cells-{side}.rhai"), &source)?;
    Ok(Job::foxlife("auto", &blank, 0).args(["--script"]).args([script]))
}

fn undoing(bench: &Bench, side: u32) -> Result<Job> {
    let moves = "for i in 0..n { toggleCell(i % 80, i / 80 % 24) } while undo() {} while redo() {}";
    moving_through_history(bench, "undoing", side, moves)
}

fn stepping_back(bench: &Bench, side: u32) -> Result<Job> {
    let moves = "placeGlider(1, 1); generate(n); for i in 0..n { stepBack() }";
    moving_through_history(bench, "stepping", side, moves)
}

fn retracing(bench: &Bench, side: u32) -> Result<Job> {
    let moves = "for i in 0..n { toggleCell(i % 80, 5); generate() } for i in 0..n { stepBack() }";
    moving_through_history(bench, "retracing", side, moves)
}

/// A script on the classic board, in which `n` is the square of `side`.
fn moving_through_history(bench: &Bench, name: &str, side: u32, moves: &str) -> Result<Job> {
    // Jobs that share a file must agree on the population, so each size has its own.
    let blank =
        bench.write(&format!("{name}-{side}.rle"), "x = 0, y = 0, rule = B3/S23:T80,24\n!\n")?;
    let source = format!("let n = {}; {moves}", side * side);
    let script = bench.write(&format!("{name}-{side}.rhai"), &source)?;
    Ok(Job::foxlife("auto", &blank, 0).args(["--script"]).args([script]))
}

fn definitions(bench: &Bench, side: u32) -> Result<Job> {
    let blank = bench.write(&format!("blank-{side}.rle"), "x = 0, y = 0, rule = B3/S23\n!\n")?;
    let source = format!(
        "for i in 0..{side} * {side} {{ menu(`Pad ${{i}}`, [item(\"Item\", || i)]); \
         helpTopic(`${{i}}`, \"Text\"); defineRule(`Rule ${{i}}`, |cell| false); }}"
    );
    let script = bench.write(&format!("definitions-{side}.rhai"), &source)?;
    Ok(Job::foxlife("auto", &blank, 0).args(["--script"]).args([script]))
}
