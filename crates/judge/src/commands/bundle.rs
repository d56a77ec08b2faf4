//! `scripts/bundle`: a program as one file, which is compiled before it is handed out.

use super::options::problem_parser;
use crate::bundle::{self, Form};
use crate::problems::Problem;
use crate::run::build::{Build, build};
use crate::run::source::Source;
use crate::workspace;
use anyhow::{Result, bail};
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Options {
    /// The problem
    #[arg(value_parser = problem_parser())]
    program: &'static Problem,
    /// The short submission, which has the plain reader
    #[arg(long)]
    short: bool,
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
    Ok(io::stdout().write_all(bundle.as_bytes())?)
}
