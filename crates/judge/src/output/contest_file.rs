//! `scripts/grade --plan`: a `contest.yaml` with what was found, for the teacher to change.

use crate::base::files;
use crate::base::words::{Phrase, phrase};
use crate::judges::JUDGES;
use crate::marking::results::{Column, Plan, Results};
use crate::problem::setting::CheckedBy;
use crate::setup::contest::SettingsLink;
use anyhow::Result;
use itertools::Itertools;
use std::iter::zip;

const START: Phrase = phrase(
    "# The settings of this contest. Every line may be left out; one that starts with # is a comment.\n\
     # Indent with blanks, and put a blank after each colon.",
    "# 这场比赛的设置。每一行都可以不写；# 后面的是注释，去掉行首的 # 这一行才生效。\n\
     # 缩进要用空格，冒号要用半角的，后面跟一个空格。改完保存，再评一次即可。",
);

const OTHER_KEYS: Phrase = phrase(
    "# A problem may also have:\n\
     #   checker: data/coin/chk.cpp\n\
     #   checker_type: lemon          # or testlib, hustoj, syzoj, qduoj, kattis\n\
     #   tolerance: 1e-6\n\
     #   flags: -std=c++17\n\
     #   skip: true\n\
     #   subtasks:                    # each scores only if all its cases pass\n\
     #     - {score: 30, cases: [1, 2, 3]}\n\
     #     - {score: 70, cases: [4, 5, 6]}\n\n\
     corrections:                     # marks that you set yourself",
    "# 每道题还可以写（和上面的 score 对齐）：\n\
     #   checker: data/coin/chk.cpp   # 校验器\n\
     #   checker_type: lemon          # 校验器的写法，也可以是 testlib、hustoj、syzoj、qduoj、kattis\n\
     #   tolerance: 1e-6              # 实数允许的误差\n\
     #   flags: -std=c++17            # C++ 的编译选项\n\
     #   skip: true                   # 不评这道题\n\
     #   subtasks:                    # 子任务，里面的测试点全对才得分\n\
     #     - {score: 30, cases: [1, 2, 3]}\n\
     #     - {score: 70, cases: [4, 5, 6]}\n\n\
     corrections:                     # 手工更正的成绩，重评后仍然有效",
);

/// Gives a note for each file. One that exists is left as it is.
pub fn write(results: &Results, links: &[SettingsLink]) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    for path in links.iter().map(|link| &link.file).unique() {
        let shown = path.display();
        let own = zip(&results.problems, links).filter(|(_, link)| link.file == *path);
        // One within a zip has no folder on the disk.
        if path.symlink_metadata().is_ok() || path.ancestors().any(|above| above.is_file()) {
            notes.push(say!(
                "{shown} holds the settings, and was left as it is",
                "设置在 {shown} 里，没有改动它。"
            ));
            continue;
        }
        let text = text(&own.collect_vec());
        // So that any Notepad shows it rightly.
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        files::replace(path, text.as_bytes())?;
        notes.push(say!(
            "wrote {shown}; change it, and mark without --plan",
            "已生成 {shown}。可以用记事本修改它，然后去掉 --plan 评分。"
        ));
    }
    Ok(notes)
}

fn quoted(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "/._".contains(c);
    match text.chars().all(is_plain) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', "''")),
    }
}

fn text(problems: &[(&Column, &SettingsLink)]) -> String {
    let plans = problems.iter().flat_map(|(column, _)| &column.plan);
    let judge = plans.map(|plan| plan.judges[0].as_str()).all_equal_value();
    let rules = match JUDGES.iter().find(|own| judge == Ok(own.name)) {
        Some(judge) => format!("rules: {}", judge.key),
        None => "# rules: noip".to_owned(),
    };
    let meaning = phrase(
        "noip, luogu, hydro, pta or vijos",
        "评测规则：noip、luogu、hydro、pta 或 vijos",
    );
    let example = say!(
        "  # - {{pupil: li, problem: coin, mark: 60, reason: case 3 was wrong}}",
        "  # - {{pupil: 李四, problem: coin, mark: 60, reason: 第 3 组数据有误}}"
    );
    let zips = zips_line(problems.iter().flat_map(|(_, link)| &link.zip));
    let problems = problems
        .iter()
        .unique_by(|(_, link)| &link.name)
        .map(|(column, link)| problem(column, link))
        .join("");
    format!(
        "{START}\nversion: 1\n{zips}{rules:32} # {meaning}\n\nproblems:\n{problems}\n{OTHER_KEYS}\n{example}\n"
    )
}

/// Empty for a contest that is a folder.
fn zips_line<'a>(zips: impl Iterator<Item = &'a String>) -> String {
    let names = zips.unique().map(|zip| quoted(zip)).join(", ");
    if names.is_empty() {
        return names;
    }
    let meaning = phrase(
        "the zips that these settings are for",
        "这些设置用于哪些压缩包",
    );
    format!("{:32} # {meaning}\n", format!("zips: [{names}]"))
}

fn problem(column: &Column, link: &SettingsLink) -> String {
    let mut text = format!("  {}:\n", quoted(&link.name));
    let mut add =
        |setting: String, meaning: String| text += &format!("    {setting:28} # {meaning}\n");
    if let Some(data) = &link.data {
        let meaning = say!("the folder of its cases", "测试点所在的文件夹");
        add(format!("data: {}", quoted(data)), meaning);
    }
    let Some(Plan { setting, files, .. }) = &column.plan else {
        return text;
    };
    // Limits that differ by case stay the package's.
    if setting.time.least == setting.time.most {
        let meaning = say!("for each case", "每个测试点的时间限制");
        add(format!("time: {}s", setting.time.most), meaning);
    }
    if setting.memory.least == setting.memory.most {
        let meaning = say!("in MB", "内存限制，m 表示 MB");
        add(format!("memory: {}m", setting.memory.most), meaning);
    }
    add(
        format!("score: {}", column.full.0),
        say!("the full score", "满分"),
    );
    let meaning = say!(
        "false is the streams",
        "true 是用 freopen 读写文件，false 是键盘和屏幕"
    );
    add(format!("files: {}", files.is_some()), meaning);
    if let CheckedBy::Checker {
        convention,
        is_packaged: true,
        ..
    } = &setting.check
    {
        let meaning = say!("how its checker is called", "校验器的写法");
        add(format!("checker_type: {convention}"), meaning);
    }
    text
}
