//! Plays a batch's rows, a few at once.

use super::crew::{Crew, Membership};
use super::ledger::{Batch, Logged};
use super::outcome::{self, Outcome};
use super::output;
use super::plan::{Plan, PlannedRow, Typed};
use crate::bridge::Role;
use crate::dates::{self, Calendar};
use crate::lock;
use crate::play::Play;
use crate::run::Run;
use crate::scripts::Script;
use crate::services::Services;
use crate::views::Progress;
use errand_protocol::{Code, Event, Failure, Meta, ParamKind, RunOptions, Settings, Signal};
use errand_store::BatchOwner;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tokio::task::JoinSet;

/// Another process asks for a stop through a file.
const INTERVAL: Duration = Duration::from_millis(100);
/// How long after a stop a row that has sent a change may take to finish, which spares the user checking it.
const GRACE: Duration = Duration::from_secs(10);
const OUTPUT_EVERY: Duration = Duration::from_secs(5);
/// So many rows in a row that need the user, or that a site turns away, speak for the rest.
const STREAK: u32 = 3;

/// What all rows are played with.
pub struct Stage {
    pub services: Arc<Services>,
    pub crew: Arc<Crew>,
    pub plan: Arc<Plan>,
    pub owner: Mutex<BatchOwner>,
    pub script: Script,
    pub meta: Meta,
    pub settings: Settings,
    pub options: RunOptions,
}

pub struct Job {
    pub stage: Arc<Stage>,
    pub batch: Batch,
    /// Places in the plan.
    pub rows: Vec<usize>,
    pub at_once: usize,
    pub out: Option<PathBuf>,
}

impl Job {
    pub async fn carry_out(mut self) {
        let (services, batch) = (Arc::clone(&self.stage.services), self.batch.ledger.folder.id.clone());
        let halt = self.play_rows().await;
        self.stage.crew.browsers.end();
        let halt = self.write_output().err().or(halt);
        if let Err(failure) = self.stage.log(Logged::Closed { halt }) {
            // Its lock is free, so it reads as interrupted.
            tracing::error!("a batch's ending could not be stored: {failure}");
        }
        drop(self);
        services.announce(Event::BatchChanged { batch });
    }

    /// Gives why it ended early, if it did.
    async fn play_rows(&mut self) -> Option<Failure> {
        let mut waiting = std::mem::take(&mut self.rows).into_iter();
        let (mut playing, mut stopped, mut halt, mut streak) = (JoinSet::new(), None, None, 0);
        let mut next_output = Instant::now() + OUTPUT_EVERY;
        loop {
            if self.batch.ledger.folder.is_asked_to_stop() || self.stage.services.closing.is_cancelled() {
                halt.get_or_insert_with(|| Failure::new(Code::Stopped, "The batch was stopped."));
                self.stage.stop_rows(stopped.get_or_insert_with(Instant::now).elapsed() > GRACE);
            }
            while halt.is_none()
                && playing.len() < self.at_once
                && let Some(place) = waiting.next()
            {
                playing.spawn(Arc::clone(&self.stage).play(place));
            }
            let error = match tokio::time::timeout(INTERVAL, playing.join_next()).await {
                Err(_) => continue,
                Ok(None) => return halt,
                Ok(Some(ended)) => ended.unwrap_or_else(|error| {
                    Err(Failure::new(Code::Internal, "Something went wrong inside Errand.").with_detail(error))
                }),
            };
            halt = halt.or(error.map_or_else(Some, |error| reason_to_halt(error, &mut streak, waiting.len())));
            if Instant::now() > next_output {
                let began = Instant::now();
                // It may be open in a program that locks it. If it still is at the end, the user is told.
                drop(self.write_output());
                next_output = Instant::now() + OUTPUT_EVERY.max(began.elapsed() * 100);
            }
        }
    }

    fn write_output(&mut self) -> Result<(), Failure> {
        let Some(out) = &self.out else { return Ok(()) };
        self.batch.ledger.catch_up(&self.stage.services.store)?;
        output::write(&self.batch, out)
    }
}

