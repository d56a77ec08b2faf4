//! Looks at one point of a grid, or along a line from it.

use super::grid::Grid;

/// A row and a column, from 1.
pub type Point = (usize, usize);

/// A move to a neighbour: down and right, each -1, 0 or 1.
pub type Step = (isize, isize);

/// The cell at a point.
pub fn cell_at(grid: &Grid, (row, column): Point) -> u8 {
	grid.bytes[row * grid.stride + column]
}

/// The cells that follow a point, step by step, up to the border.
pub fn ray(
	grid: &Grid,
	(row, column): Point,
	(down, right): Step,
) -> impl Iterator<Item = u8> + '_ {
	let moved = |start: usize, by: isize| (start as isize + by) as usize;
	let points = (1..).map(move |steps| (moved(row, steps * down), moved(column, steps * right)));
	points.map(move |point| cell_at(grid, point)).take_while(|&cell| cell != b'\n')
}

#[cfg(test)]
mod tests {
	use super::{super::scanner::Scanner, *};

	#[test]
	fn a_ray_goes_its_way_up_to_the_border() {
		let mut text = "011 001 000".as_bytes();
		let mut grid = Grid::new(*b"011");
		grid.read(&mut Scanner::new(&mut text).unwrap(), (3, 3)).unwrap();
		assert_eq!(ray(&grid, (1, 1), (0, 1)).collect::<Vec<u8>>(), b"11");
		assert_eq!(ray(&grid, (3, 1), (-1, 1)).collect::<Vec<u8>>(), b"01");
		assert_eq!(ray(&grid, (3, 3), (1, 1)).count(), 0);
	}
}
