//! One run of a compiler, and the command that starts what it made.

use super::compilers::{self, python, rustc};
use super::environment;
use super::job::Job;
use super::source::Source;
use super::system::Limits;
use crate::judges::{Language, Offer};
use crate::units::MIB;
use anyhow::{Context, Result};
use itertools::{Itertools, chain};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// Each of these is put beside a source that names it, or whose flags do.
const SUPPLIED: [(&str, &str); 2] = [
    ("bits/stdc++.h", include_str!("../../supplied/stdc++.h")),
    ("bounds.c", include_str!("../../supplied/bounds.c")),
];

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
    let (file, executable) = (language.file_name(), format!("main{EXE_SUFFIX}"));
    let supplied = SUPPLIED
        .iter()
        .filter(|(name, _)| source.text.contains(name) || flags.contains(name));
    for (name, bytes) in supplied
        .map(|(name, text)| (*name, text.as_bytes()))
        .chain([(file, code)])
    {
        let path = folder.join(name);
        let written =
            fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, bytes));
        written.context("cannot write a scratch file")?;
    }
    let mut variables = environment::for_compiler();
    let (compiler, arguments) = match language {
        Language::Rust => (rustc()?, format!("{flags} {file} -o {executable}")),
        Language::C | Language::Cpp => {
            let compiler = compilers::for_c_or_cpp(language)?;
            environment::find_dlls_beside(&mut variables, &compiler.path);
            // A supplied header comes after the compiler's own, and libraries must follow the source.
            let mut own = compiler.flags.join(" ");
            if cfg!(windows) {
                // Under "Program Files", some builds of gcc cut the path of their manifest at the
                // blank and cannot link. So they find an empty one here first.
                fs::write(folder.join("default-manifest.o"), "")?;
                own += " -B./";
            }
            let arguments =
                format!("{own} -idirafter . -Wreturn-type {file} {flags} -o {executable}");
            (compiler.path.into(), arguments)
        }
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
        .run(b"", variables)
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
