//! Whether somebody else's program may be run on this computer.

use super::terminal::ask;
use crate::run::confine::{self, Gap};
use anyhow::{Result, bail};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

/// Goes on if it will be confined, or if the user agrees that it is not.
pub fn ensure() -> Result<()> {
    static HAS_AGREED: AtomicBool = AtomicBool::new(false);
    match confine::gap()? {
        None | Some(Gap::Unwanted) => {}
        Some(_) if HAS_AGREED.load(Ordering::Relaxed) => {}
        Some(gap) => {
            agree_to(gap)?;
            HAS_AGREED.store(true, Ordering::Relaxed);
        }
    }
    Ok(())
}

/// The same, for the disks of these files and folders too. Gives whether they are all guarded.
pub fn ensure_at(paths: &[PathBuf]) -> Result<bool> {
    ensure()?;
    match confine::gap_at(paths)? {
        Some(gap) => agree_to(&gap).map(|()| false),
        None => Ok(confine::gap()?.is_none()),
    }
}

fn agree_to(gap: &Gap) -> Result<()> {
    let risk = say!(
        "Without it, somebody else's program could read the answers, and change or delete your files",
        "不隔离的话，别人的程序可以偷看答案，也可以修改、删除你的文件"
    );
    match ask(&say!(
        "{gap}\n{risk}. Run it all the same? [y/N] ",
        "{gap}\n{risk}。仍然要运行吗？运行请输入 y："
    )) {
        Some(answer) if ["y", "yes", "ｙ", "是"].contains(&answer.to_lowercase().as_str()) => {
            Ok(())
        }
        Some(_) => bail!(say!("nothing was run", "没有运行任何程序")),
        None => bail!(say!(
            "{gap}\n{risk}, so nothing was run; --unconfined runs it all the same",
            "{gap}\n{risk}，所以没有运行任何程序。确实要运行的话，请加上 --unconfined"
        )),
    }
}
