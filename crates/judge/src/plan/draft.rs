//! A problem as its resolved settings make it. Nothing has been run for it yet.

use super::contest_file::Said;
use super::package_layer::{package_layer, scoring_of};
use super::resolve::{CheckerSource, Decider, Layer, Origin, Settings, resolve};
use super::taking::{take_limits, take_scoring, take_the_rest};
use super::{Choices, NamedProblem, cases, hosts, shown};
use crate::base::text::of_name;
use crate::base::words::one_of;
use crate::data::CaseSet;
use crate::data::store::Store;
use crate::judges::{CONTEST, HYDRO, HYDRO_FILES, HYDRO_STREAMS, Io, Judge, NOIP};
use crate::languages::Language;
use crate::packages::programs::convention_shown;
use crate::packages::{self, Data, Package};
use crate::problem::Problem;
use crate::problem::checking::Method;
use crate::problem::convention::{self, CONVENTIONS, Convention};
use crate::problem::description::CheckedBy;
use crate::problem::private::Private;
use crate::run::checker::{self, CheckerProgram};
use crate::run::tool::ToolSource;
use anyhow::{Context, Result, bail};
use itertools::chain;
use std::sync::Arc;

/// What a problem is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// No marks rest on it.
    Practice,
    /// Each source is marked by the rules that suit it, unless some are given.
    Homework,
    /// One set of rules holds for everybody.
    Contest { has_other_problems: bool },
}

/// All that speaks of one problem, but for its data.
pub struct Request<'a> {
    pub named: &'a NamedProblem,
    pub choices: &'a Choices,
    /// The earlier wins.
    pub said: &'a [Said],
    pub purpose: Purpose,
}

pub struct Draft {
    pub problem: Problem,
    pub(super) settings: Settings,
    checker: Option<UnbuiltChecker>,
}

struct UnbuiltChecker {
    source: ToolSource,
    convention: &'static Convention,
    flags: Vec<String>,
}

impl Draft {
    /// For inputs that are drawn at random, or pasted.
    pub fn without_data(named: &NamedProblem, choices: &Choices) -> Result<Self> {
        let request = Request {
            named,
            choices,
            said: &[],
            purpose: Purpose::Practice,
        };
        let mut problem = named.outline();
        let settings = resolve(&[choices.layer()], problem.limits);
        request.take_rules(&settings, &Package::default(), &mut problem)?;
        problem.limits = settings.limits.values();
        request.checked(problem, settings)
    }

    /// Builds its checker, if it has one.
    pub fn finish(mut self) -> Result<Problem> {
        if let Some(checker) = self.checker {
            let built = CheckerProgram::build(
                checker.source,
                checker.convention,
                checker.flags,
                &self.problem.private,
            )?;
            self.problem.checking.method = Method::Program(Arc::new(built));
        }
        Ok(self.problem)
    }
}

impl Request<'_> {
    pub fn draft(&self, mut data: Data) -> Result<Draft> {
        let is_for_marks = self.purpose != Purpose::Practice;
        let full_score = scoring_of(&data.package)
            .score(&vec![0.0; data.package.cases.len()])
            .full;
        cases::settle(&mut data, self.said, is_for_marks)?;
        let mut problem = self.named.outline();
        let settings = resolve(&self.layers(&data, full_score.0)?, problem.limits);

        let mut cases = data.cases_among(settings.cases.iter().map(|(pair, _)| pair))?;
        if let Some(name) = &self.choices.case {
            cases.select(name)?;
        }
        let private = chain(&self.choices.private, cases.case_files());
        problem.private = Arc::new(Private::new(private.cloned().collect()));
        self.take_rules(&settings, &data.package, &mut problem)?;
        self.take_files(&settings, &cases, &mut problem);
        take_limits(&settings, &cases, &mut problem);
        take_scoring(&settings, &cases, &mut problem);
        take_the_rest(&data, &cases, &mut problem)?;
        problem.cases = Arc::new(cases);
        shown::describe(&settings, data, &mut problem);

        let draft = self.checked(problem, settings)?;
        if is_for_marks && draft.checker.is_none() {
            cases::ensure_one_answer_each(&draft.problem)?;
        }
        Ok(draft)
    }

    /// `full_score` is the package's before any case was withdrawn.
    fn layers(&self, data: &Data, full_score: f64) -> Result<Vec<Layer>> {
        let mut layers = vec![self.choices.layer()];
        for said in self.said {
            layers.push(said.layer(data)?);
        }
        let mut package = package_layer(data);
        if data.package.inputs().any(|input| data.is_withdrawn(input)) {
            package.score = Some(full_score);
        }
        // Ours keep their files, and the judges that host them.
        if self.named.ours.is_some() {
            package.rules = None;
            package.files = None;
        }
        layers.push(package);
        if let Purpose::Contest { .. } = self.purpose {
            layers.push(Layer {
                rules: Some(&CONTEST),
                ..Layer::default()
            });
        }
        Ok(layers)
    }

    fn take_rules(
        &self,
        settings: &Settings,
        package: &Package,
        problem: &mut Problem,
    ) -> Result<()> {
        let are_flags_unsaid =
            settings.flags.value.is_none() && settings.rules.origin == Origin::Package;
        if are_flags_unsaid && let Some(set) = &package.unknown_flags {
            bail!(say!(
                "the flags that `{set}` stands for are in Lemon's own settings, and not in the contest; give them as `flags` in contest.yaml",
                "`{set}` 代表哪些编译选项，记在 Lemon 自己的设置里，比赛文件里没有。请在 contest.yaml 里用 `flags` 写明"
            ));
        }
        // Whoever says how a problem reads and writes is setting a contest.
        let implied = settings.uses_files.value.map(|_| &CONTEST);
        if let Some(ours) = self.named.ours {
            problem.judges = hosts(ours, settings.rules.value)?;
        } else if let Some(judge) = settings.rules.value.or(implied) {
            problem.judges = vec![on_any_problem(judge, package)];
            problem.stand_in = None;
        }
        if settings.uses_files.value.is_some() || settings.flags.value.is_some() {
            for judge in &mut problem.judges {
                *judge = varied(judge, settings);
            }
        }
        problem.is_time_fixed = settings.limits.time.origin == Origin::Option;
        problem.checking.is_lenient = self.choices.is_lenient;
        Ok(())
    }

    fn take_files(&self, settings: &Settings, cases: &CaseSet, problem: &mut Problem) {
        if let Some(files) = &settings.files.value {
            problem.files = Some(files.clone());
            return;
        }
        self.named.adopt_files(problem, likely_names(cases));
        if problem.judges.iter().any(|judge| judge.uses_files()) {
            problem.notes.extend(self.named.note_on_name(problem));
        }
    }

    fn checked(&self, mut problem: Problem, settings: Settings) -> Result<Draft> {
        let mut checker = None;
        match &settings.check.value {
            None => {}
            Some(Decider::Unclear(doubt)) => bail!(doubt.clone()),
            Some(Decider::Compared(method)) => problem.checking.method = method.clone(),
            Some(Decider::Program(source)) => {
                checker = Some(UnbuiltChecker::read(
                    source,
                    &settings,
                    &problem.cases.store,
                )?);
            }
        }
        let may_be_for_others = settings.checker_type.origin == Origin::Option
            && matches!(
                self.purpose,
                Purpose::Contest {
                    has_other_problems: true
                }
            );
        require!(
            checker.is_some() || settings.checker_type.value.is_none() || may_be_for_others,
            "--checker-type or `checker_type` needs a checker; name one with --checker, or in contest.yaml `checker`",
            "用了 --checker-type 或 `checker_type`，却没有校验器。请用 --checker（contest.yaml 里是 `checker`）指定"
        );
        problem.description.check = match &checker {
            Some(checker) => CheckedBy::Checker {
                name: checker.source.source.name.clone(),
                convention: checker.convention.name.to_owned(),
                is_packaged: settings.check.origin != Origin::Option,
            },
            None => shown::comparison(&problem.checking.method),
        };
        Ok(Draft {
            problem,
            settings,
            checker,
        })
    }
}

