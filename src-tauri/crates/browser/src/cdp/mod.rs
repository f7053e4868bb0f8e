//! Chromium's DevTools protocol: chromiumoxide's typed commands, over a connection of our own.
//!
//! A command is written when it is made, not when it is awaited, so several can be under way in a known order. Events
//! and answers are taken in the order in which Chromium sent them.

mod text;
pub mod transport;

pub use chromiumoxide_cdp::cdp::browser_protocol::{
    browser, dom, emulation, fetch, input, inspector, io, log, network, page, security, storage, target,
};
pub use chromiumoxide_cdp::cdp::js_protocol::{heap_profiler, runtime};

use crate::lock;
use chromiumoxide_types::{Command, Method, MethodId};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

#[derive(Clone, Debug)]
pub enum CdpError {
    Disconnected,
    /// The target closed or crashed before it answered.
    Detached,
    Refused(String),
}

pub trait Listener: Send + Sync {
    /// `session` is empty for the browser's own events.
    fn event(&self, session: &str, method: &str, params: &str);
    fn disconnected(&self);
}

type Answered = Box<dyn FnOnce(Result<&str, CdpError>) + Send>;

#[derive(Default)]
struct Book {
    last_id: u64,
    pending: HashMap<u64, (Arc<str>, Answered)>,
    listener: Option<Weak<dyn Listener>>,
    closed: bool,
}

pub struct Connection {
    outbox: mpsc::UnboundedSender<String>,
    book: Mutex<Book>,
    hung_up: CancellationToken,
    has_closed: CancellationToken,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Incoming<'a> {
    id: Option<u64>,
    #[serde(default)]
    method: &'a str,
    #[serde(default)]
    session_id: &'a str,
    #[serde(borrow, alias = "result")]
    params: Option<&'a RawValue>,
    error: Option<Refusal>,
}

#[derive(Deserialize)]
struct Refusal {
    message: String,
}

impl Connection {
    fn new() -> (Arc<Self>, mpsc::UnboundedReceiver<String>) {
        let (outbox, outgoing) = mpsc::unbounded_channel();
        let (hung_up, has_closed) = Default::default();
        (Arc::new(Self { outbox, book: Mutex::default(), hung_up, has_closed }), outgoing)
    }

    // Only names and ids are logged, since anything else may hold a secret.
    fn receive(&self, message: &[u8]) {
        let message = text::repaired(message);
        let incoming: Incoming = match serde_json::from_str(&message) {
            Ok(incoming) => incoming,
            Err(error) => return tracing::warn!(kind = ?error.classify(), "the browser sent something unreadable"),
        };
        let body = incoming.params.map_or("{}", RawValue::get);
        if let Some(id) = incoming.id {
            tracing::trace!(id, "answer {}", incoming.error.as_ref().map_or("", |refusal| &refusal.message));
            let waiting = lock(&self.book).pending.remove(&id);
            if let Some((_, answered)) = waiting {
                answered(incoming.error.map_or(Ok(body), |refusal| Err(CdpError::Refused(refusal.message))));
            }
            return;
        }
        tracing::trace!("event {} {:.4}", incoming.method, incoming.session_id);
        if let Some(listener) = self.listener() {
            listener.event(incoming.session_id, incoming.method, body);
        }
        // Chromium never answers what was pending in such a session.
        let ended = match incoming.method {
            "Inspector.targetCrashed" => Some(incoming.session_id),
            "Target.detachedFromTarget" => serde_json::from_str::<Incoming>(body).ok().map(|gone| gone.session_id),
            _ => None,
        };
        if let Some(ended) = ended {
            self.fail(|session| session == ended, &CdpError::Detached);
        }
    }

    fn close(&self) {
        lock(&self.book).closed = true;
        if let Some(listener) = self.listener() {
            listener.disconnected();
        }
        self.fail(|_| true, &CdpError::Disconnected);
        self.has_closed.cancel();
    }

    fn listener(&self) -> Option<Arc<dyn Listener>> {
        lock(&self.book).listener.as_ref()?.upgrade()
    }

    fn fail(&self, which: impl Fn(&str) -> bool, error: &CdpError) {
        let failed: Vec<_> = lock(&self.book).pending.extract_if(|_, (session, _)| which(session)).collect();
        for (_, (_, answered)) in failed {
            answered(Err(error.clone()));
        }
    }
}

/// The way to one target, or to the browser itself.
#[derive(Clone)]
pub struct Channel {
    connection: Arc<Connection>,
    session: Arc<str>,
}

impl PartialEq for Channel {
    fn eq(&self, other: &Self) -> bool {
        self.session == other.session
    }
}

