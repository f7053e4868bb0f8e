//! Plays a schedule's target with no one there: no question, no model and no consent but what was given beforehand.

use super::ending::Outcome;
use super::record::{self, Record, Started, Underway};
use super::target;
use crate::services::Services;
use crate::{Engine, groups};
use errand_protocol::{
    Code, Consent, Event, Failure, Request, Response, RunId, RunOptions, ScheduleTarget, ScriptRef, Signal, Status,
    signed_in_as,
};
use std::sync::Arc;
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(200);

/// Fails if nothing could be started.
pub async fn play(
    engine: &Engine,
    services: &Arc<Services>,
    id: &str,
    record: &Record,
    underway: &mut Underway,
) -> Result<Outcome, Failure> {
    let (home, plan) = (services.home(), &record.plan);
    let options = options(services, record, &underway.occurrence.day);
    let most_minutes = home.settings(&options.config)?.max_minutes;
    let mut params = plan.params.clone();
    let hidden = home.schedules()?.hidden_values(id)?;
    params.extend(hidden.clone());
    // A value that the script no longer takes is quoted in the refusal.
    let unquoted = |failure: Failure| {
        let message = hidden.values().fold(failure.message, |message, value| message.replace(value, record::HIDDEN));
        Failure { message, ..failure }
    };

    let (started, runs) = match &plan.target {
        ScheduleTarget::Script { path } => {
            let request = Request::Play { script: ScriptRef::File(path.clone()), params, options };
            let Response::Started(run) = Box::pin(engine.request(request)).await.map_err(unquoted)? else {
                return Err(Failure::new(Code::Internal, "The run did not start."));
            };
            (Started::Run { run: run.clone() }, vec![run])
        }
        other => {
            let group = target::group_of(other)?;
            let round =
                Box::pin(groups::play(engine, services, &group, params, options)).await.map_err(unquoted)?.summary;
            let runs = round.members.into_iter().filter_map(|member| member.run).collect();
            (Started::Round { group, round: round.round, began: round.began }, runs)
        }
    };
    (underway.started, underway.occurrence.runs) = (Some(started.clone()), runs);
    let noted = record::update(home, id, |record| {
        record.underway = Some(underway.clone());
        Ok(())
    });
    if let Err(failure) = noted.and(services.store.mark_scheduled(&underway.occurrence.runs)) {
        tracing::warn!("a schedule's run was not noted: {failure}");
    }
    services.announce(Event::SchedulesChanged);

    let overran = until_ended(services, &underway.occurrence.runs, most_minutes).await;
    Ok(Outcome::of(services, &started, &overran))
}

/// Whether irreversible steps are allowed, and the scripts still read as they did then.
pub fn has_consent(services: &Services, record: &Record) -> bool {
    record.allowed.is_some() && record.allowed == target::digest(services, &record.plan.target).ok()
}

fn options(services: &Services, record: &Record, day: &str) -> RunOptions {
    let plan = &record.plan;
    let sign_ins = plan.sign_ins.iter().flat_map(|names| signed_in_as(names));
    let repair = if plan.allow_repair { "repair=always" } else { "repair=never" };
    // These come last, so that no setting can lift them.
    let unattended = [format!("today=\"{day}\""), repair.into(), "wait_for_answers=false".into()];
    let config = ["visible=false".to_owned()].into_iter().chain(plan.config.clone()).chain(sign_ins).chain(unattended);
    let consent = if has_consent(services, record) { Consent::Given } else { Consent::Unattended };
    RunOptions { config: config.collect(), consent, ..RunOptions::default() }
}

/// A run that hangs would hold up its schedule for ever, so one that works for too long is stopped. Gives those.
async fn until_ended(services: &Services, runs: &[RunId], most_minutes: f64) -> Vec<RunId> {
    // Counted in looks, so that sleep, pauses and the queue cost a run nothing.
    let (mut live, mut overran) = (runs.iter().map(|run| (run, Duration::ZERO)).collect::<Vec<_>>(), Vec::new());
    while !live.is_empty() {
        tokio::time::sleep(INTERVAL).await;
        live.retain_mut(|(id, worked)| {
            let Some(run) = services.live_run(id) else { return false };
            if services.store.summary(id).is_ok_and(|it| it.status == Status::Running && !it.queued) {
                *worked += INTERVAL;
            }
            if worked.as_secs_f64() > most_minutes * 60.0 && !overran.contains(&run.id) {
                overran.push(run.id.clone());
                run.signal(Signal::Stop);
            }
            true
        });
    }
    overran
}
