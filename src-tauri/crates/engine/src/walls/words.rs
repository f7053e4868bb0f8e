//! Walls, in the user's words.

use super::sighting::{Refusal, Wall};
use errand_protocol::{Code, Failure, Settings, advice};
use std::time::Duration;

pub const FOR_THE_MODEL: &str = "This is not the site's content, and does not mean that there are no results. Do not try \
    to solve it or get round it. Use another source if the task allows that, or else give up and say so.";

/// One sentence that names it.
pub fn what(wall: &Wall, site: &str) -> String {
    let by = |maker: &Option<String>| maker.as_ref().map(|maker| format!("{maker}, ")).unwrap_or_default();
    match wall {
        Wall::Check { maker: Some(maker) } => format!("{site} shows a bot check ({maker})."),
        Wall::Check { maker: None } => format!("{site} shows a bot check."),
        Wall::Refusal(Refusal { maker, status: 429, .. }) => {
            format!("{site} says that it has had too many requests ({}status 429).", by(maker))
        }
        Wall::Refusal(Refusal { maker, status, .. }) => {
            format!("{site} has blocked this request ({}status {status}).", by(maker))
        }
        Wall::DataRefused(Refusal { maker, status, .. }) => {
            format!("{site} has blocked the page's request for its data ({}status {status}).", by(maker))
        }
        Wall::SignedOut { sign_in, is_sure: true } => format!("Your sign-in “{}” has expired.", sign_in.name),
        Wall::SignedOut { sign_in, .. } => format!("Your sign-in “{}” seems to have expired.", sign_in.name),
    }
}

pub fn span(wait: Duration) -> String {
    match wait.as_secs() {
        1 => "1 second".into(),
        seconds @ 0..120 => format!("{seconds} seconds"),
        seconds @ 120..7200 => format!("{} minutes", seconds.div_ceil(60)),
        seconds => format!("{} hours", seconds.div_ceil(3600)),
    }
}

pub fn refused(what: &str, Refusal { retry_after, .. }: &Refusal) -> Failure {
    let next = match retry_after {
        Some(wait) if wait.as_secs() > 1 => format!("It asks to be left alone for {}. Rerun after that.", span(*wait)),
        _ => "Rerun later, or see in your own browser whether the site lets you in.".into(),
    };
    Failure::new(Code::Blocked, format!("{what} {next}"))
}

pub fn not_sent_again(what: &str) -> Failure {
    let next =
        "Errand does not send that a second time. Check on the site whether it went through, then rerun the step.";
    Failure::new(Code::Blocked, format!("{what} It was in answer to something that the step sent. {next}"))
}

pub fn unattended(what: &str, wall: &Wall) -> Failure {
    let next = match wall {
        Wall::SignedOut { sign_in, .. } => format!(
            "No one was there to sign in again. Renew it under Sign-ins{}, then rerun.",
            advice("", &format!(", or with `errand sign-ins renew {:?}`", sign_in.name))
        ),
        _ => format!(
            "Errand does not solve such checks, and no one was there to pass it. Rerun this {}.",
            advice("yourself, and Errand will wait for you", "in the window or a terminal on a desktop, where you can")
        ),
    };
    let code = if matches!(wall, Wall::SignedOut { .. }) { Code::SignedOut } else { Code::NeedsUser };
    Failure::new(code, format!("{what} {next}"))
}

pub fn declined(what: &str, wall: &Wall) -> Failure {
    match wall {
        Wall::SignedOut { .. } => Failure::new(Code::SignedOut, format!("{what} Renew it under Sign-ins, then rerun.")),
        _ => Failure::new(
            Code::Blocked,
            format!("{what} Errand does not solve such checks. Rerun when you can pass it."),
        ),
    }
}

/// What the person is asked to do. A run of the command line has no live view to take over.
pub fn request(wall: &Wall, settings: &Settings) -> String {
    match wall {
        Wall::SignedOut { .. } if settings.visible => "Sign in again in the browser's window.".into(),
        Wall::SignedOut { sign_in, .. } if settings.wait_for_answers => {
            format!("Renew it with `errand sign-ins renew {:?}`, and this run goes on.", sign_in.name)
        }
        Wall::SignedOut { .. } => "Take over, sign in again and hand back. The run then goes on.".into(),
        _ => "Pass it in the browser's window, and the run goes on.".into(),
    }
}
