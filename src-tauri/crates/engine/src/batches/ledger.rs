//! Where each row of a batch stands: the fold of its log.

use super::count;
use super::outcome::{Outcome, Standing};
use super::plan::{Head, Plan};
use errand_protocol::{BatchId, BatchSummary, Code, Failure, Millis, RowCounts, RunId, Status};
use errand_store::{BatchFolder, Store};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::Arc;

/// The time left is worked out from so many of the latest rows.
const ROWS_TIMED: usize = 40;
/// The first rows also wait for their browsers to start, and for the user's consent.
const ROWS_UNTIMED: usize = 3;

/// This is a stored format. `row` is a place in the plan.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Logged {
    Started {
        at: Millis,
        rows: usize,
        manner: Manner,
    },
    /// Written before the row's script may act.
    Began {
        row: usize,
        run: RunId,
    },
    Ended {
        row: usize,
        at: Millis,
        outcome: Box<Outcome>,
    },
    /// Written once the output is.
    Closed {
        halt: Option<Failure>,
    },
    /// A row that was left out waits again.
    PutBack {
        row: usize,
    },
    WentOn {
        batch: BatchId,
    },
    /// The user chose to play rows that this other batch has sent.
    Despite {
        batch: BatchId,
    },
    /// And the same of a single run.
    DespiteRun {
        run: RunId,
    },
}

/// What has sent rows of a sheet before.
#[derive(Clone, PartialEq)]
pub enum Sender {
    Batch(BatchId),
    Run(RunId),
}

/// How a batch was last played.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Manner {
    pub config: Vec<String>,
    pub at_once: Option<u32>,
    pub pace_seconds: Option<f64>,
    pub out: Option<String>,
}

#[derive(Clone)]
pub enum Row {
    Waiting,
    Begun(RunId),
    Ended(Box<Outcome>),
}

pub struct Ledger {
    pub folder: BatchFolder,
    pub head: Head,
    pub rows: Vec<Row>,
    pub manner: Manner,
    pub is_closed: bool,
    pub halt: Option<Failure>,
    pub went_on: Option<BatchId>,
    /// Those whose rows are played although they were sent.
    pub despite: Vec<Sender>,
    /// When it last started, and when its latest rows ended.
    times: VecDeque<Millis>,
    rows_left: usize,
    read: u64,
}

pub struct Batch {
    pub plan: Arc<Plan>,
    pub ledger: Ledger,
}

impl Batch {
    pub fn open(store: &Store, folder: BatchFolder) -> Result<Self, Failure> {
        Ok(Self { plan: Arc::new(folder.rows()?), ledger: Ledger::open(store, folder)? })
    }
}

impl Logged {
    pub fn ended(row: usize, outcome: &Outcome) -> Self {
        Self::Ended { row, at: errand_store::now(), outcome: Box::new(outcome.for_log()) }
    }

    pub fn despite(sender: &Sender) -> Self {
        match sender.clone() {
            Sender::Batch(batch) => Self::Despite { batch },
            Sender::Run(run) => Self::DespiteRun { run },
        }
    }
}

impl Row {
    pub fn outcome(&self) -> Option<&Outcome> {
        if let Self::Ended(outcome) = self { Some(outcome) } else { None }
    }

    pub fn standing(&self) -> Standing {
        match self {
            Self::Waiting => Standing::Waiting,
            Self::Begun(_) => Standing::Running,
            Self::Ended(outcome) => outcome.standing(),
        }
    }

    pub fn is_left_out(&self) -> bool {
        self.outcome().is_some_and(Outcome::is_left_out)
    }

    pub fn status(&self) -> Option<Status> {
        if self.is_left_out() {
            return None;
        }
        if let Self::Begun(_) = self { Some(Status::Running) } else { Some(self.outcome()?.status) }
    }

    pub fn run(&self) -> Option<&RunId> {
        if let Self::Begun(run) = self { Some(run) } else { self.outcome()?.run.as_ref() }
    }
}

impl Ledger {
    pub fn open(store: &Store, folder: BatchFolder) -> Result<Self, Failure> {
        let head: Head = folder.head()?;
        let (manner, is_closed, halt, went_on, despite, times, rows_left, read) = Default::default();
        let rows = vec![Row::Waiting; head.count];
        let mut ledger = Self { folder, head, rows, manner, is_closed, halt, went_on, despite, times, rows_left, read };
        ledger.catch_up(store).map(|()| ledger)
    }

    pub fn catch_up(&mut self, store: &Store) -> Result<(), Failure> {
        let (folder, mut read) = (self.folder.clone(), self.read);
        let outcome = folder.read_log(&mut read, |logged| self.apply(store, logged));
        self.read = read;
        outcome
    }

    fn apply(&mut self, store: &Store, logged: Logged) {
        match logged {
            Logged::Started { at, rows, manner } => {
                (self.times, self.rows_left, self.manner) = ([at].into(), rows, manner);
                (self.is_closed, self.halt) = (false, None);
            }
            Logged::Began { row, run } => self.set(row, Row::Begun(run)),
            Logged::Ended { row, at, mut outcome } => {
                if let Some(run) =
                    outcome.run.as_ref().filter(|run| outcome.is_private && store.home().has_in_memory(run))
                {
                    let Outcome { result, error, sites, .. } = Outcome::of(store, run);
                    (outcome.result, outcome.error, outcome.sites) = (result, error, sites);
                }
                self.set(row, Row::Ended(outcome));
                self.rows_left = self.rows_left.saturating_sub(1);
                self.times.push_back(at);
                self.times.drain(..self.times.len().saturating_sub(ROWS_UNTIMED + ROWS_TIMED + 1));
            }
            Logged::Closed { halt } => (self.is_closed, self.halt) = (true, halt),
            Logged::PutBack { row } => self.set(row, Row::Waiting),
            Logged::WentOn { batch } => self.went_on = Some(batch),
            Logged::Despite { batch } => self.despite.push(Sender::Batch(batch)),
            Logged::DespiteRun { run } => self.despite.push(Sender::Run(run)),
        }
    }

