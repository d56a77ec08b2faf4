//! A compiler's messages, taken apart, and the advice that several languages share.

use crate::base::text::leading_number;
use crate::languages::mistake::{Advice, Mistake, advice};

#[derive(PartialEq)]
pub struct Message {
    /// `None` for a linker's.
    pub line: Option<usize>,
    pub is_error: bool,
    /// In the compiler's own words, with plain quotes.
    pub words: String,
}

/// An error that has any of these words, and what to do about it. `{}` is the name that it quotes.
pub struct CommonError {
    pub marks: &'static [&'static str],
    pub advice: Advice,
}

/// A warning that points to a bug, and not to a matter of style.
pub struct WarningRule {
    pub matches: fn(&str) -> bool,
    pub meaning: Advice,
    pub topic: Topic,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    UnsetVariable,
    MissingAmpersand,
    /// Too common to be shown, unless wider integers mend the solution.
    Narrowing,
    Other,
}

impl Message {
    pub fn new(line: Option<usize>, is_error: bool, words: &str) -> Self {
        let words = words.trim().replace(['‘', '’', '`'], "'");
        Self {
            line,
            is_error,
            words,
        }
    }

    /// From `FILE:LINE: error: words`, where a column may follow the line.
    pub fn after_place(text: &str, file: &str) -> Option<Self> {
        let (place, words) = text
            .strip_prefix(file)?
            .strip_prefix(':')?
            .split_once(": ")?;
        let (severity, words) = words.split_once(": ")?;
        let is_error = severity.ends_with("error");
        (is_error || severity.ends_with("arning"))
            .then(|| Self::new(leading_number(place), is_error, words))
    }

    /// The first thing that it has in quotes.
    pub fn subject(&self) -> Option<&str> {
        self.words.split(['\'', '"']).nth(1)
    }

    pub fn names(&self, name: &str) -> bool {
        self.words
            .split([' ', '\'', '"', ':'])
            .any(|word| word == name)
    }
}

pub const fn common_error(marks: &'static [&'static str], advice: Advice) -> CommonError {
    CommonError { marks, advice }
}

pub const fn warning(matches: fn(&str) -> bool, meaning: Advice) -> WarningRule {
    WarningRule {
        matches,
        meaning,
        topic: Topic::Other,
    }
}

pub const fn unset_warning(matches: fn(&str) -> bool) -> WarningRule {
    let meaning = advice(
        Mistake::UnsetMemory,
        "a variable may be used before it is given a value",
        "有变量可能未初始化就被使用了，定义时先给它赋初值。",
    );
    WarningRule {
        matches,
        meaning,
        topic: Topic::UnsetVariable,
    }
}

pub const NO_SEMICOLON: Advice = advice(
    Mistake::MissingSemicolon,
    "the compiler expects a semicolon; look at this line, and at the end of the line before it",
    "这里缺少分号。看看这一行和上一行的末尾是不是漏了 `;`。",
);
pub const NO_BRACKET: Advice = advice(
    Mistake::Unpaired,
    "the compiler expects a bracket; check that each ( and [ here and on the line before is closed",
    "这里缺少括号。看看这一行和上一行的 `(` `)`、`[` `]` 是不是配对。",
);
pub const NO_BRACE: Advice = advice(
    Mistake::Unpaired,
    "a { was never closed; follow the indentation upwards to find where its } is missing",
    "有一个 `{` 没有配对的 `}`。顺着缩进往上找，看是哪里漏了。",
);
pub const SURPLUS_BRACE: Advice = advice(
    Mistake::Unpaired,
    "this stands outside every function; look for a } too many or a { too few above it",
    "这里已经在函数外面了。往上找找，是不是多了 `}` 或少了 `{`。",
);
pub const UNDECLARED: Advice = advice(
    Mistake::UndeclaredName,
    "`{}` is not declared here; check its spelling, and that it is declared or imported before this line",
    "`{}` 在这里没有定义。看看是不是拼错了、忘了先定义，或者少了提供它的头文件或库。",
);

pub const BAD_INDEX: Advice = advice(
    Mistake::OutOfBounds,
    "an index lies outside its array or string; check the sizes and the ends of the loops",
    "下标越界。检查数组（或字符串）的长度和循环的边界。",
);
pub const ZERO_DIVISOR: Advice = advice(
    Mistake::DivisionByZero,
    "division by zero",
    "除数是 0。做除法或取余之前，先判断除数。",
);
pub const NOT_A_NUMBER: Advice = advice(
    Mistake::Reading,
    "it tries to read a number where the input has something else; compare the reading with the input's format",
    "把不是数字的内容当成数字来读了。对照输入格式检查读入部分。",
);
pub const INPUT_IS_OVER: Advice = advice(
    Mistake::Reading,
    "it reads on after the input has ended; compare the reading with the input's format",
    "输入已经读完了，程序还在读。对照输入格式检查读入的次数。",
);
pub const NO_SUCH_FILE: Advice = advice(
    Mistake::FileName,
    "a file that it opens is not there, or may not be written",
    "要打开的文件不存在，或者不允许写入。",
);
pub const ENDLESS_RECURSION: Advice = advice(
    Mistake::DeepRecursion,
    "a recursion is too deep, or never ends",
    "递归太深，或者停不下来。检查递归的终止条件。",
);
pub const TOO_MUCH_MEMORY: Advice = advice(
    Mistake::TooMuchMemory,
    "it asks for more memory than there is",
    "申请的内存太多了。算一算数组的大小。",
);
pub const CONSTANT_CONDITION: Advice = advice(
    Mistake::Suspect,
    "this comparison does not do what it seems to",
    "这个比较的结果和看上去的不一样，可能永远成立或永远不成立。",
);
pub const EMPTY_BODY: Advice = advice(
    Mistake::Suspect,
    "a semicolon ends this `if` or `else` too early",
    "`if` 或 `else` 后面多了一个分号，下面的语句就不归它管了。",
);
