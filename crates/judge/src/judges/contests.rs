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
const CONTEST_C: Offer = counting_declared(C, "-O2 -static -lm");
const CONTEST_PASCAL: Offer = counting_declared(Pascal, "-O2");

/// CSP-J/S and NOIP since 2021.
pub static CONTEST: Judge = Judge {
    offers: &[
        CONTEST_CPP,
        Offer {
            is_withdrawn: true,
            ..CONTEST_C
        },
        Offer {
            is_withdrawn: true,
            ..CONTEST_PASCAL
        },
    ],
    source_limit: Some(100 * 1024),
    ..NOIP
};

/// Its compilers are the teacher's choice, and no file gives them. These are the contest's, and more.
pub static LEMON: Judge = Judge {
    key: "lemon",
    name: "LemonLime",
    chinese_name: "LemonLime",
    offers: &[
        CONTEST_CPP,
        CONTEST_C,
        CONTEST_PASCAL,
        Offer::new(Python, ""),
        Offer::new(Java, ""),
        Offer::new(Rust, "--edition=2021 -O"),
    ],
    takes_any_class: true,
    takes_any_case: true,
    ..NOIP
};

pub static LEMON_STREAMS: Judge = Judge {
    io: Io::Streams,
    ..LEMON
};

/// It came with a compiler for C++98, and did not optimise.
pub static CENA: Judge = Judge {
    key: "cena",
    name: "Cena",
    chinese_name: "Cena",
    offers: &[
        Offer {
            flags: "",
            standards: &[
                Standard::new("C++14", "-std=c++14"),
                Standard::new("C++98", "-std=gnu++98"),
            ],
            ..CONTEST_CPP
        },
        Offer {
            flags: "-lm",
            ..CONTEST_C
        },
        CONTEST_PASCAL,
        Offer::new(Python, ""),
        Offer::new(Java, ""),
        Offer::new(Rust, "--edition=2021 -O"),
    ],
    runs_windows: true,
    ..LEMON
};

/// A package gives no flags. These are usual at such contests.
pub static ICPC: Judge = Judge {
    key: "icpc",
    name: "ICPC",
    chinese_name: "ICPC",
    offers: &[
        Offer {
            standards: &[
                Standard::new("C++17", "-std=gnu++17"),
                Standard::new("C++20", "-std=gnu++2a"),
            ],
            ..Offer::new(Cpp, "-O2")
        },
        Offer::new(C, "-O2 -std=gnu11 -lm"),
        Offer::new(Pascal, "-O2"),
        Offer::new(Python, ""),
        Offer {
            run_flags: "-Xss64m",
            ..Offer::new(Java, "")
        },
        Offer::new(Rust, "--edition=2021 -O"),
    ],
    collects_files: false,
    ..LEMON_STREAMS
};

pub static UOJ: Judge = Judge {
    key: "uoj",
    name: "UOJ",
    chinese_name: "UOJ",
    ..ICPC
};
