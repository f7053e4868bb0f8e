//! `errand groups save`. What is not given stays as the group has it.

use super::ask;
use crate::cli::deliver::{self, DeliveryFlags};
use crate::cli::flags::key_and_value;
use clap::Args;
use errand_engine::Engine;
use errand_protocol::{Code, Failure, Group, GroupId, GroupMember, GroupRequest, GroupResponse, SkillId};

#[derive(Args)]
pub struct SaveArguments {
    /// The group's name
    name: String,
    /// A member, and what its rows are labelled with. Give it once for each, in place of those that the group has
    #[arg(long = "skill", value_name = "[LABEL=]SKILL")]
    skills: Vec<String>,
    /// The usual value of a shared parameter; or with a label, that member's own. An empty value removes it
    #[arg(long = "param", value_name = "[LABEL:]KEY=VALUE", value_parser = key_and_value)]
    params: Vec<(String, String)>,
    /// A saved sign-in for one member, in place of its skill's; with nothing after the =, its skill's again
    #[arg(long = "sign-in", value_name = "LABEL=NAME", value_parser = key_and_value)]
    sign_ins: Vec<(String, String)>,
    /// A member that starts signed out, even if its skill has a saved sign-in
    #[arg(long, value_name = "LABEL")]
    signed_out: Vec<String>,
    /// Give the group another name. Its id stays
    #[arg(long, value_name = "NAME")]
    rename: Option<String>,
    #[command(flatten)]
    delivery: DeliveryFlags,
}

impl SaveArguments {
    pub async fn request(self, engine: &Engine) -> Result<GroupRequest, Failure> {
        let (group, mut form) = match ask(engine, GroupRequest::Get { group: GroupId(self.name.clone()) }).await {
            Ok(GroupResponse::Group(view)) => view.problem.map_or(Ok((Some(view.group), view.form)), Err)?,
            Err(failure) if failure.code != Code::NotFound => return Err(failure),
            _ => (None, Group { name: self.name, ..Group::default() }),
        };
        form.name = self.rename.unwrap_or(form.name);
        if !self.skills.is_empty() {
            form.members = self.skills.iter().map(|typed| member(typed)).collect();
        }
        for (key, text) in self.params {
            match key.rsplit_once(':') {
                Some((label, key)) => labelled(&mut form, label)?.params.insert(key.into(), text),
                None => form.params.insert(key, text),
            };
        }
        for (label, _) in &self.sign_ins {
            labelled(&mut form, label)?.sign_ins = None;
        }
        for label in &self.signed_out {
            labelled(&mut form, label)?.sign_ins = Some(Vec::new());
        }
        for (label, name) in self.sign_ins.into_iter().filter(|(_, name)| !name.is_empty()) {
            labelled(&mut form, &label)?.sign_ins.get_or_insert_default().push(name);
        }
        form.delivery = match self.delivery {
            DeliveryFlags { deliver_to: None, deliver_as: None } => form.delivery,
            DeliveryFlags { deliver_to: Some(folder), .. } if folder.is_empty() => None,
            DeliveryFlags { deliver_to, deliver_as } => Some(deliver::changed(form.delivery, deliver_to, deliver_as)),
        };
        Ok(GroupRequest::Save { group, form })
    }
}

fn member(typed: &str) -> GroupMember {
    let (name, skill) = typed.split_once('=').unwrap_or(("", typed));
    let (params, sign_ins) = Default::default();
    GroupMember { skill: SkillId(skill.trim().into()), name: name.trim().into(), params, sign_ins }
}

/// A member with no label goes by its skill.
fn labelled<'a>(form: &'a mut Group, label: &str) -> Result<&'a mut GroupMember, Failure> {
    let is_it = |name: &str| name.to_lowercase() == label.trim().to_lowercase();
    let mut found = form.members.iter_mut().filter(|member| is_it(&member.name) || is_it(&member.skill.0));
    match (found.next(), found.next()) {
        (Some(member), None) => Ok(member),
        _ => {
            let message = format!("“{label}” is not the label of one member. Label each with --skill LABEL=SKILL.");
            Err(Failure::new(Code::BadRequest, message))
        }
    }
}
