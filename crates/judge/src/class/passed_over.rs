//! Accounts for the sources that no mark mentions.

use super::{Class, File, HandIn, Student, Wanted};
use crate::words::all_of;
use itertools::Itertools;

impl Student {
    fn unmentioned(&self, problems: &[&Wanted]) -> impl Iterator<Item = &File> {
        let hand_ins = problems
            .iter()
            .map(|wanted| self.hand_in(wanted))
            .collect_vec();
        self.sources.iter().filter(move |file| {
            !hand_ins.iter().any(|hand_in| match hand_in {
                HandIn::Source(marked) => marked.path == file.path || file.is_copy_of(marked),
                HandIn::Misplaced(found) => found.path == file.path,
                HandIn::Nothing(found) => found.contains(&file.place()),
                HandIn::Several(tied) => tied.iter().any(|tied| tied.path == file.path),
                HandIn::Unclear(_) => self.doubt.is_some(),
            })
        })
    }
}

impl Class {
    /// A note for each source that could have been marked, and one for all those of other problems.
    pub fn passed_over(&self, problems: &[&Wanted]) -> Vec<String> {
        let (mut notes, mut foreign) = (Vec::new(), Vec::new());
        for student in &self.students {
            for file in student.unmentioned(problems) {
                let path = &file.path;
                match problems
                    .iter()
                    .find(|wanted| student.fitness(file, wanted).is_some())
                    .map(|wanted| student.hand_in(wanted))
                {
                    Some(
                        HandIn::Source(File { path: other, .. })
                        | HandIn::Misplaced(File { path: other, .. }),
                    ) => notes.push(say!(
                        "passed over {path}, since {other} is better named or placed",
                        "没有评测 {path}，因为 {other} 的名字和位置更符合要求。"
                    )),
                    Some(_) => notes.push(say!(
                        "passed over {path}, since other sources are better named",
                        "没有评测 {path}，因为别的代码的名字更符合要求。"
                    )),
                    None => foreign.push((file.name(), path)),
                }
            }
        }
        let by_name = foreign.into_iter().into_group_map().into_iter().sorted();
        let files = all_of(by_name.map(|(name, paths)| match paths.len() {
            1 => paths[0].clone(),
            count => say!("{name} ({count} files)", "{name}（{count} 份）"),
        }));
        notes.extend((!files.is_empty()).then(|| {
            say!(
                "passed over what is called after no problem that is being marked: {files}",
                "这些代码从名字看不属于正在评的题目，没有评测：{files}。"
            )
        }));
        notes
    }
}
