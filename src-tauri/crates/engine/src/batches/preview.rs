//! What starting a sheet would do, given what has been done of it.

use super::earlier::{self, Past};
use super::ledger::Row;
use super::matching::Matched;
use super::plan::PlannedRow;
use super::starting::rows_to_do;
use super::{sent, singly, sites};
use crate::services::Services;
use errand_protocol::{BatchOptions, Failure, PreviewRow, SentChoice, SheetPreview};

pub fn of(services: &Services, matched: Matched, limit: u32) -> Result<SheetPreview, Failure> {
    let earlier = earlier::find(services, &matched.head, &matched.plan)?.filter(|earlier| earlier.counts());
    let singly = singly::done(services, &matched)?;
    let Matched { script, meta, head, plan, mut about, leave_out, start_over, already_sent } = matched;
    let number = |place: &usize| Some(plan.rows.get(*place)?.number);
    let is_new = |place: &&usize| !earlier.as_ref().is_some_and(|earlier| earlier.has_row(**place));
    let done_singly = singly.iter().map(|(place, _)| place).filter(is_new).filter_map(number).collect();

    let mut past =
        if start_over { Past::starting_over(&plan, singly) } else { Past::of(&plan, earlier.as_ref(), singly) };
    past.leave_out(&leave_out);
    let left_out =
        plan.rows.iter().zip(&past.rows).filter(|(_, row)| row.is_left_out()).map(|(it, _)| it.number).collect();
    let (usual, retrying) = (BatchOptions::default(), BatchOptions { retry_failed: true, ..BatchOptions::default() });
    let sent =
        sent::find(services, &sent::Asked { script: &script, meta: &meta, head: &head, plan: &plan }, &past, &usual);
    for (place, outcome) in sent.iter().flat_map(|it| &it.rows).filter(|_| already_sent != Some(SentChoice::Play)) {
        past.rows.get_mut(*place).into_iter().for_each(|row| *row = Row::Ended(outcome.clone().into()));
    }

    if !about.assumed.is_empty() && sites::only_reads(services, &script) {
        about.assumed.clear();
    }

    let limit = limit as usize;
    let faulty = plan.rows.iter().skip(limit).filter(|row| row.problem.is_some()).take(limit);
    let shown = |row: &PlannedRow| PreviewRow { row: row.number, params: row.shown(), problem: row.problem.clone() };
    Ok(SheetPreview {
        rows: plan.rows.iter().take(limit).chain(faulty).map(shown).collect(),
        earlier: earlier.and_then(|it| it.told()),
        done_singly,
        left_out,
        already_sent: sent.iter().map(|it| it.told(&plan)).collect(),
        to_play: rows_to_do(&plan, &past.rows, &usual).len() as u32,
        to_try: rows_to_do(&plan, &past.rows, &retrying).first().and_then(number),
        ..about
    })
}
