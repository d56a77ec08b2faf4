//! What only the project's maintainers run: the bundler, and what the programs' tests share.

pub mod bundle;
#[cfg(feature = "oracles")]
pub mod testing;

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::{env, io};

/// The root of the checkout. Cargo and the scripts name it at run time, so it is right after a move.
pub fn workspace() -> PathBuf {
    let member = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&member).join("../..")
}

/// `RUSTC`, in a form that still works from another folder.
pub fn rustc() -> io::Result<OsString> {
    match env::var_os("RUSTC").filter(|name| !name.is_empty()) {
        Some(named) if Path::new(&named).components().count() > 1 => {
            Ok(path::absolute(named)?.into())
        }
        named => Ok(named.unwrap_or("rustc".into())),
    }
}
