//! The card for a take-over.

use super::Timeline;
use crate::takeover::sentence;
use errand_protocol::{Activity, CardBody, Entry, Payload, TakeOverView};

impl Timeline {
    pub(super) fn follow_take_over(&mut self, entry: &Entry, payload: Option<&Payload>) {
        match (entry, payload) {
            (Entry::TookOver, _) => {
                let card = TakeOverView {
                    id: self.seq,
                    sentences: Vec::new(),
                    removable: None,
                    marks: 0,
                    ended: false,
                    kept: false,
                };
                self.push(CardBody::TakeOver(card));
                self.by_user = Default::default();
                self.head.taken_over = true;
                self.head.activity.take_if(|activity| *activity == Activity::Starting);
            }
            (Entry::UserActed { place }, payload) => {
                self.by_user.follow(*place, payload);
                let (actions, removable) = (self.by_user.actions(), self.by_user.removable());
                // Only the last can be new.
                let (settled, last) = (actions.len().saturating_sub(1), actions.last().map(|it| sentence(&it.deed)));
                self.change_turn(|card| {
                    card.sentences.truncate(settled);
                    card.sentences.extend(last);
                    card.removable = removable;
                });
            }
            (Entry::Marked { .. }, _) => self.change_turn(|card| card.marks += 1),
            (Entry::HandedBack { kept }, _) => self.end_take_over(*kept),
            _ => {}
        }
    }

    pub(super) fn end_take_over(&mut self, kept: bool) {
        self.change_turn(|card| (card.ended, card.kept, card.removable) = (true, kept, None));
        self.head.taken_over = false;
    }

    fn change_turn(&mut self, edit: impl FnOnce(&mut TakeOverView)) {
        if !self.head.taken_over {
            return;
        }
        let open = self.cards.iter_mut().rfind(|(_, body)| matches!(body, CardBody::TakeOver(_)));
        if let Some((changed, CardBody::TakeOver(card))) = open {
            *changed = self.seq;
            edit(card);
        }
    }
}
