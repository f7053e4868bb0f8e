//! A batch plays one script for each row of a sheet. Each row is an ordinary run, and the batch's log says which are
//! done, so that none is done again after a stop or a crash.

mod crew;
mod earlier;
mod entered;
mod fitting;
mod ledger;
mod marking;
mod matching;
mod outcome;
mod output;
mod plan;
mod playing;
mod preview;
mod sent;
mod singly;
mod sites;
mod starting;
mod views;

pub use crew::Membership;

use crate::lock;
use crate::services::Services;
use errand_protocol::{BatchRequest, BatchResponse, Code, Event, Failure};
use errand_store::{BatchFolder, BatchOwner};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[derive(Default)]
pub struct Batches {
    views: Mutex<views::Views>,
}

/// `carry_out` is given the work of a batch that has started.
pub async fn answer(
    services: &Arc<Services>,
    request: BatchRequest,
    carry_out: impl FnOnce(BoxFuture<'static, ()>),
) -> Result<BatchResponse, Failure> {
    let (home, views) = (services.home(), &services.batches.views);
    let start = |job: playing::Job| {
        let batch = job.batch.ledger.folder.id.clone();
        carry_out(job.carry_out().boxed());
        BatchResponse::Started(batch)
    };
    Ok(match request {
        BatchRequest::Preview { sheet, limit } => {
            BatchResponse::Preview(Box::new(preview::of(services, matching::read(services, *sheet).await?, limit)?))
        }
        BatchRequest::Start { sheet, options } => {
            start(starting::start(services, matching::read(services, *sheet).await?, *options)?)
        }
        BatchRequest::GoOn { batch, retry_failed, already_sent } => {
            start(starting::go_on(services, home.batch(&batch)?, retry_failed, Vec::new(), already_sent).await?)
        }
        BatchRequest::Redo { batch, row } => {
            start(starting::go_on(services, home.batch(&batch)?, false, vec![row], None).await?)
        }
        BatchRequest::MarkDone { batch, rows, is_done } => {
            marking::mark(services, home.batch(&batch)?, &rows, is_done)?;
            services.announce(Event::BatchChanged { batch });
            BatchResponse::Done
        }
        BatchRequest::Stop { batch } => {
            home.batch(&batch)?.ask_to_stop()?;
            services.announce(Event::BatchChanged { batch });
            BatchResponse::Done
        }
        BatchRequest::AllowForAll { run, question } => {
            crew::allow_for_all(services, &run, question).map(|()| BatchResponse::Done)?
        }
        BatchRequest::Get { batch, only_rows, only_troubled, skip, limit } => {
            let page = views::Page { only_rows, only_troubled, skip, limit };
            BatchResponse::Batch(Box::new(lock(views).view(services, home.batch(&batch)?, page)?))
        }
        BatchRequest::Save { batch, path } => {
            output::write(&lock(views).open(services, home.batch(&batch)?)?.0, path.as_ref())?;
            BatchResponse::Done
        }
        BatchRequest::List => BatchResponse::Batches(lock(views).list(services)),
        BatchRequest::Delete { batch } => {
            own(&home.batch(&batch)?)?.remove()?;
            services.announce(Event::BatchChanged { batch });
            BatchResponse::Done
        }
    })
}

/// A batch holds what its runs found, so it is kept no longer than they are.
pub fn remove_expired(services: &Services, keep_days: u32) {
    let most = Duration::from_secs(u64::from(keep_days) * 24 * 60 * 60);
    for folder in services.home().batches().into_iter().filter(|folder| folder.age() > most && !folder.is_owned()) {
        match own(&folder).and_then(BatchOwner::remove) {
            Ok(()) => services.announce(Event::BatchChanged { batch: folder.id }),
            Err(failure) => tracing::debug!("could not remove an old batch: {failure}"),
        }
    }
}

fn own(folder: &BatchFolder) -> Result<BatchOwner, Failure> {
    folder.own()?.ok_or_else(|| {
        wrong(format!("These rows are being played right now, as {}. Wait for that to end, or stop it.", folder.id.0))
    })
}

fn wrong(message: impl Into<String>) -> Failure {
    Failure::new(Code::BadRequest, message)
}

fn no_such_row(row: u32) -> Failure {
    wrong(format!("Row {row} is not among the rows to play. Count them as a spreadsheet program does."))
}

fn count(amount: u32, noun: &str) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}
