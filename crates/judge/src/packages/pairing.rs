//! Pairs files by their names. What a source beside it writes is an answer only as one of a numbered series.

use super::labels::is_program;
use super::labels::{is_neutral, stem};
use crate::base::files::has_extension;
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
use std::collections::{HashMap, HashSet};

pub fn paired(store: &Store, files: impl IntoIterator<Item = usize>) -> Pairing {
    let mut layout = Pairing::of(store, files.into_iter());
    let programs = store.files().filter(|(_, path)| is_program(path));
    let by_folder = programs.into_group_map_by(|&(_, path)| folder_of(path));
    let mut codes = HashMap::new();
    let is_written = |pair: &mut Pair| {
        let (folder, answer) = folder_and_file(store.name_of(pair.answer));
        let writes_it = |&(file, path): &(usize, &str)| {
            let language = Language::of(path.as_ref()).filter(|_| store.size(file) <= MIB);
            let read = || language.map_or(String::new(), |_| store.code(file));
            stem(path) == stem(answer) && !is_neutral(&stem(answer))
                || opens::use_of(answer, codes.entry(file).or_insert_with(read), language)
                    == Use::Opens
        };
        has_extension(answer, &["out"])
            && by_folder.get(folder).into_iter().flatten().any(writes_it)
    };
    let written = layout.pairs.extract_if(.., is_written).collect_vec();
    let series_of = |pair: &Pair| series(store.name_of(pair.answer));
    let others: HashSet<String> = layout.pairs.iter().filter_map(series_of).collect();
    for pair in written {
        // `P1001.in` beside `P1001.cpp` is only what its author tried.
        let is_namesake = |path: &String| is_source(path) && stem(path) == stem(&pair.name);
        match series_of(&pair).filter(|_| !store.names().iter().any(is_namesake)) {
            Some(series) if others.contains(&series) => layout.pairs.push(pair),
            Some(_) => layout.unanswered.push(pair.input),
            None => layout.unused.push((pair.input, Unused::OwnOutput)),
        }
    }
    layout
}

/// `data/pile`, for the numbered `data/pile3.out`.
fn series(answer: &str) -> Option<String> {
    let stem = without_extension(answer);
    let start = stem.trim_end_matches(|character: char| character.is_ascii_digit());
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
