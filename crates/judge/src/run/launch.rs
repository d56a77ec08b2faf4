//! Runs a solution on one case, in a scratch folder.

use super::budget::JobKind;
use super::compilers;
use super::confine;
use super::environment::{self, Variables};
use super::job::{self, Company};
use super::reason::Reason;
use super::solution::Solution;
use super::source::Code;
use super::system;
use crate::base::files;
use crate::base::text::contains_any;
use crate::base::units::MIB;
use crate::data::Case;
use crate::judges::Io;
use crate::judges::limits::Limits;
use crate::judges::verdict::Verdict;
use crate::languages::{Halting, Startup};
use crate::problem::Problem;
use anyhow::Result;
use sandbox::{Ending, Job, ProcessLimits};
use std::borrow::Cow;
use std::fs;
use std::path::Path;
use std::time::Duration;

const RERUNS: usize = 2;

/// How many times the time and the memory a checked build gets.
const CHECKED_ALLOWANCE: u32 = 8;

/// With less free than this after a run, its output may have been cut short.
const ROOM_TO_RUN: u64 = MIB / 8;

/// A run that is to be halted gets this long, which is ample for any runtime to start.
const TIME_BEFORE_HALT: Duration = Duration::from_millis(1000);

/// It gets longer to read a large input, at so many bytes, up to so many times as long.
const READ_IN_A_SECOND: f64 = 4e6;
const MOST_BEFORE_HALT: f64 = 3.0;

/// What a run is given.
#[derive(Clone, Copy, PartialEq)]
pub enum RunMode {
    /// Just what the judge gives.
    Real,
    /// The same, but for a short while, after which its runtime is made to say where it is.
    Halted,
    /// A folder to write in and the input in these places, to see what it does.
    Open { stdin: Stdin, has_input_file: bool },
}

impl RunMode {
    pub fn open(stdin: Stdin, has_input_file: bool) -> Self {
        Self::Open {
            stdin,
            has_input_file,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stdin {
    Empty,
    File,
    Pipe,
}

/// What a program gets besides its input, and what is wanted of it besides its output.
#[derive(Default)]
pub struct Extras<'a> {
    pub arguments: &'a [String],
    /// Names and contents, for the folder where it runs.
    pub files: &'a [(&'a str, &'a [u8])],
    pub wanted: &'a [&'a str],
}

/// All that one run left behind.
#[derive(Default)]
pub struct Run {
    pub ending: Ending,
    /// The problem's output file, if it was written.
    pub output_file: Option<Vec<u8>>,
    /// The names of any other files that it wrote.
    pub other_files: Vec<String>,
    /// The contents of the wanted files. One that is missing is empty.
    pub fetched: Vec<Vec<u8>>,
    /// The verdict and its reason, if the run broke a limit or crashed.
    pub abnormal_end: Option<(Verdict, Reason)>,
    /// Whether it, or a run before it, ended only just over its time.
    pub is_near_limit: bool,
}

impl Solution<'_> {
    /// Runs one case in a scratch folder.
    pub fn run(&self, case: &Case, mode: RunMode) -> Result<Run> {
        self.run_with(case, mode, &Extras::default())
    }

    fn environment(&self, temporary: &Path, mode: RunMode) -> Result<Variables> {
        let mut variables = environment::for_solution(temporary);
        environment::set(&mut variables, self.judge.environment);
        environment::set(&mut variables, self.checking.unwrap_or_default());
        if let Some(halting) = self.halting(mode) {
            environment::set(&mut variables, halting.environment);
        }
        match &self.source.code {
            Code::Executable(original) => environment::find_dlls_beside(&mut variables, original),
            Code::Text(language) if cfg!(windows) && language.is_c_or_cpp() => {
                environment::find_dlls_beside(&mut variables, &compilers::of(*language)?.path)
            }
            Code::Text(_) => {}
        }
        Ok(variables)
    }

    fn collect(&self, case: &Case, job: &Job, ending: Ending, extras: &Extras) -> Run {
        let mut output_file = None;
        let mut other_files = Vec::new();
        for path in files::entries(&job.folder).filter(|path| path.is_file()) {
            let name = path.file_name().unwrap_or_default().display().to_string();
            match self.problem.files() {
                Some((_, output)) if name == output => output_file = job.read_back(&path).ok(),
                Some((input, _)) if name == input => {}
                _ if self
                    .problem
                    .files_beside(&case.name)
                    .any(|(given, _)| *given == name) => {}
                _ => other_files.push(name),
            }
        }
        let fetch = |name: &&str| job.read_back(&job.folder.join(name)).unwrap_or_default();
        let abnormal_end = abnormal_end(job, &ending);
        let over = (ending.cost.cpu.as_micros() as u64).saturating_sub(job.limits.cpu_ms * 1000);
        Run {
            is_near_limit: ending.status().is_some() && (1..=job.grace_ms * 1000).contains(&over),
            ending,
            output_file,
            other_files,
            fetched: extras.wanted.iter().map(fetch).collect(),
            abnormal_end,
        }
    }

