//! What one run knows and learns of one skill.

use super::Mending;
use super::elements::Elements;
use super::remedies::Remedies;
use crate::bridge::{RequestGate, Role};
use crate::lock;
use crate::run::Run;
use errand_protocol::{Consent, Entry, Failure, Mend, Payload, Repair, Settings, Usage};
use errand_script::source::edit::{Finders, step_body};
use errand_store::Skill;
use std::sync::{Arc, Mutex, MutexGuard};

pub struct Mender {
    pub run: Arc<Run>,
    pub skill: Skill,
    /// Another script called it, so its calls have no lines.
    pub is_called: bool,
    pub finders: Finders,
    pub settings: Settings,
    /// None in a rehearsal, which only records: a version must pass as it is written.
    pub consent: Option<Consent>,
    pub gate: Arc<RequestGate>,
    pub known: Elements,
    state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    pub met: Elements,
    pub remedies: Remedies,
    /// In a rerun, the script after each of the mends in the steps that it carried over.
    pub carried: Vec<Repair>,
    /// What the model has been asked so far.
    pub usage: Usage,
    /// Once the user has said no, they are not asked again.
    pub is_model_refused: bool,
    /// The step that the user let the model repair.
    pub allowed: Option<u32>,
    /// The step that the model has had its chance at.
    pub given_up: Option<u32>,
    /// New code for a step, which is played once the old has failed.
    pub drafted: Option<(u32, super::rewriting::Rewrite)>,
}

impl Mender {
    pub fn new(Mending { run, role, gate, settings, .. }: &Mending, skill: Skill, is_called: bool) -> Arc<Self> {
        let finders = Finders::of(&skill.source);
        Arc::new(Self {
            run: Arc::clone(run),
            is_called,
            settings: settings.clone(),
            consent: if let Role::Play(consent) = role { Some(*consent) } else { None },
            gate: Arc::clone(gate),
            known: Elements::read(&skill).unwrap_or_default().under_titles_of(&finders),
            finders,
            skill,
            state: Mutex::default(),
        })
    }

    pub fn is_rewritten(&self, line: u32) -> bool {
        let firsts: Vec<u32> = self.state().remedies.rewrites.keys().copied().collect();
        firsts.into_iter().any(|first| step_body(&self.skill.source, first).is_ok_and(|it| it.lines.contains(&line)))
    }

    /// Says so on the timeline, once.
    pub fn tell(&self, mend: Mend) -> Result<(), Failure> {
        let (mend, mut state) = (self.run.secrets.hidden(mend)?, self.state());
        if !state.remedies.mends.contains(&mend) {
            state.remedies.mends.push(mend.clone());
            self.run.record(Entry::Mended, Payload::Mend { mend })?;
        }
        Ok(())
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }
}
