//! The names by which a problem's files are known among those of other problems.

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
    let words = name
        .split(|c: char| c.is_ascii_digit() || " -".contains(c))
        .filter(|word| !word.is_empty());
    words
        .map(|word| NAMES.split_whitespace().any(|known| known == word))
        .reduce(|all, next| all && next)
        .unwrap_or(false)
}

/// Such as `std` or `coin_标程`.
pub fn is_model_answer(name: &str) -> bool {
    let name = plain(name);
    name.split(SEPARATORS)
        .any(|word| ["std", "标程", "标准程序"].contains(&word))
        && name
            .split(SEPARATORS)
            .all(|word| !word.starts_with(|c: char| c.is_ascii_digit()))
}

/// Such as `3班`, `class 2` or `第一考场`.
pub fn is_group(name: &str) -> bool {
    let name = plain(name);
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit() || " -".contains(c));
    ["班", "组", "年级", "考场", "学校", "中学", "小学"]
        .iter()
        .any(|ending| word.ends_with(ending))
        || ["class", "group", "room", "school"].contains(
            &name
                .split(|c: char| !c.is_alphabetic())
                .next()
                .unwrap_or_default(),
        )
}

impl Names {
    /// Whether a file's stem or a folder could be called so after a person.
    pub fn is_personal(&self, name: &str) -> bool {
        let name = without_copy_mark(name);
        !self.is_own(name) && !self.is_another(name) && !is_nondescript(name)
    }

    /// The person and the problem in `王芳_mine`, `mine-li` or `王芳扫雷`. A problem's name alone has no person.
    pub fn split<'a>(&self, stem: &'a str) -> Option<(&'a str, &str)> {
        let stem = without_copy_mark(stem);
        let lower = stem.to_ascii_lowercase().replace('_', "-");
        let parts_at = |at: usize| {
            let is_letter = |c: char| c.is_ascii_alphabetic();
            let (before, after) = lower.split_at(at);
            !(before.ends_with(is_letter) && after.starts_with(|c: char| c.is_ascii_alphanumeric()))
        };
        let person = |task: &str| {
            let rest = match (lower.strip_suffix(task), lower.strip_prefix(task)) {
                (Some(before), _) if parts_at(before.len()) => &stem[..before.len()],
                (_, Some(after))
                    if parts_at(task.len()) && !after.starts_with(|c: char| c.is_ascii_digit()) =>
                {
                    &stem[task.len()..]
                }
                _ => return None,
            };
            Some(rest.trim_matches(SEPARATORS))
        };
        let tasks = self.own.iter().chain(&self.others);
        tasks
            .filter_map(|task| Some((person(task)?, task.as_str())))
            .min_by_key(|(person, _)| person.len())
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
