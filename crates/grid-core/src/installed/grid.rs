//! The flat grid. It knows nothing of reading.

/// A grid as text: row after row, each followed by a line end.
pub struct Grid {
    alphabet: [u8; 3],
    rows: usize,
    columns: usize,
    /// The text, between two borders of line ends. A row's own line end borders both its sides.
    bytes: Vec<u8>,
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
        Grid::empty(alphabet, 0)
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.rows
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
        &self.bytes[self.border()..][..self.rows * (self.columns + 1)]
    }

    /// The character at a row and a column, both from 1, or `None` outside the grid.
    pub fn get(&self, row: isize, column: isize) -> Option<u8> {
        if row < 1 || row as usize > self.rows || column < 1 || column as usize > self.columns {
            return None;
        }
        Some(self.bytes[row as usize * (self.columns + 1) + column as usize])
    }

    /// The cells as nested vectors, as a submission has them.
    pub fn to_rows(&self) -> Vec<Vec<u8>> {
        let lines = self.text().chunks(self.columns + 1);
        lines.map(|line| line[..self.columns].to_vec()).collect()
    }

    /// The text, from the upper left neighbour of its first cell to the lower right of its last.
    pub(crate) fn with_border(&self) -> &[u8] {
        &self.bytes
    }

    fn border(&self) -> usize {
        self.columns + 2
    }

    pub(crate) fn empty(alphabet: [u8; 3], columns: usize) -> Self {
        let mut grid = Grid {
            alphabet,
            rows: 0,
            columns,
            bytes: Vec::new(),
        };
        grid.reset(columns);
        grid
    }

    /// Drops the rows and keeps their memory.
    pub(crate) fn reset(&mut self, columns: usize) {
        self.rows = 0;
        self.columns = columns;
        self.bytes.clear();
        self.push_border();
    }

    /// Adds a row, whose cells it is for the reader to check.
    #[inline]
    pub(crate) fn push_row<'a>(&mut self, row: impl IntoIterator<Item = &'a u8>) {
        self.bytes.extend(row);
        self.bytes.push(b'\n');
        self.rows += 1;
    }

    /// Takes back the last rows.
    pub(crate) fn drop_rows(&mut self, count: usize) {
        self.rows -= count;
        self.bytes.truncate(self.border() + self.text().len());
    }

    /// Comes before the first row, and after the last.
    pub(crate) fn push_border(&mut self) {
        self.bytes.resize(self.bytes.len() + self.border(), b'\n');
    }
}
