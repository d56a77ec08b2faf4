//! What `grade --plan` writes. Every value is a comment, so the file changes nothing until it is edited.

use super::CONTEST_FILE;
use crate::base::text::escaped;
use crate::base::words::{Phrase, phrase};
use crate::judges::JUDGES;
use crate::plan::resolve::{CheckerSource, Decider, Origin, Settings};
use crate::plan::{Plan, PlannedProblem, SettingsLink};
use crate::problem::Problem;
use crate::problem::description::{CheckedBy, as_typed};
use crate::problem::scoring::{Need, Rule, Scoring, Subtask};
use itertools::Itertools;
use std::path::PathBuf;

const START: Phrase = phrase(
    "# The settings of this contest, as they are now. To change one, take away the # before it, and edit it.\n\
     # Indent with blanks, and put a blank after each colon.",
    "# 下面是这场比赛现在的设置。要改哪一项，就去掉它前面的 #，再改后面的值。\n\
     # 缩进要用空格，冒号要用半角的，后面跟一个空格。改完保存，再评一次即可。",
);

const OTHER_KEYS: Phrase = phrase(
    "# A problem may also have:\n\
     #   checker: data/coin/chk.cpp\n\
     #   checker_type: lemon          # or testlib, hustoj, syzoj, qduoj, kattis, cena\n\
     #   tolerance: 1e-6\n\
     #   flags: -std=c++17\n\
     #   without: [4]                 # cases, or a folder of them, that do not count\n\
     #   skip: true\n\
     #   subtasks:                    # each scores only if all its cases pass\n\
     #     - {score: 30, cases: [1-3]}\n\
     #     - {score: 70, cases: [4, 5, 6]}\n\n\
     corrections:                     # marks that you set yourself\n  \
     #- {pupil: li, problem: coin, mark: 60, reason: case 3 was wrong}",
    "# 每道题还可以写（和上面的 score 对齐）：\n\
     #   checker: data/coin/chk.cpp   # 校验器\n\
     #   checker_type: lemon          # 校验器的写法，也可以是 testlib、hustoj、syzoj、qduoj、kattis、cena\n\
     #   tolerance: 1e-6              # 实数允许的误差\n\
     #   flags: -std=c++17            # C++ 的编译选项\n\
     #   without: [4]                 # 作废的测试点，也可以写文件夹\n\
     #   skip: true                   # 不评这道题\n\
     #   subtasks:                    # 子任务，里面的测试点全对才得分\n\
     #     - {score: 30, cases: [1-3]}\n\
     #     - {score: 70, cases: [4, 5, 6]}\n\n\
     corrections:                     # 手工更正的成绩，重评后仍然有效\n  \
     #- {pupil: 李四, problem: coin, mark: 60, reason: 第 3 组数据有误}",
);

/// One line, as it would be typed.
struct Line {
    setting: String,
    meaning: Phrase,
    origin: Origin,
}

/// The path of each file that holds the plan's settings, or would, and a text for it.
pub fn files(plan: &Plan) -> Vec<(PathBuf, String)> {
    let linked = plan
        .problems
        .iter()
        .filter_map(|problem| Some((problem, problem.link.as_ref()?)));
    let paths = linked.clone().map(|(_, link)| &link.file).unique();
    let with_text = |path: &PathBuf| {
        let problems = linked.clone().filter(|(_, link)| link.file == *path);
        (path.clone(), text(&problems.collect_vec()))
    };
    paths.map(with_text).collect()
}

fn text(problems: &[(&PlannedProblem, &SettingsLink)]) -> String {
    let mut text = format!("{START}\nversion: 1\n");
    let zips = problems.iter().flat_map(|(_, link)| &link.zip);
    let zips = zips.unique().map(|zip| quoted(zip)).join(", ");
    if !zips.is_empty() {
        let meaning = phrase(
            "the zips that these settings are for",
            "这些设置用于哪些压缩包",
        );
        text += &format!("{:32} # {meaning}\n", format!("zips: [{zips}]"));
    }
    text += &rules(problems).as_comment(0);
    text += "\nproblems:\n";
    for (problem, link) in problems {
        text += &format!("  {}:\n", quoted(&link.key));
        text.extend(lines(problem, link).iter().map(|line| line.as_comment(4)));
    }
    format!("{text}\n{OTHER_KEYS}\n")
}

