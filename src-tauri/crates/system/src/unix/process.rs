//! Starting and ending processes.

use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::time::Duration;
use tokio::process::{Child, Command};

pub type Pipe = tokio::net::UnixStream;

/// A child and all that it starts, which end when this is dropped. Ctrl+C does not reach them.
pub struct Family {
    pub child: Child,
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        command.process_group(0).spawn().map(|child| Self { child })
    }

    /// With a pipe to the child and one from it, which close however this process ends. `announce` is told what the
    /// child knows its ends by, which here is always 3 and 4.
    pub fn start_with_pipes(
        command: &mut Command,
        announce: impl FnOnce(&mut Command, [usize; 2]),
    ) -> io::Result<(Self, Pipe, Pipe)> {
        let ((to, its_input), (from, its_output)) = (UnixStream::pair()?, UnixStream::pair()?);
        let ends = [its_input.as_raw_fd(), its_output.as_raw_fd()];
        // SAFETY: between fork and exec this makes only async-signal-safe calls, on descriptors that are open.
        unsafe {
            command.pre_exec(move || {
                // Moved out of the way first, in case either is itself 3 or 4.
                let [input, output] = ends.map(|end| libc::fcntl(end, libc::F_DUPFD_CLOEXEC, 10));
                if input < 0 || output < 0 || libc::dup2(input, 3) < 0 || libc::dup2(output, 4) < 0 {
                    return Err(io::Error::last_os_error());
                }
                Ok(())
            });
        }
        announce(command, [3, 4]);
        let ours = |end: UnixStream| end.set_nonblocking(true).and_then(|()| Pipe::from_std(end));
        let (to, from) = (ours(to)?, ours(from)?);
        Ok((Self::start(command)?, to, from))
    }

    /// Whether the child was ended from outside, as against giving up or crashing. Nothing while it runs.
    pub fn was_killed(&self) -> Option<bool> {
        let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: zeroes are a valid `siginfo_t`, which is all that is written to. The child stays to be reaped.
        let (ended, how, status) = unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            libc::waitid(libc::P_PID, self.child.id()?, &raw mut info, flags);
            (info.si_pid(), info.si_code, info.si_status())
        };
        // A launcher that is a shell script reports its child's signal in its exit code.
        let signal = if how == libc::CLD_EXITED { status - 128 } else { status };
        (ended != 0).then_some(matches!(signal, libc::SIGKILL | libc::SIGTERM))
    }

    pub fn end(&mut self) {
        // There is an id only until the child is reaped, so it cannot have passed to another process.
        if let Some(group) = self.child.id().and_then(|id| i32::try_from(id).ok()) {
            // SAFETY: it only sends a signal.
            unsafe { libc::killpg(group, libc::SIGKILL) };
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.end();
    }
}

/// Starts a child that Ctrl+C does not reach.
pub fn start_apart(command: &mut std::process::Command) -> io::Result<std::process::Child> {
    command.process_group(0).spawn()
}

/// Starts a child that outlasts this process and its shell.
pub fn start_detached(command: &mut std::process::Command) -> io::Result<std::process::Child> {
    in_own_session(command).spawn()
}

pub(super) fn in_own_session(command: &mut std::process::Command) -> &mut std::process::Command {
    // SAFETY: between fork and exec this makes one async-signal-safe call.
    unsafe { command.pre_exec(|| if libc::setsid() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }) }
}

pub fn is_root() -> bool {
    // SAFETY: it takes nothing and cannot fail.
    unsafe { libc::geteuid() == 0 }
}

/// How long this process has computed for.
pub fn processor_time() -> Option<Duration> {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it only writes to `time`.
    let is_read = unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &raw mut time) } == 0;
    is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}
