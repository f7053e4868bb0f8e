//! Why an action on an element failed: once in Playwright's words, and once in the user's.

use super::outcome::{Block, Holdup, Obstacle, Reason, Refusal};
use crate::deadline::within;
use crate::fault::{Fault, Result};
use crate::session::{Driver, Progress};
use crate::words;
use errand_protocol::browser::*;
use errand_protocol::{Code, Thrown};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Default, Deserialize)]
struct Alternatives {
    similar: Vec<String>,
    dialog: Option<String>,
    complaint: Option<String>,
    hidden: bool,
}

/// Such as `the “Search” button`. `seen` is the element's own name, if it was found.
pub fn call_it(subject: &Subject, seen: Option<&str>) -> String {
    let name = seen.filter(|name| !words::is_generic(name)).or(subject.name.as_deref());
    match (name, subject.role.as_deref().map(words::noun)) {
        (Some(name), Some(noun)) => format!("the “{name}” {noun}"),
        (Some(name), None) => format!("“{name}”"),
        (None, Some(noun)) => format!("the {noun}"),
        (None, None) => seen.unwrap_or("the element").into(),
    }
}

fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn quoted(names: &[String]) -> String {
    names.iter().map(|name| format!("“{name}”")).collect::<Vec<_>>().join(", ")
}

pub fn refused(Refusal { kind, message, count, mut names }: Refusal, subject: &Subject, seen: Option<&str>) -> Fault {
    let it = call_it(subject, seen);
    let plain = match kind {
        Reason::Selector => return Fault::script(message),
        Reason::Ambiguous => {
            names.retain(|name| !words::is_generic(name));
            names.dedup();
            let which = if names.len() > 1 { format!(": {}", quoted(&names)) } else { String::new() };
            format!("There are {count} things on the page that fit {it}{which}. Have the step say which one it means.")
        }
        Reason::StaleRef => {
            "The page has changed since it was last looked at, and that element is gone. Look at it again.".into()
        }
        Reason::Detached => format!("{} is no longer on the page. Have the step find it again.", capital(&it)),
        Reason::Unfit => format!(
            "This step cannot do that to {it} ({}). Check that it means the right thing.",
            message.trim_end_matches('.')
        ),
        Reason::Rejected | Reason::Cleared | Reason::Dropped => {
            let it = match names.pop_if(|_| kind == Reason::Dropped) {
                Some(name) if words::is_generic(&name) => "the field that was filled last, once it was left".into(),
                Some(name) => format!("“{name}”, once that field was left"),
                None => it,
            };
            let part = |index: usize, lead: &str| {
                names.get(index).filter(|it| !it.is_empty()).map(|it| format!(" {lead} “{it}”."))
            };
            let (holds, says) =
                (part(0, "It now holds").unwrap_or_default(), part(1, "The page says").unwrap_or_default());
            format!(
                "The page did not keep the value given to {it}.{holds}{says} It may want another value, or one picked from a list or calendar."
            )
        }
    };
    Fault::action(message, plain)
}

fn log_line(Obstacle { kind, detail, .. }: &Obstacle) -> Option<String> {
    Some(match kind {
        Block::Missing => return None,
        Block::Hidden => "element is not visible".into(),
        Block::Disabled => "element is not enabled".into(),
        Block::ReadOnly => "element is not editable".into(),
        Block::Inert => "element is inert".into(),
        Block::Moving => "element is not stable".into(),
        Block::Outside => "element is outside of the viewport".into(),
        Block::Covered => format!("{detail} intercepts pointer events"),
        Block::NoOption => "did not find some options".into(),
        Block::OptionDisabled => "option being selected is not enabled".into(),
        Block::Unmet => format!("unexpected value {detail}"),
    })
}

impl Driver {
    /// The error of a call that ran out of time.
    pub async fn explain(&self, subject: &Subject, op: &ElementOp, limit: Limit, progress: Progress) -> Thrown {
        let waited = words::duration(limit.timeout);
        let holdup = progress.holdup.filter(|_| !progress.acted);
        let mut log = Vec::new();
        for each in [Some(subject), holdup.as_ref().map(|it| &it.subject).filter(|other| *other != subject)]
            .into_iter()
            .flatten()
        {
            let state = if let ElementOp::WaitFor { state, .. } = op {
                format!(" to be {state:?}").to_lowercase()
            } else {
                String::new()
            };
            log.extend((!each.code.is_empty()).then(|| format!("waiting for {}{state}", each.code)));
        }
        log.extend(holdup.as_ref().and_then(|it| Some(format!("locator resolved to {}", it.preview.as_ref()?))));
        log.extend(holdup.as_ref().and_then(|it| log_line(&it.obstacle)));
        let plain = match &holdup {
            Some(holdup) => self.why(holdup, op, &waited).await,
            None if progress.acted => {
                log.push("action done, waiting for the page and for scheduled navigations to finish".into());
                let it = call_it(subject, progress.target.as_ref().map(|it| &*it.name));
                format!(
                    "The action on {it} was done, but the page had not answered after {waited}. See whether it worked before doing it again."
                )
            }
            None => format!("The page did not answer within {waited}. It may be stuck or still loading. Try again."),
        };
        let log: String = log.iter().map(|line| format!("\n  - {line}")).collect();
        let (name, head) = match op {
            ElementOp::Expect { expectation } => ("Error", unmet(subject, expectation, holdup.as_ref(), limit)),
            _ => ("TimeoutError", format!("Timeout {}ms exceeded.", limit.timeout)),
        };
        Thrown {
            name: name.into(),
            plain: Some(plain),
            ..Thrown::new(Code::ActionFailed, format!("{head}\nCall log:{log}\n"))
        }
    }

