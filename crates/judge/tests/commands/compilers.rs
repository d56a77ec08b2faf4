//! The compiler that is there is used, and what it lacks is never the student's fault.

use crate::common::{self, Desk, doubler};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};

const LIBCXX: &str = "clang++ -stdlib=libc++";
const OVERRUN: &str = "static int a[3][3]; volatile int i = 3; if (a[0][i]) return 0;";

/// Judges `source` with a compiler that is this shell script.
fn judge_with(compiler: &str, file: &str, source: &str, options: &[&str]) -> Assert {
    let desk = Desk::with_case("21\n", "42\n");
    desk.write(file, source);
    desk.script("my tools/compiler", compiler);
    let mut command = desk.command(&["judge", "pta-mine", file, "--data", "data"]);
    command.envs(["CC", "CXX"].map(|name| (name, "my tools/compiler -DNAMED")));
    command.args(options).assert()
}

/// A compiler that refuses any of these flags, as patterns of the shell.
fn lacking(flags: &str, compiler: &str) -> String {
    format!("for flag; do case $flag in {flags}) exit 1; esac; done; exec {compiler} \"$@\"")
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh and gcc")]
fn cc_chooses_the_compiler_and_a_flag_that_it_lacks_gets_one_note() {
    let source = doubler("#ifndef NAMED\n#error\n#endif");
    judge_with(&lacking("-fno-tree-ch", "gcc"), "a.c", &source, &[])
        .success()
        .stdout(
            contains("note: your compiler lacks the judge's -fno-tree-ch (left out)\n").count(1),
        );
}

#[test]
fn a_missing_compiler_is_told_how_to_be_named() {
    let desk = Desk::new();
    desk.write("a.cpp", "");
    let mut command = desk.command(&["judge", "pta-mine", "a.cpp"]);
    command
        .env("CXX", "no-such-g++")
        .assert()
        .code(2)
        .stderr(contains("no-such-g++, which CXX names"));
    if cfg!(unix) {
        let run = command
            .env_remove("CXX")
            .env("PATH", desk.path(""))
            .assert();
        run.code(2)
            .stderr(contains("set CXX").and(contains("folders of the PATH")));
    }
}

#[test]
#[ignore = "needs sh and g++"]
fn the_nearest_standard_is_used_and_a_newer_feature_is_not_blamed() {
    let old = lacking("-std=c++17|-std=c++1z", "g++");
    let may_accept = || contains("the judge may accept");
    judge_with(&old, "a.cpp", &doubler(""), &[])
        .success()
        .stdout(contains("-std=c++17 (used -std=c++14)"));
    let newer = format!("#include <optional>\n{}", doubler("std::optional<int> a;"));
    judge_with(&old, "a.cpp", &newer, &[])
        .code(1)
        .stdout(may_accept());
    judge_with("exec g++ \"$@\"", "a.cpp", "wrong", &[])
        .code(1)
        .stdout(may_accept().not());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh and gcc")]
fn an_overrun_is_placed_without_the_sanitizers_libraries() {
    judge_with(
        &lacking("-fsanitize=*", "gcc"),
        "a.c",
        &doubler(OVERRUN),
        &["--thorough"],
    )
    .code(1)
    .stdout(
        contains("fault: a.c:4: index 3 is out of bounds for int[3]").and(contains("plain arrays")),
    );
}

#[test]
#[ignore = "needs clang and libc++"]
fn clang_with_libcxx_takes_bits_and_finds_an_overrun() {
    let clang = format!("exec {LIBCXX} \"$@\"");
    let with_bits = |first: &str| format!("#include <bits/stdc++.h>\n{}", doubler(first));
    judge_with(
        &clang,
        "a.cpp",
        &with_bits("std::map<int, std::string> m;"),
        &[],
    )
    .success()
    .stdout(ends_with("1 AC\n"));
    judge_with(&clang, "a.cpp", "#include <conio.h>", &[])
        .stdout(starts_with("pta-mine: CE\ncause: "));
    for compiler in [clang.clone(), lacking("-fsanitize=address*", LIBCXX)] {
        judge_with(&compiler, "a.cpp", &doubler(OVERRUN), &["--thorough"])
            .stdout(contains("fault: a.cpp:4: index 3 is out of bounds"));
    }
    // Either the library checks this itself, or the report says what was not checked.
    let container = with_bits("std::string s = \"a\"; volatile char c = s[5];");
    judge_with(&clang, "a.cpp", &container, &["--thorough"])
        .stdout(contains("standard container").or(contains("only the indices of plain arrays")));
}

#[test]
#[ignore = "needs sh, setpriv and gcc, and takes seconds"]
fn the_shells_limit_is_blamed_for_a_crash_only_if_it_is_below_that_of_macos() {
    for (kib, is_blamed) in [(65_520, false), (8192, true)] {
        let desk = Desk::with_case("21\n", "42\n");
        desk.write("a.c", doubler("*(volatile int *)8 = 1;"));
        // Root could lift the limit.
        let as_user = r#"[ "$(id -u)" = 0 ] && set -- setpriv --bounding-set -sys_resource "$@""#;
        desk.script(
            "limited",
            &format!("ulimit -s {kib}; {as_user}; exec \"$@\""),
        );
        let mut command = assert_cmd::Command::new(desk.path("limited"));
        command.envs(common::SETTINGS);
        command
            .arg(env!("CARGO_BIN_EXE_judge"))
            .args(["noip-mine", "a.c", "--data", "data"]);
        let output = command.current_dir(desk.path("")).output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(
            report.starts_with("RE") && report.contains("ulimit") == is_blamed,
            "{report}"
        );
    }
}
