//! The user takes a run's browser over, and hands it back. The run is paused meanwhile, and what they do goes into its
//! record, from which the timeline's card, the steps to keep and the model's summary are all worked out.

mod code;
mod episode;
mod keeping;
mod listed;
mod secrets;
mod steps;
mod words;

pub use episode::Episode;
pub use keeping::keep_steps;
pub use listed::Listed;
pub use words::done as sentence;

use crate::lock;
use crate::run::Run;
use crate::services::Services;
use crate::timeline::Detail;
use crate::views::Progress;
use errand_browser::{Recorded, Recording, Session};
use errand_protocol::{Activity, Code, Entry, Failure, NewStep, Payload, RunId, RunKind, Seq, Steer};
use std::sync::{Arc, Mutex, Weak};
use tokio::sync::watch;
use tokio::task::JoinHandle;

#[derive(Default)]
pub struct TakeOver {
    turn: Mutex<Option<Turn>>,
    /// Held while taking over or handing back, each of which waits part of the way.
    changing: tokio::sync::Mutex<()>,
    news: Mutex<Vec<Handed>>,
    returned: watch::Sender<()>,
    driving: watch::Sender<bool>,
    keeps_all: std::sync::OnceLock<()>,
}

struct Turn {
    id: Seq,
    session: Session,
    writing: JoinHandle<()>,
}

/// What the user did in one turn, for the agent.
pub struct Handed {
    /// It holds no secret. The names in it are the page's, and as little to be trusted.
    pub summary: String,
    /// Empty unless the user chose to keep them.
    pub steps: Vec<NewStep>,
}

impl TakeOver {
    /// Resolves when the user next hands back.
    pub fn handed_back(&self) -> impl Future<Output = ()> + use<> {
        let mut returned = self.returned.subscribe();
        async move { drop(returned.changed().await) }
    }

    /// Resolves as soon as the user is not driving. Whatever could end the run waits for this, or the browser would
    /// close under their hand.
    pub fn over(&self) -> impl Future<Output = ()> + use<> {
        let mut driving = self.driving.subscribe();
        async move { drop(driving.wait_for(|driving| !driving).await) }
    }

    pub fn is_driving(&self) -> bool {
        *self.driving.borrow()
    }

    /// For a run that has no other steps than the user's, however they hand back.
    pub fn keep_all(&self) {
        self.keeps_all.get_or_init(|| ());
    }

    /// The turns that have ended since this was last asked.
    pub fn take_news(&self) -> Vec<Handed> {
        std::mem::take(&mut lock(&self.news))
    }

    /// For a run that ends, whose browser may go on to serve another.
    pub fn abandon(&self) {
        lock(&self.turn).take().inspect(|turn| turn.session.hand_back());
        self.driving.send_replace(false);
    }
}

pub async fn take_over(run: &Arc<Run>) -> Result<(), Failure> {
    let _changing = run.takeover.changing.lock().await;
    if lock(&run.takeover.turn).is_some() {
        return Ok(());
    }
    let was_paused = run.steering.is_paused();
    run.steering.stand_still().await;
    let session = refuse_during_check(run).and_then(|()| session_of(run)).inspect_err(|_| {
        if !was_paused {
            run.steering.steer(Steer::Resume);
        }
    })?;
    let recording = session.take_over();
    let id = run.record(Entry::TookOver, None).inspect_err(|_| session.hand_back())?;
    let writing = tokio::spawn(write_down(Arc::downgrade(run), recording));
    *lock(&run.takeover.turn) = Some(Turn { id, session, writing });
    run.takeover.driving.send_replace(true);
    tokio::spawn(end_with_pause(Arc::downgrade(run)));
    Ok(())
}

/// Lets the run go on. With `keep`, what the user did joins the draft of the agent's script.
pub async fn hand_back(run: &Arc<Run>, keep: bool) -> Result<(), Failure> {
    let _changing = run.takeover.changing.lock().await;
    if end_turn(run, keep).await? {
        run.steering.steer(Steer::Resume);
    }
    Ok(())
}

