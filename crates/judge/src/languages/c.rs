//! C and C++, under gcc or clang.

use super::messages::*;
use super::{
    CheckedBuild, CompilerLookup, Exception, Facts, Halt, Halting, Mending, Startup, sanitizers,
};
use crate::base::text::{after, contains_any, numbers_after};
use crate::base::words::{Phrase, phrase};
use crate::languages::mistake::{Mistake, advice};
use itertools::Itertools;

pub const C: Facts = Facts {
    name: "C",
    extensions: &["c"],
    file_name: "main.c",
    empty_program: "#include <stdio.h>\nint main(void) { return 0; }",
    comments: &[("//", "\n"), ("/*", "*/")],
    has_escapes: true,
    compiler: CompilerLookup::Searched {
        variable: "CC",
        names: ["gcc", "clang"],
    },
    // A supplied header comes after the compiler's own, and libraries must follow the source.
    version_flag: "--version",
    arguments: "-idirafter . -Wreturn-type main.c FLAGS -o EXECUTABLE",
    standards: &[],
    start: Startup::Executable,
    has_text_mode: true,
    messages,
    mending,
    common_errors: COMMON_ERRORS,
    // Several of these need the optimiser, whether or not the judge uses it. Its propagation of
    // constants would hide an unset variable.
    warning_flags: "-c -O2 -Wall -Wextra -Wconversion -fno-tree-ccp",
    warnings: WARNINGS,
    exception: |_| None,
    exceptions: &[],
    checked_builds: CHECKED_BUILDS,
    incidents: |printed| sanitizers::read(printed, "main.c"),
    garbage_flags: Some("-ftrivial-auto-var-init=pattern"),
    zero_flags: Some("-ftrivial-auto-var-init=zero"),
    halting: Some(Halting {
        halt: Halt::Abort,
        environment: &[],
        lines: halted_at,
    }),
    sound_reading: phrase(
        r#"read a row that has no blanks with scanf("%s", row), or a character with scanf(" %c", &c)"#,
        r#"改用 scanf("%s", s) 读一串不含空格的字符，或者用 scanf(" %c", &c) 读一个字符（%c 前面有一个空格）"#,
    ),
    wide_integer: Some("long long"),
};

pub const CPP: Facts = Facts {
    name: "C++",
    extensions: &["cpp", "cc", "cxx"],
    file_name: "main.cpp",
    compiler: CompilerLookup::Searched {
        variable: "CXX",
        names: ["g++", "clang++"],
    },
    arguments: "-idirafter . -Wreturn-type main.cpp FLAGS -o EXECUTABLE",
    standards: &[
        "-std=c++2b",
        "-std=c++2a",
        "-std=c++17",
        "-std=c++1z",
        "-std=c++14",
        "-std=c++1y",
        "-std=c++11",
        "-std=c++0x",
    ],
    exception,
    exceptions: sanitizers::THROWN,
    incidents: |printed| sanitizers::read(printed, "main.cpp"),
    sound_reading: phrase(
        r#"read with cin >> or scanf("%s", row), or a character with scanf(" %c", &c)"#,
        r#"改用 cin >> 或 scanf("%s", s) 来读，或者用 scanf(" %c", &c) 读一个字符（%c 前面有一个空格）"#,
    ),
    ..C
};

fn messages(log: &str, file: &str) -> Vec<Message> {
    let message = |text: &str| {
        let of_linker = ["undefined reference", "relocation truncated"];
        if let Some(start) = of_linker.iter().find_map(|words| text.find(words)) {
            return Some(Message::new(None, true, &text[start..]));
        }
        // An error within a template is placed in the library's header.
        let elsewhere = || Some(Message::new(None, true, text.split_once(" error: ")?.1));
        Message::after_place(text, file).or_else(|| elsewhere().filter(|_| !text.starts_with(' ')))
    };
    log.lines().filter_map(message).collect()
}

fn halted_at(printed: &str) -> Vec<usize> {
    // The summary repeats the first frame.
    let report = after(printed, "AddressSanitizer: ABRT");
    let trace = report.split("SUMMARY").next().unwrap_or_default();
    let lines = ["main.cpp:", "main.c:"].map(|file| numbers_after(trace, file));
    lines.concat()
}