impl Channel {
    fn root(connection: Arc<Connection>) -> Self {
        Self { connection, session: "".into() }
    }

    pub fn to(&self, session: &str) -> Self {
        Self { connection: self.connection.clone(), session: session.into() }
    }

    /// The command that ends this channel, to be sent on the one that it was attached from.
    pub fn detachment(&self) -> target::DetachFromTargetParams {
        target::DetachFromTargetParams { session_id: Some(self.session.to_string().into()) }
    }

    pub fn listen(&self, listener: Weak<dyn Listener>) {
        lock(&self.connection.book).listener = Some(listener);
    }

    /// Ends a connection to a remote browser, which goes on running.
    pub fn hang_up(&self) {
        self.connection.hung_up.cancel();
    }

    pub fn is_closed(&self) -> bool {
        lock(&self.connection.book).closed
    }

    /// It does not keep the connection open.
    pub fn closing(&self) -> impl Future<Output = ()> + use<> {
        self.connection.has_closed.clone().cancelled_owned()
    }

    /// Answers are read into types that name only what is used, so that a newer Chromium cannot break them.
    pub fn ask<T: DeserializeOwned + Send + 'static>(&self, command: impl Command) -> Answer<T> {
        self.ask_and(command, || ())
    }

    /// `answered` runs as with `then`.
    pub fn ask_and<T: DeserializeOwned + Send + 'static>(
        &self,
        command: impl Command,
        answered: impl FnOnce() + Send + 'static,
    ) -> Answer<T> {
        let (sender, receiver) = oneshot::channel();
        self.then(command, move |answer| {
            answered();
            drop(sender.send(answer));
        });
        Answer(receiver)
    }

    pub fn run(&self, command: impl Command) -> Answer<IgnoredAny> {
        self.ask(command)
    }

    /// For a command whose failure changes nothing.
    pub fn tell(&self, command: impl Command) {
        self.write(&command.identifier(), serde_json::to_string(&command), None);
    }

    /// `answered` runs before any later event is taken, or never if the connection is already closed.
    pub fn then<T: DeserializeOwned + 'static>(
        &self,
        command: impl Command,
        answered: impl FnOnce(Result<T, CdpError>) + Send + 'static,
    ) {
        let read = |body: &str| serde_json::from_str(body).map_err(|error| CdpError::Refused(error.to_string()));
        let answered: Answered = Box::new(move |answer| answered(answer.and_then(read)));
        self.write(&command.identifier(), serde_json::to_string(&command), Some(answered));
    }

    fn write(&self, method: &str, params: serde_json::Result<String>, answered: Option<Answered>) {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Head<'a> {
            id: u64,
            method: &'a str,
            #[serde(skip_serializing_if = "str::is_empty")]
            session_id: &'a str,
        }
        let mut book = lock(&self.connection.book);
        book.last_id += 1;
        let id = book.last_id;
        let head = serde_json::to_string(&Head { id, method, session_id: &self.session });
        let (Ok(head), Ok(params), false) = (head, params, book.closed) else { return };
        tracing::trace!(id, "send {method} {:.4}", self.session);
        if let Some(answered) = answered {
            book.pending.insert(id, (self.session.clone(), answered));
        }
        drop(self.connection.outbox.send(format!("{},\"params\":{params}}}", head.trim_end_matches('}'))));
    }
}

pub struct Answer<T>(oneshot::Receiver<Result<T, CdpError>>);

impl<T> Future for Answer<T> {
    type Output = Result<T, CdpError>;

    fn poll(mut self: std::pin::Pin<&mut Self>, cx: &mut std::task::Context<'_>) -> std::task::Poll<Self::Output> {
        std::pin::Pin::new(&mut self.0).poll(cx).map(|answer| answer.unwrap_or(Err(CdpError::Disconnected)))
    }
}

/// A typed command with a field filled in by hand: one that is newer than chromiumoxide's types, or an empty list,
/// which they leave out even where Chromium requires it.
pub struct Amended(MethodId, serde_json::Value);

impl Amended {
    /// `path` names a field, within the fields before it.
    pub fn new(command: impl Command, path: &[&str], value: impl Serialize) -> Self {
        let mut params = serde_json::json!(command);
        *path.iter().fold(&mut params, |object, field| &mut object[field]) = serde_json::json!(value);
        Self(command.identifier(), params)
    }
}

impl Serialize for Amended {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.1.serialize(serializer)
    }
}

impl Method for Amended {
    fn identifier(&self) -> MethodId {
        self.0.clone()
    }
}

impl Command for Amended {
    type Response = IgnoredAny;
}
