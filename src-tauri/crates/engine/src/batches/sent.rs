//! Finds the rows that were sent by another script or run, or from another file. That may have been the same chore, as
//! when a skill is recorded again, or another one on the same site. Only the user can tell, so they choose.

use super::earlier::{MOST_SEARCHED, Past, shared_rows};
use super::entered::{self, Entered};
use super::fitting::{Fit, Plain, Rows};
use super::ledger::{Ledger, Logged, Row, Sender};
use super::outcome::Outcome;
use super::plan::{Head, Plan, PlannedRow};
use super::sites::{self, Reach};
use super::starting::rows_to_do;
use super::{count, singly};
use crate::scripts::{Script, path_text};
use crate::secrets::{host_of, mentions_password};
use crate::services::Services;
use errand_protocol::{
    BatchOptions, Code, Failure, Meta, Millis, RunSummary, SentChoice, SentRows, Settings, Status, Usage,
};
use errand_store::BatchFolder;
use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

const MOST_NUMBERED: usize = 5;
/// How long two sheets that only overlap are held against each other. The orders of two weeks may have rows in common.
const LATELY: Duration = Duration::from_secs(5 * 24 * 3600);

/// The sheet that is about to be played.
pub struct Asked<'a> {
    pub script: &'a Script,
    pub meta: &'a Meta,
    pub head: &'a Head,
    pub plan: &'a Plan,
}

pub struct Sent {
    sender: Sender,
    title: String,
    source: Option<String>,
    is_from_file: bool,
    began: Millis,
    /// By their places in the plan at hand, with what they become if they are left out.
    pub rows: Vec<(usize, Outcome)>,
}

/// Newest first. It looks at all rows that are still to do, and not at those that are to be redone by name.
pub fn find(services: &Services, asked: &Asked, past: &Past, options: &BatchOptions) -> Vec<Sent> {
    let Asked { script, head, plan, .. } = *asked;
    let named = BatchOptions { redo_rows: Vec::new(), ..options.clone() };
    let all = BatchOptions { only_rows: Vec::new(), ..named.clone() };
    let mut open: HashSet<usize> = [named, all].iter().flat_map(|it| rows_to_do(plan, &past.rows, it)).collect();
    open.retain(|place| plan.rows.get(*place).is_some_and(|row| !options.redo_rows.contains(&row.number)));

    let folders = services.home().batches().into_iter();
    let (same_file, other_files): (Vec<_>, Vec<_>) = folders
        .filter_map(|folder| Some((folder.head::<Head>().ok()?, folder)))
        .partition(|(theirs, _)| theirs.file == head.file);
    let (own, same_file): (Vec<_>, Vec<_>) = same_file.into_iter().partition(|(it, _)| it.script == head.script);
    let others = [same_file, other_files].into_iter().flat_map(|it| it.into_iter().take(MOST_SEARCHED));

    let reach = Reach::of(script, plan);
    let mut found = dropped_before(services, asked, own);
    found.extend(others.filter_map(|(_, folder)| by_another(services, asked, &reach, folder)));
    found.extend(by_single_runs(services, asked, &reach));
    found.sort_by_key(|it| -it.began);
    found.retain_mut(|it| {
        let counts = !past.despite.contains(&it.sender);
        it.rows.retain(|(place, _)| counts && open.remove(place));
        !it.rows.is_empty()
    });
    if !found.is_empty() && sites::only_reads(services, script) { Vec::new() } else { found }
}

