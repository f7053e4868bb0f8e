//! Schedules: scripts, skills and groups that are played at set times, by whichever process gets to them first.

mod autostart;
mod clock;
mod condition;
mod ending;
mod keeping;
mod playing;
mod record;
mod running;
mod saving;
mod target;
mod times;
pub mod views;
mod watching;

pub use keeping::{has_any_to_run, keep, say_in_tray};

use crate::Engine;
use crate::services::Services;
use errand_protocol::{Code, Event, Failure, SchedulePreview, ScheduleRequest, ScheduleResponse};
use record::Pause;
use std::sync::Arc;
use times::{Mark, Times};

const PREVIEWED: usize = 3;

pub async fn answer(
    engine: &Engine,
    services: &Arc<Services>,
    request: ScheduleRequest,
) -> Result<ScheduleResponse, Failure> {
    let home = services.home();
    let changed = |id: &str| {
        services.announce(Event::SchedulesChanged);
        views::one(services, id).map(|view| ScheduleResponse::Schedule(view.into()))
    };
    Ok(match request {
        ScheduleRequest::List { of } => {
            running::recover_all(services).await;
            let of = match of {
                Some(target) => Some(target::resolve(services, target)?.target),
                None => None,
            };
            ScheduleResponse::Schedules(views::all(services, of.as_ref())?)
        }
        ScheduleRequest::Get { schedule } => {
            running::recover_all(services).await;
            ScheduleResponse::Schedule(views::one(services, &record::find(home, &schedule)?)?.into())
        }
        ScheduleRequest::Describe { target } => {
            ScheduleResponse::Subject(target::describe(services, &target::resolve(services, target)?).await?)
        }
        ScheduleRequest::ReadTimetable { words } => ScheduleResponse::Timetable(times::read(&words)?),
        ScheduleRequest::Preview { timing } => {
            let (times, now, mut mark) = (Times::new(&timing)?, clock::now()?, Mark::default());
            times.start(&mut mark, now);
            let next = times.coming(&mark, now).take(PREVIEWED).collect();
            ScheduleResponse::Preview(SchedulePreview { when: times.in_words(&timing), next })
        }
        ScheduleRequest::Save { schedule, plan } => {
            let id = schedule.map(|name| record::find(home, &name)).transpose()?;
            changed(&saving::save(services, id, *plan).await?)?
        }
        ScheduleRequest::Pause { schedule } => {
            let id = record::find(home, &schedule)?;
            record::update(home, &id, |record| {
                record.paused.get_or_insert(Pause::ByUser);
                Ok(())
            })?;
            changed(&id)?
        }
        ScheduleRequest::Resume { schedule } => {
            let id = record::find(home, &schedule)?;
            record::update(home, &id, |record| record.resume(clock::now()?))?;
            changed(&id)?
        }
        ScheduleRequest::MarkRead { schedule, due } => {
            let id = record::find(home, &schedule)?;
            record::update(home, &id, |record| {
                record.latest.iter_mut().filter(|it| due.contains(&it.due)).for_each(|it| it.unread = false);
                Ok(())
            })?;
            changed(&id)?
        }
        ScheduleRequest::Remove { schedule } => {
            let id = record::find(home, &schedule)?;
            home.schedules()?.remove(&id)?;
            services.announce(Event::SchedulesChanged);
            ScheduleResponse::Done
        }
        ScheduleRequest::RunNow { schedule, wait } => {
            let running = running::run_now(engine, services, &record::find(home, &schedule)?).await?;
            if wait { ScheduleResponse::Ran(running.ended().await) } else { ScheduleResponse::Done }
        }
        ScheduleRequest::RunDue => ScheduleResponse::Ran(running::run_due(engine, services).await?.ended().await),
        ScheduleRequest::StartAtSignIn { on } => {
            autostart::set(services, on)?;
            services.announce(Event::SchedulesChanged);
            ScheduleResponse::Done
        }
    })
}

fn wrong(message: impl Into<String>) -> Failure {
    Failure::new(Code::BadRequest, message)
}
