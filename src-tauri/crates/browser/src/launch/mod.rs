//! One Chromium process, with its profile.

mod profile;
mod switches;
mod temporary;

pub use profile::sweep;

use crate::cdp::{Channel, browser, fetch, target, transport};
use crate::deadline::{pause, within};
use crate::lock;
use errand_protocol::{Code, Failure};
use errand_system::process::Family;
use profile::Profile;
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Mutex;
use std::{env, fs, io};
use tokio::process::Command;

const LAUNCH_MS: u64 = 60_000;
const LOG: &str = "errors.log";

#[derive(Clone, Copy)]
enum Link {
    /// No port is open to other programs.
    Pipes,
    Socket,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Version {
    /// Such as `Chrome/156.0.8078.159`.
    pub product: String,
    pub user_agent: String,
}

impl Version {
    pub fn number(&self) -> &str {
        self.product.rsplit('/').next().unwrap_or_default()
    }
}

/// Fields drop in this order, so the process is killed before its profile is removed.
struct Process {
    family: Family,
    profile: Profile,
}

pub struct Chromium {
    pub channel: Channel,
    pub executable: PathBuf,
    pub version: Version,
    /// Where downloads are until they are complete.
    pub scratch: PathBuf,
    process: Mutex<Option<Process>>,
    _remote: Option<HangUp>,
}

/// Ends a connection when it is dropped.
pub struct HangUp(pub Channel);

impl Drop for HangUp {
    fn drop(&mut self) {
        self.0.hang_up();
    }
}

impl Chromium {
    /// One that somebody else started. It has no process here, so nothing can end it.
    pub fn attached(connection: HangUp, version: Version) -> Self {
        let (channel, executable, scratch) = (connection.0.clone(), PathBuf::new(), PathBuf::new());
        Self { channel, executable, version, scratch, process: Mutex::default(), _remote: Some(connection) }
    }

    pub async fn launch(executable: &Path, profiles: &Path, visible: bool) -> Result<Self, Failure> {
        match Self::launch_with(Link::Pipes, executable, profiles, visible).await {
            // There the pipes are lost if the program is a launcher, or starts itself again.
            Err(failure) if cfg!(windows) && failure.code == Code::NoBrowser => {
                tracing::warn!("the browser did not answer on pipes, so it is given a port");
                Self::launch_with(Link::Socket, executable, profiles, visible).await
            }
            // Nothing was done in it yet.
            Err(failure) if failure.code == Code::BrowserCrashed => {
                Self::launch_with(Link::Pipes, executable, profiles, visible).await
            }
            outcome => outcome,
        }
    }

    async fn launch_with(link: Link, executable: &Path, profiles: &Path, visible: bool) -> Result<Self, Failure> {
        let unwritable = |error: io::Error| {
            let message = format!(
                "Errand could not make a browser profile in {}. Check that the disk has room and that the folder can \
                 be written to.",
                profiles.display()
            );
            Failure::new(Code::Storage, message).with_detail(error)
        };
        let profile = Profile::create(profiles).map_err(unwritable)?;
        let folder = profile.folder().to_owned();
        let mut command = Command::new(executable);
        command.args(switches::switches(&folder, visible)).stdin(Stdio::null()).stdout(Stdio::null());
        command.stderr(fs::File::create(folder.join(LOG)).map_err(unwritable)?);
        // A crash's dump may hold a secret. Whatever the switches say, it would otherwise be kept with those of the
        // user's own browser, which may be set to upload them.
        command.env("BREAKPAD_DUMP_LOCATION", folder.join("crashes"));
        // A snap has a `/tmp` of its own, and would not find the folder.
        if cfg!(target_os = "linux") && !crate::find::is_snap(executable) {
            command.envs(temporary::make(&folder).map(|own| ("TMPDIR", own)));
        }
        for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().ends_with("_API_KEY")) {
            command.env_remove(name);
        }
        let spawned = match link {
            Link::Pipes => Family::start_with_pipes(&mut command, switches::name_pipes)
                .map(|(family, to, from)| (family, Some(transport::over_pipes(to, from)))),
            Link::Socket => Family::start(command.arg("--remote-debugging-port=0")).map(|family| (family, None)),
        };
        let (family, channel) = spawned.map_err(|error| did_not_start(executable, &error.to_string()))?;
        let mut process = Process { family, profile };

