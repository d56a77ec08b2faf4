//! A short name for some contents, by which a change to them shows. It guards against no forgery.

use sha1_smol::Sha1;
use std::fmt::Debug;

#[derive(Default)]
pub struct Fingerprint(Sha1);

impl Fingerprint {
    pub fn of(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
        let mut fingerprint = Self::default();
        for part in parts {
            fingerprint.add(part);
        }
        fingerprint.finish()
    }

    pub fn add(&mut self, part: impl AsRef<[u8]>) {
        self.0.update(&(part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part.as_ref());
    }

    /// With every field, as `derive(Debug)` gives them.
    pub fn add_whole(&mut self, value: impl Debug) {
        self.add(format!("{value:?}"));
    }

    pub fn finish(self) -> String {
        self.0.digest().to_string()
    }
}
