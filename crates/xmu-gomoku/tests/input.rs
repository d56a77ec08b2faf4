//! What `xmu-gomoku` reads and refuses, beyond the shared scanner's rules.

mod common;

use common::PROGRAM;

judge::shared_tests!(PROGRAM, '1');

/// Completes a five.
const FIRST: &str = "1 5\n1 1 0 1 1\n1 3\n";

#[test]
fn cells_need_no_blanks_and_a_board_no_line_ends() {
	for input in ["2 5\n11011\n00000\n1 3\n", "2 5 11011 00000 1 3", "2 5 1 1 0 1 1 0 0 0 0 0 1 3"]
	{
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
		("1", "column 2: expected a column from 1 to 3, found the end of the input"),
		("", "column 1: expected a row from 1 to 2, found the end of the input"),
		(" 2 3", "column 2: expected an empty point, found a stone at 2 3"),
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
		("0 3\n", "line 4, column 1: expected a side from 1 to 10000, found '0'"),
		("2 2\n0 0\n0 2\n1 1\n", "line 6, column 3: expected '0' or '1', found '2'"),
		("2 2\n0 0\n0\n1 1\n", "line 6, column 2: expected '0' or '1', found the end of the line"),
		("2 2\n0 0\n0 01\n1 1\n", "line 6, column 4: expected the end of the row, found '1'"),
	] {
		PROGRAM.refuses(format!("{FIRST}{bad}"), "1\n", fault);
	}
}
