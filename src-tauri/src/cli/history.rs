//! The commands that find, keep and pass on past runs.

use super::outcome::{self, like_run, unanswered};
use super::show;
use super::terminal::{print, print_json, tell};
use clap::{Args, Subcommand};
use errand_engine::Engine;
use errand_protocol::{
    Code, DiskUse, ExportForm, Exported, Failure, FoundRun, HistoryRequest, HistoryResponse, Millis, Request, Response,
    RunFilter, RunId, Status,
};
use jiff::civil::Date;
use serde_json::json;
use std::process::ExitCode;

#[derive(Subcommand)]
pub enum HistoryCommand {
    /// List runs, newest first
    Runs(Listing),
    /// Give a run a name. An empty one brings its own title back
    Rename {
        /// The run's id
        run: String,
        /// What to call it
        name: String,
    },
    /// Keep a run at the top of History, however old it gets
    Pin {
        /// The run's id
        run: String,
    },
    /// Stop keeping a run at the top of History
    Unpin {
        /// The run's id
        run: String,
    },
    /// Delete runs. For ten minutes, `restore` brings them back
    Delete {
        /// The runs' ids
        #[arg(required = true)]
        runs: Vec<String>,
        /// Free their room at once, with no way back
        #[arg(long)]
        now: bool,
    },
    /// Bring deleted runs back
    Restore {
        /// The runs' ids
        #[arg(required = true)]
        runs: Vec<String>,
    },
    /// Write a run to one HTML file, or to a folder that Errand can import
    Export {
        /// The run's id
        run: String,
        /// A file whose name ends in .html, or else a folder
        #[arg(short, long, value_name = "PATH")]
        output: String,
    },
    /// Add exported runs to History
    Import {
        /// As `errand export` wrote them
        #[arg(required = true, value_name = "FOLDER")]
        folders: Vec<String>,
    },
    /// Show how much of the disk Errand's data takes
    Disk,
}

#[derive(Args)]
pub struct Listing {
    /// Words from the title, steps, answer, result or sites
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    search: Option<String>,
    /// Only runs that stand so, such as failed. Give it again, or with commas, for any of several
    #[arg(long = "status", value_name = "STATUS", value_delimiter = ',', value_parser = status)]
    statuses: Vec<Status>,
    /// Only runs that were on this site, such as shop.example
    #[arg(long)]
    site: Option<String>,
    /// The first day, such as 2026-03-04
    #[arg(long, value_name = "DATE", value_parser = date)]
    since: Option<Date>,
    /// The last day
    #[arg(long, value_name = "DATE", value_parser = date)]
    until: Option<Date>,
    /// Only pinned runs
    #[arg(long)]
    pinned: bool,
    /// List only this many
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
}

pub async fn carry_out(engine: &Engine, command: HistoryCommand, json: bool) -> Result<ExitCode, Failure> {
    let ids = |runs: &[String]| runs.iter().cloned().map(RunId).collect::<Vec<_>>();
    let (runs, said) = match command {
        HistoryCommand::Runs(listing) => return list(engine, listing, json).await,
        HistoryCommand::Export { run, output } => {
            let is_page = [".html", ".htm"].iter().any(|ending| output.to_lowercase().ends_with(ending));
            let form = if is_page { ExportForm::Page } else { ExportForm::Folder };
            let exported = export(engine, RunId(run), form, output).await?;
            if json {
                print_json(&exported);
            }
            return Ok(ExitCode::SUCCESS);
        }
        HistoryCommand::Import { folders } => return import(engine, folders, json).await,
        HistoryCommand::Disk => return disk(engine, json).await,
        HistoryCommand::Rename { run, name } => {
            ask(engine, HistoryRequest::Rename { run: RunId(run.clone()), name }).await?;
            (vec![run], "Renamed.".into())
        }
        HistoryCommand::Pin { run } => {
            ask(engine, HistoryRequest::Pin { run: RunId(run.clone()), pinned: true }).await?;
            (vec![run], "Pinned.".into())
        }
        HistoryCommand::Unpin { run } => {
            ask(engine, HistoryRequest::Pin { run: RunId(run.clone()), pinned: false }).await?;
            (vec![run], "Unpinned.".into())
        }
        HistoryCommand::Delete { runs, now } => {
            ask(engine, HistoryRequest::Delete { runs: ids(&runs) }).await?;
            if now {
                ask(engine, HistoryRequest::Free { runs: Some(ids(&runs)) }).await?;
                (runs, "Deleted for good.".into())
            } else {
                let said = format!("Deleted. For ten minutes, this undoes it: errand restore {}", runs.join(" "));
                (runs, said)
            }
        }
        HistoryCommand::Restore { runs } => {
            ask(engine, HistoryRequest::Restore { runs: ids(&runs) }).await?;
            (runs, "Restored.".into())
        }
    };
    tell(&said);
    if json {
        print_json(&json!({ "runs": runs }));
    }
    Ok(ExitCode::SUCCESS)
}

