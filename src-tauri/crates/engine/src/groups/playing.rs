//! Starts a group's members, and starts again those that failed.

use super::{form, rounds, wrong};
use crate::scripts::path_text;
use crate::secrets::Secrets;
use crate::services::Services;
use crate::views::Progress;
use crate::{Engine, dates, delivery};
use errand_protocol::{Code, Event, Failure, GroupId, GroupMember, GroupRound, Request, Rerun, RerunWith, Response};
use errand_protocol::{RunId, RunOptions, ScriptRef, Settings, signed_in_as};
use errand_store::{Home, Pattern, Round, RoundMember};
use serde_json::json;
use std::collections::BTreeMap;
use std::fs::File;
use std::sync::Arc;

/// Answers once every member has been started. As many go on at once as the queue lets.
pub async fn play(
    engine: &Engine,
    services: &Arc<Services>,
    group: &GroupId,
    params: BTreeMap<String, String>,
    options: RunOptions,
) -> Result<GroupRound, Failure> {
    let (home, groups) = (services.home(), services.home().groups());
    let (form, settings) = (groups.get(group)?, home.settings(&options.config)?);
    let members = form::filled_in(home, &form, &params)?;
    if members.is_empty() {
        return Err(wrong(format!("The group “{}” has no skills. Add one.", form.name)));
    }
    let turn = take_turn(services, group)?;
    let number = groups.round_numbers(group)?.first().map_or(1, |last| last + 1);
    let secrets = Secrets::open(home);
    let unstarted = |member: &GroupMember| {
        let mut member = member.clone();
        member.params.retain(|name, text| !form::is_password(&secrets, name, text));
        RoundMember { member, run: None, refusal: None }
    };
    let mut round = Round {
        began: errand_store::now(),
        today: dates::today(&settings)?.to_string(),
        config: binding(&settings, &home.settings(&[])?),
        practice: options.practice,
        delivery: form.delivery,
        members: members.iter().map(unstarted).collect(),
    };
    groups.keep_round(group, number, &round)?;
    services.announce(Event::SkillsChanged);
    for (at, member) in members.iter().enumerate() {
        let request = first_try(home, &round, member, &options);
        start(engine, request, round.members.get_mut(at)).await;
        groups.keep_round(group, number, &round)?;
    }
    drop(turn);
    services.announce(Event::SkillsChanged);
    rounds::round(services, group, Some(number))
}

pub async fn retry(
    engine: &Engine,
    services: &Arc<Services>,
    group: &GroupId,
    number: Option<u32>,
    mut options: RunOptions,
) -> Result<GroupRound, Failure> {
    let (home, groups) = (services.home(), services.home().groups());
    home.settings(&options.config)?;
    let turn = groups.try_turn(group)?.ok_or_else(under_way)?;
    let number = rounds::number(services, group, number)?;
    let mut round = groups.round(group, number)?;
    let states = round.members.iter().map(|member| rounds::member_run(services, member, false));
    let failed: Vec<_> = states.enumerate().filter(|(_, state)| state.can_retry).collect();
    if failed.is_empty() {
        return Err(wrong("None of these skills has failed, so there is nothing to retry."));
    }
    options.practice |= round.practice;
    for (at, state) in failed {
        let Some(stored) = round.members.get_mut(at) else { continue };
        stored.run.clone_from(&state.run);
        let member = stored.member.clone();
        let request = match state.run {
            Some(run) => going_on(services, run, &options),
            None => {
                let config = [round.config.clone(), options.config.clone()].concat();
                first_try(home, &round, &member, &RunOptions { config, ..options.clone() })
            }
        };
        start(engine, request, round.members.get_mut(at)).await;
        groups.keep_round(group, number, &round)?;
    }
    drop(turn);
    services.announce(Event::SkillsChanged);
    rounds::round(services, group, Some(number))
}

/// Two rounds at once could do the same thing twice. Rounds that History has forgotten are cleared away here.
fn take_turn(services: &Services, group: &GroupId) -> Result<File, Failure> {
    let groups = services.home().groups();
    let turn = groups.try_turn(group)?.ok_or_else(under_way)?;
    let numbers = groups.round_numbers(group)?;
    let latest = numbers.first().and_then(|number| groups.round(group, *number).ok());
    let is_live = |member: &RoundMember| rounds::member_run(services, member, false).status.is_live();
    if latest.is_some_and(|round| round.members.iter().any(is_live)) {
        return Err(under_way());
    }
    let is_forgotten = |n: &&u32| rounds::summary(services, group, Some(**n)).is_ok_and(|it| rounds::is_forgotten(&it));
    numbers.iter().skip(1).rev().take_while(is_forgotten).try_for_each(|n| groups.remove_round(group, *n))?;
    Ok(turn)
}

fn under_way() -> Failure {
    wrong("This group is under way already. Wait for it to end, or stop it.")
}

async fn start(engine: &Engine, request: Result<Request, Failure>, stored: Option<&mut RoundMember>) {
    let Some(stored) = stored else { return };
    let answer = match request {
        Ok(request) => engine.request(request).await,
        Err(failure) => Err(failure),
    };
    match answer {
        Ok(Response::Started(run)) => (stored.run, stored.refusal) = (Some(run), None),
        Ok(_) => stored.refusal = Some(Failure::new(Code::Internal, "The run did not start.")),
        Err(failure) => stored.refusal = Some(failure),
    }
}

fn first_try(home: &Home, round: &Round, member: &GroupMember, options: &RunOptions) -> Result<Request, Failure> {
    let (script, mut options) = (home.library(None).get(&member.skill)?.script(), options.clone());
    let usual = round.delivery.clone().map_or_else(|| delivery::of_script(home, &script), |it| Ok(Some(it)))?;
    if let Some(to) = delivery::chosen(home, &home.settings(&options.config)?, usual)? {
        let pattern = Pattern::with_field(&to.pattern, "source", &member.name);
        options.config.extend([format!("deliver_to={}", json!(to.folder)), format!("deliver_as={}", json!(pattern))]);
    }
    options.config.extend(member.sign_ins.iter().flat_map(|names| signed_in_as(names)));
    options.config.push(format!("today={}", json!(round.today)));
    Ok(Request::Play { script: ScriptRef::File(path_text(&script)), params: member.params.clone(), options })
}

/// A rerun, so that what the member has changed on its site is not done again. It plays the skill as it reads now:
/// from the top if nothing was changed, since the fault may lie in what an early step read.
fn going_on(services: &Services, run: RunId, options: &RunOptions) -> Result<Request, Failure> {
    let head = Progress::head_of(&services.store, &run)?;
    let broke_at = head.error.and_then(|error| error.step).unwrap_or(head.steps).max(1);
    let from_step = if crate::rerun::changes_of(&services.store, &run)?.is_empty() { 1 } else { broke_at };
    let (with, params) = (RerunWith::Script(ScriptRef::Run(run.clone())), BTreeMap::new());
    let rerun = Rerun { run, from_step, with, params, pause_at_failure: false, pause_at_action: None };
    Ok(Request::Rerun { rerun, options: options.clone() })
}

/// The settings that a member must keep to if it is only started by a retry. Others may hold a proxy's password.
fn binding(settings: &Settings, stored: &Settings) -> Vec<String> {
    let (own, usual) = (json!(settings), json!(stored));
    let keys =
        ["private", "only_sites", "blocked_sites", "local_sites", "sign_ins", "signed_out", "deliver_to", "deliver_as"];
    let differing = keys.into_iter().filter(|key| own[key] != usual[key] && !own[key].is_null());
    differing.map(|key| format!("{key}={}", own[key])).collect()
}
