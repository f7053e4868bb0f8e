//! Browsers for runs. A session has its browser to itself, so every request in that browser is the session's, and a
//! crash takes one run only. A browser outlives its session, and serves the next.

mod series;

pub use series::{Series, Vacant};

use crate::launch::{self, Chromium};
use crate::remote::Spread;
use crate::session::{Heir, Session, Tenant};
use crate::{Gate, lock};
use errand_protocol::browser::{BrowserEvent, Emulation, Opening};
use errand_protocol::{Code, Failure};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinHandle;

pub struct Lease {
    pub executable: PathBuf,
    pub emulation: Emulation,
    /// Whether the browser has a window of its own.
    pub visible: bool,
    /// The run's folder. Downloads land in it, and no path that a script gives leads out of it.
    pub files: PathBuf,
    pub gate: Arc<dyn Gate>,
    /// Whether each target comes with code that finds it again.
    pub durable_locators: bool,
    pub series: Option<Series>,
}

pub struct Leased {
    pub session: Session,
    pub opening: Opening,
    pub events: UnboundedReceiver<BrowserEvent>,
}

/// A session that is being made ready, or is ready.
struct Spare {
    executable: PathBuf,
    task: JoinHandle<Result<Leased, Failure>>,
}

/// A run that is stopped while it waits for its browser must not leave that one starting.
struct Claimed<T>(JoinHandle<Option<T>>);

impl<T> Claimed<T> {
    async fn arrival(mut self) -> Option<T> {
        (&mut self.0).await.ok().flatten()
    }
}

impl<T> Drop for Claimed<T> {
    fn drop(&mut self) {
        self.0.abort();
    }
}

#[derive(Default)]
struct Stock {
    idle: Option<Arc<Chromium>>,
    /// A browser that is being launched ahead of its run, or cleared of its last.
    coming: Option<JoinHandle<Option<Arc<Chromium>>>>,
    spare: Option<Spare>,
    keep_warm: Option<PathBuf>,
    launched: Vec<Weak<Chromium>>,
    shut: bool,
}

pub struct Shelf {
    profiles: PathBuf,
    stock: Mutex<Stock>,
    spread: Spread,
}

#[derive(Clone)]
pub struct Pool(Arc<Shelf>);

impl Pool {
    /// `profiles` holds the throw-away profiles, and may be shared with other processes.
    pub fn new(profiles: PathBuf) -> Self {
        let swept = profiles.clone();
        drop(std::thread::Builder::new().spawn(move || launch::sweep(&swept)));
        Self(Arc::new(Shelf { profiles, stock: Mutex::default(), spread: Spread::default() }))
    }

    pub(crate) fn spread(&self) -> &Spread {
        &self.0.spread
    }

    /// An off-the-record context that holds nothing, with one blank page.
    pub async fn lease(&self, lease: Lease) -> Result<Leased, Failure> {
        let Lease { executable, emulation, visible, files, gate, durable_locators, series } = lease;
        if visible {
            // One that was launched ahead has no window, and so no use.
            self.dismiss_ahead();
            let chromium = self.0.enlist(crate::visible::launch(&executable, &self.0.profiles).await?)?;
            let leased = crate::visible::open(chromium, &emulation).await?;
            leased.session.move_in(Tenant { files, gate, durable_locators, heir: Heir::Nobody });
            return Ok(leased);
        }
        let passed_on = match &series {
            Some(series) => series.open(&executable, &emulation).await,
            None => None,
        };
        let leased = match passed_on {
            Some(leased) => leased,
            None => self.0.spare_or_new(&executable, &emulation).await?,
        };
        let heir = series.map_or_else(|| Heir::Shelf(Arc::downgrade(&self.0)), Heir::Series);
        leased.session.move_in(Tenant { files, gate, durable_locators, heir });
        // Not at once, when it would slow the run's first steps.
        let shelf = Arc::downgrade(&self.0);
        tokio::spawn(async move {
            crate::deadline::pause(5000.0).await;
            shelf.upgrade().inspect(Shelf::restock);
        });
        Ok(leased)
    }

    /// Launches the browser for a run that is about to ask for one. Must be called within a Tokio runtime.
    pub fn launch_ahead(&self, executable: PathBuf) {
        let shelf = self.0.clone();
        // If it fails, the run tries for itself and can then say why.
        lock(&self.0.stock).coming = Some(tokio::spawn(async move { shelf.launch(&executable).await.ok() }));
    }

    /// Ends a browser that was launched ahead, for a run that turns out not to need one yet.
    pub fn dismiss_ahead(&self) {
        drop(lock(&self.0.stock).coming.take().map(Claimed));
    }

    /// From now on, keeps a session ready. Must be called within a Tokio runtime.
    pub fn warm(&self, executable: &Path) {
        lock(&self.0.stock).keep_warm = Some(executable.into());
        self.0.restock();
    }

