//! Turns a source into a command, on one judge's terms.

use super::compiler_run::Compiled;
use super::declared;
use super::program::Program;
use super::scratch::Scratch;
use super::source::{Code, Source};
use super::toolchain;
use super::{flags, pragma};
use crate::base::bilingual::Bilingual;
use crate::base::files;
use crate::base::units::MIB;
use crate::habits::{self, FromWindows, Sighting};
use crate::judges::{Judge, Offer};
use crate::languages::{Language, Mending, Message};
use crate::problem::Problem;
use anyhow::Result;
use itertools::Itertools;
use std::fs;
use std::sync::Mutex;

/// With less free than this, a compiler may have failed for want of room.
const ROOM_TO_COMPILE: u64 = 32 * MIB;

/// What came of building something.
pub enum Build<T> {
    Ready(T),
    Refused(Refusal),
}

/// The reason for a CE.
pub enum Refusal {
    /// The judge does not offer it.
    Language(Language),
    /// In words: a rule of the judge's, or a limit on compiling.
    Rule(Bilingual),
    /// With all that it printed.
    Compiler(String),
    /// The compiler here takes these lines, and the judge's does not.
    OnlyOnLinux(Vec<usize>),
}

impl Refusal {
    /// Our sentence on it, under which any words of the compiler's stand.
    pub fn describe(&self, judge: &Judge) -> Bilingual {
        let judge = judge.title();
        match self {
            Self::Language(language) => {
                both!("{judge} takes no {language}", "{judge}不支持 {language}")
            }
            Self::Rule(rule) => rule.clone(),
            Self::Compiler(_) => both!(
                "it does not compile, and the compiler says:",
                "编译没有通过，下面是编译器的原话："
            ),
            Self::OnlyOnLinux(_) => both!(
                "your compiler takes it, but the judge's runs on Linux and does not",
                "你的编译器能通过，但评测用的是 Linux 上的编译器，在那里通不过。"
            ),
        }
    }

    pub fn log(&self) -> &str {
        match self {
            Self::Compiler(log) => log,
            _ => "",
        }
    }
}

impl<T> Build<T> {
    pub fn ready(self) -> Option<T> {
        match self {
            Self::Ready(built) => Some(built),
            Self::Refused(_) => None,
        }
    }
}

/// Builds as the judge would. Where it offers newer standards, those are tried too.
pub fn build(source: &Source, problem: &Problem, judge: &Judge) -> Result<Build<Program>> {
    let language = match &source.code {
        Code::Text(language) => *language,
        Code::Executable(path) => {
            return Ok(Build::Ready(Program::prebuilt(path, source.new_folder()?)));
        }
    };
    let Some(offer) = judge.offer(language) else {
        return Ok(Build::Refused(Refusal::Language(language)));
    };
    let recipe = Recipe {
        source,
        problem,
        judge,
        offer,
        standard: 0,
        renames: false,
    };
    if let Some(reason) = recipe.objection()? {
        return Ok(Build::Refused(Refusal::Rule(reason)));
    }
    let (compiled, folder) = recipe.compile_with_nearest_flags()?;
    let otherwise = match &compiled {
        Compiled::Succeeded(_) => recipe.error_on_linux().map(Build::Refused),
        Compiled::Failed(_) if judge.has_old_compiler => recipe.build_as_of_old()?,
        Compiled::Failed(log) => recipe.build_under_newer_standard(log)?,
        Compiled::Stopped(_) => None,
    };
    match otherwise {
        Some(build) => Ok(build),
        None => recipe.finish(compiled, folder),
    }
}

/// One way in which a judge builds a source.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub source: &'a Source,
    pub problem: &'a Problem,
    pub judge: &'a Judge,
    pub offer: &'static Offer,
    /// Which of the offer's standards.
    pub standard: usize,
    /// Whether what only an old compiler on Windows takes is changed.
    pub renames: bool,
}

