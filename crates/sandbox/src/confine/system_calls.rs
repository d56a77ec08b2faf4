//! The system calls that reach past Landlock and bubblewrap, and a filter that refuses them.

use nix::libc::{self, c_int, c_long};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};
use std::collections::BTreeMap;
use std::env::consts::ARCH;
use std::{io, process};

#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    // The network and local services.
    libc::SYS_socket, libc::SYS_io_uring_setup, libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl, libc::SYS_syslog,
    libc::SYS_msgget, libc::SYS_msgsnd, libc::SYS_msgrcv, libc::SYS_msgctl, libc::SYS_mq_open, libc::SYS_mq_unlink,
    libc::SYS_semget, libc::SYS_semop, libc::SYS_semtimedop, libc::SYS_semctl, libc::SYS_shmget, libc::SYS_shmat, libc::SYS_shmctl,
    // Landlock sees truncating only from Linux 6.2, and a filter cannot see the flags of this `open`.
    libc::SYS_truncate, libc::SYS_openat2,
    // Other processes' turns at the processor and the disk.
    libc::SYS_setpriority, libc::SYS_ioprio_set,
];

/// They change a file's mode, owner, times or attributes, and a filter cannot tell whose file it is.
/// They seem to succeed, since copying a file within the scratch folder makes such calls.
#[rustfmt::skip]
const IGNORED: &[c_long] = &[
    libc::SYS_fchmod, libc::SYS_fchmodat, libc::SYS_fchown, libc::SYS_fchownat, libc::SYS_utimensat,
    libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr, libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr,
    #[cfg(target_arch = "x86_64")] libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")] libc::SYS_chown,
    #[cfg(target_arch = "x86_64")] libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")] libc::SYS_utime,
    #[cfg(target_arch = "x86_64")] libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")] libc::SYS_futimesat,
];

