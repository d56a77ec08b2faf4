//! Which file decides, where a contest's folder has several of Lemon's and Cena's.

use super::declarations::is_lemons_file;
use super::directory::Directory;
use super::{cena, lemon};
use crate::base::words::all_of;
use crate::data::left_out::{LeftOut, Unused};
use crate::data::paths::folder_and_file;
use crate::data::store::Store;
use anyhow::{Result, bail};
use itertools::Itertools;

/// Takes the others out of the store. `root` is the contest's folder in it.
pub fn keep_only_the_deciding(store: &mut Store, root: &str) -> Result<Vec<LeftOut>> {
    let read = |file: usize| {
        let (folder, name) = folder_and_file(store.name_of(file));
        lemon::Contest::read(&Directory::new(store, folder, name, "")).ok()
    };
    let is_there = |path: &String| path.strip_prefix(root).is_some_and(is_lemons_file);
    let lemons = store
        .names()
        .iter()
        .positions(is_there)
        .map(|file| (file, read(file)));
    // One that cannot be read may say anything.
    let lemons =
        lemons.filter(|(_, contest)| !contest.as_ref().is_some_and(lemon::Contest::says_nothing));
    let lemons = lemons.collect_vec();
    let cenas = store.find_in_any_case(&format!("{root}data/dataconf.xml"));
    let has_pupils_in = |folder: &str| {
        let start = format!("{root}{folder}/").to_lowercase();
        store
            .names()
            .iter()
            .any(|path| path.to_lowercase().starts_with(&start))
    };

    let mut rivals = lemons.iter().map(|&(file, _)| file).collect_vec();
    let mut idle = Vec::new();
    match (
        has_pupils_in(lemon::PUPILS_FOLDER),
        has_pupils_in(cena::PUPILS_FOLDER),
    ) {
        _ if cenas.is_none() || lemons.is_empty() => {}
        (false, true) => idle = std::mem::take(&mut rivals),
        (true, true) => rivals.extend(cenas),
        (_, false) => idle.extend(cenas),
    }
    let are_alike =
        rivals.len() == lemons.len() && lemons.iter().map(|(_, contest)| contest).all_equal();
    if rivals.len() > 1 && !are_alike {
        let files = all_of(rivals.iter().map(|&file| store.path(file)));
        bail!(say!(
            "{files} set this contest differently; name or drag the .cdf that holds in the place of the folder, or move the others away",
            "{files} 对这场比赛的设置不一样。请用要用的那个 .cdf 文件代替比赛文件夹（写在命令里，或者把它拖进来），或者把其余的移走"
        ));
    }
    idle.extend(rivals.into_iter().skip(1));
    let left_out = idle
        .iter()
        .map(|&file| Unused::OtherSettings.of(store.path(file)))
        .collect();
    let names = idle
        .iter()
        .map(|&file| store.name_of(file).to_owned())
        .collect_vec();
    store.retain(|name| !names.iter().any(|idle| idle == name));
    Ok(left_out)
}
