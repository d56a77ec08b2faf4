//! Takes clean rows in bulk. The first line is checked byte by byte. The others must have cells
//! under cells and the same blanks: a test that never stops early, so the compiler vectorises it.

use super::{grid::Grid, scanner::Scanner};
use std::io::BufRead;

/// Copies whole lines and counts them, or leaves the input alone.
pub fn copy_rows(grid: &mut Grid, input: &mut Scanner, wanted: usize) -> Option<usize> {
	let (ahead, skipped) = match (input.current?, input.decoder.ahead()) {
		('\n', ahead) => (ahead, 0),
		('\r', ahead) if ahead.starts_with(b"\n") => (&ahead[1..], 1),
		_ => return None,
	};
	let [low, high, _] = grid.alphabet;
	let width = ahead.iter().position(|&b| b != low && b != high && b != b' ')?;
	let length = width + 1 + (ahead[width] == b'\r') as usize;
	let kept = (0..length).filter(|&i| ahead[i] != b' ' && ahead[i] != b'\r');
	if *ahead.get(length - 1)? != b'\n' || kept.clone().count() != grid.stride {
		return None;
	}
	// The cap bounds the work that a failed test wastes.
	let rows = wanted.min(ahead.len() / length).min(128);
	let (block, mut faults) = (&ahead[..rows * length], 0);
	for (&above, &byte) in block.iter().zip(&block[length..]) {
		// Both cells have the shape `low`; a blank or a line end is its own shape.
		let shape = above.min(low);
		faults |= ((byte != shape) & ((byte != high) | (shape != low))) as u8;
	}
	if faults > 0 {
		return None;
	} else if length == grid.stride {
		grid.bytes.extend(block);
	} else {
		let kept: Vec<usize> = kept.collect();
		for line in block.chunks(length) {
			grid.bytes.extend(kept.iter().map(|&i| line[i]));
		}
	}
	input.decoder.reader.consume(skipped + rows * length);
	input.current = Some('\n');
	input.place.0 += rows as u64;
	Some(rows)
}

#[cfg(test)]
mod tests {
	//! The programs' tests show that this path agrees with the slow one; these, that it is taken.

	use super::*;

	/// The rows copied from what follows the side `3`.
	fn copied(text: &str) -> Option<(usize, String)> {
		let mut bytes = text.as_bytes();
		let input = &mut Scanner::new(&mut bytes).unwrap();
		let mut grid = Grid::new(*b"011");
		grid.start(input.side().unwrap());
		let border = grid.bytes.len();
		let rows = copy_rows(&mut grid, input, 2)?;
		Some((rows, String::from_utf8(grid.bytes.split_off(border)).unwrap()))
	}

	#[test]
	fn takes_regular_lines() {
		for text in ["3\n010\n110\n000\n", "3\n0 1 0\n1 1 0\n", "3\r\n0 1 0 \r\n1 1 0 \r\n"] {
			assert_eq!(copied(text), Some((2, "010\n110\n".to_owned())), "{:?}", text);
		}
	}

	#[test]
	fn takes_only_whole_lines() {
		assert_eq!(copied("3\n010\n110"), Some((1, "010\n".to_owned())));
	}

	#[test]
	fn leaves_the_rest_to_the_slow_path() {
		for text in ["3 010\n110\n", "3\n010\n110 \n", "3\n01\n11\n", "3\n010\n120\n", "3\n010\r"] {
			assert_eq!(copied(text), None, "{:?}", text);
		}
	}
}
