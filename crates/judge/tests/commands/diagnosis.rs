//! What is said about a failure, unasked.

use crate::common::findings::doubler_findings;
use crate::common::{Desk, OPEN_MINE_IN, OPEN_MINE_OUT, doubler, judge_doubler, plain_c};
use assert_cmd::assert::Assert;
use judge::Certainty::Cause;
use judge::Mistake;
use predicates::prelude::*;
use predicates::str::{contains, ends_with, is_match, starts_with};
use std::env;

/// Judges the plain C solution on our cases, with one piece replaced.
fn judge_edited(program: &str, right: &str, wrong: &str, options: &[&str]) -> Assert {
    let desk = Desk::new();
    assert!(plain_c(program).contains(right));
    desk.write("my.c", plain_c(program).replace(right, wrong));
    desk.command(&["judge", program, "my.c"])
        .args(options)
        .assert()
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn one_mistake_is_explained_once_and_every_case_keeps_its_line() {
    judge_edited("noip-mine", "'0' + mines", "'1' + mines", &[])
        .code(1)
        .stdout(
            contains("expected: ")
                .count(1)
                .and(contains("pattern: ").count(1)),
        )
        .stdout(is_match(r"(?m)^WA +wider-than-tall ").unwrap());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh")]
fn the_input_its_path_and_the_end_of_standard_error_are_shown() {
    let desk = Desk::with_case(&"row\n".repeat(30), "right\n");
    desk.script("debugger", "cat > /dev/null; seq 100 150 >&2; echo wrong");
    let run = desk
        .command(&["judge", "pta-mine", "debugger", "--data", "data"])
        .assert();
    run.stdout(contains("input (data/only.in):\n          row\n").and(contains("... (26 more)")))
        .stdout(contains("standard error ends:\n          141\n").and(contains("150\n")));
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn the_field_and_the_neighbourhood_of_the_wrong_cell_are_shown() {
    let desk = Desk::with_case(
        "1 1\n*\n3 4\n*^^^\n^^^^\n^^*^\n0 0\n",
        "Field #1:\n*\n\nField #2:\n*100\n1211\n01*1\n",
    );
    desk.write(
        "a.c",
        plain_c("pta-mine").replace("'0' + mines", "'0' + (mines > 0)"),
    );
    let shown = "in field 2 of 2\n     around row 2, column 2 of the 3x4 field:\n          *  ^  ^\n          ^ [^] ^\n          ^  ^  *\n";
    desk.command(&[
        "judge", "pta-mine", "a.c", "--data", "data", "--case", "only",
    ])
    .assert()
    .stdout(contains(shown));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn a_single_case_is_shown_in_full_even_if_it_passes() {
    let run = judge_edited(
        "noip-mine",
        "mines++",
        "++mines",
        &["--case", "longest-column"],
    );
    let report = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
    assert!(
        report.lines().count() > 300 && !report.contains(" more)"),
        "{report}"
    );
    run.success().stdout(ends_with("noip-mine: 1 AC\n"));
    judge_edited("noip-mine", "mines++", "++mines", &["--case", "nameless"])
        .code(2)
        .stderr(contains("no case called nameless"));
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn warnings_that_point_to_bugs_are_shown_and_others_are_not() {
    let source = doubler("int unused; long long big; scanf(\"%d\", &big);");
    judge_doubler("pta-mine", "my file.c", &source, &[]).stdout(
        contains("warning: my file.c:4: the format does not fit")
            .and(contains("warning: ").count(1)),
    );
}

#[test]
#[ignore = "needs gcc's sanitizers"]
fn the_sanitizers_name_the_line_and_leave_the_verdict() {
    for (first, verdict, cause) in [
        (
            "static char a[101][101]; volatile int i = 101; puts(a[i][0] ? \"x\" : \"y\");",
            "WA",
            "index 101 is out of bounds for char[101][101]",
        ),
        (
            "volatile int big = 2147483647; printf(\"%d\", big + 1);",
            "WA",
            "an integer overflows; use `long long`",
        ),
        (
            "char word[2]; char *volatile p = word; p[2] = 1; puts(\"x\");",
            "WA",
            "a write goes outside the array 'word'",
        ),
        (
            "char *volatile p = malloc(3); printf(\"%d\", p[3]);",
            "WA",
            "a read goes outside its block",
        ),
        (
            "volatile int *volatile p = 0; *p = 1;",
            "RE",
            "it uses a null pointer",
        ),
    ] {
        // After a wrong answer, what they find may be harmless.
        let kind = if verdict == "RE" { "cause" } else { "fault" };
        judge_doubler("pta-mine", "mine.c", &doubler(first), &[])
            .stdout(starts_with(verdict).and(contains(format!("{kind}: mine.c:4: {cause}"))));
    }
}

#[test]
fn rust_gets_overflow_checks() {
    let source = "fn main() {\n    let none = std::env::args().count() - 1;\n    println!(\"{}\", none - 1);\n}";
    judge_doubler("pta-mine", "my.rs", source, &[])
        .stdout(starts_with("WA").and(contains("fault: my.rs:3: an integer overflows")));
}

#[test]
#[ignore = "needs fpc"]
fn pascal_gets_range_checks() {
    let source = "var a: array[1..20] of byte; n: longint;\nbegin readln(n);\nwriteln(a[n]) end.";
    judge_doubler("pta-mine", "my.pas", source, &[])
        .stdout(starts_with("WA").and(contains("fault: my.pas:3: an index or a value is out")));
}

#[test]
#[ignore = "needs g++"]
fn cpp_gets_its_missing_return_and_its_containers_checked() {
    let source = format!("int forgetful() {{}}\n{}", doubler("forgetful();"));
    judge_doubler("pta-mine", "my.cpp", &source, &[]).stdout(contains("my.cpp:1: ").count(1));
    let source = format!(
        "#include <vector>\n{}",
        doubler("std::vector<int> v(1); printf(\"%d\", v[1]);")
    );
    judge_doubler("pta-mine", "my.cpp", &source, &[])
        .stdout(contains("fault: my.cpp:5: an index is out of bounds"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh and gcc")]
fn missing_sanitizers_are_named_and_nothing_else_changes() {
    let (desk, path) = (Desk::with_case("21\n", "43\n"), env::var("PATH").unwrap());
    desk.write("a.c", doubler(""));
    desk.script(
        "bin/gcc",
        &format!("case \"$*\" in *sanitize*) exit 1; esac; PATH='{path}' exec gcc \"$@\""),
    );
    let mut command = desk.command(&["judge", "pta-mine", "a.c", "--data", "data"]);
    command.env("PATH", desk.bin_first());
    command
        .assert()
        .code(1)
        .stdout(contains("sanitizers or range checks are missing").and(ends_with("1 WA\n")));
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn an_answer_in_the_wrong_place_is_found() {
    let other_file = r#"char name[] = "mine.an_"; name[7] = 's'; freopen(name, "w", stdout);"#;
    for (site, first, cause) in [
        (
            "hydro",
            format!("{OPEN_MINE_IN}{other_file}"),
            "it wrote mine.ans, not mine.out",
        ),
        (
            "hydro",
            OPEN_MINE_IN.to_owned(),
            r#"a.c:3: a freopen is missing, and this judge uses only files; start main with `freopen("mine.out", "w", stdout);` ("#,
        ),
        (
            "hydro",
            OPEN_MINE_OUT.to_owned(),
            r#"a.c:3: a freopen is missing, and this judge uses only files; start main with `freopen("mine.in", "r", stdin);` ("#,
        ),
        (
            "noip",
            format!("{OPEN_MINE_IN}{OPEN_MINE_OUT} return 0;"),
            "mine.out was created, but is empty",
        ),
        (
            "noip",
            format!(r#"{OPEN_MINE_IN} fopen("mine.out", "w");"#),
            "mine.out is empty, since it printed",
        ),
        (
            "luogu",
            OPEN_MINE_IN.to_owned(),
            "a.c:4: the judge has no use for mine.in",
        ),
        (
            "luogu",
            r#"if (!fopen("mine.in", "r")) return 1;"#.to_owned(),
            "it never read standard input, and Luogu has no mine.in",
        ),
        (
            "pta",
            other_file.to_owned(),
            "it wrote mine.ans and printed nothing",
        ),
    ] {
        let program = if site == "pta" {
            "pta-mine"
        } else {
            "noip-mine"
        };
        judge_doubler(program, "a.c", &doubler(&first), &["--judge", site])
            .stdout(contains(format!("cause: {cause}")).and(contains("cause: ").count(1)));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn a_prompt_is_named() {
    judge_doubler("pta-mine", "a.c", &doubler(r#"printf("Enter n: ");"#), &[])
        .stdout(contains("cause: a.c:4: it prints `Enter n:"));
}

#[test]
#[ignore = "needs gcc, and probes three solutions"]
fn a_swapped_move_is_named_and_a_chance_likeness_is_not() {
    judge_edited("xmu-gomoku", "&x, &y", "&y, &x", &[]).stdout(contains("as column, then row"));
    for (right, wrong) in [("\\n\", change", "\\n\", 0"), ("axis < 4", "axis < 3")] {
        let desk = Desk::new();
        desk.write("my.c", plain_c("xmu-gomoku").replace(right, wrong));
        desk.findings("xmu-gomoku my.c", 1)
            .lack_any(Cause)
            .lack(Mistake::Reading);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_java_package_or_class_name_is_named() {
    for (class, cause) in [
        (
            "\npackage a;\npublic class Main",
            "My.java:2: remove the `package` line",
        ),
        ("public class Solution", "the class must be called Main"),
        ("class Solution", "the class must be called Main"),
    ] {
        let source = format!("{class} {{ public static void main(String[] a) {{}} }}");
        judge_doubler("pta-mine", "My.java", &source, &[])
            .code(1)
            .stdout(contains(cause));
    }
}

#[test]
#[ignore = "needs gcc, and probes three solutions"]
fn ptas_last_line_stays_pe_with_a_note_and_hides_no_other_fault() {
    let note = || contains("published solutions print it");
    judge_edited("pta-mine", "return 0;", "puts(\"\");", &[])
        .code(1)
        .stdout(starts_with("PE").and(note().count(1)));
    judge_edited("pta-mine", "return 0;", "puts(\"\\n\");", &[])
        .code(1)
        .stdout(note().not());
    let desk = Desk::new();
    desk.write(
        "a.c",
        plain_c("pta-mine")
            .replace("return 0;", "puts(\"\");")
            .replace("r < rows &&", ""),
    );
    desk.command(&["judge", "pta-mine", "a.c"])
        .assert()
        .stdout(note().and(contains("around row")));
}

#[test]
#[ignore = "needs gcc's sanitizers"]
fn an_endless_recursion_is_named_whichever_limit_it_meets() {
    let deeper = "int deeper(void) { volatile int after = 1; return deeper() + after; }";
    let source = format!("{deeper}\n{}", doubler("if (deeper()) return 0;"));
    for program in ["noip-mine", "pta-mine"] {
        judge_doubler(program, "a.c", &source, &[]).stdout(contains(
            "a.c:1: `deeper` calls itself until the stack is full",
        ));
    }
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn meeting_another_limit_first_is_no_change_of_result() {
    let fill = "for (;;) { volatile char *page = malloc(4096); *page = 1; }";
    for (later, changes) in [("raise(SIGSEGV);", false), ("puts(\"7\"); return 0;", true)] {
        let elsewhere = Desk::new();
        let mark = elsewhere.path("has-run");
        let first =
            format!("if (!fopen({mark:?}, \"r\")) {{ fopen({mark:?}, \"w\"); {fill} }} {later}");
        let source = format!("#include <signal.h>\n{}", doubler(&first));
        judge_doubler("pta-mine", "a.c", &source, &["--unconfined"])
            .stdout(ends_with("1 MLE\n"))
            .stdout(predicate::function(|report: &str| {
                report.contains("changes between runs") == changes
            }));
    }
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn standard_input_counts_as_read_in_whatever_way() {
    let by_name = r#"FILE *f = fopen("/dev/stdin", "r"); fgetc(f); puts("7"); return 0;"#;
    let mapped = r#"void *mmap(); char *p = mmap(0, 2L, 1, 2, 0, 0L); if (p + 1) printf("%d", *p); return 0;"#;
    let in_a_comment = "/* freopen mine.in */ return 1;";
    for first in [by_name, mapped, in_a_comment] {
        doubler_findings("noip-mine a.c --judge luogu", &doubler(first), 1).lack_any(Cause);
    }
}

#[test]
#[ignore = "needs gcc, and probes a solution"]
fn a_label_is_not_taken_for_the_answer() {
    let desk = Desk::new();
    desk.write(
        "my.c",
        plain_c("xmu-gomoku").replace(r#""%d\n", change"#, r#""Case 1: 0\n""#),
    );
    let found = desk.findings("xmu-gomoku my.c", 1);
    assert_eq!(
        found.lack(Mistake::Layout).lines_of(Mistake::ExtraText),
        [30]
    );
}

#[test]
#[ignore = "needs g++ and its sanitizers"]
fn a_huge_allocation_is_not_blamed_on_the_sanitizers() {
    let source = doubler("char *volatile huge = new char[1ULL << 40];");
    let found = doubler_findings("pta-mine a.cpp", &source, 1);
    assert_eq!(found.lack_notes().lines_of(Mistake::TooMuchMemory), [4]);
}

#[test]
#[ignore = "needs a JDK and python3"]
fn an_uncaught_exception_is_the_cause() {
    let java = "class Main {\npublic static void main(String[] a) { System.out.println(a[0]); } }";
    for (file, source, cause) in [
        (
            "a.py",
            "# mine.in\nrang(1)",
            "a.py:2: it uses a name that has no value",
        ),
        ("a.java", java, "a.java:2: an index lies outside"),
        (
            "a.rs",
            "fn main() {\n\"x\".parse::<u8>().unwrap(); }",
            "a.rs:2: a text is no number",
        ),
    ] {
        judge_doubler("noip-mine", file, source, &["--judge", "luogu"])
            .stdout(contains(format!("cause: {cause}")).and(contains("cause: ").count(1)));
    }
}
