//! Whether a case is legal by the statement, and its answer right.

use crate::data::{Case, CaseSet, Paths};
use crate::grids::problems::{FILE_END, FormatError, GridProblem, LINE_END, trimmed_lines};
use itertools::Itertools;

/// Each fault of a case, as `file: line L, column C: what is wrong`. Line ends and trailing blanks
/// are none. The answer to an illegal input is not looked at.
pub fn faults(problem: &GridProblem, case: &Case, paths: &Paths) -> Vec<String> {
    let answer = String::from_utf8_lossy(&case.answer);
    let (path, faults) = match problem.boards(case).map(|boards| (problem.oracle)(&boards)) {
        Ok(right) => (&paths.answer, wrong_lines(&right, &answer)),
        Err(faults) => (&paths.input, faults),
    };
    let placed = |fault: &FormatError| say!("{path}: {fault}", "{path} {fault}");
    faults.iter().map(placed).collect()
}

/// A note on an answer without a fault, whose blanks still make a judge reject a right solution.
pub fn strictness(problem: &GridProblem, case: &Case, paths: &Paths) -> Option<String> {
    let right = (problem.oracle)(&problem.boards(case).ok()?);
    problem.judges.iter().find_map(|judge| {
        let difference = judge.comparison.check(&case.answer, right.as_bytes())?;
        let path = &paths.answer;
        let line = difference.line;
        let judge = judge.title();
        let verdict = difference.verdict.code();
        Some(say!(
            "{path}: line {line}: {judge} compares the whitespace here, so a right solution gets {verdict}",
            "{path} 第 {line} 行：{judge}会比对这里的空白字符，正确的程序也会得到 {verdict}。"
        ))
    })
}

fn wrong_lines(right: &str, given: &str) -> Vec<FormatError> {
    let mut faults = Vec::new();
    let [right, given] = [right, given].map(trimmed_lines);
    for (line, pair) in (1..).zip(right.into_iter().zip_longest(given)) {
        let (right, given) = pair.left_and_right();
        if right == given {
            continue;
        }
        let [one, other] = [right, given].map(|line| line.unwrap_or_default().chars());
        let same = one
            .zip(other)
            .take_while(|(one, other)| one == other)
            .count();
        let shown = |text: Option<&str>| match text.map(|text| text.chars().nth(same)) {
            Some(Some(character)) => format!("{character:?}"),
            Some(None) => LINE_END.to_string(),
            None => FILE_END.to_string(),
        };
        let wanted = shown(right);
        let found = shown(given);
        let reason = say!(
            "the oracle has {wanted}, and this answer {found}",
            "正确答案是 {wanted}，这个文件里却是 {found}"
        );
        faults.push(FormatError::new(line, same + 1, reason));
        if right.is_none() || given.is_none() {
            break;
        }
    }
    faults
}

/// One for each case that would cost a right solution its marks.
pub fn notes_for_marking(problem: &GridProblem, set: &CaseSet) -> anyhow::Result<Vec<String>> {
    let mut notes = Vec::new();
    for (case, paths) in set.cases().zip(set.paths()) {
        let case = case?;
        let first = faults(problem, &case, &paths).into_iter().next();
        let fault = first.or_else(|| strictness(problem, &case, &paths));
        notes.extend(fault.map(|fault| say!("the data is at fault: {fault}", "数据有误：{fault}")));
    }
    Ok(notes)
}
