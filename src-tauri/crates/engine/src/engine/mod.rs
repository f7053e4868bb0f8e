//! The engine's front: requests come in, and events go out.

mod requests;
pub mod waiting;

use crate::bridge::journal::Journal;
use crate::run::{Run, explain};
use crate::scripts::{self, path_text};
use crate::services::Services;
use crate::timeline::Detail;
use crate::views::{OpenTimelines, Progress};
use crate::{LiveView, following, history};
use errand_protocol::sandbox::Outcome;
use errand_protocol::{Code, Event, Failure, PictureForm, PictureId, Response, RunId};
use errand_store::{Home, ScriptWatcher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use tokio::sync::broadcast;

#[derive(Clone)]
pub struct Engine {
    services: Arc<Services>,

    timelines: Arc<Mutex<OpenTimelines>>,
    watcher: Arc<Mutex<Option<ScriptWatcher>>>,
}

impl Engine {
    /// Needs a Tokio runtime. With `run_is_coming`, a browser starts at once.
    pub fn open(home: &Home, run_is_coming: bool) -> Result<Self, Failure> {
        let services = Arc::new(Services::open(home, run_is_coming)?);
        tokio::spawn(following::follow(Arc::downgrade(&services)));
        history::keep_tidy(&services);
        Ok(Self { services, timelines: Arc::default(), watcher: Arc::default() })
    }

    pub fn events(&self) -> broadcast::Receiver<Event> {
        self.services.events.subscribe()
    }

    pub fn home(&self) -> &Path {
        self.services.home().path()
    }

    /// For another agent. Their runs end with the engine.
    pub async fn named_browsers(&self) -> crate::NamedBrowsers {
        self.serve_practice_site().await;
        let engine = self.clone();
        crate::NamedBrowsers::new(&self.services, move |run, work| drop(engine.carry_out(run, work)))
    }

    /// What a run of this process waits for, in words for another agent.
    pub fn hold_up(&self, run: &RunId) -> Option<Failure> {
        crate::agent::outside::hold_up(&*self.services.live_run(run)?)
    }

    /// The browser of a run that this process is carrying out.
    pub fn watch(&self, run: &RunId) -> Option<LiveView> {
        self.services.live_run(run).map(|run| run.screen.view())
    }

    /// Blocks while it reads and draws.
    pub fn picture(&self, id: &PictureId, form: PictureForm) -> Result<Vec<u8>, Failure> {
        self.services.home().picture(id, form)
    }

    /// Follows a run's steps, without their actions, code or pictures.
    pub fn progress(&self, run: &RunId) -> Progress {
        Progress::new(&self.services.store, run, Detail::Titles)
    }

    /// What to tell the user, if this process found the database damaged.
    pub fn damage_met(&self) -> Option<String> {
        self.services.home().damage_notice().filter(|_| self.services.store.mends() > 0)
    }

    /// The files of the example scripts.
    pub async fn example_files(&self) -> Result<Vec<PathBuf>, Failure> {
        Ok(scripts::examples(&self.services).await?.into_iter().map(|(_, path)| path).collect())
    }

    /// Serves the practice site for as long as the engine lives, and gives its address.
    pub async fn practice_url(&self) -> Result<String, Failure> {
        self.services.practice_url().await
    }

    /// Feeds a run's journal to a new sandbox, with no browser. Gives what its script, or each snippet, ended with.
    pub async fn feed_back(&self, run: &RunId) -> Result<Vec<Result<serde_json::Value, Failure>>, Failure> {
        if self.services.store.summary(run)?.imported {
            return Err(Failure::new(Code::BadRequest, "An imported run has no journal. Play it to get one."));
        }
        let journal = Journal::read(&self.services.store, run)?;
        let outcomes = journal.feed_back(&mut errand_script::Sandbox::spawn(&self.services.program)?).await?;
        let results = outcomes.into_iter().map(|outcome| match outcome {
            Outcome::Returned { value } => Ok(value),
            Outcome::Threw { error, .. } => Err(explain(&error, None)),
        });
        Ok(results.collect())
    }

    /// The path of a run's script, if the file no longer reads as it ran.
    pub fn changed_script(&self, run: &RunId) -> Option<String> {
        let script = scripts::of_run(&self.services, run.clone()).ok()?;
        (script.as_run? != script.source).then(|| path_text(&script.path))
    }

    /// Keeps a browser ready from now on, for a front door that stays open.
    pub fn keep_browser_warm(&self) {
        if let Some(program) = crate::services::usual_browser(self.services.home()) {
            self.services.pool.warm(&program);
        }
    }

    /// Runs schedules at their times until it is dropped. `at_sign_in` gives the network time to come up.
    pub fn keep_schedules(&self, at_sign_in: bool) -> impl Future<Output = ()> + Send + use<> {
        crate::schedules::keep(self.clone(), Arc::clone(&self.services), at_sign_in)
    }

    /// Those of this process, which [`shutdown`](Self::shutdown) would stop.
    pub fn runs_under_way(&self) -> usize {
        self.services.live_runs().len()
    }

    /// Whether any is running, or is not paused.
    pub fn has_schedules_to_run(&self) -> bool {
        crate::schedules::has_any_to_run(self.services.home())
    }

    /// Tells the user that Errand stays, though its window has closed.
    pub fn say_in_tray(&self) {
        crate::schedules::say_in_tray(&self.services);
    }

    /// Stops this process's runs, waits for their records to close, and ends its browsers.
    pub async fn shutdown(&self) {
        self.services.shutdown().await;
    }

    fn carry_out(&self, run: Arc<Run>, work: impl Future<Output = ()> + Send + 'static) -> Response {
        let started = Response::Started(run.id.clone());
        self.services.carry_out(async move {
            work.await;
            run.screen.end();
        });
        started
    }

    /// Any task or script may turn out to be about the practice site. One that is not can do without.
    async fn serve_practice_site(&self) {
        if let Err(failure) = self.services.practice_url().await {
            tracing::warn!("{failure}");
        }
    }
}

pub fn open_place(place: &str) -> Result<(), Failure> {
    open::that_detached(place).map_err(|error| {
        let message = format!("This computer has no program set up to open {place}. Go there by hand instead.");
        Failure::new(Code::NotFound, message).with_detail(error)
    })
}
