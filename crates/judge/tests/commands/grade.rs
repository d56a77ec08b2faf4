//! `scripts/grade`.

use crate::common::{Desk, OPEN_MINE_IN, OPEN_MINE_OUT, plain_c, zipped};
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
        desk.write_case(&format!("data/{name}"), input, answer);
    }
    desk
}

fn grade(desk: &Desk, arguments: &[&str]) -> assert_cmd::assert::Assert {
    desk.command(&["grade", "noip-mine", "--data", "data"])
        .args(arguments)
        .assert()
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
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
                 张三   100  3 AC (Hydro); marked class/张三/mine/mine.c\n";
    grade(&desk, &["class", "--time-limit", "200"])
        .success()
        .stdout(table)
        .stderr(
            contains("left out")
                .count(2)
                .and(contains("notes.txt"))
                .and(contains("coin/coin.c")),
        );

    for source in ["class/张三", "class/张三/mine/mine.c"] {
        grade(&desk, &[source, "--judge", "luogu"])
            .success()
            .stdout(is_match("^张三     0  3 RE(; marked .*)?\n$").unwrap());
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
    let rows = r"^a +- +not handed in; found coin/coin.c\nb +- +not marked: several sources: .*b\.c and .*b\.py\nc +- +not marked: several";
    grade(&desk, &["class"])
        .code(1)
        .stdout(is_match(rows).unwrap());
}

#[test]
fn the_csv_opens_in_excel_with_names_as_text() {
    let desk = class();
    for name in ["=1+1", "@a", "李, 四", "0123", "7", "2023010203040506"] {
        std::fs::create_dir_all(desk.path(&format!("class/{name}"))).unwrap();
    }
    desk.write("class/王五.rs", "fn main() { println!(\"0\"); }");
    grade(&desk, &["class", "--judge", "luogu", "--csv", "marks.csv"]).success();
    let rows = [
        "\u{feff}name,score,verdicts,file",
        r#""=""0123""",0,not handed in,"#,
        "7,0,not handed in,",
        r#""=""2023010203040506""",0,not handed in,"#,
        "'=1+1,0,not handed in,",
        "'@a,0,not handed in,",
        "\"李, 四\",0,not handed in,",
        "王五,33.3,\"1 AC, 2 WA\",",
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

/// The table for a class of these files, from a folder and from a zip of it. Each is CE at once.
fn table(program: &str, files: &[&str]) -> String {
    let (desk, too_long) = (Desk::new(), " ".repeat(200_000));
    let paths: Vec<String> = files.iter().map(|file| format!("class/{file}")).collect();
    paths.iter().for_each(|path| desk.write(path, &too_long));
    let entries: Vec<(&str, &str)> = paths.iter().map(|path| (&**path, &*too_long)).collect();
    desk.write("class.zip", zipped(&entries));
    let site = if program == "pta-mine" {
        "pta"
    } else {
        "hydro"
    };
    let [folder, zip] = ["class", "class.zip"].map(|class| {
        let output = desk
            .command(&["grade", program, class, "--judge", site])
            .output()
            .unwrap();
        let plan = String::from_utf8(output.stderr).unwrap();
        let printed = String::from_utf8(output.stdout).unwrap()
            + plan[plan.find("note:").unwrap_or(plan.len())..].trim_end();
        let printed = printed
            .replace('\\', "/")
            .replace("class.zip/", "")
            .replace("class/", "");
        let line = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
        printed.lines().map(line).collect::<String>()
    });
    assert_eq!(folder, zip);
    folder
}

#[test]
fn the_teachers_own_folder_does_not_swallow_the_class() {
    for students in [["alice.c", "bob.c"], ["alice/alice.c", "bob/bob.c"]] {
        let files = [
            students[0],
            students[1],
            "mine/mine.c",
            "alice.exe",
            "bob.o",
        ];
        assert_eq!(
            table("noip-mine", &files),
            "alice 0 CE\nbob 0 CE\nmine 0 CE\n"
        );
    }
}

#[test]
fn a_file_named_for_the_problem_is_preferred_and_a_choice_is_not_guessed() {
    let files = [
        "a/mine.cpp",
        "a/pta.cpp",
        "b/pta-mine/pta-mine.cpp",
        "c/mine.cpp",
        "c/PTA_mine.cpp",
        "d/mine.cpp.txt",
        "e.cpp.txt",
        "f/gomoku.cpp",
        "f/work.cpp",
        "wang/wang/wang.c",
    ];
    let rows = "a - not marked: several sources: a/mine.cpp and a/pta.cpp\n\
                b 0 CE\n\
                c 0 CE; marked c/PTA_mine.cpp\n\
                d - not handed in; found mine.cpp.txt\n\
                e - not handed in; found e.cpp.txt\n\
                f 0 CE; marked f/work.cpp\n\
                wang 0 CE\n\
                note: left out c/mine.cpp: another source of that pupil's is better named or placed\n\
                note: left out f/gomoku.cpp: called after no problem that is being marked\n";
    assert_eq!(table("pta-mine", &files), rows);
}

#[test]
fn namesakes_in_two_classes_stay_two_students() {
    let desk = class();
    std::fs::create_dir_all(desk.path("a/li")).unwrap();
    desk.write("b/li/mine.py", "");
    let flag = "it is not at mine/mine.EXT, so the contest would score it 0";
    grade(&desk, &["a", "b", "--judge", "noip"])
        .success()
        .stdout(format!(
            "a/li     -  not handed in\nb/li     0  CE; {flag}\n"
        ));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn a_source_in_the_contests_place_is_not_flagged() {
    let desk = class();
    desk.write("li/mine/mine.c", "?");
    grade(&desk, &["li", "--judge", "noip"]).stdout("li     0  CE\n");
}

#[test]
fn marks_lost_to_ptas_last_line_alone_are_said_to_be() {
    let desk = Desk::with_case("1 1\n*\n0 0\n", "Field #1:\n*\n");
    let names = ["a", "b"].map(|name| {
        desk.puppet(name, "print Field #1:\n*\n\n");
        format!("{name}{}", std::env::consts::EXE_SUFFIX)
    });
    let run = desk
        .command(&["grade", "pta-mine", "--data", "data"])
        .args(names)
        .assert();
    run.stdout(contains("1 PE for the empty last line alone").count(2))
        .stderr(contains("--lenient").count(1));
}

#[test]
fn one_students_folder_or_zip_is_one_row_under_that_name() {
    let desk = class();
    desk.write("li/mine/mine.py", "");
    desk.write("li/Main.py", "");
    desk.write("late.zip", zipped(&[("li/work.py", "")]));
    for source in ["li", "li/mine", "late.zip"] {
        grade(&desk, &[source, "--judge", "noip"]).stdout(is_match("^li +0  CE.*\n$").unwrap());
    }
}
