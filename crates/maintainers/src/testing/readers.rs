//! The plain reader beside the checking one, and sources that do not give all at once.

use super::{Program, holds};
use proptest::prelude::*;
use proptest::sample::select;
use std::error::Error;
use std::io::{self, ErrorKind, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// The `solve` of a program's `short.rs`.
pub type PlainSolve = fn(&mut dyn Read, &mut dyn Write) -> Result<(), Box<dyn Error>>;

/// What a submission prints, or else its message.
pub fn solved_by(solve: PlainSolve, mut input: &[u8]) -> Result<String, String> {
    let mut output = Vec::new();
    solve(&mut input, &mut output).map_err(|error| error.to_string())?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}

impl Program {
    /// Both readers give the oracle's answer to a legal input, however its blanks were saved, and
    /// the plain one refuses an input that ends early.
    pub fn check_plain_reader(&self, plain: PlainSolve) {
        let start = select(vec!["", "\u{feff}", "\n "]);
        let line_end = select(vec!["\n", "\r\n", " \n", "\t\r\n\r\n"]);
        let end = select(vec!["", "\x1a", "\n\n"]);
        let strategy = ((self.problem.strategy)(), start, line_end, end);
        holds(300, strategy, |(boards, start, line_end, end)| {
            let clean = (self.problem.input)(&boards);
            let answer = (self.problem.oracle)(&boards);
            let input = format!("{start}{}{end}", clean.replace('\n', line_end).trim_end());
            let checked = self.solve_in_reads_of(usize::MAX, input.as_bytes());
            prop_assert_eq!(checked, (answer.clone(), None));
            prop_assert_eq!(solved_by(plain, input.as_bytes()), Ok(answer));
            Ok(())
        });
        holds(10, (self.problem.strategy)(), |boards| {
            let clean = (self.problem.input)(&boards);
            let header = clean.lines().next().unwrap();
            for early_end in ["", header.split(' ').next().unwrap(), header] {
                let message = solved_by(plain, early_end.as_bytes());
                prop_assert_eq!(message, Err("the input ends early".to_owned()));
            }
            Ok(())
        });
    }

    /// A read that a signal interrupts loses nothing.
    pub fn check_interrupted_reads(&self) {
        let case = self.any_case();
        let mut output = Vec::new();
        let mut source = Interrupting {
            input: &case.input,
            was_interrupted: false,
        };
        (self.solve)(&mut source, &mut output).unwrap();
        assert_eq!(output, case.answer);
    }

    /// Types each input into the binary, and gets its answer while standard input is still open.
    pub fn check_dialogue(&self, turns: &[(&str, &str)]) {
        let mut command = Command::new(self.path);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, printed) = mpsc::channel();
        let screen = io::BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || {
            screen
                .bytes()
                .try_for_each(|byte| sender.send(byte.unwrap()))
        });
        // Only a program that never answers waits this long.
        let next_byte = |_| {
            printed
                .recv_timeout(Duration::from_secs(60))
                .expect("no answer came")
        };
        for (input, answer) in turns {
            child
                .stdin
                .as_ref()
                .unwrap()
                .write_all(input.as_bytes())
                .unwrap();
            let shown: Vec<u8> = (0..answer.len()).map(next_byte).collect();
            assert_eq!(String::from_utf8_lossy(&shown), *answer);
        }
        assert!(child.wait().unwrap().success());
    }
}

/// Fails before every byte.
struct Interrupting<'a> {
    input: &'a [u8],
    was_interrupted: bool,
}

impl Read for Interrupting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.was_interrupted = !self.was_interrupted;
        if self.was_interrupted {
            return Err(ErrorKind::Interrupted.into());
        }
        self.input.read(&mut buffer[..1])
    }
}
