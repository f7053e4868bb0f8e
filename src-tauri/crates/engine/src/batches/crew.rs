//! What the rows of a batch share while it is played: browsers, the pace at which they come to a site, and the user's yeses.

use super::wrong;
use crate::lock;
use crate::run::Run;
use crate::services::Services;
use crate::timeline::Detail;
use crate::views::Progress;
use errand_browser::Series;
use errand_protocol::{About, BatchId, Failure, Question, RunId, Seq, Signal};
use errand_store::Place;
use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::time::Instant;

/// For sites that are not on the user's own network.
const USUAL_PACE: Duration = Duration::from_secs(1);

pub struct Crew {
    pub batch: BatchId,
    pub browsers: Series,
    pace: Option<Duration>,
    /// When each site may next be come to.
    turns: Mutex<HashMap<String, Instant>>,
    allowed: Mutex<HashSet<Matter>>,
}

/// What makes two rows' questions the same question.
#[derive(PartialEq, Eq, Hash)]
pub enum Matter {
    /// By the digest of its code, since its title may name the row.
    Step {
        digest: String,
        site: Option<String>,
    },
    Deed {
        title: String,
        site: Option<String>,
    },
    Address(String),
}

/// A run's part in a batch.
pub struct Membership {
    crew: Arc<Crew>,
    row: u32,
    /// Its turn at each site that it has come to.
    turns: Mutex<HashMap<String, Instant>>,
    is_handed_on: AtomicBool,
}

impl Matter {
    /// To do a thing a second time always takes a yes of its own.
    fn of(title: &str, site: &Option<String>, repeated: bool, about: &About) -> Option<Self> {
        match (about, about.act().map(|act| &act.step)) {
            _ if repeated => None,
            (About::LocalAddress { address }, _) => Some(Self::Address(address.clone())),
            (_, Some(Some(step))) => Some(Self::Step { digest: step.digest.clone(), site: site.clone() }),
            (_, Some(None)) => Some(Self::Deed { title: title.into(), site: site.clone() }),
            (_, None) => None,
        }
    }

    pub fn of_question(Question { title, site, repeated, about, .. }: &Question) -> Option<Self> {
        Self::of(title, site, *repeated, about)
    }
}

impl Crew {
    pub fn new(batch: BatchId, browsers: Series, pace: Option<Duration>) -> Self {
        Self { batch, browsers, pace, turns: Mutex::default(), allowed: Mutex::default() }
    }

    pub fn runs(&self, services: &Services) -> Vec<Arc<Run>> {
        let is_ours = |run: &Arc<Run>| run.batch.get().is_some_and(|it| it.crew.batch == self.batch);
        services.live_runs().into_iter().filter(is_ours).collect()
    }

    fn allows(&self, matter: Option<Matter>) -> bool {
        matter.is_some_and(|matter| lock(&self.allowed).contains(&matter))
    }

    fn take_turn(&self, site: &str, place: &Place) -> Instant {
        let usual = if crate::reach::is_local(place) == Some(true) { Duration::ZERO } else { USUAL_PACE };
        let (now, mut turns) = (Instant::now(), lock(&self.turns));
        turns.retain(|_, next| *next > now);
        let next = turns.entry(site.into()).or_insert(now);
        std::mem::replace(next, *next + self.pace.unwrap_or(usual))
    }
}

impl Membership {
    pub(super) fn new(crew: &Arc<Crew>, row: u32) -> Self {
        Self { crew: Arc::clone(crew), row, turns: Mutex::default(), is_handed_on: AtomicBool::new(false) }
    }

    /// For a run that takes this one's place, and that the batch then waits for.
    pub fn hand_on(&self) -> Self {
        self.is_handed_on.store(true, Ordering::Relaxed);
        Self::new(&self.crew, self.row)
    }

    pub(super) fn is_handed_on(&self) -> bool {
        self.is_handed_on.load(Ordering::Relaxed)
    }

    pub fn browsers(&self) -> Series {
        self.crew.browsers.clone()
    }

    pub fn task_id(&self) -> String {
        format!("batch:{}:{}", self.crew.batch.0, self.row)
    }

    pub fn allows(&self, asked: &crate::question::Asked) -> bool {
        self.crew.allows(Matter::of(&asked.title, &asked.site, asked.repeated, &asked.about))
    }

    /// Waits for the row's turn, if this is its first page or request at that site. Its deadlines stand still meanwhile.
    pub async fn arrive(&self, run: &Run, url: &str) {
        let Some(place) = Place::of(url) else { return };
        let site = crate::sign_ins::site_of(url);
        let turn = *lock(&self.turns).entry(site).or_insert_with_key(|site| self.crew.take_turn(site, &place));
        if turn > Instant::now() {
            let _still = run.steering.await_answer();
            tokio::time::sleep_until(turn).await;
        }
    }
}

/// A question that is answered without the user is open in the record for a moment too, and must not be put to them.
pub fn waits_for_user(run: &Run, question: &Question) -> bool {
    let is_allowed = run.batch.get().is_some_and(|batch| batch.crew.allows(Matter::of_question(question)));
    !is_allowed && run.steering.is_asking() && run.has_asked_within(Duration::ZERO)
}

pub fn allow_for_all(services: &Services, run: &RunId, question: Seq) -> Result<(), Failure> {
    let open =
        |run: &RunId| Progress::new(&services.store, run, Detail::Titles).view(Seq(u32::MAX)).ok()?.head.question;
    let crew = services.live_run(run).and_then(|run| Some(Arc::clone(&run.batch.get()?.crew)));
    let matter = open(run).filter(|open| open.id == question).as_ref().and_then(Matter::of_question);
    let (crew, matter) =
        crew.zip(matter).ok_or_else(|| wrong("This can no longer be allowed for all rows at once."))?;
    lock(&crew.allowed).insert(matter);
    for run in crew.runs(services) {
        if let Some(open) = open(&run.id).filter(|open| crew.allows(Matter::of_question(open))) {
            run.signal(Signal::Answer { question: open.id, granted: true });
        }
    }
    Ok(())
}
