//! Starts a batch: a new one, or one that goes on.

use super::crew::Crew;
use super::earlier::{self, Earlier, Past};
use super::ledger::{Batch, Ledger, Logged, Manner, Row};
use super::matching::{self, Matched};
use super::outcome::{Outcome, Standing};
use super::plan::{Head, Plan};
use super::playing::{Job, Stage};
use super::sent::{self, Asked};
use super::{output, own, singly, wrong};
use crate::scripts::{self, Script};
use crate::services::Services;
use errand_protocol::{BatchOptions, Code, Event, Failure, Meta, RunOptions, ScriptRef, SentChoice, Settings};
use errand_store::{BatchFolder, BatchOwner};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

const USUAL_AT_ONCE: u32 = 3;
const MOST_AT_ONCE: u32 = 32;
const LONGEST_PACE: f64 = 3600.0;

pub fn start(services: &Arc<Services>, matched: Matched, options: BatchOptions) -> Result<Job, Failure> {
    let singly = singly::done(services, &matched)?;
    let Matched { script, meta, head, mut plan, about, leave_out, start_over, already_sent } = matched;
    if let Some(problem) = about.problem {
        return Err(problem);
    }
    let settings = checked(services, &head, &plan, &options)?;
    plan.today = crate::dates::today(&settings)?.to_string();
    let _alone = services.home().lock_batches()?;
    let mut earlier = earlier::find(services, &head, &plan)?;
    let theirs = earlier.as_ref().map(|it| own(&it.batch.ledger.folder)).transpose()?;
    if let Some(Earlier { batch, .. }) = &mut earlier {
        // It may have been live until a moment ago.
        batch.ledger.catch_up(&services.store)?;
        batch.ledger.settle(&services.store);
    }
    let kept =
        earlier.filter(|it| !start_over && (it.counts() || options.retry_failed || !options.redo_rows.is_empty()));
    let mut past = if start_over { Past::starting_over(&plan, singly) } else { Past::of(&plan, kept.as_ref(), singly) };
    let mut decided = past.leave_out(&leave_out);
    let sent = sent::find(services, &Asked { script: &script, meta: &meta, head: &head, plan: &plan }, &past, &options);
    decided.extend(sent::decide(services, &sent, &plan, already_sent, &options.only_rows)?);

    let is_same = |it: &Ledger| (&it.head.digest, &it.head.file) == (&head.digest, &head.file) && it.went_on.is_none();
    let (mut owner, folder) = match (theirs, kept.map(|it| it.batch.ledger).filter(is_same)) {
        (Some(theirs), Some(ledger)) => (theirs, ledger.folder),
        (theirs, _) => {
            let (owner, folder) = create(services, &head, &plan, past.as_log())?;
            // Were both to go on, each would do the rows that wait.
            theirs.into_iter().try_for_each(|mut it| it.add(&[Logged::WentOn { batch: folder.id.clone() }]))?;
            (owner, folder)
        }
    };
    owner.add(&decided)?;
    ready(services, (owner, folder), (script, meta), settings, options)
}

/// With `redo_rows`, it does those alone.
pub async fn go_on(
    services: &Arc<Services>,
    folder: BatchFolder,
    retry_failed: bool,
    redo_rows: Vec<u32>,
    already_sent: Option<SentChoice>,
) -> Result<Job, Failure> {
    let Batch { plan, mut ledger } = Batch::open(&services.store, folder.clone())?;
    let Manner { config, at_once, pace_seconds, out } = ledger.manner.clone();
    let run = RunOptions { config, ..RunOptions::default() };
    let options =
        BatchOptions { run, at_once, pace_seconds, out, retry_failed, only_rows: redo_rows.clone(), redo_rows };
    let settings = checked(services, &ledger.head, &plan, &options)?;
    let script = match ledger.head.script_of.clone().and_then(|run| scripts::of_run(services, run).ok()) {
        Some(script) => script,
        None => scripts::find(services, ScriptRef::File(scripts::path_text(&ledger.head.script))).await?,
    };
    let meta = matching::meta_of(services, &script).await?;
    let mut owner = own(&folder)?;
    ledger.catch_up(&services.store)?;
    ledger.settle(&services.store);
    if ledger.went_on.is_none() {
        let asked = Asked { script: &script, meta: &meta, head: &ledger.head, plan: &plan };
        let sent = sent::find(services, &asked, &Past { rows: ledger.rows, despite: ledger.despite }, &options);
        owner.add(&sent::decide(services, &sent, &plan, already_sent, &options.only_rows)?)?;
    }
    ready(services, (owner, folder), (script, meta), settings, options)
}

