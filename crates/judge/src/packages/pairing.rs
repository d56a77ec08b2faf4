//! Pairs files by their names. What a source beside it writes is never an answer.

use super::labels::{is_neutral, stem};
use super::programs::is_program;
use crate::base::files::has_extension;
use crate::base::units::MIB;
use crate::data::layout::{Pair, Pairing, folder_and_file, folder_of};
use crate::data::left_out::Unused;
use crate::data::store::Store;
use crate::habits::opens::{self, Use};
use crate::languages::{Language, is_source};
use anyhow::anyhow;
use itertools::Itertools;
use std::collections::HashMap;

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
    for pair in layout.pairs.extract_if(.., is_written) {
        // One of a numbered set is missed. `coin.in`, or `P1001.in` beside `P1001.cpp`, is only what its author tried.
        let is_namesake = |path: &String| is_source(path) && stem(path) == stem(&pair.name);
        let is_numbered = pair.name.ends_with(|c: char| c.is_ascii_digit());
        if is_numbered && !store.names().iter().any(is_namesake) {
            layout.unanswered.push(pair.input);
        } else {
            layout.unused.push((pair.input, Unused::OwnOutput));
        }
    }
    layout
}

pub fn lacks_answer(store: &Store, input: usize) -> anyhow::Error {
    let file = store.path(input);
    anyhow!(say!(
        "{file} has no .ans or .out file, other than one that a source beside it writes",
        "{file} 没有对应的 .ans 或 .out 答案文件（旁边的程序自己写出的文件不算）"
    ))
}
