//! Turns what the pages report into whole actions: keys into a fill, and two clicks into a double click.

use crate::deadline::within;
use crate::session::Driver;
use errand_protocol::browser::FrameKey;
use errand_protocol::{Control, SecretKind, UntouchedList, UserAction, UserDeed};
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use tokio::sync::mpsc::UnboundedReceiver;

pub enum Seen {
    /// A frame has a new document.
    Frame(FrameKey),
    /// With the frame in which its locators start, if it has any.
    Did(Option<FrameKey>, UserAction),
    LeftField,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recorded {
    /// From 0. An action with the place of the one before it replaces that one.
    pub place: u32,
    pub action: UserAction,
}

/// What the user does, until they hand back.
pub struct Recording {
    driver: Arc<Driver>,
    news: UnboundedReceiver<Seen>,
    /// The last known way into each frame, since a click may remove its own.
    ways_in: HashMap<FrameKey, String>,
    merger: Merger,
}

impl Recording {
    pub(super) fn new(driver: Arc<Driver>, news: UnboundedReceiver<Seen>) -> Self {
        Self { driver, news, ways_in: HashMap::new(), merger: Merger::default() }
    }

    /// Not cancel-safe. `None` once the user has handed back, or the browser has gone.
    pub async fn next(&mut self) -> Option<Recorded> {
        while self.merger.ready.is_empty() {
            let seen = tokio::select! {
                biased;
                seen = self.news.recv() => seen,
                _ = self.driver.when(|_| false) => None,
            };
            match seen {
                Some(Seen::Frame(frame)) => drop(self.way_into(frame).await),
                Some(Seen::Did(frame, action)) => {
                    let action = self.complete(frame, action).await;
                    self.merger.add(action);
                }
                Some(Seen::LeftField) => self.merger.flush(),
                None => {
                    self.merger.flush();
                    break;
                }
            }
        }
        self.merger.ready.pop_front()
    }

    async fn complete(&mut self, frame: Option<FrameKey>, mut action: UserAction) -> UserAction {
        if let Some(frame) = frame {
            let way_in = self.way_into(frame).await;
            controls(&mut action.deed).into_iter().for_each(|control| control.code.insert_str(0, &way_in));
        }
        action
    }

    async fn way_into(&mut self, frame: FrameKey) -> String {
        if let Some(Ok(placed)) = within(1000, self.driver.place(frame, None)).await {
            self.ways_in.insert(frame, placed.way_in);
        }
        self.ways_in.get(&frame).cloned().unwrap_or_default()
    }
}

fn controls(deed: &mut UserDeed) -> Vec<&mut Control> {
    use UserDeed::*;
    match deed {
        Click { on, untouched, .. } => [on].into_iter().chain(of_lists(untouched)).collect(),
        Hover { on } | Fill { on, .. } | FillSecret { on, .. } => vec![on],
        Tick { on, .. } | Choose { on, .. } => vec![on],
        Drag { on, onto, .. } => vec![on, onto],
        Press { on, untouched, .. } => on.iter_mut().chain(of_lists(untouched)).collect(),
        Attach { .. } | Open { .. } | Back | Forward | Reload | NewTab | CloseTab | FollowTab => Vec::new(),
        AnswerDialog { .. } | AnswerSecretly { .. } | Collect { .. } => Vec::new(),
    }
}

fn of_lists(lists: &mut [UntouchedList]) -> impl Iterator<Item = &mut Control> {
    lists.iter_mut().flat_map(|list| [&mut list.on].into_iter().chain(&mut list.before))
}

#[derive(Default)]
struct Merger {
    last: Option<Recorded>,
    /// Typing is held until the field is left, so that what was typed by mistake and deleted is never stored.
    is_held: bool,
    ready: VecDeque<Recorded>,
}

impl Merger {
    fn add(&mut self, action: UserAction) {
        let last = self.last.as_ref();
        let merged = last.filter(|last| last.action.tab == action.tab).and_then(|last| {
            let deed = merge(&last.action.deed, &action.deed)?;
            Some(Recorded { place: last.place, action: UserAction { deed, ..last.action } })
        });
        let place = last.map_or(0, |last| last.place + 1);
        if merged.is_none() {
            self.flush();
        } else if merged == self.last {
            return;
        }
        let next = self.last.insert(merged.unwrap_or(Recorded { place, action }));
        self.is_held = matches!(next.action.deed, UserDeed::Fill { .. } | UserDeed::FillSecret { .. });
        if !self.is_held {
            self.ready.push_back(next.clone());
        }
    }

    fn flush(&mut self) {
        if std::mem::take(&mut self.is_held) {
            self.ready.extend(self.last.clone());
        }
    }
}

/// The one deed that two amount to, if they do.
fn merge(first: &UserDeed, second: &UserDeed) -> Option<UserDeed> {
    use UserDeed::*;
    match (first, second) {
        (
            Click { on, .. } | Fill { on, .. } | FillSecret { on, .. },
            Fill { on: same, .. } | FillSecret { on: same, .. },
        )
        | (Choose { on, .. }, Choose { on: same, .. })
            if on.code == same.code =>
        {
            Some(second.clone())
        }
        (FillSecret { on, kind: SecretKind::Digits, .. }, FillSecret { kind: SecretKind::Digits, typed, .. }) => {
            Some(FillSecret { on: on.clone(), kind: SecretKind::Digits, typed: typed.clone(), secret: None })
        }
        // The first click may have changed the control's name.
        (Click { on, button, count, modifiers, position, untouched }, Click { count: more, .. })
            if *more == count + 1 =>
        {
            Some(Click {
                on: on.clone(),
                button: *button,
                count: *more,
                modifiers: modifiers.clone(),
                position: *position,
                untouched: untouched.clone(),
            })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use errand_protocol::TabPlace;
    use errand_protocol::browser::MouseButton;

    fn control(name: &str) -> Control {
        Control { name: name.into(), code: format!("getByLabel('{name}')") }
    }

    fn click(name: &str, count: u32) -> UserDeed {
        UserDeed::Click {
            on: control(name),
            button: MouseButton::Left,
            count,
            modifiers: Vec::new(),
            position: None,
            untouched: Vec::new(),
        }
    }

    fn fill(name: &str, value: &str) -> UserDeed {
        UserDeed::Fill { on: control(name), value: value.into() }
    }

    fn recorded(deeds: Vec<UserDeed>) -> Vec<(u32, UserDeed)> {
        let mut merger = Merger::default();
        deeds.into_iter().for_each(|deed| merger.add(UserAction { began: 0, tab: TabPlace::default(), deed }));
        merger.flush();
        merger.ready.into_iter().map(|it| (it.place, it.action.deed)).collect()
    }

    #[test]
    fn typing_replaces_the_click_on_its_field_and_only_its_last_value_comes_out() {
        let deeds = vec![click("Name", 1), fill("Name", "hunter2"), fill("Name", "Ann"), fill("Town", "Ely")];
        assert_eq!(recorded(deeds), [(0, click("Name", 1)), (0, fill("Name", "Ann")), (1, fill("Town", "Ely"))]);
    }

    #[test]
    fn two_clicks_are_one_only_if_the_second_is_a_double_click() {
        let deeds = vec![click("Row", 1), click("Row chosen", 2), click("Row", 1)];
        assert_eq!(recorded(deeds), [(0, click("Row", 1)), (0, click("Row", 2)), (1, click("Row", 1))]);
    }
}
