//! Tells what cannot be undone, and keeps the consents that stand. The bridge does the asking.

mod controls;
mod shown;
pub mod standing;
mod values;
pub mod words;

pub use controls::{Weight, weigh};
pub use shown::{of_control, of_request};
pub use values::{Operation, Values, identity, is_token};

use errand_protocol::{advice, browser::ElementOp};

pub fn how_to_allow() -> String {
    advice(
        "Play it yourself, and Errand will ask you.",
        "Run this in the window or a terminal, or add --yes to allow it in advance.",
    )
}

/// Whether an action is of those that come before the deed.
pub fn only_fills_in(op: &ElementOp) -> bool {
    use ElementOp::{Blur, Fill, Focus, Hover, ScrollIntoView, Select, SelectText, SetChecked};
    matches!(
        op,
        Fill { .. }
            | Select { .. }
            | SetChecked { .. }
            | Hover { .. }
            | SelectText { .. }
            | Focus
            | Blur
            | ScrollIntoView
    )
}

/// Whether a button with these words would pay, order, send, post or delete.
pub fn commits(label: &str) -> bool {
    controls::says_commit(&words::Text::of(label))
}
