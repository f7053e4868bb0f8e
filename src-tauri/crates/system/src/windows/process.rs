//! Starting and ending processes. None is given a console window, which would flash on the screen.

use super::job::Job;
use super::{check, new_pipe_name};
use std::fs::File;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tokio::net::windows::named_pipe::{NamedPipeServer, ServerOptions};
use tokio::process::{Child, Command};
use windows_sys::Win32::Foundation::{FILETIME, HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Threading::{
    CREATE_BREAKAWAY_FROM_JOB, CREATE_NO_WINDOW, DETACHED_PROCESS, GetCurrentProcess, GetProcessTimes,
};

pub type Pipe = NamedPipeServer;

/// A child and all that it starts, which end when this is dropped. Ctrl+C does not reach them.
pub struct Family {
    pub child: Child,
    job: Option<Job>,
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        Self::start_in(&turn(), command)
    }

    /// With a pipe to the child and one from it, which close however this process ends. `announce` is told what the
    /// child knows its ends by.
    pub fn start_with_pipes(
        command: &mut Command,
        announce: impl FnOnce(&mut Command, [usize; 2]),
    ) -> io::Result<(Self, Pipe, Pipe)> {
        let turn = turn();
        // After the turn, so that they are closed before it ends.
        let ((to, its_input), (from, its_output)) = (pipe()?, pipe()?);
        announce(command, [&its_input, &its_output].map(|end| end.as_raw_handle().addr()));
        Ok((Self::start_in(&turn, command)?, to, from))
    }

    fn start_in(_: &Turn, command: &mut Command) -> io::Result<Self> {
        let child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
        Ok(Self { job: Job::of(&child).ok(), child })
    }

    /// Whether the child was ended from outside. Here an exit code does not tell.
    pub fn was_killed(&self) -> Option<bool> {
        Some(false)
    }

    pub fn end(&mut self) {
        drop((self.job.take(), self.child.start_kill()));
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.end();
    }
}

/// Starts a child that Ctrl+C does not reach.
pub fn start_apart(command: &mut std::process::Command) -> io::Result<std::process::Child> {
    // Parts of Windows do not load without it, also where the environment is to be empty.
    command.envs(std::env::var_os("SystemRoot").map(|folder| ("SystemRoot", folder)));
    let _turn = turn();
    command.creation_flags(CREATE_NO_WINDOW).spawn()
}

/// Starts a child that outlasts this process and its shell.
pub fn start_detached(command: &mut std::process::Command) -> io::Result<std::process::Child> {
    // Or it would keep our caller's pipes open, and the caller waiting for their end.
    for handle in [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        // SAFETY: it changes only a flag, and refuses what is no handle.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
    let _turn = turn();
    // Not every job lets a process leave it.
    let free = command.creation_flags(DETACHED_PROCESS | CREATE_BREAKAWAY_FROM_JOB).spawn();
    free.or_else(|_| command.creation_flags(DETACHED_PROCESS).spawn())
}

pub(super) type Turn = MutexGuard<'static, ()>;

/// A child inherits every handle that can be inherited, so none may start while another's pipes are open here.
pub(super) fn turn() -> Turn {
    static STARTING: Mutex<()> = Mutex::new(());
    STARTING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Our end, and one for a child to inherit. Only a named pipe can be waited on without a thread.
fn pipe() -> io::Result<(Pipe, File)> {
    let name = new_pipe_name();
    let ours = ServerOptions::new().first_pipe_instance(true).max_instances(1).create(&name)?;
    let theirs = File::options().read(true).write(true).open(&name)?;
    // SAFETY: it changes only a flag of an open handle.
    check(unsafe { SetHandleInformation(theirs.as_raw_handle(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) })?;
    // Tokio begins to read only once it has been told of the connection, which is already there.
    let mut connecting = Box::pin(ours.connect());
    let _ = connecting.as_mut().poll(&mut std::task::Context::from_waker(std::task::Waker::noop()))?;
    drop(connecting);
    Ok((ours, theirs))
}

pub fn is_root() -> bool {
    false
}

/// How long this process has computed for.
pub fn processor_time() -> Option<Duration> {
    let [mut began, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: it only writes to those four.
    check(unsafe { GetProcessTimes(GetCurrentProcess(), &mut began, &mut ended, &mut kernel, &mut user) }).ok()?;
    let ticks = |time: FILETIME| (u64::from(time.dwHighDateTime) << 32) | u64::from(time.dwLowDateTime);
    Some(Duration::from_nanos(100 * (ticks(kernel) + ticks(user))))
}
