//! The archives that lie among test data. A zip is a folder called after it.

use crate::data::archive::{Archive, PackedFile, is_named_archive};
use crate::data::layout;
use crate::data::paths::{file_of, without_extension};
use crate::data::store::Store;
use crate::languages::is_source;
use itertools::Itertools;

#[derive(Default)]
pub struct Archives {
    /// The zips whose cases all lie outside them too.
    pub backups: Vec<usize>,
    /// Those that may hold any cases, each with the folder that it stands for.
    pub unread: Vec<(usize, String)>,
}

/// Reads into the store each zip whose name `is_wanted`, but no zip within one of those.
pub fn mount(store: &mut Store, is_wanted: impl Fn(&str) -> bool) -> Archives {
    let mut found = Archives::default();
    let outer_count = store.names().len();
    let is_meant = |name: &String| is_named_archive(name) && is_wanted(name);
    for file in store.names().iter().positions(is_meant).collect_vec() {
        let folder = folder_for(store, file);
        let Ok(mut archive) = store.open_archive(file) else {
            found.unread.push((file, folder));
            continue;
        };
        if is_backup(&archive, store) {
            found.backups.push(file);
            // A checker may have been added to it for a site.
            archive.files.retain(|packed| is_source(&packed.name));
        }
        store.mount(file, archive, &folder);
    }
    for (file, name) in store.files().skip(outer_count) {
        if is_named_archive(name) {
            found.unread.push((file, folder_for(store, file)));
        }
    }
    found
}

/// `tree/` for `tree.zip`, or `tree/tree.zip/` if that is taken.
fn folder_for(store: &Store, archive: usize) -> String {
    let name = store.name_of(archive);
    let folder = format!("{}/", without_extension(name));
    if store.names().iter().any(|other| other.starts_with(&folder)) {
        return format!("{folder}{}/", file_of(name));
    }
    folder
}

fn is_backup(archive: &Archive, store: &Store) -> bool {
    let has_twin = |packed: &PackedFile| {
        let is_twin = |(file, name): (usize, &str)| {
            file_of(name) == file_of(&packed.name)
                && store.size(file) == packed.size()
                && matches!((store.read(file), archive.read(packed)), (Ok(one), Ok(other)) if one == other)
        };
        store.files().any(is_twin)
    };
    let all = archive.files.iter();
    let mut cases = all
        .filter(|packed| layout::is_of_case(&packed.name))
        .peekable();
    cases.peek().is_some() && cases.all(has_twin)
}
