//! What differs between Linux, macOS and Windows, behind one face: processes, shells, local sockets, the terminal and
//! the disk. `unix` and `windows` have the same modules with the same items. It knows nothing of runs or browsers.

mod disk;
mod names;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use disk::{new_private_folder, persist, private_file, private_folder, real_path};
pub use names::{is_nameable, safe_name, split_ending};
#[cfg(unix)]
pub use unix::{console, local, process, shell};
#[cfg(windows)]
pub use windows::{console, local, process, shell};

/// Errand's name among the system's programs. It is also in `tauri.conf.json`.
pub const IDENTIFIER: &str = "app.errand.desktop";
