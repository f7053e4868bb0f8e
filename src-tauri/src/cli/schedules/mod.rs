//! `errand schedule`.

mod words;

use super::flags::{Account, Config, Sites, key_and_value};
use super::outcome::{self, unanswered};
use super::terminal::{interruption, print, print_json, tell};
use clap::{Args, Subcommand};
use errand_engine::Engine;
use errand_protocol::{
    Failure, Request, Response, SchedulePlan, ScheduleRequest, ScheduleResponse, ScheduleTarget, ScheduleTiming,
    ScheduleWatch, SchedulesRan, Status,
};
use serde_json::json;
use std::process::ExitCode;

#[derive(Subcommand)]
pub enum ScheduleCommand {
    /// Play a script, a skill or a group at set times
    Add(Box<AddArguments>),
    /// List the schedules, with their next times and their health (the default)
    List,
    /// Show one schedule and its latest runs
    Show {
        /// The schedule's name or id
        schedule: String,
    },
    /// Keep a schedule from running
    Pause {
        /// The schedule's name or id
        schedule: String,
    },
    /// Let a paused schedule run again, from its next time on
    Resume {
        /// The schedule's name or id
        schedule: String,
    },
    /// Remove a schedule; its runs stay in the history
    #[command(alias = "delete")]
    Remove {
        /// The schedule's name or id
        schedule: String,
    },
    /// Run a schedule now, as it would at its time
    Run {
        /// The schedule's name or id
        schedule: String,
    },
    /// Run what is due and wait for it; for cron, systemd or Task Scheduler to call
    RunDue,
    /// Have Errand start in the tray when you sign in to this computer
    AtSignIn {
        /// Whether it does
        #[arg(value_parser = ["on", "off"])]
        choice: String,
    },
}

#[derive(Args)]
pub struct AddArguments {
    /// A script's file, a skill's or a group's name, or a run whose script to play
    target: String,
    /// Such as "every weekday at 8", "every 6 hours" or "the first working day of the month at 9"
    #[arg(required = true)]
    when: Vec<String>,
    /// What to call the schedule [default: the name of what it plays]
    #[arg(long)]
    name: Option<String>,
    /// A value for a parameter; a date such as "yesterday" counts from the scheduled day
    #[arg(long = "param", value_name = "KEY=VALUE", value_parser = key_and_value)]
    params: Vec<(String, String)>,
    /// Notify when the result differs from the one before
    #[arg(long)]
    on_change: bool,
    /// Notify of rows that the schedule has never seen before
    #[arg(long)]
    on_new_rows: bool,
    /// Notify when the result meets this, such as "price below 30"
    #[arg(long, value_name = "CONDITION")]
    on: Option<String>,
    /// Go by this zone's clock, such as Europe/Berlin, in place of the computer's
    #[arg(long, value_name = "ZONE")]
    time_zone: Option<String>,
    /// A day that does not count, such as "25 December" or 2027-03-26; give it once for each
    #[arg(long = "day-off", value_name = "DAY")]
    days_off: Vec<String>,
    /// Allow the steps that cannot be undone, for as long as the script does not change
    #[arg(short, long)]
    yes: bool,
    /// Let the model repair a step that no longer works, which costs money
    #[arg(long)]
    allow_repair: bool,
    /// Pause after this many failures in a row
    #[arg(long, value_name = "N", default_value_t = 3)]
    pause_after: u32,
    #[command(flatten)]
    account: Account,
    #[command(flatten)]
    config: Config,
    /// Look for the skill in this folder, in place of your own library
    #[arg(long, value_name = "FOLDER")]
    library: Option<String>,
    /// Change this schedule to what is given here, in place of adding one
    #[arg(long, value_name = "SCHEDULE")]
    replace: Option<String>,
    #[command(flatten)]
    sites: Sites,
}

