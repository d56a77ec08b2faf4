//! What one file says of one problem, as a layer of settings.

use super::{CONTEST_FILE, LocatedFile, ProblemEntry, plain_key, with_day};
use crate::base::words::a_few_of;
use crate::data::layout::Pair;
use crate::data::paths::folder_of;
use crate::languages::Language;
use crate::packages::directory::Directory;
use crate::packages::{Data, hydro, programs};
use crate::plan::case_names;
use crate::plan::resolve::{CaseList, CheckerSource, Decider, Layer, Origin};
use crate::problem::Problem;
use crate::problem::scoring::Scoring;
use crate::run::flags;
use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone)]
pub struct Said {
    pub file: Rc<LocatedFile>,
    /// It is empty if the file has only its rules for the problem.
    pub entry: ProblemEntry,
}

impl Said {
    /// In the order in which they hold: by file, and what is for that day before what is for any.
    pub fn all(files: &[Rc<LocatedFile>], problem: &str, day: &str) -> Vec<Self> {
        let keys = [plain_key(&with_day(problem, day)), plain_key(problem)];
        let mut all = Vec::new();
        for file in files {
            let entry = |key: &String| {
                let mut entries = file.file.problems.iter();
                entries.find(|entry| plain_key(&entry.key) == *key).cloned()
            };
            let mut entries = keys.iter().filter_map(entry).collect_vec();
            if entries.is_empty() {
                entries.push(ProblemEntry::default());
            }
            all.extend(entries.into_iter().map(|entry| Self {
                file: Rc::clone(file),
                entry,
            }));
        }
        all
    }

    /// At the line of this key.
    pub fn refusal(&self, key: &str, reason: anyhow::Error) -> anyhow::Error {
        self.file.refusal(&self.entry.all.place_of(key), reason)
    }

    pub fn layer(&self, data: &Data) -> Result<Layer> {
        let entry = &self.entry;
        if let Some(flags) = &entry.flags {
            ensure_taken(flags).map_err(|error| self.refusal("flags", error))?;
        }
        let mut check = entry.tolerance.map(Decider::within);
        if let Some(path) = &entry.checker {
            let checker = self.checker(path, data);
            check = Some(checker.map_err(|error| self.refusal("checker", error))?);
        }
        let list = entry.all.has("subtasks").then(|| self.subtasks(data));
        Ok(Layer {
            origin: Origin::ContestFile,
            rules: self.file.file.rules,
            limits: entry.limits,
            uses_files: entry.uses_files,
            files: entry.filename.as_deref().map(Problem::files_called),
            check,
            checker_type: entry.checker_type,
            flags: entry.flags.clone(),
            score: entry.score,
            list: list.transpose().map_err(|error| self.file.refused(error))?,
        })
    }

    /// From the file's own folder, built in, or else beside the cases.
    fn checker(&self, path: &str, data: &Data) -> Result<Decider> {
        let on_disk = self.file.path.with_file_name("").join(path);
        if on_disk.is_file() {
            return Ok(Decider::Program(CheckerSource::OnDisk(on_disk)));
        }
        if let Ok(method) = programs::standard(path) {
            return Ok(Decider::Compared(method));
        }
        let within = |store, folder: &str| {
            let store: &Arc<_> = store;
            let directory = Directory::new(store, folder, CONTEST_FILE, "");
            anyhow::Ok(Decider::Program(CheckerSource::InStore {
                store: Arc::clone(store),
                file: directory.named_checker(path, None)?.file,
                flags: Vec::new(),
            }))
        };
        within(&self.file.store, &self.file.root)
            .or_else(|_| within(&self.file.store, ""))
            .or_else(|_| within(&data.store, folder_of_cases(data)))
    }

    /// A case that is withdrawn may be listed or not.
    fn subtasks(&self, data: &Data) -> Result<CaseList> {
        let pairs = data
            .package
            .pairs()
            .unique_by(|pair| pair.input)
            .collect_vec();
        let names = pairs.iter().map(|pair| pair.name.as_str()).collect_vec();
        let naming = |text: &str| {
            let mut meant: Vec<Pair> = Vec::new();
            for word in case_names::words(text) {
                let places = case_names::meant(word, &names)?;
                meant.extend(places.into_iter().map(|place| pairs[place].clone()));
            }
            meant.retain(|pair| !data.is_withdrawn(pair.input));
            Ok(meant)
        };
        let directory = Directory::new(&data.store, folder_of_cases(data), CONTEST_FILE, "");
        let listed = hydro::teachers_subtasks(&directory, &self.entry.all, &naming)?;

        let is_accounted_for =
            |input: usize| data.is_withdrawn(input) || listed.inputs().contains(&input);
        let lost = pairs.iter().filter(|pair| !is_accounted_for(pair.input));
        let lost = a_few_of(lost.map(|pair| data.store.path(pair.input)));
        // A doubt is the likelier reason, and is told next.
        if !lost.is_empty() && data.package.doubts.is_empty() {
            let fault = say!("no subtask has {lost}", "{lost} 不在任何一个子任务里");
            bail!(self.entry.all.error("subtasks", fault));
        }
        Ok(CaseList {
            cases: listed.cases,
            scoring: Scoring::Subtasks(listed.subtasks),
        })
    }
}

fn folder_of_cases(data: &Data) -> &str {
    let first = data.package.pairs().next();
    first.map_or("", |pair| folder_of(data.store.name_of(pair.input)))
}

/// A compiler that is missing or broken is no fault of the flags'.
fn ensure_taken(flags: &str) -> Result<()> {
    let language = Language::Cpp;
    let complaint = |flags: &str| flags::complaint(language, language.facts().empty_program, flags);
    if let Ok(Some(words)) = complaint(flags)
        && let Ok(None) = complaint("")
    {
        let words = words.lines().next().unwrap_or_default();
        return Err(anyhow!(say!(
            "the compiler rejects `{flags}`, and says: {words}",
            "编译器不接受 `{flags}`，它的原话是：{words}"
        )));
    }
    Ok(())
}
