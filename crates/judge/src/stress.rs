//! `scripts/stress`: random inputs against the oracle, and the smallest one that fails.

use crate::board::Board;
use crate::difference::printable;
use crate::interrupt;
use crate::judging::{indented, report_compile_error};
use crate::problems::{self, Problem};
use crate::shrink::BoardTree;
use crate::submission::{Outcome, Rules, Submission};
use crate::verdict::Verdict;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, iter};

/// Enough for the generators to reach every hard case.
pub const DEFAULT_CASES: u32 = 300;
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

/// Shrinking is bounded in runs and not in seconds, so that a seed repeats it exactly.
const SHRINK_RUNS: u32 = 1200;
/// How many of those runs a timeout counts as.
const TIMEOUT_COST: u32 = 150;

/// The command line.
#[derive(clap::Args)]
pub struct Options {
    /// The problem
    #[arg(value_parser = problems::parser())]
    program: &'static Problem,
    /// Your own solution: .rs, .c, .cpp, .java, .py, .pas or an executable [default: ours]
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
    input: String,
    answer: String,
    outcome: Outcome,
}

/// The endless series of inputs that a seed stands for.
pub fn inputs(problem: &Problem, seed: u64) -> impl Iterator<Item = Vec<Board>> + use<> {
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let mut runner = TestRunner::new_with_rng(Config::default(), rng);
    let strategy = (problem.strategy)();
    iter::repeat_with(move || {
        strategy
            .new_tree(&mut runner)
            .expect("no filter rejects")
            .current()
    })
}

/// Tells whether every input got the oracle's answer.
pub fn run(options: &Options) -> Result<bool> {
    interrupt::catch()?;
    let (problem, source) = (options.program, options.source.as_deref());
    let submission = match Submission::new(problem, source, &options.rules, DEFAULT_TIME_LIMIT)? {
        Ok(submission) => submission,
        Err(complaint) => return report_compile_error(problem, &complaint),
    };
    let attempt = |boards: Vec<Board>| -> Result<Option<Failure>> {
        let (input, answer) = ((problem.input)(&boards), (problem.oracle)(&boards));
        let outcome = submission.run(input.as_bytes(), answer.as_bytes())?;
        let failed = outcome.verdict != Verdict::Accepted;
        Ok(failed.then_some(Failure {
            boards,
            input,
            answer,
            outcome,
        }))
    };

    let seed = options.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let bar = ProgressBar::new(options.cases.into()).with_finish(ProgressFinish::AndClear);
    bar.set_style(ProgressStyle::with_template(
        "{wide_bar} {pos}/{len} {msg}",
    )?);
    for (number, boards) in (1..=options.cases).zip(inputs(problem, seed)) {
        if let Some(failure) = attempt(boards)? {
            bar.set_message("shrinking");
            let failure = shrink(failure, attempt)?;
            bar.finish_and_clear();
            show(problem, &failure, number, seed)?;
            save(options, &failure, seed)?;
            return Ok(false);
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    let (name, cases, verdict) = (problem.name, options.cases, Verdict::Accepted);
    writeln!(
        anstream::stdout(),
        "{name}: {cases} {verdict} with seed {seed}"
    )?;
    Ok(true)
}

fn shrink(
    mut smallest: Failure,
    attempt: impl Fn(Vec<Board>) -> Result<Option<Failure>>,
) -> Result<Failure> {
    let mut tree = BoardTree::new(smallest.boards.clone());
    let (mut has_candidate, mut runs) = (tree.simplify(), 0);
    while has_candidate && runs < SHRINK_RUNS {
        let failure = attempt(tree.current())?;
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
        input,
        answer,
        outcome,
    }: &Failure,
    number: u32,
    seed: u64,
) -> Result<()> {
    const MAX_LINES: usize = 110;
    let out = &mut anstream::stdout();
    writeln!(
        out,
        "{}: {} on case {number} with seed {seed}",
        problem.name, outcome.verdict
    )?;
    write!(out, "{}", indented(outcome.detail.lines()))?;
    let mut section = |title: &str, text: &[u8]| {
        let mut lines = printable(text);
        if lines.is_empty() {
            lines.push("(nothing)".to_owned());
        } else if lines.len() > MAX_LINES {
            lines.truncate(MAX_LINES);
            lines.push("...".to_owned());
        }
        write!(
            out,
            "{title}:\n{}",
            indented(lines.iter().map(String::as_str))
        )
    };
    section("shrunk input", input.as_bytes())?;
    for board in boards.iter().filter(|board| board.point.is_some()) {
        let picture = board.draw(" ", |row, column| match board.cells[row][column] {
            _ if board.point == Some((row, column)) => 'X',
            true => 'O',
            false => '.',
        });
        section("board (O is a stone, X the move)", picture.as_bytes())?;
    }
    section("expected", answer.as_bytes())?;
    Ok(section("actual", &outcome.output)?)
}

/// Writes the pair without replacing a different one, and prints the command that replays it.
fn save(options: &Options, Failure { input, answer, .. }: &Failure, seed: u64) -> Result<()> {
    let problem = options.program;
    let folder = options
        .out
        .clone()
        .unwrap_or(Path::new("stress-failures").join(problem.name));
    let mut path = folder.join(format!("seed-{seed}.in"));
    for copy in 2.. {
        if fs::read(&path)
            .ok()
            .is_none_or(|saved| saved == input.as_bytes())
        {
            break;
        }
        path.set_file_name(format!("seed-{seed}-{copy}.in"));
    }
    fs::create_dir_all(&folder)
        .and_then(|()| fs::write(path.with_extension("ans"), answer))
        .and_then(|()| fs::write(&path, input))
        .with_context(|| format!("cannot save the case in {}", folder.display()))?;

    let quoted = |path: &Path| shlex::try_quote(&path.to_string_lossy()).map(String::from);
    let mut replay = vec![problem.name.to_owned()];
    replay.extend(options.source.as_deref().map(quoted).transpose()?);
    replay.push(format!("--data {}", quoted(&folder)?));
    replay.extend(options.rules.lenient.then(|| "--lenient".to_owned()));
    replay.extend(
        options
            .rules
            .time_limit
            .map(|ms| format!("--time-limit {ms}")),
    );
    let out = &mut anstream::stdout();
    writeln!(out, "saved {} and its .ans", path.display())?;
    Ok(writeln!(out, "replay: scripts/judge {}", replay.join(" "))?)
}
