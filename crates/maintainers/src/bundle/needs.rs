//! Finds the part of the library that a program uses.
//!
//! It goes by names and knows no types, so it may keep too much. The compiler then shows that it
//! kept enough.

use super::LIBRARY;
use super::imports::Import;
use super::items::{Item, ItemBody, Module};
use super::tokens::in_context;
use anyhow::Result;
use itertools::Itertools;
use std::collections::HashSet;

/// Stands for any module or type.
const ANYWHERE: &str = "";

/// The items of `library` that `program` leads to.
pub fn used_part(
    program: &Module,
    library: &Module,
    unnamed_imports: UnnamedImports,
) -> Result<Module> {
    let mut needs = Needs {
        mentions: HashSet::new(),
        unnamed_imports,
    };
    for item in program.flattened() {
        needs.note_item("main", item)?;
    }
    loop {
        let known = needs.mentions.len();
        let kept = needs.keep(LIBRARY, library)?;
        if needs.mentions.len() == known {
            return Ok(kept);
        }
    }
}

/// What becomes of an import from `std` that no kept item names. It may be a trait in use.
#[derive(Clone, Copy, PartialEq)]
pub enum UnnamedImports {
    Keep,
    Drop,
}

struct Needs {
    /// Each name in the kept code, with the module or type in which it is looked up.
    mentions: HashSet<(String, String)>,
    unnamed_imports: UnnamedImports,
}

impl Needs {
    /// One pass over a module.
    fn keep(&mut self, scope: &str, module: &Module) -> Result<Module> {
        let mut items = Vec::new();
        for item in &module.items {
            let mut item = item.clone();
            let is_needed = match &mut item.kind {
                ItemBody::Module { name, module } => {
                    *module = self.keep(name, module)?;
                    self.needs(scope, name)
                        || module.items.iter().any(|item| !only_imports_std(item))
                }
                ItemBody::Imports { imports, .. } => {
                    imports.retain(|import| self.needs_import(scope, import));
                    !imports.is_empty()
                }
                ItemBody::Methods { owner, methods } => {
                    methods.retain(|method| self.calls(owner, method));
                    self.has(ANYWHERE, owner) && !methods.is_empty()
                }
                ItemBody::Named(name) => self.needs(scope, name),
                ItemBody::TraitImpl { types } => types
                    .iter()
                    .any(|name| self.needs(scope, name) && declares(module, name)),
                ItemBody::Other => false,
            };
            if is_needed {
                self.note_item(scope, &item)?;
                items.push(item);
            }
        }
        let prose = String::new();
        Ok(Module { prose, items })
    }

    fn has(&self, scope: &str, name: &str) -> bool {
        self.mentions.contains(&(scope.to_owned(), name.to_owned()))
    }

    fn needs(&self, scope: &str, name: &str) -> bool {
        self.has(scope, name) || self.has(scope, "*") && self.has(ANYWHERE, name)
    }

    fn needs_import(&self, scope: &str, import: &Import) -> bool {
        let may_be_trait = import.is_from_std() && self.unnamed_imports == UnnamedImports::Keep;
        may_be_trait || self.needs(scope, import.name())
    }

    fn calls(&self, owner: &str, method: &Item) -> bool {
        match &method.kind {
            ItemBody::Named(name) => {
                self.has(".", name) || self.has("Self", name) || self.needs(owner, name)
            }
            _ => true,
        }
    }

    fn note(&mut self, scope: &str, name: &str) {
        let scope = if scope == "crate" { LIBRARY } else { scope };
        for scope in [scope, ANYWHERE] {
            self.mentions.insert((scope.to_owned(), name.to_owned()));
        }
    }

    fn note_item(&mut self, scope: &str, item: &Item) -> Result<()> {
        match &item.kind {
            ItemBody::Module { .. } => return Ok(()),
            ItemBody::Imports { imports, .. } => {
                for import in imports.iter().filter(|import| !import.is_from_std()) {
                    for (parent, name) in import.path.iter().tuple_windows() {
                        self.note(parent, name);
                    }
                    // Under another name, anything in it may be meant.
                    if let Some(original) = import.path.last().filter(|&last| last != import.name())
                    {
                        self.note(original, "*");
                    }
                }
                return Ok(());
            }
            ItemBody::Methods { methods, .. } => {
                for method in methods {
                    self.note_item(scope, method)?;
                }
            }
            _ => {}
        }
        for token in in_context(&item.text)? {
            match (token.before_that, token.before, token.after) {
                _ if !token.is_name() => {}
                (_, "fn", _) => {}
                (".", ".", _) => self.note(scope, token.text),
                (_, ".", "(" | "::") => self.note(".", token.text),
                (_, ".", _) => {}
                (parent, "::", _) => self.note(parent, token.text),
                _ => self.note(scope, token.text),
            }
        }
        Ok(())
    }
}

fn only_imports_std(item: &Item) -> bool {
    matches!(&item.kind, ItemBody::Imports { imports, .. } if imports.iter().all(Import::is_from_std))
}

fn declares(module: &Module, name: &str) -> bool {
    module
        .items
        .iter()
        .any(|item| matches!(&item.kind, ItemBody::Named(own) if own == name))
}
