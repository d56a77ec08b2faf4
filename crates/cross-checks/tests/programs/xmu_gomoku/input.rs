//! What `xmu-gomoku` reads and refuses, beyond the shared scanner's rules.

use super::PROGRAM;

/// Completes a five.
const FIRST: &str = "1 5\n1 1 0 1 1\n1 3\n";

#[test]
fn cells_need_no_blanks_and_a_board_no_line_ends() {
    for input in [
        "2 5\n11011\n00000\n1 3\n",
        "2 5 11011 00000 1 3",
        "2 5 1 1 0 1 1 0 0 0 0 0 1 3",
    ] {
        PROGRAM.accepts(input, "1\n");
    }
}

#[test]
fn further_boards_until_the_input_ends_or_zeros() {
    let boards = format!("1 11\n11111011111\n1 6\n{FIRST}1 1\n0\n1 1\n");
    for end in ["", "\n\n", "0 0\n", "0 0\nanything"] {
        PROGRAM.accepts(format!("{boards}{end}"), "-1\n1\n0\n");
    }
}

#[test]
fn empty_input() {
    let fault = "line 2, column 1: expected a side from 1 to 10000, found the end of the input";
    PROGRAM.refuses("\n", "", fault);
}

#[test]
fn a_move_off_the_board_or_on_a_stone() {
    for (point, fault) in [
        ("0 1", "column 1: expected a row from 1 to 2, found '0'"),
        ("3 1", "column 1: expected a row from 1 to 2, found '3'"),
        ("-1 1", "column 1: expected a row from 1 to 2, found '-1'"),
        ("1 0", "column 3: expected a column from 1 to 3, found '0'"),
        ("1 4", "column 3: expected a column from 1 to 3, found '4'"),
        (
            "1",
            "column 2: expected a column from 1 to 3, found the end of the input",
        ),
        (
            "",
            "column 1: expected a row from 1 to 2, found the end of the input",
        ),
        (
            " 2 3",
            "column 2: expected an empty point, found a stone at 2 3",
        ),
    ] {
        PROGRAM.refuses(
            format!("{FIRST}2 3\n0 0 0\n0 0 1\n{point}"),
            "1\n",
            &format!("line 7, {fault}"),
        );
    }
}

#[test]
fn boards_before_a_bad_one_are_answered() {
    for (bad, fault) in [
        (
            "0 3\n",
            "line 4, column 1: expected a side from 1 to 10000, found '0'",
        ),
        (
            "2 2\n0 0\n0 2\n1 1\n",
            "line 6, column 3: expected '0' or '1', found '2'",
        ),
        (
            "2 2\n0 0\n0\n1 1\n",
            "line 6, column 2: expected '0' or '1', found the end of the line",
        ),
        (
            "2 2\n0 0\n0 01\n1 1\n",
            "line 6, column 4: expected the end of the row, found '1'",
        ),
    ] {
        PROGRAM.refuses(format!("{FIRST}{bad}"), "1\n", fault);
    }
}

#[test]
fn a_surplus_row_or_cell_is_not_taken_for_the_move() {
    for (board, place, surplus) in [
        (
            "1 5\n0 1 1 1 1\n1 1 0 0 0\n2 3\n",
            "line 6, column 1",
            "a surplus row",
        ),
        (
            "1 5\n0 1 1 1 1\n1 1 0 0 0\n",
            "line 6, column 1",
            "a surplus row",
        ),
        (
            "1 5\n0 1 1 1 1\n1 1 1 1 1\n0 0 0 0 0\n1 1\n",
            "line 6, column 1",
            "a surplus row",
        ),
        (
            "1 4\n0 1 1 1\n1 1 0 0\n1 1\n",
            "line 6, column 1",
            "a surplus row",
        ),
        (
            "1 3\r\n0 1 1\r\n1 1 0 \r\n1 1\r\n",
            "line 6, column 1",
            "a surplus row",
        ),
        (
            "1 5\n01111\n00001\n1 1\n",
            "line 6, column 1",
            "a surplus row",
        ),
        (
            "1 5\n0 1 1 1 1 1 1 0 0 0\n1 1\n",
            "line 5, column 11",
            "surplus cells",
        ),
        (
            "1 5\n0 1 1 1 1 1 1 0 0\n1 1\n",
            "line 5, column 11",
            "surplus cells",
        ),
        (
            "1 5\n0 1 1 1 1\n1 1 1\n1 1\n",
            "line 6, column 1",
            "a surplus row",
        ),
        ("2 1\n0\n0\n1\n1 1\n", "line 7, column 1", "a surplus row"),
        (
            "2 5\n0 0 0 0 0\n1 1 0 1 1 1\n2 3\n",
            "line 6, column 11",
            "surplus cells",
        ),
        (
            "1 5\n1 1 0 1 1 0\n\n1 3\n",
            "line 5, column 11",
            "surplus cells",
        ),
    ] {
        let fault = format!("{place}: expected the move, found {surplus}");
        PROGRAM.refuses(format!("{FIRST}{board}"), "1\n", &fault);
    }
}

#[test]
fn a_move_of_ones_may_still_share_a_line_or_take_two() {
    for (input, answer) in [
        ("1 5\n0 1 1 1 1 1 1\n", "1\n"),
        ("1 5\n0 1 1 1 1 1\n1\n", "1\n"),
        ("1 5\n0 1 1 1 1\n1\n1\n", "1\n"),
        ("1 5\n0 1 1 1 1\n1 1 0 0\nanything", "1\n"),
        ("1 4\n0 1 1 1\n1 1 0 0\n", "0\n"),
        ("1 2\n0 1\n1 1\n1 1\n0\n1 1\n", "0\n0\n"),
        ("1 5\n0 1 1 1 1\n1 1 1 1\n0\n1 1\n", "1\n0\n"),
        ("1 2\n00 1 1 1 1 0\n1 1\n", "0\n0\n"),
        ("1 5 0 1 1 1 1 1 1 1 1 0 1 1", "1\n0\n"),
    ] {
        PROGRAM.accepts(input, answer);
    }
}

#[test]
fn each_answer_comes_before_the_next_board_is_typed() {
    PROGRAM.check_dialogue(&[
        (FIRST, "1\n"),
        ("1 2\r\n0 1\r\n1 1\r\n", "0\n"),
        (FIRST, "1\n"),
    ]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's prlimit")]
fn memory_follows_one_board_of_many() {
    let mut command = assert_cmd::Command::new("prlimit");
    command.args(["--data=786432", "--stack=262144", PROGRAM.path]);
    let run = command.write_stdin(FIRST.repeat(100_000)).assert();
    run.success().stdout("1\n".repeat(100_000));
}
