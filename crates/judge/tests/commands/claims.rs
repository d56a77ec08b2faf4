//! What must not be said: each solution here looks like one with a mistake that it does not have.

use crate::common::findings::{Findings, doubler_findings};
use crate::common::{self, Desk, doubler, judge_doubler, plain_c};
use judge::Certainty::{Cause, Pattern};
use judge::Mistake;
use predicates::prelude::*;
use predicates::str::{contains, is_match};

fn edited(program: &str, edits: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    let mut source = plain_c(program);
    for (right, wrong) in edits {
        assert!(source.contains(right), "{right}");
        source = source.replace(right, wrong);
    }
    desk.write("my.c", source);
    desk
}

fn findings(program: &str, edits: &[(&str, &str)]) -> Findings {
    edited(program, edits).findings(&format!("{program} my.c"), 1)
}

fn judge_edited(program: &str, edits: &[(&str, &str)]) -> assert_cmd::assert::Assert {
    edited(program, edits)
        .command(&[program, "my.c"])
        .assert()
        .code(1)
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn a_pattern_that_a_passing_case_contradicts_is_dropped() {
    findings("pta-mine", &[("rows > 0", "rows != columns")]).lack_any(Pattern);
}

#[test]
#[ignore = "needs gcc 12 and its sanitizers"]
fn a_program_that_differs_from_itself_is_not_blamed_on_unset_memory() {
    let coin = "int rows, columns, heads = fgetc(fopen(\"/dev/urandom\", \"r\")) % 2;";
    findings(
        "noip-mine",
        &[
            ("int rows, columns;", coin),
            ("mines++", "mines += 1 + heads"),
        ],
    )
    .lack(Mistake::UnsetMemory)
    .lack_any(Cause);
}

#[test]
#[ignore = "needs gcc, and probes three solutions"]
fn the_example_and_the_quote_are_of_the_mistake_that_is_named() {
    // The smallest failure is a single cell, which fails by the other mistake.
    let single = (
        "if (scanf(\"%s\", field[row]) != 1) return 1;",
        "if (scanf(\"%s\", field[row]) != 1 || rows * columns == 1) return 0;",
    );
    judge_edited("noip-mine", &[single, ("mines++", "mines += r <= row")]).stdout(
        contains("never counts the lower").and(is_match(r"input.*\n +2 1\n +\?\n +\*\n").unwrap()),
    );
    judge_edited(
        "noip-mine",
        &[(
            "int mines = 0;",
            "int mines = 0; if (column == 5) printf(\"DEBUG\");",
        )],
    )
    .stdout(contains("it prints `DEBUG`;"));
    findings(
        "noip-mine",
        &[
            ("'0' + mines", "mines ? '0' + mines : '.'"),
            ("mines++", "mines += r >= row"),
        ],
    )
    .lack(Mistake::Miscount);
}

#[test]
#[ignore = "needs g++"]
fn a_compilers_message_is_matched_by_its_line_and_not_its_column() {
    let source = "int one() {\n}\nint main() {\n cuont = one(); }";
    judge_doubler("pta-mine", "a.cpp", source, &[]).stdout(
        contains("cause: ")
            .count(1)
            .and(contains("cause: a.cpp:4: `cuont`")),
    );
}

#[rustfmt::skip]
#[test]
#[ignore = "needs gcc and python3"]
fn a_wrong_name_or_mode_comes_alone_with_the_right_call() {
    let c = |input: &str, output: &str| doubler(&format!("freopen({input}, stdin); freopen({output}, stdout);"));
    let (input, output) = (r#""mine.in", "r""#, r#""mine.out", "w""#);
    let (reading, writing) = (r#"write freopen("mine.in", "r", stdin)"#, r#"write freopen("mine.out", "w", stdout)"#);
    for (file, source, mistake, call) in [
        ("a.c", c(r#""mine1.in", "r""#, output), "a.c:4: it opens mine1.in", reading),
        ("a.c", c(r#""mine.in", "w""#, output), "a.c:4: it opens mine.in for writing", reading),
        ("a.c", c(input, r#""mine.ans", "w""#), "a.c:4: it writes to mine.ans", writing),
        ("a.c", c(input, r#""mine.out", "r""#).replace("2 * n", "n"), "a.c:4: it opens mine.out for reading", writing),
        ("a.py", "n = int(open('mine.in').read())\nopen('mine.out').write(str(2 * n))".into(), "a.py:2: it opens mine.out for reading", "write 'mine.out', 'w'"),
    ] {
        for options in [&[][..], &["--judge", "hydro"]] {
            judge_doubler("noip-mine", file, &source, options)
                .stdout(contains("cause: ").count(1).and(contains(format!("cause: {mistake}"))).and(contains(call)));
        }
    }
    let guarded = doubler("#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif");
    judge_doubler("xmu-gomoku", "a.c", &guarded, &[]).stdout(contains("Vijos does not define ONLINE_JUDGE"));
    doubler_findings("pta-mine a.c", &guarded.replace("2 * n", "n"), 1).lack(Mistake::FileName).lack(Mistake::Channel);
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn a_blank_that_is_not_skipped_is_placed_in_the_input() {
    let by_character = "for (int c = (getchar(), 0); c < columns; c++) field[row][c] = getchar();";
    judge_edited(
        "pta-mine",
        &[(
            "if (scanf(\"%s\", field[row]) != 1) return 1;",
            by_character,
        )],
    )
    .stdout(
        contains("cause: my.c:10: it cannot skip the blank after `4 4`, in line 1")
            .and(contains("scanf(\"%s\"")),
    );
    judge_edited("pta-mine", &[("return 0;", "return getchar() == ' ';")])
        .stdout(contains("the blank after `0 0`"));
}

#[test]
#[ignore = "needs g++ and a JDK"]
fn a_line_that_is_read_after_a_number_is_named() {
    let cpp = "#include <iostream>\nusing namespace std; int main() { int n; string s; cin >> n;\ngetline(cin, s); cout << s; }";
    let java = "class Main { public static void main(String[] a) { java.util.Scanner s = new java.util.Scanner(System.in);\n\
                s.nextInt();\nSystem.out.println(s.nextLine()); } }";
    for (file, source) in [("a.cpp", cpp), ("a.java", java)] {
        let desk = Desk::with_case("1\na b\n", "a b\n");
        desk.write(file, source);
        desk.command(&["echo", file])
            .assert()
            .stdout(contains(format!("cause: {file}:3: after")).and(contains("rest of that line")));
    }
}

#[test]
#[ignore = "needs g++"]
fn hydro_counts_declared_memory_and_the_others_get_a_note() {
    let files = format!("{}{}", common::OPEN_MINE_IN, common::OPEN_MINE_OUT);
    let declared = doubler(&format!(
        "{files} static volatile char big[200 << 20]; big[5] = 1;"
    ));
    let asked = doubler(&format!(
        "{files} char *volatile big = new char[200 << 20];"
    ));
    for source in [&declared, &asked] {
        judge_doubler("noip-mine", "a.cpp", source, &["--judge", "hydro"])
            .code(1)
            .stdout(contains("1 MLE").and(contains("never used")));
    }
    judge_doubler("noip-mine", "a.cpp", &declared, &["--judge", "noip"])
        .success()
        .stdout(contains("it declares 201 MiB"));
    doubler_findings(
        "noip-mine a.cpp --judge hydro",
        &declared.replace("200", "100"),
        0,
    )
    .lack_notes();
}

#[test]
#[ignore = "needs python3"]
fn python_sees_the_users_own_packages() {
    let desk = Desk::with_case("21\n", "42\n");
    let mut ask = assert_cmd::Command::new("python3");
    let site = ask
        .args(["-m", "site", "--user-site"])
        .env("PYTHONUSERBASE", desk.path("user"))
        .output()
        .unwrap();
    desk.write(
        &format!(
            "{}/answers.py",
            String::from_utf8(site.stdout).unwrap().trim()
        ),
        "ANSWER = 42",
    );
    desk.write("a.py", "import answers\nprint(answers.ANSWER)");
    desk.command(&["twice", "a.py"])
        .env("PYTHONUSERBASE", desk.path("user"))
        .assert()
        .success();
}
