//! Chooses the one finding that leads, and drops those that are only its symptoms.

use super::finding::{CaseNames, Diagnosis, Finding, Weight};
use super::{Certainty, Explanation, Role};
use crate::base::bilingual::Bilingual;
use crate::base::words::{a_few_of, plural};
use crate::languages::mistake::Mistake;
use itertools::Itertools;
use std::cmp::Reverse;

/// `unexplained` are the failures that no finding says why they fail.
pub fn ranked(mut found: Vec<Finding>, unexplained: &CaseNames) -> Diagnosis {
    if let Some(mend) = found
        .iter()
        .position(|finding| finding.weight == Weight::Mends)
    {
        // Whatever else still holds was found again in the mended program.
        found = vec![found.swap_remove(mend)];
    }
    let explained = explained_by_causes(&found);
    found.retain(|finding| !is_symptom(finding, &explained));
    found.extend(lack_of_cause(&found, unexplained));

    let strength = |finding: &Finding| (finding.cases.len(), finding.weight);
    let may_lead = |finding: &Finding| finding.weight != Weight::Aside;
    let candidates = found
        .iter()
        .enumerate()
        .filter(|(_, finding)| may_lead(finding));
    if let Some((lead, _)) = candidates.min_by_key(|(_, finding)| Reverse(strength(finding))) {
        found[lead].explanation.role = Role::Lead;
    }
    found.sort_by_key(|finding| {
        let told = &finding.explanation;
        (told.role != Role::Lead, told.certainty)
    });

    let mut diagnosis = Diagnosis::default();
    for finding in found {
        diagnosis.explanations.push(finding.explanation);
        let sequel = finding.sequel.into_iter().map(as_later_step);
        diagnosis.explanations.extend(sequel);
        let witness = finding.witness;
        let witness = witness.filter(|new| diagnosis.witness_of(new.failure.verdict()).is_none());
        diagnosis.witnesses.extend(witness);
    }
    diagnosis
}

fn explained_by_causes(found: &[Finding]) -> CaseNames {
    let is_cause = |finding: &&Finding| {
        finding.explanation.certainty == Certainty::Cause && finding.weight >= Weight::Explains
    };
    found
        .iter()
        .filter(is_cause)
        .flat_map(|cause| cause.cases.clone())
        .collect()
}

/// Whether it only describes failures for which a cause is known.
fn is_symptom(finding: &Finding, explained: &CaseNames) -> bool {
    let only_describes =
        finding.weight == Weight::Describes && finding.explanation.certainty == Certainty::Pattern;
    only_describes && finding.cases.is_subset(explained)
}

/// For the failures of which nothing at all is said. It does not lead where there is a cause to mend first.
fn lack_of_cause(found: &[Finding], unexplained: &CaseNames) -> Option<Finding> {
    let is_described = |case: &String| found.iter().any(|finding| finding.cases.contains(case));
    let cases: CaseNames = unexplained
        .iter()
        .filter(|case| !is_described(case))
        .cloned()
        .collect();
    if cases.is_empty() {
        return None;
    }
    let is_about_all = found.iter().all(|finding| finding.cases.is_empty());
    let text = if is_about_all || cases.contains("") {
        both!("no cause was found", "没有找到确定的错因。")
    } else {
        Bilingual::of(|| {
            let names = a_few_of(
                cases
                    .iter()
                    .sorted_by(|one, other| natord::compare(one, other)),
            );
            let s = plural(cases.len());
            say!(
                "no cause was found for case{s} {names}",
                "测试点 {names} 为什么出错，没有查出来。"
            )
        })
    };
    let has_cause = found
        .iter()
        .any(|finding| finding.weight >= Weight::Explains);
    let weight = if has_cause {
        Weight::Aside
    } else {
        Weight::Describes
    };
    Some(Finding::new(
        Explanation::new(Certainty::Note, Mistake::Unknown, text),
        weight,
        cases,
    ))
}

fn as_later_step(mut told: Explanation) -> Explanation {
    if told.role == Role::Lead {
        told.role = Role::NextStep;
    }
    told
}

#[cfg(test)]
mod tests {
    use super::super::finding::{CaseNames, Finding, Weight};
    use super::super::{Certainty, Explanation, Role};
    use crate::languages::mistake::Mistake::{self, *};

    fn names(letters: &str) -> CaseNames {
        letters.chars().map(String::from).collect()
    }

    fn finding(mistake: Mistake, weight: Weight, cases: &str) -> Finding {
        let certainty = match weight {
            Weight::Aside => Certainty::Fault,
            Weight::Describes => Certainty::Pattern,
            _ => Certainty::Cause,
        };
        let told = Explanation::new(certainty, mistake, mistake.title());
        Finding::new(told, weight, names(cases))
    }

    #[track_caller]
    fn assert_order(found: Vec<Finding>, unexplained: &str, wanted: &[Mistake]) {
        let told = super::ranked(found, &names(unexplained)).explanations;
        assert!(told.iter().map(|told| &told.mistake).eq(wanted));
        assert!(told[0].role == Role::Lead && told[1..].iter().all(|told| told.role != Role::Lead));
    }

    #[test]
    fn the_finding_for_most_cases_leads_and_a_symptom_is_dropped() {
        let found = vec![
            finding(LostOutput, Weight::Describes, "a"),
            finding(OutOfBounds, Weight::Explains, "a"),
            finding(TooSlow, Weight::Describes, "bc"),
        ];
        assert_order(found, "bc", &[TooSlow, OutOfBounds]);
    }

    #[test]
    fn a_hazard_never_leads_and_the_lack_of_a_cause_only_where_there_is_none() {
        assert_order(
            vec![finding(Overflow, Weight::Aside, "")],
            "a",
            &[Unknown, Overflow],
        );
        assert_order(
            vec![finding(TooSlow, Weight::Describes, "a")],
            "abc",
            &[Unknown, TooSlow],
        );
        assert_order(
            vec![finding(Crash, Weight::Explains, "a")],
            "bc",
            &[Crash, Unknown],
        );
    }

    #[test]
    fn after_a_mend_comes_only_what_is_wrong_with_the_mended_program() {
        let mut mend = finding(Overflow, Weight::Mends, "ab");
        mend.sequel = super::ranked(Vec::new(), &names("b")).explanations;
        assert_order(
            vec![finding(SameOutput, Weight::Describes, "ab"), mend],
            "",
            &[Overflow, Unknown],
        );
    }
}
