//! Shows a batch's progress until it ends, and puts its rows' questions to the user, one at a time.

use super::{ask, get, words};
use crate::cli::talk::Asking;
use crate::cli::terminal::{harmless, next_line, tell};
use errand_engine::Engine;
use errand_protocol::{BatchId, BatchRequest, Event, Failure, Question, Request, RowUnderWay, RunId, Seq};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::Write;
use std::time::{Duration, Instant};
use tokio::task::JoinSet;

const INTERVAL: Duration = Duration::from_millis(300);
const REST: Duration = Duration::from_millis(30);
/// Where there is no terminal to draw a bar on.
const LINE_EVERY: Duration = Duration::from_secs(10);

/// `asks` is set for a batch of this process, and says whether its yes-or-no questions are put here.
pub async fn to_end(engine: &Engine, batch: &BatchId, asks: Option<bool>) -> Result<(), Failure> {
    let (mut events, mut bar, mut told) = (engine.events(), None::<ProgressBar>, Instant::now());
    let (mut asked, mut prompt, mut asking) = (None::<(RunId, Seq)>, JoinSet::new(), Asking::default());
    loop {
        let view = get(engine, batch, &[], 0).await?;
        let is_live = view.summary.status.is_live();
        let waiting = || view.under_way.iter().filter(|row| asks.and(question_of(row, asks == Some(true))).is_some());
        let key = |row: &RowUnderWay| Some((row.run.clone(), question_of(row, asks == Some(true))?));
        let open = waiting().find(|row| key(row) == asked).or_else(|| waiting().next());
        if open.is_some() || !is_live {
            bar.take().inspect(|bar| bar.finish_and_clear());
        }
        if open.and_then(key) != asked {
            prompt.shutdown().await;
            if let Some((run, _)) = &asked {
                asking.show(engine, run, None).await;
            }
            asked = open.and_then(key);
            match open.map(|row| (row, row.question.clone())) {
                Some((row, Some(question))) => {
                    drop(prompt.spawn(put(engine.clone(), batch.clone(), row.clone(), question)))
                }
                Some((row, None)) => {
                    tell(&format!("Row {}:", row.row));
                    asking.show(engine, &row.run, row.inquiry.clone()).await;
                }
                None => {}
            }
        }
        if !is_live {
            return Ok(());
        }
        if open.is_none() {
            let (counts, bar) = (view.summary.counts, bar.get_or_insert_with(|| start_bar(view.summary.counts.all)));
            bar.set_position((counts.all - counts.waiting - counts.running).into());
            bar.set_message(words::progress(&view));
            if bar.is_hidden() && told.elapsed() > LINE_EVERY {
                told = Instant::now();
                tell(&words::progress(&view));
            }
        }
        let changed = async { while !matches!(events.recv().await, Ok(Event::BatchChanged { .. })) {} };
        drop(tokio::time::timeout(INTERVAL, changed).await);
        tokio::time::sleep(REST).await;
        events = events.resubscribe();
    }
}

fn question_of(row: &RowUnderWay, asks: bool) -> Option<Seq> {
    row.question.as_ref().filter(|_| asks).map(|question| question.id).or(row.inquiry.as_ref().map(|it| it.id))
}

fn start_bar(rows: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {wide_msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(rows.into()).with_style(style)
}

async fn put(
    engine: Engine,
    batch: BatchId,
    RowUnderWay { row, run, can_allow_all, .. }: RowUnderWay,
    question: Question,
) {
    let all = if can_allow_all { "a: yes for all rows, " } else { "" };
    let text = format!("Row {row}. {} [y/N, {all}s: stop] ", crate::cli::consent::prompt(&question));
    let _ = write!(std::io::stderr(), "{}", harmless(&text));
    let answered = match next_line().await.unwrap_or_else(|| "s".into()).trim().to_lowercase().as_str() {
        "a" | "all" if can_allow_all => {
            ask(&engine, BatchRequest::AllowForAll { run, question: question.id }).await.map(drop)
        }
        "s" | "stop" => ask(&engine, BatchRequest::Stop { batch }).await.map(drop),
        typed => {
            let granted = matches!(typed, "y" | "yes");
            engine.request(Request::Answer { run, question: question.id, granted }).await.map(drop)
        }
    };
    if let Err(failure) = answered {
        tell(&failure.message);
    }
}
