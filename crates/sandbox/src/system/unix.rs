//! Linux and macOS: process groups, resource limits and signals.

use crate::confine::Confinement;
use crate::host;
use crate::limits::{Account, Cost, Halt, ProcessLimits, Sample};
use nix::libc;
use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, setrlimit};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use std::ffi::OsString;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{io, iter, mem, ptr};
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Whether a [`Halt`] does anything.
pub const CAN_HALT: bool = true;

/// Far above any limit, since a judge counts only the memory that is touched.
const MAPPED_MEMORY: u64 = 4 << 30;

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
    ) -> io::Result<Command> {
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
        let mut command = host::plain_command(words);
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
        let cpu = Duration::from_millis(
            members
                .iter()
                .map(|member| member.accumulated_cpu_time())
                .sum(),
        );
        let memories = members.iter().map(|member| member.memory()).collect();
        #[cfg(target_os = "linux")]
        let wants_processor = members.into_iter().any(has_ready_thread);
        #[cfg(not(target_os = "linux"))]
        let wants_processor = crate::limits::may_be_waiting(cpu, age, &mut self.processes);
        Sample {
            cpu,
            memories,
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
    pub fn stop(mut self, _first: &Child) -> io::Result<Account> {
        // A kill fails only if its target has gone already.
        let _ = killpg(self.group, Signal::SIGKILL);
        let mut processes = 0;
        while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            if status == WaitStatus::StillAlive {
                for member in self.members() {
                    let pid = Pid::from_raw(member.pid().as_u32().cast_signed());
                    let _ = kill(pid, Signal::SIGKILL);
                }
            } else {
                processes += 1;
            }
        }
        Ok(Account {
            cost: reaped_cost()?,
            processes,
        })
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
    use std::fs;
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
fn reaped_cost() -> io::Result<Cost> {
    let reaped = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let microseconds = (reaped.user_time() + reaped.system_time()).num_microseconds();
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Ok(Cost {
        cpu: Duration::from_micros(microseconds.unsigned_abs()),
        memory: u64::try_from(reaped.max_rss()).map_err(io::Error::other)? * unit,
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

/// The most that this shell lets any command's stack have, in bytes.
pub fn largest_stack() -> u64 {
    getrlimit(Resource::RLIMIT_STACK).map_or(u64::MAX, |(_, hard)| hard)
}
