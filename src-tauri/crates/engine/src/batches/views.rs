//! Batches as front doors see them, whichever process plays them.

use super::crew::{self, Matter};
use super::ledger::{Batch, Ledger, Row};
use super::outcome::Standing;
use super::output;
use super::plan::PlannedRow;
use crate::scripts::path_text;
use crate::services::Services;
use crate::timeline::Detail;
use crate::views::Progress;
use errand_protocol::{
    BatchId, BatchRow, BatchSummary, BatchView, CardBody, Failure, RowUnderWay, RunId, Seq, Status, Usage,
};
use errand_store::BatchFolder;
use std::collections::{BTreeSet, HashMap};

const MOST_LISTED: usize = 100;
const MOST_SITES: usize = 5;

#[derive(Default)]
pub struct Views {
    /// The one last asked for, so that following it reads only what its log has gained.
    open: Option<(Batch, bool)>,
    /// Of batches at rest, each with the size that its log had.
    summaries: HashMap<BatchId, (u64, BatchSummary)>,
    /// Of listed batches that are being played, for the same reason as `open`.
    followed: HashMap<BatchId, Ledger>,
}

pub struct Page {
    pub only_rows: Vec<u32>,
    pub only_troubled: bool,
    pub skip: u32,
    pub limit: u32,
}

impl Views {
    /// Also says whether it is being played.
    pub fn open(&mut self, services: &Services, folder: BatchFolder) -> Result<&(Batch, bool), Failure> {
        // Asked first: if it had no owner then, and its log has no ending now, it was interrupted.
        let is_owned = folder.is_owned();
        self.summaries.remove(&folder.id);
        let open = self.open.take().map(|(batch, _)| batch).filter(|batch| batch.ledger.folder.id == folder.id);
        let mut batch = open.map_or_else(|| Batch::open(&services.store, folder), Ok)?;
        batch.ledger.catch_up(&services.store)?;
        if !is_owned {
            batch.ledger.settle(&services.store);
        }
        Ok(self.open.insert((batch, is_owned)))
    }

    pub fn view(&mut self, services: &Services, folder: BatchFolder, page: Page) -> Result<BatchView, Failure> {
        let (Batch { plan, ledger }, is_live) = self.open(services, folder)?;
        let rows = || plan.rows.iter().zip(&ledger.rows);
        let is_troubled = |row: &Row| {
            row.outcome().is_some_and(|outcome| outcome.standing() != Standing::Succeeded && !outcome.is_left_out())
        };
        let named =
            || rows().filter(|(planned, _)| page.only_rows.is_empty() || page.only_rows.contains(&planned.number));
        let (status, error) =
            if *is_live { (Status::Running, None) } else { ledger.ending(named().map(|(_, row)| row)) };
        let listed = || named().filter(|(_, row)| !page.only_troubled || is_troubled(row));
        let begun =
            rows().filter_map(|(planned, row)| if let Row::Begun(run) = row { Some((planned, run)) } else { None });
        let retriable = rows().filter(|(planned, row)| planned.problem.is_none() && row.standing() == Standing::Failed);
        let unsure = ledger.rows.iter().filter(|row| row.standing() == Standing::ToCheck);
        let sites: BTreeSet<_> = unsure.filter_map(|row| row.outcome()?.sites.first()).collect();
        let usage = ledger.rows.iter().filter_map(Row::outcome).fold(Usage::default(), |sum, outcome| Usage {
            model_calls: sum.model_calls + outcome.usage.model_calls,
            input_tokens: sum.input_tokens + outcome.usage.input_tokens,
            output_tokens: sum.output_tokens + outcome.usage.output_tokens,
            cost: sum.cost + outcome.usage.cost,
        });
        Ok(BatchView {
            summary: BatchSummary { status, ..ledger.summary(*is_live) },
            script: path_text(&ledger.head.script),
            params: plan.params.clone(),
            rows: listed().skip(page.skip as usize).take(page.limit as usize).map(row_view).collect(),
            listed: listed().count() as u32,
            under_way: begun.filter_map(|(planned, run)| under_way(services, planned.number, run)).collect(),
            retriable: retriable.count() as u32,
            sites_to_check: sites.into_iter().take(MOST_SITES).cloned().collect(),
            is_stopping: *is_live && ledger.folder.is_asked_to_stop(),
            seconds_left: ledger.seconds_left().filter(|_| *is_live),
            error,
            halt: ledger.halt.clone(),
            went_on: ledger.went_on.clone(),
            usage,
        })
    }

    /// One that cannot be read is left out, and says so when its rows are next started.
    pub fn list(&mut self, services: &Services) -> Vec<BatchSummary> {
        let (mut known, mut followed) = (std::mem::take(&mut self.summaries), std::mem::take(&mut self.followed));
        let summary = |folder: BatchFolder| {
            let (id, is_live, size) = (folder.id.clone(), folder.is_owned(), folder.log_size());
            let summary = match known.remove(&id).filter(|(then, _)| *then == size && !is_live) {
                Some((_, summary)) => summary,
                None => {
                    let mut ledger = followed.remove(&id).or_else(|| Ledger::open(&services.store, folder).ok())?;
                    ledger.catch_up(&services.store).ok()?;
                    if !is_live {
                        ledger.settle(&services.store);
                    }
                    let summary = ledger.summary(is_live);
                    self.followed.extend(is_live.then(|| (id.clone(), ledger)));
                    summary
                }
            };
            self.summaries.extend((!is_live).then(|| (id, (size, summary.clone()))));
            Some(summary)
        };
        services.home().batches().into_iter().take(MOST_LISTED).filter_map(summary).collect()
    }
}

fn row_view((planned, row): (&PlannedRow, &Row)) -> BatchRow {
    BatchRow {
        row: planned.number,
        params: planned.shown(),
        status: row.status(),
        run: row.run().cloned(),
        result: output::result(row).clone(),
        error: row.outcome().and_then(|outcome| outcome.told_error()),
        to_check: row.standing() == Standing::ToCheck,
        marked_done: row.standing() == Standing::MarkedDone,
        site: row.outcome().and_then(|outcome| outcome.sites.first().cloned()),
        sent_by: row.outcome().and_then(|outcome| outcome.sent_by.clone()),
    }
}

fn under_way(services: &Services, row: u32, run: &RunId) -> Option<RowUnderWay> {
    let view = Progress::new(&services.store, run, Detail::Titles).view(Seq(0)).ok()?;
    let step = view.cards.into_iter().rev().find_map(|card| match card.body {
        CardBody::Step(step) if step.number.is_some() => Some(step.title),
        _ => None,
    });
    let (here, inquiry) = (services.live_run(run), view.head.inquiry);
    let question = view.head.question.filter(|open| here.as_ref().is_none_or(|run| crew::waits_for_user(run, open)));
    let can_allow_all = here.is_some() && question.as_ref().and_then(Matter::of_question).is_some();
    Some(RowUnderWay { row, run: run.clone(), step, question, can_allow_all, inquiry })
}
