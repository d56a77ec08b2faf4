//! The pages of a marked class. Each stands alone, with no script and nothing from the network.

mod cases;
mod class;
mod findings;
mod key;
mod pupil;

pub use class::class_page;
pub use pupil::pupil_page;

use crate::base::words::phrase;
use crate::marking::results::{Column, Mark};
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// Has the pupils' pages, beside the class's.
pub const PUPILS_FOLDER: &str = "pupils";
/// Lies among those and shows the class's links to them, so that the class's page, sent alone, has none that fails.
pub const LINKS_FILE: &str = "links.css";
pub const LINKS_STYLE: &str = "@media screen { body a.open, body span.open { display: inline; } body .pupil { color: #1a4fb4; text-decoration: underline; } }\n";
/// The marks between none and all are counted in so many equal bands.
const BANDS: usize = 4;

fn frame(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(phrase("en", "zh-CN")) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

/// The id of a problem on a pupil's page, or of a line of its source.
fn anchor(problem: usize, line: Option<usize>) -> String {
    line.map_or(format!("p{problem}"), |line| format!("p{problem}-{line}"))
}

/// 0 for no points, one more than `BANDS` for all of them, and a band for the rest. No work and no mark have none.
fn band(mark: &Mark, column: &Column) -> Option<usize> {
    let share = mark.points().filter(|_| !mark.is_absent())?.0 / column.full.0;
    Some(if share > 0.0 {
        1 + ((share.min(1.0) + 1e-9) * BANDS as f64) as usize
    } else {
        0
    })
}

fn shade(mark: &Mark, column: &Column) -> String {
    match band(mark, column) {
        Some(0) if mark.has_compile_error() => "refused".to_owned(),
        Some(_) if mark.shows_slip() => "slipped".to_owned(),
        Some(band) => format!("band{band}"),
        None => "absent".to_owned(),
    }
}

fn file_name(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned()
}

/// What stands between backticks is code.
fn prose(text: &str) -> Markup {
    html! { @for (index, part) in text.split('`').enumerate() {
        @if index % 2 == 1 { code { (part) } } @else { (part) }
    } }
}

fn notes<'a>(notes: impl IntoIterator<Item = &'a String>) -> Markup {
    html! { @for note in notes { p.key { (prose(note)) } } }
}
