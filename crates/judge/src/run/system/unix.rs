//! Linux and macOS: process groups, resource limits and signals.

use super::{Cost, ProcessLimits, Sample};
use crate::base::units::MIB;
use crate::languages::Halt;
use crate::run::confine::Confinement;
use anyhow::Result;
use nix::libc;
use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, setrlimit};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{env, io, iter, mem, ptr};
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The names to try for Python, in order.
pub const PYTHONS: &[&str] = &["python3", "python"];

/// Whether [`Family::halt`] does anything.
pub const CAN_HALT: bool = true;

/// Far above any limit, since a judge counts only the memory that is touched.
const MAPPED_MEMORY: u64 = 4096 * MIB;

/// No shell there allows more, and it is far more than a sound solution needs.
const MACOS_STACK: u64 = 65_520 * 1024;

/// A command and every process that it starts.
pub struct Family {
    group: Pid,
    processes: System,
}

impl Family {
    pub fn command(
        words: &[OsString],
        limits: ProcessLimits,
        confinement: Option<&Confinement>,
    ) -> Result<Command> {
        let limit = |command: &mut Command| {
            // SAFETY: the hook makes only system calls, which neither allocate nor lock.
            // Having a hook also makes this a real fork, which leaves our code out of the child's peak.
            #[expect(unsafe_code)]
            unsafe {
                command.pre_exec(move || restrict(limits))
            };
        };
        if let Some(confinement) = confinement {
            return confinement.command(words, limit);
        }
        let mut command = super::plain_command(words);
        limit(&mut command);
        Ok(command)
    }

    /// The caller must have no other children.
    pub fn start(command: &mut Command, _: Option<&Confinement>) -> io::Result<(Child, Self)> {
        #[cfg(target_os = "linux")]
        nix::sys::prctl::set_child_subreaper(true)?;
        let child = command.process_group(0).spawn()?;
        let group = Pid::from_raw(child.id().cast_signed());
        let processes = System::new();
        Ok((child, Self { group, processes }))
    }

    /// What the living members have used.
    #[cfg_attr(target_os = "linux", expect(unused_variables))]
    pub fn sample(&mut self, age: Duration) -> Sample {
        let members = self.members();
        let cpu_ms = members.iter().map(|own| own.accumulated_cpu_time()).sum();
        let memory = members.iter().map(|member| member.memory()).max();
        let cost = Cost {
            cpu: Duration::from_millis(cpu_ms),
            memory: memory.unwrap_or(0),
        };
        #[cfg(target_os = "linux")]
        let wants_processor = members.into_iter().any(has_ready_thread);
        #[cfg(not(target_os = "linux"))]
        let wants_processor = super::may_be_waiting(cost, age, &mut self.processes);
        Sample {
            cost,
            wants_processor,
        }
    }

    /// Makes the command's runtime say where it is.
    pub fn halt(&self, halt: Halt) {
        let signal = match halt {
            Halt::Abort => Signal::SIGABRT,
            Halt::Quit => Signal::SIGQUIT,
        };
        let _ = kill(self.group, signal);
    }

    /// Kills every member, even one that left the process group, and gives the system's count.
    pub fn stop(mut self, _first: &Child) -> Result<Cost> {
        // A kill fails only if its target has gone already.
        let _ = killpg(self.group, Signal::SIGKILL);
        while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            if status == WaitStatus::StillAlive {
                for member in self.members() {
                    let pid = Pid::from_raw(member.pid().as_u32().cast_signed());
                    let _ = kill(pid, Signal::SIGKILL);
                }
            }
        }
        reaped_cost()
    }

    fn members(&mut self) -> Vec<&Process> {
        let figures = ProcessRefreshKind::nothing()
            .without_tasks()
            .with_cpu()
            .with_memory();
        self.processes
            .refresh_processes_specifics(ProcessesToUpdate::All, true, figures);
        let all = self.processes.processes();
        let is_ours = |process: &&Process| {
            let ancestors = iter::successors(process.parent(), |pid| all.get(pid)?.parent());
            ancestors
                .take(all.len())
                .any(|pid| pid.as_u32() == std::process::id())
        };
        all.values().filter(is_ours).collect()
    }
}

