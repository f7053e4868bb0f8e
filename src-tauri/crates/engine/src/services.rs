//! What all the runs of one process share.

use crate::lock;
use crate::run::Run;
use errand_browser::Pool;
use errand_practice::PracticeSite;
use errand_protocol::{Code, Event, Failure, RunId, Settings};
use errand_store::{Home, Store};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;
use tokio::sync::{OnceCell, broadcast, watch};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

/// For a run that is carried out inside a request, such as a skill's check, to close its record once it is stopped.
const LAST_WORDS: Duration = Duration::from_secs(5);

/// No run's state is kept here.
pub struct Services {
    pub store: Store,
    pub pool: Pool,
    pub batches: crate::batches::Batches,
    pub gists: crate::results::Gists,
    /// This binary, which is also the sandbox.
    pub program: PathBuf,
    pub events: broadcast::Sender<Event>,
    /// Cancelled once the process is ending. That stops every run, also one that begins afterwards.
    pub closing: CancellationToken,
    /// Each piece of work in the background holds a receiver.
    work: watch::Sender<()>,
    live: Mutex<HashMap<RunId, Weak<Run>>>,
    practice: OnceCell<PracticeSite>,
}

impl Services {
    pub fn open(home: &Home, run_is_coming: bool) -> Result<Self, Failure> {
        let program = std::env::current_exe().map_err(|error| {
            Failure::new(Code::Internal, "Errand cannot find its own program. Install it again.").with_detail(error)
        })?;
        let pool = Pool::new(home.profiles());
        // First of all, since nothing else takes as long.
        if run_is_coming && let Some(browser) = usual_browser(home) {
            pool.launch_ahead(browser);
        }
        Ok(Self {
            store: Store::open(home)?,
            pool,
            batches: Default::default(),
            gists: Default::default(),
            program,
            events: broadcast::channel(256).0,
            closing: CancellationToken::new(),
            work: watch::Sender::new(()),
            live: Mutex::default(),
            practice: OnceCell::new(),
        })
    }

    pub fn home(&self) -> &Home {
        self.store.home()
    }

    pub fn announce(&self, event: Event) {
        // It fails only when no one listens.
        let _ = self.events.send(event);
    }

    /// Starts work in the background that has a record to close, and that [`shutdown`](Self::shutdown) so waits for.
    pub fn carry_out<T: Send + 'static>(&self, work: impl Future<Output = T> + Send + 'static) -> JoinHandle<T> {
        // Unboxed, the task would hold its work twice.
        let (work, under_way) = (Box::pin(work), self.work.subscribe());
        tokio::spawn(async move {
            let _under_way = under_way;
            work.await
        })
    }

    pub async fn shutdown(&self) {
        self.closing.cancel();
        self.work.closed().await;
        let ending = async {
            while self.live_runs().iter().any(|run| run.has_begun()) {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        drop(tokio::time::timeout(LAST_WORDS, ending).await);
        self.pool.shutdown().await;
    }

    pub fn register(&self, run: &Arc<Run>) {
        let mut live = lock(&self.live);
        live.retain(|_, run| run.strong_count() > 0);
        live.insert(run.id.clone(), Arc::downgrade(run));
    }

    pub fn unregister(&self, run: &RunId) {
        lock(&self.live).remove(run);
    }

    pub fn live_run(&self, run: &RunId) -> Option<Arc<Run>> {
        lock(&self.live).get(run)?.upgrade()
    }

    pub fn live_runs(&self) -> Vec<Arc<Run>> {
        lock(&self.live).values().filter_map(Weak::upgrade).collect()
    }

    /// Its address, if it is being served.
    pub fn served_practice_url(&self) -> Option<String> {
        self.practice.get().map(PracticeSite::url)
    }

    /// Serves the practice site from now on, and gives its address.
    pub async fn practice_url(&self) -> Result<String, Failure> {
        let folder = self.home().practice();
        let site = self.practice.get_or_try_init(|| PracticeSite::start(&folder)).await;
        site.map(PracticeSite::url).map_err(|error| Failure::new(Code::SiteUnreachable, error.to_string()))
    }
}

/// The program that the next run will most likely want, unless runs go to a remote browser.
pub fn usual_browser(home: &Home) -> Option<PathBuf> {
    find_browser(&home.settings(&[]).ok().filter(|settings| !crate::remote::are_usual(home, settings))?).ok()
}

pub fn find_browser(settings: &Settings) -> Result<PathBuf, Failure> {
    let chosen = std::env::var("ERRAND_BROWSER").ok().filter(|path| !path.is_empty());
    errand_browser::find(chosen.as_deref().or(settings.browser.as_deref()))
}
