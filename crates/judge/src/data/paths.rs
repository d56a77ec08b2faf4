//! The parts of a path within a store, where `/` parts the folders.

/// The last part.
pub fn file_of(path: &str) -> &str {
    folder_and_file(path).1
}

/// Empty, or ending in a slash.
pub fn folder_of(path: &str) -> &str {
    folder_and_file(path).0
}

/// The folder is empty or ends in a slash.
pub fn folder_and_file(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// `a/b/` and then `a/`, for `a/b/c` or `a/b/`.
pub fn folders_around(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(end, _)| &path[..=end])
}

/// The innermost folder that holds them all. It is empty or ends in a slash.
pub fn shared_folder<'a>(paths: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    let holds_all = |folder: &&str| paths.clone().all(|path| path.starts_with(folder));
    let first = paths.clone().next().unwrap_or_default();
    folders_around(first).find(holds_all).unwrap_or_default()
}

/// `.tar.gz` counts as one extension.
pub fn without_extension(name: &str) -> &str {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.strip_suffix(".tar").unwrap_or(stem)
}
