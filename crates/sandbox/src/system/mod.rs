//! Starts, watches and stops processes. Each system has a file with the same items.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod current;

pub use current::*;
