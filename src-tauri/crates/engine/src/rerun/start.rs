//! Finds the latest step from which a rerun can start, and brings the sandbox and the browser to stand before it.

use super::carry::{Carried, clear_files, collected, copy_files, events_before};
use super::leaving::leaves_at_once;
use super::past::{Cut, Past, message};
use super::setup::Setup;
use super::words::{self, Setback};
use super::{Mirror, changes, crossing};
use crate::bridge::journal::{Journal, Replay, Replayed};
use crate::bridge::{Bridge, Halt};
use crate::run::Run;
use errand_browser::{Checkpoint, Leased, Restoration, Session, Unrestored};
use errand_protocol::browser::{BrowserCall, BrowserEvent};
use errand_protocol::sandbox::Message;
use errand_protocol::{Change, Entry, Payload, Resumed, Settings, Tone, Way};

/// After this many pages that did not come back, it is quicker to do all of the steps again.
const MOST_TRIES: usize = 6;

pub struct Start<'a> {
    pub run: &'a Run,
    pub bridge: &'a mut Bridge,
    pub settings: &'a Settings,
    pub past: &'a Past,
    /// The script that is played, if not the agent's snippets.
    pub source: Option<&'a str>,
    pub asked: u32,
    /// The model goes on after the last step, and sees for itself what was not restored.
    pub takes_what_comes: bool,
    /// The earlier run's own, if it was still there.
    pub browser: Option<Leased>,
    pub changes: Vec<Change>,
    /// Of the earlier run's steps.
    pub titles: Vec<String>,
    pub setback: Option<Setback>,
}

pub struct Started {
    pub from: u32,
    /// None if nothing is carried over, and the bridge is to start as any other.
    pub session: Option<Session>,
    pub told: String,
}

struct Ready {
    cut: Cut,
    way: Way,
    replayed: Box<Replayed>,
    /// What the script must hear of the browser.
    news: Vec<BrowserEvent>,
}

