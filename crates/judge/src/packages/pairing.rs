//! Pairs files by their names. What a source beside it writes is an answer only as one of a numbered series.

use super::labels::{is_neutral, is_program, stem};
use crate::base::files::has_extension;
use crate::base::text::is_digit;
use crate::base::units::MIB;
use crate::data::archive::is_named_archive;
use crate::data::layout::{Pair, Pairing};
use crate::data::left_out::Unused;
use crate::data::paths::{folder_and_file, folder_of, without_extension};
use crate::data::store::Store;
use crate::habits::opens::{self, Use};
use crate::languages::{Language, is_source};
use anyhow::anyhow;
use itertools::Itertools;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

pub fn paired(store: &Store, files: impl IntoIterator<Item = usize>) -> Pairing {
    let mut pairing = Pairing::of(store, files.into_iter());
    let programs = programs_by_folder(store);
    let is_written = |pair: &mut Pair| is_written_by_any(store.name_of(pair.answer), &programs);
    let written = pairing.pairs.extract_if(.., is_written).collect_vec();

    let series_of = |pair: &Pair| series(store.name_of(pair.answer));
    let series_of_answers: HashSet<String> = pairing.pairs.iter().filter_map(series_of).collect();
    for pair in written {
        // `P1001.in` beside `P1001.cpp` is only what its author tried.
        let is_namesake = |path: &String| is_source(path) && stem(path) == stem(&pair.name);
        match series_of(&pair).filter(|_| !store.names().iter().any(is_namesake)) {
            Some(series) if series_of_answers.contains(&series) => pairing.pairs.push(pair),
            Some(_) => pairing.unanswered.push(pair.input),
            None => pairing.unused.push((pair.input, Unused::OwnOutput)),
        }
    }
    pairing
}

/// A source or an executable among the data.
struct Neighbour<'a> {
    store: &'a Store,
    file: usize,
    /// It is read only once an answer lies beside it.
    code: OnceCell<String>,
}

impl Neighbour<'_> {
    /// Whether it is called after this file, or opens it.
    fn writes(&self, output: &str) -> bool {
        let path = self.store.name_of(self.file);
        let is_namesake = stem(path) == stem(output) && !is_neutral(&stem(output));
        is_namesake || self.opens(output)
    }

    fn opens(&self, output: &str) -> bool {
        let language = Language::of(self.store.name_of(self.file).as_ref());
        if language.is_none() || self.store.size(self.file) > MIB {
            return false;
        }
        let code = self.code.get_or_init(|| self.store.code(self.file));
        opens::use_of(output, code, language) == Use::Opens
    }
}

fn programs_by_folder(store: &Store) -> HashMap<&str, Vec<Neighbour<'_>>> {
    let programs = store.files().filter(|(_, path)| is_program(path));
    programs
        .map(|(file, path)| {
            (
                folder_of(path),
                Neighbour {
                    store,
                    file,
                    code: OnceCell::new(),
                },
            )
        })
        .into_group_map()
}

fn is_written_by_any(answer: &str, programs: &HashMap<&str, Vec<Neighbour>>) -> bool {
    let (folder, name) = folder_and_file(answer);
    let mut beside = programs.get(folder).into_iter().flatten();
    has_extension(name, &["out"]) && beside.any(|program| program.writes(name))
}

/// `data/pile`, for the numbered `data/pile3.out`.
fn series(answer: &str) -> Option<String> {
    let stem = without_extension(answer);
    let start = stem.trim_end_matches(is_digit);
    (has_extension(answer, &["out"]) && start != stem).then(|| start.to_owned())
}

/// For an input, or for an archive that may hold some.
pub fn lacks_answer(store: &Store, input: usize) -> anyhow::Error {
    let file = store.path(input);
    if is_named_archive(&file) {
        return anyhow!(say!(
            "{file} may hold cases, and cannot be read here; unpack it and take it away",
            "{file} 里可能有测试点，但这个压缩包读不了。请先解压，再把它移走"
        ));
    }
    anyhow!(say!(
        "{file} has no .ans or .out file, other than one that a source beside it writes",
        "{file} 没有对应的 .ans 或 .out 答案文件（旁边的程序自己写出的文件不算）"
    ))
}
