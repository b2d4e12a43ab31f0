//! How much memory the system allows this process, and how much it has taken.
#![allow(unsafe_code)]

/// The least of the machine's memory and of the limits that `ulimit` and a control group set.
#[cfg(unix)]
pub fn memory_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    // SAFETY: sysconf only reports a number. rustix has no such call for every Unix.
    let ask = |name| u64::try_from(unsafe { libc::sysconf(name) }).ok();
    let limits = [
        ask(libc::_SC_PHYS_PAGES).and_then(|pages| pages.checked_mul(ask(libc::_SC_PAGESIZE)?)),
        getrlimit(Resource::Data).current,
        #[cfg(target_os = "linux")]
        getrlimit(Resource::As).current,
        #[cfg(target_os = "linux")]
        super::cgroup::memory_limit(std::path::Path::new("/")),
    ];
    limits.into_iter().flatten().min()
}

/// The least of the machine's memory and of the limits of the job, as in a container.
#[cfg(windows)]
pub fn memory_limit() -> Option<u64> {
    use std::ptr::null_mut;

    use windows_sys::Win32::System::JobObjects::*;
    use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};

    let mut machine = MEMORYSTATUSEX::default();
    machine.dwLength = size_of_val(&machine) as u32;
    let mut job = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&job) as u32);
    // SAFETY: each call fills a structure of the size that it is told, or leaves it as zeros.
    unsafe {
        GlobalMemoryStatusEx(&raw mut machine);
        QueryInformationJobObject(null_mut(), class, (&raw mut job).cast(), size, null_mut());
    }
    let is_set = |limit| job.BasicLimitInformation.LimitFlags & limit != 0;
    let limits = [
        Some(machine.ullTotalPhys).filter(|&bytes| bytes > 0),
        is_set(JOB_OBJECT_LIMIT_PROCESS_MEMORY).then_some(job.ProcessMemoryLimit as u64),
        is_set(JOB_OBJECT_LIMIT_JOB_MEMORY).then_some(job.JobMemoryLimit as u64),
    ];
    limits.into_iter().flatten().min()
}

/// The memory that the process really occupies, where the system tells.
#[cfg(all(unix, not(target_os = "macos")))]
pub fn resident_bytes() -> Option<i64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    line.split_whitespace().next()?.parse::<i64>().ok().map(|kilobytes| kilobytes << 10)
}

/// The memory that the process really occupies.
#[cfg(target_os = "macos")]
pub fn resident_bytes() -> Option<i64> {
    let (process, size) =
        (std::process::id().cast_signed(), size_of::<libc::proc_taskinfo>() as i32);
    // SAFETY: zeros are a valid `proc_taskinfo`, and the call is told its size.
    unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        let filled =
            libc::proc_pidinfo(process, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
        (filled == size).then_some(task.pti_resident_size.cast_signed())
    }
}

/// The memory that the process really occupies.
#[cfg(windows)]
pub fn resident_bytes() -> Option<i64> {
    use windows_sys::Win32::System::ProcessStatus::{
        K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS,
    };
    use windows_sys::Win32::System::Threading::GetCurrentProcess;

    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the call fills a structure of the size that it is told.
    let filled = unsafe { K32GetProcessMemoryInfo(GetCurrentProcess(), &raw mut counters, size) };
    (filled != 0).then_some(counters.WorkingSetSize as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_process_occupies_what_it_has_written_and_less_than_the_limit() {
        let _written = std::hint::black_box(vec![1u8; 32 << 20]);
        let limit = memory_limit().unwrap().cast_signed();
        assert!((32 << 20..limit).contains(&resident_bytes().unwrap()));
    }
}
