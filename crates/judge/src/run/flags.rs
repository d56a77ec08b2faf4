//! Tells a compiler that lacks a flag, or does not work at all, from a source that is wrong.
//!
//! After a failure, a program that is certainly right is compiled in the same way.

use super::compiler_run::Compiled;
use super::source::Source;
use super::{confine, toolchain};
use crate::base::text;
use crate::base::words::all_of;
use crate::judges::Offer;
use crate::languages::Language;
use crate::problem::private::Private;
use anyhow::{Result, bail};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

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
    let complaint = |flags: &str| complaint(language, language.facts().empty_program, flags);
    if complaint(&usable(language, flags))?.is_none() {
        return Ok(());
    }
    if complaint("")?.is_none() {
        for flag in flags.split_whitespace() {
            if complaint(flag)?.is_none() {
                continue;
            }
            // Any flag that has no older form is left out.
            let standards = language.facts().standards.iter().copied();
            let mut older = standards.skip_while(|&newer| newer != flag).skip(1);
            let nearest = older
                .find(|older| matches!(complaint(older), Ok(None)))
                .unwrap_or("");
            replacements().insert((language, flag.to_owned()), nearest);
        }
    }
    match complaint(&usable(language, flags))? {
        Some(log) => bail!(
            say!(
                "the {language} compiler fails even on an empty program: {log}",
                "{language} 编译器连空程序都编译不了，请重新安装。它的原话是：{log}"
            ) + &confine::hint()
        ),
        None => Ok(()),
    }
}

/// Why the local compiler refuses a small program, if it does.
pub fn complaint(language: Language, program: &str, flags: &str) -> Result<Option<String>> {
    let source = Source::written(language.file_name(), language, program)?;
    let folder = source.scratch.path();
    let compiled = toolchain::compile(
        &source,
        &Private::default(),
        &source.bytes,
        language,
        flags,
        folder,
    )?;
    Ok(match compiled {
        Compiled::Succeeded(_) => None,
        Compiled::Failed(log) => Some(text::decode(log.trim_ascii())),
        Compiled::Stopped(why) => Some(why.to_string()),
    })
}

fn flags_of(offer: &Offer) -> impl Iterator<Item = &str> {
    let standards = offer.standards.iter().map(|standard| standard.flag);
    standards.chain(offer.flags.split_whitespace())
}

/// Whether the local compiler lacks a standard of the language that is offered, or part of one.
pub fn is_older_than(offer: &Offer) -> Result<bool> {
    let is_standard = |flag: &&str| text::contains_any(flag, &["-std", "--edition", "--release"]);
    let mut standards = flags_of(offer).filter(is_standard);
    if standards.any(|flag| usable(offer.language, flag) != flag) {
        return Ok(true);
    }
    // gcc 5 and 6 take this flag, and have only a draft behind it.
    let needs_17 = "#if __cplusplus < 201703L\n#error\n#endif\nint main() {}";
    Ok(flags_of(offer).contains("-std=c++17")
        && complaint(offer.language, needs_17, "-std=c++17")?.is_some())
}

/// Which of a judge's flags could not be used.
pub fn note(offer: &Offer) -> Option<String> {
    let lacking = flags_of(offer).filter_map(|flag| match usable(offer.language, flag) {
        nearest if nearest == flag => None,
        nearest if nearest.is_empty() => Some(say!("{flag} (left out)", "{flag}（已省略）")),
        nearest => Some(say!(
            "{flag} (used {nearest})",
            "{flag}（改用了 {nearest}）"
        )),
    });
    let lacking = all_of(lacking);
    (!lacking.is_empty()).then(|| {
        say!(
            "your compiler lacks the judge's {lacking}",
            "你的编译器不支持评测网站用的选项 {lacking}。"
        )
    })
}
