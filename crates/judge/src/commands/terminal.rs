//! What the commands print and ask.

use crate::report;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

/// Prints with colour only where it is wanted.
pub fn print(text: &str) -> Result<()> {
    Ok(anstream::stdout().write_all(text.as_bytes())?)
}

/// Tells the user how things stand, apart from the report.
pub fn remark(text: &str) {
    // The report matters more than a closed standard error.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Whether a person is there, and not a program.
pub fn can_ask() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// The line that the user types. `None` if there is no terminal, or its input has ended.
pub fn ask(question: &str) -> Option<String> {
    if !can_ask() {
        return None;
    }
    eprint!("{question}");
    Some(io::stdin().lines().next()?.ok()?.trim().to_owned())
}

pub fn complain(reason: &str) {
    remark(&say!("error: {reason}", "错误：{reason}"));
}

/// Notes that are no part of the report.
pub fn remark_notes(notes: impl IntoIterator<Item = String>) {
    report::notes(notes).lines().for_each(remark);
}

/// Shows only on a terminal, and leaves no trace.
pub fn progress_bar(length: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}")?;
    // A Chinese console gives two columns to the usual blocks.
    let style = style.progress_chars("=> ");
    Ok(ProgressBar::new(length)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear))
}

/// Shows only on a terminal, until it is dropped.
pub fn spinner(message: String) -> ProgressBar {
    let style = ProgressStyle::default_spinner().tick_chars(r"|/-\ ");
    let bar = ProgressBar::new_spinner()
        .with_style(style)
        .with_message(message)
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(150));
    bar
}

pub fn looking_for_cause() -> ProgressBar {
    spinner(say!("looking for the cause", "正在查找错因"))
}
