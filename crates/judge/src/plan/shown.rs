//! What a report is to say of a problem's settings.

use super::contest_file::CONTEST_FILE;
use super::resolve::{GivenLimits, Origin, Settings};
use crate::base::units::MIB;
use crate::base::words::all_of;
use crate::packages::Data;
use crate::problem::Problem;
use crate::problem::checking::Method;
use crate::problem::description::{CheckedBy, Limit, LimitOrigin};
use crate::problem::scoring::Scoring;
use itertools::Itertools;
use std::path::{self, Path};

/// Gives the problem its notes, and all of its `description` but for the check.
pub fn describe(settings: &Settings, data: Data, problem: &mut Problem) {
    let package = data.package;
    let pairs = problem.cases.pairs().iter();
    let limits: Vec<GivenLimits> = pairs.map(|pair| settings.cases[pair.listed].1).collect();

    let times = limits.iter().map(|limits| limits.time);
    let seconds = times
        .clone()
        .map(|time| time.value.as_millis() as f64 / 1000.0);
    let origin = origin_of(
        times.map(|time| time.origin),
        "--time-limit",
        &package.time_origin,
    );
    problem.description.time = Limit::over(seconds, origin);

    let sizes = limits.iter().map(|limits| limits.memory);
    let megabytes = sizes
        .clone()
        .map(|size| (size.value * 100 / MIB) as f64 / 100.0);
    let origin = origin_of(
        sizes.map(|size| size.origin),
        "--memory-limit",
        &package.memory_origin,
    );
    problem.description.memory = Limit::over(megabytes, origin);

    let place = match path::absolute(&data.path) {
        Ok(here) if data.path == Path::new(".") => here,
        _ => data.path,
    };
    problem.description.place = place.display().to_string();
    problem.description.left_out = data.left_out;

    let mut notes = package.notes;
    if let (Scoring::Unknown, Some(reason)) = (&problem.scoring, &package.unscored) {
        notes.push(say!(
            "no score is given, since {reason}; in a contest, `subtasks` in contest.yaml says how to score",
            "不给出分数，因为{reason}。评比赛时，可以在 contest.yaml 里用 `subtasks` 指定怎么计分。"
        ));
    }
    problem.notes.splice(..0, notes);
}

/// Of one limit, from its origin in each case.
fn origin_of(
    origins: impl Iterator<Item = Origin>,
    option: &str,
    package_file: &str,
) -> LimitOrigin {
    let origins = origins.sorted().dedup().collect_vec();
    let files = origins.iter().filter_map(|origin| match origin {
        Origin::ContestFile => Some(CONTEST_FILE),
        Origin::Package => Some(package_file),
        Origin::Option | Origin::Default => None,
    });
    match origins[..] {
        [Origin::Option] => LimitOrigin::Option(option.to_owned()),
        [Origin::Default] => LimitOrigin::Default,
        [.., Origin::Default] => LimitOrigin::FileOrDefault(all_of(files)),
        _ => LimitOrigin::File(all_of(files)),
    }
}

/// Where there is no checker.
pub fn comparison(method: &Method) -> CheckedBy {
    match method {
        Method::Words(words) => words.tolerance.map_or(CheckedBy::Words, |tolerance| {
            CheckedBy::Tolerance(tolerance.absolute.max(tolerance.relative))
        }),
        _ => CheckedBy::Text,
    }
}
