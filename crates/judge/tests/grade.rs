//! `scripts/grade`.

mod common;

use common::{Desk, OPEN_MINE_IN, OPEN_MINE_OUT, plain_c};
use predicates::prelude::*;
use predicates::str::{contains, is_match};

/// Three cases, of which only the last has no mine.
fn class() -> Desk {
    let desk = Desk::new();
    for (name, input, answer) in [
        ("1", "1 2\n*?\n", "*1\n"),
        ("2", "1 1\n*\n", "*\n"),
        ("3", "1 1\n?\n", "0\n"),
    ] {
        desk.write(&format!("data/{name}.in"), input);
        desk.write(&format!("data/{name}.ans"), answer);
    }
    desk
}

fn grade(desk: &Desk, arguments: &[&str]) -> assert_cmd::assert::Assert {
    desk.command(&["grade", "noip-mine", "--data", "data"])
        .args(arguments)
        .assert()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn each_student_gets_a_row_and_a_failure_costs_only_that() {
    let (desk, right) = (class(), plain_c("noip-mine"));
    let with_files = right.replace(
        "main(void) {",
        &format!("main(void) {{{OPEN_MINE_IN}{OPEN_MINE_OUT}"),
    );
    desk.write("class/s10.c", &right);
    desk.write(
        "class/s2.c",
        right.replace("mines++", "mines += 2 * (r != row || c != column)"),
    );
    desk.write("class/s3.c", "not C");
    desk.write("class/s4.c", "int main(void) { for (;;); }");
    desk.write("class/张三/mine/mine.c", with_files);
    desk.write("class/张三/coin/coin.c", "another problem");
    desk.write("class/notes.txt", "");
    desk.write("class/._s2.c", "");
    let table = "s2    66.6  2 AC, 1 WA (Luogu)\n\
                 s3       0  CE (Luogu)\n\
                 s4       0  3 TLE (Luogu)\n\
                 s10    100  3 AC (Luogu)\n\
                 张三   100  3 AC (Hydro)\n";
    grade(&desk, &["class", "--time-limit", "200"])
        .success()
        .stdout(table)
        .stderr(contains("left out").count(1).and(contains("notes.txt")));

    for source in ["class/张三", "class/张三/mine/mine.c"] {
        grade(&desk, &[source, "--judge", "luogu"])
            .success()
            .stdout("张三     0  3 RE\n");
    }
}

#[test]
fn a_student_with_no_source_or_several_is_shown_and_not_marked() {
    let desk = class();
    for file in [
        "a/coin/coin.c",
        "b.c",
        "b.py",
        "c/mine/mine.c",
        "c/mine/mine.pas",
    ] {
        desk.write(&format!("class/{file}"), "");
    }
    let rows = r"^a +- +not marked: no source\nb +- +not marked: several sources: .*b\.c, .*b\.py\nc +- +not marked: several";
    grade(&desk, &["class"])
        .code(1)
        .stdout(is_match(rows).unwrap());
}

#[test]
fn the_csv_opens_in_excel_with_names_as_text() {
    let desk = class();
    for name in ["=1+1", "@a", "李, 四"] {
        desk.write(&format!("class/{name}/readme.txt"), "");
    }
    desk.write("class/王五.rs", "fn main() { println!(\"0\"); }");
    grade(&desk, &["class", "--judge", "luogu", "--csv", "marks.csv"]).code(1);
    let rows = [
        "\u{feff}name,score,verdicts",
        "'=1+1,,not marked: no source",
        "'@a,,not marked: no source",
        "\"李, 四\",,not marked: no source",
        "王五,33.3,\"1 AC, 2 WA\"",
    ];
    assert_eq!(desk.read("marks.csv"), rows.join("\r\n") + "\r\n");
}

#[test]
fn status_2_comes_before_any_marking() {
    let desk = class();
    desk.write("class/a.c", "kept");
    desk.write("empty/notes.txt", "");
    for (arguments, reason) in [
        (&["nowhere"][..], "cannot read nowhere"),
        (&["empty"], "no solutions"),
        (&["class", "--judge", "pta"], "does not host"),
        (&["class", "--csv", "nowhere/marks.csv"], "cannot write"),
        (&["class", "--csv", "class/a.c"], "would overwrite"),
    ] {
        grade(&desk, arguments)
            .code(2)
            .stdout("")
            .stderr(contains(reason));
    }
    assert_eq!(desk.read("class/a.c"), "kept");
}
