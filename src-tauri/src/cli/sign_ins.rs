//! The commands for saved sign-ins and for recording. Both open a browser window, which the user works in.

use super::flags::{Config, SignIns};
use super::outcome::ask;
use super::terminal::{interruption, print, print_json, tell};
use super::{running, show};
use clap::Subcommand;
use errand_engine::{Engine, Home};
use errand_protocol::{
    ByHandRequest, ByHandResponse, Code, Consent, Failure, Request, Response, RunOptions, SignInRequest, SignInView,
    Status,
};
use std::process::ExitCode;

#[derive(Subcommand)]
pub enum ByHandCommand {
    /// Save a sign-in for runs to use, and manage the saved ones
    SignIns {
        #[command(subcommand)]
        command: Option<SignInCommand>,
    },
    /// Do a chore yourself in a browser window, and get a script of it
    Record {
        /// The address to start at
        url: String,
        /// What to call the script
        #[arg(long, default_value = "", hide_default_value = true)]
        name: String,
        #[command(flatten)]
        sign_ins: SignIns,
        #[command(flatten)]
        config: Config,
    },
}

#[derive(Subcommand)]
pub enum SignInCommand {
    /// List them, and the sites that open in a window of their own (the default)
    List,
    /// Sign in by hand in a browser window, and save that
    Add {
        /// The sign-in's name
        name: String,
        /// The site's address
        url: String,
        #[command(flatten)]
        config: Config,
    },
    /// Sign in again
    Renew {
        /// The sign-in's name
        name: String,
        #[command(flatten)]
        config: Config,
    },
    /// Give one another name. The old one still finds it
    Rename {
        /// The sign-in's name
        name: String,
        /// Its name from now on
        new_name: String,
    },
    /// Delete one, with its cookies
    #[command(alias = "delete")]
    Remove {
        /// The sign-in's name
        name: String,
    },
    /// Stop opening a site in a window of its own
    ForgetWindow {
        /// As `errand sign-ins` lists it
        site: String,
    },
}

/// In a window that the user works in.
fn options(config: Config, sign_ins: Option<String>) -> RunOptions {
    let usual = ["visible=true", "wait_for_answers=true"].map(String::from);
    let config = usual.into_iter().chain(config.settings).chain(sign_ins).collect();
    RunOptions { config, consent: Consent::Ask, ..Default::default() }
}

pub async fn carry_out(engine: &Engine, command: ByHandCommand, json: bool) -> Result<ExitCode, Failure> {
    let command = match command {
        ByHandCommand::Record { url, name, sign_ins, config } => {
            let options = options(config, sign_ins.config());
            if Home::at(engine.home())?.settings(&options.config)?.private {
                let message = "Runs are private, so the recording would be gone as soon as this command ends. To keep \
                               its script, add -c private=false.";
                return Err(Failure::new(Code::BadRequest, message));
            }
            let request = ByHandRequest::Record { name, address: url, options };
            return by_hand(engine, request, json).await;
        }
        ByHandCommand::SignIns { command } => command.unwrap_or(SignInCommand::List),
    };
    let request = match command {
        SignInCommand::Add { name, url, config } => {
            return by_hand(engine, ByHandRequest::SignIn { name, address: url, options: options(config, None) }, json)
                .await;
        }
        SignInCommand::Renew { name, config } => {
            return by_hand(engine, ByHandRequest::Renew { name, options: options(config, None) }, json).await;
        }
        SignInCommand::List => SignInRequest::List,
        SignInCommand::Rename { name, new_name } => SignInRequest::Rename { name, new_name },
        SignInCommand::Remove { name } => SignInRequest::Remove { name },
        SignInCommand::ForgetWindow { site } => SignInRequest::ForgetWindow { site },
    };
    let view = ask!(engine, Request::SignIns { request }, Response::SignIns(it) => it);
    if json {
        print_json(&view);
    } else {
        if view.sign_ins.is_empty() {
            tell("No sign-in is saved. Save one with `errand sign-ins add NAME URL`.");
        }
        view.sign_ins.iter().for_each(|sign_in| print(&line(sign_in)));
        view.windowed_sites.iter().for_each(|site| print(&format!("{site} opens in a window of its own")));
    }
    Ok(ExitCode::SUCCESS)
}

fn line(SignInView { name, site, expired, problem, .. }: &SignInView) -> String {
    match problem {
        Some(problem) => format!("{name}  {problem}"),
        None => format!("{name}  {site}{}", if *expired { "  expired" } else { "" }),
    }
}

async fn by_hand(engine: &Engine, request: ByHandRequest, json: bool) -> Result<ExitCode, Failure> {
    let interruption = interruption();
    let run = ask!(engine, Request::ByHand { request }, Response::ByHand(ByHandResponse::Started(it)) => it);
    let report = running::follow_own(engine, run, interruption, true).await?;
    match &report.script {
        _ if json => print_json(&report),
        Some(script) => print(script),
        None => show::outcome(report.answer.as_deref(), &report.result).iter().for_each(|it| print(it)),
    }
    Ok(if report.status == Status::Succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
