//! The meaning of each sign and word on a pupil's page.

use super::findings::kind;
use crate::base::words::{Phrase, phrase};
use crate::diagnosis::Certainty;
use crate::judges::verdict::Verdict;
use crate::marking::results::{Mark, PupilMarks};
use crate::report::ranking;
use itertools::Itertools;
use maud::{Markup, html};

pub fn key(pupil: &PupilMarks) -> Markup {
    let judged = || pupil.marks.iter().flat_map(Mark::assessment);
    let verdicts = judged().flat_map(|result| result.cases.iter().map(|case| case.verdict));
    let signs = pupil
        .marks
        .iter()
        .filter_map(ranking::sign)
        .unique_by(|(sign, _)| *sign);
    let certainties = pupil
        .marks
        .iter()
        .flat_map(Mark::explanations)
        .map(|told| told.certainty);
    let has_cases = judged().any(|result| !result.cases.is_empty());
    html! {
        h2 { (phrase("Key", "说明")) }
        dl.key {
            @for (sign, meaning) in signs { (entry(sign, of_sign(sign).unwrap_or(meaning))) }
            @if ranking::total(pupil).ends_with('+') { (entry("+", phrase("the total may yet rise", "还有题没评，总分可能会更高"))) }
            @for verdict in verdicts.sorted().dedup() { (entry(verdict.code(), of_verdict(verdict))) }
            @for certainty in certainties.sorted().dedup() { (entry(kind(certainty).text(), of_certainty(certainty))) }
            @if has_cases {
                (entry("ms", phrase("thousandths of a second", "毫秒，1000 毫秒是 1 秒")))
                (entry("MiB", phrase("memory, as MB in a statement", "内存，就是题面里的 MB")))
            }
        }
    }
}

fn entry(word: &str, meaning: Phrase) -> Markup {
    html! { div { dt { (word) } " " dd { (meaning) } } }
}

/// Where the ranking's few words are not enough.
fn of_sign(sign: &str) -> Option<Phrase> {
    (sign == "!").then_some(phrase(
        "has a slip: a small thing, such as a file's name, that costs marks in a real contest too",
        "有小失误：文件名、freopen 这类小地方错了，在正式比赛里同样会丢分",
    ))
}

fn of_verdict(verdict: Verdict) -> Phrase {
    match verdict {
        Verdict::Accepted => phrase("accepted", "通过"),
        Verdict::WrongAnswer => phrase("wrong answer", "答案错误"),
        Verdict::PartlyCorrect => phrase("part of the score", "得了部分分"),
        Verdict::PresentationError => phrase("wrong blanks or line ends", "空格或换行不对"),
        Verdict::RuntimeError => phrase("crashed", "运行错误"),
        Verdict::TimeLimitExceeded => phrase("out of time", "超时"),
        Verdict::MemoryLimitExceeded => phrase("too much memory", "内存超限"),
        Verdict::OutputLimitExceeded => phrase("too much output", "输出太多"),
        Verdict::CompileError => phrase("does not compile", "编译错误"),
    }
}

fn of_certainty(certainty: Certainty) -> Phrase {
    match certainty {
        Certainty::Cause => phrase(
            "what was seen to make a case fail",
            "查实了的、让测试点出错的原因",
        ),
        Certainty::Pattern => phrase("what holds on many cases", "在很多测试点上都看到的现象"),
        Certainty::Fault => phrase(
            "a mistake that may not have cost marks",
            "确实写错了，但不一定是这次丢分的原因",
        ),
        Certainty::Warning => phrase(
            "code that the compiler finds suspect",
            "编译器觉得可疑的写法，不一定有错",
        ),
        Certainty::Note => phrase("a remark", "其他值得知道的事"),
    }
}
