//! The binary form of a `.cdf`, which is Qt's `QDataStream` within zlib.

use super::{Task, TestCase};
use crate::packages::directory::{LARGEST_CONTEST, ensure_within};
use anyhow::{Context, Result, anyhow};
use encoding_rs::UTF_16BE;
use flate2::read::ZlibDecoder;
use std::io::Read;

pub const MAGIC: &[u8] = b"\x20\x11\x11\x27";
/// The magic, a checksum and the packed length. zlib has a checksum of its own.
const HEAD: usize = 10;
const MOST_VALUES: usize = 100_000;

struct Stream<'a> {
    rest: &'a [u8],
    values: usize,
}

fn damaged() -> anyhow::Error {
    anyhow!(say!(
        "it is cut off or damaged; take a fresh copy from the computer that Lemon ran on",
        "这个文件不完整或已损坏。请从运行 Lemon 的电脑上重新拷贝一份"
    ))
}

/// The contestants follow these, and are not read.
pub fn tasks(bytes: &[u8]) -> Result<Vec<Task>> {
    let mut packed = Stream {
        rest: bytes.get(HEAD..).ok_or_else(damaged)?,
        values: 0,
    };
    let size = u64::from(packed.number()?);
    ensure_within(size, LARGEST_CONTEST)?;
    let mut unpacked = Vec::new();
    let read = ZlibDecoder::new(packed.rest)
        .take(size + 1)
        .read_to_end(&mut unpacked);
    read.ok()
        .filter(|&length| length as u64 == size)
        .with_context(damaged)?;
    let mut stream = Stream {
        rest: &unpacked,
        values: 0,
    };
    let _title = stream.text()?;
    stream.list(Stream::task)
}

impl Stream<'_> {
    fn take(&mut self, length: usize) -> Result<&[u8]> {
        self.values += 1;
        require!(
            self.values <= MOST_VALUES,
            "it has over {MOST_VALUES} values",
            "它的内容超过了 {MOST_VALUES} 项"
        );
        self.rest.split_off(..length).ok_or_else(damaged)
    }

    fn flag(&mut self) -> Result<bool> {
        Ok(self.take(1)? != [0])
    }

    fn number(&mut self) -> Result<u32> {
        Ok(u32::from_be_bytes(self.take(4)?.try_into()?))
    }

    fn text(&mut self) -> Result<String> {
        let bytes = match self.number()? {
            u32::MAX => &[],
            length => self.take(length as usize)?,
        };
        Ok(UTF_16BE.decode_without_bom_handling(bytes).0.into_owned())
    }

    fn two_texts(&mut self) -> Result<(String, String)> {
        Ok((self.text()?, self.text()?))
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    fn task(&mut self) -> Result<Task> {
        let mut task = Task {
            problem_title: self.text()?,
            source_file_name: self.text()?,
            input_file_name: self.text()?,
            output_file_name: self.text()?,
            standard_input_check: self.flag()?,
            standard_output_check: self.flag()?,
            ..Task::default()
        };
        let kind = self.number()?;
        task.task_type = kind & 0xff;
        task.sub_folder_check = kind >> 8 != 0;
        task.comparison_mode = Some(self.number()?);
        task.diff_arguments = Some(self.text()?);
        task.real_precision = Some(self.number()?);
        task.special_judge = self.text()?;
        self.pass_interaction(task.task_type)?;
        task.compiler_configuration = self.list(Self::two_texts)?.into_iter().collect();
        let _answer_extension = self.text()?;
        task.test_cases = self.list(Self::test_case)?;
        Ok(task)
    }

    /// Such a task is refused, and the others are still read.
    fn pass_interaction(&mut self, task_type: u32) -> Result<()> {
        match task_type {
            2 => (0..3).try_for_each(|_| self.text().map(drop)),
            3 | 4 => (0..2).try_for_each(|_| self.list(Self::two_texts).map(drop)),
            _ => Ok(()),
        }
    }

    fn test_case(&mut self) -> Result<TestCase> {
        Ok(TestCase {
            full_score: self.number()?.into(),
            time_limit: self.number()?.into(),
            memory_limit: self.number()?.into(),
            input_files: self.list(Self::text)?,
            output_files: self.list(Self::text)?,
        })
    }
}
