//! What the runs show together, without any knowledge of the problem. Each pattern says only what it counted.

use super::finding::{Finding, Weight};
use super::forms::Form;
use super::observation::Observation;
use super::{Certainty, Explanation};
use crate::base::bilingual::Bilingual;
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

/// A sentence, and the cases on which it was seen.
type Seen<'a> = Option<(Bilingual, Vec<&'a Observation>)>;

fn seen(text: Bilingual, runs: Vec<&Observation>) -> Seen<'_> {
    (!runs.is_empty()).then_some((text, runs))
}

/// On so many of all the cases.
pub fn counted(mistake: Mistake, text: Bilingual, count: usize, total: usize) -> Explanation {
    let s = plural(total);
    let evidence = both!(
        "{count} of {total} case{s}",
        "{total} 个测试点里有 {count} 个"
    );
    Explanation::new(Certainty::Pattern, mistake, text).shown_by(evidence)
}

pub fn of_outputs(all: &[Observation], has_checker: bool) -> Vec<Finding> {
    let checked = all.iter().filter(|run| run.was_checked).collect_vec();
    let mut wrong = checked.clone();
    wrong.retain(|run| run.verdict != Verdict::Accepted);
    let runs = Observed {
        all,
        checked,
        wrong,
    };
    let finding = |(mistake, weight, seen): (Mistake, Weight, Seen)| {
        let (text, runs) = seen?;
        let told = counted(mistake, text, runs.len(), all.len());
        let failed = runs
            .iter()
            .filter(|run| !run.is_right && weight != Weight::Aside);
        Some(Finding::new(
            told,
            weight,
            failed.map(|run| run.name.clone()).collect(),
        ))
    };
    runs.patterns(has_checker)
        .into_iter()
        .filter_map(finding)
        .collect()
}

impl<'a> Observed<'a> {
    /// Those that are no more than a hint at where to look stand aside.
    fn patterns(&self, has_checker: bool) -> Vec<(Mistake, Weight, Seen<'a>)> {
        if let same @ Some(_) = always_the_same(self) {
            // That leaves nothing to add.
            return vec![(Mistake::SameOutput, Weight::Describes, same)];
        }
        let mut found = vec![(Mistake::LostOutput, Weight::Describes, nothing(self))];
        // The rest take the answer file for the only right output.
        if !has_checker {
            found.extend([
                (Mistake::Layout, Weight::Describes, wrong_form(self)),
                (Mistake::SpecialCase, Weight::Aside, needless_word(self)),
                (
                    Mistake::SpecialCase,
                    Weight::Describes,
                    word_never_printed(self),
                ),
                (Mistake::WrongValues, Weight::Aside, negative(self)),
                (Mistake::WrongValues, Weight::Aside, never_negative(self)),
                (Mistake::WrongValues, Weight::Aside, bias(self)),
            ]);
        }
        found
    }

    fn wrong_where(&self, is_it: impl Fn(&Observation) -> bool) -> Vec<&'a Observation> {
        self.wrong
            .iter()
            .copied()
            .filter(|run| is_it(run))
            .collect()
    }
}

fn always_the_same<'a>(runs: &Observed<'a>) -> Seen<'a> {
    let checked = &runs.checked;
    let first = &checked.first()?.output;
    let outputs = checked.iter().map(|run| &run.output.fingerprint);
    let answers = checked.iter().map(|run| &run.answer.fingerprint);
    let is_same = outputs.unique().count() == 1 && !first.is_blank;
    let answers_differ = answers.unique().count() > 1;
    let what = first.line().map_or(both!("the same", "都一样"), |line| {
        both!("the same, `{line}`,", "都是 `{line}`")
    });
    let text = if checked.len() == runs.all.len() {
        both!(
            "it prints {what} on every case",
            "不管输入是什么，程序的输出{what}。"
        )
    } else {
        both!(
            "it prints {what} on every case that it finishes",
            "只要能运行完，程序的输出{what}。"
        )
    };
    seen(text, checked.clone()).filter(|_| is_same && answers_differ && !runs.wrong.is_empty())
}

fn nothing<'a>(runs: &Observed<'a>) -> Seen<'a> {
    let text = both!(
        "it ends without printing anything; look for a way through the program that prints no answer",
        "程序什么都没输出就结束了。看看是不是有哪种情况没有写输出。"
    );
    let is_silent = |run: &Observation| run.output.is_blank && !run.answer.is_blank;
    seen(text, runs.wrong_where(is_silent))
}

