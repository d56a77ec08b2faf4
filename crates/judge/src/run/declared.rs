//! The global variables of an executable. A file of any other kind has none.

use itertools::Itertools;
use object::{Object, ObjectSection, ObjectSymbol, SectionKind};
use std::fs;
use std::path::Path;

pub struct Variable {
    pub name: String,
    pub bytes: u64,
}

fn holds_variables<'data>(section: &impl ObjectSection<'data>) -> bool {
    [SectionKind::Data, SectionKind::UninitializedData].contains(&section.kind())
}

/// How many bytes they take together.
pub fn memory(executable: &Path) -> u64 {
    let bytes = fs::read(executable).unwrap_or_default();
    let Ok(image) = object::File::parse(&*bytes) else {
        return 0;
    };
    let sections = image.sections().filter(holds_variables);
    sections.map(|section| section.size()).sum()
}

pub fn largest(executable: &Path) -> Option<Variable> {
    let bytes = fs::read(executable).ok()?;
    let image = object::File::parse(&*bytes).ok()?;
    let mut variables = Vec::new();
    for section in image.sections().filter(holds_variables) {
        let symbols = image
            .symbols()
            .filter(|symbol| symbol.section_index() == Some(section.index()))
            .sorted_by_key(|symbol| (symbol.address(), symbol.is_global(), symbol.size()))
            .collect_vec();
        // Only ELF gives a symbol's size, so each is taken to reach to the next.
        let ends = symbols.iter().skip(1).map(|next| next.address());
        let ends = ends.chain([section.address() + section.size()]);
        variables.extend(symbols.iter().zip(ends).map(|(symbol, end)| Variable {
            name: plain_name(symbol.name().unwrap_or_default()).to_owned(),
            bytes: end.saturating_sub(symbol.address()),
        }));
    }
    variables.into_iter().max_by_key(|variable| variable.bytes)
}

/// As it stands in the source: `f` for C++'s `_ZZ4mainE1f`, for C's `f.0` and for macOS's `_f`.
fn plain_name(symbol: &str) -> &str {
    let symbol = symbol.trim_start_matches('_');
    let Some(mut rest) = symbol
        .strip_prefix('Z')
        .filter(|rest| rest.starts_with(['L', 'N', 'Z']))
    else {
        return symbol.split('.').next().unwrap_or(symbol);
    };
    let mut last = symbol;
    // Each name follows its length.
    while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit()) {
        let after = rest[start..].trim_start_matches(|letter: char| letter.is_ascii_digit());
        let length = rest[start..rest.len() - after.len()].parse().unwrap_or(0);
        match after.split_at_checked(length) {
            Some((name, tail)) if length > 0 => {
                last = name;
                rest = tail;
            }
            _ => break,
        }
    }
    last
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_symbol_is_called_as_in_the_source() {
        for symbol in [
            "dp2",
            "_dp2",
            "dp2.0",
            "_ZL3dp2",
            "_ZZ4mainE3dp2",
            "_ZN3Sub3dp2E",
        ] {
            assert_eq!(super::plain_name(symbol), "dp2", "{symbol}");
        }
    }
}
