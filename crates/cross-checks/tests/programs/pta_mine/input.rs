//! What `pta-mine` reads and refuses, beyond the shared scanner's rules.

use super::PROGRAM;
use maintainers::testing::{Lines, holds, saved_any_way};
use proptest::prelude::*;

const FIRST: &str = "1 2\n*^\n";
const FIRST_ANSWER: &str = "Field #1:\n*1\n";

#[test]
fn a_dot_is_a_safe_cell() {
    PROGRAM.accepts("3 3\n*^^\n...\n.^*\n0 0\n", "Field #1:\n*10\n121\n01*\n");
}

#[test]
fn the_closing_zeros_may_be_missing_or_followed_by_anything() {
    for end in [
        &b""[..],
        b"\n \n",
        b"0 0",
        b"0\n0\n1 1\n*\n",
        b"0 0 the end\xff\0",
        b"0 0\x1ax",
    ] {
        PROGRAM.accepts([FIRST.as_bytes(), end].concat(), FIRST_ANSWER);
    }
    PROGRAM.accepts("0 0\n", "");
}

#[test]
fn columns_come_first_if_the_first_row_says_so() {
    PROGRAM.accepts("3 2\n*^^\n^^^\n", "Field #1:\n*10\n110\n");
    PROGRAM.accepts("2 3\n*^\n^^\n^^\n", "Field #1:\n*1\n11\n00\n");
    PROGRAM.accepts("4 2\n* ^ ^ ^ \n^ ^ ^ ^\n", "Field #1:\n*100\n1100\n");
    PROGRAM.accepts("3 1\n*^^", "Field #1:\n*10\n");
}

#[test]
fn rows_come_first_if_the_first_row_shares_its_line() {
    PROGRAM.accepts("4 2 *^ ^^\n^^ ^^\n", "Field #1:\n*1\n11\n00\n00\n");
    PROGRAM.accepts("3 2\n*^ ^^ ^^\n", "Field #1:\n*1\n11\n00\n");
    PROGRAM.accepts("5 2\n*^ ^^\n^^ ^^\n^*", "Field #1:\n*1\n11\n00\n11\n1*\n");
    PROGRAM.accepts("3 1\n* ^ ^ 0 0\n", "Field #1:\n*\n1\n0\n");
    PROGRAM.refuses(
        "3 2 *^^\n^^^\n",
        "",
        "line 1, column 7: expected the end of the row, found '^'",
    );
}

#[test]
fn either_order_dots_and_no_closing_zeros_mix_with_every_form() {
    let problem = PROGRAM.problem;
    let inputs = ((problem.strategy)(), any::<[bool; 2]>(), any::<u64>()).prop_flat_map(
        |(fields, [dots, closed], swaps)| {
            let mut clean = String::new();
            for (index, field) in fields.iter().enumerate() {
                let text = field.input("", if dots { '.' } else { '^' }, '*');
                let (rows, columns) = field.size();
                clean += &match swaps.rotate_right(index as u32) % 2 {
                    0 => text,
                    _ => format!("{columns} {rows}\n{}", text.split_once('\n').unwrap().1),
                };
            }
            clean += if closed { "0 0\n" } else { "" };
            (
                saved_any_way(&clean, Lines::Kept),
                Just((problem.oracle)(&fields)),
            )
        },
    );
    holds(400, inputs, |(input, answer)| {
        prop_assert_eq!(
            PROGRAM.solve_in_reads_of(usize::MAX, &input),
            (answer, None)
        );
        Ok(())
    });
}

#[test]
fn empty_input() {
    let fault = "line 1, column 1: expected a side from 1 to 10000, found the end of the input";
    PROGRAM.refuses("", "", fault);
}

#[test]
fn fields_before_a_fault_are_printed_whole_and_nothing_of_the_bad_one() {
    for (bad, fault) in [
        (
            "0 5\n",
            "line 3, column 1: expected a side from 1 to 10000, found '0'",
        ),
        (
            "0 05\n",
            "line 3, column 1: expected a side from 1 to 10000, found '0'",
        ),
        (
            "0",
            "line 3, column 1: expected a side from 1 to 10000, found '0'",
        ),
        (
            "5 0\n",
            "line 3, column 3: expected a side from 1 to 10000, found '0'",
        ),
        (
            "10001 1\n",
            "line 3, column 1: expected a side from 1 to 10000, found '10001'",
        ),
        (
            "^^\n0 0\n",
            "line 3, column 1: expected a side from 1 to 10000, found '^^'",
        ),
        (
            "2",
            "line 3, column 2: expected a side from 1 to 10000, found the end of the input",
        ),
        (
            "2 2\n**\n",
            "line 5, column 1: expected '*' or '^', found the end of the input",
        ),
        (
            "2 2\n**\n0 0\n",
            "line 5, column 1: expected '*' or '^', found '0'",
        ),
        (
            "2 2\n**\n*?\n",
            "line 5, column 2: expected '*' or '^', found '?'",
        ),
        (
            "3 4\n**\n",
            "line 4, column 3: expected '*' or '^', found the end of the line",
        ),
        (
            "4 2\n***\n",
            "line 4, column 3: expected the end of the row, found '*'",
        ),
        (
            "4 2\n*****\n",
            "line 4, column 3: expected the end of the row, found '*'",
        ),
        (
            "2 3\n****\n",
            "line 4, column 4: expected the end of the row, found '*'",
        ),
        (
            "3 2\n***\n**\n",
            "line 5, column 3: expected '*' or '^', found the end of the line",
        ),
        (
            "3 1\n* ^ ^ ^\n",
            "line 4, column 7: expected the end of the row, found '^'",
        ),
        (
            "1 2\n* ^ ^\n0 0\n",
            "line 4, column 5: expected the end of the row, found '^'",
        ),
    ] {
        PROGRAM.refuses(format!("{FIRST}{bad}"), FIRST_ANSWER, fault);
    }
}

#[test]
fn each_answer_comes_before_the_next_field_is_typed() {
    PROGRAM.check_dialogue(&[
        (FIRST, FIRST_ANSWER),
        ("2 2\r\n*^\r\n^^\r\n", "\nField #2:\n*1\n11\n"),
        ("2 1\n^*\n", "\nField #3:\n1*\n"),
    ]);
}
