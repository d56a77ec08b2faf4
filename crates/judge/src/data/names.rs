//! The names by which a problem's files are known among those of other problems.

use std::cmp::Reverse;

pub const SEPARATORS: [char; 6] = ['_', '-', ' ', '+', '.', '—'];

#[derive(Clone, Default)]
pub struct Names {
    /// Each as [`plain`] gives it. The first is the fullest.
    pub own: Vec<String>,
    /// Those of the problems that may lie beside it.
    pub others: Vec<String>,
}

/// A name as it is compared: `PTA_Mine` is `pta-mine`.
pub fn plain(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

/// The name without what a browser or a file manager adds to a second copy, as in `mine (1)`.
pub fn without_copy_mark(stem: &str) -> &str {
    let numbered = || {
        let (start, number) = stem.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
        (number.len() <= 2 && number.parse::<u8>().is_ok()).then(|| start.trim_end())
    };
    let stem = numbered().unwrap_or(stem);
    let marks = [" - 副本", " - Copy", " copy", "的副本"];
    let original = marks.iter().find_map(|mark| stem.strip_suffix(mark));
    original.unwrap_or(stem)
}

/// Whether this says nothing of who wrote a file, or of which problem it solves.
pub fn is_nondescript(name: &str) -> bool {
    const NAMES: &str = "main untitled project src source code homework hw work solution sol solve answer program prog my test \
        new old final backup bak day desktop out output bin build obj debug release data testdata feedback tmp temp pycache \
        未命名 无标题 新建文件夹 新文件 源 项目 作业 代码 源代码 程序 答案 备份 桌面";
    let name = plain(name);
    let parts =
        name.split(|character: char| character.is_ascii_digit() || " -".contains(character));
    let mut words = parts.filter(|word| !word.is_empty()).peekable();
    words.peek().is_some() && words.all(|word| NAMES.split_whitespace().any(|known| known == word))
}

/// Such as `std` or `coin_标程`.
pub fn is_model_answer(name: &str) -> bool {
    let name = plain(name);
    let words = || name.split(SEPARATORS);
    words().any(|word| ["std", "标程", "标准程序"].contains(&word))
        && !words().any(|word| word.starts_with(|character: char| character.is_ascii_digit()))
}

/// Such as `3班`, `class 2` or `第一考场`.
pub fn is_group(name: &str) -> bool {
    let name = plain(name);
    let word = name
        .trim_end_matches(|character: char| character.is_ascii_digit() || " -".contains(character));
    let endings = ["班", "组", "年级", "考场", "学校", "中学", "小学"];
    let first = name
        .split(|character: char| !character.is_alphabetic())
        .next();
    endings.iter().any(|ending| word.ends_with(ending))
        || matches!(first, Some("class" | "group" | "room" | "school"))
}

impl Names {
    pub fn of<'a>(own: impl IntoIterator<Item = &'a String>) -> Self {
        Self {
            own: own.into_iter().map(|name| plain(name)).collect(),
            others: Vec::new(),
        }
    }

    /// Whether a file's stem or a folder could be called so after a person.
    pub fn is_personal(&self, name: &str) -> bool {
        let name = without_copy_mark(name);
        !self.is_own(name) && !self.is_another(name) && !is_nondescript(name)
    }

    /// The person and the problem in `王芳_mine`, `mine-li`, `王芳扫雷` or a site's `U12_P1001_R5e1210`. A problem's name alone has no person.
    pub fn split(&self, stem: &str) -> Option<(String, &str)> {
        let stem = without_copy_mark(stem);
        let lower = stem.to_ascii_lowercase().replace('_', "-");
        let parts_at = |at: usize| {
            let (before, after) = lower.split_at(at);
            !(before.ends_with(|character: char| character.is_ascii_alphabetic())
                && after.starts_with(|character: char| character.is_ascii_alphanumeric()))
        };
        let person = |start: usize, end: usize| {
            let before = &stem[..start];
            let after = &stem[end..];
            let [first, last] = [before, after].map(|part| part.trim_matches(SEPARATORS));
            if !parts_at(start)
                || !parts_at(end)
                || after.starts_with(|character: char| character.is_ascii_digit())
            {
                return None;
            }
            if before.is_empty() || after.is_empty() {
                return Some(format!("{first}{last}"));
            }
            // A record's number or a remark in brackets is no part of the person.
            let is_record = last.len() >= 6
                && last.is_ascii()
                && last.contains(|character: char| character.is_ascii_digit());
            let is_remark = last.starts_with(['(', '（']);
            match before.ends_with(SEPARATORS) && (after.starts_with(SEPARATORS) || is_remark) {
                true if is_record || is_remark => Some(first.to_owned()),
                true => Some(format!("{before}{last}")),
                false => None,
            }
        };
        let tasks = self.own.iter().chain(&self.others);
        let places = tasks.flat_map(|task| {
            lower
                .match_indices(task.as_str())
                .map(move |(start, _)| (start, task))
        });
        places
            .filter_map(|(start, task)| Some((person(start, start + task.len())?, task.as_str())))
            .min_by_key(|(person, task)| (Reverse(task.len()), person.len()))
    }

    /// With every problem as its own, since the pupils are the same whichever is marked.
    pub fn of_all(&self) -> Self {
        Self {
            own: [&self.own[..], &self.others].concat(),
            others: Vec::new(),
        }
    }

    pub fn is_own(&self, name: &str) -> bool {
        self.own.contains(&plain(name))
    }

    pub fn is_another(&self, name: &str) -> bool {
        self.others.contains(&plain(name)) && !self.is_own(name)
    }
}
