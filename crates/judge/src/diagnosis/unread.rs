//! Shows that a solution leaves its input unread after the first line.

use super::trial::TRIED;
use super::{Certainty, Explanation, JudgedCase};
use crate::data::Case;
use crate::languages::mistake::Mistake;
use crate::run::solution::Solution;
use anyhow::Result;
use itertools::Itertools;

/// On fewer cases the outputs could be the same by chance.
const FEWEST: usize = 2;

pub fn pattern(solution: &Solution, failures: &[&JudgedCase]) -> Result<Option<Explanation>> {
    let first_line = |case: &Case| {
        let end = case
            .input
            .trim_ascii_end()
            .iter()
            .position(|&byte| byte == b'\n')?;
        Some(case.input[..=end].to_vec())
    };
    let wrong = failures
        .iter()
        .filter(|failure| failure.outcome.has_wrong_output() && !failure.outcome.output.is_empty());
    let tried = wrong
        .filter_map(|failure| Some((failure, first_line(&failure.case)?)))
        .take(TRIED)
        .collect_vec();
    let count = tried.len();
    if count < FEWEST {
        return Ok(None);
    }
    for (failure, input) in tried {
        let without_rest = solution.judge(&Case {
            input,
            name: failure.case.name.clone(),
            ..Case::default()
        })?;
        if without_rest.output != failure.outcome.output {
            return Ok(None);
        }
    }
    let text = both!(
        "it prints just the same when all but line 1 of the input is removed, so it seems to leave the rest unread; check the input's format in the statement",
        "把输入删得只剩第 1 行，输出还是一模一样，看来后面的内容根本没有读。对照题面检查一下输入格式。"
    );
    let evidence = both!(
        "tried on {count} failing cases",
        "试了 {count} 个没通过的测试点"
    );
    let pattern = Explanation::new(Certainty::Pattern, Mistake::Reading, text);
    Ok(Some(pattern.shown_by(evidence)))
}
