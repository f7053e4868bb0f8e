//! Knows a sheet again. A row is the same row if it gives the script the same values, so a sheet can be mended, sorted
//! or added to between one start and the next.

use super::ledger::{Batch, Ledger, Logged, Row, Sender};
use super::outcome::{Outcome, Standing};
use super::plan::{Head, Plan, PlannedRow};
use crate::services::Services;
use errand_protocol::{Code, EarlierBatch, Failure};
use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

/// How many of a file's batches are looked through for one with any of its rows.
pub const MOST_SEARCHED: usize = 20;

pub struct Earlier {
    pub batch: Batch,
    /// Each row's place in the new plan, and in the earlier one.
    shared: Vec<(usize, usize)>,
}

/// The latest batch of the same script that has any of these rows: one of the same file, or one that was left unfinished
/// with the very same rows.
pub fn find(services: &Services, head: &Head, plan: &Plan) -> Result<Option<Earlier>, Failure> {
    let mut heads = Vec::new();
    for folder in services.home().batches() {
        match folder.head::<Head>() {
            Ok(head) => heads.push((head, folder)),
            // A newer Errand may have done these very rows.
            Err(newer) if newer.code == Code::NotSupported => return Err(newer),
            Err(_) => {}
        }
    }
    let is_related = |it: &Head| it.script == head.script && (it.file == head.file || it.digest == head.digest);
    for (theirs, folder) in heads.into_iter().filter(|(it, _)| is_related(it)).take(MOST_SEARCHED) {
        let is_live = folder.is_owned();
        let mut batch = Batch::open(&services.store, folder)?;
        if !is_live {
            batch.ledger.settle(&services.store);
        }
        let shared = shared_rows(plan, &batch.plan, |row| &row.typed);
        let is_open = !batch.ledger.is_finished() && batch.ledger.went_on.is_none();
        if !shared.is_empty() && (theirs.file == head.file || is_open) {
            return Ok(Some(Earlier { batch, shared }));
        }
    }
    Ok(None)
}

/// Each row's place in the new plan and in the old one, where `key` is the same. Rows that are alike pair off in order.
pub fn shared_rows<'a, K: Hash + Eq>(
    new: &'a Plan,
    old: &'a Plan,
    key: impl Fn(&'a PlannedRow) -> K,
) -> Vec<(usize, usize)> {
    let mut places: HashMap<K, VecDeque<usize>> = HashMap::new();
    for (place, row) in old.rows.iter().enumerate().filter(|(_, row)| row.problem.is_none()) {
        places.entry(key(row)).or_default().push_back(place);
    }
    let sound = new.rows.iter().enumerate().filter(|(_, row)| row.problem.is_none());
    sound.filter_map(|(place, row)| Some((place, places.get_mut(&key(row))?.pop_front()?))).collect()
}

/// What a batch starts from.
pub struct Past {
    pub rows: Vec<Row>,
    /// As in [`Ledger`].
    pub despite: Vec<Sender>,
}

impl Past {
    /// With the rows of the batch that it goes on from, and of the others those that were done `singly`.
    pub fn of(plan: &Plan, earlier: Option<&Earlier>, mut singly: Vec<(usize, Outcome)>) -> Self {
        let mut rows = vec![Row::Waiting; plan.rows.len()];
        singly.retain(|(place, _)| !earlier.is_some_and(|earlier| earlier.has_row(*place)));
        let kept = earlier.into_iter().flat_map(Earlier::done).map(|(place, outcome)| (place, outcome.clone()));
        for (place, outcome) in kept.chain(singly) {
            rows.get_mut(place).into_iter().for_each(|row| *row = Row::Ended(outcome.clone().into()));
        }
        Self { rows, despite: earlier.map(|it| it.batch.ledger.despite.clone()).unwrap_or_default() }
    }

    /// Nothing is kept, and the user knows of the rows that were done `singly`.
    pub fn starting_over(plan: &Plan, singly: Vec<(usize, Outcome)>) -> Self {
        let despite = singly.into_iter().filter_map(|(_, outcome)| outcome.run.map(Sender::Run)).collect();
        Self { rows: vec![Row::Waiting; plan.rows.len()], despite }
    }

    /// Of these places, marks those that could still be played. Gives what the log gains by it.
    pub fn leave_out(&mut self, places: &[usize]) -> Vec<Logged> {
        let leave = |place: &usize| {
            let row =
                self.rows.get_mut(*place).filter(|it| matches!(it.standing(), Standing::Waiting | Standing::Failed))?;
            *row = Row::Ended(Outcome::left_out().into());
            Some(Logged::ended(*place, &Outcome::left_out()))
        };
        places.iter().filter_map(leave).collect()
    }

    pub fn as_log(&self) -> Vec<Logged> {
        let ended = self.rows.iter().enumerate().filter_map(|(place, row)| Some(Logged::ended(place, row.outcome()?)));
        ended.chain(self.despite.iter().map(Logged::despite)).collect()
    }
}

impl Earlier {
    /// The shared rows that are not waiting, by their places in the new plan.
    pub fn done(&self) -> impl Iterator<Item = (usize, &Outcome)> {
        let outcome = |old: usize| self.batch.ledger.rows.get(old).and_then(Row::outcome);
        let ended = self.shared.iter().filter_map(move |(new, old)| Some((*new, outcome(*old)?)));
        ended.filter(|(_, outcome)| outcome.standing() != Standing::Waiting)
    }

    pub fn has_row(&self, place: usize) -> bool {
        self.shared.iter().any(|(new, _)| *new == place)
    }

    /// A finished batch that only read pages is simply played anew, as for today's prices.
    pub fn counts(&self) -> bool {
        !self.batch.ledger.is_finished() || self.done().any(|(_, outcome)| outcome.is_on_site())
    }

    pub fn told(&self) -> Option<EarlierBatch> {
        let kept = self.done().filter(|(_, it)| !it.is_left_out()).count() as u32;
        let changed = self.done().filter(|(_, it)| it.changed).count() as u32;
        let Ledger { folder, head, .. } = &self.batch.ledger;
        (kept > 0 && self.counts()).then(|| EarlierBatch { batch: folder.id.clone(), began: head.began, kept, changed })
    }
}
