//! Schedules as text for a person to read.

use crate::cli::flags::account;
use crate::cli::show::{status, time};
use errand_protocol::{Occurrence, ScheduleHealth, ScheduleTarget, ScheduleView, UnreadableSchedule};

pub const WHO_RUNS_THEM: &str =
    "It runs while Errand is open or in the tray, or when `errand schedule run-due` is called.";

pub fn row(view: &ScheduleView) -> String {
    let health = match view.health {
        ScheduleHealth::NotRunYet => "Not run yet",
        ScheduleHealth::Running => "Running",
        ScheduleHealth::Good => "Working",
        ScheduleHealth::Stopped => "Stopped last time",
        ScheduleHealth::Failing => "Failing",
        ScheduleHealth::NeedsUser => "Needs you",
        ScheduleHealth::Paused => "Paused",
        ScheduleHealth::PausedByFailures => "Paused by failures",
    };
    let next = view.next.map(|next| format!("next {}", time(next))).unwrap_or_default();
    format!("{}  {next:<21}  {health:<18}  {}: {}", view.id, view.plan.name, view.when)
}

pub fn whole(view: &ScheduleView) -> String {
    let plan = &view.plan;
    let mut lines = vec![row(view)];
    match &plan.target {
        ScheduleTarget::Script { path } => lines.push(format!("Plays {path}")),
        ScheduleTarget::Group { group } => lines.push(format!("Plays the group {group}")),
        _ => {}
    }
    lines.extend(plan.params.iter().map(|(name, value)| format!("  {name}: {value}")));
    lines.extend(plan.sign_ins.as_deref().map(|names| format!("Starts {}.", account(names))));
    lines.extend(plan.watch.condition.iter().map(|condition| format!("Notifies on “{condition}”.")));
    let facts = [
        (plan.watch.changes, "Notifies when the result changes."),
        (plan.watch.new_rows, "Notifies of rows never seen before."),
        (plan.allow_irreversible, "May do what cannot be undone."),
        (view.consent_lapsed, "May no longer do what cannot be undone, since what it plays has changed."),
        (plan.allow_repair, "May ask the model to repair a step."),
    ];
    lines.extend(facts.into_iter().filter(|(holds, _)| *holds).map(|(_, fact)| fact.to_owned()));
    lines.extend(view.lapse.clone());
    lines.extend(view.latest.iter().map(occurrence));
    lines.join("\n")
}

pub fn occurrence(it: &Occurrence) -> String {
    let runs: String = it.runs.iter().map(|run| format!("  {run}")).collect();
    let missed = if it.missed > 0 { format!("  (also for {} missed)", it.missed) } else { String::new() };
    let alerts: String = it.alerts.iter().map(|alert| format!("\n  {}", alert.text.replace('\n', " "))).collect();
    format!("{}  {}{runs}{missed}{alerts}", time(it.due), status(it.status))
}

pub fn unreadable(it: &UnreadableSchedule) -> String {
    format!("The schedule {} cannot run. {}", it.id, it.problem)
}
