//! The patterns in which cases pass: by their size.

use super::observation::Observation;
use crate::base::bilingual::Bilingual;
use crate::base::words::{Phrase, phrase};
use crate::judges::verdict::Verdict;
use itertools::Itertools;

/// A clean division is named if chance would give it less often than this, or each side has two cases.
const CHANCE: f64 = 1.0 / 16.0;
/// A one-sided one is looked for in many ways, and so must be rarer.
const ONE_SIDED_CHANCE: f64 = 1.0 / 50.0;
/// Two sizes that are nearer than this may be modes, or a digit's difference in length.
const LEAST_GAP: i128 = 5;
const ORDINALS: [Phrase; 3] = [
    phrase("first", "一"),
    phrase("second", "二"),
    phrase("third", "三"),
];

/// A sentence, and on how many cases it was seen.
type Counted = Option<(Bilingual, usize)>;

fn counted(text: Bilingual, count: usize) -> Counted {
    (count > 0).then_some((text, count))
}

/// Whether the larger is at least half as large again.
fn is_real_gap(smaller: i128, larger: i128) -> bool {
    larger.saturating_sub(smaller) >= LEAST_GAP.max(smaller / 2)
}

/// The sizes of the cases that pass, and of those that fail.
struct Sides {
    passed: Vec<i128>,
    failed: Vec<i128>,
}

impl Sides {
    fn of(all: &[Observation], size: impl Fn(&Observation) -> Option<i128>) -> Option<Self> {
        let side = |has_passed: bool| {
            all.iter()
                .filter(|run| (run.verdict == Verdict::Accepted) == has_passed)
                .map(&size)
                .collect::<Option<Vec<i128>>>()
        };
        Some(Self {
            passed: side(true)?,
            failed: side(false)?,
        })
    }

    /// The largest that passes, and the smallest that fails.
    fn edges(&self) -> Option<(i128, i128)> {
        Some((*self.passed.iter().max()?, *self.failed.iter().min()?))
    }

    /// That so many cases, drawn at random, are all among `those`.
    fn chance(&self, drawn: usize, those: &[i128]) -> f64 {
        let all = self.passed.len() + self.failed.len();
        (0..drawn)
            .map(|taken| (those.len() - taken) as f64 / (all - taken) as f64)
            .product()
    }

    fn clean_division(&self) -> Option<(i128, i128)> {
        let is_telling = self.passed.len().min(self.failed.len()) > 1
            || self.chance(self.passed.len(), &self.passed) <= CHANCE;
        self.edges()
            .filter(|&(most, least)| is_real_gap(most, least) && is_telling)
    }

    fn one_side(&self, nth: Phrase) -> Counted {
        let (most, least) = self.edges()?;
        let below = self
            .passed
            .iter()
            .copied()
            .filter(|&size| size < least)
            .collect_vec();
        let above = self
            .failed
            .iter()
            .copied()
            .filter(|&size| size > most)
            .collect_vec();
        if self.chance(above.len(), &self.failed) <= ONE_SIDED_CHANCE {
            let from = above
                .iter()
                .min()
                .filter(|&&from| is_real_gap(most, from))?;
            let text = both!(
                "it fails every case whose input's {nth} number is {from} or more",
                "只要输入的第{nth}个数达到 {from}，就都没有通过。"
            );
            return counted(text, above.len());
        }
        let to = below.iter().max().filter(|&&to| is_real_gap(to, least))?;
        let text = both!(
            "it passes every case whose input's {nth} number is at most {to}, and fails only where that is more",
            "输入的第{nth}个数不超过 {to} 时全都通过了，出错的都是它更大的情况。"
        );
        let is_telling = self.chance(below.len(), &self.passed) <= ONE_SIDED_CHANCE;
        counted(text, below.len()).filter(|_| is_telling)
    }
}

/// By a number at the start of the input, or else by its length.
pub fn by_size(all: &[Observation]) -> Counted {
    let mut numbers = Vec::new();
    for (index, nth) in ORDINALS.into_iter().enumerate() {
        let sides = Sides::of(all, |run| run.first_numbers.get(index).copied());
        numbers.extend(sides.map(|sides| (nth, sides)));
    }
    let by_number = numbers.iter().find_map(|(nth, sides)| {
        let (most, least) = sides.clean_division()?;
        counted(both!(
            "it passes every small case and fails the large ones: the input's {nth} number is at most {most} where it passes, and at least {least} where it fails",
            "小数据全对，大数据全错：通过的测试点里，输入的第{nth}个数最大是 {most}；没通过的最小是 {least}。"
        ), sides.failed.len())
    });
    let by_length = || {
        let sides = Sides::of(all, |run| i128::try_from(run.input_bytes).ok())?;
        let (most, least) = sides.clean_division()?;
        let text = both!(
            "it passes every small case and fails the large ones: the input has at most {most} bytes where it passes, and at least {least} where it fails",
            "小数据全对，大数据全错：通过的测试点的输入最多 {most} 字节，没通过的至少 {least} 字节。"
        );
        counted(text, sides.failed.len())
    };
    by_number
        .or_else(by_length)
        .or_else(|| numbers.iter().find_map(|(nth, sides)| sides.one_side(*nth)))
}
