//! Connects a solution to its argument, streams and exit status.

use crate::error::InputError;
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Stdout, Write};
use std::{env, process};

/// Room for all the answers to one read of the input.
const OUTPUT_BUFFER: usize = 1 << 18;

/// Reads the input and writes the answer.
pub type Solve = fn(&mut dyn Read, &mut dyn Write) -> io::Result<()>;

/// Solves the file that the argument names, or standard input.
pub fn run(name: &str, help: &str, solve: Solve) {
    if env::args_os().len() > 2 {
        fail(name, "expected at most one argument; try --help");
    }
    let path = env::args_os().nth(1).unwrap_or_else(|| "-".into());
    let result = if path == "--help" || path == "-h" {
        writeln!(io::stdout(), "usage: {} [FILE | -]\n{}", name, help)
    } else if path == "-" {
        solve_to_stdout(solve, &mut io::stdin())
    } else {
        match File::open(&path) {
            Ok(mut file) => solve_to_stdout(solve, &mut file),
            Err(cause) => Err(InputError::Unreadable(cause).into()),
        }
    };
    let source = if path == "-" { "stdin".into() } else { path };
    finish(name, result, &source.to_string_lossy(), "stdout");
}

fn solve_to_stdout(solve: Solve, source: &mut dyn Read) -> io::Result<()> {
    let buffer = RefCell::new(BufWriter::with_capacity(OUTPUT_BUFFER, io::stdout()));
    let output = Output(&buffer);
    let solved = solve(&mut Input { source, output }, &mut Output(&buffer));
    Output(&buffer).flush().and(solved)
}

/// A handle on the buffered output, which the solution and the input share.
struct Output<'a>(&'a RefCell<BufWriter<Stdout>>);

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

/// Prints the answers so far before it waits for more input, since someone may be typing.
struct Input<'a> {
    source: &'a mut dyn Read,
    output: Output<'a>,
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // What cannot be printed stays buffered, so a later write reports it as the output's fault.
        let _ = self.output.flush();
        self.source.read(buffer)
    }
}

/// Reports an error under the name of the file at fault. A closed pipe is no error.
pub(crate) fn finish(name: &str, result: io::Result<()>, source: &str, sink: &str) {
    if let Err(error) = result {
        let file = match error.kind() {
            ErrorKind::BrokenPipe => return,
            ErrorKind::InvalidData => source,
            _ => sink,
        };
        fail(name, &format!("{}: {}", file, error));
    }
}

fn fail(name: &str, message: &str) -> ! {
    let one_line = message.replace(char::is_control, "?");
    let _ = writeln!(io::stderr(), "{}: {}", name, one_line);
    process::exit(1)
}
