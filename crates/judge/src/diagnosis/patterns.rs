//! What the runs show together, without any knowledge of the problem. Each pattern says only what it counted.

use super::forms::Form;
use super::observation::{Observation, Seen, seen};
use super::{Certainty, Explanation, sizes};
use crate::base::words::{phrase, plural};
use crate::judges::verdict::Verdict;
use crate::languages::mistake::Mistake;
use itertools::Itertools;

/// A bias is named only if chance would give it less than once in so many.
const ODDS: f64 = 16.0;
/// Answers with more different words than this are text, and have no special word.
const MOST_SPECIAL_WORDS: usize = 4;

struct Observed<'a> {
    all: &'a [Observation],
    checked: Vec<&'a Observation>,
    /// Those of `checked` that failed.
    wrong: Vec<&'a Observation>,
}

/// `are_outputs_explained` if a cause accounts for what was printed.
pub fn find(
    all: &[Observation],
    has_checker: bool,
    are_outputs_explained: bool,
) -> Vec<Explanation> {
    let checked = all.iter().filter(|run| run.was_checked).collect_vec();
    let mut wrong = checked.clone();
    wrong.retain(|run| run.verdict != Verdict::Accepted);
    let mut found = match are_outputs_explained {
        true => Vec::new(),
        false => of_outputs(
            &Observed {
                all,
                checked,
                wrong,
            },
            has_checker,
        ),
    };
    found.push((Mistake::TooSlow, sizes::too_slow(all)));
    found.push((Mistake::LargeCases, sizes::by_size(all)));
    let pattern = |(mistake, seen): (Mistake, Seen)| {
        let ((text, count), total, s) = (seen?, all.len(), plural(all.len()));
        let evidence = both!(
            "{count} of {total} case{s}",
            "{total} 个测试点里有 {count} 个"
        );
        Some(Explanation::new(Certainty::Pattern, mistake, text).shown_by(evidence))
    };
    found.into_iter().filter_map(pattern).collect()
}

fn of_outputs(runs: &Observed, has_checker: bool) -> Vec<(Mistake, Seen)> {
    if let same @ Some(_) = always_the_same(runs) {
        // That leaves nothing to add.
        return vec![(Mistake::SameOutput, same)];
    }
    let mut found = vec![(Mistake::LostOutput, nothing(runs))];
    // The rest take the answer file for the only right output.
    if !has_checker {
        found.extend([
            (Mistake::Layout, wrong_form(runs)),
            (Mistake::SpecialCase, needless_word(runs)),
            (Mistake::SpecialCase, word_never_printed(runs)),
            (Mistake::WrongValues, negative(runs)),
            (Mistake::WrongValues, never_negative(runs)),
            (Mistake::WrongValues, bias(runs)),
        ]);
    }
    found
}

impl Observed<'_> {
    fn count_wrong(&self, is_it: impl Fn(&Observation) -> bool) -> usize {
        self.wrong.iter().filter(|run| is_it(run)).count()
    }
}

fn always_the_same(runs: &Observed) -> Seen {
    let checked = &runs.checked;
    let first = &checked.first()?.output;
    let outputs = checked.iter().map(|run| &run.output.fingerprint);
    let answers = checked.iter().map(|run| &run.answer.fingerprint);
    let is_same = outputs.unique().count() == 1 && !first.is_blank;
    let answers_differ = answers.unique().count() > 1;
    let what = first.line().map_or(both!("the same", "都一样"), |line| {
        both!("the same, `{line}`,", "都是 `{line}`")
    });
    let text = match checked.len() == runs.all.len() {
        true => both!(
            "it prints {what} on every case",
            "不管输入是什么，程序的输出{what}。"
        ),
        false => both!(
            "it prints {what} on every case that it finishes",
            "只要能运行完，程序的输出{what}。"
        ),
    };
    seen(text, checked.len()).filter(|_| is_same && answers_differ && !runs.wrong.is_empty())
}

fn nothing(runs: &Observed) -> Seen {
    let text = both!(
        "it ends without printing anything; look for a way through the program that prints no answer",
        "程序什么都没输出就结束了。看看是不是有哪种情况没有写输出。"
    );
    let is_silent = |run: &Observation| run.output.is_blank && !run.answer.is_blank;
    seen(text, runs.count_wrong(is_silent))
}

