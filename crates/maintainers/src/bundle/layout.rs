//! Writes a program and its part of the library as one file.

use super::LIBRARY;
use super::imports::{self, Import};
use super::items::{Item, ItemBody, Module};
use super::names;
use super::tokens::{minify, reroot, unqualify};
use anyhow::Result;
use itertools::{Itertools, chain};
use std::ptr;

const LIBRARY_PATH: &str = "crate::grid_core";

/// The program as it is written, then the library as a module, with no comments or layout.
pub fn whole(program: &Module, library: &Module) -> Result<String> {
    let program = as_written(program)?;
    let library = names::shorten(&minified(library)?, &program)?;
    let library = reroot(&library, "crate", LIBRARY_PATH)?;
    let note = "// The library, packed to fit. Read it in crates/grid-core.";
    Ok(format!(
        "{}\n\n{note}\n#[allow(unused, nonstandard_style)]\nmod {LIBRARY} {{\n{library}}}\n",
        program.trim()
    ))
}

fn as_written(module: &Module) -> Result<String> {
    let mut text = module.prose.clone();
    for item in &module.items {
        text += &match &item.kind {
            // Not indented, since that would change a string of several lines.
            ItemBody::Module { module, .. } => {
                let contents = reroot(&as_written(module)?, LIBRARY, LIBRARY_PATH)?;
                format!("{} {{\n{}\n}}", item.text, contents.trim())
            }
            _ => source_of(item),
        };
    }
    Ok(text)
}

/// A line for each module.
fn minified(module: &Module) -> Result<String> {
    let mut text = String::new();
    for item in &module.items {
        match &item.kind {
            ItemBody::Module { module, .. } => {
                text += &format!("{}{{{}}}\n", minify(&item.text)?, minified(module)?);
            }
            ItemBody::Imports { is_public, imports } => {
                for line in imports::lines(imports) {
                    text += if *is_public { "pub " } else { "" };
                    text += &minify(&line)?;
                }
            }
            _ => text += &minify(&source_of(item))?,
        }
    }
    Ok(text)
}

/// One flat file, in the order in which a student needs it: the idea, the program's constants, the
/// library's textbook part, the rest of the program, then the rest of the library.
pub fn short(program: &Module, library: &Module) -> Result<String> {
    let own = program.flattened();
    let borrowed = library.flattened();
    let mut prose = &program.prose;
    let mut modules = vec![LIBRARY.to_owned(), "crate".into(), "super".into()];
    let (mut from_std, mut textbook): (Vec<&Import>, Vec<&Item>) = Default::default();
    for item in own.iter().chain(&borrowed) {
        match &item.kind {
            ItemBody::Module { name, module } => {
                match name.as_str() {
                    "solution" => prose = &module.prose,
                    "textbook" => textbook = module.flattened(),
                    _ => {}
                }
                modules.push(name.clone());
            }
            ItemBody::Imports { imports, .. } => {
                from_std.extend(imports.iter().filter(|import| import.is_from_std()));
            }
            _ => {}
        }
    }
    let is_code = |item: &&Item| {
        !matches!(
            item.kind,
            ItemBody::Module { .. } | ItemBody::Imports { .. }
        )
    };
    let is_constant =
        |item: &&Item| matches!(&item.kind, ItemBody::Named(name) if *name == name.to_uppercase());
    let constants = own.iter().copied().filter(is_code).take_while(is_constant);
    let items = chain!(constants, textbook, own.iter().copied(), borrowed).filter(is_code);
    let mut body = String::new();
    for item in items.unique_by(|&item| ptr::from_ref(item)) {
        let source = source_of(item);
        // Items that stand close together in their own file stay so.
        let is_close = source.starts_with('\n') && !source.starts_with("\n\n");
        body += if is_close { "\n" } else { "\n\n" };
        body += source.trim_start();
    }
    let from_std = imports::lines(from_std).join("\n");
    Ok(format!(
        "{prose}\n\n{from_std}\n\n{}\n",
        unqualify(body.trim_start(), &modules)?
    ))
}

fn source_of(item: &Item) -> String {
    let ItemBody::Methods { methods, .. } = &item.kind else {
        return item.text.clone();
    };
    let methods = methods.iter().map(|method| &method.text).join("");
    format!("{} {{\n{}\n}}", item.text, methods.trim_start_matches('\n'))
}
