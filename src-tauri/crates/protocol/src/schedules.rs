//! Playing a script, a skill or a group at set times, with no one there.

use crate::{Failure, Millis, Param, RunId, SkillId, Status};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

/// Each is answered by the [`ScheduleResponse`] named beside it. `schedule` is a schedule's id or its name.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ScheduleRequest {
    /// `Schedules`, oldest first: all of them, or those that play `of`.
    List { of: Option<ScheduleTarget> },
    /// `Schedule`.
    Get { schedule: String },
    /// `Subject`.
    Describe { target: ScheduleTarget },
    /// `Timetable`, from words such as “every weekday at 8”.
    ReadTimetable { words: String },
    /// `Preview`.
    Preview { timing: ScheduleTiming },
    /// `Schedule`. It adds one, unless it names the one to change.
    Save { schedule: Option<String>, plan: Box<SchedulePlan> },
    /// `Schedule`.
    Pause { schedule: String },
    /// `Schedule`. What fell due during the pause is not made up for.
    Resume { schedule: String },
    /// `Schedule`. The user has seen what these of its occurrences, each named by its `due`, said.
    MarkRead { schedule: String, due: Vec<Millis> },
    /// `Done`.
    Remove { schedule: String },
    /// `Ran` with `wait`, or else `Done`. It runs as it would at its time, which does not move.
    RunNow { schedule: String, wait: bool },
    /// `Ran`, once all that were due, and that no other process has taken, have ended.
    RunDue,
    /// `Done`.
    StartAtSignIn { on: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum ScheduleResponse {
    Done,
    Schedules(SchedulesView),
    Subject(ScheduleSubject),
    Timetable(Timetable),
    Preview(SchedulePreview),
    Schedule(Box<ScheduleView>),
    Ran(SchedulesRan),
}

/// What the user chose. This is a stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SchedulePlan {
    /// Left empty, it is named after its target.
    pub name: String,
    pub target: ScheduleTarget,
    /// As typed. Relative dates count from the scheduled day.
    pub params: BTreeMap<String, String>,
    pub timing: ScheduleTiming,
    pub watch: ScheduleWatch,
    /// In place of the skill's own, which `None` leaves it. With an empty list it starts signed out.
    pub sign_ins: Option<Vec<String>>,
    /// As in [`crate::RunOptions`].
    pub config: Vec<String>,
    /// Consent in advance, for as long as the scripts read as they do now.
    pub allow_irreversible: bool,
    /// The model may repair a step, which costs money.
    pub allow_repair: bool,
    /// So many failures in a row pause it.
    pub pause_after: u32,
}

/// A saved schedule has a `Script` or a `Group`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ScheduleTarget {
    Script {
        path: String,
    },
    Group {
        group: String,
    },
    Skill {
        skill: SkillId,
    },
    /// The run's script, with its parameters, its sign-ins and the sites that it was kept to.
    Run {
        run: RunId,
    },
    /// Any of the others, as the command line names it.
    Named {
        name: String,
        library: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ScheduleTiming {
    pub timetable: Timetable,
    /// Such as `Europe/Berlin`. With none, it follows the computer's.
    pub time_zone: Option<String>,
    /// Each such as “25 December”, for every year, or “2027-03-26”.
    pub days_off: Vec<String>,
}

/// Times of day are such as “08:00”.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Timetable {
    /// Time that has passed, whatever the clock on the wall does.
    Interval {
        minutes: u32,
    },
    /// Monday is 1.
    Weekly {
        days: Vec<u8>,
        times: Vec<String>,
    },
    Monthly {
        day: DayOfMonth,
        times: Vec<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum DayOfMonth {
    /// In a month that is too short, its last day.
    Numbered(u8),
    Last,
    FirstWorking,
    LastWorking,
}

/// What to tell the user of, besides a failure and a need for them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct ScheduleWatch {
    pub changes: bool,
    pub new_rows: bool,
    /// Such as “price below 30”.
    pub condition: Option<String>,
}

/// One time that a schedule ran. This is a stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Occurrence {
    pub due: Millis,
    /// What its relative dates counted from, as year-month-day.
    pub day: String,
    /// How many earlier times were missed, which this one stands in for.
    pub missed: u32,
    /// One, or one for each skill of a group. None if it could not start.
    pub runs: Vec<RunId>,
    pub status: Status,
    pub alerts: Vec<ScheduleAlert>,
    /// It had alerts, which the user has not yet seen in the window.
    #[serde(default)]
    pub unread: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ScheduleAlert {
    pub kind: ScheduleAlertKind,
    pub text: String,
}

/// The most pressing come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ScheduleAlertKind {
    Paused,
    NeedsUser,
    Failed,
    /// What it watches for could not be looked at.
    Unchecked,
    Condition,
    NewRows,
    Changed,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SchedulesView {
    pub schedules: Vec<ScheduleView>,
    pub unreadable: Vec<UnreadableSchedule>,
    pub starts_at_sign_in: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ScheduleView {
    pub id: String,
    /// Passwords among its parameters read as dots, which keep their values when saved again.
    pub plan: SchedulePlan,
    /// Such as “Every weekday at 08:00”.
    pub when: String,
    /// None while it is paused. It is in the past while it is due.
    pub next: Option<Millis>,
    pub health: ScheduleHealth,
    pub failures: u32,
    /// Why its latest result may be out of date, though no run shows that.
    pub lapse: Option<String>,
    /// A script has changed since irreversible steps were allowed, so they no longer are.
    pub consent_lapsed: bool,
    /// The title of the newest notification that is unread.
    pub news: Option<String>,
    /// Newest first, starting with one that is under way.
    pub latest: Vec<Occurrence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ScheduleHealth {
    NotRunYet,
    Running,
    Good,
    Stopped,
    Failing,
    NeedsUser,
    Paused,
    PausedByFailures,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct UnreadableSchedule {
    pub id: String,
    pub problem: Failure,
}

/// What the form needs to know of a target.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ScheduleSubject {
    pub name: String,
    pub params: Vec<Param>,
    /// The path of its script, unless it is a group.
    pub script: Option<String>,
    /// Those that it starts with unless others are chosen.
    pub sign_ins: Vec<String>,
    /// It has a `step.once`.
    pub has_irreversible: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SchedulePreview {
    pub when: String,
    pub next: Vec<Millis>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct SchedulesRan {
    pub ran: Vec<ScheduleRan>,
    pub unreadable: Vec<UnreadableSchedule>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ScheduleRan {
    pub id: String,
    pub name: String,
    #[serde(flatten)]
    pub occurrence: Occurrence,
}
