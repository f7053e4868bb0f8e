//! A run's record: an append-only list of events. This is a stored format.

use crate::browser::Area;
use crate::{CallId, Check, Effect, InquiryKind, Limits, Millis, Origin, Payload, PictureId, Purpose, RunId, Seq};
use crate::{Status, SteeringView, StepStatus, Tally, Usage};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct RunEvent {
    pub seq: Seq,
    pub at: Millis,
    pub entry: Entry,
    pub payload: Option<Payload>,
}

/// An event's envelope. It holds nothing that came from a page; that goes in the [`Payload`] named beside each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entry {
    Began {
        origin: Origin,
    },
    /// The run waits for others to make room, or has stopped waiting.
    Queued {
        waiting: bool,
    },
    /// The run keeps its payloads and pictures in memory only.
    Private,
    /// The script that the run plays or leaves. Payload: `Script`.
    Scripted {
        path: String,
    },
    /// Whether a skill does the task or helps with it. Payload: `Route`.
    Routed,
    /// Written before each request to the model. Payload: `Sent`, unless it is a retry.
    ModelAsked {
        purpose: Purpose,
    },
    ModelAnswered {
        usage: Usage,
    },
    ModelRetried {
        reason: String,
        wait_ms: u32,
    },
    /// The limits at the start, and after each grant.
    Limited {
        limits: Limits,
    },
    /// What the run may reach, whole, each time that it changes. Payload: `Scope`.
    Scoped,
    /// The same without its addresses, for a private run, which forgets its payloads and must keep its lists.
    ScopeKept {
        scope: crate::Scope,
    },
    /// The task is to leave a dashboard, and so are those that take it up.
    ForDashboard,
    /// Payload: `Plan`, whole.
    Planned,
    /// Payload: `Memory`.
    Remembered,
    /// Payload: `Rows`, those that are new or changed.
    Collected {
        step: Option<u32>,
        tally: Tally,
    },
    /// Payload: `Text`.
    Inquired {
        kind: InquiryKind,
    },
    InquiryEnded {
        inquiry: Seq,
    },
    /// Payload: `Note`.
    Noted,
    /// Payload: `Step`.
    StepBegan {
        step: u32,
        line: Option<u32>,
    },
    /// Payload: `StepEnd`.
    StepEnded {
        step: u32,
        status: StepStatus,
    },
    /// Written before the call starts. `effect` is set for calls that are shown as actions. Payload: `Call`.
    CallBegan {
        call: CallId,
        step: Option<u32>,
        line: Option<u32>,
        effect: Option<Effect>,
    },
    /// Payload: `Reply`.
    CallEnded {
        call: CallId,
        ok: bool,
        area: Option<Area>,
    },
    /// An input to the sandbox other than a reply. Payload: `Input`.
    Fed,
    /// Payload: `Outcome`.
    JobEnded,
    /// The sandbox was killed during its last job, and rebuilt as it stood before that job.
    SandboxRebuilt,
    /// The model rewrote a step that had failed, and the step goes on. The journal's events since `from` no longer
    /// count, nor do the calls that began with `unmade`, which are made afresh. Payload: `Script`, as it now reads.
    Rewound {
        step: u32,
        from: Seq,
        unmade: Vec<Seq>,
    },
    /// A snapshot's ref was used. Payload: `Ref`.
    RefResolved,
    /// The run is ending, and the calls still under way had done nothing to a page.
    LeftUndone,
    /// A rerun has found where it starts. The events that it carries over follow, and then a note.
    Resumed {
        resumed: crate::Resumed,
    },
    /// What the task had changed before this rerun. Payload: `Changes`.
    Inherited,
    /// The run ends so that this rerun can go on in its place.
    WentOn {
        run: RunId,
    },
    /// Payload: `Text`.
    Printed {
        step: Option<u32>,
    },
    /// `call` is the action that it followed. Payload: `Aside`.
    Aside {
        step: Option<u32>,
        call: Option<CallId>,
    },
    /// Payload: `Text`, the page's address.
    Pictured {
        of: Subject,
        picture: PictureId,
    },
    /// The user paused the run or let it go on, or it came to a step that it was to pause before.
    Steered {
        steering: SteeringView,
    },
    /// The ids of the saved sign-ins that the run uses.
    SignedIn {
        sign_ins: Vec<String>,
    },
    TookOver,
    /// It replaces an earlier one with the same place in this take-over. Payload: `UserAction`, or none if the user
    /// removed the action there, with what it had set off.
    UserActed {
        place: u32,
    },
    HandedBack {
        kept: bool,
    },
    /// Payload: `Text`, the outline of the page that a script failed on.
    Outlined,
    /// Payload: `Question`.
    ConsentAsked,
    ConsentAnswered {
        question: Seq,
        granted: bool,
    },
    /// The run is for practice.
    Practising,
    /// What a practice run stopped before. Payload: `Question`.
    Withheld,
    /// A request that may have changed something, written before it is let through. Payload: `Mark`.
    Marked {
        step: Option<u32>,
    },
    /// A skill's run did something otherwise than its script says. Payload: `Mend`.
    Mended,
    /// Where the run's files go if it succeeds, and the day that their names count from.
    WillDeliver {
        delivery: crate::Delivery,
        day: String,
    },
    /// The run's files were copied to a folder of the user's. Payload: `Delivered`.
    Delivered,
    RehearsalBegan {
        run: RunId,
    },
    /// Payload: `Text`, what was checked and what was found.
    Checked {
        check: Check,
    },
    /// Payload: `Ending`.
    Ended {
        status: Status,
        check: Check,
    },
}

/// What a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// The page as the action met it.
    Action(CallId),
    /// The page as the step left it.
    Step(u32),
    /// The page as it stands, for a question or at the end of the run.
    Run,
    /// Part of a request to the model. It has no payload.
    Sent,
}
