//! What is kept of a schedule. All of this is a stored format.

use super::times::{Mark, Times};
use errand_protocol::{Code, Failure, GroupId, Millis, Occurrence, RunId, ScheduleAlertKind, SchedulePlan, advice};
use errand_store::{Home, Schedules};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// In a plan, this stands for a value that is kept encrypted.
pub const HIDDEN: &str = "••••••••";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub plan: SchedulePlan,
    pub made: Millis,
    pub mark: Mark,
    pub paused: Option<Pause>,
    /// In a row.
    pub failures: u32,
    /// The digest of what it played when irreversible steps were allowed.
    pub allowed: Option<String>,
    /// Written before anything is started. With a free claim, it means that its process has died.
    pub underway: Option<Underway>,
    /// Newest first.
    pub latest: Vec<Occurrence>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pause {
    ByUser,
    ByFailures,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Underway {
    pub occurrence: Occurrence,
    pub started: Option<Started>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Started {
    Run { run: RunId },
    Round { group: GroupId, round: u32, began: Millis },
}

impl Record {
    pub fn read(schedules: &Schedules, id: &str) -> Result<Self, Failure> {
        schedules.read(id, Schedules::RECORD)?.ok_or_else(|| missing(id))
    }

    pub fn write(&self, schedules: &Schedules, id: &str) -> Result<(), Failure> {
        schedules.write(id, Schedules::RECORD, self)
    }

    pub fn resume(&mut self, now: Timestamp) -> Result<(), Failure> {
        if self.paused.take().is_some() {
            self.failures = 0;
            // That it is paused is no longer news.
            let told_of_it =
                |it: &&mut Occurrence| it.alerts.iter().any(|alert| alert.kind == ScheduleAlertKind::Paused);
            self.latest.iter_mut().filter(told_of_it).for_each(|it| it.unread = false);
            Times::new(&self.plan.timing)?.start(&mut self.mark, now);
        }
        Ok(())
    }
}

/// Those that can be read, with their ids.
pub fn readable(home: &Home, schedules: &Schedules) -> Vec<(String, Record)> {
    home.schedule_ids().into_iter().filter_map(|id| Record::read(schedules, &id).ok().map(|it| (id, it))).collect()
}

/// Reads, changes and writes, while no other process does.
pub fn update(home: &Home, id: &str, change: impl FnOnce(&mut Record) -> Result<(), Failure>) -> Result<(), Failure> {
    let schedules = home.schedules()?;
    let mut record = Record::read(&schedules, id)?;
    change(&mut record)?;
    record.write(&schedules, id)
}

/// The id of the schedule with this id or name.
pub fn find(home: &Home, name: &str) -> Result<String, Failure> {
    if home.schedule_ids().iter().any(|id| id == name) {
        return Ok(name.into());
    }
    let named = readable(home, &home.schedules()?).into_iter().find(|(_, it)| is_same_name(&it.plan.name, name));
    named.map(|(id, _)| id).ok_or_else(|| missing(name))
}

pub fn is_same_name(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

fn missing(name: &str) -> Failure {
    let hint = advice("It may have been removed.", "`errand schedule list` shows those that there are.");
    Failure::new(Code::NotFound, format!("There is no schedule “{name}”. {hint}"))
}
