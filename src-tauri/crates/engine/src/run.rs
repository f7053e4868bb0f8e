//! A run while this process carries it out: its record, and what the user can do to it.

use crate::lock;
use crate::person::Person;
use crate::rows::Rows;
use crate::screen::Screen;
use crate::secrets::Secrets;
use crate::services::Services;
use crate::steering::Steering;
use errand_protocol::{
    Check, Code, Entry, Event, Failure, Note, Origin, Payload, RunId, RunOptions, Seq, Signal, Status, Steer, Thrown,
    Tone,
};
use errand_store::RunWriter;
use serde_json::Value;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use tokio_util::sync::CancellationToken;

pub struct Run {
    pub id: RunId,
    pub services: Arc<Services>,
    pub person: Person,
    pub questions: crate::question::Questions,
    pub secrets: Arc<Secrets>,
    pub rows: Rows,
    /// Set if it plays a row of a sheet.
    pub batch: std::sync::OnceLock<crate::batches::Membership>,
    pub reach: Arc<crate::reach::Reach>,
    pub screen: Arc<Screen>,
    pub steering: Arc<Steering>,
    pub takeover: crate::takeover::TakeOver,
    pub succession: crate::rerun::Succession,
    pub sign_ins: Arc<crate::sign_ins::SignIns>,
    pub walls: crate::walls::Walls,
    bell: crate::notifications::Bell,
    options: Mutex<RunOptions>,
    pub playing: crate::skills::Playing,
    pub delivery: crate::delivery::Planned,
    pub has_lost_pictures: AtomicBool,
    /// It ends before the first thing that cannot be undone.
    pub is_practice: AtomicBool,
    /// Another agent works its browser, so no rerun can go on in its place.
    pub is_lent: AtomicBool,
    /// It is about the practice site, which a remote browser cannot reach.
    pub stays_here: AtomicBool,
    stop: CancellationToken,
    writer: Mutex<RunWriter>,
}

pub struct Ending {
    pub check: Check,
    pub answer: Option<String>,
    pub result: Value,
    /// A run without one has succeeded.
    pub error: Option<Failure>,
}

impl Run {
    pub fn new(services: &Arc<Services>) -> Arc<Self> {
        Self::with(services, None)
    }

    /// A run of its own that is watched, paused and stopped together with this one.
    pub fn child(&self) -> Arc<Self> {
        Self::with(&self.services, Some(self))
    }

    fn with(services: &Arc<Services>, parent: Option<&Self>) -> Arc<Self> {
        let writer = services.store.new_run();
        let (id, services) = (writer.run().clone(), Arc::clone(services));
        let run = Arc::new_cyclic(|me| {
            let (screen, steering, stop) = match parent {
                Some(parent) => (Arc::clone(&parent.screen), Arc::clone(&parent.steering), parent.stop.clone()),
                None => (Arc::default(), Self::recorded_steering(me.clone()), services.closing.child_token()),
            };
            let (person, rows) = Default::default();
            let secrets = Arc::new(Secrets::open(services.home()));
            Self {
                id,
                services,
                person,
                secrets,
                rows,
                batch: Default::default(),
                reach: parent.map(|parent| Arc::clone(&parent.reach)).unwrap_or_default(),
                screen,
                steering,
                takeover: Default::default(),
                succession: Default::default(),
                sign_ins: parent.map(|parent| Arc::clone(&parent.sign_ins)).unwrap_or_default(),
                walls: Default::default(),
                bell: Default::default(),
                options: Mutex::default(),
                playing: Default::default(),
                delivery: Default::default(),
                stop,
                writer: writer.into(),
                has_lost_pictures: AtomicBool::new(false),
                is_practice: AtomicBool::new(false),
                is_lent: AtomicBool::new(false),
                stays_here: parent.is_some_and(|parent| parent.stays_here.load(Ordering::Relaxed)).into(),
                questions: Default::default(),
            }
        });
        run.services.register(&run);
        run
    }

    fn recorded_steering(run: Weak<Self>) -> Arc<Steering> {
        Steering::new(move |steering| {
            // If the record cannot be written, the run's next call finds that out and ends it.
            run.upgrade().inspect(|run| drop(run.record(Entry::Steered { steering: steering.clone() }, None)));
        })
    }

    /// Takes on the pauses that were asked for with the run, and whether it is practice.
    pub fn steer_by(&self, options: &RunOptions) {
        if options.practice && !self.is_practice.swap(true, Ordering::Relaxed) {
            // If the record cannot be written, the run's next event finds that out and ends it.
            drop(self.record(Entry::Practising, None));
        }
        *lock(&self.options) = options.clone();
        options.pause_before.iter().for_each(|&step| self.steering.steer(Steer::PauseBefore { step, on: true }));
    }

    /// What the run was asked for with.
    pub fn options(&self) -> RunOptions {
        lock(&self.options).clone()
    }

    pub fn begin(&self, origin: Origin) -> Result<(), Failure> {
        let recorded = self.origin_for_record(origin.clone())?;
        lock(&self.writer).begin(recorded)?;
        self.reach.begin(self, &origin)?;
        self.changed();
        Ok(())
    }

    pub fn has_begun(&self) -> bool {
        lock(&self.writer).has_begun()
    }

    pub fn record(&self, entry: Entry, payload: impl Into<Option<Payload>>) -> Result<Seq, Failure> {
        let payload = payload.into();
        let for_log = |text: &str| self.secrets.hidden(text.to_owned()).ok().filter(|_| !self.is_private());
        crate::diagnostics::log(&self.id, &entry, payload.as_ref(), for_log);
        let payload = payload.map(|payload| self.payload_for_record(payload)).transpose()?;
        self.bell.heed(self, &entry, payload.as_ref());
        let mut writer = lock(&self.writer);
        let seq = writer.append(entry, payload)?;
        if writer.has_begun() {
            self.changed();
        }
        Ok(seq)
    }

