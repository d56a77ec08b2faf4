//! The sets of flags that a task picks, by the names that Lemon's set-up wizard gives them.

use crate::judges::{Judge, Offer};
use crate::languages::Language::{self, C, Cpp, Java, Pascal, Python};
use std::collections::BTreeMap;

/// What the name of each language's compiler has in it.
const COMPILERS: [(&str, Language); 6] = [
    ("++", Cpp),
    ("gcc", C),
    ("fpc", Pascal),
    ("jdk", Java),
    ("java", Java),
    ("python", Python),
];

/// What a task says of one compiler. Where a language has several, the greatest counts.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Choice {
    Disabled,
    Usual,
    Flags(String),
}

pub struct Picked {
    choices: Vec<(Language, Choice)>,
    /// Such as `g++: mine`.
    pub unknown: Option<String>,
}

/// `-O2` for `O2`, and `-std=c++14` for `C++14`.
fn flag(word: &str) -> Option<String> {
    let lower = word.to_lowercase();
    if lower == "o2" || lower == "o3" {
        return Some(format!("-{}", word.to_uppercase()));
    }
    let year = lower
        .strip_prefix('c')?
        .trim_start_matches('+')
        .parse::<u8>();
    year.is_ok().then(|| format!("-std={lower}"))
}

fn flags_of(set: &str) -> Option<String> {
    let (words, sanitizer) = match set.strip_suffix(" UB Catching") {
        Some(words) => (words, " -fsanitize=undefined"),
        None => (set, ""),
    };
    let flags: Vec<String> = words.split(' ').map(flag).collect::<Option<_>>()?;
    Some(flags.join(" ") + sanitizer)
}

impl Picked {
    /// From each compiler's name and the name of its set.
    pub fn of(configuration: &BTreeMap<String, String>) -> Self {
        let mut picked = Self {
            choices: Vec::new(),
            unknown: None,
        };
        for (compiler, set) in configuration {
            let name = compiler.to_lowercase();
            let known = COMPILERS.iter().find(|(sign, _)| name.contains(sign));
            let choice = match (set.as_str(), flags_of(set)) {
                ("default", _) => Choice::Usual,
                ("disable", _) => Choice::Disabled,
                (_, Some(flags)) if known.is_some() => Choice::Flags(flags),
                _ => {
                    picked.unknown = Some(format!("{compiler}: {set}"));
                    Choice::Usual
                }
            };
            picked
                .choices
                .extend(known.map(|&(_, language)| (language, choice)));
        }
        picked
    }

    /// With these flags, and the factors that the wizard gives.
    pub fn terms(&self, judge: &mut Judge, offers: &mut Vec<Offer>) {
        offers.retain(|offer| self.choice(offer.language) != Some(&Choice::Disabled));
        for offer in offers {
            offer.time_factor = match offer.language {
                Python => 10.0,
                Java => 5.0,
                _ => 1.0,
            };
            offer.memory_factor = match offer.language {
                Python => 5,
                // Its memory is not checked at all.
                Java => 1 << 10,
                _ => 1,
            };
            let Some(Choice::Flags(flags)) = self.choice(offer.language) else {
                continue;
            };
            if matches!(offer.language, C | Cpp | Pascal) {
                offer.flags = format!("{flags} {}", offer.flags).leak();
            }
            if offer.language == Cpp && flags.contains("-std") {
                offer.standards = &[];
                judge.has_old_compiler = false;
            }
        }
    }

    fn choice(&self, language: Language) -> Option<&Choice> {
        let choices = self
            .choices
            .iter()
            .filter(|(picked, _)| *picked == language);
        choices.map(|(_, choice)| choice).max()
    }
}
