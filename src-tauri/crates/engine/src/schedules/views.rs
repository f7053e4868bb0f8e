//! Schedules as the user sees them.

use super::record::{Pause, Record};
use super::times::Times;
use super::{autostart, clock, ending, playing};
use crate::services::Services;
use errand_protocol::{
    Code, Failure, Millis, ScheduleHealth, SchedulePlan, ScheduleTarget, ScheduleView, SchedulesView, Status,
    UnreadableSchedule,
};
use jiff::Timestamp;

const OVERDUE: Millis = 60 * 60_000;

pub fn one(services: &Services, id: &str) -> Result<ScheduleView, Failure> {
    let record = Record::read(&services.home().schedules()?, id)?;
    view(services, id, record, clock::now()?)
}

pub fn all(services: &Services, of: Option<&ScheduleTarget>) -> Result<SchedulesView, Failure> {
    let (home, now) = (services.home(), clock::now()?);
    let (mut views, mut unreadable) = (Vec::new(), Vec::new());
    for id in home.schedule_ids() {
        let record = Record::read(&home.schedules()?, &id);
        if of.is_some_and(|of| !record.as_ref().is_ok_and(|record| is_same(&record.plan.target, of))) {
            continue;
        }
        match record.and_then(|record| Ok((record.made, view(services, &id, record, now)?))) {
            Ok(view) => views.push(view),
            Err(problem) if problem.code == Code::NotFound => {}
            Err(problem) => unreadable.push(UnreadableSchedule { id, problem }),
        }
    }
    views.sort_by_key(|(made, _)| *made);
    let schedules = views.into_iter().map(|(_, view)| view).collect();
    Ok(SchedulesView { schedules, unreadable, starts_at_sign_in: autostart::is_on(services) })
}

fn view(services: &Services, id: &str, record: Record, now: Timestamp) -> Result<ScheduleView, Failure> {
    let (times, has_consent) = (Times::new(&record.plan.timing)?, playing::has_consent(services, &record));
    let underway = record.underway.map(|underway| underway.occurrence);
    let mut latest: Vec<_> = underway.into_iter().chain(record.latest).collect();
    // An alert may quote what has been saved as a secret since.
    let alerts = latest.iter_mut().flat_map(|it| &mut it.alerts).map(|alert| &mut alert.text);
    crate::secrets::Secrets::open(services.home()).hide_in(alerts);
    let health = match (latest.first().map(|it| it.status), record.paused) {
        (Some(Status::Running), _) => ScheduleHealth::Running,
        (_, Some(Pause::ByUser)) => ScheduleHealth::Paused,
        (_, Some(Pause::ByFailures)) => ScheduleHealth::PausedByFailures,
        (None, _) => ScheduleHealth::NotRunYet,
        (Some(Status::Succeeded), _) => ScheduleHealth::Good,
        (Some(Status::Stopped), _) => ScheduleHealth::Stopped,
        (Some(Status::NeedsUser), _) => ScheduleHealth::NeedsUser,
        _ => ScheduleHealth::Failing,
    };
    let next = times.coming(&record.mark, now).next().filter(|_| record.paused.is_none());
    let lapse = match health {
        ScheduleHealth::PausedByFailures => Some("Its schedule is paused, since it kept failing."),
        ScheduleHealth::Running | ScheduleHealth::Paused => None,
        _ if times.due_since(&record.mark, now).is_some_and(|since| now.as_millisecond() - since > OVERDUE) => {
            Some("Its schedule is overdue: Errand was closed, or could not run it.")
        }
        _ if latest.first().is_some_and(|it| it.runs.is_empty()) => Some("Its schedule could not start it last time."),
        _ => None,
    };
    let news = latest.iter().filter(|it| it.unread).find_map(|it| it.alerts.first());
    Ok(ScheduleView {
        id: id.into(),
        news: news.map(|alert| ending::title(&record.plan.name, alert.kind)),
        when: times.in_words(&record.plan.timing),
        plan: SchedulePlan { allow_irreversible: has_consent, ..record.plan },
        next,
        health,
        failures: record.failures,
        lapse: lapse.map(Into::into),
        consent_lapsed: record.allowed.is_some() && !has_consent,
        latest,
    })
}

fn is_same(one: &ScheduleTarget, other: &ScheduleTarget) -> bool {
    let real = |target: &ScheduleTarget| match target {
        ScheduleTarget::Script { path } => errand_system::real_path(path).ok(),
        _ => None,
    };
    one == other || real(one).is_some_and(|path| Some(path) == real(other))
}
