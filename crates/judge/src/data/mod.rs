//! Finds and decodes cases, in the forms in which they are handed round.

pub(crate) mod archive;
pub(crate) mod labels;
pub(crate) mod layout;
pub(crate) mod saved;
pub(crate) mod select;
pub(crate) mod store;
mod zip_directory;

use crate::checkout::{self, workspace};

use anyhow::{Context, Result, anyhow, bail};
use layout::{Layout, Pair};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use store::Store;

/// An input and the answer that it should get.
#[derive(Clone, Debug, Default)]
pub struct Case {
    /// The input's path within the data, without its extension.
    pub name: String,
    /// As it was saved, except that a byte order mark is gone, UTF-16 is UTF-8 and a lone CR LF.
    pub input: Vec<u8>,
    /// The same, and with LF line ends and no Ctrl-Z.
    pub answer: Vec<u8>,
}

/// Gives the answer to an input, or else what is not legal in it.
pub(crate) type Oracle<'a> = &'a dyn Fn(&[u8]) -> Result<Vec<u8>, String>;

/// The folder of a program's own cases.
pub fn testdata(program: &str) -> PathBuf {
    workspace().join("testdata").join(program)
}

/// Cases that are read one at a time.
#[derive(Default)]
pub(crate) struct CaseSet {
    /// The folder, zip or file that they come from.
    pub path: PathBuf,
    pub store: Arc<Store>,
    pairs: Vec<Pair>,
    notes: Vec<String>,
    /// For a single input that has no answer file.
    oracles_answer: Option<Vec<u8>>,
    /// The inputs that had to be converted so far.
    converted: Mutex<BTreeSet<usize>>,
}

/// Where a case's two files are, for a message.
pub(crate) struct Paths {
    pub input: String,
    pub answer: String,
}

impl CaseSet {
    /// A problem's own cases: those of the checkout, or else those that were built in.
    pub fn ours(program: &'static str) -> Result<Self> {
        if checkout::find().is_some() {
            return Self::open(&testdata(program), None);
        }
        let store = Store::carried(program);
        let layout = Layout::of(&store, 0..store.names().len());
        Self::of(Arc::new(store), layout, program.as_ref(), None)
    }

    /// Goes by names alone. Takes a folder, a zip or a single input file, which the oracle may answer.
    pub fn open(path: &Path, oracle: Option<Oracle>) -> Result<Self> {
        if let Some(store) = Store::open_collection(path)? {
            let layout = Layout::of(&store, 0..store.names().len());
            return Self::of(Arc::new(store), layout, path, None);
        }
        let (store, file) = Store::around(path)?;
        let mut pairs = Layout::of(&store, 0..store.names().len()).pairs;
        pairs.retain(|pair| pair.input == file);
        let unanswered = pairs.is_empty().then_some(file).into_iter().collect();
        Self::of(
            Arc::new(store),
            Layout {
                pairs,
                unanswered,
                notes: Vec::new(),
            },
            path,
            oracle,
        )
    }

    pub fn of(
        store: Arc<Store>,
        layout: Layout,
        path: &Path,
        oracle: Option<Oracle>,
    ) -> Result<Self> {
        let Layout {
            mut pairs,
            unanswered,
            mut notes,
        } = layout;
        let mut oracles_answer = None;
        if let Some(&input) = unanswered.first() {
            let file = store.path(input);
            let lack = say!(
                "{file} has no .ans or .out file",
                "{file} 没有对应的 .ans 或 .out 答案文件"
            );
            let answer = oracle.context(lack.clone())?(&store.read(input)?);
            oracles_answer = Some(answer.map_err(|fault| {
                anyhow!(say!(
                    "{lack}, and is not legal: {fault}",
                    "{lack}，它本身也不符合题面的格式，{fault}"
                ))
            })?);
            notes.push(say!(
                "{lack}, so the oracle's answer was used",
                "{lack}，所以用了标准程序算出的答案。"
            ));
            let name = path.file_stem().unwrap_or_default().display().to_string();
            pairs.push(Pair {
                name,
                input,
                answer: input,
                listed: 0,
            });
        }
        let shown = path.display();
        if pairs.is_empty() {
            let lack = say!(
                "no cases: {shown} has no .in files",
                "没有测试点：{shown} 里找不到 .in 文件"
            );
            bail!(
                itertools::chain([lack], notes)
                    .collect::<Vec<_>>()
                    .join("\n")
            );
        }
        layout::tidy_names(&mut pairs, &store);
        Ok(Self {
            store,
            pairs,
            notes,
            oracles_answer,
            converted: Mutex::default(),
            path: path.to_owned(),
        })
    }

