//! Cases that `stress` found or `data make` made. Neither replaces a file.

use crate::base::{files, interrupt};
use crate::data::{Case, archive};
use crate::grids::generate::spread;
use crate::grids::pack;
use crate::grids::problems::GridProblem;
use crate::judges::Judge;
use anyhow::{Result, bail};
use std::fs;
use std::path::{Path, PathBuf};

fn write(case: &Case, input: &Path) -> Result<()> {
    files::replace(&input.with_extension("ans"), &case.answer)?;
    files::replace(input, &case.input)
}

/// Gives the path of the input. The same case is saved only once.
pub fn save_failure(case: &Case, folder: &Path, seed: u64) -> Result<PathBuf> {
    let fits = |path: &Path, bytes: &[u8]| {
        path.symlink_metadata().is_err() || fs::read(path).is_ok_and(|saved| saved == bytes)
    };
    let mut path = folder.join(format!("seed-{seed}.in"));
    for copy in 2.. {
        if fits(&path, &case.input) && fits(&path.with_extension("ans"), &case.answer) {
            break;
        }
        path.set_file_name(format!("seed-{seed}-{copy}.in"));
    }
    files::make_folder(folder)?;
    write(case, &path).map(|()| path)
}

/// From small to largest, in a folder or in a zip for this judge.
pub fn make(
    problem: &GridProblem,
    judge: &Judge,
    out: &Path,
    count: usize,
    seed: u64,
) -> Result<()> {
    if archive::is_named_zip(out) {
        pack::ensure_count_fits(problem, judge, count)?;
        ensure_free(out)?;
        let inputs = spread(problem, seed, count)?;
        let cases = inputs.iter().map(|boards| problem.case(boards));
        files::make_folder(&out.with_file_name(""))?;
        return files::replace(out, &pack::zip(problem, judge, cases)?);
    }
    let paths = (1..=count).map(|number| out.join(format!("{number}.in")));
    for path in paths.clone() {
        ensure_free(&path)?;
        ensure_free(&path.with_extension("ans"))?;
    }
    let inputs = spread(problem, seed, count)?;
    files::make_folder(out)?;
    for (path, boards) in paths.zip(&inputs) {
        interrupt::check()?;
        write(&problem.case(boards), &path)?;
    }
    Ok(())
}

fn ensure_free(path: &Path) -> Result<()> {
    if path.symlink_metadata().is_ok() {
        let taken = path.display();
        bail!(say!(
            "{taken} exists, so nothing was written; choose another name",
            "{taken} 已经存在，所以什么都没有写。请换一个名字"
        ));
    }
    Ok(())
}
