//! Throw-away profiles. The process that uses one holds a lock on the file beside it, so any process can tell which
//! were left by a crash.

use super::temporary;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub struct Profile {
    folder: PathBuf,
    lock: Option<File>,
}

impl Profile {
    pub fn create(profiles: &Path) -> io::Result<Self> {
        fs::create_dir_all(profiles)?;
        let name = format!("{:016x}", fastrand::u64(..));
        let folder = std::path::absolute(profiles)?.join(name);
        // Locked before the folder exists, and a sweep goes by folders, so none can catch it in between.
        let lock = File::create_new(folder.with_extension("lock"))?;
        lock.lock()?;
        let profile = Self { folder, lock: Some(lock) };
        fs::create_dir_all(profile.folder.join("Default"))?;
        // Among them, preloading is off: what a page's speculation rules fetch cannot be intercepted.
        fs::write(profile.folder.join("Default/Preferences"), include_str!("preferences.json"))?;
        Ok(profile)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }
}

impl Drop for Profile {
    fn drop(&mut self) {
        remove(&self.folder, self.lock.take());
    }
}

fn remove(folder: &Path, lock: Option<File>) {
    until_gone(|| temporary::remove(folder));
    if until_gone(|| fs::remove_dir_all(folder).is_ok() || !folder.exists()) {
        drop(lock);
        drop(fs::remove_file(folder.with_extension("lock")));
    }
}

/// A browser's helpers may write for a moment longer, and on Windows they hold their files until they have gone.
fn until_gone(removal: impl Fn() -> bool) -> bool {
    (0..if cfg!(windows) { 200 } else { 20 }).any(|_| {
        let is_gone = removal();
        if !is_gone {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        is_gone
    })
}

pub fn sweep(profiles: &Path) {
    let folders = fs::read_dir(profiles).into_iter().flatten().flatten().map(|entry| entry.path());
    for folder in folders.filter(|path| path.is_dir()) {
        if let Ok(lock) = File::options().write(true).open(folder.with_extension("lock"))
            && lock.try_lock().is_ok()
        {
            remove(&folder, Some(lock));
        }
    }
}
