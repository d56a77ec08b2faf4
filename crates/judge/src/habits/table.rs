//! The habits, a row each.

use super::OnLinux::{ActsAs, Missing, Removed};
use super::{Edit, Habit, OnLinux, Refusal, Sign};
use crate::judges::Language::{self, C, Cpp, Java, Pascal, Python, Rust};
use crate::problems::Problem;

const C_AND_CPP: &[Language] = &[C, Cpp];
const ANY: &[Language] = &[C, Cpp, Java, Pascal, Python, Rust];

#[rustfmt::skip]
pub static HABITS: &[Habit] = &[
    // What only Windows has.
    row(C_AND_CPP, "include [<windows.h>|<conio.h>|<io.h>|<direct.h>|<process.h>|<dos.h>|<tchar.h>|\"windows.h\"|\"conio.h\"]",
        "only Windows has {}, and the judge runs Linux; remove this line and what needs it")
        .refused("").on_linux(Missing),
    row(C_AND_CPP, "include [\"stdafx.h\"|<stdafx.h>|\"pch.h\"]",
        "{} belongs to a Visual Studio project, and the judge has only this file; remove this line")
        .refused(""),
    row(C_AND_CPP, "[getch|_getch|getche|kbhit|_kbhit|clrscr|Sleep] (",
        "only Windows has {}(), and nobody sits at the judge's keyboard; remove it")
        .refused("").noted(),
    row(C_AND_CPP, "[scanf_s|sscanf_s|printf_s|gets_s|fopen_s|freopen_s|strcpy_s] (",
        "only Windows has {}; use the function without _s, and without a buffer's size")
        .refused("").on_linux(Missing),
    row(C_AND_CPP, "[itoa|strrev|strlwr|strupr|stricmp|__int64|_TCHAR]",
        "only Windows has {}; write it in standard C")
        .refused("").noted(),
    row(C_AND_CPP, "[system] ( \"pause\"|\"cls\" )",
        "remove system(...): the judge has no such command, and on Windows it adds to the output")
        .refused("").noted().on_linux(ActsAs(|_| "system(\"exit 127\")".into())),
    row(C_AND_CPP, "[fflush] ( stdin )",
        "fflush(stdin) skips nothing on the judge; to skip a line end, put a blank before %c: \" %c\"")
        .repaired(|_| "scanf(\" \")".into()).noted().on_linux(ActsAs(|_| "0".into())),
    row(ANY, "[_]",
        "on the judge a file's name is case-sensitive; write {} in small letters")
        .only_if(is_miscased_file).repaired(str::to_lowercase).noted().on_linux(ActsAs(missing_if_input)),
    row(C_AND_CPP, "freopen ( [_] , _ , stdin|stdout )",
        "the judge has no use for {}; remove this freopen")
        .only_if(is_own_file).repaired(|_| "0".into()),

    // What older compilers and books allow.
    row(C_AND_CPP, "[gets] (",
        "gets was removed from C11 and C++14; read a row with scanf(\"%s\", row) or fgets")
        .refused("").noted().on_linux(Removed),
    row(&[Cpp], "void [main]",
        "main must return int; write `int main`")
        .refused(""),
    row(&[C], "void [main]",
        "with `void main` the exit status is garbage, and any but 0 is RE; write `int main`")
        .repaired(|_| "int main".into()).noted(),
    message(&[C], &["implicit-int"],
        "this judge's compiler no longer takes a missing type for int; write `int` here"),
    row(&[Cpp], "include [<iostream.h>|<fstream.h>|<iomanip.h>]",
        "{} is older than standard C++; drop the .h, and add `using namespace std;`")
        .refused(""),
    message(&[Cpp], &["no return statement in function", "does not return a value [-W"],
        "this function returns nothing, which crashes or hangs under the judge's g++; make it void, or return a value")
        .noted(),

    // The file and its characters.
    row(&[C], "include [<iostream>|<cstdio>|<cstring>|<cstdlib>|<cmath>|<string>|<vector>|<algorithm>|<bits/stdc++.h>]",
        "{} is C++, and a .c file is compiled as C; rename the file to .cpp")
        .refused(""),
    Habit { refusal: Refusal::OnItsLine, ..row(ANY, "[_]",
        "`{}` is not ASCII, as from a Chinese input method or a web page; type it again in English")
        .only_if(|token, _| token.chars().all(is_wide_mark)) },
    Habit { refusal: Refusal::OnItsLine, ..row(ANY, "[_]",
        "`{}` is a full-width character, and the input and output have only the ASCII one; type it again in English")
        .only_if(is_wide_literal).repaired(|literal| literal.chars().map(narrow).collect()) },
    message(&[Java], &["should be declared in a file named"],
        "the judge saves the source as Main.java, so the class must be called Main"),

    // Names and the library.
    row(C_AND_CPP, "[y0|y1|yn|j0|j1|jn|time|index|signal|random|div|link|remove|exp|log|pow|round|read|write]",
        "the library also declares {}, so a global variable cannot have that name; rename it")
        .refused("different kind"),
    row(&[Cpp], "[next|prev|left|right|count|data|size|begin|end|map|max|min|rank|hash|move|distance|find|array|empty|list|set]",
        "`using namespace std` brings in another {}; rename yours")
        .refused("is ambiguous"),
    row(&[Cpp], "[cin|cout|endl]",
        "{} needs `#include <iostream>` and `using namespace std;`")
        .refused("declared"),
    row(C_AND_CPP, "[memset|memcpy|strlen|strcpy|strcmp]",
        "{} needs `#include <string.h>`")
        .refused("declar"),
    row(C_AND_CPP, "[scanf|printf|puts|putchar|getchar|freopen]",
        "{} needs `#include <stdio.h>`")
        .refused("declar"),
    unsynced(&["cout", "printf|puts|putchar"],
        "after sync_with_stdio(false), cout and printf come out in the wrong order; use only one, or remove this call"),
    unsynced(&["cin", "scanf|getchar"],
        "after sync_with_stdio(false), cin and scanf take input from each other; use only one, or remove this call"),
    unsynced(&["cout", "fclose"],
        "after sync_with_stdio(false), fclose(stdout) can lose what cout still holds; remove the fclose"),
];

