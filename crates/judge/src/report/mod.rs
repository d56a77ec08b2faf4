//! Puts results into words. Nothing here runs a solution, and only the commands print.

pub mod difference;
pub mod judges;
pub mod text;

use crate::MIB;
use crate::problems::Problem;
use crate::run::solution::Outcome;
use crate::verdict::Verdict;
use itertools::Itertools;
use text::{indented, printable};

/// A case's verdict, name, time and memory.
pub fn case_line(name: &str, width: usize, outcome: &Outcome) -> String {
    let (verdict, cpu) = (outcome.verdict, outcome.cost.cpu.as_millis());
    let memory = outcome.cost.memory as f64 / MIB as f64;
    format!("{verdict:3}  {name:width$}  {cpu:4} ms  {memory:5.1} MiB\n")
}

/// How many cases got each verdict.
pub fn tally(verdicts: &[Verdict]) -> String {
    let counts = verdicts.iter().sorted().dedup_with_count();
    counts
        .map(|(count, verdict)| format!("{count} {verdict}"))
        .join(", ")
}

pub fn compile_error(problem: &Problem, complaint: &str) -> String {
    const MAX_LINES: usize = 40;
    let complaint = indented(printable(complaint.as_bytes()).take(MAX_LINES));
    format!("{}: {}\n{complaint}", problem.name, Verdict::CompileError)
}

/// The limit that was broken, the crash, or the first difference.
pub fn verdict_detail(outcome: &Outcome) -> Vec<String> {
    let mut lines = outcome.reason.iter().cloned().collect_vec();
    lines.extend(outcome.difference.iter().flat_map(difference::show));
    if outcome.verdict == Verdict::RuntimeError {
        lines.extend(printable(outcome.stderr.as_bytes()).tail(10));
    }
    lines
}

/// Remarks on a whole run, a line each.
pub fn notes(notes: impl IntoIterator<Item = String>) -> String {
    notes
        .into_iter()
        .map(|note| format!("note: {}\n", text::escaped(&note)))
        .collect()
}
