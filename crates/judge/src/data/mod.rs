//! Finds and decodes cases, in the forms in which they are handed round.

pub(crate) mod archive;
pub(crate) mod layout;
pub(crate) mod left_out;
pub(crate) mod names;
pub mod paths;
pub(crate) mod saved;
pub(crate) mod store;
mod zip_entry;

use crate::base::checkout::workspace;
use crate::base::interrupt;
use anyhow::{Result, bail};
use flate2::Crc;
use layout::Pair;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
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

impl Case {
    /// One that has no name and no answer.
    pub(crate) fn of(input: Vec<u8>) -> Self {
        Self {
            input,
            ..Self::default()
        }
    }

    pub(crate) fn with_input(&self, input: Vec<u8>) -> Self {
        Self {
            input,
            name: self.name.clone(),
            answer: self.answer.clone(),
        }
    }

    pub(crate) fn with_answer(&self, answer: Vec<u8>) -> Self {
        Self {
            answer,
            name: self.name.clone(),
            input: self.input.clone(),
        }
    }
}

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
    /// For a single input that has no answer file.
    pub oracles_answer: Option<Vec<u8>>,
    /// The inputs that had to be converted so far.
    converted: Mutex<BTreeSet<usize>>,
    /// Of each file as it was first read.
    checksums: Mutex<HashMap<usize, u32>>,
}

/// Where a case's two files are, for a message.
pub(crate) struct Paths {
    pub input: String,
    pub answer: String,
}

impl CaseSet {
    /// There must be a pair. A damaged entry of a zip shows here, before anything is run.
    pub fn of(store: Arc<Store>, mut pairs: Vec<Pair>, path: &Path) -> Result<Self> {
        let files = pairs.iter().flat_map(Pair::files);
        for file in files.filter(|&file| store.is_packed(file)) {
            interrupt::check()?;
            store.read(file)?;
        }
        layout::tidy_names(&mut pairs, &store);
        Ok(Self {
            store,
            pairs,
            path: path.to_owned(),
            ..Self::default()
        })
    }

    /// Keeps only the case of this name, or whose input has this name.
    pub fn select(&mut self, name: &str) -> Result<()> {
        let input = self.store.find(name);
        let by_name = self.pairs.iter().position(|pair| pair.name == name);
        let by_file = self.pairs.iter().position(|pair| Some(pair.input) == input);
        let Some(index) = by_name.or(by_file) else {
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

    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    pub fn files_on_disk(&self) -> &[PathBuf] {
        self.store.on_disk()
    }

    /// The inputs and the answers on the disk, or their archive.
    pub fn case_files(&self) -> Vec<&PathBuf> {
        let files = self.pairs.iter().flat_map(Pair::files);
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
        self.pairs.iter().map(|pair| self.case(pair))
    }

    pub fn case(&self, pair: &Pair) -> Result<Case> {
        let mut input = self.read_unchanged(pair.input)?;
        for convert in [saved::without_mark, saved::without_lone_returns] {
            if let Some(converted) = convert(&input) {
                self.converted().insert(pair.input);
                input = converted;
            }
        }
        let answer = match &self.oracles_answer {
            Some(answer) => answer.clone(),
            None => saved::as_meant(self.read_unchanged(pair.answer)?),
        };
        Ok(Case {
            name: pair.name.clone(),
            input,
            answer,
        })
    }

    /// It is an error if the file has changed since it was first read.
    fn read_unchanged(&self, file: usize) -> Result<Vec<u8>> {
        let bytes = self.store.read(file)?;
        let mut checksum = Crc::new();
        checksum.update(&bytes);
        let mut checksums = self.checksums.lock().expect("no holder panics");
        let first = *checksums.entry(file).or_insert(checksum.sum());
        let path = self.store.path(file);
        require!(
            first == checksum.sum(),
            "{path} was changed during this run; run it again",
            "{path} 在评测过程中被改动了，请重新运行一次"
        );
        Ok(bytes)
    }

    fn converted(&self) -> MutexGuard<'_, BTreeSet<usize>> {
        self.converted.lock().expect("no holder panics")
    }

    /// The bytes of its largest file.
    pub fn largest(&self) -> u64 {
        let files = self.pairs.iter().flat_map(Pair::files);
        files.map(|file| self.store.size(file)).max().unwrap_or(0)
    }

    /// On an answer that is the oracle's, and on what was converted so far.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let converted = self.converted();
        if self.oracles_answer.is_some() {
            let file = self.store.path(self.pairs[0].input);
            notes.push(say!(
                "{file} has no .ans or .out file, so the oracle's answer was used",
                "{file} 没有对应的 .ans 或 .out 答案文件，所以用了标准程序算出的答案。"
            ));
        }
        if let Some(&first) = converted.first() {
            let first = self.store.path(first);
            let count = converted.len();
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
