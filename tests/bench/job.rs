//! One program's part in a race: how to start it, and how to read its answer.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use num_bigint::BigUint;

use crate::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Program {
    Foxlife,
    /// foxlife as it was first released.
    Release,
    Bgolly,
    Lifelib,
    Numpy,
}

/// lifelib gives a population only as its remainder by this.
pub const LIFELIB_MODULUS: u32 = 1_000_000_007;

const RANDOM: &str = "--random";
const NUMPY_DRIVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bench/numpy_rules.py");
const LOADTXT_DRIVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bench/numpy_loadtxt.py");

/// The Python that runs the driver, if it has NumPy.
static PYTHON: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let python = env::var_os("FOXLIFE_PYTHON").unwrap_or("/usr/bin/python3".into());
    let import = Command::new(&python).args(["-c", "import numpy"]).output().ok()?;
    import.status.success().then(|| python.into())
});

impl Program {
    /// Where it is, or what to do about its absence.
    pub fn locate(self) -> std::result::Result<PathBuf, &'static str> {
        match self {
            Self::Foxlife => Ok(env!("CARGO_BIN_EXE_foxlife").into()),
            Self::Release => env::var_os("FOXLIFE_RELEASE")
                .map(PathBuf::from)
                .filter(|path| path.is_file())
                .ok_or("the release is missing; set FOXLIFE_RELEASE to a build of commit 60970e9"),
            Self::Bgolly => env::split_paths(&env::var_os("PATH").unwrap_or_default())
                .map(|folder| folder.join(format!("bgolly{}", env::consts::EXE_SUFFIX)))
                .find(|path| path.is_file())
                .ok_or("bgolly is missing; install Golly"),
            Self::Lifelib => env::var_os("FOXLIFE_LIFELIB")
                .map(PathBuf::from)
                .filter(|path| path.is_file())
                .ok_or("lifelib is missing; set FOXLIFE_LIFELIB to its driver"),
            Self::Numpy => {
                PYTHON.clone().ok_or("NumPy is missing; set FOXLIFE_PYTHON to a Python with it")
            }
        }
    }
}

/// What a job's time covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timed {
    Process,
    /// The processor time of the whole process, which other programs disturb least.
    Processor,
    /// The process, less a run of 0 generations. lifelib and NumPy report this themselves.
    Stepping,
    /// Not a contestant: it runs once, for its population.
    Never,
}

#[derive(Clone)]
pub struct Job {
    pub program: Program,
    pub name: String,
    /// Jobs with the same pattern and generations must reach the same population.
    pub pattern: PathBuf,
    pub generations: u64,
    pub timed: Timed,
    /// The generation at which the pattern's file starts. bgolly is told where to end, not how far.
    start: u64,
    arguments: Vec<OsString>,
}

impl Job {
    /// `foxlife run` on one thread, unless the arguments give `--threads`.
    pub fn foxlife(engine: &str, pattern: &Path, generations: u64) -> Self {
        Self::new(Program::Foxlife, format!("foxlife {engine}"), pattern, generations)
            .args(["--engine", engine])
    }

    /// `auto` with the memory that the peers have.
    pub fn auto(pattern: &Path, generations: u64) -> Self {
        Self::foxlife("auto", pattern, generations).args(["--memory", "4000M"])
    }

    /// [`Job::foxlife`] on a soup that foxlife makes itself, which is much quicker than reading one.
    pub fn random_torus(engine: &str, side: u32, generations: u64) -> Self {
        let board = format!("torus:{side}x{side}");
        Self::foxlife(engine, Path::new(&board), generations)
            .args(["--board", &board, RANDOM, "50", "--seed", "1"])
    }

    /// bgolly with 4,000 MB of memory.
    pub fn bgolly(algorithm: &str, pattern: &Path, generations: u64) -> Self {
        Self::new(Program::Bgolly, format!("bgolly {algorithm}"), pattern, generations).args([
            "-a",
            algorithm,
            "-M",
            "4000",
            "-s",
            "/usr/share/golly/Rules/",
        ])
    }

