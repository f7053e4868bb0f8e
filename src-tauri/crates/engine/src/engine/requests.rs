//! Hands each request to the part of the engine that answers it.

use super::{Engine, open_place};
use crate::agent::Task;
use crate::bridge::Role;
use crate::play::Play;
use crate::routing::{self, Prepared};
use crate::run::Run;
use crate::scripts::{self, path_text};
use crate::takeover::{self, browser_of, live_here};
use crate::timeline::Detail;
use crate::{compare, doctor, history, inspect, lock, models, settings};
use errand_protocol::{Event, Failure, Request, Response, Revealed, RunId, RunOptions, ScriptRef, Signal};
use errand_store::{RunFiles, ScriptWatcher};
use futures_util::future::BoxFuture;
use std::path::{Path, PathBuf};

impl Engine {
    /// Boxed, or each caller would hold the state of the largest request on its stack, several times over.
    pub fn request(&self, request: Request) -> BoxFuture<'_, Result<Response, Failure>> {
        Box::pin(self.answer(request))
    }

    async fn answer(&self, request: Request) -> Result<Response, Failure> {
        let (services, home) = (&self.services, self.services.home());
        Ok(match request {
            Request::Welcome => Response::Welcome(crate::welcome::look(services).await),
            Request::StartTask { task, start_url, task_id, options } => {
                let (task, routed) = routing::prepare(services, &task, start_url.as_deref(), task_id, &options).await?;
                self.serve_practice_site().await;
                self.start_task(task, routed, &options)?
            }
            Request::StartTour => {
                self.start_task(Task::tour(home, &services.practice_url().await?)?, None, &RunOptions::default())?
            }
            Request::Play { script, params, options } => {
                let mut settings = home.settings(&options.config)?;
                let script = scripts::find(services, script).await?;
                settings.private |=
                    script.run.as_ref().is_some_and(|run| services.store.is_private(run).unwrap_or(false));
                self.serve_practice_site().await;
                let run = Run::new(services);
                run.steer_by(&options);
                let play = Play::begin(run.clone(), &script, &params, &settings, Role::Play(options.consent)).await?;
                self.carry_out(run, async { drop(play.finish().await) })
            }
            Request::Batches { request } => {
                self.serve_practice_site().await;
                let start = |work| drop(services.carry_out(work));
                Response::Batches(Box::pin(crate::batches::answer(services, request, start)).await?)
            }
            Request::Rerun { rerun, options } => {
                self.serve_practice_site().await;
                let (run, work) = crate::rerun::begin(services, rerun, &options).await?;
                self.carry_out(run, work)
            }
            Request::Stop { run } => self.signal(&run, Signal::Stop)?,
            Request::Steer { run, steer } => self.signal(&run, Signal::Steer { steer })?,
            Request::TakeOver { run } => {
                takeover::take_over(&live_here(services, &run)?).await.map(|()| Response::Done)?
            }
            Request::Drive { run, gestures } => {
                browser_of(services, &run)?.drive(gestures).await.map(|()| Response::Done)?
            }
            Request::GetBrowser { run, known } => {
                Response::Browser(browser_of(services, &run)?.browser_view(known).await?)
            }
            Request::GetStuck { run } => Response::Stuck(browser_of(services, &run)?.stuck()),
            Request::HandBack { run, keep } => {
                takeover::hand_back(&live_here(services, &run)?, keep).await.map(|()| Response::Done)?
            }
            Request::KeepSteps { run, turn } => {
                takeover::keep_steps(services, &run, turn).await.map(|()| Response::Done)?
            }
            Request::ByHand { request } => {
                self.serve_practice_site().await;
                let start = |run, work| drop(self.carry_out(run, work));
                Response::ByHand(Box::pin(crate::by_hand::answer(services, request, start)).await?)
            }
            Request::SignIns { request } => Response::SignIns(crate::sign_ins::answer(home, request)?),
            Request::Point { run, pointer } => Response::Pointed(browser_of(services, &run)?.point(pointer).await),
            Request::Answer { run, question, granted } => self.signal(&run, Signal::Answer { question, granted })?,
            Request::Schedules { request } => {
                Response::Schedules(Box::pin(crate::schedules::answer(self, services, request)).await?)
            }
            Request::Consents { request } => Response::Consents(crate::consent::standing::answer(services, request)?),
            Request::Reply { run, inquiry, reply } => {
                crate::talk::reply(services, &run, inquiry, reply).map(|()| Response::Done)?
            }
            Request::Tell { run, text, options } => match crate::talk::tell(services, &run, &text)? {
                None => Response::Started(run),
                Some(rerun) => {
                    crate::talk::until_ended(services, &run).await;
                    self.request(Request::Rerun { rerun, options }).await?
                }
            },
            Request::GetRows { run, since } => {
                Response::Rows(crate::rows::changed_since(&services.store, &run, since)?)
            }
            Request::Results { request } => {
                let start = |task, options: &RunOptions| self.start_task(task, None, options);
                Response::Results(crate::results::answer(services, request, start).await?)
            }
            Request::History { request } => Response::History(history::answer(services, request).await?),
            Request::GetRun { run, since } => {
                Response::Run(Box::new(lock(&self.timelines).view(&services.store, &run, since)?))
            }
            Request::GetSteps { run, since } => {
                let is_here = services.live_run(&run).is_some();
                let mut view = lock(&self.timelines).open(&services.store, &run, Detail::Steps)?.view(since);
                view.head.elsewhere = view.head.status.is_live() && !is_here;
                Response::Run(Box::new(view))
            }
            Request::GetActions { run, card, since } => {
                let mut timelines = lock(&self.timelines);
                Response::Actions(timelines.open(&services.store, &run, Detail::Everything)?.actions(card, since))
            }
            Request::GetAction { run, began, ended, line } => {
                Response::Action(Box::new(inspect::action(services, &run, (began, ended), line)?))
            }
            Request::ListModelRequests { run } => {
                let mut timelines = lock(&self.timelines);
                Response::ModelRequests(timelines.open(&services.store, &run, Detail::Steps)?.model_requests.clone())
            }
            Request::GetSent { run, seq } => Response::Sent(match services.store.payload(&run, seq)? {
                Some(errand_protocol::Payload::Sent { sent }) => Some(sent),
                _ => None,
            }),
            Request::GetLastSuccess { run, step } => {
                Response::LastSuccess(compare::last_success(&services.store, &run, step)?)
            }
            Request::ListOtherRuns { run } => Response::Runs(services.store.earlier_runs(&run, 50)?),
            Request::Compare { left, right } => {
                Response::Comparison(Box::new(compare::compare(&services.store, &left, &right)?))
            }
            Request::GetScript { script } => {
                let script = scripts::find(services, script).await?;
                self.watch_script(&script.path);
                Response::Script(scripts::view(services, script).await)
            }
            Request::Fix { script, fix } => Response::Fix(
                Box::pin(crate::fixing::answer(services, script, fix, |path| self.watch_script(path))).await?,
            ),
            Request::Skills { library, request } => {
                Response::Skills(Box::pin(crate::skills::answer(services, library, request)).await?)
            }
            Request::Groups { request } => {
                Response::Groups(Box::pin(crate::groups::answer(self, services, request)).await?)
            }
            Request::Mend { library, skill, request } => Response::Repairs(Box::new(
                crate::mending::answer(services, library.as_deref(), &skill, request).await?,
            )),
            Request::Routing { library, request } => {
                Response::Routing(Box::pin(routing::answer(services, library.as_deref(), request)).await?)
            }
            Request::ListFiles { run } => Response::Files(RunFiles::new(self.files_of(&run)?).list("")?),
            Request::Reveal { what } => self.reveal(what).await.map(|()| Response::Done)?,
            Request::GetSettings => Response::Settings(settings::view(home).into()),
            Request::SaveSettings { settings, key } => {
                Response::Settings(settings::save(home, &settings, key.as_deref())?.into())
            }
            Request::Secrets { request } => Response::Secrets(crate::secrets::answer(home, request)?),
            Request::Remotes { request } => {
                Response::Remotes(Box::pin(crate::remote::answer(services, request)).await?)
            }
            Request::ListModels { choice } => Response::Models(models::list(home, choice).await?),
            Request::GetPrice { model } => Response::Price(errand_model::listed_price(&model)),
            Request::FindLocalServers => Response::LocalServers(settings::local_servers(home).await?),
            Request::Doctor { ask_model } => Response::Findings(doctor::examine(services, ask_model).await),
        })
    }

    fn start_task(&self, mut task: Task, routed: Option<Prepared>, options: &RunOptions) -> Result<Response, Failure> {
        let run = Run::new(&self.services);
        run.steer_by(options);
        run.reach.attach(&task.attached);
        if routed.is_none() || task.settings.deliver_to.is_some() {
            crate::delivery::plan(&run, &task.settings, None, None)?;
        }
        let start_url = task.origin().start_url.unwrap_or_default();
        // With none named, a skill that does the task brings its own.
        if routed.is_none() || !task.settings.sign_ins.is_empty() {
            task.settings = crate::sign_ins::prepare(&run, &task.settings, None, &[&task.text, &start_url])?;
        }
        run.begin(task.origin())?;
        Ok(self.carry_out(run.clone(), routing::carry_out(run, task, routed)))
    }

    fn signal(&self, run: &RunId, signal: Signal) -> Result<Response, Failure> {
        match self.services.live_run(run) {
            Some(live) => live.signal(signal),
            None if self.services.store.summary(run)?.status.is_live() => {
                self.services.store.send_signal(run, &signal)?
            }
            None => {}
        }
        Ok(Response::Done)
    }

    fn watch_script(&self, path: &Path) {
        let events = self.services.events.clone();
        let announce = move |path: &Path| drop(events.send(Event::ScriptChanged { path: path_text(path) }));
        let watched = match &mut *lock(&self.watcher) {
            Some(watcher) => watcher.watch(path),
            none => {
                ScriptWatcher::new(self.services.home().clone(), announce).and_then(|new| none.insert(new).watch(path))
            }
        };
        if let Err(failure) = watched {
            tracing::debug!("not watching a script: {:?}", failure.detail);
        }
    }

    fn files_of(&self, run: &RunId) -> Result<PathBuf, Failure> {
        self.services.store.summary(run).map(|known| self.services.home().files_of(&known.run))
    }

    async fn reveal(&self, what: Revealed) -> Result<(), Failure> {
        let place = match what {
            Revealed::PracticeSite => self.services.practice_url().await?,
            Revealed::BrowserDownload => crate::welcome::BROWSER_DOWNLOAD.into(),
            Revealed::Provider(name) => models::starting_page(&name)?.into(),
            Revealed::Files(run) => path_text(&self.files_of(&run)?),
            Revealed::Script(run) => {
                let script = scripts::find(&self.services, ScriptRef::Run(run)).await?;
                path_text(script.path.parent().unwrap_or(self.home()))
            }
        };
        open_place(&place)
    }
}