async fn ask(engine: &Engine, request: HistoryRequest) -> Result<HistoryResponse, Failure> {
    Ok(outcome::ask!(engine, Request::History { request }, Response::History(it) => it))
}

async fn list(engine: &Engine, listing: Listing, json: bool) -> Result<ExitCode, Failure> {
    let filter = RunFilter {
        text: listing.search.unwrap_or_default(),
        statuses: listing.statuses,
        site: listing.site,
        from: listing.since.and_then(start_of),
        before: listing.until.and_then(|day| start_of(day.tomorrow().ok()?)),
        pinned: listing.pinned.then_some(true),
        ..RunFilter::default()
    };
    let is_all = filter == RunFilter::default();
    let request = HistoryRequest::Find { filter, limit: listing.limit.unwrap_or(u32::MAX) };
    let HistoryResponse::Found(found) = ask(engine, request).await? else { return Err(unanswered()) };
    if json {
        print_json(&found.into_iter().filter_map(|row| report(engine, row)).collect::<Vec<_>>());
    } else if found.is_empty() {
        tell(if is_all {
            "There are no runs yet. `errand examples` lists scripts that you can play."
        } else {
            "No run matches."
        });
    } else {
        for FoundRun { summary, excerpt, .. } in found {
            print(&show::row(&summary));
            excerpt.inspect(|it| print(&format!("    {}{}{}", it.before, it.found, it.after)));
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A run whose record cannot be read is listed with that as its error. One that has just been deleted is left out.
fn report(engine: &Engine, FoundRun { summary, .. }: FoundRun) -> Option<serde_json::Value> {
    match engine.progress(&summary.run).report() {
        Ok(report) => Some(json!(report)),
        Err(failure) if failure.code == Code::NotFound => None,
        Err(failure) => Some(like_run(json!({
            "run": summary.run, "status": summary.status, "check": summary.check, "error": failure, "title": summary.title,
        }))),
    }
}

pub async fn export(engine: &Engine, run: RunId, form: ExportForm, path: String) -> Result<Exported, Failure> {
    let HistoryResponse::Exported(exported) = ask(engine, HistoryRequest::Export { run, form, path }).await? else {
        return Err(unanswered());
    };
    exported.warnings.iter().for_each(|warning| tell(warning));
    tell(&format!("Written to {}", exported.path));
    Ok(exported)
}

/// A folder that cannot be imported does not keep the others out.
async fn import(engine: &Engine, folders: Vec<String>, json: bool) -> Result<ExitCode, Failure> {
    let (mut outcomes, mut exit) = (Vec::new(), ExitCode::SUCCESS);
    for path in folders {
        match ask(engine, HistoryRequest::Import { path }).await {
            Ok(HistoryResponse::Imported(imported)) => {
                let outcome = if imported.was_known { "is in History already" } else { "was imported" };
                tell(&format!("“{}” {outcome}.", imported.title));
                imported.warnings.iter().for_each(|warning| tell(warning));
                if !json {
                    print(&imported.run.0);
                }
                outcomes.push(json!(imported));
            }
            Ok(_) => return Err(unanswered()),
            Err(failure) => {
                exit = super::refuse(&failure, false);
                outcomes.push(json!({ "run": null, "error": failure }));
            }
        }
    }
    if json {
        print_json(&outcomes);
    }
    Ok(exit)
}

async fn disk(engine: &Engine, json: bool) -> Result<ExitCode, Failure> {
    let HistoryResponse::DiskUse(used) = ask(engine, HistoryRequest::MeasureDisk).await? else {
        return Err(unanswered());
    };
    if json {
        print_json(&used);
        return Ok(ExitCode::SUCCESS);
    }
    let DiskUse { runs, deleted_runs, records, pictures, files, checkpoints, scripts, other, total } = used;
    let parts = [
        ("Records", records),
        ("Pictures", pictures),
        ("Files", files),
        ("Checkpoints", checkpoints),
        ("Scripts", scripts),
        ("Other", other),
        ("Total", total),
    ];
    parts.iter().for_each(|(part, bytes)| print(&format!("{part:<12}{:>10.1} MB", *bytes as f64 / 1e6)));
    print(&format!(
        "Runs: {runs}, and {deleted_runs} deleted that can still be restored. In {}",
        engine.home().display()
    ));
    Ok(ExitCode::SUCCESS)
}

fn start_of(day: Date) -> Option<Millis> {
    Some(day.to_zoned_datetime(jiff::tz::TimeZone::system()).ok()?.timestamp().as_millisecond())
}

fn date(text: &str) -> Result<Date, &'static str> {
    text.trim().parse().map_err(|_| "write it as year-month-day, such as 2026-03-04")
}

fn status(text: &str) -> Result<Status, &'static str> {
    serde_json::from_value(text.trim().to_lowercase().replace(['-', ' '], "_").into()).map_err(|_| {
        "the statuses are running, paused, succeeded, failed, gave_up, over_budget, needs_user, stopped and interrupted"
    })
}