impl Line {
    fn new(setting: String, meaning: Phrase, origin: Origin) -> Self {
        Self {
            setting,
            meaning,
            origin,
        }
    }

    fn as_comment(&self, indent: usize) -> String {
        let meaning = self.meaning;
        let origin = match self.origin {
            Origin::Option => say!("from an option", "来自命令行"),
            Origin::ContestFile => say!(
                "from the data's {CONTEST_FILE}",
                "来自数据的 {CONTEST_FILE}"
            ),
            Origin::Package => say!("from the data", "来自数据"),
            Origin::Default => say!("the default", "默认值"),
        };
        let setting = format!("{:indent$}#{}", "", self.setting);
        say!(
            "{setting:32} # {meaning} ({origin})\n",
            "{setting:32} # {meaning}（{origin}）\n"
        )
    }
}

fn quoted(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "/._".contains(character);
    if text.chars().all(is_plain) && text != "null" {
        return text.to_owned();
    }
    format!("'{}'", escaped(text).replace('\'', "''"))
}

fn rules(problems: &[(&PlannedProblem, &SettingsLink)]) -> Line {
    let given = problems
        .iter()
        .filter_map(|(problem, _)| Some(problem.settings.as_ref()?.rules));
    let shared = given.map(|rules| (rules.value.map(|judge| judge.key), rules.origin));
    let meaning = phrase(
        "noip, luogu, hydro, pta or vijos",
        "评测规则：noip、luogu、hydro、pta 或 vijos",
    );
    match shared.dedup().exactly_one() {
        Ok((Some(key), origin)) if JUDGES.iter().any(|judge| judge.key == key) => {
            Line::new(format!("rules: {key}"), meaning, origin)
        }
        _ => {
            let meaning = phrase(
                "noip, luogu, hydro, pta or vijos would replace each problem's own",
                "写上 noip、luogu、hydro、pta 或 vijos，就不再用各题自己的规则",
            );
            Line::new("rules:".to_owned(), meaning, Origin::Package)
        }
    }
}

fn lines(planned: &PlannedProblem, link: &SettingsLink) -> Vec<Line> {
    let mut lines = Vec::new();
    if let Some(data) = &link.data {
        let meaning = phrase("the folder of its cases", "测试点所在的文件夹");
        lines.push(Line::new(
            format!("data: {}", quoted(data)),
            meaning,
            Origin::Default,
        ));
    }
    if let (Some(settings), Ok(ready)) = (&planned.settings, &planned.column.ready) {
        lines.extend(limits(&ready.problem, settings));
        lines.extend(ways(&ready.problem, settings));
        lines.extend(check(&ready.problem, settings, link));
        lines.extend(scores(&ready.problem, settings));
    }
    lines
}

/// Those that differ by case have no one value.
fn limits(problem: &Problem, settings: &Settings) -> Vec<Line> {
    let (_, first) = settings.cases[0];
    let mut lines = Vec::new();
    let time = &problem.description.time;
    if time.least == time.most {
        let meaning = phrase("for each case", "每个测试点的时间限制");
        lines.push(Line::new(
            format!("time: {}s", time.most),
            meaning,
            first.time.origin,
        ));
    }
    let memory = &problem.description.memory;
    if memory.least == memory.most {
        let meaning = phrase("in MB", "内存限制，m 表示 MB");
        lines.push(Line::new(
            format!("memory: {}m", memory.most),
            meaning,
            first.memory.origin,
        ));
    }
    lines
}

