//! `scripts/judge`: a verdict for every case in a folder.

use crate::cases::{self, Case};
use crate::interrupt;
use crate::problems::{self, MIB, PROBLEMS, Problem};
use crate::submission::{Rules, Submission};
use crate::verdict::Verdict;
use anyhow::Result;
use itertools::Itertools;
use std::io::Write;
use std::path::PathBuf;

/// The command line.
#[derive(clap::Args)]
pub struct Options {
    /// The problem [default: all of them]
    #[arg(value_parser = problems::parser())]
    program: Option<&'static Problem>,
    /// Your own solution: .rs, .c, .cpp, .java, .py, .pas or an executable [default: ours]
    source: Option<PathBuf>,
    /// A folder of .in files, each with an .ans or .out beside it [default: our cases]
    #[arg(long, value_name = "DIR", requires = "program")]
    data: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
}

/// Tells whether every case was accepted.
pub fn run(options: &Options) -> Result<bool> {
    interrupt::catch()?;
    let mut all_accepted = true;
    for problem in options
        .program
        .map_or(PROBLEMS.to_vec(), |problem| vec![problem])
    {
        let folder = options
            .data
            .clone()
            .unwrap_or_else(|| cases::testdata(problem.name));
        all_accepted &= judge(problem, &cases::load(&folder)?, options)?;
    }
    Ok(all_accepted)
}

fn judge(problem: &'static Problem, cases: &[Case], options: &Options) -> Result<bool> {
    let out = &mut anstream::stdout();
    let source = options.source.as_deref();
    let submission = match Submission::new(problem, source, &options.rules, problem.time_limit)? {
        Ok(submission) => submission,
        Err(complaint) => return report_compile_error(problem, &complaint),
    };
    let width = cases
        .iter()
        .map(|case| case.name.chars().count())
        .max()
        .unwrap_or(0);
    let mut verdicts = Vec::new();
    for case in cases {
        let outcome = submission.run(&case.input, &case.answer)?;
        let (verdict, name, cpu) = (outcome.verdict, &case.name, outcome.usage.cpu.as_millis());
        let memory = outcome.usage.memory as f64 / MIB as f64;
        writeln!(
            out,
            "{verdict:3}  {name:width$}  {cpu:4} ms  {memory:5.1} MiB"
        )?;
        write!(out, "{}", indented(outcome.detail.lines()))?;
        verdicts.push(verdict);
    }
    let counts = verdicts.iter().sorted().dedup_with_count();
    let summary = counts
        .map(|(count, verdict)| format!("{count} {verdict}"))
        .join(", ");
    writeln!(out, "{}: {summary}", problem.name)?;
    Ok(verdicts.iter().all(|&verdict| verdict == Verdict::Accepted))
}

/// Prints the CE, and gives the result of a run that did not pass.
pub(crate) fn report_compile_error(problem: &Problem, complaint: &str) -> Result<bool> {
    let (verdict, complaint) = (Verdict::CompileError, indented(complaint.lines()));
    write!(
        anstream::stdout(),
        "{}: {verdict}\n{complaint}",
        problem.name
    )?;
    Ok(false)
}

pub(crate) fn indented<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines
        .map(|line| {
            if line.is_empty() {
                "\n".to_owned()
            } else {
                format!("     {line}\n")
            }
        })
        .collect()
}