/// Whether a thread is running, or waits for a processor or the disk.
#[cfg(target_os = "linux")]
fn has_ready_thread(process: &Process) -> bool {
    let threads = fs::read_dir(format!("/proc/{}/task", process.pid()));
    threads.into_iter().flatten().flatten().any(|thread| {
        // The state follows the name, which is in brackets.
        let stat = fs::read(thread.path().join("stat")).unwrap_or_default();
        let after_name = stat.rsplit(|&byte| byte == b')').next();
        matches!(after_name, Some([b' ', b'R' | b'D', ..]))
    })
}

/// Runs in the child, just before it becomes the command.
fn restrict(limits: ProcessLimits) -> io::Result<()> {
    set_limit(Resource::RLIMIT_CORE, 0)?;
    set_limit(Resource::RLIMIT_FSIZE, limits.file_size + 1)?;
    set_limit(Resource::RLIMIT_STACK, limits.stack)?;
    // Late enough that the supervisor comes first, though the kernel counts in coarser ticks.
    set_limit(Resource::RLIMIT_CPU, 2 * limits.cpu_ms.div_ceil(1000) + 1)?;
    // Other systems count data in other ways.
    if !limits.maps_freely && cfg!(target_os = "linux") {
        set_limit(Resource::RLIMIT_DATA, MAPPED_MEMORY)?;
    }
    if limits.address_space != u64::MAX && cfg!(target_os = "linux") {
        set_limit(Resource::RLIMIT_AS, limits.address_space)?;
    }
    #[cfg(target_os = "linux")]
    {
        use nix::sys::personality::{self, Persona};
        const CAP_DAC_OVERRIDE: libc::c_ulong = 1;
        nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?;
        if limits.fixed_addresses {
            // A container may forbid this, and most layouts work anyway.
            let _ = personality::set(Persona::ADDR_NO_RANDOMIZE);
        }
        // So that a read-only folder holds for root too. For anyone else it harmlessly fails.
        // SAFETY: this call takes no pointers.
        #[expect(unsafe_code)]
        unsafe {
            libc::prctl(libc::PR_CAPBSET_DROP, CAP_DAC_OVERRIDE)
        };
    }
    Ok(())
}

/// Sets a limit, or comes as near as the shell's hard limit allows.
fn set_limit(resource: Resource, wanted: u64) -> nix::Result<()> {
    setrlimit(resource, wanted, wanted).or_else(|_| {
        let (_, hard) = getrlimit(resource)?;
        setrlimit(resource, hard.min(wanted), hard)
    })
}

/// What all the children that this process has waited for used, by the kernel's count.
fn reaped_cost() -> Result<Cost> {
    let reaped = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let microseconds = (reaped.user_time() + reaped.system_time()).num_microseconds();
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Ok(Cost {
        cpu: Duration::from_micros(microseconds.try_into()?),
        memory: u64::try_from(reaped.max_rss())? * unit,
    })
}

/// Keeps the terminal's signals from a command, so that Ctrl-Z does not stop a supervisor.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// The signals that ask this process to stop. Under `nohup`, a hang-up does not.
pub fn stop_signals() -> Vec<i32> {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only fills it in.
    #[expect(unsafe_code)]
    let ignores_hang_up = unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(libc::SIGHUP, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    };
    let mut signals = vec![libc::SIGINT, libc::SIGQUIT, libc::SIGTERM];
    if !ignores_hang_up {
        signals.push(libc::SIGHUP);
    }
    signals
}

/// A status as a number that is 0 for success.
pub fn raw_status(status: ExitStatus) -> i32 {
    status.into_raw()
}

