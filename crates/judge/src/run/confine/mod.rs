//! Keeps a command from the user's files, the network and other processes.
//!
//! Each system has a file with the same items. Which of its mechanisms is used is decided by trying them.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(all(unix, not(target_os = "linux")), path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod current;
pub mod probe;
mod readable;
#[cfg(target_os = "linux")]
mod system_calls;

pub use current::*;
pub use readable::keep_private;

use super::source::Source;
use anyhow::Result;
use itertools::Itertools;
use probe::Gap;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// All that one command may touch.
#[derive(Serialize, Deserialize)]
pub struct Confinement {
    mechanism: Mechanism,
    /// Files, and folders with all that is in them.
    readable: Vec<OsString>,
    writable: Vec<OsString>,
    /// Python lists a folder of modules, even if a contest lies in it.
    listable: Vec<OsString>,
}

/// What this machine can do.
#[derive(Default)]
struct Ability {
    /// One that leaves a gap is still better than none.
    mechanism: Option<Mechanism>,
    gap: Option<Gap>,
}

static ABILITY: OnceLock<Ability> = OnceLock::new();

fn ability() -> Result<&'static Ability> {
    if let Some(known) = ABILITY.get() {
        return Ok(known);
    }
    let tried = probe::best_mechanism()?;
    Ok(ABILITY.get_or_init(|| tried))
}

/// Call this before anything is run.
pub fn do_without() {
    ABILITY.get_or_init(|| Ability {
        mechanism: None,
        gap: Some(Gap::Unwanted),
    });
}

/// Why commands are not confined, unless they are.
pub fn gap() -> Result<Option<&'static Gap>> {
    Ok(ability()?.gap.as_ref())
}

/// To follow the news that even an empty program fails, for which confinement may be to blame.
pub fn hint() -> String {
    if ABILITY
        .get()
        .is_none_or(|ability| ability.mechanism.is_none())
    {
        return String::new();
    }
    say!(
        "\nif it works outside the judge, it may need a file that confinement keeps from it; --unconfined tries without",
        "\n如果它在评测工具之外能正常使用，可能是隔离挡住了它要用的文件。可以加上 --unconfined 试试"
    )
}

impl Confinement {
    /// For compiling or running this source. It may also read the system and its toolchain.
    pub fn of(source: &Source, readable: &[&Path], writable: &[&Path]) -> Result<Option<Self>> {
        let Some(mechanism) = ability()?.mechanism else {
            return Ok(None);
        };
        let toolchain = readable::toolchain_of(source)?;
        Ok(Some(Self::by(mechanism, toolchain, readable, writable)))
    }

    fn by(
        mechanism: Mechanism,
        toolchain: Vec<PathBuf>,
        readable: &[&Path],
        writable: &[&Path],
    ) -> Self {
        let spelt =
            |paths: &[&Path]| Vec::from_iter(paths.iter().copied().flat_map(readable::spellings));
        let folders = toolchain.iter().filter(|path| path.is_dir());
        Self {
            mechanism,
            listable: folders.map_into().collect(),
            readable: [readable::shared_with(toolchain), spelt(readable)].concat(),
            writable: spelt(writable),
        }
    }
}
