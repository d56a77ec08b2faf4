//! The local compilers and interpreters: their commands, and one run of a compiler.

use super::environment;
use super::job::Job;
use super::source::Source;
use super::system::{self, Limits};
use crate::judges::{Language, Offer};
use crate::units::MIB;
use anyhow::{Context, Result, bail};
use itertools::{Itertools, chain};
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

/// More than any real judge allows, so that a slow laptop gets no CE for being slow.
const COMPILE_SECONDS: u64 = 30;
const COMPILE_MEMORY: u64 = 2048 * MIB;

/// Left alone, the JVM sizes its heap and threads by the machine and outgrows the problems' limits.
const SMALL_JVM: &str = "-XX:+UseSerialGC -Xmn4m -XX:TieredStopAtLevel=1 -XX:-UsePerfData";

/// How a compiler's run went.
pub enum Compiled {
    /// With all that it printed.
    Succeeded(Vec<u8>),
    Failed(Vec<u8>),
    /// With the limit that it broke.
    Stopped(String),
}

/// Compiles `code` as the source's copy in `folder`. An error means that there is no compiler.
pub fn compile(
    source: &Source,
    code: &[u8],
    language: Language,
    flags: &str,
    folder: &Path,
) -> Result<Compiled> {
    fs::write(folder.join(language.file_name()), code).context("cannot write a scratch file")?;
    let (file, executable) = (language.file_name(), format!("main{EXE_SUFFIX}"));
    let (compiler, arguments) = match language {
        Language::Rust => (rustc()?, format!("{flags} {file} -o {executable}")),
        // Libraries must follow the source.
        Language::C => ("gcc".into(), format!("{file} {flags} -o {executable}")),
        Language::Cpp => ("g++".into(), format!("{file} {flags} -o {executable}")),
        Language::Java => (
            "javac".into(),
            format!("-J-Duser.language=en -encoding UTF-8 {flags} {file}"),
        ),
        Language::Python => (python()?.into(), format!("-I -m py_compile {file}")),
        Language::Pascal => ("fpc".into(), format!("{flags} {file} -o{executable}")),
    };
    let streams = source.new_folder()?;
    let job = Job {
        streams: streams.path().to_owned(),
        folder: folder.to_owned(),
        scratch: source.scratch.path().to_owned(),
        piped: false,
        wall_ms: COMPILE_SECONDS * 1000 * 4 / 3,
        memory: COMPILE_MEMORY,
        limits: Limits {
            cpu_ms: COMPILE_SECONDS * 1000,
            file_size: 512 * MIB,
            stack: 64 * MIB,
            maps_freely: language == Language::Java,
            fixed_addresses: false,
        },
        command: chain([compiler], arguments.split_whitespace().map_into()).collect(),
    };
    let ending = job
        .run(b"", environment::for_compiler())
        .with_context(|| format!("compiling {}", source.name))?;
    let log = [ending.stdout, ending.stderr].concat();
    Ok(match ending.status {
        _ if ending.cost.memory > COMPILE_MEMORY => {
            Compiled::Stopped(format!("{} MiB of memory", COMPILE_MEMORY / MIB))
        }
        _ if ending.flooded => {
            Compiled::Stopped(format!("{} MiB in a file", job.limits.file_size / MIB))
        }
        None => Compiled::Stopped(format!("{COMPILE_SECONDS} s of time")),
        Some(0) => Compiled::Succeeded(log),
        Some(_) => Compiled::Failed(log),
    })
}

/// Where a compiler to machine code leaves its work.
pub fn executable(folder: &Path) -> PathBuf {
    folder.join(format!("main{EXE_SUFFIX}"))
}

/// The command that runs what was compiled in `folder`.
pub fn run_command(offer: &Offer, folder: &Path) -> Result<Vec<OsString>> {
    Ok(match offer.language {
        Language::Java => {
            let start = format!("java {SMALL_JVM} {} -cp", offer.run_flags);
            chain(
                start.split_whitespace().map_into(),
                [folder.into(), "Main".into()],
            )
            .collect()
        }
        Language::Python => vec![
            python()?.into(),
            folder.join(offer.language.file_name()).into(),
        ],
        _ => vec![executable(folder).into()],
    })
}

/// `RUSTC`, in a form that still works from another folder.
pub fn rustc() -> Result<OsString> {
    let named = env::var_os("RUSTC")
        .filter(|name| !name.is_empty())
        .unwrap_or("rustc".into());
    let is_path = Path::new(&named).components().count() > 1;
    Ok(if is_path {
        path::absolute(named)?.into()
    } else {
        named
    })
}

/// The interpreter itself: a version manager's shim can cost a third of PTA's limit.
fn python() -> Result<&'static Path> {
    static FOUND: OnceLock<Option<PathBuf>> = OnceLock::new();
    let ask = |name: &&str| {
        let question = [
            "-I",
            "-X",
            "utf8",
            "-c",
            "import sys; print(sys.executable)",
        ];
        let answer = Command::new(name).args(question).output().ok()?;
        let path = String::from_utf8(answer.stdout).ok()?;
        answer.status.success().then(|| PathBuf::from(path.trim()))
    };
    match FOUND.get_or_init(|| system::PYTHONS.iter().find_map(ask)) {
        Some(path) => Ok(path),
        None => bail!(
            "cannot run {}, which .py files need",
            system::PYTHONS.join(" or ")
        ),
    }
}
