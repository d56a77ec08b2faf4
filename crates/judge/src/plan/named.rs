//! One problem by its name: what holds for it without any data, and where its data is.

use super::{Choices, hosts};
use crate::base::words::all_of;
use crate::base::{checkout, text};
use crate::data::names::Names;
use crate::diagnosis::Knowledge;
use crate::grids::problems::{GridProblem, PROBLEMS};
use crate::habits::opens::{self, Use};
use crate::judges::{CONTEST, LEMON, LUOGU};
use crate::languages::Language;
use crate::packages::{Confirmed, Data, NoCases, Oracle, Search};
use crate::problem::Problem;
use crate::problem::checking::Method;
use crate::report::invocation;
use crate::run::source::Source;
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub struct NamedProblem {
    pub name: String,
    /// `None` for a problem that is known only by its data.
    pub ours: Option<&'static GridProblem>,
    pub source: Option<PathBuf>,
    /// Whether the name is only that of the source file, and of no problem of ours.
    pub is_guessed: bool,
}

impl NamedProblem {
    /// One that is known only by its data.
    pub(super) fn called(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    /// Whether any of these is a name of its.
    pub(super) fn is_among(&self, names: &[String]) -> bool {
        let own_names = self.names();
        names.iter().any(|name| own_names.is_own(name))
    }

    /// The user's solution, or else our submission.
    pub fn read_source(&self) -> Result<Source> {
        let name = &self.name;
        match (&self.source, self.ours) {
            (Some(path), _) => Source::read(path),
            (None, None) => bail!(say!(
                "name your source file after {name}",
                "请在 {name} 后面写上你的代码文件名"
            )),
            (None, Some(_)) => {
                let root = checkout::find().with_context(|| say!(
                    "name your source file; without one our own solution is judged, and that needs a checkout of the project",
                    "请写上你的代码文件名。不写的话评测的是我们的题解，那需要本项目的源代码"
                ))?;
                Source::read(&root.join("crates").join(name).join("submission.rs"))
            }
        }
    }

    pub fn names(&self) -> Names {
        match self.ours {
            Some(ours) => ours.names(),
            None => Names::of([&self.name]),
        }
    }

    /// None where outputs are not compared as our problem's judges do.
    pub fn knowledge(&self, problem: &Problem) -> Option<&'static dyn Knowledge> {
        let is_as_usual = matches!(
            problem.checking.method,
            Method::AsTheJudge | Method::AsTheJudgeWithNearMiss(_)
        );
        let is_ours = is_as_usual && problem.description.is_ours;
        let listed = PROBLEMS
            .iter()
            .find(|ours| is_ours && ours.name == self.name);
        listed.map(|ours| ours as &dyn Knowledge)
    }

    /// Where the source lies.
    pub fn folder(&self) -> &Path {
        let folder = self.source.as_deref().and_then(Path::parent);
        folder
            .filter(|folder| *folder != Path::new(""))
            .unwrap_or(".".as_ref())
    }

    /// What holds where nothing says otherwise.
    pub(super) fn outline(&self) -> Problem {
        if let Some(ours) = self.ours {
            return ours.outline();
        }
        let mut problem = Problem::new(&self.name, &[&LUOGU]);
        if !is_luogus(&self.name) {
            problem.judges.push(&CONTEST);
            problem.stand_in = Some(&LEMON);
        }
        self.adopt_files(&mut problem, [self.name.to_lowercase()]);
        problem
    }

    /// A file may be called `Coin.cpp` or `my.cpp`, so a likelier name is taken if the source has it.
    pub(super) fn adopt_files(
        &self,
        problem: &mut Problem,
        likely: impl IntoIterator<Item = String>,
    ) {
        let (code, language) = self.code_if_guessed();
        let is_used =
            |name: &String| opens::use_of(&format!("{name}.in"), &code, language) != Use::None;
        if let Some(name) = likely.into_iter().find(is_used) {
            problem.files = Some(Problem::files_called(&name));
        }
    }

    fn code_if_guessed(&self) -> (String, Option<Language>) {
        let path = self.source.as_deref().filter(|_| self.is_guessed);
        let language = path.and_then(Language::of);
        let bytes = language.and(path).and_then(|path| fs::read(path).ok());
        (text::decode(&bytes.unwrap_or_default()), language)
    }

    /// A note, if the source opens another problem's input than the one that its name suggests.
    pub fn note_on_name(&self, problem: &Problem) -> Option<String> {
        let (code, language) = self.code_if_guessed();
        let (input, _) = problem.files()?;
        let opens_some = opens::find(&code, language?)
            .iter()
            .any(|opening| opening.name.ends_with(".in"));
        (opens_some && opens::use_of(input, &code, language) == Use::None).then(|| say!(
            "the input is called {input} after the source's own name; if the problem has another, put that before the source",
            "输入文件名 {input} 是按代码的文件名定的。如果题目不叫这个名字，请在代码文件名前面写上题目名。"
        ))
    }

    /// How its data is looked for where no marks rest on it.
    pub fn search(&self, choices: &Choices) -> Search {
        Search {
            confirmed: Confirmed::new(self.names(), []),
            is_for_marks: false,
            is_ours: self.ours.is_some(),
            ignores_config: choices.ignores_config,
        }
    }

    pub fn data(&self, choices: &Choices, search: &Search) -> Result<Data> {
        // A judge that does not host the problem is the first thing to say.
        if let Some(ours) = self.ours {
            hosts(ours, choices.judge)?;
        }
        let oracle = self
            .ours
            .map(|problem| |input: &[u8]| problem.answer(input));
        match (&choices.data, self.ours) {
            (Some(path), _) => search.open(path, oracle.as_ref().map(|oracle| oracle as Oracle)),
            (None, Some(problem)) => search.ours(problem.name),
            (None, None) => search
                .near(self.folder())
                .map_err(|error| match error.downcast() {
                    Ok(lack) => NoCases {
                        sentence: self.unknown(),
                        ..lack
                    }
                    .into(),
                    Err(other) => other,
                }),
        }
    }

    /// What to tell someone whose problem is not ours, and has no data.
    fn unknown(&self) -> String {
        let name = &self.name;
        let ours = our_problems();
        let judge = invocation::command("judge");
        say!(
            "{name} is not a problem of ours, and no cases were found for it\nours are {ours}, as in: {judge} noip-mine my.cpp\nfor any other, give --data a folder or zip of .in and .ans files, or put them beside the source",
            "{name} 不是自带的题目，也没有找到它的测试数据\n自带的题目有 {ours}，比如：{judge} noip-mine my.cpp\n其他题目要用 --data 指定 .in 和 .ans 文件所在的文件夹或 zip，或者把它们放在代码旁边"
        )
    }
}

pub fn our_problems() -> String {
    all_of(PROBLEMS.iter().map(|problem| problem.name))
}

/// Such as `P1115`, `B2001` or `CF1A`.
fn is_luogus(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    let start = name.split(text::is_digit).next().unwrap_or_default();
    let digits = name[start.len()..].chars().take_while(char::is_ascii_digit);
    match start {
        "P" | "B" | "U" | "T" => digits.count() >= 4,
        "CF" | "SP" | "UVA" => digits.count() >= 1,
        _ => name.starts_with("AT_"),
    }
}
