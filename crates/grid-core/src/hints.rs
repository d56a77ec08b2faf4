//! Counts the mines around every cell: add three rows, then three neighbouring sums.
//! The border spares both loops any edge case, so the compiler vectorises them.

use super::grid::Grid;
use std::io::{Result, Write};

/// How a mine is written.
pub const MINE: u8 = b'*';
/// Small enough to stay in the cache.
const BLOCK: usize = 2016;

/// Writes the field with a count for each safe cell, which must sort after `8`.
pub fn write_hints(field: &Grid, output: &mut dyn Write) -> Result<()> {
	let (bytes, stride) = (&field.bytes, field.stride);
	let (mut sums, mut text) = ([0; BLOCK + 2], [0; BLOCK]);
	let mine = |cell: u8| (cell == MINE) as u8;
	for (block, cells) in bytes[stride + 1..bytes.len() - stride - 1].chunks(BLOCK).enumerate() {
		let rows = triples(&bytes[block * BLOCK..], stride);
		for (sum, ((&a, &b), &c)) in sums[..cells.len() + 2].iter_mut().zip(rows) {
			*sum = mine(a) + mine(b) + mine(c);
		}
		for ((hint, &cell), ((a, b), c)) in text.iter_mut().zip(cells).zip(triples(&sums, 1)) {
			// A mine or a line end sorts before every digit, so it stays.
			*hint = cell.min(b'0' + a + b + c);
		}
		output.write_all(&text[..cells.len()])?;
	}
	Ok(())
}

fn triples(bytes: &[u8], gap: usize) -> impl Iterator<Item = ((&u8, &u8), &u8)> {
	bytes.iter().zip(&bytes[gap..]).zip(&bytes[2 * gap..])
}
