//! What the user did, as the statements that do it again. They use no variable but the script's own arguments, so they
//! can go anywhere in it.

use super::words;
use errand_protocol::browser::{MouseButton, Point};
use errand_protocol::{Control, SecretKind, TabPlace, UntouchedList, UserAction, UserDeed};
use errand_script::source::edit::untouched::comment;
use errand_script::source::quote;

/// An action, and the dialogs, tabs and file choosers that it set off.
pub struct Move<'a> {
    pub action: &'a UserAction,
    pub sequels: &'a [UserAction],
}

pub fn is_sequel(deed: &UserDeed) -> bool {
    use UserDeed::*;
    matches!(deed, FollowTab | AnswerDialog { .. } | AnswerSecretly { .. } | Attach { .. })
}

impl Move<'_> {
    pub fn deeds(&self) -> impl Iterator<Item = &UserDeed> {
        [self.action].into_iter().chain(self.sequels).map(|action| &action.deed)
    }

    /// What only the person can supply: a secret for a dialog, or a file of theirs.
    pub fn personal(&self) -> Option<&UserDeed> {
        use UserDeed::*;
        self.deeds().find(|deed| matches!(deed, AnswerSecretly { .. } | Attach { .. }))
    }

    /// Each dropdown that this press sent as it was, and its comment in a script.
    pub fn untouched(&self) -> impl Iterator<Item = (&UntouchedList, String)> {
        let lists = match &self.action.deed {
            UserDeed::Click { untouched, .. } | UserDeed::Press { untouched, .. } => untouched.as_slice(),
            _ => &[],
        };
        let tab = tab(self.action.tab);
        lists.iter().filter_map(move |list| Some((list, comment(&format!("{tab}.{}", list.on.code), &list.label)?)))
    }

    pub fn field(&self) -> Option<&Control> {
        use UserDeed::*;
        match &self.action.deed {
            Fill { on, .. } | FillSecret { on, .. } | Tick { on, .. } | Choose { on, .. } => Some(on),
            _ => None,
        }
    }

    pub fn statements(&self) -> Vec<String> {
        if self.personal().is_some() {
            let orders: Vec<_> = self.deeds().map(words::order).collect();
            let reason = format!("{}. Then hand back, and Errand goes on from there.", orders.join(". "));
            return vec![format!("await handOver({});", quote(&reason))];
        }
        let tab = tab(self.action.tab);
        if let UserDeed::Collect { on, gathering } = &self.action.deed {
            return vec![crate::by_hand::statement(&tab, on, gathering)];
        }
        let Some(call) = call(&tab, self.action) else { return Vec::new() };
        let mut waits: Vec<_> = self
            .deeds()
            .filter(|deed| **deed == UserDeed::FollowTab)
            .take(1)
            .map(|_| format!("{tab}.context().waitForEvent('page')"))
            .collect();
        waits.extend(
            self.deeds()
                .filter_map(answer)
                .map(|answer| format!("{tab}.waitForEvent('dialog').then((dialog) => dialog.{answer})"))
                .reduce(|first, next| format!("{first}.then(() => {next})")),
        );
        // An answer is for the tab's own site, and for that of the field with the focus.
        let focus = match &self.action.deed {
            UserDeed::FillSecret { on, secret: None, .. } if on.code.contains(".contentFrame()") => {
                Some(format!("await {tab}.{}.focus();", on.code))
            }
            _ => None,
        };
        let statement = match waits.is_empty() {
            true => format!("await {call};"),
            false => format!("await Promise.all([{}, {call}]);", waits.join(", ")),
        };
        focus.into_iter().chain([statement]).collect()
    }
}

fn answer(deed: &UserDeed) -> Option<String> {
    let UserDeed::AnswerDialog { accept, text, .. } = deed else { return None };
    Some(if *accept {
        format!("accept({})", text.as_deref().map(quote).unwrap_or_default())
    } else {
        "dismiss()".into()
    })
}

fn context(place: TabPlace) -> String {
    match place.context {
        0 => "page.context()".into(),
        other => format!("page.context().browser().contexts()[{other}]"),
    }
}

fn tab(place: TabPlace) -> String {
    if place.first { "page".into() } else { format!("{}.pages()[{}]", context(place), place.tab) }
}

fn point(Point { x, y }: &Point) -> String {
    format!("{{ x: {x}, y: {y} }}")
}

fn call(tab: &str, action: &UserAction) -> Option<String> {
    use UserDeed::*;
    let rest = match &action.deed {
        Click { on, button, count, modifiers, position, .. } => {
            let modifiers: Vec<_> = modifiers.iter().map(|name| quote(name)).collect();
            let options = [
                (*button == MouseButton::Right).then(|| "button: 'right'".to_owned()),
                (*button == MouseButton::Middle).then(|| "button: 'middle'".to_owned()),
                (*count > 2).then(|| format!("clickCount: {count}")),
                (!modifiers.is_empty()).then(|| format!("modifiers: [{}]", modifiers.join(", "))),
                position.as_ref().map(|position| format!("position: {}", point(position))),
            ];
            let options = options.into_iter().flatten().collect::<Vec<_>>().join(", ");
            let options = if options.is_empty() { options } else { format!("{{ {options} }}") };
            format!("{}.{}({options})", on.code, if *count == 2 { "dblclick" } else { "click" })
        }
        Hover { on } => format!("{}.hover()", on.code),
        Drag { on, from, onto, to } => format!(
            "{}.dragTo({tab}.{}, {{ sourcePosition: {}, targetPosition: {}, steps: 5 }})",
            on.code,
            onto.code,
            point(from),
            point(to)
        ),
        Fill { on, value } => format!("{}.fill({})", on.code, quote(value)),
        FillSecret { on, secret: Some(name), .. } => format!("{}.fill({})", on.code, crate::secrets::as_code(name)),
        FillSecret { on, kind, .. } => {
            let (method, question) = match kind {
                SecretKind::Digits => ("pressSequentially", "What is the code?".into()),
                SecretKind::Code => ("fill", format!("What is the code for {}?", words::name(on))),
                SecretKind::Password => ("fill", format!("What is the password for {}?", words::name(on))),
            };
            format!("{}.{method}(await ask({}, {{ secret: true }}))", on.code, quote(&question))
        }
        Tick { on, ticked } => format!("{}.{}()", on.code, if *ticked { "check" } else { "uncheck" }),
        Choose { on, labels } => {
            let labels: Vec<_> = labels.iter().map(|label| format!("{{ label: {} }}", quote(label))).collect();
            let choice = if labels.len() == 1 { labels.join("") } else { format!("[{}]", labels.join(", ")) };
            format!("{}.selectOption({choice})", on.code)
        }
        Press { on, keys, .. } => format!("{}.press({})", on.as_ref().map_or("keyboard", |on| &on.code), quote(keys)),
        Open { url } => format!("goto({})", quote(url)),
        Back => "goBack()".into(),
        Forward => "goForward()".into(),
        Reload => "reload()".into(),
        CloseTab => "close()".into(),
        NewTab => return Some(format!("{}.newPage()", context(action.tab))),
        Collect { .. } | Attach { .. } | FollowTab | AnswerDialog { .. } | AnswerSecretly { .. } => return None,
    };
    Some(format!("{tab}.{rest}"))
}
