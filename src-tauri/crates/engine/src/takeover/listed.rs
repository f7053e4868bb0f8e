//! The actions of one take-over that count: those that were neither replaced nor removed.

use super::code::is_sequel;
use errand_protocol::{Millis, Payload, UserAction, UserDeed};

/// For this long after an action, a change that is sent may be its doing, whatever the user did next.
const IN_DOUBT_FOR: Millis = 3000;

#[derive(Default)]
pub struct Listed {
    /// The place of each action. A place that was removed leaves a gap.
    places: Vec<u32>,
    actions: Vec<UserAction>,
    /// When each removed action began.
    removed: Vec<Millis>,
}

impl Listed {
    /// Takes in an `Entry::UserActed`.
    pub fn follow(&mut self, place: u32, payload: Option<&Payload>) {
        let before = self.places.partition_point(|other| *other < place);
        self.places.truncate(before);
        let dropped = self.actions.split_off(before);
        let Some(Payload::UserAction { action }) = payload else {
            return self.removed.extend(dropped.iter().map(|action| action.began));
        };
        // Otherwise the action before a removed one would wait for the dialog that the removed one had opened.
        if !is_sequel(&action.deed) || self.places.last().copied() == place.checked_sub(1) {
            self.places.push(place);
            self.actions.push(action.clone());
        }
    }

    pub fn actions(&self) -> &[UserAction] {
        &self.actions
    }

    /// The place of the last action, which goes together with what it set off. The opening of the site stays.
    pub fn removable(&self) -> Option<u32> {
        let (place, action) = self.places.iter().zip(&self.actions).rfind(|(_, action)| !is_sequel(&action.deed))?;
        (*place > 0 || !matches!(action.deed, UserDeed::Open { .. })).then_some(*place)
    }

    /// Whether a change sent at that moment may be the doing of an action that still counts.
    pub fn may_have_sent(&self, at: Millis) -> bool {
        let mut begun = self.actions.iter().map(|action| action.began);
        begun.rfind(|began| *began <= at).is_some_and(|began| {
            at - began <= IN_DOUBT_FOR || !self.removed.iter().any(|removed| began < *removed && *removed <= at)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use errand_protocol::TabPlace;

    /// Each event is a place, with its deed or with none for a removal. A place begins at ten times as many seconds.
    fn listed(events: Vec<(u32, Option<UserDeed>)>) -> Listed {
        let mut listed = Listed::default();
        for (place, deed) in events {
            let began = Millis::from(place) * 10_000;
            let action = deed.map(|deed| UserAction { began, tab: TabPlace::default(), deed });
            listed.follow(place, action.map(|action| Payload::UserAction { action }).as_ref());
        }
        listed
    }

    fn open() -> Option<UserDeed> {
        Some(UserDeed::Open { url: "https://shop.example".into() })
    }

    #[test]
    fn what_an_action_set_off_goes_with_it_even_if_that_comes_later() {
        let (reload, tab) = (Some(UserDeed::Reload), Some(UserDeed::FollowTab));
        let begun = vec![(0, open()), (1, reload), (2, tab.clone())];
        assert_eq!(listed(begun.clone()).removable(), Some(1));
        let left = listed([begun, vec![(1, None), (3, tab)]].concat());
        assert_eq!((left.actions().len(), left.removable()), (1, None));
    }

    #[test]
    fn a_change_leaves_the_steps_with_its_action_unless_the_one_before_may_have_sent_it() {
        let mut left = listed(vec![(0, open()), (1, Some(UserDeed::Back)), (1, None), (2, Some(UserDeed::Reload))]);
        assert_eq!([9_000, 10_500, 29_000].map(|at| left.may_have_sent(at)), [true, false, true]);
        left.removed.push(21_000);
        assert_eq!([21_500, 29_000].map(|at| left.may_have_sent(at)), [true, false]);
    }
}
