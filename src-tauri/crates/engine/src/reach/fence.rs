//! Holds each request against the run's reach, before the gate judges what it would do.

use super::Reach;
use super::local::{is_local, is_private};
use super::lookups::Lookups;
use super::rules::Standing;
use crate::bridge::{Halt, Role};
use crate::lock;
use crate::question::{Asked, Decision};
use crate::run::Run;
use errand_browser::{Destination, Fence, Quota, SocketRule};
use errand_protocol::{About, Code, Consent, Failure, Settings, Tone, advice};
use errand_script::{Allowance, Sandbox};
use errand_store::Place;
use futures_util::future::BoxFuture;
use std::collections::HashSet;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, Weak};
use tokio::sync::mpsc::UnboundedSender;

/// A page may try hundreds of sites, or of ports.
const MOST_NOTES: usize = 5;

pub struct RunFence {
    run: Weak<Run>,
    reach: Arc<Reach>,
    /// A rehearsal has no one to ask.
    consent: Option<Consent>,
    halt: UnboundedSender<Halt>,
    quota: Quota,
    allowance: Allowance,
    lookups: Lookups,
    /// Held while the user is asked, so that the requests for one address make one question.
    asking: tokio::sync::Mutex<()>,
    noted: Mutex<HashSet<String>>,
    warned: Mutex<HashSet<String>>,
}

impl RunFence {
    pub fn new(
        run: &Arc<Run>,
        settings: &Settings,
        role: Role,
        halt: UnboundedSender<Halt>,
    ) -> Result<Arc<Self>, Failure> {
        let consent = if let Role::Agent(consent) | Role::Play(consent) = role { Some(consent) } else { None };
        run.reach.configure(settings, &run.services.home().settings(&[])?, consent == Some(Consent::Given))?;
        Ok(Arc::new(Self {
            run: Arc::downgrade(run),
            reach: Arc::clone(&run.reach),
            consent,
            halt,
            quota: Quota { tabs: settings.max_tabs, download_mb: settings.max_download_mb },
            allowance: Allowance { compute_seconds: settings.max_compute_seconds, output_mb: settings.max_output_mb },
            lookups: Lookups::default(),
            asking: Default::default(),
            noted: Mutex::default(),
            warned: Mutex::default(),
        }))
    }

    pub fn new_sandbox(&self, run: &Run) -> Result<Sandbox, Failure> {
        Sandbox::spawn_within(&run.services.program, self.allowance)
    }

    /// Waits until no request waits for the user.
    pub async fn at_rest(self: Arc<Self>) {
        drop(self.asking.lock().await);
    }

    /// The rows of a batch come to a site one after another.
    async fn decide_in_turn(&self, to: &Destination) -> Result<(), String> {
        self.decide(to).await?;
        if let Some(run) = self.run.upgrade().filter(|_| to.part_of.is_none())
            && let Some(batch) = run.batch.get()
        {
            batch.arrive(&run, &to.url).await;
        }
        Ok(())
    }

    async fn decide(&self, to: &Destination) -> Result<(), String> {
        let Some(place) = Place::of(&to.url) else {
            let is_file = to.url.starts_with("file:");
            return if is_file { Err("A page may not open this computer's files.".into()) } else { Ok(()) };
        };
        if let Some(decided) = self.by_rules(&place) {
            return decided;
        }
        let in_advance = self.reach.rules(|rules| rules.is_allowed_in_advance);
        let is_socket = to.url.starts_with("ws");
        if !self.lookups.is_local(&place, !to.is_proxied && !in_advance).await {
            self.reach.revise(|rules| is_socket && place.ip.is_some() && rules.public.insert(place));
            return Ok(());
        }
        if in_advance || self.is_practice_site(&place).await {
            return self.grant(&place);
        }
        // No rule could keep a socket from a name that is local only by its answer, so that one is open by now.
        let part_of = to.part_of.as_deref().filter(|_| !is_socket || is_local(&place) == Some(true));
        if let Some(page) = part_of.and_then(Place::of)
            && !self.lookups.is_local(&page, !to.is_proxied).await
        {
            // Banks look for remote-control programs in this way, which is nothing to ask the user about.
            return Err(self.noted(format!(
                "Errand kept {} from reaching {}, which is on this computer or its private network. If the task \
                 needs that address, name it in the task or allow it in Settings.",
                page.name(),
                place.name()
            )));
        }
        let _turn = self.asking.lock().await;
        match self.by_rules(&place) {
            Some(decided) => decided,
            None => self.ask(&place, part_of.is_none()).await,
        }
    }

