//! Chooses the best check of C and C++ that works here, by trying each on a known overrun.

use crate::base::words::{Phrase, phrase};
use crate::data::Case;
use crate::languages::{CheckedBuild, Language};
use crate::run::flags;
use crate::run::launch::RunMode;
use crate::run::solution::{Environment, Solution};
use anyhow::Result;
use std::sync::Mutex;

const OLD_LIBCXX: Phrase = phrase(
    "this libc++ has no checks of its own (version 18 has), so a wrong index into a standard container may go unseen",
    "这台电脑的 libc++ 不带越界检查（18 版起才有），vector 等容器的下标越界可能查不出来。",
);

const OVERRUN: &str = "int a[2][2];\nint main(void) { volatile int i = 3; return a[0][i]; }";
const NEEDS_CHECKED_LIBRARY: &str = "#include <cstddef>\n#if defined _LIBCPP_VERSION && _LIBCPP_VERSION < 180000\n#error\n#endif\nint main() {}";

pub fn choose(
    solution: &Solution,
    language: Language,
    environment: Environment,
) -> Result<Option<CheckedBuild>> {
    static CHOSEN: Mutex<Vec<(Language, CheckedBuild)>> = Mutex::new(Vec::new());
    let chosen = || CHOSEN.lock().expect("no holder panics");
    if let Some(&(_, checking)) = chosen().iter().find(|(known, _)| *known == language) {
        return Ok(Some(checking));
    }
    let source = solution.source.variant(OVERRUN);
    for &(mut checking) in language.facts().checked_builds {
        let Some(overrun) = solution.checked_in_place(&source, checking.flags, environment)? else {
            continue;
        };
        let stderr = overrun.run(&Case::default(), RunMode::Real)?.ending.stderr;
        if (language.facts().incidents)(&String::from_utf8_lossy(&stderr)).is_empty() {
            continue;
        }
        // libstdc++ checks its containers whatever its version.
        if language == Language::Cpp
            && flags::complaint(language, NEEDS_CHECKED_LIBRARY, "")?.is_some()
        {
            checking.gap.get_or_insert(OLD_LIBCXX);
        }
        chosen().push((language, checking));
        return Ok(Some(checking));
    }
    Ok(None)
}
