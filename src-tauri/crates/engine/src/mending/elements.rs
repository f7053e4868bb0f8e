//! A skill's `elements.json`: what each of its finders found in runs that succeeded. Only the page reads the traces.

use super::mender::Mender;
use errand_protocol::Failure;
use errand_script::source::edit::{Finder, Finders};
use errand_store::Skill;
use errand_store::skill::{ELEMENTS, write_extra};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

const FORMAT: u64 = 1;
/// For each finder. A loop's later rounds add little, and cost time.
const MOST_IN_A_RUN: usize = 3;
const MOST_KEPT: usize = 4;
/// The parts of a trace that hold a page's own words.
const WORDED: [&str; 4] = ["name", "attributes", "target", "page"];

/// By the finder's key.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Elements(BTreeMap<String, Found>);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Found {
    /// The longest that a call with it took, in whole seconds.
    seconds: u32,
    traces: Vec<Value>,
}

impl Elements {
    /// Nothing, if the file is from a newer version. One that is damaged is made anew by the next run.
    pub fn read(skill: &Skill) -> Option<Self> {
        let file = skill.extra(ELEMENTS).and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
        let file = file.unwrap_or_default();
        let is_newer = file["format"].as_u64().is_some_and(|format| format > FORMAT);
        (!is_newer).then(|| Self::deserialize(&file["finders"]).unwrap_or_default())
    }

    /// A key holds its step's title. What was kept under a title that is gone passes to the same finder in the step's
    /// new one, if there is no doubt which that is.
    pub fn under_titles_of(mut self, finders: &Finders) -> Self {
        let is_left = |key: &&String| finders.all.iter().all(|finder| finder.key != **key);
        let new: Vec<&Finder> = finders.all.iter().filter(|finder| !self.0.contains_key(&finder.key)).collect();
        for finder in &new {
            let own = finder.key_in_step();
            let old: Vec<String> = self.0.keys().filter(|key| key.ends_with(own)).filter(is_left).cloned().collect();
            if let ([old], 1) = (old.as_slice(), new.iter().filter(|it| it.key_in_step() == own).count())
                && let Some(found) = self.0.remove(old)
            {
                self.0.insert(finder.key.clone(), found);
            }
        }
        self
    }

    pub fn traces(&self, key: &str) -> &[Value] {
        self.0.get(key).map_or(&[], |found| &found.traces)
    }

    pub fn time_taken(&self, key: &str) -> Duration {
        Duration::from_secs(self.0.get(key).map_or(0, |found| found.seconds.into()))
    }

    /// Of what the other finders find on the same pages as these.
    pub fn signatures_beside(&self, own: &[&str]) -> Vec<u64> {
        let pages: Vec<&Value> = own.iter().flat_map(|key| self.traces(key)).map(|trace| &trace["page"]).collect();
        let others = self.0.iter().filter(|(key, _)| !own.contains(&key.as_str())).flat_map(|(_, found)| &found.traces);
        others.filter(|trace| pages.contains(&&trace["page"])).filter_map(|trace| trace["signature"].as_u64()).collect()
    }

    pub fn wants(&self, key: &str) -> bool {
        self.traces(key).len() < MOST_IN_A_RUN
    }

    pub fn add(&mut self, key: &str, trace: Value, took: Duration) {
        let found = self.0.entry(key.into()).or_default();
        found.seconds = found.seconds.max(took.as_secs().try_into().unwrap_or(u32::MAX));
        found.traces.extend((found.traces.len() < MOST_IN_A_RUN).then_some(trace));
    }
}

/// `values` are left out.
pub fn keep(mender: &Mender, values: &BTreeSet<String>) -> Result<(), Failure> {
    // Read again, since another run may have written it, and the skill may have gone.
    let Ok(skill) = Skill::read(&mender.skill.folder) else { return Ok(()) };
    let Some(before) = Elements::read(&skill) else { return Ok(()) };
    let (mut state, mut after) = (mender.state(), before.clone().under_titles_of(&mender.finders));
    let values: Vec<Vec<String>> = values.iter().map(|value| words(value).map(|(_, it)| it).collect()).collect();
    for (key, Found { seconds, traces }) in std::mem::take(&mut state.met.0) {
        let mut kept: Vec<Value> = Vec::new();
        for mut trace in traces.into_iter().chain(after.traces(&key).iter().cloned()) {
            WORDED.iter().for_each(|part| trace.get_mut(part).into_iter().for_each(|part| blank(part, &values)));
            if !kept.contains(&trace) && mender.run.secrets.hidden(trace.clone())? == trace {
                kept.push(trace);
            }
        }
        kept.truncate(MOST_KEPT);
        after.0.insert(key, Found { seconds, traces: kept });
    }
    let saved = Finders::of(&skill.source);
    after.0.retain(|key, _| mender.finders.all.iter().chain(&saved.all).any(|finder| finder.key == *key));
    if after == before {
        return Ok(());
    }
    write_extra(&skill.folder, ELEMENTS, json!({ "format": FORMAT, "finders": after }).to_string().as_bytes())
}

/// Each in lower case, with where it stands.
fn words(text: &str) -> impl Iterator<Item = (std::ops::Range<usize>, String)> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(move |word| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        (start..start + word.len(), word.to_lowercase())
    })
}

/// A value is known by its words, since a page may put it in an address or change its case.
fn blank(part: &mut Value, values: &[Vec<String>]) {
    match part {
        Value::Object(parts) => parts.values_mut().for_each(|part| blank(part, values)),
        Value::String(text) => {
            for value in values.iter().filter(|value| value.concat().chars().count() > 2) {
                while let Some(found) = place_of(value, text) {
                    text.replace_range(found, "…");
                }
            }
        }
        _ => {}
    }
}

fn place_of(value: &[String], text: &str) -> Option<std::ops::Range<usize>> {
    let all: Vec<_> = words(text).collect();
    let found = all.windows(value.len()).find(|window| window.iter().map(|(_, word)| word).eq(value))?;
    Some(found.first()?.0.start..found.last()?.0.end)
}
