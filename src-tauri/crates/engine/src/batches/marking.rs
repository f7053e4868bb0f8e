//! The user's word that a row is done: they entered it themselves, or found it on the site. A row that
//! is marked before it was played is left out.

use super::ledger::{Batch, Logged, Row};
use super::outcome::{Outcome, Standing};
use super::plan::Plan;
use super::{own, wrong};
use crate::services::Services;
use errand_protocol::{Code, Failure};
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
            log.extend(is_done.then(|| Logged::ended(place, &Outcome::left_out())));
            continue;
        };
        match outcome.standing() {
            Standing::Succeeded => return Err(wrong(format!("Row {row} has succeeded, so it takes no mark."))),
            Standing::Running => return Err(wrong(format!("Row {row} is being rerun. Wait for that to end."))),
            _ if outcome.is_left_out() && !is_done => {
                log.push(match plan.rows.get(place).and_then(|row| row.problem.as_ref()) {
                    Some(why) => Logged::ended(place, &Outcome::refused(Failure::new(Code::BadParameter, why))),
                    None => Logged::PutBack { row: place },
                });
            }
            _ => log.push(Logged::ended(place, &Outcome { marked_done: is_done, ..outcome.clone() })),
        }
    }
    owner.add(&log)
}

/// The places of the rows in a text such as "4, 7-9". A range may span rows that are not played, such as empty ones.
pub fn named(plan: &Plan, text: &str) -> Result<Vec<usize>, Failure> {
    let text = text.split(['-', '–']).map(str::trim).collect::<Vec<_>>().join("-");
    let mut places = std::collections::BTreeSet::new();
    for part in text.split(|it: char| it.is_whitespace() || ",;".contains(it)).filter(|part| !part.is_empty()) {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let (Ok(first), Ok(last)) = (first.parse::<u32>(), last.parse::<u32>()) else {
            return Err(wrong(format!("“{part}” is not a row's number. Write the rows to leave out like 4, 7-9.")));
        };
        let from = plan.rows.partition_point(|row| row.number < first.min(last));
        let to = plan.rows.partition_point(|row| row.number <= first.max(last));
        if from == to {
            return Err(wrong(format!(
                "There is no row {part} to leave out. Use the numbers under “Row” in the preview."
            )));
        }
        places.extend(from..to);
    }
    Ok(places.into_iter().collect())
}
