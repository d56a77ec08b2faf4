//! Each form that is read and each that is refused. The scanner is shared, so its rules stand
//! here, and the other programs test what they add.

use super::PROGRAM;
use maintainers::testing::utf16;

const CLEAN: &str = "2 3\n?*?\n*??\n";
const ANSWER: &str = "2*1\n*21\n";

fn refuses(input: impl AsRef<[u8]>, fault: &str) {
    PROGRAM.refuses(input, "", fault);
}

#[test]
fn any_line_ends() {
    for end in ["\r\n", "\r", "\r\r\n", "\n\n", " \t\n"] {
        PROGRAM.accepts(CLEAN.replace('\n', end), ANSWER);
    }
    PROGRAM.accepts("2 3\r\n?*?\r*??\n", ANSWER);
    PROGRAM.accepts(CLEAN.trim_end(), ANSWER);
}

#[test]
fn blanks_and_empty_lines_anywhere() {
    PROGRAM.accepts("\n\n  2\t\n3 \n\n\t?*?  \n \n  *??\n\n\n", ANSWER);
    PROGRAM.accepts(
        "2\u{a0}3\u{3000}\n\u{3000}?*?\u{a0}\n*\u{a0}?\u{3000}?\n",
        ANSWER,
    );
}

#[test]
fn cells_with_blanks_and_rows_on_one_line() {
    for input in [
        "2 3\n? * ?\n* ? ?\n",
        "2 3\n?* ?\n* ??\n",
        "2 3\n?*? *??\n",
        "2 3 ? * ? * ? ?",
    ] {
        PROGRAM.accepts(input, ANSWER);
    }
}

#[test]
fn byte_order_marks() {
    PROGRAM.accepts(format!("\u{feff}{CLEAN}"), ANSWER);
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        PROGRAM.accepts(utf16("2\u{3000}3\r\n?*?\r\n*??\r\n", unit), ANSWER);
    }
}

#[test]
fn ctrl_z_at_the_end() {
    for end in ["\x1a", "\n\x1a", "\r\n\x1a\r\n", "\x1a\x1a"] {
        PROGRAM.accepts(CLEAN.trim_end().to_owned() + end, ANSWER);
    }
    PROGRAM.accepts(
        [utf16(CLEAN, u16::to_le_bytes), vec![0x1a]].concat(),
        ANSWER,
    );
    refuses(
        "1 1\n*\n\x1a\n*",
        r"line 3, column 1: expected the end of the input, found '\u{1a}'",
    );
}

#[test]
fn input_that_is_empty_or_stops_early() {
    for (input, place, expected) in [
        ("", "line 1, column 1", "a side from 1 to 10000"),
        ("\u{feff} \n", "line 2, column 1", "a side from 1 to 10000"),
        ("2", "line 1, column 2", "a side from 1 to 10000"),
        ("10000 10000\n", "line 2, column 1", "'*' or '?'"),
        ("2 3\n?*?\n", "line 3, column 1", "'*' or '?'"),
        ("2 3\n?*?\n*?", "line 3, column 3", "'*' or '?'"),
    ] {
        refuses(
            input,
            &format!("{place}: expected {expected}, found the end of the input"),
        );
    }
}

#[test]
fn a_side_that_is_no_number_in_range() {
    for side in [
        "x",
        "3x",
        "3.0",
        "３",
        "3***",
        "-3",
        "0",
        "10001",
        "18446744073709551619",
    ] {
        let fault = format!("expected a side from 1 to 10000, found '{side}'");
        refuses(format!("{side} 3\n"), &format!("line 1, column 1: {fault}"));
        refuses(
            format!("2  {side}\n"),
            &format!("line 1, column 4: {fault}"),
        );
    }
    refuses(
        "0 0\n",
        "line 1, column 1: expected a side from 1 to 10000, found '0'",
    );
    let start = "0".repeat(23) + "1";
    let fault = format!("line 1, column 1: expected a side from 1 to 10000, found '{start}...'");
    refuses(format!("{start}1\n*\n"), &fault);
}

