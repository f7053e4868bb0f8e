//! The live view as a browser that the user drives, or points at things in.

use crate::browser::{Area, MouseButton, PageKey, Point};
use serde::{Deserialize, Serialize};
use std::fmt;
use ts_rs::TS;

/// A place in the viewport, in fractions of its width and height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Spot {
    pub x: f64,
    pub y: f64,
}

/// The sum of 1 for Alt, 2 for Control, 4 for Meta and 8 for Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
pub struct HeldKeys(pub u8);

/// A key as the user's own keyboard has it, in the terms of a `KeyboardEvent`.
#[derive(Clone, PartialEq, Deserialize, TS)]
pub struct Keystroke {
    pub key: String,
    pub code: String,
    pub key_code: u32,
    pub location: u8,
    pub repeat: bool,
    /// What it types, if anything.
    pub text: Option<String>,
    pub held: HeldKeys,
}

/// Something that the user does in the live view. It goes to the current tab, and is never stored.
#[derive(Clone, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Gesture {
    MouseMove {
        at: Spot,
        held: HeldKeys,
    },
    MouseDown {
        at: Spot,
        held: HeldKeys,
        button: MouseButton,
        count: u32,
    },
    MouseUp {
        at: Spot,
        held: HeldKeys,
        button: MouseButton,
        count: u32,
    },
    Wheel {
        at: Spot,
        held: HeldKeys,
        by: Point,
    },
    KeyDown {
        stroke: Keystroke,
    },
    KeyUp {
        stroke: Keystroke,
    },
    /// Text that an input method is still working on. Empty text withdraws it.
    Compose {
        text: String,
    },
    /// Text that came without a key of its own, such as a letter with an accent.
    Insert {
        text: String,
    },
    Paste {
        text: String,
    },
    /// As typed into the address bar.
    Open {
        address: String,
    },
    Back,
    Forward,
    Reload,
    NewTab,
    ShowTab {
        tab: PageKey,
    },
    CloseTab {
        tab: PageKey,
    },
    /// Says yes to the [`Prompt`], with a dialog's text, a field's value, or the place of a list's option.
    Accept {
        value: Option<String>,
    },
    /// They are copied into the run's folder.
    GiveFiles {
        paths: Vec<String>,
    },
    /// Says no to the [`Prompt`].
    Dismiss,
}

/// Any gesture may be part of a password.
impl fmt::Debug for Gesture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Gesture")
    }
}

/// All that a browser shows besides the page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct BrowserView {
    /// Differs between views that differ.
    pub stamp: u32,
    pub tabs: Vec<TabView>,
    pub can_go_back: bool,
    pub can_go_forward: bool,
    pub loading: bool,
    /// A keyword of the CSS property.
    pub cursor: String,
    /// The selected text, ready to be copied. Never that of a password field.
    pub selection: String,
    pub prompt: Option<Prompt>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct TabView {
    pub key: PageKey,
    pub title: String,
    pub url: String,
    pub current: bool,
    /// The tab that the run started with is not.
    pub closable: bool,
}

/// Something that a browser draws outside the page, and so is missing from its pictures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Prompt {
    /// `kind` is `alert`, `confirm`, `prompt` or `beforeunload`.
    Dialog {
        id: u32,
        kind: String,
        site: String,
        message: String,
        default_value: String,
    },
    /// Reloading would send a form again.
    Resend,
    Files {
        id: u32,
        multiple: bool,
    },
    List {
        name: String,
        options: Vec<ListOption>,
        chosen: i32,
        area: Option<Area>,
    },
    /// `kind` is the field's type, such as `date` or `color`.
    Picker {
        name: String,
        kind: String,
        value: String,
        min: String,
        max: String,
        area: Option<Area>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ListOption {
    /// Among all of the list's options, of which hidden ones are left out here.
    pub place: u32,
    pub label: String,
    pub group: Option<String>,
    pub disabled: bool,
}

/// Which element of the current tab the user points at.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Pointer {
    At {
        at: Spot,
    },
    /// Scrolls what is there first.
    Scrolled {
        at: Spot,
        by: Point,
    },
    /// Among the page's controls and pieces of text. It counts round, so -1 is the last. The page scrolls to it.
    Nth {
        index: i32,
    },
}

/// What keeps an action from its element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stuck {
    Missing,
    /// Hidden, covered, or behind a dialog.
    OutOfReach,
    Disabled,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Pointed {
    /// A durable locator, to go after `page.`.
    pub code: String,
    pub name: String,
    pub area: Option<Area>,
}
