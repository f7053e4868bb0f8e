//! Runs as text for a person to read.

use errand_protocol::{
    CardBody, Check, Finding, Health, Millis, RunHead, RunKind, RunSummary, RunView, Status, StepStatus, Tone,
};
use serde_json::Value;

pub fn status(status: Status) -> &'static str {
    match status {
        Status::Running => "Running",
        Status::Paused => "Waiting for you",
        Status::Succeeded => "Succeeded",
        Status::Failed => "Failed",
        Status::GaveUp => "Gave up",
        Status::OverBudget => "Reached its limit",
        Status::NeedsUser => "Needs you",
        Status::Stopped => "Stopped",
        Status::Interrupted => "Interrupted",
    }
}

fn sign(status: StepStatus) -> char {
    match status {
        StepStatus::Running => '…',
        StepStatus::Succeeded => '✓',
        StepStatus::Failed => '✗',
        StepStatus::Stopped => '■',
    }
}

pub fn time(at: Millis) -> String {
    let at = jiff::Timestamp::from_millisecond(at).unwrap_or_default();
    at.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}

fn indent(text: &str, prefix: &str) -> String {
    text.lines().map(|line| format!("{prefix}{line}")).collect::<Vec<_>>().join("\n")
}

pub fn row(run: &RunSummary) -> String {
    let title = run.title.lines().next().unwrap_or_default();
    let status = if run.queued { "Waiting its turn" } else { status(run.status) };
    format!("{}  {}  {status:<17}  {title}{}", run.run, time(run.began), if run.pinned { " (pinned)" } else { "" })
}

pub fn finding(Finding { subject, health, message }: &Finding) -> String {
    let sign = match health {
        Health::Good => '✓',
        Health::Limited => '!',
        Health::Broken => '✗',
    };
    format!("{sign} {subject}: {message}")
}

/// A card with the start of each thing that it printed or returned.
pub fn finished_card(body: &CardBody) -> String {
    let output = if let CardBody::Step(step) = body { step.output.as_slice() } else { &[] };
    let start = |text: &String| match text.char_indices().nth(300) {
        Some((end, _)) => indent(&format!("{}…", text.split_at(end).0), "    > "),
        None => indent(text, "    > "),
    };
    [card(body)].into_iter().chain(output.iter().map(start)).collect::<Vec<_>>().join("\n")
}

fn card(body: &CardBody) -> String {
    match body {
        CardBody::TakeOver(turn) => {
            turn.sentences.iter().fold("· You took over.".into(), |text, sentence| format!("{text} {sentence}."))
        }
        CardBody::Note(note) => match note.tone {
            Tone::Plain => format!("· {}", note.text),
            Tone::Warning => format!("! {}", note.text),
            Tone::User => format!("You: {}", note.text),
        },
        CardBody::Step(step) => {
            let number = step.number.map(|number| format!("{number}. ")).unwrap_or_default();
            let took = step.ended.map(|ended| format!(" ({:.1} s)", (ended - step.began) as f64 / 1000.0));
            let took = if step.carried { Some(" (carried over)".into()) } else { took };
            format!("{} {number}{}{}", sign(step.status), step.title, took.unwrap_or_default())
        }
    }
}

/// The answer of a task, or the result of a script.
pub fn outcome(answer: Option<&str>, result: &Value) -> Option<String> {
    match (answer, result) {
        (Some(text), _) => Some(text.into()),
        (None, Value::Null) => None,
        (None, Value::String(text)) => Some(text.clone()),
        (None, value) => Some(format!("{value:#}")),
    }
}

pub fn ending(head: &RunHead) -> String {
    let mut lines =
        vec![format!("{}: run {}", if head.queued { "Waiting its turn" } else { status(head.status) }, head.run)];
    if let Some(error) = &head.error {
        let place = [error.step.map(|step| format!("step {step}")), error.line.map(|line| format!("line {line}"))];
        let place = place.into_iter().flatten().collect::<Vec<_>>().join(", ");
        lines.push(if place.is_empty() { error.message.clone() } else { format!("At {place}: {}", error.message) });
    }
    lines.extend(super::consent::practice(head));
    lines.extend(super::task::findings(head));
    lines.extend(super::mend::next_move(head));
    lines.extend(head.went_on.as_ref().map(|run| format!("The rerun is {run}.")));
    if head.origin.kind == RunKind::Task || head.route.is_some() {
        if head.origin.model.as_deref().is_some_and(|model| model.starts_with("scripted/")) {
            lines.push("It followed a file of scripted replies. No model was used.".into());
        }
        let note = head.check_note.as_deref().unwrap_or_default();
        lines.extend(match (head.status, head.check) {
            (Status::Succeeded, Check::Passed) => Some(format!("Checked. {note}")),
            (Status::Succeeded, Check::Partial) => Some(format!("Partly checked. {note}")),
            (Status::Succeeded, _) => Some("Not checked.".into()),
            _ => None,
        });
        lines.extend(head.script.as_ref().filter(|_| head.private.is_none()).map(|path| format!("Script: {path}")));
    }
    lines.extend(head.private.map(|_| {
        "This run is private. What its pages showed is not kept: not its steps, pictures, result or new script.".into()
    }));
    lines.join("\n")
}

pub fn whole_run(RunView { head, cards, .. }: &RunView) -> String {
    let mut lines = vec![head.title.clone(), time(head.began), String::new()];
    for body in cards.iter().map(|card| &card.body) {
        if matches!(body, CardBody::Step(step) if step.is_blank()) {
            continue;
        }
        lines.push(card(body));
        let CardBody::Step(step) = body else { continue };
        lines.extend(step.actions.iter().map(|action| format!("    {} {}", sign(action.status), action.sentence)));
        lines.extend(step.output.iter().map(|text| indent(text, "    > ")));
        let unsaid = step.failure.as_ref().filter(|failure| head.error.as_ref() != Some(failure));
        lines.extend(unsaid.map(|failure| indent(&failure.message, "    ")));
    }
    lines.extend([String::new(), ending(head)]);
    lines.extend(outcome(head.answer.as_deref(), &head.result));
    lines.join("\n")
}
