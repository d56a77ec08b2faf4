//! A solution that is ready to run, and the verdict on one run of it.

use crate::cases::read;
use crate::compare::Comparison;
use crate::difference::printable;
use crate::language::{Built, LANGUAGES, RUST};
use crate::problems::{MIB, Problem};
use crate::supervisor::{Job, Usage};
use crate::verdict::Verdict;
use crate::{bundle, interrupt, workspace};
use anyhow::{Result, ensure};
use itertools::Itertools;
use nix::sys::signal::Signal;
use std::ffi::OsString;
use std::fs;
use std::os::unix::{fs::PermissionsExt, process::ExitStatusExt};
use std::path::{self, Path};
use std::process::ExitStatus;
use std::time::Duration;
use tempfile::{TempDir, tempdir};

/// What the user may change about a problem's rules.
#[derive(clap::Args)]
pub struct Rules {
    /// Ignore whitespace at the ends of lines and of the file, whatever the judge does
    #[arg(long)]
    pub lenient: bool,
    /// CPU time allowed for each case, in milliseconds
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    pub time_limit: Option<u32>,
}

pub struct Submission {
    problem: &'static Problem,
    command: Vec<OsString>,
    comparison: Comparison,
    time_limit: Duration,
    _build_folder: TempDir,
}

pub struct Outcome {
    pub verdict: Verdict,
    /// Why the verdict is not AC.
    pub detail: String,
    pub output: Vec<u8>,
    pub usage: Usage,
}

impl Submission {
    /// Builds `source`, or else our bundle. The inner error is the reason for a CE.
    pub fn new(
        problem: &'static Problem,
        source: Option<&Path>,
        rules: &Rules,
        default_time_limit: Duration,
    ) -> Result<Result<Self, String>> {
        let folder = tempdir()?;
        let built = match source {
            Some(path) => build(problem, path, folder.path()),
            None => {
                let bundle = bundle::make(&workspace(), problem, bundle::Form::Whole)?;
                RUST.build(problem, "main", bundle.as_bytes(), folder.path())
            }
        };
        interrupt::check()?;
        let chosen_time_limit = rules.time_limit.map(|ms| Duration::from_millis(ms.into()));
        Ok(built?.map(|command| Self {
            problem,
            command,
            comparison: if rules.lenient {
                Comparison::Lenient
            } else {
                problem.comparison
            },
            time_limit: chosen_time_limit.unwrap_or(default_time_limit),
            _build_folder: folder,
        }))
    }

    /// Runs one case in a scratch folder.
    pub fn run(&self, input: &[u8], answer: &[u8]) -> Result<Outcome> {
        let scratch = tempdir()?;
        let job = Job {
            command: self.command.clone(),
            folder: scratch.path().join("work"),
            stdin: scratch.path().join("stdin"),
            stdout: scratch.path().join("stdout"),
            stderr: scratch.path().join("stderr"),
            cpu_limit: self.time_limit,
            // Catches a sleeper, and still lets a busy machine finish an honest run.
            wall_limit: 2 * self.time_limit + Duration::from_secs(1),
            memory_limit: self.problem.memory_limit,
            output_limit: 16 * MIB + 2 * answer.len() as u64,
        };
        fs::create_dir(&job.folder)?;
        fs::write(&job.stdin, input)?;
        if let Some((input_file, _)) = self.problem.files {
            fs::write(job.folder.join(input_file), input)?;
        }
        let usage = job.run()?;
        let written = self
            .problem
            .files
            .map(|(_, output_file)| job.folder.join(output_file));
        let output = read(
            written
                .as_ref()
                .filter(|file| file.is_file())
                .unwrap_or(&job.stdout),
        )?;
        let (verdict, detail) = match abnormal_end(&job, &usage, &output)? {
            Some(failure) => failure,
            None => self.comparison.check(answer, &output),
        };
        Ok(Outcome {
            verdict,
            detail,
            output,
            usage,
        })
    }
}

/// The verdict on a run that broke a limit or crashed.
fn abnormal_end(job: &Job, usage: &Usage, output: &[u8]) -> Result<Option<(Verdict, String)>> {
    let status = usage.status.map(ExitStatus::from_raw);
    let filled_a_file = status.and_then(|status| status.signal()) == Some(Signal::SIGXFSZ as i32);
    Ok(Some(match status {
        _ if job.flooded() || filled_a_file || output.len() as u64 > job.output_limit => (
            Verdict::OutputLimitExceeded,
            format!("over {} MiB of output", job.output_limit / MIB),
        ),
        _ if usage.memory > job.memory_limit => (
            Verdict::MemoryLimitExceeded,
            format!("over {} MiB of memory", job.memory_limit / MIB),
        ),
        _ if usage.cpu > job.cpu_limit => (
            Verdict::TimeLimitExceeded,
            format!("over {:?} of CPU time", job.cpu_limit),
        ),
        None => (
            Verdict::TimeLimitExceeded,
            format!("still running after {:?}", job.wall_limit),
        ),
        Some(status) if !status.success() => {
            let last_lines = printable(&read(&job.stderr)?).into_iter().tail(10);
            (
                Verdict::RuntimeError,
                [status.to_string()]
                    .into_iter()
                    .chain(last_lines)
                    .join("\n"),
            )
        }
        Some(_) => return Ok(None),
    }))
}

fn build(problem: &Problem, path: &Path, folder: &Path) -> Result<Built> {
    let source = read(path)?;
    let extension = path.extension().unwrap_or_default();
    let Some(language) = LANGUAGES
        .iter()
        .find(|row| extension.eq_ignore_ascii_case(row.extension))
    else {
        ensure!(
            path.metadata()?.permissions().mode() & 0o111 != 0,
            "{} is not executable, and its name ends in none of .{}",
            path.display(),
            LANGUAGES.iter().map(|row| row.extension).join(", ."),
        );
        return Ok(Ok(vec![path::absolute(path)?.into()]));
    };
    if let Some(limit) = problem.source_limit.filter(|&limit| source.len() > limit) {
        let size = source.len();
        return Ok(Err(format!(
            "the source is {size} bytes, over the judge's {} KB",
            limit / 1024
        )));
    }
    let name = if language.extension == "java" {
        java_class(&source)?
    } else {
        "main".to_owned()
    };
    language.build(problem, &name, &source, folder)
}

/// Java wants a file named after its public class, which judges call `Main`.
fn java_class(source: &[u8]) -> Result<String> {
    let public_class = regex::Regex::new(r"(?m)^[ \t]*public\s+(?:final\s+)?class\s+(\w+)")?;
    let source = String::from_utf8_lossy(source);
    Ok(public_class
        .captures(&source)
        .map_or("Main".to_owned(), |class| class[1].to_owned()))
}
