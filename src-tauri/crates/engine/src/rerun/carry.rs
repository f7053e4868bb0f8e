//! The events and files that a rerun takes over. They are copied, so that it needs nothing of its parent afterwards.

use super::past::{Cut, Made, Past};
use crate::bridge::code_at;
use crate::bridge::journal::Replayed;
use crate::rows::Batch;
use crate::text::cut as shorten;
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use errand_protocol::browser::{BrowserCall, DownloadOp};
use errand_protocol::sandbox::{Call, HostCall};
use errand_protocol::{Aside, CallId, Entry, Failure, Payload, RunEvent, RunId, Subject};
use errand_script::source::step_code;
use errand_store::{Home, RunFiles};
use std::collections::HashSet;

pub struct Carried {
    pub events: Vec<(Entry, Option<Payload>)>,
    /// Of its steps, as they read now.
    pub titles: Vec<String>,
    /// How many steps, one inside the other, are under way at the cut.
    pub depth: u32,
    /// Pairs of a step here, and the step of the earlier run whose checkpoint it has.
    pub checkpoints: Vec<(u32, u32)>,
    /// What each step gave to `collect`.
    pub collected: Vec<(Option<u32>, Batch)>,
}

/// What the sandbox and the browser did, with the mends that it took. What else the user or a model did belongs to
/// the earlier run alone.
pub fn is_carried(entry: &Entry) -> bool {
    matches!(
        entry,
        Entry::StepBegan { .. }
            | Entry::StepEnded { .. }
            | Entry::CallBegan { .. }
            | Entry::CallEnded { .. }
            | Entry::Fed
            | Entry::JobEnded
            | Entry::SandboxRebuilt
            | Entry::RefResolved
            | Entry::Printed { .. }
            | Entry::Aside { .. }
            | Entry::Marked { .. }
            | Entry::Mended
            | Entry::Pictured { of: Subject::Action(_) | Subject::Step(_), .. }
    )
}

/// The events before the cut, without the calls that are still under way there: those are made afresh.
pub fn events_before(past: &Past, cut: Cut) -> impl Iterator<Item = &RunEvent> {
    let pending: HashSet<usize> = past.pending(cut.at).iter().map(|made| made.at).collect();
    past.events.iter().enumerate().take(cut.at).filter(move |(at, _)| !pending.contains(at)).map(|(_, event)| event)
}

/// Pictures and the like are recorded some time after the step that they are of.
fn late_events<'a>(past: &'a Past, cut: Cut, calls: &Replayed) -> Vec<&'a RunEvent> {
    let has = |call: &CallId| calls.calls.contains_key(call);
    let tail = past.events.iter().skip(cut.at).take_while(|event| event.entry != Entry::SandboxRebuilt);
    let late = tail.filter(|event| match &event.entry {
        Entry::Pictured { of: Subject::Action(call), .. } | Entry::Aside { call: Some(call), .. } => has(call),
        Entry::Pictured { of: Subject::Step(step), .. } | Entry::Marked { step: Some(step) } => *step < cut.step,
        _ => false,
    });
    late.collect()
}

impl Carried {
    /// Lines, titles, code and outputs are those of the script as it is now.
    pub fn new(past: &Past, cut: Cut, replayed: &Replayed, source: Option<&str>) -> Self {
        let code = source.map(step_code).unwrap_or_default();
        let mut carried =
            Self { events: Vec::new(), titles: Vec::new(), depth: 0, checkpoints: Vec::new(), collected: Vec::new() };
        let mut last_of_step = (None, None);
        for event in events_before(past, cut).chain(late_events(past, cut, replayed)) {
            let (mut entry, mut payload) = (event.entry.clone(), event.payload.clone());
            match (&mut entry, &mut payload, &last_of_step) {
                _ if source.is_none() => {}
                (Entry::CallBegan { call: id, line, .. }, Some(Payload::Call { call, .. }), _) => {
                    let (now_at, of_step) = replayed.calls.get(id).cloned().unwrap_or_default();
                    *line = now_at;
                    if let Some(now) = of_step {
                        let starts = matches!(now, HostCall::StepStart { .. });
                        carried.depth = if starts { carried.depth + 1 } else { carried.depth.saturating_sub(1) };
                        *call = Call::Host(now.clone());
                        last_of_step = (now_at, Some(now));
                    }
                }
                (
                    Entry::StepBegan { line, .. },
                    Some(Payload::Step { title, code: shown, .. }),
                    (now_at, Some(HostCall::StepStart { title: now, .. })),
                ) => (*line, *title, *shown) = (*now_at, shorten(now, 500), now_at.and_then(|at| code_at(&code, at))),
                (_, Some(Payload::StepEnd { output, .. }), (_, Some(HostCall::StepEnd { output: now, .. }))) => {
                    output.clone_from(now);
                }
                _ => {}
            }
            if let Some(Payload::Step { title, .. }) = &payload {
                carried.titles.push(title.clone());
            }
            carried.events.push((entry, payload));
        }
        carried.collected = collected(events_before(past, cut));
        carried.checkpoints = (1..=cut.step).filter_map(|step| Some((step, past.checkpoint_of(step)?))).collect();
        carried
    }
}

pub fn collected<'a>(events: impl IntoIterator<Item = &'a RunEvent>) -> Vec<(Option<u32>, Batch)> {
    let calls = events.into_iter().enumerate().filter_map(Made::of);
    let batches = calls.filter_map(|made| match made.call {
        Call::Host(HostCall::Collect { rows, key, of, restart }) => {
            Some((made.step, Batch { rows: rows.clone(), key: key.clone(), of: *of, restart: *restart }))
        }
        _ => None,
    });
    batches.collect()
}

/// Gives the rerun the files as they were at the cut, in place of any from an earlier try.
pub fn copy_files(home: &Home, past: &Past, cut: Cut, replayed: &Replayed, heir: &RunId) -> Result<(), Failure> {
    clear_files(home, heir);
    let (from, to) = (RunFiles::new(home.files_of(&past.run)), RunFiles::new(home.files_of(heir)));
    let folder = home.files_of(heir);
    let mut written = HashSet::new();
    let with_calls: HashSet<_> = past.events.iter().enumerate().filter_map(Made::of).map(|made| made.step).collect();
    let relative = |path: &str| {
        std::path::Path::new(path).strip_prefix(&folder).map_or(path.into(), |it| it.to_string_lossy().into_owned())
    };
    for event in events_before(past, cut).chain(late_events(past, cut, replayed)) {
        let name = match (Made::of((0, event)).map(|made| made.call), &event.payload) {
            // A later step may have written it again, so it is taken from the journal. One that failed fails again.
            (Some(Call::Host(HostCall::WriteFile { path, base64 })), _) => {
                drop(to.write(path, &BASE64_STANDARD.decode(base64).unwrap_or_default()));
                written.insert(relative(path));
                continue;
            }
            (Some(Call::Browser(BrowserCall::Download { op: DownloadOp::SaveAs { path }, .. })), _) => relative(path),
            (_, Some(Payload::Aside { aside: Aside::File { name } })) => relative(name),
            _ => continue,
        };
        // Only a command changes files without a call, and the journal does not have what it made of them.
        let is_by_command = matches!(&event.entry, Entry::Aside { step, .. } if !with_calls.contains(step));
        if is_by_command || !written.contains(&name) {
            to.copy_from(&from, &name)?;
        }
    }
    Ok(())
}

pub fn clear_files(home: &Home, heir: &RunId) {
    // There is usually no such folder.
    drop(std::fs::remove_dir_all(home.files_of(heir)));
}
