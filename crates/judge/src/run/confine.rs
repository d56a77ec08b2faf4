//! Whether commands are confined on this computer, and what each may touch.

use super::job::in_words;
use super::source::Source;
use super::{environment, installed};
use crate::base::words::{Phrase, phrase};
use crate::base::{files, interrupt};
use crate::problem::private::Private;
use anyhow::Result;
use itertools::Itertools;
use sandbox::{Confinement, Error, MECHANISMS, Mechanism, Trial};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const REMEDY: Phrase = if cfg!(target_os = "linux") {
    phrase(
        "It takes Linux 5.13 with Landlock switched on, or else bubblewrap: sudo apt install bubblewrap",
        "需要 Linux 5.13 以上并且启用了 Landlock，或者安装 bubblewrap：sudo apt install bubblewrap",
    )
} else if cfg!(windows) {
    phrase(
        "It takes Windows 10 or later, with the temporary folder (TEMP) on an NTFS disk",
        "需要 Windows 10 以上，并且临时文件夹（TEMP）在 NTFS 格式的磁盘上",
    )
} else {
    phrase(
        "It takes /usr/bin/sandbox-exec, which does not work within another program's confinement; try in Terminal",
        "需要 /usr/bin/sandbox-exec，而它不能在别的程序的隔离环境里使用。请在“终端”里再试一次",
    )
};
const REMEDY_WITH_BUBBLEWRAP: Phrase = phrase(
    "There is no Landlock, and bubblewrap is installed but does not work, as where user namespaces are forbidden; mark outside any container, or allow them",
    "系统没有 Landlock；bubblewrap 已经装了，但是用不了，通常是因为禁止了用户命名空间。请在容器之外评分，或者允许使用用户命名空间",
);

/// Why commands are not confined.
pub enum Gap {
    /// The user said so.
    Unwanted,
    /// With what the trial showed, and what would help.
    OnThisComputer(String, Phrase),
    /// The same, for a trial that was made in this folder.
    InFolder(String, PathBuf),
}

impl fmt::Display for Gap {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Unwanted => "--unconfined".to_owned(),
            Self::OnThisComputer(what, remedy) => say!(
                "programs cannot be confined on this computer ({what}). {remedy}",
                "这台电脑上无法把程序隔离起来运行（{what}）。{remedy}"
            ),
            Self::InFolder(what, folder) => {
                let folder = folder.display();
                say!(
                    "programs cannot be kept out of {folder} ({what}), as on a USB stick. Copy the contest to the computer's own disk, and mark it there",
                    "无法阻止程序动 {folder} 里的文件（{what}），U 盘上就会这样。请把比赛复制到电脑自己的硬盘上再评"
                )
            }
        })
    }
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
    let tried = best_mechanism()?;
    Ok(ABILITY.get_or_init(|| tried))
}

fn trial(mechanism: Mechanism, place: &Path) -> Result<Option<sandbox::Gap>, Error> {
    let trial = Trial {
        mechanism,
        place,
        shared: &installed::shared(Vec::new(), &Private::new(vec![place.to_owned()]), None),
        variables: environment::for_solution(".".as_ref()),
        supervisor: None,
    };
    trial.run(interrupt::flag())
}

/// The first mechanism that stops the trial's program, or else the first under which that runs at all.
fn best_mechanism() -> Result<Ability> {
    let mut best = Ability::default();
    let scratch = sandbox::Scratch::new().map_err(in_words)?;
    for &mechanism in MECHANISMS {
        let Some(gap) = trial(mechanism, scratch.path()).map_err(in_words)? else {
            return Ok(Ability {
                mechanism: Some(mechanism),
                gap: None,
            });
        };
        if best.mechanism.is_none() {
            let has_run = !matches!(gap, sandbox::Gap::NotSetUp(_) | sandbox::Gap::DidNotRun(_));
            let has_bubblewrap = cfg!(target_os = "linux") && which::which("bwrap").is_ok();
            let remedy = if has_bubblewrap {
                REMEDY_WITH_BUBBLEWRAP
            } else {
                REMEDY
            };
            best.mechanism = has_run.then_some(mechanism);
            best.gap = Some(Gap::OnThisComputer(describe(gap), remedy));
        }
    }
    Ok(best)
}

fn describe(gap: sandbox::Gap) -> String {
    use sandbox::Gap::{CouldChange, CouldEnd, CouldRead, DidNotRun, NotSetUp};
    match gap {
        NotSetUp(error) => files::describe(&in_words(error)),
        DidNotRun(words) => say!(
            "a test program did not run: {words}",
            "试验程序没能运行：{words}"
        ),
        CouldRead => say!(
            "a test program could read a file that was not its own",
            "试验程序读到了不属于它的文件"
        ),
        CouldChange => say!(
            "a test program could change a file that was not its own",
            "试验程序改动了不属于它的文件"
        ),
        CouldEnd => say!(
            "a test program could end another process",
            "试验程序结束了别的进程"
        ),
    }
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

/// Where confinement holds on the computer, it may still not on the disks of these files and folders.
pub fn gap_at(paths: &[PathBuf]) -> Result<Option<Gap>> {
    let Ability {
        mechanism: Some(mechanism),
        gap: None,
    } = ability()?
    else {
        return Ok(None);
    };
    let folder_of = |path: &PathBuf| {
        let path = std::path::absolute(path).ok()?;
        path.ancestors()
            .find(|folder| folder.is_dir())
            .map(Path::to_owned)
    };
    for folder in paths.iter().filter_map(folder_of).unique() {
        match trial(*mechanism, &folder) {
            // Where the judge cannot write, a program cannot either.
            Ok(None) | Err(Error::NoScratch(_)) => {}
            Ok(Some(gap)) => return Ok(Some(Gap::InFolder(describe(gap), folder))),
            Err(error) => return Err(in_words(error)),
        }
    }
    Ok(None)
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

/// For compiling or running this source. It may also read the system and its toolchain, but for what is private.
pub fn of(
    source: &Source,
    private: &Private,
    readable: &[&Path],
    writable: &[&Path],
) -> Result<Option<Confinement>> {
    let Some(mechanism) = ability()?.mechanism else {
        return Ok(None);
    };
    let shared = installed::shared(
        installed::toolchain_of(source)?,
        private,
        source.path.as_deref(),
    );
    Ok(Some(Confinement::new(
        mechanism, &shared, readable, writable,
    )))
}
