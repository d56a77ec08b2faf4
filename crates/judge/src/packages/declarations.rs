//! Finds the files that declare packages, and hands each to its reader.

use super::confirmed::Confirmed;
use super::directory::{Directory, LARGEST};
use super::programs::Interactive;
use super::refusals::ensure_plain_file;
use super::search::{Basis, FoundProblem};
use super::{Package, cena, hydro, icpc, labels, lemon, luogu, uoj, vijos};
use crate::data::layout::{self, is_data_folder};
use crate::data::paths::{file_of, folder_and_file, folder_of};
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

/// Whether it is a `.cdf` that lies in no further folder.
pub fn is_lemons_file(path: &str) -> bool {
    !path.contains('/') && system_of(path) == Some(System::Lemon)
}

pub fn read_all(store: &Store, confirmed: &Confirmed) -> Vec<FoundProblem> {
    let with_system = |(index, path)| Some((index, path, system_of(file_of(path))?));
    let mut declarations = store.files().filter_map(with_system).collect_vec();
    declarations.sort_by_key(|&(_, path, system)| (folder_of(path).len(), system != System::Icpc));
    // What lies within an ICPC package or a contest's data is part of that.
    let mut found = Vec::new();
    let mut claimed = Vec::<String>::new();
    for (index, path, system) in declarations {
        let (folder, file) = folder_and_file(path);
        let original = path.strip_suffix(".txt").and_then(|path| store.find(path));
        if original.is_some() || claimed.iter().any(|outer| folder.starts_with(outer)) {
            continue;
        }
        let problem = match confirmed.commanded() {
            "" => labels::folders(folder).next_back().unwrap_or(&store.name),
            name => name,
        };
        let directory = Directory::new(store, folder, file, problem);
        let problems = read(&directory, system, confirmed);
        match system {
            _ if problems.is_empty() => {}
            System::Lemon => claimed.push(format!("{folder}data/")),
            System::Icpc | System::Cena => claimed.push(folder.to_owned()),
            _ => {}
        }
        for (names, package) in problems {
            let names = names.into_iter().filter(|name| !name.is_empty());
            let package = package.and_then(ensure_plain_files);
            found.push(FoundProblem {
                basis: Basis::Declaration,
                names: names.unique().collect(),
                folder: folder.to_owned(),
                package: package.with_context(|| store.path(index)),
            });
        }
    }
    found
}

/// Each problem's names, and its package.
fn read(
    directory: &Directory,
    system: System,
    confirmed: &Confirmed,
) -> Vec<(Vec<String>, Result<Package>)> {
    let nameless = |error| vec![(Vec::new(), Err(error))];
    let file = &directory.file;
    let package = match system {
        System::Lemon => return lemon::read(directory).unwrap_or_else(nameless),
        System::Cena => return cena::read(directory).unwrap_or_else(nameless),
        System::Icpc if is_export(directory) => {
            let mut data = directory.within("testdata/");
            data.file = "config.yaml".to_owned();
            hydro_or_luogu(&data).context("testdata/config.yaml")
        }
        System::Icpc if directory.has_folder("data/") => icpc::read(directory),
        System::Icpc => return Vec::new(),
        System::Uoj => uoj::read(directory),
        // Much else has a file of one of the other names.
        _ if !has_cases(directory) => return Vec::new(),
        System::HydroOrLuogu => hydro_or_luogu(directory),
        System::Vijos => vijos::read(directory),
        System::Other(name) => refuse(directory, name),
        System::WithTxtAdded if is_contest_file(&file[..file.len() - ".txt".len()]) => {
            return nameless(txt_added());
        }
        System::WithTxtAdded => Err(txt_added()),
    };
    let mut names = names(directory, system, package.as_ref().ok());
    names.sort_by_key(|name| Reverse(confirmed.support(name)));
    vec![(names, package)]
}

fn is_export(directory: &Directory) -> bool {
    directory.has_folder("testdata/")
}

/// What the one problem of a package may be called, the likeliest first.
fn names(directory: &Directory, system: System, package: Option<&Package>) -> Vec<String> {
    let files = package.and_then(|package| package.files.as_ref());
    let by_files = files.and_then(|(input, _)| input.strip_suffix(".in").map(String::from));
    let path = format!("{}/{}", directory.store.name, directory.folder);
    let by_folder = labels::named_folders(&path).last().map(String::from);
    let all = directory.files().map(|(_, path)| file_of(path));
    let by_cases = labels::labels(all.filter(|file| layout::is_input(file)));
    let by_cases = by_cases.into_iter().exactly_one().ok();
    let own_folder = labels::folders(&path).next_back().map(String::from);
    let own_folder = own_folder.filter(|name| {
        system == System::Icpc || !is_data_folder(name) && !name.eq_ignore_ascii_case("testdata")
    });
    match system {
        System::Icpc if is_export(directory) => {
            let about = directory.settings(&directory.file).unwrap_or_default();
            let titles = ["pid", "title"].map(|key| about.text(key).ok().flatten());
            chain!(by_files, by_cases, titles.into_iter().flatten(), own_folder).collect()
        }
        System::Icpc => own_folder.into_iter().collect(),
        _ if is_export(directory) => chain!(by_files, by_cases, own_folder).collect(),
        _ if directory.folder.is_empty() => {
            chain!(by_files, by_cases, by_folder, own_folder).collect()
        }
        _ => chain!(by_files, own_folder, by_folder, by_cases).collect(),
    }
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
    let has_manager = directory.has_folder("check/manager");
    ensure!(
        !directory.settings(&directory.file)?.has("interactor") && !has_manager,
        Interactive
    );
    bail!(say!(
        "this is a package of {system}, whose settings are not read here",
        "这是 {system} 的数据包，这里读不了它的设置"
    ))
}

fn ensure_plain_files(package: Package) -> Result<Package> {
    if let Some((input, output)) = &package.files {
        ensure_plain_file(input).and(ensure_plain_file(output))?;
    }
    Ok(package)
}
