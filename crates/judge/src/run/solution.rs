//! A solution that is ready to run under one judge, and the verdict on one run of it.

use super::budget::Work;
use super::build::{self, Build, Program, Recipe};
use super::compilers;
use super::environment::{self, Variables};
use super::job::{Ending, Job};
use super::reason::Reason;
use super::source::Source;
use super::system::{self, Cost, ProcessLimits};
use crate::data::Case;
use crate::judges::{Comparison, Difference, Io, Judge};
use crate::languages::{Language, Start};
use crate::terms::Terms;
use crate::text;
use crate::units::MIB;
use crate::verdict::Verdict;
use anyhow::{Result, bail};
use std::borrow::Cow;
use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

/// How many times the time and the memory a checked build gets.
const CHECKED_ALLOWANCE: u32 = 8;

/// With less free than this after a run, its output may have been cut short.
const ROOM_TO_RUN: u64 = MIB / 8;

/// A run that is to be halted gets this long, which is ample for any runtime to start.
const TIME_BEFORE_HALT: Duration = Duration::from_millis(1000);

pub type Environment = &'static [(&'static str, &'static str)];

pub struct Solution<'a> {
    pub source: &'a Source,
    pub judge: &'static Judge,
    pub terms: &'a Terms,
    pub program: Program,
    /// The environment of a checked build. Having one also gives it more time and memory.
    checking: Option<Environment>,
}

/// What a run is given.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// Just what the judge gives.
    Real,
    /// The same, but for a short while, after which its runtime is made to say where it is.
    Halted,
    /// A folder to write in and the input in these places, to see what it does.
    Open { stdin: Stdin, has_input_file: bool },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stdin {
    Empty,
    File,
    Pipe,
}

/// All that one run left behind.
#[derive(Default)]
pub struct Run {
    pub ending: Ending,
    /// The problem's output file, if it was written.
    pub output_file: Option<Vec<u8>>,
    /// The names of any other files that it wrote.
    pub other_files: Vec<String>,
    /// The verdict and its reason, if the run broke a limit or crashed.
    pub abnormal_end: Option<(Verdict, Reason)>,
}

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub cost: Cost,
    /// Why the output was not compared.
    pub reason: Option<Reason>,
    pub difference: Option<Difference>,
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Whether it was seen to read standard input.
    pub read_stdin: bool,
    /// Whether it was still there when it was stopped.
    pub was_killed: bool,
    /// Whether it ended by itself, with status 0.
    pub ended_normally: bool,
    /// Whether all that is wrong is an empty last line, which the real judge may accept.
    pub only_last_line_differs: bool,
}

impl Outcome {
    /// Whether it ran into a limit, so that running it again is slow and shows little.
    pub fn was_stopped(&self) -> bool {
        matches!(
            self.verdict,
            Verdict::TimeLimitExceeded | Verdict::OutputLimitExceeded
        )
    }

    pub fn is_right_in_substance(&self) -> bool {
        self.verdict == Verdict::Accepted || self.only_last_line_differs
    }
}

impl<'a> Solution<'a> {
    pub fn build(
        source: &'a Source,
        judge: &'static Judge,
        terms: &'a Terms,
    ) -> Result<Build<Self>> {
        build::build(source, terms, judge)?.try_map(|program| {
            let solution = Self {
                source,
                judge,
                terms,
                program,
                checking: None,
            };
            solution.with_stack()
        })
    }

    /// The same source under the same judge, built with more flags.
    pub fn checked(&self, flags: &str, environment: Environment) -> Result<Build<Self>> {
        self.checked_in_place(self.source, flags, environment)
    }