/// Their first argument is a process, and 0 is the caller.
const ONLY_ON_ITSELF: [c_long; 5] = [
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

const SIGNALLING: [c_long; 5] = [
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];

/// Each with the place of its flags.
const OPENING: &[(c_long, u8)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

/// `fchmodat2`. From here on every call is said not to exist, which a library is prepared for. That
/// covers those of later kernels, and x32's numbers for the old ones.
const FIRST_UNKNOWN: u32 = 452;
/// Stands for the process's number until that is known.
const OWN_NUMBER: u32 = 0x7fff_fff0;
const F_SETOWN_EX: c_int = 15;

#[derive(Clone, Copy, PartialEq)]
pub enum Signals {
    /// Something else keeps them within the command's own processes.
    Any,
    OnlyToItself,
}

type Result<T> = std::result::Result<T, seccompiler::BackendError>;

/// A call is caught if any of its rules fits, or if it has none.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

pub struct Filter {
    /// The kernel runs both on each call.
    programs: [BpfProgram; 2],
    lacks_own_number: bool,
}

fn when(argument: u8, comparison: SeccompCmpOp, value: c_int) -> Result<SeccompRule> {
    let length = SeccompCmpArgLen::Dword;
    let value = value.cast_unsigned().into();
    let condition = SeccompCondition::new(argument, length, comparison, value)?;
    SeccompRule::new(vec![condition])
}

fn always(calls: &[c_long]) -> Rules {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn refusals(signals: Signals) -> Result<Rules> {
    use SeccompCmpOp::{Eq, Gt, Lt, MaskedEq, Ne};
    let mut rules = always(REFUSED);
    for call in ONLY_ON_ITSELF {
        rules.insert(call, vec![when(0, Ne, 0)?]);
    }
    // Opening a file for anything but writing still truncates it.
    let mode = MaskedEq((libc::O_TRUNC | libc::O_ACCMODE) as u64);
    for &(call, flags) in OPENING {
        let to_read = when(flags, mode.clone(), libc::O_TRUNC | libc::O_RDONLY)?;
        let to_do_neither = when(flags, mode.clone(), libc::O_TRUNC | libc::O_ACCMODE)?;
        rules.insert(call, vec![to_read, to_do_neither]);
    }
    // One of a pair of datagram sockets can write to any other.
    let [datagram, raw] = [libc::SOCK_DGRAM, libc::SOCK_RAW].map(|own| when(1, MaskedEq(0xf), own));
    let not_local = when(0, Ne, libc::AF_UNIX)?;
    rules.insert(libc::SYS_socketpair, vec![not_local, datagram?, raw?]);
    // Only the requests about terminals and streams stay. Others change a file that is open for reading.
    let others = vec![when(1, Lt, 0x5400)?, when(1, Gt, 0x54ff)?];
    rules.insert(libc::SYS_ioctl, others);

    if signals == Signals::OnlyToItself {
        for call in SIGNALLING {
            rules.insert(call, vec![when(0, Ne, OWN_NUMBER.cast_signed())?]);
        }
        rules.insert(libc::SYS_pidfd_send_signal, Vec::new());
        let naming_owner = vec![when(1, Eq, libc::F_SETOWN)?, when(1, Eq, F_SETOWN_EX)?];
        rules.insert(libc::SYS_fcntl, naming_owner);
    }
    Ok(rules)
}

impl Filter {
    pub fn new(signals: Signals) -> Result<Self> {
        let compiled = |rules, error: c_int| -> Result<BpfProgram> {
            let answer = SeccompAction::Errno(error.cast_unsigned());
            let filter = SeccompFilter::new(rules, SeccompAction::Allow, answer, ARCH.try_into()?)?;
            filter.try_into()
        };
        // seccompiler has no rule for a range of calls.
        let step = |code: u32, jf: u8, k: u32| sock_filter {
            code: code as u16,
            jt: 0,
            jf,
            k,
        };
        let if_at_least = libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K;
        let no_such_call = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
        let mut program = vec![
            step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
            step(if_at_least, 1, FIRST_UNKNOWN),
            step(libc::BPF_RET | libc::BPF_K, 0, no_such_call.into()),
        ];
        program.extend(compiled(refusals(signals)?, libc::EPERM)?);
        Ok(Self {
            programs: [program, compiled(always(IGNORED), 0)?],
            lacks_own_number: signals == Signals::OnlyToItself,
        })
    }

    /// To this thread, and all that it starts. It must have given up gaining privileges.
    pub fn apply(&mut self) -> io::Result<()> {
        let [refusing, ignoring] = &mut self.programs;
        if self.lacks_own_number {
            for step in refusing.iter_mut().filter(|step| step.k == OWN_NUMBER) {
                step.k = process::id();
            }
        }
        Self::load(refusing)?;
        Self::load(ignoring)
    }

    fn load(steps: &mut BpfProgram) -> io::Result<()> {
        let program = libc::sock_fprog {
            len: steps.len() as u16,
            filter: steps.as_mut_ptr().cast(),
        };
        // Without this flag, which seccompiler cannot pass, kernels before 5.16 slow a filtered process down.
        let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        let mode = libc::SECCOMP_SET_MODE_FILTER;
        // SAFETY: the two crates' steps have the kernel's layout, and the call only copies them.
        #[expect(unsafe_code)]
        let result = unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &program) };
        match result {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Filter, Signals};
    use nix::sys::signal::kill;
    use nix::unistd::Pid;
    use std::process::Command;
    use std::{fs, thread};

    fn filtered<T: Send>(signals: Signals, work: impl FnOnce() -> T + Send) -> T {
        let work = || {
            nix::sys::prctl::set_no_new_privs().unwrap();
            Filter::new(signals).unwrap().apply().unwrap();
            work()
        };
        thread::scope(|scope| scope.spawn(work).join().unwrap())
    }

    #[test]
    fn without_landlocks_help_a_signal_reaches_only_the_process_itself() {
        let mut other = Command::new("sleep").arg("600").spawn().unwrap();
        let targets = [Pid::this(), Pid::from_raw(other.id().cast_signed())];
        let reached = |signals| filtered(signals, || targets.map(|pid| kill(pid, None).is_ok()));
        let limited = reached(Signals::OnlyToItself);
        let free = reached(Signals::Any);
        other.kill().unwrap();
        other.wait().unwrap();
        assert_eq!((limited, free), ([true, false], [true, true]));
    }

    #[test]
    fn without_landlocks_help_opening_a_file_to_read_does_not_truncate_it() {
        use std::os::unix::fs::OpenOptionsExt;
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "kept").unwrap();
        let open = || {
            fs::File::options()
                .read(true)
                .custom_flags(nix::libc::O_TRUNC)
                .open(&file)
                .is_ok()
        };
        assert!(!filtered(Signals::Any, open));
        assert_eq!(fs::read(&file).unwrap(), b"kept");
        assert!(open() && fs::read(&file).unwrap().is_empty());
    }
}
