//! One call on an element, in a skill's run: made, watched, and made again if a way is found.

use super::locator::Locator;
use super::mender::Mender;
use super::remedies::{AFTERMATH, Extra, Swapped};
use super::watch::Next;
use super::words;
use crate::bridge::Restriction;
use crate::consent::commits;
use errand_browser::{Done, Finding, Hindrance, Seen, Session, Witness, describe};
use errand_protocol::browser::{BrowserCall, ElementOp, Limit};
use errand_protocol::{Code, Effect, Failure, Thrown, Tone};
use std::sync::Arc;
use std::time::Instant;

/// A banner may cover a menu that holds a renamed button.
const MOST_REMEDIES: usize = 4;
/// A short limit is for finding out whether something is there, and that is known by then.
const LEAST_RETRY_MS: u32 = 5000;

/// Where in its run a call is made.
pub struct Place {
    pub step: Option<u32>,
    pub line: Option<u32>,
    pub is_in_once: bool,
}

pub struct Attempt {
    pub(super) mender: Arc<Mender>,
    pub(super) session: Session,
    pub(super) locator: Locator,
    pub(super) op: ElementOp,
    pub(super) limit: Limit,
    pub(super) step: Option<u32>,
    pub(super) line: Option<u32>,
    /// It is in a `step.once`, or presses something that looks like ordering, sending or deleting.
    pub(super) is_irreversible: bool,
    /// The user has seen and allowed the very element that it is now aimed at.
    pub(super) is_confirmed: bool,
    pub(super) has_asked_model: bool,
    /// These count only once the call has gone through with them.
    pub(super) on_trial: Vec<(Vec<Swapped>, String, bool)>,
    pub(super) extras: Vec<Extra>,
}

impl Attempt {
    /// Nothing, for a call that is not about a locator, or that could not safely be made again.
    pub fn new(
        mender: &Arc<Mender>,
        session: &Session,
        call: &BrowserCall,
        Place { step, line, is_in_once }: Place,
    ) -> Option<Self> {
        let BrowserCall::Element { subject, op, limit } = call else { return None };
        if limit.ticket.is_some() || matches!(**op, ElementOp::DragTo { .. }) {
            return None;
        }
        let mut locator = Locator::new(mender, subject, line)?;
        let is_irreversible = is_in_once || presses(op) && locator.old_names(mender).iter().any(|name| commits(name));
        if !is_irreversible {
            locator.recall(mender, line);
        }
        Some(Self {
            mender: Arc::clone(mender),
            session: session.clone(),
            locator,
            op: (**op).clone(),
            limit: *limit,
            step,
            line,
            is_irreversible,
            is_confirmed: false,
            has_asked_model: false,
            on_trial: Vec::new(),
            extras: Vec::new(),
        })
    }

    pub async fn carry_out(mut self) -> Result<Done, Thrown> {
        for round in 0.. {
            let may_mend = self.mender.consent.is_some() && round < MOST_REMEDIES;
            let (outcome, seen, early) = self.make(may_mend).await?;
            let is_hindered =
                outcome.as_ref().is_err_and(|it| it.code == Code::ActionFailed) && seen.hindrance.is_some();
            let next = match early.filter(|_| seen.gave_way) {
                Some(next) => Some(next),
                None if !may_mend => None,
                None if is_hindered => match self.search(seen.hindrance).await.filter(|it| !it.is_loading()) {
                    Some(finding) if self.accepts(&finding) => Some(Next::Found(finding)),
                    _ => self.may_ask_model().then_some(Next::Model),
                },
                None if outcome.is_ok() && seen.found_nothing && self.is_silent() => {
                    self.search(Some(Hindrance::Missing)).await.filter(|it| self.accepts(it)).map(Next::Found)
                }
                None => None,
            };
            let goes_on = match next {
                Some(Next::Found(finding)) => self.follow(finding, seen.hindrance).await?,
                Some(Next::Model) => Box::pin(self.repair(seen.hindrance)).await?,
                None => false,
            };
            if goes_on && self.limit.timeout > 0 {
                self.limit.timeout = self.limit.timeout.max(LEAST_RETRY_MS);
            }
            if !goes_on && !seen.gave_way {
                if is_hindered && may_mend && self.is_irreversible && !self.is_optional() {
                    self.mender.state().given_up = self.step;
                    self.mender.run.note(Tone::Warning, words::NEVER_GUESSES)?;
                }
                return outcome;
            }
        }
        Err(Thrown::new(Code::Internal, "A step was tried without end."))
    }

