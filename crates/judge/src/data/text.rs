//! Undoes the ways in which text and file names are saved.

use encoding_rs::{Encoding, GBK};
use std::ffi::OsStr;

const CTRL_Z: u8 = 0x1a;

/// Plain UTF-8, if the bytes start with a byte order mark.
pub fn without_mark(bytes: &[u8]) -> Option<Vec<u8>> {
    let (encoding, mark) = Encoding::for_bom(bytes)?;
    let text = match &bytes[mark..] {
        // DOS tools add Ctrl-Z as one byte, even to UTF-16.
        [text @ .., CTRL_Z] if text.len().is_multiple_of(2) => text,
        text => text,
    };
    Some(
        encoding
            .decode_without_bom_handling(text)
            .0
            .as_bytes()
            .to_vec(),
    )
}

/// Plain UTF-8 with LF line ends, up to a closing Ctrl-Z.
pub fn as_meant(bytes: Vec<u8>) -> Vec<u8> {
    let mut bytes = without_mark(&bytes).unwrap_or(bytes);
    let text_end = bytes
        .iter()
        .rposition(|&byte| byte != CTRL_Z && !byte.is_ascii_whitespace())
        .map_or(0, |last| last + 1);
    if let Some(offset) = bytes[text_end..].iter().position(|&byte| byte == CTRL_Z) {
        bytes.truncate(text_end + offset);
    }
    let mut text = Vec::with_capacity(bytes.len());
    for byte in bytes {
        while byte == b'\n' && text.last() == Some(&b'\r') {
            text.pop();
        }
        text.push(byte);
    }
    text
}

/// UTF-8, or else GBK, in which Chinese Windows writes names.
pub fn utf8_or_gbk(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => GBK.decode_without_bom_handling(bytes).0.into_owned(),
    }
}

/// A name on disk, which may have come out of such an archive.
pub fn file_name(name: &OsStr) -> String {
    utf8_or_gbk(name.as_encoded_bytes())
}

/// Whether macOS left this file or folder beside the real ones.
pub fn is_litter(name: &str) -> bool {
    name.starts_with("._") || name == "__MACOSX"
}
