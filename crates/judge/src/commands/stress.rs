//! `scripts/stress`: random inputs against the oracle, and the smallest one that fails.

use super::options::{self, Rules, problem_parser};
use super::{Status, print};
use crate::board::Board;
use crate::data::Case;
use crate::problems::Problem;
use crate::report::{self, text::indented, text::printable};
use crate::run::build::Build;
use crate::run::solution::{Outcome, Solution};
use crate::run::{panel, system};
use crate::search::{BoardTree, DEFAULT_CASES, inputs};
use crate::verdict::Verdict;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;
use proptest::strategy::ValueTree;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

/// Shrinking is bounded in runs and not in seconds, so that a seed repeats it exactly.
const SHRINK_RUNS: u32 = 1200;
/// How many of those runs a timeout counts as.
const TIMEOUT_COST: u32 = 150;

#[derive(clap::Args)]
pub struct Options {
    /// The problem
    #[arg(value_parser = problem_parser())]
    program: &'static Problem,
    /// Your own solution: Rust, C, C++, Java, Python, Pascal or an executable [default: ours]
    source: Option<PathBuf>,
    /// Repeat an earlier run [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    /// Where to save a failing case [default: stress-failures/PROGRAM]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
}

struct Failure {
    boards: Vec<Board>,
    case: Case,
    outcome: Outcome,
}

pub fn run(options: &Options) -> Result<Status> {
    let problem = options.program;
    let judges = options.rules.judges(problem)?;
    let source = options::source(problem, options.source.as_deref())?;
    let seed = options.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let mut terms = options.rules.terms(problem);
    terms.time_limit.get_or_insert(DEFAULT_TIME_LIMIT);
    let bar = ProgressBar::new(options.cases.into()).with_finish(ProgressFinish::AndClear);
    bar.set_style(ProgressStyle::with_template(
        "{wide_bar} {pos}/{len} {msg}",
    )?);
    let numbered = || {
        (1..=options.cases)
            .zip(inputs(problem, seed))
            .inspect(|&(number, _)| bar.set_position(number.into()))
    };

    let hearings = panel::hear(&source, &judges, terms, || {
        numbered().map(|(_, boards)| Ok(Case::of(problem, &boards)))
    })?;
    let notes = report::notes(report::judges::notes(problem, &hearings));
    let solution = match &hearings[0].build {
        Build::Ready(solution) => solution,
        Build::Refused(complaint) => {
            print(&(report::compile_error(problem, complaint) + &notes))?;
            return Ok(Status::Failed);
        }
    };
    let accepted = hearings[0]
        .outcomes
        .iter()
        .filter(|outcome| outcome.verdict == Verdict::Accepted);
    for (number, boards) in numbered().skip(accepted.count()) {
        if let Some(failure) = attempt(solution, boards)? {
            bar.set_message("shrinking");
            let failure = shrink(failure, solution)?;
            bar.finish_and_clear();
            show(problem, &failure, number, seed)?;
            print(&notes)?;
            save(options, &failure.case, seed)?;
            return Ok(Status::Failed);
        }
    }
    bar.finish_and_clear();
    let (name, cases, verdict) = (problem.name, options.cases, Verdict::Accepted);
    print(&format!(
        "{notes}{name}: {cases} {verdict} with seed {seed}\n"
    ))?;
    Ok(Status::Passed)
}

fn attempt(solution: &Solution, boards: Vec<Board>) -> Result<Option<Failure>> {
    let case = Case::of(solution.terms.problem, &boards);
    let outcome = solution.judge(&case)?;
    Ok((outcome.verdict != Verdict::Accepted).then_some(Failure {
        boards,
        case,
        outcome,
    }))
}

fn shrink(mut smallest: Failure, solution: &Solution) -> Result<Failure> {
    let mut tree = BoardTree::new(smallest.boards.clone());
    let (mut has_candidate, mut runs) = (tree.simplify(), 0);
    while has_candidate && runs < SHRINK_RUNS {
        let failure = attempt(solution, tree.current())?;
        let verdict = failure.as_ref().map(|failure| failure.outcome.verdict);
        runs += if verdict == Some(Verdict::TimeLimitExceeded) {
            TIMEOUT_COST
        } else {
            1
        };
        has_candidate = if failure.is_some() {
            tree.simplify()
        } else {
            tree.complicate()
        };
        smallest = failure.unwrap_or(smallest);
    }
    Ok(smallest)
}

fn show(
    problem: &Problem,
    Failure {
        boards,
        case,
        outcome,
    }: &Failure,
    number: u32,
    seed: u64,
) -> Result<()> {
    const MAX_LINES: usize = 110;
    print(&format!(
        "{}: {} on case {number} with seed {seed}\n",
        problem.name, outcome.verdict
    ))?;
    print(&indented(report::verdict_detail(outcome)))?;
    let section = |title: &str, text: &[u8]| {
        let mut lines = printable(text).take(MAX_LINES + 1).collect_vec();
        if lines.is_empty() {
            lines.push("(nothing)".to_owned());
        } else if lines.len() > MAX_LINES {
            lines[MAX_LINES] = "...".to_owned();
        }
        print(&format!("{title}:\n{}", indented(lines)))
    };
    section("shrunk input", &case.input)?;
    for board in boards.iter().filter(|board| board.point.is_some()) {
        let picture = board.draw(" ", |row, column| match board.cells[row][column] {
            _ if board.point == Some((row, column)) => 'X',
            true => 'O',
            false => '.',
        });
        section("board (O is a stone, X the move)", picture.as_bytes())?;
    }
    section("expected", &case.answer)?;
    section("actual", &outcome.output)
}

/// Writes the pair without replacing a different one, and prints the command that replays it.
fn save(options: &Options, case: &Case, seed: u64) -> Result<()> {
    let problem = options.program;
    let folder = options
        .out
        .clone()
        .unwrap_or(Path::new("stress-failures").join(problem.name));
    let mut path = folder.join(format!("seed-{seed}.in"));
    for copy in 2.. {
        if fs::read(&path).ok().is_none_or(|saved| saved == case.input) {
            break;
        }
        path.set_file_name(format!("seed-{seed}-{copy}.in"));
    }
    fs::create_dir_all(&folder)
        .and_then(|()| fs::write(path.with_extension("ans"), &case.answer))
        .and_then(|()| fs::write(&path, &case.input))
        .with_context(|| format!("cannot save the case in {}", folder.display()))?;

    let quoted = |path: &Path| system::quote(&path.to_string_lossy());
    let mut replay = vec![problem.name.to_owned()];
    replay.extend(options.source.as_deref().map(quoted));
    replay.push(format!("--data {}", quoted(&folder)));
    replay.extend(options.rules.arguments());
    print(&format!("saved {} and its .ans\n", path.display()))?;
    print(&format!("replay: scripts/judge {}\n", replay.join(" ")))
}
