//! Tells a compiler that lacks a flag, or does not work at all, from a source that is wrong.
//!
//! After a failure, a program that is certainly right is compiled in the same way.

use super::source::Source;
use super::toolchain::{self, Compiled};
use crate::judges::{Language, Offer};
use crate::text;
use anyhow::{Result, bail};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

/// Each list goes from new to old. Any other flag that is lacking is left out.
const OLDER: [&str; 2] = [
    "-std=c++2b -std=c++2a -std=c++17 -std=c++1z -std=c++14 -std=c++1y -std=c++11 -std=c++0x",
    "--edition=2024 --edition=2021 --edition=2018",
];

/// What stands for each flag that a local compiler was found to lack.
type Replacements = BTreeMap<(Language, String), &'static str>;

fn replacements() -> MutexGuard<'static, Replacements> {
    static FOUND: Mutex<Replacements> = Mutex::new(BTreeMap::new());
    FOUND.lock().expect("no holder panics")
}

/// The nearest flags that the local compiler has, as far as is known.
pub fn usable(language: Language, flags: &str) -> String {
    let found = replacements();
    let nearest = |flag| found.get(&(language, String::from(flag))).copied();
    let flags = flags.split_whitespace();
    flags.map(|flag| nearest(flag).unwrap_or(flag)).join(" ")
}

/// Finds which of these flags the compiler lacks. It is an error if it does not work without them.
pub fn learn(language: Language, flags: &str) -> Result<()> {
    let complaint = |flags: &str| complaint(language, language.empty_program(), flags);
    if complaint(&usable(language, flags))?.is_none() {
        return Ok(());
    }
    if complaint("")?.is_none() {
        for flag in flags.split_whitespace() {
            if complaint(flag)?.is_none() {
                continue;
            }
            let older = OLDER
                .iter()
                .flat_map(|list| list.split(' ').skip_while(|&newer| newer != flag).skip(1));
            let mut accepted = older.filter(|older| matches!(complaint(older), Ok(None)));
            let nearest = accepted.next().unwrap_or("");
            replacements().insert((language, flag.to_owned()), nearest);
        }
    }
    match complaint(&usable(language, flags))? {
        Some(log) => bail!(
            "the {language} compiler fails even on an empty program: {}",
            log.trim()
        ),
        None => Ok(()),
    }
}

/// Why the local compiler refuses a small program, if it does.
pub fn complaint(language: Language, program: &str, flags: &str) -> Result<Option<String>> {
    let source = Source::written(language.file_name(), language, program)?;
    let folder = source.scratch.path();
    Ok(
        match toolchain::compile(&source, &source.bytes, language, flags, folder)? {
            Compiled::Succeeded(_) => None,
            Compiled::Failed(log) => Some(text::decode(&log)),
            Compiled::Stopped(limit) => Some(format!("it took over {limit}")),
        },
    )
}

fn all_of(offer: &Offer) -> impl Iterator<Item = &str> {
    let standards = offer.standards.iter().map(|standard| standard.flag);
    standards.chain(offer.flags.split_whitespace())
}

/// Whether the local compiler lacks a standard of the language that is offered, or part of one.
pub fn is_older_than(offer: &Offer) -> Result<bool> {
    let is_standard = |flag: &&str| {
        ["-std", "--edition", "--release"]
            .iter()
            .any(|start| flag.starts_with(start))
    };
    if all_of(offer)
        .filter(is_standard)
        .any(|flag| usable(offer.language, flag) != flag)
    {
        return Ok(true);
    }
    // gcc 5 and 6 take this flag, and have only a draft behind it.
    let needs_17 = "#if __cplusplus < 201703L\n#error\n#endif\nint main() {}";
    Ok(all_of(offer).contains("-std=c++17")
        && complaint(offer.language, needs_17, "-std=c++17")?.is_some())
}

/// Which of a judge's flags could not be used.
pub fn note(offer: &Offer) -> Option<String> {
    let lacking = all_of(offer).filter_map(|flag| match usable(offer.language, flag) {
        nearest if nearest == flag => None,
        nearest if nearest.is_empty() => Some(format!("{flag} (left out)")),
        nearest => Some(format!("{flag} (used {nearest})")),
    });
    let lacking = lacking.collect_vec().join(", ");
    (!lacking.is_empty()).then(|| format!("your compiler lacks the judge's {lacking}"))
}
