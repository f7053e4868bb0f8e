//! Gets consent for one deed: from a standing consent, from `--yes`, or from the user. A practice run ends here.

use super::RequestGate;
use crate::bridge::pictures::Pictures;
use crate::bridge::{Halt, Role};
use crate::consent::standing;
use crate::question::{Asked, Decision};
use crate::run::Run;
use errand_protocol::{About, Act, Code, Consent, Entry, Failure, Payload, SkillStep, Subject, advice};
use std::sync::Arc;
use std::sync::atomic::Ordering;

pub struct Deed {
    pub step: Option<u32>,
    pub title: String,
    pub site: Option<String>,
    pub repeated: bool,
    pub act: Act,
    /// It is a request that is held, during which the page may not answer.
    pub is_held: bool,
}

impl Deed {
    /// Of which nothing is known but its title, and the page that it starts from.
    pub fn of_step(run: &Run, step: Option<u32>, title: String, repeated: bool) -> Self {
        let site = run.screen.session().and_then(|session| host_of(&session.address()?));
        Self { step, title, site, repeated, act: Act::default(), is_held: false }
    }
}

pub fn host_of(address: &str) -> Option<String> {
    Some(url::Url::parse(address).ok()?.host_str()?.to_owned())
}

impl RequestGate {
    /// Asks about a whole step, in its turn. `depth` is that of the step that a yes covers.
    pub(in crate::bridge) async fn allow_step(
        &self,
        run: &Arc<Run>,
        deed: Deed,
        depth: Option<usize>,
    ) -> Result<(), Halt> {
        let _turn = self.turn.lock().await;
        self.allow(run, deed).await?;
        depth.inspect(|depth| self.state().ledger.allow_step(*depth));
        Ok(())
    }

    /// For a `step.once` that comes to something other than a press.
    pub(in crate::bridge) async fn allow_deferred(&self, run: &Arc<Run>, step: Option<u32>) -> Result<(), Halt> {
        let _turn = self.turn.lock().await;
        let Some(deferred) = self.state().ledger.deferred.clone() else { return Ok(()) };
        self.allow(run, Deed::of_step(run, step, deferred.title, false)).await?;
        self.state().ledger.settle_deferred();
        Ok(())
    }

    /// Whether the current step could get a yes, or a practice run could show it.
    pub(in crate::bridge) fn has_prospect(&self, run: &Run) -> bool {
        !matches!(self.role, Role::Agent(Consent::Unattended) | Role::Play(Consent::Unattended))
            || run.is_practice.load(Ordering::Relaxed)
            || self.skill_step(run).is_some_and(|step| !standing::of_step(run.services.home(), &step).is_empty())
    }

    pub(super) async fn allow(&self, run: &Arc<Run>, deed: Deed) -> Result<(), Halt> {
        let Deed { step, title, site, repeated, mut act, is_held } = deed;
        let (Role::Agent(mut consent) | Role::Play(mut consent)) = self.role else {
            return Err(Halt::WouldChange { step });
        };
        act.step = self.skill_step(run).filter(|_| !repeated);
        if act.step.iter().flat_map(|step| standing::of_step(run.services.home(), step)).any(|it| it.site == site) {
            consent = Consent::Given;
        }
        // "Always" would store the step's title and the site.
        act.step.take_if(|_| run.is_private());
        let about = if is_held { About::Request(act) } else { About::Action(act) };
        let asked = Asked { title: title.clone(), site, repeated, about };
        let is_practice = run.is_practice.load(Ordering::Relaxed);
        let _still = (is_practice || !asked.is_given(consent)).then(|| run.steering.await_answer());
        if let Some(session) = run.screen.session().filter(|_| _still.is_some() && !is_held) {
            Pictures::new(run).shoot(Subject::Run, &session).await;
        }

        let halt = |code, message| Err(Failure { step, ..Failure::new(code, message) }.into());
        let named = format!("“{}”", title.replace('“', "‘").replace('”', "’"));
        if is_practice {
            run.record(Entry::Withheld, Payload::from(asked))?;
            let message = format!("This was only practice, so the chore is not done. It stopped before {named}.");
            return halt(Code::Practice, message);
        }
        let again = if repeated { " again" } else { "" };
        match asked.put(run, consent).await? {
            Decision::Yes => Ok(()),
            Decision::No => halt(Code::Declined, format!("You said no to {named}, so it was not done{again}.")),
            Decision::NoOneThere => halt(Code::NeedsConsent, unattended(&named, repeated)),
        }
    }

    fn skill_step(&self, run: &Run) -> Option<SkillStep> {
        let (digest, title) = self.state().code.clone().filter(|_| matches!(self.role, Role::Play(_)))?;
        let (script, skill) = self.skill.get_or_init(|| standing::skill_of(&run.services, &run.id)).clone()?;
        Some(SkillStep { script, skill, title, digest })
    }
}

fn unattended(named: &str, repeated: bool) -> String {
    if repeated {
        format!(
            "{named} was already done once in this task, or at least started, so it was not done again. Check on the \
             site whether it went through. To do it again, {}.",
            advice("rerun it yourself, and Errand will ask you", "rerun in the window or in a terminal, without --yes")
        )
    } else {
        let advice = crate::consent::how_to_allow();
        format!("{named} may not be possible to undo, and no one was there to allow it, so it was not done. {advice}")
    }
}
