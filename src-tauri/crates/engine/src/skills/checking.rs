//! Grades a skill by rehearsing its examples. A rehearsal uses no model, and ends before it would change anything.

use super::calling::called_by;
use super::shape::{self, Likeness};
use super::solved::example_of;
use super::{add_new, changed};
use crate::bridge::{Halt, Role};
use crate::play::Play;
use crate::run::Run;
use crate::scripts::{self, Script};
use crate::services::Services;
use errand_protocol::{
    Code, Entry, Failure, Grade, Graded, PictureForm, Relayed, RunId, RunOptions, Seq, Settings, SkillExample, SkillId,
};
use errand_script::source::edit::parameters::wants;
use errand_store::skill::PICTURE;
use errand_store::{Library, Skill, Store, script_digest};
use serde_json::Value;
use std::sync::Arc;

/// These say nothing about the script, so they leave its grade as it is.
const NOT_ITS_FAULT: [Code; 8] = [
    Code::SignedOut,
    Code::Stopped,
    Code::Storage,
    Code::NoBrowser,
    Code::BrowserCrashed,
    Code::SiteUnreachable,
    Code::BadSettings,
    Code::Internal,
];

struct Trial {
    grade: Grade,
    note: String,
    /// An example failed, as against not being played to its end.
    failed: bool,
    /// With no example to replay, what the script gave for its usual values.
    first: Option<SkillExample>,
    picture: Option<Vec<u8>>,
}

pub enum Rehearsed {
    Gave(SkillExample),
    /// It says how far, and why no further.
    InPart(String),
    /// It was stopped before anything had worked in the browser, through no fault of its own.
    Unbegun(String),
    Failed(Failure),
}

/// Rehearses the skill's examples and stores its grade.
pub async fn verify(
    services: &Arc<Services>,
    library: &Library,
    id: &SkillId,
    settings: &Settings,
) -> Result<Skill, Failure> {
    let skill = library.get(id)?;
    let graded = binding(library, &skill.source);
    let trial = try_version(services, &skill, &skill.source, &skill.file.examples, settings).await?;
    store(services, library, &skill, &skill.source, trial, graded).await
}

/// Replaces the skill's script, unless `source` fails one of its examples. The old text stays among its versions.
pub async fn new_version(
    services: &Arc<Services>,
    library: &Library,
    id: &SkillId,
    source: &str,
    note: &str,
    settings: &Settings,
) -> Result<Skill, Failure> {
    let (skill, graded) = (library.get(id)?, binding(library, source));
    let trial = try_version(services, &skill, source, &skill.file.examples, settings).await?;
    // Nor may a version slip by on examples that it no longer plays to their end.
    if trial.failed || (skill.grade().0 == Grade::Verified && trial.grade != Grade::Verified) {
        let message =
            format!("The new version does not pass the skill's examples, so the old one stays. {}", trial.note);
        return Err(Failure::new(Code::CheckFailed, message));
    }
    services.home().versions(&skill.script()).save(&skill.source, source, note)?;
    store(services, library, &skill, source, trial, graded).await
}

/// Plays `source` in the skill's place on each example. Nothing is stored.
async fn try_version(
    services: &Arc<Services>,
    skill: &Skill,
    source: &str,
    examples: &[SkillExample],
    settings: &Settings,
) -> Result<Trial, Failure> {
    drop(services.practice_url().await);
    let script = Script { path: skill.script(), source: source.into(), ..Script::default() };
    let mut trial = Trial { grade: Grade::Hint, note: String::new(), failed: false, first: None, picture: None };
    let (mut verdicts, mut failed) = (Vec::new(), false);
    let mut judge = |example: &SkillExample, rehearsed: Rehearsed| {
        let is_unbegun = matches!(rehearsed, Rehearsed::Unbegun(_));
        let (grade, note) = judge(example, rehearsed);
        failed |= grade == Grade::Hint && !is_unbegun;
        (grade, note)
    };
    if examples.is_empty() {
        match rehearse(services, &script, &SkillExample::default(), settings, &mut trial.picture).await? {
            Rehearsed::Gave(first) => trial.first = Some(first),
            Rehearsed::Failed(failure) if failure.code == Code::BadParameter => {
                return Ok(Trial {
                    note: "It has no example to be checked against yet. Play it once.".into(),
                    ..trial
                });
            }
            other => verdicts.push(judge(&SkillExample::default(), other)),
        }
    }
    for example in examples.iter().chain(&trial.first) {
        let (grade, note) = judge(example, rehearse(services, &script, example, settings, &mut trial.picture).await?);
        let values = example.params.iter().map(|(name, value)| format!("{name} “{}”", crate::text::cut(value, 200)));
        let which = Some(values.collect::<Vec<_>>().join(", ")).filter(|it| grade == Grade::Hint && !it.is_empty());
        verdicts.push((grade, which.map_or_else(|| note.clone(), |which| format!("{note} The example has {which}."))));
    }
    let count = verdicts.len();
    // The worst counts. Among equals, the longer note is the one with a reservation in it.
    let worst = verdicts.into_iter().min_by_key(|(grade, note)| (*grade, std::cmp::Reverse(note.len())));
    (trial.grade, trial.note) = worst.unwrap_or((Grade::Hint, String::new()));
    if trial.grade == Grade::Verified {
        let examples = if count == 1 { "its example".into() } else { format!("its {count} examples") };
        trial.note = format!("It replayed {examples} with no model, and gave {}.", trial.note);
    }
    Ok(Trial { failed, ..trial })
}

