//! Compiles a source, with the cache if it can, and gives the command that starts what was made.

use super::compiler_run::{Compiled, run};
use super::compilers;
use super::precompiled::{Entry, STANDARD_HEADER};
use super::source::Source;
use crate::base::files;
use crate::habits;
use crate::judges::Offer;
use crate::languages::{Language, Start};
use anyhow::Result;
use itertools::{Itertools, chain};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;

use std::path::{Path, PathBuf};

/// Each of these is put beside a source that names it, or whose flags do.
const SUPPLIED: [(&str, &str); 3] = [
    STANDARD_HEADER,
    ("bounds.c", include_str!("../../supplied/bounds.c")),
    ("flush.c", include_str!("../../supplied/flush.c")),
];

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
        return run(source, &compiler, arguments, folder, None);
    };
    if let succeeded @ Compiled::Succeeded(_) = run(
        source,
        &compiler,
        [&cached, &arguments[..]].concat(),
        folder,
        Some(&entry.folder),
    )? {
        return Ok(succeeded);
    }
    let compiled = run(source, &compiler, arguments, folder, None)?;
    if let Compiled::Succeeded(_) = compiled {
        entry.discard();
    }
    Ok(compiled)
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
