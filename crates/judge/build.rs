//! Lists the cases in `testdata`, so that the executable can carry them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../../testdata");
    let mut table = String::new();
    for folder in entries(Path::new("../../testdata"))?
        .iter()
        .filter(|path| path.is_dir())
    {
        for file in entries(folder)?.iter().filter(|path| path.is_file()) {
            let [program, name] =
                [folder, file].map(|path| path.file_name().unwrap_or_default().to_string_lossy());
            let path = format!("/../../testdata/{program}/{name}");
            table += &format!(
                "({program:?}, {name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n"
            );
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("carried.rs"), format!("&[{table}]"))
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect()
}
