//! A group's form: what it must be like to be saved, and which parameters its members share.

use super::wrong;
use crate::params;
use crate::secrets::{Secrets, mentions_password};
use errand_protocol::{Code, Failure, Group, GroupId, GroupMember, Meta, Param};
use errand_store::{Home, is_same_skill_name as is_same_name};
use serde_json::Map;
use std::collections::BTreeMap;

type Typed = BTreeMap<String, String>;

pub fn save(home: &Home, id: Option<GroupId>, mut form: Group) -> Result<GroupId, Failure> {
    let (groups, library) = (home.groups(), home.library(None));
    form.name = crate::skills::distilling::checked_name(&form.name)
        .map_err(|_| wrong("Give the group a name, of one short line.").with_detail("name"))?;
    let is_namesake = |other: &GroupId| groups.get(other).is_ok_and(|it| is_same_name(&it.name, &form.name));
    if groups.ids().iter().any(|other| Some(other) != id.as_ref() && is_namesake(other)) {
        let message = format!("You have a group called “{}” already. Choose another name.", form.name);
        return Err(wrong(message).with_detail("name"));
    }
    if form.members.is_empty() {
        return Err(wrong("A group needs at least one skill. Add one."));
    }
    let mut names: Vec<String> = Vec::new();
    for member in &mut form.members {
        let skill = library.get(&library.find(&member.skill.0)?)?;
        let wanted = Some(member.name.trim()).filter(|it| !it.is_empty()).unwrap_or(&skill.file.name).to_owned();
        member.name = crate::text::numbered(&wanted, " ").find(|name| !names.contains(name)).unwrap_or_default();
        names.push(member.name.clone());
        member.skill = skill.id;
        member.sign_ins.iter().flatten().try_for_each(|name| home.sign_in(name).map(drop))?;
        // In a field of the form, the group's own value of that name would be blamed.
        let own = |failure: Failure| wrong(format!("For “{}”: {failure}", member.name));
        member.params = keepable(home, &skill.file.params, &member.params).map_err(own)?;
    }
    form.params = keepable(home, &open_params(home, &form.members), &form.params)?;
    form.delivery = form.delivery.map(|delivery| crate::delivery::checked(home, &delivery)).transpose()?;
    match id {
        Some(id) => groups.replace(&id, &form).map(|()| id),
        None => groups.add(&form),
    }
}

/// The fields of the form that plays the group. Where the members have different usual values and the group has none,
/// such as each portal's address, each keeps its own and nothing is asked.
pub fn shared(home: &Home, form: &Group) -> Vec<Param> {
    let open = open_params(home, &form.members);
    let merged = |first: &Param| {
        let all: Vec<_> = open.iter().filter(|other| other.name == first.name).collect();
        let default = match form.params.get(&first.name) {
            Some(usual) => Some(usual.as_str().into()),
            None if all.iter().any(|other| other.default.is_none()) => None,
            None if all.iter().all(|other| other.default == first.default) => first.default.clone(),
            None => return None,
        };
        Some(Param { default, ..first.clone() })
    };
    firsts(&open).filter_map(merged).collect()
}

/// The members, each with the shared values that it takes. A value that is wrong for all is the caller's mistake.
pub fn filled_in(home: &Home, form: &Group, typed: &Typed) -> Result<Vec<GroupMember>, Failure> {
    let (open, mut values) = (open_params(home, &form.members), form.params.clone());
    check(&open, typed)?;
    values.extend(typed.clone());
    let unfilled = shared(home, form).into_iter().filter(|param| !values.contains_key(&param.name)).collect();
    params::resolve(&Meta { params: unfilled, ..Meta::default() }, &Typed::new(), &Map::new())
        .map_err(|failure| Failure { message: failure.message.replace("This script", "This group"), ..failure })?;
    let fill = |member: &GroupMember| {
        let taken = open_params(home, std::slice::from_ref(member)).into_iter();
        let taken = taken.filter_map(|param| Some((param.name.clone(), values.get(&param.name)?.clone())));
        GroupMember { params: taken.chain(member.params.clone()).collect(), ..member.clone() }
    };
    Ok(form.members.iter().map(fill).collect())
}

/// Such a value is never written to a group's files.
pub fn is_password(secrets: &Secrets, name: &str, text: &str) -> bool {
    mentions_password(name) || !secrets.hidden(text.to_owned()).is_ok_and(|hidden| hidden == text)
}

/// Of every member, those that it has no value of its own for. A skill that is gone has none.
fn open_params(home: &Home, members: &[GroupMember]) -> Vec<Param> {
    let of = |member: &GroupMember| {
        let mut params = home.library(None).get(&member.skill).map(|skill| skill.file.params).unwrap_or_default();
        params.retain(|param| !member.params.contains_key(&param.name));
        params
    };
    members.iter().flat_map(of).collect()
}

fn firsts(params: &[Param]) -> impl Iterator<Item = &Param> {
    let is_first = |(at, param): &(usize, &Param)| params.iter().take(*at).all(|other| other.name != param.name);
    params.iter().enumerate().filter(is_first).map(|(_, param)| param)
}

fn check(params: &[Param], typed: &Typed) -> Result<(), Failure> {
    for (name, text) in typed {
        let outcomes = params.iter().filter(|param| param.name == *name).map(|param| params::checked(param, text));
        let unknown = || {
            let names = firsts(params).map(|param| param.name.as_str()).collect::<Vec<_>>().join(", ");
            let others =
                if names.is_empty() { "There is none to fill in.".into() } else { format!("There are: {names}.") };
            Failure::new(Code::BadParameter, format!("There is no parameter “{name}”. {others}")).with_detail(name)
        };
        outcomes.reduce(Result::or).ok_or_else(unknown)??;
    }
    Ok(())
}

/// Without the empty ones, and with each path in full, since a schedule runs in another folder.
fn keepable(home: &Home, params: &[Param], typed: &Typed) -> Result<Typed, Failure> {
    let (mut typed, secrets) = (typed.clone(), Secrets::open(home));
    typed.retain(|_, text| !text.is_empty());
    if let Some((name, _)) = typed.iter().find(|(name, text)| is_password(&secrets, name, text)) {
        let message = format!(
            "“{name}” looks like a password, and a group keeps its values as plain text. Leave it empty, and use a \
             saved sign-in or a secret."
        );
        return Err(Failure::new(Code::BadParameter, message).with_detail(name));
    }
    check(params, &typed)?;
    for param in params.iter().filter(|it| it.kind.is_path()) {
        if let Some(text) = typed.get_mut(&param.name)
            && let Some(serde_json::Value::String(whole)) = params::parse(param, text)
        {
            *text = whole;
        }
    }
    Ok(typed)
}
