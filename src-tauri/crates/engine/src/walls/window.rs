//! A hidden browser cannot be given a window. So the run goes on from its step in a rerun that has one.

use crate::run::Run;
use crate::timeline::Detail;
use crate::views::Progress;
use errand_browser::Leased;
use errand_protocol::{Code, Failure, Rerun, RerunWith, Settings};
use futures_util::future::BoxFuture;
use std::sync::Arc;

/// The rerun stops this run, so this returns only if that could not begin.
/// Boxed, since a rerun may come here in its turn, and the compiler cannot follow such a circle.
pub fn go_on_in_window(run: &Run) -> BoxFuture<'_, Failure> {
    Box::pin(rerun_in_window(run))
}

async fn rerun_in_window(run: &Run) -> Failure {
    let head = match Progress::new(&run.services.store, &run.id, Detail::Steps).catch_up() {
        Ok(timeline) => timeline.head.clone(),
        Err(failure) => return failure,
    };
    let with = if head.origin.max_steps.is_some() { RerunWith::Model { hint: None } } else { RerunWith::Same };
    let (from_step, params) = (head.steps.max(1), Default::default());
    let rerun = Rerun { run: run.id.clone(), from_step, with, params, pause_at_failure: false, pause_at_action: None };
    let (services, mut options) = (Arc::clone(&run.services), run.options());
    options.config.push("visible=true".into());
    options.pause_before.retain(|step| *step > from_step);
    let row = run.batch.get().map(crate::batches::Membership::hand_on);
    let going_on = run.services.carry_out(async move {
        let (heir, work) = crate::rerun::begin(&services, rerun, &options).await?;
        if let Some(row) = row {
            heir.batch.get_or_init(|| row);
        }
        work.await;
        heir.screen.end();
        Ok::<_, Failure>(())
    });
    let lost = || Failure::new(Code::Internal, "The browser's window did not open. Rerun with the setting `visible`.");
    going_on.await.ok().and_then(Result::err).unwrap_or_else(lost)
}

/// The browser of an earlier run is of no use to a rerun that is to have a window, unless it has one.
pub async fn unless_hidden(browser: Option<Leased>, settings: &Settings) -> Option<Leased> {
    let browser = browser?;
    if settings.visible && !browser.session.is_visible() {
        browser.session.close().await;
        return None;
    }
    Some(browser)
}
