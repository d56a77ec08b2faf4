//! Writes a program and its part of the library as one file.

use super::LIBRARY;
use super::imports::{self, Import};
use super::items::{Item, Kind, Module};
use super::names;
use super::tokens::{minify, reroot, unqualify};
use anyhow::Result;
use itertools::Itertools;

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
            Kind::Module { module, .. } => {
                let contents = reroot(&as_written(module)?, LIBRARY, LIBRARY_PATH)?;
                format!("{} {{\n{}\n}}", item.text, contents.trim())
            }
            _ => source_of(item),
        };
    }
    Ok(text)
}

/// A line for each item.
fn minified(module: &Module) -> Result<String> {
    let mut text = String::new();
    for item in &module.items {
        match &item.kind {
            Kind::Module { module, .. } => {
                text += &format!("{}{{\n{}}}\n", minify(&item.text)?, minified(module)?);
            }
            Kind::Imports { is_public, imports } => {
                for line in imports::lines(imports) {
                    text += if *is_public { "pub " } else { "" };
                    text += &minify(&line)?;
                }
            }
            _ => text += &format!("{}\n", minify(&source_of(item))?),
        }
    }
    Ok(text)
}

/// One flat file: the solution's prose, the imports from `std`, the program, then the library.
pub fn short(program: &Module, library: &Module) -> Result<String> {
    let (own, borrowed) = (program.flattened(), library.flattened());
    let mut prose = &program.prose;
    let mut modules = vec![LIBRARY.to_owned(), "crate".into(), "super".into()];
    let mut from_std: Vec<&Import> = Vec::new();
    let mut body = String::new();
    for (index, item) in own.iter().chain(&borrowed).enumerate() {
        let is_own = index < own.len();
        match &item.kind {
            Kind::Module { name, module } => {
                if name == "solution" {
                    prose = &module.prose;
                }
                modules.push(name.clone());
            }
            Kind::Imports { imports, .. } => {
                from_std.extend(imports.iter().filter(|import| import.is_from_std()));
            }
            _ => {
                let source = source_of(item);
                // Items that stand close together in the program stay so.
                let is_close = is_own && source.starts_with('\n') && !source.starts_with("\n\n");
                body += if is_close { "\n" } else { "\n\n" };
                body += source.trim_start();
            }
        }
    }
    let from_std = imports::lines(from_std).join("\n");
    Ok(format!(
        "{prose}\n{from_std}{}\n",
        unqualify(&body, &modules)?
    ))
}

fn source_of(item: &Item) -> String {
    let Kind::Methods { methods, .. } = &item.kind else {
        return item.text.clone();
    };
    let methods = methods.iter().map(|method| &method.text).join("");
    format!("{} {{\n{}\n}}", item.text, methods.trim_start_matches('\n'))
}
