//! The errors that the readers of several systems share.

use crate::base::words::all_of;
use crate::data::store::Store;
use anyhow::{Result, anyhow};
use itertools::Itertools;

/// The judge writes the input under this name.
pub fn ensure_plain_file(name: &str) -> Result<()> {
    require!(
        !name.contains(['/', '\\', ':']) && !name.trim_matches('.').is_empty(),
        "`{name}` is no plain name for an input or an output",
        "`{name}` 不能用作输入或输出的文件名"
    );
    Ok(())
}

/// The error for a setting that could change a verdict.
pub fn not_followed(setting: &str) -> anyhow::Error {
    anyhow!(say!(
        "`{setting}` cannot be followed here, and could change a verdict",
        "这里做不到 `{setting}`，而它会影响评测结果"
    ))
}

/// For a format that is not YAML. It is an error if a key is none of the `known` words.
pub fn ensure_known<'k>(keys: impl IntoIterator<Item = &'k str>, known: &[&str]) -> Result<()> {
    let known = || known.iter().flat_map(|words| words.split_whitespace());
    let other = keys.into_iter().find(|key| !known().contains(key));
    other.map_or(Ok(()), |key| Err(not_followed(key)))
}

pub fn none_called(
    store: &Store,
    name: &str,
    problems: impl IntoIterator<Item = String>,
) -> String {
    let data = &store.name;
    let problems = all_of(problems);
    say!(
        "{data} has data for {problems}, and none for {name}; put the problem's name before the source, or give --data only its folder (if all of it is one problem's, call the folder {name})",
        "{data} 里是 {problems} 的数据，没有 {name} 的。请在代码文件名前面写上题目名，或者用 --data 只指定这道题的文件夹（如果这些都是同一道题的数据，把文件夹改名为 {name}）"
    )
}
