//! Where a row sent its change, and where a script may send one.

use super::outcome::has_changed;
use super::plan::Plan;
use crate::scripts::{Script, path_text};
use crate::secrets::{host_of, is_web};
use crate::services::Services;
use crate::skills::{SavedFrom, add_new};
use errand_protocol::browser::{BrowserCall, FrameOp};
use errand_protocol::sandbox::Call;
use errand_protocol::{Effect, Entry, Payload, RunEvent, RunId, Seq, Status};
use errand_script::source::edit::parameters::wants;
use errand_store::{Skill, Store};
use std::collections::HashSet;

/// So many of a script's latest runs tell whether it only reads.
const MOST_HEARD: usize = 5;

/// The origins around each change of these runs: first the page's, then those last opened and sent to.
pub fn changed_by(store: &Store, runs: &[RunId]) -> Vec<String> {
    let (mut sites, mut page, mut opened) = (Vec::new(), None, None);
    let wanted = |entry: &Entry| {
        matches!(
            entry,
            Entry::CallBegan { effect: Some(Effect::Acts), .. } | Entry::Pictured { .. } | Entry::Marked { .. }
        )
    };
    let mut note = |event: RunEvent| match (event.entry, event.payload) {
        (Entry::Pictured { .. }, Some(Payload::Text { text })) => page = origin_of(&text).or(page.take()),
        (
            _,
            Some(Payload::Call {
                call: Call::Browser(BrowserCall::Frame { op: FrameOp::Goto { url, .. }, .. }), ..
            }),
        ) => {
            opened = origin_of(&url);
            page.clone_from(&opened);
        }
        (_, Some(Payload::Mark { mark })) => {
            add_new(&mut sites, [page.clone(), opened.clone(), origin_of(&mark.site)].into_iter().flatten());
        }
        (Entry::ConsentAnswered { granted: true, .. }, _) => {
            add_new(&mut sites, [page.clone(), opened.clone()].into_iter().flatten());
        }
        _ => {}
    };
    // With none known, it counts as any site.
    runs.iter().for_each(|run| drop(store.events(run, Seq(0), wanted, &mut note)));
    sites
}

/// The hosts that a script names, that its skill has been to, and that its rows give it.
pub struct Reach(HashSet<String>);

impl Reach {
    pub fn of(script: &Script, plan: &Plan) -> Self {
        let written = wants(&script.source).map(|it| it.sites).unwrap_or_default();
        let skill = Skill::folder_around(&script.path).and_then(|folder| Skill::read(folder).ok());
        let seen = skill.map(|skill| skill.file.sites).unwrap_or_default();
        let given = plan.rows.iter().flat_map(|row| row.typed.values()).filter(|value| is_web(value));
        let origins = written.iter().chain(&seen).chain(given).filter_map(|address| origin_of(address));
        Self(origins.map(|origin| host_of(&origin).to_owned()).collect())
    }

    /// Where either side is unknown, they may be the same.
    pub fn may_meet(&self, sites: &[String]) -> bool {
        self.0.is_empty() || sites.is_empty() || sites.iter().any(|site| self.0.contains(host_of(site)))
    }
}

/// It has no `step.once`, and has come to its end without changing anything each time that it lately ran.
pub fn only_reads(services: &Services, script: &Script) -> bool {
    let store = &services.store;
    if !wants(&script.source).is_ok_and(|it| it.once.is_empty() && it.skills.is_empty()) {
        return false;
    }
    let played = store.played_runs(Some(&path_text(&script.path))).unwrap_or_default().into_iter().map(|it| it.run);
    let runs = played.chain(SavedFrom::of(services.home(), &script.path).map(|it| it.run));
    let tells = |run: &RunId| {
        store.summary(run).is_ok_and(|it| it.status == Status::Succeeded)
            && !store.is_private_or_practice(run).unwrap_or(true)
    };
    let heard: Vec<_> = runs.filter(tells).take(MOST_HEARD).collect();
    !heard.is_empty() && !heard.iter().any(|run| has_changed(store, run))
}

fn origin_of(address: &str) -> Option<String> {
    Some(url::Url::parse(address).ok()?.origin().ascii_serialization()).filter(|origin| is_web(origin))
}