/// Leaves a recording's last action out of its steps. The marks of what that sent stay in the record.
pub async fn remove_action(run: &Run, place: u32) -> Result<(), Failure> {
    let _changing = run.takeover.changing.lock().await;
    let refuse = |message: &str| Err(Failure::new(Code::BadRequest, message));
    let turn = lock(&run.takeover.turn).as_ref().map(|turn| turn.id);
    let Some(id) = turn.filter(|_| run.takeover.keeps_all.get().is_some()) else {
        return refuse("No recording is under way. Change a finished one on its Script tab.");
    };
    if Episode::read(&run.services.store, &run.id, id)?.listed.removable() != Some(place) {
        return refuse("That is not the last action, so nothing was removed. Look at the list again.");
    }
    run.record(Entry::UserActed { place }, None).map(drop)
}

async fn end_turn(run: &Run, keep: bool) -> Result<bool, Failure> {
    let Some(Turn { id, session, writing }) = lock(&run.takeover.turn).take() else { return Ok(false) };
    session.hand_back();
    drop(writing.await);
    let closed = close_record(run, id, keep || run.takeover.keeps_all.get().is_some());
    run.takeover.driving.send_replace(false);
    run.takeover.returned.send_replace(());
    closed.map(|()| true)
}

fn close_record(run: &Run, id: Seq, keep: bool) -> Result<(), Failure> {
    let episode = Episode::read(&run.services.store, &run.id, id)?;
    let steps = if keep { episode.steps(run.takeover.keeps_all.get().is_some()) } else { Vec::new() };
    run.record(Entry::HandedBack { kept: !steps.is_empty() }, None)?;
    lock(&run.takeover.news).push(Handed { summary: episode.summary(), steps });
    Ok(())
}

/// The script and the user never drive at once, whoever ends the pause.
async fn end_with_pause(run: Weak<Run>) {
    let Some(mut steering) = run.upgrade().map(|run| run.steering.changes()) else { return };
    drop(steering.wait_for(|view| !view.is_paused()).await);
    let Some(run) = run.upgrade() else { return };
    let _changing = run.takeover.changing.lock().await;
    if !run.steering.is_paused() {
        drop(end_turn(&run, false).await);
    }
}

async fn write_down(run: Weak<Run>, mut recording: Recording) {
    let mut typed = secrets::Typed::default();
    while let (Some(Recorded { place, mut action }), Some(run)) = (recording.next().await, run.upgrade()) {
        crate::by_hand::leave_password_unsaved(&run, &mut action.deed);
        if let Err(failure) = typed.keep(&run, &mut action.deed) {
            drop(run.note(errand_protocol::Tone::Warning, format!("The password was not saved. {failure}")));
        }
        if let Err(failure) = run.record(Entry::UserActed { place }, Payload::UserAction { action }) {
            tracing::warn!(run = %run.id, "what the user did was not stored: {failure}");
        }
    }
}

/// A check that the user helped along would say nothing about the script.
fn refuse_during_check(run: &Run) -> Result<(), Failure> {
    let mut progress = Progress::new(&run.services.store, &run.id, Detail::Steps);
    let head = &progress.catch_up()?.head;
    if head.origin.kind == RunKind::Rehearsal || matches!(head.activity, Some(Activity::Rehearsing | Activity::Judging))
    {
        let message =
            "Errand is checking its work, and has to do that by itself. Wait for the check to end, or stop the run.";
        return Err(Failure::new(Code::BadRequest, message));
    }
    Ok(())
}

pub fn browser_of(services: &Services, run: &RunId) -> Result<Session, Failure> {
    session_of(&*live_here(services, run)?)
}

fn session_of(run: &Run) -> Result<Session, Failure> {
    let message = "The browser has not started yet. Try again when its first page shows.";
    run.screen.session().ok_or_else(|| Failure::new(Code::NotFound, message))
}

/// Only the process that carries a run out can reach its browser.
pub fn live_here(services: &Services, run: &RunId) -> Result<Arc<Run>, Failure> {
    if let Some(run) = services.live_run(run) {
        return Ok(run);
    }
    let message = match services.store.summary(run)?.status.is_live() {
        true => {
            "This run was started outside this window, so its browser cannot be reached from here. Stop it, and start it here."
        }
        false => "This run has ended, and its browser with it. Rerun it to get the page back.",
    };
    Err(Failure::new(Code::NotFound, message))
}
