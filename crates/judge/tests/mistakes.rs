//! Solutions with one classic mistake each: the plain C solution, with one piece replaced.
//! `testdata/` must reject each, and `scripts/stress` must find it and shrink it.
//! Ten cases from `scripts/data make` must reject nearly all.

mod common;

use common::{Desk, plain_c};
use predicates::str::{contains, is_match};

/// Name, right text, wrong text, and the most cells that the shrunk input may have.
type Mistake = (&'static str, &'static str, &'static str, usize);

fn all_are_caught(program: &str, mistakes: &[Mistake]) {
    let made = Desk::new();
    made.command(&["data", "make", program, "--out", ".", "--seed", "1"])
        .assert()
        .success();
    let mut missed_by_ten = Vec::new();
    for &(name, right, wrong, max_cells) in mistakes {
        println!("{program}: {name}");
        let (desk, source) = (Desk::new(), plain_c(program));
        assert!(source.contains(right));
        desk.write("wrong.c", source.replace(right, wrong));
        let rejected = || is_match("(?m)^(WA|PE) ").unwrap();
        desk.command(&["judge", program, "wrong.c"])
            .assert()
            .code(1)
            .stdout(rejected());

        let stress = [
            "stress", program, "wrong.c", "--seed", "1", "--out", "found",
        ];
        desk.command(&stress)
            .assert()
            .code(1)
            .stdout(contains("with seed 1"));
        let input = desk.read("found/seed-1.in");
        let cells = match program {
            "xmu-gomoku" => input.split_whitespace().count() - 4,
            _ => input.matches(['*', '?', '^']).count(),
        };
        assert!(cells <= max_cells, "{input}");
        let replay = ["judge", program, "wrong.c", "--data", "found"];
        desk.command(&replay).assert().code(1).stdout(rejected());

        let mut on_ten = desk.command(&["judge", program, "wrong.c", "--data"]);
        if on_ten.arg(made.path("")).output().unwrap().status.code() != Some(1) {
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
        ("sides swapped", "&rows, &columns", "&columns, &rows", 2),
        ("no diagonals", "mines++", "mines += r == row || c == column", 4),
        ("one corner missed", "mines++", "mines += !(r > row && c < column)", 4),
        ("first row missed", "r >= 0", "r > 0", 2),
        ("bound of the wrong side", "c < columns &&", "c < rows &&", 2),
        ("eight does not fit", "'0' + mines", "'0' + mines % 8", 9),
        ("rows wrap", "c >= 0 && c < columns && field[r][c]", "field[r][(c + columns) % columns]", 4),
        ("last row of the largest missed", "r < rows &&", "r < rows && r < 99 &&", 100),
    ]);
}

#[rustfmt::skip]
#[test]
#[ignore = "needs gcc, and tries every mistake"]
fn pta_mine() {
    all_are_caught("pta-mine", &[
        ("no empty line", "if (number > 0)", "if (0)", 2),
        ("empty line at the end", "return 0;", "puts(\"\");", 1),
        ("numbered from zero", "++number", "number++", 1),
        ("one-digit number", "%d:\\n\", ++number", "%c:\\n\", '0' + ++number", 10),
        ("stale rows", "r < rows &&", "", 4),
        ("a single row ends the input", "rows > 0", "rows > 1", 1),
        ("only the first field", "rows > 0", "number == 0", 2),
    ]);
}

#[rustfmt::skip]
#[test]
#[ignore = "needs gcc, and tries every mistake"]
fn xmu_gomoku_rules() {
    all_are_caught("xmu-gomoku", &[
        ("exactly five", "after >= 5) - (before", "after == 5) - (before", 36),
        ("joining loses nothing", "- (before >= 5) - (after >= 5)", "- (before >= 5 || after >= 5)", 121),
        ("extending gains", " - (before >= 5) - (after >= 5)", " - 2 * (before >= 5 && after >= 5)", 36),
        ("arms stop at four", "length++;", "if (++length == 4) return 4;", 36),
        ("never below -2", "\\n\", change", "\\n\", change < -2 ? -2 : change", 121),
        ("never above 3", "\\n\", change", "\\n\", change > 3 ? 3 : change", 81),
    ]);
}

#[rustfmt::skip]
#[test]
#[ignore = "needs gcc, and tries every mistake"]
fn xmu_gomoku_geometry() {
    all_are_caught("xmu-gomoku", &[
        ("one axis missed", "axis < 4", "axis < 3", 25),
        ("move read as column, row", "&x, &y", "&y, &x", 25),
        ("last column missed", "column > columns", "column >= columns", 25),
        ("first row missed", "row < 1", "row <= 1", 25),
        ("rows run on", "column += right;", "if ((column += right) > columns) column = 1, row++;", 30),
        ("gaps skipped", "if (!board[row][column]) return length;", "if (!board[row][column]) continue;", 36),
    ]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn one_mistake_goes_through_every_script() {
    all_are_caught(
        "noip-mine",
        &[("second row missed", "mines++", "mines += r != 1", 2)],
    );
}