fn wrong_form<'a>(runs: &Observed<'a>) -> Seen<'a> {
    // Of kinds that are seen equally often, the greater is named.
    let kind = |form: &&Form| match form {
        Form::Decimals { .. } => 0,
        Form::CutShort => 1,
        Form::Surrounded => 2,
        Form::Joined { .. } => 3,
    };
    let all = runs.wrong.iter().flat_map(|run| &run.form);
    let by_kind = all.into_group_map_by(kind).into_iter();
    let (commonest, forms) = by_kind.max_by_key(|(kind, forms)| (forms.len(), *kind))?;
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
    seen(
        text,
        runs.wrong_where(|run| run.form.iter().any(|form| kind(&form) == commonest)),
    )
}

/// The words that some answers have and others lack, such as `Impossible`.
fn special_words(all: &[Observation]) -> Vec<&String> {
    let answers = all.iter().flat_map(|run| &run.answer.reading);
    let mut words = answers
        .flat_map(|reading| &reading.words)
        .unique()
        .collect_vec();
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

fn needless_word<'a>(runs: &Observed<'a>) -> Seen<'a> {
    special_words(runs.all).into_iter().find_map(|word| {
        let is_needless = |run: &Observation| run.output.has_word(word) == Some(true) && run.answer.has_word(word) == Some(false);
        let text = both!(
            "it prints `{word}` where the answer has no such word; look at the condition for printing it",
            "不该输出 `{word}` 的时候，程序输出了它。检查一下输出它的条件。"
        );
        seen(text, runs.wrong_where(is_needless))
    })
}

fn word_never_printed<'a>(runs: &Observed<'a>) -> Seen<'a> {
    special_words(runs.all).into_iter().find_map(|word| {
        let lacks_it = |run: &&Observation| run.output.has_word(word) == Some(false);
        let due = runs.wrong_where(|run| run.answer.has_word(word) == Some(true));
        let text = both!(
            "the answer sometimes has `{word}`, and it never prints that; read in the statement when it is due",
            "有的正确答案里有 `{word}`，程序却从来没有输出过它。再读一读题面，看什么时候该输出它。"
        );
        seen(text, due).filter(|_| runs.checked.iter().all(lacks_it))
    })
}

fn negative<'a>(runs: &Observed<'a>) -> Seen<'a> {
    let first_negative = |run: &Observation| run.output.reading.as_ref()?.first_negative.clone();
    let printed = runs.wrong_where(|run| first_negative(run).is_some());
    let first = first_negative(printed.first()?)?;
    let text = both!(
        "it prints a negative number, such as {first}, and no answer has one",
        "程序输出了负数（比如 {first}），而所有的正确答案里都没有负数。"
    );
    seen(text, printed).filter(|_| runs.all.iter().all(|run| run.answer.has_no_negative()))
}

fn never_negative<'a>(runs: &Observed<'a>) -> Seen<'a> {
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
    seen(text, runs.wrong_where(is_due)).filter(|_| is_never)
}

/// Where each answer is one whole number.
fn bias<'a>(runs: &Observed<'a>) -> Seen<'a> {
    let excess = |run: &Observation| run.output.number()?.checked_sub(run.answer.number()?);
    let biased = runs.wrong_where(|run| excess(run).is_some());
    let excesses = biased.iter().copied().filter_map(excess).collect_vec();
    let signs = excesses.iter().map(|excess| excess.signum());
    let side = match signs.into_iter().all_equal_value() {
        Ok(1) => phrase("above", "大"),
        Ok(-1) => phrase("below", "小"),
        _ => return None,
    };
    let size = excesses[0].unsigned_abs();
    let count = excesses.len();
    if count > 2 && excesses.iter().all_equal() {
        let text = both!(
            "where its number is wrong, it is always just {size} {side} the answer",
            "算错的时候，结果总是正好比正确答案{side} {size}。"
        );
        return seen(text, biased);
    }
    let text = both!(
        "where its number is wrong, it is always {side} the answer",
        "算错的时候，结果总是比正确答案{side}。"
    );
    seen(text, biased).filter(|_| 2_f64.powi(count as i32 - 1) >= ODDS)
}
