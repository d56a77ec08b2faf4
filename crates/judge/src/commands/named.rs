//! Which problem a command line means, where its cases are, and on which terms it is judged.

use super::options::{DataOptions, JudgingOptions};
use super::{ask, invocation};
use crate::data::CaseSet;
use crate::data::package::{Package, StatedLimits};
use crate::diagnosis::Knowledge;
use crate::grids::problems::{self, GridProblem, PROBLEMS};
use crate::judges::{HYDRO, LUOGU, NOIP};
use crate::languages::Language;
use crate::names::{self, Names};
use crate::terms::{Limits, Terms};
use crate::units::MIB;
use crate::words::{all_of, one_of};
use crate::{files, text};
use anyhow::{Result, bail};
use itertools::Itertools;
use std::ffi::OsStr;
use std::fs;
use std::path::{self, Path, PathBuf};

pub struct NamedProblem {
    pub name: String,
    /// `None` for a problem that is known only by its data.
    pub ours: Option<&'static GridProblem>,
    pub source: Option<PathBuf>,
    /// Whether the name is only that of the source file, and of no problem of ours.
    pub is_guessed: bool,
}

/// All that it takes to judge solutions.
pub struct Exam {
    pub set: CaseSet,
    pub terms: Terms,
    pub knowledge: Option<&'static dyn Knowledge>,
    /// On which data and limits were found.
    pub notes: Vec<String>,
}

impl NamedProblem {
    /// From `PROBLEM SOURCE`, or one of the two.
    pub fn of(first: &OsStr, second: Option<&Path>) -> Result<Self> {
        let (word, path) = (text::decode(first.as_encoded_bytes()), Path::new(first));
        let is_source =
            Language::of(path).is_some() || path.is_file() && problems::called(&word).is_empty();
        if second.is_some() || !is_source {
            return Ok(Self {
                source: second.map(PathBuf::from),
                ..Self::named(&word)?
            });
        }
        if let Err(error) = fs::metadata(path) {
            return Err(anyhow::Error::new(error).context(files::cannot_read(path.display())));
        }
        // `coin/Main.java` is called after its folder.
        let stem = path::absolute(path)?.with_extension("");
        let name = stem
            .iter()
            .rfind(|part| !part.eq_ignore_ascii_case("main"))
            .unwrap_or_default();
        let name = text::decode(name.as_encoded_bytes());
        let named = Self::named(names::without_copy_mark(&name))?;
        Ok(Self {
            source: Some(path.to_owned()),
            is_guessed: named.ours.is_none(),
            ..named
        })
    }

    pub fn named(name: &str) -> Result<Self> {
        let problem = match problems::called(name)[..] {
            [] => None,
            [only] => Some(only),
            ref several => Some(choose_among(name, several)?),
        };
        if name.is_empty()
            || name.contains(path::is_separator)
            || Language::of(name.as_ref()).is_some()
        {
            bail!(say!(
                "the problem's name comes first, and {name} is none",
                "第一个参数应该是题目名，而不是 {name}"
            ));
        }
        let name = problem.map_or(name, |problem| problem.name).to_owned();
        Ok(Self {
            name,
            ours: problem,
            source: None,
            is_guessed: false,
        })
    }

