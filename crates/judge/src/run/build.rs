//! Turns a source into a command, on one judge's terms.

use super::pragma;
use super::source::{Kind, Source};
use super::toolchain::{self, Compiled};
use crate::judges::{Judge, Language, Offer, Standard};
use anyhow::Result;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use tempfile::TempDir;

/// What came of building something.
pub enum Build<T> {
    Ready(T),
    /// The reason for a CE.
    Refused(String),
}

impl<T> Build<T> {
    pub fn try_map<U>(self, make: impl FnOnce(T) -> Result<U>) -> Result<Build<U>> {
        match self {
            Self::Ready(built) => make(built).map(Build::Ready),
            Self::Refused(reason) => Ok(Build::Refused(reason)),
        }
    }
}

/// A solution that can be started.
pub struct Program {
    pub command: Vec<OsString>,
    /// `None` for an executable, which the judge did not build.
    pub offer: Option<&'static Offer>,
    /// Which of the offer's standards it was compiled under.
    pub standard: usize,
    /// What the compiler printed.
    pub log: String,
    pub folder: TempDir,
}

/// Builds as the judge would. Where it offers newer standards, those are tried too.
pub fn build(source: &Source, judge: &Judge) -> Result<Build<Program>> {
    let language = match &source.kind {
        Kind::Text(language) => *language,
        Kind::Executable(path) => {
            let (command, folder) = (vec![path.into()], source.new_folder()?);
            return Ok(Build::Ready(Program {
                command,
                offer: None,
                standard: 0,
                log: String::new(),
                folder,
            }));
        }
    };
    let Some(offer) = judge.offer(language) else {
        return Ok(Build::Refused(format!(
            "{} takes no {language}",
            judge.name
        )));
    };
    if let Some(reason) = objection(source, judge, offer)? {
        return Ok(Build::Refused(reason));
    }
    let attempt = Attempt::new(source, offer, 0, "")?;
    if let Compiled::Failed(_) = attempt.compiled {
        for standard in 1..offer.standards.len() {
            let newer = Attempt::new(source, offer, standard, "")?;
            match newer.compiled {
                Compiled::Succeeded(_) => return newer.into_build(source),
                Compiled::Failed(_) => {}
                Compiled::Stopped(_) => break,
            }
        }
    }
    attempt.into_build(source)
}

/// Builds as the judge would under one of its standards, with more flags after its own.
pub fn with_flags(
    source: &Source,
    offer: &'static Offer,
    standard: usize,
    flags: &str,
) -> Result<Build<Program>> {
    Attempt::new(source, offer, standard, flags)?.into_build(source)
}

/// Why the judge would not compile this source at all.
fn objection(source: &Source, judge: &Judge, offer: &'static Offer) -> Result<Option<String>> {
    if source.bytes.starts_with(b"\xff\xfe") || source.bytes.starts_with(b"\xfe\xff") {
        return Ok(Some(format!(
            "{} is saved as UTF-16, which compilers do not read; save it as UTF-8\n\
             (Windows PowerShell's `>` writes UTF-16, so give scripts/bundle `--out FILE`)",
            source.name
        )));
    }
    let size = source.bytes.len();
    if let Some(limit) = judge.source_limit.filter(|&limit| size > limit) {
        return Ok(Some(format!(
            "the source is {size} bytes, over the judge's {} KB",
            limit / 1024
        )));
    }
    let is_c_or_cpp = matches!(offer.language, Language::C | Language::Cpp);
    if !(judge.refuses_optimize_pragmas && is_c_or_cpp && source.mentions("optimize")) {
        return Ok(None);
    }
    let attempt = Attempt::new(source, offer, 0, "-E")?;
    if let Compiled::Stopped(limit) = &attempt.compiled {
        return Ok(Some(over_the_limit(limit)));
    }
    // If the preprocessor failed, the real build will say why.
    let preprocessed = fs::read(toolchain::executable(attempt.folder.path())).unwrap_or_default();
    let line = pragma::optimize_request(
        &String::from_utf8_lossy(&preprocessed),
        offer.language.file_name(),
    );
    Ok(line.map(|line| {
        format!(
            "{}:{line}: {} refuses `#pragma GCC optimize` and the `optimize` attribute",
            source.name, judge.name
        )
    }))
}

fn over_the_limit(limit: &str) -> String {
    format!("compiling was stopped: it took over {limit}")
}

/// One run of the compiler, on a fresh copy of the source.
struct Attempt {
    offer: &'static Offer,
    standard: usize,
    folder: TempDir,
    compiled: Compiled,
}

impl Attempt {
    fn new(
        source: &Source,
        offer: &'static Offer,
        standard: usize,
        more_flags: &str,
    ) -> Result<Self> {
        let folder = source.new_folder()?;
        fs::write(
            folder.path().join(offer.language.file_name()),
            &source.bytes,
        )?;
        let compile = |standard_flag: &str, folder: &Path| {
            let flags = format!("{standard_flag} {} {more_flags}", offer.flags);
            toolchain::compile(source, offer.language, &flags, folder)
        };
        let standard_flag = offer
            .standards
            .get(standard)
            .map_or("", |Standard { flag, .. }| flag);
        let mut compiled = compile(standard_flag, folder.path())?;
        // A JDK that is older than the judge's comes as near as it can.
        if offer.language == Language::Java
            && matches!(&compiled, Compiled::Failed(log) if rejects_options(log))
        {
            compiled = compile("", folder.path())?;
        }
        Ok(Self {
            offer,
            standard,
            folder,
            compiled,
        })
    }

    fn into_build(self, source: &Source) -> Result<Build<Program>> {
        let Self {
            offer,
            standard,
            folder,
            compiled,
        } = self;
        Ok(match compiled {
            Compiled::Succeeded(log) => Build::Ready(Program {
                log: source.in_own_terms(&log, folder.path()),
                command: toolchain::run_command(offer, folder.path())?,
                offer: Some(offer),
                standard,
                folder,
            }),
            Compiled::Failed(log) => Build::Refused(source.in_own_terms(&log, folder.path())),
            Compiled::Stopped(limit) => Build::Refused(over_the_limit(&limit)),
        })
    }
}

/// Whether `javac` gave up before it looked at the source.
fn rejects_options(log: &[u8]) -> bool {
    !String::from_utf8_lossy(log).contains(Language::Java.file_name())
}