    /// One that is only just too slow is run again with nothing of ours beside it, and the best of three counts.
    pub fn run_with(&self, case: &Case, mode: RunMode, extras: &Extras) -> Result<Run> {
        let mut best = self.run_once(case, mode, extras, Company::Any)?;
        for _ in 0..RERUNS {
            let is_slow = matches!(best.abnormal_end, Some((_, Reason::Cpu(_))));
            if !(is_slow && best.is_near_limit) {
                break;
            }
            let again = self.run_once(case, mode, extras, Company::None)?;
            if again.ending.cost.cpu < best.ending.cost.cpu {
                best = again;
                best.is_near_limit = true;
            }
        }
        Ok(best)
    }

    fn run_once(
        &self,
        case: &Case,
        mode: RunMode,
        extras: &Extras,
        company: Company,
    ) -> Result<Run> {
        let memory = self.problem.limits_for(&case.name).memory;
        let declares_too_much = Some((Verdict::MemoryLimitExceeded, Reason::Declared(memory)));
        if self.counts_declared_memory() && self.program.declared_memory > memory {
            // It could not even be loaded.
            let mut run = Run {
                abnormal_end: declares_too_much,
                ..Run::default()
            };
            run.ending.cost.memory = self.program.declared_memory;
            return Ok(run);
        }
        let streams = self.source.new_folder()?;
        let mut job = self.job(case, mode, streams.path())?;
        job.command.extend(extras.arguments.iter().map(Into::into));
        let temporary = streams.path().join("tmp");
        fs::create_dir(&temporary)?;
        self.furnish(&job.folder, case, mode, extras)?;
        let variables = self.environment(&temporary, mode)?;
        let stdin = match self.feeding(mode) {
            (Stdin::Empty, _) => Cow::default(),
            _ => self.input(case),
        };
        let launch = job::Launch {
            stdin: &stdin,
            variables,
            budget: &self.source.budget,
            kind: JobKind::Solution,
            company,
        };
        let ending = job::run(&mut job, launch)?;
        streams.ensure_room(ROOM_TO_RUN)?;
        let mut run = self.collect(case, &job, ending, extras);
        let may_be_over_limit = self.counts_declared_memory() && run.abnormal_end.is_some();
        if may_be_over_limit
            && (was_refused_memory(&run.ending) || self.fails_only_for_memory(case, mode, &run)?)
        {
            run.abnormal_end = declares_too_much;
        }
        Ok(run)
    }

    /// `malloc` fails in silence, so that shows only in a run in which it does not fail.
    fn fails_only_for_memory(&self, case: &Case, mode: RunMode, run: &Run) -> Result<bool> {
        let is_error = |run: &Run| matches!(run.abnormal_end, Some((Verdict::RuntimeError, _)));
        let may_ask = contains_any(
            &self.source.text,
            &["malloc", "calloc", "realloc", "nothrow"],
        );
        if !is_error(run) || !may_ask || mode != RunMode::Real {
            return Ok(false);
        }
        let forgiving = Problem {
            forgives_declared_memory: true,
            ..self.problem.clone()
        };
        let freer = self.on(&forgiving);
        // Twice, since a wild pointer may do no harm now and then.
        Ok(!is_error(&freer.run(case, mode)?) && !is_error(&freer.run(case, mode)?))
    }

    fn counts_declared_memory(&self) -> bool {
        let is_exempt = self.checking.is_some() || self.problem.forgives_declared_memory;
        !is_exempt && matches!(self.program.offer, Some(offer) if offer.counts_declared_memory)
    }

