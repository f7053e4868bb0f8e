//! A bridge that takes up an earlier run: its sandbox is fed that run's journal, its browser is brought to where that
//! run's stood, and only then is anything recorded, since the first try may not be the one that works.

use super::browser::Browser;
use super::journal::{Journal, Replay};
use super::pending::Settled;
use super::repeats::Repeats;
use super::{Bridge, Halt, Happening, Saved};
use crate::rerun::{Borrowed, Carried, Mirror, PausePoint, holds};
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use errand_browser::{Counts, Done, Leased, Restoration, Session, Unrestored};
use errand_protocol::browser::{BrowserCall, BrowserEvent};
use errand_protocol::sandbox::{Call, HostCall, Input, Message, Outcome, Output};
use errand_protocol::{CallId, Change, Code, Effect, Entry, Failure, Payload, Settings, Steer, Thrown};
use errand_script::Sandbox;
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, ready};
use std::sync::Arc;
use std::time::Duration;

/// For a page that saves what is typed a moment after the typing, which must not save the refilled fields.
const AUTOSAVE_TIME: Duration = Duration::from_millis(2500);

type Work = BoxFuture<'static, Result<Done, Thrown>>;

#[derive(Default)]
pub struct Resuming {
    is_sandbox_used: bool,
    /// What the sandbox has said that waits for the browser.
    ahead: Vec<Output>,
    /// What passed between the sandbox and the browser while it was restored.
    unrecorded: Vec<(Entry, Option<Payload>)>,
    /// Keys up to these stand for things that the restored browser does not have.
    lost: Option<Counts>,
    /// Placeholders that nothing can fill in, and that must not be typed as they are.
    lost_secrets: Vec<String>,
    pause_at: Option<PausePoint>,
}

impl Bridge {
    /// Each try starts from a fresh sandbox.
    pub fn fresh_sandbox(&mut self) -> Result<&mut Sandbox, Failure> {
        if std::mem::replace(&mut self.resuming.is_sandbox_used, true) {
            self.sandbox = self.fence.new_sandbox(&self.run)?;
        }
        self.pending = Default::default();
        (self.resuming.ahead, self.resuming.unrecorded) = Default::default();
        Ok(&mut self.sandbox)
    }

    pub async fn replay(&mut self, journal: &Journal) -> Result<Replay, Failure> {
        let mut replay = journal.replay(self.fresh_sandbox()?).await?;
        if let Replay::Same(replayed) = &mut replay {
            (self.resuming.ahead, self.last_call) = (std::mem::take(&mut replayed.ahead), journal.last_call());
        }
        Ok(replay)
    }

    pub async fn fresh_browser(&mut self, settings: &Settings) {
        self.run.sign_ins.leave(&self.run).await;
        let fresh = Browser::new(&self.run, settings, self.role, self.gate.clone());
        std::mem::replace(&mut self.browser, fresh).close().await;
        self.browser.start();
    }

    /// Goes on in the browser that the earlier run was using.
    pub fn take_browser(&mut self, leased: Leased) {
        let durable_locators = matches!(self.role, super::Role::Agent(_));
        leased.session.pass_on(self.run.services.home().files_of(&self.run.id), self.gate.clone(), durable_locators);
        self.contain(&leased.session);
        leased.session.use_keyring(self.run.secrets.clone());
        self.browser.adopt(leased);
    }

    /// The script's routes and exposed functions are served meanwhile, and it hears of nothing else. Gives the events
    /// that tell it how the restored tabs differ from those that it knows, and whether all is as it was.
    pub async fn restore(
        &mut self,
        saved: &Restoration,
        mut mirror: Mirror,
        may_autosave: bool,
    ) -> Result<(Vec<BrowserEvent>, Result<(), Unrestored>), Halt> {
        self.gate.set_restoring(true);
        let session = self.browser.ready().await?.session.clone();
        self.contain(&session);
        self.browser.listen();
        let run = Arc::clone(&self.run);
        let restoring = async {
            session.restore(saved, run.sign_ins.enter(&run, &session).map(|entered| entered.is_ok())).await?;
            if may_autosave && saved.checkpoint.has_filled_fields() {
                tokio::time::sleep(AUTOSAVE_TIME).await;
            }
            Ok(())
        };
        tokio::pin!(restoring);
        let outcome = loop {
            let happening = tokio::select! {
                outcome = &mut restoring => break outcome,
                happening = self.next() => happening,
            };
            self.serve(happening, &session, &mut mirror)?;
        };
        let (tabs, events) = session.go_on_from(&saved.checkpoint);
        while let Some(event) = self.browser.waiting_event() {
            self.serve(Happening::Heard(event), &session, &mut mirror)?;
        }
        self.browser.hear(events);
        self.resuming.lost = Some(saved.checkpoint.counts);
        Ok((mirror.news(&tabs), outcome))
    }

