//! `errand play --rows`, and `errand batches`.

mod arguments;
mod follow;
mod words;

pub use arguments::{BatchesArguments, RowArguments};

use super::outcome::{self, end_without_run, exit_code, like_run, merged, say, say_done, unanswered};
use super::running;
use super::terminal::{self, next_line, print, print_json, tell};
use arguments::BatchesCommand;
use errand_engine::Engine;
use errand_protocol::{
    BatchId, BatchRequest, BatchResponse, BatchView, Code, ColumnDoubt, Consent, Failure, Notation, Request, Response,
    RunOptions, SaidNotation, SentChoice, Sheet, SheetPreview, Status,
};
use serde_json::{Value, json};
use std::process::ExitCode;

/// How many rows a preview in words shows.
const ROWS_SHOWN: u32 = 10;

pub async fn play(
    engine: &Engine,
    mut sheet: Sheet,
    arguments: &RowArguments,
    options: RunOptions,
    json: bool,
) -> Result<ExitCode, Failure> {
    let limit = match (arguments.preview, json) {
        (false, _) => 0,
        (true, false) => ROWS_SHOWN,
        (true, true) => u32::MAX,
    };
    let mut preview = look(engine, &sheet, limit).await?;
    while let Some(doubt) = preview.doubts.iter().find(|doubt| doubt.answer.is_none())
        && preview.problem.as_ref().is_some_and(|problem| problem.code == Code::NeedsUser)
        && let Some(notation) = ask_about(doubt).await
    {
        sheet.notations.push(SaidNotation { param: Some(doubt.param.clone()), notation });
        preview = look(engine, &sheet, limit).await?;
    }
    if let Some(problem) = words::problem(&preview) {
        return if problem.code == Code::NeedsUser {
            Ok(end_without_run(Status::NeedsUser, &problem, json))
        } else {
            Err(problem)
        };
    }
    tell(&words::reading(&preview, sheet.start_over));
    words::assumed(&preview).iter().for_each(|lines| tell(lines));
    if arguments.preview || sheet.already_sent.is_some() || sheet.start_over {
        words::already_sent(&preview, &sheet).iter().for_each(|lines| tell(lines));
    }
    if arguments.preview {
        say(json, &preview, words::preview(&preview));
        return Ok(ExitCode::SUCCESS);
    }

    let (asks, options) = (options.consent == Consent::Ask, Box::new(arguments.options(options)));
    if asks && !preview.assumed.is_empty() && preview.to_play > 0 && !agrees_to_assumed().await {
        return Ok(end_without_run(Status::Stopped, &Failure::new(Code::Declined, "No row was played."), json));
    }
    let batch = loop {
        match ask(engine, BatchRequest::Start { sheet: Box::new(sheet.clone()), options: options.clone() }).await {
            Ok(BatchResponse::Started(batch)) => break batch,
            Err(sent) if sent.code == Code::NeedsUser && sheet.already_sent.is_none() => {
                sheet.already_sent = ask_about_sent(&sent).await;
                if sheet.already_sent.is_none() {
                    let message = format!("{} {}", sent.message, words::HOW_TO_CHOOSE);
                    return Ok(end_without_run(Status::NeedsUser, &Failure { message, ..sent }, json));
                }
            }
            other => return Err(other.err().unwrap_or_else(unanswered)),
        }
    };
    let stop = Request::Batches { request: BatchRequest::Stop { batch: batch.clone() } };
    running::send_on(terminal::interruption(), engine, stop);
    follow::to_end(engine, &batch, Some(asks)).await?;

    let view = get(engine, &batch, &arguments.only_rows, u32::MAX).await?;
    tell(&words::ending(&view, arguments.out.as_deref()));
    if json {
        let kept = preview.earlier.filter(|_| !sheet.start_over);
        let singly = if sheet.start_over { Vec::new() } else { preview.done_singly };
        let (notes, sent) = (preview.notes, preview.already_sent);
        let more = json!({ "notes": notes, "assumed": preview.assumed, "earlier": kept, "done_singly": singly, "already_sent": sent });
        print_json(&report(&view, more));
    } else if arguments.out.is_none() {
        print(&words::rows(&view.rows));
    }
    Ok(exit_code(view.summary.status))
}

pub fn is_id(text: &str) -> bool {
    text.starts_with(BatchId::PREFIX)
}

