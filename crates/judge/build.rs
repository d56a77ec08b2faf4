//! Copies the cases in `testdata`, so that the executable can carry them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const TESTDATA: &str = "../../testdata";

fn main() -> io::Result<()> {
    // The scripts' build reads `testdata` as it is, so a new case need not make them wait.
    let is_for_scripts =
        env::var("PROFILE").as_deref() == Ok("debug") && env::var("CARGO_FEATURE_TESTING").is_err();
    let watched = if is_for_scripts { "build.rs" } else { TESTDATA };
    println!("cargo::rerun-if-changed={watched}");

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let mut rows = Vec::new();
    for folder in entries(TESTDATA.as_ref())?
        .iter()
        .filter(|path| path.is_dir())
    {
        for file in entries(folder)?.iter().filter(|path| path.is_file()) {
            let [program, name] =
                [folder, file].map(|path| path.file_name().unwrap_or_default().to_string_lossy());
            let copy = rows.len().to_string();
            fs::write(out.join(&copy), fs::read(file)?)?;
            rows.push(format!("({program:?}, {name:?}, include_bytes!({copy:?}))"));
        }
    }
    fs::write(out.join("carried.rs"), format!("&[{}]", rows.join(",\n")))
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect()
}
