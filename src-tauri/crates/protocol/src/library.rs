//! Making, finding, checking and passing on skills.

use crate::{
    Failure, Grade, Millis, Param, ParamKind, PictureId, RunId, ScriptRef, SkillExample, SkillId, Status, Usage,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

/// Each is answered by the [`SkillResponse`] named beside it.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SkillRequest {
    /// `Skills`, in order of name.
    List,
    /// `Skill`.
    Get { skill: SkillId },
    /// `Draft`. With `ask_model` and a model set up, it costs one request.
    Propose { from: ScriptRef, ask_model: bool, options: crate::RunOptions },
    /// `Saved`. A new skill is a hint until `Verify`. One that is there with the same script gains an example.
    Save { from: ScriptRef, draft: SkillDraft },
    /// `Skill`, once its examples have been rehearsed.
    Verify { skill: SkillId, options: crate::RunOptions },
    /// `Done`.
    Rename { skill: SkillId, name: String, description: Option<String> },
    /// `Done`. Its memory and record go too, and its runs stay in History.
    Delete { skill: SkillId },
    /// `Done`. Empties its `memory`.
    Forget { skill: SkillId },
    /// `Done`. Its runs go to no other sites than these, or with none to any.
    StayOn { skill: SkillId, sites: Vec<String> },
    /// `Done`. Opens its folder with the system's own program.
    Reveal { skill: SkillId },
    /// `Exported`.
    Export { skill: SkillId, form: SkillForm, path: String },
    /// `Offer`: what the folder would bring. Nothing is imported, and none of its code is run.
    Inspect { path: String },
    /// `Saved`.
    Import { path: String },
    /// `Day`: what a date, perhaps a relative one, means today for this script.
    ReadDate { text: String, script: Option<String> },
    /// `Delivery`: where the files of this skill's or script's runs go, if anywhere.
    GetDelivery { script: ScriptRef },
    /// `Delivery`, as it stands afterwards.
    SetDelivery { script: ScriptRef, delivery: Option<crate::Delivery> },
    /// `Preview`. Without a run, it only has the fields that every run has.
    PreviewDelivery { run: Option<RunId>, pattern: String },
    /// `Delivered`, for a run that has ended. With an empty folder, they go where the run had meant them to.
    Deliver { run: RunId, delivery: crate::Delivery },
    /// `Done`. Opens the folder that the run delivered to, or the one that `Deliver` has answered with.
    RevealDelivered { run: RunId, by_hand: Option<String> },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum SkillResponse {
    Done,
    Skills(Vec<SkillSummary>),
    Skill(Box<SkillView>),
    Draft(SkillDraft),
    Saved(Box<SavedSkill>),
    Exported(crate::Exported),
    Offer(SkillOffer),
    /// As year-month-day.
    Day(String),
    Delivery(Option<crate::Delivery>),
    Preview(crate::DeliveryPreview),
    Delivered(crate::Delivered),
}

/// A row of the library, and the command line's JSON for a skill.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SkillSummary {
    pub skill_id: SkillId,
    pub name: String,
    pub description: String,
    pub source_path: String,
    pub sites: Vec<String>,
    pub secrets: Vec<String>,
    /// The names of the saved sign-ins that it starts with, unless it is given others.
    pub sign_ins: Vec<String>,
    /// If there are any, its runs go to no others.
    pub only_sites: Vec<String>,
    pub params: Vec<Param>,
    pub grade: Grade,
    /// Why it has that grade.
    pub grade_note: String,
    pub picture: Option<PictureId>,
    pub record: SkillRecord,
    /// Why it cannot be used: it is broken, half saved or from a newer version.
    pub problem: Option<Failure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SkillView {
    pub summary: SkillSummary,
    pub examples: Vec<SkillExample>,
    pub memory: Map<String, Value>,
    /// The names of the skills that call it.
    pub callers: Vec<String>,
}

/// How a skill has fared with this user. Checks do not count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct SkillRecord {
    pub runs: u32,
    pub succeeded: u32,
    /// The day of its last successful run, as year-month-day.
    pub last_success: Option<String>,
    /// Newest first.
    pub latest: Vec<SkillRun>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SkillRun {
    pub run: RunId,
    pub at: Millis,
    pub status: Status,
}

/// What "Save as skill" proposes, for the user to correct.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct SkillDraft {
    pub name: String,
    pub description: String,
    pub values: Vec<DraftValue>,
    /// What asking the model cost.
    pub usage: Usage,
    pub warnings: Vec<String>,
    #[serde(default)]
    pub repeats: Vec<crate::Repeat>,
    /// It is saved under its name even if the library has the same code under another.
    pub keeps_name: bool,
}

/// A value in a script that can become a parameter, or a parameter that the script has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DraftValue {
    /// As the run used it. A date is year-month-day, however the site writes it.
    pub value: String,
    /// The task's own words for it.
    pub said: Option<String>,
    /// The title of the first step that uses it.
    pub step: Option<String>,
    /// The script has this parameter already, so its name and type stay.
    pub declared: bool,
    /// It becomes a parameter.
    pub varies: bool,
    pub name: String,
    pub kind: ParamKind,
    pub description: String,
    /// As typed, so a date may be relative. Without one the parameter is required.
    pub default: Option<String>,
    /// What a `choice` may be.
    pub options: Vec<String>,
    /// For a dropdown that a recording left as it was, its place among those. Unless it varies, the page decides.
    #[serde(default)]
    pub untouched: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SavedSkill {
    pub skill: SkillSummary,
    /// The library had it already.
    pub was_known: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SkillForm {
    /// A folder, which Errand can import.
    Folder,
    /// A Node project that runs under Playwright.
    Node,
}

/// What an import would bring, with the skills that it calls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct SkillOffer {
    pub name: String,
    pub description: String,
    pub sites: Vec<String>,
    pub secrets: Vec<String>,
    /// The titles of its steps that cannot be undone.
    pub once: Vec<String>,
    /// The names of the skills that come with it.
    pub brings: Vec<String>,
    pub warnings: Vec<String>,
}
