//! The bundler, on small workspaces of its own.

use crate::Desk;
use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use std::env::consts::EXE_SUFFIX;

const LIBRARY: &str = "pub mod words;\npub mod numbers;\n";
const WORDS: &str = "//! Words.\r\n\r\n/// A comment.\r\n#[must_use]\r\npub fn greeting() -> String {\r\n    \
    format!(\"two\r\n  lines {}\", crate::numbers::seven())\r\n}\r\n\r\npub fn unwanted() {}\r\n";
const NUMBERS: &str = "pub fn seven() -> i32 {\n    6 - -1\n}\n";

/// Bundles a program that has these files in its `src`.
fn bundle(files: &[(&str, &str)], options: &[&str]) -> Assert {
    bundle_as("pta-mine", files, options)
}

fn bundle_as(program: &str, files: &[(&str, &str)], options: &[&str]) -> Assert {
    let desk = Desk::new();
    for (name, source) in [("lib", LIBRARY), ("words", WORDS), ("numbers", NUMBERS)] {
        desk.write(&format!("crates/grid-core/src/{name}.rs"), source);
    }
    for (name, source) in files {
        desk.write(&format!("crates/{program}/src/{name}"), source);
    }
    let mut command = desk.bundle(program);
    command
        .args(options)
        .env("CARGO_MANIFEST_DIR", desk.path("crates/grid-core"))
        .assert()
}

#[track_caller]
fn assert_greets(bundled: Assert) {
    let bundled = bundled
        .success()
        .stdout(contains("unwanted").or(contains("TESTED")).not());
    let desk = Desk::new();
    desk.write("main.rs", &bundled.get_output().stdout);
    let mut rustc = Command::new(maintainers::rustc().unwrap());
    rustc
        .args(["-D", "warnings", "main.rs"])
        .current_dir(desk.path(""))
        .assert()
        .success();
    Command::new(desk.path(&format!("main{EXE_SUFFIX}")))
        .assert()
        .stdout("two\n  lines 7");
}

#[test]
#[ignore = "takes seconds"]
fn any_way_to_name_the_library_works_in_both_forms() {
    for (import, call) in [
        ("use grid_core::{words::{greeting}};", "greeting"),
        ("use grid_core::*;", "words::greeting"),
        ("use grid_core::words::*;", "greeting"),
        ("use grid_core::words::{self};", "words::greeting"),
        ("", "grid_core::words::greeting"),
    ] {
        let main = format!("{import}\nfn main() {{ print!(\"{{}}\", {call}()); }}\n");
        assert_greets(bundle(&[("main.rs", &main)], &[]));
        assert_greets(bundle(&[("short.rs", &main)], &["--short"]));
    }
}

#[test]
fn the_programs_own_modules_come_along_and_its_tests_do_not() {
    let main = "mod helper;\n\n#[cfg(test)]\nconst TESTED: [Range; 1] = [\n    Range { end: 1 },\n];\n\n\
        fn main() {\n    helper::inner::greet();\n}\n\n#[cfg(test)]\nmod tests;\n";
    let inner = "use grid_core::words;\npub fn greet() { print!(\"{}\", words::greeting()); }\n";
    for (entry, options) in [("main.rs", &[][..]), ("short.rs", &["--short"])] {
        let files = [
            (entry, main),
            ("helper.rs", "pub mod inner;"),
            ("helper/inner/mod.rs", inner),
        ];
        assert_greets(bundle(&files, options));
    }
}

#[test]
fn a_module_may_be_renamed_in_the_whole_form() {
    let main = "use grid_core::words as w;\nfn main() { print!(\"{}\", w::greeting()); }\n";
    assert_greets(bundle(&[("main.rs", main)], &[]));
}

#[test]
#[ignore = "takes seconds"]
fn a_bundle_that_no_judge_would_take_prints_nothing() {
    let padded = |lines: usize| "//\n".repeat(lines) + "fn main() {}";
    bundle(&[("main.rs", &padded(3900))], &[]).success();
    bundle_as("xmu-gomoku", &[("main.rs", &padded(4000))], &[]).success();
    for (main, reason) in [
        (&*padded(4000), "must be under 16000"),
        ("// 雷\nfn main() {}", "must be ASCII"),
        ("fn main() { missing(); }", "does not compile"),
        ("fn main() {", "is not Rust"),
        ("mod lost;", "lost.rs"),
    ] {
        for (entry, options) in [("main.rs", &[][..]), ("short.rs", &["--short"])] {
            bundle(&[(entry, main)], options)
                .code(2)
                .stdout("")
                .stderr(contains(reason));
        }
    }
}

#[test]
fn out_gets_the_bundle_and_keeps_its_text_if_there_is_none() {
    let desk = Desk::new();
    desk.write("提交 1.rs", "kept");
    let out = desk.path("提交 1.rs").display().to_string();
    bundle(&[("main.rs", "fn main() { missing(); }")], &["--out", &out]).code(2);
    assert_eq!(desk.read("提交 1.rs"), "kept");
    bundle(&[("main.rs", "fn main() {}")], &["--out", &out])
        .success()
        .stdout("");
    assert!(desk.read("提交 1.rs").starts_with("fn main() {}\n"));
    desk.write("my.cpp", "kept");
    for other in [
        &*desk.path("my.cpp").to_string_lossy(),
        "crates/pta-mine/src/main.rs",
    ] {
        bundle(&[("main.rs", "fn main() {}")], &["--out", other])
            .code(2)
            .stderr(contains("would overwrite"));
    }
    assert_eq!(desk.read("my.cpp"), "kept");
}
