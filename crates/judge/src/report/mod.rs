//! Puts results into words. Nothing here runs a solution, and only the commands print.

mod difference;
pub mod failure;
pub mod judges;
pub mod marks;
pub mod text;

use crate::diagnosis::Explanation;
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

/// What to change comes ahead of the compiler's own words.
pub fn compile_error(problem: &Problem, habits: &[Explanation], complaint: &str) -> String {
    const MAX_LINES: usize = 40;
    let complaint = indented(printable(complaint.as_bytes()).take(MAX_LINES));
    let (name, habits) = (problem.name, failure::explanations(habits));
    format!("{name}: {}\n{habits}{complaint}", Verdict::CompileError)
}

/// Remarks on a whole run, a line each.
pub fn notes(notes: impl IntoIterator<Item = String>) -> String {
    notes
        .into_iter()
        .map(|note| format!("note: {}\n", text::escaped(&note)))
        .collect()
}
