//! The real judges, each described once, from its published source or manual.

mod compare;
mod contests;
pub(crate) mod limits;
mod offer;
pub(crate) mod verdict;
mod word_by_word;

pub(crate) use compare::{Comparison, Difference};
pub(crate) use contests::{CENA, CONTEST, ICPC, LEMON, OLD_LEMON, UOJ};
pub(crate) use offer::{Offer, Standard};
pub(crate) use word_by_word::{Spacing, Words};

use crate::base::units::MIB;
use crate::base::words::{Phrase, phrase};
use crate::judges::verdict::Verdict;
use crate::languages::Language::{self, C, Cpp, Java, Pascal, Python, Rust};

/// Those that `--judge` names, as they host our own problems.
pub static JUDGES: [&Judge; 5] = [&LUOGU, &HYDRO, &NOIP, &PTA, &VIJOS];

/// A site or a contest. Time and memory are the problem's.
#[derive(Clone, Copy, Debug)]
pub struct Judge {
    /// What `--judge` calls it.
    pub key: &'static str,
    /// In a row of marks, which is the same in both languages.
    pub(crate) name: &'static str,
    pub(crate) chinese_name: &'static str,
    pub(crate) offers: &'static [Offer],
    /// Whether it gets the file as it was saved. A site gets pasted text.
    pub(crate) collects_files: bool,
    pub(crate) environment: &'static [(&'static str, &'static str)],
    pub(crate) io: Io,
    pub(crate) folder_is_read_only: bool,
    pub(crate) comparison: Comparison,
    /// In bytes. Where no source gives it, it is the memory limit.
    pub(crate) stack: Option<u64>,
    /// In bytes.
    pub source_limit: Option<usize>,
    pub(crate) refuses_optimize_pragmas: bool,
    /// Whether a Java solution's class may have any name.
    pub(crate) takes_any_class: bool,
    /// Whether a source's name may be in any letter case.
    pub(crate) takes_any_case: bool,
    /// Whether what works only on Windows works.
    pub(crate) runs_windows: bool,
    /// Whether its standards go from new to old, so that one after the first is no choice of a contestant's.
    pub(crate) has_old_compiler: bool,
    /// Whether an input's CRLF reaches a solution as LF.
    pub(crate) hides_returns: bool,
    /// Whether a status other than 0 is RE only without an output file.
    pub(crate) forgives_exit_status: bool,
    pub(crate) upload: Upload,
}

/// How a judge takes test data.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Upload {
    /// `NAME1.in` and so on, and answers with this extension.
    Flat(&'static str),
    /// The same with `.out`, and a `config.yml` that gives each case's limits.
    WithCaseLimits,
    /// The same with `.out`, and a `config.yaml` that gives the problem's limits and files.
    WithYaml,
    /// `Input/`, `Output/` and `Config.ini`.
    WithIni,
}

/// How a case reaches a solution, and where the answer is looked for.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Io {
    /// Standard input is a file.
    Streams,
    /// Standard input is a pipe.
    Pipe,
    /// The problem's two files. Standard input is empty.
    Files { without_output: Verdict },
}

impl Judge {
    pub(crate) fn offer(&self, language: Language) -> Option<&'static Offer> {
        self.offers.iter().find(|offer| offer.language == language)
    }

    pub(crate) fn uses_files(&self) -> bool {
        matches!(self.io, Io::Files { .. })
    }

    /// The same with other terms, as a package or a teacher sets them. There are few, so they are never freed.
    pub(crate) fn varied(&self, change: impl FnOnce(&mut Self, &mut Vec<Offer>)) -> &'static Self {
        let mut judge = *self;
        let mut offers = self.offers.to_vec();
        change(&mut judge, &mut offers);
        judge.offers = offers.leak();
        Box::leak(Box::new(judge))
    }

    /// Its name in a sentence.
    pub(crate) fn title(&self) -> Phrase {
        phrase(self.name, self.chinese_name)
    }

    /// Whether our own submissions can be sent to it.
    pub fn takes_rust(&self) -> bool {
        self.offer(Rust).is_some()
    }
}

const CPP14: Standard = Standard::new("C++14", "-std=c++14");
const CPP17: Standard = Standard::new("C++17", "-std=c++17");
const CPP20: Standard = Standard::new("C++20", "-std=c++2a");
const CPP23: Standard = Standard::new("C++23", "-std=c++2b");

/// The terms of a judge that has nothing unusual.
const PLAIN: Judge = Judge {
    key: "",
    name: "",
    chinese_name: "",
    offers: &[],
    collects_files: false,
    environment: &[],
    io: Io::Streams,
    folder_is_read_only: false,
    comparison: Comparison::Exact,
    stack: None,
    source_limit: None,
    refuses_optimize_pragmas: false,
    takes_any_class: false,
    takes_any_case: false,
    runs_windows: false,
    has_old_compiler: false,
    hides_returns: false,
    forgives_exit_status: false,
    upload: Upload::Flat("out"),
};

