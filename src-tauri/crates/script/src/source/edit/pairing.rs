//! Says which step of one text of a script is which step of another.

use super::outline::{Outline, Step};
use super::titles::frame;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::collections::HashSet;

/// For each of the old things, the new one that it is.
pub(super) struct Pairs<'t, T> {
    old: &'t [T],
    new: &'t [T],
    pub found: Vec<Option<usize>>,
}

impl<'t, T> Pairs<'t, T> {
    pub fn new(old: &'t [T], new: &'t [T]) -> Self {
        Self { old, new, found: vec![None; old.len()] }
    }

    /// The old and the new things that have no partner yet.
    pub fn left(&self) -> (Vec<usize>, Vec<usize>) {
        let taken: HashSet<usize> = self.found.iter().flatten().copied().collect();
        let old = (0..self.old.len()).filter(|&at| self.found[at].is_none());
        (old.collect(), (0..self.new.len()).filter(|at| !taken.contains(at)).collect())
    }

    /// Pairs those with the same key: first those that kept their place, then their order, then the rest.
    pub fn by<K: Eq + std::hash::Hash>(mut self, key: impl Fn(&'t T) -> K) -> Self {
        let (old_things, new_things) = (self.old, self.new);
        let is_same = |old: usize, new: usize| key(&old_things[old]) == key(&new_things[new]);
        if old_things.len() == new_things.len() {
            let (old, new) = self.left();
            for at in old.into_iter().filter(|&at| new.contains(&at) && is_same(at, at)) {
                self.found[at] = Some(at);
            }
        }
        let (old, new) = self.left();
        let keys = |places: &[usize], things: &'t [T]| places.iter().map(|&at| key(&things[at])).collect::<Vec<_>>();
        for (from, to) in unchanged(&keys(&old, old_things), &keys(&new, new_things)) {
            self.found[old[from]] = Some(new[to]);
        }
        let (old, mut new) = self.left();
        for at in old {
            self.found[at] = new.iter().position(|&other| is_same(at, other)).map(|place| new.remove(place));
        }
        self
    }
}

/// The places of the items that both lists have in the same order.
pub(super) fn unchanged<K: Eq + std::hash::Hash>(old: &[K], new: &[K]) -> Vec<(usize, usize)> {
    let same = capture_diff_slices(Algorithm::Myers, old, new).into_iter().filter(|op| op.tag() == DiffTag::Equal);
    same.flat_map(|op| op.old_range().zip(op.new_range())).collect()
}

fn alike<'t>(old: &'t Outline, new: &'t Outline) -> Pairs<'t, Step> {
    Pairs::new(&old.steps, &new.steps).by(|it| (&it.title, &it.body)).by(|it| &it.title)
}

/// For two texts with nothing known between them.
pub(super) fn pair_steps(old: &Outline, new: &Outline) -> Vec<Option<usize>> {
    let mut pairs = alike(old, new).by(|it| &it.body);
    let (left, free) = pairs.left();
    for at in left.into_iter().filter(|at| free.contains(at) && frame(old, *at) == frame(new, *at)) {
        pairs.found[at] = Some(at);
    }
    let (left, mut free) = pairs.left();
    for at in left {
        let score = |other: usize| likeness(&words_of(&old.steps[at]), &words_of(&new.steps[other]));
        let best = (0..free.len()).max_by(|&a, &b| score(free[a]).total_cmp(&score(free[b])));
        pairs.found[at] = best.filter(|&best| score(free[best]) >= 0.6).map(|best| free.remove(best));
    }
    pairs.found
}

/// For each step of `old`, its place in `new`. `between` gives the texts that led from one to the other, which tell a
/// step that was renamed and then changed from one that was deleted and replaced.
pub fn follow_steps(old: &Outline, new: &Outline, between: impl FnOnce() -> Vec<String>) -> Vec<Option<usize>> {
    let mut pairs = alike(old, new);
    let (left, free) = pairs.left();
    if left.is_empty() || free.is_empty() {
        return pairs.found;
    }
    let outlines: Vec<Outline> = between().iter().filter_map(|source| Outline::of(source).ok()).collect();
    let (mut places, mut last): (Vec<Option<usize>>, _) = ((0..old.steps.len()).map(Some).collect(), old);
    for next in outlines.iter().chain([new]) {
        let found = pair_steps(last, next);
        places.iter_mut().for_each(|place| *place = place.and_then(|at| found[at]));
        last = next;
    }
    for at in left {
        pairs.found[at] = places[at].filter(|place| free.contains(place));
    }
    pairs.found
}

pub(super) fn words_of(step: &Step) -> HashSet<String> {
    words(step.literals.iter().chain([&step.title]))
}

pub(super) fn words<'t>(texts: impl IntoIterator<Item = &'t String>) -> HashSet<String> {
    const COMMON: [&str; 9] = ["", "the", "a", "to", "in", "for", "button", "link", "textbox"];
    let all = texts.into_iter().flat_map(|text| text.split(|it: char| !it.is_alphanumeric())).map(str::to_lowercase);
    all.filter(|word| !COMMON.contains(&word.as_str())).collect()
}

/// From 0 for nothing in common to 1.
pub(super) fn likeness(some: &HashSet<String>, others: &HashSet<String>) -> f64 {
    2.0 * some.intersection(others).count() as f64 / (some.len() + others.len()).max(1) as f64
}
