//! Skills that are played together, with shared parameters and one merged result.

use crate::{Delivery, Failure, Millis, Param, RunId, RunOptions, SkillId, Status};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt;
use ts_rs::TS;

/// The name of the group's folder. Renaming the group keeps it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct GroupId(pub String);

impl fmt::Display for GroupId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A group as the user filled it in. This is a stored format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Group {
    pub name: String,
    pub members: Vec<GroupMember>,
    /// The usual values of the shared parameters, as typed.
    pub params: BTreeMap<String, String>,
    /// In place of the skills' own.
    pub delivery: Option<Delivery>,
}

/// A skill can be a member twice, as for two accounts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct GroupMember {
    pub skill: SkillId,
    /// What its rows are labelled with. Saving puts the skill's name in place of an empty one.
    #[serde(default)]
    pub name: String,
    /// Values of its own, as typed, which no shared one replaces.
    #[serde(default)]
    pub params: BTreeMap<String, String>,
    /// In place of the skill's own, which `None` leaves it. With an empty list it starts signed out.
    pub sign_ins: Option<Vec<String>>,
}

/// Each is answered by the [`GroupResponse`] named beside it. A group's name can stand for its id.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum GroupRequest {
    /// `Groups`, in order of name.
    List,
    /// `Group`.
    Get { group: GroupId },
    /// `Group`. With no `group`, it is a new one.
    Save { group: Option<GroupId>, form: Group },
    /// `Done`. Its skills and their runs stay.
    Delete { group: GroupId },
    /// `Round`, as soon as every member has been started.
    Play { group: GroupId, params: BTreeMap<String, String>, options: RunOptions },
    /// `Round`, as soon as its failed members have been started again. With no `round`, it is about the latest.
    Retry { group: GroupId, round: Option<u32>, options: RunOptions },
    /// `Done`.
    Stop { group: GroupId, round: Option<u32> },
    /// `Round`. With `ended`, the answer comes once no member is under way.
    GetRound { group: GroupId, round: Option<u32>, ended: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum GroupResponse {
    Done,
    Groups(Vec<GroupView>),
    Group(Box<GroupView>),
    Round(Box<GroupRound>),
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct GroupView {
    pub group: GroupId,
    #[serde(flatten)]
    pub form: Group,
    /// Those that some member has no value of its own for, with the group's usual values as defaults.
    pub shared: Vec<Param>,
    /// Newest first. A list of groups has only the latest of each.
    pub rounds: Vec<RoundSummary>,
    /// Why its file cannot be read.
    pub problem: Option<Failure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RoundSummary {
    /// From 1, in each group.
    pub round: u32,
    pub began: Millis,
    /// It has `succeeded` only if every member has.
    pub status: Status,
    pub members: Vec<MemberRun>,
}

/// One playing of a group, and the command line's JSON for it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct GroupRound {
    pub group: GroupId,
    pub name: String,
    #[serde(flatten)]
    pub summary: RoundSummary,
    /// The rows of the members that succeeded, in the members' order.
    pub result: Vec<Value>,
    /// The column that holds each row's member.
    pub source_column: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct MemberRun {
    pub name: String,
    pub skill: SkillId,
    /// Its latest: a rerun takes the place of the run that it goes on from. One that could not start has none.
    pub run: Option<RunId>,
    pub status: Status,
    pub error: Option<Failure>,
    /// Whether "Retry failed" would do it.
    pub can_retry: bool,
}
