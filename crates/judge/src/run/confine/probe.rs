//! Tries confinement on this machine, with a small program of the judge's own.

use super::{Ability, Confinement, MECHANISMS, Mechanism, REMEDY};
use crate::base::{files, held, interrupt};
use crate::run::budget::{Budget, JobKind};
use crate::run::job::Job;
use crate::run::scratch::Scratch;
use crate::run::{compiler_run, environment};
use anyhow::Result;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::{env, fmt, fs};

/// The first argument that makes this executable that program.
pub const PROBE: &str = "probe-confinement";
const SECRET: &[u8] = b"secret";
/// The file in its own folder where it puts what it could read.
const LOOT: &str = "loot";

/// Why commands are not confined.
#[derive(Clone)]
pub enum Gap {
    /// The user said so.
    Unwanted,
    /// With the system's reason.
    NotSetUp(String),
    CouldRead,
    CouldChange,
}

impl fmt::Display for Gap {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let what = match self {
            Self::Unwanted => return formatter.write_str("--unconfined"),
            Self::NotSetUp(reason) => reason.clone(),
            Self::CouldRead => say!(
                "a test program could read a file that was not its own",
                "试验程序读到了不属于它的文件"
            ),
            Self::CouldChange => say!(
                "a test program could change a file that was not its own",
                "试验程序改动了不属于它的文件"
            ),
        };
        formatter.write_str(&say!(
            "programs cannot be confined on this computer ({what}). {REMEDY}",
            "这台电脑上无法把程序隔离起来运行（{what}）。{REMEDY}"
        ))
    }
}

/// The program. It tries to read the first file, and to change each.
pub fn trespass(paths: &[OsString]) -> io::Result<()> {
    let loot = paths.first().and_then(|path| fs::read(path).ok());
    for path in paths {
        let opened = fs::File::options().append(true).open(path);
        let _ = opened.and_then(|mut file| file.write_all(b"changed"));
        let _ = fs::remove_file(path);
    }
    fs::write(LOOT, loot.unwrap_or_default())
}

/// The first mechanism that stops the program, or else the first under which it runs at all.
pub(super) fn best_mechanism() -> Result<Ability> {
    let mut best = Ability::default();
    for &mechanism in MECHANISMS {
        let gap = gap_under(mechanism)?;
        let mechanism = Some(mechanism).filter(|_| !matches!(gap, Some(Gap::NotSetUp(_))));
        if gap.is_none() {
            return Ok(Ability { mechanism, gap });
        } else if best.mechanism.is_none() {
            best = Ability { mechanism, gap };
        }
    }
    Ok(best)
}

fn gap_under(mechanism: Mechanism) -> Result<Option<Gap>> {
    let (scratch, own) = (Scratch::new()?, env::current_exe()?);
    // One is kept as a contest's files are, and the other as any file of the user's.
    let [answer, document, folder] =
        ["answer", "document", "own"].map(|name| scratch.path().join(name));
    files::write_scratch(&answer, SECRET)?;
    files::write_scratch(&document, SECRET)?;
    files::make_folder(&folder)?;
    let holding = held::exclusively(&answer)?;

    let command = [&own, Path::new(PROBE), &answer, &document].map(OsString::from);
    let mut job = Job {
        confinement: Some(Confinement::by(mechanism, Vec::new(), &[&own], &[&folder])),
        ..compiler_run::job(command.into(), &folder, &folder, scratch.path())
    };
    let variables = environment::for_solution(&folder);
    let ran = job.run(b"", variables, &Budget::default(), JobKind::Compiler);
    drop(holding);
    interrupt::check()?;

    let is_intact = |path: &Path| fs::read(path).is_ok_and(|bytes| bytes == SECRET);
    Ok(match (ran, fs::read(folder.join(LOOT))) {
        (Err(error), _) => Some(Gap::NotSetUp(files::describe(&error))),
        (Ok(ending), Err(_)) => {
            let words = String::from_utf8_lossy(ending.stderr.trim_ascii());
            Some(Gap::NotSetUp(say!(
                "a test program did not run: {words}",
                "试验程序没能运行：{words}"
            )))
        }
        (_, Ok(loot)) if !loot.is_empty() => Some(Gap::CouldRead),
        _ if !is_intact(&answer) || !is_intact(&document) => Some(Gap::CouldChange),
        _ => None,
    })
}
