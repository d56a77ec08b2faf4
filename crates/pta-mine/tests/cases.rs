//! Runs the installed program and `submission.rs` on every `.in` file in `testdata`, and compares
//! what they print with its `.ans` file.

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin;
use predicates::str::diff;
use std::path::{Path, PathBuf};
use std::{env, fs};

#[test]
fn the_installed_program_passes_every_case() {
    passes_every_case(cargo_bin!("pta-mine"));
}

#[test]
fn the_submission_passes_every_case() {
    let name = format!("pta-mine-submission{}", env::consts::EXE_SUFFIX);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut rustc = Command::new(env::var("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["submission.rs", "-o"]).arg(&program);
    rustc.assert().success();
    passes_every_case(&program);
}

fn passes_every_case(program: &Path) {
    for input in inputs() {
        println!("{}", input.display());
        let answer = fs::read_to_string(input.with_extension("ans")).unwrap();
        let run = Command::new(program).pipe_stdin(&input).unwrap().assert();
        run.success().stdout(diff(answer)).stderr("");
    }
}

fn inputs() -> Vec<PathBuf> {
    let files = fs::read_dir("../../testdata/pta-mine").unwrap();
    let mut inputs: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
    inputs.retain(|path| path.extension() == Some("in".as_ref()));
    assert!(!inputs.is_empty());
    inputs
}
