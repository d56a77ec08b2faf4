//! Limits and scores, as packages write them.

use crate::base::units::MIB;
use anyhow::{Result, bail};
use std::time::Duration;

/// In milliseconds.
pub const SECOND: f64 = 1000.0;
pub const MILLISECOND: f64 = 1.0;
/// In bytes.
pub const KILOBYTE: f64 = 1024.0;
pub const MEGABYTE: f64 = MIB as f64;
const GIGABYTE: f64 = 1024.0 * MEGABYTE;

/// Such as `2`, `1.5s` or `1000m`, where a bare 1 is `unit`. Nothing and 0 set no limit.
pub fn time(text: Option<impl AsRef<str>>, unit: f64) -> Result<Option<Duration>> {
    let units = [
        ("", unit),
        ("s", SECOND),
        ("ms", MILLISECOND),
        ("m", MILLISECOND),
        ("秒", SECOND),
        ("毫秒", MILLISECOND),
    ];
    Ok(amount(text, &units)?.map(Duration::from_millis))
}

/// The same for `128` or `128MB`.
pub fn memory(text: Option<impl AsRef<str>>, unit: f64) -> Result<Option<u64>> {
    let units = [
        ("", unit),
        ("k", KILOBYTE),
        ("m", MEGABYTE),
        ("g", GIGABYTE),
        ("兆", MEGABYTE),
    ];
    amount(text, &units)
}

fn amount(text: Option<impl AsRef<str>>, units: &[(&str, f64)]) -> Result<Option<u64>> {
    const MOST: f64 = 1e12;
    let text = text.map_or(String::new(), |text| text.as_ref().to_lowercase());
    if text.is_empty() || text == "0" {
        return Ok(None);
    }
    let (digits, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let is_meant =
        |name: &str| name == unit || !name.is_empty() && name == unit.trim_end_matches(['i', 'b']);
    let factor = units.iter().find(|(name, _)| is_meant(name));
    match (digits.trim().parse::<f64>(), factor) {
        (Ok(number), Some((_, factor))) if (1.0..MOST).contains(&(number * factor)) => {
            Ok(Some((number * factor).round() as u64))
        }
        _ => bail!(say!(
            "`{text}` is not a limit on time or memory, such as 2s, 500ms or 512m",
            "看不懂时间或内存限制 `{text}`，要写成 2s、500ms、512m 这样"
        )),
    }
}

/// A score, a factor or a tolerance.
pub fn number(text: &str) -> Result<f64> {
    match text.trim().parse() {
        Ok(number @ 0.0..1e9) => Ok(number),
        _ => bail!(say!(
            "`{text}` should be a number, of 0 or more",
            "`{text}` 应该是一个不小于 0 的数"
        )),
    }
}

/// Those without a score share what is left of the total, and the last ones get the remainder.
pub fn shared_out(total: f64, scores: &[Option<f64>]) -> Vec<f64> {
    let mut left = (total - scores.iter().flatten().sum::<f64>()).max(0.0);
    let mut sharers = scores.iter().filter(|score| score.is_none()).count();
    let mut all = Vec::new();
    for &score in scores {
        if let Some(score) = score {
            all.push(score);
            continue;
        }
        let share = if sharers == 1 {
            left
        } else {
            (left / sharers as f64).floor()
        };
        all.push(share);
        left -= share;
        sharers -= 1;
    }
    all
}
