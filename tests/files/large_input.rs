//! Input that is too large gets a refusal that names the limit, when memory is short too.

#![cfg(target_os = "linux")]

use std::process::Command;

use crate::common::{Ran, Sandbox};

fn run_in_little_memory(sandbox: &Sandbox, file: &str) -> Ran {
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -v 400000; exec \"$0\" run \"$1\" < /dev/zero"]);
    command.args([env!("CARGO_BIN_EXE_foxlife"), file]).current_dir(sandbox.path(""));
    command.env("FOXLIFE_HOME", sandbox.path("home")).output().unwrap().into()
}

#[test]
fn input_that_is_too_large_is_refused_with_the_true_cause() {
    let sandbox = Sandbox::new();
    let comments = "#C words\n".repeat(10_000);
    for (start, mebibytes, cause) in [
        ("", 513, "the limit of 512 MiB"),
        ("", 500, "the file is binary"),
        (&comments, 500, "not enough memory for its 500 MiB"),
    ] {
        let path = sandbox.write("home/patterns/vast.rle", start);
        let file = std::fs::File::options().write(true).open(&path).unwrap();
        file.set_len(mebibytes << 20).unwrap();
        for name in [path.to_str().unwrap(), "vast"] {
            run_in_little_memory(&sandbox, name).failure(1, cause);
        }
    }
    for endless in ["-", "/dev/zero"] {
        run_in_little_memory(&sandbox, endless).failure(1, "the limit of 512 MiB");
    }
}
