//! The habits, a row each.

use super::habit::OnLinux::{ActsAs, Missing, Removed};
use super::habit::{Edit, ErrorSign, Habit, OnLinux, Sign};
use crate::languages::Language::{self, C, Cpp, Java, Pascal, Python, Rust};
use crate::languages::mistake::{Advice, Mistake, advice};
use crate::problem::Problem;

const C_AND_CPP: &[Language] = &[C, Cpp];
const ANY: &[Language] = &[C, Cpp, Java, Pascal, Python, Rust];

pub const NOT_MAIN: Advice = advice(
    Mistake::EntryPoint,
    "the judge saves the source as Main.java and runs `java Main`, so the class must be called Main",
    "评测时源文件会存成 Main.java，所以主类的名字必须是 Main。",
);

pub const MISCASED: Advice = advice(
    Mistake::FileName,
    "on the judge a file's name is case-sensitive; write {} in small letters",
    "评测时文件名区分大小写，{} 要全部写成小写。",
);

const WIDE_MARK: Advice = advice(
    Mistake::WideCharacter,
    "`{}` is not ASCII, as from a Chinese input method or a web page; type it again in English",
    "`{}` 是中文（全角）符号。切换到英文输入法，重新打一遍。",
);

const USES_CIN: &[&str] = &["cin > >", "( cin ,", "cin . get|getline|peek|ignore"];
const USES_COUT: &[&str] = &["cout < <", "cout . put|write"];

