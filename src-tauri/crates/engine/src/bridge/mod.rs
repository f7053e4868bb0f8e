//! Everything that a script does to the world is one call with one reply, and passes through here:
//!
//! ```text
//! sandbox → record → pause → consent → secrets in → browser (whose requests pass the gate) → secrets out → record → sandbox
//! ```
//!
//! Whatever is fed to the sandbox is recorded first, in order. That record is the journal.

mod asides;
mod browser;
mod calls;
mod checkpoints;
mod consent;
mod containment;
mod exploring;
mod gate;
mod jobs;
pub mod journal;
mod ledger;
mod loose_ends;
mod pause;
mod pending;
mod people;
mod pictures;
mod repeats;
mod requests;
mod resume;
mod rewind;
mod sampling;
mod secrets;
mod steps;

pub use checkpoints::Saved;
pub use gate::{RequestGate, Restricted, Restriction};
pub use jobs::{JobLog, JobResult};
pub use steps::code_at;

use crate::mending::Mending;
use crate::queue::Turn;
use crate::run::Run;
use asides::Asides;
use browser::Browser;
use consent::ConsentRules;
use errand_browser::Session;
use errand_protocol::browser::BrowserEvent;
use errand_protocol::sandbox::{Input, Message, Outcome, Output};
use errand_protocol::{CallId, Code, Consent, Entry, Failure, Payload, Settings, SteeringView};
use errand_script::Sandbox;
use errand_store::RunFiles;
use pending::{Pending, Settled};
use pictures::Pictures;
use std::sync::Arc;
use steps::Steps;
use tokio::sync::{mpsc, watch};

/// Whose code a bridge carries, which decides what it may do.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The model's snippets, which become the draft of a script.
    Agent(Consent),
    Play(Consent),
    /// May change nothing.
    Rehearsal,
}

/// Why the bridge ended a job itself. A script cannot catch this.
pub enum Halt {
    Failed(Failure),
    /// A rehearsal came to something that would change a site.
    WouldChange {
        step: Option<u32>,
    },
    /// A rehearsal has gone as far as it should. `why` follows the word "where".
    CutShort {
        step: Option<u32>,
        why: String,
    },
}

impl Halt {
    /// For a rehearsal that ended through no fault of its script: how far that is checked.
    pub fn checked_in_part(&self) -> Option<String> {
        let (step, why) = match self {
            Self::CutShort { step, why } => (step, why.as_str()),
            Self::WouldChange { step } => (step, "it would have changed something on the site again"),
            // A remote service may allow one browser at a time.
            Self::Failed(failure) if failure.code == Code::NoBrowser => {
                return Some(format!("The script was not played again. {failure}"));
            }
            Self::Failed(_) => return None,
        };
        let reach = step.map_or_else(|| "in part".into(), |step| format!("up to step {step}"));
        Some(format!("The script is checked {reach}, where {why}. The rest was not played."))
    }

    pub fn failure(&self) -> Failure {
        match self {
            Self::Failed(failure) => failure.clone(),
            Self::CutShort { step, why } => Failure {
                step: *step,
                ..Failure::new(Code::Stopped, format!("The rehearsal ended here, where {why}."))
            },
            Self::WouldChange { step } => {
                let message = "The rehearsal ended here, because going on would have changed something on the site.";
                Failure { step: *step, ..Failure::new(Code::Stopped, message) }
            }
        }
    }
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

pub struct Bridge {
    run: Arc<Run>,
    role: Role,
    pub turn: Turn,
    sandbox: Sandbox,
    browser: Browser,
    fence: Arc<crate::reach::RunFence>,
    gate: Arc<RequestGate>,
    lookout: Arc<crate::walls::Lookout>,
    halts: mpsc::UnboundedReceiver<Halt>,
    steered: watch::Receiver<SteeringView>,
    consent: ConsentRules,
    /// Whether `ask` and `handOver` have someone to wait for.
    is_attended: bool,
    loops: sampling::Loops,
    pub files: RunFiles,
    pub mending: Mending,
    pending: Pending,
    steps: Steps,
    pictures: Pictures,
    checkpoints: checkpoints::Checkpoints,
    resuming: resume::Resuming,
    asides: Asides,
    exploring: exploring::Exploring,
    log: JobLog,
    last_call: CallId,
}

enum Happening {
    Halted(Halt),
    Steered,
    Heard(BrowserEvent),
    Settled(Box<Settled>),
    Said(Result<Output, Failure>),
}

impl Bridge {
    /// Starts the sandbox. The browser starts when it is first needed, or on [`Bridge::start_browser`].
    pub fn new(run: &Arc<Run>, settings: &Settings, role: Role) -> Result<Self, Failure> {
        let mut bridge = Self::unbegun(run, settings, role)?;
        bridge.begin(settings)?;
        Ok(bridge)
    }

