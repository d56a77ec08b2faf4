//! Compiles a source, with the cache if it can, and gives the command that starts what was made.

use super::compiler_run::{Compiled, run};
use super::compilers;
use super::precompiled::{CacheEntry, STANDARD_HEADER};
use super::source::Source;
use crate::base::files;
use crate::habits;
use crate::judges::Offer;
use crate::languages::{Language, Startup};
use crate::problem::private::Private;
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
    private: &Private,
    code: &[u8],
    language: Language,
    flags: &str,
    folder: &Path,
) -> Result<Compiled> {
    for (name, text) in SUPPLIED {
        if source.text.contains(name) || flags.contains(name) {
            files::write_scratch(&folder.join(name), text.as_bytes())?;
        }
    }
    files::write_scratch(&folder.join(language.file_name()), code)?;
    let compiler = compilers::of(language)?;
    let usual = language.facts().arguments;
    let executable = format!("main{EXE_SUFFIX}");
    let line = usual
        .replace("EXECUTABLE", &executable)
        .replace("FLAGS", flags);
    let arguments: Vec<OsString> = line.split_whitespace().map_into().collect();
    let may_use_cache = language == Language::Cpp
        && habits::starts_with_header(&source.text, language, STANDARD_HEADER.0)
        && !flags.split_whitespace().contains("-E");
    let entry = may_use_cache
        .then(|| CacheEntry::of(&compiler, flags))
        .flatten();
    let cached = entry.as_ref().and_then(CacheEntry::arguments);
    let (Some(entry), Some(cached)) = (entry, cached) else {
        return run(source, private, &compiler, arguments, folder, None);
    };
    let with_cache = [&cached, &arguments[..]].concat();
    let compiled = run(
        source,
        private,
        &compiler,
        with_cache,
        folder,
        Some(&entry.folder),
    )?;
    if let Compiled::Succeeded(_) = compiled {
        return Ok(compiled);
    }
    let compiled = run(source, private, &compiler, arguments, folder, None)?;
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
        Startup::Class(start) => {
            let start = format!("{start} {} -cp", offer.run_flags);
            let words = start.split_whitespace().map_into();
            chain(words, [folder.into(), "Main".into()]).collect()
        }
        Startup::Script => vec![
            compilers::of(offer.language)?.path.into(),
            folder.join(offer.language.file_name()).into(),
        ],
        Startup::Executable => vec![executable(folder).into()],
    })
}
