//! What the grid programs share. Bytes flow one way: source, reader, grid, answer, sink.
//!
//! There are two readers. [`plain`] goes into a submission, and trusts its input as a contestant
//! may. [`scanner`] serves the installed programs: it forgives how a file was saved, and gives the
//! line and column of any other fault.
//!
//! ```
//! use grid_core::{grid::Grid, hints::write_counts, scanner::Scanner};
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
//! A submission carries, as text, the items of this crate that it uses. So they use only `std` and
//! ASCII, and compile on rustc 1.41 in every edition.

// A submission has the modules in this order: algorithms, then the grid, then reading.
pub mod hints;
pub mod rays;

pub mod grid;

pub mod plain;

mod checking;
pub use self::checking::{either_way, error, scanner, surplus};

pub mod contest;
pub mod program;