/// 洛谷.
pub static LUOGU: Judge = Judge {
    key: "luogu",
    name: "Luogu",
    chinese_name: "洛谷",
    offers: &[
        Offer::new(Rust, "--edition=2024 -Wwarnings -Copt-level=2"),
        // Its gcc 15 takes for errors what older ones only warn of.
        Offer::new(
            C,
            "-std=c99 -O2 -fno-asm -DONLINE_JUDGE -lm -Werror=implicit-function-declaration \
             -Werror=implicit-int -Werror=incompatible-pointer-types -Werror=int-conversion",
        ),
        Offer {
            standards: &[CPP14, CPP17, CPP20, CPP23],
            ..Offer::new(Cpp, "-O2 -fno-asm -DONLINE_JUDGE")
        },
        Offer::new(Pascal, "-O2 -dONLINE_JUDGE"),
        Offer {
            standards: &[
                Standard::new("Java 8", "--release=8"),
                Standard::new("Java 21", "--release=21"),
            ],
            run_flags: "-DONLINE_JUDGE=true",
            ..Offer::new(Java, "")
        },
        Offer::new(Python, ""),
    ],
    environment: &[("ONLINE_JUDGE", "luogu")],
    io: Io::Streams,
    comparison: Comparison::Trimmed {
        anywhere: b"",
        text_start: b"",
        line_end: b" \r\0",
        text_end: b" \r\0\n",
    },
    refuses_optimize_pragmas: true,
    upload: Upload::WithCaseLimits,
    ..PLAIN
};

const fn hydro_offers(cpp_flags: &'static str) -> [Offer; 6] {
    [
        Offer::new(Rust, "-O"),
        Offer::new(C, "-std=c99 -lm"),
        Offer {
            standards: &[CPP14, CPP17, CPP20],
            counts_declared_memory: true,
            ..Offer::new(Cpp, cpp_flags)
        },
        Offer::new(Pascal, "-O2"),
        Offer {
            time_factor: 2.0,
            ..Offer::new(Java, "")
        },
        Offer::new(Python, ""),
    ]
}

/// Hydro, as it runs `noip-mine`.
pub static HYDRO: Judge = Judge {
    key: "hydro",
    name: "Hydro",
    chinese_name: "Hydro",
    offers: &hydro_offers(""),
    io: Io::Files {
        without_output: Verdict::RuntimeError,
    },
    comparison: Comparison::Trimmed {
        anywhere: b"",
        text_start: b"",
        line_end: b" \t\r",
        text_end: b"\r\n",
    },
    source_limit: Some(128 * 1024),
    upload: Upload::WithYaml,
    ..PLAIN
};

/// Hydro on any other problem, where a contestant would choose `-O2`.
pub(crate) static HYDRO_FILES: Judge = Judge {
    offers: &hydro_offers("-O2"),
    ..HYDRO
};

pub(crate) static HYDRO_STREAMS: Judge = Judge {
    io: Io::Streams,
    ..HYDRO_FILES
};

/// The 2015 contest itself.
pub static NOIP: Judge = Judge {
    key: "noip",
    name: "NOIP",
    chinese_name: "NOIP",
    offers: &[
        Offer::new(C, "-lm"),
        Offer::new(Cpp, "-lm"),
        Offer::new(Pascal, ""),
    ],
    collects_files: true,
    io: Io::Files {
        without_output: Verdict::WrongAnswer,
    },
    comparison: Comparison::Trimmed {
        anywhere: b"",
        text_start: b"",
        line_end: b" ",
        text_end: b" \n",
    },
    upload: Upload::Flat("ans"),
    ..PLAIN
};

/// 拼题 A.
pub static PTA: Judge = Judge {
    key: "pta",
    name: "PTA",
    chinese_name: "PTA",
    offers: &[
        Offer::new(Rust, "--edition=2018 -O --cfg=ONLINE_JUDGE"),
        Offer::new(C, "-std=c99 -O2 -fno-tree-ch -DONLINE_JUDGE -lm"),
        Offer::new(Cpp, "-std=c++17 -O2 -fno-tree-ch -DONLINE_JUDGE"),
        Offer::new(Pascal, "-O2 -dONLINE_JUDGE"),
        Offer {
            standards: &[Standard::new("Java 11", "--release=11")],
            ..Offer::new(Java, "")
        },
        Offer::new(Python, ""),
    ],
    environment: &[("ONLINE_JUDGE", "1")],
    io: Io::Streams,
    folder_is_read_only: true,
    comparison: Comparison::Exact,
    stack: Some(8 * MIB),
    source_limit: Some(16 * 1024),
    upload: Upload::Flat("out"),
    ..PLAIN
};

/// Vijos. It sets no stack, which leaves Linux's default.
pub static VIJOS: Judge = Judge {
    key: "vijos",
    name: "Vijos",
    chinese_name: "Vijos",
    offers: &[
        Offer::new(Rust, "-O"),
        Offer::new(C, "-std=c99 -O2 -lm"),
        Offer::new(Cpp, "-std=c++11 -O2"),
        Offer::new(Pascal, "-O2"),
        Offer {
            standards: &[Standard::new("Java 17", "--release=17")],
            ..Offer::new(Java, "")
        },
        Offer::new(Python, ""),
    ],
    io: Io::Pipe,
    hides_returns: true,
    folder_is_read_only: true,
    comparison: Comparison::Trimmed {
        anywhere: b"\r",
        text_start: b" \t",
        line_end: b" ",
        text_end: b" \n",
    },
    stack: Some(8 * MIB),
    upload: Upload::WithIni,
    ..PLAIN
};

/// The one that `--judge` calls so.
pub(crate) fn called(key: &str) -> Option<&'static Judge> {
    let key = if key == "csp" { NOIP.key } else { key };
    JUDGES.into_iter().find(|judge| judge.key == key)
}

/// What the judge that has this name in a row of marks is called in a sentence.
pub(crate) fn title_of(name: &str) -> &str {
    let judge = JUDGES.iter().find(|judge| judge.name == name);
    judge.map_or(name, |judge| judge.title().text())
}
