//! What the latest runs that were no rows of a sheet have entered on a site, however they ended.

use super::outcome::has_changed;
use super::plan::Typed;
use super::singly::{RECENT, params_of};
use crate::secrets::{has_placeholder, mentions_password};
use crate::services::Services;
use crate::skills::SavedFrom;
use errand_protocol::browser::{BrowserCall, ElementOp, InputOp};
use errand_protocol::sandbox::Call;
use errand_protocol::{Effect, Entry, Failure, Millis, Payload, RunId, RunSummary, Seq, UserDeed};
use errand_store::Store;
use std::collections::{HashMap, HashSet};

const MOST_LISTED: u32 = 500;
const MOST_READ: usize = 50;

/// A run that sent a change, together with its reruns.
pub struct Entered {
    pub summary: RunSummary,
    /// Empty unless it played a script that has parameters.
    pub params: Typed,
    /// Those, and all that was typed or chosen. Never a secret.
    pub values: Vec<String>,
}

/// Newest first, without private runs. One whose record is damaged is passed over.
pub fn lately(services: &Services) -> Result<Vec<Entered>, Failure> {
    let (store, home) = (&services.store, services.home());
    let skills = home.library(None).skills().unwrap_or_default();
    let origins: Vec<_> = skills.iter().filter_map(|skill| SavedFrom::of(home, &skill.script())).collect();
    let mut seen = HashSet::new();
    let read = |summary: RunSummary| {
        let family = store.family(&summary.run).ok()?;
        let is_open = |run: &RunId| store.is_private(run).is_ok_and(|is_private| !is_private);
        if !seen.insert(family.first()?.clone()) || !family.iter().all(is_open) || !has_changed(store, &summary.run) {
            return None;
        }
        let params = params_of(store, &summary.run).ok()?;
        let saved = origins.iter().filter(|it| family.contains(&it.run)).flat_map(|it| &it.params);
        let named = params.iter().chain(saved).filter(|(name, _)| !mentions_password(name));
        let mut values: Vec<_> = named.map(|(_, value)| value.clone()).collect();
        values.extend(family.iter().flat_map(|run| before_last_change(store, run).unwrap_or_default()));
        values.retain(|value| !has_placeholder(value));
        Some(Entered { summary, params, values })
    };
    let runs = store.single_runs(errand_store::now() - RECENT, MOST_LISTED)?;
    Ok(runs.into_iter().filter_map(read).take(MOST_READ).collect())
}

/// A form that was filled in after that, say after signing in, was never sent.
fn before_last_change(store: &Store, run: &RunId) -> Result<Vec<String>, Failure> {
    let (mut entered, mut until) = (Vec::<(Millis, Vec<String>)>::new(), Millis::MIN);
    // A field is recorded anew as the user types on, and only its last text counts.
    let mut by_hand = HashMap::new();
    let wanted = |entry: &Entry| {
        matches!(
            entry,
            Entry::UserActed { .. } | Entry::ConsentAsked | Entry::CallBegan { effect: Some(Effect::Acts), .. }
        )
    };
    store.events(run, Seq(0), wanted, |event| match (event.entry, event.payload) {
        (Entry::UserActed { place }, Some(Payload::UserAction { action })) => {
            by_hand.insert(place, (action.began, of_deed(action.deed)));
        }
        // To take an action off the list does not undo it.
        (Entry::UserActed { .. } | Entry::TookOver, _) => entered.extend(std::mem::take(&mut by_hand).into_values()),
        (_, Some(Payload::Call { call: Call::Browser(call), .. })) => entered.push((event.at, of_call(call))),
        (_, Some(Payload::Question { about, .. })) => {
            let fields = about.act().into_iter().flat_map(|act| &act.fields);
            entered.push((event.at, fields.map(|field| field.value.clone()).collect()));
        }
        (Entry::Marked { .. }, _) => until = event.at,
        // What was allowed may be done by a request that leaves no mark.
        (Entry::ConsentAnswered { granted: true, .. }, _) => until = Millis::MAX,
        _ => {}
    })?;
    let all = entered.into_iter().chain(by_hand.into_values());
    Ok(all.filter(|(at, _)| *at <= until).flat_map(|(_, values)| values).collect())
}

fn of_deed(deed: UserDeed) -> Vec<String> {
    match deed {
        UserDeed::Fill { value, .. } => vec![value],
        UserDeed::Choose { labels, .. } => labels,
        UserDeed::Tick { on, ticked: true } => vec![on.name],
        _ => Vec::new(),
    }
}

fn of_call(call: BrowserCall) -> Vec<String> {
    match call {
        BrowserCall::Input { op: InputOp::Type { text, .. } | InputOp::InsertText { text }, .. } => vec![text],
        BrowserCall::Element { op, .. } => match *op {
            ElementOp::Fill { value: text, .. } | ElementOp::Type { text, .. } => vec![text],
            ElementOp::Select { options, .. } => {
                options.into_iter().filter_map(|it| it.label.or(it.value_or_label).or(it.value)).collect()
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}
