//! Takes `use` lines apart into single imports, and joins those again.

use itertools::Itertools;
use syn::UseTree;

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

/// The imports in a tree that follows `path`.
pub fn parse(tree: &UseTree, mut path: Vec<String>) -> Vec<Import> {
    let (name, alias) = match tree {
        UseTree::Group(group) => {
            return group
                .items
                .iter()
                .flat_map(|tree| parse(tree, path.clone()))
                .collect();
        }
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return parse(&step.tree, path);
        }
        UseTree::Name(last) => (last.ident.to_string(), None),
        UseTree::Rename(last) => (last.ident.to_string(), Some(last.rename.to_string())),
        UseTree::Glob(_) => ("*".to_owned(), None),
    };
    path.extend(Some(name).filter(|name| name != "self"));
    vec![Import { path, alias }]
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
