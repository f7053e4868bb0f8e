//! Finds the rows that the user has just done one at a time. A skill is often made, or tried, with a sheet's first row.

use super::matching::Matched;
use super::outcome::Outcome;
use super::plan::{Plan, PlannedRow, Typed};
use crate::scripts::path_text;
use crate::secrets::mentions_password;
use crate::services::Services;
use crate::skills::{self, SavedFrom};
use crate::text::of_value;
use errand_protocol::{Failure, Meta, Millis, RunId, Status};
use errand_store::{PlayedRun, Store};

/// After so long, the same values are more likely the next order than the same one.
pub const RECENT: Millis = 24 * 3_600_000;
const MOST_SEARCHED: usize = 20;

type Likeness = fn(&str, &str) -> bool;

/// By their places in the plan, each with the outcome of a run that had its values and sent a change.
pub fn done(services: &Services, matched: &Matched) -> Result<Vec<(usize, Outcome)>, Failure> {
    let mut done: Vec<(usize, Outcome)> = Vec::new();
    let path = &matched.script.path;
    let played = services.store.played_runs(Some(&path_text(path)))?;
    for (run, values) in recent_runs(services, played, SavedFrom::of(services.home(), path))? {
        let free = (0..matched.plan.rows.len()).filter(|place| done.iter().all(|(taken, _)| taken != place));
        if let Some(place) = row_with(&matched.plan, &matched.meta, free, &values) {
            done.extend(Some(Outcome::of(&services.store, &run)).filter(|it| it.changed).map(|it| (place, it)));
        }
    }
    done.sort_by_key(|(place, _)| *place);
    Ok(done)
}

/// The first of these places whose row gives the script the same values.
pub fn row_with(
    plan: &Plan,
    meta: &Meta,
    places: impl Iterator<Item = usize> + Clone,
    values: &Typed,
) -> Option<usize> {
    let find = |same: Likeness| {
        let fits = |row: &PlannedRow| row.problem.is_none() && has_values(plan, meta, row, values, same);
        places.clone().find(|place| plan.rows.get(*place).is_some_and(fits))
    };
    find(str::eq).or_else(|| find(means_the_same))
}

pub fn params_of(store: &Store, run: &RunId) -> Result<Typed, Failure> {
    let params = skills::params_played(store, run)?.unwrap_or_default();
    Ok(params.iter().filter_map(|(name, it)| Some((name.clone(), of_value(it)?))).collect())
}

/// Of these, the ones that succeeded and were no rows, each with its values.
fn recent_runs(
    services: &Services,
    played: Vec<PlayedRun>,
    origins: impl IntoIterator<Item = SavedFrom>,
) -> Result<Vec<(RunId, Typed)>, Failure> {
    let (store, since) = (&services.store, errand_store::now() - RECENT);
    let counts = |run: &RunId| {
        store.summary(run).is_ok_and(|it| it.status == Status::Succeeded && it.began > since)
            && !store.is_private_or_practice(run).unwrap_or(true)
    };
    let played = played.into_iter().take_while(|it| it.began > since);
    let single = played.filter(|it| !crate::results::is_row_of_sheet(it) && counts(&it.run));
    let mut runs: Vec<(RunId, Typed)> = Vec::new();
    for run in single.take(MOST_SEARCHED).map(|it| it.run) {
        runs.push((run.clone(), params_of(store, &run)?));
    }
    for SavedFrom { run, params } in origins.into_iter().filter(|it| counts(&it.run)) {
        match runs.iter_mut().find(|(known, _)| *known == run) {
            // A task or a recording had no parameters until it was saved.
            Some((_, values)) if values.is_empty() => *values = params,
            Some(_) => {}
            None => runs.push((run, params)),
        }
    }
    Ok(runs)
}

fn has_values(plan: &Plan, meta: &Meta, row: &PlannedRow, values: &Typed, same: Likeness) -> bool {
    let default = |name: &String| of_value(meta.params.iter().find(|it| it.name == *name)?.default.as_ref()?);
    // As a row has it, so that 12.50 is 12.5.
    let theirs = |name: &String| {
        let (typed, param) = (values.get(name)?, meta.params.iter().find(|it| it.name == *name));
        param.and_then(|param| of_value(&crate::params::parse(param, typed)?)).or_else(|| Some(typed.clone()))
    };
    // An example keeps no password.
    let mut names = plan.params.iter().chain(row.typed.keys()).filter(|name| !mentions_password(name)).peekable();
    let agrees = |name: &String| match (row.typed.get(name).cloned().or_else(|| default(name)), theirs(name)) {
        (Some(ours), Some(theirs)) => same(&ours, &theirs),
        (ours, theirs) => ours == theirs,
    };
    names.peek().is_some() && names.all(agrees)
}

/// A person types a value for the site, which is not always as their sheet has it.
pub fn means_the_same(one: &str, other: &str) -> bool {
    plain(one) == plain(other)
}

/// Without its case, its spacing and the form of its cents.
pub fn plain(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    match text.split_once(['.', ',']) {
        // Three digits may be thousands.
        Some((whole, cents)) if is_digits(whole) && is_digits(cents) && cents.len() < 3 => {
            format!("{whole}.{cents}").trim_end_matches('0').trim_end_matches('.').to_owned()
        }
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::means_the_same;

    #[test]
    fn a_value_is_known_whatever_its_case_spaces_and_cents() {
        for (one, other) in [("7.00", "7"), ("7,50", "7.5"), ("70.0", "70"), (" Rail  tickets", "rail tickets")] {
            assert!(means_the_same(one, other), "{one} {other}");
        }
        for (one, other) in [("70.00", "7"), ("007", "7"), ("1,000", "1"), ("7.05", "7.5"), ("Row 1", "Row 10")] {
            assert!(!means_the_same(one, other), "{one} {other}");
        }
    }
}
