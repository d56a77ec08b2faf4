//! What differs between operating systems, but for running a process. Each has the same items.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod current;
#[cfg(windows)]
mod desktop;

pub use current::*;
#[cfg(windows)]
pub use desktop::*;

use crate::base::words::{Phrase, phrase};

const BAD_DIVISION: Phrase = phrase(
    "a division by zero, or one that overflows",
    "除数是 0，或者除法溢出",
);
const ABORTED: Phrase = phrase("the program aborted itself", "程序遇到错误，自己中止了");
