//! How often the compiler runs: the precompiled header, and the other standards after a CE.

use crate::common::{Desk, doubler};
use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use std::path::PathBuf;
use std::{fs, thread};

const BITS: &str = "#include <bits/stdc++.h>\n";

/// Its compiler notes each command line, which it can do only unconfined.
fn desk() -> Desk {
    let desk = Desk::with_case("21\n", "42\n");
    desk.script(
        "compiler",
        &format!(
            "echo \"$*\" >> '{}'; exec g++ \"$@\"",
            desk.path("log").display()
        ),
    );
    desk
}

fn judging(desk: &Desk, source: &str) -> Command {
    desk.write("a.cpp", source);
    desk.write("log", "");
    let mut command = desk.command(&["twice", "a.cpp", "--judge", "luogu", "--unconfined"]);
    command
        .env("CXX", desk.path("compiler"))
        .env("XDG_CACHE_HOME", desk.path("cache"));
    command
}

fn used_cache(desk: &Desk) -> bool {
    desk.read("log")
        .lines()
        .any(|line| line.starts_with("-include") && line.contains("main.cpp"))
}

fn headers(desk: &Desk) -> Vec<PathBuf> {
    let entries = fs::read_dir(desk.path("cache/grid-judge")).unwrap();
    entries
        .map(|entry| entry.unwrap().path().join("all.h.gch"))
        .filter(|path| path.exists())
        .collect()
}

#[test]
#[ignore = "needs g++, and precompiles its library"]
fn the_cache_is_filled_once_stays_small_and_changes_no_verdict() {
    let (desk, right) = (desk(), format!("// mine\n{BITS}{}", doubler("")));
    desk.write("cache/grid-judge/old/all.h.gch", "");
    let old = fs::File::options()
        .write(true)
        .open(desk.path("cache/grid-judge/old/all.h.gch"));
    old.unwrap().set_len(540 << 20).unwrap();
    thread::scope(|scope| {
        for mut command in [judging(&desk, &right), judging(&desk, &right)] {
            scope.spawn(move || command.assert().success());
        }
    });
    assert!(!desk.path("cache/grid-judge/old").exists());
    assert_eq!(headers(&desk).len(), 1);
    judging(&desk, &right).assert().success();
    assert!(used_cache(&desk));

    judging(
        &desk,
        &format!("#define int long long\n{BITS}signed main() {{}}"),
    )
    .assert()
    .stdout(contains("twice: CE"));
    assert!(!used_cache(&desk));

    let header = fs::File::options().write(true).open(&headers(&desk)[0]);
    header.unwrap().set_len(1 << 20).unwrap();
    judging(&desk, &right).assert().success();
    assert_eq!(headers(&desk).len(), 0, "a damaged one is removed");

    fs::remove_dir_all(desk.path("cache")).unwrap();
    desk.write("cache", "no folder can be made here");
    judging(&desk, &right).assert().success().stderr("");
}

#[test]
#[ignore = "needs g++, and precompiles its library"]
fn a_changed_compiler_gets_a_header_of_its_own() {
    let (desk, right) = (desk(), format!("{BITS}{}", doubler("")));
    judging(&desk, &right).assert().success();
    desk.write("compiler", desk.read("compiler") + "# a new version\n");
    judging(&desk, &right).assert().success();
    assert!(!used_cache(&desk));
    assert_eq!(headers(&desk).len(), 2);
}

#[test]
#[ignore = "needs g++"]
fn other_standards_are_tried_only_if_the_error_could_come_from_the_standard() {
    let desk = desk();
    for (first, compiles, ending) in [
        ("int a = 1", 1, "CE"),
        ("cuont = 1;", 1, "CE"),
        ("int *p = 1.5;", 2, "CE"),
        ("gcd(4, 6);", 3, "AC"),
        ("int k = 1; if (k <=> 2 > 0) return 1;", 4, "AC"),
    ] {
        let source = format!(
            "#include <numeric>\n#include <utility>\nusing namespace std;\n{}",
            doubler(first)
        );
        let summary = contains("twice: CE\n")
            .or(ends_with("twice: 1 AC\n"))
            .and(contains(ending));
        judging(&desk, &source).assert().stdout(summary);
        let log = desk.read("log");
        let standards = log
            .lines()
            .filter(|line| line.contains("-O2") && !line.contains(" -E "))
            .filter_map(|line| line.split(' ').find(|word| word.starts_with("-std")));
        assert_eq!(
            itertools::Itertools::unique(standards).count(),
            compiles,
            "{first}: {log}"
        );
    }
}
