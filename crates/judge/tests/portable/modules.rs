//! Holds the judge's modules to the order in `scripts/docs/maintaining.md`.

use itertools::Itertools;
use judge::base::checkout::workspace;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use walkdir::WalkDir;

/// `use a::{b, c}` as `a::b a::c`.
fn without_braces(statement: &str) -> String {
    let Some((start, list)) = statement.split_once("::{") else {
        return statement.to_owned();
    };
    let prefix = start.rsplit(' ').next().unwrap();
    list.split(',')
        .map(|item| format!("{prefix}::{}", item.trim()))
        .join(" ")
}

/// By the path of each file's module, the paths that it imports, as in `["run", "job"]`. Its tests are left out.
fn imports() -> BTreeMap<Vec<String>, Vec<Vec<String>>> {
    let root = workspace().join("crates/judge/src");
    let mut all = BTreeMap::new();
    for file in WalkDir::new(&root)
        .min_depth(2)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        let stem = file.path().strip_prefix(&root).unwrap().with_extension("");
        let module = stem
            .iter()
            .map(|part| part.to_str().unwrap().to_owned())
            .filter(|part| part != "mod")
            .collect_vec();
        if module.contains(&"tests".to_owned()) || file.path().extension().unwrap() != "rs" {
            continue;
        }
        let text = String::from_utf8(fs::read(file.path()).unwrap())
            .unwrap()
            .replace('\r', "");
        let code = text
            .split("mod tests {")
            .next()
            .unwrap()
            .split(';')
            .map(without_braces)
            .join(" ");
        let paths = code
            .split(|sign: char| !sign.is_alphanumeric() && !"_:".contains(sign))
            .filter_map(|word| match word.split_once("::")? {
                ("crate", rest) => Some(rest.split("::").map_into().collect()),
                ("super", rest) => Some(
                    module
                        .iter()
                        .dropping_back(1)
                        .cloned()
                        .chain(rest.split("::").map_into())
                        .collect(),
                ),
                _ => None,
            });
        all.insert(module.clone(), paths.collect());
    }
    all
}

#[test]
fn a_module_imports_only_those_below_it_in_the_table() {
    let manual = fs::read_to_string(workspace().join("scripts/docs/maintaining.md")).unwrap();
    let rows = manual
        .lines()
        .skip_while(|line| !line.starts_with("| Module"))
        .take_while(|line| line.starts_with('|'));
    let order = rows.filter_map(|row| row.split('`').nth(1)).collect_vec();
    let place = |name: &str| {
        order
            .iter()
            .position(|listed| *listed == name)
            .unwrap_or_else(|| panic!("{name} has no row"))
    };
    for (module, paths) in imports() {
        for path in paths {
            assert!(
                place(&module[0]) <= place(&path[0]),
                "{module:?} imports {path:?}"
            );
        }
    }
}

/// A folder's `mod.rs` lists its files, and may hold the types that they share.
#[test]
fn no_files_import_each_other_in_a_circle() {
    let all = imports();
    let file_of = |path: &Vec<String>| {
        (1..=path.len())
            .rev()
            .find_map(|end| Some(all.get_key_value(&path[..end])?.0))
    };
    let mut left: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (module, paths) in &all {
        left.insert(
            module,
            paths
                .iter()
                .filter_map(file_of)
                .filter(|file| !module.starts_with(file))
                .collect(),
        );
    }
    // What remains once every file without imports is taken away, over and over, has a circle.
    while let Some((&free, _)) = left
        .iter()
        .find(|(_, files)| files.iter().all(|file| !left.contains_key(file)))
    {
        left.remove(free);
    }
    assert!(left.is_empty(), "{left:#?}");
}