    /// For a command that needs an oracle.
    pub fn one_of_ours(name: &str) -> Result<&'static GridProblem> {
        let ours = our_problems();
        let unknown = || {
            anyhow::anyhow!(say!(
                "{name} is not a problem of ours, which are {ours}",
                "{name} 不是自带的题目。自带的题目有 {ours}"
            ))
        };
        Self::named(name)?.ours.ok_or_else(unknown)
    }

    pub fn names(&self) -> Names {
        let own = || Names {
            own: vec![names::plain(&self.name)],
            others: Vec::new(),
        };
        self.ours.map_or_else(own, GridProblem::names)
    }

    pub fn knowledge(&self) -> Option<&'static dyn Knowledge> {
        let listed = PROBLEMS.iter().find(|problem| problem.name == self.name);
        listed.map(|problem| problem as &dyn Knowledge)
    }

    /// The problem's own terms, or else the usual ones.
    pub fn terms(&self) -> Terms {
        let mut terms = self.ours.map_or_else(
            || Terms::new(&self.name, &[&LUOGU, &HYDRO, &NOIP]),
            GridProblem::terms,
        );
        if self.ours.is_none() {
            self.adopt_files(&mut terms, [self.name.to_lowercase()]);
        }
        terms
    }

    /// A file may be called `Coin.cpp` or `my.cpp`, so a likelier name is taken if the source opens it.
    fn adopt_files(&self, terms: &mut Terms, likely: impl IntoIterator<Item = String>) {
        let code = self.code_if_guessed();
        if let Some(name) = likely
            .into_iter()
            .find(|name| code.contains(&format!("{name}.in")))
        {
            terms.files = Some(Terms::files_called(&name));
        }
    }

    fn code_if_guessed(&self) -> String {
        text::decode(
            &self
                .source
                .iter()
                .filter(|_| self.is_guessed)
                .flat_map(fs::read)
                .concat(),
        )
    }

    /// A note, if the source opens another problem's input than the one that its name suggests.
    pub fn note_on_name(&self, terms: &Terms) -> Option<String> {
        let (code, (input, _)) = (self.code_if_guessed(), terms.files()?);
        let opens_another =
            (code.contains(".in\"") || code.contains(".in'")) && !code.contains(input);
        opens_another.then(|| say!(
            "the input is called {input} after the source's own name; if the problem has another, put that before the source",
            "输入文件名 {input} 是按代码的文件名定的。如果题目不叫这个名字，请在代码文件名前面写上题目名。"
        ))
    }

    pub fn exam(&self, data: &DataOptions, judging: &JudgingOptions) -> Result<Exam> {
        let (mut terms, mut notes) = (self.terms(), Vec::new());
        judging.choose_judge(&mut terms, self.ours)?;
        let mut set = self.cases(data.path.as_deref())?;
        if let Some(name) = &data.case {
            set.select(name)?;
        }
        let mut package = None;
        if self.ours.is_none() {
            let folder = set
                .path
                .file_stem()
                .map(|name| name.to_string_lossy().to_lowercase());
            self.adopt_files(&mut terms, set.labels().into_iter().chain(folder));
            package = set.package()?;
            notes.extend(
                self.source
                    .as_deref()
                    .and_then(|source| set.note_on_own_files(source, &terms)),
            );
        }
        if let Some(package) = &package {
            follow(package, &set, &mut terms);
            notes.extend(package.has_own_scores.then(|| say!(
                "the data has subtasks or scores of its own, but here every case counts equally",
                "这套数据有子任务或自己的分值，但这里每个测试点的分值相同。"
            )));
        }
        judging.apply(&mut terms);
        notes.extend(self.note_on_name(&terms));
        if self.ours.is_none() {
            notes.insert(
                0,
                describe_limits(&terms, &set, judging.limits(), package.as_ref()),
            );
        }
        Ok(Exam {
            set,
            terms,
            knowledge: self.knowledge(),
            notes,
        })
    }

    fn cases(&self, data: Option<&Path>) -> Result<CaseSet> {
        match (self.ours, data) {
            (Some(problem), Some(path)) => {
                CaseSet::open_for(path, &self.names(), Some(&|input| problem.answer(input)))
            }
            (Some(problem), None) => CaseSet::ours(problem.name),
            (None, Some(path)) => CaseSet::open_for(path, &self.names(), None),
            (None, None) => {
                let folder = self
                    .source
                    .as_deref()
                    .and_then(Path::parent)
                    .filter(|folder| *folder != Path::new(""));
                let found = CaseSet::near(folder.unwrap_or(".".as_ref()), &self.names())?;
                found.map_err(|notes| {
                    anyhow::anyhow!(itertools::chain([self.unknown()], notes).join("\n"))
                })
            }
        }
    }

    /// What to tell someone whose problem is not ours, and has no data.
    fn unknown(&self) -> String {
        let (name, ours, judge) = (&self.name, our_problems(), invocation::command("judge"));
        say!(
            "{name} is not a problem of ours, and no cases were found for it\nours are {ours}, as in: {judge} noip-mine my.cpp\nfor any other, give --data a folder or zip of .in and .ans files, or put them beside the source",
            "{name} 不是自带的题目，也没有找到它的测试数据\n自带的题目有 {ours}，比如：{judge} noip-mine my.cpp\n其他题目要用 --data 指定 .in 和 .ans 文件所在的文件夹或 zip，或者把它们放在代码旁边"
        )
    }
}

