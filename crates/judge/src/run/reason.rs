//! Why a run's output was not even compared.

use super::system;
use crate::base::units::MIB;
use sandbox::{End, MOST_PROCESSES};
use std::fmt;
use std::time::Duration;

/// A limit is in bytes.
#[derive(Clone)]
pub enum Reason {
    Output(u64),
    Memory(u64),
    /// The limit, on a judge that counts all that is declared or asked for.
    Declared(u64),
    Cpu(Duration),
    Clock(Duration),
    /// It ended by itself, with this status.
    Exit(i32),
    /// With the system's raw status, and the stack that it should have had.
    Crash {
        status: i32,
        stack: u64,
    },
    NoOutputFile(String),
    TooManyProcesses,
    SupervisorEnded,
}

impl Reason {
    /// For an end that no ordinary program comes to.
    pub fn of_unruly(end: End) -> Option<Self> {
        match end {
            End::TooManyProcesses => Some(Self::TooManyProcesses),
            End::SupervisorEnded => Some(Self::SupervisorEnded),
            _ => None,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Output(bytes) => {
                let mib = bytes / MIB;
                say!("over {mib} MiB of output", "输出超过了 {mib} MiB")
            }
            Self::Memory(bytes) => {
                let mib = bytes / MIB;
                say!("over {mib} MiB of memory", "内存超过了 {mib} MiB 的限制")
            }
            Self::Declared(bytes) => {
                let mib = bytes / MIB;
                say!(
                    "it declares or asks for over {mib} MiB, which this judge counts even if it is never used; make the arrays smaller",
                    "定义或申请的内存超过了 {mib} MiB。评测时不管用没用到都算，要把数组开小一些"
                )
            }
            Self::Cpu(time) => say!(
                "over {time:?} of CPU time",
                "运行时间超过了 {time:?} 的限制"
            ),
            Self::Clock(time) => say!(
                "still running after {time:?}",
                "过了 {time:?} 程序还没有结束"
            ),
            // Nothing tells the two apart.
            Self::Exit(3) if cfg!(windows) => say!(
                "exit status: 3, which is also what abort() gives",
                "程序的返回值是 3（异常中止时也是这个值），正常结束应该是 0"
            ),
            Self::Exit(status) => say!(
                "exit status: {status}",
                "程序的返回值是 {status}，正常结束应该是 0"
            ),
            Self::Crash { status, stack } => system::describe_crash(*status, *stack),
            Self::TooManyProcesses => say!("over {MOST_PROCESSES} processes at one time", "同时存在的进程超过了 {MOST_PROCESSES} 个"),
            Self::SupervisorEnded => say!("the process that watched it was ended", "监视程序运行的进程被结束了"),
            Self::NoOutputFile(name) => {
                say!("{name} was not written", "程序没有生成输出文件 {name}")
            }
        })
    }
}
