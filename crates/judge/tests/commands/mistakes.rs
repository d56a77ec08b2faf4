//! Solutions with one classic mistake each: the plain C solution, with one piece replaced.
//! `testdata/` must reject each, and `scripts/stress` must find it and shrink it. Both
//! scripts must explain it.
//! Ten cases from `scripts/data make` must reject nearly all.

use crate::common::{Desk, plain_c};
use predicates::Predicate;
use predicates::str::{contains, is_match};
use std::path::Path;

/// Name, right text, wrong text, the most cells that the shrunk input may have, and a part of the
/// explanation.
type Mistake = (
    &'static str,
    &'static str,
    &'static str,
    usize,
    &'static str,
);

fn all_are_caught(program: &str, mistakes: &[Mistake]) {
    let made = Desk::new();
    made.command(&["data", "make", program, "--out", ".", "--seed", "1"])
        .assert()
        .success();
    let mut missed_by_ten = Vec::new();
    for &(name, right, wrong, max_cells, explanation) in mistakes {
        println!("{program}: {name}");
        let (desk, source) = (Desk::new(), plain_c(program));
        assert!(source.contains(right));
        desk.write("wrong.c", source.replace(right, wrong));
        let rejected = || is_match("(?m)^(WA|PE) ").unwrap();
        desk.command(&["judge", program, "wrong.c"])
            .assert()
            .code(1)
            .stdout(rejected())
            .stdout(contains(explanation));

        let stress = [
            "stress", program, "wrong.c", "--seed", "1", "--out", "found",
        ];
        desk.command(&stress)
            .assert()
            .code(1)
            .stdout(contains("with seed 1"))
            .stdout(contains(explanation));
        let input = desk.read("found/seed-1.in");
        let cells = match program {
            "xmu-gomoku" => input.split_whitespace().count() - 4,
            _ => input.matches(['*', '?', '^']).count(),
        };
        assert!(cells <= max_cells, "{input}");
        // `grade` gives the verdicts without the wait for an explanation.
        let passes = |data: &Path| {
            let marked = desk
                .command(&["grade", program, "wrong.c", "--data"])
                .arg(data)
                .assert();
            contains("  100  ").eval(str::from_utf8(&marked.success().get_output().stdout).unwrap())
        };
        assert!(!passes(&desk.path("found")));
        if passes(&made.path("")) {
            missed_by_ten.push(name);
        }
    }
    assert!(
        missed_by_ten.len() <= 1 && missed_by_ten.len() < mistakes.len(),
        "{missed_by_ten:?}"
    );
}

#[rustfmt::skip]
#[test]
#[ignore = "needs gcc, and tries every mistake"]
fn noip_mine() {
    all_are_caught("noip-mine", &[
        ("sides swapped", "&rows, &columns", "&columns, &rows", 2, "first number for the columns"),
        ("no diagonals", "mines++", "mines += r == row || c == column", 4, "never counts the upper left, upper right, lower left and lower right"),
        ("one corner missed", "mines++", "mines += !(r > row && c < column)", 4, "never counts the lower left neighbour"),
        ("first row missed", "r >= 0", "r > 0", 2, "never counts a mine in the first row"),
        ("bound of the wrong side", "c < columns &&", "c < rows &&", 2, "more columns than rows"),
        ("eight does not fit", "'0' + mines", "'0' + mines % 8", 9, "answer is 8 it prints 0"),
        ("rows wrap", "c >= 0 && c < columns && field[r][c]", "field[r][(c + columns) % columns]", 4, "last column for a neighbour of the first"),
        ("last row of the largest missed", "r < rows &&", "r < rows && r < 99 &&", 100, "the field is 100x100"),
    ]);
}

#[rustfmt::skip]
#[test]
#[ignore = "needs gcc, and tries every mistake"]
fn pta_mine() {
    all_are_caught("pta-mine", &[
        ("no empty line", "if (number > 0)", "if (0)", 2, "no empty line between"),
        ("empty line at the end", "return 0;", "puts(\"\");", 1, "an empty last line"),
        ("numbered from zero", "++number", "number++", 1, "`Field #0:`"),
        ("one-digit number", "%d:\\n\", ++number", "%c:\\n\", '0' + ++number", 10, "in place of `Field #10:`"),
        ("stale rows", "r < rows &&", "", 4, "follows a larger one"),
        ("a single row ends the input", "rows > 0", "rows > 1", 1, "has one row"),
        ("only the first field", "rows > 0", "number == 0", 2, "stops after the first"),
    ]);
}

#[rustfmt::skip]
#[test]
#[ignore = "needs gcc, and tries every mistake"]
fn xmu_gomoku_rules() {
    all_are_caught("xmu-gomoku", &[
        ("exactly five", "after >= 5) - (before", "after == 5) - (before", 36, "six or more it gives 0, not 1"),
        ("joining loses nothing", "- (before >= 5) - (after >= 5)", "- (before >= 5 || after >= 5)", 121, "gives 0, not -1"),
        ("extending gains", " - (before >= 5) - (after >= 5)", " - 2 * (before >= 5 && after >= 5)", 36, "lengthens a run of five or more it gives 1"),
        ("arms stop at four", "length++;", "if (++length == 4) return 4;", 36, "gives 1, not -1"),
        ("never below -2", "\\n\", change", "\\n\", change < -2 ? -2 : change", 121, "-3 or -4 it prints -2"),
        ("never above 3", "\\n\", change", "\\n\", change > 3 ? 3 : change", 81, "4 it prints 3"),
    ]);
}

#[rustfmt::skip]
#[test]
#[ignore = "needs gcc, and tries every mistake"]
fn xmu_gomoku_geometry() {
    all_are_caught("xmu-gomoku", &[
        ("one axis missed", "axis < 4", "axis < 3", 25, "ignores the rising diagonal"),
        ("move read as column, row", "&x, &y", "&y, &x", 25, "as column, then row"),
        ("last column missed", "column > columns", "column >= columns", 25, "reaches the last column ("),
        ("first row missed", "row < 1", "row <= 1", 25, "reaches the first row ("),
        ("rows run on", "column += right;", "if ((column += right) > columns) column = 1, row++;", 30, "far side"),
        ("gaps skipped", "if (!board[row][column]) return length;", "if (!board[row][column]) continue;", 36, "beyond a gap"),
    ]);
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn one_mistake_goes_through_every_script() {
    all_are_caught(
        "noip-mine",
        &[(
            "right side missed",
            "mines++",
            "mines += c <= column",
            2,
            "never counts the upper right, right and lower right",
        )],
    );
}
