//! Runs with no script and no model, in which the user works the browser: to sign in, or to show a chore.

use crate::{Pointed, Pointer, RunId, RunOptions};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Each is answered by the [`ByHandResponse`] named beside it. Handing the browser back finishes such a run.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ByHandRequest {
    /// `Started`. With no name, the sign-in is named for its site.
    SignIn { name: String, address: String, options: RunOptions },
    /// `Started`. The sign-in stays as it is until the new one is saved.
    Renew { name: String, options: RunOptions },
    /// `Started`. With no name, the script is named for its site.
    Record { name: String, address: String, options: RunOptions },
    /// `Sighted`.
    Look { run: RunId, pointer: Pointer, sought: Sought },
    /// `Done`. Adds a step to a recording. `code` is that of a [`Sighting`].
    Collect { run: RunId, name: String, code: String, gathering: Gathering },
    /// `Done`. Leaves an action out of a recording. `place` is the `removable` of its card.
    Remove { run: RunId, place: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum ByHandResponse {
    Done,
    Started(RunId),
    Sighted(Option<Sighting>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Sought {
    Value,
    /// Of a list or a table.
    Rows,
    /// The same part of each of those rows.
    Column,
}

/// What could be collected where the user points. Its locator does not depend on the words that are there today.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Sighting {
    pub pointed: Pointed,
    pub gathering: Gathering,
}

/// This is a stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Gathering {
    Value {
        /// What the page calls it, or nothing.
        label: String,
        text: String,
    },
    Rows {
        label: String,
        count: u32,
        columns: Vec<GatheredColumn>,
        /// The locator of the control that leads to more rows.
        next: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct GatheredColumn {
    pub name: String,
    pub source: ColumnSource,
    /// From the first rows.
    pub samples: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ColumnSource {
    /// A CSS selector within the row, or an empty one for the row itself.
    Text(String),
    Link(String),
    /// The table's column with this heading, wherever it stands.
    Heading(String),
}
