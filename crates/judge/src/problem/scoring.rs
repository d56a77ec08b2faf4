//! How the cases add up to a score.

use crate::base::bilingual::Bilingual;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A sum of fractions may fall short of a whole number by this much.
pub const HAIR: f64 = 1e-6;

#[derive(Clone, Default, Debug)]
pub enum Scoring {
    /// The cases share 100 points.
    #[default]
    Equal,
    Subtasks(Vec<Subtask>),
    /// The package scores in a way that is not followed, so there are only verdicts.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Subtask {
    pub name: String,
    pub rule: Rule,
    /// Each case's index among the problem's, and its full score.
    pub cases: Vec<(usize, f64)>,
    pub needs: Vec<Need>,
}

/// How the points of a subtask come from those of its cases.
#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
pub enum Rule {
    #[default]
    Sum,
    Min,
    Max,
    /// UOJ's extra tests: they earn nothing, and a failure costs a solution that passes all the rest.
    Extra,
}

const COST_OF_EXTRA: f64 = 3.0;

/// On another subtask, by its index.
#[derive(Clone, Copy, Debug)]
pub enum Need {
    /// Nothing is scored unless all of its cases pass.
    AllOf(usize),
    /// No greater share is scored than there.
    CappedBy(usize),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Points(pub f64);

impl Points {
    /// Rounded down, so that only a full mark shows as one.
    pub fn tenths(self) -> f64 {
        (self.0 * 10.0 + HAIR).floor()
    }
}

impl fmt::Display for Points {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&(self.tenths() / 10.0).to_string())
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Score {
    pub points: Points,
    pub full: Points,
    /// None where the cases count equally.
    pub subtasks: Vec<SubtaskScore>,
    /// Whether these are only the share of the cases that passed, and no mark.
    #[serde(default)]
    pub is_unknown: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SubtaskScore {
    pub name: String,
    pub points: Points,
    pub full: Points,
    /// By their indices among the problem's.
    #[serde(default)]
    pub cases: Vec<usize>,
    #[serde(default)]
    pub rule: Rule,
    /// The names of the subtasks that it needs, if those cost it points.
    #[serde(default)]
    pub held_back_by: Vec<String>,
}

impl Score {
    /// A clause on the score of a mended source.
    pub fn once_mended(&self) -> Bilingual {
        let Self { points, full, .. } = self;
        both!(
            "so mended, it scores {points} of {full}",
            "这样改了以后能得 {points} 分，满分 {full}"
        )
    }
}

impl Subtask {
    /// One whose cases are each worth so much.
    pub fn new(
        name: impl ToString,
        rule: Rule,
        cases: impl IntoIterator<Item = usize>,
        worth: f64,
    ) -> Self {
        Self {
            name: name.to_string(),
            rule,
            cases: cases.into_iter().map(|case| (case, worth)).collect(),
            needs: Vec::new(),
        }
    }

    /// Part of a whole score is rounded down to a whole one, as the real judges do.
    fn points(&self, share_of: impl Fn(usize) -> f64) -> f64 {
        let points = self
            .cases
            .iter()
            .map(|&(case, worth)| match worth * share_of(case) {
                part if worth.fract() == 0.0 => (part + HAIR).floor(),
                part => part,
            });
        let combine = match self.rule {
            Rule::Sum | Rule::Extra => |one: f64, other: f64| one + other,
            Rule::Min => f64::min,
            Rule::Max => f64::max,
        };
        points.reduce(combine).unwrap_or(0.0)
    }
}

/// Whether it would tell nothing to show these one by one.
fn count_equally(subtasks: &[Subtask]) -> bool {
    let is_plain = |subtask: &Subtask| {
        subtask.needs.is_empty() && (subtask.rule == Rule::Sum || subtask.cases.len() <= 1)
    };
    let cases = subtasks.iter().flat_map(|subtask| &subtask.cases);
    let worths = cases.map(|&(_, worth)| worth);
    let (least, most) = worths.clone().minmax().into_option().unwrap_or_default();
    let are_rounded_shares = most - least <= 1.0 && worths.sum::<f64>() == 100.0;
    subtasks.iter().all(is_plain) && (most == least || are_rounded_shares)
}

/// The greatest share that any case of a subtask can score. A need that leads in a circle is met.
fn ceiling(subtasks: &[Subtask], index: usize, shares: &[f64]) -> f64 {
    let mut ceiling = 1.0_f64;
    let mut seen = vec![index];
    let mut needs = subtasks[index].needs.clone();
    while let Some(need) = needs.pop() {
        let (Need::AllOf(other) | Need::CappedBy(other)) = need;
        if !seen.contains(&other) {
            seen.push(other);
            let its_shares = subtasks[other].cases.iter().map(|&(case, _)| shares[case]);
            let least = its_shares.fold(1.0, f64::min);
            ceiling = ceiling.min(match need {
                Need::AllOf(_) => least.floor(),
                Need::CappedBy(_) => least,
            });
            needs.extend(&subtasks[other].needs);
        }
    }
    ceiling
}

fn fails_only_in(subtask: &Subtask, shares: &[f64]) -> bool {
    let mut failed = shares.iter().positions(|&share| share < 1.0).peekable();
    failed.peek().is_some()
        && failed.all(|case| subtask.cases.iter().any(|&(extra, _)| extra == case))
}

impl Scoring {
    /// From the share of its score that each case got.
    pub fn score(&self, shares: &[f64]) -> Score {
        let Self::Subtasks(subtasks) = self else {
            let sum = shares.iter().fold(0.0, |sum, share| sum + share);
            return Score {
                points: Points(100.0 * sum / shares.len().max(1) as f64),
                full: Points(100.0),
                subtasks: Vec::new(),
                is_unknown: matches!(self, Self::Unknown),
            };
        };
        let score_of = |(index, subtask): (usize, &Subtask)| {
            let ceiling = ceiling(subtasks, index, shares);
            let points = match subtask.rule {
                Rule::Extra if fails_only_in(subtask, shares) => -COST_OF_EXTRA,
                _ => subtask.points(|case| shares[case].min(ceiling)),
            };
            let is_held_back =
                subtask.rule != Rule::Extra && points < subtask.points(|case| shares[case]);
            let needed = subtask.needs.iter().filter(|_| is_held_back);
            let needed = needed
                .map(|&(Need::AllOf(other) | Need::CappedBy(other))| subtasks[other].name.clone());
            SubtaskScore {
                cases: subtask.cases.iter().map(|&(case, _)| case).collect(),
                rule: subtask.rule,
                held_back_by: needed.collect(),
                name: subtask.name.clone(),
                points: Points(points),
                full: Points(subtask.points(|_| 1.0)),
            }
        };
        // A subtask may have lost all its cases.
        let numbered = subtasks.iter().enumerate();
        let with_cases = numbered.filter(|(_, subtask)| !subtask.cases.is_empty());
        let parts = with_cases.map(score_of).collect_vec();
        let are_shown = !count_equally(subtasks);
        Score {
            points: Points(parts.iter().map(|part| part.points.0).sum()),
            full: Points(parts.iter().map(|part| part.full.0).sum()),
            subtasks: if are_shown { parts } else { Vec::new() },
            is_unknown: false,
        }
    }

    /// The full score of the case with this index, where it has one of its own.
    pub fn worth(&self, case: usize) -> Option<f64> {
        let Self::Subtasks(subtasks) = self else {
            return None;
        };
        let mut cases = subtasks.iter().flat_map(|subtask| &subtask.cases);
        cases
            .find(|&&(index, worth)| index == case && worth > 0.0)
            .map(|&(_, worth)| worth)
    }
}

#[cfg(test)]
mod tests {
    use super::{Need, Rule, Scoring, Subtask};

    fn points(subtasks: &[Subtask], shares: &[f64]) -> (f64, f64) {
        let score = Scoring::Subtasks(subtasks.to_vec()).score(shares);
        (score.points.0, score.full.0)
    }

    #[test]
    fn equal_cases_share_a_hundred_and_only_all_of_it_shows_as_that() {
        let score = |shares: &[f64]| Scoring::Equal.score(shares).points.to_string();
        assert_eq!(score(&[1.0, 0.0, 1.0]), "66.6");
        assert_eq!(score(&[1.0; 7]), "100");
        assert_eq!(score(&[1.0, 0.9999]), "99.9");
    }

    #[test]
    fn a_subtask_takes_the_sum_the_least_or_the_most_and_rounds_down() {
        for (rule, wanted) in [
            (Rule::Sum, (22.0, 30.0)),
            (Rule::Min, (7.0, 15.0)),
            (Rule::Max, (15.0, 15.0)),
        ] {
            assert_eq!(
                points(&[Subtask::new(1, rule, [0, 1], 15.0)], &[1.0, 0.5]),
                wanted
            );
        }
    }

    #[test]
    fn a_need_zeroes_or_caps_a_subtask_through_any_number_of_others() {
        let chain = |need: fn(usize) -> Need| {
            let mut subtasks = [0, 1, 2].map(|case| Subtask::new(case, Rule::Min, [case], 10.0));
            subtasks[1].needs = vec![need(0)];
            subtasks[2].needs = vec![need(1)];
            points(&subtasks, &[0.5, 1.0, 1.0]).0
        };
        assert_eq!(chain(Need::AllOf), 5.0);
        assert_eq!(chain(Need::CappedBy), 15.0);
    }

    #[test]
    fn an_extra_test_costs_only_a_solution_that_passes_the_rest() {
        let subtasks = [
            Subtask::new(1, Rule::Sum, [0, 1], 50.0),
            Subtask::new(2, Rule::Extra, [2], 0.0),
        ];
        assert_eq!(points(&subtasks, &[1.0, 1.0, 1.0]), (100.0, 100.0));
        assert_eq!(points(&subtasks, &[1.0, 1.0, 0.0]), (97.0, 100.0));
        assert_eq!(points(&subtasks, &[1.0, 0.0, 0.0]), (50.0, 100.0));
    }

    #[test]
    fn a_subtask_without_cases_is_worth_nothing_and_holds_none_back() {
        let mut subtasks = [
            Subtask::new(1, Rule::Min, [], 40.0),
            Subtask::new(2, Rule::Min, [0], 60.0),
        ];
        subtasks[1].needs = vec![Need::AllOf(0)];
        assert_eq!(points(&subtasks, &[1.0]), (60.0, 60.0));
    }
}