fn ways(problem: &Problem, settings: &Settings) -> Vec<Line> {
    let files = problem.files_on(problem.judges[0]);
    let meaning = phrase(
        "false is the streams",
        "true 是用 freopen 读写文件，false 是键盘和屏幕",
    );
    let origin = match settings.uses_files.value {
        Some(_) => settings.uses_files.origin,
        None => settings.rules.origin,
    };
    let mut lines = vec![Line::new(
        format!("files: {}", files.is_some()),
        meaning,
        origin,
    )];
    if let Some((input, output)) = files
        && let Some(stem) = input.strip_suffix(".in")
        && output.strip_suffix(".out") == Some(stem)
    {
        let meaning = phrase(
            "the stem of the .in and the .out",
            "输入输出文件的名字，不带 .in 和 .out",
        );
        lines.push(Line::new(
            format!("filename: {}", quoted(stem)),
            meaning,
            settings.files.origin,
        ));
    }
    if let Some(flags) = &settings.flags.value {
        let meaning = phrase(
            "for C++, after the rules' own",
            "C++ 的编译选项，加在规则自带的后面",
        );
        lines.push(Line::new(
            format!("flags: {}", quoted(flags)),
            meaning,
            settings.flags.origin,
        ));
    }
    lines
}

fn check(problem: &Problem, settings: &Settings, link: &SettingsLink) -> Vec<Line> {
    let origin = settings.check.origin;
    let mut lines = Vec::new();
    if let Some(Decider::Program(CheckerSource::InStore { store, file, .. })) =
        &settings.check.value
        && let Some(root) = &link.root
        && let Some(path) = store.name_of(*file).strip_prefix(root)
        && !store.is_mounted(*file)
    {
        let meaning = phrase("it tells whether an output is right", "校验器");
        lines.push(Line::new(
            format!("checker: {}", quoted(path)),
            meaning,
            origin,
        ));
    }
    match &problem.description.check {
        CheckedBy::Checker { convention, .. } => {
            let meaning = phrase("how its checker is called", "校验器的写法");
            let origin = origin.min(settings.checker_type.origin);
            lines.push(Line::new(
                format!("checker_type: {convention}"),
                meaning,
                origin,
            ));
        }
        CheckedBy::Tolerance(error) => {
            let meaning = phrase("for real numbers", "实数允许的误差");
            lines.push(Line::new(
                format!("tolerance: {}", as_typed(*error)),
                meaning,
                origin,
            ));
        }
        CheckedBy::Text | CheckedBy::Words => {}
    }
    lines
}

fn scores(problem: &Problem, settings: &Settings) -> Vec<Line> {
    let score = problem.score([]);
    let origin = match problem.scoring {
        Scoring::Subtasks(_) => settings.score.origin.min(settings.scoring.origin),
        _ => settings.score.origin,
    };
    let meaning = phrase("the full score", "满分");
    let mut lines = vec![Line::new(format!("score: {}", score.full), meaning, origin)];
    if let Scoring::Subtasks(subtasks) = &problem.scoring
        && !score.subtasks.is_empty()
    {
        let rows = subtasks
            .iter()
            .map(|subtask| subtask_row(subtask, subtasks, problem));
        if let Some(rows) = rows.collect::<Option<Vec<String>>>() {
            let setting = format!("subtasks: [{}]", rows.join(", "));
            let meaning = phrase("how the cases add up", "子任务");
            lines.push(Line::new(setting, meaning, settings.scoring.origin));
        }
    }
    lines
}

/// `None` where the file has no way to say the same.
fn subtask_row(subtask: &Subtask, all: &[Subtask], problem: &Problem) -> Option<String> {
    let worths = subtask.cases.iter().map(|&(_, worth)| worth);
    let worth = worths.dedup().exactly_one().ok()?;
    let (score, rule) = match subtask.rule {
        Rule::Min => (worth, ""),
        Rule::Max => (worth, ", type: max"),
        Rule::Extra => return None,
        Rule::Sum => (worth * subtask.cases.len() as f64, ", type: sum"),
    };
    let need = |need: &Need| match *need {
        Need::AllOf(other) => Some(quoted(&all[other].name)),
        Need::CappedBy(_) => None,
    };
    let needs: Vec<String> = subtask.needs.iter().map(need).collect::<Option<_>>()?;
    let needs = if needs.is_empty() {
        String::new()
    } else {
        format!(", if: [{}]", needs.join(", "))
    };
    let pairs = problem.cases.pairs();
    let cases = subtask
        .cases
        .iter()
        .map(|&(case, _)| quoted(&pairs[case].name))
        .join(", ");
    let id = quoted(&subtask.name);
    Some(format!(
        "{{id: {id}, score: {score}{rule}{needs}, cases: [{cases}]}}"
    ))
}
