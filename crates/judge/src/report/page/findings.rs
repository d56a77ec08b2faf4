//! The findings on one problem of a pupil's page: above the cases, and in the source.

use super::{anchor, prose};
use crate::base::text::escaped;
use crate::base::words::{Phrase, phrase};
use crate::diagnosis::{Certainty, Explanation, Role};
use crate::languages::mistake::Mistake;
use crate::marking::results::Mark;
use itertools::Itertools;
use maud::{Markup, html};

pub struct Findings<'a> {
    pub problem: usize,
    pub mark: &'a Mark,
}

pub fn kind(certainty: Certainty) -> Phrase {
    match certainty {
        Certainty::Cause => phrase("cause", "错因"),
        Certainty::Pattern => phrase("pattern", "规律"),
        Certainty::Fault => phrase("fault", "隐患"),
        Certainty::Warning => phrase("warning", "警告"),
        Certainty::Note => phrase("note", "提示"),
    }
}

/// The class of its box.
fn look(told: &Explanation) -> &'static str {
    match told.certainty {
        Certainty::Cause => "cause",
        _ if told.role != Role::Lesser => "seen",
        _ => "hazard",
    }
}

fn heading(told: &Explanation) -> String {
    let kind = kind(told.certainty);
    let title = told.mistake.title();
    let heading = match told.mistake {
        Mistake::None => kind.to_string(),
        Mistake::Unknown => title.to_string(),
        _ => say!("{kind}: {title}", "{kind}：{title}"),
    };
    match told.role {
        Role::NextStep => say!(
            "Once that is mended, {heading}",
            "改好以后，下一步——{heading}"
        ),
        _ => heading,
    }
}

fn advice(told: &Explanation) -> Markup {
    if told.mistake != Mistake::Unknown || told.role == Role::Lesser {
        return prose(told.text.text());
    }
    html! { (phrase(
        "Work a failing case by hand, and print what your program has at each step until the two part. If it is too large, write a slow and simple solution, and compare the two on small random inputs.",
        "可以找一组出错的数据手算一遍，再让程序输出每一步的中间结果，看从哪里开始不一样。数据太大的话，写一个暴力程序，用随机的小数据对拍。",
    )) }
}

impl Findings<'_> {
    fn of_role(&self, is_wanted: fn(Role) -> bool) -> Vec<&Explanation> {
        self.mark
            .explanations()
            .filter(|told| is_wanted(told.role))
            .collect()
    }

    /// The lead, and the steps after it.
    pub fn leading(&self) -> Markup {
        html! { @for told in self.of_role(|role| role != Role::Lesser) { (self.in_full(told)) } }
    }

    /// Folded away, unless there is no cause to go by.
    pub fn lesser(&self) -> Markup {
        let lesser = self.of_role(|role| role == Role::Lesser);
        let last_step = self.of_role(|role| role != Role::Lesser).pop();
        let is_open = last_step.is_none_or(|told| told.mistake == Mistake::Unknown);
        let count = lesser.len();
        html! { @if count > 0 { details open[is_open] {
            summary { (say!("Also found ({count})", "其他发现（{count} 条）")) }
            @for told in lesser { (self.in_full(told)) }
        } } }
    }

    fn in_full(&self, told: &Explanation) -> Markup {
        let code = |line: usize| self.mark.source.as_ref()?.lines().nth(line.checked_sub(1)?);
        html! { div class={ "told " (look(told)) } {
            b { (heading(told)) }
            @for line in told.lines() { p {
                a href={ "#" (anchor(self.problem, Some(line))) } { (say!("Line {line}", "第 {line} 行")) } " "
                code { (escaped(code(line).unwrap_or_default().trim())) }
            } }
            p { (advice(told)) }
            @if let Some(evidence) = &told.evidence { p.evidence { (prose(evidence.text())) } }
            @if let Some(quote) = &told.quote { details {
                summary { (phrase("In the tool's own words", "编译器或运行库的英文原话")) }
                pre { (escaped(quote)) }
            } }
        } }
    }

    /// Each finding stands under its line, so that a link lands on it.
    pub fn source(&self) -> Markup {
        let placed = self
            .mark
            .explanations()
            .flat_map(|told| told.lines().map(move |line| (line, told)));
        let by_line = placed.into_group_map();
        html! { @if let Some(text) = &self.mark.source {
            ol.source { @for (number, line) in (1..).zip(text.lines()) {
                @if let Some(comments) = by_line.get(&number) {
                    li.marked {
                        a.anchor id=(anchor(self.problem, Some(number))) {} (escaped(line))
                        @for told in comments { div class={ "told " (look(told)) } {
                            b { (heading(told)) }
                            @match told.line().filter(|&first| first != number) {
                                Some(first) => p { (say!("As on line {first}.", "和第 {first} 行一样。")) },
                                None => p { (advice(told)) },
                            }
                        } }
                    }
                } @else {
                    li { (escaped(line)) }
                }
            } }
        } }
    }
}