impl Start<'_> {
    pub async fn make(mut self) -> Result<Started, Halt> {
        let mut ready = self.in_same_browser().await?;
        if ready.is_none() {
            ready = self.by_checkpoint().await?;
        }
        let (from, way) = ready.as_ref().map_or((1, Way::StepsAgain), |ready| (ready.cut.step, ready.way));
        let resumed = Resumed { from, way };
        let told = words::tell(&resumed, ready.is_none(), self.setback);
        self.run.record(Entry::Resumed { resumed }, None)?;
        self.run.record(Entry::Inherited, Payload::Changes { changes: self.changes.clone() })?;

        let session = match ready {
            Some(Ready { cut, replayed, news, .. }) => {
                let mut carried = Carried::new(self.past, cut, &replayed, self.source);
                if self.takes_what_comes {
                    // A step that was cut short has lost its variables, and not what it had found.
                    carried.collected = collected(&self.past.events);
                }
                let is_under_way = carried.titles.len() as u32 == cut.step;
                let behind = self.past.checkpoint_of(cut.step).map_or(0, |step| step - 1) + u32::from(is_under_way);
                self.titles.truncate(behind as usize);
                let (behind, ahead) = changes::part(self.changes, Some(&self.titles));
                self.bridge.inherit_changes(behind, ahead, &carried.titles);
                let lost = crossing::lost_secrets(self.past, cut, &self.run.secrets);
                self.bridge.refuse_secrets(lost.into_iter().map(|(_, placeholder)| placeholder).collect());
                self.bridge.mending.carry_over(&carried);
                Some(self.bridge.go_live(carried, &self.past.saved, news)?)
            }
            None => {
                clear_files(self.run.services.home(), &self.run.id);
                self.bridge.inherit_changes(Vec::new(), self.changes, &[]);
                self.bridge.start_over(self.settings)?;
                None
            }
        };
        self.run.note(Tone::Plain, &told)?;
        Ok(Started { from, session, told })
    }

    /// A step that is under way goes on from its last action, as long as an edit leaves its earlier ones as they were.
    async fn in_same_browser(&mut self) -> Result<Option<Ready>, Halt> {
        let Some(browser) = self.browser.take() else { return Ok(None) };
        let session = browser.session.clone();
        self.bridge.take_browser(browser);
        self.run.sign_ins.enter(self.run, &session).await?;
        let (past, asked) = (self.past, self.past.before(self.asked));
        let is_under_way =
            self.source.is_some() && past.unfinished_step() == Some(self.asked) && !past.stands_at(asked);
        let mut cut = if is_under_way { Cut { at: past.events.len(), step: self.asked } } else { asked };
        while cut != Cut::TOP && past.stands_at(cut) {
            match self.replay(cut).await? {
                Ok(replayed) => {
                    copy_files(self.run.services.home(), past, cut, &replayed, &self.run.id)?;
                    return Ok(Some(Ready { cut, way: Way::SameBrowser, replayed, news: missed(past, cut) }));
                }
                Err(at) if is_under_way && at > asked.at => cut.at = at,
                Err(at) => cut = past.without(at),
            }
        }
        self.bridge.fresh_browser(self.settings).await;
        Ok(None)
    }

    async fn by_checkpoint(&mut self) -> Result<Option<Ready>, Halt> {
        self.bridge.start_browser();
        let (mut cut, mut failed) = (self.past.before(self.asked), Vec::new());
        while cut != Cut::TOP && failed.len() < MOST_TRIES {
            match self.try_at(cut, &mut failed).await? {
                Ok(ready) => return Ok(Some(ready)),
                Err((setback, earlier)) => (self.setback, cut) = (self.setback.or(Some(setback)), earlier),
            }
        }
        Ok(None)
    }

    /// Gives why not, and the cut to try next. The cheap reasons are looked for first.
    async fn try_at(&mut self, cut: Cut, failed: &mut Vec<Checkpoint>) -> Result<Result<Ready, (Setback, Cut)>, Halt> {
        let past = self.past;
        let back = |setback| Ok(Err((setback, past.earlier(cut))));
        let saved = past.checkpoint_of(cut.step).and_then(|step| past.saved.before(step));
        let mut shortfall = saved.is_none().then_some(Setback::NoCheckpoint);
        let checkpoint = saved.unwrap_or_else(Checkpoint::blank);
        let Setup { calls: setup, contexts: options } = Setup::at(past, cut);
        if !self.takes_what_comes {
            let lost = crossing::lost_secrets(past, cut, &self.run.secrets);
            if let Some(at) = crossing::needed_secret(past, cut, &lost, &setup) {
                return Ok(Err((Setback::Secret, past.without(at))));
            }
            if let Some(at) = crossing::pending_call(past, cut) {
                return Ok(Err((Setback::PendingCall, past.without(at))));
            }
            if let Some(setback) = shortfall.or(checkpoint.flaw().map(Setback::Unrestored))
                && self.needs_page(cut, &checkpoint).await?
            {
                return back(setback);
            }
            if let Some(setback) = self.setback.filter(|_| failed.iter().any(|it| it.shares_fate_with(&checkpoint))) {
                return back(setback);
            }
            if crossing::uses_earlier(past, cut, &checkpoint.counts) {
                return back(Setback::Handle);
            }
        }
        let replayed = match self.replay(cut).await? {
            Ok(replayed) => replayed,
            Err(at) => return Ok(Err((Setback::Edited, past.without(at)))),
        };
        // A snippet's variables are kept for good, whether or not they are used again.
        if self.source.is_some() && crossing::holds_handle(&replayed.held, &checkpoint.counts) {
            return back(Setback::Handle);
        }

        copy_files(self.run.services.home(), past, cut, &replayed, &self.run.id)?;
        // A call that needs a secret which has been removed since is left out, and the step that relies on it fails.
        let setup = setup.into_iter().filter_map(|call| self.run.secrets.filled_in(call).ok()).collect();
        let (pieces, needed) = (past.saved.pieces_of(&checkpoint), crossing::frames_used(past, cut));
        let restoration = Restoration { checkpoint, pieces, options, setup, needed };
        let (mut news, outcome) =
            self.bridge.restore(&restoration, Mirror::at(past, cut), may_autosave(past, cut)).await?;
        match outcome {
            Ok(()) => {}
            Err(why) if why == Unrestored::Damaged || self.needs_page(cut, &restoration.checkpoint).await? => {
                shortfall = shortfall.or(Some(Setback::Unrestored(why)));
            }
            // The script may work out where to go from the address that it knows.
            Err(_) => news.retain(|event| !matches!(event, BrowserEvent::FrameNavigated { .. })),
        }
        let way = match shortfall {
            Some(setback) if !self.takes_what_comes => {
                failed.push(restoration.checkpoint);
                self.bridge.fresh_browser(self.settings).await;
                return back(setback);
            }
            Some(_) => Way::InPart,
            None if cut.step == self.asked && self.setback.is_none() => Way::Checkpoint,
            None => Way::StepsAgain,
        };
        self.setback = self.setback.or(shortfall);
        Ok(Ok(Ready { cut, way, replayed, news }))
    }

    async fn needs_page(&mut self, cut: Cut, checkpoint: &Checkpoint) -> Result<bool, Halt> {
        let Some(frame) = checkpoint.only_frame().filter(|_| self.source.is_some()) else { return Ok(true) };
        // Looking takes a sandbox, which is too much for every step of a long run.
        let first = self.past.calls().find(|made| made.at >= cut.at && made.effect.is_some());
        let did = matches!(first.and_then(|made| made.browser()), Some(BrowserCall::Frame { .. }));
        if !did && cut.step != self.asked {
            return Ok(true);
        }
        Ok(!leaves_at_once(self.past, cut, frame, &self.run.services.program).await?)
    }

    /// Gives the first event that the code no longer leads to, if there is one.
    async fn replay(&mut self, cut: Cut) -> Result<Result<Box<Replayed>, usize>, Halt> {
        Ok(match self.bridge.replay(&Journal::of(events_before(self.past, cut))).await? {
            Replay::Same(replayed) => Ok(replayed),
            Replay::Differs(seq) => Err(self.past.index_of(seq)),
        })
    }
}

/// What the same browser said after the cut, but for what has been answered since.
pub(super) fn missed(past: &Past, cut: Cut) -> Vec<BrowserEvent> {
    use BrowserEvent::{BindingCalled, DialogOpened, HandlerDue, Routed};
    let events = past.events.iter().skip(cut.at).filter_map(|event| match message(event)? {
        Message::Event { event: Routed { .. } | DialogOpened { .. } | BindingCalled { .. } | HandlerDue { .. } } => {
            None
        }
        Message::Event { event } => Some(event.clone()),
        _ => None,
    });
    events.collect()
}

/// Whether the page at the cut had changed something on its site without being left.
fn may_autosave(past: &Past, cut: Cut) -> bool {
    let since_arrival = past.events.iter().take(cut.at).rev().take_while(|event| {
        !matches!(
            message(event),
            Some(Message::Event { event: BrowserEvent::FrameNavigated { new_document: true, .. } })
        )
    });
    since_arrival.into_iter().any(|event| matches!(event.entry, Entry::Marked { .. }))
}