const fn row(languages: &'static [Language], code: &'static str, advice: &'static str) -> Habit {
    Habit {
        languages,
        sign: Sign::Code(code),
        advice,
        only_if: |_, _| true,
        beside: &[],
        refusal: Refusal::Never,
        repair: None,
        is_noted: false,
        on_linux: OnLinux::Same,
    }
}

const fn message(
    languages: &'static [Language],
    words: &'static [&'static str],
    advice: &'static str,
) -> Habit {
    Habit {
        sign: Sign::Message(words),
        refusal: Refusal::OnItsLine,
        ..row(languages, "", advice)
    }
}

const fn unsynced(beside: &'static [&'static str], advice: &'static str) -> Habit {
    let habit = row(&[Cpp], "[sync_with_stdio] ( false|0 )", advice);
    Habit {
        beside,
        ..habit.repaired(|_| "sync_with_stdio(true)".into()).noted()
    }
}

impl Habit {
    const fn refused(mut self, words: &'static str) -> Self {
        self.refusal = Refusal::Naming(words);
        self
    }

    const fn repaired(mut self, repair: Edit) -> Self {
        self.repair = Some(repair);
        self
    }

    const fn only_if(mut self, test: fn(&str, &Problem) -> bool) -> Self {
        self.only_if = test;
        self
    }

    const fn on_linux(mut self, difference: OnLinux) -> Self {
        self.on_linux = difference;
        self
    }

    const fn noted(mut self) -> Self {
        self.is_noted = true;
        self
    }
}

fn is_problems_file(literal: &str, problem: &Problem) -> bool {
    let name = literal.trim_matches(['"', '\'']);
    problem
        .files
        .is_some_and(|(input, output)| name == input || name == output)
}

fn is_miscased_file(literal: &str, problem: &Problem) -> bool {
    !is_problems_file(literal, problem) && is_problems_file(&literal.to_lowercase(), problem)
}

/// A name in other letters finds no file on Linux. An output is looked for by its exact name anyway.
fn missing_if_input(literal: &str) -> String {
    let (name, quote) = literal.split_at(literal.len() - 1);
    let is_input = name.to_lowercase().ends_with(".in");
    format!("{name}{}{quote}", if is_input { ".missing" } else { "" })
}

fn is_own_file(literal: &str, problem: &Problem) -> bool {
    literal.starts_with('"') && !is_problems_file(&literal.to_lowercase(), problem)
}

fn is_wide_mark(character: char) -> bool {
    narrow(character) != character || "‘’“”。、【】《》…—\u{a0}\u{3000}".contains(character)
}

fn is_wide_literal(token: &str, _: &Problem) -> bool {
    matches!(token.chars().collect::<Vec<_>>()[..], ['"' | '\'', only, _] if narrow(only) != only)
}

/// The ASCII character of which this is the full-width form, or else itself.
fn narrow(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;
    match character {
        '！'..='～' => char::from((u32::from(character) - FULL_WIDTH_OFFSET) as u8),
        _ => character,
    }
}
