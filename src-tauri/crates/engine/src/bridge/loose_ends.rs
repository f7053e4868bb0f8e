//! A job has not succeeded until what it set going has: calls that it did not await, downloads, last requests.

use super::journal::{Journal, next_said, probe};
use super::{Bridge, Halt, Happening, Role};
use errand_protocol::sandbox::{Call, Input, Message, Outcome, Output};
use errand_protocol::{CallId, Code, Failure, Thrown};
use errand_script::Sandbox;
use futures_util::FutureExt;
use std::time::Duration;

/// How long what the script did not await may take once the script has ended.
const GRACE: Duration = Duration::from_secs(5);
/// An error may pass through a `finally` that makes calls of its own. A loop that catches it makes them for ever.
const ROUNDS_TO_SURFACE: usize = 4;

impl Bridge {
    pub(super) async fn conclude(&mut self, outcome: Outcome) -> Result<Outcome, Halt> {
        let Outcome::Returned { .. } = outcome else {
            let ended = Thrown::new(Code::ScriptFailed, "The code had already failed.");
            self.pending.owed(&[]).into_iter().try_for_each(|(id, _)| self.refuse(id, ended.clone()))?;
            return Ok(outcome);
        };
        let mut late = self.finish_calls().await?;
        if let (None, Some(session)) = (&late, self.browser.session().cloned()) {
            late = self.during(session.settle()).await?.err();
            late = self.during(self.lookout.clone().look_last(session)).await??.or(late);
        }
        self.during(self.fence.clone().at_rest()).await?;
        self.wait_for_held_requests().await?;
        Ok(late.map_or(outcome, |error| Outcome::Threw { error, completed: 0, calls_before: 0 }))
    }

    async fn finish_calls(&mut self) -> Result<Option<Thrown>, Halt> {
        let mut has_gone_on = self.has_gone_on().await?;
        let (mut deadline, mut is_late) = (Box::pin(self.run.steering.clock.sleep(GRACE)), false);
        // A function that was not awaited makes its next call only once the last has been answered.
        loop {
            let (is_last_round, waits) = (is_late, self.waits());
            // Any of them may end while the others are being judged.
            has_gone_on |= !waits.is_empty() || !self.pending.owed(&[]).is_empty();
            if !std::mem::take(&mut has_gone_on) {
                return Ok(None);
            }
            let needed = self.unhandled(waits.clone()).await?;
            let is_idle = self.pending.owed(&needed).is_empty() && self.waits() == waits;
            while !is_late && !self.pending.owed(&needed).is_empty() {
                tokio::select! {
                    happening = self.next() => drop(self.handle(happening).await?),
                    () = &mut deadline => is_late = true,
                }
            }
            for (id, doing) in self.pending.owed(&needed) {
                let message = format!("The script ended without waiting for this: {doing}. Put `await` before it.");
                self.refuse(id, Failure::new(Code::ScriptFailed, message).into())?;
            }
            let (outcome, was_answered) = self.ask_for_errors().await?;
            if let Outcome::Threw { error, .. } = outcome {
                return Ok(Some(error));
            }
            has_gone_on = was_answered;
            if is_last_round || is_idle && !was_answered && self.pending.owed(&[]).is_empty() && self.waits() == waits {
                return Ok(None);
            }
            is_late = is_late || deadline.as_mut().now_or_never().is_some();
        }
    }

    /// Also gives whether a call was answered meanwhile, since the outcome knows nothing of what follows from that.
    async fn ask_for_errors(&mut self) -> Result<(Outcome, bool), Halt> {
        self.feed(Message::Conclude)?;
        let mut was_answered = false;
        loop {
            let happening = self.next().await;
            was_answered |= matches!(happening, Happening::Settled(_));
            if let Some(outcome) = self.handle(happening).await? {
                return Ok((outcome, was_answered));
            }
        }
    }

    /// A snippet's do not count, since a later one may await them.
    fn waits(&self) -> Vec<CallId> {
        if matches!(self.role, Role::Agent(_)) { Vec::new() } else { self.pending.waits() }
    }

    /// Whether the sandbox has said more since the job's end, as it may to a reply that was already on its way, or
    /// may yet to one that it got after the probe.
    async fn has_gone_on(&mut self) -> Result<bool, Halt> {
        probe(&self.sandbox);
        let (mut deadline, mut has_spoken) = (Box::pin(self.run.steering.clock.sleep(GRACE)), false);
        loop {
            let happening = tokio::select! {
                happening = self.next() => happening,
                () = &mut deadline => return Ok(false),
            };
            match happening {
                Happening::Said(Ok(Output::Probed { .. })) => return Ok(has_spoken),
                Happening::Said(_) | Happening::Settled(_) => has_spoken = true,
                _ => {}
            }
            self.handle(happening).await?;
        }
    }

    /// The waits whose failure nothing would catch. The rest, such as the loser of a race, may be for what never
    /// comes. To fail them here would run the script's handlers, so that is tried on a copy that has no browser.
    async fn unhandled(&mut self, waits: Vec<CallId>) -> Result<Vec<CallId>, Halt> {
        if waits.is_empty() {
            return Ok(Vec::new());
        }
        let journal = Journal::read(&self.run.services.store, &self.run.id)?;
        let mut copy = self.fence.new_sandbox(&self.run)?;
        let trying = async {
            journal.feed_back(&mut copy).await.ok()?;
            let mut unhandled = Vec::new();
            for &wait in &waits {
                unhandled.extend(fails_script(&mut copy, wait).await?.then_some(wait));
            }
            Some(unhandled)
        };
        let found = self.during(trying).await?;
        Ok(found.unwrap_or(waits))
    }
}

/// Nothing if the sandbox does not say.
async fn fails_script(sandbox: &mut Sandbox, wait: CallId) -> Option<bool> {
    let input = |message| Input { now: errand_store::now(), message };
    let failed = |call| {
        let reply = Err(Thrown { name: "TimeoutError".into(), ..Thrown::new(Code::ActionFailed, "Timeout exceeded.") });
        input(Message::Reply { call, reply })
    };
    sandbox.send(&failed(wait));
    let mut has_thrown = false;
    for _ in 0..ROUNDS_TO_SURFACE {
        sandbox.send(&input(Message::Conclude));
        has_thrown |= loop {
            match next_said(sandbox).await.ok()?? {
                Output::Call { id, call: Call::Browser(_), .. } => sandbox.send(&failed(id)),
                Output::Finished { outcome } => break matches!(outcome, Outcome::Threw { .. }),
                _ => {}
            }
        };
    }
    Some(has_thrown)
}
