//! Turns bytes into text, however they were saved, and lists and counts into words.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use itertools::Itertools;

/// Detection is slow, and so much of a text is enough for it.
const SAMPLE: usize = 16 * 1024;

/// The text without any byte order mark. Where the bytes fit several encodings, China's comes first.
pub fn decode(bytes: &[u8]) -> String {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    let encoding = detector.guess(Some(b"cn"), Utf8Detection::Allow);
    encoding.decode(bytes).0.into_owned()
}

/// "A", "A or B", or "A, B or C".
pub fn listed(items: impl IntoIterator<Item = impl ToString>, joiner: &str) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match &items[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {joiner} {last}", first.join(", ")),
        few => few.concat(),
    }
}

/// "1 case" or "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use encoding_rs::GBK;

    #[test]
    fn even_a_short_chinese_text_is_read_from_gbk_and_utf8() {
        for text in [
            "雷",
            "张三",
            "李四.c",
            "请输入n：",
            "Field #1：",
            "s；",
            "// 统计周围的地雷\n",
        ] {
            assert_eq!(super::decode(&GBK.encode(text).0), text);
            assert_eq!(super::decode(text.as_bytes()), text);
        }
    }
}