impl Recipe<'_> {
    /// Builds with more flags after the judge's own.
    pub fn build_with(&self, more_flags: &str) -> Result<Build<Program>> {
        let (compiled, folder) = self.compile(more_flags)?;
        self.finish(compiled, folder)
    }

    fn under(&self, standard: usize) -> Self {
        Self { standard, ..*self }
    }

    /// Under the first standard that will do, and with any names changed that only its Windows takes.
    fn build_as_of_old(&self) -> Result<Option<Build<Program>>> {
        for standard in 0..self.offer.standards.len().max(1) {
            let mut renamed = self.under(standard);
            renamed.renames = true;
            if (standard > 0 || renamed.as_on_windows().is_some())
                && let (succeeded @ Compiled::Succeeded(_), folder) = renamed.compile("")?
            {
                return renamed.finish(succeeded, folder).map(Some);
            }
        }
        Ok(None)
    }

    /// Under the oldest that takes the source. `log` is what the compiler said under the default.
    fn build_under_newer_standard(&self, log: &[u8]) -> Result<Option<Build<Program>>> {
        let error = self.first_error(log);
        let newest = self.offer.standards.len().saturating_sub(1);
        if newest == 0 || !self.under(newest).may_mend(&error)? {
            return Ok(None);
        }
        let compile = |standard: usize| self.under(standard).compile_with_nearest_flags();
        let last = compile(newest)?;
        match &last.0 {
            Compiled::Stopped(_) => return Ok(None),
            // An error that is the same under the newest standard is so under those between.
            Compiled::Failed(log) if self.first_error(log) == error => return Ok(None),
            _ => {}
        }
        for (standard, tried) in (1..).zip((1..newest).map(compile).chain([Ok(last)])) {
            if let (succeeded @ Compiled::Succeeded(_), folder) = tried? {
                return self.under(standard).finish(succeeded, folder).map(Some);
            }
        }
        Ok(None)
    }

    /// That of a compile that failed. One that cannot be taken apart has no words.
    fn first_error(&self, log: &[u8]) -> Message {
        let language = self.offer.language;
        let log = String::from_utf8_lossy(log);
        let messages = (language.facts().messages)(&log, language.file_name());
        let first = messages.into_iter().find(|message| message.is_error);
        first.unwrap_or(Message::new(None, true, ""))
    }

    /// Whether this standard could be rid of an error that an older one gave.
    fn may_mend(&self, error: &Message) -> Result<bool> {
        let name = match (self.offer.language.facts().mending)(error, &self.source.text) {
            Mending::Impossible => return Ok(false),
            Mending::Possible => return Ok(true),
            Mending::IfHeadersHave(name) => name,
        };
        let is_of_word = |character: char| character.is_alphanumeric() || character == '_';
        let count = |text: &str| {
            let is_whole = |&(at, _): &(usize, &str)| {
                !text[..at].ends_with(is_of_word)
                    && !text[at + name.len()..].starts_with(is_of_word)
            };
            text.match_indices(&name).filter(is_whole).count()
        };
        Ok(count(&self.preprocess()?.1) != count(&self.source.text))
    }

    /// The text is empty if that fails.
    fn preprocess(&self) -> Result<(Compiled, String)> {
        let (compiled, folder) = self.compile("-E")?;
        let text = fs::read(toolchain::executable(folder.path())).unwrap_or_default();
        Ok((compiled, String::from_utf8_lossy(&text).into_owned()))
    }

    /// What reaches the judge.
    fn code(&self) -> &[u8] {
        if self.judge.collects_files {
            &self.source.bytes
        } else {
            self.source.text.as_bytes()
        }
    }

    fn as_on_windows(&self) -> Option<FromWindows> {
        let text = self.judge.runs_windows.then_some(&self.source.text)?;
        let language = self.offer.language;
        let files = self.problem.files();
        let changed = habits::from_windows(text, language, files, self.renames);
        let text = changed.as_ref().map_or(text, |changed| &changed.text);
        match habits::with_old_headers(text, language).filter(|_| self.renames) {
            Some(included) => Some(FromWindows {
                first: changed.and_then(|changed| changed.first).or(included.first),
                ..included
            }),
            None => changed,
        }
    }

    /// Those that may fare otherwise here than on the judge, which runs Linux.
    fn habits_that_differ(&self) -> Vec<Sighting> {
        if cfg!(target_os = "linux") || self.judge.runs_windows {
            return Vec::new();
        }
        habits::find(&self.source.text, self.offer.language, self.problem, &[])
    }

    /// What the judge's compiler certainly refuses, though this one took it.
    fn error_on_linux(&self) -> Option<Refusal> {
        let mut found = self.habits_that_differ();
        let flags = self.flags();
        found.retain(|sighting| sighting.is_refused_on_linux(&flags));
        let lines = found.iter().map(|sighting| sighting.line);
        (!found.is_empty()).then(|| Refusal::OnlyOnLinux(lines.collect()))
    }

    fn flags(&self) -> String {
        let standard = self.offer.standards.get(self.standard);
        let standard = standard.map_or("", |standard| standard.flag);
        format!("{standard} {}", self.offer.flags)
    }

    fn compile(&self, more_flags: &str) -> Result<(Compiled, Scratch)> {
        let language = self.offer.language;
        let folder = self.source.new_folder()?;
        let mut flags = format!("{} {more_flags}", flags::usable(language, &self.flags()));
        if !more_flags.is_empty() {
            // The sanitizers cannot be linked so.
            flags = flags.split(' ').filter(|&flag| flag != "-static").join(" ");
        }
        let text = &self.source.text;
        let rewritten = habits::as_on_linux(text, &self.habits_that_differ())
            .or(self.as_on_windows().map(|mended| mended.text))
            .or_else(|| {
                habits::with_main_class(text, language).filter(|_| self.judge.takes_any_class)
            });
        let code = rewritten.as_ref().map_or(self.code(), String::as_bytes);
        for (name, bytes) in self.problem.companions.iter() {
            files::write_scratch(&folder.path().join(name), bytes)?;
        }
        let compiled = toolchain::compile(
            self.source,
            &self.problem.private,
            code,
            language,
            &flags,
            folder.path(),
        )?;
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
                settled: Mutex::default(),
                declared_memory: declared::memory(&toolchain::executable(folder.path())),
                command: toolchain::run_command(self.offer, folder.path())?,
                offer: Some(self.offer),
                standard: self.standard,
                windows_only: self.as_on_windows().and_then(|mended| mended.first),
                renames: self.renames,
                folder,
            }),
            Compiled::Failed(log) => Build::Refused(Refusal::Compiler(in_own_terms(&log))),
            Compiled::Stopped(why) => Build::Refused(Refusal::Rule(why)),
        })
    }

    /// Why the judge would not compile this source at all.
    fn objection(&self) -> Result<Option<Bilingual>> {
        let Self { source, judge, .. } = self;
        let code = self.code();
        let language = self.offer.language;
        let file = &source.name;
        let site = judge.title();
        if code.starts_with(b"\xff\xfe") || code.starts_with(b"\xfe\xff") {
            return Ok(Some(both!(
                "{file} is saved as UTF-16, which compilers do not read; save it as UTF-8",
                "{file} 是用 UTF-16 编码保存的，编译器读不了。另存为 UTF-8。"
            )));
        }
        if let Some(limit) = judge.source_limit.filter(|&limit| code.len() > limit) {
            let size = code.len();
            let limit = limit / 1024;
            return Ok(Some(both!(
                "the source is {size} bytes, over the judge's {limit} KB",
                "代码有 {size} 字节，超过了 {limit} KB 的长度限制。"
            )));
        }
        let may_ask = language.is_c_or_cpp() && source.text.contains("optimize");
        if !(judge.refuses_optimize_pragmas && may_ask) {
            return Ok(None);
        }
        flags::learn(language, &self.flags())?;
        let (compiled, preprocessed) = self.preprocess()?;
        if let Compiled::Stopped(why) = compiled {
            return Ok(Some(why));
        }
        // If the preprocessor failed, the real build will say why.
        let line = pragma::optimize_request(&preprocessed, language.file_name());
        Ok(line.map(|line| {
            both!(
                "{file}:{line}: {site} refuses `#pragma GCC optimize` and the `optimize` attribute",
                "{file} 第 {line} 行：{site}不允许 `#pragma GCC optimize` 和 `optimize` 属性，删掉它。"
            )
        }))
    }
}
