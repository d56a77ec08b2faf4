//! The grid. It knows nothing of reading.

/// A grid as text: row after row, each followed by a line end.
pub struct Grid {
    alphabet: [u8; 3],
    columns: usize,
    text: Vec<u8>,
}

impl Grid {
    /// An empty grid to [`read`](Grid::read) into. The alphabet is the two kinds of cell, in any
    /// order, then another way to write the second, or the second again.
    ///
    /// # Panics
    ///
    /// If the alphabet has a blank or a line end, which no reader could tell from the layout.
    pub fn new(alphabet: [u8; 3]) -> Self {
        let has_space = alphabet.iter().any(u8::is_ascii_whitespace);
        assert!(!has_space, "a cell cannot be a blank or a line end");
        Grid {
            alphabet,
            columns: 0,
            text: Vec::new(),
        }
    }

    /// Cuts the cells into rows. The alphabet lists the characters that a cell may be.
    pub fn from_cells(alphabet: [u8; 3], columns: usize, cells: &[u8]) -> Result<Grid, String> {
        let mut grid = Grid {
            alphabet,
            columns,
            text: Vec::new(),
        };
        let [first, second, alias] = grid.alphabet;
        let is_known = |&cell: &u8| cell == first || cell == second || cell == alias;
        for row in cells.chunks(columns.max(1)) {
            if row.len() != columns || !row.iter().all(is_known) {
                return Err(String::from("a row is incomplete, or has an unknown cell"));
            }
            grid.text.extend(row);
            grid.text.push(b'\n');
        }
        Ok(grid)
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.text.len() / (self.columns + 1)
    }

    /// How many cells a row has.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The characters that a cell may be.
    pub fn alphabet(&self) -> [u8; 3] {
        self.alphabet
    }

    /// All the rows, with their line ends.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The character at a row and a column, both from 1, or `None` outside the grid.
    pub fn get(&self, row: isize, column: isize) -> Option<u8> {
        if row < 1 || column < 1 || column as usize > self.columns {
            return None;
        }
        let line = self.text.chunks(self.columns + 1).nth(row as usize - 1)?;
        Some(line[column as usize - 1])
    }

    /// Drops the rows and keeps their memory.
    pub(crate) fn reset(&mut self, columns: usize) {
        self.columns = columns;
        self.text.clear();
    }

    /// Adds a row, whose cells it is for the reader to check.
    pub(crate) fn push_row(&mut self, row: &[u8]) {
        debug_assert_eq!(row.len(), self.columns);
        self.text.extend(row);
        self.text.push(b'\n');
    }

    /// Takes back the last rows.
    pub(crate) fn drop_rows(&mut self, count: usize) {
        let kept = self.rows() - count;
        self.text.truncate(kept * (self.columns + 1));
    }
}
