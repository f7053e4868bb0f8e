//! How a schedule's run went, what that does to the schedule, and what the user is told.

use super::record::{Pause, Record, Started, Underway};
use super::{playing, watching};
use crate::services::Services;
use crate::timeline::Detail;
use crate::views::Progress;
use crate::{consent, groups, notifications};
use errand_protocol::ScheduleAlertKind as Kind;
use errand_protocol::{Code, Event, Failure, Occurrence, RunId, ScheduleAlert, SchedulePlan, ScheduleRan, Status};

const MOST_KEPT: usize = 20;
const INTERRUPTED: &str =
    "Errand was closed or crashed in the middle of this run. It was not started again, since part of it may be done.";
const OVERRAN: &str = "It took longer than the time limit in Settings, and was stopped.";
const PRIVATE: &str = "This was a private run, so the reason was not kept. Play it yourself to see it.";
const HOW_TO_ALLOW: &str = "Play it yourself, or change the schedule to allow it.";
const LAPSED: &str =
    "It has changed since you allowed steps that cannot be undone. Change the schedule to allow them again.";

/// A part for a script, or for each member of a group.
pub struct Outcome(Vec<Part>);

struct Part {
    member: Option<String>,
    status: Status,
    error: Option<Failure>,
}

impl Outcome {
    pub fn refused(failure: Failure) -> Self {
        Self(vec![Part { member: None, status: Status::Failed, error: Some(failure) }])
    }

    /// Its process died before it had noted what it started.
    pub fn lost() -> Self {
        Self(vec![Part::new(None, Status::Interrupted, None)])
    }

    pub fn of(services: &Services, started: &Started, overran: &[RunId]) -> Self {
        let part = |member, run: Option<&RunId>, status, mut error: Option<Failure>| {
            if status == Status::Stopped && run.is_some_and(|run| overran.contains(run)) {
                return Part::new(member, Status::OverBudget, Some(Failure::new(Code::OverBudget, OVERRAN)));
            }
            if run.is_some_and(|run| services.store.is_private(run).unwrap_or(true)) {
                error = error.map(|error| Failure::new(error.code, PRIVATE));
            }
            Part::new(member, status, error)
        };
        let parts = match started {
            Started::Run { run } => Progress::new(&services.store, run, Detail::Titles)
                .report()
                .map(|report| vec![part(None, Some(run), report.status, report.error)]),
            Started::Round { group, round, .. } => groups::round(services, group, Some(*round)).map(|round| {
                let members = round.summary.members.into_iter();
                members.map(|it| part(Some(it.name), it.run.as_ref(), it.status, it.error)).collect()
            }),
        };
        parts.map_or_else(Self::refused, Self)
    }

    fn status(&self) -> Status {
        let rank = |status: &Status| match status {
            Status::Succeeded => 0,
            Status::Stopped => 1,
            Status::NeedsUser => 2,
            _ => 3,
        };
        self.0.iter().map(|part| part.status).max_by_key(rank).unwrap_or(Status::Failed)
    }

    /// One member's trouble does not pause the others of its group.
    fn has_any_success(&self) -> bool {
        self.0.iter().any(|part| part.status == Status::Succeeded)
    }

    fn alerts(&self, has_lapsed: bool) -> Vec<ScheduleAlert> {
        let alert = |part: &Part| {
            let why = match &part.error {
                Some(error) if error.code == Code::NeedsConsent && has_lapsed => LAPSED,
                Some(error) => &error.message.replace(&consent::how_to_allow(), HOW_TO_ALLOW),
                None => "Open the run to see why.",
            };
            let text = part.member.as_ref().map_or_else(|| why.to_owned(), |member| format!("{member}: {why}"));
            ScheduleAlert { kind: if part.status == Status::NeedsUser { Kind::NeedsUser } else { Kind::Failed }, text }
        };
        self.0.iter().filter(|part| !matches!(part.status, Status::Succeeded | Status::Stopped)).map(alert).collect()
    }
}

impl Part {
    fn new(member: Option<String>, status: Status, error: Option<Failure>) -> Self {
        match status {
            Status::Interrupted => Self { member, status, error: Some(Failure::new(Code::Interrupted, INTERRUPTED)) },
            // Whoever is running it now has taken it over from the schedule.
            Status::Running | Status::Paused => Self { member, status: Status::Stopped, error: None },
            _ => Self { member, status, error },
        }
    }
}

/// To be called with the schedule's claim. `plan` is the one that was played.
pub async fn conclude(
    services: &Services,
    id: &str,
    plan: &SchedulePlan,
    Underway { mut occurrence, started }: Underway,
    outcome: Outcome,
) -> Result<ScheduleRan, Failure> {
    let home = services.home();
    let before = Record::read(&home.schedules()?, id)?;
    occurrence.status = outcome.status();
    occurrence.alerts = outcome.alerts(before.allowed.is_some() && !playing::has_consent(services, &before));
    let memory = started.filter(|_| outcome.has_any_success()).map(|started| {
        let is_whole = occurrence.status == Status::Succeeded;
        watching::look(services, id, plan, (started, is_whole), &mut occurrence.alerts)
    });
    let name = {
        let schedules = home.schedules()?;
        let mut record = Record::read(&schedules, id)?;
        count(&mut record, &outcome, &mut occurrence);
        occurrence.alerts.sort_by_key(|alert| alert.kind);
        occurrence.unread = !occurrence.alerts.is_empty();
        record.underway = None;
        record.latest.insert(0, occurrence.clone());
        // Quiet runs do not push out news that no one has seen.
        let older = record.latest.split_off(record.latest.len().min(MOST_KEPT));
        record.latest.extend(older.into_iter().filter(|it| it.unread).take(MOST_KEPT));
        // In this order, a crash between the two repeats a piece of news and does not lose it.
        record.write(&schedules, id)?;
        if let Some(Err(failure)) = memory.map(|memory| memory.write(&schedules, id)) {
            tracing::warn!("what a schedule has seen was not kept: {failure}");
        }
        record.plan.name
    };
    services.announce(Event::SchedulesChanged);
    if let Some(first) = occurrence.alerts.first()
        && home.settings(&plan.config).ok().is_none_or(|settings| settings.notifications)
    {
        let body = occurrence.alerts.iter().map(|alert| alert.text.as_str()).collect::<Vec<_>>().join(" ");
        notifications::show(&title(&name, first.kind), &body).sent().await;
    }
    Ok(ScheduleRan { id: id.into(), name, occurrence })
}

fn count(record: &mut Record, outcome: &Outcome, occurrence: &mut Occurrence) {
    if outcome.has_any_success() {
        record.failures = 0;
    } else if occurrence.status != Status::Stopped {
        record.failures += 1;
        if record.failures >= record.plan.pause_after && record.paused.is_none() {
            record.paused = Some(Pause::ByFailures);
            let how_often =
                if record.failures == 1 { String::new() } else { format!(" {} times in a row", record.failures) };
            let text = format!("It did not work{how_often}, and will not run again until you resume it.");
            occurrence.alerts.push(ScheduleAlert { kind: Kind::Paused, text });
        }
    }
}

pub fn title(name: &str, kind: Kind) -> String {
    let news = match kind {
        Kind::Paused => "is paused",
        Kind::NeedsUser => "needs you",
        Kind::Failed => "failed",
        Kind::Unchecked => "could not check its result",
        Kind::Condition => "found what you were waiting for",
        Kind::NewRows => "found something new",
        Kind::Changed => "has changed",
    };
    format!("“{name}” {news}")
}
