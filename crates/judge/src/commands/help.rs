//! The user's language, and what clap says in it.

use crate::base::words::{Phrase, Tongue, all_of, one_of, phrase};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, Command};
use std::env;
use std::ffi::OsString;

const COMMANDS: Phrase = phrase("Commands", "命令");
const ARGUMENTS: Phrase = phrase("Arguments", "参数");
const OPTIONS: Phrase = phrase("Options", "选项");
const CODES: [&str; 2] = ["en", "zh"];

/// Chooses the language, which clap's own words depend on, and takes `--lang` out of the arguments.
pub fn choose_language(arguments: &mut Vec<OsString>) {
    let mut named = None;
    for code in CODES {
        let forms = [
            vec![format!("--lang={code}")],
            vec!["--lang".to_owned(), code.to_owned()],
        ];
        for form in forms {
            let is_form = |words: &[OsString]| words.iter().eq(form.iter().map(String::as_str));
            if let Some(start) = arguments.windows(form.len()).position(is_form) {
                arguments.drain(start..start + form.len());
                named = Some(code.to_owned());
            }
        }
    }
    let preferred = env::var("JUDGE_LANG").ok().filter(|tag| !tag.is_empty());
    let tag = named.or(preferred).or_else(sys_locale::get_locale);
    Tongue::of_locale(&tag.unwrap_or_default()).choose();
}

/// Turns `help stress` into `stress --help`, since clap's own `help` speaks only English.
pub fn spell_out_help(arguments: &mut Vec<OsString>) {
    let is_data = arguments.get(1).is_some_and(|first| first == "data");
    let place = if is_data { 2 } else { 1 };
    if arguments.get(place).is_some_and(|word| word == "help") {
        arguments.remove(place);
        arguments.push("--help".into());
    }
}

pub fn with_version(command: Command) -> Command {
    let version = Arg::new("version")
        .short('V')
        .long("version")
        .action(ArgAction::Version)
        .help(say!("Print the version", "显示版本号"));
    command
        .version(env!("CARGO_PKG_VERSION"))
        .disable_version_flag(true)
        .arg(version)
}

/// The command and its subcommands, with `--lang`, and with our words in the place of clap's.
pub fn in_own_words(command: Command) -> Command {
    let language = Arg::new("lang")
        .long("lang")
        .value_name("zh|en")
        .value_parser(CODES);
    let help = Arg::new("help")
        .short('h')
        .long("help")
        .action(ArgAction::Help);
    command
        .help_template(say!(
            "{{about}}\n\nUsage: {{usage}}\n\n{{all-args}}{{after-help}}\n",
            "{{about}}\n\n用法：{{usage}}\n\n{{all-args}}{{after-help}}\n"
        ))
        .subcommand_help_heading(COMMANDS.text())
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .arg(language.help(say!(
            "Speak Chinese or English [default: as the system does]",
            "用中文还是英文（默认跟随系统）"
        )))
        .arg(help.help(say!("Print help", "显示帮助")))
        .mut_args(|argument| {
            let heading = if argument.is_positional() {
                ARGUMENTS
            } else {
                OPTIONS
            };
            argument
                .help_heading(heading.text())
                .hide_possible_values(true)
                .hide_default_value(true)
        })
        .mut_subcommands(in_own_words)
}

/// What most people want to type.
pub fn examples() -> String {
    let [judge, stress, grade] =
        ["judge", "stress", "grade"].map(crate::report::invocation::command);
    let ours = crate::plan::our_problems();
    say!(
        "Examples:
  {judge} noip-mine my.cpp
      a problem of ours, on our cases
  {judge} coin.cpp
      any problem; its cases lie beside it, or in coin/ or data/
  {judge} coin.cpp --data NOIP2015.zip
      picks coin's cases out of a whole contest's
  {judge} coin my.cpp --data DIR
      where the file's name is not the problem's
  {stress} coin.cpp --gen gen.py --against brute.cpp
      random inputs
  {grade} coin CLASS --data DIR
      a class, on one problem
  {grade} CONTEST --out DIR
      a whole contest, with a ranking and a page

Our problems are {ours}.",
        "例子：
  {judge} noip-mine my.cpp
      评测自带的题目
  {judge} coin.cpp
      评测任何题目，数据在代码旁边或 coin、data 文件夹里
  {judge} coin.cpp --data NOIP2015.zip
      从整场比赛的数据里挑出 coin 的
  {judge} coin my.cpp --data DIR
      文件名不是题目名时，写上题目名
  {stress} coin.cpp --gen gen.py --against brute.cpp
      对拍
  {grade} coin CLASS --data DIR
      给全班的一道题评分
  {grade} CONTEST --out DIR
      评整场比赛，生成排名和成绩网页

自带的题目有 {ours}。"
    )
}

/// The common mistakes on a command line. Any other keeps clap's words.
pub fn describe(error: &clap::Error) -> Option<String> {
    let part = |kind: ContextKind| match error.get(kind)? {
        ContextValue::Strings(several) => Some(several.clone()),
        one => Some(vec![one.to_string()]),
    };
    let argument = all_of(part(ContextKind::InvalidArg).or(part(ContextKind::InvalidSubcommand))?);
    let value = all_of(part(ContextKind::InvalidValue).unwrap_or_default());
    let mistake = match error.kind() {
        ErrorKind::MissingRequiredArgument => say!("{argument} is missing", "缺少 {argument}"),
        ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand => {
            match part(ContextKind::SuggestedArg).map(one_of) {
                Some(near) => say!(
                    "{argument} is not understood; is it {near}?",
                    "这个命令没有 {argument} 这个参数，是不是想写 {near}？"
                ),
                None => say!(
                    "{argument} is not understood",
                    "这个命令没有 {argument} 这个参数"
                ),
            }
        }
        ErrorKind::InvalidValue if value.is_empty() => {
            say!("{argument} needs a value", "{argument} 后面缺少一个值")
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            match part(ContextKind::ValidValue).map(one_of) {
                Some(choices) => say!(
                    "{argument} cannot be {value}; choose {choices}",
                    "{argument} 不能是 {value}，可以是 {choices}"
                ),
                None => say!(
                    "{argument} cannot be {value}; it takes a number within its range",
                    "{argument} 不能是 {value}，要写允许范围内的数"
                ),
            }
        }
        ErrorKind::ArgumentConflict => {
            let other = all_of(part(ContextKind::PriorArg)?);
            if other == argument {
                say!("{argument} is given twice", "{argument} 写了两次")
            } else {
                say!(
                    "{argument} and {other} do not go together",
                    "{argument} 和 {other} 不能一起用"
                )
            }
        }
        _ => return None,
    };
    Some(say!(
        "{mistake}\n--help says how to call it",
        "{mistake}\n加上 --help 可以查看用法"
    ))
}
