//! Chooses the best check of C and C++ that works here, by trying each on a known overrun.

use super::sanitizers;
use crate::data::Case;
use crate::judges::Language;
use crate::run::build::Build;
use crate::run::flags;
use crate::run::solution::{Environment, Setting, Solution};
use crate::run::source::Source;
use crate::text;
use anyhow::Result;

pub struct Checking {
    pub flags: &'static str,
    /// What it cannot find.
    pub gap: Option<&'static str>,
}

const ONLY_ARRAYS: Option<&str> = Some(
    "the sanitizers' libraries are missing here, so only the indices of plain arrays were checked",
);
const OLD_LIBCXX: &str = "this libc++ has no checks of its own (version 18 has), \
                          so a wrong index into a standard container may go unseen";

const CHECKINGS: [Checking; 3] = [
    Checking {
        // The two that are left out object to code that works everywhere.
        flags: "-O0 -g -fsanitize=address,undefined -fno-sanitize=vla-bound,nonnull-attribute \
                -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS \
                -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
        gap: None,
    },
    // Handed past the driver of gcc or clang, the flag does not make it link the library.
    Checking {
        flags: "-O0 -Wp,-fsanitize=bounds bounds.c",
        gap: ONLY_ARRAYS,
    },
    Checking {
        flags: "-O0 -Xclang -fsanitize=array-bounds -Xclang -fsanitize-recover=array-bounds bounds.c",
        gap: ONLY_ARRAYS,
    },
];

const OVERRUN: &str = "int a[2][2];\nint main(void) { volatile int i = 3; return a[0][i]; }";
const NEEDS_CHECKED_LIBRARY: &str = "#include <cstddef>\n#if defined _LIBCPP_VERSION && _LIBCPP_VERSION < 180000\n#error\n#endif\nint main() {}";

pub fn choose(
    solution: &Solution,
    language: Language,
    environment: Environment,
) -> Result<Option<Checking>> {
    let source = Source::written(language.file_name(), language, OVERRUN)?;
    for mut checking in CHECKINGS {
        let Build::Ready(overrun) =
            solution.checked_in_place(&source, checking.flags, environment)?
        else {
            continue;
        };
        let stderr = overrun.run(&Case::default(), Setting::Real)?.ending.stderr;
        if sanitizers::read(&text::decode(&stderr), language).is_none() {
            continue;
        }
        if language == Language::Cpp
            && flags::complaint(language, NEEDS_CHECKED_LIBRARY, "")?.is_some()
        {
            checking.gap.get_or_insert(OLD_LIBCXX);
        }
        return Ok(Some(checking));
    }
    Ok(None)
}