/// Of the same script and file: rows that were taken out of it and put back. The latest batch with any of its rows is
/// the one that the sheet goes on from, and of the older ones each row is told by the latest that has it.
fn dropped_before(services: &Services, asked: &Asked, own: Vec<(Head, BatchFolder)>) -> Vec<Sent> {
    let (mut known, mut found) = (HashSet::new(), Vec::new());
    for (head, folder) in own.into_iter().take(MOST_SEARCHED) {
        // An old batch may be told to go on.
        let is_newer = head.began > asked.head.began;
        let is_latest = known.is_empty() && !is_newer;
        if known.len() == sound(asked.plan) || !known.is_empty() && folder.age() > LATELY {
            continue;
        }
        let Ok(theirs) = folder.rows::<Plan>() else { continue };
        let mut shared = shared_rows(asked.plan, &theirs, |row| &row.typed);
        shared.retain(|(place, _)| is_newer || known.insert(*place));
        if !is_latest && !shared.is_empty() {
            found.extend(settled(services, folder).map(|ledger| Sent::by(&ledger, shared, |it| it.is_on_site())));
        }
    }
    found
}

fn by_another(services: &Services, asked: &Asked, reach: &Reach, folder: BatchFolder) -> Option<Sent> {
    let ledger = settled(services, folder)?;
    let outcomes = || ledger.rows.iter().filter_map(Row::outcome);
    // A row that the user did themselves went where the others did.
    let usual = outcomes().map(|it| &it.sites[..]).find(|sites| !sites.is_empty()).unwrap_or_default();
    // What it has left out itself is told by the batch that sent it.
    let is_sent = |it: &Outcome| {
        it.is_on_site() && it.sent_by.is_none() && reach.may_meet(if it.changed { &it.sites } else { usual })
    };
    outcomes().find(|it| is_sent(it))?;

    let (ours, theirs) = (asked.plan, ledger.folder.rows::<Plan>().ok()?);
    let is_same_script = ledger.head.script == asked.head.script;
    let mut shared: BTreeMap<usize, usize> = if is_same_script {
        shared_rows(ours, &theirs, |row| &row.typed).into_iter().collect()
    } else {
        // Another script may have other names for the values, or read other columns, or read them in another way.
        shared_rows(ours, &theirs, values).into_iter().chain(shared_rows(ours, &theirs, cells)).collect()
    };
    let only_overlap = ledger.head.file != asked.head.file && shared.len() < sound(ours).min(sound(&theirs));
    if only_overlap {
        let is_telling = |place: &usize| ours.rows.get(*place).is_some_and(|row| tells_apart(&given(ours, row)));
        let is_recent = ledger.folder.age() <= LATELY;
        shared.retain(|place, _| is_recent && (is_same_script || is_telling(place)));
    }
    Some(Sent::by(&ledger, shared, is_sent))
}

/// Recordings, tasks and plays. A play of this very script has names for its values, so they must all agree.
fn by_single_runs(services: &Services, Asked { script, meta, plan, .. }: &Asked, reach: &Reach) -> Vec<Sent> {
    let (store, runs) = (&services.store, entered::lately(services).unwrap_or_default());
    let sound = plan.rows.iter().enumerate().filter(|(_, row)| row.problem.is_none() && !runs.is_empty());
    let mut free = Rows::new(sound.map(|(place, row)| (place, given(plan, row))).collect());
    let sent = |Entered { summary: RunSummary { run, title, began, .. }, params, values }| {
        let is_own = !params.is_empty() && store.script_of(&run).ok()? == Some(path_text(&script.path));
        let fits = match is_own {
            true => vec![Fit { place: singly::row_with(plan, meta, free.places(), &params)?, is_whole: true }],
            false => Some(free.fitting(&values, params.is_empty())).filter(|fits| !fits.is_empty())?,
        };
        let outcome = Some(Outcome::of(store, &run)).filter(|it| it.changed && reach.may_meet(&it.sites))?;
        // The run's ending is the row's only if the run was about this row, and no other.
        let is_sure = matches!(fits[..], [Fit { is_whole: true, .. }]) && !outcome.status.is_live();
        let outcome = left_out(&if is_sure { outcome } else { in_doubt(outcome) }, &title);
        fits.iter().for_each(|fit| free.take(fit.place));
        let rows = fits.iter().map(|fit| (fit.place, outcome.clone())).collect();
        let sender = Sender::Run(outcome.run.unwrap_or(run));
        Some(Sent { sender, title, source: None, is_from_file: false, began, rows })
    };
    runs.into_iter().filter_map(sent).collect()
}

