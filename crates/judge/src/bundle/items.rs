//! Splits a crate into modules and items, and leaves out its tests.

use super::imports::{self, Import};
use super::tokens::{Token, lex};
use anyhow::{Context, Result};
use itertools::Itertools;
use std::fs;
use std::path::Path;

#[derive(Clone)]
pub struct Module {
    /// The `//!` comment that opens it, without its last line end.
    pub prose: String,
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub struct Item {
    /// Its source, with the blank lines and comments before it. Where the kind holds the contents,
    /// only what stands before them.
    pub text: String,
    pub kind: ItemBody,
}

#[derive(Clone)]
pub enum ItemBody {
    Module {
        name: String,
        module: Module,
    },
    Imports {
        is_public: bool,
        imports: Vec<Import>,
    },
    /// An `impl` block without a trait.
    Methods {
        owner: String,
        methods: Vec<Item>,
    },
    /// An `impl` of a trait, with every word of its header that may be a type.
    TraitImpl {
        types: Vec<String>,
    },
    /// A function, a type or a constant.
    Named(String),
    Other,
}

impl Module {
    /// Reads a file, whose `mod name;` lines refer to files in `folder`.
    pub fn read(path: &Path, folder: &Path) -> Result<Self> {
        let cannot_read = || format!("cannot read {}", path.display());
        let source = fs::read_to_string(path).with_context(cannot_read)?;
        Self::parse(&source.replace("\r\n", "\n"), folder).with_context(cannot_read)
    }

    fn parse(source: &str, folder: &Path) -> Result<Self> {
        let lines = source.split_inclusive('\n');
        let prose: String = lines.take_while(|line| line.starts_with("//!")).collect();
        let prose = prose.trim_end().to_owned();
        let source = &source[prose.len()..];
        let tokens = lex(source)?;
        let (mut rest, mut start, mut items) = (&tokens[..], 0, Vec::new());
        while !rest.is_empty() {
            let (tokens, later) = rest.split_at(item_length(rest));
            let (lead, body) = tokens.split_at(lead_length(tokens));
            if !lead
                .iter()
                .map(|token| token.text)
                .join("")
                .contains("#[cfg(test)]")
            {
                items.push(Item::parse(source, start, lead, body, folder)?);
            }
            (rest, start) = (later, tokens[tokens.len() - 1].range.end);
        }
        Ok(Self { prose, items })
    }

    /// This module's items and those of all the modules in it, in the order of the source.
    pub fn flattened(&self) -> Vec<&Item> {
        let mut items = Vec::new();
        for item in &self.items {
            items.push(item);
            if let ItemBody::Module { module, .. } = &item.kind {
                items.extend(module.flattened());
            }
        }
        items
    }
}

impl Item {
    /// `lead` is the attributes and the visibility, and `body` the rest.
    fn parse(
        source: &str,
        start: usize,
        lead: &[Token],
        body: &[Token],
        folder: &Path,
    ) -> Result<Self> {
        let last = body.last().or(lead.last()).expect("an item has a token");
        let outer = body.iter().filter(|token| token.depth == 0);
        let brace = outer.clone().find(|token| token.text == "{");
        let contents = brace.map(|brace| &source[brace.range.end..last.range.start]);
        let words = outer.map(|token| token.text).collect_vec();
        let kind = match (&words[..], contents) {
            (["use", ..], _) => ItemBody::Imports {
                is_public: lead.iter().any(|token| token.text == "pub"),
                imports: imports::parse(&body[1..]),
            },
            (["mod", name, ..], _) => ItemBody::Module {
                name: (*name).to_owned(),
                module: submodule(contents, &folder.join(name))?,
            },
            (["impl", header @ ..], Some(_)) if header.contains(&"for") => ItemBody::TraitImpl {
                types: header.iter().map(|&word| word.to_owned()).collect(),
            },
            (["impl", header @ ..], Some(contents)) => ItemBody::Methods {
                owner: type_name(header),
                methods: Module::parse(contents, folder)?.items,
            },
            (["const", "fn", name, ..], _)
            | (
                [
                    "fn" | "struct" | "enum" | "trait" | "type" | "const" | "static",
                    name,
                    ..,
                ],
                _,
            ) => ItemBody::Named((*name).to_owned()),
            _ => ItemBody::Other,
        };
        let end = match kind {
            ItemBody::Module { .. } | ItemBody::Methods { .. } => brace.unwrap_or(last).range.start,
            _ => last.range.end,
        };
        let text = source[start..end].trim_end().to_owned();
        Ok(Self { text, kind })
    }
}

/// A module that is written in place, or else in `folder.rs` or `folder/mod.rs`.
fn submodule(contents: Option<&str>, folder: &Path) -> Result<Module> {
    match contents {
        Some(contents) => Module::parse(contents, folder),
        None if folder.join("mod.rs").exists() => Module::read(&folder.join("mod.rs"), folder),
        None => Module::read(&folder.with_extension("rs"), folder),
    }
}

/// The first capitalised word outside angle brackets.
fn type_name(header: &[&str]) -> String {
    let mut depth = 0;
    for &word in header {
        match word {
            "<" => depth += 1,
            ">" => depth -= 1,
            _ if depth == 0 && word.starts_with(char::is_uppercase) => return word.to_owned(),
            _ => {}
        }
    }
    String::new()
}

/// How many tokens the attributes and the visibility take.
fn lead_length(tokens: &[Token]) -> usize {
    const LEAD: [&str; 7] = ["#", "!", "[", "]", "pub", "(", ")"];
    let is_lead = |token: &&Token| token.depth > 0 || LEAD.contains(&token.text);
    tokens.iter().take_while(is_lead).count()
}

/// How many tokens the first item takes.
fn item_length(tokens: &[Token]) -> usize {
    let text_at = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let lead = lead_length(tokens);
    let endings: &[&str] = match (text_at(lead), text_at(lead + 1)) {
        _ if text_at(0) == "#" && text_at(1) == "!" => &["]"],
        ("const", "fn") => &["}"],
        ("use" | "const" | "static" | "type", _) => &[";"],
        _ => &[";", "}"],
    };
    let is_end = |token: &Token| token.depth == 0 && endings.contains(&token.text);
    tokens
        .iter()
        .position(is_end)
        .map_or(tokens.len(), |end| end + 1)
}
