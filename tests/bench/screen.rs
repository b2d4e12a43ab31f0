//! The screen, on a pseudo-terminal of 160x48: its speed, how soon it answers, and what it uses.
//!
//! A time runs from sending a key until an emulator shows the result, which is looked for every
//! 5 ms. Processor time and memory come from Linux's `/proc`.

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::endless::{golly_pattern, without_golly};
use crate::history::RESTLESS;
use crate::job::Job;
use crate::race::Target::{AtLeast, AtMost};
use crate::race::{Bench, median};
use crate::{Result, Row};

pub const ROWS: &[Row] = &[
    Row { name: "screen-speed", work: "flat out, on screen and off", run: speed },
    Row { name: "screen-keys", work: "keys while running flat out", run: keys },
    Row { name: "screen-back", work: "one step back after a long run", run: back },
    Row { name: "screen-rest", work: "a long run, and then a pause", run: rest },
];

const ROUNDS: usize = 5;
const KEYS: usize = 20;
/// At 30 frames a second.
const TWO_FRAMES: f64 = 67.0;

/// foxlife on a terminal, with a home of its own so that it resumes nothing.
struct Screen {
    terminal: Terminal,
    _home: Sandbox,
}

impl Screen {
    fn open(pattern: &Path, arguments: &[&str]) -> Self {
        let (home, pattern) = (Sandbox::new(), pattern.to_string_lossy());
        let arguments = [&[&pattern, "--threads", "1"], arguments].concat();
        let mut terminal = home.screen_of_size(160, 48, &arguments);
        // Once a command has been answered, all the scripts have loaded.
        terminal
            .command("setSpeed()")
            .until("full speed", |shown| status(shown).contains("Flat out"));
        Self { terminal, _home: home }
    }

    /// The milliseconds until the status line shows what a key did.
    fn answer(&mut self, key: &str, shown: &str) -> f64 {
        // The driver's own pause is no part of the answer.
        self.terminal.pause_after_esc();
        let start = Instant::now();
        self.terminal.keys(key).until(shown, |screen| status(screen).contains(shown));
        start.elapsed().as_secs_f64() * 1e3
    }

    /// Runs to at least this generation, and gives the one that showed and the seconds it took.
    fn run_to(&mut self, least: u64) -> (u64, f64) {
        let start = Instant::now();
        self.terminal.keys("<Space>");
        let shown = self.terminal.until("the run to end", |screen| generation(screen) >= least);
        (generation(&shown), start.elapsed().as_secs_f64())
    }

    fn proc_file(&self, name: &str) -> Option<String> {
        fs::read_to_string(format!("/proc/{}/{name}", self.terminal.child.process_id()?)).ok()
    }

    fn resident_pages(&self) -> Option<f64> {
        self.proc_file("statm")?.split(' ').nth(1)?.parse().ok()
    }

    /// The hundredths of a second that its threads have run for.
    fn ticks(&self) -> Option<f64> {
        let stat = self.proc_file("stat")?;
        let times = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
        times.map(|time| time.parse::<f64>().ok()).sum()
    }
}

fn status(screen: &str) -> &str {
    screen.lines().last().unwrap_or_default()
}

pub fn generation(screen: &str) -> u64 {
    let number = status(screen).split_whitespace().skip_while(|&word| word != "Gen").nth(1);
    number.and_then(|number| number.parse().ok()).unwrap_or(0)
}

