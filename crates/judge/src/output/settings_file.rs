//! `scripts/grade --plan`: a `contest.yaml` for the teacher to change.

use crate::base::files;
use crate::plan::Plan;
use crate::plan::contest_file::template;
use anyhow::Result;

/// Gives a note for each file. One that exists is left as it is.
pub fn write(plan: &Plan) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    for (path, text) in template::files(plan) {
        let shown = path.display();
        let is_in_zip = path.ancestors().any(|above| above.is_file());
        if path.symlink_metadata().is_ok() || is_in_zip {
            notes.push(say!(
                "{shown} holds the settings, and was left as it is",
                "设置在 {shown} 里，没有改动它。"
            ));
            continue;
        }
        // So that any Notepad shows it rightly.
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        files::replace(&path, text.as_bytes())?;
        notes.push(say!(
            "wrote {shown}; change it, and mark without --plan",
            "已生成 {shown}。可以用记事本修改它，然后去掉 --plan 评分。"
        ));
    }
    Ok(notes)
}
