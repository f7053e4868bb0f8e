//! Finding, keeping and passing on past runs.

use crate::{BatchId, Failure, Millis, RunId, RunSummary, Status};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Each is answered by the [`HistoryResponse`] named beside it.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum HistoryRequest {
    /// `Found`, newest first.
    Find { filter: RunFilter, limit: u32 },
    /// `Sites`: those that listed runs went to, in order of name.
    ListSites,
    /// `Done`. An empty name brings the run's own title back.
    Rename { run: RunId, name: String },
    /// `Done`.
    Pin { run: RunId, pinned: bool },
    /// `Done`. Deletes all of them or none. For a while, `Restore` undoes it.
    Delete { runs: Vec<RunId> },
    /// `Done`.
    Restore { runs: Vec<RunId> },
    /// `Done`. Frees the room of deleted runs now, after which they cannot be restored. With no `runs`, of all.
    Free { runs: Option<Vec<RunId>> },
    /// `DiskUse`.
    MeasureDisk,
    /// `Exported`.
    Export { run: RunId, form: ExportForm, path: String },
    /// `Imported`.
    Import { path: String },
    /// `Trouble`.
    GetTrouble,
    /// `Done`. The user has read that the history was damaged.
    DismissTrouble,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum HistoryResponse {
    Done,
    Found(Vec<FoundRun>),
    Sites(Vec<String>),
    DiskUse(DiskUse),
    Exported(Exported),
    Imported(Imported),
    Trouble(Option<StorageTrouble>),
}

/// A run must meet every part that is given.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, TS)]
pub struct RunFilter {
    /// Words, or phrases in quotes.
    pub text: String,
    /// Any one of these.
    pub statuses: Vec<Status>,
    /// A host or an address. Its subdomains count too.
    pub site: Option<String>,
    /// It began at or after this.
    pub from: Option<Millis>,
    /// It began before this.
    pub before: Option<Millis>,
    pub pinned: Option<bool>,
    /// It is one of these.
    pub among: Option<Vec<RunId>>,
    /// Of a batch's runs that are not pinned, only the latest is given. Nor is another run's earlier try.
    pub folded: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FoundRun {
    pub summary: RunSummary,
    /// The first site that it went to.
    pub site: Option<String>,
    /// Where the words were found, unless the title has them all.
    pub excerpt: Option<Excerpt>,
    pub started_by: Option<StartedBy>,
    /// The names and values that a script was played with, which tell its runs apart. No password is among them.
    pub given: Vec<(String, String)>,
    /// If it is the latest rerun of its task, the runs of that task that did not succeed.
    pub earlier_tries: Vec<RunId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum StartedBy {
    Schedule,
    Batch { batch: BatchId, row: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Excerpt {
    pub before: String,
    pub found: String,
    pub after: String,
}

/// Sizes are in bytes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct DiskUse {
    pub runs: u32,
    /// Runs that can still be restored, and still take room.
    pub deleted_runs: u32,
    pub records: u64,
    pub pictures: u64,
    pub files: u64,
    pub checkpoints: u64,
    pub scripts: u64,
    /// The rest of the data folder, such as settings, caches and copies of a damaged database.
    pub other: u64,
    pub total: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ExportForm {
    /// One HTML file, for a person to read.
    Page,
    /// A folder, which Errand can import.
    Folder,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Exported {
    pub path: String,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Imported {
    pub run: RunId,
    pub title: String,
    /// It was in History already, and nothing was added.
    pub was_known: bool,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum StorageTrouble {
    /// The history cannot be opened, so nothing can run.
    Unusable(Failure),
    /// It was damaged, and Errand has gone on with what could be read. The text says where the damaged one is kept.
    Mended(String),
}