    /// Makes the call once. It is asked to give way as soon as there is something better to do than wait.
    async fn make(&mut self, may_mend: bool) -> Result<(Result<Done, Thrown>, Seen, Option<Next>), Failure> {
        let mender = Arc::clone(&self.mender);
        let finders = self.locator.finders(&mender);
        let is_wanted = !mender.run.is_private()
            && !self.locator.is_swapped()
            && finders.iter().flatten().any(|finder| mender.state().met.wants(&finder.key));
        let witness = Witness::new(is_wanted.then(|| self.locator.page_links(&mender, false)).as_deref());
        let call =
            BrowserCall::Element { subject: self.locator.subject(), op: Box::new(self.op.clone()), limit: self.limit };
        let is_guess = self.locator.is_swapped() && !self.is_confirmed;
        let restricted = (is_guess && describe(&call, None).is_some_and(|deed| deed.effect == Effect::Acts))
            .then(|| mender.gate.restrict(Restriction::NothingIrreversible));

        let (began, mut work) = (Instant::now(), self.session.perform_before(&witness, call));
        let (mut outcome, early) = tokio::select! {
            biased;
            outcome = &mut work => (outcome, None),
            next = self.watch(&witness), if may_mend => {
                witness.give_way();
                (work.await, Some(next))
            }
        };
        let seen = witness.seen();
        for (finder, trace) in finders.into_iter().zip(seen.traces.iter().filter(|_| outcome.is_ok())) {
            finder
                .zip(trace.clone())
                .inspect(|(it, trace)| mender.state().met.add(&it.key, trace.clone(), began.elapsed()));
        }
        if restricted.is_some() && !self.on_trial.is_empty() {
            tokio::time::sleep(AFTERMATH).await;
        }
        if restricted.is_some_and(|restricted| restricted.was_met()) {
            mender.state().given_up = self.step;
            outcome = Err(Failure::new(Code::ActionFailed, words::HELD_BACK).into());
        } else if seen.went_through {
            for (swaps, text, by_model) in std::mem::take(&mut self.on_trial) {
                mender.state().remedies.swaps.extend(swaps);
                self.tell(text, by_model)?;
            }
            let remedies = &mut mender.state().remedies;
            self.extras.retain(|extra| !remedies.extras.contains(extra));
            remedies.extras.append(&mut self.extras);
            remedies.end_stage();
        }
        Ok((outcome, seen, early))
    }

    /// Says whether there is reason to make the call again.
    async fn follow(&mut self, finding: Finding, hindrance: Option<Hindrance>) -> Result<bool, Failure> {
        let Some(way) = &finding.way else {
            let text = words::found_again(&self.locator.old_names(&self.mender), &finding, hindrance);
            self.on_trial.push((self.locator.apply(finding.swaps, self.line), text, false));
            return Ok(true);
        };
        let extra = self.extra_for(way);
        if self.do_extra(&extra).await.is_err() {
            return Ok(false);
        }
        self.extras.push(extra);
        self.tell(words::cleared(way), false).map(|()| true)
    }

    pub(super) fn is_optional(&self) -> bool {
        self.line.is_some_and(|line| self.mender.finders.is_optional(line))
    }
}

pub(super) fn presses(op: &ElementOp) -> bool {
    matches!(op, ElementOp::Click { .. } | ElementOp::Tap { .. } | ElementOp::Press { .. } | ElementOp::Dispatch { .. })
}
