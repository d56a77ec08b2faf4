//! What the grid programs share, in two parts.
//!
//! **What a submission carries** is [`textbook`] and [`input`]: plain nested vectors, for a
//! student to read.
//!
//! ```
//! use grid_core::input::Input;
//!
//! # fn main() -> Result<(), String> {
//! let mut input = Input::read("2 3\n*..\n..*\n".as_bytes())?;
//! let rows = input.next_number()?;
//! let columns = input.next_number()?;
//! let field = input.next_grid(rows, columns, b"*.")?;
//! assert_eq!(grid_core::textbook::hints(&field), "*21\n12*\n");
//! # Ok(())
//! # }
//! ```
//!
//! **What only the installed programs use** is every other module. [`scanner`] forgives how a file
//! was saved and gives the line and column of any other fault, [`grid`] and [`fast_count`] are
//! built for speed, and [`program`] handles the arguments.
//!
//! ```
//! use grid_core::{fast_count::write_counts, grid::Grid, scanner::Scanner};
//!
//! # fn main() -> std::io::Result<()> {
//! let mut bytes = "2 3\n#..\n..#\n".as_bytes();
//! let input = &mut Scanner::new(&mut bytes)?;
//! let size = (input.side()?, input.side()?);
//! let mut field = Grid::new(*b"#..");
//! field.read(input, size)?;
//!
//! assert_eq!((field.rows(), field.columns()), (2, 3));
//! assert_eq!(field.get(2, 3), Some(b'#'));
//!
//! let mut answer = Vec::new();
//! write_counts(&field, b'#', &mut answer)?;
//! assert_eq!(answer, b"#21\n12#\n");
//! # Ok(())
//! # }
//! ```
//!
//! A bundle carries, as text, the items of this crate that it uses. So they use only `std` and
//! ASCII, and compile on rustc 1.41 in every edition.

mod submitted;
pub use self::submitted::{input, textbook};

mod installed;
pub use self::installed::checking::{either_way, error, scanner, surplus};
pub use self::installed::{contest, fast_count, grid, program};
