//! Lays cases out as a judge's uploader wants them.

use crate::base::units::MIB;
use crate::data::Case;
use crate::grids::problems::GridProblem;
use crate::judges::{Judge, Upload};
use anyhow::{Result, ensure};
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const FULL_SCORE: usize = 100;
/// Hydro refuses more cases, or time limits that add up to more.
const HYDRO_CASES: usize = 100;
const HYDRO_MS: u128 = 60_000;

/// It is an error if the site would refuse so many cases, or could not give each a score.
pub fn ensure_count_fits(problem: &GridProblem, judge: &Judge, count: usize) -> Result<()> {
    let most = match judge.upload {
        Upload::WithYaml => HYDRO_CASES.min((HYDRO_MS / problem.time_limit.as_millis()) as usize),
        Upload::WithIni => FULL_SCORE,
        Upload::Flat(_) | Upload::WithCaseLimits => return Ok(()),
    };
    let (site, name) = (judge.title(), problem.name);
    ensure!(
        count <= most,
        say!(
            "{site} takes at most {most} cases of {name}; lower --count",
            "{site}最多接受 {most} 个 {name} 的测试点，请把 --count 改小"
        )
    );
    Ok(())
}

/// The bytes of a zip.
pub fn zip(
    problem: &GridProblem,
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
    for (number, case) in (1..).zip(cases) {
        let (input, answer) = match judge.upload {
            Upload::Flat(extension) => (
                format!("{task}{number}.in"),
                format!("{task}{number}.{extension}"),
            ),
            Upload::WithCaseLimits | Upload::WithYaml => {
                (format!("{task}{number}.in"), format!("{task}{number}.out"))
            }
            Upload::WithIni => (format!("Input/{number}.in"), format!("Output/{number}.out")),
        };
        add(&input, &case.input)?;
        add(&answer, &case.answer)?;
    }

    let (ms, seconds) = (
        problem.time_limit.as_millis(),
        problem.time_limit.as_secs_f64(),
    );
    let (kib, mib) = (problem.memory_limit / 1024, problem.memory_limit / MIB);
    let for_each_case = |line: &dyn Fn(usize) -> String| (1..=count).map(line).collect::<String>();
    match judge.upload {
        Upload::Flat(_) => {}
        Upload::WithCaseLimits => {
            let limits = for_each_case(&|number| {
                format!("{task}{number}.in:\n  timeLimit: {ms}\n  memoryLimit: {kib}\n")
            });
            add("config.yml", limits.as_bytes())?;
        }
        Upload::WithYaml => {
            let mut settings = format!("time: {ms}ms\nmemory: {mib}m\n");
            settings.extend(
                problem
                    .files
                    .map(|(input, _)| format!("filename: {}\n", input.trim_end_matches(".in"))),
            );
            add("config.yaml", settings.as_bytes())?;
        }
        Upload::WithIni => {
            let list = for_each_case(&|number| {
                let score = FULL_SCORE * number / count - FULL_SCORE * (number - 1) / count;
                format!("{number}.in|{number}.out|{seconds}|{score}|{kib}\n")
            });
            add("Config.ini", format!("{count}\n{list}").as_bytes())?;
        }
    }
    Ok(archive.finish()?.into_inner())
}
