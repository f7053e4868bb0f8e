//! What a run has done otherwise than its script says, kept for the rest of the run and for the new version.

use super::attempt::Attempt;
use crate::bridge::Restriction;
use errand_browser::{Purpose, Swap, Way};
use errand_protocol::browser::{Aim, BrowserCall, ElementOp, Limit, MouseButton, Press, Subject};
use errand_protocol::{Failure, Mend};
use errand_script::source::edit::{Link, fill_holes};
use errand_script::source::quote;
use std::collections::BTreeMap;
use std::time::Duration;

const ACTION_LIMIT: Limit = Limit { timeout: 10_000, ticket: None };
/// For a request that an action sets off to reach the gate.
pub const AFTERMATH: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Remedies {
    pub mends: Vec<Mend>,
    pub swaps: Vec<Swapped>,
    pub extras: Vec<Extra>,
    /// The statements that the model gave a step, by that step's first line.
    pub rewrites: BTreeMap<u32, String>,
    /// How many mends, swaps and extras there were after each call that added a swap or an extra.
    stages: Vec<(usize, usize, usize)>,
}

#[derive(Clone)]
pub struct Swapped {
    pub link: Link,
    pub line: Option<u32>,
    pub swap: Swap,
    pub is_in_frame: bool,
}

/// An action that the script lacks.
#[derive(Clone, PartialEq)]
pub struct Extra {
    /// For a step of its own.
    pub title: String,
    /// Of the call that it clears the way for.
    pub line: Option<u32>,
    /// The tab, as the script writes it.
    pub page: String,
    pub selector: String,
    pub locator: String,
    pub op: ElementOp,
    /// Such as `click()`.
    pub method: String,
    /// Whether it closes something that may come at any time, or not at all.
    pub is_dismissal: bool,
    pub by_model: bool,
}

impl Swapped {
    /// The finder that it replaces, unless it holds only for this call's values.
    pub fn finder(&self) -> Option<usize> {
        self.link.finder.filter(|_| fill_holes(&self.swap.selector, &self.link.holes).is_some())
    }
}

impl Remedies {
    /// For a call that has gone through.
    pub fn end_stage(&mut self) {
        let (_, swaps, extras) = self.stages.last().copied().unwrap_or_default();
        if (swaps, extras) != (self.swaps.len(), self.extras.len()) {
            self.stages.push((self.mends.len(), self.swaps.len(), self.extras.len()));
        }
    }

    /// As they were after each of those calls. A step that was rewritten is played again, so no stage has rewrites.
    pub fn stages(&self) -> impl Iterator<Item = Self> {
        self.stages.iter().map(|&(mends, swaps, extras)| Self {
            mends: self.mends[..mends].to_vec(),
            swaps: self.swaps[..swaps].to_vec(),
            extras: self.extras[..extras].to_vec(),
            ..Self::default()
        })
    }

    pub fn swap_for(&self, link: &Link, line: Option<u32>) -> Option<&Swap> {
        let is_for = |known: &&Swapped| match known.finder() {
            Some(finder) => link.finder == Some(finder),
            None => (&known.link, known.line) == (link, line),
        };
        self.swaps.iter().rfind(is_for).map(|known| &known.swap)
    }
}

pub fn click() -> ElementOp {
    let press = Press { button: MouseButton::Left, count: 1, delay: 0.0 };
    ElementOp::Click { aim: Aim::default(), press, wait_after: true }
}

impl Extra {
    /// The code that does it again.
    pub fn statement(&self) -> String {
        let Self { page, locator, method, .. } = self;
        if self.is_dismissal {
            format!("await {page}.addLocatorHandler({page}.{locator}, (control) => control.click());")
        } else {
            format!("await {page}.{locator}.{method};")
        }
    }
}

impl Attempt {
    pub(super) fn extra(&self, title: String, (selector, locator): (String, String), op: ElementOp) -> Extra {
        let finder = self.locator.finders(&self.mender).into_iter().flatten().next();
        let method = match &op {
            ElementOp::Hover { .. } => "hover()".into(),
            ElementOp::SetChecked { checked, .. } => format!("setChecked({checked})"),
            ElementOp::Fill { value, .. } => format!("fill({})", quote(value)),
            ElementOp::Select { options, .. } => {
                let label = options.first().and_then(|option| option.value_or_label.as_deref());
                format!("selectOption({})", quote(label.unwrap_or_default()))
            }
            _ => "click()".into(),
        };
        let page = finder.map_or("page", |finder| &finder.page).into();
        Extra { title, line: self.line, page, selector, locator, op, method, is_dismissal: false, by_model: false }
    }

    pub(super) fn extra_for(&self, way: &Way) -> Extra {
        let is_dismissal = way.purpose == Purpose::Dismiss;
        let title = if is_dismissal {
            format!("Close “{}” whenever it shows", way.of)
        } else {
            format!("Open “{}”", way.name)
        };
        Extra { is_dismissal, ..self.extra(title, (way.selector.clone(), way.code.clone()), click()) }
    }

    /// It can change nothing on the site. The inner error says why it did not work.
    pub(super) async fn do_extra(&self, extra: &Extra) -> Result<(), String> {
        self.mender.run.steering.before_action(false).await;
        let subject = self.elsewhere(extra.selector.clone(), extra.locator.clone());
        let restricted = self.mender.gate.restrict(Restriction::NoChanges);
        let call = BrowserCall::Element { subject, op: Box::new(extra.op.clone()), limit: ACTION_LIMIT };
        let done = self.session.perform(call).await;
        tokio::time::sleep(AFTERMATH).await;
        // A banner may report that it was closed, and goes all the same.
        if restricted.was_met() && extra.by_model {
            return Err("That would change something on the site, so it was not sent.".into());
        }
        done.map(drop).map_err(|thrown| thrown.plain.unwrap_or(thrown.message))
    }

    /// Another element of the frame that the call starts in.
    pub(super) fn elsewhere(&self, selector: String, code: String) -> Subject {
        let frame = self.locator.written().frame;
        Subject { frame, handle: None, selector: Some(selector), strict: true, code, name: None, role: None }
    }

    pub(super) fn tell(&self, text: String, by_model: bool) -> Result<(), Failure> {
        self.mender.tell(Mend { step: self.step, by_model, text })
    }
}
