//! A run as it is shown: the fold of its record.

use crate::browser::Area;
use crate::{
    AsideView, Check, Effect, Failure, Millis, Note, Origin, PictureId, RunId, RunKind, Sentence, Seq, Status,
    SteeringView, StepStatus, Usage,
};
use crate::{Inquiry, Limits, PlanPoint, Tally, Worked};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

/// A row of History.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RunSummary {
    pub run: RunId,
    pub kind: RunKind,
    pub title: String,
    pub status: Status,
    pub check: Check,
    pub began: Millis,
    pub ended: Option<Millis>,
    pub steps: u32,
    pub has_script: bool,
    /// The last picture of a step.
    pub picture: Option<PictureId>,
    /// It is `running`, and waits for its turn.
    pub queued: bool,
    /// It is `paused` for an answer.
    pub asks: bool,
    pub pinned: bool,
    pub imported: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RunView {
    pub head: RunHead,
    /// The cards that changed after the event that the request named, in order.
    pub cards: Vec<Card>,
    /// The last event that this view covers.
    pub seq: Seq,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RunHead {
    pub run: RunId,
    pub origin: Origin,
    /// The name that the user gave it, or else the origin's title.
    pub title: String,
    pub pinned: bool,
    /// It ran in another Errand, and has no journal here.
    pub imported: bool,
    pub private: Option<crate::Privacy>,
    /// It waits for its turn.
    pub queued: bool,
    /// `paused` also while a question waits.
    pub status: Status,
    pub steering: SteeringView,
    /// The user drives the browser.
    pub taken_over: bool,
    /// Another process carries it out, so its browser cannot be reached. Only the answer to `GetSteps` says so.
    pub elsewhere: bool,
    pub check: Check,
    /// What was checked and what was found.
    pub check_note: Option<String>,
    pub began: Millis,
    pub ended: Option<Millis>,
    pub steps: u32,
    pub usage: Usage,
    pub worked: Worked,
    pub limits: Option<Limits>,
    pub only_sites: Vec<String>,
    pub plan: Vec<PlanPoint>,
    /// How the task was routed. From a verdict of `run` on, `origin` reads as that of a played script.
    pub route: Option<crate::Route>,
    pub rows: Tally,
    pub inquiry: Option<Inquiry>,
    pub activity: Option<Activity>,
    pub question: Option<crate::Question>,
    pub practice: bool,
    /// What a practice run stopped before.
    pub withheld: Option<crate::Question>,
    pub answer: Option<String>,
    pub result: Value,
    pub error: Option<Failure>,
    /// The path of the script's file.
    pub script: Option<String>,
    /// The latest rehearsal of the script, which is a run of its own.
    pub rehearsal: Option<RunId>,
    /// How many requests may have changed something on a site. Playing again would send them again.
    pub marks: u32,
    pub mends: Vec<crate::Mend>,
    pub delivered: Option<crate::Delivered>,
    /// Where a rerun took over, once it has.
    pub resumed: Option<crate::Resumed>,
    /// The rerun that went on in this run's place.
    pub went_on: Option<RunId>,
    /// The latest picture.
    pub picture: Option<Picture>,
}

/// What a live run is doing while no step is.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Activity {
    Starting,
    Thinking,
    Retrying { at: Millis },
    Rehearsing,
    Judging,
}

/// An item of the timeline: a step, a stretch of calls outside any step, or a note.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Card {
    /// Its place on the timeline, from 0. A later card with the same index replaces it.
    pub index: u32,
    pub body: CardBody,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum CardBody {
    Step(Box<StepView>),
    TakeOver(crate::TakeOverView),
    Note(Note),
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct StepView {
    /// From 1. Calls outside any step have none.
    pub number: Option<u32>,
    pub title: String,
    pub status: StepStatus,
    pub began: Millis,
    pub ended: Option<Millis>,
    pub reasoning: Option<String>,
    pub code: Option<String>,
    /// Where the step starts in the script. The agent's steps have none.
    pub line: Option<u32>,
    /// It was done in an earlier run, and not again in this rerun.
    pub carried: bool,
    pub action_count: u32,
    /// Empty in the answer to `GetSteps`.
    pub actions: Vec<ActionView>,
    pub asides: Vec<AsideView>,
    /// What it printed, then what it returned.
    pub output: Vec<String>,
    pub failure: Option<Failure>,
    /// The page as the step left it.
    pub picture: Option<Picture>,
}

impl StepView {
    /// It is no step, and only holds asides that no action set off, such as a page's errors during a recording.
    pub fn is_blank(&self) -> bool {
        self.number.is_none() && self.action_count == 0 && self.output.iter().all(|text| text.trim().is_empty())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ActionView {
    /// The events with which it began and ended.
    pub began: Seq,
    pub ended: Option<Seq>,
    /// The event that last changed it.
    #[serde(skip)]
    pub changed: Seq,
    pub sentence: Sentence,
    pub effect: Effect,
    pub status: StepStatus,
    /// In the script, or for the agent's steps in the step's code.
    pub line: Option<u32>,
    /// The page as the action met it.
    pub picture: Option<Picture>,
    /// Where its target is in that picture.
    pub area: Option<Area>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Picture {
    pub id: PictureId,
    pub url: String,
}

/// How a stored picture is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PictureForm {
    Whole,
    Thumbnail,
    Marked(Area),
    /// Small enough to send to a model.
    ForModel,
}

/// The command line's JSON for a run. Outside programs rely on it: add to it, and change nothing.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub run: RunId,
    pub status: Status,
    pub check: Check,
    pub answer: Option<String>,
    pub result: Value,
    pub script: Option<String>,
    pub steps: Vec<ReportStep>,
    pub error: Option<Failure>,
    pub usage: Usage,
    pub title: String,
    pub task_id: Option<String>,
    pub plan: Vec<PlanPoint>,
    pub route: Option<crate::Route>,
    /// What `collect` stored. They are also the `result` of a run that has no other.
    pub rows: Vec<Value>,
    pub rows_wanted: Option<u32>,
    /// What a skill's run did otherwise than its script says.
    pub mends: Vec<crate::Mend>,
    /// Where its files were copied to.
    pub delivered: Option<crate::Delivered>,
    /// What the run waits for.
    pub inquiry: Option<Inquiry>,
    /// What the run was allowed, by the user, by `--yes` or by a standing consent.
    pub allowed: Vec<crate::Allowed>,
    pub practice: bool,
    /// What a practice run stopped before.
    pub withheld: Option<crate::Question>,
    pub queued: bool,
    pub pinned: bool,
    pub private: Option<crate::Privacy>,
    /// The run that this one reruns, plays again or checks.
    pub parent: Option<RunId>,
    pub resumed: Option<crate::Resumed>,
    /// The folder that holds the run's downloads and the files that it wrote.
    pub files: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ReportStep {
    pub title: String,
    pub status: StepStatus,
}
