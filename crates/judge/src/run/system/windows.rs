//! Windows: what it takes to give the verdict of a judge that runs Linux.

use crate::base::words::phrase;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The names to try for Python, in order. `python3` is often only a link to the Store.
pub const PYTHONS: &[&str] = &["python", "py", "python3"];

/// How a command crashed, in words.
pub fn describe_crash(raw_status: i32, _stack: u64) -> String {
    let meaning = match raw_status.cast_unsigned() {
        0xc000_0005 => phrase("a bad memory access", "访问了不该访问的内存"),
        0xc000_001d | 0xc000_0096 => phrase(
            "an illegal instruction, as after a missing return",
            "执行了非法指令，函数漏写 return 时就会这样",
        ),
        0xc000_007b | 0xc000_0135 | 0xc000_0139 => phrase(
            "a DLL that it needs is missing or unfit",
            "需要的 DLL 找不到，或者版本不对",
        ),
        0xc000_0094 | 0xc000_0095 => super::BAD_DIVISION,
        0xc000_00fd => phrase("a full stack", "栈溢出"),
        0xc000_0374 => phrase(
            "a damaged heap, as after a write outside a block",
            "内存被破坏了，越界写入时就会这样",
        ),
        0xc000_0409 | 0x4000_0015 => super::ABORTED,
        _ => phrase("a crash", "原因不明"),
    };
    say!(
        "exit code {raw_status:#x}: {meaning}",
        "程序崩溃了（{raw_status:#x}）：{meaning}"
    )
}

pub fn is_executable(path: &Path) -> bool {
    crate::base::files::has_extension(path, &["exe", "bat", "cmd"])
}

/// Windows takes no notice of a folder's being read-only.
pub fn set_read_only(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// An executable that gets a stack of so many bytes. Windows takes the size from the file's header,
/// so this is an edited copy in `folder`.
pub fn with_stack(executable: &Path, folder: &Path, bytes: u64) -> io::Result<PathBuf> {
    let mut image = fs::read(executable)?;
    let Some(field) = stack_field(&mut image) else {
        return Ok(executable.to_owned());
    };
    field.copy_from_slice(&u32::try_from(bytes).unwrap_or(u32::MAX).to_le_bytes());
    let copy = folder.join("solution.exe");
    fs::write(&copy, image)?;
    Ok(copy)
}

/// The low half of `SizeOfStackReserve`, which has the same place in 32-bit and 64-bit files.
fn stack_field(image: &mut [u8]) -> Option<&mut [u8]> {
    const HEADER_POINTER: usize = 0x3c;
    const STACK_OFFSET: usize = 96;
    let pointer = image.get(HEADER_POINTER..)?.first_chunk()?;
    let header = image.get_mut(u32::from_le_bytes(*pointer) as usize..)?;
    if !header.starts_with(b"PE\0\0") {
        return None;
    }
    header.get_mut(STACK_OFFSET..STACK_OFFSET + 4)
}

/// What a runtime that writes in text mode would have written on Linux.
pub fn as_on_linux(output: Vec<u8>) -> Vec<u8> {
    let is_added = |index: usize| output[index..].starts_with(b"\r\n");
    (0..output.len())
        .filter(|&index| !is_added(index))
        .map(|index| output[index])
        .collect()
}
