//! Turns Ctrl-C and its kin into an error, so that cleaning up still happens.

use crate::base::words::{Phrase, phrase};
use anyhow::{Result, anyhow};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

pub const MESSAGE: Phrase = phrase("interrupted", "已中断");

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn catch(signals: Vec<i32>) -> Result<()> {
    for signal in signals {
        signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))?;
    }
    Ok(())
}

pub fn flag() -> &'static AtomicBool {
    &INTERRUPTED
}

/// Interrupts this process from within.
pub fn raise() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

pub fn has_come() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub fn check() -> Result<()> {
    if has_come() {
        Err(anyhow!(MESSAGE.text()))
    } else {
        Ok(())
    }
}