fn checked(services: &Services, head: &Head, plan: &Plan, options: &BatchOptions) -> Result<Settings, Failure> {
    if options.at_once.is_some_and(|rows| !(1..=MOST_AT_ONCE).contains(&rows)) {
        return Err(wrong(format!("Between 1 and {MOST_AT_ONCE} rows can be played at once.")));
    }
    if options.pace_seconds.is_some_and(|seconds| !(0.0..=LONGEST_PACE).contains(&seconds)) {
        return Err(wrong(format!("The pace is a number of seconds between 0 and {LONGEST_PACE}.")));
    }
    if let Some(row) = options.only_rows.iter().chain(&options.redo_rows).find(|row| plan.place_of(**row).is_none()) {
        return Err(super::no_such_row(*row));
    }
    options.out.iter().try_for_each(|out| output::check(head, Path::new(out)))?;
    services.home().settings(&options.run.config)
}

fn create(
    services: &Services,
    head: &Head,
    plan: &Plan,
    mut log: Vec<Logged>,
) -> Result<(BatchOwner, BatchFolder), Failure> {
    let faulty = plan.rows.iter().enumerate().filter_map(|(place, row)| Some((place, row.problem.as_ref()?)));
    log.extend(faulty.map(|(row, why)| Logged::ended(row, &Outcome::refused(Failure::new(Code::BadParameter, why)))));
    let folder = services.home().new_batch();
    let mut owner = own(&folder)?;
    // First, so that the batch never exists without what was done before it.
    owner.add(&log)?;
    folder.write_plan(head, plan)?;
    Ok((owner, folder))
}

fn ready(
    services: &Arc<Services>,
    (mut owner, folder): (BatchOwner, BatchFolder),
    (script, meta): (Script, Meta),
    mut settings: Settings,
    options: BatchOptions,
) -> Result<Job, Failure> {
    let mut batch = Batch::open(&services.store, folder.clone())?;
    if batch.ledger.went_on.is_some() {
        return Err(wrong("A later batch has taken over these rows. Go on with that one."));
    }
    let mut log = batch.ledger.settle(&services.store);
    let rows = rows_to_do(&batch.plan, &batch.ledger.rows, &options);
    let out = options.out.as_ref().map(|out| std::path::absolute(out).unwrap_or_else(|_| out.into()));
    // To learn only at the end that it cannot be written would be too late.
    out.iter().try_for_each(|out| output::write(&batch, out))?;

    // A remote browser's address may hold a token.
    let config = options.run.config.iter().filter(|entry| !entry.starts_with("cdp=")).cloned().collect();
    let BatchOptions { at_once, pace_seconds, .. } = options;
    let manner = Manner { config, at_once, pace_seconds, out: out.as_deref().map(scripts::path_text) };
    log.push(Logged::Started { at: errand_store::now(), rows: rows.len(), manner });
    owner.add(&log)?;
    services.announce(Event::BatchChanged { batch: folder.id.clone() });

    // One browser at a time can have a sign-in, and one window is enough to watch.
    let is_signed_in = !crate::skills::settings_for(services, &script, &settings)?.sign_ins.is_empty();
    let usual = if settings.visible || is_signed_in { 1 } else { USUAL_AT_ONCE.min(settings.runs_at_once) };
    let at_once = at_once.unwrap_or(usual);
    settings.runs_at_once = settings.runs_at_once.max(at_once);
    settings.private |= script.run.as_ref().is_some_and(|run| services.store.is_private(run).unwrap_or(false));
    let stage = Stage {
        services: Arc::clone(services),
        crew: Arc::new(Crew::new(folder.id, services.pool.series(), pace_seconds.map(Duration::from_secs_f64))),
        plan: Arc::clone(&batch.plan),
        owner: Mutex::new(owner),
        script,
        meta,
        settings,
        options: options.run,
    };
    Ok(Job { stage: Arc::new(stage), batch, rows, at_once: at_once as usize, out })
}

/// By their places.
pub fn rows_to_do(plan: &Plan, rows: &[Row], options: &BatchOptions) -> Vec<usize> {
    let rows = plan.rows.iter().zip(rows).enumerate().filter(|(_, (planned, row))| {
        let is_picked = options.only_rows.contains(&planned.number);
        match row.standing() {
            _ if planned.problem.is_some() => false,
            Standing::Running => false,
            _ if options.redo_rows.contains(&planned.number) => true,
            _ if !options.only_rows.is_empty() => is_picked && !row.outcome().is_some_and(Outcome::is_on_site),
            Standing::Waiting => true,
            Standing::Failed => options.retry_failed,
            Standing::Succeeded | Standing::ToCheck | Standing::MarkedDone => false,
        }
    });
    rows.map(|(place, _)| place).collect()
}
