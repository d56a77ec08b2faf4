//! `scripts/data`: checks test data, and makes it.

use super::options::{judge_parser, problem_help, seed_help};
use super::terminal::print;
use super::{Status, named};
use crate::base::interrupt;
use crate::base::text::escaped;
use crate::base::words::plural;
use crate::data::archive;
use crate::data::left_out;
use crate::grids::check;
use crate::grids::problems::GridProblem;
use crate::judges::Judge;
use crate::output::cases;
use crate::packages::Data;
use crate::plan::{Choices, hosts};
use crate::report;
use crate::report::invocation::usage;
use anyhow::Result;
use std::path::PathBuf;

/// One mistake can make every line of a file wrong.
const FAULTS_SHOWN: usize = 20;

#[derive(clap::Subcommand)]
pub enum Options {
    #[command(about = say!("Check that every input is legal by the statement, and every answer right", "检查每个输入是否符合题面、每个答案是否正确"))]
    #[command(override_usage = usage("data", "check PROGRAM [DATA]"))]
    Check {
        #[arg(help = problem_help())]
        program: String,
        #[arg(help = say!("A folder, a zip or an input file [default: our cases]", "文件夹、zip 或单个输入文件（默认是自带的数据）"))]
        data: Option<PathBuf>,
    },
    #[command(about = say!("Write 1.in, 1.ans and so on, from small to largest", "从小到大生成 1.in、1.ans 等测试点"))]
    #[command(override_usage = usage("data", "make PROGRAM --out DIR [OPTIONS]"))]
    Make(Make),
}

#[derive(clap::Args)]
pub struct Make {
    #[arg(help = problem_help())]
    program: String,
    #[arg(help = say!("The folder to write them in, or NAME.zip for a judge's uploader", "存到哪个文件夹；写成 名字.zip 就生成可以上传的压缩包"))]
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(help = say!("The judge that a zip is laid out for: luogu, hydro, noip, pta or vijos [default: the problem's first]", "压缩包用于 luogu、hydro、noip、pta 还是 vijos（默认是这道题的第一个）"))]
    #[arg(long, value_parser = judge_parser())]
    judge: Option<&'static Judge>,
    #[arg(help = say!("How many cases, up to 10000 [default: 10]", "测试点的个数，最多 10000（默认 10）"))]
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: u16,
    #[arg(help = seed_help())]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(options: Options) -> Result<Status> {
    match options {
        Options::Check { program, data } => {
            let problem = named::one_of_ours(&program)?;
            let named = named::by_name(problem.name)?;
            let choices = Choices {
                data,
                ..Choices::default()
            };
            check(problem, &named.data(&choices, &named.search(&choices))?)
        }
        Options::Make(options) => make(&options).map(|()| Status::Passed),
    }
}

fn check(problem: &GridProblem, data: &Data) -> Result<Status> {
    let set = &data.cases()?;
    let mut faulty = 0;
    let mut strictness = None;
    for (case, paths) in set.cases().zip(set.paths()) {
        interrupt::check()?;
        let case = case?;
        let faults = check::faults(problem, &case, &paths);
        if faults.is_empty() && strictness.is_none() {
            strictness = check::strictness(problem, &case, &paths);
        }
        for fault in faults.iter().take(FAULTS_SHOWN) {
            print(&(escaped(fault) + "\n"))?;
        }
        if faults.len() > FAULTS_SHOWN {
            let more = faults.len() - FAULTS_SHOWN;
            print(&say!(
                "... and {more} more in that file\n",
                "……这个文件里还有 {more} 处\n"
            ))?;
        }
        faulty += usize::from(!faults.is_empty());
    }
    let result = match faulty {
        0 => "all legal and right".to_owned(),
        _ => format!("{faulty} at fault"),
    };
    let cases = counted(set.names().len());
    let left_out = left_out::sentences(&data.left_out);
    let notes = report::notes(itertools::chain!(left_out, set.notes(), strictness));
    print(&format!("{notes}{}: {cases}, {result}\n", problem.name))?;
    Ok(Status::passed_if(faulty == 0))
}

fn make(options: &Make) -> Result<()> {
    let Make { out, judge, .. } = options;
    let problem = named::one_of_ours(&options.program)?;
    let count = usize::from(options.count);
    let seed = options.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let is_zip = archive::is_named_zip(out);
    require!(
        is_zip || judge.is_none(),
        "--judge lays out a zip, so --out must end in .zip",
        "--judge 用来决定压缩包的格式，所以 --out 必须以 .zip 结尾"
    );
    let judge = hosts(problem, *judge)?[0];
    cases::make(problem, judge, out, count, seed)?;
    let site = judge.title();
    let note = is_zip.then(|| say!("laid out for {site}", "压缩包是按{site}的格式生成的。"));
    let name = problem.name;
    let cases = counted(count);
    let out = out.display();
    print(&format!(
        "{}{name}: wrote {cases} in {out} with seed {seed}\n",
        report::notes(note)
    ))
}

/// For a summary line, which is the same in both languages.
fn counted(cases: usize) -> String {
    format!("{cases} case{}", plural(cases))
}
