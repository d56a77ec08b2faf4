//! Windows: a job object.

use crate::confine::Confinement;
use crate::host;
use crate::limits::{self, Account, Cost, Halt, ProcessLimits, Sample};
use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};
use std::ffi::OsString;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{io, thread};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use win32job::{ExtendedLimitInfo, Job, utils::get_process_memory_info};
use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Console::{GetConsoleOutputCP, GetConsoleProcessList};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::TerminateJobObject;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

/// Whether a [`Halt`] does anything.
pub const CAN_HALT: bool = false;

// `std` keeps no handle on a child's first thread, so the whole process is resumed.
#[expect(unsafe_code)]
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// A command and every process that it starts.
pub struct Family {
    job: Job,
    processes: System,
}

impl Family {
    /// The family ends with this process at the latest, so it needs no limits of its own.
    pub fn command(
        words: &[OsString],
        _: ProcessLimits,
        confinement: Option<&Confinement>,
    ) -> io::Result<Command> {
        match confinement {
            Some(confinement) => confinement.command(words),
            None => Ok(host::plain_command(words)),
        }
    }

    pub fn start(
        command: &mut Command,
        confinement: Option<&Confinement>,
    ) -> io::Result<(Child, Self)> {
        // Children inherit this, so no crash or missing DLL waits for a click.
        // SAFETY: this call takes no pointers.
        #[expect(unsafe_code)]
        unsafe {
            SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX)
        };
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // Suspended, so that it cannot start another process before it is in the job.
        let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        let joined = match confinement {
            Some(confinement) => confinement.restrain(&child, &job),
            None => job
                .assign_process(child.as_raw_handle() as isize)
                .map_err(Into::into),
        };
        if let Err(error) = joined {
            child.kill()?;
            return Err(error);
        }
        // SAFETY: `child` keeps the handle open.
        #[expect(unsafe_code)]
        if unsafe { NtResumeProcess(child.as_raw_handle()) } < 0 {
            return Err(io::Error::other("NtResumeProcess"));
        }
        let processes = System::new();
        Ok((child, Self { job, processes }))
    }

    /// The time that all the members have used, and the memory of the living ones.
    pub fn sample(&mut self, age: Duration) -> Sample {
        let members = self.members();
        let figures = ProcessRefreshKind::nothing().with_memory();
        self.processes.refresh_processes_specifics(
            ProcessesToUpdate::Some(&members),
            true,
            figures,
        );
        let living = members
            .iter()
            .filter_map(|&member| self.processes.process(member));
        let memories = living.map(|process| process.memory()).collect();
        let cpu = self.cpu();
        Sample {
            cpu,
            memories,
            wants_processor: limits::may_be_waiting(cpu, age, &mut self.processes),
        }
    }

    /// Windows has no such signals.
    pub fn halt(&self, _: Halt) {}

    /// Kills every member, and gives the system's count.
    pub fn stop(self, first: &Child) -> io::Result<Account> {
        const PATIENCE_MS: usize = 5000;
        let processes = self.members().len();
        let counters = get_process_memory_info(first.as_raw_handle() as isize);
        let memory = counters.map_or(0, |counters| counters.peak_working_set_size as u64);
        // SAFETY: `self.job` keeps the handle open.
        #[expect(unsafe_code)]
        unsafe {
            TerminateJobObject(self.job.handle() as HANDLE, 1)
        };
        // Their folder cannot be removed until they are gone.
        for _ in (0..PATIENCE_MS).take_while(|_| !self.members().is_empty()) {
            thread::sleep(Duration::from_millis(1));
        }
        let cpu = self.cpu();
        Ok(Account {
            cost: Cost { cpu, memory },
            processes,
        })
    }

    fn members(&self) -> Vec<Pid> {
        let ids = self.job.query_process_id_list().unwrap_or_default();
        ids.into_iter().map(Pid::from).collect()
    }

    fn cpu(&self) -> Duration {
        let account = self.job.query_basic_and_io_accounting_info();
        account.map_or(Duration::ZERO, |account| {
            account.total_user_time + account.total_kernel_time
        })
    }
}

/// Keeps the console's Ctrl-C from a command.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// The signals that ask this process to stop.
pub fn stop_signals() -> Vec<i32> {
    vec![SIGINT, SIGBREAK, SIGTERM]
}

/// A status as a number that is 0 for success.
pub fn raw_status(status: ExitStatus) -> i32 {
    status.code().unwrap_or(1)
}

/// Whether the command was ended for making a file too large. Here only the supervisor does that.
pub fn filled_a_file(_raw_status: i32) -> bool {
    false
}

/// What a command returned, unless it crashed.
pub fn exit_code(raw_status: i32) -> Option<i32> {
    let is_crash = matches!(
        raw_status.cast_unsigned(),
        0xc000_0000..=0xcfff_ffff | 0x4000_0015
    );
    (!is_crash).then_some(raw_status)
}

/// Whether it crashed as an access outside its memory makes it, which a full stack does too.
pub fn is_bad_access(raw_status: i32) -> bool {
    matches!(raw_status.cast_unsigned(), 0xc000_0005 | 0xc000_00fd)
}

/// The code page in which the console shows text.
pub fn console_code_page() -> u32 {
    // SAFETY: this call takes no pointers.
    #[expect(unsafe_code)]
    unsafe {
        GetConsoleOutputCP()
    }
}

/// How many processes have this one's console, itself included.
pub fn console_sharers() -> u32 {
    let mut sharers = [0; 2];
    // SAFETY: the list has room for as many as the call is told.
    #[expect(unsafe_code)]
    unsafe {
        GetConsoleProcessList(sharers.as_mut_ptr(), 2)
    }
}
