//! Each language, as each judge builds it.

use crate::common::findings::doubler_findings;
use crate::common::{Desk, doubler, judge_doubler};
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};

/// `source` doubles a number.
fn builds_and_runs(file: &str, source: &str) {
    judge_doubler("pta-mine", file, source, &[]).success();
    judge_doubler("pta-mine", file, "not ( a program", &[])
        .code(1)
        .stdout(starts_with("pta-mine: CE"));
}

/// The judges on which `source` does not get `verdict`.
fn judges_without(verdict: &str, file: &str, source: &str) -> Vec<&'static str> {
    let mut sites = Vec::new();
    for problem in judge::grids::problems::PROBLEMS {
        for site in problem.judges {
            let run = judge_doubler(problem.name, file, source, &["--judge", site.key]);
            if !String::from_utf8_lossy(&run.get_output().stdout).contains(verdict)
                && !sites.contains(&site.key)
            {
                sites.push(site.key);
            }
        }
    }
    sites.sort();
    sites
}

fn compiles_on(file: &str, source: &str) -> Vec<&'static str> {
    judges_without(": CE\n", file, source)
}

fn java(class: &str, first: &str) -> String {
    let rest = "System.out.println(2 * new java.util.Scanner(System.in).nextInt());";
    format!(
        "{class} {{\n public static void main(String[] a) {{ {first} {rest} }}\n public class Inner {{}}\n}}"
    )
}

#[test]
#[ignore = "takes seconds"]
fn rust_with_the_judges_own_flags() {
    let source = "#[cfg(ONLINE_JUDGE)] fn main() {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        println!(\"{}\", 2 * line.trim().parse::<i32>().unwrap());
    }";
    builds_and_runs("my solution.v2.rs", source);
    assert_eq!(
        compiles_on("a.rs", "fn main() { let async = 1; }"),
        ["hydro", "vijos"]
    );
}

#[test]
fn a_missing_compiler_is_named() {
    for (file, compiler) in [
        ("a.c", "gcc"),
        ("a.cpp", "g++"),
        ("a.java", "javac"),
        ("a.py", "python"),
        ("a.pas", "fpc"),
    ] {
        // Windows keeps `py` in a folder that is searched whatever PATH says.
        if cfg!(windows) && compiler == "python" {
            continue;
        }
        let desk = Desk::new();
        desk.write(file, "");
        let run = desk
            .command(&["judge", "noip-mine", file])
            .env("PATH", desk.path(""))
            .assert();
        run.code(2)
            .stderr(contains(format!("cannot run {compiler}")));
    }
    let run = Desk::new()
        .command(&["judge", "noip-mine"])
        .env("RUSTC", "no-such-rustc")
        .assert();
    run.code(2).stderr(contains("cannot run no-such-rustc"));
}