/// Whether the command was ended for making a file too large.
pub fn filled_a_file(raw_status: i32) -> bool {
    ExitStatus::from_raw(raw_status).signal() == Some(libc::SIGXFSZ)
}

/// What a command returned, unless it crashed.
pub fn exit_code(raw_status: i32) -> Option<i32> {
    ExitStatus::from_raw(raw_status).code()
}

/// Whether it crashed as an access outside its memory makes it, which a full stack does too.
pub fn is_bad_access(raw_status: i32) -> bool {
    let signal = ExitStatus::from_raw(raw_status).signal();
    matches!(signal, Some(libc::SIGSEGV | libc::SIGBUS))
}

/// How a command crashed, in words. It should have had a stack of so many bytes.
pub fn describe_crash(raw_status: i32, stack: u64) -> String {
    let number = ExitStatus::from_raw(raw_status).signal().unwrap_or(0);
    let signal = Signal::try_from(number).map_or("?", Signal::as_str);
    let (_, allowed_stack) = getrlimit(Resource::RLIMIT_STACK).unwrap_or((stack, stack));
    let mib = stack / MIB;
    let meaning = match number {
        libc::SIGSEGV if allowed_stack < stack.min(MACOS_STACK) => say!(
            "a bad memory access, or a full stack; this shell's hard limit (ulimit -Hs) may have kept that under the judge's {mib} MiB",
            "访问了不该访问的内存，或者栈溢出；这个终端限制了栈的大小（ulimit -Hs），可能不到评测时的 {mib} MiB"
        ),
        libc::SIGSEGV | libc::SIGBUS => say!(
            "a bad memory access, or a full stack",
            "访问了不该访问的内存，或者栈溢出"
        ),
        libc::SIGFPE => super::BAD_DIVISION.to_string(),
        libc::SIGABRT => super::ABORTED.to_string(),
        _ => {
            return say!(
                "signal: {number} ({signal})",
                "程序被信号 {number}（{signal}）终止了"
            );
        }
    };
    say!(
        "signal: {number} ({signal}): {meaning}",
        "程序崩溃了（{signal}）：{meaning}"
    )
}

/// Whether the terminal gives two columns to characters such as `·`.
pub fn has_wide_symbols() -> bool {
    false
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

pub fn set_read_only(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o555))
}

/// An executable that gets a stack of so many bytes. Here any does, through its [`ProcessLimits`].
pub fn with_stack(executable: &Path, _folder: &Path, _bytes: u64) -> io::Result<PathBuf> {
    Ok(executable.to_owned())
}

/// Lets the owner do anything with a file or folder.
pub fn allow_owner(path: &Path) {
    // What cannot be opened up shows when it is read.
    let _ = fs::set_permissions(path, Permissions::from_mode(0o700));
}

/// The user's, unless Java could not spell it.
pub fn temporary_folder() -> PathBuf {
    match env::temp_dir().to_str() {
        Some(name) if !name.is_empty() && !name.contains(':') => name.into(),
        _ => "/tmp".into(),
    }
}

/// On Linux this path holds even after a rebuild has replaced the file.
pub fn own_executable() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") {
        Ok("/proc/self/exe".into())
    } else {
        env::current_exe()
    }
}

/// What a runtime that writes in text mode would have written on Linux.
pub fn as_on_linux(output: Vec<u8>) -> Vec<u8> {
    output
}

/// Where editors keep their compilers, within the folders for programs.
pub const EDITORS: &[&str] = &[];

/// Where a compiler may be, besides the PATH.
pub fn compiler_folders() -> &'static [PathBuf] {
    &[]
}

/// Whether the user opened a window for this process alone, which closes when it ends.
pub fn has_own_window() -> bool {
    false
}

/// What stands before a script's name in the user's shell.
pub fn scripts_folder() -> &'static str {
    "scripts/"
}

/// The first word of a command line, for the user's shell.
pub fn quote_program(word: &str) -> String {
    quote(word)
}

/// One word of a command line, for the user's shell.
pub fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or(word.to_owned(), String::from)
}
