//! Makes an edit, and saves it as a version.

use super::opened::Opened;
use super::values;
use crate::params::web_address;
use crate::scripts::path_text;
use crate::services::Services;
use errand_protocol::{
    Author, Code, Edited, Event, Failure, NewStep, Recipe, RunKind, ScriptEdit, ScriptRef, StepRef, VersionId,
};
use errand_script::source::edit::{self as source, Outline};
use std::collections::BTreeMap;
use std::sync::Arc;

/// With `base`, the file must still read so. Unless `anyway`, an edit that deserves a warning is not made.
pub async fn edit(
    services: &Arc<Services>,
    script: ScriptRef,
    base: Option<String>,
    edit: ScriptEdit,
    anyway: bool,
) -> Result<Edited, Failure> {
    let opened = Opened::new(services, script).await?;
    let old = &opened.script.source;
    if base.is_some_and(|base| base != *old) {
        return Err(errand_store::changed_meanwhile());
    }
    if opened.ran.as_ref().is_some_and(|ran| ran.head.origin.kind == RunKind::Task && ran.head.status.is_live()) {
        let message =
            "Errand is still working on this script, and may write it anew. Change it once the task has ended.";
        return Err(Failure::new(Code::BadRequest, message));
    }
    let Change { source: new, note, mut warnings, params } = change(services, &opened, edit).await?;
    warnings.extend(source::lost_variables(old, &new));
    if !anyway && !warnings.is_empty() {
        return Ok(Edited::Warned { warnings });
    }
    let undo = (new != *old).then(|| opened.versions.save(old, &new, &note)).transpose()?;
    services.announce(Event::ScriptChanged { path: path_text(&opened.script.path) });
    Ok(Edited::Saved { note, undo, params })
}

/// It works whatever has become of the file.
pub async fn restore(services: &Services, script: ScriptRef, version: VersionId) -> Result<Edited, Failure> {
    let path = crate::scripts::path_of(services, script).await?;
    let undo = services.home().versions(&path).restore(version)?;
    services.announce(Event::ScriptChanged { path: path_text(&path) });
    Ok(Edited::Saved { note: format!("Went back to version {}", version.0), undo, params: BTreeMap::new() })
}

#[derive(Default)]
struct Change {
    source: String,
    note: String,
    warnings: Vec<String>,
    params: BTreeMap<String, String>,
}

async fn change(services: &Arc<Services>, opened: &Opened, edit: ScriptEdit) -> Result<Change, Failure> {
    let old = &opened.script.source;
    let plain = |source, note| Change { source, note, ..Change::default() };
    let insert = |place, steps: &[NewStep]| {
        let titles: Vec<String> = steps.iter().map(|step| format!("“{}”", step.title.trim())).collect();
        Ok::<_, Failure>(plain(
            source::insert(old, opened.place(place)?, steps)?,
            format!("Added {}", titles.join(", ")),
        ))
    };
    Ok(match edit {
        ScriptEdit::Value { action, chip, texts, keep } => {
            let (source, params) = values::change(services, opened, (action, chip), &texts, keep).await?;
            let source = retitled(services, opened, source)?;
            let texts: Vec<String> =
                texts.iter().flatten().map(|text| format!("“{}”", errand_browser::clipped(text, 60))).collect();
            Change { source, note: format!("Changed a value to {}", texts.join(" and ")), params, ..Change::default() }
        }
        ScriptEdit::Point { action, locator } => {
            let (source, warnings) = source::point(old, opened.site(services, action)?, &locator)?;
            let note = format!("Pointed at another element{}", within(opened, &source));
            Change { source: retitled(services, opened, source)?, note, warnings, ..Change::default() }
        }
        ScriptEdit::Rename { step, title } => {
            let step = opened.step(step)?;
            plain(source::rename(old, step, &title)?, format!("Renamed “{}” to “{}”", opened.title(step), title.trim()))
        }
        ScriptEdit::Skip { step, skipped } => {
            let (step, verb) = (opened.step(step)?, if skipped { "Skipped" } else { "Stopped skipping" });
            plain(source::skip(old, step, skipped)?, format!("{verb} “{}”", opened.title(step)))
        }
        ScriptEdit::Delete { step } => {
            let step = opened.step(step)?;
            plain(source::delete(old, step)?, format!("Deleted “{}”", opened.title(step)))
        }
        ScriptEdit::KeepLastTry { step } => {
            let note = format!("Kept only the last try at “{}”", opened.title(step as usize));
            plain(source::keep_last_try(old, step as usize)?, note)
        }
        ScriptEdit::Move { step, place } => {
            let step = opened.step(step)?;
            plain(source::move_step(old, step, opened.place(place)?)?, format!("Moved “{}”", opened.title(step)))
        }
        ScriptEdit::Insert { place, steps } => insert(place, &steps)?,
        ScriptEdit::Add { place, recipe, once } => {
            insert(place, &[source::from_recipe(old, &completed(recipe)?, once)?])?
        }
        ScriptEdit::Write { source, by } => {
            let source = source::keep_endings(old, &source);
            let verb = if by == Author::Model { "Took the model's change" } else { "Edited the code" };
            let note = format!("{verb}{}", within(opened, &source));
            plain(source, note)
        }
    })
}

/// A rerun knows by its title a step that has already changed something on a site, so such a step keeps it.
fn retitled(services: &Services, opened: &Opened, new: String) -> Result<String, Failure> {
    let (renamed, Some(ran)) = (source::retitle(&opened.script.source, &new), &opened.ran) else { return Ok(new) };
    if renamed == new {
        return Ok(new);
    }
    let (before, after) = (Outline::of(&new)?, Outline::of(&renamed)?);
    let title_at = |outline: &Outline, place: usize| outline.steps.get(place).map(|step| step.title.clone());
    let is_renamed =
        |step| opened.step(StepRef::Run(step)).is_ok_and(|at| title_at(&before, at) != title_at(&after, at));
    let changes = crate::rerun::changes_of(&services.store, &ran.head.run)?;
    Ok(if changes.iter().any(|change| is_renamed(change.step)) { new } else { renamed })
}

/// People leave out the start of an address.
fn completed(recipe: Recipe) -> Result<Recipe, Failure> {
    let Recipe::Open { address } = &recipe else { return Ok(recipe) };
    let wrong = || Failure::new(Code::BadRequest, "Type a web address, such as https://shop.example.");
    Ok(Recipe::Open { address: web_address(address).ok_or_else(wrong)? })
}

/// Names the step that a change is in, if there is just one.
fn within(opened: &Opened, new: &str) -> String {
    let (Ok(old), Ok(new)) = (&opened.outline, Outline::of(new)) else { return String::new() };
    let pairs = source::follow_steps(old, &new, Vec::new);
    let disturbed = source::Disturbance::of(old, &new, &pairs).steps;
    let mut steps = old.steps.iter().zip(disturbed).filter(|(_, is_disturbed)| *is_disturbed);
    match (steps.next(), steps.next()) {
        (Some((only, _)), None) if old.steps.len() == new.steps.len() => format!(" in “{}”", only.title),
        _ => String::new(),
    }
}