    fn halting(&self, mode: RunMode) -> Option<&'static Halting> {
        let halting = self.source.facts()?.halting.as_ref();
        halting.filter(|_| mode == RunMode::Halted)
    }

    /// What standard input is, and whether the input is in its file.
    fn feeding(&self, mode: RunMode) -> (Stdin, bool) {
        match mode {
            RunMode::Open {
                stdin,
                has_input_file,
            } => (stdin, has_input_file),
            _ if self.files().is_some() => (Stdin::Empty, true),
            _ if self.judge.io == Io::Pipe => (Stdin::Pipe, false),
            _ => (Stdin::File, false),
        }
    }

    /// Without CRs where the judge, or the text mode of Windows, takes them out.
    fn input<'c>(&self, case: &'c Case) -> Cow<'c, [u8]> {
        let mut input = Cow::from(&case.input);
        if self.judge.hides_returns && input.contains(&b'\r') {
            input.to_mut().retain(|&byte| byte != b'\r');
        }
        input
    }

    /// Makes the folder that it runs in.
    fn furnish(&self, folder: &Path, case: &Case, mode: RunMode, extras: &Extras) -> Result<()> {
        fs::create_dir(folder)?;
        for (name, bytes) in self.problem.files_beside(&case.name) {
            files::write_scratch(&folder.join(name), bytes)?;
        }
        for (name, bytes) in extras.files {
            files::write_scratch(&folder.join(name), bytes)?;
        }
        if let (Some((input_file, _)), (_, true)) = (self.problem.files(), self.feeding(mode)) {
            fs::write(folder.join(input_file), self.input(case))?;
        }
        if self.judge.folder_is_read_only && !matches!(mode, RunMode::Open { .. }) {
            system::set_read_only(folder)?;
        }
        Ok(())
    }

    fn job(&self, case: &Case, mode: RunMode, streams: &Path) -> Result<Job> {
        let (stdin, has_input_file) = self.feeding(mode);
        // Every file in the folder is held to this, and one may be the input.
        let input_file_size = if has_input_file { case.input.len() } else { 0 };
        let file_size =
            (self.problem.output_limit + 2 * case.answer.len() as u64).max(input_file_size as u64);
        let is_checked = self.checking.is_some();
        let halting = self.halting(mode);
        let factor = if is_checked { CHECKED_ALLOWANCE } else { 1 };
        let Limits { time, memory } = self.limits(case);
        let reading = case.input.len() as f64 / READ_IN_A_SECOND;
        let before_halt = TIME_BEFORE_HALT.mul_f64((1.0 + reading).min(MOST_BEFORE_HALT));
        let cpu_ms = u64::try_from(halting.map_or(time * factor, |_| before_halt).as_millis())?;
        // A run that decides a verdict may end within this, and is then run again.
        let decides = mode == RunMode::Real
            && !is_checked
            && self.source.budget.allowance(JobKind::Solution).is_none();
        let grace_ms = if decides { (cpu_ms / 10).max(100) } else { 0 };
        let facts = self.source.facts();
        let may_be_java = facts.is_none_or(|facts| matches!(facts.start, Startup::Class(_)));
        let readable = [self.program.folder.path(), self.program.command[0].as_ref()];
        Ok(Job {
            due_ms: u64::MAX,
            grace_ms,
            supervisor: None,
            halt: halting.map(|halting| halting.halt),
            streams: streams.to_owned(),
            folder: streams.join("work"),
            piped: stdin == Stdin::Pipe,
            // Catches a sleeper.
            wall_ms: halting.map_or(2 * cpu_ms + 1000, |_| cpu_ms),
            memory: memory * u64::from(factor),
            limits: ProcessLimits {
                address_space: if self.counts_declared_memory() {
                    memory
                } else {
                    u64::MAX
                },
                cpu_ms,
                file_size,
                stack: self.stack(),
                maps_freely: is_checked || may_be_java,
                fixed_addresses: is_checked,
            },
            command: self.program.command.clone(),
            confinement: confine::of(self.source, &self.problem.private, &readable, &[streams])?,
        })
    }

    /// With what the judge adds for the language.
    fn limits(&self, case: &Case) -> Limits {
        let mut limits = self.problem.limits_for(&case.name);
        if let Some(offer) = self.program.offer {
            limits.memory *= offer.memory_factor;
            if !self.problem.is_time_fixed {
                limits.time = limits.time.mul_f64(offer.time_factor);
            }
        }
        limits
    }
}

/// By the words of libstdc++ and of the loader.
fn was_refused_memory(ending: &Ending) -> bool {
    let stderr = String::from_utf8_lossy(&ending.stderr);
    stderr.contains("bad_alloc") || stderr.contains("failed to map segment")
}

fn abnormal_end(job: &Job, ending: &Ending) -> Option<(Verdict, Reason)> {
    use Verdict::{MemoryLimitExceeded, OutputLimitExceeded, RuntimeError, TimeLimitExceeded};
    let cpu = Duration::from_millis(job.limits.cpu_ms);
    if let Some(reason) = Reason::of_unruly(ending.end) {
        return Some((RuntimeError, reason));
    } else if ending.flooded {
        return Some((OutputLimitExceeded, Reason::Output(job.limits.file_size)));
    } else if ending.cost.memory > job.memory {
        return Some((MemoryLimitExceeded, Reason::Memory(job.memory)));
    } else if ending.cost.cpu > cpu {
        return Some((TimeLimitExceeded, Reason::Cpu(cpu)));
    }
    match ending.status() {
        None => Some((
            TimeLimitExceeded,
            Reason::Clock(Duration::from_millis(job.wall_ms)),
        )),
        Some(0) => None,
        Some(status) => {
            let crash = Reason::Crash {
                status,
                stack: job.limits.stack,
            };
            Some((
                RuntimeError,
                sandbox::exit_code(status).map_or(crash, Reason::Exit),
            ))
        }
    }
}
