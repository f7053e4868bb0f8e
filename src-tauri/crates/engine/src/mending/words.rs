//! What the user is told of mending.

use errand_browser::{Finding, Hindrance, Purpose, Way, named};
use errand_protocol::advice;

pub const NEVER_GUESSES: &str = "This step cannot be undone, so Errand does not guess what the site has changed in it.";
pub const HELD_BACK: &str = "The site has changed here. What now stands in this step's place would have done something \
                             that cannot be undone, or done something twice, so Errand held it back. Point at what the \
                             step should use.";

pub fn model_not_allowed() -> String {
    let next =
        advice("Play it yourself, and Errand will ask you.", "Allow repairs in Settings, or add -c repair=always.");
    format!("The model might be able to repair this step, but no one was there to allow it. {next}")
}

/// `names` are what the element used to be called, the best first.
pub fn old_name(names: &[String]) -> String {
    names.first().map_or("what this step uses".into(), |name| format!("“{name}”"))
}

pub fn found_again(names: &[String], finding: &Finding, hindrance: Option<Hindrance>) -> String {
    let (old, is_renamed) = (old_name(names), !names.is_empty() && !names.contains(&finding.name));
    let is_single = finding.swaps.last().is_some_and(|swap| swap.name == finding.name);
    match hindrance {
        Some(Hindrance::Ambiguous) => format!("Several things now fit {old}. Errand used the one that it knew."),
        _ if is_renamed && is_single => format!("The site no longer has {old}. Errand used {}.", new_name(finding)),
        _ => format!("The site has moved or rebuilt {old}. Errand found it again."),
    }
}

pub fn new_name(finding: &Finding) -> String {
    match named(&finding.name) {
        errand_protocol::Phrase::Words(words) => words,
        _ => format!("“{}”", finding.name),
    }
}

pub fn cleared(Way { purpose, name, of, .. }: &Way) -> String {
    match purpose {
        Purpose::Dismiss => format!("“{of}” was in the way. Errand closed it with “{name}”."),
        Purpose::Unfold => format!("What this step uses is now under “{name}”. Errand opened that first."),
    }
}

pub fn problem(names: &[String], hindrance: Option<Hindrance>) -> String {
    let old = old_name(names);
    match hindrance {
        Some(Hindrance::Ambiguous) => format!("Several things on the page fit {old}."),
        Some(Hindrance::OutOfReach) => format!("Errand cannot reach {old}, which is hidden or covered."),
        Some(Hindrance::Disabled) => format!("The page has disabled {old}."),
        _ => format!("Errand couldn't find {old}."),
    }
}