    /// Its sandbox has been told nothing, so that it can be fed a journal.
    pub fn unbegun(run: &Arc<Run>, settings: &Settings, role: Role) -> Result<Self, Failure> {
        if settings.private {
            run.keep_private()?;
        }
        let (halt, halts) = mpsc::unbounded_channel();
        let fence = crate::reach::RunFence::new(run, settings, role, halt.clone())?;
        let lookout = crate::walls::Lookout::new(run, settings, role, halt.clone());
        let gate = RequestGate::new(run, role, halt);
        Ok(Self {
            run: Arc::clone(run),
            role,
            turn: if role == Role::Rehearsal { Turn::default() } else { Turn::take(run, settings)? },
            sandbox: fence.new_sandbox(run)?,
            fence,
            browser: Browser::new(run, settings, role, gate.clone()),
            mending: Mending::new(run, role, &gate, settings),
            gate,
            lookout,
            halts,
            steered: run.steering.changes(),
            consent: ConsentRules::default(),
            is_attended: matches!(role, Role::Agent(it) | Role::Play(it) if crate::person::is_there(it, settings)),
            loops: Default::default(),
            files: RunFiles::new(run.services.home().files_of(&run.id)),
            pending: Pending::default(),
            steps: Steps::default(),
            pictures: Pictures::new(run),
            checkpoints: checkpoints::Checkpoints::new(run, &settings.emulation),
            resuming: Default::default(),
            asides: Asides::default(),
            exploring: Default::default(),
            log: JobLog::new(role),
            last_call: CallId(0),
        })
    }

    fn begin(&mut self, settings: &Settings) -> Result<(), Failure> {
        let own_zone = || jiff::tz::TimeZone::system().iana_name().unwrap_or("UTC").to_owned();
        let time_zone = settings.emulation.time_zone.clone().unwrap_or_else(own_zone);
        self.feed(Message::Begin { seed: fastrand::u32(..), time_zone, params: self.run.reach.attached() })
    }

    /// Unless the run has to wait for its turn.
    pub fn start_browser(&mut self) {
        if self.turn.has_come().unwrap_or(false) {
            self.browser.start();
        }
    }

    /// Waits for the run's turn and its browser, and hands that to the sandbox.
    pub async fn open(&mut self) -> Result<Session, Failure> {
        self.turn.wait(&self.run).await?;
        let ready = self.browser.ready().await?;
        let (session, opening) = (ready.session.clone(), ready.opening.clone());
        self.contain(&session);
        self.run.sign_ins.enter(&self.run, &session).await?;
        self.run.screen.show(&session);
        self.feed(Message::Open { opening, secret_tag: self.run.secrets.tag() })?;
        self.browser.listen();
        self.freeze_browser();
        Ok(session)
    }

    /// Keeps serving the script's listeners and timers while something else is awaited.
    pub fn during<T>(&mut self, work: impl Future<Output = T>) -> impl Future<Output = Result<T, Halt>> {
        let mut work = Box::pin(work);
        async move {
            loop {
                let happening = tokio::select! {
                    value = &mut work => return self.halts.try_recv().map_or(Ok(value), Err),
                    happening = self.next() => happening,
                };
                self.handle(happening).await?;
            }
        }
    }

    /// Ends the script and the browser's work at once, then stores the pictures still on their way.
    pub async fn close(mut self) {
        // If they cannot be stored, nor can the ending, which says so.
        drop(self.record_asides());
        self.leave().await;
        let Self { sandbox, pictures, browser, .. } = self;
        drop(sandbox);
        pictures.finish().await;
        browser.close().await;
    }

    /// Cancel-safe, unlike `handle`.
    async fn next(&mut self) -> Happening {
        tokio::select! {
            biased;
            Some(halt) = self.halts.recv() => Happening::Halted(halt),
            Ok(()) = self.steered.changed() => Happening::Steered,
            Some(settled) = self.pending.next() => Happening::Settled(Box::new(settled)),
            Some(event) = self.browser.next_event() => Happening::Heard(event),
            output = self.sandbox.next() => Happening::Said(output),
        }
    }

    /// Gives the job's outcome if this was its end.
    async fn handle(&mut self, happening: Happening) -> Result<Option<Outcome>, Halt> {
        match happening {
            Happening::Halted(halt) => return Err(halt),
            Happening::Steered => self.freeze_browser(),
            Happening::Heard(event) => self.feed(Message::Event { event })?,
            Happening::Settled(settled) => {
                // The script's mirror of the browser must be current by the time that it sees the reply.
                while let Some(event) = self.browser.waiting_event() {
                    self.feed(Message::Event { event })?;
                }
                self.end_call(*settled)?;
            }
            Happening::Said(output) => match output? {
                Output::Call { id, line, call } => self.begin_call(id, line, call).await?,
                Output::Printed { text } => {
                    if let Some(text) = self.log.print(&text) {
                        self.run.record(Entry::Printed { step: self.steps.current() }, Payload::Text { text })?;
                    }
                }
                Output::Probed { .. } => {}
                Output::Finished { outcome } => {
                    self.run.record(Entry::JobEnded, Payload::Outcome { outcome: outcome.clone() })?;
                    return Ok(Some(outcome));
                }
            },
        }
        Ok(None)
    }

    fn feed(&mut self, message: Message) -> Result<(), Failure> {
        let input = Input { now: errand_store::now(), message: self.run.secrets.fed(message)? };
        self.run.record(Entry::Fed, Payload::Input { input: input.clone() })?;
        self.sandbox.send(&input);
        Ok(())
    }
}
