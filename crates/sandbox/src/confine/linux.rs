//! Linux: Landlock or else bubblewrap for the files, a filter for the system calls, and no capability.

use super::Confinement;
use super::system_calls::{Filter, Signals};
use crate::error::Error;
use crate::host;
use itertools::{Itertools, chain};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use nix::libc;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

/// A way to confine a command on this system.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Mechanism {
    /// From Linux 5.13.
    Landlock,
    /// The program `bwrap`.
    Bubblewrap,
}

/// In the order in which to try them.
pub const MECHANISMS: &[Mechanism] = &[Mechanism::Landlock, Mechanism::Bubblewrap];

/// Runtimes ask these about the machine and themselves. Another process's memory and files stay closed there.
const KERNELS_FOLDERS: [&str; 2] = ["/proc", "/sys"];
const DEVICES: [&str; 5] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
];

/// The real paths, and the links to them.
fn real_and_links(paths: &[OsString]) -> (Vec<&Path>, Vec<(&Path, PathBuf)>) {
    let found = paths
        .iter()
        .filter_map(|path| Some((Path::new(path), fs::canonicalize(path).ok()?)));
    let (real, links): (Vec<_>, Vec<_>) = found.partition(|(path, real)| path == real);
    (real.into_iter().map(|(path, _)| path).collect(), links)
}

impl Confinement {
    /// Bubblewrap holds the supervisor too, since it would not tell a crash from an exit.
    pub(crate) fn supervisor(&self, executable: &Path) -> Result<Command, Error> {
        if self.mechanism == Mechanism::Landlock {
            return Ok(Command::new(executable));
        }
        let mut command = Command::new(which::which("bwrap").map_err(|_| Error::NoBubblewrap)?);
        let apart = "--unshare-all --as-pid-1 --new-session --cap-drop ALL --dev /dev --proc /proc";
        command.args(apart.split(' '));

        let own = fs::canonicalize(executable)?;
        let (readable, links) = real_and_links(&self.rights.readable);
        let (writable, more_links) = real_and_links(&self.rights.writable);
        let links = chain(links, more_links).sorted();
        // They come first, so that a folder which has one already covers it.
        for (link, real) in links.dedup_by(|outer, inner| inner.0.starts_with(outer.0)) {
            command.arg("--symlink").arg(real).arg(link);
        }
        for path in chain(readable, [own.as_path(), "/sys".as_ref()]) {
            command.arg("--ro-bind-try").args([path, path]);
        }
        for path in writable {
            command.arg("--bind").args([path, path]);
        }
        command
            .args(["--remount-ro", "/", "--remount-ro", "/dev"])
            .arg(own);
        Ok(command)
    }

    /// The supervisor calls this. `limit` sets the limits, which may take rights that are then given up.
    pub(crate) fn command(
        &self,
        words: &[OsString],
        limit: impl FnOnce(&mut Command),
    ) -> io::Result<Command> {
        let (ruleset, signals): (Option<OwnedFd>, Signals) = match self.mechanism {
            Mechanism::Landlock => (
                self.ruleset().map_err(io::Error::other)?.into(),
                signals_under_landlock(),
            ),
            Mechanism::Bubblewrap => {
                // The command sees no process but this one, and must not get at its memory or its report.
                nix::sys::prctl::set_dumpable(false)?;
                (None, Signals::Any)
            }
        };
        let mut filter = Filter::new(signals).map_err(io::Error::other)?;
        let mut command = host::plain_command(words);
        limit(&mut command);
        let rules = ruleset.as_ref().map(AsRawFd::as_raw_fd);
        // SAFETY: the hook makes only system calls, which neither allocate nor lock.
        #[expect(unsafe_code)]
        unsafe {
            command.pre_exec(move || {
                let _kept_open = &ruleset;
                enter(rules, &mut filter)
            })
        };
        Ok(command)
    }

    fn ruleset(&self) -> Result<RulesetCreated, RulesetError> {
        let read = AccessFs::from_read(ABI::V6);
        let all = AccessFs::from_all(ABI::V6);
        let (mut readable, _) = real_and_links(&self.rights.readable);
        readable.extend(KERNELS_FOLDERS.map(Path::new));
        Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(AccessFs::from_all(ABI::V1))?
            // The filter covers what an older kernel lacks of these.
            .set_compatibility(CompatLevel::BestEffort)
            .handle_access(all)?
            .scope(Scope::Signal)?
            .create()?
            .add_rules(path_beneath_rules(readable, read))?
            .add_rules(path_beneath_rules(&self.rights.listable, AccessFs::ReadDir))?
            .add_rules(path_beneath_rules(DEVICES, read | AccessFs::WriteFile))?
            .add_rules(path_beneath_rules(&self.rights.writable, all))
    }
}

/// Runs in the child. All code that it touches counts for the command's peak memory, so these are
/// bare calls: through the crates' own wrappers, a small solution seemed to take 2 MiB more.
#[expect(unsafe_code)]
fn enter(ruleset: Option<RawFd>, filter: &mut Filter) -> io::Result<()> {
    const CAPABILITIES_VERSION: u32 = 0x2008_0522;
    let own_capabilities = [CAPABILITIES_VERSION, 0];
    let none = [0_u32; 6];
    // SAFETY: the only pointers are to those two, which have the kernel's layout.
    let has_failed = unsafe {
        // A file that the judge's caller left open would get round the rules. Old kernels lack this call.
        libc::syscall(
            libc::SYS_close_range,
            3,
            u32::MAX,
            libc::CLOSE_RANGE_CLOEXEC,
        );
        // Without capabilities root is an ordinary user, and the second call keeps it so.
        libc::syscall(libc::SYS_capset, &own_capabilities, &none) != 0
            || libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0
            || matches!(ruleset, Some(rules) if libc::syscall(libc::SYS_landlock_restrict_self, rules, 0) != 0)
    };
    if has_failed {
        return Err(io::Error::last_os_error());
    }
    filter.apply()
}

fn signals_under_landlock() -> Signals {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    match strict.scope(Scope::Signal) {
        Ok(_) => Signals::Any,
        Err(_) => Signals::OnlyToItself,
    }
}
