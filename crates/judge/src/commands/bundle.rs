//! `scripts/bundle`: a program as one file, which is compiled before it is handed out.

use super::options::problem_parser;
use crate::bundle::{self, Form};
use crate::checkout;
use crate::files;
use crate::grids::problems::GridProblem;
use crate::languages::Language;
use crate::run::build::{Build, build};
use crate::run::source::Source;
use crate::words::phrase;
use anyhow::{Result, bail};
use itertools::Itertools;
use std::io::{self, Write};
use std::path::PathBuf;
use walkdir::{DirEntry, WalkDir};

#[derive(clap::Args)]
pub struct Options {
    /// The problem
    #[arg(value_parser = problem_parser())]
    program: &'static GridProblem,
    /// The short submission, which has the plain reader
    #[arg(long)]
    short: bool,
    /// Write to this file; Windows PowerShell's `>` would write UTF-16
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let root = checkout::needed_for("bundle")?;
    let form = if options.short {
        Form::Short
    } else {
        Form::Whole
    };
    let bundle = bundle::make(&root, options.program, form)?;
    let source = Source::written("bundle.rs", Language::Rust, &bundle)?;
    for judge in options
        .program
        .judges
        .iter()
        .filter(|judge| judge.takes_rust())
    {
        if let Build::Refused(reason) = build(&source, &options.program.description(), judge)? {
            bail!(
                "the bundle does not compile for {}:\n{}\n{}",
                judge.name,
                reason.describe(judge),
                reason.log()
            )
        }
    }
    let Some(path) = &options.out else {
        return Ok(io::stdout().write_all(bundle.as_bytes())?);
    };
    let kind = files::FileKind {
        name: phrase("a Rust source", " Rust 源文件"),
        extension: Some("rs"),
        is_one: |bytes| bytes.starts_with(b"//! "),
    };
    let folders =
        ["grid-core", options.program.name].map(|name| root.join("crates").join(name).join("src"));
    let inputs = folders.iter().flat_map(WalkDir::new).flatten();
    files::ensure_replaceable(path, &kind, &inputs.map(DirEntry::into_path).collect_vec())?;
    files::replace(path, bundle.as_bytes())
}
