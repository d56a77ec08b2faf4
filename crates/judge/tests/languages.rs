//! Each row of the language table.

mod common;

use common::Desk;
use predicates::str::{contains, starts_with};

/// `source` doubles a number.
fn builds_and_runs(file: &str, source: &str) {
    let desk = Desk::with_case("21\n", "42\n");
    let arguments = [
        "judge",
        "pta-mine",
        file,
        "--data",
        "data",
        "--time-limit",
        "10000",
    ];
    desk.write(file, source);
    desk.command(&arguments).assert().success();
    desk.write(file, "not ( a program");
    desk.command(&arguments)
        .assert()
        .code(1)
        .stdout(starts_with("pta-mine: CE"));
}

#[test]
fn rust_with_the_judges_own_flags() {
    let source = "#[cfg(ONLINE_JUDGE)] fn main() {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        println!(\"{}\", 2 * line.trim().parse::<i32>().unwrap());
    }";
    builds_and_runs("my solution.v2.rs", source);
}

#[test]
fn a_missing_compiler_is_named() {
    for (file, compiler) in [
        ("a.c", "gcc"),
        ("a.cpp", "g++"),
        ("a.java", "javac"),
        ("a.py", "python3"),
        ("a.pas", "fpc"),
    ] {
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
#[ignore = "needs g++"]
fn cpp() {
    builds_and_runs(
        "a.cpp",
        "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }",
    );
}

#[test]
#[ignore = "needs a JDK"]
fn java_whatever_its_file_or_class_is_called() {
    for class in ["public class Main", "class Main", "public class Solution"] {
        let main = "public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); }";
        builds_and_runs("my solution.java", &format!("{class} {{ {main} }}"));
    }
}

#[test]
#[ignore = "needs python3"]
fn python() {
    builds_and_runs("a.py", "print(2 * int(input()))");
}

#[test]
#[ignore = "needs fpc"]
fn pascal() {
    builds_and_runs(
        "a.pas",
        "var n: longint; begin readln(n); writeln(2 * n) end.",
    );
}
