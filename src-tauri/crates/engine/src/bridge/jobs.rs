//! A job is one stretch of the sandbox's work: loading a script, playing it, or running a snippet.

use super::journal::Journal;
use super::{Bridge, Halt, Role};
use crate::run::explain;
use crate::text::cut;
use errand_browser::{Target, as_code};
use errand_protocol::browser::BrowserCall;
use errand_protocol::sandbox::{Message, Outcome, Output};
use errand_protocol::{CallId, Code, Effect, Entry, Failure, Payload, Thrown};
use serde_json::{Map, Value};
use std::time::Duration;

const LOAD_TIME: Duration = Duration::from_secs(30);

const MOST_PRINTED_LINES: usize = 10_000;

pub struct JobResult {
    pub outcome: Outcome,
    pub log: JobLog,
}

/// What the agent needs to know of a job. A played script's log stays empty, so that its memory stays flat.
#[derive(Default)]
pub struct JobLog {
    kept: bool,
    lines: usize,
    pub printed: Vec<String>,
    /// What was done to the page, each with code that does it again where there is such code.
    pub acted: Vec<(CallId, Option<String>)>,
    /// How many of those are actions that were completed.
    pub completed: usize,
    /// The `step.once` calls, with their titles.
    pub once: Vec<(CallId, String)>,
    /// From a snapshot's ref to a durable locator.
    pub refs: Vec<(String, String)>,
}

impl JobLog {
    pub(super) fn new(role: Role) -> Self {
        Self { kept: matches!(role, Role::Agent(_)), ..Self::default() }
    }

    fn take(&mut self) -> Self {
        std::mem::replace(self, Self { kept: self.kept, ..Self::default() })
    }

    /// Gives the line as it is to be recorded, if it is.
    pub(super) fn print(&mut self, text: &str) -> Option<String> {
        self.lines += 1;
        let line = match self.lines.cmp(&MOST_PRINTED_LINES) {
            std::cmp::Ordering::Less => cut(text, 20_000),
            std::cmp::Ordering::Equal => "[The rest of what was printed is left out.]".into(),
            std::cmp::Ordering::Greater => return None,
        };
        self.printed.extend(self.kept.then(|| line.clone()));
        Some(line)
    }

    pub(super) fn began_once(&mut self, id: CallId, title: &str) {
        self.once.extend(self.kept.then(|| (id, title.into())));
    }

    pub(super) fn did(&mut self, id: CallId, call: &BrowserCall, effect: Option<Effect>, target: Option<&Target>) {
        if !self.kept {
            return;
        }
        self.refs.extend(target.into_iter().flat_map(|target| target.refs.clone()));
        if effect == Some(Effect::Acts) {
            self.acted.push((id, as_code(call, target)));
            self.completed += 1;
        }
    }

    /// For an action that failed part of the way. `code` does that part.
    pub(super) fn began_to_act(&mut self, id: CallId, code: String) {
        self.acted.push((id, Some(code)));
    }
}

impl Bridge {
    /// Evaluates a script's module and gives its `meta` export.
    pub async fn load(&mut self, source: &str) -> Result<Value, Failure> {
        errand_script::source::check(source)?;
        self.steps.read_script(source);
        let loaded = tokio::time::timeout(LOAD_TIME, self.job(Message::Load { source: source.into() })).await;
        match loaded {
            Ok(Ok(Outcome::Returned { value })) => Ok(value),
            Ok(Ok(Outcome::Threw { error, .. })) => Err(explain(&error, None)),
            Ok(Err(Halt::Failed(failure))) => Err(failure),
            Ok(Err(_)) | Err(_) => Err(Failure::new(
                Code::ScriptFailed,
                "The script never finished loading. Move its work inside its `export default` function.",
            )),
        }
    }

    pub async fn play(&mut self, params: Map<String, Value>) -> Result<Outcome, Halt> {
        let memory = self.run.playing.recall(self.run.services.home(), None)?;
        if !memory.is_empty() {
            self.feed(Message::Recall { memory })?;
        }
        let outcome = self.job(Message::Play { params }).await?;
        self.conclude(outcome).await
    }

    /// Runs a piece of the agent's code. Past `limit` the sandbox is killed, which is the only sure stop, and rebuilt.
    pub async fn snippet(&mut self, code: &str, limit: Duration) -> Result<JobResult, Halt> {
        self.during(self.hold_step(None)).await?;
        self.begin_snippet(code);
        self.log.take();
        self.feed(Message::Snippet { code: code.into() })?;
        let calls_before = self.last_call;
        let mut deadline = Box::pin(self.run.steering.clock.sleep(limit));
        let outcome = loop {
            let happening = tokio::select! {
                biased;
                () = &mut deadline => None,
                happening = self.next() => Some(happening),
            };
            let Some(happening) = happening else {
                // The user's time to think is not the snippet's.
                if self.run.has_asked_within(limit) {
                    deadline.set(self.run.steering.clock.sleep(limit));
                    continue;
                }
                break self.abandon_job(calls_before, limit).await?;
            };
            if matches!(happening, super::Happening::Said(Err(_)))
                && let Some(seconds) = self.sandbox.spun_for()
            {
                break self.abandon_job(calls_before, Duration::from_secs(seconds.into())).await?;
            }
            if let Some(outcome) = self.handle(happening).await? {
                break self.conclude(outcome).await?;
            }
        };
        Ok(JobResult { outcome, log: self.log.take() })
    }

    pub(super) async fn job(&mut self, start: Message) -> Result<Outcome, Halt> {
        self.feed(start)?;
        loop {
            let happening = self.next().await;
            if let Some(outcome) = self.handle(happening).await? {
                return Ok(outcome);
            }
        }
    }

    /// Replaces the sandbox with one that stands as it did before its current job, and has heard what the browser
    /// has said since.
    async fn abandon_job(&mut self, calls_before: CallId, limit: Duration) -> Result<Outcome, Halt> {
        self.sandbox = self.fence.new_sandbox(&self.run)?;
        let mut journal = Journal::read(&self.run.services.store, &self.run.id)?;
        let missed = journal.drop_last_job();
        self.last_call = journal.last_call();
        self.pending.cancel_after(self.last_call);
        self.run.record(Entry::SandboxRebuilt, None)?;
        journal.feed_back(&mut self.sandbox).await?;

        missed.into_iter().chain([Message::Conclude]).try_for_each(|message| self.feed(message))?;
        loop {
            match self.sandbox.next().await? {
                // Its listeners have already acted on these events once.
                Output::Call { id, line, call } => {
                    self.record_call(id, line, &call)?;
                    self.refuse(id, Thrown::new(Code::ScriptFailed, "This was already done."))?;
                }
                Output::Printed { .. } | Output::Probed { .. } => {}
                Output::Finished { outcome } => {
                    self.run.record(Entry::JobEnded, Payload::Outcome { outcome })?;
                    break;
                }
            }
        }
        let message = format!(
            "This code was stopped after {} seconds. What it did in the browser stays done; its variables are gone.",
            limit.as_secs()
        );
        let error = Thrown { name: "TimeoutError".into(), ..Failure::new(Code::ScriptFailed, message).into() };
        Ok(Outcome::Threw { error, completed: 0, calls_before: calls_before.0 })
    }
}
