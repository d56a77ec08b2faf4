//! Puts results into words. Nothing here runs a solution, and only the commands print.

mod difference;
pub mod failure;
pub mod judges;
pub mod marks;
pub mod text;

use crate::diagnosis::compile_error_cause;
use crate::problems::Problem;
use crate::run::solution::Outcome;
use crate::units::MIB;
use crate::verdict::Verdict;
use itertools::Itertools;
use text::{indented, printable};

/// A case's verdict, name, time and memory.
pub fn case_line(name: &str, width: usize, outcome: &Outcome) -> String {
    let (verdict, cpu) = (outcome.verdict, outcome.cost.cpu.as_millis());
    let memory = outcome.cost.memory as f64 / MIB as f64;
    let name = text::escaped(name);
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
    let cause = compile_error_cause(complaint);
    let complaint = indented(printable(complaint.as_bytes()).take(MAX_LINES));
    let cause = indented(cause.map(|cause| format!("cause: {cause}")));
    format!(
        "{}: {}\n{complaint}{cause}",
        problem.name,
        Verdict::CompileError
    )
}

/// Remarks on a whole run, a line each.
pub fn notes(notes: impl IntoIterator<Item = String>) -> String {
    notes
        .into_iter()
        .map(|note| format!("note: {}\n", text::escaped(&note)))
        .collect()
}

/// "1 case" or "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
