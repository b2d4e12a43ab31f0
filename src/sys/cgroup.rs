//! The memory limit that Linux's control groups put on this process.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// Where the hierarchies usually are, in the form of `/proc/self/mountinfo`.
const USUAL_MOUNTS: &str = "\
0 0 0:0 / /sys/fs/cgroup rw - cgroup2 none rw
0 0 0:0 / /sys/fs/cgroup/memory rw - cgroup none rw,memory";

/// The least limit of the process's group and of each group above it, in version 1 or 2. `root` is
/// the folder that holds `proc` and `sys`.
pub fn memory_limit(root: &Path) -> Option<u64> {
    let read = |path: &Path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into());
    let [groups, mounts]: [String; 2] = ["proc/self/cgroup", "proc/self/mountinfo"]
        .map(|file| read(&root.join(file)).unwrap_or_default());
    let files_within = |mount: &str| {
        let (place, system) = mount.split_once(" - ")?;
        let mut place = place.split(' ').skip(3);
        let (mounted_group, folder) = (place.next()?, place.next()?);
        let (controller, files) = match system.split(' ').collect::<Vec<_>>()[..] {
            ["cgroup2", ..] => ("", &["memory.max", "memory.high"][..]),
            ["cgroup", _, options] if lists(options, "memory") => {
                ("memory", &["memory.limit_in_bytes"][..])
            }
            _ => return None,
        };
        let group = groups.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
            Path::new(group)
                .strip_prefix(mounted_group)
                .ok()
                .filter(|_| lists(controllers, controller))
        });
        let top = root.join(folder.trim_start_matches('/'));
        let folders = group.unwrap_or(Path::new("")).ancestors().map(|group| top.join(group));
        let files = folders.flat_map(|folder| files.iter().map(move |file| folder.join(file)));
        Some(files.collect::<Vec<_>>())
    };
    let mounts = mounts.lines().chain(USUAL_MOUNTS.lines());
    let files: BTreeSet<_> = mounts.filter_map(files_within).flatten().collect();
    files.iter().filter_map(|file| read(file).ok()?.trim().parse::<u64>().ok()).min()
}

fn lists(list: &str, name: &str) -> bool {
    list.split(',').any(|entry| entry == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit_given(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        memory_limit(root.path())
    }

    #[test]
    fn the_least_limit_above_the_process_counts_in_version_2() {
        let files = [
            ("proc/self/cgroup", "0::/slurm/job:7/step\n"),
            ("sys/fs/cgroup/slurm/memory.max", "9000\n"),
            ("sys/fs/cgroup/slurm/job:7/memory.max", "5000\n"),
            ("sys/fs/cgroup/slurm/job:7/step/memory.max", "max\n"),
            ("sys/fs/cgroup/slurm/other/memory.max", "1\n"),
        ];
        assert_eq!(limit_given(&files), Some(5000));
        assert_eq!(limit_given(&files[..1]), None);
        assert_eq!(limit_given(&[("sys/fs/cgroup/memory.max", "7\n")]), Some(7));
    }

    #[test]
    fn version_1_is_read_wherever_and_from_whichever_group_it_is_mounted() {
        let files = [
            ("proc/self/cgroup", "5:cpu:/other\n4:blkio,memory:/docker/a/job\n0::/\n"),
            ("proc/self/mountinfo", "3 2 0:9 /docker/a /cg rw shared:1 - cgroup x rw,blkio,memory"),
            ("cg/memory.limit_in_bytes", "9223372036854771712\n"),
            ("cg/job/memory.limit_in_bytes", "3000\n"),
            ("cg/other/memory.limit_in_bytes", "1\n"),
        ];
        assert_eq!(limit_given(&files), Some(3000));
    }
}
