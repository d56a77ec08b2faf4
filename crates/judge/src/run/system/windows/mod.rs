//! Windows: a job object, and what it takes to give the verdict of a judge that runs Linux.

mod desktop;

pub use desktop::*;

use super::{Cost, ProcessLimits, Sample};
use crate::base::words::phrase;
use crate::languages::Halt;
use crate::run::confine::Confinement;
use anyhow::Result;
use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};
use std::ffi::OsString;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{env, fs, io, iter, thread};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use win32job::{ExtendedLimitInfo, Job, utils::get_process_memory_info};
use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::TerminateJobObject;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

/// The names to try for Python, in order. `python3` is often only a link to the Store.
pub const PYTHONS: &[&str] = &["python", "py", "python3"];

/// Whether [`Family::halt`] does anything.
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
    ) -> Result<Command> {
        match confinement {
            Some(confinement) => confinement.command(words),
            None => Ok(super::plain_command(words)),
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
        let joined = confinement
            .map_or(Ok(()), |confinement| confinement.restrain(&child, &job))
            .and_then(|()| Ok(job.assign_process(child.as_raw_handle() as isize)?));
        if let Err(error) = joined {
            child.kill()?;
            return Err(error);
        }
        // SAFETY: `child` keeps the handle open.
        #[expect(unsafe_code)]
        if unsafe { NtResumeProcess(child.as_raw_handle()) } < 0 {
            return Err(io::Error::other(say!(
                "the process could not be resumed",
                "无法让进程开始运行"
            )));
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
        let cost = Cost {
            cpu: self.cpu(),
            memory: living.map(|process| process.memory()).max().unwrap_or(0),
        };
        Sample {
            cost,
            wants_processor: super::may_be_waiting(cost, age, &mut self.processes),
        }
    }

    /// Windows has no such signals.
    pub fn halt(&self, _: Halt) {}

    /// Kills every member, and gives the system's count.
    pub fn stop(self, first: &Child) -> Result<Cost> {
        const PATIENCE_MS: usize = 5000;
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
        Ok(Cost {
            cpu: self.cpu(),
            memory,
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

/// How a command crashed, in words.
pub fn describe_crash(raw_status: i32, _stack: u64) -> String {
    let meaning = match raw_status.cast_unsigned() {
        0xc000_0005 => phrase("a bad memory access", "访问了不该访问的内存"),
        0xc000_001d | 0xc000_0096 => phrase(
            "an illegal instruction, as after a missing return",
            "执行了非法指令，函数漏写 return 时就会这样",
        ),
        0xc000_007b | 0xc000_0135 | 0xc000_0139 => phrase(
            "a DLL that it needs is missing or unfit",
            "需要的 DLL 找不到，或者版本不对",
        ),
        0xc000_0094 | 0xc000_0095 => super::BAD_DIVISION,
        0xc000_00fd => phrase("a full stack", "栈溢出"),
        0xc000_0374 => phrase(
            "a damaged heap, as after a write outside a block",
            "内存被破坏了，越界写入时就会这样",
        ),
        0xc000_0409 | 0x4000_0015 => super::ABORTED,
        _ => phrase("a crash", "原因不明"),
    };
    say!(
        "exit code {raw_status:#x}: {meaning}",
        "程序崩溃了（{raw_status:#x}）：{meaning}"
    )
}

pub fn is_executable(path: &Path) -> bool {
    crate::base::files::has_extension(path, &["exe", "bat", "cmd"])
}

/// Windows takes no notice of a folder's being read-only.
pub fn set_read_only(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// An executable that gets a stack of so many bytes. Windows takes the size from the file's header,
/// so this is an edited copy in `folder`.
pub fn with_stack(executable: &Path, folder: &Path, bytes: u64) -> io::Result<PathBuf> {
    let mut image = fs::read(executable)?;
    let Some(field) = stack_field(&mut image) else {
        return Ok(executable.to_owned());
    };
    field.copy_from_slice(&u32::try_from(bytes).unwrap_or(u32::MAX).to_le_bytes());
    let copy = folder.join("solution.exe");
    fs::write(&copy, image)?;
    Ok(copy)
}

/// The low half of `SizeOfStackReserve`, which has the same place in 32-bit and 64-bit files.
fn stack_field(image: &mut [u8]) -> Option<&mut [u8]> {
    const HEADER_POINTER: usize = 0x3c;
    const STACK_OFFSET: usize = 96;
    let pointer = image.get(HEADER_POINTER..)?.first_chunk()?;
    let header = image.get_mut(u32::from_le_bytes(*pointer) as usize..)?;
    if !header.starts_with(b"PE\0\0") {
        return None;
    }
    header.get_mut(STACK_OFFSET..STACK_OFFSET + 4)
}

/// Nothing to do: a read-only file can be read and removed as it is.
pub fn allow_owner(_path: &Path) {}

/// The user's, unless it is not ASCII: gcc and Java spell a path only in the ANSI code page.
pub fn temporary_folder() -> PathBuf {
    let shared = ["PUBLIC", "ProgramData"]
        .into_iter()
        .filter_map(env::var_os);
    let mut folders = iter::once(env::temp_dir()).chain(shared.map(PathBuf::from));
    let serves =
        |folder: &PathBuf| folder.as_os_str().is_ascii() && tempfile::tempdir_in(folder).is_ok();
    folders.find(serves).unwrap_or_else(env::temp_dir)
}

/// Windows lets nothing replace an executable while it runs.
pub fn own_executable() -> io::Result<PathBuf> {
    env::current_exe()
}

/// What a runtime that writes in text mode would have written on Linux.
pub fn as_on_linux(output: Vec<u8>) -> Vec<u8> {
    let is_added = |index: usize| output[index..].starts_with(b"\r\n");
    (0..output.len())
        .filter(|&index| !is_added(index))
        .map(|index| output[index])
        .collect()
}
