//! Shows that a solution misses its input or its output. Without those nothing else about it can be seen.

use super::Inquiry;
use super::mends::Mend;
use crate::base::bilingual::Bilingual;
use crate::diagnosis::finding::{Finding, Weight};
use crate::diagnosis::shrink::Repetition;
use crate::diagnosis::{Explanation, JudgedCase, causes};
use crate::habits::freopens::{self, Lack, Supplied};
use crate::habits::opens::{self, Opening, Use};
use crate::judges::Judge;
use crate::languages::Language;
use crate::languages::mistake::Mistake;
use crate::run::outcome::Outcome;
use crate::run::solution::Solution;
use crate::run::source::Source;
use anyhow::Result;
use itertools::Itertools;

/// A call with a wrong name or mode, or to no purpose; or one that is missing, late or commented out.
pub fn wrong_openings(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    let Some(language) = inquiry.solution().source.language() else {
        return Ok(Vec::new());
    };
    let finding = match misnamed(inquiry, language)? {
        None => lacking(inquiry, language)?,
        finding => finding,
    };
    Ok(finding.into_iter().collect())
}

/// What runs show, where the judge cannot make the mend.
pub fn wrong_channels(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    let solution = inquiry.solution();
    let first = inquiry.open[0];
    // One that prints to the right place without reading can still be looked at.
    let hides_the_rest = first.outcome.output.is_empty() || solution.files().is_some();
    let weight = if hides_the_rest {
        Weight::Explains
    } else {
        Weight::Describes
    };
    let cause = causes::of_channels(solution, first, inquiry.runs)?;
    let finding = cause.map(|cause| Finding::new(cause, weight, inquiry.unexplained(|_| true)));
    Ok(finding.into_iter().collect())
}

fn answers(outcome: &Outcome) -> bool {
    outcome.has_wrong_output() && !outcome.output.trim_ascii().is_empty()
}

/// Whether the first failure passes after the mend, or at last gives an answer.
fn gets_further(inquiry: &Inquiry, after: &Outcome) -> bool {
    let never_answered = !inquiry.open.iter().any(|failure| answers(&failure.outcome));
    after.is_right_in_substance() || never_answered && answers(after)
}

fn misnamed(inquiry: &Inquiry, language: Language) -> Result<Option<Finding>> {
    let solution = inquiry.solution();
    let Solution {
        source, problem, ..
    } = solution;
    let JudgedCase { case, outcome, .. } = inquiry.open[0];
    let mut openings = opens::find(&source.text, language);
    // It may be meant for a judge that uses files, though it is no nearer to that one as it stands.
    let is_meant_for_files =
        solution.files().is_none() && opens::has_both_ways(&openings) && !outcome.read_stdin;
    let is_meant = |judge: &&Judge| is_meant_for_files && problem.files_on(judge).is_some();
    let other = problem.judges.iter().copied().find(is_meant);
    let judge = other.unwrap_or(solution.judge);
    let files = problem.files_on(judge);
    let Some(text) = opens::mended(&source.text, &openings, files) else {
        return Ok(None);
    };
    let variant = source.variant(&text);
    let Some(mended) = Solution::build(&variant, judge, problem)?.ready() else {
        return Ok(None);
    };
    let after = mended.judge(case)?;
    // Another mistake may keep it from passing even so.
    let now_reads = after.read_stdin && !outcome.read_stdin;
    let opens_other = |(input, _)| opens::use_of(input, &source.text, Some(language)) != Use::Opens;
    let is_live_input = |opening: &Opening| opening.is_live && opening.is_input;
    let had_no_input = files.is_some_and(opens_other) && openings.iter().any(is_live_input);
    let now_has_input = now_reads || had_no_input && !after.is_like(outcome);
    if !now_has_input && !gets_further(inquiry, &after) {
        return Ok(None);
    }
    openings.retain(|opening| opening.advice(files).is_some());
    let certain = openings.iter().max_set_by_key(|opening| opening.is_live);
    let cause = Explanation::cause(Mistake::FileName, advice(source, judge, files, &certain));
    inquiry
        .followed(Mend {
            cause: cause.on_lines(source, certain.iter().map(|opening| opening.line)),
            solution: &mended,
            cleaning: None,
            helped: &inquiry.open,
        })
        .map(Some)
}

/// On each of these calls in turn.
fn advice(
    source: &Source,
    judge: &Judge,
    files: Option<(&str, &str)>,
    wrong: &[&Opening],
) -> Bilingual {
    let each = wrong
        .iter()
        .filter_map(|opening| opening.advice(files))
        .collect_vec();
    let text = Bilingual::of(|| {
        each.iter()
            .map(Bilingual::text)
            .dedup()
            .join(&say!("; and ", ""))
    });
    let is_guarded =
        source.text.contains("ONLINE_JUDGE") && wrong.iter().all(|opening| !opening.is_live);
    let site = judge.title();
    if is_guarded && files.is_none() && judge.environment.is_empty() {
        both!(
            "{text}, since {site} does not define ONLINE_JUDGE",
            "{text}{site}不会定义 ONLINE_JUDGE。"
        )
    } else {
        text
    }
}

fn lacking(inquiry: &Inquiry, language: Language) -> Result<Option<Finding>> {
    let solution = inquiry.solution();
    let source = solution.source;
    let JudgedCase { case, outcome, .. } = inquiry.open[0];
    let Some(files) = solution.files() else {
        return Ok(None);
    };
    let hoisted =
        || freopens::hoisted(&source.text, language, files).filter(|_| !inquiry.runs.has_passed());
    let Some(supplied) = freopens::supplied(&source.text, language, files).or_else(hoisted) else {
        return Ok(None);
    };
    let variant = source.variant(&supplied.text);
    let Some(mended) = solution.with_source(&variant)? else {
        return Ok(None);
    };
    let after = mended.judge(case)?;
    let has_changed = inquiry.repetition == Repetition::Same && !after.is_like(outcome);
    // Then it writes elsewhere by some other means.
    let is_still_silent = after.ended_normally && after.output.is_empty() && !outcome.was_stopped();
    let makes_a_difference = has_changed && !is_still_silent;
    if !makes_a_difference && !gets_further(inquiry, &after) {
        return Ok(None);
    }
    let cause = Explanation::cause(Mistake::Channel, lack_in_words(&supplied));
    inquiry
        .followed(Mend {
            cause: cause.on_lines(source, supplied.lines),
            solution: &mended,
            cleaning: None,
            helped: &inquiry.open,
        })
        .map(Some)
}

fn lack_in_words(supplied: &Supplied) -> Bilingual {
    let calls = supplied
        .calls
        .iter()
        .map(|call| format!("`{call};`"))
        .join(" ");
    match supplied.lack {
        Lack::Missing => both!(
            "a freopen is missing, and this judge uses only files; start main with {calls}",
            "少了 freopen，而评测只用文件输入输出。在 main 的开头加上 {calls}。"
        ),
        Lack::CommentedOut => both!(
            "the freopen is commented out, and this judge uses only files; restore {calls}",
            "freopen 被注释掉了，而评测只用文件输入输出。把 {calls} 恢复。"
        ),
        Lack::Late => both!(
            "the freopen is run too late or not at all, so the judge's files are missed; move {calls} to the start of main",
            "freopen 执行得太晚，或者根本没有执行，所以没有用上评测的文件。把 {calls} 移到 main 的开头。"
        ),
    }
}