fn in_doubt(outcome: Outcome) -> Outcome {
    let error = Some(Failure::new(Code::NeedsUser, "An earlier run entered values of this row."));
    Outcome { status: Status::NeedsUser, result: serde_json::Value::Null, error, ..outcome }
}

fn settled(services: &Services, folder: BatchFolder) -> Option<Ledger> {
    let mut ledger = Ledger::open(&services.store, folder).ok()?;
    ledger.settle(&services.store);
    Some(ledger)
}

fn left_out(outcome: &Outcome, title: &str) -> Outcome {
    Outcome { sent_by: Some(title.into()), usage: Usage::default(), ..outcome.clone() }
}

fn sound(plan: &Plan) -> usize {
    plan.rows.iter().filter(|row| row.problem.is_none()).count()
}

fn plain<'a>(values: impl Iterator<Item = (&'a String, &'a String)>) -> Plain {
    let values = values.filter(|(name, _)| !mentions_password(name)).map(|(_, value)| singly::plain(value));
    values.filter(|value| !value.is_empty()).collect()
}

/// What a row's columns give the script.
fn given(plan: &Plan, row: &PlannedRow) -> Plain {
    plain(row.typed.iter().filter(|(name, _)| plan.params.contains(name)))
}

/// One value, such as a customer's name, is shared by chores that have nothing else in common.
fn tells_apart(values: &Plain) -> bool {
    values.len() > 1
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
    services: &Services,
    sent: &[Sent],
    plan: &Plan,
    choice: Option<SentChoice>,
    only_rows: &[u32],
) -> Result<Vec<Logged>, Failure> {
    match choice {
        Some(SentChoice::Play) => Ok(sent.iter().map(|it| Logged::despite(&it.sender)).collect()),
        Some(SentChoice::Skip) => {
            // One that is being played is about to send the other rows too.
            let batches = sent.iter().filter_map(|it| services.home().batch(&it.told(plan).batch?).ok());
            batches.filter(BatchFolder::is_owned).try_for_each(|folder| super::own(&folder).map(drop))?;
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
    /// `shared` has each row's place in the plan at hand, and in the ledger's.
    fn by(
        ledger: &Ledger,
        shared: impl IntoIterator<Item = (usize, usize)>,
        is_sent: impl Fn(&Outcome) -> bool,
    ) -> Self {
        let Head { title, source, file, began, .. } = ledger.head.clone();
        let sent = |(new, old): (usize, usize)| {
            Some((new, left_out(ledger.rows.get(old)?.outcome().filter(|it| is_sent(it))?, &title)))
        };
        let (sender, rows) = (Sender::Batch(ledger.folder.id.clone()), shared.into_iter().filter_map(sent).collect());
        Self { sender, title, source: Some(source), is_from_file: file.is_some(), began, rows }
    }

    pub fn told(&self, plan: &Plan) -> SentRows {
        let (title, source, began) = (self.title.clone(), self.source.clone(), self.began);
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
        let from =
            source.as_ref().filter(|_| self.is_from_file).map(|source| format!(", from {source}")).unwrap_or_default();
        let is_sure = self.rows.iter().all(|(_, outcome)| outcome.status == Status::Succeeded);
        let sent = if is_sure { "already sent" } else { "sent, or may have sent," };
        let warning = match self.rows.iter().all(|(_, outcome)| outcome.marked_done) {
            true if self.rows.iter().all(|(_, outcome)| outcome.is_left_out()) => {
                format!("You left out {which}, when “{title}” was played on {day}{from}.")
            }
            true => format!("You marked {which} as done, when “{title}” was played on {day}{from}."),
            false => format!("“{title}” {sent} {which} to {site} on {day}{from}."),
        };
        let (batch, run) = match self.sender.clone() {
            Sender::Batch(batch) => (Some(batch), None),
            Sender::Run(run) => (None, Some(run)),
        };
        SentRows { batch, run, title, source, began, rows, warning }
    }
}
