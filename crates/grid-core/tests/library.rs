//! The public items, as a fourth problem would use or misuse them.

use grid_core::error::InputError;
use grid_core::fast_count::write_counts;
use grid_core::grid::Grid;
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

#[test]
fn counts_do_not_depend_on_the_order_of_ascii() {
    for (alphabet, mine, text, answer) in [
        (b"*..", b'*', "2 3\n*..\n...\n", "*10\n110\n"),
        (b".**", b'*', "2 3\n*..\n...\n", "*10\n110\n"),
        (b"#..", b'#', "2 3\n#..\n..#\n", "#21\n12#\n"),
        (b"x0!", b'x', "2 3\nx0!\n!00\n", "x10\n110\n"),
    ] {
        let mut output = Vec::new();
        write_counts(&grid(alphabet, text), mine, &mut output).unwrap();
        assert_eq!(output, answer.as_bytes());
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