/// What the runtime says of an exception that nothing caught.
fn exception(printed: &str) -> Option<Exception> {
    let start = printed
        .find("terminate called after throwing")
        .or(printed.find("uncaught exception of type"))?;
    Some(Exception {
        line: None,
        words: printed[start..].split_whitespace().join(" "),
    })
}

const UNDECLARED_MARKS: &[&str] = &[
    "was not declared in this scope",
    "' undeclared",
    "undeclared identifier",
    "unknown type name",
    "implicit declaration of function",
];

fn mending(error: &Message, source: &str) -> Mending {
    const TIMELESS: &[&str] = &[
        "No such file",
        "file not found",
        "stray '",
        "missing terminating",
        "extended character",
        "must return 'int'",
        "different kind",
        "redefinition",
        "redeclaration",
        "conflicting declaration",
        "lvalue required",
        "invalid types",
        "size of array",
        "array bound",
        "is ambiguous",
        "cannot bind",
        "invalid conversion",
        "too few arguments to function",
        "too many arguments to function",
        "for call to 'max(",
        "for call to 'min(",
        "jump to",
        "without a previous",
        "not within",
        "undefined reference",
        "relocation truncated",
    ];
    // Where these are not understood, an error may look like a typing mistake.
    const NEWER_SYNTAX: &[&str] = &[
        "<=>",
        "auto",
        "concept",
        "consteval",
        "constexpr",
        "constinit",
        "char8_t",
        "co_",
        "requires",
        "template",
        "using enum",
        "...",
        "u8",
        "[[",
        "static_assert",
        "operator",
        "typename",
        "{.",
        "explicit",
    ];
    let is_plain = !contains_any(source, NEWER_SYNTAX);
    if contains_any(&error.words, TIMELESS) {
        return Mending::Impossible;
    }
    if !is_plain {
        return Mending::Possible;
    }
    let is_undeclared = contains_any(&error.words, UNDECLARED_MARKS);
    match error.subject() {
        Some(name) if is_undeclared && !contains_any(name, NEWER_SYNTAX) => {
            Mending::IfHeadersHave(name.to_owned())
        }
        _ if error.words.starts_with("expected '") => Mending::Impossible,
        _ => Mending::Possible,
    }
}

#[rustfmt::skip]
const COMMON_ERRORS: &[CommonError] = &[
    common_error(&["expected '}' at end of input", "statement at end of input"], NO_BRACE),
    common_error(&["expected ';'", "expected ',' or ';'", "expected initializer before", "expected '=', ',', ';'"], NO_SEMICOLON),
    common_error(&["expected ')'", "expected ']'", "expected '('"], NO_BRACKET),
    common_error(&["expected '}'"], advice(
        Mistake::Unpaired, "a } is missing here; check that the braces above come in pairs",
        "这里缺少 `}`。看看上面的 `{` `}` 是不是配对。")),
    common_error(&["expected declaration before '}'", "extraneous closing brace", "unqualified-id before 'return'",
           "unqualified-id before 'for'", "'(' before 'return'", "'(' before 'for'", "'(' before '}'"], SURPLUS_BRACE),
    common_error(&["function-definition is not allowed here", "function definition is not allowed here"], advice(
        Mistake::Unpaired, "a function starts inside another; look for a missing } above it",
        "一个函数写到了另一个函数里面。往上找找，是不是少了 `}`。")),
    common_error(&["expected primary-expression", "expected expression", "expected statement"], advice(
        Mistake::Syntax, "a value or a statement is missing here or just before, as after an operator, a comma, an if or an else",
        "这里或者它前面少了一个值或一条语句。看看运算符、逗号、if、else 的后面是不是没写完。")),
    common_error(UNDECLARED_MARKS, UNDECLARED),
    common_error(&["not an integral constant", "array bound is not an integer constant", "variably modified"], advice(
        Mistake::Syntax, "the size of a global array must be a fixed whole number; write the number, or in C++ declare its name `const int`",
        "全局数组的大小必须是固定的整数。直接写数字，或者（在 C++ 里）把表示大小的变量定义成 `const int`。")),
    common_error(&["for call to 'max(", "for call to 'min("], advice(
        Mistake::Syntax, "max and min take exactly two values, of one type; look at how many there are, and if one is an int and one a long long, convert one of them",
        "max 和 min 的括号里必须正好是两个值，而且类型相同。先看看个数对不对；如果一个是 int、一个是 long long，把其中一个转换成另一个的类型。")),
    common_error(&["cannot bind rvalue reference"], advice(
        Mistake::Outdated, "a variable stands where only a temporary value may; if this is make_pair<int, int>(a, b), write make_pair(a, b)",
        "这里只能传临时的值，不能传变量。如果写的是 make_pair<int, int>(a, b)，改成 make_pair(a, b)。")),
    common_error(&["relocation truncated", "size of array"], advice(
        Mistake::TooMuchMemory, "an array's size is far too large, or no fixed whole number", "数组开得太大了，或者大小不是固定的整数。")),
    common_error(&["must return 'int'"], advice(
        Mistake::EntryPoint, "main must return a plain int; after `#define int long long`, write `signed main()`",
        "main 的返回值必须是 int。写了 `#define int long long` 的话，要写成 `signed main()`。")),
    common_error(&["missing terminating"], advice(
        Mistake::Unpaired, "a quotation mark is not closed", "引号没有配对。")),
    common_error(&["undefined reference to 'main'", "undefined reference to 'WinMain"], advice(
        Mistake::EntryPoint, "there is no function called main; check its spelling", "找不到 main 函数，看看是不是拼错了。")),
];

