//! The user's word that a row is done: they entered it themselves, or found it on the site.

use super::ledger::{Batch, Logged, Row};
use super::outcome::{Outcome, Standing};
use super::{own, wrong};
use crate::services::Services;
use errand_protocol::Failure;
use errand_store::BatchFolder;

/// Marks all of the rows or none. How each ended is kept, so that the mark can be taken back.
pub fn mark(services: &Services, folder: BatchFolder, rows: &[u32], is_done: bool) -> Result<(), Failure> {
    // A start may be copying these rows into a new batch.
    let _alone = services.home().lock_batches()?;
    let mut owner = own(&folder)?;
    let Batch { plan, mut ledger } = Batch::open(&services.store, folder)?;
    if let Some(later) = &ledger.went_on {
        return Err(wrong(format!("A later batch has taken over these rows. Mark them in that one, {}.", later.0)));
    }
    let mut log = ledger.settle(&services.store);
    for &row in rows {
        let place = plan.place_of(row).ok_or_else(|| super::no_such_row(row))?;
        let Some(outcome) = ledger.rows.get(place).and_then(Row::outcome) else {
            return Err(wrong(format!("Row {row} has not been played. To leave it out, take it out of the sheet.")));
        };
        match outcome.standing() {
            Standing::Succeeded => return Err(wrong(format!("Row {row} has succeeded, so it takes no mark."))),
            Standing::Running => return Err(wrong(format!("Row {row} is being rerun. Wait for that to end."))),
            _ => log.push(Logged::ended(place, &Outcome { marked_done: is_done, ..outcome.clone() })),
        }
    }
    owner.add(&log)
}
