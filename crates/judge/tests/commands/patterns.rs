//! What `judge` shows and measures of a solution whose logic is wrong. `mistakes.rs` has more.

use crate::common::{Desk, plain_c};
use predicates::prelude::*;
use predicates::str::{contains, ends_with, is_match};

/// Judges the plain C solution on our cases, with pieces replaced, and gives the report.
fn report(program: &str, edits: &[(&str, &str)]) -> String {
    let (desk, mut source) = (Desk::new(), plain_c(program));
    for (right, wrong) in edits {
        assert!(source.contains(right), "{right}");
        source = source.replace(right, wrong);
    }
    desk.write("my.c", source);
    let run = desk.command(&["judge", program, "my.c"]).assert().code(1);
    assert_eq!(
        desk.path("").read_dir().unwrap().count(),
        1,
        "nothing is saved"
    );
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// Each row is a right piece, a wrong one, and the start of each pattern, with `|` between them.
fn have_patterns(program: &str, rows: &[(&str, &str, &str)]) {
    for &(right, wrong, wanted) in rows {
        let report = report(program, &[(right, wrong)]);
        let patterns: Vec<&str> = report
            .lines()
            .filter_map(|line| line.strip_prefix("pattern: "))
            .collect();
        let wanted: Vec<&str> = wanted.split_terminator('|').collect();
        let agree = patterns
            .iter()
            .zip(&wanted)
            .all(|(found, wanted)| found.starts_with(wanted));
        assert!(
            agree && patterns.len() == wanted.len(),
            "{wrong}: {patterns:#?}"
        );
    }
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn one_command_shows_a_small_board_with_its_move_and_names_the_mistake() {
    let report = report(
        "xmu-gomoku",
        &[(
            "- (before >= 5) - (after >= 5)",
            "- (before >= 5 || after >= 5)",
        )],
    );
    let shrunk =
        is_match(r"\nthe WA, shrunk from case \S+:\n(?s:.*)\n +(11 1|1 11)\n(?s:.*)X").unwrap();
    let pattern = "\npattern: where the stone joins two runs of five or more it gives 0, not -1, on all four axes (";
    assert!(
        shrunk
            .and(contains(pattern))
            .and(contains("pattern").count(1))
            .eval(&report),
        "{report}"
    );
}

#[rustfmt::skip]
#[test]
#[ignore = "needs gcc, and tries many mistakes"]
fn minefields() {
    let read_row = r#"if (scanf("%s", field[row]) != 1) return 1;"#;
    have_patterns("noip-mine", &[
        (read_row, "for (int c = 0; c < columns; c++) field[row][c] = getchar();", "it takes each line end for a cell"),
        ("int mines = 0;", "static int mines; if (field[row][column] == '*') { putchar('*'); continue; }", "it carries the count"),
        ("mines++", "mines += 1 + (r < row && c == column)", "it counts the upper neighbour twice"),
        ("mines++", "mines += row + column > 0 || r + c < 2", "for a cell in the first row and the first column, it never counts the lower right"),
        ("c <= column + 1", "c <= column + 2", "it also counts the cells at (1 up, 2 right)"),
        ("field[r][c] == '*'", "field[r][c] == '#'", "where the answer is 1, 2, 3, 4, 5, 6, 7 or 8 it prints 0"),
        ("'0' + mines", "'1' + mines", "every number is 1 too high"),
        ("'0' + mines);", "'1' + mines); putchar(' ');", "every number is 1 too high|it prints blanks between the cells"),
        ("putchar('\\n');", "", "it prints all the rows on one line"),
        ("mines++;", "{ mines++; break; }", "it can go wrong when two mines lie side by side"),
        // It depends on nothing that the experiments change, so nothing is said.
        ("'0' + mines", "'0' + mines + (rows == 5 && columns == 7 || rows * columns == 100)", ""),
    ]);
}

#[rustfmt::skip]
#[test]
#[ignore = "needs gcc, and tries many mistakes"]
fn series_of_fields() {
    have_patterns("pta-mine", &[
        ("#%d:", "#%d：", "it prints `Field #1：` and `Field #2：`"),
        ("if (number > 0)", "if (1)", "it prints an empty line before the first row"),
        ("number = 0;", "_; unsigned char number = 0;", "it prints `Field #0:` and `Field #1:` in place of `Field #256:`"),
        
    ]);
    let columns_first = report("pta-mine", &[("&rows, &columns", "&columns, &rows")]);
    assert!(columns_first.contains("\nnote: the statement also says that the columns come first"));
}

#[rustfmt::skip]
#[test]
#[ignore = "needs gcc, and tries many mistakes"]
fn boards() {
    have_patterns("xmu-gomoku", &[
        ("int before =", "if (!axis) x++, y++; int before =", "it counts the move's row and column from 0"),
        ("arm(x, y, -down[axis], -right[axis])", "axis ? arm(x, y, -down[axis], -right[axis]) : 0", "it never looks in these directions from the move: left"),
        ("column > columns", "column > rows", "it can go wrong when the board has more columns than rows"),
        ("row > rows", "row > rows || row > 64", "it can go wrong when the board is 65x65"),
    ]);
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn what_will_not_shrink_is_shown_around_the_wrong_place() {
    let desk = Desk::new();
    let source = plain_c("noip-mine").replace("'0' + mines", "'0' + mines + (row == 99)");
    desk.write("my.c", source);
    let run = desk
        .command(&["stress", "noip-mine", "my.c", "--seed", "1"])
        .assert()
        .code(1);
    assert!(run.get_output().stdout.split(|&byte| byte == b'\n').count() < 30);
    run.stdout(contains("around row 100, column 1 of the 100x1 field"));
}

#[test]
#[ignore = "needs gcc 12 and its sanitizers"]
fn a_second_fault_is_not_hidden_by_the_first() {
    let overrun = report(
        "pta-mine",
        &[("if (number > 0)", "if (1)"), ("c >= 0 && ", "")],
    );
    assert!(
        overrun.contains("\nthe PE, ") && overrun.contains("\nfault: my.c:18: index -1"),
        "{overrun}"
    );

    let crash = report(
        "noip-mine",
        &[
            ("mines++", "mines += 2"),
            ("return 0;", "return 7 / (100 - rows) < 0;"),
        ],
    );
    for said in [
        "\nthe WA, ",
        "\nthe RE, ",
        "\ncause: my.c:21: division by zero",
    ] {
        assert_eq!(crash.matches(said).count(), 1, "{crash}");
    }
}

#[test]
#[ignore = "needs gcc 12 and its sanitizers"]
fn an_unset_variable_is_named_when_it_already_gives_a_wrong_answer() {
    let report = report("noip-mine", &[("int mines = 0;", "int mines;")]);
    assert!(
        report.contains("it uses memory that it never set, in `mines`"),
        "{report}"
    );
}

#[test]
fn an_input_without_an_answer_gets_the_oracles_if_it_is_legal() {
    let desk = Desk::new();
    desk.puppet("right", "print *1\n");
    desk.write("legal.in", "1 2\n*?\n");
    desk.write("illegal.in", "1 2\n*x\n");
    let judge = |input| {
        desk.command(&["judge", "noip-mine", "right", "--data", input])
            .assert()
    };
    judge("legal.in")
        .success()
        .stdout(contains("the oracle's answer was used").and(ends_with("1 AC\n")));
    judge("illegal.in")
        .code(2)
        .stderr(contains("is not legal: line 2, column 2"));
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn the_teacher_gets_each_report_and_the_commonest_explanations() {
    let (desk, right) = (Desk::with_case("1 2\n*?\n", "*1\n"), plain_c("noip-mine"));
    for name in ["甲", "乙"] {
        desk.write(
            &format!("class/{name}.c"),
            format!("#include <conio.h>\n{right}"),
        );
    }
    desk.write("class/li.c", right.replace("'0' + mines", "'1' + mines"));
    desk.write("class/wu.c", right);
    let mut grade = desk.command(&["grade", "noip-mine", "class", "--data", "data"]);
    grade.args(["--feedback", "out", "--csv", "marks.csv"]);
    let commonest =
        r"\n +2  cause: only Windows has conio.h.*\n +1  pattern: every number is 1 too high\n$";
    grade
        .assert()
        .success()
        .stdout(is_match(commonest).unwrap());
    assert!(
        desk.read("out/li.txt")
            .contains("\npattern: every number is 1 too high (")
    );
    assert!(desk.read("out/wu.txt").contains("\nnoip-mine: 1 AC\n"));
    let rows =
        r"^.name,score,verdicts,file,explanation\r\nli,0,.*,,pattern: every.*\r\nwu,100,.*,,\r\n";
    assert!(is_match(rows).unwrap().eval(&desk.read("marks.csv")));

    desk.write("out/wu.txt", "the teacher's own notes");
    grade.assert().code(2).stderr(contains("would overwrite"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh and gcc")]
fn a_right_solution_that_uses_streams_is_compiled_once() {
    let (desk, path) = (
        Desk::with_case("1 1\n*\n", "*\n"),
        std::env::var("PATH").unwrap(),
    );
    desk.write("a.c", plain_c("noip-mine"));
    let log = desk.path("log").display().to_string();
    desk.script(
        "bin/gcc",
        &format!("echo >> '{log}'; PATH='{path}' exec gcc \"$@\""),
    );
    let mut judge = desk.command(&[
        "judge",
        "noip-mine",
        "a.c",
        "--data",
        "data",
        "--unconfined",
    ]);
    judge.env("PATH", desk.bin_first());
    judge
        .assert()
        .success()
        .stdout(contains("right for Luogu, not for Hydro or NOIP"));
    assert_eq!(desk.read("log"), "\n");
}
