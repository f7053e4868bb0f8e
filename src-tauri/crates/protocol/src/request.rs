//! What a front door sends to the engine, and what it hears back.

use crate::{
    ActionDetail, ActionsView, Comparison, Failure, LastSuccess, Meta, RunId, RunSummary, RunView, Seq, Settings, Steer,
};
use crate::{RowChanges, RunOptions, ScriptRef, UserReply};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

/// Each is answered by the [`Response`] named beside it, or by a [`Failure`].
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    /// `Welcome`.
    Welcome,
    /// `Started`.
    StartTask { task: String, start_url: Option<String>, task_id: Option<String>, options: RunOptions },
    /// `Started`. The real loop and browser follow a file of scripted replies on the practice site.
    StartTour,
    /// `Started`. Parameters are given as typed; those left out take their defaults.
    Play { script: ScriptRef, params: BTreeMap<String, String>, options: RunOptions },
    /// `Batches`.
    Batches { request: crate::BatchRequest },
    /// `Started`.
    Rerun { rerun: crate::Rerun, options: RunOptions },
    /// `Done`. Works on a run of any process.
    Stop { run: RunId },
    /// `Done`. Works on a run of any process.
    Steer { run: RunId, steer: Steer },
    /// `Done`. Pauses a run of this process, and gives its browser to the user.
    TakeOver { run: RunId },
    /// `Done`. It does nothing unless the user has taken over.
    Drive { run: RunId, gestures: Vec<crate::Gesture> },
    /// `Browser`, after a short wait for it to differ from the one with the stamp `known`.
    GetBrowser { run: RunId, known: Option<u32> },
    /// `Stuck`, which is nothing unless a live run waits for an element.
    GetStuck { run: RunId },
    /// `Done`. The run goes on. With `keep`, what the user did joins the draft of the agent's script.
    HandBack { run: RunId, keep: bool },
    /// `Done`. Writes what the user did in a take-over into the script of a played run.
    KeepSteps { run: RunId, turn: Seq },
    /// `ByHand`.
    ByHand { request: crate::ByHandRequest },
    /// `SignIns`.
    SignIns { request: crate::SignInRequest },
    /// `Pointed`.
    Point { run: RunId, pointer: crate::Pointer },
    /// `Done`.
    Answer { run: RunId, question: Seq, granted: bool },
    /// `Schedules`.
    Schedules { request: crate::ScheduleRequest },
    /// `Consents`.
    Consents { request: crate::ConsentRequest },
    /// `Done`. Answers the run's inquiry.
    Reply { run: RunId, inquiry: Seq, reply: UserReply },
    /// `Started`, with the run that takes the message: this one while it works, or else a new one that goes on from it.
    Tell { run: RunId, text: String, options: RunOptions },
    /// `Rows`, unless none has changed after the event `since`.
    GetRows { run: RunId, since: Seq },
    /// `Results`.
    Results { request: crate::ResultsRequest },
    /// `History`.
    History { request: crate::HistoryRequest },
    /// `Run`, with the cards that changed after the event `since`; 0 gives them all.
    GetRun { run: RunId, since: Seq },
    /// `Run`, as for `GetRun` but without actions, which makes a long run quick to open.
    GetSteps { run: RunId, since: Seq },
    /// `Actions`: those of one card that changed after the event `since`.
    GetActions { run: RunId, card: u32, since: Seq },
    /// `Action`, by the events with which it began and ended.
    GetAction { run: RunId, began: Seq, ended: Option<Seq>, line: Option<u32> },
    /// `ModelRequests`, in order.
    ListModelRequests { run: RunId },
    /// `Sent`, or nothing for a request that was a retry.
    GetSent { run: RunId, seq: Seq },
    /// `LastSuccess`: the latest other run of the script in which this step worked, if any.
    GetLastSuccess { run: RunId, step: u32 },
    /// `Runs`: the earlier runs of the same script, newest first.
    ListOtherRuns { run: RunId },
    /// `Comparison`.
    Compare { left: RunId, right: RunId },
    /// `Script`. From then on, changes to its file are announced.
    GetScript { script: ScriptRef },
    /// `Fix`.
    Fix { script: ScriptRef, fix: crate::Fix },
    /// `Skills`. With no `library`, it is about the user's own.
    Skills { library: Option<String>, request: crate::SkillRequest },
    /// `Groups`.
    Groups { request: crate::GroupRequest },
    /// `Repairs`. `skill` is a name in the library, or the path of a skill's folder or script.
    Mend { library: Option<String>, skill: String, request: crate::MendRequest },
    /// `Routing`. `library` is a folder to use in place of the user's own.
    Routing { library: Option<String>, request: crate::RoutingRequest },
    /// `Files`.
    ListFiles { run: RunId },
    /// `Done`. Opens something with the system's own programs.
    Reveal { what: Revealed },
    /// `Settings`.
    GetSettings,
    /// `Settings`. `key` is for the provider of `settings.model`: none keeps the stored key, and "" removes it.
    SaveSettings { settings: Box<Settings>, key: Option<String> },
    /// `Secrets`.
    Secrets { request: crate::SecretsRequest },
    /// `Remotes`.
    Remotes { request: crate::RemoteRequest },
    /// `Models`.
    ListModels { choice: crate::ProviderChoice },
    /// `Price`, if the price list has the model of this name.
    GetPrice { model: String },
    /// `LocalServers`: those that answer at the `local_ports` of the settings.
    FindLocalServers,
    /// `Findings`. With `ask_model`, one small request is sent to the model.
    Doctor { ask_model: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum Response {
    Done,
    Welcome(Welcome),
    Started(RunId),
    Batches(crate::BatchResponse),
    Browser(crate::BrowserView),
    Stuck(Option<crate::Stuck>),
    Schedules(crate::ScheduleResponse),
    Consents(Vec<crate::StandingConsent>),
    ByHand(crate::ByHandResponse),
    SignIns(crate::SignInsView),
    Pointed(Option<crate::Pointed>),
    Rows(Option<RowChanges>),
    Results(crate::ResultsResponse),
    Runs(Vec<RunSummary>),
    History(crate::HistoryResponse),
    Run(Box<RunView>),
    Actions(ActionsView),
    Action(Box<ActionDetail>),
    ModelRequests(Vec<crate::ModelRequest>),
    Sent(Option<crate::Sent>),
    LastSuccess(Option<LastSuccess>),
    Comparison(Box<Comparison>),
    Script(ScriptView),
    Fix(crate::FixAnswer),
    Skills(crate::SkillResponse),
    Groups(crate::GroupResponse),
    Repairs(Box<crate::Repairs>),
    Routing(crate::RoutingResponse),
    Files(Vec<RunFile>),
    Settings(Box<SettingsView>),
    Secrets(Vec<crate::SecretView>),
    Remotes(crate::RemotesView),
    Models(Vec<crate::ListedModel>),
    Price(Option<crate::ModelPrice>),
    LocalServers(Vec<crate::LocalServer>),
    Findings(Vec<Finding>),
}

/// Events only say that something changed; a front door asks for the new state. So none is needed twice or in order.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// The run's record grew, here or in another process, or its owner died.
    RunChanged {
        run: RunId,
    },
    /// A batch of this process began or ended, or one of its rows did.
    BatchChanged {
        batch: crate::BatchId,
    },
    /// Runs were renamed, pinned, deleted or imported, or the database came into or out of trouble.
    HistoryChanged,
    /// The results folder changed, or the way in which a card's rows are matched.
    ResultsChanged,
    /// A skill or a group was saved, checked, played, changed or deleted.
    SkillsChanged,
    /// All that the model has said so far of the reply that it is writing. It is not stored.
    Thinking {
        run: RunId,
        text: String,
    },
    ScriptChanged {
        path: String,
    },
    /// A schedule was saved, paused or removed, or began or ended a run.
    SchedulesChanged,
}

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum Revealed {
    /// The folder that holds a run's script.
    Script(RunId),
    /// The folder of a run's files.
    Files(RunId),
    PracticeSite,
    /// Where a browser can be downloaded.
    BrowserDownload,
    /// Where the provider of this name gives out keys, or its program.
    Provider(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Welcome {
    /// `PROVIDER/NAME`, once one is set.
    pub model: Option<String>,
    /// Why no run can start, when there is no browser.
    pub browser_problem: Option<Failure>,
    /// The practice site's address, unless it could not be served.
    pub practice_url: Option<String>,
    pub examples: Vec<Example>,
    /// History is short, and holds no task or recording of the user's own that succeeded.
    pub is_newcomer: bool,
    /// The tour is among the latest runs.
    pub has_toured: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Example {
    pub id: String,
    pub name: String,
    pub description: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ScriptView {
    pub path: String,
    /// What "Play again" would play.
    pub source: String,
    /// What the run played or left, where the file has changed since.
    pub as_run: Option<String>,
    pub meta: Meta,
    /// Those that it starts with, unless others are chosen.
    pub sign_ins: Vec<String>,
    /// Why `source` cannot be played, such as a syntax error.
    pub problem: Option<Failure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RunFile {
    pub name: String,
    pub bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SettingsView {
    pub settings: Settings,
    /// Those of the environment come first, since they win.
    pub keys: Vec<crate::KnownKey>,
    /// The browser that runs would use.
    pub browser: Option<String>,
    /// The folder that holds all of Errand's data.
    pub home: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Finding {
    pub subject: String,
    pub health: Health,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Good,
    /// Part of Errand cannot be used, and the rest can.
    Limited,
    Broken,
}