pub async fn rehearse(
    services: &Arc<Services>,
    script: &Script,
    example: &SkillExample,
    settings: &Settings,
    picture: &mut Option<Vec<u8>>,
) -> Result<Rehearsed, Failure> {
    let (run, store) = (Run::new(services), &services.store);
    run.playing.is_an_example();
    let given = super::given::Given::to(services.home(), &script.path);
    let relayed = given.has_relayed_examples.then_some(Relayed { folders: given.files });
    run.steer_by(&RunOptions { relayed, ..RunOptions::default() });
    let mut params = example.params.clone();
    params.retain(|_, value| !crate::secrets::has_placeholder(value));
    let played = match Play::begin(run.clone(), script, &params, settings, Role::Rehearsal).await {
        Ok(play) => Box::pin(play.finish()).await,
        Err(failure) => Err(failure.into()),
    };
    let reach = |step: Option<u32>| step.map_or_else(|| "in part".into(), |step| format!("up to step {step}"));
    let rehearsed = match played {
        Ok(result) => example_of(store, &run.id, &run.playing.params(), result).map(Rehearsed::Gave),
        Err(Halt::CutShort { why, .. }) if !has_done_anything(store, &run.id) => {
            Ok(Rehearsed::Unbegun(format!("Nothing could be checked. It stopped at the start, where {why}.")))
        }
        Err(Halt::CutShort { step, why }) => {
            Ok(Rehearsed::InPart(format!("It is checked {}, where {why}.", reach(step))))
        }
        Err(Halt::WouldChange { step }) => Ok(Rehearsed::InPart(format!(
            "It is checked {}, where it would have changed something on the site. A check never does that.",
            reach(step)
        ))),
        Err(Halt::Failed(failure)) if NOT_ITS_FAULT.contains(&failure.code) => {
            Err(Failure { message: format!("The skill could not be checked. {failure}"), ..failure })
        }
        Err(Halt::Failed(failure)) if matches!(failure.code, Code::NeedsUser | Code::NeedsConsent) => {
            Ok(Rehearsed::InPart(format!("It is checked {}. {failure}", reach(failure.step))))
        }
        Err(Halt::Failed(failure)) if failure.code == Code::BadParameter && params != example.params => {
            Ok(Rehearsed::InPart("Its example needs a password, which Errand does not keep there.".into()))
        }
        Err(Halt::Failed(failure)) => Ok(Rehearsed::Failed(failure)),
    };
    if let (Ok(Rehearsed::Gave(_) | Rehearsed::InPart(_)), Ok(summary)) = (&rehearsed, store.summary(&run.id)) {
        let shown = summary.picture.filter(|_| !run.is_private());
        *picture = shown.and_then(|id| store.home().picture(&id, PictureForm::Thumbnail).ok());
    }
    store.discard_rehearsal(&run.id).and(rehearsed)
}

