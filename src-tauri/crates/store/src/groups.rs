//! Groups of skills. Each is a folder with `group.json`, and a small file for each time that it was played.

use crate::library::{bare, id_for, is_id};
use crate::{Home, disk};
use errand_protocol::{Code, Delivery, Failure, Group, GroupId, GroupMember, Millis, RunId, advice};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::path::{Path, PathBuf};

const FILE: &str = "group.json";
const ROUNDS: &str = "rounds";
const FORMAT: u64 = 1;

pub struct Groups {
    home: Home,
    folder: PathBuf,
}

/// One playing of a group. It holds no result: those stay with the runs, and go when they do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    pub began: Millis,
    /// The day that its relative dates count from, also in a retry.
    pub today: String,
    /// The settings that it was asked for with, as far as a retry must keep to them.
    #[serde(default)]
    pub config: Vec<String>,
    #[serde(default)]
    pub practice: bool,
    #[serde(default)]
    pub delivery: Option<Delivery>,
    pub members: Vec<RoundMember>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoundMember {
    /// With the shared values among its own.
    pub member: GroupMember,
    pub run: Option<RunId>,
    /// Why it could not be started, the last time that that was tried.
    pub refusal: Option<Failure>,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format: u64,
    #[serde(flatten)]
    value: T,
}

impl Home {
    pub fn groups(&self) -> Groups {
        Groups { home: self.clone(), folder: self.path().join("groups") }
    }
}

impl Groups {
    pub fn ids(&self) -> Vec<GroupId> {
        let mut ids: Vec<_> = disk::names_in(&self.folder).filter(|name| is_id(name)).map(GroupId).collect();
        ids.retain(|id| self.folder.join(&id.0).is_dir());
        ids.sort();
        ids
    }

    /// By its id or its name, whatever their case and punctuation.
    pub fn find(&self, name: &str) -> Result<GroupId, Failure> {
        let (ids, wanted) = (self.ids(), bare(name));
        let is_named = |id: &&GroupId| self.get(id).is_ok_and(|group| bare(&group.name) == wanted);
        let found = (ids.iter().find(|id| id.0 == name))
            .or_else(|| ids.iter().find(is_named))
            .or_else(|| ids.iter().find(|id| bare(&id.0) == wanted));
        found.cloned().ok_or_else(|| missing(name))
    }

    pub fn get(&self, id: &GroupId) -> Result<Group, Failure> {
        read(&self.folder_of(id)?.join(FILE))
    }

    pub fn add(&self, group: &Group) -> Result<GroupId, Failure> {
        let _lock = self.home.lock_file("groups.lock", File::lock)?;
        let stem = id_for(&group.name);
        let mut ids = (1..).map(|n| if n == 1 { stem.clone() } else { format!("{stem}-{n}") });
        let id = ids.find(|id| !self.folder.join(id).exists()).unwrap_or_default();
        write(&self.folder.join(&id).join(FILE), group).map(|()| GroupId(id))
    }

    pub fn replace(&self, id: &GroupId, group: &Group) -> Result<(), Failure> {
        write(&self.folder_of(id)?.join(FILE), group)
    }

    pub fn remove(&self, id: &GroupId) -> Result<(), Failure> {
        disk::remove(&self.folder_of(id)?)
    }

    /// Newest first.
    pub fn round_numbers(&self, id: &GroupId) -> Result<Vec<u32>, Failure> {
        let names = disk::names_in(&self.folder_of(id)?.join(ROUNDS));
        let mut numbers: Vec<u32> = names.filter_map(|name| name.strip_suffix(".json")?.parse().ok()).collect();
        numbers.sort_unstable_by(|one, other| other.cmp(one));
        Ok(numbers)
    }

    pub fn round(&self, id: &GroupId, number: u32) -> Result<Round, Failure> {
        let path = self.round_path(id, number)?;
        if !path.exists() {
            let hint = advice("Open the group again.", &format!("`errand groups show {id}` lists them."));
            let message = format!("The group “{id}” has no round {number}. {hint}");
            return Err(Failure::new(Code::NotFound, message));
        }
        read(&path)
    }

    /// Only for whoever has the group's [`Groups::try_turn`].
    pub fn keep_round(&self, id: &GroupId, number: u32, round: &Round) -> Result<(), Failure> {
        write(&self.round_path(id, number)?, round)
    }

    pub fn remove_round(&self, id: &GroupId, number: u32) -> Result<(), Failure> {
        disk::remove(&self.round_path(id, number)?)
    }

    /// One process at a time starts a group's members, for as long as it keeps this.
    pub fn try_turn(&self, id: &GroupId) -> Result<Option<File>, Failure> {
        self.folder_of(id)?;
        loop {
            let turn = self.home.try_lock_file(&turn_name(id), File::try_lock)?;
            // Otherwise it was only being looked at.
            if turn.is_some() || self.is_starting(id) {
                return Ok(turn);
            }
        }
    }

    pub fn is_starting(&self, id: &GroupId) -> bool {
        is_id(&id.0) && disk::is_locked(&self.home.locks().join(turn_name(id)))
    }

    fn round_path(&self, id: &GroupId, number: u32) -> Result<PathBuf, Failure> {
        Ok(self.folder_of(id)?.join(ROUNDS).join(format!("{number}.json")))
    }

    fn folder_of(&self, id: &GroupId) -> Result<PathBuf, Failure> {
        Some(self.folder.join(&id.0)).filter(|folder| is_id(&id.0) && folder.is_dir()).ok_or_else(|| missing(&id.0))
    }
}

fn turn_name(id: &GroupId) -> String {
    format!("group-{id}.lock")
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Failure> {
    let broken = |why: String| {
        let message = format!("{} cannot be read ({why}). Correct that file, or delete the group.", path.display());
        Failure::new(Code::BadRequest, message)
    };
    let text = disk::read_text(path).map_err(|error| broken(error.to_string()))?;
    let json: serde_json::Value = serde_json::from_str(&text).map_err(|error| broken(error.to_string()))?;
    if json["format"].as_u64().is_some_and(|format| format > FORMAT) {
        return Err(crate::formats::newer(path));
    }
    serde_json::from_value(json).map(|Stored { value, .. }| value).map_err(|error| broken(error.to_string()))
}

fn write(path: &Path, value: &impl Serialize) -> Result<(), Failure> {
    let json = serde_json::to_string_pretty(&Stored { format: FORMAT, value });
    disk::replace(path, (json.map_err(|error| disk::trouble(path, error))? + "\n").as_bytes())
}

fn missing(name: &str) -> Failure {
    let hint = advice("It may have been deleted.", "`errand groups` lists them.");
    Failure::new(Code::NotFound, format!("There is no group “{name}”. {hint}"))
}
