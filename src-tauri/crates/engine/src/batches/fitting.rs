//! Tells which rows a run has entered, from values that have no names. The run may have more than the row, such as a
//! user name or a first wrong try, and fewer, such as a list that was left as it stood.

use super::singly::plain;
use crate::dates::formats;
use std::collections::{HashMap, HashSet};

/// Where more rows than this fit equally well, what they share tells nothing.
const MOST_TIED: usize = 3;

/// Values without their names, as [`plain`] writes them.
pub type Plain = HashSet<String>;

pub struct Rows {
    /// By their places in the plan. A row that a run has been found for is taken out.
    free: Vec<(usize, Plain)>,
    /// How many rows have each value.
    shared_by: HashMap<String, u32>,
}

#[derive(Debug, PartialEq)]
pub struct Fit {
    pub place: usize,
    /// All values of the row are among the run's, or the other way round, and they are two or more.
    pub is_whole: bool,
}

struct Candidate<'a> {
    fit: Fit,
    row: &'a Plain,
    agreed: HashSet<&'a String>,
    weight: f64,
    lacking: f64,
}

impl Rows {
    pub fn new(free: Vec<(usize, Plain)>) -> Self {
        let mut shared_by = HashMap::new();
        free.iter().flat_map(|(_, row)| row).for_each(|value| *shared_by.entry(value.clone()).or_default() += 1);
        Self { free, shared_by }
    }

    pub fn take(&mut self, place: usize) {
        self.free.retain(|(free, _)| *free != place);
    }

    pub fn places(&self) -> impl Iterator<Item = usize> + Clone {
        self.free.iter().map(|(place, _)| *place)
    }

    /// With `one_tells`, a row that has only one value can fit too.
    pub fn fitting(&self, values: &[String], one_tells: bool) -> Vec<Fit> {
        let theirs: Plain = values.iter().map(|value| plain(value)).filter(|value| !value.is_empty()).collect();
        let alike: Plain = values.iter().flat_map(|value| other_forms(value.trim())).map(|it| plain(&it)).collect();
        let mut candidates = Vec::new();
        for (place, row) in &self.free {
            let (agreed, lacked): (HashSet<_>, HashSet<_>) =
                row.iter().partition(|value| theirs.contains(*value) || alike.contains(*value));
            let is_whole = agreed.len() > 1 && (lacked.is_empty() || theirs.is_subset(row));
            let (weight, lacking) = (self.weigh(agreed.iter().copied()), self.weigh(lacked.iter().copied()));
            let is_enough = agreed.len() > 1 || one_tells && lacked.is_empty();
            // Another payee may have the same date and amount.
            let margin = if agreed.len() > lacked.len() { 1.0 } else { 2.0 };
            if is_whole || is_enough && outweighs(weight, lacking * margin) {
                candidates.push(Candidate { fit: Fit { place: *place, is_whole }, row, agreed, weight, lacking });
            }
        }
        candidates.sort_by_key(|it| (it.lacking > 0.0, -(it.weight * 1e6).round() as i64));

        // A run may have entered several rows, but each needs values that no better one accounts for.
        let (mut fits, mut explained) = (Vec::new(), HashSet::new());
        for Candidate { fit, row, agreed, lacking, .. } in &candidates {
            let fresh = self.weigh(agreed.iter().copied().filter(|value| !explained.contains(value)));
            if !explained.is_empty() && !outweighs(fresh, *lacking) {
                continue;
            }
            explained.extend(agreed.iter().copied());
            let rivals = candidates.iter().filter(|it| *lacking > 0.0 && it.agreed == *agreed && it.row != *row);
            let rivals: Vec<_> = rivals.map(|it| it.fit.place).collect();
            if rivals.len() < MOST_TIED {
                fits.push(Fit { place: fit.place, is_whole: fit.is_whole && rivals.is_empty() });
                fits.extend(rivals.into_iter().map(|place| Fit { place, is_whole: false }));
            }
        }
        fits.sort_by_key(|it| it.place);
        fits
    }

    /// A value tells less the more rows have it.
    fn weigh<'a>(&self, values: impl Iterator<Item = &'a String>) -> f64 {
        values.filter_map(|value| self.shared_by.get(value)).map(|rows| 1.0 / f64::from(*rows)).sum()
    }
}

/// By more than the rounding of a sum.
fn outweighs(one: f64, other: f64) -> bool {
    one > other + 1e-9
}

/// A site may want a date or an amount written otherwise than the sheet has it.
fn other_forms(value: &str) -> Vec<String> {
    let days = formats::readings(value).into_iter();
    let mut forms: Vec<_> = days.flat_map(|(day, _)| formats::DAYS.map(|form| formats::write(day, form))).collect();
    let amount = value.trim_matches(['$', '€', '£', ' ']);
    let cents = amount.rfind(['.', ',']).filter(|at| amount.len() - at < 4).unwrap_or(amount.len());
    if let Some((whole, cents)) = amount.split_at_checked(cents).filter(|_| forms.is_empty()) {
        forms.push(whole.replace(['.', ',', ' ', '\''], "") + cents);
    }
    forms
}
