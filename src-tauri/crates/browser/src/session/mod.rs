//! One run's use of a browser: its contexts, their pages, and the calls made on them.

mod containers;
mod job;
mod lifetime;
mod observe;
mod perform;
mod saved_sign_in;
mod settle;
mod sign_in;
pub mod state;
mod tenancy;

pub use job::{Job, Progress};
pub use lifetime::Heir;
pub use observe::{Observation, Tab};
pub use perform::json;
pub use saved_sign_in::{FIRST_CONTEXT, host_of, host_of_cookie};
pub use sign_in::SignIn;

use crate::cdp::{Channel, Listener};
use crate::fault::{Fault, Result};
use crate::launch::Chromium;
use crate::{Clock, Frame, Gate, lock};
use errand_protocol::Thrown;
use errand_protocol::browser::{Area, BrowserCall, BrowserEvent, PageKey};
use futures_util::future::BoxFuture;
use state::State;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};
use tokio::sync::{Notify, OnceCell, watch};

#[derive(Clone, Debug)]
pub struct Done {
    pub value: serde_json::Value,
    pub target: Option<Target>,
}

/// The element that a call was about.
#[derive(Clone, Debug)]
pub struct Target {
    /// What a person would call it. Something without a name is "the checkbox" or the like.
    pub name: String,
    pub area: Option<Area>,
    /// Code that finds it again, starting from the page. With `ref_id`, it finds the ref's element.
    pub locator: Option<String>,
    /// The ref that the call's selector starts with.
    pub ref_id: Option<String>,
    /// Every ref that the call mentions and that was in the page, with code that finds its element again.
    pub refs: Vec<(String, String)>,
    pub password: bool,
    /// The page just before the action, if there is a picture of which `area` is true.
    pub frame: Option<Frame>,
}

/// What a session learns when it is leased, which may be long after it was made ready.
pub struct Tenant {
    pub files: PathBuf,
    pub gate: Arc<dyn Gate>,
    pub durable_locators: bool,
    pub heir: Heir,
}

/// The inside of a session. Each module adds its part of the work to it.
pub struct Driver {
    pub browser: Channel,
    pub tenant: tenancy::Tenancy,
    pub pictures: watch::Sender<Option<Frame>>,
    /// The hidden page that serves `Intl`.
    pub private_page: OnceCell<PageKey>,
    /// What a script's timeouts are measured by.
    pub clock: Clock,
    state: Mutex<State>,
    changed: Notify,
    chromium: Mutex<Option<Arc<Chromium>>>,
}

impl Driver {
    /// For reading, and for changes that nothing waits on.
    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn change<T>(&self, edit: impl FnOnce(&mut State) -> T) -> T {
        let result = edit(&mut self.state());
        self.changed.notify_waiters();
        result
    }

    /// Waits until `look` finds something, or fails, or the browser is gone.
    pub async fn until<T>(&self, mut look: impl FnMut(&mut State) -> Result<Option<T>>) -> Result<T> {
        loop {
            let changed = self.changed.notified();
            {
                let mut state = self.state();
                if state.disconnected {
                    return Err(Fault::Disconnected);
                }
                if let Some(found) = look(&mut state)? {
                    return Ok(found);
                }
            }
            changed.await;
        }
    }

    pub async fn when(&self, mut holds: impl FnMut(&State) -> bool) -> Result<()> {
        self.until(|state| Ok(holds(state).then_some(()))).await
    }

    pub fn tenant(&self) -> Result<Arc<Tenant>> {
        self.tenant.get().ok_or(Fault::Closed)
    }
}

impl Listener for Driver {
    fn event(&self, session: &str, method: &str, params: &str) {
        if let Err(error) = self.change(|state| state.take_event(session, method, params)) {
            tracing::debug!(method, kind = ?error.classify(), "an event was not understood");
        }
    }

    fn disconnected(&self) {
        self.change(|state| {
            state.disconnected = true;
            state.emit(BrowserEvent::Disconnected);
        });
    }
}

#[derive(Clone)]
pub struct Session(Arc<Driver>);

impl Session {
    pub(crate) fn driver(&self) -> &Arc<Driver> {
        &self.0
    }

    /// It asks, since a browser that has been killed keeps its pipes open for a moment.
    pub(crate) async fn is_alive(&self) -> bool {
        let asking = self.0.browser.run(crate::cdp::browser::GetVersionParams {});
        let answers = crate::deadline::within(30_000, asking).await.is_some_and(|answer| answer.is_ok());
        let state = self.0.state();
        answers && !state.disconnected && state.pages.values().any(|page| !page.crashed)
    }

    pub(crate) fn move_in(&self, tenant: Tenant) {
        self.0.state().traces = matches!(tenant.heir, Heir::Series(_)).then(Default::default);
        self.0.tenant.set(tenant);
    }

    /// Many calls may run at once. Dropping the future cancels the call, which sends no input afterwards. Events that
    /// precede the reply are in the session's stream before the future resolves.
    pub fn perform(&self, call: BrowserCall) -> BoxFuture<'static, std::result::Result<Done, Thrown>> {
        let driver = self.0.clone();
        Box::pin(async move { driver.perform(call).await })
    }

    /// Stops every timeout, and holds back actions that are still waiting for their element.
    pub fn freeze(&self, frozen: bool) {
        self.0.clock.freeze(frozen);
    }

    /// What the agent is shown. It takes a few seconds at most, even if the page hangs.
    pub async fn observe(&self) -> std::result::Result<Observation, Thrown> {
        self.0.observe().await.map_err(|fault| self.0.state().thrown(fault))
    }

    /// Pictures of the current tab, which is the one last acted on or opened.
    pub fn frames(&self) -> watch::Receiver<Option<Frame>> {
        self.0.pictures.subscribe()
    }

    /// While it is watched, every frame is sent. Otherwise only those that `picture` asks for are.
    pub fn set_watched(&self, watched: bool) {
        self.0.change(|state| state.set_watched(watched));
    }

    /// A frame that shows the page as it stands now. It is asked for at once, whenever the future is awaited.
    pub fn picture(&self) -> BoxFuture<'static, Option<Frame>> {
        self.0.picture()
    }

    pub async fn screenshot(&self) -> Option<Frame> {
        self.0.still().await
    }

    /// Waits for downloads and sending that the last action set off. A download that failed unnoticed is an error.
    pub async fn settle(&self) -> std::result::Result<(), Thrown> {
        self.0.settle().await.map_err(|fault| self.0.state().thrown(fault))
    }
}
