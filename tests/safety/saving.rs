//! A save either replaces a file whole or leaves it as it was.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::time::Duration;

use crate::common::Sandbox;
use crate::common::terminal::Terminal;

#[test]
fn a_kill_at_any_moment_of_a_save_leaves_the_old_file_or_the_new() {
    let sandbox = Sandbox::new();
    // The process does little else than save, in turn, two games that take many writes each.
    let script = r#"let file = args()[0];
        setBoard("torus:600x600"); randomFill(50, 1);
        save("first-" + file); generate(); save("second-" + file); save(file); print("go");
        loop { stepBack(); save(file); generate(); save(file) }"#;
    for round in 0..18 {
        let file = ["a.rle", "a.foxlife", "a.DAT"][round % 3];
        let mut child = sandbox.command(&["script", "-e", script, file]).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 3]).unwrap();
        std::thread::sleep(Duration::from_micros(1700 * round as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        let wholes = ["first", "second"].map(|which| sandbox.read(&format!("{which}-{file}")));
        assert!(wholes.contains(&sandbox.read(file)), "{file} in round {round}");
    }
}

#[test]
fn a_full_disk_is_an_error_that_leaves_the_old_file_and_no_litter() {
    let sandbox = Sandbox::new();
    let files = ["a.DAT", "a.foxlife", "a.mc", "a.rle.gz"];
    for file in files {
        sandbox.run(&["convert", "acorn", file]).success();
        let old = fs::read(sandbox.path(file)).unwrap();
        let soup = "--random 50 --seed 1 --board torus:300x300";
        sandbox
            .shell(&format!("ulimit -f 4; \"$0\" run {soup} --out {file}"))
            .failure(1, &format!("{file}: cannot write it: File too large"));
        assert_eq!(fs::read(sandbox.path(file)).unwrap(), old);
    }
    assert_eq!(sandbox.names_in(""), files);
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_an_error() {
    let sandbox = Sandbox::new();
    for command in ["run acorn --json", "convert acorn -", "script -e 'print(1)'", "manual"] {
        sandbox.shell(&format!("\"$0\" {command} >/dev/full")).failure(1, "No space left");
    }
}

#[test]
fn a_file_or_a_place_that_cannot_be_written_is_refused_and_the_game_goes_on() {
    let sandbox = Sandbox::new();
    let locked = sandbox.write("locked.rle", "o!");
    fs::set_permissions(&locked, Permissions::from_mode(0o444)).unwrap();
    fs::create_dir(sandbox.path("folder.rle")).unwrap();
    symlink("loop.rle", sandbox.path("loop.rle")).unwrap();
    for file in ["locked.rle", "locked.rle/a.rle", "folder.rle", "loop.rle"] {
        let script = format!(
            r#"placeGlider(1, 1); try {{ save("{file}") }} catch (why) {{ print(why) }}
            print(population())"#
        );
        let shown = sandbox.prints(&script);
        assert!(shown.starts_with(&format!("{file}: cannot write it")), "{shown}");
        assert!(shown.ends_with("\n5"), "{shown}");
        // A run that would never end is refused before it begins.
        let endless = ["run", "--engine", "naive", "--gens", "1e30", "--out", file];
        sandbox.run(&endless).failure(1, &format!("{file}: cannot write it"));
    }
    assert_eq!(sandbox.read("locked.rle"), "o!");
}

#[test]
fn saving_follows_links_and_keeps_permissions_and_a_new_file_obeys_the_umask() {
    let sandbox = Sandbox::new();
    let mode = |file: &str| sandbox.path(file).metadata().unwrap().permissions().mode() & 0o777;
    let real = sandbox.write("far/real.rle", "o!");
    fs::set_permissions(real, Permissions::from_mode(0o604)).unwrap();
    symlink("real.rle", sandbox.path("far/near.rle")).unwrap();
    symlink("far/near.rle", sandbox.path("link.rle")).unwrap();
    symlink("far/new.foxlife", sandbox.path("dangling.foxlife")).unwrap();
    for link in ["link.rle", "dangling.foxlife"] {
        sandbox.shell(&format!("umask 027; \"$0\" convert acorn {link}")).success();
        assert!(sandbox.path(link).is_symlink());
    }
    assert_eq!(["far/real.rle", "far/new.foxlife"].map(|file| sandbox.population_of(file)), [7, 7]);
    assert_eq!([mode("far/real.rle"), mode("far/new.foxlife")], [0o604, 0o640]);
}

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_leads_to_the_same_file_from_the_command_line_to_the_save() {
    let sandbox = Sandbox::new();
    let name = OsStr::from_bytes(b"caf\xe9.rle");
    fs::write(sandbox.path("").join(name), GLIDER).unwrap();
    let run_script = |code: &str| {
        let mut command = sandbox.command(&["script", "-e", code]);
        crate::common::Ran::from(command.arg(name).output().unwrap()).success()
    };
    let mut command = sandbox.screen_command(&[]);
    command.arg(name);
    let mut screen = Terminal::start(command, 80, 25);
    screen.sees("Pop 5");
    screen.command("setCell(9, 9, 1)").keys("<C-s>").sees("Saved caf");
    screen.quit();
    let mut screen = sandbox.screen(&[]);
    screen.command("setCell(9, 12, 1)").keys("<C-s>").sees("Saved caf");
    screen.command("newGame(); load(recentFiles()[0]); generate(0)").sees("Pop 7");
    screen.quit();
    assert_eq!(run_script("load(args()[0]); load(save(args()[0])); print(population())"), "7");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 2, "the file and the home");
}

