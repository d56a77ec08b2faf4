//! Shortens the names that the library keeps to itself, so that a judge's limit on the size of a
//! submission does not have to shape the library's source.
//!
//! A name is replaced everywhere or nowhere, and by one that nothing else has. If `std` shares a
//! replaced name after all, the bundle therefore fails to compile; it cannot change its meaning.

use super::tokens::{Context, in_attributes, in_context};
use anyhow::Result;
use itertools::{Itertools, iproduct};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

const ITEM_KEYWORDS: [&str; 6] = ["fn", "const", "struct", "enum", "type", "mod"];
/// The words of Rust and `std` that look like a variable or a function of the library's own.
const RESERVED: &str = "bool break char const continue crate dyn else end enum false f32 f64 \
    for i16 i32 i64 impl isize let loop match mod move mut pub ref return self start static \
    str struct super true type u16 u32 u64 use usize where while write_all";
/// An item with a shorter name, such as `read`, is likely to share it with `std`.
const SHORTEST_OWN_ITEM: usize = 6;

/// `library` with short names, except for those in attributes and those that `program` may refer to.
pub fn shorten(library: &str, program: &str) -> Result<String> {
    let tokens = in_context(library)?;
    let uses = tokens.iter().into_group_map_by(|token| token.text);
    let program = in_context(program)?;
    let is_item = |name: &&str| uses.get(name).is_some_and(|uses| is_declared(uses));
    let items = program.iter().map(|token| token.text).filter(is_item);
    let shared = items.chain(members(&program));
    let shared: HashSet<&str> = shared.chain(in_attributes(library)?).collect();
    let own = uses
        .iter()
        .filter(|(name, uses)| is_own(name, uses) && !shared.contains(*name))
        .sorted_by_key(|(name, uses)| (Reverse(uses.len()), **name));

    let letters = || ('a'..='z').chain('A'..='Z');
    let numbered = iproduct!(letters(), 0..8).map(|(letter, digit)| format!("{letter}{digit}"));
    let fresh = letters().map(String::from).chain(numbered);
    let fresh = fresh.filter(|name| !uses.contains_key(name.as_str()));
    let new_names: HashMap<&str, String> = own.map(|(name, _)| *name).zip(fresh).collect();

    let mut edited = library.to_owned();
    for token in tokens.iter().rev() {
        if let Some(new_name) = new_names.get(token.text) {
            edited.replace_range(token.range.clone(), new_name);
        }
    }
    Ok(edited)
}

/// Whether a name is sure enough to mean something that the library declares.
fn is_own(name: &str, uses: &[&Context]) -> bool {
    if !uses[0].is_name() || name.len() <= 2 || RESERVED.split_whitespace().contains(name) {
        false
    } else if is_declared(uses) {
        name.len() >= SHORTEST_OWN_ITEM
    } else {
        name.starts_with(char::is_lowercase) && !uses.iter().any(is_called)
    }
}

fn is_declared(uses: &[&Context]) -> bool {
    uses.iter()
        .any(|token| ITEM_KEYWORDS.contains(&token.before))
}

/// The names that may be a field's. Any other variable of the program is not the library's.
fn members<'a>(program: &[Context<'a>]) -> Vec<&'a str> {
    let mut open = Vec::new();
    let mut names = Vec::new();
    for token in program {
        let is_in_braces =
            open.last() == Some(&"{") && ["{", ",", "ref", "mut"].contains(&token.before);
        match token.text {
            "(" | "[" | "{" => open.push(token.text),
            ")" | "]" | "}" => drop(open.pop()),
            name if is_in_braces || token.before == "." => names.push(name),
            _ => {}
        }
    }
    names
}

fn is_called(token: &&Context) -> bool {
    token.before == "::" || ["::", "(", "!"].contains(&token.after)
}
