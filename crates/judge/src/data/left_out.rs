//! The files that were found and are not used, each with the reason.

use crate::base::words::{Phrase, a_few_of, phrase};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LeftOut {
    pub path: String,
    pub reason: Unused,
}

/// `results.json` stores these names, so none may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Unused {
    Unreadable,
    TwiceInArchive,
    NoAnswer,
    NoInput,
    SecondInput,
    SecondAnswer,
    UnknownRole,
    OwnOutput,
    NotListed,
    OutsideData,
    NoProblems,
    AnotherProblems,
    Sample,
    Copy,
    Hidden,
    Teachers,
    NoPupils,
    NoSource,
    WorseNamed,
    NotBeingMarked,
    UnreadArchive,
    Backup,
    Withdrawn,
    OtherSettings,
}

impl Unused {
    #[rustfmt::skip]
    fn words(self) -> Phrase {
        match self {
            Self::Unreadable => phrase("a folder that cannot be read", "这个文件夹读不了"),
            Self::TwiceInArchive => phrase("in the archive twice; the last one is used", "压缩包里有两份，用的是后一份"),
            Self::NoAnswer => phrase("there is no answer", "没有对应的答案文件"),
            Self::NoInput => phrase("an answer without an input", "是答案文件，但没有对应的输入"),
            Self::SecondInput => phrase("another file is the input of that case", "这个测试点已经有别的输入文件了"),
            Self::SecondAnswer => phrase("another file is the answer of that case", "这个测试点已经有别的答案文件了"),
            Self::UnknownRole => phrase("the name is not that of an input or an answer", "从名字看不出是输入还是答案"),
            Self::OwnOutput => phrase(
                "its .out file is probably the solution's own output; if that is the right answer, let its name end in .ans",
                "同名的 .out 多半是程序自己的输出。如果它确实是正确答案，把扩展名改成 .ans"),
            Self::NotListed => phrase("not among the cases of the package", "不是数据包配置的测试点"),
            Self::OutsideData => phrase("outside the contest's data", "不在比赛的数据文件夹里"),
            Self::NoProblems => phrase("by name and place, no problem's", "从名字和位置看不出属于哪道题"),
            Self::AnotherProblems => phrase("by name and place, no case of this problem", "从名字和位置看，不是这道题的测试点"),
            Self::Sample => phrase("by name and place, a sample beside the real cases", "从名字和位置看是样例，不是正式的测试点"),
            Self::Copy => phrase("a copy of another case", "和另一个测试点完全相同"),
            Self::Hidden => phrase("hidden", "是隐藏文件"),
            Self::Teachers => phrase("by the name, the teacher's", "从名字看是老师的标程"),
            Self::NoPupils => phrase("in no pupil's folder", "不在任何学生的文件夹里"),
            Self::NoSource => phrase("in no known language", "不是源代码"),
            Self::WorseNamed => phrase("another source of that pupil's is better named or placed", "这个学生另有名字和位置更符合要求的代码"),
            Self::NotBeingMarked => phrase("called after no problem that is being marked", "从名字看不属于正在评的题目"),
            Self::UnreadArchive => phrase("an archive that cannot be read here; unpack it if it has cases", "这个压缩包读不了。里面有测试点的话，请先解压"),
            Self::Backup => phrase("a backup of what lies beside it", "只是旁边那些文件的备份"),
            Self::Withdrawn => phrase("withdrawn by `without` in contest.yaml", "已在 contest.yaml 里用 `without` 去掉"),
            Self::OtherSettings => phrase("another file has this contest's settings", "这场比赛用的是另一个配置文件"),
        }
    }

    pub fn of(self, path: String) -> LeftOut {
        LeftOut { path, reason: self }
    }
}

/// A sentence for each reason, with a few names and a count.
pub fn sentences(all: &[LeftOut]) -> Vec<String> {
    let by_reason = all
        .iter()
        .map(|file| (file.reason, &file.path))
        .into_group_map();
    let sentence = |(reason, paths): (Unused, Vec<&String>)| {
        let paths = a_few_of(paths);
        let reason = reason.words();
        say!("left out {paths}: {reason}", "没有使用 {paths}：{reason}。")
    };
    by_reason.into_iter().sorted().map(sentence).collect()
}
