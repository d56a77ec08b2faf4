//! `scripts/bundle`: a program as one file, which is compiled before it is handed out.

use super::options::problem_parser;
use crate::bundle::{self, Form};
use crate::problems::Problem;
use crate::run::build::{Build, build};
use crate::run::source::Source;
use crate::workspace;
use anyhow::{Context, Result, bail};
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The problem
    #[arg(value_parser = problem_parser())]
    program: &'static Problem,
    /// The short submission, which has the plain reader
    #[arg(long)]
    short: bool,
    /// Write to this file; Windows PowerShell's `>` would write UTF-16
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let form = if options.short {
        Form::Short
    } else {
        Form::Whole
    };
    let bundle = bundle::make(&workspace(), options.program, form)?;
    let source = Source::bundled(&bundle)?;
    for judge in options
        .program
        .judges
        .iter()
        .filter(|judge| judge.takes_rust())
    {
        match build(&source, judge)? {
            // An old `RUSTC` may lack the judge's edition, which is no fault of the bundle.
            Build::Refused(reason) if !reason.contains("argument for `--edition`") => {
                bail!("the bundle does not compile for {}:\n{reason}", judge.name)
            }
            _ => {}
        }
    }
    match &options.out {
        Some(path) => {
            fs::write(path, bundle).with_context(|| format!("cannot write {}", path.display()))
        }
        None => Ok(io::stdout().write_all(bundle.as_bytes())?),
    }
}
