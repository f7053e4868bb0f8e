//! Calls that have begun and not ended.

use super::Halt;
use errand_browser::{Done, describe};
use errand_protocol::browser::{BrowserCall, DownloadOp, ElementOp};
use errand_protocol::{CallId, Effect, Thrown};
use futures_util::future::{AbortHandle, Abortable, BoxFuture, abortable};
use futures_util::stream::{FuturesUnordered, StreamExt};
use std::collections::BTreeMap;

pub type Answer = Result<Result<Done, Thrown>, Halt>;

#[derive(Default)]
pub struct Pending {
    /// First polled in the order in which they were added, which is the order in which the script made them.
    work: FuturesUnordered<Abortable<BoxFuture<'static, (CallId, Answer)>>>,
    calls: BTreeMap<CallId, (AbortHandle, Option<BrowserCall>)>,
}

pub struct Settled {
    pub id: CallId,
    pub call: Option<BrowserCall>,
    pub answer: Answer,
}

impl Pending {
    pub fn add(&mut self, id: CallId, call: Option<BrowserCall>, work: impl Future<Output = Answer> + Send + 'static) {
        let (work, abort) = abortable(Box::pin(async move { (id, work.await) }) as BoxFuture<'static, _>);
        self.work.push(work);
        self.calls.insert(id, (abort, call));
    }

    pub async fn next(&mut self) -> Option<Settled> {
        loop {
            if let Ok((id, answer)) = self.work.next().await? {
                return Some(Settled { id, call: self.calls.remove(&id).and_then(|(_, call)| call), answer });
            }
        }
    }

    pub fn cancel(&mut self, id: CallId) {
        if let Some((abort, _)) = self.calls.remove(&id) {
            abort.abort();
        }
    }

    pub fn cancel_after(&mut self, last_kept: CallId) {
        self.calls.split_off(&CallId(last_kept.0 + 1)).values().for_each(|(abort, _)| abort.abort());
    }

    /// Whether any of them acts on the page.
    pub fn has_actions(&self) -> bool {
        self.browser_calls().any(|(_, call)| effect(call) == Some(Effect::Acts))
    }

    /// Those that a job cannot succeed without, and these `waits`, with what each is doing.
    pub fn owed(&self, waits: &[CallId]) -> Vec<(CallId, String)> {
        let doing = |call| describe(call, None).map_or_else(|| "Finding an element".into(), |it| it.doing.to_string());
        let owed = self.browser_calls().filter(|(id, call)| is_owed(call) || waits.contains(id));
        owed.map(|(id, call)| (id, doing(call))).collect()
    }

    /// Those that may be for what never comes. Downloads have a wait of their own at a job's end.
    pub fn waits(&self) -> Vec<CallId> {
        let is_wait =
            |call: &BrowserCall| effect(call) == Some(Effect::Waits) && !matches!(call, BrowserCall::Download { .. });
        self.browser_calls().filter(|&(_, call)| is_wait(call) && !is_owed(call)).map(|(id, _)| id).collect()
    }

    fn browser_calls(&self) -> impl Iterator<Item = (CallId, &BrowserCall)> {
        self.calls.iter().filter_map(|(id, (_, call))| Some((*id, call.as_ref()?)))
    }
}

fn effect(call: &BrowserCall) -> Option<Effect> {
    describe(call, None).map(|deed| deed.effect)
}

fn is_owed(call: &BrowserCall) -> bool {
    match call {
        BrowserCall::Element { op, .. } if matches!(**op, ElementOp::Expect { .. } | ElementOp::Query { .. }) => true,
        BrowserCall::Download { op: DownloadOp::SaveAs { .. }, .. } => true,
        _ => matches!(effect(call), Some(Effect::Acts | Effect::Reads | Effect::Evaluates)),
    }
}