/// A row's own trouble halts nothing.
fn reason_to_halt(error: Option<Failure>, streak: &mut u32, waiting: usize) -> Option<Failure> {
    let before = std::mem::take(streak);
    let error = error?;
    match error.code {
        Code::NoBrowser | Code::Storage => Some(error),
        Code::NeedsConsent | Code::NeedsUser | Code::SignedOut | Code::Blocked => {
            *streak = before + 1;
            let message =
                format!("{STREAK} rows in a row ended in the same way, so no more were begun. {}", error.message);
            (*streak >= STREAK && waiting > 0).then(|| Failure::new(error.code, message))
        }
        _ => None,
    }
}

impl Stage {
    /// Gives the row's error, and fails where no other row could do better.
    async fn play(self: Arc<Self>, place: usize) -> Result<Option<Failure>, Failure> {
        let Some(row) = self.plan.rows.get(place) else { return Ok(None) };
        let run = Run::new(&self.services);
        run.batch.get_or_init(|| Membership::new(&self.crew, row.number));
        run.steer_by(&self.options);
        if self.plan.is_from_pages {
            run.reach.name_only(row.typed.iter().filter(|(name, _)| !self.plan.params.contains(name)).map(|it| it.1));
        }
        let role = Role::Play(self.options.consent);
        let outcome = match Play::begin(run.clone(), &self.script, &self.typed(row), &self.settings, role).await {
            Err(failure) if failure.code == Code::BadParameter => Outcome::refused(failure),
            Err(failure) => return Err(failure),
            Ok(play) => {
                let logged = self.log(Logged::Began { row: place, run: run.id.clone() });
                if logged.is_err() {
                    run.signal(Signal::Stop);
                }
                drop(play.finish().await);
                run.screen.end();
                logged?;
                self.follow_heir(place, &run).await?;
                Outcome::of(&self.services.store, &run.id)
            }
        };
        self.log(Logged::ended(place, &outcome))?;
        Ok(outcome.error)
    }

    /// A row that has moved to a visible browser goes on in another run, and has not ended until that has.
    async fn follow_heir(&self, place: usize, run: &Run) -> Result<(), Failure> {
        let store = &self.services.store;
        let moved = run.batch.get().filter(|it| it.is_handed_on());
        let Some(heir) = moved.and_then(|_| Progress::head_of(store, &run.id).ok()?.went_on) else { return Ok(()) };
        let mut is_logged = false;
        while self.services.live_run(&heir).is_some() {
            match store.summary(&heir) {
                Ok(summary) if !summary.status.is_live() => break,
                Ok(_) if !is_logged => {
                    self.log(Logged::Began { row: place, run: heir.clone() })?;
                    is_logged = true;
                }
                _ => {}
            }
            tokio::time::sleep(INTERVAL).await;
        }
        Ok(())
    }

    /// A row's success would otherwise move “last successful run” for the next, and midnight would move “today”.
    fn typed(&self, row: &PlannedRow) -> Typed {
        let mut typed = row.typed.clone();
        let last_success = self.plan.last_success.as_deref().and_then(dates::exact);
        let Some(calendar) = dates::exact(&self.plan.today).map(|today| Calendar { today, last_success }) else {
            return typed;
        };
        for param in self.meta.params.iter().filter(|param| param.kind == ParamKind::Date) {
            let words =
                typed.get(&param.name).map(String::as_str).or(param.default.as_ref().and_then(|it| it.as_str()));
            if let Some(day) = words.and_then(|words| dates::read(words, &calendar)) {
                typed.insert(param.name.clone(), day.to_string());
            }
        }
        typed
    }

    fn stop_rows(&self, is_out_of_time: bool) {
        for run in self.crew.runs(&self.services) {
            let is_midway = || outcome::has_changed(&self.services.store, &run.id);
            if is_out_of_time || run.has_asked_within(Duration::ZERO) || !is_midway() {
                run.signal(Signal::Stop);
            }
        }
    }

    fn log(&self, logged: Logged) -> Result<(), Failure> {
        lock(&self.owner).add(&[logged])?;
        self.services.announce(Event::BatchChanged { batch: self.crew.batch.clone() });
        Ok(())
    }
}
