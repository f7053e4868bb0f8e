//! Mending a skill while it runs. A call that has lost its element stays pending, and is made again once the element is
//! found, so the script, its journal and its earlier actions are untouched. Plain scripts pass straight through.

mod attempt;
mod carrying;
mod elements;
mod locator;
mod mender;
mod oddity;
mod offer;
mod remedies;
mod repair;
mod requests;
mod rewriting;
mod talk;
mod tools;
mod watch;
mod words;

pub use errand_script::source::edit::difference;
pub use requests::answer;
pub use rewriting::repair_steps;

use crate::bridge::{Halt, RequestGate, Restricted, Restriction, Role};
use crate::rerun::Carried;
use crate::run::{Ending, Run};
use crate::scripts::Script;
use crate::text::of_value;
use attempt::{Attempt, Place};
use errand_browser::{Done, Session};
use errand_protocol::browser::{BrowserCall, ElementOp};
use errand_protocol::sandbox::{Call, HostCall};
use errand_protocol::{Check, Code, Failure, Settings, Thrown, Tone};
use errand_store::{Library, Skill};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use mender::Mender;
use serde_json::{Map, Value};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

/// Knows which skill, if any, each of a run's calls comes from.
pub struct Mending {
    run: Arc<Run>,
    role: Role,
    gate: Arc<RequestGate>,
    settings: Settings,
    /// Where the skills that the script calls are. Set once it is played.
    library: Option<Library>,
    played: Option<Arc<Mender>>,
    called: Vec<Arc<Mender>>,
    /// The called skills that are running, each with how many steps are open around it.
    running: Vec<(u32, Arc<Mender>)>,
    /// A called skill runs in a step of its own, which is the next to start.
    starting: Option<Arc<Mender>>,
    /// Of the latest call.
    line: Option<u32>,
    open_steps: u32,
    is_in_once: bool,
    /// While a step that the model rewrote is under way.
    rewritten: Option<Restricted>,
    /// The run's parameters and what it has typed, none of which may be recorded.
    values: BTreeSet<String>,
}

impl Mending {
    pub fn new(run: &Arc<Run>, role: Role, gate: &Arc<RequestGate>, settings: &Settings) -> Self {
        let (run, gate, settings) = (Arc::clone(run), Arc::clone(gate), settings.clone());
        let (library, played, called, running, starting, line, open_steps, is_in_once, values) = Default::default();
        Self {
            run,
            role,
            gate,
            settings,
            library,
            played,
            called,
            running,
            starting,
            line,
            open_steps,
            is_in_once,
            rewritten: None,
            values,
        }
    }

    pub fn play(&mut self, script: &Script, params: &Map<String, Value>) {
        let folder = Skill::folder_around(&script.path);
        self.library = Some(self.run.services.home().library(folder.and_then(Path::parent)));
        self.values.extend(params.values().filter_map(of_value));
        // On a trial, the text that is played is not that of the file.
        let skill = folder.and_then(|folder| Skill::read(folder).ok());
        self.played = skill.map(|skill| Mender::new(self, Skill { source: script.source.clone(), ..skill }, false));
    }

    /// For a rerun. The steps that it carries over are not played, so their mends are not found again.
    pub fn carry_over(&self, carried: &Carried) {
        self.played.iter().for_each(|mender| carrying::take_over(mender, carried));
    }

    /// Hears of every call before it is carried out.
    pub fn follow(&mut self, call: &Call, line: Option<u32>) {
        self.line = line;
        match call {
            Call::Host(HostCall::OpenSkill { name, params }) => {
                self.starting = self.mender_for(name);
                self.values.extend(params.values().filter_map(of_value));
            }
            Call::Host(HostCall::StepStart { once, .. }) => {
                let is_own = self.running.is_empty() && self.starting.is_none();
                if is_own
                    && self.rewritten.is_none()
                    && self.played.as_ref().zip(line).is_some_and(|(it, line)| it.is_rewritten(line))
                {
                    self.rewritten = Some(self.gate.restrict(Restriction::NothingIrreversible));
                }
                self.running.extend(self.starting.take().map(|mender| (self.open_steps, mender)));
                self.open_steps += 1;
                self.is_in_once |= once;
            }
            // Steps may overlap, so one that cannot be undone counts until all have ended.
            Call::Host(HostCall::StepEnd { .. }) => {
                self.open_steps = self.open_steps.saturating_sub(1);
                self.is_in_once &= self.open_steps > 0;
                self.running.retain(|(around, _)| *around < self.open_steps);
            }
            Call::Browser(BrowserCall::Element { op, .. }) if self.played.is_some() || !self.called.is_empty() => {
                if let ElementOp::Fill { value: text, .. } | ElementOp::Type { text, .. } = &**op {
                    self.values.insert(text.clone());
                }
            }
            _ => {}
        }
    }

