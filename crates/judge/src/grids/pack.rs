//! Lays cases out as a judge's uploader wants them.

use crate::base::units::MIB;
use crate::data::Case;
use crate::grids::problems::GridProblem;
use crate::judges::{Judge, Upload};
use anyhow::Result;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use std::io::Write;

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
    let site = judge.title();
    let name = problem.name;
    require!(
        count <= most,
        "{site} takes at most {most} cases of {name}; lower --count",
        "{site}最多接受 {most} 个 {name} 的测试点，请把 --count 改小"
    );
    Ok(())
}

fn add_file(archive: &mut ZipArchiveWriter<Vec<u8>>, name: &str, bytes: &[u8]) -> Result<()> {
    // The earliest that a zip can have, so that a seed gives the same bytes again.
    const START_OF_1980: i64 = 315_532_800;
    let (mut entry, counter) = archive
        .new_file(name)
        .compression_method(CompressionMethod::DEFLATE)
        .last_modified(UtcDateTime::from_unix(START_OF_1980))
        .unix_permissions(0o644)
        .start()?;
    let mut writer = counter.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
    writer.write_all(bytes)?;
    let (encoder, counted) = writer.finish()?;
    encoder.finish()?;
    entry.finish(counted)?;
    Ok(())
}

/// The bytes of a zip.
pub fn zip(
    problem: &GridProblem,
    judge: &Judge,
    cases: impl ExactSizeIterator<Item = Case>,
) -> Result<Vec<u8>> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    let mut add = |name: &str, bytes: &[u8]| add_file(&mut archive, name, bytes);
    let task = problem.name.rsplit('-').next().unwrap_or_default();
    let count = cases.len();
    for (number, case) in (1..).zip(cases) {
        let (input, answer, extension) = match judge.upload {
            Upload::Flat(extension) => (task, task, extension),
            Upload::WithCaseLimits | Upload::WithYaml => (task, task, "out"),
            Upload::WithIni => ("Input/", "Output/", "out"),
        };
        add(&format!("{input}{number}.in"), &case.input)?;
        add(&format!("{answer}{number}.{extension}"), &case.answer)?;
    }

    let ms = problem.time_limit.as_millis();
    let seconds = problem.time_limit.as_secs_f64();
    let kib = problem.memory_limit / 1024;
    let mib = problem.memory_limit / MIB;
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
            if let Some((input, _)) = problem.files {
                settings += &format!("filename: {}\n", input.trim_end_matches(".in"));
            }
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
    Ok(archive.finish()?)
}