/// `errand show`, and with `stops`, `errand stop`.
pub async fn show(engine: &Engine, id: String, stops: bool, json: bool) -> Result<(), Failure> {
    let batch = BatchId(id);
    if stops {
        ask(engine, BatchRequest::Stop { batch: batch.clone() }).await?;
        follow::to_end(engine, &batch, None).await?;
    }
    let view = get(engine, &batch, &[], u32::MAX).await?;
    match (json, stops) {
        (true, _) => print_json(&report(&view, json!({}))),
        (false, true) => print(&words::listed(&view.summary)),
        (false, false) => print(&format!("{}\n{}", words::listed(&view.summary), words::rows(&view.rows))),
    }
    Ok(())
}

pub async fn manage(engine: &Engine, arguments: BatchesArguments, json: bool) -> Result<(), Failure> {
    let (request, done) = match arguments.command.unwrap_or(BatchesCommand::List) {
        BatchesCommand::List => (BatchRequest::List, "No sheet has been played yet."),
        BatchesCommand::Save { batch, file } => (BatchRequest::Save { batch: BatchId(batch), path: file }, "Saved."),
        BatchesCommand::MarkDone { batch, rows, undo } => (
            BatchRequest::MarkDone { batch: BatchId(batch), rows, is_done: !undo },
            if undo { "No longer marked as done." } else { "Marked as done." },
        ),
        BatchesCommand::Delete { batch } => (BatchRequest::Delete { batch: BatchId(batch) }, "Deleted."),
    };
    match ask(engine, request).await? {
        BatchResponse::Batches(all) if json => print_json(&all),
        BatchResponse::Batches(all) if !all.is_empty() => all.iter().for_each(|batch| print(&words::listed(batch))),
        _ => say_done(json, done),
    }
    Ok(())
}

/// In the shape of a run's, with `more` among the facts of the batch.
fn report(BatchView { summary, rows, script, error, usage, .. }: &BatchView, more: Value) -> Value {
    let batch = merged(json!({ "source": summary.source, "counts": summary.counts, "rows": rows }), more);
    like_run(json!({
        "run": summary.batch, "status": summary.status, "result": rows.iter().map(|row| &row.result).collect::<Vec<_>>(),
        "script": script, "error": error, "usage": usage, "title": summary.title, "batch": batch,
    }))
}

async fn ask_about(doubt: &ColumnDoubt) -> Option<Notation> {
    if !terminal::is_there() {
        return None;
    }
    tell(&words::doubt(doubt));
    let place = next_line().await?.trim().parse::<usize>().ok()?.checked_sub(1)?;
    Some(doubt.readings.get(place)?.notation)
}

/// With no one to ask, each row still asks before it sends.
async fn agrees_to_assumed() -> bool {
    if !terminal::is_there() {
        return true;
    }
    tell("Is that right for every row? [y/N]");
    next_line().await.is_some_and(|typed| matches!(typed.trim().to_lowercase().as_str(), "y" | "yes"))
}

async fn ask_about_sent(warning: &Failure) -> Option<SentChoice> {
    if !terminal::is_there() {
        return None;
    }
    tell(&format!("{}\n  1. Leave out what was sent\n  2. Play it anyway", warning.message));
    match next_line().await?.trim() {
        "1" => Some(SentChoice::Skip),
        "2" => Some(SentChoice::Play),
        _ => None,
    }
}

async fn look(engine: &Engine, sheet: &Sheet, limit: u32) -> Result<SheetPreview, Failure> {
    match ask(engine, BatchRequest::Preview { sheet: Box::new(sheet.clone()), limit }).await? {
        BatchResponse::Preview(preview) => Ok(*preview),
        _ => Err(unanswered()),
    }
}

async fn get(engine: &Engine, batch: &BatchId, only_rows: &[u32], limit: u32) -> Result<BatchView, Failure> {
    let (batch, only_rows) = (batch.clone(), only_rows.to_vec());
    match ask(engine, BatchRequest::Get { batch, only_rows, only_troubled: false, skip: 0, limit }).await? {
        BatchResponse::Batch(view) => Ok(*view),
        _ => Err(unanswered()),
    }
}

async fn ask(engine: &Engine, request: BatchRequest) -> Result<BatchResponse, Failure> {
    Ok(outcome::ask!(engine, Request::Batches { request }, Response::Batches(it) => it))
}
