//! A save either replaces a file whole or leaves it as it was.

use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::time::Duration;

use crate::common::Sandbox;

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
