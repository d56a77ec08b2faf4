//! What the runs show together, without any knowledge of the problem. Each row says only what it counted.

use super::forms::Form;
use super::observation::{Observation, Seen, seen};
use super::{Certainty, Explanation, sizes};
use crate::base::bilingual::Bilingual;
use crate::base::words::{phrase, plural};
use crate::judges::verdict::Verdict;
use crate::languages::mistake::Mistake;
use itertools::Itertools;

/// A bias is named only if chance would give it less than once in so many.
const ODDS: f64 = 16.0;
/// Answers with more different words than this are text, and have no special word.
const MOST_SPECIAL_WORDS: usize = 4;

struct Row {
    mistake: Mistake,
    /// Whether it takes the answer file for the only right output.
    needs_the_answer: bool,
    /// Whether it leaves nothing for the later rows about outputs to add.
    says_all: bool,
    look: fn(&Observed) -> Seen,
}

const fn row(
    mistake: Mistake,
    needs_the_answer: bool,
    says_all: bool,
    look: fn(&Observed) -> Seen,
) -> Row {
    Row {
        mistake,
        needs_the_answer,
        says_all,
        look,
    }
}

const ON_OUTPUTS: [Row; 8] = [
    row(Mistake::SameOutput, false, true, always_the_same),
    row(Mistake::LostOutput, false, false, nothing),
    row(Mistake::Layout, true, false, wrong_form),
    row(Mistake::SpecialCase, true, false, needless_word),
    row(Mistake::SpecialCase, true, false, word_never_printed),
    row(Mistake::WrongValues, true, false, negative),
    row(Mistake::WrongValues, true, false, never_negative),
    row(Mistake::WrongValues, true, false, bias),
];
const ON_VERDICTS: [Row; 2] = [
    row(Mistake::TooSlow, false, false, |runs| {
        sizes::too_slow(runs.all)
    }),
    row(Mistake::LargeCases, false, false, |runs| {
        sizes::by_size(runs.all)
    }),
];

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
    let wrong = checked
        .iter()
        .copied()
        .filter(|run| run.verdict != Verdict::Accepted)
        .collect();
    let runs = Observed {
        all,
        checked,
        wrong,
    };
    let look = |row: &'static Row| {
        Some((row, (row.look)(&runs)?)).filter(|_| !(has_checker && row.needs_the_answer))
    };
    let on_outputs = ON_OUTPUTS
        .iter()
        .filter(|_| !are_outputs_explained)
        .filter_map(look)
        .take_while_inclusive(|(row, _)| !row.says_all);
    let pattern = |(row, (text, count)): (&Row, (Bilingual, usize))| {
        let (total, s) = (all.len(), plural(all.len()));
        let evidence = both!(
            "{count} of {total} case{s}",
            "{total} 个测试点里有 {count} 个"
        );
        Explanation::new(Certainty::Pattern, row.mistake, text).shown_by(evidence)
    };
    on_outputs
        .chain(ON_VERDICTS.iter().filter_map(look))
        .map(pattern)
        .collect()
}

fn always_the_same(
    Observed {
        all,
        checked,
        wrong,
    }: &Observed,
) -> Seen {
    let first = &checked.first()?.output;
    let is_same = checked
        .iter()
        .all(|run| run.output.fingerprint == first.fingerprint)
        && !first.is_blank;
    let answers_differ = !checked
        .iter()
        .map(|run| &run.answer.fingerprint)
        .all_equal();
    let what = first.line().map_or(both!("the same", "都一样"), |line| {
        both!("the same, `{line}`,", "都是 `{line}`")
    });
    let text = match checked.len() == all.len() {
        true => both!(
            "it prints {what} on every case",
            "不管输入是什么，程序的输出{what}。"
        ),
        false => both!(
            "it prints {what} on every case that it finishes",
            "只要能运行完，程序的输出{what}。"
        ),
    };
    seen(text, checked.len()).filter(|_| is_same && answers_differ && !wrong.is_empty())
}

fn nothing(Observed { wrong, .. }: &Observed) -> Seen {
    let count = wrong
        .iter()
        .filter(|run| run.output.is_blank && !run.answer.is_blank)
        .count();
    seen(
        both!(
            "it ends without printing anything; look for a way through the program that prints no answer",
            "程序什么都没输出就结束了。看看是不是有哪种情况没有写输出。"
        ),
        count,
    )
}

