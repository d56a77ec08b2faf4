//! The public items, as a fourth problem would use or misuse them.

use grid_core::error::InputError;
use grid_core::grid::Grid;
use grid_core::hints::write_hints;
use grid_core::rays::{BORDER, cell_at, ray};
use grid_core::scanner::Scanner;
use std::io::{self, ErrorKind};

fn read_into(grid: &mut Grid, text: &str) -> io::Result<()> {
    let mut bytes = text.as_bytes();
    let input = &mut Scanner::new(&mut bytes)?;
    let size = (input.side()?, input.side()?);
    grid.read(input, size)
}

fn grid(alphabet: &[u8; 3], text: &str) -> Grid {
    let mut grid = Grid::new(*alphabet);
    read_into(&mut grid, text).unwrap();
    grid
}

fn hints(field: &Grid) -> io::Result<String> {
    let mut output = Vec::new();
    write_hints(field, &mut output)?;
    Ok(String::from_utf8(output).unwrap())
}

#[test]
fn hints_do_not_depend_on_the_order_of_ascii() {
    for (alphabet, text, answer) in [
        (b"*..", "2 3\n*..\n...\n", "*10\n110\n"),
        (b".**", "2 3\n*..\n...\n", "*10\n110\n"),
        (b"#..", "2 3\n#..\n..#\n", "#21\n12#\n"),
        (b"x0!", "2 3\nx0!\n!00\n", "x10\n110\n"),
    ] {
        assert_eq!(hints(&grid(alphabet, text)).unwrap(), answer);
    }
}

#[test]
fn hints_refuse_an_unread_field_and_an_unclear_mine() {
    let mut half_read = grid(b"*..", "1 1\n*\n");
    read_into(&mut half_read, "2 1\n*\nx\n").unwrap_err();
    for field in [Grid::new(*b"*.."), half_read, grid(b".*x", "1 2\n.x\n")] {
        assert_eq!(hints(&field).unwrap_err().kind(), ErrorKind::InvalidInput);
    }
}

#[test]
fn a_grid_tells_its_size_and_has_nothing_outside_it() {
    let board = grid(b"011", "2 3\n001\n100\n");
    assert_eq!((board.rows(), board.columns()), (2, 3));
    assert_eq!([board.get(1, 3), board.get(2, 1)], [Some(b'1'); 2]);
    for (row, column) in [(0, 1), (1, 0), (3, 1), (1, 4), (1, 5), (-1, -1)] {
        assert_eq!(board.get(row, column), None);
    }
}

#[test]
fn cell_at_gives_the_kind_of_cell_or_the_border() {
    let field = grid(b"*^.", "1 3\n*^.\n");
    assert_eq!(
        [1, 2, 3].map(|column| cell_at(&field, (1, column))),
        *b"*^^"
    );
    for point in [(0, 0), (0, 2), (1, 0), (1, 4), (2, 4)] {
        assert_eq!(cell_at(&field, point), BORDER);
    }
}

#[test]
#[should_panic(expected = "(1, 5) lies beyond a grid of 2 by 3")]
fn cell_at_does_not_run_into_the_next_row() {
    cell_at(&grid(b"011", "2 3\n000\n111\n"), (1, 5));
}

#[test]
fn a_ray_goes_its_way_until_it_leaves_the_grid() {
    let board = grid(b"011", "3 3 011 001 000");
    for (start, step, cells) in [
        ((1, 1), (0, 1), "11"),
        ((3, 1), (-1, 1), "01"),
        ((3, 3), (1, 1), ""),
        ((0, 3), (1, 0), "110"),
        ((1, 1), (0, 2), "1"),
        ((1, 1), (isize::MAX, 0), ""),
    ] {
        assert_eq!(
            ray(&board, start, step).collect::<Vec<u8>>(),
            cells.as_bytes()
        );
    }
}

#[test]
#[should_panic(expected = "step cannot be (0, 0)")]
fn a_ray_must_move() {
    let _ = ray(&grid(b"011", "1 1 0"), (1, 1), (0, 0));
}

#[test]
#[should_panic(expected = "a cell cannot be a blank")]
fn a_blank_is_no_cell() {
    Grid::new(*b"*  ");
}

#[test]
fn bad_input_has_an_error_type_of_its_own() {
    let error = read_into(&mut Grid::new(*b"011"), "1 2\n0x\n").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidData);
    match error.get_ref().unwrap().downcast_ref() {
        Some(InputError::Unexpected { place, found, .. }) => {
            assert_eq!((*place, found.as_str()), ((2, 2), "'x'"));
        }
        other => panic!("{:?}", other),
    }
}
