//! Takes a run's mends into its reruns, whose script the user may have changed in between. A rerun can start at any
//! step, so a run leaves the script as it stood after each mend. None of these is on offer until a rerun has worked.

use super::mender::Mender;
use super::offer;
use crate::rerun::Carried;
use errand_protocol::{Failure, Payload, Repair};
use errand_script::source::edit::combine_closely;

/// Their name among the user's own data on a skill.
const STAGES: &str = "mends";
/// Each holds the script twice.
const MOST_STAGES: usize = 32;

/// However the run has ended.
pub fn leave(mender: &Mender) -> Result<(), Failure> {
    let (carried, own): (_, Vec<_>) = {
        let state = mender.state();
        (state.carried.clone(), state.remedies.stages().take(MOST_STAGES).collect())
    };
    let mut stages = Vec::new();
    for remedies in own {
        stages.extend(offer::written(mender, remedies, carried.last())?);
    }
    if stages.is_empty() {
        return Ok(());
    }
    let own_data = mender.run.services.home().own_data(&mender.skill.script());
    own_data.update(STAGES, |kept: &mut Vec<Repair>| *kept = [carried, stages].concat())
}

/// A stage is known by its mends and not by its run, since a later run, such as the next row of a sheet, replaces it.
pub fn take_over(mender: &Mender, carried: &Carried) {
    let told = carried.events.iter().filter_map(|(_, payload)| match payload {
        Some(Payload::Mend { mend }) => Some(mend),
        _ => None,
    });
    let told: Vec<_> = told.collect();
    if told.is_empty() {
        return;
    }
    let (run, skill) = (&mender.run, &mender.skill);
    // Without them, the next whole run finds the mends again.
    let stages: Vec<Repair> = run.services.home().own_data(&skill.script()).read(STAGES).unwrap_or_default();
    let stages = stages.into_iter().filter(|stage| stage.mends.iter().all(|mend| told.contains(&mend)));
    let in_todays_script = |Repair { mends, before, after, .. }| {
        let after = combine_closely(&before, &after, &skill.source)?;
        Some(Repair { run: run.id.clone(), mends, before: skill.source.clone(), after })
    };
    mender.state().carried = stages.filter_map(in_todays_script).collect();
}
