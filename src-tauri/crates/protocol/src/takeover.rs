//! What the user did while they had taken over. This is a stored format.

use crate::browser::{MouseButton, Point};
use crate::{Millis, Sentence, Seq};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UserAction {
    pub began: Millis,
    pub tab: TabPlace,
    pub deed: UserDeed,
}

/// A tab by its place among those open at the time, which is how a script can find it again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TabPlace {
    pub context: usize,
    pub tab: usize,
    /// It is the script's `page`.
    pub first: bool,
}

/// Something on a page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    pub name: String,
    /// A durable locator, starting from its tab.
    pub code: String,
}

/// A dropdown that the user left as it was, in a form that they filled in and sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UntouchedList {
    pub on: Control,
    /// Empty if it showed nothing that can be chosen.
    pub label: String,
    /// The first field after it that they did fill in.
    pub before: Option<Control>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum UserDeed {
    /// `position` is given where the middle of the control would not do.
    Click {
        on: Control,
        button: MouseButton,
        count: u32,
        modifiers: Vec<String>,
        position: Option<Point>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        untouched: Vec<UntouchedList>,
    },
    Hover {
        on: Control,
    },
    Drag {
        on: Control,
        from: Point,
        onto: Control,
        to: Point,
    },
    Fill {
        on: Control,
        value: String,
    },
    /// What was typed, and the origin of its frame, are never recorded. `secret` is the name that a password got.
    FillSecret {
        on: Control,
        kind: SecretKind,
        #[serde(default, skip_serializing)]
        typed: Option<(String, crate::SecretText)>,
        #[serde(default)]
        secret: Option<String>,
    },
    Tick {
        on: Control,
        ticked: bool,
    },
    Choose {
        on: Control,
        labels: Vec<String>,
    },
    Press {
        on: Option<Control>,
        keys: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        untouched: Vec<UntouchedList>,
    },
    /// By their names among the run's files.
    Attach {
        files: Vec<String>,
    },
    Open {
        url: String,
    },
    /// Pointed at in a recording. The name is the one that the user gave it.
    Collect {
        on: Control,
        gathering: crate::Gathering,
    },
    Back,
    Forward,
    Reload,
    NewTab,
    CloseTab,
    /// The action before this one made the page open a tab.
    FollowTab,
    AnswerDialog {
        message: String,
        accept: bool,
        text: Option<String>,
    },
    /// A dialog that asked for a password or a code.
    AnswerSecretly {
        message: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SecretKind {
    Password,
    /// A one-time code, a PIN, or a card's number.
    Code,
    /// A code with a box for each character.
    Digits,
}

/// A card of the timeline.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct TakeOverView {
    pub id: Seq,
    pub sentences: Vec<Sentence>,
    /// The place of the last action, if a recording could do without it.
    pub removable: Option<u32>,
    /// How many requests may have changed something on a site.
    pub marks: u32,
    pub ended: bool,
    /// It went into the draft of the agent's script.
    pub kept: bool,
}
