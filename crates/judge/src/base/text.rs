//! Turns bytes into text, however they were saved, makes it safe to show, and picks pieces out of it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::ffi::OsStr;
use std::path::Path;
use std::str::Utf8Chunk;
use unicode_width::UnicodeWidthChar;

/// Detection is slow, and so much of a text is enough for it.
const SAMPLE: usize = 16 * 1024;

/// The text without any byte order mark.
pub fn decode(bytes: &[u8]) -> String {
    encoding(bytes).decode(bytes).0.into_owned()
}

/// A file's name or a path. On Linux one that came out of a zip may be in GBK.
pub fn of_name(name: impl AsRef<OsStr>) -> String {
    let name = name.as_ref();
    name.to_str()
        .map_or_else(|| decode(name.as_encoded_bytes()), String::from)
}

/// The last part of a path, or else nothing.
pub fn last_name(path: &Path) -> String {
    of_name(path.file_name().unwrap_or_default())
}

/// Where the bytes fit several, China's comes first.
pub fn encoding(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(Some(b"cn"), Utf8Detection::Allow)
}

pub fn contains_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}

pub fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

pub fn leading_number(text: &str) -> Option<usize> {
    let end = text.find(|character: char| !character.is_ascii_digit());
    text[..end.unwrap_or(text.len())].parse().ok()
}

/// The first number that stands right after `marker`.
pub fn number_after(text: &str, marker: &str) -> Option<usize> {
    text.split(marker).skip(1).find_map(leading_number)
}

/// Each number that stands right after `marker`.
pub fn numbers_after(text: &str, marker: &str) -> Vec<usize> {
    let rests = text.split(marker).skip(1);
    rests.filter_map(leading_number).collect()
}

/// What follows the first `marker`, or else nothing.
pub fn after<'a>(text: &'a str, marker: &str) -> &'a str {
    text.split_once(marker).map_or("", |(_, rest)| rest)
}

/// The start of a text, with an ellipsis if it has more than so many characters.
pub fn cut(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// The text with what could steer the terminal escaped.
pub fn escaped(text: &str) -> String {
    let escape = |character: char| {
        if character.is_control() && character != '\t' {
            character.escape_debug().to_string()
        } else {
            character.to_string()
        }
    };
    text.chars().map(escape).collect()
}

/// Text in UTF-8 or Chinese in any encoding, with any other stray byte in hexadecimal.
pub fn readable(bytes: &[u8]) -> String {
    let decoded = decode(bytes);
    let is_chinese = |character: char| character.is_ascii() || character.width() == Some(2);
    if str::from_utf8(bytes).is_err() && decoded.chars().all(is_chinese) {
        return decoded;
    }
    let chunk = |chunk: Utf8Chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    bytes.utf8_chunks().map(chunk).collect()
}

/// The lines of a text, escaped, and cut where they are long.
pub fn printable(text: &[u8]) -> impl DoubleEndedIterator<Item = String> {
    const WIDTH: usize = 200;
    text.split_inclusive(|&byte| byte == b'\n').map(|line| {
        let line = readable(&line[..line.len().min(8 * WIDTH)]);
        escaped(&cut(line.lines().next().unwrap_or_default(), WIDTH))
    })
}

/// As a pattern for `str`'s methods, which `char::is_ascii_digit` is not.
pub fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

#[cfg(test)]
mod tests {
    use encoding_rs::GBK;

    #[test]
    fn even_a_short_chinese_text_is_read_from_gbk_and_utf8() {
        let texts = "雷|张三|李四.c|请输入n：|Field #1：|s；|// 统计周围的地雷\n";
        for text in texts.split('|') {
            assert_eq!(super::decode(&GBK.encode(text).0), text);
            assert_eq!(super::decode(text.as_bytes()), text);
        }
    }
}