    /// All at once, which is much quicker for many.
    pub fn record_all(&self, events: Vec<(Entry, Option<Payload>)>) -> Result<(), Failure> {
        let for_record = |(entry, payload): (_, Option<_>)| {
            Ok((entry, payload.map(|payload| self.payload_for_record(payload)).transpose()?))
        };
        let events = events.into_iter().map(for_record).collect::<Result<_, Failure>>()?;
        lock(&self.writer).append_all(events)?;
        self.changed();
        Ok(())
    }

    /// Changes the events so far whose JSON holds `clue`.
    pub fn scrub(&self, clue: &str, change: impl Fn(&mut Entry, &mut Option<Payload>)) -> Result<(), Failure> {
        lock(&self.writer).scrub(clue, change)
    }

    pub fn keep_private(&self) -> Result<(), Failure> {
        lock(&self.writer).keep_private()
    }

    /// Nothing that came from a page may be written to the disk for such a run.
    pub fn is_private(&self) -> bool {
        lock(&self.writer).is_private()
    }

    pub fn put_picture(&self, jpeg: &[u8]) -> Result<errand_protocol::PictureId, Failure> {
        let home = self.services.home();
        if self.is_private() { Ok(home.hold_picture(&self.id, jpeg)) } else { home.put_picture(jpeg) }
    }

    pub fn note(&self, tone: Tone, text: impl Into<String>) -> Result<(), Failure> {
        let text = text.into();
        if tone == Tone::User {
            self.reach.name(&text);
        }
        self.record(Entry::Noted, Payload::Note { note: Note { tone, text } }).map(drop)
    }

    pub fn signal(&self, signal: Signal) {
        match signal {
            Signal::Reply { inquiry, reply } => self.person.reply(inquiry, reply),
            Signal::Tell { text } => drop(self.tell(text)),
            Signal::Stop => self.stop.cancel(),
            Signal::GoOnIn { run } => {
                self.succession.name_heir(run);
                self.stop.cancel();
            }
            Signal::Steer { steer } => self.steering.steer(steer),
            Signal::Answer { question, granted } => self.questions.answer(question, granted),
        }
    }

    /// Drops `work` the moment that the user stops the run.
    pub fn until_stopped<T, E: From<Failure>>(
        &self,
        work: impl Future<Output = Result<T, E>>,
    ) -> impl Future<Output = Result<T, E>> {
        self.until_stopped_saying(None, work)
    }

    /// `loss` takes the place of the usual message, for work that leaves nothing when it is stopped.
    pub fn until_stopped_saying<T, E: From<Failure>>(
        &self,
        loss: Option<&'static str>,
        work: impl Future<Output = Result<T, E>>,
    ) -> impl Future<Output = Result<T, E>> {
        // Unboxed, each layer would hold its work twice, and a few layers overflow the stack.
        let work = Box::pin(work);
        async move {
            tokio::select! {
                biased;
                () = self.stop.cancelled() => {
                    let usual = match self.is_private() {
                        true => "The run was stopped.",
                        false => "The run was stopped. What it had done so far is kept.",
                    };
                    Err(Failure::new(Code::Stopped, loss.unwrap_or(usual)).into())
                }
                failure = self.screen.window_closed() => Err(failure.into()),
                outcome = work => outcome,
            }
        }
    }

    pub fn end(&self, ending: Ending) {
        let ending = crate::delivery::conclude(self, self.walls.name_in(ending));
        let Ending { check, answer, result, error } = crate::results::dashboards::refresh(self, ending);
        let error = error.map(|error| self.succession.explain(self, error));
        let status = match error.as_ref().map(|failure| failure.code) {
            None => Status::Succeeded,
            Some(Code::Stopped | Code::Declined | Code::Practice) => Status::Stopped,
            Some(Code::NeedsConsent | Code::NeedsUser | Code::SignedOut) => Status::NeedsUser,
            Some(Code::GaveUp) => Status::GaveUp,
            Some(Code::OverBudget) => Status::OverBudget,
            Some(_) => Status::Failed,
        };
        self.playing.ended(self, status, &result);
        if let Err(failure) = self.record(Entry::Ended { status, check }, Payload::Ending { answer, result, error }) {
            // Its lock is free, so it reads as interrupted.
            tracing::error!(run = %self.id, "the ending could not be stored: {failure}");
        }
        self.takeover.abandon();
        self.services.unregister(&self.id);
        self.changed();
    }

    fn changed(&self) {
        self.services.announce(Event::RunChanged { run: self.id.clone() });
    }
}

impl Ending {
    pub fn failed(failure: Failure) -> Self {
        Self { check: Check::None, answer: None, result: Value::Null, error: Some(failure) }
    }
}

/// A script's error in the user's words, with the technical ones kept as its detail.
pub fn explain(thrown: &Thrown, step: Option<u32>) -> Failure {
    let technical = crate::text::cut(&thrown.to_string(), 4000);
    let (message, detail) = match (&thrown.plain, thrown.code) {
        (Some(plain), _) => (plain.clone(), Some(technical).filter(|_| *plain != thrown.message)),
        (None, Code::NotSupported) => (thrown.message.clone(), None),
        (None, _) => (format!("The script stopped with an error. {technical}"), None),
    };
    Failure { code: thrown.code, message, step, line: thrown.line, detail }
}
