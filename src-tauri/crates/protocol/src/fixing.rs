//! Changing a script without programming: what a front door may ask, and what it hears back.

use crate::{Failure, Millis, Seq, Sought, Usage};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

/// Each is answered by the [`FixAnswer`] named beside it. An action is named by the event with which it began.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Fix {
    /// `State`. From then on, changes to the file are announced and kept as versions.
    Read,
    /// `Parts`: what a chip of an action's sentence is made of in the script.
    FindValue { action: Seq, chip: Chip },
    /// `Action`: where an action is in the script as it reads now, if that can be told.
    FindAction { action: Seq },
    /// `Edited`. It is refused unless the file reads as `base`, if that is given. `anyway` overrules warnings.
    Edit { edit: ScriptEdit, base: Option<String>, anyway: bool },
    /// `Proposal`. Nothing is saved.
    Propose { wish: String, step: Option<StepRef> },
    /// `Mistakes`.
    Check { source: String },
    /// `Done`. Keeps what is being typed, or forgets it.
    Hold { unsaved: Option<Unsaved> },
    /// `Done`. Keeps as a version what was typed and will not be saved.
    SetAside { source: String },
    /// `Source`: the file with the unsaved edits made to it, unless both changed the same lines.
    Combine { unsaved: Unsaved },
    /// `Edited`.
    Restore { version: VersionId },
    /// `Versions`, newest first.
    ListVersions,
    /// `Source`.
    GetVersion { version: VersionId },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum FixAnswer {
    Done,
    State(Box<ScriptState>),
    Parts(Vec<ValuePart>),
    Action(Option<ActionPlace>),
    Edited(Edited),
    Proposal(Proposal),
    Mistakes(Vec<Mistake>),
    Versions(Vec<Version>),
    Source(String),
}

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ScriptEdit {
    /// `texts` has an entry for each part that is to change. With `keep`, a parameter's default changes too.
    Value {
        action: Seq,
        chip: Chip,
        texts: Vec<Option<String>>,
        keep: bool,
    },
    /// `locator` is relative to the page, such as `getByRole('button', { name: 'Find' })`.
    Point {
        action: Seq,
        locator: String,
    },
    Rename {
        step: StepRef,
        title: String,
    },
    Skip {
        step: StepRef,
        skipped: bool,
    },
    Delete {
        step: StepRef,
    },
    /// `step` is that of a [`Repeat`].
    KeepLastTry {
        step: u32,
    },
    Move {
        step: StepRef,
        place: StepPlace,
    },
    Insert {
        place: StepPlace,
        steps: Vec<NewStep>,
    },
    Add {
        place: StepPlace,
        recipe: Recipe,
        once: bool,
    },
    /// The whole text. Lines that are the same keep their endings.
    Write {
        source: String,
        by: Author,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Chip {
    Value,
    Target,
    /// Where something is dragged to.
    Destination,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum StepRef {
    /// A step's number in the run.
    Run(u32),
    /// A place in [`ScriptState::steps`].
    Script(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum StepPlace {
    Before(StepRef),
    After(StepRef),
    /// Before the statement on this line of the script as it ran.
    BeforeLine(u32),
    End,
}

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
pub struct NewStep {
    pub title: String,
    /// Code, such as `await page.getByLabel('Name').fill('Ann');`.
    pub statements: Vec<String>,
    pub once: bool,
}

/// A step that is written from a form.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Recipe {
    Open { address: String },
    Click { words: String },
    Type { text: String, field: String },
    Choose { option: String, field: String },
    Tick { field: String },
    Press { key: String },
    Expect { words: String },
    Wait { seconds: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Author {
    User,
    Model,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Edited {
    /// `undo` is the version before, if the file changed. `params` are to be given to the run that goes on.
    Saved { note: String, undo: Option<VersionId>, params: BTreeMap<String, String> },
    /// Nothing was saved.
    Warned { warnings: Vec<String> },
}

/// A script's file, and how it stands to the run that it was asked for by.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ScriptState {
    pub path: String,
    pub source: String,
    /// What the run played or left, where the file has changed since.
    pub as_run: Option<String>,
    /// Why `source` cannot be read, in which case it has no steps.
    pub problem: Option<Failure>,
    pub steps: Vec<ScriptStep>,
    /// For each of the run's steps, its place in `steps`.
    pub of_run: Vec<Option<u32>>,
    /// For each line of `as_run`, the line that it is now.
    pub lines: Vec<Option<u32>>,
    /// The run's first step that did not finish or would now go differently. One past the last stands for the end.
    pub go_on_from: Option<u32>,
    pub unsaved: Option<Unsaved>,
    pub repeats: Vec<Repeat>,
}

/// A form that a script fills in and sends more than once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Repeat {
    /// The place of the last try among the script's steps.
    pub step: u32,
    pub warning: String,
    /// What keeping only the last try does, or else the next move.
    pub advice: String,
    pub can_keep_last: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ScriptStep {
    /// What is filled in while it runs stands in braces: `Search for {query}`.
    pub title: String,
    pub line: u32,
    pub once: bool,
    pub skipped: bool,
    /// It is inside a loop, a condition or a function.
    pub enclosed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Unsaved {
    pub source: String,
    /// The file as it read when the typing began.
    pub base: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ActionPlace {
    pub line: u32,
    /// Whether it has an element, so that another can be pointed at.
    pub is_aimed: bool,
    /// What the script reads from that element, in this action or a later one.
    pub sought: Option<Sought>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ValuePart {
    pub text: String,
    pub origin: ValueOrigin,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ValueOrigin {
    /// Written in the action itself.
    Here,
    /// Written once under a name, which `uses` places read.
    Variable {
        name: String,
        uses: u32,
    },
    Parameter {
        name: String,
        description: Option<String>,
        can_keep: bool,
    },
    /// It cannot be changed in place.
    Fixed {
        why: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Proposal {
    /// The model's own account.
    pub explanation: String,
    /// The app's account, from comparing the two texts.
    pub changes: Vec<String>,
    pub warnings: Vec<String>,
    pub base: String,
    pub source: String,
    pub usage: Usage,
}

/// `from` and `to` count UTF-16 units, as an editor does.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Mistake {
    pub from: u32,
    pub to: u32,
    pub message: String,
    /// Whether the script cannot start at all.
    pub is_fatal: bool,
}

/// A script's versions count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct VersionId(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Version {
    pub id: VersionId,
    pub at: Millis,
    pub note: String,
    /// The file reads like this now.
    pub is_current: bool,
}
