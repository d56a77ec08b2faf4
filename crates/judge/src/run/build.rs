//! Turns a source into a command, on one judge's terms.

use super::scratch::Scratch;
use super::source::{Kind, Source};
use super::toolchain::{self, Compiled};
use super::{flags, pragma};
use crate::habits::{self, Sighting};
use crate::judges::{Judge, Offer};
use crate::problems::Problem;
use crate::text;
use crate::units::MIB;
use anyhow::Result;
use std::ffi::OsString;
use std::fs;

/// With less free than this, a compiler may have failed for want of room.
const ROOM_TO_COMPILE: u64 = 32 * MIB;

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
    pub folder: Scratch,
}

/// Builds as the judge would. Where it offers newer standards, those are tried too.
pub fn build(source: &Source, problem: &Problem, judge: &Judge) -> Result<Build<Program>> {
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
        return Ok(Build::Refused(
            language_refusal(source, judge).unwrap_or_default(),
        ));
    };
    let recipe = |standard: usize| Recipe {
        source,
        problem,
        judge,
        offer,
        standard,
    };
    if let Some(reason) = recipe(0).objection()? {
        return Ok(Build::Refused(reason));
    }
    let (compiled, folder) = recipe(0).compile_with_nearest_flags()?;
    if let (Compiled::Succeeded(_), Some(error)) = (&compiled, recipe(0).error_on_linux()) {
        return Ok(Build::Refused(error));
    }
    if let Compiled::Failed(_) = compiled {
        for newer in (1..offer.standards.len()).map(recipe) {
            match newer.compile_with_nearest_flags()? {
                (Compiled::Failed(_), _) => {}
                (Compiled::Stopped(_), _) => break,
                (succeeded, folder) => return newer.finish(succeeded, folder),
            }
        }
    }
    recipe(0).finish(compiled, folder)
}

/// The reason for a CE, if the judge does not offer the source's language.
pub fn language_refusal(source: &Source, judge: &Judge) -> Option<String> {
    let language = source
        .language()
        .filter(|&language| judge.offer(language).is_none())?;
    Some(format!("{} takes no {language}", judge.name))
}

/// One way in which a judge builds a source.
pub struct Recipe<'a> {
    pub source: &'a Source,
    pub problem: &'a Problem,
    pub judge: &'a Judge,
    pub offer: &'static Offer,
    /// Which of the offer's standards.
    pub standard: usize,
}

impl Recipe<'_> {
    /// Builds with more flags after the judge's own.
    pub fn build_with(&self, more_flags: &str) -> Result<Build<Program>> {
        let (compiled, folder) = self.compile(more_flags)?;
        self.finish(compiled, folder)
    }

    /// What reaches the judge.
    fn code(&self) -> &[u8] {
        if self.judge.collects_files {
            &self.source.bytes
        } else {
            self.source.text.as_bytes()
        }
    }

    /// Those that may fare otherwise here than on the judge, which runs Linux.
    fn habits_that_differ(&self) -> Vec<Sighting> {
        if cfg!(target_os = "linux") {
            return Vec::new();
        }
        habits::find(&self.source.text, self.offer.language, self.problem, "", "")
    }

    /// What the judge's compiler certainly refuses, though this one took it.
    fn error_on_linux(&self) -> Option<String> {
        let (found, flags) = (self.habits_that_differ(), self.flags());
        let errors = found
            .iter()
            .filter_map(|sighting| sighting.error_on_linux(&self.source.name, &flags));
        errors.reduce(|all, next| all + &next)
    }

    fn flags(&self) -> String {
        let standard = self.offer.standards.get(self.standard);
        let standard = standard.map_or("", |standard| standard.flag);
        format!("{standard} {}", self.offer.flags)
    }

    fn compile(&self, more_flags: &str) -> Result<(Compiled, Scratch)> {
        let (language, folder) = (self.offer.language, self.source.new_folder()?);
        let flags = format!("{} {more_flags}", flags::usable(language, &self.flags()));
        let as_on_linux = habits::as_on_linux(&self.source.text, &self.habits_that_differ());
        let code = as_on_linux.as_ref().map_or(self.code(), String::as_bytes);
        let compiled = toolchain::compile(self.source, code, language, &flags, folder.path())?;
        Ok((compiled, folder))
    }

    /// If this fails, it is the source's fault.
    fn compile_with_nearest_flags(&self) -> Result<(Compiled, Scratch)> {
        let usable = || flags::usable(self.offer.language, &self.flags());
        let tried = usable();
        let (compiled, folder) = self.compile("")?;
        if let Compiled::Failed(_) = compiled {
            folder.ensure_room(ROOM_TO_COMPILE)?;
            flags::learn(self.offer.language, &self.flags())?;
            if usable() != tried {
                return self.compile("");
            }
        }
        Ok((compiled, folder))
    }

    fn finish(&self, compiled: Compiled, folder: Scratch) -> Result<Build<Program>> {
        let in_own_terms = |log: &[u8]| self.source.in_own_terms(log, folder.path());
        Ok(match compiled {
            Compiled::Succeeded(log) => Build::Ready(Program {
                log: in_own_terms(&log),
                command: toolchain::run_command(self.offer, folder.path())?,
                offer: Some(self.offer),
                standard: self.standard,
                folder,
            }),
            Compiled::Failed(log) => Build::Refused(in_own_terms(&log)),
            Compiled::Stopped(limit) => Build::Refused(over_the_limit(&limit)),
        })
    }

    /// Why the judge would not compile this source at all.
    fn objection(&self) -> Result<Option<String>> {
        let Self { source, judge, .. } = self;
        let (code, language) = (self.code(), self.offer.language);
        if code.starts_with(b"\xff\xfe") || code.starts_with(b"\xfe\xff") {
            return Ok(Some(format!(
                "{} is saved as UTF-16, which compilers do not read; save it as UTF-8",
                source.name
            )));
        }
        if let Some(limit) = judge.source_limit.filter(|&limit| code.len() > limit) {
            let (size, limit) = (code.len(), limit / 1024);
            return Ok(Some(format!(
                "the source is {size} bytes, over the judge's {limit} KB"
            )));
        }
        if !(judge.refuses_optimize_pragmas
            && language.is_c_or_cpp()
            && source.text.contains("optimize"))
        {
            return Ok(None);
        }
        flags::learn(language, &self.flags())?;
        let (compiled, folder) = self.compile("-E")?;
        if let Compiled::Stopped(limit) = &compiled {
            return Ok(Some(over_the_limit(limit)));
        }
        // If the preprocessor failed, the real build will say why.
        let preprocessed = fs::read(toolchain::executable(folder.path())).unwrap_or_default();
        let line = pragma::optimize_request(&text::decode(&preprocessed), language.file_name());
        Ok(line.map(|line| {
            format!(
                "{}:{line}: {} refuses `#pragma GCC optimize` and the `optimize` attribute",
                source.name, judge.name
            )
        }))
    }
}

fn over_the_limit(limit: &str) -> String {
    format!("compiling was stopped: it took over {limit}")
}
