//! Real paths, replacing a file, and files that are only their owner's. On Windows a file takes its rights from its
//! folder, and a user's own folders are closed to other users.

use std::fs::{DirBuilder, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::NamedTempFile;

const TRIES: u32 = if cfg!(windows) { 40 } else { 1 };

/// Use it in place of `canonicalize`. On Windows that gives `\\?\C:\…`, which Explorer does not open, and in which a
/// slash that a script adds is no separator.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let real = path.as_ref().canonicalize()?;
    Ok(real.to_str().and_then(as_people_write).map_or(real, PathBuf::from))
}

fn as_people_write(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    let on_drive = || (rest.get(1..3) == Some(r":\")).then(|| rest.into());
    rest.strip_prefix(r"UNC\").map(|share| format!(r"\\{share}")).or_else(on_drive)
}

/// A file that these options create is only its owner's.
pub fn private_file() -> OpenOptions {
    #[cfg_attr(windows, expect(unused_mut))]
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Makes it, with those above it, unless it is there.
pub fn private_folder(path: &Path) -> io::Result<()> {
    private_folders().recursive(true).create(path)
}

/// Fails if it is there, so it suits a place where other users can write.
pub fn new_private_folder(path: &Path) -> io::Result<()> {
    private_folders().create(path)
}

fn private_folders() -> DirBuilder {
    #[cfg_attr(windows, expect(unused_mut))]
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
}

/// Moves `draft` over `path`. Windows refuses for as long as another process, or a virus scanner, is reading either.
pub fn persist(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    let (mut draft, mut tries_left) = (draft.into_temp_path(), TRIES);
    loop {
        tries_left -= 1;
        match draft.persist(path) {
            Err(refusal) if tries_left > 0 => draft = refusal.path,
            outcome => return outcome.map_err(|refusal| refusal.error),
        }
        std::thread::sleep(Duration::from_millis(25));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_path_on_a_drive_or_a_share_is_written_in_the_usual_way() {
        assert_eq!(as_people_write(r"\\?\C:\Users\Zoë").as_deref(), Some(r"C:\Users\Zoë"));
        assert_eq!(as_people_write(r"\\?\UNC\office\bills").as_deref(), Some(r"\\office\bills"));
        assert_eq!(as_people_write(r"\\?\Volume{1}\bills"), None);
        assert_eq!(as_people_write("/home/zoë"), None);
    }
}
