//! A program that is run and not judged: a checker, a generator or a reference solution.

use super::build::Build;
use super::launch::{Extras, Run, RunMode, Stdin};
use super::program::Program;
use super::solution::Solution;
use super::source::{self, Code, Source};
use super::{compilers, environment};
use crate::base::fingerprint::Fingerprint;
use crate::base::text::printable;
use crate::base::units::MIB;
use crate::base::words::Phrase;
use crate::data::store::Store;
use crate::data::{Case, layout, paths};
use crate::judges::limits::Limits;
use crate::judges::{HYDRO, ICPC, Judge, LUOGU};
use crate::languages::Language;
use crate::problem::Problem;
use crate::problem::private::Private;
use anyhow::{Result, bail};
use itertools::{Itertools, chain};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

const OUTPUT_LIMIT: u64 = 256 * MIB;
const LINES_QUOTED: usize = 12;
const TESTLIB: &str = "testlib.h";

/// With any name for a Java class.
static BUILDERS: [Judge; 2] = [
    Judge {
        takes_any_class: true,
        refuses_optimize_pragmas: false,
        offers: LUOGU.offers,
        ..ICPC
    },
    // It takes the old C that Luogu refuses.
    Judge {
        takes_any_class: true,
        offers: HYDRO.offers,
        ..ICPC
    },
];

/// A tool before it is built.
pub struct ToolSource {
    /// Such as "the checker".
    role: Phrase,
    pub source: Source,
    /// The files beside it that it names, and those that they name.
    companions: Vec<(String, Vec<u8>)>,
}

pub struct Tool {
    role: Phrase,
    pub source: Source,
    problem: Problem,
    program: Arc<Program>,
}

impl ToolSource {
    pub fn read(role: Phrase, path: &Path) -> Result<Self> {
        let source = Source::read(path)?;
        let store = Store::folder(&path::absolute(path)?.with_file_name(""), 2)?;
        Self::gather(role, source, &store, "")
    }

    /// Of a file among the test data.
    pub fn from_store(role: Phrase, store: &Store, file: usize) -> Result<Self> {
        let (folder, name) = paths::folder_and_file(store.name_of(file));
        let source = match Language::of(name.as_ref()) {
            Some(language) => {
                source::ensure_plausible_size(name, store.size(file))?;
                Source::new(name, Code::Text(language), store.read(file)?)?
            }
            None => {
                // An archive, or a copy from one, need not have kept the right to run it.
                let mut source =
                    Source::new(name, Code::Executable(PathBuf::new()), store.read(file)?)?;
                let copy = source.scratch.path().join(name);
                fs::write(&copy, &source.bytes)?;
                sandbox::allow_owner(&copy);
                source.code = Code::Executable(copy);
                source
            }
        };
        let mut unbuilt = Self::gather(role, source, store, folder)?;
        unbuilt.take_testlib_from(store)?;
        Ok(unbuilt)
    }

    fn gather(role: Phrase, source: Source, store: &Store, folder: &str) -> Result<Self> {
        let mut beside = store
            .files()
            .filter_map(|(file, path)| Some((file, path.strip_prefix(folder)?)))
            .filter(|&(_, name)| name != source.name && !layout::is_of_case(name))
            .collect_vec();
        // A module is named without its extension.
        let has_modules = |name: &str| {
            Language::of(name.as_ref()).is_some_and(|language| {
                !language.is_c_or_cpp() && Some(language) == source.language()
            })
        };
        let mut companions = Vec::new();
        let mut unread = vec![String::from_utf8_lossy(&source.bytes).into_owned()];
        while let Some(text) = unread.pop() {
            let is_named = |name: &str| match paths::file_of(name) {
                "__init__.py" => true,
                file if has_modules(file) => text.contains(file.split('.').next().unwrap_or(file)),
                file => file.contains('.') && text.contains(file),
            };
            for (file, name) in beside.extract_if(.., |(_, name)| is_named(name)) {
                let bytes = store.read(file)?;
                unread.push(String::from_utf8_lossy(&bytes).into_owned());
                companions.push((name.to_owned(), bytes));
            }
        }
        Ok(Self {
            role,
            source,
            companions,
        })
    }

    fn lacks_testlib(&self) -> bool {
        self.source.text.contains(TESTLIB)
            && self.companions.iter().all(|(name, _)| name != TESTLIB)
    }

    /// From anywhere in the package, if it is needed and not beside the source.
    pub fn take_testlib_from(&mut self, store: &Store) -> Result<()> {
        let is_testlib = |path: &String| paths::file_of(path) == TESTLIB;
        if self.lacks_testlib()
            && let Some(file) = store.names().iter().position(is_testlib)
        {
            self.companions.push((TESTLIB.into(), store.read(file)?));
        }
        Ok(())
    }

    pub fn fingerprint(&self) -> String {
        let companions = self.companions.iter();
        let parts = companions.flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        Fingerprint::of(chain([&self.source.bytes[..]], parts))
    }

