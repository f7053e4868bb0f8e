//! A message names the next move in the terms of the front door that this process is.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_WINDOW: AtomicBool = AtomicBool::new(false);

/// For the process that shows the window.
pub fn advise_for_window() {
    IS_WINDOW.store(true, Ordering::Relaxed);
}

/// `in_window` names settings and buttons, and never a flag, a command or a variable.
pub fn advice<'a>(in_window: &'a str, on_command_line: &'a str) -> String {
    if IS_WINDOW.load(Ordering::Relaxed) { in_window } else { on_command_line }.to_owned()
}
