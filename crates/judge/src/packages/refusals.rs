//! The errors that the readers of several systems share.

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
