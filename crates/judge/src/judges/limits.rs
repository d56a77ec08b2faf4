//! The time and the memory that a case gets.

use crate::base::units::MIB;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
}

impl Limits {
    /// Where nothing gives any.
    pub const USUAL: Self = Self {
        time: Duration::from_secs(1),
        memory: 256 * MIB,
    };
}

/// The limits that something sets, if it does.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct StatedLimits {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
}

impl StatedLimits {
    pub fn or(self, other: Self) -> Self {
        Self {
            time: self.time.or(other.time),
            memory: self.memory.or(other.memory),
        }
    }
}