/// The screen lags by a frame, which counts against it. So a run is as long as it can be before its
/// soup settles and is skipped.
fn speed(bench: &mut Bench) -> Result {
    let mut games = vec![
        ("classic board", bench.torus_soup(RESTLESS, 80, 24, 2)?, 30_000_000),
        ("4096x4096 torus", bench.torus_soup("B3/S23", 4096, 4096, 2)?, 5_000),
        ("4096x4096 torus, B34/S34", bench.torus_soup(RESTLESS, 4096, 4096, 2)?, 8_000),
        ("2048x2048 on the plane", bench.soup("B3/S23", 2048, 2048, 2)?, 8_000),
    ];
    match golly_pattern("HashLife/unlimited-novelty.mc") {
        Some(pattern) => games.push(("HashLife", pattern, 500_000)),
        None => without_golly(bench)?,
    }
    for (name, pattern, least) in games {
        let mut shares = Vec::new();
        for _ in 0..ROUNDS {
            let (reached, on_screen) = Screen::open(&pattern, &[]).run_to(least);
            let unseen = bench.time(&Job::foxlife("auto", &pattern, reached).stepping())?;
            println!("    {name:26} {on_screen:.2} s on screen, {unseen:.2} s off, to {reached}");
            shares.push(100.0 * unseen / on_screen);
        }
        let what = format!("speed on screen, in % of `foxlife run`'s speed, {name}");
        bench.check(&what, median(shares), AtLeast(80.0));
    }
    Ok(())
}

/// Space has to reach the thread that computes, which cursor keys and menus need not.
fn keys(bench: &mut Bench) -> Result {
    let mut games = vec![("4096x4096 torus", bench.torus_soup("B3/S23", 4096, 4096, 2)?)];
    match golly_pattern("HashLife/jagged.mc") {
        Some(pattern) => games.push(("HashLife", pattern)),
        None => without_golly(bench)?,
    }
    for (name, pattern) in games {
        let mut screen = Screen::open(&pattern, &[]);
        let mut waits = Vec::new();
        for press in 0..KEYS as u64 {
            screen.answer("<Space>", "Running");
            sleep(Duration::from_millis(100 + 3 * press));
            waits.push(screen.answer("<Space>", "Paused"));
        }
        waits.sort_by(f64::total_cmp);
        println!("    {name:26} {:.0} to {:.0} ms", waits[0], waits[KEYS - 1]);
        let what = format!("ms until a pause shows (90th percentile), {name}");
        bench.check(&what, Some(waits[KEYS * 9 / 10 - 1]), AtMost(50.0));
    }
    Ok(())
}

fn back(bench: &mut Bench) -> Result {
    let games = [
        ("classic board", bench.torus_soup(RESTLESS, 80, 24, 2)?, 1_000_000),
        ("1024x1024 torus", bench.torus_soup("B3/S23", 1024, 1024, 2)?, 10_000),
        ("1024x1024 on the plane", bench.soup("B3/S23", 1024, 1024, 2)?, 10_000),
    ];
    for (name, pattern, far) in games {
        let first_step = |_| {
            let mut screen = Screen::open(&pattern, &[]);
            screen.terminal.command(&format!("generate({far})"));
            screen.terminal.until("the run to end", |shown| {
                generation(shown) == far && status(shown).contains("Paused")
            });
            screen.answer("b", &format!("Gen {} ", far - 1))
        };
        let waits = (0..ROUNDS).map(first_step).collect();
        bench.check(
            &format!("ms to step back from generation {far}, {name}"),
            median(waits),
            AtMost(TWO_FRAMES),
        );
    }
    Ok(())
}

fn rest(bench: &mut Bench) -> Result {
    const PAUSE: u32 = 4;
    // The small budget lets the checkpoints fill theirs before the first look.
    let soup = bench.torus_soup(RESTLESS, 1024, 1024, 2)?;
    let mut screen = Screen::open(&soup, &["--memory", "32M"]);
    screen.answer("<Space>", "Running");
    let [early, late] = [4, 12].map(|seconds| {
        sleep(Duration::from_secs(seconds));
        screen.resident_pages()
    });
    let growth = late.zip(early).map(|(late, early)| late / early);
    bench.check("memory after running for 16 s / memory after 4 s", growth, AtMost(1.1));

    screen.answer("<Space>", "Paused");
    // The run's last autosave, and a last look for its period, are still to come.
    sleep(Duration::from_secs(5));
    let before = screen.ticks();
    sleep(Duration::from_secs(PAUSE.into()));
    let percent = screen.ticks().zip(before).map(|(now, before)| (now - before) / f64::from(PAUSE));
    bench.check("percent of one processor used while paused", percent, AtMost(0.5));
    Ok(())
}
