//! What can be seen in one output, and holds as a pattern if it is seen in all.

use super::board_plan;
use crate::base::words::{all_of, in_turn, phrase, plural, sentence};
use crate::grids::board::Board;
use crate::languages::mistake::Mistake;

#[derive(Clone, PartialEq)]
pub enum Symptom {
    Layout(Vec<LayoutFault>),
    ColumnsAsRows,
    NoCells,
    /// How many lines there are too many, and how many cells in each. Too few is less than 0.
    Surplus {
        lines: isize,
        cells: isize,
    },
    /// A mine is counted by cells that are not next to it.
    FarCount(Reach),
    NoHeading,
    HeadingTooMany,
    HeadingTooFew,
    StopsAfter(usize),
    /// The headings as they were printed, each with its field's number.
    Headings(Vec<(usize, String)>),
    /// So many empty lines stand between any two fields, after the last, or after one.
    Gaps(usize),
    LastGap(usize),
    GapAfter {
        field: usize,
        lines: usize,
    },
    Constant(isize),
    PlusSign,
    Values(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum LayoutFault {
    SpacedCells,
    OneLine,
    LinePerCell,
    EmptyFirstLine,
    EmptyLinesBetween,
    BlankBefore,
    BlankAfter,
}

#[derive(Clone, PartialEq)]
pub enum Reach {
    SameColumns,
    SameRows,
    Anywhere,
}

impl Symptom {
    /// Whether a solution that always does this must fail on this input.
    pub fn spoils(&self, boards: &[Board]) -> bool {
        let any = |test: fn(&Board) -> bool| boards.iter().any(test);
        match self {
            Self::Layout(_) => any(|field| field.size().0.min(field.size().1) > 1),
            Self::ColumnsAsRows => any(|field| *field != field.transposed()),
            Self::FarCount(_) => {
                any(|board| board.size().0.min(board.size().1) >= 7 && board.filled() == 1)
            }
            Self::StopsAfter(count) | Self::GapAfter { field: count, .. } => boards.len() > *count,
            Self::Headings(printed) => boards.len() >= printed[0].0,
            Self::Gaps(_) => boards.len() > 1,
            Self::Constant(answer) => board_plan::answer(&boards[0]) != *answer,
            Self::PlusSign => board_plan::answer(&boards[0]) > 0,
            _ => !boards.is_empty(),
        }
    }

    /// Whether it is said of every input there is.
    pub fn is_absolute(&self) -> bool {
        matches!(self, Self::NoCells | Self::NoHeading | Self::Constant(_))
    }

    pub fn mistake(&self) -> Mistake {
        match self {
            Self::FarCount(_) => Mistake::Miscount,
            Self::Constant(_) => Mistake::WrongValues,
            Self::NoCells | Self::StopsAfter(_) => Mistake::LostOutput,
            _ => Mistake::Layout,
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Layout(faults) => {
                let faults = in_turn(faults.iter().map(|fault| fault.describe()));
                say!("{faults}", "格式不对：{faults}。")
            }
            Self::ColumnsAsRows => say!("it prints the columns as rows", "输出时把行和列弄反了。"),
            Self::NoCells => say!("it prints no cells", "一个格子都没有输出。"),
            Self::Surplus { lines, cells } => surplus(*lines, *cells),
            Self::FarCount(Reach::SameColumns) => say!(
                "a mine is also counted by cells that are not next to it, in other rows of the same columns",
                "数地雷时，把上方或下方并不相邻的地雷也数进去了。"
            ),
            Self::FarCount(Reach::SameRows) => say!(
                "a mine is also counted by cells that are not next to it, in other columns of the same rows",
                "数地雷时，把左边或右边并不相邻的地雷也数进去了。"
            ),
            Self::FarCount(Reach::Anywhere) => say!(
                "a mine is also counted by cells that are not next to it",
                "数地雷时，把并不相邻的地雷也数进去了。"
            ),
            Self::NoHeading => say!("it prints no heading", "没有输出 `Field #X:` 这一行。"),
            Self::HeadingTooMany => say!(
                "it prints one heading more than there are fields",
                "`Field #X:` 比雷区多输出了一次。读到 `0 0` 就该直接结束。"
            ),
            Self::HeadingTooFew => say!(
                "it prints one heading fewer than there are fields",
                "`Field #X:` 比雷区少输出了一次。"
            ),
            Self::StopsAfter(1) => say!(
                "it stops after the first field; go on reading until `0 0`",
                "只处理了第一个雷区。要用循环一直读到 `0 0` 为止。"
            ),
            Self::StopsAfter(count) => say!(
                "it stops after {count} fields",
                "处理完 {count} 个雷区就停了。"
            ),
            Self::Headings(printed) => headings(printed),
            Self::Gaps(0) => say!(
                "it prints no empty line between the fields",
                "两个雷区之间没有输出空行。"
            ),
            Self::Gaps(count) => say!(
                "it prints {count} empty lines between the fields, not one",
                "两个雷区之间输出了 {count} 个空行，应该只有一个。"
            ),
            Self::LastGap(count) => say!(
                "it prints {count} empty lines after the last field",
                "最后一个雷区后面多了 {count} 个空行。"
            ),
            Self::GapAfter { field, lines } => say!(
                "it prints {lines} empty lines after field {field}, not one",
                "第 {field} 个雷区后面有 {lines} 个空行，应该正好一个。"
            ),
            Self::Constant(answer) => say!(
                "it answers {answer} whatever the board holds",
                "不管棋盘是什么样，都输出 {answer}。"
            ),
            Self::PlusSign => say!(
                "it prints a plus sign before a gain",
                "正数前面多输出了一个加号。"
            ),
            Self::Values(count) => say!(
                "it prints {count} values, not one",
                "输出了 {count} 个数，题目只要一个。"
            ),
        }
    }
}

impl LayoutFault {
    fn describe(self) -> String {
        match self {
            Self::SpacedCells => say!("it prints blanks between the cells", "格子之间多了空格"),
            Self::OneLine => say!("it prints all the rows on one line", "每行结束后没有换行"),
            Self::LinePerCell => say!(
                "it prints each cell on a line of its own",
                "每输出一格就换了一行"
            ),
            Self::EmptyFirstLine => say!(
                "it prints an empty line before the first row",
                "第一行前面多了空行"
            ),
            Self::EmptyLinesBetween => say!(
                "it prints empty lines between the rows",
                "行与行之间多了空行"
            ),
            Self::BlankBefore => say!(
                "it prints a blank at the start of each row",
                "每行开头多了空格"
            ),
            Self::BlankAfter => say!(
                "it prints a blank at the end of each row",
                "每行末尾多了空格"
            ),
        }
    }
}

fn surplus(lines: isize, cells: isize) -> String {
    let parts = |surplus: isize| {
        let way = match surplus {
            1.. => phrase("many", "多"),
            _ => phrase("few", "少"),
        };
        let count = surplus.unsigned_abs();
        (count > 0).then(|| (count, plural(count), way))
    };
    let of_lines = parts(lines).map(|(count, s, way)| {
        say!(
            "it prints {count} line{s} too {way}",
            "{way}输出了 {count} 行"
        )
    });
    let of_cells = parts(cells).map(|(count, s, way)| {
        say!(
            "it prints {count} cell{s} too {way} in each line",
            "每行{way}输出了 {count} 格"
        )
    });
    sentence(in_turn(itertools::chain(of_lines, of_cells)))
}

fn headings(printed: &[(usize, String)]) -> String {
    let headings = all_of(printed.iter().map(|(_, heading)| format!("`{heading}`")));
    let right = all_of(printed.iter().map(|(at, _)| format!("`Field #{at}:`")));
    if headings.contains(['：', '＃', '\u{3000}']) {
        say!(
            "it prints {headings} in place of {right}, with a full-width character",
            "应该输出 {right}，程序输出的是 {headings}，里面有全角字符。切换到英文输入法重新打一遍。"
        )
    } else {
        say!(
            "it prints {headings} in place of {right}",
            "应该输出 {right}，程序输出的是 {headings}。"
        )
    }
}
