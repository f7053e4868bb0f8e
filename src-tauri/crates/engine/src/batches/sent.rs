//! Finds the rows that were sent by another script, or from a copy of the file. That may have been the same chore, as
//! when a skill is recorded again, or another one on the same site. Only the user can tell, so they choose.

use super::earlier::{MOST_SEARCHED, Past, shared_rows};
use super::ledger::{Ledger, Logged, Row};
use super::outcome::Outcome;
use super::plan::{Head, Plan, PlannedRow};
use super::sites::{self, Reach};
use super::starting::rows_to_do;
use super::{count, own};
use crate::scripts::Script;
use crate::secrets::host_of;
use crate::services::Services;
use errand_protocol::{BatchOptions, Code, Failure, SentChoice, SentRows, Settings, Status, Usage};
use errand_store::BatchFolder;
use std::collections::{BTreeMap, HashSet};

const MOST_NUMBERED: usize = 5;

/// The sheet that is about to be played.
pub struct Asked<'a> {
    pub script: &'a Script,
    pub head: &'a Head,
    pub plan: &'a Plan,
}

pub struct Sent {
    folder: BatchFolder,
    head: Head,
    /// By their places in the plan at hand, with what they become if they are left out.
    pub rows: Vec<(usize, Outcome)>,
}

/// Newest first. It looks at all rows that are still to do, and not at those that are to be redone by name.
pub fn find(services: &Services, asked: &Asked, past: &Past, options: &BatchOptions) -> Vec<Sent> {
    let Asked { script, head, plan } = *asked;
    let named = BatchOptions { redo_rows: Vec::new(), ..options.clone() };
    let all = BatchOptions { only_rows: Vec::new(), ..named.clone() };
    let mut open: HashSet<usize> = [named, all].iter().flat_map(|it| rows_to_do(plan, &past.rows, it)).collect();
    open.retain(|place| plan.rows.get(*place).is_some_and(|row| !options.redo_rows.contains(&row.number)));

    let folders = services.home().batches().into_iter().filter(|folder| !past.despite.contains(&folder.id));
    let (same_file, other_files): (Vec<_>, Vec<_>) = folders
        .filter_map(|folder| Some((folder.head::<Head>().ok()?, folder)))
        .filter(|(theirs, _)| theirs.script != head.script || theirs.file != head.file)
        .partition(|(theirs, _)| theirs.file == head.file);
    let mut others: Vec<_> =
        [same_file, other_files].into_iter().flat_map(|it| it.into_iter().take(MOST_SEARCHED)).collect();
    others.sort_by_key(|(theirs, _)| -theirs.began);

    let (reach, mut found) = (Reach::of(script, plan), Vec::new());
    for (theirs, folder) in others {
        let mut rows = sent_in(services, asked, &reach, folder.clone()).unwrap_or_default();
        rows.retain(|(place, _)| open.remove(place));
        found.extend((!rows.is_empty()).then_some(Sent { folder, head: theirs, rows }));
    }
    if !found.is_empty() && sites::only_reads(services, script) { Vec::new() } else { found }
}

fn sent_in(services: &Services, asked: &Asked, reach: &Reach, folder: BatchFolder) -> Option<Vec<(usize, Outcome)>> {
    let mut ledger = Ledger::open(&services.store, folder).ok()?;
    ledger.settle(&services.store);
    // What it has left out itself is told by the batch that sent it.
    let is_sent = |it: &&Outcome| it.changed && it.sent_by.is_none() && reach.may_meet(&it.sites);
    ledger.rows.iter().filter_map(Row::outcome).find(is_sent)?;

    let (ours, theirs) = (asked.plan, ledger.folder.rows::<Plan>().ok()?);
    let shared: BTreeMap<usize, usize> = if ledger.head.script == asked.head.script {
        shared_rows(ours, &theirs, |row| &row.typed).into_iter().collect()
    } else {
        // Another script may have other names for the values, or read other columns, or read them in another way.
        shared_rows(ours, &theirs, values).into_iter().chain(shared_rows(ours, &theirs, cells)).collect()
    };
    // Two files that only overlap, as the orders of two weeks may, are two sheets.
    let sound = |plan: &Plan| plan.rows.iter().filter(|row| row.problem.is_none()).count();
    if ledger.head.file != asked.head.file && shared.len() < sound(ours).min(sound(&theirs)) {
        return None;
    }
    let left_out =
        |it: &Outcome| Outcome { sent_by: Some(ledger.head.title.clone()), usage: Usage::default(), ..it.clone() };
    let sent = |(new, old): (usize, usize)| Some((new, left_out(ledger.rows.get(old)?.outcome().filter(is_sent)?)));
    Some(shared.into_iter().filter_map(sent).collect())
}

fn values(row: &PlannedRow) -> Vec<&String> {
    let mut values: Vec<_> = row.typed.values().collect();
    values.sort();
    values
}

fn cells(row: &PlannedRow) -> Vec<String> {
    row.cells.iter().map(|cell| cell.text().trim().to_owned()).collect()
}

/// What the batch's log gains by the user's choice. With none made, it fails if any of these rows would be played now.
pub fn decide(
    sent: &[Sent],
    plan: &Plan,
    choice: Option<SentChoice>,
    only_rows: &[u32],
) -> Result<Vec<Logged>, Failure> {
    match choice {
        Some(SentChoice::Play) => Ok(sent.iter().map(|it| Logged::Despite { batch: it.folder.id.clone() }).collect()),
        Some(SentChoice::Skip) => {
            // One that is being played is about to send the other rows too.
            sent.iter().filter(|it| it.folder.is_owned()).try_for_each(|it| own(&it.folder).map(drop))?;
            Ok(sent.iter().flat_map(|it| &it.rows).map(|(place, outcome)| Logged::ended(*place, outcome)).collect())
        }
        None => {
            let is_due = |it: &SentRows| only_rows.is_empty() || it.rows.iter().any(|row| only_rows.contains(row));
            let warnings: Vec<_> = sent.iter().map(|it| it.told(plan)).filter(is_due).map(|it| it.warning).collect();
            if warnings.is_empty() { Ok(Vec::new()) } else { Err(Failure::new(Code::NeedsUser, warnings.join(" "))) }
        }
    }
}

impl Sent {
    pub fn told(&self, plan: &Plan) -> SentRows {
        let Head { title, source, began, .. } = self.head.clone();
        let rows: Vec<u32> = self.rows.iter().filter_map(|(place, _)| Some(plan.rows.get(*place)?.number)).collect();
        let which = match &rows[..] {
            [row] => format!("row {row}"),
            [some @ .., last] if rows.len() <= MOST_NUMBERED => {
                format!("rows {} and {last}", some.iter().map(u32::to_string).collect::<Vec<_>>().join(", "))
            }
            _ => format!("{} of this sheet", count(rows.len() as u32, "row")),
        };
        let site = self.rows.iter().find_map(|(_, outcome)| outcome.sites.first()).map_or("a site", |it| host_of(it));
        let day = crate::dates::day_of(began, &Settings::default()).strftime("%-d %B %Y");
        let from = self.head.file.as_ref().map(|_| format!(", from {source}")).unwrap_or_default();
        let is_sure = self.rows.iter().all(|(_, outcome)| outcome.status == Status::Succeeded);
        let sent = if is_sure { "already sent" } else { "sent, or may have sent," };
        let warning = format!("“{title}” {sent} {which} to {site} on {day}{from}.");
        SentRows { batch: self.folder.id.clone(), title, source, began, rows, warning }
    }
}