    /// Keeps only the case of this name, or whose input has this name.
    pub fn select(&mut self, name: &str) -> Result<()> {
        let by_name = self.pairs.iter().position(|pair| pair.name == name);
        let by_file = || {
            self.pairs
                .iter()
                .position(|pair| self.store.names()[pair.input] == name)
        };
        let Some(index) = by_name.or_else(by_file) else {
            let first = &self.pairs[0].name;
            bail!(say!(
                "there is no case called {name}; the first is {first}",
                "没有叫 {name} 的测试点，第一个测试点叫 {first}"
            ));
        };
        self.pairs = vec![self.pairs.swap_remove(index)];
        Ok(())
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.pairs.iter().map(|pair| pair.name.as_str())
    }

    /// At least one must stay.
    pub fn retain(&mut self, is_kept: impl Fn(&Pair) -> bool) {
        self.pairs.retain(is_kept);
        layout::tidy_names(&mut self.pairs, &self.store);
    }

    pub fn add_notes(&mut self, notes: impl Iterator<Item = String>) {
        self.notes.extend(notes);
    }

    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// What the cases seem to call their problem.
    pub fn labels(&self) -> Vec<String> {
        labels::labels(
            self.pairs
                .iter()
                .map(|pair| self.store.names()[pair.input].as_str()),
        )
    }

    pub fn files_on_disk(&self) -> &[PathBuf] {
        self.store.on_disk()
    }

    /// The inputs and the answers on the disk, or their archive.
    pub fn case_files(&self) -> Vec<&PathBuf> {
        let files = self.pairs.iter().flat_map(|pair| [pair.input, pair.answer]);
        match self.store.on_disk() {
            [archive] => vec![archive],
            all => files.filter_map(|file| all.get(file)).collect(),
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = Paths> {
        self.pairs.iter().map(|pair| Paths {
            input: self.store.path(pair.input),
            answer: self.store.path(pair.answer),
        })
    }

    pub fn cases(&self) -> impl Iterator<Item = Result<Case>> {
        self.pairs.iter().map(|pair| {
            let mut input = self.store.read(pair.input)?;
            for convert in [saved::without_mark, saved::without_lone_returns] {
                if let Some(converted) = convert(&input) {
                    self.converted
                        .lock()
                        .expect("no holder panics")
                        .insert(pair.input);
                    input = converted;
                }
            }
            let answer = match &self.oracles_answer {
                Some(answer) => answer.clone(),
                None => saved::as_meant(self.store.read(pair.answer)?),
            };
            Ok(Case {
                name: pair.name.clone(),
                input,
                answer,
            })
        })
    }

    /// The files that are no part of a case, and what was converted so far.
    pub fn notes(&self) -> Vec<String> {
        let (mut notes, converted) = (
            self.notes.clone(),
            self.converted.lock().expect("no holder panics"),
        );
        if let Some(&first) = converted.first() {
            let (first, count) = (self.store.path(first), converted.len());
            notes.push(match count - 1 {
                0 => say!(
                    "converted {first} from UTF-16, a BOM or CR line ends to plain text",
                    "{first} 带有 UTF-16 编码、BOM 或 CR 换行符，已按普通文本读取。"
                ),
                others => say!(
                    "converted {first} and {others} more from UTF-16, a BOM or CR line ends to plain text",
                    "{first} 等 {count} 个文件带有 UTF-16 编码、BOM 或 CR 换行符，已按普通文本读取。"
                ),
            });
        }
        notes
    }
}
