//! Takes a schedule's time for this process, so that no other runs it, now or after a crash.

use super::ending::{self, Outcome};
use super::record::{Record, Underway};
use super::times::{Due, Times};
use super::{clock, playing, wrong};
use crate::Engine;
use crate::services::Services;
use errand_protocol::{Code, Event, Failure, Occurrence, ScheduleRan, SchedulesRan, Status, UnreadableSchedule};
use errand_store::ScheduleClaim;

use jiff::Timestamp;
use std::sync::Arc;
use tokio::task::JoinHandle;

/// What was set going. It goes on if this is dropped.
#[derive(Default)]
pub struct Running {
    known: SchedulesRan,
    tasks: Vec<(String, JoinHandle<Result<ScheduleRan, Failure>>)>,
}

impl Running {
    pub async fn ended(mut self) -> SchedulesRan {
        for (id, task) in std::mem::take(&mut self.tasks) {
            let lost = |error| Failure::new(Code::Internal, "A schedule ended with no word of how.").with_detail(error);
            self.note(id, task.await.map_err(lost).and_then(|ended| ended));
        }
        self.known
    }

    /// Those that could not be read, or not be marked as run.
    pub fn stuck(&self) -> &[UnreadableSchedule] {
        &self.known.unreadable
    }

    fn note(&mut self, id: String, ended: Result<ScheduleRan, Failure>) {
        match ended {
            Ok(ran) => self.known.ran.push(ran),
            // It has been removed meanwhile.
            Err(problem) if problem.code == Code::NotFound => {}
            Err(problem) => self.known.unreadable.push(UnreadableSchedule { id, problem }),
        }
    }
}

struct Taken {
    id: String,
    record: Record,
    underway: Underway,
    _claim: ScheduleClaim,
}

pub async fn run_due(engine: &Engine, services: &Arc<Services>) -> Result<Running, Failure> {
    let (now, mut running) = (clock::now()?, recover_all(services).await);
    for id in services.home().schedule_ids() {
        let due = |times: &Times, record: &mut Record| match record.paused {
            None => times.take_due(&mut record.mark, now),
            Some(_) => None,
        };
        match take(services, &id, due) {
            Ok(taken) => running.tasks.extend(taken.map(|taken| (id, carry_out(engine, services, taken)))),
            Err(failure) => running.note(id, Err(failure)),
        }
    }
    Ok(running)
}

pub async fn run_now(engine: &Engine, services: &Arc<Services>, id: &str) -> Result<Running, Failure> {
    recover(services, id).await;
    let now: Timestamp = clock::now()?;
    let taken =
        take(services, id, |times, _| Some(Due { at: now.as_millisecond(), day: times.day_of(now), missed: 0 }))?;
    let taken = taken.ok_or_else(|| wrong("This schedule is running already. Wait for that run to end."))?;
    Ok(Running { tasks: vec![(id.into(), carry_out(engine, services, taken))], ..Running::default() })
}

/// Closes what processes that have died left open. None of it is started again, since it may be half done.
pub async fn recover_all(services: &Services) -> Running {
    let mut running = Running::default();
    for id in services.home().schedule_ids() {
        if let Some(ended) = recover(services, &id).await {
            running.note(id, ended);
        }
    }
    running
}

async fn recover(services: &Services, id: &str) -> Option<Result<ScheduleRan, Failure>> {
    let (record, underway, _claim) = {
        let schedules = services.home().schedules().ok()?;
        let mut record = Record::read(&schedules, id).ok()?;
        let underway = record.underway.take()?;
        (record, underway, schedules.claim(id).ok()??)
    };
    let outcome = underway.started.as_ref().map_or_else(Outcome::lost, |started| Outcome::of(services, started, &[]));
    Some(ending::conclude(services, id, &record.plan, underway, outcome).await)
}

/// The time counts as run from here on, before anything has started.
fn take(
    services: &Services,
    id: &str,
    due: impl FnOnce(&Times, &mut Record) -> Option<Due>,
) -> Result<Option<Taken>, Failure> {
    let schedules = services.home().schedules()?;
    let mut record = Record::read(&schedules, id)?;
    if record.underway.is_some() || services.closing.is_cancelled() {
        return Ok(None);
    }
    let before = record.mark.clone();
    record.underway = due(&Times::new(&record.plan.timing)?, &mut record).map(|Due { at, day, missed }| {
        let (day, runs, alerts) = (day.to_string(), Vec::new(), Vec::new());
        Underway {
            occurrence: Occurrence { due: at, day, missed, runs, status: Status::Running, alerts, unread: false },
            started: None,
        }
    });
    if record.underway.is_none() && record.mark == before {
        return Ok(None);
    }
    let Some(_claim) = schedules.claim(id)? else { return Ok(None) };
    record.write(&schedules, id)?;
    services.announce(Event::SchedulesChanged);
    Ok(record.underway.take().map(|underway| Taken { id: id.into(), record, underway, _claim }))
}

fn carry_out(engine: &Engine, services: &Arc<Services>, taken: Taken) -> JoinHandle<Result<ScheduleRan, Failure>> {
    let (engine, services) = (engine.clone(), Arc::clone(services));
    Arc::clone(&services).carry_out(async move {
        let Taken { id, record, mut underway, _claim } = taken;
        let outcome = playing::play(&engine, &services, &id, &record, &mut underway).await;
        ending::conclude(&services, &id, &record.plan, underway, outcome.unwrap_or_else(Outcome::refused)).await
    })
}