    async fn why(&self, holdup: &Holdup, op: &ElementOp, waited: &str) -> String {
        let Obstacle { kind, detail, names } = &holdup.obstacle;
        let it = call_it(&holdup.subject, holdup.name.as_deref());
        let subject = capital(&it);
        match (kind, op) {
            (Block::Missing, _) => {
                within(1500, self.why_missing(holdup, op, &it)).await.unwrap_or(format!("Couldn't find {it}."))
            }
            (Block::Hidden, _) => {
                format!("{subject} is on the page but hidden. A menu or section may need opening first.")
            }
            (Block::Disabled, _) => {
                format!("{subject} is disabled. The page may want something else filled in or ticked first.")
            }
            (Block::ReadOnly, _) => {
                format!("{subject} cannot be typed into. Its value may have to be picked from a list or calendar.")
            }
            (Block::Inert, _) => {
                format!("{subject} is switched off, perhaps behind a dialog. Have a step close that first.")
            }
            (Block::Moving, _) => format!("{subject} kept moving for {waited}. Have a step pause what moves it."),
            (Block::Outside, _) => {
                format!("{subject} is off the screen and cannot be scrolled to. A panel may need opening first.")
            }
            (Block::Covered, _) => {
                let cover = names
                    .first()
                    .filter(|name| !name.is_empty())
                    .map_or("something else".into(), |name| format!("“{name}”"));
                format!("{subject} is covered by {cover}. Have a step close that first.")
            }
            (Block::NoOption, _) if names.is_empty() => {
                format!("{subject} has nothing to choose from. Another field may come first.")
            }
            (Block::NoOption, _) => {
                format!("{subject} has no such choice. It offers {}. Choose one of those.", quoted(names))
            }
            (Block::OptionDisabled, _) => format!("That choice in {it} is disabled. Choose another."),
            (Block::Unmet, ElementOp::Expect { expectation }) => {
                let it = if expectation.of_page { "the page".into() } else { call_it(&holdup.subject, None) };
                let wanted = expectation
                    .wanted
                    .as_ref()
                    .filter(|_| !holdup.password)
                    .map(|it| format!(" “{it}”"))
                    .unwrap_or_default();
                let found = words::clipped(detail.trim().trim_matches('"'), 200);
                format!(
                    "The script expected that {it} {}{wanted}, but found “{found}”. Check the steps before this one.",
                    expectation.claim
                )
            }
            (Block::Unmet, _) => format!(
                "Waited {waited} for {it} to change or go away, but it did not. Check the step before this one."
            ),
        }
    }

    async fn why_missing(&self, Holdup { subject, frame, .. }: &Holdup, op: &ElementOp, it: &str) -> String {
        let is_field = matches!(
            op,
            ElementOp::Fill { .. } | ElementOp::Type { .. } | ElementOp::Select { .. } | ElementOp::SetChecked { .. }
        );
        let asked = json!({ "name": subject.name, "role": subject.role, "wantsField": is_field });
        let found: Alternatives = self.ask_frame(*frame, "alternatives", asked).await.unwrap_or_default();
        if let Some(dialog) = found.dialog.filter(|name| !name.is_empty()) {
            return format!(
                "Couldn't find {it}, perhaps because “{dialog}” is open in front of the page. Have a step close that first."
            );
        }
        if found.hidden {
            return format!("{} is on the page but hidden. A menu or section may need opening first.", capital(it));
        }
        if self.is_in_another_frame(subject, *frame).await.unwrap_or(false) {
            return format!(
                "Couldn't find {it} on the page itself, but a frame within the page has it. Have the step look in that frame."
            );
        }
        let said = found.complaint.map(|it| format!(" The page says “{it}”, which may be why.")).unwrap_or_default();
        match found.similar.as_slice() {
            [] => {
                format!("Couldn't find {it}.{said} The site may have changed, or an earlier step led to another page.")
            }
            similar => format!(
                "Couldn't find {it}.{said} The page has: {}. Change the step if it means one of those.",
                similar.join(", ")
            ),
        }
    }

    async fn is_in_another_frame(&self, subject: &Subject, searched: FrameKey) -> Result<bool> {
        let page = self.state().frame(searched)?.page;
        let frames =
            self.state().frames.keys_where(|it| it.page == page && it.parent.is_some() && it.agent_world.is_some());
        for frame in frames.into_iter().filter(|frame| *frame != searched && subject.handle.is_none()).take(10) {
            let looking = async { self.starting_in(subject, frame).await?.look("count", Value::Null).await };
            if matches!(within(100, looking).await, Some(Ok(Some(count))) if count != 0) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn unmet(subject: &Subject, expectation: &Expectation, holdup: Option<&Holdup>, limit: Limit) -> String {
    let locator = if expectation.of_page { String::new() } else { format!("Locator: {}\n", subject.code) };
    let received = match holdup.map(|it| &it.obstacle).filter(|it| it.kind == Block::Unmet) {
        Some(obstacle) => format!("Received: {}", obstacle.detail),
        None => "Error: element(s) not found".into(),
    };
    let expected = if holdup.is_some_and(|it| it.password) { "Expected: (hidden)" } else { &expectation.expected };
    format!("{}\n\n{locator}{expected}\n{received}\nTimeout: {}ms\n", expectation.headline, limit.timeout)
}
