//! How a rerun says where it started, and why.

use errand_browser::Unrestored;
use errand_protocol::{Resumed, Way};

/// Why a rerun starts earlier than it was asked to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setback {
    Edited,
    PendingCall,
    Handle,
    Secret,
    NoCheckpoint,
    Unrestored(Unrestored),
}

impl Setback {
    fn reason(self) -> &'static str {
        match self {
            Self::Edited => "an earlier step now does something different",
            Self::PendingCall => "something that an earlier step had started was still under way",
            Self::Handle => "the script goes on using something that an earlier step got from the page",
            Self::Secret => "a secret that you typed is needed again, and Errand does not keep those",
            Self::NoCheckpoint | Self::Unrestored(Unrestored::Damaged) => "the checkpoint is missing or damaged",
            Self::Unrestored(Unrestored::Posted) => {
                "the page was the answer to a form, and opening it again would have sent the form again"
            }
            Self::Unrestored(Unrestored::Busy) => "the page was still loading something when the step began",
            Self::Unrestored(Unrestored::Unreachable) => "the page could not be opened again",
            Self::Unrestored(Unrestored::Different) => "the page did not look the same when it was opened again",
        }
    }
}

pub fn tell(&Resumed { from, way }: &Resumed, is_from_top: bool, setback: Option<Setback>) -> String {
    let carried = match from {
        1 => String::new(),
        2 => " Step 1 is carried over, and was not done again.".into(),
        3 => " Steps 1 and 2 are carried over, and were not done again.".into(),
        _ => format!(" Steps 1 to {} are carried over, and were not done again.", from - 1),
    };
    let because = setback.map(|setback| format!(", because {}", setback.reason())).unwrap_or_default();
    match way {
        Way::SameBrowser => format!("It went on with step {from} in the same browser.{carried}"),
        Way::Checkpoint => format!("The browser was restored from the checkpoint before step {from}.{carried}"),
        Way::StepsAgain if is_from_top => format!("It started again from the beginning in a fresh browser{because}."),
        Way::StepsAgain => format!(
            "It went back to step {from}{because}. The browser was restored from the checkpoint before that step, and \
             the steps from there are done again.{carried}"
        ),
        Way::InPart => format!("The browser could be restored only in part{because}.{carried}"),
    }
}
