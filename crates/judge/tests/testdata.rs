//! Every committed case is legal by its statement, and its answer is the oracle's.

use itertools::Itertools;
use judge::board::Board;
use judge::cases::{load, testdata};
use judge::problems::{NOIP_MINE, PTA_MINE, XMU_GOMOKU};

/// Reads loosely; writing the boards again shows whether the text was in the statement's form.
fn parse(input: &str, has_move: bool) -> Option<Vec<Board>> {
	let pair = |line: &str| line.split_whitespace().flat_map(str::parse::<usize>).collect_tuple();
	let (mut lines, mut boards) = (input.lines(), Vec::new());
	while let Some((rows, _)) = lines.next().and_then(pair).filter(|&size| size != (0, 0)) {
		let row =
			|line: &str| line.replace(' ', "").chars().map(|cell| "*1".contains(cell)).collect();
		let board = Board { cells: lines.by_ref().take(rows).map(row).collect(), point: None };
		let point = if has_move { Some(pair(lines.next()?)?) } else { None };
		boards.push(point.into_iter().fold(board, |board, (x, y)| board.with_move((x - 1, y - 1))));
	}
	Some(boards)
}

#[test]
fn every_case_is_legal_and_right() {
	for (problem, max_side, max_boards) in
		[(&NOIP_MINE, 100, 1), (&PTA_MINE, 99, usize::MAX), (&XMU_GOMOKU, 100, 1)]
	{
		for case in load(&testdata(problem.name)).unwrap() {
			println!("{}/{}", problem.name, case.name);
			let input = String::from_utf8(case.input).unwrap();
			let boards = parse(&input, problem.has_move).unwrap();
			assert!(boards.len() <= max_boards);
			assert!(
				boards.iter().map(Board::size).all(|(rows, columns)| rows.max(columns) <= max_side)
			);
			itertools::assert_equal(
				(problem.input)(&boards).lines(),
				input.lines().map(str::trim_end),
			);
			assert_eq!((problem.oracle)(&boards), String::from_utf8(case.answer).unwrap());
		}
	}
}
