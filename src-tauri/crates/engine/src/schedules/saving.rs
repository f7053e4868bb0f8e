//! Checks a plan while the user is there to mend it, and keeps it.

use super::condition::Condition;
use super::record::{self, HIDDEN, Record, is_same_name};
use super::target::{self, Resolved};
use super::times::{Mark, Times};
use super::{clock, wrong};
use crate::scripts::path_text;
use crate::services::Services;
use crate::{params, scripts, secrets, skills, text};
use errand_protocol::{Failure, Meta, RunId, SchedulePlan, ScheduleSubject, ScheduleWatch, Settings};
use errand_store::Home;
use serde_json::{Map, json};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

const LONGEST_NAME: usize = 80;

/// Gives the schedule's id.
pub async fn save(services: &Arc<Services>, id: Option<String>, mut plan: SchedulePlan) -> Result<String, Failure> {
    let home = services.home();
    let times = Times::new(&plan.timing)?;
    times.tidy(&mut plan.timing);
    let Resolved { target, run } = target::resolve(services, plan.target.clone())?;
    plan.target = target.clone();
    let subject = target::describe(services, &Resolved { target, run: None }).await?;

    let mut passwords = Vec::new();
    if let Some(run) = &run {
        inherit(services, run, &subject, &mut plan)?;
        passwords.extend(home.masks_of(run).into_iter().map(|mask| mask.value.0));
    }
    if let Some(id) = &id {
        let kept = home.schedules()?.hidden_values(id)?;
        passwords.extend(kept.values().cloned());
        let untouched: Vec<_> = kept.into_iter().filter(|(name, _)| is_hidden(&plan, name)).collect();
        plan.params.extend(untouched);
    }
    let settings = check_choices(home, &mut plan)?;
    check_params(home, &settings, &subject, &mut plan)?;
    let hidden = hide(&mut plan.params, &passwords);
    let allowed = plan.allow_irreversible.then(|| target::digest(services, &plan.target)).transpose()?;

    let (now, schedules) = (clock::now()?, home.schedules()?);
    let mut others = record::readable(home, &schedules);
    others.retain(|(other, _)| Some(other) != id.as_ref());
    let is_twin = |(other, it): &&(String, Record)| {
        is_same_work(&it.plan, &plan) && schedules.hidden_values(other).is_ok_and(|values| values == hidden)
    };
    if let Some((_, twin)) = others.iter().find(is_twin) {
        let name = &twin.plan.name;
        return Err(wrong(format!(
            "“{name}” already does this at those times. Change that one, so that nothing is done twice."
        )));
    }
    plan.name = free_name(if plan.name.trim().is_empty() { &subject.name } else { &plan.name }, &others);

    let earlier = id.as_ref().map(|id| Record::read(&schedules, id)).transpose()?;
    let mut mark = earlier.as_ref().map(|it| it.mark.clone()).unwrap_or_default();
    if earlier.as_ref().is_none_or(|it| it.plan.timing != plan.timing) {
        if earlier.as_ref().is_some_and(|it| it.plan.timing.timetable != plan.timing.timetable) {
            mark = Mark::default();
        }
        times.start(&mut mark, now);
    }
    let record = match earlier {
        Some(earlier) => Record { plan, mark, allowed, ..earlier },
        None => {
            let made = errand_store::now();
            Record { plan, made, mark, allowed, paused: None, failures: 0, underway: None, latest: Vec::new() }
        }
    };
    let id = id.unwrap_or_else(|| format!("{:08x}", fastrand::u32(..)));
    schedules.hide_values(&id, &hidden)?;
    record.write(&schedules, &id).map(|()| id)
}

