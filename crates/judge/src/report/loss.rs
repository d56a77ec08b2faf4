//! The one thing that a lost mark is put down to.

use crate::base::words::{Phrase, phrase};
use crate::diagnosis::Explanation;
use crate::languages::mistake::Mistake;
use crate::marking::results::{Column, Mark, Work};
use crate::problem::scoring::HAIR;

#[derive(Clone, Copy)]
pub enum Loss<'a> {
    Found(&'a Explanation),
    Absent,
    Misplaced,
    /// It does not compile, and none of our sentences says why.
    Refused,
    Corrected,
    /// It was looked into, and the real judge may even accept it.
    Unknown,
    NotLookedInto,
}

impl<'a> Loss<'a> {
    /// `None` for a mark that is full, or is not known.
    pub fn of(mark: &'a Mark, column: &Column) -> Option<Self> {
        mark.points()
            .filter(|points| points.0 + HAIR < column.full.0)?;
        Some(match &mark.work {
            _ if mark.correction.is_some() => Self::Corrected,
            Work::Judged(result) => match result.lead() {
                Some(lead) => Self::Found(lead),
                None if result.compile_error.is_some() => Self::Refused,
                None if mark.is_explained => Self::Unknown,
                None => Self::NotLookedInto,
            },
            _ if mark.is_absent() => Self::Absent,
            _ => Self::Misplaced,
        })
    }

    pub fn title(self) -> Phrase {
        match self {
            Self::Found(lead) => lead.mistake.title(),
            Self::Absent => phrase("not handed in", "没有交"),
            Self::Misplaced => phrase(
                "the source has a wrong name or place",
                "代码的文件名或位置不对",
            ),
            Self::Refused => phrase("it does not compile", "编译错误"),
            Self::Corrected => phrase("the teacher set the mark", "老师更正过成绩"),
            Self::Unknown => Mistake::Unknown.title(),
            Self::NotLookedInto => phrase("not looked into yet", "还没有分析错因"),
        }
    }

    pub fn line(self) -> Option<usize> {
        match self {
            Self::Found(lead) => lead.line(),
            _ => None,
        }
    }
}