#[rustfmt::skip]
pub static HABITS: &[Habit] = &[
    // What only Windows has.
    row(C_AND_CPP, "include [<windows.h>|<conio.h>|<io.h>|<direct.h>|<process.h>|<dos.h>|<tchar.h>|\"windows.h\"|\"conio.h\"]",
        advice(Mistake::WindowsOnly, "only Windows has {}, and the judge runs Linux; remove this line and what needs it",
        "{} 只有 Windows 才有，而评测用的是 Linux。删掉这一行和用到它的代码。"))
        .repaired(|_| String::new()).refused("").on_linux(Missing),
    row(C_AND_CPP, "include [\"stdafx.h\"|<stdafx.h>|\"pch.h\"]",
        advice(Mistake::WindowsOnly, "{} belongs to a Visual Studio project, and the judge has only this file; remove this line",
        "{} 是 Visual Studio 工程里的文件，评测时没有它。删掉这一行。"))
        .refused(""),
    row(C_AND_CPP, "[getch|_getch|getche|kbhit|_kbhit|clrscr|Sleep] (",
        advice(Mistake::WindowsOnly, "only Windows has {}(), and nobody sits at the judge's keyboard; remove it",
        "{}() 只有 Windows 才有，评测时也没有人按键盘。删掉它。"))
        .refused("").noted(),
    row(C_AND_CPP, "[scanf_s|sscanf_s|printf_s|gets_s|fopen_s|freopen_s|strcpy_s] (",
        advice(Mistake::WindowsOnly, "only Windows has {}; use the function without _s, and without a buffer's size",
        "{} 只有 Windows 才有。改用不带 _s 的函数，并去掉表示长度的参数。"))
        .refused("").on_linux(Missing),
    row(C_AND_CPP, "[itoa|strrev|strlwr|strupr|stricmp|__int64|_TCHAR]",
        advice(Mistake::WindowsOnly, "only Windows has {}; write it in standard C",
        "{} 只有 Windows 才有，要换成标准的写法。"))
        .refused("").noted(),
    row(C_AND_CPP, "include [_]",
        advice(Mistake::WindowsOnly, "only Windows takes a backslash in {}; write a slash, as in bits/stdc++.h",
        "{} 里的 `\\` 只有 Windows 才认。改成 `/`，比如 bits/stdc++.h。"))
        .only_if(|header, _| header.contains('\\')).refused("").on_linux(Missing),
    row(C_AND_CPP, "include [_]",
        advice(Mistake::WindowsOnly, "on the judge a header's name is case-sensitive; write {} in small letters",
        "评测时头文件名区分大小写，{} 要全部写成小写。"))
        .only_if(is_miscased_header).refused("").on_linux(Missing),
    row(C_AND_CPP, "[_]",
        advice(Mistake::WindowsOnly, "only Windows knows %I64d; write %lld",
        "%I64d 只有 Windows 才认，改成 %lld。"))
        .only_if(|literal, _| literal.contains("%I64")).repaired(|literal| literal.replace("%I64", "%ll")).noted()
        // Linux takes the I for a flag, and the 64 for a width.
        .on_linux(ActsAs(|literal| literal.replace("%I64", "%64"))),
    row(C_AND_CPP, "system ( [_] )",
        advice(Mistake::WindowsOnly, "remove system(...): the judge has no such command, and on Windows it adds to the output",
        "删掉这句 system(...)：评测时没有这个命令，在 Windows 上它还会多输出内容。"))
        .only_if(is_windows_command).noted().on_linux(ActsAs(|_| "system(\"exit 127\")".into())),
    row(C_AND_CPP, "[fflush] ( stdin )",
        advice(Mistake::WindowsOnly, "fflush(stdin) skips nothing on the judge; to skip a line end, put a blank before %c: \" %c\"",
        "fflush(stdin) 在评测时不起作用。想跳过换行符，就在 %c 前面加一个空格：\" %c\"。"))
        .repaired(|_| "scanf(\" \")".into()).noted().on_linux(ActsAs(|_| "0".into())),
    row(C_AND_CPP, "[tmpfile] ( )",
        advice(Mistake::FileName, "here a solution may make no file outside its own folder, so tmpfile() fails; write fopen(\"notes.tmp\", \"w+\")",
        "这里不允许程序在自己的文件夹之外建文件，所以 tmpfile() 会失败。改成 fopen(\"notes.tmp\", \"w+\")。"))
        .repaired(|_| "fopen(\"notes.tmp\", \"w+\")".into()),
    row(ANY, "[_]", MISCASED)
        .only_if(is_miscased_file).noted().on_linux(ActsAs(missing_if_input)),

    // Reading a line after a word.
    Habit { beside: &[&["cin > >", "scanf ("]], ..row(&[Cpp], "[getline] ( cin",
        advice(Mistake::Reading, "after `cin >>` or scanf, getline gets only the rest of that line; write getline(cin >> ws, line)",
        "用 cin >> 或 scanf 读完之后，getline 读到的只是那一行剩下的部分。改成 getline(cin >> ws, s)。"))
        .repaired(|_| "getline(cin >> std::ws".into()) },
    Habit { beside: &[&[". nextInt|nextLong|next ("]], ..row(&[Java], ". [nextLine]",
        advice(Mistake::Reading, "after nextInt(), nextLine() gets only the rest of that line; read a row with next(), or skip the rest with one more nextLine()",
        "nextInt() 之后的 nextLine() 读到的只是那一行剩下的部分。改用 next() 来读，或者先多调用一次 nextLine() 把它跳过。"))
        .repaired(|_| r#".skip("\\s*").nextLine"#.into()) },

    // What older compilers and books allow.
    row(C_AND_CPP, "[gets] (",
        advice(Mistake::Outdated, r#"gets was removed from C11 and C++14; write fgets(s, sizeof s, stdin), and drop the line end with s[strcspn(s, "\r\n")] = 0, which needs <string.h>"#,
        r#"gets 从 C11 和 C++14 起已被删除。改用 fgets(s, sizeof s, stdin)，再用 s[strcspn(s, "\r\n")] = 0 去掉行末的换行符（需要 <string.h>）。"#))
        .refused("").noted().on_linux(Removed),
    row(&[Cpp], "void [main]",
        advice(Mistake::EntryPoint, "main must return int; write `int main`",
        "main 的返回类型必须是 int，改成 `int main`。"))
        .refused(""),
    row(&[C], "void [main]",
        advice(Mistake::ExitStatus, "with `void main` the exit status is garbage, and any but 0 is RE; write `int main`",
        "写成 `void main` 时返回值不确定，不是 0 就会判 RE。改成 `int main`。"))
        .repaired(|_| "int main".into()).noted(),
    message(&[C], &["implicit-int"],
        advice(Mistake::Outdated, "this judge's compiler no longer takes a missing type for int; write `int` here",
        "这里漏写了类型，评测用的编译器不会把它默认成 int。补上 `int`。")),
    row(&[Cpp], "include [<iostream.h>|<fstream.h>|<iomanip.h>]",
        advice(Mistake::Outdated, "{} is older than standard C++; drop the .h, and add `using namespace std;`",
        "{} 是过时的写法。去掉 .h，再加上 `using namespace std;`。"))
        .refused(""),
    message(&[Cpp], &["no return statement in function", "does not return a value [-W"],
        advice(Mistake::MissingReturn, "this function returns nothing, which crashes or hangs under the judge's g++; make it void, or return a value",
        "这个函数没有返回值，评测时可能崩溃或死循环。补上 return，或者把它改成 void。"))
        .noted(),

    // The file and its characters.
    row(&[C], "include [<iostream>|<cstdio>|<cstring>|<cstdlib>|<cmath>|<string>|<vector>|<algorithm>|<bits/stdc++.h>]",
        advice(Mistake::Syntax, "{} is C++, and a .c file is compiled as C; rename the file to .cpp",
        "{} 是 C++ 的头文件，而 .c 文件是按 C 语言编译的。把扩展名改成 .cpp。"))
        .refused(""),
    // gcc takes such a mark for part of a name, and complains only where the real name is used.
    Habit { error_sign: ErrorSign::FromItsLine, ..row(C_AND_CPP, "[_]", WIDE_MARK).only_if(is_wide_mark) },
    Habit { error_sign: ErrorSign::OnItsLine, ..row(&[Java, Pascal, Python, Rust], "[_]", WIDE_MARK).only_if(is_wide_mark) },
    Habit { error_sign: ErrorSign::OnItsLine, ..row(ANY, "[_]",
        advice(Mistake::WideCharacter, "`{}` is a full-width character, and the input and output have only the ASCII one; type it again in English",
        "`{}` 是全角字符，而输入输出里用的是半角的。切换到英文输入法，重新打一遍。"))
        .only_if(is_wide_literal).repaired(|literal| literal.chars().map(narrow).collect()) },
    message(&[Java], &["should be declared in a file named"],
        NOT_MAIN),

    // Names and the library.
    row(C_AND_CPP, "[system] (",
        advice(Mistake::WindowsOnly, "remove system(...): it is not declared here, and the judge has no use for it",
        "system 在这里没有定义，评测时也用不着它。删掉这句。"))
        .refused("declar"),
    row(C_AND_CPP, "[y0|y1|yn|j0|j1|jn|time|index|signal|random|div|link|remove|exp|log|pow|round|read|write]",
        advice(Mistake::NameClash, "the library also declares {}, so a global variable cannot have that name; rename it",
        "标准库里已经有 {} 了，全局变量不能再叫这个名字。换一个名字。"))
        .refused("different kind"),
    row(&[Cpp], "[next|prev|left|right|count|data|size|begin|end|map|max|min|rank|hash|move|distance|find|array|empty|list|set]",
        advice(Mistake::NameClash, "`using namespace std` brings in another {}; rename yours",
        "写了 `using namespace std` 之后，{} 和标准库里的名字冲突了。换一个名字。"))
        .refused("is ambiguous"),
    row(&[Cpp], "[cin|cout|endl]",
        advice(Mistake::MissingHeader, "{} needs `#include <iostream>` and `using namespace std;`",
        "使用 {} 之前，要写 `#include <iostream>` 和 `using namespace std;`。"))
        .refused("declared"),
    row(C_AND_CPP, "[memset|memcpy|strlen|strcpy|strcmp]",
        advice(Mistake::MissingHeader, "{} needs `#include <string.h>`",
        "使用 {} 之前，要写 `#include <string.h>`。"))
        .refused("declar"),
    row(C_AND_CPP, "[scanf|printf|puts|putchar|getchar|freopen]",
        advice(Mistake::MissingHeader, "{} needs `#include <stdio.h>`",
        "使用 {} 之前，要写 `#include <stdio.h>`。"))
        .refused("declar"),
    row(&[Cpp], "[sort|stable_sort|lower_bound|upper_bound|unique|reverse|next_permutation|max_element|min_element] (",
        advice(Mistake::MissingHeader, "{} needs `#include <algorithm>` and `using namespace std;`, though some compilers take it without",
        "使用 {} 之前，要写 `#include <algorithm>` 和 `using namespace std;`。有的编译器不写也能通过，但不能指望。"))
        .refused("declared"),
    row(C_AND_CPP, "[sqrt|pow|ceil|floor|fabs|log|log2] (",
        advice(Mistake::MissingHeader, "{} needs `#include <math.h>`",
        "使用 {} 之前，要写 `#include <math.h>`。"))
        .refused("declar"),
    unsynced(&[USES_COUT, &["printf|puts|putchar ("]],
        advice(Mistake::MixedStreams, "after sync_with_stdio(false), cout and printf can come out in the wrong order; use only one, or remove this call",
        "写了 sync_with_stdio(false) 之后混用 cout 和 printf，输出的顺序可能会乱。只用其中一种，或者删掉这句。")),
    unsynced(&[USES_CIN, &["scanf|getchar ("]],
        advice(Mistake::MixedStreams, "after sync_with_stdio(false), cin and scanf take input from each other; use only one, or remove this call",
        "写了 sync_with_stdio(false) 之后混用 cin 和 scanf，它们会互相抢输入。只用其中一种，或者删掉这句。")),
    unsynced(&[USES_COUT, &["fclose ( stdout"]],
        advice(Mistake::MixedStreams, "after sync_with_stdio(false), fclose(stdout) can lose what cout still holds; remove the fclose",
        "写了 sync_with_stdio(false) 之后再 fclose(stdout)，cout 还没写出去的内容会丢失。删掉 fclose。")),
    row(&[Python], "os . [_exit] (",
        advice(Mistake::LostOutput, "os._exit loses what has been printed but not yet written; use sys.exit",
        "os._exit 会丢掉还没写出去的输出。改用 sys.exit。"))
        .repaired(|_| "exit(".into()),
];

const fn row(languages: &'static [Language], code: &'static str, advice: Advice) -> Habit {
    Habit {
        languages,
        sign: Sign::Code(code),
        advice,
        only_if: |_, _| true,
        beside: &[],
        error_sign: ErrorSign::Never,
        repair: None,
        is_noted: false,
        on_linux: OnLinux::Same,
    }
}

const fn message(
    languages: &'static [Language],
    words: &'static [&'static str],
    advice: Advice,
) -> Habit {
    Habit {
        sign: Sign::Message(words),
        error_sign: ErrorSign::ItsMessage,
        ..row(languages, "", advice)
    }
}

const fn unsynced(beside: &'static [&'static [&'static str]], advice: Advice) -> Habit {
    let habit = row(&[Cpp], "[sync_with_stdio] ( false|0 )", advice);
    Habit {
        beside,
        ..habit.repaired(|_| "sync_with_stdio(true)".into()).noted()
    }
}

impl Habit {
    const fn refused(mut self, words: &'static str) -> Self {
        self.error_sign = ErrorSign::Naming(words);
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
        .files()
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

fn is_miscased_header(header: &str, _: &Problem) -> bool {
    const COMMON: &str = "bits/stdc++.h stdio.h stdlib.h string.h math.h ctype.h time.h limits.h iostream cstdio \
                          cstdlib cstring cmath string vector algorithm iomanip fstream queue stack map set";
    let name = header.trim_matches(['<', '>', '"']);
    COMMON
        .split_whitespace()
        .any(|common| common != name && common.eq_ignore_ascii_case(name))
}

fn is_windows_command(literal: &str, _: &Problem) -> bool {
    let mut words = literal.trim_matches('"').split([' ', '>']);
    let command = words.next().unwrap_or_default();
    ["pause", "cls", "chcp", "color", "title", "mode"].contains(&command.to_lowercase().as_str())
}

fn is_wide_mark(token: &str, _: &Problem) -> bool {
    token
        .chars()
        .all(|mark| narrow(mark) != mark || "‘’“”。、【】《》…—\u{a0}\u{3000}".contains(mark))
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
