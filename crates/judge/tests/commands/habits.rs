//! A beginner's habits: each is a cause where it makes a solution fail, and else a note or nothing.

use crate::common::findings::doubler_findings;
use crate::common::{doubler, judge_doubler};
use judge::Certainty::Cause;
use judge::Mistake;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

/// Each row is the text before `main`, the first line of `main`, and the start of the cause.
fn are_causes(file: &str, site: &str, rows: &[(&str, &str, &str)]) {
    let program = if site == "pta" {
        "pta-mine"
    } else {
        "noip-mine"
    };
    for (top, first, cause) in rows {
        judge_doubler(
            program,
            file,
            &format!("{top}\n{}", doubler(first)),
            &["--judge", site],
        )
        .code(1)
        .stdout(contains(format!("\ncause: {file}:{cause}")).and(contains("cause: ").count(1)));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn the_cause_comes_ahead_of_the_compilers_words() {
    judge_doubler(
        "pta-mine",
        "a.c",
        &format!("#include <Windows.h>\n{}", doubler("")),
        &[],
    )
    .stdout(starts_with(
        "pta-mine: CE\ncause: a.c:1: only Windows has Windows.h",
    ));
}

#[rustfmt::skip]
#[test]
#[ignore = "needs gcc and g++, and tries every habit"]
fn in_c_and_cpp() {
    are_causes("a.c", "pta", &[
        ("#include \"stdafx.h\"", "", "1: stdafx.h belongs to a Visual Studio project"),
        ("#include <iostream>", "", "1: iostream is C++"),
        ("", "getch();", "5: only Windows has getch()"),
        ("", "puts(\"\")；", "5: `；` is not ASCII"),
        ("", "if ('＊' != '*') return 0;", "5: `＊` is a full-width character"),
        ("", "freopen(\"in.txt\", \"r\", stdin);", "5: the judge has no use for in.txt"),
    ]);
    are_causes("a.c", "luogu", &[
        ("static count;", "", "1: this judge's compiler no longer takes a missing type"),
        ("", "strlen(\"\");", "5: strlen needs `#include <string.h>`"),
    ]);
    are_causes("a.c", "noip", &[
        ("", r#"freopen("Mine.in", "r", stdin); freopen("mine.out", "w", stdout);"#, "5: on the judge a file's name is case-sensitive"),
    ]);
    are_causes("a.cpp", "pta", &[
        ("", "char row[9]; gets(row);", "5: gets was removed"),
        ("", "int k; scanf_s(\"%d\", &k);", "5: only Windows has scanf_s"),
        ("", "__int64 big;", "5: only Windows has __int64"),
        ("#include <iostream.h>", "", "1: iostream.h is older"),
        ("#include <math.h>\nint x1, y1;", "", "2: the library also declares y1"),
        ("#include <iterator>\nusing namespace std; int next;", "next++;", "6: `using namespace std` brings in another next"),
        ("", "cout << 1;", "5: cout needs"),
        ("#include <bits\\stdc++.h>", "", "1: only Windows takes a backslash"),
        ("#include <Stdio.h>", "", "1: on the judge a header's name is case-sensitive"),
        ("", "printf(\"%I64d\", 42LL); return 0;", "5: only Windows knows %I64d"),
        ("int a，b;", "a = 1;", "1: `，` is not ASCII"),
        ("#include <iostream>", "std::ios::sync_with_stdio(false); std::cin.peek(); std::cin.sync();", "5: after sync_with_stdio(false), cin and scanf"),
    ]);
    let void_main = "#include <stdio.h>\nvoid main() { puts(\"42\"); }";
    judge_doubler("pta-mine", "a.c", void_main, &[]).stdout(contains("cause: a.c:2: with `void main`"));
    judge_doubler("pta-mine", "a.cpp", void_main, &[]).stdout(contains("cause: a.cpp:2: main must return int"));
    let flushing = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); fflush(stdin); if (getchar() < 0) puts(\"42\"); }";
    judge_doubler("pta-mine", "a.c", flushing, &[]).stdout(contains("cause: a.c:2: fflush(stdin)"));
    let mixed = "#include <iostream>\nint main() { std::ios::sync_with_stdio(0); printf(\"4\"); std::cout << 2 << std::endl; }";
    judge_doubler("pta-mine", "a.cpp", mixed, &[]).stdout(contains("cause: a.cpp:2: after sync_with_stdio(false), cout"));
}

#[test]
#[ignore = "needs a JDK, python3 and fpc"]
fn full_width_punctuation_in_the_other_languages() {
    for (file, source) in [
        ("a.py", "# ；\nprint（42)"),
        ("a.java", "class Main { // ；\nint a； }"),
        ("a.pas", "{ ； }\nbegin writeln(42)； end."),
        ("a.rs", "// ；\nfn main() { let a = 1； }"),
    ] {
        judge_doubler("pta-mine", file, source, &[])
            .stdout(starts_with(format!("pta-mine: CE\ncause: {file}:2: `")));
    }
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn a_habit_that_does_no_harm_is_a_note() {
    let source = doubler(r#"system("pause"); fflush(stdin);"#);
    judge_doubler("pta-mine", "a.c", &source, &[])
        .success()
        .stdout(contains("note: a.c:4: remove system").and(contains("note: a.c:4: fflush")));
    let found = doubler_findings("pta-mine a.c", &source.replace("2 * n", "3 * n"), 1);
    assert_eq!(found.lack_any(Cause).lines_of(Mistake::WindowsOnly), [4, 4]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn a_comment_a_string_a_dead_branch_and_ones_own_function_trigger_nothing() {
    let top = "/* #include <conio.h> ； */ // gets(a);\nconst char *text = \"fflush(stdin)；\";\n\
               #ifdef _WIN32\n#include <windows.h>\n#endif\nint getch(void) { return 0; }\n";
    let first = "getch();\n#ifndef ONLINE_JUDGE\nsystem(\"pause\");\n#endif";
    for (last, status) in [("", 0), ("\n#error", 1)] {
        let source = format!("{top}{}{last}", doubler(first));
        assert_eq!(
            doubler_findings("pta-mine a.c", &source, status).kinds(),
            []
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn leaving_python_without_a_flush_is_a_cause_only_where_it_loses_the_answer() {
    let leaving = |answer| format!("import os\nprint({answer})\nos._exit(0)");
    judge_doubler("pta-mine", "a.py", &leaving(42), &[])
        .stdout(contains("cause: a.py:3: os._exit loses"));
    doubler_findings("pta-mine a.py", &leaving(41), 1).lack(Mistake::LostOutput);
}
