//! Takes `use` lines apart into single imports, and joins those again.

use super::tokens::Token;
use itertools::Itertools;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Import {
    pub path: Vec<String>,
    alias: Option<String>,
}

impl Import {
    /// The name that it brings in, or `*`.
    pub fn name(&self) -> &str {
        self.alias
            .as_ref()
            .unwrap_or(&self.path[self.path.len() - 1])
    }

    pub fn is_from_std(&self) -> bool {
        self.path[0] == "std"
    }

    /// The path that its `use` line starts with, and its entry in that line.
    fn split(&self) -> (String, String) {
        let (parent, entry) = match &self.path[..] {
            [_, _] if self.is_from_std() => (&self.path[..], "self"),
            [parent @ .., last] if !parent.is_empty() => (parent, last.as_str()),
            whole => (whole, "self"),
        };
        let alias = self
            .alias
            .iter()
            .map(|alias| format!(" as {alias}"))
            .join("");
        (parent.join("::"), format!("{entry}{alias}"))
    }
}

/// The imports in the tokens that follow `use`.
pub fn parse(tokens: &[Token]) -> Vec<Import> {
    let (mut imports, mut group_starts) = (Vec::new(), Vec::new());
    let (mut path, mut alias): (Vec<String>, _) = (Vec::new(), None);
    let mut before = "";
    for token in tokens {
        match token.text {
            "::" | "as" => {}
            "{" => group_starts.push(path.len()),
            "," | "}" | ";" => {
                if !["{", "}", ","].contains(&before) {
                    let (path, alias) = (path.clone(), alias.take());
                    imports.push(Import { path, alias });
                }
                if token.text == "}" {
                    group_starts.pop();
                }
                path.truncate(group_starts.last().copied().unwrap_or(0));
            }
            name if before == "as" => alias = Some(name.to_owned()),
            "self" if !path.is_empty() => {}
            name => path.push(name.to_owned()),
        }
        before = token.text;
    }
    imports
}

/// One `use` line for each module that is imported from.
pub fn lines<'a>(imports: impl IntoIterator<Item = &'a Import>) -> Vec<String> {
    let entries = imports.into_iter().sorted().dedup().map(Import::split);
    let groups = entries.into_group_map().into_iter().sorted();
    let line = |(parent, entries): (String, Vec<String>)| match &entries[..] {
        [only] if only == "self" => format!("use {parent};"),
        [only] if !only.starts_with("self ") => format!("use {parent}::{only};"),
        _ => format!("use {parent}::{{{}}};", entries.join(", ")),
    };
    groups.map(line).collect()
}
