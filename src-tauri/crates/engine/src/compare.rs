//! Holds a run against another run of its script.

use crate::timeline::Detail;
use crate::views::Progress;
use errand_protocol::{
    CardBody, ComparedStep, ComparedSteps, Comparison, Difference, Effect, Failure, LastSuccess, RunId, RunView, Seq,
    StepStatus, StepView,
};
use errand_store::Store;

/// How many steps may have been put in or taken out at one place, with those after them still paired.
const LOOK_AHEAD: usize = 50;

pub fn compare(store: &Store, left: &RunId, right: &RunId) -> Result<Comparison, Failure> {
    let (left_view, right_view) = (whole(store, left)?, whole(store, right)?);
    Ok(Comparison {
        left: store.summary(left)?,
        right: store.summary(right)?,
        same_result: left_view.head.result == right_view.head.result,
        rows: pair(&steps(left_view), &steps(right_view)),
    })
}

/// The page as the action that fails now met it then, or as near to that as there is a picture of.
pub fn last_success(store: &Store, run: &RunId, step: u32) -> Result<Option<LastSuccess>, Failure> {
    let now = steps(whole(store, run)?).into_iter().find(|it| it.step.number == Some(step));
    let Some(ComparedStep { step: now, .. }) = now else { return Ok(None) };
    // A repair earlier in this task may have changed the step's title.
    let first = store.family(run)?.into_iter().next().filter(|first| first != run);
    let at_first = || steps(whole(store, &first?).ok()?).into_iter().find(|it| it.step.number == Some(step));
    let found = match store.last_success(run, &now.title)? {
        None => match at_first().filter(|it| it.step.line.is_some() && it.step.line == now.line) {
            Some(then) => store.last_success(run, &then.step.title)?,
            None => None,
        },
        found => found,
    };
    let Some((run, number)) = found else { return Ok(None) };
    let view = whole(store, &run)?;
    let (began, then) = (view.head.began, steps(view));
    let Some(index) = then.iter().position(|it| it.step.number == Some(number)) else { return Ok(None) };
    let step = &then[index].step;

    let failed = now.actions.iter().rposition(|action| action.status == StepStatus::Failed);
    let met = failed.and_then(|place| {
        let action = step.actions.get(place)?;
        let is_first = step.actions[..place].iter().all(|it| matches!(it.effect, Effect::Reads | Effect::Waits));
        let at_start = || then[..index].last().filter(|_| is_first)?.step.picture.clone();
        Some((action.picture.clone().or_else(at_start)?, action.area))
    });
    let shown = met.or_else(|| Some((step.picture.clone()?, None)));
    Ok(shown.map(|(picture, area)| LastSuccess { run, began, picture, area }))
}

fn whole(store: &Store, run: &RunId) -> Result<RunView, Failure> {
    Progress::new(store, run, Detail::Everything).view(Seq(0))
}

fn steps(view: RunView) -> Vec<ComparedStep> {
    let steps = view.cards.into_iter().filter_map(|card| match card.body {
        CardBody::Step(step) if step.number.is_some() => Some(ComparedStep { card: card.index, step: *step }),
        _ => None,
    });
    steps.collect()
}

/// Pairs steps by title. Two that have no match nearby are one step under two names, such as one with a parameter.
fn pair(mut left: &[ComparedStep], mut right: &[ComparedStep]) -> Vec<ComparedSteps> {
    let distance = |step: Option<&ComparedStep>, among: &[ComparedStep]| {
        step.and_then(|step| among.iter().take(LOOK_AHEAD).position(|it| it.step.title == step.step.title))
    };
    let mut rows = Vec::new();
    while !(left.is_empty() && right.is_empty()) {
        let (takes_left, takes_right) = match (distance(left.first(), right), distance(right.first(), left)) {
            (Some(0), _) | (None, None) => (true, true),
            (Some(in_right), in_left) if in_left.is_none_or(|in_left| in_right <= in_left) => (false, true),
            _ => (true, false),
        };
        let a = takes_left.then(|| left.split_off_first()).flatten();
        let b = takes_right.then(|| right.split_off_first()).flatten();
        let difference = a.zip(b).map_or(Some(Difference::OnlyOne), |(a, b)| difference(&a.step, &b.step));
        let brief = |it: &ComparedStep| ComparedStep {
            card: it.card,
            step: StepView { actions: Vec::new(), asides: Vec::new(), ..it.step.clone() },
        };
        rows.push(ComparedSteps { left: a.map(brief), right: b.map(brief), difference });
    }
    rows
}

/// Pictures and times always differ a little, so they do not count.
fn difference(a: &StepView, b: &StepView) -> Option<Difference> {
    // How often a script looked while it waited is a matter of time too.
    let deeds = |step: &StepView, reads: bool| {
        let actions = step.actions.iter().filter(|it| (it.effect == Effect::Reads) == reads);
        let mut deeds: Vec<_> = actions.map(|it| (it.effect, it.sentence.clone(), it.status)).collect();
        deeds.dedup_by(|later, earlier| later == earlier && later.0 != Effect::Acts);
        deeds
    };
    // A query often holds a token that is new each time.
    let page = |step: &StepView| Some(step.picture.as_ref()?.url.split(['?', '#']).next()?.to_owned());
    let differences = [
        (Difference::Outcome, a.status != b.status),
        (Difference::Title, a.title != b.title),
        (Difference::Actions, deeds(a, false) != deeds(b, false)),
        (Difference::Output, a.output != b.output || deeds(a, true) != deeds(b, true)),
        (Difference::Address, page(a).zip(page(b)).is_some_and(|(a, b)| a != b)),
    ];
    differences.into_iter().find_map(|(difference, holds)| holds.then_some(difference))
}