/// A format that stores a value was given something that is no pointer.
fn lacks_ampersand(words: &str) -> bool {
    let Some((wanted, given)) = words.split_once(" but ") else {
        return false;
    };
    // Those of printf that take a pointer. Clang names only the type.
    let prints = [
        "s' expects",
        "p' expects",
        "specifies type 'char *'",
        "specifies type 'void *'",
    ];
    words.contains("-Wformat")
        && wanted.contains("*'")
        && !given.contains(['*', '<'])
        && !given.contains("string")
        && !contains_any(wanted, &prints)
}

/// A format that reads characters was given the place of something else.
fn reads_characters_into_other(words: &str) -> bool {
    let Some((wanted, given)) = words.split_once(" but ") else {
        return false;
    };
    words.contains("-Wformat")
        && contains_any(wanted, &["'char*'", "'char *'"])
        && contains_any(given, &["int*'", "int *'"])
}

/// Not from a container's size, which is unsigned.
fn narrows_to_int(words: &str) -> bool {
    contains_any(words, &["[-Wconversion]", "-Wshorten-64-to-32"])
        && words.contains("to 'int'")
        && words.contains("long")
        && !words.contains("unsigned")
}

#[rustfmt::skip]
const WARNINGS: &[WarningRule] = &[
    WarningRule { topic: Topic::MissingAmpersand, ..warning(lacks_ampersand, advice(
        Mistake::FormatString, r#"scanf needs an & before the variable, as in scanf("%d", &n)"#,
        r#"scanf 的变量前面漏了 `&`，要写成 scanf("%d", &n) 这样。"#)) },
    WarningRule { topic: Topic::Narrowing, ..warning(narrows_to_int, advice(
        Mistake::Overflow, "a `long long` is returned, passed or stored as an `int` here; make that a `long long` too",
        "这里把 `long long` 的值返回、传给或存进了 `int`，大数会被截断。把那个 `int` 也改成 `long long`。")) },
    unset_warning(|words| words.contains("uninitialized]")),
    warning(reads_characters_into_other, advice(
        Mistake::FormatString, "%c and %s need a `char`; declare this variable as `char`", "%c 和 %s 要配 `char` 类型。把这个变量定义成 `char`。")),
    warning(|words| words.contains("-Wformat"), advice(
        Mistake::FormatString, "the format does not fit what is given with it; change whichever is not what you meant: %d is an int, %lld a long long, %lf a double, %c a char and %s an array of char",
        "格式串和后面的参数对不上，哪个不是你的本意就改哪个：%d 配 int，%lld 配 long long，%lf 配 double，%c 配 char，%s 配 char 数组。")),
    warning(|words| words.contains("around comparison in operand of") || words.contains("has lower precedence than ="), advice(
        Mistake::Suspect, "a comparison is worked out before &, | and ^; put those in brackets, as in `(x & 1) == 0`",
        "比较运算比 &、|、^ 先算。位运算要加括号，比如 `(x & 1) == 0`。")),
    warning(|words| contains_any(words, &["-Waggressive-loop", "-Warray-bounds", "-Wstringop-overflow"]), advice(
        Mistake::OutOfBounds, "this may go outside an array, or overflow", "这里可能数组越界或溢出。")),
    warning(|words| contains_any(words, &["-Wbool-compare", "-Wtautological-compare", "mathematical meaning"]), CONSTANT_CONDITION),
    warning(|words| words.contains("-Wdiv-by-zero"), ZERO_DIVISOR),
    warning(|words| words.contains("-Wempty-body"), EMPTY_BODY),
    warning(|words| words.contains("-Wimplicit-function-declaration"), advice(
        Mistake::MissingHeader, "a function is used without its header", "用到的函数没有包含对应的头文件。")),
    warning(|words| words.contains("-Winfinite-recursion"), ENDLESS_RECURSION),
    warning(|words| contains_any(words, &["-Wint-conversion", "-Wmultichar", "string literal"]), advice(
        Mistake::Suspect, r#"characters, strings and pointers are mixed up; 'a' is one character and "a" a string"#,
        r#"字符、字符串和指针用混了：'a' 是一个字符，"a" 是字符串。"#)),
    warning(|words| contains_any(words, &["-Wmemset-", "-Wsizeof-"]), advice(
        Mistake::Suspect, "this size may not be the one that is meant", "memset 或 sizeof 算出的大小可能不是你想要的。")),
    warning(|words| words.contains("-Woverflow"), advice(
        Mistake::Overflow, "this value does not fit its type", "这个数超出了类型的范围。")),
    warning(|words| words.contains("-Wreturn-local-addr"), advice(
        Mistake::BadPointer, "it returns the address of a variable that is then gone", "返回了局部变量的地址，函数结束后它就失效了。")),
    warning(|words| words.contains("-Wreturn-type"), advice(
        Mistake::MissingReturn, "what the function returns does not fit its type", "函数少了 return，或者返回值和函数的类型对不上。")),
    warning(|words| words.contains("-Wsequence-point"), advice(
        Mistake::Suspect, "a variable is changed and used in one expression, in no fixed order",
        "同一个式子里既修改又使用了一个变量，先后顺序不确定。")),
    warning(|words| words.contains("left operand of comma"), advice(
        Mistake::Suspect, "what stands before this comma has no effect; conditions are joined with &&, and the smaller of two values is min(a, b)",
        "逗号前面的部分不起作用。两个条件要用 && 连接；取较小值要写 min(a, b)。")),
    warning(|words| words.contains("-Wunused-value"), advice(
        Mistake::Suspect, "something here has no effect; if it should give a variable a value, it needs a single =", "这里有一处代码不起任何作用。如果本来是想赋值，要写一个 =。")),
    warning(|words| contains_any(words, &["assignment used as truth value", "assignment as a condition"]), advice(
        Mistake::Suspect, "a condition has =; a comparison is written ==", "条件里写的是 =，判断相等要用 ==。")),
];

const ONLY_ARRAYS: Option<Phrase> = Some(phrase(
    "the sanitizers' libraries are missing here, so only the indices of plain arrays were checked",
    "这台电脑的编译器缺少内存检查库，所以只检查了普通数组的下标。",
));

const CHECKED_BUILDS: &[CheckedBuild] = &[
    CheckedBuild {
        // The two that are left out object to code that works everywhere.
        flags: "-O0 -g -fsanitize=address,undefined -fno-sanitize=vla-bound,nonnull-attribute \
                -fsanitize-recover=all flush.c -D_GLIBCXX_ASSERTIONS \
                -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
        can_go_on: true,
        gap: None,
    },
    // Handed past the driver of gcc or clang, the flag does not make it link the library.
    CheckedBuild {
        flags: "-O0 -Wp,-fsanitize=bounds bounds.c",
        can_go_on: false,
        gap: ONLY_ARRAYS,
    },
    CheckedBuild {
        flags: "-O0 -Xclang -fsanitize=array-bounds -Xclang -fsanitize-recover=array-bounds bounds.c",
        can_go_on: false,
        gap: ONLY_ARRAYS,
    },
];
