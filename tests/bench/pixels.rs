//! A running picture of 1600x900 pixels, on a pseudo-terminal that counts frames and draws none.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::time::{Duration, Instant};

use portable_pty::{PtySize, native_pty_system};

use crate::common::Sandbox;
use crate::history::RESTLESS;
use crate::job::Job;
use crate::race::Target::AtLeast;
use crate::race::{Bench, median};
use crate::screen::generation;
use crate::{Result, Row};

pub const ROWS: &[Row] =
    &[Row { name: "pixels", work: "flat out in 1600x900 pixels", run: pixels }];

/// Characters of 10x20. The board gets all but the menu bar and the status line.
const TERMINAL: PtySize = PtySize { rows: 47, cols: 160, pixel_width: 1600, pixel_height: 940 };
const RUN: Duration = Duration::from_secs(2);
const ROUNDS: usize = 3;

fn pixels(bench: &mut Bench) -> Result {
    let games = [
        ("5 pixels a cell", bench.torus_soup(RESTLESS, 320, 180, 2)?),
        ("a pixel a cell", bench.torus_soup(RESTLESS, 1600, 900, 2)?),
        ("4 cells a pixel", bench.torus_soup(RESTLESS, 3200, 1800, 2)?),
    ];
    for (name, pattern) in &games {
        for protocol in ["kitty", "sixel"] {
            let (mut rates, mut shares) = (Vec::new(), Vec::new());
            for _ in 0..ROUNDS {
                let (frames, reached, seconds) = watch(pattern, protocol)?;
                let unseen = bench.time(&Job::foxlife("auto", pattern, reached).stepping())?;
                println!(
                    "    {name:16} {protocol}: {frames} frames in {seconds:.2} s; {unseen:.2} s off, to {reached}"
                );
                rates.push(f64::from(frames) / seconds);
                shares.push(100.0 * unseen / seconds);
            }
            bench.check(
                &format!("frames a second, {name}, {protocol}"),
                median(rates),
                AtLeast(30.0),
            );
            let what = format!("speed in % of `foxlife run`'s, {name}, {protocol}");
            bench.check(&what, median(shares), AtLeast(80.0));
        }
    }
    Ok(())
}

/// Runs flat out, and gives the frames that had a picture, the last one's generation, and the seconds.
fn watch(pattern: &Path, protocol: &str) -> Result<(u32, u64, f64)> {
    let (home, pair) = (Sandbox::new(), native_pty_system().openpty(TERMINAL)?);
    let mut command = home.screen_command(&[&pattern.to_string_lossy(), "--threads", "1"]);
    command.env("FOXLIFE_GRAPHICS", protocol);
    let mut child = pair.slave.spawn_command(command)?;
    drop(pair.slave);
    let (mut output, mut keyboard) = (pair.master.try_clone_reader()?, pair.master.take_writer()?);
    let [rows, columns] =
        [TERMINAL.rows, TERMINAL.cols].map(|side| NonZeroU16::MIN.saturating_add(side - 1));
    let mut emulator = vt100::Parser::new(rows, columns, 0);
    let (mut buffer, mut frame) = (vec![0; 1 << 16], Vec::new());
    let (mut frames, mut has_asked, mut began) = (0, false, None::<Instant>);
    loop {
        let length @ 1.. = output.read(&mut buffer)? else { return Err("the screen ended".into()) };
        frame.extend_from_slice(&buffer[..length]);
        if !frame.ends_with(b"\x1b[?2026l") {
            continue;
        }
        // Only the text goes to the emulator, which would take longer over a picture than foxlife.
        let mut has_picture = false;
        for sequence in String::from_utf8_lossy(&std::mem::take(&mut frame)).split('\x1b') {
            match sequence.starts_with(['P', '_']) {
                true => has_picture = true,
                false => emulator.process(format!("\x1b{sequence}").as_bytes()),
            }
        }
        let shown = emulator.screen().contents();
        if let Some(began) = began {
            frames += u32::from(has_picture);
            if began.elapsed() >= RUN {
                child.kill()?;
                return Ok((frames, generation(&shown), began.elapsed().as_secs_f64()));
            }
        } else if shown.contains("Flat out") {
            keyboard.write_all(b" ")?;
            began = Some(Instant::now());
        } else if shown.contains("Gen ") && !std::mem::replace(&mut has_asked, true) {
            keyboard.write_all(b"*")?;
        }
    }
}
