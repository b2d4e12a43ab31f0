//! Runs foxlife and bgolly, and reads their RLE without any of foxlife's own code.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;

use crate::common::{self, Sandbox};

/// Live cells as row, column and state, counted from the top left of their bounds.
pub type Shape = Vec<(i64, i64, u8)>;

impl Sandbox {
    pub fn report(&self, file: &str, gens: &str) -> Value {
        self.json(&["run", file, "--gens", gens])
    }

    pub fn shape(&self, file: &str, gens: &str) -> Shape {
        shape_of(&self.run(&["run", file, "--gens", gens, "--out", "-"]).success())
    }

    /// Has bgolly run `file` up to a generation and save it as `out`. It finds rules beside it.
    pub fn bgolly(&self, algorithm: &str, file: &str, generation: &str, out: &str) -> String {
        let _ = std::fs::remove_file(self.path(out));
        let output = common::bgolly()
            .unwrap()
            .args(["-q", "-q", "-a", algorithm, "-m", generation, "-o", out, "-s", "./", file])
            .current_dir(self.path(""))
            .output()
            .unwrap();
        assert!(output.status.success(), "{file}: {output:?}");
        self.read(out)
    }
}

pub fn shape_of(rle: &str) -> Shape {
    let body = rle.lines().filter(|line| !line.starts_with('#') && !line.starts_with("x ="));
    let (mut cells, mut x, mut y, mut count, mut high) = (Shape::new(), 0, 0, 0, 0);
    for byte in body.flat_map(str::bytes).take_while(|&byte| byte != b'!') {
        match byte {
            b'0'..=b'9' => count = count * 10 + i64::from(byte - b'0'),
            b'p'..=b'y' => high = (byte - b'o') * 24,
            _ => {
                let length = std::mem::take(&mut count).max(1);
                let state = match byte {
                    b'A'..=b'X' => std::mem::take(&mut high) + (byte - b'@'),
                    _ => u8::from(byte == b'o'),
                };
                if state > 0 {
                    cells.extend((x..x + length).map(|x| (y, x, state)));
                }
                (x, y) = if byte == b'$' { (0, y + length) } else { (x + length, y) };
            }
        }
    }
    let top = cells.first().map_or(0, |cell| cell.0);
    let left = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    cells.into_iter().map(|(y, x, state)| (y - top, x - left, state)).collect()
}

/// The rows of a table, below its heading.
pub fn rows(table: &str) -> Vec<Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect()).collect()
}

/// Checks every item, on every core, and fails with all those that fail.
pub fn check_all<T: Sync + std::fmt::Debug>(items: &[T], check: impl Fn(&T) + Sync) {
    let (next, failures) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let work = || {
        while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
            if std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(item))).is_err() {
                failures.lock().unwrap().push(format!("{item:?}").chars().take(150).collect());
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    let failures: Vec<String> = failures.into_inner().unwrap();
    assert!(!items.is_empty() && failures.is_empty(), "failed:\n{}", failures.join("\n"));
}