    /// As `checked`, but of another source in the same language.
    pub fn checked_in_place<'b>(
        &self,
        source: &'b Source,
        flags: &str,
        environment: Environment,
    ) -> Result<Build<Solution<'b>>>
    where
        'a: 'b,
    {
        let recipe = Recipe {
            source,
            terms: self.terms,
            judge: self.judge,
            offer: self.program.offer.expect("only a source is built again"),
            standard: self.program.standard,
        };
        recipe.build_with(flags)?.try_map(|program| {
            let solution = Solution {
                source,
                judge: self.judge,
                terms: self.terms,
                program,
                checking: Some(environment),
            };
            solution.with_stack()
        })
    }

    fn with_stack(mut self) -> Result<Self> {
        if self
            .source
            .language()
            .is_none_or(|language| language.facts().start == Start::Executable)
        {
            let (
                stack,
                Program {
                    command, folder, ..
                },
            ) = (self.stack(), &mut self.program);
            command[0] = system::with_stack(command[0].as_ref(), folder.path(), stack)?.into();
        }
        Ok(self)
    }

    fn stack(&self) -> u64 {
        self.judge.stack.unwrap_or(self.terms.allowance.memory)
    }

    /// The names of the input and the output, if this judge uses files.
    pub fn files(&self) -> Option<(&str, &str)> {
        self.terms.files_on(self.judge)
    }

    /// The same program, for a look at it under these other terms.
    pub fn under(self, terms: &'a Terms) -> Self {
        Self { terms, ..self }
    }

    /// Runs one case and judges it.
    pub fn judge(&self, case: &Case) -> Result<Outcome> {
        self.outcome_of(case, self.run(case, Setting::Real)?)
    }

    pub fn outcome_of(&self, case: &Case, run: Run) -> Result<Outcome> {
        let Run {
            ending,
            output_file,
            mut abnormal_end,
            ..
        } = run;
        let ended_normally = abnormal_end.is_none();
        let output = match (self.judge.io, self.files()) {
            (Io::Files { without_output }, Some((_, name))) => output_file.unwrap_or_else(|| {
                abnormal_end.get_or_insert((without_output, Reason::NoOutputFile(name.to_owned())));
                Vec::new()
            }),
            _ => ending.stdout,
        };
        let has_text_mode = self
            .source
            .language()
            .is_none_or(|language| language.facts().has_text_mode);
        let output = if has_text_mode {
            system::as_on_linux(output)
        } else {
            output
        };
        let (verdict, reason, difference) = if let Some((verdict, reason)) = abnormal_end {
            (verdict, Some(reason), None)
        } else if let Some(difference) = self.compare(&case.answer, &output) {
            (difference.verdict, None, Some(difference))
        } else {
            (Verdict::Accepted, None, None)
        };
        if verdict == Verdict::RuntimeError {
            self.ensure_language_runs()?;
        }
        let only_last_line_differs = verdict == Verdict::PresentationError
            && self.terms.last_line_note.is_some()
            && output
                .strip_suffix(b"\n")
                .is_some_and(|shorter| self.compare(&case.answer, shorter).is_none());
        Ok(Outcome {
            verdict,
            cost: ending.cost,
            reason,
            difference,
            output,
            stderr: ending.stderr,
            read_stdin: ending.read_stdin,
            was_killed: ending.status.is_none(),
            ended_normally,
            only_last_line_differs,
        })
    }

    /// A crash is the solution's only if an empty program runs.
    fn ensure_language_runs(&self) -> Result<()> {
        static RUNNING: Mutex<Vec<Language>> = Mutex::new(Vec::new());
        let mut running = RUNNING.lock().expect("no holder panics");
        let Some(language) = self.source.language().filter(|new| !running.contains(new)) else {
            return Ok(());
        };
        let source = self.source.variant(language.facts().empty_program)?;
        if let Build::Ready(empty) = Solution::build(&source, self.judge, self.terms)?
            && let run = empty.run(&Case::default(), Setting::Real)?
            && let Some((Verdict::RuntimeError, reason)) = run.abnormal_end
        {
            let printed =
                text::decode([run.ending.stdout, run.ending.stderr].concat().trim_ascii());
            bail!(say!(
                "even an empty {language} program fails here ({reason}): {printed}",
                "在这台电脑上，连空的 {language} 程序都运行不了（{reason}）：{printed}"
            ));
        }
        running.push(language);
        Ok(())
    }

    /// `None` if the output is accepted.
    pub fn compare(&self, answer: &[u8], output: &[u8]) -> Option<Difference> {
        let difference = self.judge.comparison.check(answer, output)?;
        if self.terms.lenient {
            Comparison::LENIENT.check(answer, output)
        } else {
            Some(difference)
        }
    }

    /// Runs one case in a scratch folder.
    pub fn run(&self, case: &Case, setting: Setting) -> Result<Run> {
        self.run_with(case, setting, None)
    }

    /// The same, with an argument on its command line.
    pub fn run_with(&self, case: &Case, setting: Setting, argument: Option<String>) -> Result<Run> {
        let memory = self.terms.allowance_for(&case.name).memory;
        let counts_declared = self.checking.is_none()
            && self
                .program
                .offer
                .is_some_and(|offer| offer.counts_declared_memory);
        let declares_too_much = Some((Verdict::MemoryLimitExceeded, Reason::Declared(memory)));
        if counts_declared && self.program.declared_memory > memory {
            // It could not even be loaded.
            return Ok(Run {
                abnormal_end: declares_too_much,
                ..Run::default()
            });
        }
        let streams = self.source.new_folder()?;
        let [folder, temporary] = ["work", "tmp"].map(|name| streams.path().join(name));
        fs::create_dir(&folder)?;
        fs::create_dir(&temporary)?;
        let (stdin, has_input_file) = match setting {
            Setting::Open {
                stdin,
                has_input_file,
            } => (stdin, has_input_file),
            _ if self.files().is_some() => (Stdin::Empty, true),
            _ if self.judge.io == Io::Pipe => (Stdin::Pipe, false),
            _ => (Stdin::File, false),
        };
        if let Some((input_file, _)) = self.terms.files().filter(|_| has_input_file) {
            fs::write(folder.join(input_file), &case.input)?;
        }
        if self.judge.folder_is_read_only && !matches!(setting, Setting::Open { .. }) {
            system::set_read_only(&folder)?;
        }
        let input = match stdin {
            Stdin::Empty => Cow::Borrowed(&[][..]),
            _ if self.judge.io == Io::Pipe && case.input.contains(&b'\r') => case
                .input
                .iter()
                .copied()
                .filter(|&byte| byte != b'\r')
                .collect(),
            _ => Cow::Borrowed(&case.input[..]),
        };
        // Every file in the folder is held to this, and one may be the input.
        let input_file_size = if has_input_file { case.input.len() } else { 0 };
        let file_size =
            (self.terms.output_limit + 2 * case.answer.len() as u64).max(input_file_size as u64);
        let is_checked = self.checking.is_some();
        let allowance = if is_checked { CHECKED_ALLOWANCE } else { 1 };
        let halting = self
            .source
            .language()
            .and_then(|language| language.facts().halting.as_ref())
            .filter(|_| setting == Setting::Halted);
        let time = if halting.is_some() {
            TIME_BEFORE_HALT
        } else {
            self.time_limit(case) * allowance
        };
        let cpu_ms = u64::try_from(time.as_millis())?;
        let mut job = Job {
            due_ms: u64::MAX,
            halt: halting.map(|halting| halting.halt),
            streams: streams.path().to_owned(),
            folder,
            scratch: self.source.scratch.path().to_owned(),
            piped: stdin == Stdin::Pipe,
            // Catches a sleeper.
            wall_ms: if halting.is_some() {
                cpu_ms
            } else {
                2 * cpu_ms + 1000
            },
            memory: memory * u64::from(allowance),
            limits: ProcessLimits {
                address_space: if counts_declared { memory } else { u64::MAX },
                cpu_ms,
                file_size,
                stack: self.stack(),
                maps_freely: is_checked
                    || self
                        .source
                        .language()
                        .is_none_or(|language| matches!(language.facts().start, Start::Class(_))),
                fixed_addresses: is_checked,
            },
            command: self
                .program
                .command
                .iter()
                .cloned()
                .chain(argument.map(Into::into))
                .collect(),
        };
        let mut variables = self.environment(&temporary)?;
        environment::set(
            &mut variables,
            halting.map_or(&[], |halting| halting.environment),
        );
        let ending = job.run(&input, variables, &self.source.budget, Work::Solution)?;
        streams.ensure_room(ROOM_TO_RUN)?;
        let mut run = self.collect(&job, ending);
        // The words of libstdc++ and of the loader.
        let was_refused_memory = || {
            ["bad_alloc", "failed to map segment"]
                .iter()
                .any(|words| text::decode(&run.ending.stderr).contains(words))
        };
        if counts_declared && run.abnormal_end.is_some() && was_refused_memory() {
            run.abnormal_end = declares_too_much;
        }
        Ok(run)
    }

    fn time_limit(&self, case: &Case) -> Duration {
        let offer = self.program.offer.filter(|_| !self.terms.is_time_fixed);
        self.terms.allowance_for(&case.name).time * offer.map_or(1, |offer| offer.time_factor)
    }

    fn environment(&self, temporary: &Path) -> Result<Variables> {
        let mut variables = environment::for_solution(temporary);
        environment::set(&mut variables, self.judge.environment);
        environment::set(&mut variables, self.checking.unwrap_or_default());
        if let Some(original) = self.source.executable() {
            environment::find_dlls_beside(&mut variables, original);
        } else if let Some(language) = self
            .source
            .language()
            .filter(|language| cfg!(windows) && language.is_c_or_cpp())
        {
            environment::find_dlls_beside(&mut variables, &compilers::of(language)?.path);
        }
        Ok(variables)
    }

    fn collect(&self, job: &Job, ending: Ending) -> Run {
        let (mut output_file, mut other_files) = (None, Vec::new());
        for entry in fs::read_dir(&job.folder).into_iter().flatten().flatten() {
            let name = entry.file_name().display().to_string();
            match self.terms.files() {
                _ if !entry.path().is_file() => {}
                Some((_, output)) if name == output => {
                    output_file = job.read_back(&entry.path()).ok()
                }
                Some((input, _)) if name == input => {}
                _ => other_files.push(name),
            }
        }
        other_files.sort();
        let abnormal_end = abnormal_end(job, &ending);
        Run {
            ending,
            output_file,
            other_files,
            abnormal_end,
        }
    }
}

fn abnormal_end(job: &Job, ending: &Ending) -> Option<(Verdict, Reason)> {
    let [cpu, wall] = [job.limits.cpu_ms, job.wall_ms].map(Duration::from_millis);
    Some(match ending.status {
        _ if ending.flooded => (
            Verdict::OutputLimitExceeded,
            Reason::Output(job.limits.file_size),
        ),
        _ if ending.cost.memory > job.memory => {
            (Verdict::MemoryLimitExceeded, Reason::Memory(job.memory))
        }
        _ if ending.cost.cpu > cpu => (Verdict::TimeLimitExceeded, Reason::Cpu(cpu)),
        None => (Verdict::TimeLimitExceeded, Reason::Clock(wall)),
        Some(0) => return None,
        Some(status) => (
            Verdict::RuntimeError,
            match system::exit_code(status) {
                Some(code) => Reason::Exit(code),
                None => Reason::Crash {
                    status,
                    stack: job.limits.stack,
                },
            },
        ),
    })
}
