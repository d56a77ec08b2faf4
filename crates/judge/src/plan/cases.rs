//! Which of a problem's cases count, and the doubts that its cases can leave.

use super::case_names;
use super::contest_file::Said;
use crate::base::interrupt;
use crate::data::layout::{self, Pair};
use crate::data::left_out::Unused;
use crate::data::names::without_copy_mark;
use crate::data::paths::{file_of, folder_of, folders_around};
use crate::data::saved;
use crate::judges::verdict::Verdict;
use crate::packages::{self, Basis, Data, Doubt};
use crate::problem::Problem;
use crate::problem::checking::Submitted;
use anyhow::Result;
use flate2::Crc;
use itertools::Itertools;
use std::collections::{HashMap, HashSet};

/// Withdraws what does not count, and notes what is unclear.
pub fn settle(data: &mut Data, said: &[Said], is_for_marks: bool) -> Result<()> {
    let without = said
        .iter()
        .find_map(|said| Some((said, said.entry.without.as_ref()?)));
    if let Some((said, words)) = without {
        withdraw(data, words).map_err(|error| said.refusal("without", error))?;
    }
    let takes_all = without.is_some_and(|(_, words)| words.is_empty());
    if !is_for_marks || takes_all || data.basis == Basis::Declaration {
        return Ok(());
    }
    withdraw_marked_copies(data);
    for (pair, above) in in_subfolders(data) {
        if packages::is_sample(&pair.name[above.len()..]) {
            data.withdraw(pair.input, Unused::Sample);
        } else if is_copy(data, &pair, |other| folder_of(&other.name) == above) {
            data.withdraw(pair.input, Unused::Copy);
        } else if without.is_none() {
            let doubt = doubt_of_subfolder(data, &pair, &above);
            data.package.doubts.push(doubt);
        }
    }
    Ok(())
}

/// The folders come first, since a case in one may have the number of one that stays.
fn withdraw(data: &mut Data, words: &[String]) -> Result<()> {
    let inputs = data.package.inputs().unique().collect_vec();
    let mut names_of_cases = Vec::new();
    for word in words {
        let within = in_folder_or_archive(data, &inputs, word);
        if within.is_empty() {
            names_of_cases.extend(case_names::words(word));
        }
        for input in within {
            data.withdraw(input, Unused::Withdrawn);
        }
    }
    let rest = inputs
        .into_iter()
        .filter(|&input| !data.is_withdrawn(input))
        .collect_vec();
    let names = rest
        .iter()
        .map(|&input| layout::case_name(data.store.name_of(input)))
        .collect_vec();
    let names = names.iter().map(String::as_str).collect_vec();
    for word in names_of_cases {
        for place in case_names::meant(word, &names)? {
            data.withdraw(rest[place], Unused::Withdrawn);
        }
    }
    Ok(())
}

/// None if it holds them all, as the problem's own folder does.
fn in_folder_or_archive(data: &Data, inputs: &[usize], word: &str) -> Vec<usize> {
    let folder = format!("/{}/", word.trim_start_matches("./").trim_matches('/'));
    let lies_there = |&input: &usize| {
        let path = data.store.path(input).replace('\\', "/");
        format!("/{}/", data.store.name_of(input)).contains(&folder)
            || format!("{path}/").contains(&folder)
    };
    let within = inputs.iter().copied().filter(lies_there).collect_vec();
    if within.len() == inputs.len() {
        Vec::new()
    } else {
        within
    }
}

fn kept_pairs(data: &Data) -> impl Iterator<Item = &Pair> {
    data.package
        .pairs()
        .filter(|pair| !data.is_withdrawn(pair.input))
}

/// Whether it has just the input and the answer of one that `may_be_original`.
fn is_copy(data: &Data, pair: &Pair, may_be_original: impl Fn(&Pair) -> bool) -> bool {
    let sizes = |pair: &Pair| pair.files().map(|file| data.store.size(file));
    let contents = |pair: &Pair| pair.files().map(|file| data.store.read(file).ok());
    let mut originals = kept_pairs(data).filter(|other| may_be_original(other));
    originals.any(|other| sizes(other) == sizes(pair) && contents(other) == contents(pair))
}

/// Such as `add2 - 副本` beside an `add2` that is the same.
fn withdraw_marked_copies(data: &mut Data) {
    for pair in kept_pairs(data).cloned().collect_vec() {
        let original = without_copy_mark(&pair.name);
        if original != pair.name && is_copy(data, &pair, |other| other.name == original) {
            data.withdraw(pair.input, Unused::Copy);
        }
    }
}

/// The cases that lie below a folder with cases of its own, each with the outermost such folder.
fn in_subfolders(data: &Data) -> Vec<(Pair, String)> {
    let all = data.package.pairs();
    let holders: HashSet<&str> = all.map(|pair| folder_of(&pair.name)).collect();
    let with_holder = |pair: &Pair| {
        let outer = folders_around(&pair.name).chain([""]).skip(1);
        let holder = outer.filter(|folder| holders.contains(folder)).last()?;
        Some((pair.clone(), holder.to_owned()))
    };
    kept_pairs(data).filter_map(with_holder).collect()
}

fn doubt_of_subfolder(data: &Data, pair: &Pair, above: &str) -> Doubt {
    let folder = pair.name[above.len()..]
        .split('/')
        .next()
        .unwrap_or_default();
    let path = data.store.path(pair.input);
    let sentence = say!(
        "{path} lies in {folder}, apart from the other cases; move that folder away, or give the problem `without: [{folder}]` in contest.yaml, or `without: []` if all of them count",
        "{path} 在 {folder} 里，没有和其他测试点放在一起。不要它的话，请把这个文件夹移走，或者在 contest.yaml 里给这道题写上 `without: [{folder}]`；都要算分的话，写 `without: []`"
    );
    Doubt {
        inputs: vec![pair.input],
        sentence,
    }
}

/// Where outputs are compared, no program could pass two cases with one input and different answers.
pub fn ensure_one_answer_each(problem: &Problem) -> Result<()> {
    let set = &problem.cases;
    let as_read = |input: &[u8]| saved::as_meant(input.trim_ascii_end().to_vec());
    let mut firsts = HashMap::new();
    for (place, case) in set.cases().enumerate() {
        interrupt::check()?;
        let case = case?;
        let input = as_read(&case.input);
        let mut checksum = Crc::new();
        checksum.update(&input);
        let first_place = *firsts.entry((checksum.sum(), input.len())).or_insert(place);
        if first_place == place {
            continue;
        }
        let first = set.case(&set.pairs()[first_place])?;
        let submitted = Submitted {
            case: &first,
            output: &case.answer,
            code: &[],
            files: None,
            worth: 0.0,
        };
        let agree = problem
            .checking
            .check(problem.judges[0], &submitted)?
            .verdict
            == Verdict::Accepted;
        let [one, other] =
            [first_place, place].map(|place| set.store.path(set.pairs()[place].input));
        let name = file_of(&case.name);
        let further = |name: &str| problem.further_inputs.get(name);
        let is_one_input =
            as_read(&first.input) == input && further(&first.name) == further(&case.name);
        require!(
            agree || !is_one_input,
            "{one} and {other} are one input with different answers; take the wrong case away, as by `without: [{name}]` in contest.yaml, or name a checker if both answers are right",
            "{one} 和 {other} 的输入相同，答案却不同。请把错的那个移走，或者在 contest.yaml 里写 `without: [{name}]` 这样的设置；如果两个答案都对，请指定校验器"
        );
    }
    Ok(())
}
