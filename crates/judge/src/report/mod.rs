//! Puts results into words. Nothing here runs a solution, and only the commands print.

mod difference;
pub mod failure;
pub mod judges;
pub mod marks;
pub mod text;

use crate::diagnosis::{Certainty, Explanation};
use crate::judges::Judge;

use crate::run::build::Refusal;
use crate::run::solution::Outcome;
use crate::units::MIB;
use crate::verdict::Verdict;
use itertools::Itertools;
use text::{indented, printable};

/// A case's verdict, name, time and memory.
pub fn case_line(name: &str, width: usize, outcome: &Outcome) -> String {
    let (verdict, cpu) = (outcome.verdict, outcome.cost.cpu.as_millis());
    let memory = outcome.cost.memory as f64 / MIB as f64;
    let name = text::padded(name, width);
    format!("{verdict:3}  {name}  {cpu:4} ms  {memory:5.1} MiB\n")
}

/// How many cases got each verdict.
pub fn tally(verdicts: &[Verdict]) -> String {
    let counts = verdicts.iter().sorted().dedup_with_count();
    counts
        .map(|(count, verdict)| format!("{count} {verdict}"))
        .join(", ")
}

/// What to change comes ahead of the compiler's own words.
pub fn compile_error(
    name: &str,
    judge: &Judge,
    habits: &[Explanation],
    refusal: &Refusal,
) -> String {
    const MAX_LINES: usize = 40;
    let log = printable(refusal.log().as_bytes()).take(MAX_LINES);
    let reason = indented(itertools::chain(
        [text::escaped(&refusal.describe(judge))],
        log,
    ));
    let habits = failure::explanations(habits);
    format!("{name}: {}\n{habits}{reason}", Verdict::CompileError)
}

/// Remarks on a whole run, a line each.
pub fn notes(notes: impl IntoIterator<Item = String>) -> String {
    let notes = notes
        .into_iter()
        .map(|note| Explanation::new(Certainty::Note, note));
    failure::explanations(&notes.collect_vec())
}
