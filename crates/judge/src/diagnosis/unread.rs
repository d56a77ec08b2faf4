//! Shows that a solution leaves its input unread after the first line.

use super::trial::TRIED;
use super::{Certainty, Explanation, JudgedCase};
use crate::languages::mistake::Mistake;
use crate::run::solution::Solution;
use anyhow::Result;
use itertools::Itertools;

/// On fewer cases the outputs could be the same by chance.
const FEWEST: usize = 2;

pub fn pattern(solution: &Solution, failures: &[&JudgedCase]) -> Result<Option<Explanation>> {
    let mut tried = Vec::new();
    for JudgedCase { case, outcome, .. } in failures {
        let mut input = case.input.trim_ascii_end().iter();
        if outcome.has_wrong_output()
            && !outcome.output.is_empty()
            && let Some(end) = input.position(|&byte| byte == b'\n')
        {
            tried.push((case.with_input(case.input[..=end].into()), &outcome.output));
        }
    }
    tried.truncate(TRIED);
    let count = tried.len();
    // One that always prints the same may well read everything.
    if count < FEWEST || tried.iter().map(|(_, output)| output).all_equal() {
        return Ok(None);
    }
    for (first_line, output) in tried {
        if solution.judge(&first_line)?.output != *output {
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
