//! A run's lease on a browser, which starts beside the sandbox.

use super::Role;
use crate::run::Run;
use crate::services::find_browser;
use errand_browser::{Gate, Lease, Leased, RemoteLease, Session};
use errand_protocol::browser::BrowserEvent;
use errand_protocol::{Code, Failure, Settings, advice};
use futures_util::future::BoxFuture;
use std::sync::Arc;
use tokio::task::JoinHandle;

pub struct Browser {
    /// Until it is started.
    request: Option<BoxFuture<'static, Result<Leased, Failure>>>,
    starting: Option<JoinHandle<Result<Leased, Failure>>>,
    outcome: Result<Leased, Failure>,
    listening: bool,
}

impl Browser {
    pub fn new(run: &Arc<Run>, settings: &Settings, role: Role, gate: Arc<dyn Gate>) -> Self {
        let (remotes, its_run) = (crate::remote::place(run, settings), Arc::clone(run));
        let (pool, settings, files) =
            (run.services.pool.clone(), settings.clone(), run.services.home().files_of(&run.id));
        let secrets = Arc::clone(&run.secrets);
        let request = async move {
            let (endpoints, durable_locators) = (remotes?, matches!(role, Role::Agent(_)));
            if !endpoints.is_empty() {
                let lease = RemoteLease { endpoints, emulation: settings.emulation, files, gate, durable_locators };
                return crate::remote::lease(&its_run, lease).await.inspect(|it| it.session.use_keyring(secrets));
            }
            let executable = find_browser(&settings)?;
            pool.lease(Lease {
                executable,
                emulation: settings.emulation,
                visible: settings.visible,
                files,
                gate,
                durable_locators,
                series: its_run.batch.get().map(crate::batches::Membership::browsers),
            })
            .await
            .inspect(|leased| leased.session.use_keyring(secrets))
        };
        let check = advice("Open Check-up in Settings", "Run `errand doctor`");
        let lost = Failure::new(Code::NoBrowser, format!("The browser did not start. {check} to see why."));
        Self { request: Some(Box::pin(request)), starting: None, outcome: Err(lost), listening: false }
    }

    pub fn start(&mut self) {
        if let Some(request) = self.request.take() {
            self.starting = Some(tokio::spawn(request));
        }
    }

    pub async fn ready(&mut self) -> Result<&Leased, Failure> {
        self.start();
        if let Some(starting) = &mut self.starting {
            if let Ok(outcome) = starting.await {
                self.outcome = outcome;
            }
            self.starting = None;
        }
        self.outcome.as_ref().map_err(Clone::clone)
    }

    pub fn session(&self) -> Option<&Session> {
        self.outcome.as_ref().ok().map(|leased| &leased.session)
    }

    /// Takes a browser that another run was using, in place of starting one.
    pub fn adopt(&mut self, leased: Leased) {
        (self.request, self.outcome) = (None, Ok(leased));
    }

    pub fn release(&mut self) -> Option<Leased> {
        std::mem::replace(&mut self.outcome, Err(Failure::new(Code::Stopped, "The run has ended."))).ok()
    }

    pub fn hear(&mut self, events: tokio::sync::mpsc::UnboundedReceiver<BrowserEvent>) {
        if let Ok(leased) = &mut self.outcome {
            leased.events = events;
        }
    }

    /// Events wait until the sandbox knows the page that they are about.
    pub fn listen(&mut self) {
        self.listening = true;
    }

    pub async fn next_event(&mut self) -> Option<BrowserEvent> {
        self.outcome.as_mut().ok().filter(|_| self.listening)?.events.recv().await
    }

    pub fn waiting_event(&mut self) -> Option<BrowserEvent> {
        self.outcome.as_mut().ok().filter(|_| self.listening)?.events.try_recv().ok()
    }

    pub async fn close(mut self) {
        if let Some(starting) = self.starting.take() {
            starting.abort();
            if let Ok(outcome) = starting.await {
                self.outcome = outcome;
            }
        }
        if let Some(session) = self.session() {
            session.close().await;
        }
    }
}