fn has_done_anything(store: &Store, run: &RunId) -> bool {
    let (mut actions, mut is_done) = (Vec::new(), false);
    let read = store.events(
        run,
        Seq(0),
        |_| false,
        |event| match event.entry {
            Entry::CallBegan { call, effect: Some(_), .. } => actions.push(call),
            Entry::CallEnded { call, ok: true, .. } => is_done |= actions.contains(&call),
            _ => {}
        },
    );
    read.is_ok() && is_done
}

/// The note of a verified example follows the word “gave”.
fn judge(recorded: &SkillExample, rehearsed: Rehearsed) -> (Grade, String) {
    let now = match rehearsed {
        Rehearsed::Gave(now) => now,
        Rehearsed::Unbegun(note) => return (Grade::Hint, note),
        Rehearsed::InPart(note) => return (Grade::PartlyChecked, note),
        Rehearsed::Failed(failure) => {
            let step = failure.step.map(|step| format!(" in step {step}")).unwrap_or_default();
            return (Grade::Hint, format!("It failed{step}: {failure}"));
        }
    };
    let rows = shape::compare(&recorded.rows.clone().into(), &now.rows.clone().into());
    let files = if recorded.files > 0 && now.files == 0 { Likeness::Empty } else { Likeness::Same };
    let is_in_words_only = recorded.result.is_null() && recorded.rows.is_empty() && recorded.files == 0;
    let partly = |note: &str| (Grade::PartlyChecked, format!("It played to its end, but {note}."));
    let likeness = shape::compare(&recorded.result, &now.result).max(rows).max(files);
    if let Some(names) = shape::lacking(recorded, &now).filter(|_| likeness >= Likeness::Different) {
        return (Grade::Hint, format!("It gave another kind of answer than its example has, without {names}."));
    }
    match (likeness, &recorded.answer) {
        (Likeness::Empty, _) => (Grade::Hint, "It found nothing, where its example has an answer.".into()),
        (Likeness::Different, _) => (Grade::Hint, "It gave another kind of answer than its example has.".into()),
        (_, Some(answer)) if is_in_words_only && !is_told_in(answer, &now.result) => {
            partly("it does not give the answer of its example, which only the model had")
        }
        _ if !recorded.result.is_null()
            && shape::is_empty(&recorded.result)
            && recorded.rows.is_empty()
            && recorded.files == 0 =>
        {
            partly("its example found nothing, so there is no answer to compare")
        }
        (Likeness::Same, _) => (Grade::Verified, "what was recorded".into()),
        (Likeness::SameShape, _) => (Grade::Verified, "the recorded kind of answer, with other data".into()),
    }
}

fn is_told_in(answer: &str, result: &Value) -> bool {
    match result {
        _ if shape::is_empty(result) => false,
        Value::Array(items) => items.iter().all(|item| is_told_in(answer, item)),
        Value::Object(fields) => fields.values().all(|field| is_told_in(answer, field)),
        other => crate::text::of_value(other).is_some_and(|text| answer.contains(text.trim())),
    }
}

/// What a grade will be bound to. It is taken before the check, so that an edit during it does not count as checked.
fn binding(library: &Library, source: &str) -> Graded {
    let calls = called_by(library, source).into_iter().map(|skill| (skill.id, script_digest(&skill.source))).collect();
    Graded { grade: Grade::Hint, note: String::new(), at: errand_store::now(), digest: script_digest(source), calls }
}

async fn store(
    services: &Arc<Services>,
    library: &Library,
    skill: &Skill,
    source: &str,
    Trial { grade, note, first, picture, .. }: Trial,
    binding: Graded,
) -> Result<Skill, Failure> {
    let (meta, wants) = (scripts::load_meta(services, source).await.ok(), wants(source).ok());
    // The run that it was saved from shows more than a first check does. By a later one, the site may look different.
    let is_due = skill.file.graded.is_some() || source != skill.source || skill.extra(PICTURE).is_none();
    if let Some(jpeg) = picture.filter(|_| is_due) {
        errand_store::skill::write_extra(&skill.folder, PICTURE, &jpeg)?;
    }
    let stored = library.update(&skill.id, |file| {
        file.graded = (file.examples == skill.file.examples).then_some(Graded { grade, note, ..binding });
        file.examples.extend(first);
        meta.into_iter().for_each(|meta| file.params = meta.params);
        if let Some(wants) = wants {
            file.secrets = wants.secrets;
            add_new(&mut file.sites, wants.sites);
        }
    });
    changed(services);
    stored
}