#[test]
fn a_short_or_long_row() {
    let short = "expected '*' or '?', found the end of the line";
    refuses("2 3\n?*\n?*??\n", &format!("line 2, column 3: {short}"));
    refuses("2 3\n?*\n?*\n", &format!("line 2, column 3: {short}"));
    refuses(
        "2 3\r\n?*?\r\n*? \r\n",
        &format!("line 3, column 4: {short}"),
    );
    refuses(
        "2 3\n?*?*??\n",
        "line 2, column 4: expected the end of the row, found '*'",
    );
    refuses(
        "2 3\n?*?\n*???\n",
        "line 3, column 4: expected the end of the row, found '?'",
    );
}

#[test]
fn more_rows_than_announced() {
    refuses(
        "1 3\n?*?\n*??\n",
        "line 3, column 1: expected the end of the input, found '*'",
    );
}

#[test]
fn a_foreign_character_is_shown() {
    // The low byte of U+012A is '*'.
    for (foreign, shown) in [
        ("x", "x"),
        ("^", "^"),
        ("？", "？"),
        ("Ī", "Ī"),
        ("💣", "💣"),
        ("\x0c", r"\u{c}"),
        ("\x1b", r"\u{1b}"),
    ] {
        let input = format!("2 3\n?*?\n\u{3000}*{foreign}?\n");
        let fault = format!("line 3, column 3: expected '*' or '?', found '{shown}'");
        refuses(&input, &fault);
        refuses(utf16(&input, u16::to_be_bytes), &fault);
    }
}

#[test]
fn bytes_that_are_not_unicode() {
    let fault = "line 2, column 2: expected '*' or '?', found bytes that are not Unicode";
    refuses(b"1 3\n*\xa3\xbf??\n", fault);
    refuses(b"1 3\n*\xe3", fault);
    refuses(
        [utf16("1 3\n*", u16::to_le_bytes), vec![b'?']].concat(),
        fault,
    );
}

#[test]
fn every_kind_of_line_end_counts_as_one_line() {
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let input = "4 2\n**\n??\n\n*?\n?x\n".replace('\n', end);
        refuses(input, "line 6, column 2: expected '*' or '?', found 'x'");
    }
    refuses(
        "3 1\r\n*\r\n*\r\n*\r\n\r \nx",
        "line 7, column 1: expected the end of the input, found 'x'",
    );
}

#[test]
fn any_wrong_byte_in_a_clean_field_is_placed() {
    let clean = format!("3 40\n{}", ("*?".repeat(20) + "\n").repeat(3));
    for index in 5..clean.len() - 1 {
        for wrong in ["\0", "+", "@", "^"] {
            let input = format!("{}{wrong}{}", &clean[..index], &clean[index + 1..]);
            let (printed, fault) = PROGRAM.solve_in_reads_of(usize::MAX, input.as_bytes());
            let place = format!(
                "line {}, column {}: ",
                (index - 5) / 41 + 2,
                (index - 5) % 41 + 1
            );
            assert!(
                printed.is_empty() && fault.is_some_and(|fault| fault.starts_with(&place)),
                "{input}"
            );
        }
    }
}

#[test]
fn a_lone_surrogate_is_not_skipped() {
    let fault = "line 2, column 2: expected '*' or '?', found bytes that are not Unicode";
    for surrogate in [0xd83d_u16, 0xdca3] {
        let units = "\u{feff}1 3\n*"
            .encode_utf16()
            .chain([surrogate])
            .chain("??\n".encode_utf16());
        refuses(units.flat_map(u16::to_le_bytes).collect::<Vec<u8>>(), fault);
    }
}

#[test]
fn the_help_says_how_to_end_the_input() {
    let help = PROGRAM.command().arg("--help").assert();
    help.stdout(predicates::str::is_match("Ctrl-D.*Ctrl-Z").unwrap());
}