    /// `engine` is one that `lifelib_driver.cpp` names. It reads a macrocell copy of the pattern.
    pub fn lifelib(engine: &str, pattern: &Path, generations: u64) -> Self {
        Self::new(Program::Lifelib, format!("lifelib {engine}"), pattern, generations)
            .args([engine])
    }

    /// `rule` is one that the driver knows, and `cells` has a byte for each cell of a square torus.
    pub fn numpy(rule: &str, cells: &Path, generations: u64) -> Self {
        Self::new(Program::Numpy, format!("NumPy, {rule}"), cells, generations)
            .args([NUMPY_DRIVER, rule])
    }

    /// `np.loadtxt` on a grid, with NumPy's own time for the reading alone.
    pub fn loadtxt(grid: &Path, delimiter: &str) -> Self {
        Self::new(Program::Numpy, "np.loadtxt".into(), grid, 0)
            .args([LOADTXT_DRIVER, delimiter])
            .stepping()
    }

    fn new(program: Program, name: String, pattern: &Path, generations: u64) -> Self {
        let (pattern, arguments) = (pattern.into(), Vec::new());
        Self { program, name, pattern, generations, timed: Timed::Process, start: 0, arguments }
    }

    pub fn args<A: Into<OsString>>(mut self, arguments: impl IntoIterator<Item = A>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn with_pattern(self, pattern: PathBuf) -> Self {
        Self { pattern, ..self }
    }

    pub fn starting_at(self, start: u64) -> Self {
        Self { start, ..self }
    }

    pub fn stepping(self) -> Self {
        Self { timed: Timed::Stepping, ..self }
    }

    pub fn by_processor_time(self) -> Self {
        Self { timed: Timed::Processor, ..self }
    }

    pub fn on_two_threads(&self) -> Self {
        self.clone().args(["--threads", "2"]).named(&format!("{}, 2 threads", self.name))
    }

    /// The same job for the released foxlife.
    pub fn in_release(&self) -> Self {
        Self { program: Program::Release, name: "the release".into(), ..self.clone() }
    }

    /// The same job as a check on a peer that is too slow to go as far.
    pub fn checked_at(&self, generations: u64) -> Self {
        Self { generations, timed: Timed::Never, ..self.clone() }
    }

    /// `file` is the pattern, in a format that the program reads.
    pub fn command(&self, file: &Path, generations: u64) -> Result<Command> {
        let mut command = Command::new(self.program.locate()?);
        let count = generations.to_string();
        if matches!(self.program, Program::Foxlife | Program::Release) {
            command.args(["run", "--json", "--gens", &count]);
            if !self.arguments.contains(&RANDOM.into()) {
                command.arg(file);
            }
            if !self.arguments.contains(&"--threads".into()) {
                command.args(["--threads", "1"]);
            }
        }
        command.args(&self.arguments);
        match self.program {
            Program::Foxlife | Program::Release => &mut command,
            Program::Bgolly => {
                let end = (self.start + generations).to_string();
                command.args(["-m", &end, "-i", &generations.max(1).to_string()]).arg(file)
            }
            Program::Lifelib | Program::Numpy => command.arg(file).arg(&count),
        };
        Ok(command)
    }

    /// The final population, and the stepping time if the program gives one.
    pub fn read(&self, output: &str) -> Result<(BigUint, Option<f64>)> {
        let json = serde_json::from_str::<serde_json::Value>(output).unwrap_or_default();
        let population = match self.program {
            Program::Foxlife | Program::Release | Program::Numpy => json["population"].to_string(),
            Program::Lifelib => json[format!("population_mod_{LIFELIB_MODULUS}")].to_string(),
            Program::Bgolly => output.rsplit(':').next().unwrap_or("").trim().replace(',', ""),
        };
        let population = population
            .parse()
            .map_err(|_| format!("{} gave no population:\n{output}", self.name))?;
        Ok((population, json["seconds"].as_f64()))
    }
}