fn wrong_form(Observed { wrong, .. }: &Observed) -> Seen {
    let kind = |form: &&Form| std::mem::discriminant(*form);
    let alike = wrong
        .iter()
        .flat_map(|run| &run.form)
        .into_group_map_by(kind)
        .into_values();
    let forms = alike.max_by_key(|forms| {
        (
            forms.len(),
            matches!(forms[0], Form::Joined { .. }),
            matches!(forms[0], Form::Surrounded),
            forms[0] == &Form::CutShort,
        )
    })?;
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
    let words = all
        .iter()
        .flat_map(|run| &run.answer.reading)
        .flat_map(|reading| &reading.words)
        .unique()
        .collect_vec();
    let is_special = |word: &&String| {
        words.len() <= MOST_SPECIAL_WORDS
            && all
                .iter()
                .any(|run| run.answer.has_word(word) == Some(false))
    };
    words.iter().copied().filter(is_special).collect()
}

fn needless_word(Observed { all, wrong, .. }: &Observed) -> Seen {
    special_words(all).into_iter().find_map(|word| {
        let is_needless = |run: &&&Observation| run.output.has_word(word) == Some(true) && run.answer.has_word(word) == Some(false);
        seen(both!(
            "it prints `{word}` where the answer has no such word; look at the condition for printing it",
            "不该输出 `{word}` 的时候，程序输出了它。检查一下输出它的条件。"
        ), wrong.iter().filter(is_needless).count())
    })
}

fn word_never_printed(
    Observed {
        all,
        checked,
        wrong,
    }: &Observed,
) -> Seen {
    let mut never = special_words(all).into_iter().filter(|word| {
        checked
            .iter()
            .all(|run| run.output.has_word(word) == Some(false))
    });
    never.find_map(|word| seen(both!(
        "the answer sometimes has `{word}`, and it never prints that; read in the statement when it is due",
        "有的正确答案里有 `{word}`，程序却从来没有输出过它。再读一读题面，看什么时候该输出它。"
    ), wrong.iter().filter(|run| run.answer.has_word(word) == Some(true)).count()))
}

fn negative(Observed { all, wrong, .. }: &Observed) -> Seen {
    let has_none = |run: &Observation| {
        run.answer
            .reading
            .as_ref()
            .is_some_and(|reading| reading.first_negative.is_none())
    };
    let printed = wrong
        .iter()
        .filter_map(|run| run.output.reading.as_ref()?.first_negative.as_ref())
        .collect_vec();
    let first = printed.first().filter(|_| all.iter().all(has_none))?;
    seen(
        both!(
            "it prints a negative number, such as {first}, and no answer has one",
            "程序输出了负数（比如 {first}），而所有的正确答案里都没有负数。"
        ),
        printed.len(),
    )
}

fn never_negative(Observed { checked, wrong, .. }: &Observed) -> Seen {
    let has_none = |run: &&Observation| {
        run.output
            .reading
            .as_ref()
            .is_some_and(|reading| reading.first_negative.is_none())
    };
    let is_due = |run: &&&Observation| {
        run.answer.number().is_some_and(|number| number < 0) && run.output.number().is_some()
    };
    seen(
        both!(
            "the answer is sometimes negative, and it never prints a negative number",
            "有的正确答案是负数，程序却从来没有输出过负数。"
        ),
        wrong.iter().filter(is_due).count(),
    )
    .filter(|_| checked.iter().all(has_none))
}

/// Where each answer is one whole number.
fn bias(Observed { wrong, .. }: &Observed) -> Seen {
    let excesses = wrong
        .iter()
        .filter_map(|run| run.output.number()?.checked_sub(run.answer.number()?))
        .collect_vec();
    let (first, count) = (
        *excesses.first().filter(|&&first| first != 0)?,
        excesses.len(),
    );
    let side = if first > 0 {
        phrase("above", "大")
    } else {
        phrase("below", "小")
    };
    let size = first.unsigned_abs();
    if count > 2 && excesses.iter().all_equal() {
        return seen(
            both!(
                "where its number is wrong, it is always just {size} {side} the answer",
                "算错的时候，结果总是正好比正确答案{side} {size}。"
            ),
            count,
        );
    }
    let is_one_sided = excesses.iter().map(|excess| excess.signum()).all_equal()
        && 2_f64.powi(count as i32 - 1) >= ODDS;
    seen(
        both!(
            "where its number is wrong, it is always {side} the answer",
            "算错的时候，结果总是比正确答案{side}。"
        ),
        count,
    )
    .filter(|_| is_one_sided)
}
