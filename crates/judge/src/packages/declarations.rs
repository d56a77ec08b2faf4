//! Finds the files that declare packages, and hands each to its reader.

use super::confirmed::Confirmed;
use super::directory::{Directory, LARGEST};
use super::programs::Interactive;
use super::survey::{Basis, FoundProblem};
use super::{Package, cena, hydro, icpc, labels, lemon, luogu, uoj, vijos};
use crate::data::layout::{self, folder_and_file, is_data_folder};
use crate::data::store::Store;
use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::{Itertools, chain};
use std::cmp::Reverse;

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
    /// One of the others, as Notepad saves it.
    WithTxtAdded,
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
        name => return system_of(name.strip_suffix(".txt")?).map(|_| System::WithTxtAdded),
    })
}

pub fn is_declaration(file: &str) -> bool {
    system_of(file).is_some()
}

/// Whether a file of this name declares a whole contest.
pub fn is_contest_file(file: &str) -> bool {
    matches!(system_of(file), Some(System::Lemon | System::Cena))
}

pub fn read_all(store: &Store, confirmed: &Confirmed) -> Vec<FoundProblem> {
    let mut found = Vec::new();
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
        let is_superseded = system == System::WithTxtAdded
            && store
                .names()
                .iter()
                .any(|path| store.names()[index] == format!("{path}.txt"));
        if is_superseded || claimed.iter().any(|outer| folder.starts_with(outer)) {
            continue;
        }
        let path = format!("{}/{folder}", store.name);
        let directory = Directory {
            store,
            folder: folder.to_owned(),
            file: file.to_owned(),
            problem: confirmed.names.own.first().map_or(
                labels::folders(&path).next_back().unwrap_or_default(),
                String::as_str,
            ),
        };
        let problems = read(&directory, system, confirmed);
        if !problems.is_empty() && matches!(system, System::Icpc | System::Lemon | System::Cena) {
            claimed.push(if system == System::Lemon {
                format!("{folder}data/")
            } else {
                folder.to_owned()
            });
        }
        found.extend(problems.into_iter().map(|(names, package)| {
            FoundProblem {
                basis: Basis::Declaration,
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

fn read(
    directory: &Directory,
    system: System,
    confirmed: &Confirmed,
) -> Vec<(Vec<String>, Result<Package>)> {
    let is_export = directory
        .files()
        .any(|(_, path)| path.starts_with("testdata/"));
    let mut titles = Vec::new();
    let package = match system {
        System::Lemon => {
            return lemon::read(directory).unwrap_or_else(|error| vec![(Vec::new(), Err(error))]);
        }
        System::Cena => {
            return cena::read(directory).unwrap_or_else(|error| vec![(Vec::new(), Err(error))]);
        }
        System::Icpc if is_export => {
            let about = directory.settings(&directory.file).unwrap_or_default();
            titles.extend(
                ["pid", "title"]
                    .iter()
                    .flat_map(|key| about.text(key).ok().flatten()),
            );
            let data = Directory {
                file: "config.yaml".to_owned(),
                ..directory.within("testdata/")
            };
            hydro_or_luogu(&data).context("testdata/config.yaml")
        }
        System::Icpc if directory.files().any(|(_, path)| path.starts_with("data/")) => {
            icpc::read(directory)
        }
        System::Icpc => return Vec::new(),
        // Much else has a file of such a name.
        System::HydroOrLuogu | System::Vijos | System::Other(_) | System::WithTxtAdded
            if !has_cases(directory) =>
        {
            return Vec::new();
        }
        System::HydroOrLuogu => hydro_or_luogu(directory),
        System::Vijos => directory
            .ensure_not_interactive()
            .and_then(|()| vijos::read(directory)),
        System::Uoj => uoj::read(directory),
        System::Other(name) => refuse(directory, name),
        System::WithTxtAdded
            if is_contest_file(&directory.file[..directory.file.len() - ".txt".len()]) =>
        {
            return vec![(Vec::new(), Err(txt_added()))];
        }
        System::WithTxtAdded => Err(txt_added()),
    };
    let files = package
        .as_ref()
        .ok()
        .and_then(|package| package.files.as_ref());
    let by_files = files
        .and_then(|(input, _)| input.strip_suffix(".in"))
        .map(String::from);
    let path = format!("{}/{}", directory.store.name, directory.folder);
    let by_folder = labels::named_folders(&path).last().map(String::from);
    let inputs = directory
        .files()
        .map(|(_, path)| folder_and_file(path).1)
        .filter(|file| layout::is_input(file));
    let by_cases = labels::labels(inputs).into_iter().exactly_one().ok();
    let own_folder = path.split_terminator('/').next_back().map(String::from);
    let own_folder = own_folder.filter(|name| {
        system == System::Icpc || !is_data_folder(name) && !name.eq_ignore_ascii_case("testdata")
    });
    let mut names = match system {
        System::Icpc if !is_export => Vec::from_iter(own_folder),
        _ if is_export => chain!(by_files, by_cases, titles, own_folder).collect(),
        _ if directory.folder.is_empty() => {
            chain!(by_files, by_cases, by_folder, own_folder).collect()
        }
        _ => chain!(by_files, own_folder, by_folder, by_cases).collect(),
    };
    names.sort_by_key(|name| Reverse(confirmed.weight(name)));
    vec![(names, package)]
}

fn txt_added() -> anyhow::Error {
    anyhow!(say!(
        "it looks like a configuration with .txt added, as Notepad saves it; take that off its name",
        "它像是配置文件，但名字后面多了 .txt（记事本保存时会加上）。请把 .txt 去掉"
    ))
}

fn has_cases(directory: &Directory) -> bool {
    directory.files().any(|(_, path)| layout::is_of_case(path))
        || directory
            .text(&directory.file, LARGEST)
            .is_ok_and(|text| text.contains("input") || text.contains('|'))
}

fn hydro_or_luogu(directory: &Directory) -> Result<Package> {
    directory.ensure_not_interactive()?;
    let root = directory.settings(&directory.file)?;
    if luogu::is_luogus(&root) {
        luogu::read(directory, &root)
    } else {
        hydro::read(directory, &root)
    }
}

fn refuse(directory: &Directory, system: &str) -> Result<Package> {
    directory.ensure_not_interactive()?;
    if directory.settings(&directory.file)?.has("interactor")
        || directory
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

fn ensure_plain_files(package: Package) -> Result<Package> {
    package
        .files
        .iter()
        .flat_map(|(input, output)| [input, output])
        .try_for_each(|name| ensure_plain_file(name))?;
    Ok(package)
}

/// The judge writes the input under this name.
pub fn ensure_plain_file(name: &str) -> Result<()> {
    ensure!(
        !name.contains(['/', '\\', ':']) && !name.trim_matches('.').is_empty(),
        say!(
            "`{name}` is no plain name for an input or an output",
            "`{name}` 不能用作输入或输出的文件名"
        )
    );
    Ok(())
}