pub fn our_problems() -> String {
    all_of(PROBLEMS.iter().map(|problem| problem.name))
}

fn choose_among(name: &str, several: &[&'static GridProblem]) -> Result<&'static GridProblem> {
    let with_judge = |problem: &&GridProblem| {
        let (name, judge) = (problem.name, problem.judges[0].title());
        say!("{name} (on {judge})", "{name}（{judge}）")
    };
    let menu = (1..)
        .zip(several)
        .map(|(number, problem)| format!("  {number}  {}\n", with_judge(problem)))
        .join("");
    while let Some(answer) = ask(&say!(
        "Which problem is {name}?\n{menu}Type its number: ",
        "“{name}”是哪一道题？\n{menu}请输入编号："
    )) {
        let is_meant = |&(number, problem): &(usize, &&GridProblem)| {
            answer == number.to_string() || answer == problem.name
        };
        if let Some((_, problem)) = (1..).zip(several).find(is_meant) {
            return Ok(problem);
        }
    }
    let choices = one_of(several.iter().map(with_judge));
    bail!(say!(
        "{name} may be {choices}; name the one that you mean",
        "“{name}”可能是 {choices}，请写明是哪一道"
    ))
}

fn follow(package: &Package, set: &CaseSet, terms: &mut Terms) {
    terms.allowance = package.limits.over(terms.allowance);
    for (case, files) in set.file_names() {
        let own = files.iter().find_map(|file| package.case_limits.get(file));
        terms.allowances.insert(
            case.to_owned(),
            own.copied().unwrap_or_default().over(terms.allowance),
        );
    }
    // The stack, and any run that is no case's, get as much as any case does.
    let all = || terms.allowances.values();
    terms.allowance = Limits {
        time: all().map(|own| own.time).max().unwrap_or_default(),
        memory: all().map(|own| own.memory).max().unwrap_or_default(),
    };
    if let Some(name) = &package.file_name {
        terms.files = Some(Terms::files_called(name));
    }
}

/// One line on which limits hold, and why.
fn describe_limits(
    terms: &Terms,
    set: &CaseSet,
    given: StatedLimits,
    package: Option<&Package>,
) -> String {
    let describe = |option: &str, is_set: fn(&StatedLimits) -> bool, amount: fn(Limits) -> f64| {
        let states = |package: &&Package| {
            package
                .case_limits
                .values()
                .chain([&package.limits])
                .any(is_set)
        };
        let origin = match package.filter(states) {
            _ if is_set(&given) => say!("from {option}", "由 {option} 指定"),
            Some(Package { file, .. }) => say!("from {file}", "来自 {file}"),
            None => say!(
                "the default; {option} changes it",
                "默认值，可用 {option} 修改"
            ),
        };
        let amounts = set.names().map(|case| amount(terms.allowance_for(case)));
        let (least, most) = amounts.minmax().into_option().unwrap_or_default();
        (
            if least == most {
                least.to_string()
            } else {
                say!("{least} to {most}", "{least} 到 {most}")
            },
            origin,
        )
    };
    let (time, why_time) = describe(
        "--time-limit",
        |stated| stated.time.is_some(),
        |own| own.time.as_millis() as f64 / 1000.0,
    );
    let (memory, why_memory) = describe(
        "--memory-limit",
        |stated| stated.memory.is_some(),
        |own| (own.memory * 100 / MIB) as f64 / 100.0,
    );
    let place = path::absolute(&set.path)
        .ok()
        .filter(|_| set.path == Path::new("."))
        .unwrap_or(set.path.clone());
    let place = place.display();
    say!(
        "the cases in {place} get {time} s ({why_time}) and {memory} MB ({why_memory})",
        "数据来自 {place}；时间限制 {time} 秒（{why_time}），内存限制 {memory} MB（{why_memory}）。"
    )
}