    fn set(&mut self, place: usize, now: Row) {
        if let Some(row) = self.rows.get_mut(place) {
            *row = now;
        }
    }

    /// For a batch that is not being played: learns how the rows ended that a crash cut short, and those that the user
    /// has rerun since. Gives what the log lacks.
    pub fn settle(&mut self, store: &Store) -> Vec<Logged> {
        let mut learnt = Vec::new();
        for (place, row) in self.rows.iter_mut().enumerate() {
            let outcome = match &*row {
                Row::Waiting => None,
                Row::Begun(run) => Some(Outcome::of(store, run)),
                Row::Ended(outcome) => outcome.since(store),
            };
            if let Some(outcome) = outcome {
                learnt.push(Logged::ended(place, &outcome));
                *row = Row::Ended(Box::new(outcome));
            }
        }
        learnt
    }

    pub fn counts(&self) -> RowCounts {
        counts(self.rows.iter())
    }

    /// Whether it came to its end, however its rows did.
    pub fn is_finished(&self) -> bool {
        self.is_closed && self.halt.is_none() && self.counts().waiting == 0
    }

    pub fn seconds_left(&self) -> Option<u32> {
        seconds_for(self.rows_left, &self.times, errand_store::now())
    }

    pub fn summary(&self, is_live: bool) -> BatchSummary {
        let Head { title, source, began, .. } = self.head.clone();
        let status = if is_live { Status::Running } else { self.ending(self.rows.iter()).0 };
        BatchSummary { batch: self.folder.id.clone(), title, source, began, status, counts: self.counts() }
    }

    /// Of these rows of a batch that is not being played.
    pub fn ending<'a>(&self, rows: impl Iterator<Item = &'a Row> + Clone) -> (Status, Option<Failure>) {
        let RowCounts { all, succeeded, failed, to_check, marked_done, left_out, waiting, running } =
            counts(rows.clone());
        let is_settled = succeeded + marked_done == all;
        let outcomes = || rows.clone().filter_map(Row::outcome).filter(|outcome| !outcome.marked_done);
        let first = |status: Status| outcomes().find(|outcome| outcome.status == status);
        let code_of = |outcome: &Outcome| outcome.error.as_ref().map_or(Code::Internal, |error| error.code);
        let halt = self.halt.as_ref().map(|halt| halt.code).filter(|code| *code != Code::Stopped || !is_settled);
        let (status, code) = match (halt, first(Status::NeedsUser), first(Status::Failed)) {
            (None, ..) if is_settled => return (Status::Succeeded, None),
            _ if !self.is_closed => (Status::Interrupted, Code::Interrupted),
            (Some(Code::Stopped), ..) => (Status::Stopped, Code::Stopped),
            (None | Some(Code::NeedsConsent | Code::NeedsUser | Code::SignedOut), Some(row), _) => {
                (Status::NeedsUser, code_of(row))
            }
            (Some(code), ..) => (Status::Failed, code),
            (None, _, Some(row)) => (Status::Failed, code_of(row)),
            _ if to_check > 0 => (Status::NeedsUser, Code::NeedsUser),
            _ => (Status::Stopped, first(Status::Stopped).map_or(Code::Stopped, code_of)),
        };
        let others = [
            (marked_done - left_out, "marked as done"),
            (left_out, "left out"),
            (failed, "failed"),
            (to_check, "to check on the site"),
            (waiting + running, "still to do"),
        ];
        let others: String =
            others.iter().filter(|it| it.0 > 0).map(|(rows, what)| format!(", {rows} {what}")).collect();
        let why = self.halt.as_ref().map(|halt| format!(" {}", halt.message)).unwrap_or_default();
        (status, Some(Failure::new(code, format!("{succeeded} of {} succeeded{others}.{why}", count(all, "row")))))
    }
}

fn seconds_for(rows: usize, times: &VecDeque<Millis>, now: Millis) -> Option<u32> {
    let (timed, since) = (times.len().checked_sub(ROWS_UNTIMED + 1)?, now - times.get(ROWS_UNTIMED)?);
    (timed >= 3).then(|| (since as f64 / 1000.0 / timed as f64 * rows as f64).ceil() as u32)
}

fn counts<'a>(rows: impl Iterator<Item = &'a Row>) -> RowCounts {
    let mut counts = RowCounts::default();
    for row in rows {
        counts.all += 1;
        counts.left_out += u32::from(row.is_left_out());
        *match row.standing() {
            Standing::Waiting => &mut counts.waiting,
            Standing::Running => &mut counts.running,
            Standing::Succeeded => &mut counts.succeeded,
            Standing::Failed => &mut counts.failed,
            Standing::ToCheck => &mut counts.to_check,
            Standing::MarkedDone => &mut counts.marked_done,
        } += 1;
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::seconds_for;

    #[test]
    fn the_wait_for_consent_to_the_first_rows_is_no_part_of_the_time_left() {
        let times = [0, 90_000, 90_000, 90_000, 96_000, 96_000, 96_000];
        assert_eq!(seconds_for(44, &times.into(), 96_000), Some(88));
        assert_eq!(seconds_for(45, &times[..6].to_vec().into(), 96_000), None);
    }
}