        let greeting = async {
            let channel = match channel {
                Some(channel) => channel,
                None => connect(&mut process).await?,
            };
            let version = channel.ask::<Version>(browser::GetVersionParams {});
            let attaching = channel.run(auto_attach());
            // Before any context exists, since only requests of contexts made afterwards are held.
            let holding = channel.run(fetch::EnableParams { patterns: None, handle_auth_requests: Some(true) });
            let (version, ..) = tokio::try_join!(version, attaching, holding).ok()?;
            Some((channel, version))
        };
        let Some((channel, version)) = within(LAUNCH_MS, greeting).await.flatten() else {
            if was_killed(&mut process.family).await {
                let message = "Something ended the browser while it was starting. Run it again. If that goes on, look \
                               for a lack of memory, or a security program that stops the browser.";
                return Err(Failure::new(Code::BrowserCrashed, message));
            }
            let log = fs::read_to_string(folder.join(LOG)).unwrap_or_default();
            let lines: Vec<_> = log.lines().collect();
            return Err(did_not_start(executable, &lines[lines.len().saturating_sub(5)..].join("\n")));
        };
        let (executable, scratch) = (executable.to_owned(), folder.join("downloads"));
        Ok(Self { channel, executable, version, scratch, process: Mutex::new(Some(process)), _remote: None })
    }

    /// There is nothing in the profile to save, so Chromium is not asked.
    pub async fn kill(&self) {
        let Some(Process { mut family, profile }) = lock(&self.process).take() else { return };
        family.end();
        drop(tokio::join!(tokio::task::spawn_blocking(move || drop(profile)), within(2000, family.child.wait())));
    }
}

/// New targets wait until they are set up, so that nothing they do is missed.
pub fn auto_attach() -> target::SetAutoAttachParams {
    target::SetAutoAttachParams { flatten: Some(true), ..target::SetAutoAttachParams::new(true, true) }
}

async fn connect(process: &mut Process) -> Option<Channel> {
    while process.family.child.try_wait().ok()?.is_none() {
        let address = fs::read_to_string(process.profile.folder().join("DevToolsActivePort")).unwrap_or_default();
        if let Some((port, path)) = address.split_once('\n')
            && let Ok(channel) = transport::over_socket(&format!("ws://127.0.0.1:{}{}", port.trim(), path.trim())).await
        {
            return Some(channel);
        }
        pause(10.0).await;
    }
    None
}

/// Its pipes close a moment before the system can say how it ended.
async fn was_killed(family: &mut Family) -> bool {
    let asking = async {
        loop {
            match family.was_killed() {
                Some(was_killed) => return was_killed,
                None => pause(10.0).await,
            }
        }
    };
    within(1000, asking).await.unwrap_or(false)
}

fn did_not_start(executable: &Path, detail: &str) -> Failure {
    let advice = if crate::find::is_snap(executable) {
        "It is a snap, which may not use Errand's folders. Install Chrome, Edge, Brave, or a Chromium that is no snap."
    } else {
        &format!(
            "Check that it is Chrome, Edge, Brave or Chromium and opens by itself, or set {} to another.",
            crate::find::setting()
        )
    };
    let failure =
        Failure::new(Code::NoBrowser, format!("The browser at {} did not start. {advice}", executable.display()));
    if detail.is_empty() { failure } else { failure.with_detail(detail) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn either_link_reaches_the_browser_and_killing_it_leaves_no_profile() {
        let executable = crate::find(env::var("ERRAND_BROWSER").ok().as_deref()).unwrap();
        for link in [Link::Pipes, Link::Socket] {
            let profiles = tempfile::tempdir().unwrap();
            let chromium = Chromium::launch_with(link, &executable, profiles.path(), false).await.unwrap();
            assert!(chromium.version.number().starts_with(|first: char| first.is_ascii_digit()));

            sweep(profiles.path());
            assert_eq!(fs::read_dir(profiles.path()).unwrap().count(), 2, "a profile in use is not swept");

            chromium.kill().await;
            assert!(chromium.channel.run(browser::GetVersionParams {}).await.is_err());
            assert_eq!(fs::read_dir(profiles.path()).unwrap().count(), 0);
        }
    }
}
