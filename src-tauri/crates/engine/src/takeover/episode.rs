//! One take-over, as the run's record has it.

use super::{Listed, steps, words};
use errand_protocol::{Entry, Failure, Millis, NewStep, RunId, Seq};
use errand_store::Store;

/// How many actions the model is told of. The last ones explain the page that it finds.
const MOST_TOLD: usize = 40;

#[derive(Default)]
pub struct Episode {
    pub listed: Listed,
    /// When each request left that may have changed something.
    marks: Vec<Millis>,
}

impl Episode {
    /// `id` is the event with which the user took over.
    pub fn read(store: &Store, run: &RunId, id: Seq) -> Result<Self, Failure> {
        let (mut episode, mut ended) = (Self::default(), false);
        let is_action = |entry: &Entry| matches!(entry, Entry::UserActed { .. });
        store.events(run, id, is_action, |event| match (event.entry, event.payload) {
            _ if ended => {}
            (Entry::UserActed { place }, payload) => episode.listed.follow(place, payload.as_ref()),
            (Entry::Marked { .. }, _) => episode.marks.push(event.at),
            (Entry::HandedBack { .. }, _) => ended = true,
            _ => {}
        })?;
        Ok(episode)
    }

    /// The run's latest take-over.
    pub fn latest(store: &Store, run: &RunId) -> Result<Self, Failure> {
        let mut id = Seq(0);
        store.events(
            run,
            Seq(0),
            |_| false,
            |event| id = if event.entry == Entry::TookOver { event.seq } else { id },
        )?;
        Self::read(store, run, id)
    }

    pub fn steps(&self, is_recording: bool) -> Vec<NewStep> {
        let marks: Vec<_> = self.marks.iter().copied().filter(|at| self.listed.may_have_sent(*at)).collect();
        steps::of(self.listed.actions(), &marks, is_recording)
    }

    pub fn summary(&self) -> String {
        let actions = self.listed.actions();
        let skipped = actions.len().saturating_sub(MOST_TOLD);
        let mut lines = vec!["The user took over the browser and has handed it back.".to_owned()];
        lines.extend((skipped > 0).then(|| format!("- ({skipped} earlier actions)")));
        lines.extend(actions.iter().skip(skipped).map(|action| format!("- {}", words::done(&action.deed))));
        if !self.marks.is_empty() {
            lines.push("That sent changes to the site. Do not make them again.".into());
        }
        lines.join("\n")
    }
}