pub async fn carry_out(engine: &Engine, command: Option<ScheduleCommand>, json: bool) -> Result<ExitCode, Failure> {
    let (request, done) = match command.unwrap_or(ScheduleCommand::List) {
        ScheduleCommand::Add(arguments) => (adding(engine, *arguments).await?, words::WHO_RUNS_THEM),
        ScheduleCommand::List => (ScheduleRequest::List { of: None }, ""),
        ScheduleCommand::Show { schedule } => (ScheduleRequest::Get { schedule }, ""),
        ScheduleCommand::Pause { schedule } => (ScheduleRequest::Pause { schedule }, ""),
        ScheduleCommand::Resume { schedule } => (ScheduleRequest::Resume { schedule }, ""),
        ScheduleCommand::Remove { schedule } => (ScheduleRequest::Remove { schedule }, "The schedule is removed."),
        ScheduleCommand::Run { schedule } => (ScheduleRequest::RunNow { schedule, wait: true }, ""),
        ScheduleCommand::RunDue => (ScheduleRequest::RunDue, ""),
        ScheduleCommand::AtSignIn { choice } if choice == "on" => {
            (ScheduleRequest::StartAtSignIn { on: true }, "Errand will start in the tray when you sign in.")
        }
        ScheduleCommand::AtSignIn { .. } => {
            (ScheduleRequest::StartAtSignIn { on: false }, "Errand will not start when you sign in.")
        }
    };
    match until_interrupted(engine, request).await? {
        ScheduleResponse::Ran(ran) => return Ok(report(&ran, json)),
        ScheduleResponse::Schedules(all) => {
            all.unreadable.iter().for_each(|it| tell(&words::unreadable(it)));
            match json {
                true => print_json(&all.schedules),
                false if all.schedules.is_empty() => tell("There are no schedules. `errand schedule add` makes one."),
                false => all.schedules.iter().for_each(|it| print(&words::row(it))),
            }
        }
        ScheduleResponse::Schedule(view) if json => print_json(&view),
        ScheduleResponse::Schedule(view) => print(&words::whole(&view)),
        _ if json => print_json(&json!({ "ok": true })),
        _ => {}
    }
    if !json && !done.is_empty() {
        tell(done);
    }
    Ok(ExitCode::SUCCESS)
}

async fn ask(engine: &Engine, request: ScheduleRequest) -> Result<ScheduleResponse, Failure> {
    Ok(outcome::ask!(engine, Request::Schedules { request }, Response::Schedules(it) => it))
}

/// Ctrl+C stops the runs, and the answer then says so.
async fn until_interrupted(engine: &Engine, request: ScheduleRequest) -> Result<ScheduleResponse, Failure> {
    let (interruption, stopper) = (interruption(), engine.clone());
    tokio::spawn(async move {
        interruption.await;
        stopper.shutdown().await;
    });
    ask(engine, request).await
}

async fn adding(engine: &Engine, arguments: AddArguments) -> Result<ScheduleRequest, Failure> {
    let words = arguments.when.join(" ");
    let ScheduleResponse::Timetable(timetable) = ask(engine, ScheduleRequest::ReadTimetable { words }).await? else {
        return Err(unanswered());
    };
    let plan = SchedulePlan {
        name: arguments.name.unwrap_or_default(),
        target: ScheduleTarget::Named { name: arguments.target, library: arguments.library },
        params: arguments.params.into_iter().collect(),
        timing: ScheduleTiming { timetable, time_zone: arguments.time_zone, days_off: arguments.days_off },
        watch: ScheduleWatch { changes: arguments.on_change, new_rows: arguments.on_new_rows, condition: arguments.on },
        sign_ins: arguments.account.chosen(),
        config: arguments.config.settings.into_iter().chain(arguments.sites.config()).collect(),
        allow_irreversible: arguments.yes,
        allow_repair: arguments.allow_repair,
        pause_after: arguments.pause_after,
    };
    Ok(ScheduleRequest::Save { schedule: arguments.replace, plan: plan.into() })
}

/// With nothing due it says nothing, since cron mails whatever is said.
fn report(SchedulesRan { ran, unreadable }: &SchedulesRan, json: bool) -> ExitCode {
    unreadable.iter().for_each(|it| tell(&words::unreadable(it)));
    if json {
        print_json(ran);
    } else {
        ran.iter().for_each(|it| print(&format!("{}  {}", it.name, words::occurrence(&it.occurrence))));
    }
    let all_are =
        |statuses: &[Status]| unreadable.is_empty() && ran.iter().all(|it| statuses.contains(&it.occurrence.status));
    ExitCode::from(match (all_are(&[Status::Succeeded]), all_are(&[Status::Succeeded, Status::NeedsUser])) {
        (true, _) => 0,
        (false, true) => 3,
        (false, false) => 1,
    })
}
