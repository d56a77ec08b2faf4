//! XMU 2018 gomoku (Vijos): by how much does one more stone change the number of runs of five?
//!
//! Only runs that touch the move can change. On each axis the new stone joins the arm before it
//! and the arm after it into one run, so count that run and take away the two arms.

use std::io::{self, Read};

const EMPTY: u8 = b'0';
const STONE: u8 = b'1';
const WINNING_RUN: usize = 5;
/// One step along each axis, as (down, right).
const AXES: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// `grid[row][column]` is a character of the input.
type Grid = Vec<Vec<u8>>;

/// A place on the board or off it, counted from 1.
#[derive(Clone, Copy)]
struct Point {
    row: isize,
    column: isize,
}

/// By how much a stone at `point` changes the number of runs.
fn change_in_runs(board: &Grid, point: Point) -> i32 {
    let mut change: i32 = 0;
    for &(down, right) in &AXES {
        let before = arm(board, point, -down, -right);
        let after = arm(board, point, down, right);
        if before + 1 + after >= WINNING_RUN {
            change += 1;
        }
        if before >= WINNING_RUN {
            change -= 1;
        }
        if after >= WINNING_RUN {
            change -= 1;
        }
    }
    change
}

/// How many stones follow a point in one direction, before a gap or the edge.
fn arm(board: &Grid, mut point: Point, down: isize, right: isize) -> usize {
    let mut length: usize = 0;
    loop {
        point.row += down;
        point.column += right;
        if !holds(board, point, STONE) {
            return length;
        }
        length += 1;
    }
}

/// Whether a point is on the board and holds this symbol.
fn holds(board: &Grid, point: Point, symbol: u8) -> bool {
    if point.row < 1 || point.column < 1 {
        return false;
    }
    let row = point.row as usize - 1;
    let column = point.column as usize - 1;
    row < board.len() && column < board[row].len() && board[row][column] == symbol
}

/// `?` hands an error on. One that leaves `main` is printed, and the exit status is then 1.
fn main() -> Result<(), String> {
    let mut input = Input::read(io::stdin())?;
    loop {
        let board = read_board(&mut input)?;
        if board.is_empty() {
            break; // a closing "0 0"
        }
        let point = read_move(&mut input, &board)?;
        println!("{}", change_in_runs(&board, point));
        if !input.has_word() {
            break;
        }
    }
    Ok(())
}

// The solution ends here. The rest only reads the input.

fn read_board(input: &mut Input) -> Result<Grid, String> {
    let rows = input.next_number()?;
    let columns = input.next_number()?;
    input.next_grid(rows, columns, &[EMPTY, STONE])
}

fn read_move(input: &mut Input, board: &Grid) -> Result<Point, String> {
    let row = input.next_number()? as isize;
    let column = input.next_number()? as isize;
    let point = Point { row, column };
    if !holds(board, point, EMPTY) {
        return Err(String::from("the move is off the board, or onto a stone"));
    }
    Ok(point)
}

/// The whole input, and how much of it has been used.
struct Input {
    text: Vec<u8>,
    position: usize,
}

impl Input {
    /// Reads all of a file, or of standard input.
    fn read(mut source: impl Read) -> Result<Input, String> {
        let mut text: Vec<u8> = Vec::new();
        if let Err(error) = source.read_to_end(&mut text) {
            return Err(error.to_string());
        }
        // A file saved as UTF-16 has a zero byte beside each character.
        text.retain(|&byte| byte != 0);
        Ok(Input { text, position: 0 })
    }

    /// Whether another word follows. What cannot be seen, such as a byte order mark, is skipped.
    fn has_word(&mut self) -> bool {
        while self.position < self.text.len() && !self.text[self.position].is_ascii_graphic() {
            self.position += 1;
        }
        self.position < self.text.len()
    }

    /// Takes the next word.
    fn next_word(&mut self) -> Result<String, String> {
        if !self.has_word() {
            return Err(String::from("the input ends early"));
        }
        let mut word = String::new();
        while self.position < self.text.len() && self.text[self.position].is_ascii_graphic() {
            word.push(self.text[self.position] as char);
            self.position += 1;
        }
        Ok(word)
    }

    /// Takes the next word as a number.
    fn next_number(&mut self) -> Result<usize, String> {
        let word = self.next_word()?;
        match word.parse() {
            Ok(number) => Ok(number),
            Err(_) => Err(format!("expected a number, found {}", word)),
        }
    }

    /// Takes a grid of the given symbols, with or without blanks between them.
    fn next_grid(
        &mut self,
        rows: usize,
        columns: usize,
        symbols: &[u8],
    ) -> Result<Grid, String> {
        if (rows == 0) != (columns == 0) {
            return Err(String::from("only one of the two sides is 0"));
        }
        let mut grid: Grid = Vec::new();
        for _ in 0..rows {
            let mut row: Vec<u8> = Vec::new();
            while row.len() < columns {
                let word = self.next_word()?;
                row.extend(word.bytes());
            }
            if row.len() > columns {
                return Err(String::from("a row is too long"));
            }
            for cell in &row {
                if !symbols.contains(cell) {
                    return Err(String::from("a row has an unknown cell"));
                }
            }
            grid.push(row);
        }
        Ok(grid)
    }
}