impl UnbuiltChecker {
    /// `data` may have the `testlib.h` that it needs.
    fn read(place: &CheckerSource, settings: &Settings, data: &Store) -> Result<Self> {
        let (mut source, flags) = match place {
            CheckerSource::OnDisk(path) => (ToolSource::read(checker::ROLE, path)?, Vec::new()),
            CheckerSource::InStore { store, file, flags } => (
                ToolSource::from_store(checker::ROLE, store, *file)?,
                flags.clone(),
            ),
        };
        source.take_testlib_from(data)?;
        let name = &source.source.name;
        // Nobody has vouched for one that was only found.
        let usual =
            convention::named("testlib").filter(|_| settings.check.origin != Origin::Package);
        let shown = convention_shown(name, &source.source.text);
        let ways = one_of(CONVENTIONS.iter().map(|convention| convention.name));
        let convention = settings.checker_type.value.or(shown).or(usual).with_context(|| say!(
            "the data has the checker {name}, and does not say how it is called; give --checker-type (in contest.yaml, `checker_type`) {ways}, or --ignore-config (`ignore_config`) to do without it",
            "数据里有校验器 {name}，但没有说明它是哪种写法。请用 --checker-type（contest.yaml 里是 `checker_type`）指定 {ways}；不想用它就加上 --ignore-config（`ignore_config`）"
        ))?;
        Ok(Self {
            source,
            convention,
            flags,
        })
    }
}

/// The terms of a judge where the problem is none of ours. A package's own hold on the site that it is for.
fn on_any_problem(judge: &'static Judge, package: &Package) -> &'static Judge {
    let has_files = package.files.is_some() && package.judge.is_some_and(Judge::uses_files);
    match package.judge {
        Some(packages) if packages.key == judge.key => packages,
        _ if judge.key == NOIP.key => &CONTEST,
        _ if judge.key == HYDRO.key && has_files => &HYDRO_FILES,
        _ if judge.key == HYDRO.key => &HYDRO_STREAMS,
        _ => judge,
    }
}

/// With the chosen files or streams, and flags.
fn varied(judge: &Judge, settings: &Settings) -> &'static Judge {
    judge.varied(|judge, offers| {
        match (settings.uses_files.value, judge.uses_files()) {
            (Some(true), false) => {
                judge.io = CONTEST.io;
                judge.folder_is_read_only = false;
            }
            (Some(false), true) => judge.io = Io::Streams,
            _ => {}
        }
        let cpp = offers
            .iter_mut()
            .find(|offer| offer.language == Language::Cpp);
        if let (Some(more), Some(offer)) = (&settings.flags.value, cpp) {
            offer.flags = format!("{} {more}", offer.flags).leak();
        }
    })
}

/// What the cases' files, or their folder, suggest that the input and the output are called.
fn likely_names(cases: &CaseSet) -> impl Iterator<Item = String> {
    let pairs = cases.pairs().iter();
    let labels = packages::labels(pairs.map(|pair| cases.store.name_of(pair.input)));
    let of_files = labels
        .into_iter()
        .flat_map(|label| [label.to_lowercase(), label]);
    let of_folder = cases
        .path
        .file_stem()
        .map(|name| of_name(name).to_lowercase());
    chain(of_files, of_folder)
}
