//! What is common to all calls: their limit, and the end of the page that they are about.

use super::state::State;
use super::{Done, Driver, Job, Progress};
use crate::deadline::within;
use crate::fault::{Fault, Result};
use crate::words;
use errand_protocol::browser::*;
use errand_protocol::{Code, Effect, Thrown};
use serde::Serialize;
use serde_json::{Value, to_value};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::sync::oneshot;

/// The first look for an element always gets this long, so that a short timeout on a busy computer does not fail a
/// call for which the page was ready.
const FIRST_TRY_MS: u64 = 1000;

/// Frees a ticket however its call ends.
struct Punched<'a>(&'a Driver, Ticket);

impl Drop for Punched<'_> {
    fn drop(&mut self) {
        self.0.state().tickets.remove(&self.1);
    }
}

impl Driver {
    pub(super) async fn perform(&self, call: BrowserCall) -> std::result::Result<Done, Thrown> {
        self.perform_as(call, Job::default()).await
    }

    pub(crate) async fn perform_as(&self, call: BrowserCall, job: Job) -> std::result::Result<Done, Thrown> {
        let (began, limit, job) = (Instant::now(), limit_of(&call), Arc::new(job));
        let acts = matches!(words::effect(&call), Some(Effect::Acts | Effect::Evaluates));
        let closes = matches!(&call, BrowserCall::Page { op, .. } if matches!(**op, PageOp::Close { .. }));
        let page = self.change(|state| {
            state.expect_closing(&call);
            if matches!(call, BrowserCall::Element { .. }) {
                state.on_elements.retain(|job| job.strong_count() > 0);
                state.on_elements.push(Arc::downgrade(&job));
            }
            let page = state.page_concerned(&call).filter(|_| !closes);
            if acts && page.is_some_and(|page| state.is_announced(page)) {
                state.make_current(page);
            }
            page
        });
        let under_way = acts.then(|| crate::checkpoint::UnderWay::begin(self, &call, page, &job));
        let (interrupt, interrupted) = oneshot::channel();
        let _ticket = limit.ticket.map(|ticket| {
            self.state().tickets.insert(ticket, interrupt);
            Punched(self, ticket)
        });
        let out_of_time = async {
            match limit.timeout {
                0 => std::future::pending().await,
                timeout => self.clock.sleep(Duration::from_millis(timeout.into())).await,
            }
            if matches!(call, BrowserCall::Element { .. }) {
                let tried = self.when(|_| job.progress().holdup.is_some());
                within(FIRST_TRY_MS.saturating_sub(limit.timeout.into()), tried).await;
            }
        };

        let outcome = tokio::select! {
            biased;
            Ok(error) = interrupted => Some(error.map_or(Ok(Value::Null), |error| Err(interruption(error)))),
            outcome = Box::pin(self.dispatch(&call, &job)) => Some(outcome),
            Err(fault) = self.until(|state| state.fate(page).map(|()| None::<()>)) => Some(Err(fault)),
            () = out_of_time => None,
        };
        if let Some(under_way) = under_way {
            under_way.end();
            self.state().last_action = Some((began, Instant::now()));
        }
        let progress = std::mem::take(&mut *job.progress());
        let fault = match outcome {
            Some(Ok(value)) => return Ok(Done { value, target: progress.into_target() }),
            Some(Err(fault)) => self.state().fate(page).err().unwrap_or(fault),
            None => return Err(self.timed_out(&call, limit, progress).await),
        };
        match fault {
            Fault::Closed if progress.acted => Ok(Done { value: Value::Null, target: progress.into_target() }),
            fault => Err(self.state().thrown(fault)),
        }
    }

    async fn dispatch(&self, call: &BrowserCall, job: &Job) -> Result<Value> {
        let call = &*self.with_secrets(call).await?;
        if let Some(text) = crate::secrets::typed_text(call).filter(|text| self.holds_placeholder(text)) {
            return json(Box::pin(self.type_secret(call, text, job)).await);
        }
        match call {
            BrowserCall::Intl { expression } => json(self.intl(expression).await),
            BrowserCall::Element { subject, op, .. } => Box::pin(self.on_element(subject, op, job)).await,
            BrowserCall::Frame { frame, op, .. } => self.on_frame(*frame, op).await,
            BrowserCall::Page { page, op, .. } => self.on_page(*page, op).await,
            BrowserCall::Input { page, op } => json(self.on_input(*page, op, job).await),
            BrowserCall::Context { context, op } => self.on_context(*context, op).await,
            BrowserCall::NewContext { options } => {
                self.admit_proxy(options.proxy.as_ref()).await?;
                self.state().count_tabs();
                let look = self.state().look.clone().with(options);
                let look = self.certify(look, options.certificates.as_deref().unwrap_or_default()).await?;
                json(self.new_context(look, false).await)
            }
            BrowserCall::Evaluate { realm, script } => json(self.evaluate(*realm, script).await),
            BrowserCall::Properties { handle } => json(self.properties(*handle).await),
            BrowserCall::Dispose { handle } => {
                self.state().dispose(*handle);
                Ok(Value::Null)
            }
            BrowserCall::AnswerDialog { dialog, accept, text } => {
                let answering = self.change(|state| state.answer_dialog(*dialog, *accept, text.clone()))?;
                // The answer may have closed the page.
                drop(answering.await);
                Ok(Value::Null)
            }
            BrowserCall::Download { download, op } => self.on_download(*download, op).await,
            BrowserCall::Request { request, op } => self.on_request(*request, *op).await,
            BrowserCall::Route { route, op } => json(self.on_route(*route, op).await),
            BrowserCall::Fetch { context, request, .. } => json(self.fetch(*context, request).await),
            BrowserCall::Wait { .. } => std::future::pending().await,
            BrowserCall::Interrupt { ticket, error } => {
                let waiting = self.state().tickets.remove(ticket);
                drop(waiting.map(|call| call.send(error.clone())));
                Ok(Value::Null)
            }
        }
    }

