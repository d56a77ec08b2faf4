//! The checks that need an oracle or a generator, for every program. The plain `.in`/`.ans` tests
//! are in each program's own crate.

// Only what is submitted has to compile on rustc 1.41.
#![allow(clippy::incompatible_msrv)]

use assert_cmd::Command;
use std::error::Error;
use std::io::{self, Read, Write};

/// Defines `PROGRAM` and `submission` for one problem, and the tests that hold for any.
macro_rules! program {
    ($name:literal, $main:literal) => {
        // Calling `solve` directly is quick, and lets a test choose where each read ends.
        #[allow(dead_code)]
        #[path = $main]
        mod installed;

        static PROGRAM: std::sync::LazyLock<maintainers::testing::Program> =
            std::sync::LazyLock::new(|| maintainers::testing::Program {
                problem: judge::grids::problems::named($name).expect("it is listed in PROBLEMS"),
                path: env!(concat!("CARGO_BIN_EXE_", $name, "-installed")),
                solve: installed::solve,
            });

        const SUBMISSION: maintainers::testing::PlainSolve = |input, output| {
            crate::run(
                env!(concat!("CARGO_BIN_EXE_", $name, "-short")),
                input,
                output,
            )
        };

        maintainers::shared_tests!(PROGRAM, PROGRAM.problem.format.filled);

        #[test]
        fn the_submission_and_the_installed_program_agree_on_legal_input() {
            PROGRAM.check_plain_reader(SUBMISSION);
        }

        #[test]
        fn the_submission_reads_utf16() {
            crate::check_utf16(&PROGRAM, SUBMISSION);
        }

        #[test]
        fn the_submission_refuses_one_side_of_0() {
            for size in ["4000000000 0\n", "0 3\n", "2 0\n0 0\n"] {
                let refusal = maintainers::testing::solved_by(SUBMISSION, size.as_bytes());
                assert_eq!(refusal.unwrap_err(), "only one of the two sides is 0");
            }
        }

        #[test]
        fn an_interrupted_read_is_tried_again() {
            PROGRAM.check_interrupted_reads();
        }
    };
}

mod noip_mine;
mod pta_mine;
mod xmu_gomoku;

/// Runs a submission. A refusal is status 1, and its message is the error.
fn run(path: &str, input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Box<dyn Error>> {
    let mut bytes = Vec::new();
    io::copy(input, &mut bytes)?;
    let ended = Command::new(path).write_stdin(bytes).output()?;
    output.write_all(&ended.stdout)?;
    if ended.status.success() {
        return Ok(());
    }
    let message = String::from_utf8(ended.stderr)?;
    assert_eq!(ended.status.code(), Some(1), "{message}");
    Err(message.split('"').nth(1).unwrap_or(&message).into())
}

fn check_utf16(
    program: &maintainers::testing::Program,
    submission: maintainers::testing::PlainSolve,
) {
    use maintainers::testing::{solved_by, utf16};
    for boards in judge::grids::generate::inputs(program.problem, 1).take(20) {
        let input = (program.problem.input)(&boards).replace('\n', "\r\n");
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let answer = solved_by(submission, &utf16(&input, unit));
            assert_eq!(answer, Ok((program.problem.oracle)(&boards)), "{input}");
        }
    }
}
