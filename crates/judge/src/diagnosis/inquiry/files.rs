//! Shows that a solution opens a file under a wrong name, in a wrong mode, or to no purpose.

use super::{Explanation, JudgedCase};
use crate::habits::opens::{self, Use};
use crate::judges::Judge;
use crate::languages::mistake::Mistake;
use crate::run::build::Build;
use crate::run::outcome::Outcome;
use crate::run::solution::Solution;
use anyhow::Result;
use itertools::Itertools;

/// Each wrong call, if mending them all lets the solution give an answer.
pub fn causes(solution: &Solution, failures: &[&JudgedCase]) -> Result<Vec<Explanation>> {
    let source = solution.source;
    let problem = solution.problem;
    let JudgedCase { case, outcome, .. } = failures[0];
    let Some(language) = source.language() else {
        return Ok(Vec::new());
    };
    let mut openings = opens::find(&source.text, language);
    // It may be meant for a judge that uses files, though it is no nearer to that one as it stands.
    let is_meant_for_files =
        solution.files().is_none() && opens::has_both_ways(&openings) && !outcome.read_stdin;
    let is_meant = |judge: &&Judge| is_meant_for_files && problem.files_on(judge).is_some();
    let other = problem.judges.iter().copied().find(is_meant);
    let judge = other.unwrap_or(solution.judge);
    let files = problem.files_on(judge);
    let Some(text) = opens::mended(&source.text, &openings, files) else {
        return Ok(Vec::new());
    };
    let mended = source.variant(&text);
    let Build::Ready(mended) = Solution::build(&mended, judge, problem)? else {
        return Ok(Vec::new());
    };
    let answers =
        |outcome: &Outcome| outcome.has_wrong_output() && !outcome.output.trim_ascii().is_empty();
    let after = mended.judge(case)?;
    let never_answered = !failures.iter().any(|failure| answers(&failure.outcome));
    // Another mistake may keep it from passing even so.
    let now_reads = after.read_stdin && !outcome.read_stdin;
    let opens_other = |(input, _)| opens::use_of(input, &source.text, Some(language)) != Use::Opens;
    let had_no_input =
        files.is_some_and(opens_other) && openings.iter().any(|own| own.is_live && own.is_input);
    if !(after.is_right_in_substance()
        || never_answered && answers(&after)
        || now_reads
        || had_no_input && !after.is_like(outcome))
    {
        return Ok(Vec::new());
    }

    openings.retain(|opening| opening.advice(files).is_some());
    let guard_fails =
        files.is_none() && judge.environment.is_empty() && source.text.contains("ONLINE_JUDGE");
    let site = judge.title();
    let certain = openings.iter().max_set_by_key(|opening| opening.is_live);
    let cause = |opening: &opens::Opening| {
        let mut text = opening.advice(files)?;
        if guard_fails && !opening.is_live {
            text = both!(
                "{text}, since {site} does not define ONLINE_JUDGE",
                "{text}{site}不会定义 ONLINE_JUDGE。"
            );
        }
        Some(Explanation::cause(Mistake::FileName, text).at(source, Some(opening.line)))
    };
    Ok(certain.into_iter().filter_map(cause).collect())
}