    /// Such as `Chrome/156.0.8078.159`, from a browser that is really running.
    pub async fn version(&self, executable: &Path) -> Result<String, Failure> {
        let chromium = self.0.browser(executable).await?;
        let product = chromium.version.product.clone();
        self.0.keep(Some(chromium));
        Ok(product)
    }

    /// Ends every browser, leased or not, and removes its profile.
    pub async fn shutdown(&self) {
        let stock = std::mem::replace(&mut *lock(&self.0.stock), Stock { shut: true, ..Stock::default() });
        let running: Vec<_> = stock.launched.iter().filter_map(Weak::upgrade).collect();
        if let Some(spare) = stock.spare {
            spare.task.abort();
            drop(spare.task.await);
        }
        if let Some(coming) = stock.coming {
            coming.abort();
            drop(coming.await);
        }
        futures_util::future::join_all(running.iter().map(|chromium| chromium.kill())).await;
    }
}

impl Shelf {
    async fn spare_or_new(&self, executable: &Path, emulation: &Emulation) -> Result<Leased, Failure> {
        let spare = lock(&self.stock).spare.take_if(|spare| spare.executable == executable);
        let ready = match spare {
            Some(spare) => spare.task.await.ok().and_then(Result::ok),
            None => None,
        };
        match ready {
            Some(dead) if !dead.session.is_alive().await => {}
            Some(ready) if *emulation == Emulation::default() => return Ok(ready),
            Some(unfit) => self.keep(unfit.session.vacate().await),
            None => {}
        }
        self.open(executable, emulation).await
    }

    async fn browser(&self, executable: &Path) -> Result<Arc<Chromium>, Failure> {
        let mut idle = lock(&self.stock).idle.take();
        let coming = if idle.is_none() { lock(&self.stock).coming.take().map(Claimed) } else { None };
        if let Some(coming) = coming {
            idle = coming.arrival().await;
        }
        match idle.filter(|idle| idle.executable == executable && !idle.channel.is_closed()) {
            Some(idle) => Ok(idle),
            None => self.launch(executable).await,
        }
    }

    async fn launch(&self, executable: &Path) -> Result<Arc<Chromium>, Failure> {
        self.enlist(Chromium::launch(executable, &self.profiles, false).await?)
    }

    /// So that it is ended when the pool shuts down.
    fn enlist(&self, chromium: Chromium) -> Result<Arc<Chromium>, Failure> {
        let chromium = Arc::new(chromium);
        let mut stock = lock(&self.stock);
        if stock.shut {
            return Err(Failure::new(Code::Stopped, "Errand is closing."));
        }
        stock.launched.retain(|earlier| earlier.strong_count() > 0);
        stock.launched.push(Arc::downgrade(&chromium));
        // One that dies at rest would otherwise keep its profile, and stay a zombie, until the next run.
        let (closing, dead) = (chromium.channel.closing(), Arc::downgrade(&chromium));
        tokio::spawn(async move {
            closing.await;
            // A run that has it may still be taking a download out of its profile.
            crate::deadline::pause(3000.0).await;
            if let Some(dead) = dead.upgrade() {
                dead.kill().await;
            }
        });
        Ok(chromium)
    }

    async fn open(&self, executable: &Path, emulation: &Emulation) -> Result<Leased, Failure> {
        match Session::open(self.browser(executable).await?, emulation).await {
            // An idle browser may have died a moment ago.
            Err(failure) if failure.code == Code::BrowserCrashed => {
                Session::open(self.browser(executable).await?, emulation).await
            }
            opened => opened,
        }
    }

    /// One browser at rest is enough. Any other is dropped, which ends it.
    pub fn keep(&self, chromium: Option<Arc<Chromium>>) {
        let mut stock = lock(&self.stock);
        if !stock.shut && stock.spare.is_none() && stock.idle.is_none() && stock.coming.is_none() {
            stock.idle = chromium;
        }
    }

    /// Takes a browser back while `clearing` still closes its contexts, which neither the run nor an exit waits for.
    pub fn take_back(self: &Arc<Self>, clearing: impl Future<Output = Option<Arc<Chromium>>> + Send + 'static) {
        let clearing = tokio::spawn(clearing);
        let mut stock = lock(&self.stock);
        if !stock.shut && stock.spare.is_none() && stock.idle.is_none() && stock.coming.is_none() {
            stock.coming = Some(clearing);
        }
        drop(stock);
        self.restock();
    }

    pub fn restock(self: &Arc<Self>) {
        let mut stock = lock(&self.stock);
        let Some(executable) = stock.keep_warm.clone().filter(|_| !stock.shut) else { return };
        if stock.spare.as_ref().is_some_and(|spare| spare.executable == executable) {
            return;
        }
        let Ok(runtime) = tokio::runtime::Handle::try_current() else { return };
        let (shelf, program) = (self.clone(), executable.clone());
        let task = runtime.spawn(async move { shelf.open(&program, &Emulation::default()).await });
        stock.spare = Some(Spare { executable, task });
    }
}