#[test]
fn a_typed_dat_is_asked_about_and_kept_as_a_bak_that_later_saves_spare() {
    const TYPED: &str = "* Mine\n  x\n   x\n xxx\n";
    let sandbox = Sandbox::new();
    sandbox.write("MINE.DAT", TYPED);
    sandbox.write("MINE.BAK", "older");
    let mut screen = sandbox.screen(&["MINE.DAT"]);
    screen.keys("n<C-s>").sees("MINE.DAT holds generation 0");
    screen.keys("c").loses("holds generation 0");
    assert_eq!(sandbox.read("MINE.DAT"), TYPED);
    screen.keys("<C-s>").sees("holds generation 0");
    screen.keys("r").sees("kept the old one as MINE.2.BAK");
    screen.keys("n<C-s>");
    crate::support::wait_for("the second save", || {
        sandbox.json(&["run", "MINE.DAT"])["generation"] == 2
    });
    assert_eq!(["MINE.BAK", "MINE.2.BAK"].map(|name| sandbox.read(name)), ["older", TYPED]);
    assert_eq!(sandbox.names_in(""), ["MINE.2.BAK", "MINE.BAK", "MINE.DAT", "home"]);
}

#[test]
fn a_file_that_another_program_changed_is_asked_about_even_after_a_restart() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", GLIDER);
    let mut screen = sandbox.screen(&["a.rle"]);
    screen.sees("Pop 5");
    let changed = GLIDER.replace("3o!", "obo!");
    sandbox.write("a.rle", &changed);
    screen.keys("<C-s>").sees("changed by another program");
    screen.keys("c").loses("another program");
    screen.quit();
    let mut screen = sandbox.screen(&[]);
    screen.keys("<C-s>").sees("changed by another program");
    assert_eq!(sandbox.read("a.rle"), changed);
    screen.keys("r").sees("Saved a.rle");
    assert_eq!((sandbox.population_of("a.rle"), sandbox.read("a.rle.BAK")), (5, changed));
}

#[test]
fn only_text_that_a_save_would_drop_counts_as_a_loss() {
    let sandbox = Sandbox::new();
    let noted =
        format!("#N Glider\n#O Richard Guy\n#C The smallest ship, found in 1969.\n{GLIDER}");
    let trailed = format!("{GLIDER}Remember to try this with a block\n");
    for (name, text) in [
        ("bare.rle", "bob$2bo$ooo!"),
        ("noted.rle", &noted),
        ("trailed.rle", &trailed),
        ("a.cells", "!Name: Glider\n!A small ship\n.O.\n..O\nOOO\n"),
        ("a.lif", "#Life 1.05\n#D A small ship\n#N\n#P 0 0\n.*\n..*\n***\n"),
    ] {
        sandbox.write(name, text);
        assert_eq!(sandbox.prints(&format!("print(lossOnSaving(\"{name}\") ?? 0)")), "0", "{name}");
    }
    sandbox.write("two.rle", GLIDER.repeat(2));
    assert_eq!(sandbox.prints("print(lossOnSaving(\"two.rle\"))"), "text");
}

#[test]
fn a_folder_that_takes_no_file_is_named() {
    let sandbox = Sandbox::new();
    sandbox.script(r#"save("gone/a.rle")"#).failure(1, "there is no such folder as /");
    let locked = sandbox.write("locked/a.rle", "o!").with_file_name("");
    fs::set_permissions(&locked, Permissions::from_mode(0o555)).unwrap();
    // Root may write anywhere.
    if fs::write(locked.join("probe"), "").is_err() {
        let told =
            sandbox.script(r#"save("locked/a.rle")"#).failure(1, "may not write in the folder");
        assert!(told.contains("/locked\n"), "{told}");
    }
    fs::set_permissions(&locked, Permissions::from_mode(0o755)).unwrap();
}
