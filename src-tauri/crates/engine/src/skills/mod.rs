//! The library: a solved task becomes a skill, which is checked, played, called and passed on.

pub mod calling;
pub mod checking;
pub mod distilling;
mod given;
pub mod picking;
pub mod playing;
pub mod proposal;
pub mod saving;
pub mod shape;
mod sharing;
mod solved;
mod views;

pub use calling::offered_to_agent;
pub use checking::{new_version, verify};
pub use distilling::{NewSkill, distil};
pub use given::{SavedFrom, settings_for};
pub use playing::{Playing, calendar, described, inherit, params_played};
pub use proposal::propose;
pub use saving::save;
pub use solved::Solved;
pub use views::summary;

use crate::delivery;
use crate::scripts::{self, path_text};
use crate::services::Services;
use errand_protocol::{Code, Consent, Event, Failure, SkillId, SkillRequest, SkillResponse, advice};
use errand_store::{Library, Skill};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub async fn answer(
    services: &Arc<Services>,
    library: Option<String>,
    request: SkillRequest,
) -> Result<SkillResponse, Failure> {
    let home = services.home();
    let library = &home.library(library.as_deref().map(Path::new));
    Ok(match request {
        SkillRequest::List => SkillResponse::Skills(views::list(home, library)?),
        SkillRequest::Get { skill } => SkillResponse::Skill(views::view(home, library, &id(library, &skill)?)?.into()),
        SkillRequest::Propose { from, ask_model, options } => {
            let (solved, settings) = (Solved::of(services, from).await?, home.settings(&options.config)?);
            let mut draft = propose(&solved);
            if solved.task.is_none() {
                proposal::recorded::add(&solved.source, &mut draft);
                proposal::namesake::follow(&library.skills()?, &mut draft);
            }
            if ask_model {
                proposal::refine(home, &settings, &solved, &mut draft).await;
            }
            SkillResponse::Draft(draft)
        }
        SkillRequest::Save { from, draft } => {
            SkillResponse::Saved(save(services, library, &Solved::of(services, from).await?, &draft).await?.into())
        }
        SkillRequest::Verify { skill, options } => {
            let (skill, mut settings) = (library.get(&id(library, &skill)?)?, home.settings(&options.config)?);
            if options.consent == Consent::Given {
                settings.local_sites.extend(skill.file.sites);
            }
            let skill = verify(services, library, &skill.id, &settings).await?;
            SkillResponse::Skill(views::view(home, library, &skill.id)?.into())
        }
        SkillRequest::Rename { skill, name, description } => {
            saving::rename(library, &id(library, &skill)?, &name, description).map(|()| changed(services))?
        }
        SkillRequest::Delete { skill } => library.remove(&id(library, &skill)?).map(|()| changed(services))?,
        SkillRequest::Forget { skill } => {
            let script = library.get(&id(library, &skill)?)?.script();
            home.own_data(&script).clear(playing::MEMORY).map(|()| changed(services))?
        }
        SkillRequest::StayOn { skill, sites } => {
            given::stay_on(home, &library.get(&id(library, &skill)?)?, sites).map(|()| changed(services))?
        }
        SkillRequest::GetDelivery { script } => {
            SkillResponse::Delivery(delivery::of_script(home, &scripts::path_of(services, script).await?)?)
        }
        SkillRequest::SetDelivery { script, delivery } => {
            let kept = delivery::set(home, &scripts::find(services, script).await?.path, delivery)?;
            changed(services);
            SkillResponse::Delivery(kept)
        }
        SkillRequest::PreviewDelivery { run, pattern } => {
            SkillResponse::Preview(delivery::preview(services, run.as_ref(), &pattern)?)
        }
        SkillRequest::Deliver { run, delivery } => {
            SkillResponse::Delivered(delivery::deliver(services, &run, delivery)?)
        }
        SkillRequest::RevealDelivered { run, by_hand } => {
            delivery::reveal(services, &run, by_hand).map(|()| SkillResponse::Done)?
        }
        SkillRequest::Reveal { skill } => {
            crate::engine::open_place(&path_text(&library.folder_of(&skill)?)).map(|()| SkillResponse::Done)?
        }
        SkillRequest::Export { skill, form, path } => {
            let skill = library.get(&id(library, &skill)?)?;
            SkillResponse::Exported(sharing::export(home, library, &skill, form, Path::new(&path))?)
        }
        SkillRequest::Inspect { path } => SkillResponse::Offer(sharing::Parcel::open(Path::new(&path))?.offer(library)),
        SkillRequest::Import { path } => {
            let saved = sharing::Parcel::open(Path::new(&path))?.import(services, library).await;
            changed(services);
            SkillResponse::Saved(saved?.into())
        }
        SkillRequest::ReadDate { text, script } => {
            let calendar = playing::calendar(home, script.as_deref().map(Path::new), &home.settings(&[])?)?;
            SkillResponse::Day(crate::params::day("date", &text, &calendar)?.to_string())
        }
    })
}

/// The script that a name on the command line stands for: a file, a skill's folder, or a skill of the library.
pub fn script_named(services: &Services, name: &str, library: Option<&str>) -> Result<PathBuf, Failure> {
    let path = std::path::absolute(name).unwrap_or_else(|_| name.into());
    if path.join(errand_store::skill::FILE).exists() {
        return Ok(Skill::read(&path)?.script());
    }
    let is_a_path = name.contains(['/', '\\']) || name.ends_with(".js") || name.ends_with(".mjs");
    let library = services.home().library(library.map(Path::new));
    match library.find(name) {
        _ if path.is_file() => Ok(path),
        Ok(id) => Ok(library.get(&id)?.script()),
        Err(failure) if failure.code != Code::NotFound => Err(failure),
        Err(_) if is_a_path => Ok(path),
        Err(_) => {
            let hint = advice("It may have been renamed or deleted.", "`errand skills list` shows the skills.");
            let message = format!("There is no script, run or skill “{name}”. {hint}");
            Err(Failure::new(Code::NotFound, message))
        }
    }
}

/// A request may give a skill's name in place of its id.
fn id(library: &Library, given: &SkillId) -> Result<SkillId, Failure> {
    library.find(&given.0)
}

fn changed(services: &Services) -> SkillResponse {
    services.announce(Event::SkillsChanged);
    SkillResponse::Done
}

fn wrong(message: impl Into<String>) -> Failure {
    Failure::new(Code::BadRequest, message)
}

pub fn add_new<T: PartialEq>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for item in more {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}
