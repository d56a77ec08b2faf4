//! Undoes the ways in which a case's files are saved.

use crate::base::text;
use encoding_rs::Encoding;

const CTRL_Z: u8 = 0x1a;

/// Plain UTF-8, if the bytes start with a byte order mark.
pub fn without_mark(bytes: &[u8]) -> Option<Vec<u8>> {
    Encoding::for_bom(bytes)?;
    let whole = match bytes {
        // DOS tools add Ctrl-Z as one byte, even to UTF-16.
        [text @ .., CTRL_Z] if text.len().is_multiple_of(2) => text,
        text => text,
    };
    Some(text::decode(whole).into())
}

/// The text with LF line ends, if a CR alone ends any line of it.
pub fn without_lone_returns(bytes: &[u8]) -> Option<Vec<u8>> {
    let is_lone = |pair: &[u8]| pair[0] == b'\r' && !pair[1].is_ascii_control();
    (bytes.contains(&b'\r') && bytes.windows(2).any(is_lone)).then(|| with_line_feeds(bytes))
}

/// Plain UTF-8 with LF line ends, up to a closing Ctrl-Z.
pub fn as_meant(bytes: Vec<u8>) -> Vec<u8> {
    let mut bytes = without_mark(&bytes).unwrap_or(bytes);
    let is_text = |&byte: &u8| byte != CTRL_Z && !byte.is_ascii_whitespace();
    let text_end = bytes.iter().rposition(is_text).map_or(0, |last| last + 1);
    if let Some(offset) = bytes[text_end..].iter().position(|&byte| byte == CTRL_Z) {
        bytes.truncate(text_end + offset);
    }
    if bytes.contains(&b'\r') {
        with_line_feeds(&bytes)
    } else {
        bytes
    }
}

/// CR LF and CR CR LF are one line end each, and so is a CR alone.
fn with_line_feeds(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(bytes.len());
    for &byte in bytes {
        while byte == b'\n' && text.last() == Some(&b'\r') {
            text.pop();
        }
        text.push(byte);
    }
    let feed = |byte: u8| if byte == b'\r' { b'\n' } else { byte };
    text.into_iter().map(feed).collect()
}