/// Takes over what the user gave a run, which may be deleted long before the schedule is.
fn inherit(
    services: &Services,
    run: &RunId,
    subject: &ScheduleSubject,
    plan: &mut SchedulePlan,
) -> Result<(), Failure> {
    let (_, scope) = crate::reach::read(&services.store, run)?;
    if scope.is_foreign {
        return Err(wrong(
            "This run comes from an import, so its values are not yours. Save it as a skill, and schedule that.",
        ));
    }
    let is_taken = |name: &String| subject.params.is_empty() || subject.params.iter().any(|it| it.name == *name);
    for (name, value) in scripts::of_run(services, run.clone())?.params.into_iter().filter(|(name, _)| is_taken(name)) {
        plan.params.entry(name).or_insert_with(|| text::of_value(&value).unwrap_or_default());
    }
    if plan.sign_ins.is_none() {
        let used: Vec<_> = crate::sign_ins::of_run(services, run)?.into_iter().map(|it| it.name).collect();
        plan.sign_ins = Some(used).filter(|names| !names.is_empty());
    }
    let local = scope.local_sites.union(&scope.addresses).cloned().collect();
    let lists = [("only", scope.only_sites), ("blocked", scope.blocked_sites), ("local", local)];
    let given = lists.into_iter().filter(|(_, sites)| !sites.is_empty());
    let settings = given.map(|(kind, sites)| format!("{kind}_sites={}", json!(sites)));
    let private = services.store.is_private(run)?.then(|| "private=true".to_owned());
    plan.config = settings.chain(private).chain(std::mem::take(&mut plan.config)).collect();
    Ok(())
}

fn check_choices(home: &Home, plan: &mut SchedulePlan) -> Result<Settings, Failure> {
    for entry in &mut plan.config {
        if let Some(file) = errand_system::real_path(&*entry).ok().filter(|path| path.is_file()) {
            *entry = path_text(&file);
        } else if entry.split_once('=').is_some_and(|(key, value)| key.trim() == "cdp" && value.contains("://")) {
            let advice = "Save it with `errand remotes add NAME`, and give its name.";
            return Err(wrong(format!(
                "A remote browser's address may hold a token, so no schedule keeps one. {advice}"
            )));
        }
    }
    let settings = home.settings(&plan.config)?;
    plan.sign_ins.iter().flatten().try_for_each(|name| home.sign_in(name).map(drop))?;
    plan.watch.condition.take_if(|words| words.trim().is_empty());
    plan.watch.condition.iter().try_for_each(|words| Condition::read(words).map(drop))?;
    if settings.private && plan.watch != ScheduleWatch::default() {
        return Err(wrong("A private run keeps no result, so there is nothing to watch. Leave out one or the other."));
    }
    if plan.pause_after == 0 {
        return Err(wrong("The number of failures that pause a schedule must be 1 or more."));
    }
    Ok(settings)
}

fn check_params(
    home: &Home,
    settings: &Settings,
    subject: &ScheduleSubject,
    plan: &mut SchedulePlan,
) -> Result<(), Failure> {
    let meta = Meta { params: subject.params.clone(), ..Meta::default() };
    let resolved = params::resolve(&meta, &plan.params, &Map::new())?;
    // Whoever runs it will be in another folder.
    for param in meta.params.iter().filter(|param| param.kind.is_path()) {
        plan.params.extend(resolved.given.get(&param.name).and_then(text::of_value).map(|it| (param.name.clone(), it)));
    }
    match &subject.script {
        Some(script) => resolved.on(&skills::calendar(home, Some(Path::new(script)), settings)?, &meta).map(drop),
        None => Ok(()),
    }
}

fn is_hidden(plan: &SchedulePlan, name: &str) -> bool {
    plan.params.get(name).is_some_and(|value| value == HIDDEN)
}

/// Takes the passwords out of `params`.
fn hide(params: &mut BTreeMap<String, String>, passwords: &[String]) -> BTreeMap<String, String> {
    let holds_one = |value: &str| passwords.iter().any(|password| value.contains(password.as_str()));
    let secret = params
        .iter_mut()
        .filter(|(name, value)| !value.is_empty() && (secrets::mentions_password(name) || holds_one(value)));
    secret.map(|(name, value)| (name.clone(), std::mem::replace(value, HIDDEN.into()))).collect()
}

fn is_same_work(one: &SchedulePlan, other: &SchedulePlan) -> bool {
    (&one.target, &one.params, &one.sign_ins, &one.timing)
        == (&other.target, &other.params, &other.sign_ins, &other.timing)
}

fn free_name(wanted: &str, others: &[(String, Record)]) -> String {
    let stem: String = wanted.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_NAME).collect();
    let mut names = text::numbered(&stem, " ");
    names.find(|name| !others.iter().any(|(_, other)| is_same_name(&other.plan.name, name))).unwrap_or_default()
}
