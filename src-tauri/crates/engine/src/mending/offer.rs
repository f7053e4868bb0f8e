//! Writes a run's mends into its script, and keeps that as an offer. The skill itself is not touched.

use super::mender::Mender;
use super::remedies::{Extra, Remedies};
use errand_protocol::{Code, Event, Failure, NewStep, Repair, Tone};
use errand_script::source::edit::{self, Finders, Outline, Place, Replacement};
use std::collections::BTreeMap;

/// The name of the offer among the user's own data on a skill.
pub const REPAIR: &str = "repair";

pub fn make(mender: &Mender) -> Result<(), Failure> {
    let (run, skill) = (&mender.run, &mender.skill);
    let (remedies, carried) = {
        let mut state = mender.state();
        (std::mem::take(&mut state.remedies), state.carried.pop())
    };
    let repair = if remedies.mends.is_empty() {
        carried
    } else {
        let Some(repair) = written(mender, remedies, carried.as_ref())? else {
            let text = "These mends could not be written into the skill, so they hold for this run only. To keep \
                        them, say what should change.";
            return run.note(Tone::Warning, text);
        };
        Some(repair)
    };
    let Some(mut repair) = repair.filter(|repair| repair.after != skill.source) else { return Ok(()) };
    repair.after = edit::retitle(&skill.source, &repair.after);
    run.services.home().own_data(&skill.script()).update(REPAIR, |kept: &mut Option<Repair>| *kept = Some(repair))?;
    run.services.announce(Event::SkillsChanged);
    Ok(())
}

/// The script with the remedies in it, and with what was `carried` over unless the two change the same line.
pub fn written(mender: &Mender, remedies: Remedies, carried: Option<&Repair>) -> Result<Option<Repair>, Failure> {
    let (run, before) = (&mender.run, &mender.skill.source);
    // A selector is made from the page's words, which can hold a secret.
    let swapped = remedies.swaps.iter().map(|it| it.swap.selector.clone());
    let added: Vec<String> = swapped
        .chain(remedies.extras.iter().map(Extra::statement))
        .chain(remedies.rewrites.values().cloned())
        .collect();
    let is_clean = run.secrets.hidden(added.clone())? == added;
    let own = rewritten(before, &mender.finders, &remedies).ok().filter(|after| is_clean && after != before);
    Ok(own.map(|own| {
        let both = carried.and_then(|it| Some((it.mends.clone(), edit::combine_closely(before, &it.after, &own)?)));
        let (mut mends, after) = both.unwrap_or((Vec::new(), own));
        crate::skills::add_new(&mut mends, remedies.mends);
        Repair { run: run.id.clone(), mends, before: before.clone(), after }
    }))
}

fn rewritten(
    source: &str,
    finders: &Finders,
    Remedies { swaps, extras, rewrites, .. }: &Remedies,
) -> Result<String, Failure> {
    let cannot = || Failure::new(Code::NotSupported, "This mend has no place in the script.");
    let step = |extra: &Extra| NewStep { title: extra.title.clone(), statements: vec![extra.statement()], once: false };
    let has_steps = !Outline::of(source)?.steps.is_empty();
    // Another tab does not exist yet at the start.
    let (at_start, in_place): (Vec<&Extra>, Vec<&Extra>) =
        extras.iter().partition(|extra| extra.is_dismissal && extra.page == "page" && has_steps);

    let mut by_line: BTreeMap<u32, Vec<NewStep>> = BTreeMap::new();
    let replaced = rewrites.keys().map(|line| edit::step_body(source, *line)).collect::<Result<Vec<_>, _>>()?;
    by_line.extend(rewrites.keys().map(|line| (*line, Vec::new())));
    for extra in in_place {
        let line = extra.line.ok_or_else(cannot)?;
        if !replaced.iter().any(|body| body.lines.contains(&line)) {
            by_line.entry(line).or_default().push(step(extra));
        }
    }
    let mut source = source.to_owned();
    // From the bottom, so that the lines above stay where they are.
    for (line, steps) in by_line.iter().rev() {
        source = match rewrites.get(line) {
            Some(statements) => edit::set_body(&source, *line, statements)?,
            None => edit::insert(&source, Place::BeforeLine(*line), steps)?,
        };
    }
    let mut handlers: Vec<NewStep> = Vec::new();
    for handler in at_start.into_iter().map(step) {
        if !handlers.contains(&handler) {
            handlers.push(handler);
        }
    }
    source = edit::insert(&source, Place::Before(0), &handlers)?;

    let mut replacements = BTreeMap::new();
    for swapped in swaps {
        let finder = swapped.finder().and_then(|at| finders.all.get(at));
        let key = finder.filter(|_| !(swapped.swap.unscoped && swapped.is_in_frame)).ok_or_else(cannot)?.key.clone();
        let errand_browser::Swap { selector, code, unscoped, .. } = swapped.swap.clone();
        replacements.insert(key.clone(), Replacement { key, selector, code, unscoped });
    }
    if !rewrites.is_empty() {
        let left = Finders::of(&source).all;
        replacements.retain(|key, _| left.iter().any(|finder| finder.key == *key));
    }
    edit::refind(&source, &replacements.into_values().collect::<Vec<_>>())
}
