//! Where in a contest's folder or zip its days and its data lie.

use super::declarations::is_declaration;
use super::labels;
use crate::data::layout::{self, is_data_folder, is_source_folder};
use crate::data::left_out::{LeftOut, Unused};
use crate::data::paths;
use crate::data::paths::folder_of;
use crate::data::store::Store;
use itertools::Itertools;

fn above(folder: &str) -> &str {
    folder_of(folder.trim_end_matches('/'))
}

/// The `data/` of a contest, which may lie in a folder that wraps it all.
pub fn data_folder(store: &Store, must_be_beside_pupils: bool) -> Option<&str> {
    let deepest = store.wrapping().matches('/').count() + 2;
    let paths = || store.files().map(|(_, path)| path);
    let candidates = paths().filter_map(|path| {
        let depth = labels::folders(path)
            .take(deepest)
            .position(is_data_folder)?;
        let (end, _) = path.match_indices('/').nth(depth)?;
        Some(&path[..=end])
    });
    let is_contests = |data: &&str| {
        let mut beside = paths().filter_map(|path| path.strip_prefix(above(data))?.split_once('/'));
        let inputs = || paths().filter(|path| layout::is_input(path));
        let is_beside_pupils = beside.any(|(folder, _)| is_source_folder(folder));
        let leaves_no_input_out = || inputs().all(|path| path.starts_with(above(data)));
        is_beside_pupils || !must_be_beside_pupils && leaves_no_input_out()
    };
    let mut shortest_first = candidates.unique().sorted_by_key(|folder| folder.len());
    shortest_first.find(is_contests)
}

/// The folder that holds a contest's `data/`.
pub fn root(store: &Store) -> &str {
    data_folder(store, false).map_or(store.wrapping(), above)
}

/// The folders of several contests that lie side by side, or else just the root.
pub fn days(store: &Store) -> Vec<String> {
    let wrapping = store.wrapping();
    let paths = store.files().map(|(_, path)| &path[wrapping.len()..]);
    let two_folders = paths.filter_map(|path| labels::folders(path).next_tuple());
    let within = two_folders.unique().into_group_map();
    let is_contest = |folders: &[&str]| {
        folders.iter().any(|name| is_data_folder(name))
            && folders.iter().any(|name| is_source_folder(name))
    };
    let mut days: Vec<&str> = within.keys().copied().collect();
    let is_one_itself = is_contest(&days);
    days.retain(|day| is_contest(&within[day]));
    if is_one_itself || days.len() < 2 {
        return vec![String::new()];
    }
    days.sort_by(|one, other| natord::compare(one, other));
    days.iter().map(|day| format!("{wrapping}{day}/")).collect()
}

/// What lies in a pupil's folder is no data, whatever it is called. Gives the data's folder, and the inputs outside it.
pub fn keep_only_data(store: &mut Store, must_be_beside_pupils: bool) -> (String, Vec<LeftOut>) {
    let data = data_folder(store, must_be_beside_pupils)
        .unwrap_or_default()
        .to_owned();
    let of_icpc = format!("{}problem.yaml", above(&data));
    if data.is_empty() || store.find_in_any_case(&of_icpc).is_some() {
        return Default::default();
    }
    let is_kept = |path: &str| {
        let (folder, file) = paths::folder_and_file(path);
        path.starts_with(&data) || folder == above(&data) && is_declaration(file)
    };
    let left_out = store
        .files()
        .filter(|(_, path)| !is_kept(path) && layout::is_input(path))
        .map(|(file, _)| Unused::OutsideData.of(store.path(file)))
        .collect();
    store.retain(is_kept);
    (data, left_out)
}
