//! Python.

use super::messages::*;
use super::{CompilerLookup, Exception, Facts, Halt, Halting, Mending, Startup};
use crate::base::text::{after, numbers_after};
use crate::base::text::{leading_number, number_after};
use crate::base::words::phrase;
use crate::languages::mistake::{Mistake, advice};

#[rustfmt::skip]
pub const PYTHON: Facts = Facts {
    name: "Python",
    extensions: &["py"],
    file_name: "main.py",
    empty_program: "",
    comments: &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''")],
    has_escapes: true,
    compiler: CompilerLookup::Python,
    version_flag: "--version",
    arguments: "-I -m py_compile main.py",
    standards: &[],
    start: Startup::Script,
    has_text_mode: true,
    messages,
    mending: |_, _| Mending::Impossible,
    common_errors: &[
        common_error(&["expected an indented block"], advice(
            Mistake::Indentation, "the line after a colon must be indented further", "冒号的下一行要再往里缩进一层。")),
        common_error(&["TabError"], advice(
            Mistake::Indentation, "the indentation mixes tabs and blanks; use only blanks", "缩进里混用了 Tab 和空格，统一改成空格。")),
        common_error(&["IndentationError"], advice(
            Mistake::Indentation, "the indentation is wrong; the lines of one block must start in the same column",
            "缩进不对。同一层的语句，行首必须对齐。")),
        common_error(&["expected ':'"], advice(
            Mistake::Syntax, "Python expects a colon here, as at the end of an if, for, while or def line",
            "这里少了冒号。if、for、while、def 这一行的末尾要写 `:`。")),
        common_error(&["was never closed", "unmatched '", "does not match opening"], advice(
            Mistake::Unpaired, "the brackets do not come in pairs", "括号没有配对。")),
    ],
    warning_flags: "",
    warnings: &[
        warning(|words| words.contains("\"is"), advice(
            Mistake::Suspect, "values are compared with == and !=, not with `is`", "比较数值或字符串要用 == 和 !=，不要用 is。")),
        warning(|words| words.contains("missed a comma"), advice(
            Mistake::Suspect, "a comma or an operator may be missing", "这里可能漏了逗号或运算符。")),
    ],
    exception,
    exceptions: &[
        ("IndexError", BAD_INDEX),
        ("ZeroDivisionError", ZERO_DIVISOR),
        ("invalid literal for int", NOT_A_NUMBER),
        ("could not convert string", NOT_A_NUMBER),
        ("values to unpack", advice(
            Mistake::Reading, "the number of values is not the number of variables; compare the reading with the input's format",
            "等号右边的值和左边的变量个数不一样。对照输入格式，看看这一行有几个数。")),
        ("EOFError", INPUT_IS_OVER),
        ("UnboundLocalError", advice(
            Mistake::UnsetMemory, "a function uses a variable before it sets it; one from outside needs `global`",
            "函数里的变量还没赋值就被使用了。要修改函数外的变量，先写 global。")),
        ("NameError", advice(
            Mistake::UndeclaredName, "it uses a name that has no value; check its spelling", "用到了没有定义的名字。看看是不是拼错了，或者还没赋值。")),
        ("TypeError", advice(
            Mistake::Crash, "a value has the wrong type for this, as when a string is used for a number",
            "类型不对，比如把字符串当成数来用，或者把数直接和字符串相加。")),
        ("AttributeError", advice(
            Mistake::Crash, "this value has no such method; check its type and the spelling",
            "这个值没有这样的方法或属性。检查它的类型和拼写。")),
        ("KeyError", advice(Mistake::Crash, "the dictionary or set has no such key", "字典或集合里没有这个键。")),
        ("FileNotFoundError", NO_SUCH_FILE),
        ("ModuleNotFoundError", advice(Mistake::UndeclaredName, "this module is not installed", "没有安装这个模块，或者名字拼错了。")),
        ("RecursionError", ENDLESS_RECURSION),
        ("MemoryError", TOO_MUCH_MEMORY),
    ],
    checked_builds: &[],
    incidents: |_| Vec::new(),
    garbage_flags: None,
    zero_flags: None,
    halting: Some(Halting {
        halt: Halt::Abort,
        environment: &[("PYTHONFAULTHANDLER", "1"), ("PYTHONUNBUFFERED", "1")],
        lines: |printed| numbers_after(after(printed, "most recent call first"), "main.py\", line "),
    }),
    sound_reading: phrase(
        "use input().split() with nothing in its brackets, or input().strip()",
        "改用 input().split()（括号里什么都不写）或 input().strip()",
    ),
    wide_integer: None,
};

fn messages(log: &str, file: &str) -> Vec<Message> {
    let mut messages: Vec<Message> = log
        .lines()
        .filter_map(|text| Message::after_place(text, file))
        .collect();
    if let Some(error) = log
        .lines()
        .rfind(|text| !text.starts_with(' ') && text.contains("Error: "))
    {
        let places = [format!("{file}\", line "), format!("({file}, line ")];
        let line = places.iter().find_map(|place| number_after(log, place));
        messages.push(Message::new(line, true, error));
    }
    messages
}

fn exception(stderr: &str) -> Option<Exception> {
    let (_, trace) = stderr.rsplit_once("main.py\", line ")?;
    let words = trace.lines().skip(1).find(|line| !line.starts_with(' '))?;
    Some(Exception {
        line: leading_number(trace),
        words: words.to_owned(),
    })
}
