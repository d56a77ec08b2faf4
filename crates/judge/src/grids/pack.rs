//! Lays cases out as a judge's uploader wants them.

use crate::data::Case;
use crate::judges::{Judge, Upload};
use crate::problems::Problem;
use anyhow::Result;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The bytes of a zip.
pub fn zip(
    problem: &Problem,
    judge: &Judge,
    cases: impl ExactSizeIterator<Item = Case>,
) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8]| -> Result<()> {
        archive.start_file(name, SimpleFileOptions::default())?;
        Ok(archive.write_all(bytes)?)
    };
    let (task, count) = (
        problem.name.rsplit('-').next().unwrap_or_default(),
        cases.len(),
    );
    let mut list = format!("{count}\n");
    for (number, case) in (1..).zip(cases) {
        let (input, answer) = match judge.upload {
            Upload::Flat(extension) => (
                format!("{task}{number}.in"),
                format!("{task}{number}.{extension}"),
            ),
            Upload::WithYaml => (format!("{task}{number}.in"), format!("{task}{number}.out")),
            Upload::WithIni => (format!("Input/{number}.in"), format!("Output/{number}.out")),
        };
        add(&input, &case.input)?;
        add(&answer, &case.answer)?;
        // These add up to 100, unless there are more cases than that.
        let score = (100 * number / count - 100 * (number - 1) / count).max(1);
        let (seconds, kib) = (
            problem.time_limit.as_secs_f64(),
            problem.memory_limit / 1024,
        );
        list += &format!("{number}.in|{number}.out|{seconds}|{score}|{kib}\n");
    }
    match (judge.upload, problem.files) {
        (Upload::WithIni, _) => add("Config.ini", list.as_bytes())?,
        (Upload::WithYaml, Some((input, _))) => {
            add(
                "config.yaml",
                format!("filename: {}\n", input.trim_end_matches(".in")).as_bytes(),
            )?;
        }
        _ => {}
    }
    Ok(archive.finish()?.into_inner())
}
