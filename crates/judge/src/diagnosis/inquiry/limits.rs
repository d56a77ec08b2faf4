//! The questions about runs that break a limit.

use super::Inquiry;
use super::mends::Mend;
use crate::diagnosis::finding::{Finding, Weight, names_of};
use crate::diagnosis::{Certainty, Explanation, JudgedCase, endless, memory, patterns};
use crate::judges::verdict::Verdict::{
    self, MemoryLimitExceeded, OutputLimitExceeded, TimeLimitExceeded,
};
use crate::languages::mistake::Mistake;
use crate::problem::Problem;
use anyhow::Result;
use itertools::Itertools;

/// Such a case was never run, so what else is wrong shows only once that memory is forgiven.
pub fn declared_memory(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    let solution = inquiry.solution();
    let is_unloaded = |failure: &&JudgedCase| failure.outcome.was_not_loaded();
    let unloaded = inquiry
        .open
        .iter()
        .copied()
        .filter(is_unloaded)
        .collect_vec();
    let Some(first) = unloaded.first() else {
        return Ok(Vec::new());
    };
    let cause = memory::cause(solution, first);
    let forgiving = Problem {
        forgives_declared_memory: true,
        ..solution.problem.clone()
    };
    let forgiven = solution.on(&forgiving);
    let outcome = inquiry
        .budget()
        .forgive(forgiven.judge(&first.case).map(Some))?;
    if outcome.is_none_or(|outcome| outcome.verdict == MemoryLimitExceeded) {
        return Ok(vec![Finding::new(
            cause,
            Weight::Explains,
            names_of(&unloaded),
        )]);
    }
    let change = both!(
        "only the memory that it touches was counted",
        "试过只算实际用到的内存"
    );
    let finding = inquiry.followed(Mend {
        cause: cause.shown_by(change),
        solution: &forgiven,
        cleaning: None,
        helped: &unloaded,
    })?;
    Ok(vec![finding])
}

/// Where the smallest of them was when it was stopped, and any fault on the way there.
pub fn stopped_runs(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    let Some(&failure) = inquiry.open.iter().find(|failure| failure.was_stopped()) else {
        return Ok(Vec::new());
    };
    let cases = inquiry.unexplained(|verdict| verdict == failure.verdict());
    let finding = |mut told: Explanation| {
        if told.mistake == Mistake::NeverEnds && is_right_where_it_ends(inquiry) {
            told.mistake = Mistake::TooSlow;
        }
        match told.certainty {
            Certainty::Cause => Finding::new(told, Weight::Describes, cases.clone()),
            _ => Finding::aside(told),
        }
    };
    let told = endless::explanations(inquiry.examiner, failure)?;
    Ok(told
        .into_iter()
        .map(|told| finding(told).seen_on(failure))
        .collect())
}

fn is_right_where_it_ends(inquiry: &Inquiry) -> bool {
    let mut verdicts = inquiry.runs.lost().map(|(_, verdict)| verdict);
    inquiry.runs.has_passed() && verdicts.all(|verdict| verdict == TimeLimitExceeded)
}

/// The bare fact, for each limit of which nothing better is said.
pub fn broken(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    let finding = |limit: Verdict| {
        let cases = inquiry.unexplained(|verdict| verdict == limit);
        let is_said = |found: &Finding| !found.cases.is_disjoint(&cases);
        if cases.is_empty() || inquiry.found.iter().any(is_said) {
            return None;
        }
        let (mistake, text) = match limit {
            TimeLimitExceeded if is_right_where_it_ends(inquiry) => (
                Mistake::TooSlow,
                both!(
                    "it is too slow: every case that ended was right, and the rest ran out of time",
                    "程序太慢：能运行完的测试点都对了，其余的都是超时。"
                ),
            ),
            TimeLimitExceeded => (
                Mistake::NeverEnds,
                both!(
                    "it runs out of time; work out how often its loops run on the largest input, and whether each comes to an end",
                    "程序超时了。算一算最大的数据下循环要执行多少次，再看看有没有死循环。"
                ),
            ),
            MemoryLimitExceeded => (
                Mistake::TooMuchMemory,
                both!(
                    "it takes more memory than the limit; look at its largest arrays, and at any container or recursion that keeps growing",
                    "程序用的内存超过了限制。看看最大的几个数组，还有会不断变大的容器和递归。"
                ),
            ),
            _ => (
                Mistake::ExtraText,
                both!(
                    "it prints far more than the answer; look for output that was meant for debugging, or a loop that never ends",
                    "程序的输出比正确答案多得多。看看有没有忘了删的调试输出，或者死循环。"
                ),
            ),
        };
        let told = match inquiry.runs.observations.len() {
            0 => Explanation::new(Certainty::Pattern, mistake, text),
            total => patterns::counted(mistake, text, cases.len(), total),
        };
        Some(Finding::new(told, Weight::Describes, cases))
    };
    let limits = [TimeLimitExceeded, MemoryLimitExceeded, OutputLimitExceeded];
    Ok(limits.into_iter().filter_map(finding).collect())
}
