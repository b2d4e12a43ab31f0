//! Runs foxlife and bgolly, and reads their RLE without any of foxlife's own code.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;

pub const GOLLY: &str = "/usr/share/golly";

/// Live cells as row, column and state, counted from the top left of their bounds.
pub type Shape = Vec<(i64, i64, u8)>;

/// A temporary folder that is both the working folder and the user's own.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn try_foxlife(&self, args: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_foxlife"));
        command.args(args).current_dir(&self.0).env("FOXLIFE_HOME", self.0.path());
        command.output().unwrap()
    }

    /// What foxlife prints. It must succeed.
    pub fn foxlife(&self, args: &[&str]) -> String {
        let output = self.try_foxlife(args);
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn report(&self, file: &str, gens: &str) -> Value {
        serde_json::from_str(&self.foxlife(&["run", file, "--gens", gens, "--json"])).unwrap()
    }

    pub fn shape(&self, file: &str, gens: &str) -> Shape {
        shape_of(&self.foxlife(&["run", file, "--gens", gens, "--out", "-"]))
    }

    /// Has bgolly run `file` up to a generation and save it as `out`. It finds rules on the desk.
    pub fn bgolly(&self, algorithm: &str, file: &str, generation: &str, out: &str) -> String {
        let _ = std::fs::remove_file(self.path(out));
        let output = Command::new("bgolly")
            .args(["-q", "-q", "-a", algorithm, "-m", generation, "-o", out, "-s"])
            .args([&self.path(""), Path::new(file)])
            .current_dir(&self.0)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}{output:?}", self.read(file));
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

/// Whether something that a test needs is there. Its absence is a failure only in CI.
pub fn is_present(path: impl AsRef<Path>) -> bool {
    let path = path.as_ref();
    if !path.exists() {
        assert!(std::env::var_os("CI").is_none(), "{} is missing", path.display());
        eprintln!("skipped: {} is missing", path.display());
    }
    path.exists()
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
