//! How a row ended, read from the record of its run and of any reruns of that.

use crate::timeline::Detail;
use crate::views::Progress;
use errand_protocol::{Code, Entry, Failure, RunEvent, RunId, Seq, Status, Usage};
use errand_store::Store;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub run: Option<RunId>,
    pub status: Status,
    pub result: Value,
    pub error: Option<Failure>,
    /// It has sent a change to a site, or may have.
    pub changed: bool,
    /// The origins at which it did so, as far as they are known. The first is the page's.
    #[serde(default)]
    pub sites: Vec<String>,
    /// The title of the other batch that it is taken from.
    pub sent_by: Option<String>,
    /// By the user, whatever its run did.
    #[serde(default)]
    pub marked_done: bool,
    pub usage: Usage,
    pub is_private: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It has not begun, or was cut short before it changed anything.
    Waiting,
    Running,
    Succeeded,
    Failed,
    ToCheck,
    MarkedDone,
}

impl Outcome {
    /// For a row that got no run.
    pub fn refused(failure: Failure) -> Self {
        let (result, usage) = Default::default();
        Self {
            run: None,
            status: Status::Failed,
            result,
            error: Some(failure),
            changed: false,
            sites: Vec::new(),
            sent_by: None,
            marked_done: false,
            usage,
            is_private: false,
        }
    }

    /// For a row that the user does not want played.
    pub fn left_out() -> Self {
        Self {
            status: Status::Stopped,
            error: None,
            marked_done: true,
            ..Self::refused(Failure::new(Code::Stopped, ""))
        }
    }

    pub fn is_left_out(&self) -> bool {
        self.marked_done && self.run.is_none() && self.error.is_none()
    }

    /// Where the record cannot be read, the row may have done anything.
    pub fn of(store: &Store, run: &RunId) -> Self {
        let runs = store.family(run).unwrap_or_default();
        let last = runs.last().unwrap_or(run);
        let Ok(report) = Progress::new(store, last, Detail::Titles).report() else {
            let error = Failure::new(Code::Interrupted, "The record of this row's run is gone.");
            return Self {
                run: Some(last.clone()),
                status: Status::Interrupted,
                changed: true,
                ..Self::refused(error)
            };
        };
        // Practice is meant to be followed by the real thing.
        let only_practised = runs.len() == 1 && report.withheld.is_some();
        let changed = !only_practised && has_changed(store, run);
        Self {
            run: Some(report.run),
            status: report.status,
            result: report.result,
            error: report.error,
            changed,
            sites: if changed { super::sites::changed_by(store, &runs) } else { Vec::new() },
            sent_by: None,
            marked_done: false,
            usage: report.usage,
            is_private: report.private.is_some(),
        }
    }

    /// What it is now, if the user has rerun a row that did not succeed, or played it again by itself.
    pub fn since(&self, store: &Store) -> Option<Self> {
        let run = self.run.as_ref().filter(|_| self.status != Status::Succeeded)?;
        let (mut tasks, mut searched) = (vec![run.clone()], 0);
        let mut is_rerun = false;
        while let Some(task) = tasks.get(searched).cloned() {
            let family = store.family(&task).unwrap_or_default();
            is_rerun |= family.last().is_some_and(|last| last != run);
            tasks.extend(family.iter().flat_map(|member| store.replays(member).unwrap_or_default()));
            searched += 1;
        }
        if !is_rerun && !self.status.is_live() {
            return None;
        }
        let tries: Vec<Self> = tasks.iter().map(|task| Self::of(store, task)).collect();
        let changed = self.changed || tries.iter().any(|it| it.changed);
        let best = tries.into_iter().max_by_key(|it| (it.status == Status::Succeeded, it.status.is_live()))?;
        let sites = if best.sites.is_empty() { self.sites.clone() } else { best.sites.clone() };
        Some(Self { changed, sites, sent_by: self.sent_by.clone(), marked_done: self.marked_done, ..best })
    }

    /// A private run leaves nothing that came from a page.
    pub fn for_log(&self) -> Self {
        let hidden = |error: &Failure| Failure::new(error.code, "This was a private run, so the reason was not kept.");
        match self.is_private {
            true => {
                Self { result: Value::Null, sites: Vec::new(), error: self.error.as_ref().map(hidden), ..self.clone() }
            }
            false => self.clone(),
        }
    }

    pub fn standing(&self) -> Standing {
        match (self.status, self.error.as_ref().map(|error| error.code)) {
            (Status::Succeeded, _) => Standing::Succeeded,
            (Status::Running | Status::Paused, _) => Standing::Running,
            _ if self.marked_done => Standing::MarkedDone,
            _ if self.changed => Standing::ToCheck,
            (_, Some(Code::Declined)) => Standing::Failed,
            (Status::Stopped | Status::Interrupted | Status::NeedsUser, _) | (_, Some(Code::NoBrowser)) => {
                Standing::Waiting
            }
            _ => Standing::Failed,
        }
    }

    /// Whether to play it could be to do it twice.
    pub fn is_on_site(&self) -> bool {
        self.changed || self.marked_done
    }

    pub fn told_error(&self) -> Option<Failure> {
        if self.standing() != Standing::ToCheck {
            return self.error.clone().filter(|_| !self.marked_done);
        }
        let error = self.error.clone().unwrap_or_else(|| Failure::new(Code::Interrupted, "Errand was closed."));
        let message = format!("This row may have sent its change, so check on the site. {}", error.message);
        Some(Failure { message, ..error })
    }
}

/// Whether a run or any of its reruns has sent a change, or may have.
pub fn has_changed(store: &Store, run: &RunId) -> bool {
    // Of a private run, only the envelopes may be left.
    let (mut is_private, mut is_granted, mut is_marked) = (false, false, false);
    let mut note = |event: RunEvent| match event.entry {
        Entry::Private => is_private = true,
        Entry::ConsentAnswered { granted: true, .. } => is_granted = true,
        Entry::Marked { .. } => is_marked = true,
        _ => {}
    };
    let read = |run: &RunId| store.events(run, Seq(0), |_| false, &mut note).is_ok();
    let is_read = store.family(run).is_ok_and(|runs| runs.iter().all(read));
    let may_have_acted = || is_private || !crate::rerun::changes_of(store, run).is_ok_and(|all| all.is_empty());
    !is_read || is_marked || is_granted && may_have_acted()
}