    fn by_rules(&self, place: &Place) -> Option<Result<(), String>> {
        match self.reach.rules(|rules| rules.standing(place)) {
            Standing::Open => Some(Ok(())),
            Standing::Named => Some(self.grant(place)),
            Standing::Shut(why) => Some(Err(self.noted(why))),
            Standing::Unnamed => None,
        }
    }

    /// With `is_needed`, the run cannot do without it, and a no ends the run.
    async fn ask(&self, place: &Place, is_needed: bool) -> Result<(), String> {
        let address = place.name();
        let (Some(run), Some(consent)) = (self.run.upgrade(), self.consent) else {
            let why = format!("it would have gone to {address}, a local address that you had not allowed");
            return Err(self.end(Halt::CutShort { step: None, why }));
        };
        let about = About::LocalAddress { address: address.clone() };
        let (code, message) = match Asked::new(format!("Go to {address}"), None, about).put(&run, consent).await {
            Err(failure) => return Err(self.end(failure.into())),
            Ok(Decision::Yes) => return self.grant(place),
            Ok(Decision::No) => {
                self.reach.revise(|rules| rules.declined.insert(place.clone()));
                (Code::Declined, format!("You said no to {address}, so Errand did not go on to it."))
            }
            Ok(Decision::NoOneThere) => (
                Code::NeedsConsent,
                format!(
                    "{address} is on this computer or its private network. You had not named it, and no one was there \
                     to allow it, so the run was ended. If it should go there, add {}.",
                    advice(
                        "it in Settings, under Safety, to “Allowed on this computer or its network”",
                        &format!("--allow-local {address}")
                    )
                ),
            ),
        };
        Err(if is_needed || code != Code::Declined { self.end(Failure::new(code, message).into()) } else { message })
    }

    async fn is_practice_site(&self, place: &Place) -> bool {
        let Some(run) = self.run.upgrade() else { return false };
        run.services.practice_url().await.is_ok_and(|url| Place::of(&url).as_ref() == Some(place))
    }

    fn grant(&self, place: &Place) -> Result<(), String> {
        self.reach.grant(place).map_err(|failure| self.end(failure.into()))
    }

    fn end(&self, halt: Halt) -> String {
        let why = halt.failure().message;
        let _ = self.halt.send(halt);
        why
    }

    fn noted(&self, why: String) -> String {
        let mut noted = lock(&self.noted);
        if let Some(run) = self.run.upgrade().filter(|_| noted.len() < MOST_NOTES && noted.insert(why.clone())) {
            let more = if noted.len() == MOST_NOTES { " Further sites that are kept out are not listed." } else { "" };
            // If the record cannot be written, the run's next call finds that out and ends it.
            drop(run.note(Tone::Warning, format!("{why}{more}")));
        }
        why
    }
}

impl Fence for RunFence {
    fn admit(self: Arc<Self>, to: Destination) -> BoxFuture<'static, Result<(), String>> {
        Box::pin(async move {
            tokio::select! {
                biased;
                decided = self.decide_in_turn(&to) => decided,
                () = self.halt.closed() => Err("The run has ended.".into()),
            }
        })
    }

    /// On another port than the address has, the server is a proxy of the system's.
    fn was_misled(&self, url: &str, server: SocketAddr) -> bool {
        let place = is_private(server.ip()).then(|| Place::of(url)).flatten();
        let place = place.filter(|place| place.port == server.port() && is_local(place) != Some(true));
        let place = place.filter(|place| self.reach.rules(|rules| rules.standing(place)) == Standing::Unnamed);
        place.inspect(|place| self.lookups.found_local(place)).is_some()
    }

    fn socket_rules(&self) -> Vec<SocketRule> {
        self.reach.rules(|rules| rules.for_sockets())
    }

    fn revision(&self) -> u32 {
        self.reach.revision()
    }

    fn name(&self, url: &str) {
        self.reach.name(url);
    }

    fn quota(&self) -> Quota {
        self.quota
    }

    fn warn(&self, about: String) {
        if let Some(run) = self.run.upgrade().filter(|_| lock(&self.warned).insert(about.clone())) {
            drop(run.note(Tone::Warning, about));
        }
    }

    fn exceed(&self, why: String) {
        self.end(Failure::new(Code::ScriptFailed, why).into());
    }
}
