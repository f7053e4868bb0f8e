//! What a browser puts in the system's temporary folder, and leaves there when it is killed: its socket, shared memory
//! and the first bytes of a download. On Linux it gets a folder of its own there, which goes with its profile.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// The file in a profile that names the folder, since the process that sweeps it may have another `TMPDIR`.
const NOTE: &str = "temporary";
/// Chromium aborts if its socket's path is over 107 bytes, and adds up to 53 to this folder's.
const LONGEST: usize = 54;

/// `None` leaves the browser to the system's folder.
pub fn make(profile: &Path) -> Option<PathBuf> {
    let name = name_for(profile)?;
    let places = [env::temp_dir().join(&name), Path::new("/tmp").join(&name)];
    places.into_iter().filter(|place| place.is_absolute() && place.as_os_str().len() <= LONGEST).find(|place| {
        place.to_str().is_some_and(|path| fs::write(profile.join(NOTE), path).is_ok())
            && errand_system::new_private_folder(place).is_ok()
    })
}

/// Whether nothing is left.
pub fn remove(profile: &Path) -> bool {
    if let Ok(socket) = fs::read_link(profile.join("SingletonSocket"))
        && let Some(parent) = socket.parent()
    {
        drop((fs::remove_file(&socket), fs::remove_file(parent.join("SingletonCookie")), fs::remove_dir(parent)));
    }
    let noted = fs::read_to_string(profile.join(NOTE)).map(PathBuf::from).ok();
    let own = noted.filter(|folder| name_for(profile).is_some_and(|name| folder.ends_with(name)));
    own.is_none_or(|folder| fs::remove_dir_all(&folder).is_ok() || !folder.exists())
}

fn name_for(profile: &Path) -> Option<String> {
    Some(format!("errand-{}", profile.file_name()?.to_str()?.get(..10)?))
}
