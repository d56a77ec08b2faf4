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

impl Names {
    pub fn of<'a>(own: impl IntoIterator<Item = &'a String>) -> Self {
        Self {
            own: own.into_iter().map(|name| plain(name)).collect(),
            others: Vec::new(),
        }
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
