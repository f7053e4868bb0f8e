//! Writes what the user did into the script of a played run, at the place where they did it.

use super::episode::Episode;
use crate::scripts;
use crate::services::Services;
use errand_protocol::{
    CallId, Code, Effect, Entry, Failure, NewStep, RunId, ScriptEdit, ScriptRef, Seq, StepPlace, StepRef,
};
use std::collections::BTreeMap;
use std::sync::Arc;

pub async fn keep_steps(services: &Arc<Services>, run: &RunId, turn: Seq) -> Result<(), Failure> {
    let mut standing = Standing::default();
    let mut is_turn = false;
    services.store.events(
        run,
        Seq(0),
        |_| false,
        |event| match event.seq.cmp(&turn) {
            std::cmp::Ordering::Less => standing.follow(&event.entry),
            std::cmp::Ordering::Equal => is_turn = event.entry == Entry::TookOver,
            std::cmp::Ordering::Greater => {}
        },
    )?;
    let steps = if is_turn { Episode::read(&services.store, run, turn)?.steps(false) } else { Vec::new() };
    if steps.is_empty() {
        return Err(Failure::new(Code::BadRequest, "Nothing was done there that a step could do again."));
    }
    let script = ScriptRef::Run(run.clone());
    if has_them(&scripts::find(services, script.clone()).await?.source, &steps) {
        let message = "The script already has these steps, and would do them twice. See them on the Script tab.";
        return Err(Failure::new(Code::BadRequest, message));
    }
    let edit = ScriptEdit::Insert { place: standing.place(), steps };
    Box::pin(crate::fixing::edit(services, script, None, edit, true)).await.map(drop)
}

/// A run that has ended cannot record that its steps were kept, so the script is asked.
fn has_them(source: &str, steps: &[NewStep]) -> bool {
    steps.iter().all(|step| source.contains(&errand_script::source::quote(&step.title)))
        && steps
            .iter()
            .flat_map(|step| &step.statements)
            .all(|it| source.contains(it.trim_start_matches("await ").trim_end_matches(';')))
}

/// Where the script stood.
#[derive(Default)]
struct Standing {
    step: Option<u32>,
    is_open: bool,
    /// Something has been done to the page since the step began or ended.
    has_acted: bool,
    /// The calls under way, each with its line and its effect.
    waiting: BTreeMap<CallId, (Option<u32>, Option<Effect>)>,
}

impl Standing {
    fn follow(&mut self, entry: &Entry) {
        match entry {
            Entry::StepBegan { step, .. } => (self.step, self.is_open, self.has_acted) = (Some(*step), true, false),
            Entry::StepEnded { .. } => (self.is_open, self.has_acted) = (false, false),
            Entry::CallBegan { call, line, effect, .. } => drop(self.waiting.insert(*call, (*line, *effect))),
            Entry::CallEnded { call, .. } => {
                let effect = self.waiting.remove(call).and_then(|(_, effect)| effect);
                self.has_acted |= matches!(effect, Some(Effect::Acts | Effect::Evaluates));
            }
            _ => {}
        }
    }

    fn place(&self) -> StepPlace {
        let line = self.waiting.values().rev().find_map(|(line, _)| *line);
        match (self.step.map(StepRef::Run), line) {
            (Some(step), _) if self.is_open && !self.has_acted => StepPlace::Before(step),
            (_, Some(line)) => StepPlace::BeforeLine(line),
            (Some(step), None) => StepPlace::After(step),
            (None, None) => StepPlace::End,
        }
    }
}
