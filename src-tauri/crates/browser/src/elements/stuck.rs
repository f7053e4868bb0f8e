//! Tells someone who watches a run why it stands still.

use super::outcome::Block;
use crate::session::{Job, Session};
use errand_protocol::Stuck;
use std::sync::Weak;

impl Session {
    /// Nothing, unless every call on an element that is under way still waits for its element, and so has done nothing.
    pub fn stuck(&self) -> Option<Stuck> {
        let jobs: Vec<_> = self.driver().state().on_elements.iter().filter_map(Weak::upgrade).collect();
        jobs.iter().map(|job| stuck(job)).collect::<Option<Vec<_>>>()?.pop()
    }
}

fn stuck(job: &Job) -> Option<Stuck> {
    let progress = job.progress();
    match progress.holdup.as_ref().filter(|_| !progress.acted)?.obstacle.kind {
        Block::Missing => Some(Stuck::Missing),
        Block::Hidden | Block::Covered | Block::Inert | Block::Outside => Some(Stuck::OutOfReach),
        Block::Disabled | Block::ReadOnly => Some(Stuck::Disabled),
        Block::Moving | Block::NoOption | Block::OptionDisabled | Block::Unmet => None,
    }
}