    fn serve(&mut self, happening: Happening, session: &Session, mirror: &mut Mirror) -> Result<(), Halt> {
        match happening {
            Happening::Halted(halt) => return Err(halt),
            Happening::Heard(BrowserEvent::DialogOpened { dialog }) => {
                let accept = dialog.kind == "beforeunload";
                tokio::spawn(session.perform(BrowserCall::AnswerDialog { dialog: dialog.key, accept, text: None }));
            }
            Happening::Heard(event) => {
                if let Some(event) = mirror.needs(event) {
                    let input = self.send(Message::Event { event })?;
                    self.resuming.unrecorded.push((Entry::Fed, Some(Payload::Input { input })));
                }
            }
            Happening::Settled(settled) => {
                let Settled { id, answer, .. } = *settled;
                let reply = answer?.map(|done| done.value);
                let entry = Entry::CallEnded { call: id, ok: reply.is_ok(), area: None };
                let input = self.send(Message::Reply { call: id, reply })?;
                self.resuming.unrecorded.push((entry, Some(Payload::Reply { input, sentence: None })));
            }
            Happening::Said(output) => match output? {
                Output::Call { id, line, call } => self.serve_call(id, line, call, session)?,
                Output::Finished { outcome } => self.resuming.ahead.push(Output::Finished { outcome }),
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn serve_call(&mut self, id: CallId, line: Option<u32>, call: Call, session: &Session) -> Result<(), Failure> {
        let done = |value| Done { value, target: None };
        let work: Work = match &call {
            Call::Browser(call) => self.perform(session.clone(), call),
            Call::Host(HostCall::Sleep { ms }) => {
                tokio::time::sleep(Duration::from_millis((*ms).into())).map(move |()| Ok(done(().into()))).boxed()
            }
            Call::Host(HostCall::ReadFile { path }) => {
                let read = self.files.read(path).map(|bytes| done(BASE64_STANDARD.encode(bytes).into()));
                ready(read.map_err(Thrown::from)).boxed()
            }
            Call::Host(_) => {
                self.resuming.ahead.push(Output::Call { id, line, call });
                return Ok(());
            }
        };
        self.pending.add(id, None, work.map(Ok));
        let entry = Entry::CallBegan { call: id, step: None, line, effect: None };
        self.resuming.unrecorded.push((entry, Some(Payload::Call { call, sentence: None })));
        Ok(())
    }

    fn send(&self, message: Message) -> Result<Input, Failure> {
        let input = Input { now: errand_store::now(), message: self.run.secrets.fed(message)? };
        self.sandbox.send(&input);
        Ok(input)
    }

    pub fn inherit_changes(&mut self, behind: Vec<Change>, ahead: Vec<Change>, carried: &[String]) {
        *self.gate.repeats() = Repeats::new(behind, ahead, carried);
    }

    /// The changes that stay done though their steps are not carried over.
    pub fn leave_to_model(&mut self) -> Vec<Change> {
        let mut repeats = self.gate.repeats();
        repeats.leave_to_model();
        repeats.ahead().to_vec()
    }

    pub fn refuse_secrets(&mut self, placeholders: Vec<String>) {
        self.resuming.lost_secrets = placeholders;
    }

    pub fn pause_at(&mut self, point: Option<PausePoint>) {
        self.resuming.pause_at = point;
    }

    /// Readies the bridge to start as any other does.
    pub fn start_over(&mut self, settings: &Settings) -> Result<(), Failure> {
        self.fresh_sandbox()?;
        (self.resuming.lost, self.last_call) = (None, CallId(0));
        self.gate.set_restoring(false);
        self.begin(settings)
    }

    /// Records the steps that are carried over, and lets the sandbox hear the browser from here on.
    pub fn go_live(
        &mut self,
        carried: Carried,
        saved: &Arc<Saved>,
        news: Vec<BrowserEvent>,
    ) -> Result<Session, Failure> {
        let Carried { mut events, titles, depth, checkpoints, collected } = carried;
        events.append(&mut self.resuming.unrecorded);
        self.run.record_all(events)?;
        for (step, batch) in collected {
            // One that was refused then is refused again.
            drop(self.run.rows.add(&self.run, step, batch)?);
        }
        self.checkpoints.inherit(saved, checkpoints);
        self.steps.stand_at(titles.len() as u32, depth);
        news.into_iter().try_for_each(|event| self.feed(Message::Event { event }))?;

        let session = self.browser.session().cloned();
        let session = session.ok_or_else(|| Failure::new(Code::Internal, "The rerun has no browser."))?;
        self.gate.attribute_to(self.steps.current());
        self.gate.set_restoring(false);
        self.run.screen.show(&session);
        self.browser.listen();
        self.freeze_browser();
        Ok(session)
    }

    /// Carries out what the sandbox had gone on to ask for. Gives the script's outcome, if it had already ended.
    pub async fn catch_up(&mut self) -> Result<Option<Outcome>, Halt> {
        let mut outcome = None;
        for output in std::mem::take(&mut self.resuming.ahead) {
            outcome = self.handle(Happening::Said(Ok(output))).await?.or(outcome);
        }
        Ok(outcome)
    }

    /// Plays a script that the journal has started to its end.
    pub async fn play_on(&mut self, source: &str) -> Result<Outcome, Halt> {
        self.steps.read_script(source);
        let mut outcome = self.catch_up().await?;
        loop {
            if let Some(outcome) = outcome {
                return self.conclude(outcome).await;
            }
            let happening = self.next().await;
            outcome = self.handle(happening).await?;
        }
    }

    /// What checkpoints and reruns add to a call on the browser.
    pub(super) fn for_reruns(&mut self, call: &BrowserCall, effect: Option<Effect>, work: Work) -> Work {
        if self.resuming.pause_at.as_mut().is_some_and(|point| point.is_met(self.steps.current(), call)) {
            self.resuming.pause_at = None;
            self.run.steering.steer(Steer::Pause);
        }
        if self.resuming.lost.is_some_and(|lost| Borrowed::by(call).is_from_before(&lost))
            || self.resuming.lost_secrets.iter().any(|placeholder| holds(call, placeholder))
        {
            return ready(answer_for_lost(call)).boxed();
        }
        match self.checkpoints.answered(call, effect) {
            Some(answered) => answered.then(|()| work).boxed(),
            None => work,
        }
    }

    /// The first part of closing. The browser is handed to a rerun that waits for it.
    pub(super) async fn leave(&mut self) {
        self.gate.shut();
        let taker = self.run.succession.taker();
        let had_actions = taker.is_some() || self.pending.has_actions();
        self.pending = Default::default();
        if had_actions && self.browser.session().is_some_and(|session| !session.was_cut_short()) {
            // Without it, a rerun only takes more care.
            drop(self.run.record(Entry::LeftUndone, None));
        }
        self.checkpoints.finish(taker.is_none() && self.steps.current().is_some()).await;
        self.run.sign_ins.leave(&self.run).await;
        if let Some((taker, leased)) = taker.and_then(|taker| Some((taker, self.browser.release()?)))
            && let Err(unwanted) = taker.send(leased)
        {
            self.browser.adopt(unwanted);
        }
    }
}

fn answer_for_lost(call: &BrowserCall) -> Result<Done, Thrown> {
    if matches!(call, BrowserCall::Dispose { .. } | BrowserCall::Route { .. }) {
        return Ok(Done { value: ().into(), target: None });
    }
    let message = "This step uses something that an earlier step got from the page or from you, and that could not be \
                   carried over. Rerun once more from this step, and Errand will go back as far as it needs to.";
    Err(Failure::new(Code::ActionFailed, message).into())
}
