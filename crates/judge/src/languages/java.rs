//! Java.

use super::messages::*;
use super::{CompilerLookup, Exception, Facts, Halt, Halting, Mending, Startup};
use crate::base::text::{after, number_after, numbers_after};
use crate::base::words::phrase;
use crate::languages::mistake::{Mistake, advice};

#[rustfmt::skip]
pub const JAVA: Facts = Facts {
    name: "Java",
    extensions: &["java"],
    file_name: "Main.java",
    empty_program: "public class Main { public static void main(String[] a) {} }",
    comments: &[("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\"")],
    has_escapes: true,
    compiler: CompilerLookup::OnPath("javac"),
    version_flag: "-version",
    arguments: "-J-Duser.language=en -encoding UTF-8 FLAGS Main.java",
    standards: &[],
    // Left alone, the JVM sizes its heap and threads by the machine and outgrows the limits.
    start: Startup::Class("java -XX:+UseSerialGC -Xmn4m -XX:TieredStopAtLevel=1 -XX:-UsePerfData"),
    has_text_mode: true,
    messages,
    mending: |_, _| Mending::Possible,
    common_errors: &[
        common_error(&["reached end of file"], NO_BRACE),
        common_error(&["';' expected"], NO_SEMICOLON),
        common_error(&["')' expected", "']' expected", "'(' expected", "')' or ',' expected"], NO_BRACKET),
        common_error(&["cannot find symbol '"], UNDECLARED),
    ],
    warning_flags: "-Xlint:divzero,empty,fallthrough",
    warnings: &[
        warning(|words| words.contains("[divzero]"), ZERO_DIVISOR),
        warning(|words| words.contains("[empty]"), EMPTY_BODY),
        warning(|words| words.contains("[fallthrough]"), advice(
            Mistake::Suspect, "a case runs on into the next; is a break missing?", "上一个 case 会接着执行到这里，看看是不是漏了 break。")),
    ],
    exception,
    exceptions: &[
        ("IndexOutOfBounds", BAD_INDEX),
        ("by zero", ZERO_DIVISOR),
        ("InputMismatch", advice(
            Mistake::Reading, "what comes next in the input is no number, or too large for the type that is read",
            "接下来的输入不是数字，或者超出了所读类型的范围。")),
        ("NumberFormat", NOT_A_NUMBER),
        ("NoSuchElement", advice(
            Mistake::Reading, "there is nothing left to take, from the input or from a collection",
            "输入已经读完了（或者容器已经空了），程序还在取。")),
        ("NullPointer", advice(
            Mistake::BadPointer, "it uses something that is null, such as an array that was never made with new",
            "用到了值为 null 的变量，比如还没有 new 过的数组。")),
        ("FileNotFound", NO_SUCH_FILE),
        ("StackOverflow", ENDLESS_RECURSION),
        ("OutOfMemory", TOO_MUCH_MEMORY),
    ],
    checked_builds: &[],
    incidents: |_| Vec::new(),
    garbage_flags: None,
    zero_flags: None,
    halting: Some(Halting {
        halt: Halt::Quit,
        environment: &[("JAVA_TOOL_OPTIONS", "-XX:+DisplayVMOutputToStderr")],
        lines: |printed| numbers_after(after(printed, "Full thread dump"), "Main.java:"),
    }),
    sound_reading: phrase("read a row with next(), not nextLine()", "改用 next() 来读，不要用 nextLine()"),
    wide_integer: Some("long"),
};

fn messages(log: &str, file: &str) -> Vec<Message> {
    let mut messages: Vec<Message> = Vec::new();
    for text in log.lines() {
        // The name that was not found has a line of its own: `  symbol:   method f(int)`.
        if let (Some(symbol), Some(last)) = (text.strip_prefix("  symbol:"), messages.last_mut()) {
            let name = symbol
                .split('(')
                .next()
                .and_then(|start| start.rsplit(' ').next());
            last.words += &format!(" '{}'", name.unwrap_or_default());
        }
        messages.extend(Message::after_place(text, file));
    }
    messages
}

fn exception(stderr: &str) -> Option<Exception> {
    let (_, trace) = stderr.split_once("Exception in thread \"main\" ")?;
    Some(Exception {
        line: number_after(trace, "Main.java:"),
        words: trace.lines().next()?.to_owned(),
    })
}
