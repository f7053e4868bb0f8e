//! The person beside a run: what it asks of them, and what they tell it unasked.

use crate::lock;
use crate::run::Run;
use errand_browser::SignIn;
use errand_protocol::{Code, Consent, Entry, Failure, InquiryKind, Payload, Seq, Settings, Tone, UserReply, advice};
use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use tokio::sync::oneshot;

#[derive(Default)]
pub struct Person {
    /// They are asked one thing at a time.
    turn: tokio::sync::Mutex<()>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    waiting: Option<(Seq, oneshot::Sender<UserReply>)>,
    last_answered: Option<Instant>,
    inbox: Vec<String>,
    is_inbox_closed: bool,
    given: Given,
}

/// What they gave a run, by its question or reason, so that its rehearsal need not ask again.
#[derive(Clone, Default)]
pub struct Given {
    pub answers: HashMap<String, String>,
    pub sign_ins: HashMap<String, SignIn>,
}

pub fn is_there(consent: Consent, settings: &Settings) -> bool {
    consent == Consent::Ask || settings.wait_for_answers
}

/// How a run ends when no one is there.
pub fn is_needed(kind: InquiryKind, text: &str) -> Failure {
    let need = if kind == InquiryKind::HandOver { "needs you to work the browser" } else { "has a question" };
    let next = advice("Play it yourself, and Errand will wait for you.", "Run it in the window or a terminal.");
    let message = format!("This run {need}, and no one was there: “{text}” {next}");
    Failure::new(Code::NeedsUser, message)
}

impl Person {
    /// Whether the run waits for an answer, or did at some time in the last `span`.
    pub fn was_asked_within(&self, span: Duration) -> bool {
        let state = lock(&self.state);
        state.waiting.is_some() || state.last_answered.is_some_and(|at| at.elapsed() < span)
    }

    /// An answer to something that no longer waits is dropped.
    pub fn reply(&self, inquiry: Seq, reply: UserReply) {
        let waiting = lock(&self.state).waiting.take_if(|(id, _)| *id == inquiry);
        waiting.into_iter().for_each(|(_, asker)| drop(asker.send(reply.clone())));
    }

    pub fn has_messages(&self) -> bool {
        !lock(&self.state).inbox.is_empty()
    }

    pub fn take_messages(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.state).inbox)
    }

    /// Fails if a message is still unread, so that none is lost to a run that is ending.
    pub fn close_inbox(&self) -> bool {
        let mut state = lock(&self.state);
        state.is_inbox_closed = state.inbox.is_empty();
        state.is_inbox_closed
    }

    pub fn given<T>(&self, with: impl FnOnce(&mut Given) -> T) -> T {
        with(&mut lock(&self.state).given)
    }

    pub fn stand_in_for(&self, other: &Self) {
        let given = other.given(|given| given.clone());
        self.given(|own| *own = given);
    }
}

/// Takes an inquiry off the screen, whether it was answered or its asker has gone.
struct Open<'a>(&'a Run, Seq);

impl Drop for Open<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.0.person.state);
        (state.waiting, state.last_answered) = (None, Some(Instant::now()));
        // If the record cannot be written, the run's next call finds that out and ends it.
        let _ = self.0.record(Entry::InquiryEnded { inquiry: self.1 }, None);
    }
}

impl Run {
    /// Waits for the person. The answer comes through [`Run::signal`].
    pub async fn inquire(&self, kind: InquiryKind, text: &str) -> Result<UserReply, Failure> {
        let _turn = self.person.turn.lock().await;
        let (asker, reply) = oneshot::channel();
        let open = {
            // Held across the write, so that no answer can come before there is a place for it.
            let mut state = lock(&self.person.state);
            let id = self.record(Entry::Inquired { kind }, Payload::Text { text: crate::text::cut(text, 2000) })?;
            state.waiting = Some((id, asker));
            Open(self, id)
        };
        let reply = reply.await.unwrap_or(UserReply::Declined);
        drop(open);
        if let (InquiryKind::Question, UserReply::Text { text: answer }) = (kind, &reply) {
            self.note(Tone::Plain, text)?;
            self.note(Tone::User, answer)?;
        }
        Ok(reply)
    }

    /// Passes a message to the agent. Says whether it came in time.
    pub fn tell(&self, text: String) -> bool {
        let mut state = lock(&self.person.state);
        let is_taken = !state.is_inbox_closed && self.note(Tone::User, &text).is_ok();
        state.inbox.extend(is_taken.then_some(text));
        is_taken
    }
}