#[test]
#[ignore = "needs gcc, and tries every judge"]
fn c_has_each_judges_macro_optimisation_and_standard() {
    for (condition, sites) in [
        ("defined ONLINE_JUDGE", &["luogu", "pta"][..]),
        ("defined __OPTIMIZE__", &["luogu", "pta", "vijos"]),
        (
            "__STDC_VERSION__ == 199901L",
            &["hydro", "luogu", "pta", "vijos"],
        ),
    ] {
        let source = doubler(&format!("#if !({condition})\n#error\n#endif"));
        assert_eq!(compiles_on("a.c", &source), sites, "{condition}");
    }
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn only_luogu_refuses_optimisation_pragmas() {
    let with = |first_lines: &str| format!("{first_lines}\n{}", doubler(""));
    assert_eq!(
        compiles_on("a.c", &with("#pragma GCC optimize(2)")),
        ["hydro", "noip", "pta", "vijos"]
    );
    for refused in [
        "\n  # pragma  GCC optimize (\"O3\")",
        "\n__attribute__((optimize(\"O2\"))) void f(void) {}",
    ] {
        judge_doubler("noip-mine", "a.c", &with(refused), &[])
            .code(1)
            .stdout(starts_with("noip-mine: CE\n     a.c:2: Luogu refuses"));
    }
    for harmless in [
        "// #pragma GCC optimize(2)",
        "#ifndef ONLINE_JUDGE\n#pragma GCC optimize(2)\n#endif",
        "void optimize(void) {}",
    ] {
        judge_doubler("noip-mine", "a.c", &with(harmless), &["--judge", "luogu"]).success();
    }
}

#[test]
#[ignore = "needs g++"]
fn cpp_under_any_of_its_names() {
    for file in ["a.cpp", "a.cc", "a.CXX"] {
        builds_and_runs(file, &doubler("bool is_cpp = true;"));
    }
}

#[test]
#[ignore = "needs g++"]
fn cpp_has_each_judges_standard_and_a_newer_one_is_named() {
    let needing =
        |condition: &str| doubler(&format!("static_assert(__cplusplus {condition}, \"\");"));
    assert_eq!(compiles_on("a.cpp", &needing("== 201103L")), ["vijos"]);
    judge_doubler("pta-mine", "a.cpp", &needing("== 201703L"), &[]).success();
    doubler_findings("noip-mine a.cpp", &needing("== 201402L"), 0).lack_notes();
    judge_doubler("noip-mine", "a.cpp", &needing(">= 201703L"), &[])
        .success()
        .stdout(contains(
            "note: it does not compile as C++14: on Luogu, choose C++17\n",
        ));
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_main_java_whatever_the_file_is_called() {
    for class in ["public class Main", "class Main"] {
        builds_and_runs("my solution.java", &java(class, ""));
    }
    for (class, verdict) in [
        ("public class Solution", "pta-mine: CE"),
        ("class Solution", "RE "),
        ("package a; public class Main", "RE "),
    ] {
        judge_doubler("pta-mine", "Solution.java", &java(class, ""), &[])
            .code(1)
            .stdout(starts_with(verdict));
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_has_each_judges_version_property_and_time() {
    let newer = java("class Main", "record Point(int x) {}");
    assert_eq!(compiles_on("a.java", &newer), ["hydro", "luogu", "vijos"]);
    let property = java(
        "class Main",
        r#"if (System.getProperty("ONLINE_JUDGE") == null) return;"#,
    );
    judge_doubler("noip-mine", "a.java", &property, &["--judge", "luogu"]).success();
    judge_doubler("pta-mine", "a.java", &property, &[]).stdout(ends_with("1 WA\n"));

    let desk = Desk::with_case("", "");
    desk.write("a.java", java("class Main", "while (a.length == 0) {}"));
    let run = desk
        .command(&[
            "judge",
            "noip-mine",
            "a.java",
            "--data",
            "data",
            "--judge",
            "hydro",
        ])
        .assert();
    run.stdout(contains("over 2s of CPU time").or(contains("after 5s")));
}

#[test]
#[ignore = "needs python3"]
fn python_finds_online_judge_only_on_luogu_and_pta() {
    builds_and_runs("a.py", "print(2 * int(input()))");
    let source = "import os\nprint(42 if 'ONLINE_JUDGE' in os.environ else 0)";
    judge_doubler("noip-mine", "a.py", source, &["--judge", "luogu"]).success();
    judge_doubler("xmu-gomoku", "a.py", source, &[]).code(1);
}

#[test]
#[ignore = "needs fpc"]
fn pascal_under_either_name_and_with_each_judges_macro() {
    let source = "var n: longint; begin readln(n); writeln(2 * n) end.";
    builds_and_runs("a.pas", source);
    builds_and_runs("a.pp", source);
    let guarded = format!("{{$ifndef ONLINE_JUDGE}} {{$fatal no}} {{$endif}} {source}");
    assert_eq!(compiles_on("a.pas", &guarded), ["luogu", "pta"]);
}
