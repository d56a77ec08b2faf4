//! One run of a compiler, and the command that starts what it made.

use super::budget::Work;
use super::compilers::{self, Compiler};
use super::environment;
use super::job::Job;
use super::precompiled::Entry;
use super::source::Source;
use super::system::ProcessLimits;
use crate::files;
use crate::habits;
use crate::judges::Offer;
use crate::languages::{Language, Start};
use crate::units::MIB;
use anyhow::{Context, Result};
use itertools::{Itertools, chain};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;

use std::path::{Path, PathBuf};

pub const STANDARD_HEADER: (&str, &str) =
    ("bits/stdc++.h", include_str!("../../supplied/stdc++.h"));
/// Each of these is put beside a source that names it, or whose flags do.
const SUPPLIED: [(&str, &str); 3] = [
    STANDARD_HEADER,
    ("bounds.c", include_str!("../../supplied/bounds.c")),
    ("flush.c", include_str!("../../supplied/flush.c")),
];

/// More than any real judge allows, so that a slow laptop gets no CE for being slow.
const COMPILE_SECONDS: u64 = 30;
const COMPILE_MEMORY: u64 = 2048 * MIB;

/// How a compiler's run went.
pub enum Compiled {
    /// With all that it printed.
    Succeeded(Vec<u8>),
    Failed(Vec<u8>),
    /// With a sentence on the limit that it broke.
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
    let supplied = SUPPLIED
        .iter()
        .filter(|(name, _)| source.text.contains(name) || flags.contains(name));
    for (name, bytes) in supplied
        .map(|(name, text)| (*name, text.as_bytes()))
        .chain([(language.file_name(), code)])
    {
        files::write_scratch(&folder.join(name), bytes)?;
    }
    let compiler = compilers::of(language)?;
    let arguments = language
        .facts()
        .arguments
        .replace("EXECUTABLE", &format!("main{EXE_SUFFIX}"));
    let arguments: Vec<OsString> = arguments
        .replace("FLAGS", flags)
        .split_whitespace()
        .map_into()
        .collect();
    let may_use_cache = language == Language::Cpp
        && habits::starts_with_header(&source.text, language, STANDARD_HEADER.0)
        && !flags.split_whitespace().contains("-E");
    let entry = may_use_cache.then(|| Entry::of(&compiler, flags)).flatten();
    let Some((entry, cached)) = entry
        .as_ref()
        .and_then(|entry| Some((entry, entry.arguments()?)))
    else {
        return run(source, &compiler, arguments, folder);
    };
    if let succeeded @ Compiled::Succeeded(_) = run(
        source,
        &compiler,
        [&cached, &arguments[..]].concat(),
        folder,
    )? {
        return Ok(succeeded);
    }
    let compiled = run(source, &compiler, arguments, folder)?;
    if let Compiled::Succeeded(_) = compiled {
        entry.discard();
    }
    Ok(compiled)
}

/// Runs the compiler of `source`'s language in `folder`.
pub fn run(
    source: &Source,
    compiler: &Compiler,
    arguments: Vec<OsString>,
    folder: &Path,
) -> Result<Compiled> {
    let (language, mut variables) = (
        source.language().expect("only a text is compiled"),
        environment::for_compiler(),
    );
    let mut command: Vec<OsString> = vec![compiler.path.clone().into()];
    command.extend(compiler.flags.iter().map_into());
    if cfg!(windows) && language.is_c_or_cpp() {
        environment::find_dlls_beside(&mut variables, &compiler.path);
        // Under "Program Files", some builds of gcc cut the path of their manifest at the blank and
        // cannot link. So they find an empty one here first.
        files::write_scratch(&folder.join("default-manifest.o"), b"")?;
        command.push("-B./".into());
    }
    command.extend(arguments);
    let streams = source.new_folder()?;
    let mut job = Job {
        due_ms: u64::MAX,
        halt: None,
        streams: streams.path().to_owned(),
        folder: folder.to_owned(),
        scratch: source.scratch.path().to_owned(),
        piped: false,
        wall_ms: COMPILE_SECONDS * 1000 * 4 / 3,
        memory: COMPILE_MEMORY,
        limits: ProcessLimits {
            address_space: u64::MAX,
            cpu_ms: COMPILE_SECONDS * 1000,
            file_size: 512 * MIB,
            stack: 64 * MIB,
            maps_freely: matches!(language.facts().start, Start::Class(_)),
            fixed_addresses: false,
        },
        command,
    };
    let name = &source.name;
    let ending = job
        .run(b"", variables, &source.budget, Work::Compiler)
        .with_context(|| say!("compiling {name}", "编译 {name} 时出错"))?;
    let log = [ending.stdout, ending.stderr].concat();
    let [memory, size] = [job.memory, job.limits.file_size].map(|bytes| bytes / MIB);
    Ok(match ending.status {
        _ if ending.cost.memory > job.memory => Compiled::Stopped(say!(
            "compiling was stopped: it took over {memory} MiB of memory",
            "编译占用的内存超过了 {memory} MiB，已中止。"
        )),
        _ if ending.flooded => Compiled::Stopped(say!(
            "compiling was stopped: it took over {size} MiB in a file",
            "编译生成的文件超过了 {size} MiB，已中止。"
        )),
        None => Compiled::Stopped(say!(
            "compiling was stopped: it took over {COMPILE_SECONDS} s of time",
            "编译用时超过了 {COMPILE_SECONDS} 秒，已中止。"
        )),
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
    Ok(match offer.language.facts().start {
        Start::Class(start) => {
            let start = format!("{start} {} -cp", offer.run_flags);
            chain(
                start.split_whitespace().map_into(),
                [folder.into(), "Main".into()],
            )
            .collect()
        }
        Start::Script => vec![
            compilers::of(offer.language)?.path.into(),
            folder.join(offer.language.file_name()).into(),
        ],
        Start::Executable => vec![executable(folder).into()],
    })
}
