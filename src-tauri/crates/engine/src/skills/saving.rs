//! Puts a skill in the library, or adds to the one that is there, so that it holds no twins.

use super::distilling::checked_name;
use super::proposal::identifier;
use super::{NewSkill, SavedFrom, Solved, add_new, changed, distil, inherit, new_version, shape, summary, wrong};
use crate::results::label;
use crate::services::Services;
use errand_protocol::{Code, DraftValue, Failure, PictureForm, SavedSkill, SkillDraft, SkillExample, SkillId};
use errand_script::source::edit::parameters::without_meta;
use errand_store::skill::PICTURE;
use errand_store::{Library, Skill};
use std::sync::Arc;

/// Each is played by every check.
pub const MOST_EXAMPLES: usize = 8;

pub async fn save(
    services: &Arc<Services>,
    library: &Library,
    solved: &Solved,
    draft: &SkillDraft,
) -> Result<SavedSkill, Failure> {
    let (home, skills, name) = (services.home(), library.skills()?, checked_name(&draft.name)?);
    let namesake = skills.iter().find(|skill| is_same_name(&skill.file.name, &name));
    let new = distil(solved, &namesake.map_or_else(|| draft.clone(), |old| with_names_of(old, draft)))?;
    let code = without_meta(&new.source)?;
    let is_twin = |skill: &&Skill| {
        skill.file.sites.first() == new.file.sites.first()
            && without_meta(&skill.source).is_ok_and(|known| known == code)
    };
    // Under another name and with other usual values, the same code is another chore.
    let twin = skills.iter().filter(is_twin).find(|skill| has_same_defaults(skill, &new));
    let known = match (namesake, twin) {
        (Some(skill), _) if skill.source == new.source => Some(skill.id.clone()),
        (Some(skill), _) => Some(replace(services, library, skill, &new).await?),
        (None, twin) => twin.filter(|_| !draft.keeps_name).map(|skill| skill.id.clone()),
    };
    let from = solved.run.clone().zip(new.file.examples.first()).filter(|_| !solved.imported);
    let from = from.map(|(run, example)| SavedFrom { run, params: example.params.clone() });
    let skill = match &known {
        Some(id) => merge(services, library, id, new.file.wordings, new.file.examples)?,
        None => {
            let picture = solved.picture.as_ref().and_then(|id| home.picture(id, PictureForm::Thumbnail).ok());
            let more = Vec::from_iter(picture.as_deref().map(|jpeg| (PICTURE, jpeg)));
            library.add(&new.file.name, &new.file, &new.source, &more)?
        }
    };
    inherit(home, &skill, solved)?;
    from.map_or(Ok(()), |from| from.keep(home, &skill))?;
    changed(services);
    Ok(SavedSkill { skill: summary(home, &skill), was_known: known.is_some() })
}

/// Adds wordings and examples. A new example has not been checked, so the skill is a hint until it is.
pub fn merge(
    services: &Services,
    library: &Library,
    id: &SkillId,
    wordings: Vec<String>,
    examples: Vec<SkillExample>,
) -> Result<Skill, Failure> {
    let skill = library.update(id, |file| {
        add_new(&mut file.wordings, wordings);
        for example in examples {
            if file.examples.len() < MOST_EXAMPLES && file.examples.iter().all(|known| known.params != example.params) {
                file.examples.push(example);
                file.graded = None;
            }
        }
    });
    changed(services);
    skill
}

pub(super) fn rename(library: &Library, id: &SkillId, name: &str, description: Option<String>) -> Result<(), Failure> {
    let name = checked_name(name)?;
    if library.skills()?.iter().any(|other| other.id != *id && is_same_name(&other.file.name, &name)) {
        return Err(wrong(format!("You have a skill called “{name}” already. Choose another name.")));
    }
    let renamed = library.update(id, |file| {
        file.name = name;
        file.description = description.map_or_else(|| file.description.clone(), |text| text.trim().into());
    });
    renamed.map(drop)
}

/// A value is named after its field on the site, which a redesign rewords. Schedules, sheets and examples know the old
/// name, so a new version keeps it where the names that came and those that went pair off.
fn with_names_of(old: &Skill, draft: &SkillDraft) -> SkillDraft {
    let mut draft = draft.clone();
    let name_of = |value: &DraftValue| if value.declared { value.name.clone() } else { identifier(&value.name) };
    let names: Vec<String> = draft.values.iter().filter(|it| it.varies || it.declared).map(name_of).collect();
    let gone: Vec<&String> = old.file.params.iter().map(|it| &it.name).filter(|name| !names.contains(*name)).collect();
    let is_new = |value: &DraftValue| old.file.params.iter().all(|known| known.name != name_of(value));
    let come: Vec<_> = draft.values.iter_mut().filter(|it| it.varies && !it.declared && is_new(it)).collect();
    if come.len() == gone.len() {
        come.into_iter().zip(gone).for_each(|(value, name)| value.name.clone_from(name));
    }
    draft
}

/// Saving under a skill's name offers a new version of it.
async fn replace(services: &Arc<Services>, library: &Library, old: &Skill, new: &NewSkill) -> Result<SkillId, Failure> {
    let taken = format!("You have a skill called “{}” already", old.file.name);
    if old.file.sites.first().is_some_and(|site| !new.file.sites.contains(site)) {
        return Err(wrong(format!("{taken}, for another site. Choose another name.")));
    }
    // With its values written in, it would pass the examples and pay no heed to what it is given.
    if let (Some(field), []) = (old.file.params.first(), new.file.params.as_slice()) {
        let advice = "Tick the values that change, or choose another name.";
        return Err(wrong(format!("{taken}, with the field “{}”. {advice}", label(&field.name))));
    }
    let settings = services.home().settings(&[])?;
    match new_version(services, library, &old.id, &new.source, "Saved as the skill again", &settings).await {
        Err(failure) if failure.code == Code::CheckFailed => {
            let lost = old.file.params.iter().find(|it| new.file.params.iter().all(|new| new.name != it.name));
            let examples = old.file.examples.first().zip(new.file.examples.first());
            let why = match lost {
                Some(it) => format!("It has the field “{}”. Give that label to one of these values.", label(&it.name)),
                None => match examples.and_then(|(old, new)| shape::lacking(old, new)) {
                    Some(names) => format!(
                        "Its result has {names} and this one does not, so the skill stays as it is. To replace it, \
                         collect the same things under the same names."
                    ),
                    None => failure.message.clone(),
                },
            };
            Err(Failure { message: format!("{taken}. {why} To keep both, choose another name."), ..failure })
        }
        saved => saved.map(|skill| skill.id),
    }
}

fn has_same_defaults(skill: &Skill, new: &NewSkill) -> bool {
    let is_slot = |name: &str| new.file.wordings.iter().any(|wording| wording.contains(&format!("{{{name}}}")));
    new.file.params.iter().all(|param| {
        let known = skill.file.params.iter().find(|known| known.name == param.name && known.kind == param.kind);
        known.is_some_and(|known| {
            known.options == param.options && (known.default == param.default || is_slot(&param.name))
        })
    })
}

fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}
