//! What the user did, as a sentence for the timeline and as the title of a step.

use errand_browser::{address, clipped, named};
use errand_protocol::browser::MouseButton;
use errand_protocol::{Control, Gathering, Phrase, SecretKind, Sentence, UserDeed};

pub fn done(deed: &UserDeed) -> Sentence {
    let ((past, _), rest) = parts(deed);
    Sentence([words(past)].into_iter().chain(rest).collect())
}

pub fn order(deed: &UserDeed) -> String {
    let ((_, imperative), rest) = parts(deed);
    Sentence([words(imperative)].into_iter().chain(rest).collect()).to_string()
}

pub fn name(control: &Control) -> String {
    Sentence(vec![named(&control.name)]).to_string()
}

fn words(text: &str) -> Phrase {
    Phrase::Words(text.into())
}

fn value(text: &str) -> Phrase {
    Phrase::Value(clipped(text, 200))
}

/// The verb as it was done and as it is asked for, and what follows it.
fn parts(deed: &UserDeed) -> ((&'static str, &'static str), Vec<Phrase>) {
    use UserDeed::*;
    let it = |control: &Control| named(&control.name);
    match deed {
        Click { on, button: MouseButton::Right, .. } => (("Right-clicked", "Right-click"), vec![it(on)]),
        Click { on, count: 2, .. } => (("Double-clicked", "Double-click"), vec![it(on)]),
        Click { on, count: count @ 3.., .. } => (("Clicked", "Click"), vec![it(on), words(&format!("{count} times"))]),
        Click { on, .. } => (("Clicked", "Click"), vec![it(on)]),
        Hover { on } => (("Pointed at", "Point at"), vec![it(on)]),
        Drag { on, onto, .. } if on == onto => (("Dragged across", "Drag across"), vec![it(on)]),
        Drag { on, onto, .. } => (("Dragged", "Drag"), vec![it(on), words("to"), it(onto)]),
        Fill { on, value } if value.is_empty() => (("Cleared", "Clear"), vec![it(on)]),
        Fill { on, value: text } => (("Typed", "Type"), vec![value(text), words("into"), it(on)]),
        FillSecret { on, kind: SecretKind::Password, .. } => {
            (("Typed a password into", "Type the password into"), vec![it(on)])
        }
        FillSecret { on, kind: SecretKind::Code, .. } => (("Typed a code into", "Type the code into"), vec![it(on)]),
        FillSecret { kind: SecretKind::Digits, .. } => (("Typed a code", "Type the code"), vec![]),
        Tick { on, ticked: true } => (("Ticked", "Tick"), vec![it(on)]),
        Tick { on, .. } => (("Unticked", "Untick"), vec![it(on)]),
        Choose { on, labels } if labels.is_empty() => (("Cleared", "Clear"), vec![it(on)]),
        Choose { on, labels } => (("Chose", "Choose"), vec![value(&labels.join(", ")), words("in"), it(on)]),
        Press { on: Some(on), keys, .. } => (("Pressed", "Press"), vec![value(keys), words("in"), it(on)]),
        Press { keys, .. } => (("Pressed", "Press"), vec![value(keys)]),
        Attach { files } => (("Attached", "Attach"), vec![value(&files.join(", "))]),
        Open { url } => (("Opened", "Open"), vec![value(&address(url))]),
        Collect { on, gathering: Gathering::Rows { next: Some(_), .. } } => {
            (("Collected", "Collect"), vec![value(&on.name), words("from every page")])
        }
        Collect { on, .. } => (("Collected", "Collect"), vec![value(&on.name)]),
        Back => (("Went back", "Go back"), vec![]),
        Forward => (("Went forward", "Go forward"), vec![]),
        Reload => (("Reloaded the page", "Reload the page"), vec![]),
        NewTab => (("Opened a new tab", "Open a new tab"), vec![]),
        CloseTab => (("Closed the tab", "Close the tab"), vec![]),
        FollowTab => (("Went on in the tab that opened", "Go on in the tab that opens"), vec![]),
        AnswerDialog { message, text: Some(text), .. } => {
            (("Answered", "Answer"), vec![value(text), words("to"), Phrase::Target(message.clone())])
        }
        AnswerDialog { message, accept: true, .. } => {
            (("Said OK to", "Say OK to"), vec![Phrase::Target(message.clone())])
        }
        AnswerDialog { message, .. } => (("Cancelled", "Cancel"), vec![Phrase::Target(message.clone())]),
        AnswerSecretly { message } => (("Answered", "Answer"), vec![Phrase::Target(message.clone())]),
    }
}
