//! Today's contest, and the programs that schools and ICPC contests mark with.

use super::offer::{Offer, Standard};
use super::{CPP14, Io, Judge, NOIP};
use crate::languages::Language::{self, C, Cpp, Java, Pascal, Python, Rust};

const fn counting_declared(language: Language, flags: &'static str) -> Offer {
    Offer {
        counts_declared_memory: true,
        ..Offer::new(language, flags)
    }
}

const CONTEST_CPP: Offer = Offer {
    standards: &[CPP14],
    ..counting_declared(Cpp, "-O2 -static")
};

/// CSP-J/S and NOIP since 2021.
pub static CONTEST: Judge = Judge {
    offers: &[
        CONTEST_CPP,
        Offer {
            is_withdrawn: true,
            ..counting_declared(C, "-O2 -static -lm")
        },
        Offer {
            is_withdrawn: true,
            ..counting_declared(Pascal, "-O2")
        },
    ],
    source_limit: Some(100 * 1024),
    // Its data has none.
    hides_returns: true,
    ..NOIP
};

/// A school's compilers, which are called with next to no flags.
const fn unoptimised(cpp_standards: &'static [Standard], pascal_flags: &'static str) -> [Offer; 6] {
    [
        Offer {
            standards: cpp_standards,
            ..counting_declared(Cpp, "-lm")
        },
        counting_declared(C, "-lm"),
        counting_declared(Pascal, pascal_flags),
        Offer::new(Python, ""),
        Offer::new(Java, ""),
        Offer::new(Rust, "--edition=2021 -O"),
    ]
}

/// A compiler of those days may have had either as its default.
const OLD_STANDARDS: &[Standard] = &[CPP14, Standard::OLDEST_CPP];

/// With the set of flags that its wizard calls `default`.
pub static LEMON: Judge = Judge {
    key: "lemon",
    name: "LemonLime",
    chinese_name: "LemonLime",
    offers: &unoptimised(&[], ""),
    takes_any_class: true,
    takes_any_case: true,
    hides_returns: true,
    ..NOIP
};

/// The one that wrote a binary `.cdf`.
pub static OLD_LEMON: Judge = Judge {
    name: "Lemon",
    chinese_name: "Lemon",
    offers: &unoptimised(OLD_STANDARDS, ""),
    has_old_compiler: true,
    ..LEMON
};

pub static CENA: Judge = Judge {
    key: "cena",
    name: "Cena",
    chinese_name: "Cena",
    offers: &unoptimised(OLD_STANDARDS, "-O2"),
    runs_windows: true,
    forgives_exit_status: true,
    ..OLD_LEMON
};

const fn optimised(
    cpp_flags: &'static str,
    c_flags: &'static str,
    pascal_flags: &'static str,
) -> [Offer; 6] {
    const STANDARDS: &[Standard] = &[
        Standard::new("C++17", "-std=gnu++17"),
        Standard::new("C++20", "-std=gnu++2a"),
    ];
    [
        Offer {
            standards: STANDARDS,
            ..Offer::new(Cpp, cpp_flags)
        },
        Offer::new(C, c_flags),
        Offer::new(Pascal, pascal_flags),
        Offer::new(Python, ""),
        Offer {
            run_flags: "-Xss64m",
            ..Offer::new(Java, "")
        },
        Offer::new(Rust, "--edition=2021 -O"),
    ]
}

/// A package gives no flags. These are usual at such contests.
pub static ICPC: Judge = Judge {
    key: "icpc",
    name: "ICPC",
    chinese_name: "ICPC",
    offers: &optimised("-O2", "-O2 -std=gnu11 -lm", "-O2"),
    collects_files: false,
    hides_returns: false,
    io: Io::Streams,
    ..LEMON
};

pub static UOJ: Judge = Judge {
    key: "uoj",
    name: "UOJ",
    chinese_name: "UOJ",
    offers: &optimised(
        "-O2 -DONLINE_JUDGE",
        "-O2 -std=gnu11 -DONLINE_JUDGE -lm",
        "-O2 -dONLINE_JUDGE",
    ),
    ..ICPC
};
