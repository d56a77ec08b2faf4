//! Checks that hold for every program. Each program's `tests/` calls them.

mod command_line;
mod forms;
mod properties;
mod readers;

use assert_cmd::Command;
use itertools::{Itertools, iproduct};
use judge::grids::board::Board;
use judge::grids::problems::GridProblem;
use predicates::prelude::*;
use predicates::str::diff;
use std::io::{self, Read, Write};

pub use forms::{Lines, saved_any_way};
pub use properties::holds;
pub use readers::{PlainSolve, solved_by};

/// Defines the tests that every program must pass, given its `Program` and one of its cells.
#[macro_export]
macro_rules! shared_tests {
    ($program:expr, $cell:expr) => {
        #[test]
        fn any_mix_of_forms_gives_the_clean_answer() {
            $program.check_forms();
        }

        #[test]
        fn damage_gives_an_answer_or_an_error_and_the_same_on_both_paths() {
            $program.check_damage();
        }

        #[test]
        fn arguments_name_the_input() {
            $program.check_arguments();
        }

        #[test]
        fn a_full_disk_is_reported_and_a_closed_pipe_is_not() {
            $program.check_failing_output();
        }

        #[test]
        fn endless_input_is_refused() {
            $program.check_endless_input($cell);
        }
    };
}

/// A program under test, as a binary and as a function.
pub struct Program {
    /// What it solves.
    pub problem: &'static GridProblem,
    /// Its binary.
    pub path: &'static str,
    /// Its `solve`.
    pub solve: fn(&mut dyn Read, &mut dyn Write) -> io::Result<()>,
}

impl Program {
    /// The binary, ready for `assert_cmd`.
    pub fn command(&self) -> Command {
        Command::new(self.path)
    }

    /// What `solve` prints, and its error, when no read gives more than `read_size` bytes.
    pub fn solve_in_reads_of(&self, read_size: usize, input: &[u8]) -> (String, Option<String>) {
        let mut output = Vec::new();
        let error = (self.solve)(&mut ShortReads { input, read_size }, &mut output).err();
        (
            String::from_utf8_lossy(&output).into_owned(),
            error.map(|error| error.to_string()),
        )
    }

    /// Asserts that the input gets this answer, whole and a byte at a time.
    #[track_caller]
    pub fn accepts(&self, input: impl AsRef<[u8]>, answer: &str) {
        self.gives(input.as_ref(), answer, None);
    }

    /// Asserts that the input gets exit status 1 and this fault, after printing `printed`.
    #[track_caller]
    pub fn refuses(&self, input: impl AsRef<[u8]>, printed: &str, fault: &str) {
        self.gives(input.as_ref(), printed, Some(fault));
    }

    #[track_caller]
    fn gives(&self, input: &[u8], printed: &str, fault: Option<&str>) {
        let line = fault.map(|fault| format!("{}: stdin: {fault}\n", self.problem.name));
        let run = self.command().write_stdin(input).assert();
        run.stderr(diff(line.unwrap_or_default()))
            .stdout(diff(printed.to_owned()))
            .code(predicate::eq(i32::from(fault.is_some())));
        let expected = (printed.to_owned(), fault.map(str::to_owned));
        assert_eq!(
            self.solve_in_reads_of(1, input),
            expected,
            "{}",
            input.escape_ascii()
        );
    }

    /// Asserts that `solve` answers these boards as the oracle does.
    #[track_caller]
    pub fn agrees_with_oracle(&self, boards: &[Board]) {
        let input = (self.problem.input)(boards);
        let answer = (self.problem.oracle)(boards);
        assert_eq!(
            self.solve_in_reads_of(usize::MAX, input.as_bytes()),
            (answer, None),
            "{input}"
        );
    }
}

/// Every minefield of up to 3 by 4 cells, lying either way.
pub fn every_small_field() -> impl Iterator<Item = Board> {
    iproduct!(1..=4, 1..=4)
        .filter(|&size| size != (4, 4))
        .flat_map(|(rows, columns)| {
            let mine_sets = iproduct!(0..rows, 0..columns).powerset();
            mine_sets.map(move |mines| {
                Board::new(rows, columns, |row, column| mines.contains(&(row, column)))
            })
        })
}

/// The text as UTF-16 after a byte order mark.
pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}"
        .encode_utf16()
        .chain(text.encode_utf16())
        .flat_map(unit)
        .collect()
}

struct ShortReads<'a> {
    input: &'a [u8],
    read_size: usize,
}

impl Read for ShortReads<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.read_size);
        self.input.read(&mut buffer[..length])
    }
}