    /// The run goes on in a step that the model has just rewritten, with this many steps open.
    fn take_up(&mut self, open_steps: u32, restriction: Restriction) {
        (self.open_steps, self.rewritten) = (open_steps, Some(self.gate.restrict(restriction)));
    }

    pub fn has_models_code(&self) -> bool {
        self.played.as_ref().is_some_and(|mender| !mender.state().remedies.rewrites.is_empty())
    }

    /// For a step that has just ended. If it was rewritten and something was held back, it has not done its work.
    pub fn leave_rewritten(&mut self, step: Option<u32>) -> Option<impl Future<Output = Result<(), Halt>> + use<>> {
        let has_ended = self.open_steps == 0;
        let restricted = self.rewritten.take_if(|_| has_ended)?;
        Some(async move {
            tokio::time::sleep(remedies::AFTERMATH).await;
            let held_back = Failure { step, ..Failure::new(Code::ActionFailed, words::HELD_BACK) };
            if restricted.was_met() { Err(held_back.into()) } else { Ok(()) }
        })
    }

    fn mender_for(&mut self, name: &str) -> Option<Arc<Mender>> {
        let library = self.library.as_ref()?;
        let id = library.find(name).ok()?;
        if self.called.iter().all(|known| known.skill.id != id) {
            self.called.push(Mender::new(self, library.get(&id).ok()?, true));
        }
        self.called.iter().find(|known| known.skill.id == id).cloned()
    }

    /// What stands in for [`Session::perform`], for the call that has just been heard of.
    pub fn performer(
        &self,
        step: Option<u32>,
    ) -> impl FnOnce(&Session, BrowserCall) -> BoxFuture<'static, Result<Done, Thrown>> + Send + use<> {
        let mender = self.running.last().map(|(_, mender)| mender).or(self.played.as_ref()).cloned();
        // A call's line is in the script that is played.
        let line = self.line.filter(|_| mender.as_ref().is_some_and(|mender| !mender.is_called));
        let place = Place { step, line, is_in_once: self.is_in_once };
        move |session: &Session, call: BrowserCall| match mender
            .and_then(|mender| Attempt::new(&mender, session, &call, place))
        {
            Some(attempt) => attempt.carry_out().boxed(),
            None => session.perform(call),
        }
    }

    /// How a script's run ends. A skill's odd result is flagged, and from any other success its skills learn.
    pub fn ending(&self, played: &Result<Value, Halt>) -> Ending {
        if let Some(Err(failure)) = self.played.as_deref().filter(|_| !self.run.is_private()).map(carrying::leave) {
            tracing::warn!("a run's mends were not kept for its reruns: {failure}");
        }
        let result = match played {
            Ok(result) => result.clone(),
            Err(halt) => {
                // A rehearsal that was cut short went well as far as it could go.
                if !matches!(halt, Halt::Failed(_)) {
                    self.learn();
                }
                return Ending::failed(halt.failure());
            }
        };
        let played = self.played.as_ref().filter(|mender| mender.consent.is_some());
        let (check, error) = match played.map_or(Ok(None), |mender| oddity::check(mender, &result)) {
            Ok(Some(why)) => (Check::Failed, Some(Failure::new(Code::CheckFailed, why))),
            Ok(None) => (Check::None, None),
            Err(failure) => (Check::None, Some(failure)),
        };
        if error.is_none() {
            self.learn();
        }
        Ending { check, answer: None, result, error }
    }

    fn learn(&self) {
        for mender in self.played.iter().chain(&self.called).filter(|_| !self.run.is_private()) {
            if let Err(failure) = elements::keep(mender, &self.values).and_then(|()| offer::make(mender)) {
                // If the note cannot be stored either, nor can the ending, which says so.
                let text = format!("What this run learnt about the site was not kept. {failure}");
                drop(self.run.note(Tone::Warning, text));
            }
        }
    }
}
