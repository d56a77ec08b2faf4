//! Finds the files that declare packages, and hands each to its reader.

use super::programs::Interactive;
use super::shelf::{LARGEST, Shelf};
use super::{Package, cena, hydro, icpc, lemon, luogu, uoj, vijos};
use crate::data::labels;
use crate::data::layout::{self, folder_and_file};
use crate::data::store::Store;
use crate::names::{Names, plain};
use anyhow::{Context, Result, bail, ensure};
use itertools::{Itertools, chain};

/// One problem that some file declares.
pub struct Declaration {
    /// What it may be called. The first is likeliest to be its source's name.
    pub names: Vec<String>,
    /// All of it lies in this, which is empty or ends in a slash.
    pub folder: String,
    pub package: Result<Package>,
}

#[derive(Clone, Copy, PartialEq)]
enum System {
    HydroOrLuogu,
    /// Or Hydro's export.
    Icpc,
    Vijos,
    Lemon,
    Cena,
    Uoj,
    /// Its files are known, and not read.
    Other(&'static str),
}

fn system_of(file: &str) -> Option<System> {
    Some(match file.to_lowercase().as_str() {
        "config.yaml" | "config.yml" => System::HydroOrLuogu,
        "problem.yaml" => System::Icpc,
        "config.ini" => System::Vijos,
        "dataconf.xml" => System::Cena,
        "problem.conf" => System::Uoj,
        "data.yml" => System::Other("SYZOJ"),
        "task.yaml" => System::Other("task-maker"),
        name if name.ends_with(".cdf") => System::Lemon,
        _ => return None,
    })
}

pub fn is_declaration(file: &str) -> bool {
    system_of(file).is_some()
}

/// Where a package lists no cases, it takes those of the problem with these names.
pub fn survey(store: &Store, names: &Names) -> Vec<Declaration> {
    let mut found: Vec<Declaration> = Vec::new();
    let files = store
        .names()
        .iter()
        .enumerate()
        .filter_map(|(index, path)| {
            Some((
                index,
                folder_and_file(path),
                system_of(folder_and_file(path).1)?,
            ))
        });
    // What lies within an ICPC package or a contest's data is part of that.
    let mut claimed: Vec<String> = Vec::new();
    for (index, (folder, file), system) in
        files.sorted_by_key(|(_, (folder, _), system)| (folder.len(), *system != System::Icpc))
    {
        if claimed.iter().any(|outer| folder.starts_with(outer)) {
            continue;
        }
        let shelf = Shelf {
            store,
            folder: folder.to_owned(),
            file: file.to_owned(),
            names,
        };
        let problems = read(&shelf, system);
        if !problems.is_empty() && matches!(system, System::Icpc | System::Lemon | System::Cena) {
            claimed.push(if system == System::Lemon {
                format!("{folder}data/")
            } else {
                folder.to_owned()
            });
        }
        found.extend(problems.into_iter().map(|(names, package)| {
            Declaration {
                names: names
                    .into_iter()
                    .filter(|name| !name.is_empty())
                    .unique()
                    .collect(),
                folder: folder.to_owned(),
                package: package
                    .and_then(ensure_plain_files)
                    .with_context(|| store.path(index)),
            }
        }));
    }
    found
}

fn read(shelf: &Shelf, system: System) -> Vec<(Vec<String>, Result<Package>)> {
    let is_export = shelf.files().any(|(_, path)| path.starts_with("testdata/"));
    let mut titles = Vec::new();
    let package = match system {
        System::Lemon => {
            return lemon::read(shelf).unwrap_or_else(|error| vec![(Vec::new(), Err(error))]);
        }
        System::Cena => {
            return cena::read(shelf).unwrap_or_else(|error| vec![(Vec::new(), Err(error))]);
        }
        System::Icpc if is_export => {
            let about = shelf.settings(&shelf.file).unwrap_or_default();
            titles.extend(
                ["pid", "title"]
                    .iter()
                    .flat_map(|key| about.text(key).ok().flatten()),
            );
            let data = Shelf {
                file: "config.yaml".to_owned(),
                ..shelf.within("testdata/")
            };
            hydro_or_luogu(&data).context("testdata/config.yaml")
        }
        System::Icpc if shelf.files().any(|(_, path)| path.starts_with("data/")) => {
            icpc::read(shelf)
        }
        System::Icpc => return Vec::new(),
        // Much else has a file of such a name.
        System::HydroOrLuogu | System::Vijos | System::Other(_) if !has_cases(shelf) => {
            return Vec::new();
        }
        System::HydroOrLuogu => hydro_or_luogu(shelf),
        System::Vijos => shelf
            .ensure_not_interactive()
            .and_then(|()| vijos::read(shelf)),
        System::Uoj => uoj::read(shelf),
        System::Other(name) => refuse(shelf, name),
    };
    let files = package
        .as_ref()
        .ok()
        .and_then(|package| package.files.as_ref());
    let by_files = files
        .and_then(|(input, _)| input.strip_suffix(".in"))
        .map(String::from);
    let path = format!("{}/{}", shelf.store.name, shelf.folder);
    let by_folder = labels::named_folders(&path).last().map(String::from);
    let inputs = shelf
        .files()
        .map(|(_, path)| folder_and_file(path).1)
        .filter(|file| layout::is_input(file));
    let by_cases = labels::labels(inputs).into_iter().exactly_one().ok();
    let own_folder = path.split_terminator('/').next_back().map(String::from);
    let names = match system {
        System::Icpc if !is_export => Vec::from_iter(own_folder),
        _ if is_export => chain!(by_files, by_cases, titles, own_folder).collect(),
        _ if shelf.folder.is_empty() => chain!(by_files, by_cases, by_folder).collect(),
        _ => chain!(
            by_files,
            labels::named_folders(&shelf.folder)
                .last()
                .map(String::from),
            by_cases,
            own_folder
        )
        .collect(),
    };
    vec![(names, package)]
}

fn has_cases(shelf: &Shelf) -> bool {
    shelf.files().any(|(_, path)| layout::is_of_case(path))
        || shelf
            .text(&shelf.file, LARGEST)
            .is_ok_and(|text| text.contains("input") || text.contains('|'))
}

fn hydro_or_luogu(shelf: &Shelf) -> Result<Package> {
    shelf.ensure_not_interactive()?;
    let root = shelf.settings(&shelf.file)?;
    if luogu::is_luogus(&root) {
        luogu::read(shelf, &root)
    } else {
        hydro::read(shelf, &root)
    }
}

fn refuse(shelf: &Shelf, system: &str) -> Result<Package> {
    shelf.ensure_not_interactive()?;
    if shelf.settings(&shelf.file)?.has("interactor")
        || shelf
            .files()
            .any(|(_, path)| path.starts_with("check/manager"))
    {
        bail!(Interactive);
    }
    bail!(say!(
        "this is a package of {system}, whose settings are not read here",
        "这是 {system} 的数据包，这里读不了它的设置"
    ))
}

/// The judge writes the input under this name.
fn ensure_plain_files(package: Package) -> Result<Package> {
    for name in package
        .files
        .iter()
        .flat_map(|(input, output)| [input, output])
    {
        ensure!(
            !name.contains(['/', '\\', ':']) && !name.trim_matches('.').is_empty(),
            say!(
                "`{name}` is no plain name for an input or an output",
                "`{name}` 不能用作输入或输出的文件名"
            )
        );
    }
    Ok(package)
}

/// The names of all the problems that a store has data for.
pub fn problems(store: &Store) -> Vec<String> {
    let declared = survey(store, &Names::default());
    let inputs = store
        .names()
        .iter()
        .map(String::as_str)
        .filter(|path| layout::is_input(path));
    let loose = inputs
        .filter(|input| {
            declared
                .iter()
                .all(|declaration| !input.starts_with(&declaration.folder))
        })
        .collect_vec();
    let first_name = |declaration: Declaration| {
        declaration
            .names
            .into_iter()
            .next()
            .unwrap_or(store.name.clone())
    };
    chain(
        declared.into_iter().map(first_name),
        labels::contest_problems(&loose),
    )
    .unique_by(|name| plain(name))
    .collect()
}