    async fn timed_out(&self, call: &BrowserCall, limit: Limit, progress: Progress) -> Thrown {
        let waited = words::duration(limit.timeout);
        let slow_site = |url: &str| {
            let site = words::address(url);
            format!(
                "{site} did not finish loading within {waited}. Check the address and your connection, then try again."
            )
        };
        let (code, more, plain) = match call {
            BrowserCall::Element { subject, op, .. } => return self.explain(subject, op, limit, progress).await,
            BrowserCall::Frame { op: FrameOp::Goto { url, until, .. }, .. } => {
                let (shown, until) = (words::without_credentials(url), format!("{until:?}").to_lowercase());
                let log = format!(".\nCall log:\n  - navigating to \"{shown}\", waiting until \"{until}\"\n");
                (Code::SiteUnreachable, log, slow_site(url))
            }
            BrowserCall::Fetch { request, .. } => (Code::SiteUnreachable, ".".into(), slow_site(&request.url)),
            BrowserCall::Wait { event, .. } => {
                let what = words::awaited(event);
                let plain =
                    format!("Waited {waited} for {what}, but it did not come. Check the step that should cause it.");
                (Code::ActionFailed, format!(" while waiting for event \"{event}\""), plain)
            }
            BrowserCall::Frame { op: FrameOp::WaitForFunction { .. }, .. } => {
                let plain =
                    format!("What this step waits for did not happen within {waited}. Check it against the page.");
                (Code::ActionFailed, ".".into(), plain)
            }
            _ => {
                let plain = format!("The page was still busy after {waited}. Try again, or give the step more time.");
                (Code::ActionFailed, ".".into(), plain)
            }
        };
        let message = format!("Timeout {}ms exceeded{more}", limit.timeout);
        Thrown { name: "TimeoutError".into(), plain: Some(plain), ..Thrown::new(code, message) }
    }
}

impl State {
    pub fn page_concerned(&self, call: &BrowserCall) -> Option<PageKey> {
        let frame = match call {
            BrowserCall::Page { page, .. } | BrowserCall::Input { page, .. } => return Some(*page),
            BrowserCall::Element { subject, .. } => subject.frame,
            BrowserCall::Frame { frame, .. } | BrowserCall::Evaluate { realm: Realm::Frame(frame), .. } => *frame,
            BrowserCall::Evaluate { realm: Realm::Handle(handle), .. } => self.handles.get(handle)?.frame?,
            _ => return None,
        };
        self.frames.get(&frame).map(|frame| frame.page)
    }

    /// Fails if the page can take no more calls.
    pub fn fate(&self, page: Option<PageKey>) -> Result<()> {
        match page.map(|page| self.pages.get(&page)) {
            _ if self.disconnected => Err(Fault::Disconnected),
            Some(None) => Err(Fault::Closed),
            Some(Some(page)) if page.crashed => Err(Fault::Crashed),
            _ => Ok(()),
        }
    }
}

fn limit_of(call: &BrowserCall) -> Limit {
    match call {
        BrowserCall::Element { limit, .. }
        | BrowserCall::Frame { limit, .. }
        | BrowserCall::Page { limit, .. }
        | BrowserCall::Fetch { limit, .. }
        | BrowserCall::Wait { limit, .. } => *limit,
        _ => Limit::default(),
    }
}

fn interruption(PageError { name, message, .. }: PageError) -> Fault {
    Fault::Thrown(Box::new(Thrown { name, ..Thrown::new(Code::ActionFailed, message) }))
}

/// A call's value, as the script gets it.
pub fn json(result: Result<impl Serialize>) -> Result<Value> {
    Ok(to_value(result?)?)
}
