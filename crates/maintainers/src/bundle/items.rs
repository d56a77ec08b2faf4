//! Splits a crate into modules and items, and leaves out its tests.

use super::imports::{self, Import};
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;
use syn::spanned::Spanned;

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
        let file = syn::parse_file(source).context("it is not Rust")?;
        let mut start = 0;
        let mut items = Vec::new();
        for attribute in &file.attrs {
            let end = attribute.span().byte_range().end;
            items.push(Item {
                text: source[start..end].to_owned(),
                kind: ItemBody::Other,
            });
            start = end;
        }
        for item in &file.items {
            let range = item.span().byte_range();
            if !source[range.clone()]
                .lines()
                .take_while(|line| line.trim_start().starts_with(['#', '/']))
                .any(|line| line.contains("#[cfg(test)]"))
            {
                items.push(Item::parse(source, start, item, folder)?);
            }
            start = range.end;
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
    /// Its text starts at `start`.
    fn parse(source: &str, start: usize, item: &syn::Item, folder: &Path) -> Result<Self> {
        let mut end = item.span().byte_range().end;
        let mut contents = |braces: &syn::token::Brace| {
            end = braces.span.open().byte_range().start;
            &source[end + 1..braces.span.close().byte_range().start]
        };
        let kind = match item {
            syn::Item::Use(line) => ItemBody::Imports {
                is_public: !matches!(line.vis, syn::Visibility::Inherited),
                imports: imports::parse(&line.tree, Vec::new()),
            },
            syn::Item::Mod(module) => {
                let name = module.ident.to_string();
                let inline = module.content.as_ref().map(|(braces, _)| contents(braces));
                end -= usize::from(module.semi.is_some());
                ItemBody::Module {
                    module: submodule(inline, &folder.join(&name))?,
                    name,
                }
            }
            syn::Item::Impl(block) => match &block.trait_ {
                Some((_, name, _)) => ItemBody::TraitImpl {
                    types: [words(source, name), words(source, &block.self_ty)].concat(),
                },
                None => ItemBody::Methods {
                    owner: words(source, &block.self_ty)
                        .into_iter()
                        .find(|word| word.starts_with(char::is_uppercase))
                        .unwrap_or_default(),
                    methods: Module::parse(contents(&block.brace_token), folder)?.items,
                },
            },
            syn::Item::Fn(syn::ItemFn {
                sig: syn::Signature { ident, .. },
                ..
            })
            | syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Enum(syn::ItemEnum { ident, .. })
            | syn::Item::Trait(syn::ItemTrait { ident, .. })
            | syn::Item::Type(syn::ItemType { ident, .. })
            | syn::Item::Const(syn::ItemConst { ident, .. })
            | syn::Item::Static(syn::ItemStatic { ident, .. }) => {
                ItemBody::Named(ident.to_string())
            }
            _ => ItemBody::Other,
        };
        Ok(Self {
            text: source[start..end].trim_end().to_owned(),
            kind,
        })
    }
}

fn words(source: &str, part: &impl Spanned) -> Vec<String> {
    let words = source[part.span().byte_range()]
        .split(|character: char| !character.is_alphanumeric() && character != '_');
    words.map(String::from).collect()
}

/// A module that is written in place, or else in `folder.rs` or `folder/mod.rs`.
fn submodule(contents: Option<&str>, folder: &Path) -> Result<Module> {
    match contents {
        Some(contents) => Module::parse(contents, folder),
        None if folder.join("mod.rs").exists() => Module::read(&folder.join("mod.rs"), folder),
        None => Module::read(&folder.with_extension("rs"), folder),
    }
}
