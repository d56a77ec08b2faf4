//! What people call our problems.

use super::{GridProblem, PROBLEMS};
use crate::data::names::{Names, plain};
use itertools::{Itertools, chain};

/// A task's name or a problem's, and what else it is called.
const ALIASES: [(&str, &[&str]); 6] = [
    ("noip-mine", &["mine", "p2670", "扫雷", "扫雷游戏"]),
    ("pta-mine", &["扫雷", "扫雷游戏"]),
    ("xmu-gomoku", &["gomoku", "五子棋"]),
    ("coin", &["p2669", "金币"]),
    ("sum", &["p2671", "求和"]),
    ("salesman", &["p2672", "推销员"]),
];

fn with_aliases(name: &'static str) -> impl Iterator<Item = &'static str> {
    let rows = ALIASES.iter().filter(move |(known, _)| *known == name);
    chain([name], rows.flat_map(|(_, aliases)| *aliases).copied())
}

/// The problems that this name may mean, in any letter case.
pub(crate) fn called(name: &str) -> Vec<&'static GridProblem> {
    let name = plain(name);
    let is_meant =
        |problem: &&GridProblem| with_aliases(problem.name).any(|known| plain(known) == name);
    PROBLEMS.iter().copied().filter(is_meant).collect()
}

impl GridProblem {
    /// Among files, each word of a name will do too: `pta` and `mine` for `pta-mine`.
    pub(crate) fn names(&self) -> Names {
        let of = |problem: &GridProblem| chain(with_aliases(problem.name), problem.name.split('-'));
        let tasks = self.other_tasks.iter().copied().flat_map(with_aliases);
        Names {
            own: of(self).map(plain).unique().collect(),
            others: chain(PROBLEMS.iter().copied().flat_map(of), tasks)
                .map(plain)
                .collect(),
        }
    }
}
