//! Asks a pupil who has no data to paste a sample.

use super::terminal::{print, remark, remark_notes};
use super::{Status, prepare_next_time};
use crate::base::words::phrase;
use crate::base::{files, interrupt, text};
use crate::marking::{Detail, Marker};
use crate::plan::{Choices, Draft, NamedProblem};
use crate::report;
use crate::report::assessment::Context;
use anyhow::{Context as _, Result};
use std::fs;
use std::io::{self, Read};

pub enum Pasted {
    Nothing,
    Input(Vec<u8>),
    /// It now lies beside the source.
    Case,
}

/// An input that was pasted without its output is used again, until its file is deleted.
pub fn ask(named: &NamedProblem) -> Result<Pasted> {
    let key = if cfg!(windows) {
        phrase("Ctrl-Z and Enter", " Ctrl-Z 再按回车")
    } else {
        phrase("Ctrl-D", " Ctrl-D")
    };
    let name = &named.name;
    let path = named.folder().join(format!("{}_sample1.in", named.name));
    let shown = path.display();
    let answer_path = path.with_extension("ans");
    let input = if path.exists() {
        remark(&say!(
            "The input is that in {shown}. To try another, change or delete that file.",
            "输入用的是上次存下的 {shown}。想换一组，就修改或删掉这个文件。"
        ));
        fs::read(&path).with_context(|| files::cannot_read(&shown))?
    } else {
        paste(&say!(
            "No cases were found for {name}. Paste a sample's input, and then press {key} on a line of its own:",
            "没有找到 {name} 的测试数据。请粘贴样例输入，然后另起一行，按{key}："
        ))?
    };
    let answer = paste(&say!(
        "Paste its output in the same way. To see only what your program prints, just press {key}:",
        "再用同样的方法粘贴样例输出。只想看看程序输出什么的话，直接按{key}："
    ))?;
    if input.is_empty() && answer.is_empty() {
        return Ok(Pasted::Nothing);
    }
    files::replace(&path, &input)?;
    if answer.is_empty() {
        return Ok(Pasted::Input(input));
    }
    if answer_path.exists() {
        remark_notes([files::keep_aside(&answer_path)?]);
    }
    files::replace(&answer_path, &answer)?;
    remark(&say!(
        "The sample is kept as {shown} and its .ans, for the next call.",
        "样例已存为 {shown} 和同名的 .ans，下次会直接使用。"
    ));
    Ok(Pasted::Case)
}

fn paste(request: &str) -> Result<Vec<u8>> {
    remark(request);
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    interrupt::check()?;
    Ok(as_typed(&text::decode(&bytes)).into())
}

/// Without what a web page adds: other kinds of blank, invisible marks, and empty lines at the end.
fn as_typed(pasted: &str) -> String {
    let is_blank =
        |character: char| "\u{a0}\u{2002}\u{2003}\u{2009}\u{202f}\u{3000}".contains(character);
    let is_invisible = |character: char| "\u{200b}\u{feff}\u{1a}".contains(character);
    let plain = pasted.replace(is_blank, " ").replace(is_invisible, "");
    let lines = plain.trim_end().lines();
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Shows what the solution prints, with no verdict on that.
pub fn try_out(named: &NamedProblem, choices: &Choices, input: Vec<u8>) -> Result<Status> {
    let problem = Draft::without_data(named, choices)?.problem;
    let source = named.read_source()?;
    let marker = Marker {
        problem: &problem,
        knowledge: None,
        checks: &[],
        detail: Detail::InFull,
        patience: None,
    };
    let (result, run) = marker.try_out(&source, input)?;
    print(&match &run {
        Some(run) => report::example::unjudged(run),
        None => report::assessment::ending(&result, &Context::default()),
    })?;
    prepare_next_time(&source);
    Ok(Status::passed_if(
        run.is_some_and(|run| run.reason.is_none()),
    ))
}