fn wrong_form(Observed { wrong, .. }: &Observed) -> Seen {
    // Of kinds that are seen equally often, the greater is named.
    let kind = |form: &&Form| match form {
        Form::Decimals { .. } => 0,
        Form::CutShort => 1,
        Form::Surrounded => 2,
        Form::Joined { .. } => 3,
    };
    let all = wrong.iter().flat_map(|run| &run.form);
    let by_kind = all.into_group_map_by(kind).into_iter();
    let (_, forms) = by_kind.max_by_key(|(kind, forms)| (forms.len(), *kind))?;
    let text = match forms[0] {
        Form::Surrounded => both!(
            "the answer is there, with more printed before or after it",
            "输出里有正确答案，但它的前面或后面还多输出了别的内容。"
        ),
        Form::CutShort => both!(
            "what it prints is right, but it stops before the end of the answer",
            "已经输出的部分是对的，但没有输出完。"
        ),
        Form::Joined {
            word,
            is_line_end: true,
        } => both!(
            "the answer is there, but a line end is missing after `{word}`",
            "内容是对的，但 `{word}` 后面少了换行。"
        ),
        Form::Joined { word, .. } => both!(
            "the answer is there, but a blank is missing after `{word}`",
            "内容是对的，但 `{word}` 后面少了空格。"
        ),
        Form::Decimals { printed, wanted } => both!(
            "only the number of decimals differs: it prints {printed}, and the answer has {wanted}; if the statement allows an error, give --tolerance",
            "只是小数的位数不一样：程序输出了 {printed} 位，正确答案是 {wanted} 位。如果题目允许误差，请加上 --tolerance。"
        ),
    };
    seen(text, forms.len())
}

/// The words that some answers have and others lack, such as `Impossible`.
fn special_words(all: &[Observation]) -> Vec<&String> {
    let answers = all.iter().flat_map(|run| &run.answer.reading);
    let mut words = answers.flat_map(|own| &own.words).unique().collect_vec();
    if words.len() > MOST_SPECIAL_WORDS {
        return Vec::new();
    }
    let is_lacked = |word: &str| {
        all.iter()
            .any(|run| run.answer.has_word(word) == Some(false))
    };
    words.retain(|word| is_lacked(word));
    words
}

fn needless_word(runs: &Observed) -> Seen {
    special_words(runs.all).into_iter().find_map(|word| {
        let is_needless = |run: &Observation| run.output.has_word(word) == Some(true) && run.answer.has_word(word) == Some(false);
        let text = both!(
            "it prints `{word}` where the answer has no such word; look at the condition for printing it",
            "不该输出 `{word}` 的时候，程序输出了它。检查一下输出它的条件。"
        );
        seen(text, runs.count_wrong(is_needless))
    })
}

fn word_never_printed(runs: &Observed) -> Seen {
    special_words(runs.all).into_iter().find_map(|word| {
        let lacks_it = |run: &&Observation| run.output.has_word(word) == Some(false);
        let count = runs.count_wrong(|run| run.answer.has_word(word) == Some(true));
        let text = both!(
            "the answer sometimes has `{word}`, and it never prints that; read in the statement when it is due",
            "有的正确答案里有 `{word}`，程序却从来没有输出过它。再读一读题面，看什么时候该输出它。"
        );
        seen(text, count).filter(|_| runs.checked.iter().all(lacks_it))
    })
}

fn negative(Observed { all, wrong, .. }: &Observed) -> Seen {
    let outputs = wrong.iter().flat_map(|run| &run.output.reading);
    let printed = outputs.flat_map(|own| &own.first_negative).collect_vec();
    let first = printed.first()?;
    let text = both!(
        "it prints a negative number, such as {first}, and no answer has one",
        "程序输出了负数（比如 {first}），而所有的正确答案里都没有负数。"
    );
    seen(text, printed.len()).filter(|_| all.iter().all(|run| run.answer.has_no_negative()))
}

fn never_negative(runs: &Observed) -> Seen {
    let is_due = |run: &Observation| {
        matches!(
            (run.answer.number(), run.output.number()),
            (Some(..0), Some(_))
        )
    };
    let text = both!(
        "the answer is sometimes negative, and it never prints a negative number",
        "有的正确答案是负数，程序却从来没有输出过负数。"
    );
    let is_never = runs.checked.iter().all(|run| run.output.has_no_negative());
    seen(text, runs.count_wrong(is_due)).filter(|_| is_never)
}

/// Where each answer is one whole number.
fn bias(Observed { wrong, .. }: &Observed) -> Seen {
    let excess = |run: &&Observation| run.output.number()?.checked_sub(run.answer.number()?);
    let excesses = wrong.iter().filter_map(excess).collect_vec();
    let signs = excesses.iter().map(|excess| excess.signum());
    let side = match signs.into_iter().all_equal_value() {
        Ok(1) => phrase("above", "大"),
        Ok(-1) => phrase("below", "小"),
        _ => return None,
    };
    let (size, count) = (excesses[0].unsigned_abs(), excesses.len());
    if count > 2 && excesses.iter().all_equal() {
        let text = both!(
            "where its number is wrong, it is always just {size} {side} the answer",
            "算错的时候，结果总是正好比正确答案{side} {size}。"
        );
        return seen(text, count);
    }
    let text = both!(
        "where its number is wrong, it is always {side} the answer",
        "算错的时候，结果总是比正确答案{side}。"
    );
    seen(text, count).filter(|_| 2_f64.powi(count as i32 - 1) >= ODDS)
}