    /// Where its executable is kept, if it takes seconds to compile.
    fn place_in_cache(&self) -> Option<PathBuf> {
        let language = self
            .source
            .language()
            .filter(|&language| language == Language::Cpp)?;
        let compiler = compilers::identity(language);
        let key = Fingerprint::of([&self.fingerprint(), &compiler, EXE_SUFFIX]);
        Some(environment::cache_folder()?.join(format!("{key}/tool{EXE_SUFFIX}")))
    }

    /// It may read and write these files in place of the streams.
    pub fn build(
        self,
        limits: Limits,
        files: Option<(String, String)>,
        private: &Arc<Private>,
    ) -> Result<Tool> {
        let cached = self.place_in_cache();
        let lacks_testlib = self.lacks_testlib();
        let role = self.role;
        let source = self.source;
        let problem = Problem {
            files,
            limits,
            private: Arc::clone(private),
            is_time_fixed: true,
            output_limit: OUTPUT_LIMIT,
            companions: Arc::new(self.companions),
            ..Problem::new("", &[])
        };
        let program = match cached.as_ref().filter(|path| path.is_file()) {
            Some(path) => from_cache(&source, path)?,
            None => {
                let program = compile(role, &source, &problem, lacks_testlib)?;
                // The next call would only be slower without it.
                if let Some(path) = &cached {
                    let _ = keep(&program, path);
                }
                program
            }
        };
        Ok(Tool {
            role,
            source,
            problem,
            program,
        })
    }
}

fn compile(
    role: Phrase,
    source: &Source,
    problem: &Problem,
    lacks_testlib: bool,
) -> Result<Arc<Program>> {
    let name = &source.name;
    let mut words = String::new();
    for judge in &BUILDERS {
        let refusal = match Solution::build(source, judge, problem)? {
            Build::Ready(solution) => return Ok(solution.program),
            Build::Refused(refusal) => refusal,
        };
        let messages = source.messages(refusal.log());
        let first_error = messages.iter().find(|message| message.is_error);
        if lacks_testlib && first_error.is_some_and(|error| error.words.contains(TESTLIB)) {
            bail!(say!(
                "{role} {name} needs {TESTLIB}; get it from https://github.com/MikeMirzayanov/testlib and put it beside {name}",
                "{role} {name} 要用到 {TESTLIB}。请从 https://github.com/MikeMirzayanov/testlib 下载，和 {name} 放在同一个文件夹里"
            ));
        }
        let log = printable(refusal.log().as_bytes()).take(LINES_QUOTED);
        words = quoted(chain([refusal.describe(judge).to_string()], log));
    }
    bail!(say!(
        "{role} {name} gets CE{words}",
        "{role} {name} 编译错误{words}"
    ))
}

fn from_cache(source: &Source, executable: &Path) -> Result<Arc<Program>> {
    // The cache drops what was used longest ago.
    let _ = fs::write(executable.with_file_name("used"), "used");
    Ok(Arc::new(Program::prebuilt(
        executable,
        source.new_folder()?,
    )))
}

/// Another judge sees the whole file or none.
fn keep(program: &Program, place: &Path) -> std::io::Result<()> {
    fs::create_dir_all(place.with_file_name(""))?;
    let draft = place.with_file_name(std::process::id().to_string());
    fs::copy(&program.command[0], &draft)?;
    fs::rename(draft, place)
}

/// Lines that stand under a message.
fn quoted(lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| format!("\n     {line}")).join("")
}

impl Tool {
    /// With the input on standard input, and in its file too if it has one.
    pub fn run(&self, input: &[u8], stdin: Stdin, extras: &Extras) -> Result<Run> {
        let program = Arc::clone(&self.program);
        let solution = Solution::running(&self.source, &BUILDERS[0], &self.problem, program);
        let has_input_file = matches!(self.problem.files(), Some((input, _)) if !input.is_empty());
        let mode = RunMode::open(stdin, has_input_file);
        solution.run_with(&Case::of(input.to_vec()), mode, extras)
    }

    /// Such as "the checker chk.cpp".
    pub fn title(&self) -> String {
        format!("{} {}", self.role, self.source.name)
    }

    /// Whether it ended with an exception that nothing caught, where that has an ordinary status.
    pub fn has_thrown(&self, run: &Run) -> bool {
        let stderr = String::from_utf8_lossy(&run.ending.stderr);
        let exception = self
            .source
            .facts()
            .and_then(|facts| (facts.exception)(&stderr));
        exception.is_some()
    }

    /// The end of its standard error, to stand under a message.
    pub fn last_words(&self, run: &Run) -> String {
        let folder = self.program.folder.path();
        let stderr = self.source.in_own_terms(&run.ending.stderr, folder);
        quoted(printable(stderr.as_bytes()).tail(LINES_QUOTED))
    }
}
