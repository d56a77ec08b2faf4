//! The bundles beside plain C, an empty program and `dd`.

use crate::meter::{Bench, Sizes, Solvers, finish};
use crate::row::Row;
use crate::waiting;
use anyhow::Result;
use itertools::Itertools;
use judge::grids::problems::{NOIP_MINE, PTA_MINE, XMU_GOMOKU};
use maintainers::rustc;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

/// Ten times the input may take this much longer: ten times, and a fifth more for noise.
const LINEAR: f64 = 12.0;

/// Builds everything, checks every output against the oracle, and prints the table.
pub fn print() -> Result<()> {
    finish(Command::new("valgrind").arg("--version"))?;
    let bench = Bench::new()?;
    let [noip, pta, gomoku] =
        [&NOIP_MINE, &PTA_MINE, &XMU_GOMOKU].map(|problem| bench.compile(problem));
    let noip = noip?;
    let pta = pta?;
    let gomoku = gomoku?;

    let out = &mut io::stdout();
    write!(out, "{}", finish(Command::new(rustc()?).arg("--version"))?)?;
    writeln!(
        out,
        "\n| Work | Measure | Ours | Plain C | Target |\n|---|---|---|---|---|"
    )?;
    bench.over_start_up(&noip, 1.5)?;
    bench.over_start_up(&gomoku, 1.45)?;
    bench.per_cell(&pta)?;
    bench.over_copying(&pta)?;
    bench.small_fields(&pta)?;
    bench.growth(
        "`noip-mine`, 10,000×1000",
        &noip,
        &[(1000, 1000)],
        &[(10_000, 1000)],
    )?;
    bench.growth(
        "`pta-mine`, 50 MB",
        &pta,
        &[(99, 99); 505],
        &[(99, 99); 5050],
    )?;
    bench.growth(
        "`xmu-gomoku`, 1000 boards",
        &gomoku,
        &[(100, 100); 100],
        &[(100, 100); 1000],
    )?;
    bench.short("100×100", &noip, &[(100, 100)])?;
    bench.short("100 fields of 99×99", &pta, &[(99, 99); 100])?;
    bench.short("100×100", &gomoku, &[(100, 100)])?;
    waiting::measure()?;
    Ok(writeln!(out, "\nEvery output agrees with the oracle.")?)
}

/// The rows of the table.
impl Bench {
    fn over_start_up(&self, solvers: &Solvers, at_most: f64) -> Result<()> {
        let Solvers {
            problem,
            whole,
            plain_c,
            ..
        } = solvers;
        let input = self.checked_input(problem, &[(100, 100)], &[whole, plain_c], &[])?;
        let empty = self.compile_rust("empty", "fn main() {}")?;
        let start_up = self.instructions(&empty, &input)?;
        let row = Row {
            work: &format!("`{}`, 100×100", problem.name),
            measure: "instructions, over an empty Rust program's",
            unit: "×",
            ours: self.instructions(whole, &input)? / start_up,
            plain_c: Some(self.instructions(plain_c, &input)? / start_up),
            at_most,
        };
        row.print()
    }

    fn per_cell(&self, solvers: &Solvers) -> Result<()> {
        let [our_start_up, c_start_up] =
            self.instructions_of_both(solvers, &solvers.whole, &[], &[])?;
        let cells = 100.0 * 99.0 * 99.0;
        for (work, edits) in [
            ("`pta-mine`, 100 fields of 99×99", &[][..]),
            ("the same with CRLF", &[("\n", "\r\n")]),
            ("the same with `.` for safe", &[("^", ".")]),
        ] {
            let [ours, plain_c] =
                self.instructions_of_both(solvers, &solvers.whole, &[(99, 99); 100], edits)?;
            let row = Row {
                work,
                measure: "instructions per cell, start-up left out",
                unit: "",
                ours: (ours - our_start_up) / cells,
                plain_c: Some((plain_c - c_start_up) / cells),
                at_most: 3.9,
            };
            row.print()?;
        }
        Ok(())
    }

    fn over_copying(
        &self,
        Solvers {
            problem,
            whole,
            plain_c,
            ..
        }: &Solvers,
    ) -> Result<()> {
        let input = self.checked_input(problem, &[(99, 99); 5050], &[whole, plain_c], &[])?;
        let mut dd = Command::new("dd");
        dd.arg("bs=64k");
        let commands = [Command::new(whole), Command::new(plain_c), dd];
        let [ours, plain_c, copy] = self.cpu_seconds(commands.map(|command| (command, &*input)))?;
        let row = Row {
            work: "`pta-mine`, 50 MB of such fields, file to file",
            measure: "CPU time, over `dd bs=64k`",
            unit: "×",
            ours: ours / copy,
            plain_c: Some(plain_c / copy),
            at_most: 1.75,
        };
        row.print()
    }

    fn small_fields(&self, solvers: &Solvers) -> Result<()> {
        let mut rng = fastrand::Rng::with_seed(1);
        let sizes = (0..200_000).map(|_| (rng.usize(1..=6), rng.usize(1..=6)));
        let work = "`pta-mine`, 200,000 fields up to 6×6";
        self.over_plain_c(work, solvers, &solvers.whole, &sizes.collect_vec(), 0.45)
    }

    fn short(&self, work: &str, solvers: &Solvers, sizes: Sizes) -> Result<()> {
        let work = format!("`{}/submission.rs`, {work}", solvers.problem.name);
        self.over_plain_c(&work, solvers, &solvers.short, sizes, 2.0)
    }

    fn over_plain_c(
        &self,
        work: &str,
        solvers: &Solvers,
        ours: &Path,
        sizes: Sizes,
        at_most: f64,
    ) -> Result<()> {
        let [ours, plain_c] = self.instructions_of_both(solvers, ours, sizes, &[])?;
        let row = Row {
            work,
            measure: "instructions, over plain C's",
            unit: "×",
            ours: ours / plain_c,
            plain_c: Some(1.0),
            at_most,
        };
        row.print()
    }

    /// Some of these sizes are past the statement's limit, and so past the C solution's arrays.
    fn growth(&self, work: &str, solvers: &Solvers, tenth: Sizes, full: Sizes) -> Result<()> {
        let Solvers { problem, whole, .. } = solvers;
        let tenth = self.checked_input(problem, tenth, &[whole], &[])?;
        let full = self.checked_input(problem, full, &[whole], &[])?;
        let [tenth, full] =
            self.cpu_seconds([&*tenth, &*full].map(|input| (Command::new(whole), input)))?;
        let row = Row {
            work,
            measure: "CPU time, over a tenth of the input",
            unit: "×",
            ours: full / tenth,
            plain_c: None,
            at_most: LINEAR,
        };
        row.print()
    }
}
