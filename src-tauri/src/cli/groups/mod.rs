//! The commands for groups of skills.

mod following;
mod saving;

use super::flags::{Common, key_and_value};
use super::outcome::{self, say, say_done};
use super::terminal::{print, print_json, tell};
use super::{deliver, show};
use clap::{Args, Subcommand};
use errand_engine::Engine;
use errand_protocol::{
    Failure, GroupId, GroupRequest, GroupResponse, GroupView, Request, Response, RoundSummary, Status,
};
use std::process::ExitCode;

#[derive(Args)]
pub struct GroupsArguments {
    #[command(subcommand)]
    command: Option<GroupsCommand>,
}

#[derive(Subcommand)]
enum GroupsCommand {
    /// List the groups (the default)
    List,
    /// Make a group, or change the one of that name
    Save(saving::SaveArguments),
    /// Show a group, and each time that it was played
    Show {
        /// The group's name or id
        group: String,
    },
    /// Play all of its skills, and print the merged result
    Play {
        /// The group's name or id
        group: String,
        /// A value for each skill that has this parameter, and no value of its own for it
        #[arg(long = "param", value_name = "KEY=VALUE", value_parser = key_and_value)]
        params: Vec<(String, String)>,
        #[command(flatten)]
        common: Common,
    },
    /// Go on with the skills that failed, and with no others
    Retry {
        #[command(flatten)]
        round: RoundArguments,
        #[command(flatten)]
        common: Common,
    },
    /// Print the merged result again
    Result(RoundArguments),
    /// Stop the skills that are under way
    Stop(RoundArguments),
    /// Delete a group. Its skills and their runs stay
    #[command(alias = "remove")]
    Delete {
        /// The group's name or id
        group: String,
    },
}

#[derive(Args)]
struct RoundArguments {
    /// The group's name or id
    group: String,
    /// Which time that it was played, from 1 [default: the latest]
    #[arg(long, value_name = "N")]
    round: Option<u32>,
}

pub async fn carry_out(engine: &Engine, arguments: GroupsArguments, json: bool) -> Result<ExitCode, Failure> {
    let request = match arguments.command.unwrap_or(GroupsCommand::List) {
        GroupsCommand::List => GroupRequest::List,
        GroupsCommand::Save(arguments) => arguments.request(engine).await?,
        GroupsCommand::Show { group } => GroupRequest::Get { group: GroupId(group) },
        GroupsCommand::Delete { group } => GroupRequest::Delete { group: GroupId(group) },
        GroupsCommand::Stop(RoundArguments { group, round }) => GroupRequest::Stop { group: GroupId(group), round },
        GroupsCommand::Result(RoundArguments { group, round }) => {
            GroupRequest::GetRound { group: GroupId(group), round, ended: false }
        }
        GroupsCommand::Play { group, params, common } => {
            let (params, options) = (params.into_iter().collect(), common.options());
            let request = GroupRequest::Play { group: GroupId(group), params, options };
            return following::to_end(engine, request, &common, json).await;
        }
        GroupsCommand::Retry { round: RoundArguments { group, round }, common } => {
            let request = GroupRequest::Retry { group: GroupId(group), round, options: common.options() };
            return following::to_end(engine, request, &common, json).await;
        }
    };
    match ask(engine, request).await? {
        GroupResponse::Groups(all) if json => print_json(&all),
        GroupResponse::Groups(all) if all.is_empty() => {
            tell("There are no groups yet. `errand groups save` makes one.")
        }
        GroupResponse::Groups(all) => all.iter().for_each(|group| print(&line(group))),
        GroupResponse::Group(group) => say(json, &group, whole(&group)),
        GroupResponse::Round(round) => following::report(&round, json),
        GroupResponse::Done => say_done(json, "Done."),
    }
    Ok(ExitCode::SUCCESS)
}

async fn ask(engine: &Engine, request: GroupRequest) -> Result<GroupResponse, Failure> {
    Ok(outcome::ask!(engine, Request::Groups { request }, Response::Groups(it) => it))
}

fn line(GroupView { group, form, rounds, problem, .. }: &GroupView) -> String {
    let latest = rounds.first().map_or_else(|| "not played yet".into(), tally);
    let about = problem.as_ref().map_or_else(|| format!("{}  {latest}", form.name), ToString::to_string);
    format!("{:<28}  {about}", group.0)
}

fn whole(GroupView { form, shared, rounds, problem, .. }: &GroupView) -> String {
    let mut lines = vec![problem.as_ref().map_or_else(|| form.name.clone(), ToString::to_string)];
    for member in &form.members {
        let own = member.params.iter().map(|(name, text)| format!("  {name}={text}"));
        let sign_ins = member.sign_ins.iter().map(|names| format!("  {}", super::flags::account(names)));
        lines.push(format!("  {} ({}){}", member.name, member.skill, own.chain(sign_ins).collect::<String>()));
    }
    lines.extend(shared.iter().map(super::skills::words::param));
    lines.extend(form.delivery.as_ref().map(deliver::words));
    lines.extend(rounds.iter().map(|it| format!("Round {}  {}  {}", it.round, show::time(it.began), tally(it))));
    lines.join("\n")
}

fn tally(RoundSummary { status, members, .. }: &RoundSummary) -> String {
    let succeeded = members.iter().filter(|member| member.status == Status::Succeeded).count();
    format!("{}: {succeeded} of {} succeeded", show::status(*status), members.len())
}
