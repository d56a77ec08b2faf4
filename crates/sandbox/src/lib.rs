//! Runs one command within limits and confined, and says how it ended.
//!
//! Each command is watched by a supervisor, which is this same executable started again. So `main`
//! must call [`serve`] before anything else.
//!
//! ```
//! use sandbox::{End, Job, Scratch};
//! use std::process::ExitCode;
//! use std::sync::atomic::AtomicBool;
//!
//! fn main() -> Result<ExitCode, sandbox::Error> {
//!     if let Some(status) = sandbox::serve() {
//!         return Ok(status);
//!     }
//!     let scratch = Scratch::new()?;
//!     let shell = if cfg!(windows) { ["cmd", "/c"] } else { ["/bin/sh", "-c"] };
//!     let command = [shell[0], shell[1], "echo 42"].map(Into::into);
//!     let job = Job::new(command.into(), scratch.path(), scratch.path());
//!
//!     let ending = job.run(b"", std::env::vars_os().collect(), &AtomicBool::new(false))?;
//!     assert_eq!(ending.end, End::Status(0));
//!     assert_eq!(ending.stdout.trim_ascii(), b"42");
//!     Ok(ExitCode::SUCCESS)
//! }
//! ```
//!
//! To confine it, give the job a [`Confinement`], by a mechanism that has passed the [`Trial`].

mod confine;
mod error;
mod folders;
mod host;
mod job;
mod limits;
mod order;
mod scratch;
mod supervisor;
mod system;
mod trial;

pub use confine::{Confinement, MECHANISMS, Mechanism, Shared};
pub use error::Error;
pub use folders::{allow_owner, open_exclusively, real_path};
pub use host::temporary_folder;
pub use job::Ending;
pub use limits::{Cost, Halt, MOST_PROCESSES, POLL, ProcessLimits};
pub use order::{End, Job};
pub use scratch::{Scratch, remove_all_scratch};
#[cfg(unix)]
pub use system::largest_stack;
pub use system::{CAN_HALT, exit_code, is_bad_access, stop_signals};
#[cfg(windows)]
pub use system::{console_code_page, console_sharers};
pub use trial::{Gap, Trial};

use std::env;
use std::process::ExitCode;

/// If this process was started by the sandbox, does its part and gives the status to end with.
pub fn serve() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    let served = match arguments.next()?.to_str()? {
        order::SUPERVISE => supervisor::supervise(),
        trial::TRESPASS => trial::trespass(&arguments.collect::<Vec<_>>()),
        trial::DECOY => trial::be_decoy(),
        _ => return None,
    };
    Some(match served {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    })
}
